import { defineConfig } from 'vitest/config';

const setupFiles = ['test/support/setup.js'];

export default defineConfig({
  test: {
    // A test mostly waits for the command that it started.
    maxWorkers: '100%',
    projects: [
      {
        test: {
          name: 'quick',
          include: ['test/**/*.test.js'],
          exclude: ['test/slow/**'],
          testTimeout: 60_000,
          setupFiles,
        },
      },
      {
        test: {
          name: 'slow',
          include: ['test/slow/**/*.test.js'],
          testTimeout: 300_000,
          hookTimeout: 300_000,
          fileParallelism: false,
          setupFiles,
        },
      },
    ],
  },
});
