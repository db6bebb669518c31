import { loadLibrary } from '../../library/library.js';
import type { Context } from '../../store/context.js';
import { count } from '../../text/format.js';
import { problemsSection, type Section } from './section.js';

export function withheldSection(context: Context): Section {
  const skills = loadLibrary(context)
    .skills.filter(({ withheld }) => withheld)
    .map(({ id, name, path, hazard }) => ({
      id,
      name,
      path,
      message: `${name}: ${hazard?.message}`,
      hint: `Read ${path}. If you trust it, run \`skillwright edit ${id} --accept\`.`,
    }));
  const heading = `${count(skills.length, 'skill is', 'skills are')} neither offered nor served, for a safety error.`;
  return problemsSection({ withheld: skills }, heading, skills);
}
