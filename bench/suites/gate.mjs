// What each of the hook's events costs, and how often the gate would hold up the right and the wrong prompts.
import fs from 'node:fs';
import path from 'node:path';
import { padSkills } from '../support/data.mjs';
import { COMMAND, inPairs, printTable, withUser } from '../support/measure.mjs';
import { importSource } from '../support/source.mjs';

const PAIRS = 31;
const LONG_CONVERSATION = 1000;
const share = (rows, holds) => (100 * rows.filter(holds).length) / rows.length;

function events(user, root, prompts) {
  const send = (session_id, hook_event_name, fields) => user.hook('claude', { session_id, hook_event_name, ...fields });
  const ask = (id, pair) => send(id, 'UserPromptSubmit', { prompt: prompts[(pair * 7) % prompts.length] });
  const tool = (event, tool_name, tool_input) => (pair) => send(`c${pair}`, event, { tool_name, tool_input });
  const [skill] = fs.readdirSync(root);

  ask('long', 0);
  const folder = path.join(user.home, '.skillwright', 'conversations');
  const notes = path.join(folder, fs.readdirSync(folder)[0]);
  fs.writeFileSync(notes, fs.readFileSync(notes, 'utf8').repeat(LONG_CONVERSATION));

  // In this order, so that the tool events meet the tasks that the prompts began.
  const jobs = {
    'A prompt': (pair) => ask(`c${pair}`, pair),
    [`A prompt after ${LONG_CONVERSATION} others`]: (pair) => ask('long', pair),
    'Before a command that looks': tool('PreToolUse', 'Bash', { command: 'git status && ls src | head' }),
    'Before a write': tool('PreToolUse', 'Write', { file_path: 'notes.md', content: 'Text.' }),
    'Before a command that changes': tool('PreToolUse', 'Bash', { command: 'mkdir -p out && npm run build' }),
    'After a skill is loaded': tool('PostToolUse', 'Skill', { skill }),
    'At the end of a turn': (pair) => send(`c${pair}`, 'Stop', { last_assistant_message: 'Done.' }),
  };
  return Object.entries(jobs).map(([Event, ours]) => {
    const { ours: ms, ratio } = inPairs(PAIRS, ours, () => user.node(['-e', '0']));
    return { Event, 'Median, ms': ms, 'Times an empty Node start': ratio };
  });
}

async function judgements(user, queries) {
  const source = await importSource('gate/prompt-kind.ts', 'gate/kind.ts', 'routing/router.ts', 'store/context.ts');
  const router = await source.openRouter(source.createContext({ env: user.env, cwd: user.project }));
  const rows = queries.map(({ prompt, gold }) => {
    const { fire, confidence, matches } = router.route(prompt);
    const offered = matches.filter((match) => match.offered).map((match) => path.basename(path.dirname(match.path)));
    const isTask = source.kindByWording(prompt, false) === 'task';
    return { hasSkill: gold.length > 0, fire, confidence, isTask, isRight: offered.some((id) => gold.includes(id)) };
  });
  router.close();
  const [work, chat] = [true, false].map((hasSkill) => rows.filter((row) => row.hasSkill === hasSkill));
  return [0.4, source.SURE, 0.9].map((least) => {
    const binds = ({ isTask, fire, confidence }) => isTask && fire && confidence >= least;
    return {
      'Least confidence': least,
      'Work read as a task, %': share(work, ({ isTask }) => isTask),
      'Work held up, %': share(work, binds),
      'Of that, with its skill among those named, %': share(work.filter(binds), ({ isRight }) => isRight),
      'Chat held up, %': share(chat, binds),
    };
  });
}

export async function run({ data, skills = data.skills.length }) {
  await withUser(async (user) => {
    const root = user.install(padSkills(data.skills, skills));
    user.run(['config', 'set', 'gate.mode', 'enforce']);
    user.run(['route', 'build the index']);
    user.node([path.join(path.dirname(COMMAND), 'refresh-map.js')]);
    const prompts = data.queries.filter(({ gold }) => gold.length > 0).map(({ prompt }) => prompt);
    printTable(`The hook over ${skills} skills`, events(user, root, prompts));
    printTable('What the gate would hold up', await judgements(user, data.queries));
  });
}
