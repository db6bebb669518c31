import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { replaceFile } from '../../files/replace.js';
import type { Context } from '../../store/context.js';
import { readIfPresent } from '../content.js';
import { runScheduler, type Scheduler } from './scheduler.js';

const fileOf = ({ userHome }: Context, name: string): string =>
  path.join(userHome, 'Library', 'LaunchAgents', `${name}.plist`);
const text = (value: string): string =>
  `<string>${value.replace(/[&<>]/g, (sign) => `&#${sign.charCodeAt(0)};`)}</string>`;

export const launchd: Scheduler = {
  entryOf: (name, { hour, minute, program, args }) =>
    [
      '<?xml version="1.0" encoding="UTF-8"?>',
      '<plist version="1.0"><dict>',
      `<key>Label</key>${text(name)}`,
      `<key>ProgramArguments</key><array>${[program, ...args].map(text).join('')}</array>`,
      `<key>StartCalendarInterval</key><dict><key>Hour</key><integer>${hour}</integer><key>Minute</key><integer>${minute}</integer></dict>`,
      '<key>ProcessType</key><string>Background</string>',
      '</dict></plist>',
    ].join('\n'),
  read: (context, name) => readIfPresent(fileOf(context, name))?.toString().trimEnd() ?? null,
  write(context, name, entry) {
    const [file, domain] = [fileOf(context, name), `gui/${os.userInfo().uid}`];
    // It fails where the job is not loaded, in words that differ from release to release.
    runScheduler(context, ['launchctl', 'bootout', `${domain}/${name}`], { isAbsence: () => true });
    if (entry === null) return fs.rmSync(file, { force: true });
    replaceFile(file, [`${entry}\n`]);
    runScheduler(context, ['launchctl', 'bootstrap', domain, file]);
  },
};
