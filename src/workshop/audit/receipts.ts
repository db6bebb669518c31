// Which receipts speak for a requirement or a finding, and whether each is sound.
import type { Tree } from '../../files/tree.js';
import type { LedgerEvent } from '../../ledger/chain.js';
import { Freshness } from '../../receipts/freshness.js';
import {
  artifactFault,
  type ProofClass,
  type ReceiptDraft,
  type ReceiptFault,
  receiptOf,
} from '../../receipts/receipt.js';
import type { Book } from '../book.js';
import { keyOf } from '../requirements/requirement.js';

/** A test's latest word on one requirement. */
export interface Link {
  receipt: string;
  kind: ReceiptDraft['kind'];
  test: string;
  evidence: ProofClass;
  /** A part of the charter, or the number of a condition. `positive` covers every condition. */
  parts: string[];
  /** `removed` is a faulty test that no longer exists or names the requirement, and so counts for nothing. */
  fault?: ReceiptFault | 'removed';
}

export interface Demand {
  id: string;
  evidence?: ProofClass;
  /** Receipts from before this event are stale. */
  revision?: number;
}

type Event = LedgerEvent<ReceiptDraft>;

/** What will do where no class is asked for: something real was run. */
export const USUAL_CLASSES: readonly ProofClass[] = ['mechanical', 'integration', 'behaviour'];

/** `R1`, `R1:2` or `R1:negative`. */
export function readBinding(binding: string): { key: string; part: string } {
  const [id = '', part = 'positive'] = binding.split(':');
  return { key: keyOf(id), part: part.trim().toLowerCase() };
}

export class Receipts {
  /** By the key of what they are bound to. */
  private readonly bound = new Map<string, Map<Event, string[]>>();
  private readonly outputFaults = new Map<string, ReceiptFault | undefined>();
  /** Nothing lists imported tests, so one is gone when the reports of these bytes leave it out. */
  private readonly superseded = new Set<string>();
  private readonly freshness: Freshness;
  private declared?: Set<string> | 'unknown';

  constructor(
    private readonly book: Book,
    tree: Tree | undefined,
    folder: string | undefined,
  ) {
    const digest = tree?.digest;
    this.freshness = new Freshness(book.declared, tree, folder);
    const latest = new Map<string, Event>();
    const reports = new Map<string | undefined, string | undefined>();
    for (const event of book.state.receipts) {
      const { kind, name, skill, evidence, details, artifacts } = event.data;
      const test = `${kind} ${details.kind} ${evidence} ${name}`;
      if (skill === digest || latest.get(test)?.data.skill !== digest || !digest) latest.set(test, event);
      if (kind === 'imported') reports.set(artifacts[0]?.path, artifacts[0]?.sha256);
    }
    for (const event of latest.values()) {
      const { id, kind, skill, artifacts } = receiptOf(event);
      const isReplaced = reports.get(artifacts[0]?.path) !== artifacts[0]?.sha256;
      if (kind === 'imported' && (isReplaced || skill !== digest)) this.superseded.add(id);
      for (const { key, part } of event.data.requirements.map(readBinding)) {
        const events = this.bound.get(key) ?? new Map<Event, string[]>();
        this.bound.set(key, events.set(event, [...(events.get(event) ?? []), part]));
      }
    }
  }

  /** The ids that fresh receipts name. */
  get keys(): string[] {
    const isFresh = ({ data }: Event): boolean => data.skill === this.freshness.digest;
    return [...this.bound].filter(([, events]) => [...events.keys()].some(isFresh)).map(([key]) => key);
  }

  linksOf(demand: Demand): Link[] {
    const links = Array.from(this.bound.get(keyOf(demand.id)) ?? [], ([event, parts]): Link => {
      const { id, kind, name, evidence } = receiptOf(event);
      return { receipt: id, kind, test: name, evidence, parts, fault: this.faultOf(event, demand) };
    });
    if (links.every(({ fault }) => fault)) return links;
    // One sound receipt must not hide a test that fails or was not run again, unless that test is gone.
    return links.map((link) =>
      link.fault && link.fault !== 'wrong-class' && this.isGone(link, demand) ? { ...link, fault: 'removed' } : link,
    );
  }

  private faultOf(event: Event, { evidence, revision = 0 }: Demand): ReceiptFault | undefined {
    const receipt = receiptOf(event);
    if (!(evidence ? [evidence] : USUAL_CLASSES).includes(receipt.evidence)) return 'wrong-class';
    if (event.sequence < revision || this.freshness.isStale(receipt)) return 'stale';
    if (receipt.outcome !== 'passed') return 'not-passed';
    if (receipt.artifacts.length === 0) return 'output-missing';
    // Thousands of imported receipts may rest on one report.
    const outputs = JSON.stringify(receipt.artifacts);
    if (!this.outputFaults.has(outputs)) this.outputFaults.set(outputs, artifactFault(this.book.workspace, receipt));
    return this.outputFaults.get(outputs);
  }

  private isGone({ kind, test, receipt }: Link, { id }: Demand): boolean {
    if (kind === 'imported') return this.superseded.has(receipt);
    this.declared ??= this.readDeclared();
    return this.declared !== 'unknown' && !this.declared.has(`${kind} ${test} ${keyOf(id)}`);
  }

  /** Each test and case that is written down now, with each requirement that it names. */
  private readDeclared(): Set<string> | 'unknown' {
    const declared = this.book.declared.all();
    // Without the inventory, a test that is not found may only be listed elsewhere.
    if (!declared || (!declared.hasInventory && this.book.state.receipts.some(({ data }) => data.kind === 'test')))
      return 'unknown';
    const { tests, behaviour, triggers } = declared;
    return new Set(
      Object.entries({ test: tests, case: [...behaviour, ...triggers] }).flatMap(([kind, all]) =>
        all.flatMap(({ id, requirements }) => requirements.map((one) => `${kind} ${id} ${readBinding(one).key}`)),
      ),
    );
  }
}
