import { useState } from 'preact/hooks';
import type { Marks } from '../../../library/registry/edit.js';
import { act, type Output, useData } from '../api.js';
import { Loaded, Notice, Problem } from '../parts/answers.js';
import { offerChange } from '../parts/change.js';
import { Badge, Card, Heading, Some } from '../parts/layout.js';
import { Markdown } from '../parts/markdown.js';
import { tell } from '../parts/toast.js';
import type { Query } from '../place.js';
import { t } from '../words.js';
import { Provenance, Related, Scores, Usage } from './skill-facts.js';

type Shown = Output<'skill'>;

const TONES = { error: 'bad', warning: 'warn', info: 'plain' } as const;

async function mark({ id, seen }: Shown, marks: Marks): Promise<boolean> {
  return tell(await act('mark', { id, seen, marks }), t('Saved.'));
}

function Tags({ skill }: { skill: Shown }) {
  const [typed, setTyped] = useState('');
  const add = async (event: Event): Promise<void> => {
    event.preventDefault();
    const addTags = typed.split(/[,，]/).flatMap((tag) => tag.trim() || []);
    if (addTags.length > 0 && (await mark(skill, { addTags }))) setTyped('');
  };
  return (
    <form class="row tags" onSubmit={add}>
      {skill.tags.map((tag) => (
        <Badge key={tag}>
          {tag}
          <button
            type="button"
            aria-label={t('Remove the tag {tag}', { tag })}
            onClick={() => mark(skill, { removeTags: [tag] })}
          >
            ×
          </button>
        </Badge>
      ))}
      <input
        aria-label={t('Add a tag')}
        placeholder={t('Add a tag')}
        value={typed}
        onInput={(event) => setTyped(event.currentTarget.value)}
      />
    </form>
  );
}

function Findings({ id, findings }: Shown) {
  const fixable = findings.filter((finding) => finding.fixable).length;
  const fix = fixable > 0 && (
    <button type="button" class="primary" onClick={() => offerChange({ action: 'fix', id })}>
      {t('Fix {n} finding|Fix {n} findings', { n: fixable })}
    </button>
  );
  return (
    <Card title={t('Findings')} aside={findings.length > 0 ? fix : <Badge tone="good">{t('none')}</Badge>}>
      {findings.length > 0 && (
        <Some items={findings} first={5}>
          {({ severity, message, remedy, rule, file, line }) => (
            <>
              <Badge tone={TONES[severity]}>{t(severity)}</Badge>
              <Problem message={message} hint={`${remedy} \`${file}:${line}\` \`${rule}\``} />
            </>
          )}
        </Some>
      )}
    </Card>
  );
}

function Page({ skill }: { skill: Shown }) {
  const { id, name, description, enabled = true, pinned = false, refusal } = skill;
  const switches = (
    <>
      <button type="button" role="switch" aria-checked={enabled} onClick={() => mark(skill, { enabled: !enabled })}>
        {t('Enabled')}
      </button>
      <button
        type="button"
        role="switch"
        aria-checked={pinned}
        title={t('A pinned skill is never retired.')}
        onClick={() => mark(skill, { pinned: !pinned })}
      >
        {t('Pinned')}
      </button>
    </>
  );
  return (
    <>
      <Heading title={name} aside={switches}>
        {description}
      </Heading>
      <Tags skill={skill} />
      {refusal && enabled && <Notice trouble={{ message: `${name} ${refusal.reason}.`, hint: refusal.hint }} />}
      <div class="split aside">
        <div class="stack">
          <Findings {...skill} />
          <Card title={t('Instructions')}>
            <Markdown text={skill.body} />
          </Card>
        </div>
        <div class="stack">
          <Scores id={id} />
          <Usage id={id} />
          <Related id={id} />
          <Provenance {...skill} />
          <Card title={t('Files')} aside={<span class="amount">{skill.files.length + skill.omitted}</span>}>
            <div class="tight">
              <Some items={skill.files} first={10}>
                {(file) => <code>{file}</code>}
              </Some>
            </div>
          </Card>
        </div>
      </div>
    </>
  );
}

export function Skill({ query: { id = '' } }: { query: Query }) {
  return <Loaded answer={useData('skill', { id })}>{(skill) => <Page skill={skill} />}</Loaded>;
}
