import { join } from 'node:path';
import type { BundleFile } from '../../files/bundle.js';
import { valueAt } from '../../files/data.js';
import { sha256 } from '../../files/digest.js';
import { digestOfFiles } from '../../files/tree.js';
import { pluginLayout } from '../../hosts/claude/plugin-package.js';
import { MANIFEST_ENDING } from '../../skill/packed.js';
import { SkillwrightError } from '../../store/errors.js';
import { jsonText, listOf, shorten } from '../../text/format.js';
import { MANIFEST_VERSION, type Manifest } from '../manifest.js';
import { declaredVersion } from '../version.js';
import type { Package } from './gather.js';
import { earlierPlugin } from './outputs.js';

export interface PluginOptions {
  name?: string;
  owner?: string;
  version?: string;
}

/** The names that plugins, indexes and catalogues take. */
export const CATALOGUE_NAME = /^[a-z0-9]+(?:-[a-z0-9]+)*$/;

function authorOf({ frontmatter }: Package): string | undefined {
  const author = valueAt(frontmatter, 'metadata', 'author') ?? frontmatter.author;
  return typeof author === 'string' ? author : undefined;
}

function sharedLicence(packages: readonly Package[]): string | undefined {
  const [licence, ...others] = new Set(packages.map(({ frontmatter }) => frontmatter.license));
  return typeof licence === 'string' && others.length === 0 ? licence : undefined;
}

function manifestOf(name: string, release: string | undefined, files: readonly BundleFile[]): Manifest {
  const listed = files.map(({ path, content, executable }) => ({
    ...{ path, size: content.length, sha256: sha256(content) },
    ...(executable && { executable }),
  }));
  return { version: MANIFEST_VERSION, name, release, digest: digestOfFiles(listed), files: listed };
}

/** One plugin of all the packages, with its manifest and its marketplace. Paths start from `out`. */
export function pluginOf(packages: readonly Package[], fallbackName: string, out: string, options: PluginOptions) {
  const name = options.name ?? fallbackName.toLowerCase().replace(/[\s._]+/g, '-');
  if (!CATALOGUE_NAME.test(name)) {
    const hint = 'Give it a name of a to z, digits and single hyphens with --name.';
    throw new SkillwrightError({ code: 'invalid_name', message: `A plugin cannot be called "${name}".`, hint });
  }
  const only = packages.length === 1 ? packages[0] : undefined;
  const facts = {
    name,
    description: only?.description ?? shorten(`The skills ${listOf(packages.map((one) => one.name))}.`, 500),
    owner: options.owner ?? packages.map(authorOf).find(Boolean) ?? name,
    license: sharedLicence(packages),
  };
  const earlier = earlierPlugin(join(out, pluginLayout(facts).folder));
  const version = options.version ?? (only && declaredVersion(only.frontmatter)) ?? earlier?.release;
  const { folder, skills, plugin, marketplace } = pluginLayout({ ...facts, version });
  const described = (path: string, data: object): BundleFile => ({
    path,
    content: Buffer.from(jsonText(data)),
    executable: false,
  });
  const folderOf = (one: Package): string => `${folder}/${skills}/${one.name}`;
  const inside = [
    described(plugin.file, plugin.data),
    ...packages.flatMap((one) => one.files.map((file) => ({ ...file, path: `${skills}/${one.name}/${file.path}` }))),
  ];
  const manifest = manifestOf(name, version, inside);
  const files = [
    described(marketplace.file, marketplace.data),
    described(folder + MANIFEST_ENDING, manifest),
    ...inside.map((file) => ({ ...file, path: `${folder}/${file.path}` })),
  ];
  return { folder, marketplace: marketplace.file, manifest, earlier, files, folderOf };
}
