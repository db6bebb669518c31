import { Option } from 'commander';
import { parseHost } from '../../hosts/table.js';
import { filterSkills } from '../../library/find.js';
import { loadLibrary } from '../../library/library.js';
import { SCOPES, type Skill } from '../../library/skill.js';
import { count, formatNumber } from '../../text/format.js';
import { diagnosticLines } from '../diagnostics.js';
import type { MapOptions } from '../map-views.js';
import { oneOf } from '../options.js';
import type { Define } from '../session.js';
import { style, table } from '../terminal.js';

const SHOWN = 200;

function listing(skills: readonly Skill[], all: boolean): string[] {
  const shown = all ? skills : skills.slice(0, SHOWN);
  // Only an id tells two skills of one name apart.
  const label = ({ id, name }: Skill, place: number): string =>
    skills[place - 1]?.name === name || skills[place + 1]?.name === name ? `${name} (${id})` : name;
  const rows = shown.map((skill, place) => [
    style.bold(label(skill, place)),
    style.dim(skill.scope),
    skill.description,
  ]);
  const next =
    shown.length < skills.length
      ? `${formatNumber(skills.length - shown.length)} more: add --all, or narrow with --host, --scope or --tag.`
      : 'Read one with `skillwright show NAME`.';
  return [`${count(skills.length, 'skill')}.`, '', table(rows, { fit: true }), '', next];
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
    .addHelpText('after', '\nExamples:\n  skillwright list --host claude\n  skillwright list --tree --packages')
    .action(async (options: MapOptions) => {
      const library = loadLibrary(session.context);
      const { skills: found, diagnostics } = library;
      const skills = filterSkills(found, options);
      const none =
        found.length > 0
          ? `None of your ${count(found.length, 'skill')} fits that filter.`
          : 'No skills found. Put one in ~/.agents/skills/NAME/SKILL.md, or name a folder with --root.';
      const lines = (): string[] => (skills.length > 0 ? listing(skills, options.all === true) : [none]);
      if (options.tree || options.brief || options.capabilities || options.packages)
        await (await import('../map-views.js')).presentMap(session, library, skills, options, lines);
      else session.present({ skills, diagnostics }, () => [...lines(), ...diagnosticLines(diagnostics)].join('\n'));
    });
};
