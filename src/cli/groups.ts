/** The commands, as `--help` groups them. Each is the file of its name in `commands/`, and loads only when it runs. */
export const COMMAND_GROUPS: Record<string, readonly string[]> = {
  Use: ['route', 'list', 'show', 'graph', 'recommend', 'feedback', 'ui'],
  Connect: ['connect', 'disconnect', 'status', 'config', 'serve', 'compliance', 'completion'],
  Keep: ['add', 'edit', 'remove', 'lint', 'doctor', 'score', 'usage', 'gc', 'forget', 'history', 'undo', 'apply'],
  Grow: ['mine', 'proposal', 'distill', 'workflow', 'lesson', 'schedule'],
  Build: ['new', 'requirement', 'source', 'corpus', 'evidence', 'audit', 'discover', 'progress'],
  Prove: ['test', 'eval', 'improve', 'promote', 'worker'],
  Ship: ['pack', 'verify', 'publish', 'install'],
};
