// What a skill's folder holds besides the skill, for a path at any depth.
import { stepsTo } from '../files/route.js';
import { whyLeftOut } from './digest.js';

/** Whether the file, or a folder on the way to it, never ships. */
export const isLeftOut = (inner: string): boolean => stepsTo(inner).some(whyLeftOut);

/** Such a file never ships, but may be all that is left of someone's edit. */
const SAVED_COPY = /\.(?:orig|bak)$/;

/** Running or opening a skill leaves caches and litter behind, which are nobody's edit. */
export const isDisposable = (inner: string): boolean =>
  stepsTo(inner).some((step) => ['cache', 'litter'].includes(whyLeftOut(step) ?? '') && !SAVED_COPY.test(step));
