import type { Diagnostic } from '../../store/errors.js';
import type { Database } from '../../store/sqlite.js';
import type { Identity } from '../extract/extraction.js';
import { type AnalysedPassage, passagesOf } from '../extract/passages.js';
import { countQueued } from './stored.js';
import { factOf, setFact } from './tables.js';

type SeenPage = { member: string | null; page: number; text: string };

const COMMIT_EVERY_MS = 2000;
/** Fewer new passages than this leave the index in too few pieces to slow a query. */
const MERGE_FROM = 20_000;

const STATEMENTS = {
  findOcr: 'SELECT member, page, text FROM ocr WHERE sha256 = ? ORDER BY rowid',
  findObject: 'SELECT id FROM objects WHERE sha256 = ? AND policy = ?',
  addObject: 'INSERT INTO objects VALUES (?, ?, ?, ?)',
  addPassage: 'INSERT INTO passages VALUES (?, ?, ?, ?, ?, ?, ?, ?)',
  addTerms: 'INSERT INTO terms (rowid, words) VALUES (?, ?)',
  settleFile: 'UPDATE files SET sha256 = ?, format = ?, object = ?, trouble = ? WHERE path = ?',
};

/** Writes to a corpus, and commits every few seconds: that is all that an interrupted build loses. */
export class CorpusWriter {
  private readonly statements: Record<keyof typeof STATEMENTS, ReturnType<Database['prepare']>>;
  /** Objects and passages take ids from one count, which never goes back, so an old hit cannot name new text. */
  private lastId: number;
  private readonly firstId: number;
  private committedAt = performance.now();

  constructor(private readonly database: Database) {
    const prepared = Object.entries(STATEMENTS).map(([name, sql]) => [name, database.prepare(sql)]);
    this.statements = Object.fromEntries(prepared);
    this.lastId = Number(factOf(database, 'last id') ?? 0);
    this.firstId = this.lastId;
  }

  findObject({ sha256, policy }: Identity): number | undefined {
    return this.statements.findObject.get(sha256, policy)?.id;
  }

  newId(): number {
    return ++this.lastId;
  }

  addPassages(object: number, passages: Iterable<AnalysedPassage>): void {
    for (const { member = null, page = null, part = null, line, needsOcr, text, tokens } of passages) {
      const id = this.newId();
      this.statements.addPassage.run(id, object, member, page, part, line, needsOcr ? 1 : 0, text);
      this.statements.addTerms.run(id, tokens);
    }
    this.commitIfDue();
  }

  /** Makes what OCR saw on a page searchable, in place of what it saw before. */
  addOcr(object: number, { member, page, text }: SeenPage): void {
    const onPage = 'object = ? AND member IS ? AND page = ?';
    this.removePassages(`${onPage} AND part = 'OCR'`, object, member, page);
    this.database.prepare(`UPDATE passages SET needs_ocr = 0 WHERE ${onPage}`).run(object, member, page);
    this.addPassages(object, passagesOf({ member: member ?? undefined, page, part: 'OCR', text }));
  }

  /** Content that new readers have extracted again keeps its OCR. */
  addObject(id: number, { sha256, policy }: Identity, skipped: readonly Diagnostic[]): void {
    for (const seen of this.statements.findOcr.all(sha256)) this.addOcr(id, seen as SeenPage);
    this.statements.addObject.run(id, sha256, policy, skipped.length > 0 ? JSON.stringify(skipped) : null);
  }

  /** Takes a file off the queue, with its object's id or with the reason why it has none. */
  settleFile({ path, sha256, format }: Partial<Identity> & { path: string }, result: number | Diagnostic): void {
    const [object, trouble] = typeof result === 'number' ? [result, null] : [null, JSON.stringify(result)];
    this.statements.settleFile.run(sha256 ?? null, format ?? null, object, trouble, path);
    this.commitIfDue();
  }

  removePassages(condition: string, ...values: (string | number | null)[]): void {
    const chosen = `FROM passages WHERE ${condition}`;
    this.database.prepare(`DELETE FROM terms WHERE rowid IN (SELECT id ${chosen})`).run(...values);
    this.database.prepare(`DELETE ${chosen}`).run(...values);
  }

  /** Removes half-stored text, and the text that no file has any more unless a queued file may yet turn out to. */
  sweep(): void {
    this.database.exec('PRAGMA secure_delete = ON');
    if (countQueued(this.database) === 0) {
      this.database.exec(`DELETE FROM objects WHERE NOT EXISTS (SELECT 1 FROM files WHERE object = id);
        DELETE FROM ocr WHERE sha256 NOT IN (SELECT sha256 FROM objects)`);
    }
    this.removePassages('object IN (SELECT DISTINCT object FROM passages EXCEPT SELECT id FROM objects)');
    this.database.exec('PRAGMA secure_delete = FAST');
  }

  /** Makes the index one piece after a build that added much of it. A long query then takes a third less time. */
  mergeIfGrown(): void {
    const added = this.lastId - this.firstId;
    if (added >= Math.max(MERGE_FROM, this.firstId / 4))
      this.database.exec("INSERT INTO terms (terms) VALUES ('optimize')");
  }

  commit(): void {
    setFact(this.database, 'last id', this.lastId);
    this.database.exec('COMMIT; BEGIN IMMEDIATE');
    this.committedAt = performance.now();
  }

  commitIfDue(): void {
    if (performance.now() - this.committedAt >= COMMIT_EVERY_MS) this.commit();
  }
}
