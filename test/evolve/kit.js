import fs from 'node:fs';
import path from 'node:path';
import { converse, daysAgo } from '../support/transcripts.js';

export const SECRET = `ghp_${'s3cr3t'.repeat(6)}`;
export const PROMPTS = [
  'Back up the orders database to the bucket',
  `Take a backup of the billing database, token ${SECRET}`,
  '备份 search 数据库',
  'Please dump the ledger database and upload the backup for ann@corp.example',
  'Nightly backup of the portal database',
  'I need a database backup of atlas in the bucket',
];

/** Six backups on four hosts, each with a secret and a private path. The upload fails until a login. */
export function plantBackups(user, prompts = PROMPTS) {
  for (const [place, prompt] of prompts.entries()) {
    const name = ['orders', 'billing', 'search', 'ledger', 'portal', 'atlas'][place % 6];
    const upload = `aws s3 cp /work/shop/${name}.dump s3://backups/`;
    const steps = [
      { shell: 'git status' },
      { shell: `pg_dump ${name} -f /work/shop/${name}.dump --token ${SECRET}` },
      { shell: upload, failed: true, output: `Error: the session in /home/ann/sso has expired, ${SECRET}` },
      { shell: 'aws sso login' },
      { shell: upload },
    ];
    converse(user, ['claude', 'codex', 'gemini', 'opencode'][place % 4], [{ prompt, steps }], {
      at: daysAgo(20 - place),
    });
  }
}

/** The text of every file below a folder. */
export function allText(folder) {
  const files = fs.readdirSync(folder, { recursive: true }).map((file) => path.join(folder, file));
  return files.map((file) => (fs.lstatSync(file).isFile() ? fs.readFileSync(file, 'latin1') : '')).join('\n');
}

/** A model that gives these replies in turn, and the last from then on. `asked()` is all that it was sent. */
export function scriptedModel(user, ...replies) {
  const log = user.write('model/asked.json', []);
  const script = user.write(
    'model/model.cjs',
    `const fs = require('node:fs');
     const asked = [...JSON.parse(fs.readFileSync(${JSON.stringify(log)})), fs.readFileSync(0, 'utf8')];
     fs.writeFileSync(${JSON.stringify(log)}, JSON.stringify(asked));
     console.log(JSON.stringify(${JSON.stringify(replies)}[Math.min(asked.length, ${replies.length}) - 1]));`,
  );
  return { args: ['--allow', 'model', '--command', `node "${script}"`], asked: () => JSON.parse(user.read(log)) };
}
