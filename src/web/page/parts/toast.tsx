import { useEffect } from 'preact/hooks';
import type { Answer } from '../api.js';
import { Store, useStore } from '../store.js';
import { t, word } from '../words.js';

interface News {
  message: string;
  /** It stays until it is dismissed. */
  isTrouble?: boolean;
  /** What to run next. It too stays until it is dismissed. */
  command?: string;
  undo?: () => void;
}

const SHOWN_MS = 8000;
const news = new Store<News | undefined>(undefined);

export const announce = (latest: News): void => news.set(latest);

/** Says how an action went, and gives whether it was done. */
export function tell({ trouble }: Answer<unknown>, message: string): boolean {
  announce(trouble ? { message: `${word(trouble.message)} ${word(trouble.hint)}`, isTrouble: true } : { message });
  return !trouble;
}

export function Toast() {
  const shown = useStore(news);
  const dismiss = (): void => news.set(undefined);
  useEffect(() => {
    const timer = shown && !shown.isTrouble && !shown.command ? setTimeout(dismiss, SHOWN_MS) : undefined;
    return () => clearTimeout(timer);
  }, [shown]);
  return (
    <div class="toasts" role="status">
      {shown && (
        <div class="toast">
          <span>{shown.message}</span>
          {shown.command && <code>{shown.command}</code>}
          {shown.undo && (
            <button type="button" onClick={shown.undo}>
              {t('Undo')}
            </button>
          )}
          <button type="button" aria-label={t('Dismiss')} onClick={dismiss}>
            ×
          </button>
        </div>
      )}
    </div>
  );
}
