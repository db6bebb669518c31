/** What costs money or leaves the machine, and so needs the user's word. */
export const PERMISSIONS = ['model', 'network', 'database'] as const;
export type Permission = (typeof PERMISSIONS)[number];
