// Reads a skill afresh into memory, and refuses it if anything in it may not ship.

import fs from 'node:fs';
import path from 'node:path';
import { type BundleFile, loadFiles } from '../../files/bundle.js';
import type { Mapping } from '../../files/data.js';
import { routeFrom } from '../../files/spelling.js';
import { scanTree, type Tree } from '../../files/tree.js';
import { lintBesidesSafety, lintSafety } from '../../lint/folder.js';
import type { Finding } from '../../lint/rule.js';
import { shippedFiles, whyLeftOut } from '../../skill/digest.js';
import { readDocument } from '../../skill/document.js';
import { fieldsOf } from '../../skill/fields.js';
import type { Context } from '../../store/context.js';
import { MANIFEST_VERSION, type Manifest } from '../manifest.js';
import { type Problem, problemAt, refuseIfAny } from '../problem.js';
import { CompressedSearch } from '../refusals/compressed.js';
import { refusalByContent, screensFor } from '../refusals/content.js';
import { MAX_FILES, MAX_TOTAL_BYTES, oversized } from '../refusals/limits.js';
import { refusalByName } from '../refusals/names.js';
import { refusalByPassword } from '../refusals/passwords.js';
import { ignoredByGit } from './ignored.js';

/** A skill that may ship. Its files are in memory, so no later edit changes what was checked. */
export interface Package {
  name: string;
  description: string;
  frontmatter: Mapping;
  folder: string;
  files: BundleFile[];
  manifest: Manifest;
  leftOut: { path: string; reason: string }[];
  /** What lint says of the files that ship, short of what refuses them. */
  findings: Finding[];
}

export interface GatherOptions {
  /** Someone else wrote it, so it can give nothing of this user's away. */
  isForeign?: boolean;
  /** Lint errors refuse it only where they are about safety. */
  despiteLint?: boolean;
  /** Files that git ignores may ship. */
  withIgnored?: boolean;
}

/** Screening finds nearly all of these too, and one word on a file is enough. */
const SCREENED_RULE = 'safety-secret';

const isSafety = ({ rule }: Finding): boolean => rule.startsWith('safety-');

const innerPath = (folder: string, file: string): string => routeFrom(folder, file).normalize('NFC');

/** Zero for a file that cannot be opened, which the scan refuses. */
const sizeOf = ({ parentPath, name }: fs.Dirent): number =>
  fs.statSync(path.join(parentPath, name), { throwIfNoEntry: false })?.size ?? 0;

function scan(folder: string): { tree: Tree; problems: Problem[] } {
  const { leaveOut } = shippedFiles(folder);
  const problems: Problem[] = [];
  const tree = scanTree(folder, {
    maxFiles: MAX_FILES,
    maxBytes: MAX_TOTAL_BYTES,
    leaveOut(inner, entry) {
      if (whyLeftOut(inner)) return true;
      const problem = leaveOut?.(inner, entry)
        ? problemAt(inner, 'workspace', 'is a workspace', 'Move it out of the skill, to lie beside it.')
        : entry.isFile() && oversized(inner, sizeOf(entry));
      if (problem) problems.push(problem);
      return Boolean(problem);
    },
  });
  for (const { code, path: file, message, hint } of tree.refused)
    problems.push({ code, path: innerPath(folder, file), message: message.replace(folder + path.sep, ''), hint });
  return { tree, problems };
}

async function screenFiles(context: Context, files: readonly BundleFile[], isForeign = false): Promise<Problem[]> {
  const screenOf = screensFor(isForeign ? undefined : context.userHome);
  const compressed = isForeign ? undefined : new CompressedSearch(screenOf);
  const problems: Problem[] = [];
  for (const { path: inner, content } of files) {
    const refusal =
      refusalByName(inner) ??
      (await compressed?.refusalIn(inner, content)) ??
      refusalByContent(inner, content, screenOf) ??
      (isForeign ? undefined : refusalByPassword(inner, content));
    if (refusal) problems.push(refusal);
  }
  return problems;
}

/** Windows keeps no run bits, so there a script is known by its first line. */
function withRunBit({ platform }: Context, file: BundleFile): BundleFile {
  return platform === 'win32' ? { ...file, executable: file.content.toString('latin1', 0, 2) === '#!' } : file;
}

function lintProblem(folder: string, finding: Finding, { isForeign }: GatherOptions): Problem {
  const { rule, file, line, message, remedy } = finding;
  const inner = innerPath(folder, file);
  const hint = isForeign && !isSafety(finding) ? `${remedy} To install it as it is, add --despite-lint.` : remedy;
  return { code: 'lint', path: inner, message: `${inner}:${line}: ${message} (${rule})`, hint };
}

/** Whether it still holds the text that `new` wrote for its author to replace. */
export const isUnwritten = ({ findings }: Pick<Package, 'findings'>): boolean =>
  findings.some(({ rule }) => rule === 'body-unwritten');

/** Takes the skill's Markdown file. Throws a `Refusal` that names each file that stands in the way. */
export async function gather(context: Context, file: string, options: GatherOptions = {}): Promise<Package> {
  const folder = path.dirname(file);
  const document = readDocument(file);
  const { description, ...fields } = fieldsOf(document, path.basename(folder));
  const name = fields.name.normalize('NFC');
  const { tree, problems } = scan(folder);
  const files = loadFiles(tree.files).map((one) => withRunBit(context, one));
  const screened = await screenFiles(context, files, options.isForeign);
  const named = new Set(screened.map((problem) => problem.path));

  // The package's folder takes the skill's name, whatever this one is called.
  const shipped = new Set(['', ...files.map((one) => one.path)]);
  const findings = [
    ...(await lintBesidesSafety(context, folder, name)).filter((finding) =>
      shipped.has(innerPath(folder, finding.file)),
    ),
    ...lintSafety(context, folder, files).filter(
      ({ rule, file: where }) => rule !== SCREENED_RULE || !named.has(innerPath(folder, where)),
    ),
  ];
  const refuses = (finding: Finding): boolean =>
    finding.severity === 'error' && (!options.despiteLint || isSafety(finding));
  const ignored = options.withIgnored ? [] : await ignoredByGit(context, folder, tree);
  refuseIfAny(name, [
    ...problems,
    ...screened,
    ...ignored.filter((problem) => !named.has(problem.path)),
    ...findings.filter(refuses).map((finding) => lintProblem(folder, finding, options)),
  ]);

  const listed = tree.files.map(({ path: inner, bytes: size, sha256 }, place) => ({
    path: inner,
    size,
    sha256,
    ...(files[place]?.executable && { executable: true }),
  }));
  return {
    name,
    description,
    frontmatter: document.frontmatter,
    folder,
    files,
    manifest: { version: MANIFEST_VERSION, name, digest: tree.digest, files: listed },
    leftOut: tree.leftOut.toSorted().map((inner) => ({ path: inner, reason: whyLeftOut(inner) as string })),
    findings,
  };
}
