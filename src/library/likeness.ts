import { hashName } from '../text/hash.js';
import type { Skill } from './skill.js';

/** The same for skills that a model cannot tell apart, such as the copies in several hosts' folders. */
export const likenessOf = ({ name, description }: Pick<Skill, 'name' | 'description'>): string =>
  hashName(`${name}\n${description}`);
