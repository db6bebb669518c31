// Works out, in memory, what one skill becomes once every fix is applied.
import { isDeepStrictEqual } from 'node:util';
import { parseDocument, type SkillDocument } from '../skill/document.js';
import { applyEdits } from '../text/edits.js';
import type { LintConfig } from './config.js';
import { type Fix, findingsOf, type Rule } from './rule.js';
import { Subject } from './subject.js';

export interface Mending {
  /** The file's new bytes, which may be its old ones. */
  bytes: Buffer;
  /** Each fix that was taken, edits included, with its rule. */
  fixes: (Fix & { rule: string })[];
  /** The rules whose edits were dropped as unsafe. */
  dropped: string[];
}

/** One fix may uncover the next fault, but never this many times over. */
const MAX_ROUNDS = 30;
const BYTE_ORDER_MARK = '\ufeff';

/** The promise of `--fix`: the body stays, and every value but the name still says what it said. */
function losesNothing(before: SkillDocument, after: SkillDocument): boolean {
  const isKept = ([key, value]: [string, unknown]): boolean =>
    key === 'name' ||
    (key === 'description' && !String(value ?? '').trim()) ||
    isDeepStrictEqual(after.frontmatter[key], value);
  return before.body === after.body && Object.entries(before.frontmatter).every(isKept);
}

function fixesOf(rule: Rule, subject: Subject, config: LintConfig): Mending['fixes'] {
  return rule
    .check(subject, config)
    .flatMap((problem) =>
      problem.fix && findingsOf(rule, problem, '', config).length > 0 ? [{ ...problem.fix, rule: rule.id }] : [],
    );
}

/** The bytes after one rule's fixes, or undefined if they are of another sort, or not safe. */
function edited(subject: Subject, fixes: readonly Fix[]): Buffer | undefined {
  const { document } = subject;
  if (fixes.some(({ kind }) => kind === 'save-as-utf-8')) return Buffer.from(document.text);
  const edits = fixes.flatMap((fix) => (fix.kind === 'edit' ? [fix.edit] : []));
  if (edits.length === 0 || subject.hasFault('utf-16')) return undefined;
  return Buffer.from((subject.hasFault('byte-order-mark') ? BYTE_ORDER_MARK : '') + applyEdits(document.text, edits));
}

/** Applies one rule's edits at a time and reads the text again, so that no two edits ever meet. */
export function mend(original: Subject, bytes: Buffer, rules: readonly Rule[], config: LintConfig): Mending {
  const mending: Mending = { bytes, fixes: [], dropped: [] };
  let subject = original;
  const advances = (rule: Rule): boolean => {
    const fixes = fixesOf(rule, subject, config);
    const next = edited(subject, fixes);
    const document = next && !next.equals(mending.bytes) && parseDocument(next);
    if (!next || !document || !losesNothing(subject.document, document)) return false;
    subject = new Subject(original.found, document, original.inventory);
    mending.bytes = next;
    mending.fixes.push(...fixes);
    return true;
  };
  for (let round = 0; round < MAX_ROUNDS && rules.some(advances); ) round++;
  const isOnDisk = ({ kind }: Fix): boolean => kind !== 'edit' && kind !== 'save-as-utf-8';
  const left = rules.flatMap((rule) => fixesOf(rule, subject, config));
  mending.fixes.push(...left.filter(isOnDisk));
  mending.dropped = left.flatMap((fix) => (isOnDisk(fix) ? [] : fix.rule));
  return mending;
}
