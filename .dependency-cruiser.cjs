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
