import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { importSource } from '../../bench/support/source.mjs';
import { observedSkill } from '../../src/evolve/distill/observed.ts';
import { procedureOf } from '../../src/evolve/mine/procedure.ts';
import { stepsOf } from '../../src/evolve/mine/steps.ts';
import { converse } from '../support/transcripts.js';
import { newUser } from '../support/user.js';
import { allText, plantBackups, SECRET, scriptedModel } from './kit.js';

// These read word lists that only the build makes.
const { nameChore, topicsOf } = await importSource('evolve/mine/naming.ts', 'evolve/wording.ts');

const PRIVATE = new RegExp(`${SECRET}|/home/ann|/work/shop|ann@corp`);

function approved() {
  const user = newUser();
  plantBackups(user);
  const [{ id }] = user.json('mine').proposals;
  expect(user.json('distill', id)).toMatchObject({ exit: 3, error: { code: 'not_approved' } });
  const [{ details }] = user.json('proposal', 'approve', id).proposals;
  return { user, id, heldOut: details.heldOut.map(({ prompt }) => prompt) };
}

describe('distill', () => {
  test('a skill that is generated where a rebound one lay is the only one marked as generated', () => {
    const { user, id } = approved();
    user.skill('~/.claude/skills/db-backup', 'Plots tides.', { name: 'tides' });
    user.json('edit', 'tides', '--pin');
    fs.renameSync(user.path('~/.claude/skills/db-backup'), user.path('~/.claude/skills/tides'));
    user.json('edit', 'tides', '--path', user.path('~/.claude/skills/tides'));
    user.json('distill', id, '--name', 'db-backup');
    user.json('distill', id, '--install', '--yes');
    const marked = user.json('list').skills.map(({ name, generatedAt }) => [name, generatedAt !== undefined]);
    expect(Object.fromEntries(marked)).toEqual({ 'db-backup': true, tides: false });
  });

  test('drafts with no model, installs on consent as generated, and is undone', () => {
    const { user, id, heldOut } = approved();
    user.write('kept/iteration-1/eval.json', {});
    const draft = user.json('distill', id, '--name', 'db-backup', '--workspace', 'kept');
    user.write('kept/iteration-2/eval.json', {});
    expect(draft).toMatchObject({ exit: 0, proof: 'drafted', findings: [] });
    expect(draft.notes.join()).toMatch(/offered for [1-4] of the 4 requests/);
    expect(allText(draft.draft)).not.toMatch(PRIVATE);
    const cases = JSON.parse(user.read(`${draft.workspace}/evals/mined.json`)).evals;
    expect(cases.filter(({ split }) => split === 'held-out').map(({ prompt }) => prompt)).toEqual(heldOut);
    for (const { prompt } of cases)
      expect(user.read(`${draft.draft}/SKILL.md`) + allText(draft.draft)).not.toContain(prompt);
    expect(user.json('distill', id).error.code).toBe('output_exists');
    expect(user.json('distill', id, '--name', 'another', '--install', '--yes').error.code).toBe('output_exists');

    expect(user.json('distill', id, '--install')).toMatchObject({
      exit: 3,
      change: { title: expect.stringContaining('not proven') },
    });
    user.run('distill', id, '--install', '--yes');
    const [installed, ...others] = user.json('list').skills;
    expect([installed.name, others, installed.generatedAt]).toEqual(['db-backup', [], expect.any(String)]);
    expect(user.exists('~/.claude/skills/db-backup/SKILL.md')).toBe(true);
    expect(user.json('mine').missed).toEqual([]);
    user.run('undo', '--yes');
    expect(user.read('~/.skillwright/registry.json')).not.toContain('generatedAt');

    expect(user.json('forget', '--project', '/work/shop', '--yes').erased.minedCases).toBe(1);
    expect(user.exists(`${draft.workspace}/evals/mined.json`)).toBe(false);
    expect([1, 2].map((number) => user.exists(`kept/iteration-${number}`))).toEqual([true, false]);
  });

  test('forget leaves no word of the conversations in our home, though a draft was renamed, installed and undone', () => {
    const { user, id } = approved();
    const first = user.json('distill', id, '--name', 'first');
    const second = user.json('distill', id, '--name', 'second', '--force');
    user.write(`${second.workspace}/candidate-1/second/SKILL.md`, user.read(`${second.draft}/SKILL.md`));
    user.run('distill', id, '--install', '--yes');
    expect(user.json('route', 'dump the database').matches[0].name).toBe('second');
    user.run('undo', '--yes');
    expect(user.json('forget', '--until', '2020-01-01', '--yes')).toMatchObject({ drafts: [], kept: [] });
    expect(user.run('forget', '--all').stdout).toMatch(/any edits of yours:\n {2}~.*second\n/);
    expect([first, second].map(({ draft }) => user.exists(draft))).toEqual([true, true]);

    expect(user.json('forget', '--all', '--yes')).toMatchObject({ erased: { drafts: 4, proposals: 1 }, kept: [] });
    expect(allText(user.path('~/.skillwright'))).not.toMatch(/pg_dump|bucket|s3:/i);
  });

  test("forget lists what is the user's own, and leaves it", () => {
    const { user, id } = approved();
    const { draft } = user.json('distill', id, '--name', 'db-backup', '--workspace', 'mine', '--to', 'claude');
    user.run('distill', id, '--install', '--yes');
    const installed = user.path('~/.claude/skills/db-backup');
    expect(user.json('forget', '--all', '--dry-run')).toMatchObject({ drafts: [], kept: [draft, installed] });
    const registry = '~/.skillwright/registry.json';
    user.write(registry, user.read(registry).replace(/(?<="generatedAt": ?")\d{4}/, '2020'));
    const { to: archived } = user.json('gc', 'db-backup', '--yes').change.files.at(-1);
    const { stdout } = user.run('forget', '--all', '--yes');
    expect(stdout).toContain(`until you delete them:\n  ${draft}\n  ${archived.replace(user.home, '~')}\n`);
    expect(stdout).toContain('The ledger and the history keep the names of those skills');
    expect(user.exists(`${draft}/SKILL.md`)).toBe(true);
    expect(user.json('gc', '--restore', 'db-backup', '--yes').change.status).toBe('applied');
  });

  test('forget erases no work that only has the name of a draft, nor the home of a running agent', () => {
    const { user, id } = approved();
    const { workspace, draft } = user.json('distill', id, '--name', 'db-backup', '--to', 'claude');
    for (const name of ['one', 'two']) user.skill(`~/.claude/skills/${name}`);
    expect(user.json('workflow', 'one', 'two', '--name', 'db-backup', '--to', 'codex', '--install', '--yes').exit).toBe(
      0,
    );
    user.run('undo', '--yes');
    user.skill('~/.claude/skills/db-backup', 'Written by the user in its place.');
    const candidate = user.skill(`${workspace}/candidate-1/db-backup`);
    const [build] = fs.readdirSync(user.path('~/.skillwright/cache'));
    const running = user.write(`~/.skillwright/cache/${build}/host-homes/run-1/settings.json`, {});
    expect(user.json('forget', '--all', '--yes')).toMatchObject({
      drafts: [draft],
      kept: [`${workspace}/candidate-1`],
    });
    expect([candidate, running].map(user.exists)).toEqual([true, true]);
  });

  test('a word that fits any task is no trigger', () => {
    const user = newUser();
    plantBackups(
      user,
      ['orders', 'billing', 'search'].map(
        (name) => `Add a backup of the ${name} database, the password is Harbour77north`,
      ),
    );
    const turn = (_, place) => ({ prompt: `Add button ${place}`, steps: [{ shell: 'ls' }] });
    converse(user, 'claude', Array.from({ length: 20 }, turn));
    const [{ id }] = user.json('mine').proposals;
    expect(user.json('proposal', 'show', id).proposal.details.keywords).toEqual(['backup', 'database']);
  });

  test('a draft has every input and step, and requires the programs of this machine', () => {
    const chore = ['oak', 'elm'].map((name, place) => ({
      project: '/p',
      steps: [
        { tool: 'mcp__books__hours', input: { name, clientId: 1 } },
        { action: 'write', target: `bills/${place}.typ` },
        { action: 'shell', target: `python send.py ${name}@corp.example | tee /home/ann/log` },
        { action: 'shell', target: `ssh ${name} archive-bills` },
      ].flatMap(stepsOf),
    }));
    const procedure = procedureOf(chore);
    const { description, body } = observedSkill({ name: 'bill', keywords: [], procedure });
    expect(description).toContain('edit *.typ');
    expect(procedure.parameters.toSorted()).toEqual(['clientId', 'email', 'name', 'name-2', 'number', 'path']);
    expect(body).toContain('It requires `python`, `tee` and `ssh`.');
    expect(body.match(/(?<=^\d\. ).*`/gm)).toEqual([
      'Call the tool `books_hours clientId=<clientId> name=<name>`',
      'Edit `bills/<number>.typ`',
      'Run `python send.py <email> | tee <path>`',
      'Run `ssh <name-2> archive-bills`',
    ]);
  });

  const choreOf = (prompts, scriptOf) =>
    prompts.map((prompt, place) => ({
      prompt,
      topics: topicsOf(prompt),
      project: '/p',
      steps: stepsOf({ action: 'shell', target: scriptOf(place) }),
    }));

  test.each([
    ['cd /srv/tmp && wipe ./* && cd old && wipe x', ['cd /srv/tmp && wipe ./*', 'cd /srv/tmp && cd old && wipe x']],
    ['cd /srv && cd /p && wipe ./*', ['wipe ./*']],
    ['(cd docs && render all); ship it', ['cd docs && render all', 'ship it']],
    ['DAY=2026-0@-01; TO=/srv/$DAY; B=1; copy $TO', ['DAY=<day> && TO=/srv/$DAY && copy $TO']],
    ['export PGPASSWORD=opensesame; pg_dump shop', ['export PGPASSWORD=[redacted] && pg_dump shop']],
    [
      "psql shop <<'SQL' > a\nDELETE FROM t\n  WHERE n = @;\nSQL",
      ["psql shop << 'END_OF_INPUT' > a\nDELETE FROM t\n  WHERE n = <number>;\nEND_OF_INPUT"],
    ],
    ['sendmail -t <<END\n@ @ @ to\nEND', ['sendmail -t << END_OF_INPUT\n<input>\nEND_OF_INPUT']],
    ['tagger -m "$(cat <<\'EOF\'\nRelease it\nEOF\n)"', ['tagger -m "Release it"']],
    ['rsync /home/ann/a@/ /home/ann/b@/ && wipe /home/ann/a@', ['rsync <path>/ <path-2>/', 'wipe <path>']],
    ['( cd web && render -j$(nproc) ) > log; ship it', ['cd web && render -j$(nproc) > log', 'ship it']],
    ['cd /a && source env && cd /b && render', ['cd /a && source env && cd /b && render']],
    ['cd web && render /p/a.md /print', ['cd web && render <project>/a.md /print']],
    [
      'deploy <<END\nsave <<EOF\nEOF\ncopy ~/a b/c\nEND',
      ['deploy << END_OF_INPUT\nsave <<EOF\nEOF\ncopy <path> b/c\nEND_OF_INPUT'],
    ],
    ['train GPT2Tokenizer Sheet1!A1:C10 -l 16106127360', ['train GPT2Tokenizer Sheet1!A1:C10 -l 16106127360']],
    ['cd / && wipe tmp', ['cd / && wipe tmp']],
    ['cd /p/ && wipe tmp', ['wipe tmp']],
    [`load <<END\n${'/home/ann/reports/a.csv\n'.repeat(100)}END`, ['load << END_OF_INPUT\n<input>\nEND_OF_INPUT']],
    ['7z a sales-2026-0@.7z', ['7z a sales-<date>.7z']],
    ['unlock Wint3rGarden! Base64Encoder Report2026.pdf', ['unlock [redacted] Base64Encoder Report2026.pdf']],
    ['sms 13812345678 +44 20 7946 0958 1767225600', ['sms <phone> <phone-2> 1767225600']],
  ])('the steps of %j can be run as they stand', (script, steps) => {
    const procedure = procedureOf(choreOf(['a', 'b'], (place) => script.replaceAll('@', place + 1)));
    expect(procedure.steps.map(({ text }) => text)).toEqual(steps);
  });

  test('a step keeps the folder that its host ran it in, and a draft shows its input as a block', () => {
    const call = { action: 'shell', target: 'psql <<EOF\nVACUUM;\nEOF', folder: '/p/my db' };
    const procedure = procedureOf([1, 2].map(() => ({ project: '/p', steps: stepsOf(call) })));
    expect(observedSkill({ name: 'tidy', keywords: [], procedure }).body).toContain(
      "1. Run this:\n\n   ```\n   cd 'my db' && psql << END_OF_INPUT\n   VACUUM;\n   END_OF_INPUT\n   ```\n",
    );
  });

  test('a loop stays whole, and a version is one parameter with or without its v', () => {
    const script = (place) =>
      `pack 1.${place}.0\nfor f in *.svg\ndo\n  svgo "$f" # small\n  gzip "$f"\ndone && ship v1.${place}.0`;
    expect(procedureOf(choreOf(['a', 'b'], script)).steps.map(({ text }) => text)).toEqual([
      'pack <version>',
      'for f in *.svg ; do svgo "$f" ; gzip "$f" ; done',
      'ship v<version>',
    ]);
  });

  test.each([
    ['renew-certificate', ['The cert of Zorbulon ran out', 'Renew the certificate'], 'certbot -q'],
    ['refresh-staging-database', ['The new release needs data on staging', 'Refresh the staging database'], 'dbsync'],
    ['compress-image', ['帮我把图片压缩一下', '图片太大了'], 'oxipng'],
    ['rotate-logs', ['The logs are huge', 'Logs again'], 'svc rotate'],
    ['drain-node', ['Drain the node', 'That node needs a kernel patch'], 'kubectl drain; reboot'],
    [
      'rollback-service',
      ['Post a note and roll it back', 'The service is down, post that', 'My service broke'],
      'undeploy',
    ],
    ['merge-contacts', ['Twins again', 'Same for Zorbulon'], 'python merge_contacts.py'],
    ['purge-cache', ['Purge the expired cache', 'It has expired', 'Expired once more, that cache'], 'varnishadm'],
    ['publish-wheel', ['Publish the shop wheel', 'Publish the shop wheel', 'Publish the bank wheel'], 'twine'],
    ['ffmpeg-whisper', ['The usual', 'Once more for Zorbulon'], 'ffmpeg -y; whisper -q'],
  ])('a chore is named by a verb and its object where they can be found: %s', (name, prompts, script) => {
    const works = choreOf(prompts, () => script);
    expect(nameChore(works, procedureOf(works), { uses: () => 0, tasks: 2 }).name).toBe(name);
  });

  test('a model sees the evidence that the user can, and revises a weak draft a bounded number of times', () => {
    const { user, id, heldOut } = approved();
    const written = { description: 'Does things.', body: `Run it in /home/ann/db with ${SECRET}.` };
    const model = scriptedModel(user, written, { hypothesis: 'More words.', edits: [{ find: 'absent', text: 'x' }] });
    const { evidence } = user.json('distill', id, '--evidence');
    expect(user.json('distill', id, ...model.args.slice(2)).error.code).toBe('model_not_allowed');
    const draft = user.json('distill', id, ...model.args, '--rounds', '2');
    const asked = model.asked();
    expect([asked.length, asked[0].includes(evidence), draft.score < 7]).toEqual([3, true, true]);
    expect(asked.join() + allText(draft.draft)).not.toMatch(PRIVATE);
    for (const prompt of heldOut) expect(asked.join()).not.toContain(prompt.slice(0, 25));
  });

  test('a model that fails while it revises leaves the draft, and a dry run says that it asked none', () => {
    const { user, id } = approved();
    const model = scriptedModel(user, { description: 'Backs up.', body: 'Dump it.' }, 'Sorry.');
    expect(user.json('distill', id, ...model.args, '--dry-run').notes.join()).toContain('asks no model');
    expect(user.json('distill', id, ...model.args).error).toMatchObject({
      code: 'unusable_reply',
      hint: expect.stringMatching(/^The draft is in .*backup/),
    });
  });
});

describe('workflow', () => {
  function library() {
    const user = newUser();
    const skill = (name, description, extra) => user.skill(`~/.claude/skills/${name}`, description, { extra });
    skill('transcribe', 'Turns a recording into text.', 'inputs: audio\noutputs: transcript\n');
    skill('summarise', 'Sums up a meeting.', 'inputs: transcript\noutputs: outline\n');
    skill('slides', 'Builds a deck.', 'inputs: outline\noutputs: slides\n');
    skill('dictate', 'Takes dictation.', 'conflicts: transcribe\n');
    return user;
  }

  test('is proposed from a repeated sequence, and written with its hand-offs', () => {
    const user = library();
    const turns = ['transcribe', 'summarise', 'slides'].map((skill) => ({
      prompt: `Now ${skill}`,
      steps: [{ skill }],
    }));
    for (const host of ['claude', 'gemini', 'opencode']) converse(user, host, turns);
    const { proposals } = user.json('mine');
    expect(proposals).toMatchObject([
      { kind: 'workflow', steps: ['transcribe', 'summarise', 'slides'], occurrences: 3 },
    ]);
    user.run('proposal', 'approve', proposals[0].id);
    const draft = user.json('workflow', proposals[0].name, '--install', '--yes');
    expect(draft).toMatchObject({ exit: 0, name: 'transcribe-to-slides', findings: [] });
    expect(user.read(`${draft.target}/SKILL.md`)).toMatch(
      /pass on `transcript`[\s\S]*pass on `outline`[\s\S]*## Failure paths/,
    );
    const lacking = () => user.json('doctor').problems.filter(({ kind }) => kind === 'missing-skill');
    expect(lacking()).toEqual([]);
    user.remove('~/.claude/skills/summarise');
    expect(lacking()).toMatchObject([{ message: 'transcribe-to-slides needs summarise, not installed.' }]);
  });

  test('is withdrawn when a skill has gone, and tells of an order that would fit the other way round', () => {
    const user = library();
    user.skill('~/.claude/skills/record', 'Starts the microphone.', { extra: 'outputs: audio\n' });
    user.skill('~/.claude/skills/listen', 'Plays it.', { extra: 'inputs: audio\n' });
    expect(user.json('workflow', 'listen', 'record', '--dry-run').notes.join()).toContain('check their order');
    const steps = [{ skill: 'record' }, { skill: 'listen' }];
    for (const host of ['claude', 'gemini', 'opencode']) converse(user, host, [{ prompt: 'Try the sound', steps }]);
    expect(user.json('mine').proposals).toHaveLength(1);
    user.remove('~/.claude/skills/listen');
    user.run('mine');
    expect(user.json('workflow').proposals).toEqual([]);
  });

  test('is refused where an output does not fit or two skills conflict', () => {
    const user = library();
    expect(user.json('workflow', 'transcribe', 'slides').error.message).toContain(
      'it takes outline, and is given transcript',
    );
    expect(user.json('workflow', 'transcribe,summarise,dictate').error.message).toContain(
      'transcribe conflicts with dictate',
    );
  });
});
