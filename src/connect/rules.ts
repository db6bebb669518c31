/** One text for every host and chat, so hosts that share a rule file share one block. */
export const RULE_TEXT = [
  '## Skills',
  '',
  'Before you start a task, look for a skill that fits it. Call the Skillwright tool `find_skills` with the task, then',
  '`load_skill` for a match, and follow what it says. For a skill that the user names, call `load_explicit_skill`.',
  'Without those tools, run `skillwright route "<task>"` and read the file that it names, or look through the skill',
  'files that you were given. If none fits, go on without one.',
].join('\n');
