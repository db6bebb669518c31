import { XMLBuilder } from 'fast-xml-parser';
import type { CaseView, EvalReport, RunView } from './model.js';

interface JunitCase {
  name: string;
  seconds: number;
  /** Absent for a pass. */
  trouble?: { kind: 'failure' | 'error' | 'skipped'; message: string };
}

interface JunitSuite {
  name: string;
  cases: JunitCase[];
}

/** What XML cannot hold, even escaped. */
const FORBIDDEN = /[^\P{Cc}\t\n\r]|[\ufffe\uffff]|\p{Cs}/gu;

function totalsOf(cases: readonly JunitCase[]): object {
  const tally = (kind: string): number => cases.filter(({ trouble }) => trouble?.kind === kind).length;
  return {
    '@_tests': cases.length,
    '@_failures': tally('failure'),
    '@_errors': tally('error'),
    '@_skipped': tally('skipped'),
  };
}

function junitXml(name: string, suites: readonly JunitSuite[]): string {
  const testsuite = suites.map((suite) => ({
    '@_name': suite.name,
    ...totalsOf(suite.cases),
    testcase: suite.cases.map(({ name: title, seconds, trouble }) => ({
      ...{ '@_name': title, '@_classname': suite.name, '@_time': seconds.toFixed(3) },
      ...(trouble && { [trouble.kind]: { '@_message': trouble.message } }),
    })),
  }));
  const builder = new XMLBuilder({
    ignoreAttributes: false,
    format: true,
    suppressEmptyNode: true,
    suppressBooleanAttributes: false,
  });
  const xml = builder.build({
    testsuites: { '@_name': name, ...totalsOf(suites.flatMap(({ cases }) => cases)), testsuite },
  });
  return `<?xml version="1.0" encoding="UTF-8"?>\n${xml.replace(FORBIDDEN, '\ufffd')}`;
}

function troubleOf({ status, error, checks }: RunView): JunitCase['trouble'] {
  if (status === 'passed') return undefined;
  if (status !== 'failed') return { kind: 'error', message: error?.message ?? 'It was not run.' };
  const failed = checks.filter(({ passed }) => !passed);
  return { kind: 'failure', message: failed.map(({ text, evidence }) => `${text}: ${evidence}`).join('; ') };
}

/** The runs of the version in question, and the gate. That the other arms fail is no news for a build. */
export function evalJunit({ skill, arms, cases, verdict, decision }: EvalReport): string {
  const arm = arms.at(-1);
  const testsOf = ({ kind, id, unsupported, runs }: CaseView): JunitCase[] =>
    unsupported
      ? [{ name: `${kind} ${id}`, seconds: 0, trouble: { kind: 'skipped', message: unsupported } }]
      : runs
          .filter((run) => run.arm === arm)
          .map((run) => ({ name: `${kind} ${id}, run ${run.run}`, seconds: run.ms / 1000, trouble: troubleOf(run) }));
  const trouble =
    verdict === 'keep' ? undefined : ({ kind: 'failure', message: `${verdict}: ${decision.reason}` } as const);
  const gate = verdict ? [{ name: `${skill}.gate`, cases: [{ name: 'verdict', seconds: 0, trouble }] }] : [];
  return junitXml(skill, [{ name: `${skill}.${arm}`, cases: cases.flatMap(testsOf) }, ...gate]);
}
