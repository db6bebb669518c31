export const connectSettings = {};
