import fs from 'node:fs';
import { type Document, isMap, parseDocument } from 'yaml';
import * as z from 'zod';
import { isMapping, valueAt } from '../files/data.js';
import { parseData } from '../files/parse.js';
import { readExactText, readText } from '../files/read.js';
import { parseYaml } from '../files/yaml.js';
import { attempt } from '../store/attempt.js';
import { type Context, resolvePath } from '../store/context.js';
import { SkillwrightError } from '../store/errors.js';
import { lockPath } from '../store/home.js';
import { withLock } from '../store/lock.js';
import { refuseNewer, writePrivate } from '../store/state.js';
import { lineEndOf } from '../text/edits.js';
import { listOf } from '../text/format.js';
import { namesLike } from '../text/slips.js';
import { itemsIn } from './fields.js';
import { checkSettings, loadSettings, MAX_SETTINGS_BYTES, settingsFile } from './load.js';
import { SETTINGS_VERSION, settingsSchema } from './schema.js';

export interface Setting {
  key: string;
  value: unknown;
  default: unknown;
  description: string;
}

const NEW_FILE = `# Skillwright's settings. \`skillwright config list\` shows them all.\nversion: ${SETTINGS_VERSION}\n`;

const FOLDER_LISTS = [
  'library.roots',
  'library.pluginCaches',
  'hooks.pausedIn',
  'transcripts.exclude',
  'gate.trustedProjects',
];

/** Each setting's key and description, from the schema. */
function describe(node: unknown, keys: string[] = []): { keys: string[]; description: string }[] {
  const description = valueAt(node, 'description');
  const properties = valueAt(node, 'properties');
  if (typeof description === 'string' || !isMapping(properties)) return [{ keys, description: String(description) }];
  return Object.entries(properties).flatMap(([key, child]) => describe(child, [...keys, key]));
}

function settingsOf(values: unknown): Setting[] {
  const defaults = settingsSchema.parse({});
  return describe(z.toJSONSchema(settingsSchema, { unrepresentable: 'any' })).map(({ keys, description }) => ({
    key: keys.join('.'),
    value: valueAt(values, ...keys) ?? null,
    default: valueAt(defaults, ...keys) ?? null,
    description,
  }));
}

/** The setting that a key names, or lies inside, in any letter case. */
function findSetting(typed: string): { setting: Setting; keys: string[] } {
  const known = settingsOf({});
  const setting = known.find(({ key }) => `${typed.toLowerCase()}.`.startsWith(`${key.toLowerCase()}.`));
  const keys = setting && `${setting.key}${typed.slice(setting.key.length)}`.split('.');
  if (setting && keys) return { setting, keys };
  const similar = namesLike(
    typed,
    known.map(({ key }) => key),
  );
  throw new SkillwrightError({
    code: 'unknown_setting',
    message: `There is no setting "${typed}".`,
    hint:
      similar.length > 0 ? `Did you mean ${listOf(similar, 'or')}?` : 'Run `skillwright config list` to see them all.',
  });
}

export function listSettings(context: Context): Setting[] {
  return settingsOf(loadSettings(context));
}

export function getSetting(context: Context, key: string): Setting {
  const { setting, keys } = findSetting(key);
  return { ...setting, key: keys.join('.'), value: valueAt(loadSettings(context), ...keys) ?? null };
}

export function readSettingsText(context: Context): string {
  const file = settingsFile(context);
  return fs.existsSync(file) ? readText(file, MAX_SETTINGS_BYTES) : NEW_FILE;
}

interface RewriteOptions {
  dryRun?: boolean;
  source?: string;
  hint?: string;
  /** The key that goes. That breaks nothing, so the mistakes in a file may go one at a time. */
  removed?: string;
}

/** Replaces the settings with what `rewrite` makes of their text, if the result is valid or only lacks a key. */
export function rewriteSettings(
  context: Context,
  rewrite: (text: string) => string,
  { dryRun = false, source = 'The new value', hint, removed }: RewriteOptions = {},
) {
  return withLock(lockPath(context, 'settings'), () => {
    const before = readSettingsText(context);
    const text = rewrite(before);
    const data = parseData(text, 'yaml', 'The new text');
    const isStep = removed !== undefined && text !== before && !dryRun;
    const checked = isStep ? undefined : checkSettings(data, source, hint);
    if (!dryRun) writePrivate(settingsFile(context), text);
    return checked ?? checkSettings(data, `${removed} is removed, but ${source}`, hint);
  });
}

