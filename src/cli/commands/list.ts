import { Option } from 'commander';
import { parseHost } from '../../hosts/table.js';
import { filterSkills } from '../../library/filter.js';
import { type Listing, recallListing } from '../../library/recall.js';
import { isPlacedByUs, SCOPES, type Skill } from '../../library/skill.js';
import { copiesOf } from '../../routing/map/copies.js';
import { count, formatNumber } from '../../text/format.js';
import { diagnosticLines } from '../diagnostics.js';
import type { MapOptions } from '../map-views.js';
import { examples, oneOf } from '../options.js';
import type { Define, Session } from '../session.js';
import { style, table } from '../terminal.js';

const SHOWN = 200;

function markOf({ enabled, withheld }: Skill): string {
  if (enabled === false) return style.yellow(', disabled');
  return withheld ? style.yellow(', withheld') : '';
}

function listing(found: readonly Skill[], all: boolean): string[] {
  // The copies that we made for several hosts share a row, unless the row would differ.
  const skills = copiesOf(found, (skill) => (isPlacedByUs(skill) ? skill.scope + markOf(skill) : skill.id));
  const shown = all ? skills : skills.slice(0, SHOWN);
  // Only an id tells two skills of one name apart.
  const label = ({ id, name }: Skill, place: number): string =>
    skills[place - 1]?.[0].name === name || skills[place + 1]?.[0].name === name ? `${name} (${id})` : name;
  const rows = shown.map(([skill, ...copies], place) => [
    style.bold(label(skill, place)),
    style.dim(copies.length > 0 ? `${skill.scope}, ${copies.length + 1} copies` : skill.scope) + markOf(skill),
    skill.description,
  ]);
  const next =
    shown.length < skills.length
      ? `${formatNumber(skills.length - shown.length)} more: add --all, or narrow with --host, --scope or --tag.`
      : 'Read one with `skillwright show NAME`.';
  const total = skills.length < found.length ? `, or ${formatNumber(found.length)} with their copies` : '';
  return [`${count(skills.length, 'skill')}${total}.`, '', table(rows, { fit: true }), '', next];
}

function lines(found: readonly Skill[], skills: readonly Skill[], { all }: MapOptions): string[] {
  if (skills.length > 0) return listing(skills, all === true);
  if (found.length > 0) return [`None of your ${count(found.length, 'skill')} fits that filter.`];
  return ['No skills found. Put one in ~/.agents/skills/NAME/SKILL.md, or name a folder with --root.'];
}

async function presentList(session: Session, options: MapOptions): Promise<void> {
  const json = await recallListing(session.context);
  if (session.options.json && !(options.host || options.scope || options.tag)) return session.present(json, () => '');
  const { skills: found, diagnostics }: Listing = JSON.parse(json.toString());
  const skills = filterSkills(found, options);
  session.present({ skills, diagnostics }, () =>
    [...lines(found, skills, options), ...diagnosticLines(diagnostics)].join('\n'),
  );
}

/** The other views load far more than the plain list needs. */
async function presentViews(session: Session, options: MapOptions): Promise<void> {
  const [{ loadLibrary }, { presentMap }] = await Promise.all([
    import('../../library/library.js'),
    import('../map-views.js'),
  ]);
  const library = loadLibrary(session.context);
  const skills = filterSkills(library.skills, options);
  await presentMap(session, library, skills, options, () => lines(library.skills, skills, options));
}

export const define: Define = (command, session) => {
  command
    .description('list the skills that you have')
    .option('--host <host>', 'only those that this host sees', parseHost)
    .option('--scope <scope>', `only those of one scope: ${SCOPES.join(', ')}`, oneOf(SCOPES))
    .option('--tag <tag>', 'only those with this tag')
    .option('--all', `print every skill, not the first ${SHOWN}`)
    .addOption(new Option('--tree', 'group them by function, with MCP servers and slash commands').conflicts('brief'))
    .option('--brief', 'print a compact index: each name with its rarest words')
    .option('--capabilities', 'list MCP servers and slash commands too')
    .option('--packages', 'list those, and global npm and Python packages too')
    .addHelpText('after', examples('list --host claude', 'list --tree --packages'))
    .action(async (options: MapOptions) => {
      if (options.tree || options.brief || options.capabilities || options.packages)
        await presentViews(session, options);
      else await presentList(session, options);
    });
};
