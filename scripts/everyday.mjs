import fs from 'node:fs';
import { importSource } from './bundle.mjs';

/** Stems the lists of everyday words ahead of time, in the form that src/text/everyday.ts reads. */
export async function compileEverydayWords() {
  const { forEachTerm } = await importSource('src/text/analyser.ts');
  const lines = fs.readFileSync('src/text/everyday.txt', 'utf8').trim().split('\n');
  const table = lines.map(() => 0);
  for (const [place, line] of lines.entries()) {
    forEachTerm(line, ({ hash }) => table.push(hash));
    table[place] = table.length;
  }
  fs.writeFileSync('dist/everyday.bin', Int32Array.from(table));
}
