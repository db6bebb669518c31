import path from 'node:path';
import { stringify } from 'yaml';
import type { Change } from '../../changes/change.js';
import { editConfig, writeFile } from '../../changes/steps.js';
import { isInside } from '../../files/paths.js';
import { projectRoot } from '../../library/project.js';
import type { Context } from '../../store/context.js';
import { count } from '../../text/format.js';
import { nearestFile } from '../config.js';
import type { Selection } from '../targets.js';
import { CHOICES, keyOf, MANIFEST_FILE, MANIFEST_VERSION, skillsUnder, UNCLASSIFIED } from './file.js';
import { invocationOf, readManifest } from './read.js';

const LEGEND = [
  'What each skill of this repository is. `skillwright lint` checks it.',
  ...Object.entries(CHOICES).map(([field, choices]) => `  ${field}: ${choices.join(', ')}`),
  '  owner: a person or a team',
  '  domains: what the skill works with',
];

function entryFor(skillFile: string): Record<string, string | string[]> {
  const open = Object.fromEntries([...Object.keys(CHOICES), 'owner'].map((field) => [field, UNCLASSIFIED]));
  return { ...open, invocation: invocationOf(skillFile) ?? UNCLASSIFIED, domains: [] };
}

/** Makes the manifest, or adds to it the skills that it lacks. What a person wrote there stays as it is. */
export function planManifest(context: Context, selection: Selection): Change {
  const [folder = context.cwd] = selection.folders;
  const existing = nearestFile(folder, MANIFEST_FILE);
  const project = projectRoot(context);
  const file = existing ?? path.join(isInside(project, folder) ? project : folder, MANIFEST_FILE);
  const listed = new Set(existing ? Object.keys(readManifest(existing).skills).map(keyOf) : []);
  const added = [...skillsUnder(file, selection)]
    .filter(([key]) => !listed.has(key))
    .map(([key, found]) => [key, entryFor(found.file)] as const);
  const title = `Add ${count(added.length, 'skill')} to ${path.basename(file)}`;
  if (existing)
    return {
      title,
      steps: [
        editConfig(
          file,
          'yaml',
          added.map(([key, after]) => ({ at: ['skills', key], after })),
        ),
      ],
    };
  const data = stringify({ version: MANIFEST_VERSION, skills: Object.fromEntries(added) });
  return { title, steps: [writeFile(file, LEGEND.map((line) => `# ${line}\n`).join('') + data, { before: null })] };
}
