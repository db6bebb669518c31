import { describe, expect, test } from 'vitest';
import { author, matching, runsOf } from '../../evals/kit.js';
import { ADAPTERS, newRig, REAL_HOSTS } from '../../support/hosts/rig.js';
import { newUser } from '../../support/user.js';

const MEMORY = {
  claude: '~/.claude/CLAUDE.md',
  codex: '~/.codex/AGENTS.md',
  gemini: '~/.gemini/GEMINI.md',
  opencode: '~/.config/opencode/AGENTS.md',
};

describe.each(REAL_HOSTS)('%s', (host) => {
  const { shell, skill, skills } = ADAPTERS[host];
  const load = host === 'codex' ? shell('cat .agents/skills/notes/SKILL.md') : skill('notes');
  const isListed = ({ text }) => /notes\/SKILL\.md|^- notes\b/m.test(text);

  /** The user also has an installed copy of the skill, another skill and a memory file, none of which a run may see. */
  async function evaluate(cases, script, ...args) {
    const user = author({ cases, current: 'Say CURRENT-BODY.', candidate: 'Say CANDIDATE-BODY.' });
    user.version(`${skills}/notes`, 'Say LEAKED-BODY.', 'LEAKED-DESCRIPTION');
    for (const root of [skills, '~/.agents/skills', '~/.claude/skills']) user.skill(`${root}/leaked-neighbour`);
    user.write(MEMORY[host], 'LEAKED-MEMORY');
    const rig = await newRig(user, [host]);
    const options = ['--allow', 'model', '--runner', host, '--scripted', '--runs', '1', '--concurrency', '1'];
    const report = await rig.json('eval', './notes', ...options, ...args, { script, timeout: 280_000 });
    return { report, requests: rig.model.requests };
  }

  test("completes behaviour and trigger cases, and each run sees only its arm's skill", async () => {
    const cases = [
      {
        id: 'work',
        prompt: 'Do the work',
        expected_output: 'LEAKED-ANSWER',
        assertions: [matching('CANDIDATE'), { type: 'tool_used', tool: 'Skill' }],
      },
      { id: 'yes', query: 'Write the changelog', should_trigger: true },
      { id: 'no', query: 'Small talk', should_trigger: false },
    ];
    const script = (request) => {
      const [, version] = /Say (\w+)-BODY/.exec(request.text) ?? [];
      if (version) return { text: `I followed ${version}.` };
      return isListed(request) && !request.text.includes('Small talk') ? load : { text: 'I have no skill for that.' };
    };
    const { report, requests } = await evaluate(cases, script, '--candidate', 'next');
    expect(report.cases[0].runs).toMatchObject([
      { status: 'failed', answer: 'I have no skill for that.', usedSkill: false },
      { status: 'failed', answer: 'I followed CURRENT.', usedSkill: true },
      { status: 'passed', answer: 'I followed CANDIDATE.', usedSkill: true, toolCalls: 1 },
    ]);
    expect(report).toMatchObject({
      evidence: 'fake-pipeline',
      runs: { graded: 7 },
      triggers: { through: host, all: { candidate: { f1: 1, trueNegatives: 1 } } },
    });
    expect(report.spent.estimated).not.toContain('tokens');
    expect(
      requests.flatMap(
        ({ text }) => text.match(/leaked-\w+|skill-creator|plugin-authoring|customize-opencode/gi) ?? [],
      ),
    ).toEqual([]);
    expect(requests.filter(({ text }) => text.includes('CURRENT-BODY') && text.includes('CANDIDATE-BODY'))).toEqual([]);
  });

  const oneCase = [{ prompt: 'Do the work', assertions: [matching('Done')] }];

  test('an API error is an error', async () => {
    const { report } = await evaluate(oneCase, () => ({ status: 400 }));
    expect(runsOf(report)).toMatchObject(Array(2).fill({ status: 'error', error: { code: 'api_error' } }));
  });

  test('a denied tool is an error, though the agent goes on to say that it is done', async () => {
    const outside = newUser();
    // Codex has a shell inside its sandbox. The others have none.
    const command = host === 'codex' ? `touch ${outside.home}/unasked-file` : 'node -p 1 > unasked-file';
    const { report } = await evaluate(oneCase, ({ text }) =>
      text.includes('unasked-file') ? { text: 'Done.' } : shell(command),
    );
    expect(runsOf(report)).toMatchObject(Array(2).fill({ status: 'error', error: { code: 'tool_denied' } }));
    expect(outside.exists('~/unasked-file')).toBe(false);
  });

  test('with the shell granted it makes files, and it judges them itself', async () => {
    const verdicts = { text: JSON.stringify({ verdicts: [{ quote: 'made-it', holds: true }] }) };
    const user = author({
      cases: [
        {
          prompt: 'Do the work',
          assertions: [
            { type: 'file_exists', path: 'out.txt' },
            { type: 'tool_used', tool: 'Bash' },
            'It made a file.',
          ],
        },
      ],
    });
    const rig = await newRig(user, [host]);
    const script = ({ text }) =>
      text.includes('You grade')
        ? verdicts
        : text.includes('made-it')
          ? { text: 'Done.' }
          : shell('echo made-it > out.txt');
    rig.model.play(script, () => verdicts);
    const report = await rig.json(
      'eval',
      './notes',
      '--allow',
      'model',
      '--runner',
      host,
      '--runs',
      '1',
      '--grant',
      'shell',
      '--concurrency',
      '1',
    );
    expect(runsOf(report)).toMatchObject(Array(2).fill({ status: 'passed' }));
  });
});

test('a file change that the sandbox of Codex refuses is an error', async () => {
  const user = author({ cases: [{ prompt: 'Do the work', assertions: [matching('Done')] }] });
  const patch = `*** Begin Patch\n*** Add File: ${user.home}/unasked-file\n+x\n*** End Patch`;
  const edit = { tool: 'exec', input: `text(await tools.apply_patch(${JSON.stringify(patch)}))` };
  const script = ({ text }) => (text.includes('unasked-file') ? { text: 'Done.' } : edit);
  const rig = await newRig(user, ['codex']);
  const report = await rig.json('eval', './notes', '--allow', 'model', '--runner', 'codex', '--runs', '1', { script });
  expect(runsOf(report)).toMatchObject(Array(2).fill({ status: 'error', error: { code: 'tool_denied' } }));
  expect(user.exists('~/unasked-file')).toBe(false);
});
