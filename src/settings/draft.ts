import fs from 'node:fs';
import { readExactText } from '../files/read.js';
import type { Context } from '../store/context.js';
import { explain, SkillwrightError } from '../store/errors.js';
import { writePrivate } from '../store/state.js';
import { readSettingsText, rewriteSettings } from './edit.js';
import { MAX_SETTINGS_BYTES, settingsFile } from './load.js';

/**
 * Lets `edit` change a copy of the settings, and adopts it only if it is valid: a slip never stops the hooks.
 * A refused draft stays, and the next edit carries on with it unless the settings have changed since.
 */
export async function editSettings(
  context: Context,
  edit: (file: string) => void,
  options: { dryRun?: boolean } = {},
): Promise<void> {
  const file = settingsFile(context);
  const draft = file.replace(/\.yaml$/, '.draft.yaml');
  const changedAt = (name: string): number => fs.statSync(name, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  const opened = readSettingsText(context);
  if (changedAt(draft) <= changedAt(file)) writePrivate(draft, fs.existsSync(file) ? fs.readFileSync(file) : opened);
  edit(draft);
  const adopt = (current: string): string => {
    const text = readExactText(draft, MAX_SETTINGS_BYTES);
    if (current === opened) return text;
    // Written anew, the draft is the later file, which the next edit carries on with.
    writePrivate(draft, text);
    const message = `${file} was changed while you were editing, and your text would take that back.`;
    throw new SkillwrightError({ code: 'conflict', message, hint: 'Copy that change into your text.' });
  };
  try {
    await rewriteSettings(context, adopt, options);
  } catch (error) {
    const { code, message } = explain(error);
    const hint = `The settings are unchanged and your text is kept in ${draft}. Run \`skillwright config edit\` to carry on.`;
    throw new SkillwrightError({ code, message, hint });
  }
  fs.rmSync(draft);
}
