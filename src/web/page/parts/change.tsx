// Every change to the user's files goes through this one dialog: see the plan, then apply exactly that.
import { useEffect, useState } from 'preact/hooks';
import type { Wish } from '../../api/changes.js';
import { type Answer, ask, type Output, refresh, type Trouble } from '../api.js';
import { go, linkTo, place, refine } from '../place.js';
import { Store, useStore } from '../store.js';
import { type Phrase, t } from '../words.js';
import { Loaded, Notice } from './answers.js';
import { Dialog } from './dialog.js';
import { Badge, Sentence, Some, Verbatim } from './layout.js';
import { announce } from './toast.js';

const VERBS: Record<Wish['action'], Phrase> = {
  fix: 'Apply',
  'fix-all': 'Apply',
  approve: 'Approve',
  undo: 'Undo',
  promote: 'Promote',
};
const LINE_KINDS: Record<string, string> = { '+': 'added', '-': 'removed', '@': 'hunk' };

const wished = new Store<Wish | undefined>(undefined);

export const offerChange = (wish: Wish): void => wished.set(wish);

/** The plan stays as it was shown until it is loaded again. */
export function usePlan(wish: Wish): [Answer<Output<'plan'>>, load: () => Promise<void>] {
  const [plan, setPlan] = useState<Answer<Output<'plan'>>>({});
  const load = async (): Promise<void> => setPlan(await ask('plan', wish));
  useEffect(() => void load(), [JSON.stringify(wish)]);
  return [plan, load];
}

export function Plan({ files, notes }: Output<'plan'>) {
  return (
    <>
      <Some items={notes} first={3}>
        {(note) => (
          <p>
            <Sentence text={note} />
          </p>
        )}
      </Some>
      {files.length === 0 && <p class="faint">{t('No file of yours changes.')}</p>}
      <Some items={files}>
        {({ action, path, to, diff }) => (
          <div class="grow diff">
            <Badge>{t(action)}</Badge> <code>{to ? `${path} → ${to}` : path}</code>
            {diff.length > 0 && (
              <Verbatim>
                {diff.map((line, number) => (
                  <span key={number} class={LINE_KINDS[line.charAt(0)]}>{`${line.charAt(0)} ${line.slice(1)}`}</span>
                ))}
              </Verbatim>
            )}
          </div>
        )}
      </Some>
    </>
  );
}

function Offer({ wish }: { wish: Wish }) {
  const [plan, load] = usePlan(wish);
  const [refusal, setRefusal] = useState<Trouble>();
  // What lies behind the dialog may be out of date too.
  useEffect(() => plan.trouble && refresh(), [plan]);
  const close = (): void => wished.set(undefined);
  const confirm = async (reason?: string): Promise<void> => {
    const { data, trouble } = await ask('apply', { wish, seen: plan.data?.seen ?? '', reason });
    if (data?.skill) refine({ id: data.skill });
    // Undoing a fix may rename the skill again, and its page would then lead nowhere.
    if (data && wish.action === 'undo' && place.value.page === 'skill') go(linkTo('history'));
    refresh();
    setRefusal(trouble);
    if (!data) return load();
    close();
    const id = wish.action === 'undo' ? undefined : data.change?.id;
    const message = data.next ? t('Approved. Next, run:') : t('Done: {title}', { title: plan.data?.title ?? '' });
    announce({
      message: data.caveat ?? message,
      command: data.next,
      undo: id ? () => offerChange({ action: 'undo', id }) : undefined,
    });
  };
  const isDecision = wish.action === 'approve';
  const canApply = plan.data && (plan.data.files.length > 0 || isDecision || wish.action === 'undo');
  const verb = t(VERBS[wish.action]);
  return (
    <Dialog
      title={plan.data?.title ?? verb}
      verb={canApply ? verb : undefined}
      asksReason={isDecision}
      {...{ confirm, close }}
    >
      {refusal && !plan.trouble && <Notice trouble={refusal} />}
      {wish.action === 'promote' && wish.unproven && (
        <p class="notice">{t('Nothing proves this candidate. That is recorded, and shown from then on.')}</p>
      )}
      <Loaded answer={plan}>{(data) => <Plan {...data} />}</Loaded>
    </Dialog>
  );
}

export function ChangeDialog() {
  const wish = useStore(wished);
  return wish ? <Offer wish={wish} /> : null;
}
