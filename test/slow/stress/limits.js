// The limits of docs/limits.md, each with the way to make an input of any size for it.
import { execFileSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { json } from 'node:stream/consumers';
import { deflateSync, gzipSync } from 'node:zlib';
import { onTestFinished } from 'vitest';
import { link, START } from '../../../src/ledger/chain.ts';
import { writeHead } from '../../../src/ledger/files.ts';
import { drawing, pdfOfStreams } from '../../support/documents.js';
import { tinyModel } from '../../support/model.js';
import { skillText } from '../../support/user.js';
import { startServer } from '../../support/web.js';
import { withField, zipOf } from '../../support/zip.js';

const [KB, MB, GB] = [2 ** 10, 2 ** 20, 2 ** 30];
const SKILLS = '~/.claude/skills';
const HEAD = skillText('notes', 'Writes release notes. Use when asked for a changelog.');
const PROSE = (n) => `Read the state of job ${n} again before a retry.\n\n`;
const EVAL = 'eval ./notes --command cat --allow model --dry-run';

const range = (length) => Array.from({ length }, (_, place) => place);
const times = (count, piece) => range(count).map(piece).join('');

/** Text of exactly that size: the head, numbered pieces, blank lines and the tail. */
function filled(size, [head, piece, tail = '']) {
  const bytes = Buffer.alloc(size, '\n');
  const end = size - tail.length;
  for (let [place, n, next] = [0, 0, head]; place + next.length <= end; next = piece(n++))
    place += bytes.write(next, place);
  bytes.write(tail, end);
  return bytes;
}

/** A file that takes no room on the disk. */
function hollow(user, file, size, head = '') {
  fs.truncateSync(user.write(file, head), size);
}

/** Links are made far faster than files. No file may have more than 65,000 names. */
function manyFiles(user, folder, count) {
  for (let place = 0; place < count; place += 1000) {
    const first = user.write(`${folder}/${place}/0.txt`, `word${place}`);
    for (let n = 1; n < Math.min(1000, count - place); n++)
      fs.linkSync(first, path.join(path.dirname(first), `${n}.txt`));
  }
}

/**
 * `make` gives the user an input of that size, and may return more arguments. The command's output matches `past` only
 * beyond the limit. `at` says when to try the limit itself: `always`, or with STRESS_HEAVY, `heavy`; `all` is for a row
 * that is heavy on both sides, and `beyond` for a heavy one that is tried only past its limit.
 */
const row = (name, limit, command, past, make, at = 'always') => ({ name, limit, command, past, make, at });

/** A limit on a file's size. Without `content`, it is tried only from beyond. */
function fileRow(name, limit, command, file, content, { before, past = /and the limit is/ } = {}) {
  const make = (user, size) => {
    before?.(user);
    if (size > limit) hollow(user, file, size, content?.[0]);
    else user.write(file, filled(size, content));
  };
  return row(name, limit, command, past, make, content ? (limit > 4 * MB ? 'heavy' : 'always') : 'never');
}

const first =
  (...commands) =>
  (user) => {
    for (const command of commands) user.run(...command.split(' '));
  };
const withRequirement = { before: (user) => user.run('requirement', 'add', 'Lists', '--id', 'R1', { cwd: 'notes' }) };
const IN = '--workspace notes-workspace';
const ALIASES = (count) => `a: &a x\n${times(count, (n) => `k${n}: *a\n`)}`;
const nested = (depth) => (depth === 0 ? zipOf({ 'a.txt': 'otter' }) : zipOf({ 'in.zip': nested(depth - 1) }));
const event = (n) =>
  `{"type":"user","sessionId":"s","uuid":"u${n}","timestamp":"2027-01-01T00:00:00Z","message":{"role":"user","content":"Fix job ${n}"}}\n`;
const aCase = (n) => ({ id: n + 1, prompt: `Task ${n}`, assertions: [{ type: 'regex', pattern: 'a' }] });
const withModel = {
  before(user) {
    user.env.SKILLWRIGHT_EMBEDDING_MODEL = '~/tiny';
    user.skill(`${SKILLS}/tides`);
    for (const [name, content] of Object.entries(tinyModel([['job']]))) user.write(`~/tiny/${name}`, content);
  },
};

/** Gives the address of a server of the user's own, which answers with `[body, headers, status]` for a page's number. */
async function serve(user, pageAt) {
  const { url, host } = await startServer((request, response) => {
    const [body, headers = {}, status = 200] = pageAt(Number(/\d+/.exec(request.url)?.[0] ?? 0));
    response.writeHead(status, headers).end(body);
  });
  user.write('~/.skillwright/config.yaml', { network: { privateHosts: [host] }, recommend: { sources: [`${url}/0`] } });
  return [`${url}/0`];
}

const ranking = (from, count) =>
  `| Name | Description |\n|---|---|\n${times(count, (n) => `| [x](https://github.com/o/r${from + n}) | Does job${n} |\n`)}`;

function manySkills(user, folder, count) {
  for (const n of range(count)) user.skill(`${folder}/${n % 100}/job-${n}`, `Does job${n}.`);
}

/** Up to the limit, a sound ledger of just under that size. */
function withLedger(user, size) {
  if (size > GB) return hollow(user, '~/.skillwright/ledger.jsonl', size);
  const file = user.write('~/.skillwright/ledger.jsonl', '');
  const draft = { type: 'proposal.created', data: { title: 'Read the state again. '.repeat(20) } };
  let head = START;
  while (head.bytes < size - MB) {
    const lines = times(1000, () => {
      const next = link(head, draft, '2027-01-01T00:00:00.000Z');
      head = next.head;
      return next.line;
    });
    fs.appendFileSync(file, lines);
  }
  writeHead(path.dirname(file), head);
}

/** One case, whose run is this shell command. */
function runOf(user, command) {
  user.write('notes/evals/evals.json', { evals: [aCase(0)] });
  return ['--command', `${command}; echo a`];
}

/** Two skills that fit alike, so that only the project's manifest tells them apart. */
function inReactProject(user, size) {
  for (const stack of ['react', 'vue']) user.skill(`${SKILLS}/${stack}-forms`, 'Builds a form with validation.');
  user.write('package.json', filled(size, ['{"dependencies":{"react":"19"', (n) => `,"k${n}":"1"`, '}}']));
  return ['build a form with validation'];
}

/** The catalogue's one entry is installed already, which only the skill's remote shows. */
function withClone(user, size) {
  user.skill(`${SKILLS}/cloned`);
  const remote = '[remote "origin"]\n\turl = https://github.com/o/hive\n';
  user.write(`${SKILLS}/cloned/.git/config`, filled(size, [remote, (n) => `# ${n}\n`]));
  const page = '| Name | Description |\n|---|---|\n| [hive](https://github.com/o/hive) | Plans beehive inspections |\n';
  return serve(user, () => [page]).then(() => ['plan beehive inspections']);
}

function withGeminiChat(user) {
  const at = '2027-01-01T00:00:00Z';
  const records = [
    { sessionId: 's', projectHash: 'p', startTime: at },
    { id: '1', type: 'user', timestamp: at, content: 'Fix the job' },
  ];
  user.write(
    '~/.gemini/tmp/p/chats/session-1.jsonl',
    times(2, (n) => `${JSON.stringify(records[n])}\n`),
  );
}

/** A stand-in for Codex that ends its turn well, and leaves a record of that size. */
function withCodex(user, size) {
  const line = JSON.stringify({ payload: { type: 'function_call_output', output: 'otter '.repeat(100) } });
  const printed = [{ type: 'item.completed', item: { type: 'agent_message', text: 'a' } }, { type: 'turn.completed' }];
  const script = `#!/bin/sh
[ "$1" = exec ] || { echo codex-cli 1.0.0; exit; }
cat > /dev/null; mkdir -p "$CODEX_HOME/sessions"
yes '${line}' | head -c ${size} > "$CODEX_HOME/sessions/a.jsonl"
${times(2, (n) => `echo '${JSON.stringify(printed[n])}'\n`)}`;
  fs.chmodSync(user.write('~/bin/codex', script), 0o755);
  user.env.PATH = user.path('~/bin') + path.delimiter + user.env.PATH;
  user.write('~/.skillwright/config.yaml', { profiles: { main: { runner: 'codex' } } });
  user.write('notes/evals/evals.json', { evals: [aCase(0)] });
}

/** One case, whose inputs share that size equally. */
function withInputs(user, size, files, named = files) {
  for (const file of files) hollow(user, `notes/evals/${file}`, Math.ceil(size / files.length));
  user.write('notes/evals/evals.json', {
    evals: [{ ...aCase(0), files: named.map((name) => `evals/${name}`) }, aCase(1)],
  });
}

/** A model of the user's own that reads a file of that size, and answers with the start of what it got. */
async function withReadingModel(user, size) {
  const read = { id: 'call', function: { name: 'read_file', arguments: '{"path":"evals/a.txt"}' } };
  const { url } = await startServer(async (request, response) => {
    const { role, content } = (await json(request)).messages.at(-1);
    const [message, finish_reason] =
      role === 'tool' ? [{ content: content.slice(0, 300) }, 'stop'] : [{ tool_calls: [read] }, 'tool_calls'];
    response.end(JSON.stringify({ choices: [{ message: { role: 'assistant', ...message }, finish_reason }] }));
  });
  user.env.MY_KEY = 'secret';
  user.write('~/.skillwright/config.yaml', {
    profiles: { main: { runner: 'openai', baseUrl: url, keyVariable: 'MY_KEY', model: 'm' } },
  });
  withInputs(user, size, ['a.txt']);
  user.write('notes/evals/a.txt', filled(size, ['', PROSE]));
}

/** An installed skill gains files that take about that size in a change, which spells a zero byte in six characters. */
function updateWithZeros(user, size, files) {
  user.run('install', './notes', '--to', './there', '--yes');
  const each = Math.ceil(size / files / 6) - (size > 500 * MB ? 0 : KB);
  for (const n of range(files)) hollow(user, `notes/${n}.bin`, each);
}

/** Links to one skill of the largest size, as many as reach that size. */
function largeSkills(user, size) {
  const first = user.write('pile/0/SKILL.md', filled(4 * MB, [HEAD, PROSE]));
  for (let n = 1; n < size / (4 * MB); n++) {
    fs.mkdirSync(user.path(`pile/${n}`));
    fs.linkSync(first, user.path(`pile/${n}/SKILL.md`));
  }
}

/** A page whose commands inflate to that size, after an ordinary one. */
function withSwellingPage(user, size) {
  const swelling = deflateSync(filled(size, [drawing('The second page is about the heron.'), () => ' '.repeat(MB)]), {
    level: 1,
  });
  user.write('a.pdf', pdfOfStreams([drawing('The first page is about the otter.'), swelling]));
}

/** A PDF of 50 KB, whose pages show that many times its size in text, to within a page. */
function withRepeatedText(user, ratio) {
  const [size, line] = [50 * KB, 'otter '.repeat(20)];
  const text = Array(3000).fill(line).join('\n');
  const pages = Math[ratio > 200 ? 'ceil' : 'floor']((ratio * size) / text.length);
  const pdf = pdfOfStreams(Array(pages).fill(deflateSync(drawing(text))));
  user.write('a.pdf', Buffer.concat([pdf, Buffer.alloc(size - pdf.length, '\n')]));
}

/** In memory, since a disk takes ten minutes to make and remove so many. */
function manyFolders(_, count) {
  const root = fs.mkdtempSync('/dev/shm/skillwright-');
  onTestFinished(() => execFileSync('rm', ['-r', root]));
  for (let n = 0; n < count; n++) fs.mkdirSync(`${root}/${n >> 10}/${n}`, { recursive: true });
  return ['--root', root];
}

const nestedJson = (depth) => `${'['.repeat(depth)}${']'.repeat(depth)}`;

// biome-ignore format: a table
export const LIMITS = [
  // Skills
  fileRow('SKILL.md, to list', 4 * MB, 'list', `${SKILLS}/notes/SKILL.md`, [HEAD, PROSE]),
  fileRow('SKILL.md, to route', 4 * MB, 'route notes', `${SKILLS}/notes/SKILL.md`, [HEAD, PROSE]),
  fileRow('SKILL.md, to lint', 4 * MB, 'lint notes', 'notes/SKILL.md', [HEAD, PROSE]),
  fileRow('a text file, to lint', 4 * MB, 'lint notes', 'notes/a.txt', ['', PROSE], { past: /file-unchecked/ }),
  fileRow('agents/openai.yaml', 256 * KB, 'list', `${SKILLS}/a/agents/openai.yaml`, ['', (n) => `k${n}: v\n`], { before: (user) => user.skill(`${SKILLS}/a`) }),
  row('frontmatter', 64 * KB, 'lint notes', /yaml-limit/, (user, size) => void user.write('notes/SKILL.md', `---\n${filled(size, ['name: notes\n', (n) => `k${n}: v\n`])}---\n`)),
  row('aliases in frontmatter', 20, 'lint notes', /yaml-limit/, (user, size) => void user.skill('notes', undefined, { extra: ALIASES(size) })),
  row('a line of Markdown', 20_000, 'lint notes', /file-unchecked/, (user, size) => void user.skill('notes', undefined, { body: '[a]( '.repeat(size).slice(0, size) })),
  row('a page of Markdown', 500_000, 'lint notes', /file-unchecked/, (user, size) => void user.write('notes/a.md', filled(size > 500_000 ? 540_000 : size, ['', (n) => `See [${n}](SKILL.md).\n`]))),
  row('entries of a skill, to lint', 10_000, 'lint notes', /file-unchecked/, (user, size) => manyFiles(user, 'notes', size > 10_000 ? size : size - 11)),
  row('findings of one safety check', 20, 'lint notes', /^(?!(?:.*?"rule":"[^"]*secret){21})(?:.*?"rule":"[^"]*secret){20}/, (user, size) => void user.write('notes/a.txt', times(size, (n) => `ghp_${'aB3'.repeat(11)}${100 + n}\n`)), 'never'),
  row('a description', 1024, 'lint notes', /description-too-long/, (user, size) => void user.skill('notes', 'a'.repeat(size))),
  row('compatibility', 500, 'lint notes', /compatibility-invalid/, (user, size) => void user.skill('notes', undefined, { extra: `compatibility: ${'a'.repeat(size)}\n` })),
  row('depth of folders of skills', 12, 'list', /too_deep/, (user, size) => void user.skill(`${SKILLS}${'/a'.repeat(size)}`)),
  row('folders in a folder of skills', 2_000_000, 'list', /too_many_folders/, manyFolders, 'beyond'),
  row("depth of a host's commands", 4, 'list --capabilities', /too_deep/, (user, size) => void user.write(`~/.gemini/commands${'/a'.repeat(size)}/deploy.toml`, 'prompt = "Deploy it."')),
  fileRow('the project file of lint', 256 * KB, 'lint notes', '.skillwright-lint.yaml', ['version: 1\n', (n) => `# ${n}\n`]),
  fileRow('the manifest of lint', 4 * MB, 'lint .', 'skills.manifest.yaml', ['version: 1\n', (n) => `# ${n}\n`]),

  // Settings and state
  fileRow('the settings', MB, 'config list', '~/.skillwright/config.yaml', ['transcripts:\n  exclude:\n', (n) => `    - /work/${n}\n`]),
  row('aliases in YAML', 20, 'config list', /alias/i, (user, size) => void user.write('~/.skillwright/config.yaml', `transcripts: {exclude: [&a /x${', *a'.repeat(size)}]}`)),
  row('gc.unusedDays', 3650, 'config set gc.unusedDays', /"error".*3,?650/, (_, size) => [String(size)]),
  fileRow("a host's settings", 64 * MB, 'list', '~/.claude/settings.json', ['{', (n) => `"key${n}":"${'v'.repeat(200)}",`, '"z":1}']),
  fileRow("a host's settings, for gc", 64 * MB, 'gc a --dry-run', '~/.claude/settings.json', undefined, { before: (user) => user.skill(`${SKILLS}/a`) }),
  fileRow('scheduled jobs, for gc', 16 * MB, 'gc a --dry-run', '~/.hermes/cron/jobs.json', ['[', (n) => `{"name":"j${n}","prompt":"Do job ${n}"},`, '{}]'], { before: (user) => user.skill(`${SKILLS}/a`) }),
  fileRow('a file of state', 256 * MB, 'proposal list', '~/.skillwright/proposals.json', ['{"version":1', () => ' '.repeat(KB), '}']),
  row('a ledger', GB, 'lesson query', /and the limit is/, withLedger, 'heavy'),
  row('a ledger, to check', GB, 'lesson verify', /and the limit is/, withLedger, 'all'),
  fileRow("a ledger's head", 4 * KB, 'lesson query', '~/.skillwright/ledger.head.json'),
  fileRow("a workspace's marker", 64 * KB, `source list ${IN}`, 'notes-workspace/.skillwright-workspace'),
  fileRow("a workspace's .gitignore", MB, 'source add notes --workspace work', 'work/.gitignore'),
  fileRow('a file that a change edits', 128 * MB, 'connect claude --rules --yes', '~/.claude/CLAUDE.md'),
  row('a file that an edit makes larger', 128 * MB, 'connect claude --rules --yes', /The new .*and the limit is 128 MB/, (user, size) => void user.write('~/.claude/CLAUDE.md', filled(size - (size > 128 * MB ? 1 : 4 * KB), ['', PROSE])), 'heavy'),
  row('a whole change', 500 * MB, 'install ./notes --to ./there --yes', /change_too_large/, (user, size) => updateWithZeros(user, size, 4), 'all'),
  row('one step of a change', 520 * MB, 'install ./notes --to ./there --yes', /change_too_large/, (user, size) => updateWithZeros(user, size, 1), 'beyond'),
  fileRow('a saved plan', 500 * MB, 'apply plan.json', 'plan.json'),

  // Routing and transcripts
  row('route --limit', 1000, 'route a --limit', /"error".*1,?000/, (_, size) => [String(size)]),
  fileRow('a batch', 256 * MB, 'route --batch batch.jsonl', 'batch.jsonl', ['', (n) => `{"id":${n},"prompt":"${'Fix the job. '.repeat(150)}"}\n`]),
  fileRow("a model's weights", GB, 'route job', '~/tiny/model.safetensors', undefined, withModel),
  fileRow("a model's tokenizer", 64 * MB, 'route job', '~/tiny/tokenizer.json', undefined, withModel),
  row("a project's manifest, to route", MB, 'route', /^(?!.*project: react)/s, inReactProject),
  row("a skill's .git/config", MB, 'recommend --refresh --allow network', /"name":"hive"/, withClone),
  fileRow("Gemini CLI's list of projects", 16 * MB, 'usage', '~/.gemini/projects.json', ['{"projects":{', (n) => `"/work/${n}":"p${n}",`, '"/work":"p"}}'], { before: withGeminiChat }),
  row('a record of a transcript', 16 * MB, 'usage --from t.jsonl', /"unknownRecords":1/, (user, size) => void user.write('t.jsonl', `${event(0)}${event(1).replace('Fix', `Fix${' a'.repeat(size).slice(0, size - event(1).length + (size > 16 * MB ? 1 : 0))}`)}${event(2)}`)),
  fileRow('a transcript that is one document', 64 * MB, 'usage --from t.json', 't.json', ['{"sessionId":"s","projectHash":"p","messages":[', (n) => `{"id":"${n}","type":"user","timestamp":"2027-01-01T00:00:00Z","content":"Fix job ${n}"},`, '{}]}']),
  row('depth of folders of transcripts', 7, 'usage --from logs', /too_deep/, (user, size) => void user.write(`logs${'/a'.repeat(size)}/t.jsonl`, event(0))),

  row('skills of a graph', 50_000, 'graph', /a graph holds up to/, (user, size) => manySkills(user, SKILLS, size), 'all'),

  // The network
  row('a page to fetch', 32 * MB, `source add --allow network ${IN}`, /reply_too_large/, (user, size) => serve(user, () => [Buffer.alloc(size, 'a')])),
  row('time for a page', 30, `source add --allow network ${IN}`, /fetch_timeout.*30 seconds/, async (user) => { const site = await startServer((_, response) => response.write('otter')); site.trust(user); return [site.url]; }, 'beyond'),
  row('redirects', 5, `source add --allow network ${IN}`, /too_many_redirects/, (user, size) => serve(user, (n) => (n < size ? ['', { location: `/${n + 1}` }, 302] : ['otter']))),
  row('pages of a catalogue', 200, 'recommend --refresh --allow network', /source_too_large/, (user, size) => serve(user, (n) => [ranking(n, 1), n + 1 < size ? { link: `</${n + 1}>; rel="next"` } : {}]).then(() => [])),
  row('entries of a catalogue', 100_000, 'recommend --refresh --allow network', /source_too_large/, (user, size) => serve(user, () => [ranking(0, size)]).then(() => []), 'all'),
  row('a file of a download', GB, 'route job --allow network', /larger than 1 GB/, async (user, size) => { const [url] = await serve(user, () => ['a', { 'content-length': size }]); Object.assign(user.env, { HF_ENDPOINT: url, SKILLWRIGHT_EMBEDDING_MODEL: 'some/model' }); }, 'never'),

  // Requirements, evidence and lessons
  row('a requirement', 4000, `requirement add ${IN}`, /"error".*4,000/, (_, size) => ['a'.repeat(size)]),
  row('conditions of a requirement', 100, `requirement add Lists ${IN}`, /"error".*100 conditions/, (_, size) => range(size).flatMap((n) => ['--accept', `Holds ${n}`])),
  row('requirements', 20_000, `requirement import r.md ${IN}`, /"error".*20,000/, (user, size) => void user.write('r.md', times(size, (n) => `- Lists the item w${n}\n`)), 'heavy'),
  fileRow('an import', 32 * MB, `requirement import r.csv ${IN}`, 'r.csv', ['text\n', (n) => `${`Lists w${n} `.repeat(200)}\n`]),
  row('lines of an import', 200_000, `requirement import r.md ${IN}`, /"error".*200,000/, (user, size) => void user.write('r.md', `${'Some prose.\n'.repeat(size - 1)}- Lists all`), 'heavy'),
  row('YAML of an import', 4 * MB, `requirement import r.yaml ${IN}`, /"error".*4 MB/, (user, size) => void user.write('r.yaml', filled(size, ['', (n) => `- text: ${`Lists w${n} `.repeat(30)}\n`])), 'heavy'),
  row('nesting of an import', 100, `requirement import r.json ${IN}`, /nested more than 100/, (user, size) => void user.write('r.json', nestedJson(size)), 'never'),
  row('a line of an import', 20_000, `requirement import r.md ${IN}`, /more than 20,000/, (user, size) => void user.write('r.md', `${'a'.repeat(size)}\n\n- Lists all`)),
  row('indent of an import', 200, `requirement import r.md ${IN}`, /nested too deeply/, (user, size) => void user.write('r.md', `${'- '.padEnd(size, '- ')}Lists all\n\n- Names each author`)),
  fileRow('a test report', 64 * MB, `audit import notes-workspace/r.xml --requirement R1 ${IN}`, 'notes-workspace/r.xml', ['<testsuite>', (n) => `<testcase name="t${n}"><system-out>${'a '.repeat(2000)}</system-out></testcase>`, '</testsuite>'], withRequirement),
  row('tags of a test report', 500_000, `audit import notes-workspace/r.xml --requirement R1 ${IN}`, /"error".*500,000/, (user, size) => { withRequirement.before(user); user.write('notes-workspace/r.xml', `<testsuite>${times(size - 2, (n) => `<testcase name="t${n}"/>`)}</testsuite>`); }, 'heavy'),
  row('a quotation', 10_000, `evidence add --source a.txt --line 1 ${IN}`, /quote_too_long/, (user, size) => void user.write('a.txt', 'a'.repeat(size))),
  row('a lesson', 2000, 'lesson record', /"error".*2,?000/, (_, size) => ['a'.repeat(size)]),
  row('steps of a lesson', 50, 'lesson record Read', /"error".*50/, (_, size) => range(size).flatMap((n) => ['--step', `Do ${n}`])),
  row('tags of a lesson', 50, 'lesson record Read', /"error".*50/, (_, size) => range(size).flatMap((n) => ['--tag', `t${n}`])),

  // Sources and the corpus
  row('files of a source', 200_000, `source add pile ${IN}`, /tree_too_large/, (user, size) => manyFiles(user, 'pile', size), 'all'),
  row('bytes of a source', 16 * GB, `source add pile ${IN}`, /tree_too_large/, (user, size) => hollow(user, 'pile/a', size), 'never'),
  row('skills to borrow from', 50_000, 'source skills pile --query job', /scan_limit/, (user, size) => manySkills(user, 'pile', size), 'all'),
  row('bytes to borrow from', 512 * MB, 'source skills pile --query job', /limit of 512 MB/, largeSkills, 'all'),
  fileRow("a project's manifest", MB, `source assess ${IN}`, 'pile/package.json', ['{', (n) => `"k${n}":1,`, '"z":1}'], { before(user) { user.write('pile/package.json', '{}'); first(`source add pile ${IN}`)(user); } }),
  row('time to borrow, lowered', 0, 'source skills pile --query job --seconds 0.001', /scan_limit.*Raise --seconds/, (user) => manySkills(user, 'pile', 300), 'never'),
  { ...row('time to borrow', 120, 'source skills pile --query job --max-bytes 1000GB', /limit of 120 seconds/, (user) => largeSkills(user, 150 * GB), 'beyond'), seconds: 180 },
  fileRow('a record of sources', 256 * MB, `source audit ${IN}`, 'notes-workspace/sources/shortlist.json', undefined, withRequirement),
  row('files of a corpus', 500_000, `corpus build pile ${IN}`, /tree_too_large/, (user, size) => manyFiles(user, 'pile', size), 'all'),
  fileRow('a file of a corpus', 256 * MB, `corpus build a.txt ${IN}`, 'a.txt', ['', PROSE]),
  fileRow('a page of HTML', 64 * MB, `corpus build a.html ${IN}`, 'a.html', ['', (n) => `<p>${PROSE(n)}</p>`]),
  row('the text of one file', 512 * MB, `corpus build a.zip ${IN}`, /The text of .*limit is 512 MB/, (user, size) => { const part = filled(Math.ceil(size / 4), ['', (n) => `w${n}${' '.repeat(400)}\n`]); user.write('a.zip', zipOf(Object.fromEntries(range(4).map((n) => [`${n}.txt`, [part, { level: 1 }]])))); }, 'beyond'),
  row("a reader's heap", 400 * MB, `corpus build a.html ${IN}`, /extractor_crashed.*memory.*Split the file, then/, (user) => void user.write('a.html', Buffer.alloc(63 * MB, '<p>a<br>')), 'beyond'),
  row('text from a small file', 200, `corpus build a.pdf ${IN}`, /The text of .*limit is 9\.8 MB/, withRepeatedText, 'all'),
  row("the PDF reader's heap", 224 * MB, `corpus build a.pdf ${IN}`, /needs too much memory/, (user, size) => withSwellingPage(user, size > 224 * MB ? size : size / 4), 'all'),
  row('members of an archive', 50_000, `corpus build a.zip ${IN}`, /zip_too_large/, (user, size) => void user.write('a.zip', zipOf(Object.fromEntries(range(size).map((n) => [`${n}.txt`, ['otter', { level: 0 }]])))), 'heavy'),
  row('what an archive unpacks to', GB, `corpus build a.zip ${IN}`, /zip_too_large/, (user, size) => void user.write('a.zip', withField(zipOf({ a: randomBytes(6 * MB) }), 'size', size)), 'never'),
  row('depth of archives', 3, `corpus build a.zip ${IN}`, /too_deep/, (user, size) => void user.write('a.zip', nested(size - 1))),
  row('what a small archive unpacks to', 8 * MB, `corpus build a.txt.gz ${IN}`, /zip_too_large/, (user, size) => void user.write('a.txt.gz', gzipSync(Buffer.alloc(size, 'otter ')))),
  row("an extractor's output", 32 * MB, `corpus build a.odt ${IN}`, /extractor_failed/, (user, size) => { user.write('~/.skillwright/config.yaml', { corpus: { extractors: [{ extensions: ['odt'], command: ['cat'] }] } }); user.write('a.odt', Buffer.alloc(size, 'otter ')); }, 'heavy'),
  row('corpus query --limit', 200, `corpus query a ${IN} --limit`, /"error".*200/, (_, size) => [String(size)], 'never'),
  row('corpus query --budget', 1_000_000, `corpus query a ${IN} --budget`, /"error".*1,?000,?000/, (_, size) => [String(size)], 'never'),
  row('corpus ocr --pages', 100_000, `corpus ocr a ${IN} --pages`, /"error".*100,?000/, (_, size) => [String(size)], 'never'),

  // Tests and evals
  fileRow('skill-tests.yaml', 4 * MB, 'test --dry-run', 'skill-tests.yaml', ['version: 1\ntests:\n', (n) => `- {id: t${n}, skill: notes, class: static, command: echo ${'a'.repeat(400)}}\n`], { past: /4 MB/ }),
  fileRow('a file of cases', 32 * MB, EVAL, 'notes/evals/evals.json', ['{"evals":[', (n) => `${JSON.stringify({ ...aCase(n), prompt: `Task ${n} `.repeat(500) })},`, `${JSON.stringify(aCase(99_999))}]}`]),
  row('aliases in strict YAML', 20, 'test --dry-run', /more than 20 aliases/, (user, size) => void user.write('skill-tests.yaml', `version: 1\ntests:\n- {id: a, skill: notes, class: static, command: echo, requirements: [&a R1${', *a'.repeat(size)}]}`)),
  row('nesting of strict JSON', 100, EVAL, /nested more than 100/, (user, size) => void user.write('notes/evals/evals.json', `{"evals":[${JSON.stringify(aCase(0))}],"notes":${nestedJson(size - 1)}}`), 'never'),
  row('depth of folders of cases', 12, EVAL, /too_deep/, (user, size) => { user.write('notes/evals/evals.json', { evals: [aCase(0)] }); user.write(`notes/evals${'/a'.repeat(size)}/prompt.md`, 'Do it.'); }),
  row('cases', 10_000, `${EVAL} --runs 1`, /eval_too_large/, (user, size) => void user.write('notes/evals/evals.json', { evals: range(size).map(aCase) })),
  row('runs', 100_000, `${EVAL} --runs 10`, /eval_too_large/, (user, size) => void user.write('notes/evals/evals.json', { evals: range(Math.ceil(size / 20)).map(aCase) })),
  row('a skill under eval', 128 * MB, EVAL, /"error".*128 MB/, (user, size) => { user.write('notes/evals/evals.json', { evals: [aCase(0)] }); hollow(user, 'notes/a.bin', size - (size > 128 * MB ? 0 : KB)); }, 'heavy'),
  row("a case's input", 128 * MB, EVAL, /cannot be used.*128 MB/, (user, size) => withInputs(user, size, ['a.bin']), 'heavy'),
  row("a case's folder of inputs", 128 * MB, EVAL, /cannot be used.*128 MB/, (user, size) => withInputs(user, size, ['in/a.bin', 'in/b.bin'], ['in']), 'heavy'),
  row("a case's inputs together", 128 * MB, EVAL, /cannot be used.*128 MB/, (user, size) => withInputs(user, size, ['a.bin', 'b.bin']), 'heavy'),
  row("a file that an API's model reads", 512 * KB, 'eval ./notes --allow model --runs 1 --profile main', /limit is 512 KB/, withReadingModel),
  row("Codex's own record", 256 * MB, 'eval ./notes --allow model --runs 1 --concurrency 1 --profile main', /"status":"error".*limit is 256 MB/, withCodex, 'all'),
  row('files that a run leaves', 10_000, 'eval ./notes --allow model --runs 1', /10,000 files/, (user, size) => runOf(user, `touch $(seq ${size})`), 'all'),
  row('bytes that a run leaves', 128 * MB, 'eval ./notes --allow model --runs 1', /128 MB/, (user, size) => runOf(user, `truncate -s ${size} a`), 'heavy'),
  row('what a run prints', 64 * MB, 'eval ./notes --allow model --runs 1', /64 MB/, (user, size) => runOf(user, `yes | head -c ${size - 2}`), 'all'),

  // Shipping
  row('a path that ships', 240, 'pack notes --out out', /240/, (user, size) => void user.write(`notes/${'a'.repeat(size)}`, 'a')),
  row('a file that ships', 128 * MB, 'pack notes --out out', /too_large/, (user, size) => hollow(user, 'notes/a.bin', size), 'heavy'),
  row('a skill that ships', 256 * MB, 'pack notes --out out', /too_large/, (user, size) => { for (const n of range(4)) hollow(user, `notes/${n}.bin`, size > 256 * MB ? 64 * MB : 64 * MB - KB); }, 'heavy'),
  row('files that ship', 50_000, 'pack notes --out out', /too_large/, (user, size) => manyFiles(user, 'notes', size - 1), 'all'),
  row('files of a well-known skill', 1000, 'pack notes --out out --well-known', /1,?000 files/, (user, size) => manyFiles(user, 'notes', size - 1)),
  row('bytes of a well-known skill', 50 * MB, 'pack notes --out out --well-known', /50 MB/, (user, size) => hollow(user, 'notes/a.bin', size - (size > 50 * MB ? 0 : KB)), 'heavy'),
  fileRow('an index in --out', 16 * MB, 'pack notes --out out --plugin --force', 'out/.claude-plugin/marketplace.json'),
  fileRow('a manifest', 32 * MB, 'verify notes --manifest m.json', 'm.json'),
  row('nesting of a manifest', 100, 'verify notes --manifest m.json', /nested more than 100/, (user, size) => void user.write('m.json', nestedJson(size)), 'never'),
  fileRow('a signature', 16 * MB, 'verify notes', 'notes/skill.oms.sig'),
  fileRow('an archive to install', 512 * MB, 'install a.skill --to ./there --yes', 'a.skill'),
];
