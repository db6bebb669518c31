import fs from 'node:fs';
import path from 'node:path';
import { writeFiles } from '../../files/bundle.js';
import type { Mapping } from '../../files/data.js';
import { sha256 } from '../../files/digest.js';
import { realPathSoFar } from '../../files/folders.js';
import { isInside } from '../../files/paths.js';
import { appendEvents } from '../../ledger/append.js';
import { resolveOriginal } from '../../library/original.js';
import { workspaceOf } from '../../library/workspaces.js';
import { nearestFile } from '../../lint/config.js';
import type { Finding } from '../../lint/rule.js';
import { SKILL_FILE } from '../../skill/document.js';
import { MANIFEST_ENDING } from '../../skill/packed.js';
import { type Context, type Progress, resolvePath } from '../../store/context.js';
import { SkillwrightError } from '../../store/errors.js';
import { jsonText } from '../../text/format.js';
import { holdsSkill } from '../../workspace/marker.js';
import { confirmCopy, confirmSignature } from '../checked-copy.js';
import { type Assessment, assess, type Evidence, missingProof } from '../evidence.js';
import { ATTRIBUTES_FILE, KEEP_LINE_ENDS, keepsLineEnds } from '../gitattributes.js';
import { ARCHIVE_ENDING, REPORT_ENDING } from '../neighbours.js';
import { eachUnlessRefused, type Problem, type Refused, refuseIfAny } from '../problem.js';
import { withScratch } from '../scratch.js';
import { skillFilesIn } from '../skills-in.js';
import { zipFiles } from './archive.js';
import { gather, type Package } from './gather.js';
import { deliver, keepEarlierEntries, requireDisposable, requireFree, requireNewVersion } from './outputs.js';
import { CATALOGUE_NAME, type PluginOptions, pluginOf } from './plugin.js';
import { INDEX_FILE, tooLargeForIndex, WELL_KNOWN_FOLDER, wellKnownFiles } from './well-known.js';

export interface PackOptions extends PluginOptions {
  /** By default `dist`, in the working folder or else beside the skill that it lies in. */
  out?: string;
  plugin?: boolean;
  wellKnown?: boolean;
  requireVerified?: boolean;
  withIgnored?: boolean;
  workspace?: string;
  force?: boolean;
  dryRun?: boolean;
  progress?: Progress;
}

export interface Packed {
  name: string;
  /** These three are paths. */
  archive: string;
  manifest: string;
  report: string;
  digest: string;
  files: number;
  bytes: number;
  evidence: Evidence;
  leftOut: Package['leftOut'];
  findings: Finding[];
  /** Present where git could still change the skill's line ends. */
  gitattributes?: { file: string; line: string };
}

export interface PackResult {
  packages: Packed[];
  refused: Refused[];
  plugin?: string;
  /** The earlier plugin, which stays as it was since it would lose the refused skills. */
  keptPlugin?: string;
  marketplace?: string;
  index?: string;
}

const REPORT_VERSION = 1;

function defaultOutput({ cwd }: Context): string {
  const skillFile = nearestFile(cwd, SKILL_FILE);
  return path.join(skillFile ? path.resolve(skillFile, '../..') : cwd, 'dist');
}

function skillsFor(context: Context, typed: string, out: string): { source: string; skills: string[] } {
  const given = resolvePath(context, typed);
  const isFolder = fs.statSync(given, { throwIfNoEntry: false })?.isDirectory();
  const source = isFolder ? given : path.dirname(resolveOriginal(context, typed).path);
  const real = realPathSoFar(out);
  // An earlier plugin in the output folder holds copies, which are not skills to pack.
  const isCopy = (file: string): boolean => !isInside(real, realPathSoFar(source)) && isInside(real, file);
  const skills = skillFilesIn(source).filter((file) => !isCopy(file));
  const around = skills.map((file) => path.dirname(file)).find((folder) => isInside(folder, real));
  if (around === undefined) return { source, skills };
  throw new SkillwrightError({
    code: 'output_inside',
    message: `${out} lies inside ${around}, so the next package would hold this one.`,
    hint: 'Name a folder outside the skill with --out.',
  });
}

function gitattributesFor(folder: string): Packed['gitattributes'] {
  return keepsLineEnds(folder) ? undefined : { file: path.join(folder, ATTRIBUTES_FILE), line: KEEP_LINE_ENDS };
}

function obstacles(pack: Package, shown: Assessment, earlier: readonly Package[], options: PackOptions): Problem[] {
  const { name } = pack;
  const naming = (code: string, message: string): Problem => ({ code, path: SKILL_FILE, message, hint: 'Rename it.' });
  const namesake = earlier.find((other) => other.name === name);
  return [
    ...(namesake ? [naming('name_taken', `${pack.folder} has the same name as ${namesake.folder}.`)] : []),
    ...(options.wellKnown && !CATALOGUE_NAME.test(name)
      ? [naming('invalid_name', 'A well-known index takes only names of a to z, digits and hyphens.')]
      : []),
    ...(options.wellKnown ? tooLargeForIndex(pack) : []),
    ...(options.requireVerified ? missingProof(name, shown) : []),
  ];
}

