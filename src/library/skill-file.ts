import fs from 'node:fs';
import path from 'node:path';
import { isInside, realPath } from '../files/paths.js';
import { isPrivatePath, mayHoldLogin } from '../files/private-names.js';
import { readText } from '../files/read.js';
import { routeFrom } from '../files/spelling.js';
import { SKIPPED_FOLDERS } from '../skill/contents.js';
import { isTestMaterial } from '../skill/hazards/hazard.js';
import { realSecrets } from '../skill/hazards/secrets.js';
import { SkillwrightError } from '../store/errors.js';
import { redact } from '../text/redact.js';
import { withoutPasswords } from './passwords.js';
import type { Policy } from './policy.js';
import type { ReadSkill } from './show.js';
import { MAX_SERVED_BYTES, unsafeFile } from './unsafe-files.js';

const PRIVATE_KEY = /^-----BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----\s+[\w+/]{60}/m;

/** A stray byte spoils no page, but another encoding loses every letter beyond ASCII. */
function isGarbled(text: string): boolean {
  const head = text.slice(0, 2 ** 16);
  return head.split('\ufffd').length - 1 > Math.max(3, head.length / 200);
}

function holdsSecret(text: string): boolean {
  const bytes = Buffer.from(text);
  return realSecrets(bytes).some(({ isError }) => isError);
}

/** Reads a text file of a skill for an agent. It must lie in the skill's folder, links resolved, and be safe to hand over. */
export function readSkillFile(policy: Policy, skill: ReadSkill, typed: string): string {
  const refuse = (code: string, why: string): never => {
    const hint = 'Use a path from the list of files that came with the skill.';
    throw new SkillwrightError({ code, message: `${JSON.stringify(typed)} ${why}.`, hint });
  };
  const given = path.resolve(skill.folder, typed.replaceAll('\\', '/'));
  if (given === skill.path) return skill.text;
  const outside = `lies outside the skill ${skill.name}`;
  if (skill.kind === 'command' || typed.includes('\0') || !isInside(skill.folder, given))
    refuse('outside_skill', outside);
  const real = realPath(given) ?? refuse('file_not_found', `does not exist in the skill ${skill.name}`);
  if (!isInside(skill.folder, real)) refuse('outside_skill', outside);
  if (!fs.statSync(real).isFile()) refuse('not_a_file', 'is a folder, or no regular file');
  const isPrivate = [given, real].some((file) => isPrivatePath(path.relative(skill.folder, file)));
  const text = isPrivate ? '' : readText(real, MAX_SERVED_BYTES);
  const refusePrivate = (): never => refuse('private_file', 'may hold keys or credentials, and is not served');
  if (isPrivate || PRIVATE_KEY.test(text) || [given, real].some((file) => mayHoldLogin(file, text))) refusePrivate();
  if (text.includes('\0')) refuse('not_text', `is not text; it lies at ${real}`);
  if (isGarbled(text)) refuse('not_text', `is not saved as UTF-8; it lies at ${real}`);
  const route = routeFrom(skill.folder, real);
  if (route.split('/').some((name) => SKIPPED_FOLDERS.has(name)))
    refuse('outside_skill', `is no part of the skill ${skill.name}`);
  // Through a link, test material can stand where instructions do.
  const unsafe = unsafeFile(isTestMaterial(route) ? routeFrom(skill.folder, given) : route, text);
  if (unsafe && !policy.acceptedFiles[skill.id]?.includes(unsafe.digest)) {
    const accept = `skillwright edit ${skill.id} --accept`;
    throw new SkillwrightError({
      code: 'unsafe_file',
      kind: 'blocked',
      message: `${JSON.stringify(typed)} is withheld for a safety error.`,
      hint: `Only the user may release it: \`${accept} --dry-run\` says why, and \`${accept}\` trusts it.`,
    });
  }
  // The redactor also takes code such as `token = read()` for a secret, so it is only for a file known to hold one.
  const safer = withoutPasswords(route, text);
  if (!holdsSecret(text)) return safer;
  const redacted = redact(safer);
  return holdsSecret(redacted) ? refusePrivate() : redacted;
}
