import { type Output, useData } from '../api.js';
import { Loaded, Unread } from '../parts/answers.js';
import { Badge, Card, Command, Empty, Figure, Heading, Meter, Sentence, Some } from '../parts/layout.js';
import { type Query, refine } from '../place.js';
import { number, t, word } from '../words.js';

type Standing = Output<'workspace'>;

const TONES = { verified: 'good', partial: 'warn', stale: 'warn', missing: 'bad', waived: 'plain' } as const;

function Share({ label, done, total }: { label: string; done: number; total: number }) {
  return (
    <Figure label={label} value={`${number(done)} / ${number(total)}`}>
      <Meter share={done / total} />
    </Figure>
  );
}

function Requirement({
  id,
  text,
  priority,
  status,
  accept,
  receipts,
  gaps,
  waiver,
}: Standing['audit']['requirements'][number]) {
  return (
    <details class="grow">
      <summary>
        <code>{id}</code>
        <span class="grow">{text}</span>
        <span class="amount">{priority}</span>
        <Badge tone={TONES[status]}>{t(status)}</Badge>
      </summary>
      <div class="split even inset">
        <div>
          <h3>{t('Accepted when')}</h3>
          {accept.map((condition) => (
            <p key={condition}>{condition}</p>
          ))}
        </div>
        <div>
          <h3>{t('Evidence')}</h3>
          {receipts.map(({ kind, test, evidence, fault }, place) => (
            <p key={place}>
              <Badge tone={fault ? 'warn' : 'good'}>{t(evidence)}</Badge> {word(kind)} <code>{test}</code>
            </p>
          ))}
          {gaps.map(({ why }) => (
            <p key={why} class="warn">{`${id} ${why}.`}</p>
          ))}
          {waiver && <p class="faint">{waiver.reason}</p>}
        </div>
      </div>
    </details>
  );
}

function Sources({ units }: { units: Standing['sources']['units' | 'skills'][number][] }) {
  if (units.length === 0) {
    return (
      <p class="faint">
        <Sentence text={t('None yet. Add what the skill is built from with `skillwright source add`.')} />
      </p>
    );
  }
  return (
    <Some items={units}>
      {({ name, verdict, reason, verified, gaps }) => (
        <>
          <div class="grow">
            {name}
            <p class="faint">{[reason, ...gaps].filter(Boolean).join(' · ')}</p>
          </div>
          <Badge tone={verified ? 'good' : verdict && gaps.length === 0 ? 'plain' : 'warn'}>
            {verdict ? word(verdict) : t('undecided')}
          </Badge>
        </>
      )}
    </Some>
  );
}

function Work({ audit, sources, next }: Standing) {
  return (
    <>
      <Card title={t('Next action')}>
        <p>{next.action}</p>
        <Command text={next.command} />
      </Card>
      <div class="tiles">
        <Share label={t('Requirements verified')} done={audit.verified} total={audit.applicable} />
        <Share label={t('Sources assessed')} {...sources.assessed.units} />
        <Share label={t('Sources decided')} {...sources.decided.units} />
        <Share label={t('Sources adopted and verified')} {...sources.verifiedAdopted.units} />
      </div>
      <Card title={t('Requirements')}>
        {audit.requirements.length === 0 && (
          <p class="faint">
            <Sentence text={t('None yet. Say what the skill must do with `skillwright requirement add`.')} />
          </p>
        )}
        <Some items={audit.requirements} first={50}>
          {(requirement) => <Requirement {...requirement} />}
        </Some>
      </Card>
      <Card title={t('Use of sources')}>
        <Sources units={[...sources.units, ...sources.skills]} />
      </Card>
    </>
  );
}

function Chosen({ id }: { id: string }) {
  return <Loaded answer={useData('workspace', { id })}>{(standing) => <Work {...standing} />}</Loaded>;
}

export function Workspace({ query }: { query: Query }) {
  const answer = useData('workspaces');
  const { workspaces = [], diagnostics = [] } = answer.data ?? {};
  const chosen = workspaces.find(({ id }) => id === query.id) ?? workspaces[0];
  const choice = chosen && (
    <select
      aria-label={t('Workspace')}
      value={chosen.id}
      onChange={(event) => refine({ id: event.currentTarget.value })}
    >
      {workspaces.map(({ id, name }) => (
        <option key={id} value={id}>
          {name}
        </option>
      ))}
    </select>
  );
  return (
    <>
      <Heading title={t('Workspace')} aside={choice}>
        {chosen?.folder ?? t('Requirements against evidence, and the next action.')}
      </Heading>
      <Unread diagnostics={diagnostics} />
      <Loaded answer={answer}>
        {() =>
          chosen ? (
            <Chosen id={chosen.id} />
          ) : (
            <Empty icon="workspace" title={t('No workspace yet')} command="skillwright new NAME">
              {t("A workspace holds a skill's requirements, sources and evidence while you build it.")}
            </Empty>
          )
        }
      </Loaded>
    </>
  );
}
