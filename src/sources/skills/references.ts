import { readBytes } from '../../files/read.js';
import { defaultConfig } from '../../lint/config.js';
import { takeInventory } from '../../lint/inventory.js';
import { localLinks } from '../../lint/links.js';
import { findingsOf } from '../../lint/rule.js';
import { LINK_RULES } from '../../lint/rules/links.js';
import { Subject } from '../../lint/subject.js';
import { MAX_SKILL_BYTES } from '../../skill/document.js';
import type { Context } from '../../store/context.js';
import { parseSourceSkill } from './document.js';
import type { BadReference } from './saved.js';

const RULES = LINK_RULES.filter(({ id }) => id !== 'reference-unused');

/** What the skill points to and would not bring along if it were copied. `checked` counts its SKILL.md's links. */
export function checkReferences(context: Context, file: string): { checked: number; bad: BadReference[] } {
  const found = { file, places: [] };
  const subject = new Subject(found, parseSourceSkill(readBytes(file, MAX_SKILL_BYTES), file), takeInventory(found));
  const config = defaultConfig(context);
  const findings = RULES.flatMap((rule) =>
    rule.check(subject, config).flatMap((problem) => {
      return findingsOf(rule, problem.file ? problem : { page: subject.main, ...problem }, file, config);
    }),
  );
  return {
    checked: localLinks(subject.main).length,
    bad: findings.map(({ rule, file, line, message }) => ({ rule, file, line, message })),
  };
}
