import { sum } from '../../../text/tally.js';
import type { Verdict } from '../../../upkeep/doctor/visibility.js';
import type { Output } from '../api.js';
import { Badge } from '../parts/layout.js';
import { moment, number, type Phrase, t } from '../words.js';

type Status = Output<'status'>['hosts'][number];
type Report = Output<'hosts'>['hosts'][number];

/** From the best seen to the least. */
const SIGHTS: Record<Verdict, [Phrase, colour: string]> = {
  whole: ['in full', 'good'],
  served: ['served by us', 'good'],
  shortened: ['shortened', 'warn'],
  'name-only': ['by name only', 'warn'],
  misread: ['misread', 'bad'],
  omitted: ['left out', 'bad'],
  shadowed: ['shadowed', 'bad'],
  dropped: ['dropped', 'bad'],
  withheld: ['on request only', 'plain'],
  off: ['off', 'plain'],
};

export const isConnected = ({ hook, server, rules }: Status): boolean => hook || server || rules;

function Wiring({ status }: { status?: Status }) {
  if (!status) return <Badge>{t('not installed')}</Badge>;
  const { hook, server, rules, lastFired, problems } = status;
  if (!isConnected(status)) return <Badge>{t('not connected')}</Badge>;
  const fired = lastFired ? t('hook fired {time}', { time: moment(lastFired) }) : t('hook has not fired yet');
  return (
    <>
      {problems.length > 0 ? <Badge tone="bad">{t('needs a fix')}</Badge> : <Badge tone="good">{t('connected')}</Badge>}
      <p class="faint">{[hook && fired, server && 'MCP', rules && t('rule')].filter(Boolean).join(' · ')}</p>
    </>
  );
}

/** Red is kept for a loss. */
function partsOf({ counts, harmless }: Report) {
  const parts = Object.entries(SIGHTS).map(([verdict, [phrase, colour]]) => {
    const spare = colour === 'bad' ? (harmless[verdict] ?? 0) : 0;
    return { amount: counts[verdict as Verdict] - spare, spare, phrase, colour };
  });
  const spares = { amount: sum(parts.map(({ spare }) => spare)), phrase: 'not needed', colour: 'plain' } as const;
  return [...parts, spares].filter(({ amount }) => amount > 0);
}

function Visibility(report: Report) {
  const parts = partsOf(report);
  return (
    <>
      <div class="shares">
        {parts.map(({ amount, phrase, colour }) => (
          <span key={phrase} class={colour} style={{ flexGrow: amount }} />
        ))}
      </div>
      <p class="faint">
        {parts.map(({ amount, phrase }) => `${number(amount)} ${t(phrase)}`).join(' · ') ||
          t('no skills in its folders')}
      </p>
    </>
  );
}

export function Hosts({ statuses, reports = [] }: { statuses: Status[]; reports?: Report[] }) {
  const rows = [
    ...statuses.map((status) => ({ ...status, status })),
    ...reports.flatMap((report) =>
      statuses.some(({ host }) => host === report.host) ? [] : { ...report, status: undefined },
    ),
  ];
  return (
    <ul class="lines hosts">
      {rows.map(({ host, title, status }) => {
        const report = reports.find((one) => one.host === host);
        return (
          <li key={title}>
            <div>
              <b>{title}</b> <Wiring status={status} />
            </div>
            <div>{report && <Visibility {...report} />}</div>
            {report?.cost && (
              <div class="cost" title={report.cost.assumes}>
                <b>≈ {number(report.cost.tokens)}</b>
                <p class="faint">{t('tokens per request')}</p>
              </div>
            )}
          </li>
        );
      })}
    </ul>
  );
}
