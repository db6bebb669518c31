import { sha256 } from '../../files/digest.js';
import { readBytes } from '../../files/read.js';
import { appendEvents } from '../../ledger/append.js';
import { loadSettings } from '../../settings/load.js';
import type { Context, Progress } from '../../store/context.js';
import { SkillwrightError } from '../../store/errors.js';
import { runProcess } from '../../store/process.js';
import type { Database } from '../../store/sqlite.js';
import { withLineFeeds } from '../../text/edits.js';
import { redact } from '../../text/redact.js';
import type { Workspace } from '../../workspace/workspace.js';
import { renderPage } from '../extract/pdf.js';
import { Reading } from '../extract/read.js';
import { MAX_FILE_BYTES } from '../extract/section.js';
import { portablePaths } from '../portable.js';
import { existingPath } from '../walk.js';
import { readCorpus, writeCorpus } from './database.js';
import { select } from './tables.js';
import { CorpusWriter } from './writer.js';

export interface OcrOptions {
  /** By default, those that await OCR. */
  pages?: readonly number[];
  /** The PDF's path, where the file is an archive. */
  member?: string;
  /** As tesseract names them, such as `eng+chi_sim`. By default, those of these two that are installed. */
  language?: string;
  dryRun?: boolean;
  progress?: Progress;
}

export interface OcrPage {
  page: number;
  status: 'read' | 'cached' | 'planned';
  characters: number;
}

const USUAL_LANGUAGES = ['eng', 'chi_sim'];
const INSTALL =
  'Install it: `apt install tesseract-ocr tesseract-ocr-chi-sim`, `brew install tesseract tesseract-lang` or `winget install UB-Mannheim.TesseractOCR`.';
/** Tesseract puts spaces between Chinese characters, which would hide every word of two. */
const SPACE_IN_CHINESE = /(?<=\p{sc=Han}) +(?=\p{sc=Han})/gu;

async function tesseract(context: Context, args: readonly string[], input?: Buffer): Promise<string> {
  const timeoutMs = loadSettings(context).corpus.secondsPerFile * 1000;
  // Its own threads make it slower, not faster, on a machine with other work.
  const env = { OMP_THREAD_LIMIT: '1', ...context.env };
  const { stdout, ending, failure } = await runProcess('tesseract', args, {
    cwd: context.userHome,
    env,
    timeoutMs,
    input,
  });
  if (!failure) return withLineFeeds(stdout);
  const message = `OCR needs tesseract, which ${failure}.`;
  if (ending === 'missing')
    throw new SkillwrightError({ code: 'tesseract_missing', kind: 'blocked', message, hint: INSTALL });
  const hint = 'Check --language against `tesseract --list-langs`.';
  throw new SkillwrightError({ code: 'ocr_failed', kind: 'problem', message, hint });
}

async function usualLanguage(context: Context): Promise<string> {
  const installed = (await tesseract(context, ['--list-langs'])).split('\n');
  return USUAL_LANGUAGES.filter((language) => installed.includes(language)).join('+') || 'eng';
}

function objectOf(database: Database, file: string, hash: string): number {
  const sql = 'SELECT object FROM files WHERE path = ? AND sha256 = ? AND object NOT NULL';
  const [found] = select<{ object: number }>(database, sql, file, hash);
  if (found) return found.object;
  const message = `${file} is not indexed, or has changed since.`;
  throw new SkillwrightError({ code: 'not_in_corpus', message, hint: 'Run `skillwright corpus build` on it first.' });
}

/** Reads pages of an indexed PDF with tesseract, and makes their text searchable beside what the pages had. */
export async function readByOcr(
  context: Context,
  workspace: Workspace,
  typed: string,
  options: OcrOptions = {},
): Promise<OcrPage[]> {
  const { member, dryRun, progress } = options;
  const file = existingPath(context, typed);
  const bytes = readBytes(file, MAX_FILE_BYTES);
  const hash = sha256(bytes);
  const pages = readCorpus(workspace, (database) => {
    const sql = 'SELECT DISTINCT page FROM passages WHERE needs_ocr AND object = ? AND member IS ?';
    const awaiting = select<{ page: number }>(database, sql, objectOf(database, file, hash), member ?? null);
    return options.pages ?? awaiting.map(({ page }) => page);
  });
  if (dryRun || pages.length === 0) return pages.map((page) => ({ page, status: 'planned', characters: 0 }));
  const pdf = await new Reading(bytes.length).contentAt(bytes, file, member);

  const results: OcrPage[] = [];
  await writeCorpus(workspace, async (database) => {
    const writer = new CorpusWriter(database);
    const object = objectOf(database, file, hash);
    let { language } = options;
    for (const page of pages) {
      progress?.('Reading pages', results.length, pages.length);
      const key = [hash, member ?? null, page, options.language ?? null] as const;
      const sql = 'SELECT text FROM ocr WHERE sha256 = ? AND member IS ? AND page = ? AND language IS ?';
      const [cached] = select<{ text: string }>(database, sql, ...key);
      let text = cached?.text;
      if (text === undefined) {
        language ??= await usualLanguage(context);
        const seen = await tesseract(context, ['stdin', 'stdout', '-l', language], await renderPage(pdf, file, page));
        text = redact(seen.replace(SPACE_IN_CHINESE, ''));
        database.prepare('INSERT INTO ocr VALUES (?, ?, ?, ?, ?)').run(...key, text);
      }
      writer.addOcr(object, { member: member ?? null, page, text });
      writer.commit();
      results.push({ page, status: cached ? 'cached' : 'read', characters: text.trim().length });
    }
  });
  progress?.('Reading pages', pages.length, pages.length);
  const data = { path: portablePaths(context, workspace).record(file), member, pages };
  await appendEvents(context, workspace.folder, [{ type: 'corpus.ocr', data }]);
  return results;
}
