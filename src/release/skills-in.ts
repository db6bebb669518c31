import { namesIn } from '../files/folders.js';
import { walkRoots } from '../library/walk.js';
import { SKILL_FILE } from '../skill/document.js';
import { SkillwrightError } from '../store/errors.js';
import { ARCHIVE_ENDING } from './neighbours.js';

/** The Markdown file of the skill that the folder is, or else those of the skills below it, less any inside another. */
export function skillFilesIn(folder: string, shown = folder): string[] {
  const { found } = walkRoots([{ path: folder, scope: 'extra', readers: {} }], () => true);
  const outermost = found.filter(({ places }) => places.some(({ outer }) => outer === undefined));
  const own = found.find(({ places }) => places.some(({ route }) => route === ''));
  const files = (own ? [own] : outermost).map(({ file }) => file).sort();
  if (files.length > 0) return files;
  const archive = namesIn(folder).find((name) => name.endsWith(ARCHIVE_ENDING));
  throw new SkillwrightError({
    code: 'skill_not_found',
    message: `There is no ${SKILL_FILE} in or below ${shown}.`,
    hint: archive ? `Name the archive in it, ${archive}.` : 'Name a skill or a folder of skills.',
  });
}
