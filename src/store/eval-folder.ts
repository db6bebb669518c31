/** Our eval runs happen below a folder whose name begins with this, which keeps them out of usage and mining. */
export const EVAL_FOLDER_PREFIX = 'skillwright-eval-';

/** Whether a working folder, recorded on any platform, belongs to one of our eval runs. */
export function isEvalFolder(folder: string): boolean {
  return folder.split(/[\\/]/).some((part) => part.startsWith(EVAL_FOLDER_PREFIX));
}
