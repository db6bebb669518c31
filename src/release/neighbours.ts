// The files that `pack` writes side by side. They, and their folder, are easily named in place of each other.
import fs from 'node:fs';
import path from 'node:path';
import { MANIFEST_ENDING } from '../skill/packed.js';
import { SkillwrightError } from '../store/errors.js';

export const ARCHIVE_ENDING = '.skill';
export const REPORT_ENDING = '.verification.json';

/** Where the manifest of an archive or a folder lies if it is beside it. */
export function manifestBeside(target: string): string {
  return path.join(path.dirname(target), path.basename(target).replace(/\.(?:skill|zip)$/i, '') + MANIFEST_ENDING);
}

const isSkillFile = (name: string): boolean => /^skill\.md$/i.test(name);

/** The file with that ending which was meant, if `typed` is one of the others or the folder that holds it. */
function meantBy(typed: string, ending: string): string | undefined {
  if (fs.statSync(typed).isDirectory()) {
    const names = fs.readdirSync(typed);
    const meant = !names.some(isSkillFile) && names.find((name) => name.endsWith(ending));
    return meant ? path.join(typed, meant) : undefined;
  }
  const other = [ARCHIVE_ENDING, MANIFEST_ENDING, REPORT_ENDING].find((one) => one !== ending && typed.endsWith(one));
  return other && typed.slice(0, -other.length) + ending;
}

export function requirePackage(target: string): void {
  const archive = meantBy(target, ARCHIVE_ENDING);
  if (!archive && !(isSkillFile(path.basename(target)) && fs.statSync(target).isFile())) return;
  const hint = archive ? `Name the archive, ${archive}.` : `Name its folder, ${path.dirname(target)}.`;
  const message = `${target} is neither an archive nor a skill's folder.`;
  throw new SkillwrightError({ code: 'not_a_package', message, hint });
}

export function requireManifest(file: string): void {
  const meant = meantBy(file, MANIFEST_ENDING);
  if (!meant && !fs.statSync(file).isDirectory()) return;
  const hint = `Name the manifest, ${meant ?? `the NAME${MANIFEST_ENDING} that \`skillwright pack\` wrote`}.`;
  throw new SkillwrightError({ code: 'not_a_manifest', message: `${file} is not a manifest.`, hint });
}
