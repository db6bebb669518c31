export const evalSettings = {};
