// What each page takes for granted, and the few commands that are not run as they stand.
import fs from 'node:fs';
import { RECITE, wordCases, words } from '../../evals/kit.js';
import { plantBackups } from '../../evolve/kit.js';
import { openDashboard } from '../../support/dashboard.js';
import { pdfOf } from '../../support/documents.js';
import { CHAT, converse, daysAgo, using } from '../../support/transcripts.js';
import { startServer } from '../../support/web.js';
import { zipOf } from '../../support/zip.js';

/** Words of a command, and why it is not run here. */
export const NOT_RUN = {
  'npm run try': 'package.test.js runs it in a clone',
  'npm install-ci-test': '.ci/run begins with it',
  '.ci/setup/hosts.sh': '.ci/run runs it',
  'npm run test:slow': 'it is what runs this test',
  'bench/fit.mjs': 'it needs labelled prompts, which the repository does not hold',
  'npm install bullmq': 'they are development packages here',
  '--queue redis://': 'evals/queue.test.js runs workers on servers of its own',
  'route --allow network': 'it downloads a model',
  'recommend --refresh': 'it reads the public catalogues',
};

const PDF = 'Merges and splits PDF files. Use when a PDF must be joined or cut.';
const pdfSkill = (user, folder = 'pdf', body) => user.skill(folder, PDF, { name: 'pdf', body });
const replacing = (shown, real) => ({ typed: (line, user) => line.replace(shown, real(user)) });

function listTest(user, more) {
  const test = { id: 'merges', skill: 'pdf', command: 'test -f SKILL.md', class: 'mechanical', ...more };
  user.write('skill-tests.yaml', { version: 1, tests: [test] });
}

function writePapers(user) {
  user.write('papers/retry.pdf', pdfOf('The retry policy: never retry a conflict.'));
  user.write('notes.md', 'A retry after a conflict repeats the charge.');
}

/** Six weeks of work in which `old-notes` is never used. */
function neglectSkills(user) {
  for (const name of ['old-notes', 'old-reports']) user.skill(`~/.claude/skills/${name}`);
  for (const days of [45, 2])
    converse(user, 'claude', [using('release-notes')], { at: daysAgo(days), project: user.project });
}

const GIT = 'git -c user.name=A -c user.email=a@example.com';

/**
 * For each page: `given` prepares the user. `steps` is keyed by words of a command, with what the reader does `before`
 * it, what is `typed` in its place, the `status` with which it ends if that is not 0, and what it `says`.
 */
