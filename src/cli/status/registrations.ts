import { loadLibrary } from '../../library/library.js';
import { unavailable } from '../../library/registrations.js';
import type { Context } from '../../store/context.js';
import { count } from '../../text/format.js';
import { fixLines, type Section } from './section.js';

const SHOWN = 10;

export function registrationsSection(context: Context): Section {
  const missing = unavailable(loadLibrary(context));
  const lines = [
    `${count(missing.length, 'registration is', 'registrations are')} unavailable.`,
    ...missing.slice(0, SHOWN).flatMap(fixLines),
    ...(missing.length > SHOWN ? [`and ${missing.length - SHOWN} more; --json shows them all.`] : []),
  ];
  return { data: { unavailable: missing }, lines: missing.length > 0 ? lines : [], hasProblem: missing.length > 0 };
}
