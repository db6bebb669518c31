// Brings what the user named to a folder on this machine, without running anything in it.

import fs from 'node:fs';
import path from 'node:path';
import { writeFiles } from '../../files/bundle.js';
import { readBytes } from '../../files/read.js';
import { readZip } from '../../files/zip.js';
import { requirePermission } from '../../settings/load.js';
import type { Permission } from '../../settings/permissions.js';
import { SKILL_FILE } from '../../skill/document.js';
import { MANIFEST_ENDING } from '../../skill/packed.js';
import { type Context, resolvePath } from '../../store/context.js';
import { SkillwrightError } from '../../store/errors.js';
import { redact } from '../../text/redact.js';
import { Clone, isLocalAddress } from '../git.js';
import { manifestBeside, requirePackage } from '../neighbours.js';
import { MAX_FILES, MAX_TOTAL_BYTES } from '../refusals/limits.js';

export interface Source {
  /** As it is recorded and shown: a path, or an address without its credentials. */
  address: string;
  /** A skill, or a folder with skills below it. */
  folder: string;
  /** The archive that `folder` was unpacked from. */
  archive?: string;
  ref?: string;
  commit?: string;
}

const ADDRESS = /^(?:[a-z][a-z+]+:\/\/|[\w.-]+@[\w.-]+:)/i;
const WEB_ARCHIVE = /^https?:\/\/[^?#]+\.(?:skill|zip)(?:[?#]|$)/i;
const SOURCES = 'Name a .skill file, a folder, or a whole git address such as https://example.com/team/skills.git.';
const MAX_ARCHIVE_BYTES = 2 * MAX_TOTAL_BYTES;
const DOWNLOAD_SECONDS = 600;

async function unpack(archive: string, scratch: string, address = archive): Promise<Source> {
  const limits = { maxMembers: 2 * MAX_FILES, maxBytes: MAX_TOTAL_BYTES };
  const members = await readZip(readBytes(archive, MAX_ARCHIVE_BYTES), address, limits);
  const folder = path.join(scratch, 'unpacked', path.parse(archive).name);
  writeFiles(folder, []);
  for (const member of members) writeFiles(folder, [{ ...member, content: member.read() }]);
  return { address, folder, archive };
}

async function download(context: Context, address: string, scratch: string, allow: readonly Permission[]) {
  const { safeFetch } = await import('../../network/fetch.js');
  const { status, body } = await safeFetch(context, address, {
    allow,
    maxBytes: MAX_ARCHIVE_BYTES,
    maxSeconds: DOWNLOAD_SECONDS,
  });
  if (status !== 200) {
    const message = `${redact(address)} answered with status ${status}.`;
    throw new SkillwrightError({ code: 'fetch_failed', kind: 'problem', message, hint: 'Check the address.' });
  }
  const url = new URL(address);
  const archive = path.join(scratch, `download${path.posix.extname(url.pathname)}`);
  fs.writeFileSync(archive, body);
  url.pathname = url.pathname.replace(/\.\w+$/, MANIFEST_ENDING);
  const manifest = await safeFetch(context, url.href, { allow });
  // Many servers answer any unknown path with a page.
  const isThere = manifest.status === 200 && !manifest.headers['content-type']?.includes('html');
  if (isThere) fs.writeFileSync(manifestBeside(archive), manifest.body);
  return unpack(archive, scratch, redact(address));
}

async function clone(context: Context, typed: string, scratch: string, allow: readonly Permission[]): Promise<Source> {
  const [given = typed, ref] = typed.replace(/^git[:+](?!\/\/)/, '').split('#');
  const address = ADDRESS.test(given) ? given : resolvePath(context, given);
  if (!isLocalAddress(address)) requirePermission(context, allow, 'network', `fetch ${redact(address)}`);
  const repository = await Clone.of(context, address, scratch);
  const commit = await repository.fetch(ref || 'HEAD');
  const folder = path.join(scratch, 'checkout', path.basename(address, '.git').replace(/[^\w-]/g, '-'));
  await repository.export(commit, folder);
  return { address: redact(address), folder, ref, commit };
}

export async function fetchSource(
  context: Context,
  typed: string,
  scratch: string,
  allow: readonly Permission[] = [],
): Promise<Source> {
  // An unset variable of the shell must not stand for the current folder.
  if (typed.trim() === '')
    throw new SkillwrightError({ code: 'usage', message: 'The source is empty.', hint: SOURCES });
  if (WEB_ARCHIVE.test(typed)) return download(context, typed, scratch, allow);
  if (ADDRESS.test(typed) || /^git:|\.git\/?(?:#|$)/.test(typed)) return clone(context, typed, scratch, allow);
  const given = resolvePath(context, typed);
  const local = path.basename(given) === SKILL_FILE ? path.dirname(given) : given;
  const stats = fs.statSync(local, { throwIfNoEntry: false });
  if (stats?.isFile() && /\.(?:t?gz|tar|bz2|xz|rar|7z)$/i.test(local)) {
    const message = `${local} is not a .skill or .zip file.`;
    throw new SkillwrightError({ code: 'unsupported_archive', message, hint: 'Unpack it, and install the folder.' });
  }
  if (stats?.isFile()) requirePackage(local);
  if (stats) return stats.isDirectory() ? { address: local, folder: local } : unpack(local, scratch);
  throw new SkillwrightError({
    code: 'not_found',
    message: `${local} does not exist.`,
    hint: SOURCES,
  });
}
