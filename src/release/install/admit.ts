// Decides which skills of a source may be installed.

import path from 'node:path';
import { PLAIN_NAME } from '../../evals/subject.js';
import { isInside, realPath } from '../../files/paths.js';
import { routeFrom } from '../../files/spelling.js';
import { digestOfFiles } from '../../files/tree.js';
import { readDocument, SKILL_FILE } from '../../skill/document.js';
import { packedPluginOf } from '../../skill/packed.js';
import { type Context, type Progress, resolvePath } from '../../store/context.js';
import { SkillwrightError } from '../../store/errors.js';
import { listOf, shorten } from '../../text/format.js';
import { readManifest } from '../manifest.js';
import { manifestBeside } from '../neighbours.js';
import { gather, type Package } from '../pack/gather.js';
import { eachUnlessRefused, type Refused, refuseIfAny } from '../problem.js';
import { refusalByName } from '../refusals/names.js';
import { skillFilesIn } from '../skills-in.js';
import { type Verification, verify } from '../verify/verify.js';
import { releaseTag } from '../version.js';
import type { Source } from './source.js';

export interface AdmitOptions {
  /** Names of skills or of their folders, where the source holds several. */
  skill?: readonly string[];
  all?: boolean;
  manifest?: string;
  despiteLint?: boolean;
  withIgnored?: boolean;
  progress?: Progress;
}

export interface Admitted {
  pack: Package;
  /** Its place in a repository or a folder of skills. */
  path?: string;
  verification: Verification;
}

const folderName = (file: string): string => path.basename(path.dirname(file));

/** Takes and gives the skills' Markdown files. */
function choose(source: Source, files: readonly string[], { skill = [], all }: AdmitOptions): readonly string[] {
  const stop = (code: string, holding: string): never => {
    const hint = `Add --all, or --skill with one of: ${shorten(listOf(files.map(folderName)), 600)}.`;
    throw new SkillwrightError({ code, message: `${source.address} holds ${holding}.`, hint });
  };
  if (skill.length === 0) return all || files.length === 1 ? files : stop('several_skills', `${files.length} skills`);
  return [...new Set(skill)].map(
    (typed) =>
      files.find((file) => folderName(file) === typed) ??
      files.find((file) => readDocument(file).frontmatter.name === typed) ??
      stop('skill_not_found', `no skill "${typed}"`),
  );
}

const MISMATCHES = ['changed', 'missing', 'extra', 'run_bit'];

/** A repository goes on after a release and a download may lie beside an older manifest, so the manifest is named. */
function adviceOnMismatch(
  { address, commit }: Source,
  { ok, basis: { kind, file } }: Verification,
): string | undefined {
  if (ok || kind !== 'manifest' || !file) return undefined;
  const { name, release, files } = readManifest(file);
  // A plugin's version has no tag.
  if (commit && release && files.some((one) => one.path === SKILL_FILE))
    return `It was edited after its last release. Install that: ${address}#${releaseTag(name, release)}`;
  return `It does not match ${path.basename(file)}. Get both again, or move that away if it is of another version.`;
}

/** The plugin in the source whose manifest is the record of this skill, unless another is named. */
function pluginFor(context: Context, root: string, folder: string, { manifest }: AdmitOptions): string | undefined {
  const plugin = packedPluginOf(folder);
  if (!plugin || !isInside(root, plugin)) return undefined;
  return manifest === undefined || realPath(resolvePath(context, manifest)) === manifestBeside(plugin)
    ? plugin
    : undefined;
}

/** The digest of the files that the plugin's manifest lists in this folder. */
function digestInPlugin(plugin: string, folder: string): string {
  const prefix = `${routeFrom(plugin, folder)}/`;
  const own = readManifest(manifestBeside(plugin)).files.filter((file) => file.path.startsWith(prefix));
  return digestOfFiles(own.map((file) => ({ ...file, path: file.path.slice(prefix.length) })));
}

/** A source without any record is taken on its own word, and the plan says so. */
function requireSound(source: Source, verification: Verification, name: string): void {
  const hint = adviceOnMismatch(source, verification);
  const problems = verification.problems.filter(({ code }) => code !== 'no_manifest');
  refuseIfAny(
    name,
    problems.map((problem) => (hint && MISMATCHES.includes(problem.code) ? { ...problem, hint } : problem)),
  );
}

function requireNamed({ name, folder }: Package, earlier: ReadonlySet<string>): void {
  const isFit = PLAIN_NAME.test(name) && !refusalByName(name);
  if (isFit && !earlier.has(name.toLowerCase())) return;
  throw new SkillwrightError({
    code: isFit ? 'name_taken' : 'invalid_name',
    message: `The skill in ${path.basename(folder)} is called "${shorten(name, 80)}", ${isFit ? 'as another one is' : 'which cannot name a folder'}.`,
    hint: 'Install it from a copy in which you have changed its name.',
  });
}

/** Verifies and lints the chosen skills of a source. */
export async function admit(
  context: Context,
  source: Source,
  options: AdmitOptions,
): Promise<{ done: Admitted[]; refused: Refused[] }> {
  const root = realPath(source.folder) ?? source.folder;
  // A link in a stranger's repository must not lead us to the user's own files.
  const isFetched = source.address !== source.folder;
  const files = skillFilesIn(root, source.address).filter((file) => !isFetched || isInside(root, file));
  const names = new Set<string>();
  const verified = new Map<string, Verification>();
  return eachUnlessRefused(choose(source, files, options), options.progress, async (file) => {
    const folder = path.dirname(file);
    const inner = routeFrom(root, folder);
    // An archive of one skill is verified whole. One of a repository is only a way to bring its folders.
    const isWhole = inner === '' || (source.archive !== undefined && files.length === 1 && !inner.includes('/'));
    const plugin = pluginFor(context, root, folder, options);
    const target = isWhole ? (source.archive ?? source.folder) : (plugin ?? folder);
    const verification =
      verified.get(target) ?? (await verify(context, target, { manifest: options.manifest, isForeign: true }));
    verified.set(target, verification);
    requireSound(source, verification, folderName(file));
    // What was fetched, or is listed in a manifest, its author has chosen to ship.
    const withIgnored = options.withIgnored || isFetched || verification.basis.kind === 'manifest';
    const pack = await gather(context, file, { isForeign: true, despiteLint: options.despiteLint, withIgnored });
    requireNamed(pack, names);
    // What is installed is what the packer read, so it must be what the verifier passed.
    const digest = plugin ? digestInPlugin(plugin, folder) : verification.digest;
    if (verification.basis.kind === 'manifest' && digest !== pack.manifest.digest) {
      const message = `The files of ${pack.name} that would be installed are not those that its manifest lists.`;
      throw new SkillwrightError({ code: 'changed', message, hint: 'Get the skill again.' });
    }
    names.add(pack.name.toLowerCase());
    return { pack, path: isWhole ? undefined : inner, verification };
  });
}
