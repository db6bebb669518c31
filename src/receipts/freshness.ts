// Whether all that a receipt is bound to is as it was: the skill's bytes and run bits, and the test or the cases.
import type { Tree } from '../files/tree.js';
import { digestCases } from '../skill/cases/frozen.js';
import type { CaseReader } from '../skill/cases/reader.js';
import { attempt } from '../store/attempt.js';
import type { Declared } from './declared.js';
import type { SkillTest } from './inventory.js';
import { hasOtherRunBits, type ReceiptDraft, runBitsIn } from './receipt.js';
import { ranAsListed } from './test-files.js';

/** Whether the skill in this folder has the cases that the verdict was given on. It throws if they cannot be read. */
export const hasCasesOf = ({ details }: ReceiptDraft, folder: string, cases: CaseReader): boolean =>
  digestCases(cases.frozen(folder, details.namedCases as string | undefined)) === details.cases;

export class Freshness {
  /** Absent where there is no skill, for which no receipt is fresh. */
  readonly digest: string | undefined;
  private readonly runBits: string;
  private tests?: Map<string, SkillTest>;
  private cases?: Map<string, string>;

  /** `tree` is what ships from `folder`, which holds the skill or a candidate for it. */
  constructor(
    private readonly declared: Declared,
    tree: Tree | undefined,
    private readonly folder: string = declared.skill,
  ) {
    this.digest = tree?.digest;
    this.runBits = runBitsIn(tree?.files ?? []);
  }

  isStale(receipt: ReceiptDraft): boolean {
    return receipt.skill !== this.digest || hasOtherRunBits(receipt, this.runBits) || this.isRewritten(receipt);
  }

  /** A test or a case that is no longer listed, or cannot be read, does not count as edited. A verdict needs them all. */
  private isRewritten(receipt: ReceiptDraft): boolean {
    const { kind, name, details } = receipt;
    const { skill, cases } = this.declared;
    if (kind === 'verdict') return !attempt([], skill, () => hasCasesOf(receipt, skill, cases));
    if (kind === 'test') {
      this.tests ??= new Map(this.ownTests().map((test) => [test.id, test]));
      const test = this.tests.get(name);
      return test !== undefined && !ranAsListed(test, details);
    }
    if (kind !== 'case' || details.namedCases) return false;
    const load = () => cases.frozen(skill);
    this.cases ??= new Map(attempt([], skill, load)?.map((one) => [`${one.kind} ${one.id}`, one.digest]));
    return ![undefined, details.case].includes(this.cases.get(`${details.kind} ${name}`));
  }

  private ownTests(): SkillTest[] {
    const { skill } = this.declared;
    const listed = (attempt([], skill, () => this.declared.inventories()) ?? []).flatMap(({ tests }) => tests);
    return listed.filter(({ folder }) => folder === skill || folder === this.folder);
  }
}