export const STORIES = {
  'README.md': { given: neglectSkills, steps: { usage: { says: 'release-notes' } } },
  'docs/build.md': {
    steps: {
      lint: {
        before: (user) =>
          user.write('invoices/SKILL.md', user.read('invoices/SKILL.md').replace(/TODO: .*/g, 'Add up the lines.')),
      },
    },
  },
  'docs/changes.md': { steps: { 'undo 3': { before: (user) => user.prepare('skillwright new notes') } } },
  'docs/compliance.md': {
    given: (user) => fs.renameSync(converse(user, 'claude', [CHAT]), user.path('session.jsonl')),
  },
  'docs/connect.md': {
    given(user) {
      user.skill('~/.gemini/skills/pdf', PDF);
      user.skill('~/.gemini/skills/essays', 'Edits essays. Use when prose needs work.', { extra: 'tags: [writing]\n' });
    },
    steps: { status: { status: 1, says: 'approve' } },
  },
  'docs/corpus.md': {
    given(user) {
      writePapers(user);
      const scan = pdfOf('One', 'Two', 'Three', 'Four', 'Five');
      user.write('scan.pdf', scan);
      user.write('box.zip', zipOf({ 'scan.pdf': pdfOf('Boxed') }));
    },
    steps: {
      query: { says: 'retry.pdf' },
      ocr: { before: (user) => user.prepare('skillwright corpus build scan.pdf box.zip') },
    },
  },
  'docs/dashboard.md': {
    steps: {
      // It serves until Ctrl-C.
      'skillwright ui': {
        typed: (line) => `timeout --preserve-status --signal INT 5 ${line} --no-open`,
        says: 'token=',
      },
      curl: {
        async before(user) {
          const { url } = await openDashboard(user);
          Object.assign(user.env, { TOKEN: url.searchParams.get('token'), PORT: url.port });
        },
        says: 'csv-cleanup',
      },
    },
  },
  'docs/doctor.md': {
    given: (user) => user.skill('~/.claude/skills/pdf-forms', 'Fills in PDF forms. Use for a tax form.'),
  },
  'docs/eval.md': {
    given(user) {
      pdfSkill(user, 'pdf', words(3));
      pdfSkill(user, 'pdf-next', words(10));
      const profiles = { recite: { runner: 'command', command: RECITE } };
      user.write('~/.skillwright/config.yaml', { profiles, eval: { profile: 'recite' } });
    },
    steps: {
      'pdf --allow model': { before: (user) => user.write('pdf/evals/evals.json', { evals: wordCases(10) }) },
      '--candidate': { says: /keep/i },
    },
  },
  'docs/evidence.md': {
    given(user) {
      writePapers(user);
      return user.prepare('skillwright corpus build papers');
    },
    steps: {
      '--hit': replacing(/(?<=--hit )\S+/, (user) => user.json('corpus', 'query', 'retry').hits[0].id),
      '--prerequisite': {
        before: (user) =>
          user.prepare(
            'skillwright evidence contract sign-in --card E1 --trigger a --action b --output c --validation d --failure e --recovery f',
          ),
      },
    },
  },
  'docs/gate.md': {
    steps: {
      '--wrong': {
        before: (user) =>
          user.hook('claude', { hook_event_name: 'UserPromptSubmit', prompt: 'clean up the slow orders table export' }),
      },
      '--forget': replacing('ID', () => 'sql-query-tuning'),
    },
  },
  'docs/grow.md': {
    given(user) {
      user.remove('~/.claude/skills');
      plantBackups(user);
      const skills = ['summarise', 'transcribe', 'slides'];
      for (const name of skills) user.skill(`~/.claude/skills/${name}`, `Does the ${name} step.`);
      const turns = skills.map((skill) => ({ prompt: `Now ${skill}`, steps: [{ skill }] }));
      for (const host of ['claude', 'gemini', 'opencode']) converse(user, host, turns);
    },
    steps: { 'workflow-1a2b': { before: (user) => user.prepare('skillwright proposal approve workflow-1a2b') } },
  },
  'docs/lessons.md': {
    given(user) {
      pdfSkill(user);
      listTest(user);
    },
    steps: { '--receipt': replacing(/(?<=--receipt )\S+/, () => 'merges') },
  },
  'docs/library.md': { given: (user) => user.skill('~/work/team-skills/payroll') },
  'docs/lint.md': { given: (user) => user.skill('skills/pdf-forms', PDF) },
  'docs/map.md': {
    given(user) {
      user.skill('~/.claude/skills/bake', 'Bakes bread.', { extra: 'prerequisites: knead\nnext: slice\n' });
      for (const name of ['knead', 'slice']) user.skill(`~/.claude/skills/${name}`, `Helps to ${name}.`);
    },
    steps: { bake: { says: 'bake has 2 edges' } },
  },
  'docs/privacy.md': { given: (user) => converse(user, 'claude', [CHAT], { project: user.path('~/work/client') }) },
  'docs/proposals.md': {
    given(user) {
      neglectSkills(user);
      return user.prepare('skillwright gc old-notes old-reports --propose');
    },
    // The list no longer shows the one that was approved.
    steps: { reject: { before: (user) => user.prepare('skillwright proposal list') } },
  },
  'docs/publish.md': {
    given(user) {
      pdfSkill(user);
      user.write('~/.skillwright/config.yaml', { publish: { destinations: { codex: 'codex' } } });
      return user.prepare(
        `git config --global user.name A && git config --global user.email a@example.com && git init -q --bare ../origin.git && git init -q && git remote add origin ../origin.git`,
      );
    },
    // The remote is on this disk, and no real model has judged the skill.
    steps: { 'git:origin': { typed: (line) => `${line} --unproven`, says: '2 of 2' } },
  },
  'docs/requirements.md': {
    given(user) {
      pdfSkill(user);
      user.write('needs.md', '- R1 Keeps every page\n  - 3 pages and 2 give 5\n');
      listTest(user, { requirements: ['R1', 'R2'] });
    },
    steps: {
      'audit review': {
        before: (user) =>
          user.prepare('skillwright requirement add "Blame nobody" --accept "each gives a cause" --evidence review'),
        says: '3 of 3',
      },
    },
  },
  'docs/retire.md': { given: neglectSkills },
  'docs/score.md': {
    given(user) {
      fs.cpSync(user.path('~/.claude/skills/release-notes'), user.path('skills/pdf-forms'), { recursive: true });
      user.skill('~/.claude/skills/pdf-forms', PDF);
    },
  },
  'docs/ship.md': {
    given(user) {
      for (const folder of ['pdf', 'skills/pdf', '../team-skills/pdf']) pdfSkill(user, folder);
      return user.prepare(`cd ../team-skills && git init -q && git add . && ${GIT} commit -qm Start && git tag v2`);
    },
    steps: {
      'install pdf.skill': { before: (user) => user.prepare('cp dist/pdf.skill .') },
      'https://': replacing(/https:[^#]+/, () => 'git:../team-skills'),
    },
  },
  'docs/sources.md': {
    given(user) {
      writePapers(user);
      user.write('vendor/tidy/package.json', { name: 'tidy' });
      user.skill('~/skills/tables', 'Reads tables out of PDF files.');
    },
    steps: {
      'source audit': {
        before: (user) => user.prepare('skillwright source decide "*" --as reject --reason "not needed"'),
      },
      'https://': {
        async before(user) {
          user.server = await startServer((_, response) => response.end('A guide.'));
          user.server.trust(user);
        },
        ...replacing('https://example.com', (user) => user.server.url),
      },
    },
  },
  'docs/test.md': {
    given(user) {
      pdfSkill(user);
      user.write('pdf/tests/test_merge.sh', 'test -f SKILL.md\n');
    },
  },
};
