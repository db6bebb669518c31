// Whether the test or the case behind a receipt has been edited since.

import type { Inventory } from '../../receipts/inventory.js';
import type { ReceiptDraft } from '../../receipts/receipt.js';
import { ranAsListed } from '../../receipts/test-files.js';
import { loadCases } from '../../skill/cases/frozen.js';
import { nameOfSkill } from '../../skill/skill-name.js';
import { attempt } from '../../store/attempt.js';
import type { Workspace } from '../../workspace/workspace.js';

export class Rewritten {
  private tests?: Map<string, Inventory['tests'][number]>;
  private cases?: Map<string, string>;

  constructor(
    private readonly workspace: Workspace,
    private readonly inventories: () => Inventory[],
  ) {}

  /** What is no longer listed, or cannot be read, does not count as edited. */
  has({ kind, name, details }: ReceiptDraft): boolean {
    const { folder, skill = folder } = this.workspace;
    if (kind === 'test') {
      const listed = () => (attempt([], skill, this.inventories) ?? []).flatMap(({ tests }) => tests);
      this.tests ??= new Map(listed().flatMap((test) => (test.folder === skill ? [[test.id, test]] : [])));
      const test = this.tests.get(name);
      return test !== undefined && !ranAsListed(test, details);
    }
    if (kind !== 'case' || details.namedCases) return false;
    const load = () => loadCases(skill, nameOfSkill(skill), this.workspace);
    this.cases ??= new Map(attempt([], skill, load)?.map((one) => [`${one.kind} ${one.id}`, one.digest]));
    return ![undefined, details.case].includes(this.cases.get(`${details.kind} ${name}`));
  }
}
