import { type Output, useData } from '../api.js';
import { Loaded } from '../parts/answers.js';
import { offerChange } from '../parts/change.js';
import { Badge, Empty, Heading, Some } from '../parts/layout.js';
import { moment, t } from '../words.js';

function Entry({ id, title, time, paths, undoneBy }: Output<'history'>['changes'][number]) {
  return (
    <>
      <span class="amount">{id}</span>
      <details class="grow">
        <summary>
          <span class="grow">
            <b>{title}</b>
            <small class="faint block">
              {moment(time)} · {t('{n} file|{n} files', { n: paths.length })}
            </small>
          </span>
        </summary>
        <div class="tight">
          <Some items={paths}>{(file) => <code>{file}</code>}</Some>
        </div>
      </details>
      {undoneBy ? (
        <Badge>{t('undone by {id}', { id: undoneBy })}</Badge>
      ) : (
        <button type="button" aria-label={`${t('Undo')}: ${title}`} onClick={() => offerChange({ action: 'undo', id })}>
          {t('Undo')}
        </button>
      )}
    </>
  );
}

export function History() {
  return (
    <>
      <Heading title={t('History')}>{t('Every change that Skillwright made to your files, the newest first.')}</Heading>
      <Loaded answer={useData('history')}>
        {({ changes }) =>
          changes.length > 0 ? (
            <div class="card history">
              <Some items={changes} first={50}>
                {(entry) => <Entry key={entry.id} {...entry} />}
              </Some>
            </div>
          ) : (
            <Empty icon="history" title={t('Nothing has been changed yet')}>
              {t('Connections, fixes, retirements and promotions appear here, and each can be undone.')}
            </Empty>
          )
        }
      </Loaded>
    </>
  );
}