/** Words from a command line as a value. Only switches, numbers, pairs and bracketed YAML are anything but text. */
function valueFrom(words: readonly string[], { default: fallback }: Setting): unknown {
  const [first = ''] = words;
  if (words.length === 1 && /^[[{]/.test(first)) return parseData(`value: ${first}`, 'yaml', 'The value').value;
  if (isMapping(fallback) && first.includes(': ')) return parseData(words.join('\n'), 'yaml', 'The value');
  if (Array.isArray(fallback)) return words.flatMap(itemsIn);
  if (words.length > 1) return words;
  return typeof fallback !== 'string' && /^(?:true|false|-?\d+(?:\.\d+)?)$/i.test(first)
    ? parseYaml(first.toLowerCase())
    : first;
}

/** In the file a relative path starts from the home folder, but whoever types one means the working folder. */
function withWholePaths(context: Context, { key }: Setting, value: unknown): unknown {
  const takesNames = key === 'protected.skills';
  if (!Array.isArray(value) || !(takesNames || FOLDER_LISTS.includes(key))) return value;
  return value.map((item) => {
    if (typeof item !== 'string' || /^(?:[~*]|$)/.test(item)) return item;
    const whole = resolvePath(context, item);
    const isHere = (!takesNames || /[\\/]/.test(item)) && fs.existsSync(whole);
    return isHere || /^\.\.?(?:[\\/]|$)/.test(item) ? whole : item;
  });
}

/** A key that is no setting, or a heading with a value, makes the whole file wrong. So it can be removed, though never set. */
function strayKey(context: Context, typed: string): ReturnType<typeof findSetting> | undefined {
  const keys = typed.split('.');
  const document = parseDocument(readSettingsText(context));
  const isHeading = isMap(document.getIn(keys)) && settingsOf({}).some(({ key }) => key.startsWith(`${typed}.`));
  if (isHeading || !document.hasIn(keys) || attempt([], typed, () => findSetting(typed))) return undefined;
  return { keys, setting: { key: typed, value: null, default: null, description: 'It is no setting.' } };
}

function setIn(document: Document, keys: readonly string[], value: unknown): void {
  // A heading with nothing under it cannot take a key until it is made a mapping.
  for (let depth = 1; depth < keys.length; depth++) {
    const heading = keys.slice(0, depth);
    if (document.hasIn(heading) && !isMap(document.getIn(heading))) document.setIn(heading, document.createNode({}));
  }
  document.setIn(keys, value);
}

/** Sets one setting, or with no words returns it to its default. Comments and other settings stay as they are. */
export async function setSetting(
  context: Context,
  key: string,
  words: readonly string[],
  options: { dryRun?: boolean } = {},
): Promise<Setting> {
  const { setting, keys } = (words.length === 0 && strayKey(context, key)) || findSetting(key);
  const rewrite = (text: string): string => {
    const file = settingsFile(context);
    // What was misread must not be written back.
    if (text.includes('\ufffd')) readExactText(file, MAX_SETTINGS_BYTES);
    refuseNewer(file, parseData(text, 'yaml', file).version, SETTINGS_VERSION);
    const document = parseDocument(text);
    if (words.length > 0) setIn(document, keys, withWholePaths(context, setting, valueFrom(words, setting)));
    else if (document.hasIn(keys)) document.deleteIn(keys);
    else return text;
    return String(document).replace(/\r?\n/g, lineEndOf(text));
  };
  const isSound = attempt([], key, () => loadSettings(context)) !== undefined;
  const blame = isSound
    ? { hint: 'Nothing was changed. `skillwright config list` describes each setting.' }
    : { source: settingsFile(context), removed: words.length === 0 ? key : undefined };
  const settings = await rewriteSettings(context, rewrite, { dryRun: options.dryRun, ...blame });
  return { ...setting, key: keys.join('.'), value: valueAt(settings, ...keys) ?? null };
}
