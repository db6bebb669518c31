import { expect, test } from 'vitest';
import { allText, SECRET } from '../evolve/kit.js';
import { ADAPTERS, newRig } from '../support/hosts/rig.js';
import { converse, daysAgo } from '../support/transcripts.js';
import { newUser } from '../support/user.js';

const PROMPTS = [
  `Archive the harbour logs, token ${SECRET}`,
  'Pack the marina logs into an archive',
  'Make an archive of the quay logs',
];

test('a repeated chore becomes a skill that is offered, then retired, then restored', async () => {
  const user = newUser();
  const rig = await newRig(user, ['claude']);
  const { shell } = ADAPTERS.claude;
  for (const [place, name] of ['harbour', 'marina', 'quay'].entries()) {
    user.write(`${name}/day.log`, 'Calm.');
    const script = [shell(`tar czf ${name}.tgz ${name}`), shell(`sha256sum ${name}.tgz > ${name}.sum`)];
    await rig.ask('claude', PROMPTS[place], { script, args: ['--allowedTools', 'Bash'] });
    expect(user.exists(`${name}.sum`)).toBe(true);
  }

  const { proposals } = await rig.json('mine');
  expect(proposals).toMatchObject([
    { occurrences: 3, heldOut: 1, steps: ['tar czf <name>.tgz <name>', 'sha256sum <name>.tgz > <name>.sum'] },
  ]);
  const [{ id, name }] = proposals;
  await rig.run('proposal', 'approve', id);
  const { draft } = await rig.json('distill', id);

  const script = ({ text }) => {
    const verdicts = Array(3).fill({ quote: 'Done.', holds: true });
    return { text: text.includes('"verdicts"') ? JSON.stringify({ verdicts }) : 'Done.' };
  };
  const options = [
    '--allow',
    'model',
    '--runner',
    'claude',
    '--scripted',
    '--runs',
    '1',
    '--split',
    'held-out',
    '--concurrency',
    '1',
  ];
  rig.model.play(script, script);
  const report = await rig.json('eval', draft, ...options, { timeout: 280_000 });
  expect(report).toMatchObject({ evidence: 'fake-pipeline', runs: { graded: report.runs.planned } });
  expect(JSON.stringify([rig.model.requests, rig.model.asides])).not.toContain(SECRET);

  // A scripted model proves nothing, and the install says so.
  expect(await rig.json('distill', id, '--install', '--yes')).toMatchObject({ exit: 0, proof: 'drafted' });
  await rig.run('connect', 'claude', '--yes');
  const offer = new RegExp(`Skillwright suggests.*\\n- ${name}`);
  const sent = async () => (await rig.ask('claude', 'Archive the dock logs')).requests[0].text;
  expect(await sent()).toMatch(offer);

  // Forty days pass, with other work going on.
  const registry = user.read('~/.skillwright/registry.json');
  user.write(
    '~/.skillwright/registry.json',
    registry.replace(/(?<="generatedAt": ?")[^"]+/, new Date(daysAgo(40)).toISOString()),
  );
  for (let day = 40; day > 0; day--)
    converse(user, 'claude', [{ prompt: 'Hello.' }], { at: daysAgo(day), project: user.project });
  const [retirement] = (await rig.json('gc', '--propose')).proposals;
  expect((await rig.json('proposal', 'approve', retirement, '--yes')).exit).toBe(0);
  expect(await sent()).not.toMatch(offer);

  await rig.run('undo', '--yes');
  expect(await sent()).toMatch(offer);
  expect(allText(user.path('~/.skillwright')) + allText(user.path('~/.claude/skills'))).not.toContain(SECRET);
}, 600_000);
