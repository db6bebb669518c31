import type { RuleInfo } from '../rule.js';

export const MANIFEST_RULES = {
  invalid: {
    id: 'manifest-invalid',
    severity: 'warning',
    summary: 'The manifest does not parse, or has a wrong field or value',
    remedy: 'Correct it; the comment at the top of a scaffold lists the values.',
  },
  unclassified: {
    id: 'manifest-unclassified',
    severity: 'info',
    summary: 'A field of the manifest has not been filled in',
    remedy: 'Fill it in.',
  },
  unlisted: {
    id: 'manifest-unlisted',
    severity: 'warning',
    summary: 'A skill on disk is not in the manifest',
    remedy: 'Run `skillwright lint --init-manifest` to add it.',
  },
  stale: {
    id: 'manifest-stale',
    severity: 'warning',
    summary: 'A skill in the manifest is not on disk',
    remedy: 'Remove the entry, correct its path, or mark it as retired.',
  },
  invocation: {
    id: 'manifest-invocation',
    severity: 'warning',
    summary: "The manifest's `invocation` disagrees with the skill",
    remedy: 'Change the manifest, or `disable-model-invocation` and `user-invocable`.',
  },
} satisfies Record<string, RuleInfo>;
