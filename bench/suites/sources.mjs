// The corpus's speed, memory and fidelity, and how well `source skills` finds a skill among many.
// DOCUMENTS names a folder to build a corpus from; without it, the data's skills are the documents.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { estimateTokenCount } from 'tokenx';
import { seededRandom, shuffled } from '../support/data.mjs';
import {
  COMMAND,
  FINE_OR_PROBLEM,
  folderMegabytes,
  isInstalled,
  median,
  printTable,
  withUser,
} from '../support/measure.mjs';
import { importSource } from '../support/source.mjs';

const PEER_PROGRAM = path.join(import.meta.dirname, '../support/peers.mjs');
const REQUESTS = 1000;
const WORDS = /[\p{sc=Han}]|[\p{L}\p{N}]+/gu;
const QUERIES = [
  'file',
  'return value',
  'class method string object',
  'how do I set the default font size of a table',
  'memory barrier ordering',
  'zzzunknown function type name',
  'what is the best way to configure a linux kernel module so that it loads at boot time and writes error messages to the system log file when a device driver fails',
  '软件包',
  '如何 配置 网络',
];

/** Runs Node, and adds the peak memory and the processor time of all its threads, which a busy machine alters less. */
function timed(user, args) {
  const report = path.join(user.base, 'cpu');
  const reporter = path.join(user.base, 'cpu.cjs');
  const write = `fs.writeFileSync(${JSON.stringify(report)}, JSON.stringify(process.cpuUsage()))`;
  user.write(reporter, `const fs = require('node:fs'); process.on('exit', () => ${write});`);
  const result = user.peak(['--require', reporter, ...args], FINE_OR_PROBLEM);
  const { user: own, system } = JSON.parse(fs.readFileSync(report, 'utf8'));
  return { ...result, cpuMs: (own + system) / 1000 };
}

const rowOf = (Job, { ms, cpuMs, megabytes }) => ({
  Job,
  'Time, ms': ms,
  'Processor, ms': cpuMs,
  'Peak, MB': megabytes,
});
const corpus = (user, workspace, ...args) =>
  timed(user, [COMMAND, 'corpus', ...args, '--json', '--workspace', workspace]);

const megabytesOf = ({ files }) => files.reduce((sum, { bytes }) => sum + bytes, 0) / 2 ** 20;

function besideMiniSearch(user, root) {
  const ours = corpus(user, 'text', 'build', root);
  const theirs = timed(user, [PEER_PROGRAM, 'MiniSearch', 'build', root, path.join(user.base, 'minisearch')]);
  printTable(`Indexing ${megabytesOf(JSON.parse(ours.stdout)).toFixed(0)} MB of text`, [
    rowOf('Skillwright', ours),
    rowOf('MiniSearch', theirs),
  ]);
}

/** Start-up is a query that has no word to search for. */
function queries(user) {
  const rows = QUERIES.map((Query) => {
    const pairs = Array.from({ length: 7 }, () => [Query, 'the'].map((text) => corpus(user, 'all', 'query', text)));
    const beyond = (figure) => median(pairs.map(([asked, empty]) => asked[figure] - empty[figure]));
    return { Query, 'Time, ms': beyond('ms'), 'Processor, ms': beyond('cpuMs') };
  });
  printTable('A query in a new process, beyond start-up', rows);
}

/** Of the words that pdftotext finds in each PDF, repeats included, how many the corpus has for that PDF. */
async function pdfWords(user, files) {
  const pdfs = files.filter(({ format, status }) => format === 'pdf' && status !== 'duplicate');
  if (pdfs.length === 0 || !isInstalled('pdftotext')) return;
  const { DatabaseSync } = await import('@photostructure/sqlite');
  const database = new DatabaseSync(path.join(user.project, 'all/corpus/corpus.db'), { readOnly: true });
  const select = database.prepare('SELECT text FROM passages JOIN files USING (object) WHERE path = ?');
  const wordsOf = (text) => text.normalize('NFKC').toLowerCase().match(WORDS) ?? [];
  let [theirs, kept] = [0, 0];
  for (const { path: file } of pdfs) {
    const ours = new Map();
    for (const { text } of select.all(file))
      for (const word of wordsOf(text)) ours.set(word, (ours.get(word) ?? 0) + 1);
    for (const word of wordsOf(spawnSync('pdftotext', [file, '-'], { encoding: 'utf8', maxBuffer: 2 ** 28 }).stdout)) {
      theirs++;
      if (ours.get(word) > 0) kept++;
      ours.set(word, (ours.get(word) ?? 0) - 1);
    }
  }
  database.close();
  printTable('PDF words beside pdftotext', [{ PDFs: pdfs.length, Words: theirs, 'Kept, %': (100 * kept) / theirs }]);
}

