import { lineEndOf } from '../text/edits.js';

/** A text file of a skill. */
export class Page {
  /** Where each line starts, as far as anyone has asked. */
  private readonly starts = [0];
  private lineEnd: string | undefined;

  constructor(
    readonly file: string,
    readonly text: string,
    /** Where its Markdown begins. */
    readonly bodyStart = 0,
  ) {}

  positionOf(offset: number): { line: number; column: number } {
    const { starts } = this;
    while ((starts.at(-1) as number) <= offset && this.findNextLine());
    let [low, high] = [0, starts.length];
    while (high - low > 1) {
      const middle = (low + high) >>> 1;
      if ((starts[middle] as number) <= offset) low = middle;
      else high = middle;
    }
    return { line: low + 1, column: offset - (starts[low] as number) + 1 };
  }

  /** Where the line starts, counting from 1, or the end of the text if there is no such line. */
  offsetOf(line: number): number {
    while (this.starts.length < line && this.findNextLine());
    return this.starts[line - 1] ?? this.text.length;
  }

  private findNextLine(): boolean {
    this.lineEnd ??= lineEndOf(this.text.slice(this.bodyStart)).slice(-1);
    const end = this.text.indexOf(this.lineEnd, this.starts.at(-1));
    if (end >= 0) this.starts.push(end + 1);
    return end >= 0;
  }
}

const BINARY =
  /\.(?:png|jpe?g|gif|webp|avif|ico|bmp|tiff?|psd|pdf|zip|skill|t?gz|bz2|xz|zst|7z|tar|jar|whl|(?:doc|xls|ppt)x?|od[tsp]|epub|[ot]tf|woff2?|mp[34]|wav|ogg|flac|m4a|mov|webm|wasm|exe|dll|so|dylib|node|bin|pyc|db|sqlite3?|parquet|npy|npz|onnx|safetensors|pth?|gguf)$/i;

/** Whether a file of this name is worth opening to see. */
export const mayBeText = (route: string): boolean => !BINARY.test(route);

const SAMPLED = 1024;
/** Random bytes may lack a NUL, but one in eleven of them is a control character that no text has. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: they are what it counts
const CONTROL = /[\x01-\x08\x0e-\x1a\x1c-\x1f]/g;
const MAX_CONTROL_SHARE = 0.03;

const READ_OR_RUN = /\.(?:md|txt|py|[cm]?[jt]s|(?:ba|z)?sh|ps1|bat|cmd|rb|pl|php)$/i;

/** Instructions and scripts are read or run whatever else they hold, so control characters never make them binary. */
export function isBinary({ file, text }: Page): boolean {
  if (READ_OR_RUN.test(file) || text.startsWith('#!')) return false;
  const head = text.slice(0, SAMPLED);
  return (
    !mayBeText(file) || head.includes('\0') || (head.match(CONTROL)?.length ?? 0) > head.length * MAX_CONTROL_SHARE
  );
}
