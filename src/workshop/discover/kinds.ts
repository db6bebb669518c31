export const LEVELS = ['high', 'medium', 'low'] as const;
export type Level = (typeof LEVELS)[number];

/** `measured` comes from a receipt, `observed` from the files, and `inferred` from a likeness or a rule of thumb. */
export const STRENGTHS = ['measured', 'observed', 'inferred'] as const;

interface Kind {
  /** How closely it bears on what the skill must do, and how much mending it would change. */
  relevance: Level;
  impact: Level;
  strength: (typeof STRENGTHS)[number];
  /** The most that an attempt should take. */
  minutes: number;
  /** `%` stands for the subject. */
  texts: Record<'title' | 'hypothesis' | 'falsifier' | 'acceptance', string>;
}

const kind = (
  [relevance, impact, strength, minutes]: [Level, Level, Kind['strength'], number],
  ...[title, hypothesis, falsifier, acceptance]: [string, string, string, string]
): Kind => ({ relevance, impact, strength, minutes, texts: { title, hypothesis, falsifier, acceptance } });

/** Each kind of finding: its title, then its hypothesis, what would falsify that, and its acceptance. */
export const KINDS = {
  'unmet-requirement': kind(
    ['high', 'high', 'observed', 60],
    'Meet the requirement %',
    'The skill does not yet do what % asks.',
    'A test bound to % passes on the skill as it is.',
    'The audit shows % as verified.',
  ),
  'critical-failure': kind(
    ['high', 'high', 'measured', 60],
    'Mend the critical case %',
    'An instruction that the case % depends on is missing or wrong.',
    'The case passes in every run with the skill unchanged.',
    'The case % passes in every run, and no other case gets worse.',
  ),
  'eval-regression': kind(
    ['high', 'high', 'measured', 45],
    'Win back the case %',
    'Something in this version misleads the agent in the case %.',
    'With more runs, it does as well there as what it was compared with.',
    'The case % passes at least as often as it did without this version.',
  ),
  'verified-error': kind(
    ['high', 'high', 'measured', 30],
    'Prevent the error %',
    'The skill lets the agent repeat the error %.',
    'An agent that follows the skill as it is avoids the error.',
    'A test that brings the error % about passes with the changed skill.',
  ),
  'missing-result': kind(
    ['medium', 'medium', 'measured', 15],
    'Get a result for the case %',
    'The case % cannot be run or graded as it is written.',
    'The same eval, run again, grades it.',
    'Every planned run of the case % is graded.',
  ),
  'untested-script': kind(
    ['medium', 'medium', 'inferred', 30],
    'Test the script %',
    'A fault in % would go unnoticed.',
    'An existing test fails when the script is broken on purpose.',
    'A listed test runs % and passes.',
  ),
  'unrouted-reference': kind(
    ['medium', 'medium', 'observed', 10],
    'Route to %',
    'No agent reads %, since nothing leads to it.',
    'A run with the skill as it is opens the file.',
    'SKILL.md says when to read %, or the file is gone.',
  ),
  'unassessed-source': kind(
    ['medium', 'medium', 'observed', 15],
    'Assess the source %',
    'The source % holds something that the skill needs.',
    'Its assessment shows nothing that bears on a requirement.',
    '`source assess` and `source decide` have recorded what becomes of %.',
  ),
  'undecided-source': kind(
    ['medium', 'medium', 'observed', 15],
    'Decide on %',
    'Taking from % would improve the skill.',
    'All that it offers is in the skill already, or out of scope.',
    '`source decide` has recorded what becomes of %, and why.',
  ),
  'bad-reference': kind(
    ['medium', 'medium', 'observed', 15],
    'Check what % points to before borrowing from it',
    'What is borrowed from % would lead to files that are not there.',
    'The parts that are borrowed use none of those references.',
    'Nothing taken from % has a broken reference.',
  ),
  'strong-overflow': kind(
    ['high', 'medium', 'inferred', 15],
    'Look at %, for which the shortlist had no room',
    'The skill % serves a need better than those shortlisted.',
    'A shortlisted skill covers all that it does.',
    '`source decide` has recorded what becomes of %, and why.',
  ),
  'missed-source': kind(
    ['medium', 'low', 'inferred', 15],
    'Find out why the shortlist missed %',
    'The search lacks a facet or a folder, since it missed the known source %.',
    'The source bears on no requirement.',
    'A new shortlist holds %, or the source is rejected.',
  ),
  'unexplained-rejection': kind(
    ['low', 'low', 'inferred', 5],
    'Say why % was rejected',
    'The skill % was rejected without being read.',
    'A reason can be given from its own text.',
    'The decision on % names what makes it unfit.',
  ),
} satisfies Record<string, Kind>;

/** Something that was seen, before it is made a finding. */
export interface Sign {
  kind: keyof typeof KINDS;
  subject: string;
  /** As sentences. */
  evidence: string[];
  /** The file that would change. */
  target?: string;
  /** In place of its kind's. */
  relevance?: Level;
}
