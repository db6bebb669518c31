import { NtExecutable } from 'pe-library';
import { messageOf } from '../../store/errors.js';
import { damaged, type Section } from './section.js';

const MACHINES: Record<number, string> = { 332: 'x86', 34404: 'x64', 452: 'arm', 43620: 'arm64' };
const SUBSYSTEMS: Record<number, string> = { 1: 'native', 2: 'windows', 3: 'console' };
const IS_LIBRARY = 0x2000;
const CERTIFICATES = 4;
const BLOCK_BYTES = 2 ** 22;
/** Runs of printable characters, in ASCII or in UTF-16. */
const STRING = /[ -~]{6,2000}|(?:[ -~]\0){6,2000}/g;

function headersOf(bytes: Buffer, name: string): string {
  let program: NtExecutable;
  try {
    program = NtExecutable.from(bytes, { ignoreCert: true });
  } catch (error) {
    throw damaged(name, `is cut off or not a Windows executable (${messageOf(error)})`);
  }
  const { fileHeader, optionalHeader, optionalHeaderDataDirectory } = program.newHeader;
  const sections = program.getAllSections().map(({ info }) => info);
  const signature = optionalHeaderDataDirectory.get(CERTIFICATES);
  const ends = sections.map(({ pointerToRawData, sizeOfRawData }) => pointerToRawData + sizeOfRawData);
  // The library reads a file that ends early without complaint.
  const promised = Math.max(optionalHeader.sizeOfHeaders, signature.virtualAddress + signature.size, ...ends);
  if (promised > bytes.length) throw damaged(name, `is cut off: its headers describe ${promised} bytes`);
  return [
    `Windows ${fileHeader.characteristics & IS_LIBRARY ? 'library' : 'executable'}, executed: false`,
    `machine: ${MACHINES[fileHeader.machine] ?? fileHeader.machine}`,
    `subsystem: ${SUBSYSTEMS[optionalHeader.subsystem] ?? optionalHeader.subsystem}`,
    `sections: ${sections.map((section) => section.name).join(' ')}`,
    `signature: ${signature.size > 0 ? 'present, not checked' : 'none'}`,
  ].join('\n');
}

/** The headers, and a line for each string. Nothing in the file is ever run. */
export function* readExecutable(bytes: Buffer, name: string): Generator<Section> {
  yield { part: 'headers', text: headersOf(bytes, name) };
  let line = 1;
  for (let start = 0; start < bytes.length; start += BLOCK_BYTES) {
    const runs = bytes.toString('latin1', start, start + BLOCK_BYTES).match(STRING) ?? [];
    const strings = runs.map((run) => run.replaceAll('\0', '')).filter((run) => /[a-z]{3}/i.test(run));
    yield { part: 'strings', line, text: strings.map((run) => `${run}\n`).join('') };
    line += strings.length;
  }
}
