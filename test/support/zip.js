import { zipSync } from 'fflate';

/** A ZIP of names and their text or bytes. A pair of content and options sets fflate's options for that member. */
export function zipOf(files) {
  const entries = Object.entries(files).map(([name, given]) => {
    const [content, options = {}] = Array.isArray(given) ? given : [given];
    return [name, [Buffer.from(content), options]];
  });
  return Buffer.from(zipSync(Object.fromEntries(entries)));
}

const FIELDS = { flags: 8, method: 10, checksum: 16, size: 24 };

/** The archive with one field of its last member's directory record changed. */
export function withField(zip, field, value) {
  const copy = Buffer.from(zip);
  copy.writeUIntLE(value, copy.lastIndexOf('PK\x01\x02') + FIELDS[field], FIELDS[field] < FIELDS.checksum ? 2 : 4);
  return copy;
}

/** An archive of one file, with the sizes of the record before its data moved into a ZIP64 field. */
export function withWideSizes(zip, size = zip.readUInt32LE(22)) {
  const field = Buffer.alloc(20);
  field.writeUInt16LE(1, 0);
  field.writeUInt16LE(16, 2);
  field.writeBigUInt64LE(BigInt(size), 4);
  field.writeBigUInt64LE(BigInt(zip.readUInt32LE(18)), 12);
  const nameEnd = 30 + zip.readUInt16LE(26);
  const wide = Buffer.concat([zip.subarray(0, nameEnd), field, zip.subarray(nameEnd)]).fill(0xff, 18, 26);
  wide.writeUInt16LE(zip.readUInt16LE(28) + field.length, 28);
  const directoryOffset = wide.length - 6;
  wide.writeUInt32LE(wide.readUInt32LE(directoryOffset) + field.length, directoryOffset);
  return wide;
}
