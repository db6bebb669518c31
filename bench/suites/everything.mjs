// Every command, hook event, MCP tool and page, at a usual size and ten times that. It fails if one has no row, or if an
// everyday one is too slow. SCALES chooses the sizes, as in SCALES=1.
import { furnish, USUAL, writeNotes } from '../support/household.mjs';
import {
  COMMAND,
  FINE_OR_PROBLEM,
  HOOK,
  inPairs,
  isInstalled,
  median,
  printTable,
  withUser,
} from '../support/measure.mjs';
import { SERVERS } from '../support/servers.mjs';
import { importSource } from '../support/source.mjs';
import { ADDS, commandsLeftOut, EVERYDAY, ONCE, SERVES, TOUR } from '../support/tour.mjs';

const SCALES = (process.env.SCALES ?? '1,10').split(',').map(Number);
const MOST_STARTS = 5;
const PAIRS = 7;
const EDITS = 21;

/** The first run gives the memory and warms the caches; the rest take turns with an empty Node start. */
function repeated(user, argsOf, optionsOf, pairs) {
  const { megabytes } = user.peak(argsOf(0), optionsOf(0));
  const ours = (pair) => user.node(argsOf(pair + 1), optionsOf(pair + 1));
  const { ours: ms, ratio } = inPairs(pairs, ours, () => user.node(['-e', '0']));
  return { ms, megabytes, ratio };
}

function commandRow(user, known, scale, [kind, line, remember]) {
  const words = line.split(' ').filter(Boolean);
  const argsOf = (number) => [
    COMMAND,
    ...words.flatMap((word) => (word.startsWith('$') ? { ...known, number: `${number + 1}` }[word.slice(1)] : word)),
  ];
  const name = line.replace(/\$(\w+)/g, (_, value) => value.toUpperCase()) || 'no command';
  if (line.startsWith('corpus ocr') && !isInstalled('tesseract'))
    return { name: `${name}: not run, for want of tesseract` };
  if (kind === EVERYDAY) {
    const figures = repeated(user, argsOf, () => FINE_OR_PROBLEM, PAIRS);
    const afterEdit = () => {
      known.editSkill();
      return user.node(argsOf(0), FINE_OR_PROBLEM);
    };
    return { name, kind, ...figures, edited: inPairs(EDITS, afterEdit, () => user.node(['-e', '0'])) };
  }
  if (kind !== ONCE && kind !== ADDS) return { name, kind, ...repeated(user, argsOf, () => FINE_OR_PROBLEM, 1) };
  const runs = Array.from({ length: kind === ADDS ? USUAL.records * scale : 1 }, (_, number) =>
    user.peak([...argsOf(number), '--json', '--yes'], FINE_OR_PROBLEM),
  ).slice(-USUAL.records);
  const answer = JSON.parse(runs.at(-1).stdout);
  if (answer.error) throw new Error(`${line}: ${answer.error.message}`);
  Object.assign(known, remember?.(answer));
  return { name, kind, ms: median(runs.map(({ ms }) => ms)), megabytes: runs.at(-1).megabytes };
}

function hookRows(user, { prompts, skill }, events) {
  const payloads = {
    prompt: (run) => ({ prompt: prompts[run % prompts.length] }),
    beforeTool: () => ({ tool_name: 'Bash', tool_input: { command: 'mkdir -p out && npm run build' } }),
    afterTool: () => ({ tool_name: 'Skill', tool_input: { skill } }),
    toolFailure: () => ({ tool_name: 'Bash', tool_input: { command: 'npm run build' } }),
    stop: () => ({ last_assistant_message: 'Done.' }),
    // Last, since it leaves a scan of the transcripts running.
    start: () => ({ source: 'startup' }),
  };
  const missing = Object.keys(events).find((moment) => !payloads[moment]);
  if (missing) throw new Error(`The hook event ${missing} has no row.`);
  return Object.entries(payloads).map(([moment, fieldsOf]) => {
    const sent = { cwd: user.project, hook_event_name: events[moment] };
    const optionsOf = (run) => ({ input: JSON.stringify({ ...sent, session_id: `c${run}`, ...fieldsOf(run) }) });
    const figures = repeated(user, () => [HOOK, 'claude'], optionsOf, 3 * PAIRS);
    return { name: `hook ${events[moment]}`, kind: EVERYDAY, ...figures };
  });
}

async function tour(user, data, scale) {
  const { DIALECTS } = await importSource('hosts/dialects.ts');
  const known = furnish(user, data, scale);
  const rows = [];
  for (const row of TOUR) {
    const [kind, line] = row;
    if (line === 'serve') rows.push(...hookRows(user, known, DIALECTS.find(({ host }) => host === 'claude').events));
    rows.push(...(kind === SERVES ? await SERVERS[line](user, known) : [commandRow(user, known, scale, row)]));
    if (line.startsWith('new ')) writeNotes(user, scale);
  }
  return rows;
}

export async function run({ data }) {
  const { outline } = await withUser((user) => JSON.parse(user.run(['completion', 'bash', '--json']).stdout));
  const leftOut = commandsLeftOut(outline);
  if (leftOut.length > 0) throw new Error(`These commands have no row in support/tour.mjs: ${leftOut.join(', ')}.`);

  const tours = [];
  for (const scale of SCALES) tours.push(await withUser((user) => tour(user, data, scale)));
  const cellsOf = ({ ms, megabytes, ratio, kind, edited }, scale) => ({
    [`${scale}x, ms`]: ms,
    ...(scale === 1 && { 'Node starts': kind === EVERYDAY ? ratio : undefined }),
    [`${scale}x, after an edit, ms`]: edited?.ours,
    ...(scale === 1 && { 'After an edit, Node starts': edited?.ratio }),
    [`${scale}x, MB`]: megabytes && Math.round(megabytes),
  });
  printTable(
    `Everything, at ${SCALES.join(' and ')} times ${USUAL.skills} skills`,
    tours[0].map(({ name, kind }, place) =>
      Object.assign({ What: name, Kind: kind }, ...tours.map((rows, which) => cellsOf(rows[place], SCALES[which]))),
    ),
  );
  const isSlow = ({ kind, ratio, edited }) => kind === EVERYDAY && Math.max(ratio, edited?.ratio ?? 0) > MOST_STARTS;
  const slow = tours[SCALES.indexOf(1)]?.filter(isSlow) ?? [];
  if (slow.length === 0) return;
  console.error(`\nOver ${MOST_STARTS} empty Node starts: ${slow.map(({ name }) => name).join(', ')}.`);
  process.exitCode = 1;
}
