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
