import fs from 'node:fs';
import path from 'node:path';
import { digestFile } from '../../files/digest.js';
import { isInside, upwardsFrom } from '../../files/paths.js';
import { presentHash } from '../../files/present-hash.js';
import { routeFrom } from '../../files/spelling.js';
import { Declared } from '../../receipts/declared.js';
import { Freshness } from '../../receipts/freshness.js';
import { type Receipt, type ReceiptFault, readReceipts, receiptFault } from '../../receipts/receipt.js';
import { digestSkill } from '../../skill/digest.js';
import { SKILL_FILE } from '../../skill/document.js';
import { isLeftOut } from '../../skill/left-out.js';
import { cached } from '../../store/cached.js';
import type { Context } from '../../store/context.js';
import { SkillwrightError } from '../../store/errors.js';
import type { Workspace } from '../../workspace/workspace.js';
import { existingPath } from '../walk.js';
import type { HashedFile, Proof } from './history.js';

/** Paths as the user typed them, and a test's name or the id of one of its receipts. */
export type TypedProof = { [Part in keyof Proof]?: string };

const FILE_PARTS = {
  poc: 'proof of concept',
  compatibility: 'evidence of compatibility',
  implementation: 'implementation',
};
const RECEIPT_FAULTS: Partial<Record<ReceiptFault, string>> = {
  stale: 'has not been run since it or the skill changed',
  'not-passed': 'did not pass',
};

const isOfTest = ({ kind, evidence }: Receipt): boolean =>
  (kind === 'test' || kind === 'imported') && evidence !== 'review';

function hashed(context: Context, typed: string | undefined): HashedFile | undefined {
  if (typed === undefined) return undefined;
  const file = existingPath(context, typed);
  const { sha256, bytes } = digestFile(file);
  if (bytes > 0) return { path: file, sha256 };
  throw new SkillwrightError({ code: 'empty_proof', message: `${file} is empty.`, hint: 'Name a file that shows it.' });
}

/** Hashes the files, so that nobody has to type a hash. A part that is not given is absent. */
export function takeProof(context: Context, workspace: Workspace, { test, ...typed }: TypedProof): Proof {
  const parts = Object.keys(FILE_PARTS).map((part) => [part, hashed(context, typed[part as keyof typeof typed])]);
  const name = test && (readReceipts(workspace).find(({ id }) => id === test)?.name ?? test);
  return Object.fromEntries([...parts, ['test', name]].filter(([, value]) => value));
}

/** The skill that ships the file: the workspace's own, or a candidate that lies in the workspace. */
function skillShipping({ folder, skill }: Workspace, file: string): string | undefined {
  const holders = upwardsFrom(path.dirname(file)).filter((above) => fs.existsSync(path.join(above, SKILL_FILE)));
  const holder = holders.find((above) => skill === undefined || above === skill || isInside(folder, above));
  return holder && !isLeftOut(routeFrom(holder, file)) ? holder : undefined;
}

/** Gives a function that says what a proof lacks. Code needs every part; a document needs no trial. */
export function proofChecker(context: Context, workspace: Workspace): (proof: Proof, isCode: boolean) => string[] {
  const receipts = readReceipts(workspace).filter(isOfTest);
  const known = new Map<string, Freshness>();

  const testGap = (name: string, implementation: string): string[] => {
    const skill = skillShipping(workspace, implementation);
    if (!skill) return ['the implementation is not a file that the skill ships'];
    const declared = new Declared(context, workspace, workspace.skill ?? skill);
    const freshness = cached(known, skill, () => new Freshness(declared, digestSkill(skill), skill));
    const ofTest = receipts.filter((receipt) => receipt.name === name);
    const receipt = ofTest.findLast((one) => one.skill === freshness.digest) ?? ofTest.at(-1);
    if (!receipt) return [`the test ${name} has no receipt`];
    const fault = freshness.isStale(receipt) ? 'stale' : receiptFault(workspace, receipt);
    return fault ? [`the test ${name} ${RECEIPT_FAULTS[fault] ?? 'has lost its output'}`] : [];
  };

  return (proof, isCode) => {
    const parts = isCode ? (Object.keys(FILE_PARTS) as (keyof typeof FILE_PARTS)[]) : (['implementation'] as const);
    const gaps = parts.flatMap((part) => {
      const file = proof[part];
      if (!file) return [`no ${FILE_PARTS[part]} (--${part})`];
      return presentHash(file.path) === file.sha256 ? [] : [`the ${FILE_PARTS[part]} has changed or gone (--${part})`];
    });
    if (!proof.test) return [...gaps, 'no test (--test)'];
    return proof.implementation ? [...gaps, ...testGap(proof.test, proof.implementation.path)] : gaps;
  };
}
