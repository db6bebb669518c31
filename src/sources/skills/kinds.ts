import { termsOf } from '../../text/analyser.js';
import { forEachTranslation } from '../../text/glossary.js';

/** The kinds of work that a skill does, whatever its subject, each with the words that ask for it or offer it. */
const WORDS = {
  creating: 'create build generate scaffold write draft author compose design make',
  reviewing: 'review audit inspect critique check lint proofread assess vet',
  testing: 'test verify validate evaluate benchmark measure',
  repairing: 'debug fix repair diagnose troubleshoot investigate recover',
  improving: 'improve optimize refactor tune polish simplify',
  converting: 'convert transform translate migrate export extract parse transcribe',
  researching: 'research search find discover gather collect scrape survey',
  analysing: 'analyze summarize compare forecast visualize',
  planning: 'plan roadmap prioritize estimate brainstorm',
  orchestrating: 'orchestrate coordinate delegate dispatch route automate schedule',
  shipping: 'deploy release publish ship install',
};

let kindsByTerm: Map<string, string> | undefined;

/** The kinds of work that a text in English or Chinese speaks of. */
export function kindsOf(text: string): Set<string> {
  kindsByTerm ??= new Map(Object.entries(WORDS).flatMap(([kind, words]) => termsOf(words).map((term) => [term, kind])));
  const texts = [text];
  forEachTranslation(text, ({ english }) => texts.push(...english));
  return new Set(termsOf(texts.join('\n')).flatMap((term) => kindsByTerm?.get(term) ?? []));
}
