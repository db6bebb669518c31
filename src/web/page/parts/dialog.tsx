import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { t } from '../words.js';

interface Props {
  title: string;
  /** The word on the button. Without it there is nothing to confirm. */
  verb?: string;
  asksReason?: boolean;
  confirm: (reason: string | undefined) => Promise<void>;
  close: () => void;
  children?: ComponentChildren;
}

/** A question that Enter confirms and Escape withdraws. */
export function Dialog({ title, verb, asksReason, confirm, close, children }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  const [reason, setReason] = useState('');
  const [isBusy, setBusy] = useState(false);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  useLayoutEffect(() => dialog.current?.querySelector<HTMLElement>('input, .primary')?.focus(), [verb]);
  const submit = async (event: Event): Promise<void> => {
    event.preventDefault();
    if (isBusy || !verb) return;
    setBusy(true);
    await confirm(reason.trim() || undefined);
    setBusy(false);
  };
  return (
    <dialog ref={dialog} onClose={close} aria-label={title}>
      <form onSubmit={submit}>
        <h2>{title}</h2>
        <div class="stack">{children}</div>
        {asksReason && (
          <label class="field">
            {t('Reason, for the ledger')}
            <input value={reason} maxLength={2000} onInput={(event) => setReason(event.currentTarget.value)} />
          </label>
        )}
        <div class="row end">
          <button type="button" onClick={() => dialog.current?.close()}>
            {t('Cancel')}
          </button>
          {verb && (
            <button type="submit" class="primary" aria-disabled={isBusy}>
              {verb}
            </button>
          )}
        </div>
      </form>
    </dialog>
  );
}