/** Writes the archive, has the verifier check it, and writes the manifest and the report. Returns their names. */
async function stageArchive(context: Context, stage: string, pack: Package, evidence: Evidence) {
  const { files, ...head } = pack.manifest;
  const names = {
    archive: pack.name + ARCHIVE_ENDING,
    manifest: pack.name + MANIFEST_ENDING,
    report: pack.name + REPORT_ENDING,
  };
  const zip = zipFiles(pack.files, `${pack.name}/`);
  const manifest = { ...head, archive: { size: zip.length, sha256: sha256(zip) }, evidence, files };
  const archive = path.join(stage, names.archive);
  fs.writeFileSync(archive, zip);
  const { basis: _basis, passedOver: _none, ...found } = await confirmCopy(context, archive, { ...pack, manifest });
  await confirmSignature(context, archive, pack);
  const report = { version: REPORT_VERSION, archive: names.archive, manifest: names.manifest, ...found };
  fs.writeFileSync(path.join(stage, names.manifest), jsonText(manifest));
  fs.writeFileSync(path.join(stage, names.report), jsonText(report));
  return names;
}

/** Packs a skill, or each skill of a folder. Nothing reaches `out` that the verifier has not passed. */
export function pack(context: Context, typed: string, options: PackOptions): Promise<PackResult> {
  const out = options.out === undefined ? defaultOutput(context) : resolvePath(context, options.out);
  const { source, skills } = skillsFor(context, typed, out);
  return withScratch(async (stage) => {
    const staged: string[] = [];
    const packages: Package[] = [];
    /** By their workspaces, the digests whose build this finishes. */
    const verified = new Map<string, string>();
    const output = (name: string): string => {
      staged.push(name);
      return path.join(out, name);
    };
    const { done, refused } = await eachUnlessRefused(skills, options.progress, async (file): Promise<Packed> => {
      const one = await gather(context, file, { withIgnored: options.withIgnored });
      const { name, folder, leftOut, findings } = one;
      const { digest, files } = one.manifest;
      const workspace = workspaceOf(context, folder, options.workspace);
      const shown = assess(context, workspace, one);
      const { evidence } = shown;
      refuseIfAny(name, obstacles(one, shown, packages, options));
      const names = await stageArchive(context, stage, one, evidence);
      if (!shown.auditGap) verified.set(workspace.folder, digest);
      // Only a plugin or an index needs the bytes again.
      packages.push(options.plugin || options.wellKnown ? one : { ...one, files: [] });
      return {
        name,
        ...{ archive: output(names.archive), manifest: output(names.manifest), report: output(names.report) },
        ...{ digest, files: files.length, bytes: files.reduce((sum, { size }) => sum + size, 0) },
        ...{ evidence, leftOut, findings, gitattributes: gitattributesFor(folder) },
      };
    });

    const result: PackResult = { packages: done, refused };
    if (options.plugin && done.length > 0) {
      const name = holdsSkill(source) ? (done[0]?.name as string) : path.basename(source);
      const { earlier, ...plugin } = pluginOf(packages, name, out, options);
      const folder = path.join(out, plugin.folder);
      requireDisposable(folder, skills, plugin.manifest, earlier);
      if (refused.length > 0 && fs.existsSync(folder)) result.keptPlugin = folder;
      else {
        requireNewVersion(folder, plugin.manifest, earlier);
        writeFiles(stage, plugin.files);
        for (const one of packages) await confirmCopy(context, path.join(stage, plugin.folderOf(one)), one);
        keepEarlierEntries([stage, out], plugin.marketplace, 'plugins');
        Object.assign(result, { plugin: output(plugin.folder), marketplace: output(plugin.marketplace) });
        output(plugin.folder + MANIFEST_ENDING);
      }
    }
    if (options.wellKnown && done.length > 0) {
      const folder = path.join(stage, WELL_KNOWN_FOLDER);
      writeFiles(folder, wellKnownFiles(packages));
      for (const one of packages) await confirmCopy(context, path.join(folder, `${one.name}.zip`), one);
      for (const { name } of packages) output(`${WELL_KNOWN_FOLDER}/${name}.zip`);
      const isServed = ({ url }: Mapping): boolean =>
        /^https?:/.test(String(url)) || fs.existsSync(path.join(out, WELL_KNOWN_FOLDER, String(url)));
      keepEarlierEntries([stage, out], `${WELL_KNOWN_FOLDER}/${INDEX_FILE}`, 'skills', isServed);
      result.index = output(`${WELL_KNOWN_FOLDER}/${INDEX_FILE}`);
    }
    requireFree(out, staged, options.force);
    if (options.dryRun) return result;
    deliver(stage, out, staged);
    for (const [folder, digest] of verified)
      await appendEvents(context, folder, [{ type: 'release.packed', data: { digest } }]);
    return result;
  });
}
