// A Claude Code plugin, and the marketplace that offers it.
export interface PluginFacts {
  /** Lower-case letters and digits joined by hyphens. */
  name: string;
  description: string;
  owner: string;
  /** Once it is set, users get an update only when it changes. */
  version?: string;
  license?: string;
}

/** Where the parts lie, from the marketplace's folder, and what the two descriptions hold. */
export function pluginLayout({ name, description, owner, version, license }: PluginFacts) {
  const folder = `plugins/${name}`;
  return {
    folder,
    /** From `folder`, as is the file of `plugin`. */
    skills: 'skills',
    plugin: {
      file: '.claude-plugin/plugin.json',
      data: { name, version, description, license, author: { name: owner } },
    },
    marketplace: {
      file: '.claude-plugin/marketplace.json',
      data: { name, description, owner: { name: owner }, plugins: [{ name, source: `./${folder}`, description }] },
    },
  };
}
