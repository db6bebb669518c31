import { useEffect, useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { Input } from '../../api/table.js';
import { type Answer, act, ask, type Output, useData } from '../api.js';
import { Loaded } from '../parts/answers.js';
import { Badge, Card, Empty, Heading, Meter, Some, Verbatim } from '../parts/layout.js';
import { tell } from '../parts/toast.js';
import { skillLink } from '../place.js';
import { Store, useStore } from '../store.js';
import { t } from '../words.js';

type Question = Input<'offer'>;
type Verdict = Omit<Input<'feedback'>, 'prompt'>;

/** Kept while the user looks at a match, and never put in the address, since a prompt may be private. */
const asked = new Store<{ prompt: string; host?: string }>({ prompt: '' });

/** Asks one question at a time, and then the latest: quick typing never builds a queue. */
function useLive<Name extends 'route' | 'offer'>(name: Name, question: Question): Answer<Output<Name>> {
  const [last, setLast] = useState<Answer<Output<Name>> & { question?: Question }>({});
  const isAsking = useRef(false);
  useLayoutEffect(() => {
    if (isAsking.current || last.question === question) return;
    isAsking.current = true;
    void ask(name, question as Input<Name>).then((answer) => {
      isAsking.current = false;
      setLast({ ...answer, question });
    });
  }, [question, last]);
  return { ...last, isLoading: last.question !== question };
}

async function teach(verdict: Verdict): Promise<void> {
  tell(await act('feedback', { prompt: asked.value.prompt, ...verdict }), t('Learned, for prompts like this one.'));
  asked.set({ ...asked.value });
}

function Matches({ matches }: Output<'route'>) {
  if (matches.length === 0) return <p class="faint">{t('No skill has any of these words.')}</p>;
  const best = Math.max(...matches.map(({ score }) => score));
  return (
    <Some items={matches}>
      {({ id, name, description, score, why, offered }) => (
        <div class="grow match">
          <div class="row">
            <a href={skillLink(id)}>
              <b>{name}</b>
            </a>
            <span class="grow">{offered && <Badge tone="good">{t('offered')}</Badge>}</span>
            <Meter share={score / best} tone={offered ? 'good' : 'plain'} />
            <span class="amount">{score.toFixed(2)}</span>
          </div>
          <p class="clip">{description}</p>
          <div class="row">
            <small class="grow faint">{t('Matched in {why}', { why })}</small>
            <button
              type="button"
              class="small"
              aria-label={`${t('Right')}: ${name}`}
              onClick={() => teach({ right: [id] })}
            >
              {t('Right')}
            </button>
            <button
              type="button"
              class="small"
              aria-label={`${t('Wrong')}: ${name}`}
              onClick={() => teach({ wrong: [id] })}
            >
              {t('Wrong')}
            </button>
          </div>
        </div>
      )}
    </Some>
  );
}

function Offer({ text, kind }: Output<'offer'>) {
  const isSimple = kind === 'simple';
  return (
    <>
      {text ? <Verbatim>{text}</Verbatim> : <p class="faint">{t('Nothing. The prompt reaches the agent as it is.')}</p>}
      {kind && (
        <div class="row">
          <span class="grow faint">{isSimple ? t('Read as a simple prompt.') : t('Read as a task.')}</span>
          <button type="button" class="small" onClick={() => teach({ kind: isSimple ? 'task' : 'simple' })}>
            {isSimple ? t('It is a task') : t('It is no task')}
          </button>
        </div>
      )}
    </>
  );
}

function Trial({ hookHosts, hosts }: Output<'status'>) {
  const typed = useStore(asked);
  const usual = (hosts.find(({ hook }) => hook) ?? hookHosts[0])?.host ?? '';
  const question = useMemo(() => ({ host: usual, ...typed }), [typed, usual]);
  const [route, offer] = [useLive('route', question), useLive('offer', question)];
  const box = useRef<HTMLTextAreaElement>(null);
  useEffect(() => box.current?.focus(), []);
  const hostChoice = (
    <select
      aria-label={t('Host')}
      value={question.host}
      onChange={(event) => asked.set({ ...question, host: event.currentTarget.value })}
    >
      {hookHosts.map(({ host: id, title }) => (
        <option key={id} value={id}>
          {title}
        </option>
      ))}
    </select>
  );
  const confidence = route.data && (
    <span class="faint">{t('{n}% sure that a skill fits', { n: Math.round(route.data.confidence * 100) })}</span>
  );
  const speech = offer.data && (
    <Badge tone={offer.data.text ? 'good' : 'plain'}>
      {offer.data.text ? t('The hook speaks') : t('The hook stays silent')}
    </Badge>
  );
  return (
    <>
      <Heading title={t('Try a prompt')} aside={hostChoice}>
        {t('See what the hook would tell your agent at the start of a conversation.')}
      </Heading>
      <textarea
        ref={box}
        class="prompt"
        rows={2}
        aria-label={t('Prompt')}
        placeholder={t('Type what you would ask your agent')}
        value={question.prompt}
        onInput={(event) => asked.set({ ...question, prompt: event.currentTarget.value })}
        onKeyDown={(event) => event.key === 'Escape' && !event.isComposing && event.currentTarget.blur()}
      />
      {question.prompt.trim() ? (
        <div class="split even">
          <div class="matches" aria-busy={route.isLoading}>
            <Card title={t('Matches')} aside={confidence}>
              <Loaded answer={route}>{(data) => <Matches {...data} />}</Loaded>
            </Card>
          </div>
          <div class="offer" aria-busy={offer.isLoading}>
            <Card title={t('What the agent sees')} aside={speech}>
              <Loaded answer={offer}>{(data) => <Offer {...data} />}</Loaded>
            </Card>
          </div>
        </div>
      ) : (
        <Empty icon="try" title={t('Matches appear as you type')}>
          {t('Mark a match as right or wrong, and the router learns from it. Nothing else that you type is stored.')}
        </Empty>
      )}
    </>
  );
}

export function TryPrompt() {
  return <Loaded answer={useData('status')}>{(status) => <Trial {...status} />}</Loaded>;
}
