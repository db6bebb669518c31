// Evidence that does not come from `test` or `eval`: imported results, reviews, and the files that implement.
import fs from 'node:fs';
import path from 'node:path';
import { sha256 } from '../../files/digest.js';
import { isInside, realPath } from '../../files/paths.js';
import { decode, readBytes } from '../../files/read.js';
import type { Tree } from '../../files/tree.js';
import {
  type Artifact,
  artifactOf,
  type ProofClass,
  RECEIPT_EVENT,
  type ReceiptDraft,
  runBitsIn,
} from '../../receipts/receipt.js';
import { resolvePath } from '../../store/context.js';
import { refusal } from '../../store/refusal.js';
import { writePrivate } from '../../store/state.js';
import { redact } from '../../text/redact.js';
import type { Book } from '../book.js';
import { classNamed } from '../requirements/requirement.js';
import { treeOf } from './audit.js';
import { idFinder } from './ids-in-names.js';
import { readBinding } from './receipts.js';
import { isXml, type Result, readResults } from './reports.js';

const MAX_REPORT_BYTES = 64 * 2 ** 20;

function requireTree(skill: string | undefined): Tree {
  const tree = treeOf(skill);
  if (tree) return tree;
  throw refusal('skill_not_found', 'The workspace has no skill yet.', 'Make one with `skillwright new NAME`.');
}

/** Refuses what a receipt could not rest on: a file outside the workspace, or one behind a link. */
function artifactAt({ workspace }: Book, file: string): Artifact {
  const hint = `Have it written into ${workspace.folder} as a regular file.`;
  const folder = realPath(workspace.folder) ?? workspace.folder;
  if (!isInside(folder, file)) throw refusal('outside_workspace', `${file} lies outside the workspace.`, hint);
  if (!fs.lstatSync(file, { throwIfNoEntry: false })) throw refusal('file_not_found', `${file} does not exist.`, hint);
  if (realPath(file) !== file) throw refusal('link_refused', `${file} is a link, or lies behind one.`, hint);
  return artifactOf({ folder }, file);
}

function refuseOlder(report: string, { files, digest }: Tree, results: readonly Result[]): void {
  const hint = 'Run the tests again, and import the new report.';
  if (results.some((result) => result.digest && result.digest !== digest))
    throw refusal('stale_report', `${report} is about another version of the skill.`, hint);
  const written = fs.statSync(report).mtimeMs;
  const newer = files.find(({ source }) => fs.statSync(source).mtimeMs > written);
  if (newer && !results.every((result) => result.digest))
    throw refusal('stale_report', `${report} is older than the skill's ${newer.path}.`, hint);
}

export interface ImportOptions {
  /** For the tests that state none. */
  class?: ProofClass;
  /** Binds every test of the report to these. */
  requirement?: readonly string[];
}

/** Makes a receipt of each result that names a requirement. `unbound` counts the others. */
export async function importReceipts(book: Book, typed: string, options: ImportOptions, skill = book.workspace.skill) {
  const tree = requireTree(skill);
  const file = resolvePath(book.context, typed);
  const report = artifactAt(book, file);
  const text = decode(readBytes(file, MAX_REPORT_BYTES));
  const results = readResults(text, file);
  refuseOlder(file, tree, results);
  for (const binding of options.requirement ?? []) book.requirement(readBinding(binding).key);
  const runBits = runBitsIn(tree.files);
  const idsIn = idFinder(book);
  const seen = new Map<string, number>();
  const failedUnbound: string[] = [];
  const drafts = results.flatMap(({ name, outcome, ...result }): ReceiptDraft | [] => {
    const requirements = [...new Set([...result.requirements, ...idsIn(name), ...(options.requirement ?? [])])];
    if (requirements.length === 0) {
      if (outcome === 'failed') failedUnbound.push(redact(name));
      return [];
    }
    const evidence = result.evidence ? classNamed(result.evidence) : (options.class ?? 'mechanical');
    if (!evidence || (evidence === 'review' && isXml(text)))
      throw refusal(
        'wrong_class',
        `"${name}" cannot be ${result.evidence ?? evidence} evidence.`,
        'See the classes in `skillwright audit import --help`.',
      );
    const outputs = result.artifacts.map((given) => {
      const output = artifactAt(book, path.resolve(path.dirname(file), given.path));
      if ((given.sha256 ?? output.sha256) === output.sha256) return output;
      throw refusal('output_changed', `${given.path} does not match its hash in the report.`, 'Run the tests again.');
    });
    // Two tests of one name stay two, so that a pass cannot cover a failure.
    const repeats = seen.get(name) ?? 0;
    seen.set(name, repeats + 1);
    const own = { name: repeats > 0 ? `${name} (${repeats + 1})` : name, artifacts: [report, ...outputs] };
    return {
      kind: 'imported',
      ...own,
      skill: tree.digest,
      evidence,
      outcome,
      requirements,
      details: { kind: report.path, runBits },
    };
  });
  if (drafts.length === 0)
    throw refusal(
      'nothing_to_import',
      `No test in ${file} names a requirement.`,
      "Put ids such as R1 in the tests' names, or give --requirement.",
    );
  await book.record(() => drafts.map((data) => ({ type: RECEIPT_EVENT, data })));
  const bound = drafts.map(({ name, outcome, requirements }) => ({ name: redact(name), outcome, requirements }));
  return { imported: drafts.length, bound, unbound: results.length - drafts.length, failedUnbound };
}

export interface Review {
  by: string;
  notes: string;
  failed?: boolean;
}

/** Records that somebody read the skill, as it now is, against these requirements. */
export async function recordReview(book: Book, typed: readonly string[], review: Review, skill = book.workspace.skill) {
  const { digest } = requireTree(skill);
  const ids = typed.map((id) => book.requirement(id).id);
  if (!review.by.trim() || !review.notes.trim())
    throw refusal('usage', 'A review needs a reviewer and what they found.', 'Give --by and --notes.');
  const text = redact(`Review of ${ids.join(', ')} by ${review.by}\n\n${review.notes}\n`);
  const notes = { path: `reviews/${sha256(text).slice(0, 16)}.md`, sha256: sha256(text) };
  if (!book.dryRun) writePrivate(path.join(book.workspace.folder, notes.path), text);
  const outcome = review.failed ? 'failed' : 'passed';
  await book.record(() =>
    ids.map((id) => ({
      type: RECEIPT_EVENT,
      data: {
        kind: 'imported',
        name: `the review of ${id} by ${review.by}`,
        skill: digest,
        evidence: 'review',
        outcome,
        requirements: [id],
        artifacts: [notes],
        details: {},
      },
    })),
  );
  return { reviewed: ids, outcome };
}

/** Says which of the skill's files implement a requirement. A path starts from here or from the skill's folder. */
export async function linkFiles(book: Book, typedId: string, typed: readonly string[], skill = book.workspace.skill) {
  const { id } = book.requirement(typedId);
  const tree = requireTree(skill);
  const files = typed.map((one) => {
    const places = [resolvePath(book.context, one), path.resolve(skill ?? '', one)];
    const file = tree.files.find(({ source }) => places.includes(source));
    if (file) return file.path;
    throw refusal('not_shipped', `${one} is no file that the skill ships.`, 'Name one such as scripts/merge.py.');
  });
  await book.record(() => [{ type: 'audit.linked', data: { id, files: [...new Set(files)] } }]);
  return { id, files };
}
