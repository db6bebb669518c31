import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { t } from '../words.js';
import { Icon, type IconName } from './icon.js';
import { announce } from './toast.js';

export type Tone = 'good' | 'warn' | 'bad' | 'plain';

interface Titled {
  title: string;
  aside?: ComponentChildren;
  children?: ComponentChildren;
}

export function Heading({ title, aside, children }: Titled) {
  return (
    <div class="heading">
      <div>
        <h1>{title}</h1>
        {children && <p class="faint">{children}</p>}
      </div>
      {aside && <div class="row">{aside}</div>}
    </div>
  );
}

export function Card({ title, aside, children }: Titled) {
  return (
    <section class="card">
      <div class="card-head">
        <h2>{title}</h2>
        {aside}
      </div>
      {children}
    </section>
  );
}

export function Badge({ tone = 'plain', children }: { tone?: Tone; children: ComponentChildren }) {
  return <span class={`badge ${tone}`}>{children}</span>;
}

/** One of the product's sentences, in which backticks mark a command. */
export function Sentence({ text }: { text: string }) {
  return <>{text.split(/`([^`]+)`/).map((part, place) => (place % 2 ? <code key={place}>{part}</code> : part))}</>;
}

export function Command({ text }: { text: string }) {
  const copy = (): Promise<void> =>
    navigator.clipboard.writeText(text).then(
      () => announce({ message: t('Copied.') }),
      () => announce({ message: t('The browser did not allow copying.') }),
    );
  return (
    <span class="command">
      <code>{text}</code>
      <button type="button" class="quiet" aria-label={t('Copy {text}', { text })} onClick={copy}>
        <Icon name="copy" />
      </button>
    </span>
  );
}

/** What would be here, and the command that brings it about. */
export function Empty({ icon, title, command, children }: Titled & { icon: IconName; command?: string }) {
  return (
    <div class="empty">
      <Icon name={icon} />
      <h2>{title}</h2>
      <p class="faint">{children}</p>
      {command && <Command text={command} />}
    </div>
  );
}

/** `share` is from 0 to 1. The figure itself always stands beside it. */
export function Meter({ share, tone = 'good' }: { share: number; tone?: Tone }) {
  return (
    <span class={`meter ${tone}`}>
      <span style={{ width: `${100 * Math.min(1, share || 0)}%` }} />
    </span>
  );
}

export function Figure({ label, value, children }: { label: string; value?: string; children?: ComponentChildren }) {
  return (
    <div class="card figure">
      <span class="faint">{label}</span>
      <strong class={value ? undefined : 'faint'}>{value ?? '–'}</strong>
      {children}
    </div>
  );
}

/** A list that shows its first items, and more on request. */
export function Some<Item>(props: {
  items: readonly Item[];
  first?: number;
  children: (item: Item) => ComponentChildren;
}) {
  const { items, first = 20, children } = props;
  const [shown, setShown] = useState(first);
  return (
    <>
      <ul class="lines">
        {items.slice(0, shown).map((item, place) => (
          <li key={place}>{children(item)}</li>
        ))}
      </ul>
      {items.length > shown && (
        <button type="button" class="quiet more" onClick={() => setShown(shown * 2 + 20)}>
          {t('Show more ({n} left)', { n: items.length - shown })}
        </button>
      )}
    </>
  );
}

export function Tabs<Id extends string>(props: { tabs: [Id, string][]; chosen: Id; choose: (id: Id) => void }) {
  return (
    <div class="tabs">
      {props.tabs.map(([id, label]) => (
        <button key={id} type="button" aria-pressed={id === props.chosen} onClick={() => props.choose(id)}>
          {label}
        </button>
      ))}
    </div>
  );
}

/** Text exactly as it is, which a keyboard can scroll. */
export function Verbatim({ children }: { children: ComponentChildren }) {
  // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must take the focus
  return <pre tabIndex={0}>{children}</pre>;
}
