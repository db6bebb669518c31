import { setMaxListeners } from 'node:events';
import type { Usage } from '../model/run.js';

export interface Limits {
  /** In US dollars. */
  maxCost: number;
  maxTokens: number;
  /** In seconds. */
  maxTime: number;
}

export type StopReason = 'cost' | 'tokens' | 'time' | 'interrupted';

/** What one command may spend. Its signal fires when a limit is reached, and ends whatever is still running. */
export class Budget {
  readonly spent: Usage = { tokens: 0, cost: 0, estimated: [] };
  stopped: StopReason | undefined;
  private readonly controller = new AbortController();
  private readonly deadline: number;
  private readonly timer: NodeJS.Timeout;
  private readonly interrupt = (): void => this.stop('interrupted');

  constructor(
    private readonly limits: Limits,
    private readonly outer?: AbortSignal,
  ) {
    setMaxListeners(0, this.signal);
    this.deadline = performance.now() + limits.maxTime * 1000;
    this.timer = setTimeout(() => this.stop('time'), limits.maxTime * 1000);
    outer?.addEventListener('abort', this.interrupt);
    if (outer?.aborted) this.interrupt();
  }

  get signal(): AbortSignal {
    return this.controller.signal;
  }

  get costLeft(): number {
    return this.limits.maxCost - this.spent.cost;
  }

  get msLeft(): number {
    return this.deadline - performance.now();
  }

  charge({ tokens, cost, estimated }: Usage): void {
    this.spent.tokens += tokens;
    this.spent.cost += cost;
    this.spent.estimated = [...new Set([...this.spent.estimated, ...estimated])];
    if (this.costLeft <= 0) this.stop('cost');
    if (this.spent.tokens >= this.limits.maxTokens) this.stop('tokens');
  }

  stop(reason: StopReason): void {
    this.stopped ??= reason;
    this.controller.abort();
  }

  close(): void {
    clearTimeout(this.timer);
    this.outer?.removeEventListener('abort', this.interrupt);
  }

  /** Works through the items, `width` at a time, until they or the budget end. An error stops the rest and is thrown. */
  async spendOn<Item>(items: readonly Item[], width: number, work: (item: Item) => Promise<void>): Promise<void> {
    let next = 0;
    const errors: unknown[] = [];
    const lane = async (): Promise<void> => {
      try {
        while (next < items.length && !this.stopped) await work(items[next++] as Item);
      } catch (error) {
        errors.push(error);
        this.interrupt();
      }
    };
    await Promise.all(Array.from({ length: width }, lane));
    if (errors.length > 0) throw errors[0];
  }
}
