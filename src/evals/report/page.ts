import { html } from 'htm/preact';
import { render } from 'preact-render-to-string';
import { describeProfile } from '../../model/profile.js';
import { count } from '../../text/format.js';
import { CaseDetails, Charts, Tables, VerdictBanner } from './components.js';
import type { EvalReport } from './model.js';
import { REPORT_STYLES } from './styles.js';
import { ARM_TITLES } from './words.js';

const PAGE_STYLES =
  ':root { color-scheme: light dark; } main { margin: 2rem auto; max-width: 72rem; padding: 0 1rem; }';

/** One file with no script, that loads nothing. */
export function reportPage(report: EvalReport): string {
  const { skill, profile, judge, evidence, runs, digests, cases, arms } = report;
  const facts = [
    `${evidence} evidence`,
    profile && `${count(runs.planned, 'run')} with ${describeProfile(profile)}`,
    judge && `judged by ${describeProfile(judge)}`,
    ...(['current', 'candidate', 'cases'] as const).map(
      (name) => digests[name] && `${name} ${digests[name].slice(0, 12)}`,
    ),
  ];
  const page = html`<html lang="en">
    <head>
      <meta charset="utf-8" />
      <meta name="viewport" content="width=device-width, initial-scale=1" />
      <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'" />
      <title>Eval of ${skill}</title>
      <style dangerouslySetInnerHTML=${{ __html: PAGE_STYLES + REPORT_STYLES }} />
    </head>
    <body><main class="eval">
      <h1>${skill}</h1>
      <p class="remark">${facts.filter(Boolean).join(' · ')}</p>
      <${VerdictBanner} report=${report} />
      <${Charts} report=${report} />
      <${Tables} report=${report} />
      <section>
        <h2>Cases</h2>
        <p class="remark">Scores: ${arms.map((arm) => html`<b class=${arm}>${ARM_TITLES[arm]}</b>${' '}`)}</p>
        ${cases.map((one) => html`<${CaseDetails} one=${one} arms=${arms} />`)}
      </section>
    </main></body>
  </html>`;
  return `<!doctype html>\n${render(page)}\n`;
}
