import { CaseDetails, Charts, Tables, VerdictBanner, Wording } from '../../../evals/report/components.js';
import { REPORT_STYLES } from '../../../evals/report/styles.js';
import { ARM_TITLES } from '../../../evals/report/words.js';
import { type Output, useData } from '../api.js';
import { Loaded, Unread } from '../parts/answers.js';
import { offerChange } from '../parts/change.js';
import { Badge, Card, Empty, Heading, Some, Tabs } from '../parts/layout.js';
import { linkTo, type Query, refine } from '../place.js';
import { moment, t, word } from '../words.js';
import { BlindComparison, type EvalName } from './evals-blind.js';

const TONES = { keep: 'good', reject: 'bad', inconclusive: 'warn' } as const;

const sheet = new CSSStyleSheet();
sheet.replaceSync(REPORT_STYLES);
document.adoptedStyleSheets = [sheet];

function Results({ report }: { report: Output<'report'> }) {
  const { arms, cases } = report;
  const legend = (
    <span class="row">
      {arms.map((arm) => (
        <b key={arm} class={arm}>
          {word(ARM_TITLES[arm])}
        </b>
      ))}
    </span>
  );
  return (
    <div class="eval stack">
      <div class="card">
        <VerdictBanner report={report} />
        <Charts report={report} />
        <Tables report={report} />
      </div>
      <Card title={t('Cases')} aside={legend}>
        <Some items={cases} first={50}>
          {(one) => <CaseDetails one={one} arms={arms} />}
        </Some>
      </Card>
    </div>
  );
}

function Eval({ name, isBlind }: { name: EvalName; isBlind: boolean }) {
  const actionsOn = ({ promotable }: Output<'report'>) => {
    const unproven = promotable === 'unproven';
    return (
      <>
        <Tabs
          tabs={[
            ['results', t('Results')],
            ['blind', t('Blind comparison')],
          ]}
          chosen={isBlind ? 'blind' : 'results'}
          choose={(tab) => refine({ tab })}
        />
        {promotable && !isBlind && (
          <button
            type="button"
            class={unproven ? '' : 'primary'}
            onClick={() => offerChange({ action: 'promote', ...name, unproven })}
          >
            {unproven ? t('Promote unproven') : t('Promote')}
          </button>
        )}
      </>
    );
  };
  return (
    <Loaded answer={useData('report', name)}>
      {(report) => (
        <>
          <Heading title={report.skill} aside={actionsOn(report)}>
            {t('{n} case|{n} cases', { n: report.cases.length })} · {t('{kind} evidence', { kind: t(report.evidence) })}
          </Heading>
          {isBlind ? (
            <BlindComparison name={name} />
          ) : (
            <Wording.Provider value={word}>
              <Results report={report} />
            </Wording.Provider>
          )}
        </>
      )}
    </Loaded>
  );
}

function AllEvals({ evals }: Output<'evals'>) {
  if (evals.length === 0) {
    return (
      <Empty icon="evals" title={t('No evals yet')} command="skillwright eval SKILL --candidate FOLDER">
        {t('An eval runs the same cases with no skill, your skill and a candidate, and says whether the edit helps.')}
      </Empty>
    );
  }
  return (
    <div class="card">
      <Some items={evals} first={50}>
        {({ workspace, iteration, name, skill, at, verdict, headline }) => (
          <>
            <div class="grow">
              <a href={linkTo('evals', { workspace, iteration })}>
                <b>{skill}</b>
              </a>
              <p class="faint">
                {name} · {moment(at)}
              </p>
            </div>
            <Badge tone={TONES[verdict]}>{word(headline)}</Badge>
          </>
        )}
      </Some>
    </div>
  );
}

function EvalList() {
  const answer = useData('evals');
  return (
    <>
      <Heading title={t('Evals')}>{t('Better than before, and better than nothing?')}</Heading>
      <Unread diagnostics={answer.data?.diagnostics ?? []} />
      <Loaded answer={answer}>{(data) => <AllEvals {...data} />}</Loaded>
    </>
  );
}

export function Evals({ query: { workspace, iteration, tab } }: { query: Query }) {
  return workspace && iteration ? <Eval name={{ workspace, iteration }} isBlind={tab === 'blind'} /> : <EvalList />;
}
