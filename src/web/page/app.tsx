import type { ComponentType } from 'preact';
import { useEffect, useErrorBoundary, useRef, useState } from 'preact/hooks';
import { refresh, useData } from './api.js';
import { useKeys } from './keys.js';
import { History } from './pages/history.js';
import { Library } from './pages/library.js';
import { Overview } from './pages/overview.js';
import { Review } from './pages/review.js';
import { TryPrompt } from './pages/try-prompt.js';
import { Workspace } from './pages/workspace.js';
import { Notice, Skeleton } from './parts/answers.js';
import { ChangeDialog } from './parts/change.js';
import { Icon } from './parts/icon.js';
import { Toast } from './parts/toast.js';
import { go, linkTo, place, type Query } from './place.js';
import { preference, useStore } from './store.js';
import { language, t } from './words.js';

type Page = ComponentType<{ query: Query }>;

/** A page whose library is large is fetched when it is first opened. */
function later(load: () => Promise<Page>): Page {
  let Loaded: Page | undefined;
  return ({ query }) => {
    const [outcome, setOutcome] = useState<unknown>();
    useEffect(() => {
      load().then((page) => {
        Loaded = page;
        setOutcome(true);
      }, setOutcome);
    }, []);
    if (outcome instanceof Error) throw outcome;
    return Loaded ? <Loaded query={query} /> : <Skeleton />;
  };
}

const Skill = later(async () => (await import('./pages/skill.js')).Skill);
const PAGES = [
  { id: 'overview', title: 'Overview', View: Overview },
  { id: 'library', title: 'Library', View: Library },
  { id: 'try', title: 'Try a prompt', View: TryPrompt },
  { id: 'map', title: 'Map', View: later(async () => (await import('./pages/map.js')).SkillMap) },
  { id: 'review', title: 'Review', View: Review },
  { id: 'evals', title: 'Evals', View: later(async () => (await import('./pages/evals.js')).Evals) },
  { id: 'workspace', title: 'Workspace', View: Workspace },
  { id: 'history', title: 'History', View: History },
] as const;

const THEMES = ['system', 'light', 'dark'] as const;
const theme = preference('theme', THEMES, 'system');

function Settings() {
  const chosen = useStore(theme);
  useEffect(() => {
    document.documentElement.dataset.theme = chosen;
  }, [chosen]);
  const label = t('Theme: {name}', { name: t(chosen) });
  const nextTheme = THEMES[(THEMES.indexOf(chosen) + 1) % THEMES.length] ?? 'system';
  const isChinese = language.value === 'zh';
  return (
    <div class="settings">
      <button type="button" class="quiet" title={t('Refresh')} aria-label={t('Refresh')} onClick={refresh}>
        <Icon name="refresh" />
      </button>
      <button type="button" class="quiet" title={label} aria-label={label} onClick={() => theme.set(nextTheme)}>
        <Icon name={chosen} />
      </button>
      <button
        type="button"
        class="quiet"
        lang={isChinese ? 'en' : 'zh'}
        onClick={() => language.set(isChinese ? 'en' : 'zh')}
      >
        {isChinese ? 'English' : '中文'}
      </button>
    </div>
  );
}

function Guarded({ View, query }: { View: Page; query: Query }) {
  const [error] = useErrorBoundary();
  if (!error) return <View query={query} />;
  const hint = t('Check that `skillwright ui` still runs, and reload the page.');
  return <Notice trouble={{ message: `${t('This page could not be shown.')} ${error}`, hint }} />;
}

export function App() {
  const { page, query } = useStore(place);
  const tongue = useStore(language);
  const { data: status } = useData('status');
  const main = useRef<HTMLElement>(null);
  const current = PAGES.find(({ id }) => id === (page === 'skill' ? 'library' : page)) ?? PAGES[0];
  const view = page === 'skill' ? `skill ${query.id}` : page;
  useEffect(() => {
    document.documentElement.lang = tongue;
    document.title = `${t(current.title)} · Skillwright`;
  }, [tongue, current]);
  useEffect(() => {
    if (!main.current?.contains(document.activeElement)) main.current?.focus({ preventScroll: true });
    if (page !== 'library') scrollTo(0, 0);
  }, [view]);
  useKeys(Object.fromEntries(PAGES.map(({ id }, position) => [position + 1, () => go(linkTo(id))])));
  return (
    <div class="shell" key={tongue}>
      <header class="side">
        <a class="brand" href={linkTo('overview')}>
          <img src="/icon.svg" alt="" width="24" height="24" />
          Skillwright
        </a>
        <nav aria-label={t('Pages')}>
          {PAGES.map(({ id, title }, position) => (
            <a key={id} href={linkTo(id)} aria-current={id === current.id ? 'page' : undefined}>
              <Icon name={id} />
              <span>{t(title)}</span>
              {id === 'review' && status?.pending ? <b class="count">{status.pending}</b> : null}
              <kbd>{position + 1}</kbd>
            </a>
          ))}
        </nav>
        <Settings />
      </header>
      <main ref={main} tabIndex={-1}>
        {status?.dryRun && <p class="notice">{t('Started with --dry-run: nothing can be changed.')}</p>}
        <Guarded key={view} View={page === 'skill' ? Skill : current.View} query={query} />
      </main>
      <ChangeDialog />
      <Toast />
    </div>
  );
}
