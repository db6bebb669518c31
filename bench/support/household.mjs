// A user who has a bit of everything: skills, a month of transcripts, and the makings of one new skill.
import fs from 'node:fs';
import path from 'node:path';
import { plantHistory } from '../../test/evolve/history.js';
import { pdfOf } from '../../test/support/documents.js';
import { converse, daysAgo } from '../../test/support/transcripts.js';
import { padSkills, seededRandom, shuffled, tasksIn } from './data.mjs';

/** How many of each the usual scene has. */
export const USUAL = { skills: 200, conversations: 100, requirements: 20, documents: 20, cases: 10, records: 3 };

const DESCRIPTION = 'Writes release notes from a git log. Use when asked for a changelog or release notes.';
const CONTRACT = ['trigger', 'action', 'output', 'validation', 'failure', 'recovery'];
const numbered = (count, make) => Array.from({ length: count }, (_, place) => make(place + 1));

function writeTranscripts(user, skills, prompts, scale) {
  plantHistory(user, { most: 6 * scale });
  numbered(USUAL.conversations * scale, (number) => {
    const { id, text } = skills[(number * 7) % skills.length];
    const steps = [{ skill: id }, { shell: `cat notes/${number}.md`, output: text }];
    converse(user, 'claude', [{ prompt: prompts[number % prompts.length], steps }], { at: daysAgo(number % 28) });
  });
}

/** The skill `notes`, once `new` has made it, and a candidate that passes more of its cases. */
export function writeNotes(user, scale) {
  const { write } = user;
  const cases = USUAL.cases * scale;
  const version = (words) =>
    `---\nname: notes\ndescription: ${DESCRIPTION}\n---\n\n${numbered(words, (number) => `word${number}.`).join(' ')}\n`;
  write('notes/SKILL.md', version(1));
  write('next/SKILL.md', version(cases));
  write('notes/evals/evals.json', {
    evals: numbered(cases, (id) => ({
      id,
      prompt: `Write the release notes for version ${id}`,
      assertions: [{ type: 'regex', pattern: `word${id}\\.` }],
      split: id % 5 === 0 ? 'development' : 'held-out',
    })),
  });
  const triggers = numbered(cases, (id) => ({ query: `Sum up what shipped in ${id}.0`, should_trigger: true }));
  write('notes/evals/triggers.json', triggers);
  const test = { id: 'notes/unit', skill: 'notes', command: 'echo passed', class: 'mechanical', requirements: ['R1'] };
  write('skill-tests.yaml', { version: 1, tests: [test] });
  write('notes-workspace/report.json', {
    tests: numbered(USUAL.requirements * scale, (id) => ({ name: `t${id}`, passed: true, requirements: [`R${id}`] })),
  });
}

/** Writes the scene at `scale` times its usual size, and gives the values that the tour's rows refer to. */
export function furnish(user, data, scale) {
  const { write } = user;
  const skills = padSkills(shuffled(data.skills, seededRandom(3)), USUAL.skills * scale);
  const usual = new Set(skills.slice(0, USUAL.skills).map(({ id }) => id));
  const prompts = tasksIn(data.queries.filter(({ gold }) => gold.some((id) => usual.has(id))));
  writeTranscripts(user, skills, prompts, scale);
  user.install(skills.slice(0, 2), path.join(user.project, 'extra'));
  const needs = numbered(USUAL.requirements * scale, (id) => `- Lists change ${id}. Acceptance: line ${id} names it`);
  write('needs.md', needs.join('\n'));
  numbered(USUAL.documents * scale, (number) => write(`papers/${number}.md`, skills[number].text));
  write('papers/facts.txt', numbered(USUAL.records * scale, (day) => `Release ${day} groups its changes.\n`).join(''));
  write('papers/scan.pdf', pdfOf('Release notes group their changes'));
  // An empty table in place of the machine's own, which may be missing.
  write('bin/crontab', '#!/bin/sh\n');
  fs.chmodSync(path.join(user.project, 'bin/crontab'), 0o755);
  Object.assign(user.env, { EDITOR: 'echo', PATH: path.join(user.project, 'bin') + path.delimiter + user.env.PATH });
  const root = user.install(skills);
  let edits = 0;
  return {
    root,
    editSkill: () =>
      fs.appendFileSync(path.join(root, skills.at(-1 - (edits++ % USUAL.skills)).id, 'SKILL.md'), '\nOne more step.\n'),
    prompts,
    task: prompts[0],
    other: skills[1].id,
    description: DESCRIPTION,
    need: 'Groups the changes of a release',
    reason: 'It decides how the changes are grouped',
    contract: CONTRACT.flatMap((part) => [`--${part}`, `The ${part} of grouping changes`]),
    agent: 'cat "$SKILLWRIGHT_SKILL_DIR/SKILL.md" || true',
  };
}
