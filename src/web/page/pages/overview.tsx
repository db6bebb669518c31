import { type Output, useData } from '../api.js';
import { Loaded, Notice, Unread } from '../parts/answers.js';
import { Columns } from '../parts/charts.js';
import { Card, Empty, Figure, Heading, Meter, Some } from '../parts/layout.js';
import { skillLink } from '../place.js';
import { day, number, t } from '../words.js';
import { Attention } from './overview-attention.js';
import { Hosts } from './overview-hosts.js';

function Activity({ weeks, mostUsed, offered }: Output<'activity'>) {
  if (weeks.length === 0) {
    return (
      <Card title={t('Usage')}>
        <p class="faint">
          {t("No skill was used in the last 8 weeks. Uses are counted from your agents' transcripts.")}
        </p>
      </Card>
    );
  }
  const uses = weeks.map((week) => ({ label: day(week.since), value: week.uses }));
  const offers = weeks.map((week) => ({ label: day(week.since), value: week.offered, part: week.taken }));
  return (
    <div class="tiles wide">
      <Card title={t('Uses by week')}>
        <Columns title={t('Uses by week')} columns={uses} />
      </Card>
      <Card title={t('Offers taken by week')}>
        {offered > 0 ? (
          <Columns title={t('Offers taken by week')} columns={offers} />
        ) : (
          <p class="faint">{t('The hook has offered nothing yet.')}</p>
        )}
      </Card>
      <Card title={t('Most used')}>
        <div class="tight">
          <Some items={mostUsed}>
            {({ id, name, uses: times }) => (
              <>
                <span class="grow clip">{id ? <a href={skillLink(id)}>{name}</a> : name}</span>
                <Meter share={times / (mostUsed[0]?.uses ?? 1)} />
                <span class="amount">{number(times)}</span>
              </>
            )}
          </Some>
        </div>
      </Card>
    </div>
  );
}

export function NoSkills() {
  return (
    <Empty icon="library" title={t('No skills yet')} command="skillwright add FOLDER">
      {t('A skill is a folder with a SKILL.md. Put one in ~/.agents/skills, or add a folder that you have.')}
    </Empty>
  );
}

function Details({ status }: { status: Output<'status'> }) {
  const checks = useData('checks');
  const skills = checks.data?.skills;
  // The slow questions wait, so that they do not hold up the first sight of the library.
  const slow = { costly: true, isHeld: checks.isLoading };
  const troubles = [...status.diagnostics, ...(checks.data?.diagnostics ?? []), checks.trouble ?? []].flat();
  const seen = useData('hosts', undefined, slow);
  const health = useData('health', undefined, slow);
  const activity = useData('activity', undefined, slow);
  const { uses, offered = 0, taken = 0 } = activity.data ?? {};
  const shown = (value?: number): string | undefined => (value === undefined ? undefined : number(value));
  return (
    <>
      {[...new Map(troubles.map((one) => [one.message, one]))].map(([key, trouble]) => (
        <Notice key={key} trouble={trouble} />
      ))}
      {skills === 0 ? (
        <NoSkills />
      ) : (
        <div class="tiles">
          <Figure label={t('Skills')} value={shown(skills)} />
          <Figure label={t('Unseen by some host')} value={shown(health.data?.invisible)} />
          <Figure label={t('Uses in 8 weeks')} value={shown(uses)} />
          <Figure
            label={t('Offers taken')}
            value={offered > 0 ? `${Math.round((100 * taken) / offered)}%` : undefined}
          />
        </div>
      )}
      <Attention status={status} health={health} seen={seen.data} checks={checks.data} />
      {(status.hosts.length > 0 || skills !== 0) && (
        <Card title={t('Hosts')}>
          {seen.trouble && <Notice trouble={seen.trouble} />}
          <Hosts statuses={status.hosts} reports={seen.data?.hosts} />
        </Card>
      )}
      <Loaded answer={activity}>{(data) => <Activity {...data} />}</Loaded>
      <Unread diagnostics={[...(health.data?.diagnostics ?? []), ...(activity.data?.diagnostics ?? [])]} />
    </>
  );
}

export function Overview() {
  return (
    <>
      <Heading title={t('Overview')}>{t('What your agents see of your skills, and what they use.')}</Heading>
      <Loaded answer={useData('status')}>{(status) => <Details status={status} />}</Loaded>
    </>
  );
}
