import path from 'node:path';
import { MISSING, stampOf } from '../files/stamp.js';
import { areUnchanged } from '../files/stamp-many.js';
import type { HostId } from '../hosts/host.js';
import { OPENAI_FILE } from '../skill/names.js';
import type { Context } from '../store/context.js';
import { SkillwrightError } from '../store/errors.js';
import { findSkill } from './find.js';
import { type Library, loadLibrary } from './library.js';
import type { Policy } from './policy.js';
import type { Skill } from './skill.js';
import { unpackStamps } from './stamps.js';

/** Up to this many skills, looking at them all takes a few milliseconds. */
const MAX_ALWAYS_SWEPT = 500;
/** Past that, an edit that makes another skill a namesake is noticed by a sweep, which follows an answer at most this often. */
const SWEEP_EVERY_MS = 5000;

/** The library for a process that stays: it is loaded again only when something has changed. */
export class LiveLibrary {
  private library: Library | undefined;
  private stamps: Map<string, number> | undefined;
  private sweptAt = 0;

  constructor(private readonly context: Context) {}

  /** The same object for as long as nothing in it changes. */
  current(): Library {
    if (!this.library?.stamped.every(areUnchanged)) {
      this.library = loadLibrary(this.context);
      this.stamps = undefined;
    }
    this.sweptAt = this.context.now();
    return this.library;
  }

  /** Gives a way to tell whether it has changed from what it is now. In a large one, only skills that come or go count. */
  watch(): () => boolean {
    const { skills, stamped } = this.current();
    const watched = skills.length > MAX_ALWAYS_SWEPT ? stamped.slice(0, 1) : stamped;
    return () => !watched.every(areUnchanged);
  }

  /** One skill and the rules for it, both as they are now. */
  find(typed: string, host?: HostId): { skill: Skill; policy: Policy } {
    const known = this.findUnchanged(typed, host);
    if (known && this.context.now() - this.sweptAt > SWEEP_EVERY_MS) setTimeout(() => this.sweep(), 0).unref();
    if (known) return known;
    const library = this.current();
    return { skill: findSkill(library, typed, host), policy: library.survey.policy };
  }

  private sweep(): void {
    try {
      this.current();
    } catch {
      // The next question meets the same trouble, and reports it.
      this.library = undefined;
    }
  }

  /** Looks at the settings, the folders of skills and this one skill, and at no other. */
  private findUnchanged(typed: string, host?: HostId): ReturnType<LiveLibrary['find']> | undefined {
    const { library } = this;
    if (!library || library.skills.length <= MAX_ALWAYS_SWEPT) return undefined;
    if (!library.stamped.slice(0, 1).every(areUnchanged)) return undefined;
    try {
      const skill = findSkill(library, typed, host);
      this.stamps ??= new Map(library.stamped.flatMap(unpackStamps));
      const own = [skill.path, path.join(path.dirname(skill.path), OPENAI_FILE)];
      const isSame = own.every((file) => stampOf(file) === (this.stamps?.get(file) ?? MISSING));
      return isSame ? { skill, policy: library.survey.policy } : undefined;
    } catch (error) {
      // An edit may have mended that.
      if (error instanceof SkillwrightError) return undefined;
      throw error;
    }
  }
}
