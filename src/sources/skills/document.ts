import { isUtf8 } from 'node:buffer';
import { parseDocument, type SkillDocument } from '../../skill/document.js';
import { decodeWhole } from '../extract/text.js';

/** A skill to borrow from is read in any encoding, as other sources are, though a host reads only UTF-8. */
export function parseSourceSkill(bytes: Buffer, file: string): SkillDocument {
  return parseDocument(isUtf8(bytes) ? bytes : Buffer.from(decodeWhole(bytes, file)));
}
