// The one clause that a description gains with no model.
import { MAX_DESCRIPTION_LENGTH } from '../../lint/rules/identity.js';
import { termsOf } from '../../text/analyser.js';
import { oneLine } from '../../text/format.js';

const LEAD_IN = 'Also use for:';
/** With what earlier runs added: however often a skill is improved, its description grows by no more. */
const MAX_CLAUSE_LENGTH = 500;

const holds = (text: string, part: string): boolean =>
  ` ${termsOf(text).join(' ')} `.includes(` ${termsOf(part).join(' ')} `);

/** The description with the item in its clause, in place of those that are a part of it. None if it has it, or no room. */
export function withItem(description: string, item: string): string | undefined {
  const [own = '', clause] = oneLine(description).split(` ${LEAD_IN} `);
  const earlier = clause?.replace(/\.$/, '').split('; ') ?? [];
  if ([own, ...earlier].some((text) => holds(text, item))) return undefined;
  const items = [...earlier.filter((text) => !holds(item, text)), item];
  const widened = `${own.replace(/(?<![.。!?]["”)]?)$/, '.')} ${LEAD_IN} ${items.join('; ')}.`;
  return widened.length <= Math.min(MAX_DESCRIPTION_LENGTH, own.length + MAX_CLAUSE_LENGTH) ? widened : undefined;
}
