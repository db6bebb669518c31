// The skills that a past task could reach. They depend on its project, and the nightly run starts in none.
import fs from 'node:fs';
import path from 'node:path';
import { loadLibrary } from '../../library/library.js';
import type { Skill } from '../../library/skill.js';
import { openRouter, type Router } from '../../routing/router.js';
import { cached } from '../../store/cached.js';
import type { Context } from '../../store/context.js';
import { byFrequency } from '../../text/tally.js';
import { type Mention, SkillDirectory } from '../../upkeep/usage/identify.js';

export class Reach {
  private readonly libraries = new Map<string, readonly Skill[]>();
  private readonly directories = new Map<string, SkillDirectory>();
  private readonly routers = new Map<string, Promise<Router>>();

  constructor(private readonly context: Context) {}

  /** The installed skill that is meant. A project's own library is read only for a name that is unknown here. */
  identify(mention: Mention): Skill | undefined {
    const here = this.directoryIn(this.context.cwd).identify(mention);
    const skill = typeof here === 'string' ? this.directoryIn(this.folderOf(mention.project)).identify(mention) : here;
    return typeof skill === 'object' ? skill : undefined;
  }

  /** The project in which at least half of the tasks were done, or else the working folder. */
  homeOf(tasks: readonly { project: string }[]): string {
    const [[project, times] = ['', 0]] = byFrequency(tasks.map((task) => task.project));
    return times >= tasks.length / 2 ? this.folderOf(project) : this.context.cwd;
  }

  skillsIn(cwd: string): readonly Skill[] {
    return cached(this.libraries, cwd, () => loadLibrary({ ...this.context, cwd }).skills);
  }

  routerIn(cwd: string): Promise<Router> {
    return cached(this.routers, cwd, () => openRouter({ ...this.context, cwd }));
  }

  async close(): Promise<void> {
    for (const opened of await Promise.allSettled(this.routers.values()))
      if (opened.status === 'fulfilled') opened.value.close();
  }

  private folderOf(project: string): string {
    return path.isAbsolute(project) && fs.existsSync(`${project}${path.sep}`) ? project : this.context.cwd;
  }

  private directoryIn(cwd: string): SkillDirectory {
    return cached(this.directories, cwd, () => new SkillDirectory({ ...this.context, cwd }, this.skillsIn(cwd)));
  }
}