async function wholeCorpus(user, folder) {
  const first = corpus(user, 'all', 'build', folder);
  const { files, counts } = JSON.parse(first.stdout);
  const stored = folderMegabytes(path.join(user.project, 'all'));
  const rows = [rowOf('First build', first), rowOf('Unchanged rebuild', corpus(user, 'all', 'build', folder))];
  printTable(
    `${megabytesOf({ files }).toFixed(0)} MB, stored in ${stored.toFixed(0)} MB: ${JSON.stringify(counts)}`,
    rows,
  );
  queries(user);
  await pdfWords(user, files);
}

/** Three prompts that were labelled with one skill, in a few draws for each skill that has so many. */
function requestsForOne(tasks, random) {
  const bySkill = [...new Set(tasks.map(({ gold }) => gold[0]))].map((id) =>
    tasks.filter(({ gold }) => gold[0] === id),
  );
  return bySkill.flatMap((own) => (own.length < 3 ? [] : [1, 2, 3].map(() => shuffled(own, random).slice(0, 3))));
}

/** One prompt cut into thirds, so that no part says all that is wanted. */
function requestsInThirds(tasks) {
  return tasks.flatMap((task) => {
    const words = task.prompt.split(/\s+/);
    const third = (place) => words.slice((place * words.length) / 3, ((place + 1) * words.length) / 3).join(' ');
    return words.length < 12 ? [] : [[0, 1, 2].map((place) => ({ ...task, prompt: third(place) }))];
  });
}

/** A part is found if a skill that was labelled for it is shortlisted. */
async function shortlists(user, root, tasks) {
  const product = await importSource(
    ...['catalogue', 'fuse', 'choose', 'defaults'].map((name) => `sources/skills/${name}.ts`),
  );
  const { limit, perFamily, ...limits } = product.SHORTLIST_DEFAULTS;
  const catalogue = product.scanCatalogue([root], limits);
  const outcomeOf = (parts) => {
    const facets = parts.map(({ prompt }, id) => ({ id, text: prompt }));
    const seated = [...product.choose(product.fuseFacets(catalogue, facets), limit, perFamily)].filter(
      ([, why]) => !why,
    );
    const picks = seated.map(([{ skill }]) => path.basename(path.dirname(skill.path)));
    const found = parts.filter(({ gold }) => gold.some((id) => picks.includes(id))).length;
    return { found, unlabelled: picks.filter((id) => !parts.some(({ gold }) => gold.includes(id))).length };
  };
  const random = seededRandom(9);
  const mixed = Array.from({ length: REQUESTS }, () => shuffled(tasks, random).slice(0, 3));
  const readings = {
    'One skill, three prompts': requestsForOne(tasks, random),
    'One skill, a prompt in thirds': requestsInThirds(tasks),
    'Three skills, a prompt each': mixed,
  };
  const rows = Object.entries(readings).map(([Wanted, requests]) => {
    const outcomes = requests.map(outcomeOf);
    const mean = (figure) => outcomes.reduce((sum, outcome) => sum + figure(outcome), 0) / outcomes.length;
    return {
      Wanted,
      Requests: requests.length,
      'Skills found, %': 100 * mean(({ found }) => found / 3),
      'Requests with all, %': 100 * mean(({ found }) => found === 3),
      'Picks not labelled': mean(({ unlabelled }) => unlabelled),
    };
  });
  printTable(`Three-part requests over ${catalogue.skills.length} skills`, rows);
  const runs = mixed
    .slice(0, 5)
    .map((parts) =>
      timed(user, [COMMAND, 'source', 'skills', root, ...parts.map(({ prompt }) => `--query=${prompt}`)]),
    );
  printTable('One request, the scan included', [
    {
      'Time, ms': median(runs.map(({ ms }) => ms)),
      'Processor, ms': median(runs.map(({ cpuMs }) => cpuMs)),
      Tokens: median(runs.map(({ stdout }) => estimateTokenCount(stdout))),
    },
  ]);
}

export function run({ data }) {
  return withUser(async (user) => {
    const root = user.install(data.skills, path.join(user.base, 'skills'));
    await shortlists(
      user,
      root,
      data.queries.filter(({ gold, set }) => gold.length > 0 && set !== 'model-labelled-parts'),
    );
    besideMiniSearch(user, root);
    await wholeCorpus(user, process.env.DOCUMENTS ? path.resolve(process.env.DOCUMENTS) : root);
  });
}
