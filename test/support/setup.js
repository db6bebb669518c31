import fc from 'fast-check';

// Property tests are seeded, so a failure repeats.
fc.configureGlobal({ seed: 20270102, numRuns: 200 });
