import path from 'node:path';
import { valueAt } from '../../files/data.js';
import { asFlag } from '../../skill/fields.js';
import { formatNumber, oneLine } from '../../text/format.js';
import { sum } from '../../text/tally.js';
import { DAY_MS } from '../../text/time.js';
import { firstPositive, type Lister, type Loaded, OVER_BUDGET, type Setting, type Showing, WHOLE } from '../listing.js';
import { settingsLayers } from './config.js';
import { claude } from './host.js';

const HEADING = 'The following skills are available for use with the Skill tool:\n\n'.length;
/** What its built-in skills take of the budget, and what is left of that when they are switched off. */
const BUILT_IN = { on: 6450, off: 250 };
const DEFAULT_FRACTION = 0.01;
const MAX_DESCRIPTION = 1536;
const SMALL_WINDOW = /haiku|claude-3|-4(?:-[0-5])?(?:-\d{8})?$/;
const WEEK_MS = 7 * DAY_MS;

interface Entry {
  skill: Loaded;
  /** The lengths of its line, with the line end. */
  bare: number;
  full: number;
  showing: Showing;
}

function withholding({ frontmatter }: Loaded): string | undefined {
  if (asFlag(frontmatter['disable-model-invocation'])) return 'disable-model-invocation';
  return frontmatter.paths ? 'listed only around the files in "paths"' : undefined;
}

function entryOf(skill: Loaded, limit: number, isNameOnly: boolean): Entry {
  const reason = withholding(skill);
  if (reason) return { skill, bare: 0, full: 0, showing: { as: 'withheld', reason, isByChoice: true } };
  const { name: ownName, when_to_use: when } = skill.frontmatter;
  const alias =
    typeof ownName === 'string' && ownName !== skill.name && !skill.name.includes(':') ? ` (${ownName})` : '';
  const bare = `- ${skill.name}${alias}\n`.length;
  if (isNameOnly)
    return {
      skill,
      bare,
      full: bare,
      showing: { as: 'name-only', reason: 'set so in skillOverrides', isByChoice: true },
    };
  const text = oneLine(when ? `${skill.description} - ${when}` : skill.description).replace(/[<>]/g, '&lt;');
  const showing: Showing =
    text.length > limit ? { as: 'shortened', reason: `cut at ${formatNumber(limit)} characters` } : WHOLE;
  return { skill, bare, full: bare + 2 + Math.min(text.length, limit), showing };
}

/** How much each skill has been used of late, by the host's own count. */
function usageOf({ context, files }: Setting): (name: string) => number {
  const folder = context.env.CLAUDE_CONFIG_DIR ? claude.home(context) : context.userHome;
  const usage = valueAt(files.read(path.join(folder, '.claude.json'), 'json'), 'skillUsage');
  return (name) => {
    const weeks = (context.now() - Number(valueAt(usage, name, 'lastUsedAt'))) / WEEK_MS;
    return Number(valueAt(usage, name, 'usageCount')) * Math.max(0.5 ** weeks, 0.1) || 0;
  };
}

const SCOPE_ORDER = ['system', 'user', 'project', 'plugin'];
const inListOrder = ({ skill: a }: Entry, { skill: b }: Entry): number =>
  SCOPE_ORDER.indexOf(a.scope) - SCOPE_ORDER.indexOf(b.scope) || (a.name < b.name ? -1 : 1);

/** Every name is listed. Descriptions go to the most used skills, then down the list, for as long as they fit. */
export const listForClaude: Lister = (skills, setting) => {
  const { context, files, projectFolders } = setting;
  const layers = settingsLayers(context, files, projectFolders);
  const chosen = (...keys: string[]): unknown =>
    layers.map((layer) => valueAt(layer, ...keys)).findLast((value) => value !== undefined);
  const variable = (name: string): unknown => chosen('env', name) ?? context.env[name];
  const model = variable('ANTHROPIC_MODEL') ?? chosen('model');
  const isSmall = SMALL_WINDOW.test(String(model)) && !String(model).endsWith('[1m]');
  const windowCharacters = isSmall ? 800_000 : 3_000_000;
  const fraction = firstPositive(chosen('skillListingBudgetFraction')) ?? DEFAULT_FRACTION;
  const budget = firstPositive(variable('SLASH_COMMAND_TOOL_CHAR_BUDGET')) ?? Math.round(windowCharacters * fraction);
  const limit = firstPositive(chosen('skillListingMaxDescChars')) ?? MAX_DESCRIPTION;

  const entries = skills.map((skill) =>
    entryOf(skill, limit, skill.scope !== 'plugin' && chosen('skillOverrides', skill.name) === 'name-only'),
  );
  let used =
    (chosen('disableBundledSkills') === true ? BUILT_IN.off : BUILT_IN.on) + sum(entries.map(({ bare }) => bare));
  const usageOfName = usageOf(setting);
  const byUse = entries.map((entry) => ({ entry, usage: usageOfName(entry.skill.name) }));
  for (const { entry } of byUse.sort((a, b) => b.usage - a.usage || inListOrder(a.entry, b.entry))) {
    const extra = entry.full - entry.bare;
    if (extra > 0 && used + extra > budget) entry.showing = { as: 'name-only', reason: OVER_BUDGET };
    else used += extra;
  }
  const assumes = `${model ?? 'its default model'}, with a window of ${isSmall ? '200,000' : 'a million'} tokens`;
  return { showings: entries.map(({ showing }) => showing), characters: HEADING + used, budget, assumes };
};
