// A folder imports only from the floors below its own, or sideways without a cycle. See docs/architecture.md.
const floors = [
  ['cli', 'hook', 'mcp', 'web'],
  ['connect', 'upkeep', 'evolve', 'workshop', 'evals', 'release', 'review'],
  ['routing', 'gate', 'lint', 'transcripts', 'sources', 'lessons', 'proposals', 'model'],
  ['library', 'hosts'],
  ['skill', 'changes', 'ledger', 'receipts', 'workspace', 'settings', 'files', 'text', 'store'],
];
const inside = (folders) => `^src/(${folders.join('|')})/`;

module.exports = {
  forbidden: [
    { name: 'no-cycle', severity: 'error', from: {}, to: { circular: true } },
    { name: 'no-unresolved', severity: 'error', from: {}, to: { couldNotResolve: true } },
    {
      name: 'folder-has-a-floor',
      severity: 'error',
      from: {},
      to: { path: '^src/[^/]+/', pathNot: inside(floors.flat()) },
    },
    {
      name: 'verifier-stands-alone',
      comment: 'It lists and hashes with code of its own, so that a fault in the packer cannot hide itself.',
      severity: 'error',
      from: { path: '^src/release/verify/' },
      to: { path: '^src/(release/pack/|files/(digest|tree|bundle)|skill/(digest|contents))', reachable: true },
    },
    {
      name: 'verifier-lends-nothing',
      comment: 'Others may ask for its verdict, and never for its listing or hashing.',
      severity: 'error',
      from: { pathNot: '^src/release/verify/' },
      to: { path: '^src/release/verify/', pathNot: '/verify\\.ts$' },
    },
    ...floors.slice(1).map((folders, above) => ({
      name: 'no-import-from-above',
      severity: 'error',
      from: { path: inside(folders) },
      to: { path: inside(floors.slice(0, above + 1).flat()) },
    })),
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: { exportsFields: ['exports'], conditionNames: ['import', 'node', 'default'] },
  },
};
