// What tells a workspace and a skill from other folders. Quick commands ask, so it loads no library.
import fs from 'node:fs';
import path from 'node:path';

/** A file of this name marks a skill's workspace, whose drafts and copies are not skills. */
export const WORKSPACE_MARKER = '.skillwright-workspace';

export const holdsSkill = (folder: string): boolean => fs.existsSync(path.join(folder, 'SKILL.md'));
