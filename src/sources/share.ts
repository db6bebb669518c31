export interface Share {
  done: number;
  total: number;
  /** Rounded down, so that 100 means all. */
  percent: number;
}

export function shareOf(done: number, total: number): Share {
  return { done, total, percent: total > 0 ? Math.floor((1000 * done) / total) / 10 : 0 };
}
