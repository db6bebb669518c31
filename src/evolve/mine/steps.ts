// Turns a tool call of any host into steps that can be compared.
import path from 'node:path';
import type { Call, Result } from '../../hosts/events.js';
import { fields, text } from '../../hosts/records.js';
import { shorten } from '../../text/format.js';
import { editedBy, isBareWord, jobOf, TIERS, type Tier, tierOf, withoutNumbers } from './programs.js';
import { type Situation, situatedStatementsOf } from './script.js';
import { invocationsOf, pipelinesIn, withoutTrimmings } from './shell.js';

export interface Step extends Situation {
  kind: 'command' | 'edit' | 'tool';
  /** The job that it does, whatever its arguments: `git tag`, `edit changelog.md`. */
  name: string;
  tier: Tier;
  /** Its first argument, where that may be a subcommand of a program that we do not know. */
  lead?: string;
  /** Its options and arguments, which tell two uses of one program apart. */
  details: string[];
  /** The command as it was typed, the file, or the tool with the names of its inputs. */
  text: string;
  /** Present if it failed: the line that says why, which may be empty. */
  error?: string;
}

const SOURCE_FILE = /\.(?:[cm]?[jt]sx?|py|go|rs|java|kt|rb|php|cs|c|cc|cpp|h|swift|scala|vue|svelte|s?css|html)$/i;
const MAX_DETAILS = 12;
const MAX_ERROR_LENGTH = 160;
const MAX_TEXT_LENGTH = 600;
/** The tools by which an agent searches, plans and delegates. */
const HOUSEKEEPING =
  /^(?:grep|glob|ls|list|find|read|view|search|codesearch|toolsearch|todo|task|agent|ask|question|update|enter|exit|bashoutput|kill|spawn|wait|close|send|save|lsp|write_(?:todos|stdin))|web_?search|skillwright/;
const ERROR_LINE = /^.*(?:error|fail|fatal|denied|cannot|not found|no such|unable|expired|refused|错误|失败).*$/im;
/** What a host writes around a command's own output: its status, a field with nothing to tell, or a tag. */
const STATUS_LINE =
  /^(?:exit code|process exited|wall time|chunk id|original token count|command:|directory:|output:|process group pgid:|[a-z ]+: \((?:none|empty)\)|<\/?\w+>\s*$).*$/gim;

export const isSourceFile = (file: string): boolean => SOURCE_FILE.test(file);

function detailsOf(args: readonly string[]): string[] {
  const parts = args.flatMap((word) => (word.startsWith('-') ? word.split('=') : word.split(/[\s/:=,]+/)));
  return [
    ...new Set(parts.filter(Boolean).map((part) => withoutNumbers(part).replace(/^.+(?=\.\w{2,4}$)/, '*'))),
  ].slice(0, MAX_DETAILS);
}

/** A pipeline is named for the program in it that says the most. */
function commandStep(pipeline: readonly string[], shown: readonly string[]): Step[] {
  const invocations = invocationsOf(pipeline.join(' '));
  const [edited] = invocations.length === 1 && pipeline[0] !== 'ssh' ? invocations.map(editedBy) : [];
  if (edited) return editStep(edited);
  const jobs = invocations.map((invocation) => {
    const job = jobOf(invocation);
    return { ...job, tier: tierOf(job.name, invocation) };
  });
  const [main, ...others] = jobs.sort((a, b) => TIERS.indexOf(b.tier) - TIERS.indexOf(a.tier));
  if (!main || main.tier === 'idle') return [];
  const { name, tier, rest } = main;
  const helpers = others.filter((job) => job.tier !== 'idle').map((job) => job.name);
  const lead = !name.includes(' ') && isBareWord(rest[0] ?? '') ? rest[0] : undefined;
  const details = [...helpers, ...detailsOf(rest)];
  return [{ kind: 'command', name, tier, lead, details, text: withoutTrimmings(shown).slice(0, MAX_TEXT_LENGTH) }];
}

/** A command in a loop makes no sense without it, so each is shown as the whole, if that is short enough. */
function statementSteps({ words, ...situation }: Situation & { words: string[] }): Step[] {
  const isShort = words.join(' ').length <= MAX_TEXT_LENGTH;
  return pipelinesIn(words)
    .flatMap((pipeline) => commandStep(pipeline, isShort ? words : pipeline))
    .map((step) => (step.kind === 'command' ? Object.assign(step, situation) : step));
}

function editStep(file: string): Step[] {
  const { dir, base, ext } = path.posix.parse(file.replaceAll('\\', '/').toLowerCase());
  const details = [`${path.posix.basename(dir)}/*${ext}`];
  return base ? [{ kind: 'edit', name: `edit ${withoutNumbers(base)}`, tier: 'routine', details, text: file }] : [];
}

/** Each host joins a server's name and a tool's in its own way. */
function toolStep({ tool, input }: Call): Step[] {
  const name = tool
    .toLowerCase()
    .replace(/^mcp[_:.]+/, '')
    .replace(/[_:./]+/g, '_');
  if (!name || name.includes('skillwright') || (!/^mcp/i.test(tool) && HOUSEKEEPING.test(name))) return [];
  if (/^web_?fetch$/.test(name)) {
    const { url, prompt } = fields(input);
    const [address, site] = /https?:\/\/([^\s/]+)\S*/.exec(text(url) || text(prompt)) ?? [];
    return site
      ? [{ kind: 'tool', name: `fetch ${site}`, tier: 'routine', details: [], text: `fetch ${address}` }]
      : [];
  }
  const details = Object.keys(fields(input)).sort().slice(0, MAX_DETAILS);
  return [
    {
      kind: 'tool',
      name,
      tier: 'special',
      details,
      text: [name, ...details.map((key) => `${key}=<${key}>`)].join(' '),
    },
  ];
}

function reasonIn(output = ''): string {
  const said = output.replace(STATUS_LINE, (line) =>
    /^output:(?! \(empty\))/i.test(line) ? line.slice('output:'.length) : '',
  );
  return shorten(ERROR_LINE.exec(said)?.[0] ?? said.trim().split('\n', 1)[0] ?? '', MAX_ERROR_LENGTH);
}

/** To run a script that the task itself wrote or changed is to try it out, which is routine. */
export function withTrialsAsRoutine(steps: readonly Step[]): Step[] {
  // Without its ending, since what is run may have been compiled from what was edited.
  const stemOf = (name: string): string => withoutNumbers(name).replace(/\.\w+$/, '.');
  const names = new Set(steps.map(({ name }) => stemOf(name)));
  return steps.map((step) =>
    step.tier === 'special' && names.has(`edit ${stemOf(step.name)}`) ? { ...step, tier: 'routine' } : step,
  );
}

/** A call that was refused did not run. Of a script that failed, the last step is taken to be the one that did. `folder` is where it ran, if not in the project. */
export function stepsOf(call: Call & Result & { folder?: string }): Step[] {
  const { action, target, outcome, output, folder } = call;
  if (outcome === 'denied' || action === 'read' || action === 'skill') return [];
  const steps =
    action === 'shell'
      ? situatedStatementsOf(target, folder).flatMap(statementSteps)
      : action === 'write'
        ? editStep(target)
        : toolStep(call);
  const last = steps.at(-1);
  if (last && outcome === 'failed') last.error = reasonIn(output);
  return steps;
}
