import * as z from 'zod';
import { evalSettings } from './evals.js';
import { evolveSettings } from './evolve.js';
import { flag, list, section } from './fields.js';
import { gateSettings } from './gate.js';
import { mapSettings } from './map.js';
import { PERMISSIONS } from './permissions.js';
import { releaseSettings } from './release.js';
import { routingSettings } from './routing.js';
import { sourceSettings } from './sources.js';
import { upkeepSettings } from './upkeep.js';

export const SETTINGS_VERSION = 1;

/** Built only when needed, as a command that finds the settings in the cache does without it. */
export const settingsSchema = z.lazy(() =>
  z.strictObject({
    version: z.literal(SETTINGS_VERSION).default(SETTINGS_VERSION).describe('The format of this file.'),
    allow: list(z.enum(PERMISSIONS)).describe('What is authorised for every run, as with --allow.'),
    library: section({
      roots: list().describe('More folders of skills, besides those of the hosts.'),
      plugins: flag(true).describe('Whether the skills of plugins and extensions are found.'),
      pluginCaches: list().describe('More plugin caches, laid out as market/plugin/version.'),
    }),
    hooks: section({
      paused: flag(false).describe('Whether the hooks stay silent everywhere.'),
      pausedIn: list().describe('Project folders in which the hooks stay silent.'),
    }),
    ...routingSettings(),
    ...gateSettings(),
    ...mapSettings(),
    ...upkeepSettings(),
    ...evolveSettings(),
    ...evalSettings(),
    ...sourceSettings(),
    ...releaseSettings(),
  }),
);

export type Settings = z.output<typeof settingsSchema>;
