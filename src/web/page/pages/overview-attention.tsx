import type { ComponentChildren } from 'preact';
import type { AilmentKind } from '../../../upkeep/doctor/ailment.js';
import type { Answer, Output, Trouble } from '../api.js';
import { Notice, Problem } from '../parts/answers.js';
import { offerChange } from '../parts/change.js';
import { Icon } from '../parts/icon.js';
import { Card, Command, Sentence, Some, type Tone } from '../parts/layout.js';
import { linkTo, skillLink } from '../place.js';
import { number, type Phrase, t } from '../words.js';
import { isConnected } from './overview-hosts.js';

const AILMENTS: Record<AilmentKind, Phrase> = {
  unreadable: 'Skills that cannot be read',
  unsafe: 'Skills withheld for safety',
  'lint-error': 'Files with errors',
  'dead-link': 'Links that lead nowhere',
  'broken-reference': 'Pages that name a missing file',
  'missing-program': 'Programs that are not installed',
  'missing-skill': 'Skills that lack another skill',
  duplicate: 'Duplicates',
  'near-duplicate': 'Near duplicates',
  'same-name': 'Skills with the same name',
  rivals: 'Rivals for the same prompts',
  'stale-plugin': 'Stale plugins',
};

/** The answers come in this order. */
interface Known {
  status: Output<'status'>;
  checks?: Output<'checks'>;
  seen?: Output<'hosts'>;
  health: Answer<Output<'health'>>;
}

interface Group {
  title: string;
  problems: readonly (Trouble & { id?: string })[];
}

function Task({ tone, text, children }: { tone: Tone; text: string; children: ComponentChildren }) {
  return (
    <li>
      <span class={`dot ${tone}`} />
      <span class="grow">{text}</span>
      {children}
    </li>
  );
}

function Problems({ title, problems, tone }: Group & { tone: Tone }) {
  return (
    <li>
      <details class="grow">
        <summary>
          <span class={`dot ${tone}`} />
          <span class="grow">{title}</span>
          <span class="amount">{number(problems.length)}</span>
        </summary>
        <Some items={problems} first={5}>
          {(problem) => <Problem {...problem} link={problem.id && skillLink(problem.id)} />}
        </Some>
      </details>
    </li>
  );
}

/** What is broken, then what waits for a decision, then advice. */
function itemsOf({ status: { hosts, pending, paused }, checks, seen, health: { data: health } }: Known) {
  // Withheld skills are among the checks, which come sooner.
  const ailments = (isGrave: boolean): Group[] =>
    (health?.ailments ?? [])
      .filter((ailment) => ailment.isGrave === isGrave && ailment.kind !== 'unsafe')
      .map(({ kind, problems }) => ({ title: t(AILMENTS[kind]), problems }));
  const broken: Group[] = [
    ...hosts.map(({ title, problems }) => ({ title: t('{host} needs a fix', { host: title }), problems })),
    ...(checks?.failed ?? []).map(({ heading, problems }) => ({ title: heading, problems })),
    ...ailments(true),
  ];
  const isAnyConnected = hosts.some(isConnected);
  const blind = hosts.filter(
    (status) => !isConnected(status) && seen?.hosts.some(({ host, isLacking }) => host === status.host && isLacking),
  );
  const fixable = health?.fixable ?? 0;
  return [
    ...broken.map((group) => group.problems.length > 0 && <Problems key={group.title} tone="bad" {...group} />),
    paused && (
      <Task key="paused" tone="warn" text={t('The hooks are paused.')}>
        <Command text="skillwright config set hooks.paused false" />
      </Task>
    ),
    ...(isAnyConnected ? blind : []).map(({ host, title }) => (
      <Task
        key={host}
        tone="warn"
        text={t('{host} is not connected, and sees some skills in part or not at all.', { host: title })}
      >
        <Command text={`skillwright connect ${host}`} />
      </Task>
    )),
    !isAnyConnected && (
      <Task key="connect" tone="warn" text={t('No host is connected, so no agent is offered a skill.')}>
        <Command text="skillwright connect" />
      </Task>
    ),
    pending > 0 && (
      <Task
        key="review"
        tone="warn"
        text={t('{n} proposal waits for you.|{n} proposals wait for you.', { n: pending })}
      >
        <a class="button" href={linkTo('review')}>
          {t('Review')}
        </a>
      </Task>
    ),
    fixable > 0 && (
      <Task
        key="fix"
        tone="warn"
        text={t('{n} skill has a finding with a fix.|{n} skills have findings with a fix.', { n: fixable })}
      >
        <button type="button" onClick={() => offerChange({ action: 'fix-all' })}>
          {t('See the fixes')}
        </button>
      </Task>
    ),
    ...ailments(false).map((group) => <Problems key={group.title} tone="plain" {...group} />),
  ].filter(Boolean);
}

export function Attention(known: Known) {
  const { health } = known;
  const items = itemsOf(known);
  const busy = (
    <span class="faint" aria-busy="true">
      {t('Examining every skill…')}
    </span>
  );
  return (
    <Card title={t('Needs attention')} aside={health.isLoading && busy}>
      {health.trouble && <Notice trouble={health.trouble} />}
      {items.length > 0 && <ul class="lines attention">{items}</ul>}
      {items.length === 0 && health.data && (
        <p class="row good">
          <Icon name="check" /> {t('Nothing needs you.')}
        </p>
      )}
      {health.data?.skipped.map((text) => (
        <p key={text} class="faint">
          <Sentence text={text} />
        </p>
      ))}
    </Card>
  );
}
