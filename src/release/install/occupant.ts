// What lies where a skill would be installed, and may not be built on.
import fs from 'node:fs';
import path from 'node:path';
import { filesBelow } from '../../changes/content.js';
import { mayHoldLogin } from '../../files/private-names.js';
import { SKILL_FILE } from '../../skill/document.js';
import { isLeftOut } from '../../skill/left-out.js';
import { SkillwrightError } from '../../store/errors.js';
import { privacyByName } from '../refusals/names.js';

/** A category of skills, or a project, may happen to have a skill's name. */
export function refuseOtherFolder(folder: string): void {
  if (fs.readdirSync(folder).some((name) => name.toLowerCase() === SKILL_FILE.toLowerCase())) return;
  if (filesBelow(folder).every((inner) => isLeftOut(inner) || privacyByName(inner) || mayHoldLogin(inner, ''))) return;
  throw new SkillwrightError({
    code: 'not_a_skill',
    message: `${folder} holds other files and is not a skill, so it was left alone.`,
    hint: 'Rename that folder, or name another place with --to.',
  });
}

/** Its files are git's to change. */
export function refuseRepository(folder: string): void {
  if (!fs.existsSync(path.join(folder, '.git'))) return;
  const hint = 'Update it with `git pull`, or move it away and install again.';
  throw new SkillwrightError({ code: 'is_repository', message: `${folder} is a git repository.`, hint });
}
