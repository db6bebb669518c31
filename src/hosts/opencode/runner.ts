import path from 'node:path';
import type { Mapping } from '../../files/data.js';
import { readData } from '../../files/parse.js';
import type { Context } from '../../store/context.js';
import { relocated } from '../host.js';
import { amount, fields, text, unwrapJson } from '../records.js';
import { eventsOf, type HostRunner, pick, shareLogin } from '../runner.js';
import { configFolders } from './host.js';
import { opencodeTranscripts } from './transcript.js';

const KEPT = ['model', 'small_model', 'provider', 'enabled_providers', 'disabled_providers'];

function providerSettings(context: Context): Mapping {
  const files = [
    ...configFolders(context).flatMap((folder) =>
      ['opencode.json', 'opencode.jsonc'].map((name) => path.join(folder, name)),
    ),
    ...(context.env.OPENCODE_CONFIG ? [relocated(context, 'OPENCODE_CONFIG')] : []),
  ];
  const layers = [
    ...files.map((file) => readData(file, 'json')),
    fields(unwrapJson(context.env.OPENCODE_CONFIG_CONTENT)),
  ];
  return Object.assign({}, ...layers.map((layer) => pick(layer, KEPT)));
}

export const opencodeRunner: HostRunner = {
  program: 'opencode',
  skillsFolder: '.opencode/skills',
  projectSettings: ['.opencode', 'opencode.json', 'opencode.jsonc'],
  prepare(context, { home, skill, model, grant, purpose }) {
    // OpenCode has no sandbox. Headless, to ask is to refuse, and the refusal shows in the trace.
    const unless = (isGranted: boolean): string => (isGranted ? 'allow' : purpose === 'task' ? 'ask' : 'deny');
    const web = unless(grant.includes('web'));
    const settings = {
      ...providerSettings(context),
      autoupdate: false,
      share: 'disabled',
      snapshot: false,
      permission: {
        skill: { '*': 'deny', ...(skill && { [skill.name]: 'allow' }) },
        bash: unless(grant.includes('shell')),
        webfetch: web,
        websearch: web,
        external_directory: 'deny',
      },
    };
    const ownData = path.join(relocated(context, 'XDG_DATA_HOME', '.local', 'share'), 'opencode');
    shareLogin(context, ownData, path.join(home, 'data', 'opencode'), ['auth.json']);
    const env = {
      XDG_CONFIG_HOME: path.join(home, 'config'),
      XDG_DATA_HOME: path.join(home, 'data'),
      OPENCODE_CONFIG: undefined,
      OPENCODE_CONFIG_DIR: undefined,
      OPENCODE_PERMISSION: undefined,
      OPENCODE_CONFIG_CONTENT: JSON.stringify(settings),
      OPENCODE_DISABLE_EXTERNAL_SKILLS: '1',
      OPENCODE_DISABLE_CLAUDE_CODE: '1',
    };
    // A given title saves the request that would make one.
    return { args: ['run', '--format', 'json', '--title', 'eval', ...(model ? ['--model', model] : [])], env };
  },
  read(records) {
    const parts = records.map(({ part }) => fields(part));
    const steps = parts.filter(({ type }) => type === 'step-finish');
    const decode = (info: Mapping, some: unknown[]) =>
      opencodeTranscripts.decode({ info: { role: 'assistant', ...info }, parts: some }, {}, '')?.entries ?? [];
    const tokens = steps
      .flatMap((step) => decode({ tokens: step.tokens }, []))
      .filter((entry) => entry.kind === 'tokens');
    const error = records.find(({ type }) => type === 'error')?.error;
    const message = text(fields(fields(error).data).message) || text(fields(error).name);
    return {
      events: [...eventsOf(decode({}, parts)), ...tokens],
      // A model without a price costs 0 in its eyes.
      cost: steps.reduce((sum, step) => sum + amount(step.cost), 0) || undefined,
      finished: steps.at(-1)?.reason === 'stop',
      failure: error === undefined ? undefined : { code: 'api_error', message },
    };
  },
};
