// The dimensions that rest on the description, the files and the cases.
import { LOADER_SYNTAX } from '../../hosts/loader.js';
import { splitExclusions } from '../../routing/ranker/exclusions.js';
import { termsOf } from '../../text/analyser.js';
import { count, formatNumber, oneLine } from '../../text/format.js';
import { DEFAULT_BUDGETS } from '../config.js';
import { saysWhen } from '../occasion.js';
import { tokensIn } from '../rules/content.js';
import { lengthOf, MAX_DESCRIPTION_LENGTH } from '../rules/identity.js';
import { type Criterion, criterion, type Material } from './criterion.js';
import { statedInputs, successChecks } from './instructions.js';
import { sentencesOf } from './substance.js';

const VAGUE = /\b(?:I can|I will|you are an?|helps? with|various|stuff|things|anything|everything|all kinds)\b|各种/i;
const MACHINE_PATH =
  /(?:\/(?:Users|home)\/|[A-Z]:\\Users\\)(?!(?:you|me|user(?:name)?|name|runner|node|app|ubuntu)\b)[a-z][\w.-]+/i;

/** Points for a fault's absence go only to a skill that says something. */
const fullness = ({ blocks }: Material): number => Math.min(1, blocks.length / 4);

/** Met where lint has no finding of those rules. */
function freeOf(material: Material, points: number, rules: RegExp, advice: string): Criterion {
  const found = material.findings.filter(({ rule }) => rules.test(rule));
  const evidence = found.length > 0 ? `lint finds ${[...new Set(found.map(({ rule }) => rule))].join(', ')}` : '';
  return criterion(
    points,
    found.length === 0 && fullness(material),
    evidence,
    found.length > 0 ? advice : 'Write out the instructions.',
  );
}

export function descriptionQuality({ description, document, skill }: Material): Criterion[] {
  if (!document.frontmatter.description)
    return [criterion(10, 0, 'no description', 'Add a description: what the skill does, and when to use it.')];
  const [opening = ''] = sentencesOf(description);
  const occasion = sentencesOf(description).find(saysWhen);
  const length = lengthOf(oneLine(skill.description));
  const specific = (sentence: string, enough: number): number => new Set(termsOf(sentence)).size / enough;
  const hasBounds = splitExclusions(description).exclusions !== '';
  const isVague = VAGUE.test(skill.description);
  return [
    criterion(
      4,
      specific(opening, 5),
      `opens with ${count(new Set(termsOf(opening)).size, 'telling word')}`,
      'Open with the job: a verb, its object and the result.',
    ),
    criterion(
      4,
      specific(occasion ?? '', 5),
      occasion ? 'says when to use it' : 'never says when to use it',
      occasion
        ? 'Say more exactly which situations users are in.'
        : 'Add "Use when", with the situations that users are in.',
    ),
    criterion(1, hasBounds, hasBounds ? 'says what it is not for' : '', 'Say what it is not for.'),
    criterion(1, !isVague, isVague ? 'has vague words' : '', 'Replace vague words with what it really does.'),
    criterion(
      -3,
      length > MAX_DESCRIPTION_LENGTH,
      `${formatNumber(length)} characters`,
      `Shorten it to ${formatNumber(MAX_DESCRIPTION_LENGTH)} characters.`,
    ),
  ];
}

export function structure(material: Material): Criterion[] {
  const { blocks, emptyHeadings, document } = material;
  const sections = new Set(blocks.map(({ heading }) => heading).filter(Boolean)).size;
  const [lines, tokens] = [
    document.body.trim().split('\n').length,
    tokensIn(document.body.replaceAll('\r', '').trim()),
  ];
  const excess = Math.max(lines / DEFAULT_BUDGETS.lines, tokens / DEFAULT_BUDGETS.tokens);
  return [
    criterion(
      4,
      sections / 3,
      `${count(sections, 'section')} with substance`,
      'Group the instructions under a few headings.',
    ),
    criterion(
      3,
      Math.min(1, 2 - excess) * fullness(material),
      `${count(lines, 'line')}, about ${count(tokens, 'token')}`,
      excess > 1 ? 'Move detail into references/.' : 'Write out the instructions.',
    ),
    freeOf(
      material,
      2,
      /^(?:link-missing|path-missing|reference-unused|script-syntax|development-)/,
      'Mend the links and files that lint names.',
    ),
    freeOf(material, 1, /^name-(?:missing|invalid|mismatch)/, 'Give the skill and its folder one legal name.'),
    criterion(
      -2,
      emptyHeadings / 4,
      emptyHeadings > 0 ? count(emptyHeadings, 'empty heading') : '',
      'Fill or remove the empty headings.',
    ),
  ];
}

export function testability(material: Material): Criterion[] {
  const { cases, wanted, unwanted, diagnostic } = material.prompts;
  const checked = new Set(
    cases.behaviour
      .filter(({ checks, expectedOutput }) => checks.length > 0 || expectedOutput)
      .map(({ prompt }) => prompt),
  );
  const evidence = diagnostic
    ? `its cases cannot be read: ${diagnostic.message}`
    : `${count(checked.size, 'eval case')} with checks`;
  return [
    criterion(
      4,
      checked.size / 3,
      evidence,
      diagnostic?.hint ?? 'Add three cases with assertions to evals/evals.json.',
    ),
    criterion(2, wanted.length / 3, '', 'Add prompts that should bring the skill into use.'),
    criterion(
      1,
      unwanted.length > 0,
      unwanted.length > 0 ? count(unwanted.length, 'near miss', 'near misses') : '',
      'Add near misses that should not.',
    ),
    successChecks(material),
  ];
}

export function reusability(material: Material): Criterion[] {
  const { body } = material.document;
  const machinePath = MACHINE_PATH.exec(body)?.[0];
  const hostText = LOADER_SYNTAX.exec(body)?.[0];
  const lacking = (found: string | undefined, advice: string): [number, string] => [
    found ? 0 : fullness(material),
    found ? advice : 'Write out the instructions.',
  ];
  const [portable, pathAdvice] = lacking(machinePath, "Replace one person's paths with relative ones or inputs.");
  const [neutral, hostAdvice] = lacking(hostText, 'Say it in words that every host follows.');
  return [
    criterion(3, portable, machinePath ? `names ${machinePath}` : 'no path of one machine', pathAdvice),
    criterion(1, neutral, hostText ? `only one host expands ${hostText}` : '', hostAdvice),
    freeOf(material, 2, /^safety-/, 'Remove what lint finds unsafe.'),
    freeOf(material, 1, /^link-(?:escapes|symbolic)/, 'Keep all that the skill needs inside its folder.'),
    statedInputs(material),
  ];
}
