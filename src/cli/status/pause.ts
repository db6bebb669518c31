import { loadSettings } from '../../settings/load.js';
import { pauseOf } from '../../settings/pause.js';
import type { Context } from '../../store/context.js';
import type { Section } from './section.js';

export function pauseSection(context: Context): Section {
  const pause = pauseOf(context, loadSettings(context).hooks);
  return { data: { paused: Boolean(pause) }, lines: pause ? [pause] : [], hasProblem: false };
}
