// A git remote, which gets one commit with the skill's folder and its manifest, and a tag.

import fs from 'node:fs';
import path from 'node:path';
import { writeFiles } from '../../files/bundle.js';
import type { DestinationSettings } from '../../settings/release.js';
import { isLeftOut } from '../../skill/left-out.js';
import { MANIFEST_ENDING } from '../../skill/packed.js';
import { SkillwrightError } from '../../store/errors.js';
import { jsonText } from '../../text/format.js';
import { redact } from '../../text/redact.js';
import { Clone, git, isLocalAddress, withoutLogin } from '../git.js';
import { ATTRIBUTES_FILE, KEEP_LINE_ENDS, keepsLineEnds } from '../gitattributes.js';
import { isUnsafePath } from '../refusals/names.js';
import { asVersion, highestOf, refuseEarlier, releaseTag } from '../version.js';
import { filesAt, type Holding, holdingOf, type Release, type RemoteDestination } from './destination.js';

const HEADS = 'refs/heads/';
const NOBODY = { name: 'Skillwright', email: 'skillwright@localhost' };

interface Seen {
  clone: Clone;
  branch: string;
  /** Absent where the branch is yet to be made. */
  tip?: string;
  /** The files of ours that the commit replaces. Cases and the like stay as they are. */
  replaced: string[];
  /** Whether the skill's folder there has a .gitattributes. */
  hasAttributes: boolean;
  isTagged: boolean;
  /** The highest version among the skill's tags, which another author may have made. */
  highest?: string;
}

async function remoteRefs(clone: Clone): Promise<Set<string>> {
  const lines = (await clone.run(['ls-remote', '--heads', '--tags', 'origin'])).split('\n');
  return new Set(lines.flatMap((line) => line.split('\t')[1] ?? []));
}

function highestTagged(refs: ReadonlySet<string>, name: string): string | undefined {
  const prefix = `refs/tags/${releaseTag(name, '')}`;
  return highestOf([...refs].flatMap((ref) => (ref.startsWith(prefix) && asVersion(ref.slice(prefix.length))) || []));
}

/** The remote's own branch. Where its HEAD names one that was never made, its only branch is meant. */
async function defaultBranch(clone: Clone, refs: ReadonlySet<string>): Promise<string> {
  const head = await clone.run(['symbolic-ref', 'HEAD']);
  const [only, second] = [...refs].filter((ref) => ref.startsWith(HEADS));
  return only === undefined || second !== undefined ? head : only;
}

/** The user's own name, unless git knows none. */
function identityFor(clone: Clone): Promise<Record<string, string>> {
  const { name, email } = NOBODY;
  return clone.run(['var', 'GIT_COMMITTER_IDENT']).then(
    () => ({}),
    () => ({ GIT_AUTHOR_NAME: name, GIT_AUTHOR_EMAIL: email, GIT_COMMITTER_NAME: name, GIT_COMMITTER_EMAIL: email }),
  );
}

async function commit(release: Release, { clone, tip, replaced, hasAttributes }: Seen, inner: string): Promise<string> {
  const { pack, version, changelog, scratch } = release;
  const { files: listed, ...head } = pack.manifest;
  const manifest = Buffer.from(jsonText({ ...head, release: version, files: listed }));
  const files = [
    ...pack.files.map((file) => ({ ...file, path: `${inner}/${file.path}` })),
    { path: inner + MANIFEST_ENDING, content: manifest, executable: false },
  ];
  // The author's own file never ships, and a clone on Windows would convert the line ends without one.
  if (!hasAttributes && keepsLineEnds(pack.folder))
    files.push({ path: `${inner}/${ATTRIBUTES_FILE}`, content: Buffer.from(`${KEEP_LINE_ENDS}\n`), executable: false });
  const stage = fs.mkdtempSync(path.join(scratch, 'commit-'));
  writeFiles(stage, files);
  const env = clone.workingIn(stage);
  const update = (flags: string[], paths: readonly string[]) =>
    clone.run(['update-index', ...flags, '-z', '--stdin'], { env, input: paths.map((one) => `${one}\0`).join('') });
  if (tip) await clone.run(['read-tree', tip], { env });
  await update(['--force-remove'], replaced);
  for (const executable of [false, true]) {
    const paths = files.filter((file) => file.executable === executable).map((file) => file.path);
    await update(['--add', `--chmod=${executable ? '+' : '-'}x`], paths);
  }
  const tree = await clone.run(['write-tree'], { env });
  const message = [`Publish ${pack.name} ${version}`, ...(changelog ? [changelog] : [])];
  const args = ['commit-tree', ...(tip ? ['-p', tip] : []), ...message.flatMap((part) => ['-m', part]), tree];
  return clone.run(args, { env: await identityFor(clone) });
}

