// The launcher's cost, the speed of changes, and with the real hosts installed what --slim takes out of a request.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { ADAPTERS, newRig, REAL_HOSTS } from '../../test/support/hosts/rig.js';
import { padSkills, tasksIn } from '../support/data.mjs';
import { COMMAND, inPairs, printTable, timed, withUser } from '../support/measure.mjs';

const PROMPT = 'Good morning.';
const PAIRS = 61;

function launcher(user, prompts) {
  user.run(['connect', 'claude', '--yes']);
  user.run(['route', prompts[0]]);
  const settings = JSON.parse(fs.readFileSync(path.join(user.home, '.claude/settings.json'), 'utf8'));
  const { command } = settings.hooks.UserPromptSubmit[0].hooks[0];
  const payloadOf = (pair) => ({
    hook_event_name: 'UserPromptSubmit',
    session_id: `c${pair}`,
    prompt: prompts[pair % prompts.length],
  });
  const throughShell = (pair) =>
    timed(() =>
      spawnSync('/bin/sh', ['-c', command], {
        cwd: user.project,
        env: user.env,
        input: JSON.stringify(payloadOf(pair)),
      }),
    );
  const ways = {
    'Shell, launcher and hook': throughShell,
    'Hook alone': (pair) => user.hook('claude', payloadOf(PAIRS + pair)),
  };
  return Object.entries(ways).map(([way, ours]) => {
    const { ours: ms, ratio } = inPairs(PAIRS, ours, () => user.node(['-e', '0']));
    return { Way: way, 'Median, ms': ms, 'Times an empty Node start': ratio };
  });
}

function commands(user, root) {
  // `connect` puts our own skill among the user's, and `disconnect` takes it away before the plan is applied.
  const ids = fs.readdirSync(root).filter((id) => id !== 'skillwright');
  const steps = ids.map((id) => {
    const file = path.join(root, id, 'SKILL.md');
    const before = fs.readFileSync(file, 'utf8');
    return { kind: 'file', path: file, before, after: `${before}\nOne more line.\n` };
  });
  const plan = path.join(user.base, 'plan.json');
  user.write(plan, JSON.stringify({ version: 1, title: 'Edit every skill', steps }));
  user.run(['list']);
  const jobs = {
    'connect, four hosts': ['connect', ...REAL_HOSTS],
    'connect --slim, two hosts': ['connect', 'claude', 'opencode', '--slim'],
    status: ['status'],
    disconnect: ['disconnect'],
    'apply, an edit to every skill': ['apply', plan],
    'undo of that': ['undo'],
  };
  return Object.entries(jobs).map(([job, args]) => {
    const { ms, megabytes } = user.peak([COMMAND, ...args, '--yes'], { accept: job === 'status' ? [0, 1] : [0] });
    return { Command: job, ms, 'Peak, MB': megabytes };
  });
}

/** A name of 21 characters and a description of 300. */
function generatedSkills(count) {
  return Array.from({ length: count }, (_, place) => {
    const id = `generated-skill-${String(place).padStart(5, '0')}`;
    const description = `Balances ledger ${place} and reports on it. `.repeat(10).slice(0, 299);
    return { id, text: `---\nname: ${id}\ndescription: ${description}.\n---\n\nSteps.\n` };
  });
}

/** What the skills and our wiring add to a host's first request, over the same request with no skill installed. */
async function listCost(host, skills, user) {
  const rig = await newRig(user, [host]);
  const length = async () => (await rig.ask(host, PROMPT)).requests[0].text.length;
  const bare = await length();
  user.install(skills, user.path(ADAPTERS[host].skills));
  const before = await length();
  await rig.run('connect', host, '--yes');
  if (host === 'codex') await rig.approveCodexHooks();
  const wired = await length();
  const { hidden, charactersSaved } = (await rig.json('connect', host, '--slim', '--yes')).connections[0].slim;
  const after = await length();
  return {
    Host: host,
    Hidden: hidden,
    Before: before - bare,
    After: after - bare,
    Saved: wired - after,
    'The plan said': charactersSaved,
  };
}

export async function run({ data, skills }) {
  const prompts = tasksIn(data.queries);
  for (const size of skills ? [skills] : [200, Math.max(2000, data.skills.length)]) {
    await withUser((user) => {
      const root = user.install(padSkills(data.skills, size));
      printTable(`A prompt over ${size} skills`, launcher(user, prompts));
      printTable(`Commands over ${size} skills`, commands(user, root));
    });
  }
  if (skills) return;
  if (!fs.existsSync(ADAPTERS.claude.program)) {
    console.log('\nRun .ci/setup/hosts.sh to measure --slim in the real hosts.');
    return;
  }
  const libraries = {
    '1,000 generated skills': generatedSkills(1000),
    '1,000 skills of the data': padSkills(data.skills, 1000),
  };
  for (const [title, library] of Object.entries(libraries)) {
    const rows = [];
    for (const host of REAL_HOSTS) rows.push(await withUser((user) => listCost(host, library, user)));
    printTable(`Characters added to a request by ${title}`, rows);
  }
}
