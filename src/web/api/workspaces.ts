import path from 'node:path';
import { shortPath } from '../../files/paths.js';
import { knownWorkspaces } from '../../library/known-workspaces.js';
import { attempt } from '../../store/attempt.js';
import { type Diagnostic, SkillwrightError } from '../../store/errors.js';
import { hashName } from '../../text/hash.js';
import { type Workspace, workspaceAt } from '../../workspace/workspace.js';
import type { Desk } from './desk.js';

/** The page names a workspace by an id, and so can reach only those that we found. */
function workspaceFolders(desk: Desk): Map<string, string> {
  const folders = knownWorkspaces(desk.context, desk.library(), desk.setup.workspace);
  return new Map(folders.map((folder) => [hashName(folder), folder]));
}

export function workspaceWith(desk: Desk, id: string): Workspace {
  const folder = workspaceFolders(desk).get(id);
  if (folder) return workspaceAt(folder);
  throw new SkillwrightError({
    code: 'workspace_not_found',
    message: 'That workspace is not here any more.',
    hint: 'Choose another, or name it with `skillwright ui --workspace DIR`.',
  });
}

export function workspaces(desk: Desk) {
  const found = readEach(desk, ({ folder, skill }, id) => [
    { id, name: path.basename(skill ?? folder), folder: shortPath(desk.context, folder) },
  ]);
  return { workspaces: found.items, diagnostics: found.diagnostics };
}

/** What `read` finds in every workspace. One that cannot be read never hides the rest. */
export function readEach<Item>(desk: Desk, read: (workspace: Workspace, id: string) => Item[]) {
  const diagnostics: Diagnostic[] = [];
  const items = [...workspaceFolders(desk)].flatMap(
    ([id, folder]) => attempt(diagnostics, folder, () => read(workspaceAt(folder), id)) ?? [],
  );
  return { items, diagnostics };
}
