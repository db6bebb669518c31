// grading.json, timing.json and benchmark.json, as Anthropic's skill-creator and its viewer read them.

import { mean } from '../../text/tally.js';
import { ARMS } from '../gate.js';
import { configurationOf } from '../iteration.js';
import { deviation } from '../statistics.js';
import { gradedRuns } from './figures.js';
import type { CaseView, EvalReport, RunView } from './model.js';
import { headline, problemLines } from './words.js';

const round = (value: number): number => Number(value.toFixed(4));
const idOf = ({ id }: { id: string }): string | number => (/^(?:0|[1-9]\d{0,8})$/.test(id) ? Number(id) : id);

export function gradingOf({ checks, score = 0, toolCalls }: RunView) {
  const expectations = checks.map(({ text, role, passed, evidence }) => ({
    text: role === 'forbidden' ? `Never: ${text}` : text,
    passed,
    evidence,
  }));
  const passed = checks.filter((check) => check.passed).length;
  const summary = { passed, failed: checks.length - passed, total: checks.length, pass_rate: round(score) };
  return { expectations, summary, execution_metrics: { total_tool_calls: toolCalls } };
}

export function timingOf({ tokens, ms }: RunView): object {
  return { total_tokens: tokens, duration_ms: ms, total_duration_seconds: ms / 1000 };
}

export function metadataOf(one: CaseView): object {
  const assertions = one.runs.find(({ checks }) => checks.length > 0)?.checks.map(({ text }) => text) ?? [];
  return { eval_id: idOf(one), eval_name: one.name, prompt: one.prompt, assertions };
}

function spreadOf(values: readonly number[]) {
  const sorted = values.toSorted((a, b) => a - b);
  return {
    mean: round(mean(values)),
    stddev: round(deviation(values)),
    min: round(sorted[0] ?? 0),
    max: round(sorted.at(-1) ?? 0),
  };
}

/** Runs without a grade are left out of it, where they would read as failures, and are named in its notes. */
export function benchmarkOf(report: EvalReport, timestamp: string): object {
  const cases = report.cases.filter(({ kind }) => kind === 'behaviour');
  const arms = ARMS.toReversed().filter((arm) => report.arms.includes(arm));
  const runs = arms.flatMap((arm) =>
    cases.flatMap((one) =>
      gradedRuns(one, arm).map((run) => {
        const { expectations, summary } = gradingOf(run);
        const result = {
          ...summary,
          time_seconds: run.ms / 1000,
          tokens: run.tokens,
          tool_calls: run.toolCalls,
          errors: 0,
        };
        const configuration = configurationOf(arm, report.digests);
        return {
          eval_id: idOf(one),
          eval_name: one.name,
          configuration,
          run_number: run.run,
          result,
          expectations: report.shortened ? [] : expectations,
          notes: [],
        };
      }),
    ),
  );
  const summaries = arms.map((arm) => {
    const name = configurationOf(arm, report.digests);
    const results = runs.filter(({ configuration }) => configuration === name).map(({ result }) => result);
    const spread = (key: 'pass_rate' | 'time_seconds' | 'tokens') => spreadOf(results.map((result) => result[key]));
    return [
      name,
      { pass_rate: spread('pass_rate'), time_seconds: spread('time_seconds'), tokens: spread('tokens') },
    ] as const;
  });
  const delta = (key: 'pass_rate' | 'time_seconds' | 'tokens', digits: number): string => {
    const [ours = 0, theirs = 0] = summaries.map(([, summary]) => summary[key].mean);
    return `${ours < theirs ? '' : '+'}${(ours - theirs).toFixed(digits)}`;
  };
  const modelOf = (profile = report.profile): string => profile?.model ?? profile?.runner ?? '';
  return {
    metadata: {
      ...{
        skill_name: report.skill,
        skill_path: report.skillFolder,
        executor_model: modelOf(),
        analyzer_model: modelOf(report.judge),
      },
      ...{
        timestamp,
        evals_run: cases.map(idOf),
        runs_per_configuration: runs.reduce((most, run) => Math.max(most, run.run_number), 0),
      },
    },
    runs,
    run_summary: {
      ...Object.fromEntries(summaries),
      delta: { pass_rate: delta('pass_rate', 2), time_seconds: delta('time_seconds', 1), tokens: delta('tokens', 0) },
    },
    notes: [`${headline(report)}. ${report.decision.reason}`, ...problemLines(report), ...report.notes],
  };
}