/** Whether the skill lies at that place in a working copy which has the commit in its history. */
async function isMerged({ context, pack }: Release, tip: string, inner: string): Promise<boolean> {
  const here = (...args: string[]): Promise<string | undefined> =>
    git(context, pack.folder, args).catch(() => undefined);
  const isThere = (await here('rev-parse', '--show-prefix')) === `${inner}/`;
  return isThere && (await here('merge-base', '--is-ancestor', tip, 'HEAD')) !== undefined;
}

/** A tag is never moved, so one that is there must stand for these very bytes. */
async function requireOurTag({ pack }: Release, clone: Clone, tag: string, inner: string): Promise<void> {
  const manifest = `${await clone.fetch(`refs/tags/${tag}`)}:${inner}${MANIFEST_ENDING}`;
  const text = await clone.run(['cat-file', 'blob', manifest]).catch(() => '');
  if (text.includes(`"digest": "${pack.manifest.digest}"`)) return;
  const message = `The tag ${tag} is there already, for other bytes.`;
  throw new SkillwrightError({ code: 'version_taken', kind: 'problem', message, hint: 'Give a new --version.' });
}

export function gitDestination(release: Release, address: string, settings: DestinationSettings): RemoteDestination {
  const { context, pack, version, scratch } = release;
  const inner = path.posix.join(settings.folder.replaceAll('\\', '/'), pack.name);
  if (isUnsafePath(inner)) {
    const message = `"${settings.folder}" is not a folder inside a repository.`;
    throw new SkillwrightError({ code: 'invalid_settings', message, hint: 'Give a relative one, such as skills.' });
  }
  const tag = releaseTag(pack.name, version);
  let seen: Seen;

  async function look(): Promise<Holding> {
    const clone = seen?.clone ?? (await Clone.of(context, address, scratch));
    const refs = await remoteRefs(clone);
    const branch = settings.branch ? HEADS + settings.branch : await defaultBranch(clone, refs);
    const tip = refs.has(branch) ? await clone.fetch(branch) : undefined;
    const listing = tip ? await clone.run(['ls-tree', '-r', '-z', '--name-only', tip, '--', `${inner}/`]) : '';
    const there = listing.split('\0');
    const replaced = there.filter((file) => file && !isLeftOut(file.slice(inner.length + 1)));
    seen = {
      clone,
      branch,
      tip,
      replaced,
      hasAttributes: there.includes(`${inner}/${ATTRIBUTES_FILE}`),
      isTagged: refs.has(`refs/tags/${tag}`),
      highest: highestTagged(refs, pack.name),
    };
    if (replaced.length === 0) return { hasFiles: false, hasHistory: tip !== undefined };
    const folder = fs.mkdtempSync(path.join(scratch, 'seen-'));
    await clone.export(`${tip}:${inner}`, folder);
    return {
      ...holdingOf(release, filesAt(folder, isLeftOut)),
      isUnfinished: !seen.isTagged,
      isMerged: await isMerged(release, `${tip}`, inner),
    };
  }

  return {
    kind: 'git',
    address: `${redact(withoutLogin(address))}${settings.branch ? `#${settings.branch}` : ''} ${inner}`,
    needsNetwork: !isLocalAddress(address),
    action: `push a commit and the tag ${tag}`,
    look,
    async send() {
      if (seen.isTagged) await requireOurTag(release, seen.clone, tag, inner);
      else refuseEarlier(pack.name, version, seen.highest);
      const made = await commit(release, seen, inner);
      // Without a plus sign, git refuses to move a branch that has gone on meanwhile.
      const refs = [`${made}:${seen.branch}`, ...(seen.isTagged ? [] : [`${made}:refs/tags/${tag}`])];
      await seen.clone.run(['push', '--quiet', '--atomic', '--', 'origin', ...refs]);
      return {};
    },
  };
}
