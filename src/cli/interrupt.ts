const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
/** One signal arrives again when npm passes it on, and when a library that cleans up raises it anew. */
const ECHO_MS = 1000;

/** Runs work that can stop cleanly. The first Ctrl-C or termination asks it to, and a second ends the process. */
export async function interruptible<Result>(work: (signal: AbortSignal) => Promise<Result>): Promise<Result> {
  const controller = new AbortController();
  const release = (): void => {
    for (const name of SIGNALS) process.off(name, stop);
  };
  const stop = (): void => {
    controller.abort();
    setTimeout(release, ECHO_MS).unref();
  };
  for (const name of SIGNALS) process.on(name, stop);
  try {
    return await work(controller.signal);
  } finally {
    release();
  }
}
