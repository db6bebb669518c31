// ClawHub, through its own CLI, which holds the user's login.
import * as z from 'zod';
import { parseData } from '../../files/parse.js';
import type { DestinationSettings } from '../../settings/release.js';
import { SkillwrightError } from '../../store/errors.js';
import { validate } from '../../store/schema.js';
import { listOf, shorten } from '../../text/format.js';
import { CATALOGUE_NAME } from '../pack/plugin.js';
import { runProgram } from '../program.js';
import { isLater } from '../version.js';
import type { Holding, Release, RemoteDestination } from './destination.js';

/** What its CLI does not send. */
const DROPPED = /(?:^|\/)\.|^skill-card\.md$/i;

const answerSchema = z.object({ status: z.string(), version: z.string(), latestVersion: z.string().nullable() });

export const isClawhub = ({ to }: DestinationSettings): boolean => to.toLowerCase() === 'clawhub';

export function requireSlug(slug: string): void {
  if (CATALOGUE_NAME.test(slug)) return;
  const hint = 'Give it a name of a to z, digits and single hyphens with --slug.';
  throw new SkillwrightError({ code: 'invalid_name', message: `ClawHub does not take the name "${slug}".`, hint });
}

export function clawhubDestination(release: Release, { registry }: DestinationSettings): RemoteDestination {
  const { context, pack, copy, scratch, slug, version, changelog } = release;
  requireSlug(slug);
  // Each value is joined to its flag, so that none can be read as a flag itself.
  const publish = async (...flags: string[]) => {
    const shared = ['--no-input', `--workdir=${scratch}`, ...(registry ? [`--registry=${registry}`] : [])];
    const args = [...shared, 'skill', 'publish', copy, '--json', `--slug=${slug}`, ...flags];
    const env = { CLAWHUB_DISABLE_TELEMETRY: '1', ...context.env };
    const source = 'The answer of clawhub';
    const answer = parseData(await runProgram('clawhub', args, { cwd: scratch, env }), 'json', source);
    return validate(answerSchema, answer, { source, code: 'program_failed', hint: 'Use clawhub 0.23 or later.' });
  };
  const dropped = pack.files.map(({ path }) => path).filter((path) => DROPPED.test(path));

  return {
    kind: 'clawhub',
    address: `${registry ?? context.env.CLAWHUB_REGISTRY ?? 'ClawHub'} ${slug}`,
    needsNetwork: true,
    action: `publish ${slug}@${version} to everyone, under the licence MIT-0`,
    notes: dropped.length > 0 ? [`ClawHub does not take ${shorten(listOf(dropped), 300)}.`] : [],
    // A dry run without a version asks which published version has the hash of these files.
    async look(): Promise<Holding> {
      const { status, version: matching, latestVersion } = await publish('--dry-run');
      const hasFiles = status === 'unchanged' && matching === latestVersion;
      const isUnfinished = matching !== version && !isLater(matching, version);
      return { mark: latestVersion ?? undefined, hasFiles, isUnfinished };
    },
    async send() {
      const { status } = await publish(`--version=${version}`, ...(changelog ? [`--changelog=${changelog}`] : []));
      return status === 'published' ? {} : { pendingMark: version };
    },
  };
}
