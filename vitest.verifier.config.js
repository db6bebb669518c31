import { defineConfig } from 'vitest/config';

// The tests that judge Stryker's changes to the verifier.
export default defineConfig({
  test: { include: ['test/release/verify.test.js'], setupFiles: ['test/support/setup.js'], testTimeout: 120_000 },
});
