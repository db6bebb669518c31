import type { Context } from '../store/context.js';
import { mayBeDamage } from './ranker/segment.js';
import type { RouteOptions } from './route.js';
import { openRouter, type Route, type Router } from './router.js';

/** An edit to a skill that matched nothing is noticed by a sweep, which follows an answer at most this often. */
const SWEEP_EVERY_MS = 5000;

/** A router for a process that stays: it follows the library as that changes. */
export class LiveRouter {
  private router: Promise<Router> | undefined;
  private sweptAt = 0;

  constructor(private readonly context: Context) {}

  async route(task: string, options?: RouteOptions): Promise<Route> {
    const asked = await this.current();
    // The model may take seconds to start, in which the router may be replaced, so the newest one answers.
    const vector = await asked.read(task);
    const router = await (this.router ?? asked);
    try {
      const route = router.route(task, { ...options, vector });
      if (router.matchesAreCurrent()) {
        if (this.context.now() - this.sweptAt > SWEEP_EVERY_MS) setTimeout(() => this.sweep(), 0).unref();
        return route;
      }
    } catch (error) {
      if (!mayBeDamage(error)) throw error;
    }
    return (await this.reopen(true)).route(task, { ...options, vector });
  }

  /** Opens the index, or brings it up to date, ahead of any question. */
  async prepare(): Promise<void> {
    await this.current();
  }

  /** A failure waits for the next question to be reported. */
  private sweep(): void {
    this.reopen(false).catch(() => undefined);
  }

  private async current(): Promise<Router> {
    const router = await this.router?.catch(() => undefined);
    return router?.isCurrent() ? router : this.reopen(false);
  }

  private reopen(thorough: boolean): Promise<Router> {
    const previous = this.router?.catch(() => undefined);
    this.sweptAt = this.context.now();
    this.router = (async () => {
      const old = await previous;
      try {
        return await openRouter(this.context, { thorough });
      } finally {
        // Whoever was waiting for the old one has used it by the next turn of the event loop.
        setImmediate(() => old?.close());
      }
    })();
    return this.router;
  }
}
