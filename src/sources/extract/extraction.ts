import fs from 'node:fs';
import { digestData, digestFile } from '../../files/digest.js';
import { checkSize } from '../../files/read.js';
import { loadSettings } from '../../settings/load.js';
import type { Settings } from '../../settings/schema.js';
import type { Context } from '../../store/context.js';
import { runProcess } from '../../store/process.js';
import type { Workspace } from '../../workspace/workspace.js';
import { contentOf, readSources } from '../registry.js';
import { charsetOf } from '../snapshot.js';
import { extensionOf, type Format, formatOf } from './format.js';
import type { Ending } from './job.js';
import type { AnalysedPassage } from './passages.js';
import { ExtractorPool } from './pool.js';
import { MAX_FILE_BYTES } from './section.js';
import { READERS } from './terms.js';

const MAX_PRINTED_BYTES = 32 * 2 ** 20;

/** What a file is, before any text is taken from it. Two files of one `sha256` and `policy` give the same text. */
export interface Identity {
  path: string;
  sha256: string;
  /** Absent where there is no reader. */
  format?: Format | 'command';
  policy: string;
}

/** Gets text out of files, by our readers or the user's commands. Close it when done. */
export class Extraction {
  /** It changes whenever the policy of any file might. */
  readonly policy: string;
  private readonly settings: Settings['corpus'];
  private readonly pool: ExtractorPool;
  /** What their servers said of snapshots, by the file that holds each. */
  private readonly charsets: Map<string | undefined, string | undefined>;

  constructor(
    private readonly context: Context,
    workspace: Workspace,
  ) {
    this.charsets = new Map(
      readSources(context, workspace).map((source) => [
        contentOf(workspace, source),
        source.snapshot && charsetOf(source.snapshot),
      ]),
    );
    this.settings = loadSettings(context).corpus;
    this.policy = digestData([READERS, this.settings.extractors]);
    this.pool = new ExtractorPool(this.settings.secondsPerFile);
  }

  identify(path: string): Identity {
    checkSize(path, fs.lstatSync(path).size, MAX_FILE_BYTES);
    let found: { format?: Format } | undefined;
    const { sha256 } = digestFile(path, (bytes) => {
      found ??= { format: formatOf(path, bytes) };
    });
    const command = this.commandFor(path);
    const format = command ? 'command' : (found ?? { format: formatOf(path, Buffer.alloc(0)) }).format;
    // What lies inside a gzip is known partly by the name.
    const detail = command ? digestData(command) : format === 'gzip' ? extensionOf(path.slice(0, -3)) : '';
    return { path, sha256, format, policy: `${READERS} ${format} ${detail}${this.charsets.get(path) ?? ''}` };
  }

  async extract(
    { path, sha256, format }: Required<Identity>,
    take: (passages: AnalysedPassage[]) => void,
    notAfter?: number,
  ): Promise<Ending> {
    if (format !== 'command')
      return this.pool.extract({ path, sha256, format, charset: this.charsets.get(path), notAfter }, take);
    const [program = '', ...args] = this.commandFor(path) ?? [];
    // Only ever a whole argument: a file's name must not become part of a script.
    const filled = args.includes('{}') ? args.map((arg) => (arg === '{}' ? path : arg)) : [...args, path];
    // Away from the project, where a stranger's file could stand in for the program or configure it.
    const limits = { timeoutMs: this.settings.secondsPerFile * 1000, maxBytes: MAX_PRINTED_BYTES };
    const { stdout, failure } = await runProcess(program, filled, {
      ...limits,
      cwd: this.context.userHome,
      env: this.context.env,
    });
    if (!failure) return this.pool.extract({ path, sha256, format: 'text', printed: stdout }, take);
    const message = `The extractor ${program}, reading ${path}, ${failure}.`;
    const hint = 'Check the setting corpus.extractors, then build with --retry.';
    return { kind: 'trouble', trouble: { code: 'extractor_failed', path, message, hint } };
  }

  warmUp(): void {
    this.pool.warmUp();
  }

  close(): void {
    this.pool.close();
  }

  private commandFor(path: string): string[] | undefined {
    const fits = (ending: string): boolean => path.toLowerCase().endsWith(ending.toLowerCase().replace(/^\*?\.?/, '.'));
    return this.settings.extractors.find(({ extensions }) => extensions.some(fits))?.command;
  }
}
