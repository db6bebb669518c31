import { loadLibrary } from '../../library/library.js';
import { unavailable } from '../../library/registrations.js';
import type { Context } from '../../store/context.js';
import { count } from '../../text/format.js';
import { problemsSection, type Section } from './section.js';

export function registrationsSection(context: Context): Section {
  const missing = unavailable(loadLibrary(context));
  return problemsSection(
    { unavailable: missing },
    `${count(missing.length, 'registration is', 'registrations are')} unavailable.`,
    missing,
  );
}
