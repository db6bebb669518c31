import { digestData } from '../files/digest.js';
import { hasProgram } from '../files/programs.js';
import { HOST_RUNNERS } from '../hosts/runners.js';
import { type ProfileSettings, profileSchema } from '../settings/evals.js';
import { loadSettings } from '../settings/load.js';
import type { Context } from '../store/context.js';
import { SkillwrightError } from '../store/errors.js';
import { validate } from '../store/schema.js';
import { listOf } from '../text/format.js';
import { API_RUNNERS, endpointOf, isApi } from './endpoint.js';

/** One way to reach a model: a host, an API or a command. It holds no secret, and is recorded with every result. */
export type Profile = ProfileSettings & { name?: string };

/** What a user says on a command line: the name of a profile, and fields that override it or stand alone. */
export type ProfileChoice = Partial<Omit<Profile, 'name'>> & { profile?: string };

export const RUNNERS: readonly string[] = [...Object.keys(HOST_RUNNERS), ...API_RUNNERS, 'command'];

const wrong = (message: string, hint: string): SkillwrightError =>
  new SkillwrightError({ code: 'invalid_profile', message, hint });

function namedProfile(context: Context, name: string): Profile {
  const { profiles } = loadSettings(context);
  if (Object.hasOwn(profiles, name)) return profiles[name] as Profile;
  const known = Object.keys(profiles);
  throw new SkillwrightError({
    code: 'unknown_profile',
    message: `There is no profile "${name}".`,
    hint: known.length > 0 ? `Use ${listOf(known, 'or')}.` : 'Add it under "profiles" with `skillwright config edit`.',
  });
}

function checkFields({ runner, command, model, baseUrl, grant }: Profile): void {
  if (!RUNNERS.includes(runner)) throw wrong(`There is no runner "${runner}".`, `Use ${listOf(RUNNERS, 'or')}.`);
  if ((runner === 'command') !== (command !== undefined))
    throw wrong(
      'A command goes with the runner "command", and with no other.',
      "Use --runner command --command 'CMD'.",
    );
  if (isApi({ runner }) && grant.length > 0)
    throw wrong(
      'A model behind an API has no shell and no web here.',
      'Leave out --grant, or use a host as the runner.',
    );
  if (isApi({ runner }) && !model) throw wrong(`The runner "${runner}" needs a model.`, 'Name one with --model.');
  if (baseUrl === undefined) return;
  if (!isApi({ runner }))
    throw wrong(`The runner "${runner}" takes no address.`, 'Use --base-url with --runner anthropic or openai.');
  if (new URL(baseUrl).username || new URL(baseUrl).password)
    throw wrong('The address holds credentials.', 'Put the key in a variable, and name that with --key-variable.');
}

function usualHost(context: Context): string | undefined {
  const hosts = Object.entries(HOST_RUNNERS);
  return (hosts.find(([, host]) => host && hasProgram(context, host.program)) ?? hosts[0])?.[0];
}

/** Whether the user named a way to reach a model on this command line. */
export function isChosen({ profile, runner, command }: ProfileChoice): boolean {
  return (profile ?? runner ?? command) !== undefined;
}

/** The profile that the user means. With no word from them it is the one in the settings, or else their host. */
export function resolveProfile(context: Context, choice: ProfileChoice = {}): Profile {
  const name = isChosen(choice) ? choice.profile : loadSettings(context).eval.profile || undefined;
  const given = Object.entries(choice).filter(
    ([key, value]) => value !== undefined && key in profileSchema.unwrap().shape,
  );
  const base = name ? namedProfile(context, name) : { runner: choice.command ? 'command' : usualHost(context) };
  const details = { source: 'The profile', code: 'invalid_profile', hint: 'docs/eval.md describes profiles.' };
  const profile = { name, ...validate(profileSchema, { ...base, ...Object.fromEntries(given) }, details) };
  checkFields(profile);
  return profile;
}

/** The profile that grades this one's runs: itself, with no skill, unless it names another. */
export function judgeOf(context: Context, profile: Profile): Profile {
  return profile.judge ? resolveProfile(context, { profile: profile.judge }) : profile;
}

/** The identity of all that shapes a run. A name, a price and where the key is kept do not. */
export function digestProfile({ runner, model, command, baseUrl, grant, tools, scripted }: Profile): string {
  return digestData({ runner, model, command, baseUrl, grant: [...new Set(grant)].sort(), tools, scripted });
}

export function describeProfile({ name, runner, model }: Profile): string {
  const what = [runner === 'command' ? 'a command' : runner, model].filter(Boolean).join(' ');
  return name ? `${name} (${what})` : what;
}

/** Stops, before anything is spent, unless this machine has the profile's program or key. */
export function requireRunner(context: Context, profile: Profile): void {
  if (isApi(profile)) endpointOf(context, profile);
  const program = HOST_RUNNERS[profile.runner]?.program;
  if (program === undefined || hasProgram(context, program)) return;
  throw new SkillwrightError({
    code: 'runner_missing',
    kind: 'blocked',
    message: `The program "${program}" is not on the PATH.`,
    hint: `Install it, or choose another with --runner: ${listOf(RUNNERS, 'or')}.`,
  });
}
