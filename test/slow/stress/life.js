// A user's whole life with the product, as one list of the commands that write. Each builds on those before it.
import fs from 'node:fs';
import path from 'node:path';
import { openDatabase } from '../../../src/store/sqlite.ts';
import { RECITE, wordCases, words } from '../../evals/kit.js';
import { plantBackups } from '../../evolve/kit.js';
import { pdfOf } from '../../support/documents.js';
import { CHAT, converse, daysAgo, using } from '../../support/transcripts.js';
import { newUser } from '../../support/user.js';

const NOTES = 'Writes release notes from a git log. Use when asked for a changelog or release notes.';
const CRONTAB = `#!/bin/sh
if [ "$1" = -l ]; then cat "$HOME/table"; else cat > "$HOME/table.new" && mv "$HOME/table.new" "$HOME/table"; fi`;

/** A user with skills, transcripts, documents and a stand-in for cron, who has yet to run anything. */
export function beginner() {
  const user = newUser();
  fs.chmodSync(user.write('~/bin/crontab', CRONTAB), 0o755);
  fs.chmodSync(user.write('~/bin/tesseract', '#!/bin/sh\ncat > /dev/null; echo heron'), 0o755);
  fs.chmodSync(user.write('~/bin/editor', '#!/bin/sh\necho "gc: {unusedDays: 25}" > "$1"'), 0o755);
  user.env.EDITOR = 'editor';
  user.write('~/table', '5 4 * * * backup\n');
  user.env.PATH = user.path('~/bin') + path.delimiter + user.env.PATH;
  user.env.TMPDIR = path.join(user.base, 'tmp');
  fs.mkdirSync(user.env.TMPDIR);

  user.write('~/.claude.json', { mcpServers: { theirs: { command: 'x' } } });
  user.skill('~/.claude/skills/tides', 'Looks up tide tables for a harbour. Use when asked about high or low tide.');
  user.skill('~/.claude/skills/fax-cover', 'Sends a fax. Use when asked to fax a page.');
  user.skill('team/charts', 'Draws bar charts from a table. Use when asked to plot figures.');
  user.write('team/marked/SKILL.md', '\uFEFF---\nname: marked\ndescription: Use when: a job comes up.\n---\nDo it.\n');
  user.skill('notes', NOTES, { body: words(3) });
  user.skill('next', NOTES, { name: 'notes', body: words(8) });
  user.write('notes/evals/evals.json', { skill_name: 'notes', evals: wordCases(8) });
  user.write('notes/evals/triggers.json', [
    { query: 'summarise the git log as a digest', should_trigger: true, split: 'development' },
    { query: 'a digest of what we shipped', should_trigger: true, split: 'development' },
  ]);
  const unit = { id: 'unit', skill: 'notes', command: 'echo fine', class: 'mechanical', requirements: ['R1'] };
  user.write('skill-tests.yaml', { version: 1, tests: [unit] });
  user.write('papers/retry.md', '# Retries\n\nRead the state again before a retry.\n');
  user.write('.skillwright-lint.yaml', 'version: 1\nbudgets:\n  lines: 400\n');
  user.write('needs.md', '- R2 Names each author\n  - Every commit has one\n');

  plantBackups(user);
  converse(user, 'claude', [CHAT], { at: daysAgo(45) });
  converse(user, 'claude', [{ ...using('tides'), prompt: 'When is high tide in the harbour?' }]);
  return user;
}

const IN = '--workspace notes-workspace';
const idOf = (kind) => (user) => user.json('proposal', 'list').proposals.find((one) => one.kind === kind).id;

const lessonId = (user) => user.json('lesson', 'query').lessons[0].id;
/** Writes a file just before the command, to which it adds no argument. */
const after = (file, content) => (user) => user.write(file, content) && [];

export function asIfUpgraded(user) {
  const database = openDatabase(user.path('notes-workspace/corpus/corpus.db'));
  database.exec("UPDATE facts SET value = 'older' WHERE key = 'readers'");
  database.close();
  return [];
}

const CONTRACT = ['trigger', 'action', 'output', 'validation', 'failure', 'recovery'].map((part) => `--${part} x`);

/** Words with spaces between, and then arguments as they are. A function gives an argument once the time has come. */
const stepOf = ([name, ...rest]) => ({
  name,
  argsFor: (user) => [...name.split(' '), ...rest.flatMap((arg) => (typeof arg === 'string' ? arg : arg(user)))],
});

