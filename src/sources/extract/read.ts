import { gunzipSync } from 'node:zlib';
import { checkSize } from '../../files/read.js';
import { mostInflated, readZip, type ZipMember } from '../../files/zip.js';
import { attempt } from '../../store/attempt.js';
import { type Diagnostic, diagnose, messageOf, SkillwrightError } from '../../store/errors.js';
import { formatBytes } from '../../text/format.js';
import { sum } from '../../text/tally.js';
import { NESTED } from '../locator.js';
import { linkRefusal } from '../walk.js';
import { readEpub } from './epub.js';
import { readExecutable } from './executable.js';
import { type Format, formatOf } from './format.js';
import { readHtml } from './html.js';
import { readManual } from './manual.js';
import { readSlides, readWord } from './office.js';
import { Package } from './package.js';
import { readPdf } from './pdf.js';
import { checkNotPrivate, damaged, MAX_FILE_BYTES, MAX_TEXT_BYTES, type Section, unsupported } from './section.js';
import { readSheets } from './sheets.js';
import { readJson, readPlainText } from './text.js';

const MAX_DEPTH = 3;
const MAX_MEMBERS = 50_000;
const MAX_UNPACKED_BYTES = 2 ** 30;
/** What condemns the outermost archive too, wherever inside it is found. */
const HOSTILE = /^(?:too_deep|zip_(?:bomb|too_large|unsafe_path))$/;
const LITTER = /(?:^|\/)(?:__MACOSX\/|\.DS_Store$)/;

const READERS = {
  text: readPlainText,
  json: readJson,
  html: readHtml,
  manual: readManual,
  pdf: readPdf,
  executable: readExecutable,
};
const PACKAGE_READERS = { word: readWord, slides: readSlides, sheets: readSheets, epub: readEpub };

/** Indexing takes far longer than unpacking, so an archive that may hold too much plain text is first measured. */
function refuseTooMuchText(members: readonly ZipMember[], name: string): void {
  const bytesOf = (some: readonly ZipMember[]): number => sum(some.map(({ bytes }) => bytes));
  if (bytesOf(members) <= MAX_TEXT_BYTES) return;
  const isText = (member: ZipMember): boolean =>
    member.bytes <= MAX_FILE_BYTES && attempt([], member.path, () => formatOf(member.path, member.read())) === 'text';
  checkSize(`The text of ${name}`, bytesOf(members.filter(isText)), MAX_TEXT_BYTES);
}

/** The reading of one file. All the archives inside it draw on one allowance, so nesting multiplies nothing. */
export class Reading {
  /** The members that gave no text, each under its path in the archive. */
  readonly skipped: Diagnostic[] = [];
  private bytesLeft: number;
  private membersLeft = MAX_MEMBERS;

  constructor(fileBytes: number) {
    this.bytesLeft = Math.min(MAX_UNPACKED_BYTES, mostInflated(fileBytes));
  }

  /** `within` lists the members that lead to these bytes. */
  async *sections(bytes: Buffer, name: string, format?: Format, within: string[] = []): AsyncGenerator<Section> {
    if (format === undefined) throw unsupported(name);
    if (format === 'zip') yield* this.archiveSections(bytes, name, within);
    else if (format === 'gzip') {
      const content = this.gunzip(bytes, name);
      const inner = formatOf(name.replace(/\.gz$/i, ''), content);
      yield* this.sections(content, name, inner === 'gzip' ? undefined : inner, within);
    } else if (format in READERS) yield* READERS[format as keyof typeof READERS](bytes, name);
    else
      yield* PACKAGE_READERS[format as keyof typeof PACKAGE_READERS](new Package(name, await this.open(bytes, name)));
  }

  /** The content that a locator's `member` names, or the file's own, out of any gzip. */
  async contentAt(bytes: Buffer, name: string, member = ''): Promise<Buffer> {
    const content = formatOf(name, bytes) === 'gzip' ? this.gunzip(bytes, name) : bytes;
    if (!member) return content;
    const [first, ...rest] = member.split(NESTED);
    const found = (await this.open(content, name)).find(({ path }) => path === first);
    if (!found) throw damaged(name, `has no member ${first}`);
    return this.contentAt(found.read(), found.path, rest.join(NESTED));
  }

  private async open(bytes: Buffer, name: string): Promise<ZipMember[]> {
    const limits = { maxBytes: this.bytesLeft, maxMembers: this.membersLeft };
    const members = await readZip(bytes, name, { ...limits, neverUnpacked: true });
    this.membersLeft -= members.length;
    for (const member of members) this.bytesLeft -= member.bytes;
    return members;
  }

  private gunzip(bytes: Buffer, name: string): Buffer {
    const limit = Math.min(this.bytesLeft, MAX_FILE_BYTES);
    try {
      const content = gunzipSync(bytes, { maxOutputLength: limit });
      this.bytesLeft -= content.length;
      return content;
    } catch (error) {
      if (!(error instanceof RangeError)) throw damaged(name, `is not whole: ${messageOf(error)}`);
      const message = `${name} would unpack to more than ${formatBytes(limit)}.`;
      throw new SkillwrightError({ code: 'zip_too_large', message, hint: 'If you trust it, unpack it yourself.' });
    }
  }

  private async *archiveSections(bytes: Buffer, name: string, within: string[]): AsyncGenerator<Section> {
    if (within.length >= MAX_DEPTH) {
      const message = `${name} lies inside ${MAX_DEPTH} other archives, which is too deep.`;
      throw new SkillwrightError({ code: 'too_deep', message, hint: 'If you trust it, unpack it yourself.' });
    }
    const members = (await this.open(bytes, name)).filter(({ path }) => !LITTER.test(path));
    if (within.length === 0) refuseTooMuchText(members, name);
    for (const member of members) {
      const route = [...within, member.path];
      const memberName = name + NESTED + member.path;
      try {
        if (member.isLink) throw new SkillwrightError(linkRefusal(memberName));
        checkSize(memberName, member.bytes, MAX_FILE_BYTES);
        const content = member.read();
        checkNotPrivate(memberName, content);
        for await (const section of this.sections(content, memberName, formatOf(member.path, content), route))
          yield { ...section, member: section.member ? member.path + NESTED + section.member : member.path };
      } catch (error) {
        const trouble = diagnose(route.join(NESTED), error);
        if (HOSTILE.test(trouble.code)) throw error;
        this.skipped.push(trouble);
      }
    }
  }
}
