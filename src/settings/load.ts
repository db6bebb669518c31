import fs from 'node:fs';
import path from 'node:path';
import { serialize } from 'node:v8';
import type { Mapping } from '../files/data.js';
import { readData } from '../files/parse.js';
import { readCache, writeCache } from '../store/cache.js';
import { type Context, resolvePath } from '../store/context.js';
import { SkillwrightError } from '../store/errors.js';
import { cachePath } from '../store/home.js';
import { validate } from '../store/schema.js';
import { refuseNewer } from '../store/state.js';
import type { Permission } from './permissions.js';
import { SETTINGS_VERSION, type Settings, settingsSchema } from './schema.js';

export const MAX_SETTINGS_BYTES: number = 2 ** 20;
const CACHE_NAME = 'settings';

export function settingsFile(context: Context): string {
  return path.join(context.home, 'config.yaml');
}

export function checkSettings(
  data: Mapping,
  source: string,
  hint = 'Correct it with `skillwright config edit`; docs/settings.md lists every setting.',
): Settings {
  refuseNewer(source, data.version, SETTINGS_VERSION);
  // A path that is misread would exclude or protect nothing.
  if (JSON.stringify(data).includes('\ufffd'))
    throw new SkillwrightError({
      code: 'invalid_settings',
      message: `${source} has a value that is not UTF-8.`,
      hint: 'Save the file as UTF-8, or type the value anew with `skillwright config edit`.',
    });
  return validate(settingsSchema, data, { source, code: 'invalid_settings', hint });
}

/** Checking them takes a tenth of a quick command's time, so the result is kept for as long as the file says the same. */
export function loadSettings(context: Context): Settings {
  const file = settingsFile(context);
  const data = readData(file, 'yaml', MAX_SETTINGS_BYTES) ?? {};
  // These bytes differ with the order of the keys too, which some settings go by.
  const said = serialize(data);
  const kept = readCache<{ said: Buffer; settings: Settings }>(context, CACHE_NAME);
  if (kept && said.equals(kept.said)) return kept.settings;
  const settings = checkSettings(data, file);
  // Reading the settings is no reason to make a home.
  if (fs.existsSync(cachePath(context))) writeCache(context, CACHE_NAME, { said, settings });
  return settings;
}

/** A path from the settings, which hold for every folder: a relative one starts from the user's home. */
export function settingPath({ userHome }: Context, typed: string): string {
  return resolvePath({ cwd: userHome, userHome }, typed);
}

/** Whether `--allow` or the `allow` setting grants the permission. */
export function isAllowed(context: Context, granted: readonly Permission[], needed: Permission): boolean {
  return granted.includes(needed) || loadSettings(context).allow.includes(needed);
}

/** Stops unless the permission is granted. `purpose` completes "... is needed to". */
export function requirePermission(
  context: Context,
  granted: readonly Permission[],
  needed: Permission,
  purpose: string,
): void {
  if (isAllowed(context, granted, needed)) return;
  throw new SkillwrightError({
    code: `${needed}_not_allowed`,
    kind: 'blocked',
    message: `Permission for "${needed}" is needed to ${purpose}.`,
    hint: `Add --allow ${needed}, or make it lasting with the "allow" setting.`,
  });
}
