// What `install` or `publish` recorded for a folder in which it put a skill.
import fs from 'node:fs';
import path from 'node:path';
import { valueAt } from '../../files/data.js';
import { INSTALLS_FILE } from '../../library/origin.js';
import type { Context } from '../../store/context.js';
import { readState, statePath } from '../../store/state.js';
import { readStrictJson } from '../manifest.js';
import { type Placed, presentNote, usersOwn } from '../placed.js';
import type { Problem } from '../problem.js';
import { type Basis, wholeProblem } from './basis.js';
import { compare, GET_IT_AGAIN } from './compare.js';
import { treeDigest } from './sheets.js';

const INSTALL_AGAIN = 'If that is not your doing, remove what has changed and install the skill again.';

/** Nobody packs an installed skill again, and getting it again removes nothing. */
function reworded(problem: Problem): Problem {
  if (problem.code !== 'extra') return problem.hint === GET_IT_AGAIN ? { ...problem, hint: INSTALL_AGAIN } : problem;
  const hint = 'If it is yours, all is well, and an update leaves it in place. If not, remove it.';
  return { ...problem, message: `${problem.path} was added after the install.`, hint };
}

function fileByFile(placed: Placed, hasRunBits: boolean): Omit<Basis, 'kind'> {
  return {
    checked: [`each installed file's SHA-256${hasRunBits ? ' and run bit' : ''}`, 'that no file is missing or added'],
    notChecked: [],
    isUsersOwn: usersOwn(placed),
    problems: async ({ members }, sheets) =>
      (await compare(members, sheets, placed.files, { hasRunBits })).map(reworded),
  };
}

export function installBasis(context: Context, folder: string): Basis | undefined {
  const real = fs.realpathSync.native(folder);
  const note = presentNote(context, real);
  const placed = readState(context, note);
  const hasRunBits = context.platform !== 'win32';
  if (placed.files.length > 0)
    return { kind: 'install', file: statePath(context, note), ...fileByFile(placed, hasRunBits) };
  const file = path.join(context.home, INSTALLS_FILE);
  const digest = fs.existsSync(file) && valueAt(readStrictJson(file).data, 'skills', real, 'digest');
  if (typeof digest !== 'string') return undefined;
  const changed = wholeProblem('changed', 'The folder has changed since it was installed.', INSTALL_AGAIN);
  return {
    kind: 'install',
    file,
    checked: ['that the names and bytes of its files are those that were installed'],
    notChecked: ['which file differs, if one does', 'run bits'],
    problems: async (_, sheets) => (treeDigest(sheets) === digest ? [] : [changed]),
  };
}
