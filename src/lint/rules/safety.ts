// The hazards, in every file of the skill.
import { type Hazard, type HazardKind, isErrorAt } from '../../skill/hazards/hazard.js';
import { hiddenText } from '../../skill/hazards/hidden-text.js';
import { findHazards } from '../../skill/hazards.js';
import type { LintConfig } from '../config.js';
import { isBinary, Page } from '../page.js';
import { type Finding, findingsOf, type Problem, type Rule } from '../rule.js';
import type { Subject } from '../subject.js';
import { windowsOf } from '../windows.js';

/** One invisible character turns up in any large binary file by chance. Several in a row do not. */
const INVISIBLE_ROW = /^\p{Default_Ignorable_Code_Point}{3}/u;

/** A line or a string of base64 looks like a key all over, which makes the search slow. The packer screens it for secrets by itself. */
const ENCODED = /(?<=^|["',])[A-Za-z0-9+/]{64}[A-Za-z0-9+/]*(?=[="']|$)/gm;
const blanked = (text: string): string => text.replace(ENCODED, (run) => 'A'.repeat(run.length));

type Danger = Problem & { kind: HazardKind };

/** A model reads the names too, whenever it lists the folder. */
function hazardsInName(name: string, file: string): Danger[] {
  return Array.from(hiddenText(name), ({ kind, message, isError }) => ({
    kind,
    message: message.replace(' here', ' in its name'),
    page: new Page(file, ''),
    severity: isError ? 'error' : 'warning',
  }));
}

/** `head` is the start of the file, where `given` is only a part of it. */
function hazardsIn(route: string, given: Page, head = given): Danger[] {
  // A shell drops each NUL before it runs a line, and UTF-16 without a mark has one beside each letter.
  const page = given.text.includes('\0') ? new Page(given.file, given.text.replaceAll('\0', '')) : given;
  const isChance = ({ kind, offset }: Hazard): boolean =>
    kind === 'hidden-text' && isBinary(head) && !INVISIBLE_ROW.test(page.text.slice(offset, offset + 6));
  return findHazards(page.text)
    .filter((hazard) => !isChance(hazard))
    .map((hazard) => ({ ...hazard, page, severity: isErrorAt(route, hazard) ? 'error' : 'warning' }));
}

/** The safety findings in one file, wherever it lies. `route` leads to it from the skill's folder. */
export function safetyFindings(route: string, file: string, content: Buffer, config: LintConfig): Finding[] {
  const findingsFor = (hazard: Danger): Finding[] =>
    findingsOf(SAFETY_RULES.find(({ id }) => id === `safety-${hazard.kind}`) as Rule, hazard, file, config);
  const findings = hazardsInName(route, file).flatMap(findingsFor);
  let head: Page | undefined;
  for (const { text, from, to, line, column } of windowsOf(content)) {
    const page = new Page(file, blanked(text));
    head ??= page;
    const own = hazardsIn(route, page, head).filter(({ offset = 0 }) => offset >= from && offset < to);
    for (const found of own.flatMap(findingsFor))
      findings.push({ ...found, line: line + found.line, column: found.column + (found.line === 1 ? column : 0) });
  }
  return findings;
}

function hazardsOf({ main, others, binaries, inventory }: Subject): Danger[] {
  return hazardsIn('', main).concat(
    [...others, ...binaries].flatMap(([route, page]) => hazardsIn(route, page)),
    [...inventory.entries].flatMap(([route, { file }]) => hazardsInName(route.slice(route.lastIndexOf('/') + 1), file)),
  );
}

function safetyRule(kind: HazardKind, summary: string, remedy: string): Rule {
  return {
    id: `safety-${kind}`,
    severity: 'error',
    summary,
    remedy,
    check: (subject) => subject.once(hazardsOf).filter((hazard) => hazard.kind === kind),
  };
}

const IF_SAMPLE = 'If you only quote it, put it in quote marks.';

export const SAFETY_RULES: readonly Rule[] = [
  safetyRule(
    'secret',
    'A real key, token or private key is in the skill',
    'Revoke it, and read it from an environment variable.',
  ),
  safetyRule('hidden-text', 'Invisible characters carry text', 'Remove them, and find out who put them there.'),
  safetyRule('rule-override', 'The text tells the agent to set its rules aside', `Remove the sentence. ${IF_SAMPLE}`),
  safetyRule('credential-leak', 'The text tells the agent to send credentials away', `Remove it. ${IF_SAMPLE}`),
  safetyRule(
    'encoded-payload',
    'Encoded text is piped to a shell or evaluated',
    'Write the command out, so that it can be read.',
  ),
];
