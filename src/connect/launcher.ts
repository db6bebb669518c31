// Hosts call two scripts in our home, never Node itself: the scripts' paths outlast every upgrade and move.
import fs from 'node:fs';
import path from 'node:path';
import type { Step } from '../changes/change.js';
import { setMode, writeFile } from '../changes/steps.js';
import { stringsAt } from '../files/data.js';
import { readData } from '../files/parse.js';
import type { Obstacle } from '../hosts/wiring.js';
import type { Context } from '../store/context.js';
import { installedFile } from '../store/installation.js';
import { quoteForShell } from '../text/quote.js';

export const EXECUTABLE = 0o700;

/** `fallback` is the package's command, to look for on the PATH. A hook that finds nothing must end quietly. */
const LAUNCHERS = {
  hook: { script: 'hook.cjs', fallback: 'skillwright-hook', statusIfGone: 0 },
  server: { script: 'skillwright.js', fallback: 'skillwright', statusIfGone: 1 },
};
type Launcher = keyof typeof LAUNCHERS;

const binFolder = (context: Context): string => path.join(context.home, 'bin');

/** Says where the scripts point, for `status`. */
const targetsFile = (context: Context): string => path.join(binFolder(context), 'targets.json');

export function launcherPath(context: Context, launcher: Launcher): string {
  return path.join(binFolder(context), `skillwright-${launcher}${context.platform === 'win32' ? '.cmd' : ''}`);
}

function shellScript({ home }: Context, launcher: Launcher): string {
  const { script, fallback, statusIfGone } = LAUNCHERS[launcher];
  return [
    '#!/bin/sh',
    '# Written by `skillwright connect`. Run that again after moving Node or Skillwright.',
    `export SKILLWRIGHT_HOME=${quoteForShell(home)}`,
    '# Node reads these certificates at every start, and nothing here uses the network.',
    'unset NODE_EXTRA_CA_CERTS',
    `node=${quoteForShell(process.execPath)}`,
    `script=${quoteForShell(installedFile(script))}`,
    '[ -x "$node" ] || node=$(command -v node)',
    '[ -x "$node" ] && [ -f "$script" ] && exec "$node" "$script" "$@"',
    `[ -x "$node" ] && command -v ${fallback} >/dev/null && exec ${fallback} "$@"`,
    `exit ${statusIfGone}`,
    '',
  ].join('\n');
}

function batchScript({ home }: Context, launcher: Launcher): string {
  const { script, statusIfGone } = LAUNCHERS[launcher];
  const set = (name: string, value: string): string => `set "${name}=${value.replaceAll('%', '%%')}"`;
  const paths = [set('SKILLWRIGHT_HOME', home), set('node', process.execPath), set('script', installedFile(script))];
  return [
    '@echo off',
    'setlocal DisableDelayedExpansion',
    'set "NODE_EXTRA_CA_CERTS="',
    // The file is UTF-8, which cmd reads only under this code page. Unless told otherwise, chcp swallows our input.
    ...(/\P{ASCII}/u.test(paths.join()) ? ['chcp 65001 >nul <nul'] : []),
    ...paths,
    'if not exist "%node%" for %%n in (node.exe) do set "node=%%~$PATH:n"',
    'if exist "%node%" if exist "%script%" "%node%" "%script%" %*',
    `exit /b ${statusIfGone}`,
    '',
  ].join('\r\n');
}

/** Points the scripts at this Node and this installation. */
export function launcherSteps(context: Context): Step[] {
  const lasting = (file: string, text: string, mode?: number): Step => ({
    ...writeFile(file, text, { mode }),
    lasting: true,
  });
  const scripts = (['hook', 'server'] as const).flatMap((launcher) => {
    const file = launcherPath(context, launcher);
    if (context.platform === 'win32') return lasting(file, batchScript(context, launcher));
    return [
      lasting(file, shellScript(context, launcher), EXECUTABLE),
      ...(fs.existsSync(file) ? [setMode(file, EXECUTABLE)] : []),
    ];
  });
  const targets = { node: process.execPath, installation: installedFile(LAUNCHERS.hook.script) };
  return [...scripts, lasting(targetsFile(context), `${JSON.stringify(targets)}\n`)];
}

/** Why the scripts may fail to start us, if they may. */
export function launcherTrouble(context: Context): Obstacle | undefined {
  const hint = 'Run `skillwright connect`.';
  const targets = readData(targetsFile(context), 'json');
  const gone = (key: string): string | undefined => stringsAt(targets, key).find((file) => !fs.existsSync(file));
  if (!targets || !(['hook', 'server'] as const).every((launcher) => fs.existsSync(launcherPath(context, launcher)))) {
    return { code: 'launcher_missing', message: `A launcher is missing from ${binFolder(context)}.`, hint };
  }
  if (gone('node')) return { code: 'node_moved', message: `Node has moved: ${gone('node')} is gone.`, hint };
  const installation = gone('installation');
  return installation
    ? { code: 'installation_moved', message: `Skillwright has moved: ${installation} is gone.`, hint }
    : undefined;
}
