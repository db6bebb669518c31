import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { gzipSync } from 'node:zlib';
import { sha256 } from '../../src/files/digest.js';
import { artifactOf, recordReceipts } from '../../src/receipts/receipt.js';
import { digestCases, loadCases } from '../../src/skill/cases/frozen.js';
import { digestSkill } from '../../src/skill/digest.js';
import { ensureWorkspace } from '../../src/workspace/workspace.js';

/** Made up, and put together here so that no scanner takes this file for a leak. */
export const TOKEN = ['ghp', 'r7Kq2ZxWm9Tn4VbLc8Hd3JfYs6Ua1PeGo5Ri'].join('_');

/** A skill with a script that runs, a page with a Chinese name, and cases. Returns its folder. */
export function tideSkill(user, folder = 'tides', options = {}) {
  user.skill(folder, 'Reads tide tables. Use when asked for high or low water.', options);
  fs.chmodSync(user.write(`${folder}/scripts/read.sh`, '#!/bin/sh\necho high\n'), 0o755);
  user.write(`${folder}/references/潮汐.md`, '# 潮汐\n\nTwice a day.\n');
  user.write(`${folder}/evals/evals.json`, { evals: [] });
  return user.path(folder);
}

/** Files of which every tenth must be refused, for one reason after another. `refused` is as `named` gives it. */
export function mixedFiles(user, count) {
  const faults = [
    ['secret', 'md', `Use ${TOKEN}.`],
    ['secret', 'txt', `${'Filler. '.repeat(9000)}${TOKEN}`],
    ['secret', 'gz', gzipSync(TOKEN)],
    ['password', 'json', '{"password": "Harbour77north"}'],
    ['home_path', 'sh', `cd ${user.home}/work`],
  ];
  const refused = [];
  const files = Array.from({ length: count }, (_, place) => {
    const [code, ending, content] =
      place % 10 === 9 ? faults[refused.length % faults.length] : ['', 'md', 'x'.repeat(place % 50)];
    const path = `d${place % 7}/${place % 3 ? place : `é${place}`}.${ending}`;
    if (code) refused.push(`${code} ${path}`);
    return { path, content: Buffer.from(content), executable: place % 4 === 0 };
  });
  return { files, refused: refused.sort() };
}

export const edit = (user, folder = 'tides') =>
  fs.appendFileSync(user.path(`${folder}/SKILL.md`), '\nOne more line.\n');

/** Each problem as `code path`, sorted. */
export const named = ({ problems }) => problems.map((problem) => `${problem.code} ${problem.path}`.trim()).sort();

/** One field of each destination of a publish. */
export const each = ({ destinations }, field) => destinations.map((destination) => destination[field]);

/** Records what `eval` and `test` would for the skill's present bytes. */
export async function recordProof(user, { verdict, test }, folder = 'tides') {
  const workspace = ensureWorkspace({ folder: user.path(`${folder}-workspace`), skill: user.path(folder) });
  const skill = digestSkill(user.path(folder)).digest;
  const artifacts = [artifactOf(workspace, user.write(`${folder}-workspace/output.txt`, 'Output.'))];
  const base = { skill, requirements: [], artifacts, evidence: 'behaviour' };
  const outcome = { keep: 'passed', reject: 'failed', inconclusive: 'unsettled' }[verdict];
  const cases = digestCases(loadCases(workspace.skill, 'tides', workspace));
  await recordReceipts(Date, workspace, [
    ...(verdict ? [{ ...base, kind: 'verdict', name: 'tides', outcome, details: { verdict, cases } }] : []),
    ...(test ? [{ ...base, kind: 'test', name: 'reads', outcome: test, details: {} }] : []),
  ]);
}

/** Runs git as the user, in a folder of theirs. */
export function gitIn(user, folder) {
  const identity = ['-c', 'user.name=Tester', '-c', 'user.email=tester@example.com', '-c', 'init.defaultBranch=main'];
  fs.mkdirSync(user.path(folder), { recursive: true });
  const options = { cwd: user.path(folder), env: user.env, encoding: 'utf8', stdio: 'pipe' };
  return (...args) => execFileSync('git', [...identity, ...args], options).trim();
}

export const canRun = (user, file) => (fs.statSync(user.path(file)).mode & 0o111) !== 0;

/** The file of a signature that lists these files. Nobody has signed it, which the verifier does not check. */
export function signatureOf(files) {
  const resources = files.map(({ path, content }) => ({ name: path, algorithm: 'sha256', digest: sha256(content) }));
  const statement = JSON.stringify({ predicate: { resources, serialization: { ignore_paths: ['.github'] } } });
  const bundle = JSON.stringify({ dsseEnvelope: { payload: Buffer.from(statement).toString('base64') } });
  return { path: 'skill.oms.sig', content: Buffer.from(bundle), executable: false };
}