export const LIFE = [
  ['config set gc.unusedDays 20'],
  ['config set recommend.sources starter'],
  ['recommend --refresh --allow network'],
  ['add team --label team'],
  ['edit charts --tag plots'],
  ['route tide'],
  ['feedback --task --right tides', 'is the water up'],
  ['lint team --fix'],
  ['lint team --init-manifest --yes'],
  ['connect claude --slim --save-plan plan.json'],
  ['apply plan.json --yes'],
  ['usage'],
  ['mine'],
  ['proposal approve --yes', idOf('skill')],
  ['distill --name backups', (user) => user.json('proposal', 'list', '--all').proposals[0].id],
  ['distill --install --yes', (user) => user.json('proposal', 'list', '--all').proposals[0].id],
  ['workflow tides charts --name tide-charts'],
  ['gc fax-cover --yes'],
  ['undo 4 --yes'],
  ['schedule install --yes'],
  ['schedule run'],
  ['new invoices --yes'],
  [`requirement add --id R1 ${IN}`, 'Lists the commits', '--accept', 'None is missing'],
  [`requirement import needs.md ${IN}`],
  [`requirement import --about tide ${IN}`],
  [`source add papers ${IN}`],
  [`source skills team --query charts ${IN}`],
  [`corpus build ${IN}`],
  [`evidence add --source papers/retry.md --line 3 --changes retries --novel unusual ${IN}`],
  ['improve ./notes'],
  ['eval ./notes --candidate next --allow model --runs 1 --concurrency 1 --command', RECITE],
  ['promote ./notes --yes'],
  ['test'],
  [`discover ${IN}`],
  ['lesson record --skill ./notes', 'Read the tags first'],
  ['pack notes --out out --plugin --well-known --force'],
  ['install out/notes.skill --to ./installed --yes'],
  ['publish ./notes --to ./published --link --yes'],
  ['lint loose --fix', after('loose/Old_Name/SKILL.md', '---\nname: Old_Name\ndescription: Use when due.\n---\nGo.')],
  ['forget --since 2020-01-01 --until 2020-01-02 --yes'],
  ['forget --all --yes'],
  [`requirement list ${IN}`],
  [
    'doctor --fix --yes',
    after('~/.claude/skills/colon/SKILL.md', '\uFEFF---\nname: colon\ndescription: Use when: due.\n---\nGo.'),
  ],
  ['doctor --quarantine --yes', after('~/.claude/skills/hopeless/SKILL.md', Buffer.alloc(64))],
  ['graph'],
  ['add next'],
  ['remove notes --yes'],
  ['remove --source team --yes'],
  ['feedback --right tides', 'is the water down'],
  ['feedback --forget tides'],
  ['config unset gc.unusedDays'],
  ['config edit'],
  ['eval ./next --init'],
  ['eval ./notes --replay'],
  ['test notes'],
  ['lesson verify --receipt unit', lessonId],
  ['lesson propose', lessonId],
  ['proposal reject --reason no', (user) => user.json('proposal', 'list').proposals[0].id],
  [`requirement clarify R2 --evidence review ${IN}`],
  [`audit review R2 --by me --notes read ${IN}`],
  [`audit link R1 notes/SKILL.md ${IN}`],
  [
    `audit import notes-workspace/unit.xml --requirement R1 ${IN}`,
    after('notes-workspace/unit.xml', '<testsuite><testcase name="lists"/></testsuite>'),
  ],
  [`requirement waive R2 --reason closed ${IN}`],
  [`source assess ${IN}`],
  [`source decide * --as reject --reason old ${IN}`],
  [`evidence judge E1 --novel rare ${IN}`],
  [`evidence check --refresh ${IN}`, after('papers/retry.md', 'Read the state again before a retry.\n')],
  [`evidence contract retry --card E1 ${CONTRACT.join(' ')} ${IN}`],
  [`corpus build scan.pdf ${IN}`, after('scan.pdf', pdfOf(''))],
  [`corpus ocr scan.pdf --language eng ${IN}`],
  [`corpus query heron ${IN}`, asIfUpgraded],
  [`corpus remove scan.pdf ${IN}`],
  [`source remove papers ${IN}`],
  [`discover verify ${IN}`],
  [`audit ${IN}`, after('notes/usage.md', 'Run it.')],
  [`progress record drafted --next review ${IN}`],
  [`progress project ${IN}`, after('notes-workspace/PROGRESS.md', '')],
  ['schedule remove --yes'],
  ['disconnect --yes'],
].map(stepOf);

/** The commands that write nothing durable, for the end of that life. */
export const LOOKS = [
  'list',
  'show tides',
  'status',
  'config list',
  'config get gc.unusedDays',
  'compliance',
  'completion bash',
  'score tides',
  'history',
  'proposal list',
  'lesson graph',
  'lesson query',
  'schedule status',
  'verify out/notes.skill',
  ...[
    'requirement check',
    'source list',
    'source audit',
    'corpus status',
    'evidence list',
    'evidence capability retry',
    'progress resume',
    'progress verify',
  ].map((words) => `${words} ${IN}`),
]
  .map((words) => [words])
  .concat([['proposal show', (user) => user.json('proposal', 'list', '--all').proposals[0].id]])
  .map(stepOf);
