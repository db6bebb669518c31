// node bench/fit.mjs DATA...   Fits when to speak, on these data folders and our own, and writes coefficients.ts.
// It first prints how the fit does on sources that it has not seen. Run `npm run build` before it and after.
import fs from 'node:fs';
import path from 'node:path';
import { OWN_DATA, readData } from './support/data.mjs';
import { printTable } from './support/measure.mjs';
import { trainNetwork } from './support/network.mjs';
import { scenesOf } from './support/scenes.mjs';
import { importSource } from './support/source.mjs';

const ranker = ['rank', 'segment-builder', 'confidence', 'coefficients', 'weights'].map(
  (name) => `routing/ranker/${name}.ts`,
);
const product = await importSource(...ranker, 'skill/document.ts', 'skill/fields.ts', 'text/hash.ts');
const FOLDS = 4;
/** Libraries up to these sizes form a band. In a large one, some skill often does cover an "uncovered" task. */
const BANDS = [
  { upTo: 6, covered: 1, uncovered: 1, chat: 1.5 },
  { upTo: 30, covered: 1, uncovered: 1, chat: 1.5 },
  { upTo: 100, covered: 1, uncovered: 1.3, chat: 1.5 },
  { upTo: 500, covered: 1, uncovered: 0.35, chat: 1.5 },
  { upTo: Number.POSITIVE_INFINITY, covered: 1.5, uncovered: 0, chat: 2 },
];
const OWN_DATA_WEIGHT = 0.5;
/** People type shorter tasks than skills' authors write for their tests, so these count extra. */
const SHORT = { characters: 50, weight: 2 };

function* observe(folder) {
  const data = readData(folder);
  const additions = new Map(
    data.skills.map(({ id, text }) => {
      const parsed = product.parseDocument(Buffer.from(text));
      const fields = product.fieldsOf(parsed, id);
      return [id, { item: { id, name: fields.name }, document: { ...fields, body: parsed.body } }];
    }),
  );
  const judge = { allows: () => true, identity: ({ name }) => name, preference: ({ id }) => id };
  for (const { library, asked } of scenesOf(data)) {
    const segments = product.indexInMemory(library.map(({ id }) => additions.get(id)));
    const band = BANDS.find(({ upTo }) => library.length <= upTo);
    for (const { prompt, gold, kind, source } of asked) {
      const { matches, signals } = product.rank(segments, prompt, judge, 5);
      const fits = matches.some(({ item }) => gold.includes(item.id));
      // A source's tasks stay together. Chat and a model's prompts have no source to speak of.
      const fold = product.hashText(kind === 'chat' || source === 'model' ? prompt : source) % FOLDS;
      yield {
        folder,
        band,
        kind,
        signals,
        fits,
        fold,
        size: library.length,
        stress: kind !== 'chat' && prompt.length <= SHORT.characters ? SHORT.weight : 1,
      };
    }
  }
}

product.NETWORK.largestLibrary = Number.POSITIVE_INFINITY;
const folders = [...process.argv.slice(2), OWN_DATA];
const rows = folders.flatMap((folder) => [...observe(folder)]);
const groups = folders
  .flatMap((folder) => BANDS.map((band) => rows.filter((row) => row.folder === folder && row.band === band)))
  .filter((group) => group.length > 0);
for (const group of groups) {
  for (const kind of ['covered', 'uncovered', 'chat']) {
    const alike = group.filter((row) => row.kind === kind);
    const total = alike.reduce((sum, { stress }) => sum + stress, 0);
    for (const row of alike)
      row.weight = (row.stress * row.band[kind] * (row.folder === OWN_DATA ? OWN_DATA_WEIGHT : 1)) / total;
  }
}
// A covered task whose skill was not found teaches nothing: what was found may be as good.
const lessons = rows.filter((row) => row.signals && (row.kind !== 'covered' || row.fits));

for (let fold = 0; fold < FOLDS; fold++) {
  Object.assign(product.NETWORK, trainNetwork(lessons.filter((row) => row.fold !== fold)));
  for (const row of lessons)
    if (row.fold === fold) row.speaks = product.confidenceOf(row.signals) >= product.WEIGHTS.confidence;
}
const table = groups.map((group) => {
  const rate = (kind) => {
    const alike = group.filter((row) => row.kind === kind);
    return alike.length > 0 ? (100 * alike.filter(({ speaks }) => speaks).length) / alike.length : undefined;
  };
  const most = group.reduce((size, row) => Math.max(size, row.size), 0);
  return {
    Data: path.basename(group[0].folder),
    'Skills, up to': most,
    'Covered task, offered': rate('covered'),
    'Speaks on an uncovered task': rate('uncovered'),
    'Speaks on chat': rate('chat'),
  };
});
printTable('With whole sources held out, in per cent', table);

const largestLibrary = Number(Math.log(1 + rows.reduce((size, row) => Math.max(size, row.size), 0)).toFixed(3));
const network = JSON.stringify({ largestLibrary, ...trainNetwork(lessons) });
const target = path.join(import.meta.dirname, '../src/routing/ranker/coefficients.ts');
const lines = [
  '// biome-ignore-all lint/suspicious/noApproximativeNumericConstant: any likeness to a known constant is chance',
  '/** Written by bench/fit.mjs. See `confidence.ts`. */',
  `export const NETWORK = ${network};`,
];
fs.writeFileSync(target, `${lines.join('\n')}\n`);
