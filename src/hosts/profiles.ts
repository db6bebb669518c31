import { claudeProfile } from './claude/profile.js';
import { codexProfile } from './codex/profile.js';
import { copilotProfile } from './copilot/profile.js';
import { geminiProfile } from './gemini/profile.js';
import type { HostId } from './host.js';
import { cursorProfile, hermesProfile, openclawProfile } from './others/profiles.js';
import type { Profile } from './profile.js';

/** The hosts that most people have, all of which the slow tests run. */
export const MAJOR_HOSTS: readonly HostId[] = ['claude', 'codex', 'gemini', 'opencode'];

export const PROFILES: Partial<Record<HostId, Profile>> = {
  claude: claudeProfile,
  codex: codexProfile,
  gemini: geminiProfile,
  cursor: cursorProfile,
  copilot: copilotProfile,
  openclaw: openclawProfile,
  hermes: hermesProfile,
};

export function hostsWhere(holds: (profile: Profile) => unknown): HostId[] {
  return (Object.entries(PROFILES) as [HostId, Profile][]).filter(([, profile]) => holds(profile)).map(([id]) => id);
}
