// The inventory against the disk, both ways.
import fs from 'node:fs';
import path from 'node:path';
import { parseDocument } from 'yaml';
import type { Change } from '../../changes/change.js';
import { writeFile } from '../../changes/steps.js';
import { isInside, realPath } from '../../files/paths.js';
import { readExactText } from '../../files/read.js';
import { routeFrom } from '../../files/spelling.js';
import { loadLibrary } from '../../library/library.js';
import { INVENTORY_VERSION, type Inventory, MAX_INVENTORY_BYTES, type SkillTest } from '../../receipts/inventory.js';
import { filesAt, fitting, isTestFile, MAX_FILES, pathsIn, TEST_FILES } from '../../receipts/test-files.js';
import { listContents } from '../../skill/contents.js';
import { packedPluginOf } from '../../skill/packed.js';
import type { Context } from '../../store/context.js';

export interface RepositorySkill {
  name: string;
  folder: string;
  /** Its files, from its folder. */
  files: string[];
}

const NOT_TESTS = /^(?:evals|assets|templates|examples)\/|(?:^|\/)fixtures\//;
const NEW_INVENTORY = `# The tests of this repository's skills, for \`skillwright test\`. Check each command, class and effect.\nversion: ${INVENTORY_VERSION}\n`;

/** Those that are not listed and only copy another: what `pack` wrote, and a candidate beside its skill with no test file of its own. */
function copiesAmong(skills: readonly RepositorySkill[], listed: ReadonlySet<string>): RepositorySkill[] {
  const isPacked = ({ folder }: RepositorySkill): boolean =>
    !listed.has(folder) && packedPluginOf(folder) !== undefined;
  const isOriginal = (skill: RepositorySkill): boolean =>
    listed.has(skill.folder) || (path.basename(skill.folder) === skill.name && !isPacked(skill));
  const placeOf = ({ name, folder }: RepositorySkill): string => path.join(folder, '..', name);
  const originals = new Map(skills.filter(isOriginal).map((skill) => [placeOf(skill), skill]));
  const isCandidate = (skill: RepositorySkill): boolean => {
    const original = isOriginal(skill) ? undefined : originals.get(placeOf(skill));
    return original !== undefined && skill.files.filter(isTestFile).every((file) => original.files.includes(file));
  };
  return skills.filter((skill) => isPacked(skill) || isCandidate(skill));
}

/** The skills at and below the inventory's folder and any others that it names, with the folders of their copies apart. */
export function repositorySkills(
  context: Context,
  { file, tests }: Inventory,
): { skills: RepositorySkill[]; copies: string[] } {
  const top = realPath(path.dirname(file)) ?? path.dirname(file);
  const named = tests
    .map(({ folder }) => folder)
    .filter((folder) => fs.statSync(folder, { throwIfNoEntry: false })?.isDirectory());
  const { skills } = loadLibrary({
    ...context,
    roots: [top, ...new Set(named.filter((folder) => !isInside(top, folder)))],
  });
  const found = skills
    .filter((skill) => skill.kind === 'skill' && !skill.sample)
    .map(({ name, path: skillFile }) => ({
      name,
      folder: path.dirname(skillFile),
      files: listContents(path.dirname(skillFile), MAX_FILES).files,
    }));
  const copies = copiesAmong(found, new Set(named));
  return { skills: found.filter((skill) => !copies.includes(skill)), copies: copies.map(({ folder }) => folder) };
}

function covers({ command, files }: SkillTest, file: string): boolean {
  return (
    command.includes(file) ||
    [...files, ...pathsIn(command).flatMap((word) => [word, `${word.replace(/\/$/, '')}/`])].some((pattern) =>
      fitting(pattern)(file),
    )
  );
}

/** The skill's test files that no entry names in its command or its `files`. */
export function unlistedFiles(
  skill: RepositorySkill,
  all: readonly RepositorySkill[],
  tests: readonly SkillTest[],
): string[] {
  const own = tests.filter(({ folder }) => folder === skill.folder);
  const isInnerSkills = (file: string): boolean =>
    all.some(({ folder }) => folder.length > skill.folder.length && isInside(folder, path.join(skill.folder, file)));
  return skill.files.filter(
    (file) =>
      isTestFile(file) && !NOT_TESTS.test(file) && !isInnerSkills(file) && !own.some((test) => covers(test, file)),
  );
}

/** What an entry names that is not on disk. */
export function whatIsMissing(test: SkillTest, skill: RepositorySkill | undefined): string | undefined {
  if (!skill) return `There is no skill in ${test.skill}.`;
  const absent = test.files.find(
    (pattern) => !fs.existsSync(path.join(skill.folder, pattern)) && filesAt(skill.folder, pattern).length === 0,
  );
  return absent && `No file fits ${absent}.`;
}

function newEntries(
  top: string,
  skill: RepositorySkill,
  files: readonly string[],
  isListed: boolean,
): { id: string }[] {
  const place = routeFrom(top, skill.folder) || '.';
  const entry = (label: string, command: string, rest: object) => ({
    id: `${place === '.' ? skill.name : path.basename(skill.folder)}/${label}`,
    skill: place,
    command,
    ...rest,
  });
  // A file's name goes into a shell command, so one that a shell would read anything into is left to a person.
  const forFiles = files
    .filter((file) => /^[\p{L}\p{N}_][\p{L}\p{N}_./ -]*$/u.test(file))
    .flatMap((file) =>
      TEST_FILES.filter(({ name }) => name.test(file)).map(({ program, start }) =>
        entry(file, `${start} ${file.includes(' ') ? `"${file}"` : file}`, {
          class: 'mechanical',
          files: [file],
          needs: [program],
          effects: [],
          timeout: 120,
        }),
      ),
    );
  return [...(isListed ? [] : [entry('lint', 'skillwright lint .', { class: 'static' })]), ...forFiles];
}

/** Adds an entry for each test file and each skill that has none. What the inventory already says stays as it is. */
export function planInventory(context: Context, inventory: Inventory): Change {
  const { file, exists, tests } = inventory;
  const { skills } = repositorySkills(context, inventory);
  const top = realPath(path.dirname(file)) ?? path.dirname(file);
  const entries = skills.flatMap((skill) =>
    newEntries(
      top,
      skill,
      unlistedFiles(skill, skills, tests),
      tests.some(({ folder }) => folder === skill.folder),
    ),
  );
  const document = parseDocument(exists ? readExactText(file, MAX_INVENTORY_BYTES) : NEW_INVENTORY);
  if (tests.length === 0) document.set('tests', document.createNode([]));
  const ids = new Set(tests.map(({ id }) => id));
  for (const entry of entries) {
    while (ids.has(entry.id)) entry.id += '+';
    ids.add(entry.id);
    document.addIn(['tests'], document.createNode(entry));
  }
  const text = document.toString({ lineWidth: 0 });
  return { title: "List the skills' tests", steps: entries.length > 0 ? [writeFile(file, text)] : [] };
}
