// npm run bench -- [SUITE...] [--data DIR] [--skills N]
// Each file in suites/ exports `run(options)` and prints its own tables.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { OWN_DATA, readData } from './support/data.mjs';

const { values, positionals } = parseArgs({
  options: { data: { type: 'string', default: OWN_DATA }, skills: { type: 'string' } },
  allowPositionals: true,
});
const known = fs.readdirSync(path.join(import.meta.dirname, 'suites')).map((file) => path.parse(file).name);
const unknown = positionals.find((name) => !known.includes(name));
if (unknown) {
  console.error(`There is no suite "${unknown}". Choose from: ${known.join(', ')}.`);
  process.exit(2);
}

const data = readData(values.data);
console.log(
  `Node ${process.version}, ${os.availableParallelism()} cores of ${os.cpus()[0]?.model.trim()}, ${os.platform()}`,
);
for (const name of positionals.length > 0 ? positionals : known) {
  const { run } = await import(`./suites/${name}.mjs`);
  await run({ data, skills: values.skills ? Number(values.skills) : undefined });
}
