import type { ComponentChildren } from 'preact';
import type { Answer, Trouble } from '../api.js';
import { t, word } from '../words.js';
import { Sentence, Some } from './layout.js';

export function Skeleton() {
  return (
    <div class="skeleton" role="status" aria-label={t('Loading')} aria-busy="true">
      <span />
      <span />
      <span />
    </div>
  );
}

export function Notice({ trouble: { message, hint } }: { trouble: Trouble }) {
  return (
    <p class="notice bad" role="alert">
      <b>{word(message)}</b> <Sentence text={word(hint)} />
    </p>
  );
}

/** The data once it is here, and until then a placeholder or what went wrong. */
export function Loaded<Data>({
  answer,
  children,
}: {
  answer: Answer<Data>;
  children: (data: Data) => ComponentChildren;
}) {
  if (answer.trouble) return <Notice trouble={answer.trouble} />;
  return answer.data === undefined ? <Skeleton /> : children(answer.data);
}

export function Problem({ message, hint, link }: Trouble & { link?: string }) {
  return (
    <div class="grow">
      {link ? <a href={link}>{message}</a> : <Sentence text={message} />}
      <p class="faint">
        <Sentence text={hint} />
      </p>
    </div>
  );
}

/** What could not be read is named, and the rest is still shown. */
export function Unread({ diagnostics }: { diagnostics: readonly Trouble[] }) {
  if (diagnostics.length === 0) return null;
  return (
    <details class="notice">
      <summary>{t('{n} item could not be read|{n} items could not be read', { n: diagnostics.length })}</summary>
      <Some items={diagnostics}>{(one) => <Problem {...one} />}</Some>
    </details>
  );
}
