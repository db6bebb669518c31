import { claudeProfile } from './claude/profile.js';
import { codexProfile } from './codex/profile.js';
import { geminiProfile } from './gemini/profile.js';
import type { HostId } from './host.js';
import { copilotProfile, hermesProfile, openclawProfile } from './others/profiles.js';
import type { Profile } from './profile.js';

/** The hosts that were run, so that what they do with a faulty skill is known and not assumed. */
export const MAJOR_HOSTS: readonly HostId[] = ['claude', 'codex', 'gemini', 'opencode'];

export const PROFILES: Partial<Record<HostId, Profile>> = {
  claude: claudeProfile,
  codex: codexProfile,
  gemini: geminiProfile,
  copilot: copilotProfile,
  openclaw: openclawProfile,
  hermes: hermesProfile,
};

export function hostsWhere(holds: (profile: Profile) => unknown): HostId[] {
  return (Object.entries(PROFILES) as [HostId, Profile][]).filter(([, profile]) => holds(profile)).map(([id]) => id);
}
