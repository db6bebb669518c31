import { defineConfig } from 'vitest/config';

// Stryker changes the source, so only tests that import it can notice: those that drive the built command cannot.
export default defineConfig({
  test: {
    include: ['test/evals/gate.test.js', 'test/evals/digest.test.js'],
    setupFiles: ['test/support/setup.js'],
  },
});
