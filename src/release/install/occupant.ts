// What lies where a skill would be installed.
import fs from 'node:fs';
import path from 'node:path';
import { entryAt, filesBelow, fingerprintOf } from '../../changes/content.js';
import type { BundleFile } from '../../files/bundle.js';
import { sha256 } from '../../files/digest.js';
import { mayHoldLogin } from '../../files/private-names.js';
import { digestOfFiles, scanTree, type TreeFile } from '../../files/tree.js';
import { shippedFiles } from '../../skill/digest.js';
import { SKILL_FILE } from '../../skill/document.js';
import { isLeftOut } from '../../skill/left-out.js';
import { SkillwrightError } from '../../store/errors.js';
import type { Placed } from '../placed.js';
import { privacyByName } from '../refusals/names.js';
import type { Install } from './record.js';

const SETTINGS_OR_DATA = /\.(?:json[cl]?|ya?ml|toml|ini|cfg|conf|[ct]sv|db|sqlite3?)$/i;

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

/** A folder that has the digest of its install holds only what that brought, whether or not its files were noted. */
export function untouchedFiles(folder: string, { digest }: Install): TreeFile[] | undefined {
  const files = scanTree(folder, shippedFiles(folder)).files.filter((file) => !privacyByName(file.path));
  return digestOfFiles(files) === digest ? files : undefined;
}

/** Skills ship settings to be filled in. A version that has nothing new for such a file leaves the user's in place. */
export function lessFilledIn(folder: string, files: readonly BundleFile[], brought: Placed['files']): BundleFile[] {
  const hashes = new Map(brought.map((file) => [file.path, file.sha256]));
  return files.filter(({ path: inner, content }) => {
    const [there, hash] = [path.join(folder, inner), hashes.get(inner)];
    if (!SETTINGS_OR_DATA.test(inner) || hash !== sha256(content)) return true;
    return !entryAt(there) || fingerprintOf(there) === hash;
  });
}
