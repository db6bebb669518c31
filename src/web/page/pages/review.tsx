import { useEffect, useState } from 'preact/hooks';
import { act, type Output, useData } from '../api.js';
import { useKeys } from '../keys.js';
import { Loaded } from '../parts/answers.js';
import { offerChange, Plan, usePlan } from '../parts/change.js';
import { Dialog } from '../parts/dialog.js';
import { Badge, Card, Command, Empty, Heading, Sentence, Some, Tabs } from '../parts/layout.js';
import { tell } from '../parts/toast.js';
import { type Query, refine } from '../place.js';
import { day, moment, t, word } from '../words.js';

type Proposal = Output<'proposals'>['proposals'][number];

function Sentences({ title, lines }: { title: string; lines: string[] }) {
  return (
    <div>
      <h3>{title}</h3>
      <div class="tight">
        <Some items={lines}>
          {(line) => (
            <span>
              <Sentence text={line} />
            </span>
          )}
        </Some>
      </div>
    </div>
  );
}

function Decision({ proposal }: { proposal: Proposal }) {
  const { id } = proposal;
  /** As it was when the user began to reject it. */
  const [rejected, setRejected] = useState<Proposal>();
  const wish = { action: 'approve', id, proposal: proposal.seen } as const;
  const [plan] = usePlan(wish);
  const approve = (): void => offerChange(wish);
  const close = (): void => setRejected(undefined);
  useKeys({ a: approve, r: () => setRejected(proposal) });
  const reject = async (reason?: string): Promise<void> => {
    tell(
      await act('reject', { id, seen: rejected?.seen ?? '', reason }),
      t('Rejected: {title}', { title: proposal.title }),
    );
    close();
  };
  return (
    <>
      <div>
        <h3>{t('Changes')}</h3>
        <Loaded answer={plan}>{(data) => <Plan {...data} />}</Loaded>
      </div>
      <div class="row end">
        <button type="button" onClick={() => setRejected(proposal)}>
          {t('Reject')} <kbd>R</kbd>
        </button>
        <button type="button" class="primary" onClick={approve}>
          {t('Approve')} <kbd>A</kbd>
        </button>
      </div>
      {rejected && (
        <Dialog title={rejected.title} verb={t('Reject')} asksReason confirm={reject} close={close}>
          <p>{t('Only new evidence brings a rejected proposal back.')}</p>
        </Dialog>
      )}
    </>
  );
}

function Detail({ proposal }: { proposal: Proposal }) {
  const { title, id, evidence, effect, state, decision, next } = proposal;
  return (
    <Card title={title} aside={<code>{id}</code>}>
      <Sentences title={t('Evidence')} lines={evidence} />
      <Sentences title={t('On approval')} lines={effect} />
      {decision ? (
        <p>
          <Badge tone={state === 'approved' ? 'good' : 'plain'}>{t(state)}</Badge>{' '}
          <span class="faint">{moment(decision.at)}</span> {decision.reason}
        </p>
      ) : (
        <Decision proposal={proposal} />
      )}
      {state === 'approved' && next && (
        <p>
          <Command text={next} />
        </p>
      )}
    </Card>
  );
}

function Queue({ proposals, chosen }: { proposals: Proposal[]; chosen?: string }) {
  const position = Math.max(
    0,
    proposals.findIndex(({ id }) => id === chosen),
  );
  const proposal = proposals[position];
  const step = (by: number) => (): void => refine({ id: (proposals[position + by] ?? proposal)?.id });
  useKeys({ j: step(1), k: step(-1) });
  useEffect(
    () => void document.querySelector('.queue [aria-pressed=true]')?.scrollIntoView({ block: 'nearest' }),
    [position],
  );
  if (!proposal) {
    return (
      <Empty icon="review" title={t('No proposals here')} command="skillwright mine">
        {t(
          'Skillwright proposes and you decide. Look through your transcripts for repeated work that deserves a skill.',
        )}
      </Empty>
    );
  }
  return (
    <div class="split">
      <div class="stack">
        <nav class="choices queue" aria-label={t('Proposals')}>
          {proposals.map(({ id, title, kind, proposedAt }) => (
            <button key={id} type="button" aria-pressed={id === proposal.id} onClick={() => refine({ id })}>
              <span class="grow">
                <b>{title}</b>
                <small class="faint">
                  {word(kind)} · {day(proposedAt)}
                </small>
              </span>
            </button>
          ))}
        </nav>
        <p class="faint keys">
          <kbd>J</kbd> {t('next')} <kbd>K</kbd> {t('previous')}
        </p>
      </div>
      <Detail key={proposal.id} proposal={proposal} />
    </div>
  );
}

export function Review({ query }: { query: Query }) {
  const tab = query.tab === 'decided' ? 'decided' : 'waiting';
  const tabs = (
    <Tabs
      tabs={[
        ['waiting', t('Waiting')],
        ['decided', t('Decided')],
      ]}
      chosen={tab}
      choose={(id) => refine({ tab: id })}
    />
  );
  return (
    <>
      <Heading title={t('Review')} aside={tabs}>
        {t('Nothing here happens until you approve it.')}
      </Heading>
      <Loaded answer={useData('proposals')}>
        {({ proposals }) => (
          <Queue
            proposals={proposals.filter(({ state }) => (state === 'pending') === (tab === 'waiting'))}
            chosen={query.id}
          />
        )}
      </Loaded>
    </>
  );
}
