// Every command, in an order in which each finds what it needs. `$name` stands for one value of the scene, and a function
// at the end of a row takes more such values from the command's JSON.

/** It looks at the library or our state, and is typed often, so it must answer within five times an empty Node start. */
export const EVERYDAY = 'everyday';
/** It changes nothing. */
const READS = 'reads';
/** It changes something, or fills a cache, so it runs once. */
export const ONCE = 'once';
/** It adds one record, and runs more often in the larger scene, with `$number` counting up. */
export const ADDS = 'adds';
/** The suite starts it and talks to it. */
export const SERVES = 'serves';

const first = (list, holds = () => true) => list.find(holds).id;
const skillProposals = ({ proposals }) => proposals.filter(({ id }) => id.startsWith('skill-'));
const MODEL = '--command $agent --allow model';

export const TOUR = [
  [ONCE, 'route $task', ({ matches }) => ({ skill: first(matches) })],
  [ONCE, 'connect claude codex'],
  [ONCE, 'usage'],
  [ONCE, 'graph'],
  [ONCE, 'doctor'],
  [ONCE, 'mine', (answer) => ({ wanted: first(skillProposals(answer)), unwanted: skillProposals(answer)[1].id })],
  [ADDS, 'feedback $task $number --right $skill'],
  [ADDS, 'config set gc.unusedDays $number'],
  [ONCE, 'config unset gc.unusedDays'],
  [ONCE, 'config edit'],
  [ONCE, 'add extra --label extra'],
  [ONCE, 'edit $skill --pin'],
  [ONCE, 'remove --source extra'],

  [EVERYDAY, ''],
  [EVERYDAY, '--help'],
  [EVERYDAY, 'status'],
  [EVERYDAY, 'route $task'],
  [EVERYDAY, 'list'],
  [EVERYDAY, 'list --tree'],
  [EVERYDAY, 'show $skill'],
  [EVERYDAY, 'graph'],
  [EVERYDAY, 'recommend $task'],
  [EVERYDAY, 'feedback --list'],
  [EVERYDAY, 'config list'],
  [EVERYDAY, 'config get gate.mode'],
  [EVERYDAY, 'lint $root'],
  [EVERYDAY, 'doctor'],
  [EVERYDAY, 'doctor $skill'],
  [EVERYDAY, 'doctor $skill $task'],
  [EVERYDAY, 'score $skill'],
  [EVERYDAY, 'usage'],
  [EVERYDAY, 'history'],
  [EVERYDAY, 'proposal list'],
  [EVERYDAY, 'proposal show $wanted'],
  [EVERYDAY, 'schedule status'],
  [READS, 'completion bash'],
  [READS, 'compliance'],
  [READS, 'gc --dry-run'],
  [READS, 'doctor --fix --dry-run'],
  // Only their plans: the system's scheduler is not the scratch user's.
  [READS, 'schedule install --dry-run'],
  [READS, 'schedule remove --dry-run'],

  [ONCE, 'proposal approve $wanted'],
  [ONCE, 'proposal reject $unwanted'],
  [ONCE, 'distill $wanted'],
  [ONCE, 'workflow $skill $other --name both'],
  [ONCE, 'schedule run'],

  [ONCE, 'new notes --description $description'],
  [ONCE, 'requirement import needs.md'],
  [ADDS, 'requirement add $need $number --accept $need'],
  [ONCE, 'requirement clarify R1 --priority P1'],
  [ONCE, 'requirement waive R2 --reason $reason'],
  [READS, 'requirement check'],
  [READS, 'requirement list'],
  [ONCE, 'source add papers extra'],
  [ONCE, 'source skills $root --query $task'],
  [ONCE, 'source assess'],
  [ONCE, 'source decide *.md --as reject --reason $reason'],
  [READS, 'source list'],
  [READS, 'source audit'],
  [ONCE, 'source remove extra'],
  [ONCE, 'corpus build papers'],
  [ONCE, 'corpus ocr papers/scan.pdf --pages 1'],
  [READS, 'corpus query $task'],
  [READS, 'corpus status'],
  [ADDS, 'evidence add $need $number --source papers/facts.txt --line $number'],
  [ONCE, 'evidence judge E1 --changes $reason --novel $reason'],
  [ONCE, 'evidence contract group --card E1 $contract'],
  [READS, 'evidence list'],
  [READS, 'evidence check'],
  [READS, 'evidence capability group'],
  [ONCE, 'corpus remove papers/scan.pdf'],

  // Before the tests, since only a later receipt verifies a lesson.
  [ADDS, 'lesson record $need --skill ./notes --step $number', ({ lesson }) => ({ lesson: lesson.id })],
  [ONCE, 'test'],
  [ONCE, 'audit import notes-workspace/report.json'],
  [ONCE, 'audit review R3 --by bench --notes $reason'],
  [ONCE, 'audit link R1 SKILL.md'],
  [READS, 'audit'],
  [ONCE, 'lesson verify $lesson --receipt notes/unit'],
  [EVERYDAY, 'lesson query $need'],
  [READS, 'lesson graph'],
  [ONCE, 'lesson propose $lesson'],
  [ONCE, 'discover'],
  [READS, 'discover verify'],
  [ADDS, 'progress record $need $number'],
  [ONCE, 'progress project'],
  [READS, 'progress resume'],
  [READS, 'progress verify'],
  [ONCE, 'improve ./notes'],
  [ONCE, `eval ./notes --candidate next ${MODEL}`],
  [ONCE, 'promote ./notes'],
  [SERVES, 'worker'],
  [SERVES, 'serve'],
  [SERVES, 'ui'],

  [ONCE, 'pack notes --out out'],
  [READS, 'verify out/notes.skill'],
  [ONCE, 'publish ./notes --to ./published'],
  [ONCE, 'install out/notes.skill'],
  [ONCE, 'undo'],
  [ONCE, 'disconnect --save-plan plan.json'],
  [ONCE, 'apply plan.json'],
  [ONCE, 'forget --all'],
];

/** The commands of an outline, as `completion --json` gives it, that have no row. A group needs none of its own. */
export function commandsLeftOut({ commands }, above = '') {
  return commands.flatMap((command) => {
    const name = `${above}${command.name} `;
    if (command.commands.length > 0) return commandsLeftOut(command, name);
    return TOUR.some(([, line]) => `${line} `.startsWith(name)) ? [] : [name.trim()];
  });
}
