import { worksIn } from '../../routing/suggest.js';
import { loadSettings } from '../../settings/load.js';
import type { Context } from '../../store/context.js';
import type { Section } from './section.js';

export function pauseSection(context: Context): Section {
  const { paused, pausedIn } = loadSettings(context).hooks;
  const folder = pausedIn.find((typed) => worksIn(context, [typed]));
  const lines = [
    ...(paused ? ['The hooks are paused. Resume them with `skillwright config set hooks.paused false`.'] : []),
    ...(folder ? [`The hooks are paused in ${folder}, by the setting hooks.pausedIn.`] : []),
  ];
  return { data: { paused: lines.length > 0 }, lines, hasProblem: false };
}
