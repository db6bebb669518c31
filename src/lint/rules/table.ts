import { MANIFEST_RULES } from '../manifest/rules.js';
import type { Rule, RuleInfo } from '../rule.js';
import { CONTENT_RULES } from './content.js';
import { DEVELOPMENT_RULES } from './development.js';
import { FILE_RULES } from './file.js';
import { IDENTITY_RULES } from './identity.js';
import { KEY_RULES } from './keys.js';
import { LINK_RULES } from './links.js';
import { OPENAI_RULES } from './openai.js';
import { UNREADABLE, UNSEARCHED } from './reading.js';
import { SAFETY_RULES } from './safety.js';
import { SCRIPT_RULES } from './scripts.js';

export const RULES: readonly Rule[] = [
  ...FILE_RULES,
  ...IDENTITY_RULES,
  ...KEY_RULES,
  ...OPENAI_RULES,
  ...CONTENT_RULES,
  ...DEVELOPMENT_RULES,
  ...LINK_RULES,
  ...SCRIPT_RULES,
  ...SAFETY_RULES,
];

/** Every id that a finding can have. */
export const RULE_CATALOGUE: readonly RuleInfo[] = [
  UNREADABLE,
  UNSEARCHED,
  ...RULES,
  ...Object.values(MANIFEST_RULES),
].map(({ id, severity, summary, remedy }) => ({ id, severity, summary, remedy }));
