/** Apart from its schema, so that a quick command can see that there is none without loading the validator. */
export const RENAMES_FILE = 'renames.json';
