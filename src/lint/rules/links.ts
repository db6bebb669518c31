// What the instructions point to, and what nothing points to.
import path from 'node:path';
import { isInside, realPath } from '../../files/paths.js';
import { MISSING, stampOf } from '../../files/stamp.js';
import { SKILL_FILE } from '../../skill/document.js';
import { isLeftOut } from '../../skill/left-out.js';
import { localLinks } from '../links.js';
import type { Page } from '../page.js';
import type { Problem, Rule } from '../rule.js';
import type { Subject } from '../subject.js';

/** Variables that a host or the reader puts the skill's folder in place of. */
const OWN_FOLDER = /^(?:\$\{?\w*SKILL_DIR\}?|\{baseDir\})\//;
/** A blank for the agent to fill in, as in `[title](url)` or `[report]({path})`. */
const BLANK = /[${}<>*]|^(?:url|link|href|path|\.{3}|…)$|^[\w-]*_(?:url|link)$|^(?=.+_.)[A-Z_]+$|(?:^|\/)path\/to\//;
const MENTION = /(?<![\w./-])(?:\.\/)?((?:scripts|references|assets)\/[\w./-]{1,200}\.\w{1,5})(?![\w*{</-])/g;

/** A link as a path from the skill's folder, read from the folder `base` inside it. */
function routeOf(target: string, base = ''): string {
  if (base === '' && /^[\w-]+(?:[./][\w-]+)*$/.test(target)) return target;
  return path.posix.join(base, target.normalize('NFC')).replace(/\/$/, '');
}

const isAbsolute = (target: string): boolean => /^(?:[/~]|[a-z]:[\\/])/i.test(target);
const leaves = (route: string): boolean => route === '..' || route.startsWith('../');

/** Whether the route leads somewhere, in this letter case. Only the disk knows what lies in a link or an inner skill. */
function exists({ inventory, folder }: Subject, route: string): boolean {
  if (inventory.entries.has(route) || route === '.' || route === SKILL_FILE) return true;
  const [top = ''] = route.split('/', 1);
  if (!inventory.entries.has(top) || otherCase(inventory, route)) return false;
  const file = path.join(folder, route);
  const stamp = stampOf(file);
  inventory.watched.push([file, stamp]);
  return stamp !== MISSING;
}

function otherCase({ entries }: Subject['inventory'], route: string): string | undefined {
  const wanted = route.toLowerCase().replaceAll('\\', '/');
  for (const known of entries.keys())
    if (known.length === wanted.length && known.toLowerCase() === wanted) return known;
  return undefined;
}

/** The links that are no blanks, each with its route from its own page, as Markdown reads it. */
function resolvedLinks(
  subject: Subject,
): { page: Page; offset: number; target: string; route: string; escapes: boolean }[] {
  // Templates and samples link to what they will become.
  const references = [...subject.others].filter(
    ([route]) => /^(?:references?\/.*|[^/]*)\.md$/i.test(route) && !/^readme|template/i.test(route),
  );
  return [['', subject.main] as const, ...references].flatMap(([pageRoute, page]) =>
    localLinks(page).flatMap(({ target: typed, offset }) => {
      const target = typed.replace(OWN_FOLDER, '');
      if (BLANK.test(target)) return [];
      const route = routeOf(target, pageRoute.replace(/[^/]*$/, ''));
      return { page, offset, target, route, escapes: isAbsolute(target) || leaves(route) };
    }),
  );
}

/** The references that the instructions lead to, at once or through others, by a link or just by name. */
export function unreached(subject: Subject): string[] {
  if (subject.inventory.entries.size === 0) return [];
  const files = [...subject.inventory.entries].filter(
    ([route, { kind }]) => kind === 'file' && /^references?\/(?!.*(?:^|\/)\.)[^.]/.test(route),
  );
  const left = new Set(files.map(([route]) => route));
  const texts = [subject.main.text, ...subject.scripts.map(({ page }) => page.text)];
  for (const text of texts) {
    if (left.size === 0) break;
    // A folder that is named with nothing, or a pattern, after it stands for all its files.
    const folders = Array.from(
      text.matchAll(/\breferences?\/(?:[\w-]{1,80}\/){0,8}(?![\w-]|\.\w|[^\0-\x7f])/g),
      ([folder]) => folder,
    );
    for (const route of left) {
      const name = path.posix.basename(route);
      if (
        !text.includes(name) &&
        !text.includes(encodeURI(name)) &&
        !folders.some((folder) => route.startsWith(folder))
      )
        continue;
      left.delete(route);
      texts.push(subject.others.get(route)?.text ?? '');
    }
  }
  return [...left];
}

function missingMentions(subject: Subject): Problem[] {
  const { main, inventory } = subject;
  if (inventory.entries.size === 0) return [];
  const seen = new Set(subject.once(resolvedLinks).map(({ route }) => route));
  return [...main.text.matchAll(MENTION)].flatMap(({ 1: route = '', index }) => {
    // Without such a folder in the skill, the path is more likely one in the user's project.
    if (seen.has(route) || !inventory.entries.has(path.posix.dirname(route)) || exists(subject, route)) return [];
    seen.add(route);
    return [{ message: `The instructions name ${route}, which is not in the skill.`, offset: index }];
  });
}

export const LINK_RULES: readonly Rule[] = [
  {
    id: 'link-missing',
    severity: 'warning',
    summary: 'A link leads to no file',
    remedy: 'Add the file, or correct the link.',
    check: (subject) =>
      subject
        .once(resolvedLinks)
        // Agents also read a reference's links from the top of the skill.
        .filter(
          ({ target, route, escapes }) => !escapes && !exists(subject, route) && !exists(subject, routeOf(target)),
        )
        .map(({ page, offset, target, route }) => {
          const spelled = otherCase(subject.inventory, route);
          return {
            message: `The link to ${target} leads nowhere${spelled ? `: the file is spelled ${spelled}` : ''}.`,
            page,
            offset,
          };
        }),
  },
  {
    id: 'link-left-out',
    severity: 'warning',
    summary: 'A link leads to a file that is left out of packages',
    remedy: 'Move or rename the file, or remove the link.',
    check: (subject) =>
      subject
        .once(resolvedLinks)
        .filter(({ route, escapes }) => !escapes && isLeftOut(route) && exists(subject, route))
        .map(({ page, offset, target }) => ({
          message: `The link to ${target} breaks when the skill is packed, which leaves that out.`,
          page,
          offset,
        })),
  },
  {
    id: 'link-escapes',
    severity: 'warning',
    summary: 'A link leads out of the skill',
    remedy: 'Copy the file into the skill, or link to it on the web.',
    check: (subject) =>
      subject
        .once(resolvedLinks)
        .filter(({ escapes }) => escapes)
        .map(({ page, offset, target }) => ({
          message: `The link to ${target} leaves the skill, and breaks when it is installed alone.`,
          page,
          offset,
        })),
  },
  {
    id: 'link-symbolic',
    severity: 'warning',
    summary: 'The skill holds a symbolic link',
    remedy: 'Put the file itself in its place.',
    check: ({ inventory, folder }) =>
      [...inventory.entries]
        .filter(([, { kind }]) => kind === 'link')
        .map(([route, { file }]) => {
          const real = realPath(file);
          const what = !real
            ? 'leads nowhere'
            : isInside(folder, real)
              ? 'packagers leave out'
              : 'leads out of the skill';
          return { message: `${route} is a symbolic link that ${what}.`, file };
        }),
  },
  {
    id: 'path-missing',
    severity: 'warning',
    summary: 'The instructions name a script, reference or asset that is not there',
    remedy: 'Add the file, or correct the path.',
    check: missingMentions,
  },
  {
    id: 'reference-unused',
    severity: 'warning',
    summary: 'Nothing points to a file in `references/`',
    remedy: 'Link to it from SKILL.md and say when to read it, or remove it.',
    check: (subject) =>
      unreached(subject).map((route) => ({
        message: `Nothing leads from SKILL.md to ${route}, so no agent will read it.`,
        file: subject.inventory.entries.get(route)?.file,
      })),
  },
];
