import { useState } from 'preact/hooks';
import { ARM_TITLES } from '../../../evals/report/words.js';
import type { Input } from '../../api/table.js';
import { act, type Output, useData } from '../api.js';
import { useKeys } from '../keys.js';
import { Loaded } from '../parts/answers.js';
import { Card, Empty, Figure, Verbatim } from '../parts/layout.js';
import { tell } from '../parts/toast.js';
import { number, t, word } from '../words.js';

export type EvalName = Input<'report'>;
type Comparison = Output<'comparison'>;

function Pair({ name, pair, progress }: { name: EvalName; pair: NonNullable<Comparison['next']>; progress: string }) {
  const [note, setNote] = useState('');
  const choose = (choice: Input<'prefer'>['choice']) => async (): Promise<void> => {
    tell(await act('prefer', { ...name, pair: pair.id, choice, note }), t('Saved.'));
  };
  useKeys({ a: choose('A'), b: choose('B'), t: choose('tie') });
  return (
    <>
      <Card title={t('Prompt')} aside={<span class="amount">{progress}</span>}>
        <Verbatim>{pair.prompt}</Verbatim>
      </Card>
      <div class="split even">
        {pair.sides.map(({ answer, files }, place) => (
          <Card key={place} title={t('Answer {letter}', { letter: 'AB'.charAt(place) })}>
            <Verbatim>{answer}</Verbatim>
            {files.map(({ path, text }) => (
              <details key={path}>
                <summary>{path}</summary>
                <Verbatim>{text ?? t('This file is binary or too large to show.')}</Verbatim>
              </details>
            ))}
          </Card>
        ))}
      </div>
      <div class="row filters">
        <input
          aria-label={t('Why? (optional)')}
          placeholder={t('Why? (optional)')}
          value={note}
          onInput={(event) => setNote(event.currentTarget.value)}
        />
        <button type="button" onClick={choose('A')}>
          {t('A is better')} <kbd>A</kbd>
        </button>
        <button type="button" onClick={choose('tie')}>
          {t('Tie')} <kbd>T</kbd>
        </button>
        <button type="button" onClick={choose('B')}>
          {t('B is better')} <kbd>B</kbd>
        </button>
      </div>
    </>
  );
}

function Progress({ name, pairs, decided, next, preference }: Comparison & { name: EvalName }) {
  if (next) return <Pair key={next.id} name={name} pair={next} progress={`${decided + 1} / ${pairs}`} />;
  if (pairs === 0 || !preference) {
    return (
      <Empty icon="evals" title={t('Nothing to compare')}>
        {t('This eval has no case that was answered in two arms.')}
      </Empty>
    );
  }
  const { arm, rival, win, loss, tie } = preference;
  return (
    <>
      <div class="tiles">
        <Figure label={t('You preferred: {arm}', { arm: word(ARM_TITLES[arm]) })} value={number(win)} />
        <Figure label={t('You preferred: {arm}', { arm: word(ARM_TITLES[rival]) })} value={number(loss)} />
        <Figure label={t('Tie')} value={number(tie)} />
      </div>
      <p class="faint">{t('Your choices are in feedback.json, beside the report. They do not change the verdict.')}</p>
    </>
  );
}

export function BlindComparison({ name }: { name: EvalName }) {
  return (
    <Loaded answer={useData('comparison', name)}>{(comparison) => <Progress name={name} {...comparison} />}</Loaded>
  );
}
