import path from 'node:path';
import type { Skill } from '../../library/skill.js';
import { splitExclusions } from '../../routing/ranker/exclusions.js';
import type { CaseSet } from '../../skill/cases/case.js';
import { readCases } from '../../skill/cases/read.js';
import { type Diagnostic, diagnose } from '../../store/errors.js';
import { oneLine } from '../../text/format.js';
import { quotedPhrases, saysWhen } from '../occasion.js';
import { sentencesOf, substanceOfDescription } from './substance.js';

/** What a skill's own files say should, and should not, bring it into use. */
export interface Prompts {
  cases: CaseSet;
  /** From its eval cases. */
  wanted: string[];
  unwanted: string[];
  /** From `triggers`, `when_to_use`, and phrases that the description quotes. */
  triggers: string[];
  /** The description's opening, and its first sentence about the occasion. */
  ownWords: string[];
  /** Why its cases could not be read, if that is so. */
  diagnostic?: Diagnostic;
}

const LEAD_IN =
  /^.{0,40}?\bwhen(?:ever)? (?:(?:the |a )?users? (?:asks?|wants?|needs?|mentions?|says?)(?: to| for| about)? )?/i;
const distinct = (texts: readonly string[]): string[] => [
  ...new Map(
    texts
      .map(oneLine)
      .filter(Boolean)
      .map((text) => [text.toLowerCase(), text]),
  ).values(),
];

function casesOf({ kind, path: file, name }: Skill): Pick<Prompts, 'cases' | 'diagnostic'> {
  const none = { behaviour: [], triggers: [] };
  try {
    return { cases: kind === 'skill' ? readCases(path.dirname(file), name) : none };
  } catch (error) {
    return { cases: none, diagnostic: diagnose(file, error) };
  }
}

export function promptsOf(skill: Skill): Prompts {
  const { cases, diagnostic } = casesOf(skill);
  const labelled = (label: boolean): string[] =>
    distinct(cases.triggers.filter(({ shouldTrigger }) => shouldTrigger === label).map(({ prompt }) => prompt));
  const unwanted = labelled(false);
  const purposeOf = (text: string): string => splitExclusions(oneLine(text)).purpose;
  const phrasesOf = (text: string): string[] =>
    quotedPhrases(text).length > 0 ? quotedPhrases(text) : sentencesOf(text);
  const sentences = sentencesOf(purposeOf(substanceOfDescription(skill.description)));
  return {
    cases,
    diagnostic,
    wanted: distinct([...labelled(true), ...cases.behaviour.map(({ prompt }) => prompt)]).filter(
      (prompt) => !unwanted.includes(prompt),
    ),
    unwanted,
    triggers: distinct(
      [...skill.triggers.map(purposeOf).flatMap(phrasesOf), ...quotedPhrases(purposeOf(skill.description))].map(
        (text) => text.replace(LEAD_IN, ''),
      ),
    ),
    ownWords: distinct([sentences[0] ?? '', sentences.find(saysWhen)?.replace(LEAD_IN, '') ?? '']),
  };
}
