// The lock file of the `skills` CLI, and the digests in an OpenSSF signature.

import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import * as z from 'zod';
import { valueAt } from '../../files/data.js';
import { upwardsFrom } from '../../files/paths.js';
import { stepsTo } from '../../files/route.js';
import { parseStrictJson, validateAt } from '../../files/strict.js';
import { SIGNATURE_FILE } from '../../skill/names.js';
import { readStrictJson, requireSafePaths } from '../manifest.js';
import { type Basis, wholeProblem } from './basis.js';
import { compare } from './compare.js';
import { neverShips } from './folder.js';
import { LINE_ENDS_HINT, matchesWithOtherLineEnds } from './line-ends.js';
import type { Member, Sink } from './listing.js';

const LOCK_FILE = 'skills-lock.json';
/** The most that a host's folder of skills lies below the project, as in `.agents/skills`. */
const LOCK_HEIGHT = 3;

/** What never ships, and is in a repository on purpose. */
const COMMITTED = /^(?:evals|test-prompts\.json)$|(?:^|\/)\.git(?:ignore|attributes|modules)$/;

const bundleSchema = z.object({ dsseEnvelope: z.object({ payload: z.base64() }) });
const statementSchema = z.object({
  predicate: z.object({
    resources: z.array(z.object({ name: z.string(), algorithm: z.literal('sha256'), digest: z.hex() })).min(1),
    serialization: z.object({ ignore_paths: z.array(z.string()).optional() }).optional(),
  }),
});

async function lockProblems(members: readonly Member[], recorded: string) {
  const feed = async (sink: Sink): Promise<void> => {
    for (const member of members.filter(({ isFile }) => isFile).sort((a, b) => a.path.localeCompare(b.path, 'en'))) {
      sink(Buffer.from(member.path));
      await member.read(sink);
    }
  };
  const hash = createHash('sha256');
  await feed((chunk) => hash.update(chunk));
  if (hash.digest('hex') === recorded) return [];
  if (await matchesWithOtherLineEnds(feed, recorded))
    return [wholeProblem('line_ends', `The folder differs from ${LOCK_FILE} in its line ends alone.`, LINE_ENDS_HINT)];
  const hint = 'Install it again and compare. That hash can also cover files that the installer left out.';
  return [wholeProblem('changed', `The folder does not have the hash that ${LOCK_FILE} records.`, hint)];
}

/** Its hash covers all that was in the repository. `withLitter` reads caches and litter too, which may have come later. */
export function lockBasis(folder: string, withLitter: boolean): Basis | undefined {
  const places = upwardsFrom(path.dirname(folder)).slice(0, LOCK_HEIGHT);
  const file = places.map((place) => path.join(place, LOCK_FILE)).find(fs.existsSync);
  const recorded = file && valueAt(readStrictJson(file).data, 'skills', path.basename(folder), 'computedHash');
  if (!file || typeof recorded !== 'string') return undefined;
  return {
    kind: 'skills-lock',
    file,
    checked: ['one hash over the names and bytes of all files'],
    notChecked: ['which file differs, if one does', 'run bits', 'who wrote the lock file'],
    covers: (inner) =>
      withLitter ? !['.git', 'node_modules'].includes(path.posix.basename(inner)) : COMMITTED.test(inner),
    problems: ({ members }) => lockProblems(members, recorded),
  };
}

/** `file` names the signature in messages. */
export function signatureBasis(file: string, text: string): Basis {
  const bundle = parseStrictJson(text, file);
  const { payload } = validateAt(bundle, [], bundleSchema, bundle.data).dsseEnvelope;
  const statement = parseStrictJson(Buffer.from(payload, 'base64').toString(), `the statement in ${file}`);
  const { resources, serialization } = validateAt(statement, [], statementSchema, statement.data).predicate;
  const signed = resources.map(({ name, digest }) => ({ path: name.normalize('NFC'), sha256: digest.toLowerCase() }));
  requireSafePaths(statement, ['predicate', 'resources'], signed);
  const ignored = serialization?.ignore_paths ?? [];
  const isUnsigned = (inner: string): boolean =>
    inner === SIGNATURE_FILE || stepsTo(inner).some((step) => ignored.includes(step));
  const covered = new Set(signed.flatMap((one) => stepsTo(one.path)));
  return {
    kind: 'signature',
    file,
    checked: ['the SHA-256 of each signed file', 'that no file is missing or extra'],
    notChecked: [
      'the signature itself, and so who signed',
      'run bits',
      'signed files that are absent and never ship, such as eval cases',
      ...(ignored.length > 0 ? [`what the signature ignores: ${ignored.join(', ')}`] : []),
    ],
    covers: (inner) => covered.has(inner),
    problems: async ({ members }, sheets) =>
      (await compare(members, sheets, signed, { mayBeExtra: isUnsigned })).filter(
        (problem) => problem.code !== 'missing' || !stepsTo(problem.path).some(neverShips),
      ),
  };
}
