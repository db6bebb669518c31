// Writes docs/commands.md and docs/settings.md from the built product. With --check it only says whether they are current.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

process.chdir(path.join(import.meta.dirname, '..'));
const WRITTEN_BY = '<!-- Written by `npm run reference` from the code. -->';
const cell = (text) => text.replaceAll('|', '\\|').replaceAll('<', '&lt;');
const code = (text) => `\`${text.replaceAll('|', '\\|')}\``;
const table = (heads, rows) =>
  [heads, heads.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');

function ask(...args) {
  const home = fs.mkdtempSync(path.join(os.tmpdir(), 'skillwright-reference-'));
  try {
    return JSON.parse(
      execFileSync(process.execPath, ['dist/skillwright.js', ...args, '--json'], {
        env: { HOME: home, USERPROFILE: home },
      }),
    );
  } finally {
    fs.rmSync(home, { recursive: true });
  }
}

function inputsOf(command) {
  const rows = [
    ...command.arguments
      .filter(({ description }) => description)
      .map(({ name, description }) => [code(name), cell(description)]),
    ...command.options.map(({ flags, description }) => [code(flags), cell(description)]),
  ];
  return rows.length > 0 ? [table(['Input', 'Meaning'], rows)] : [];
}

function sectionOf(command) {
  const sentence = `${command.description.replace(/^./, (first) => first.toUpperCase())}.`;
  return [
    `### \`${command.usage.replace('skillwright ', '').replace(' [options]', '')}\``,
    sentence,
    ...inputsOf(command),
    ...command.commands.flatMap(sectionOf),
  ];
}

function commandsPage({ outline }) {
  const groups = [...new Set(outline.commands.map(({ group }) => group))];
  return [
    '# Commands',
    WRITTEN_BY,
    'A bare `skillwright` is `skillwright status`. Every command takes these:',
    ...inputsOf(outline),
    'With `--json` a failure is `{error: {code, message, hint}}`, and skills are [named alike](library.md#skills-in-json).\nA command that would change your files asks first in a terminal;\nelsewhere it shows the plan and exits 3, unless you add `--yes`.',
    table(
      ['Exit status', 'Meaning'],
      [
        [0, 'Fine'],
        [1, 'It ran and found a problem'],
        [2, 'Wrong usage or input'],
        [3, 'Blocked, for want of consent, authorisation or a dependency'],
      ],
    ),
    ...groups.flatMap((group) => [
      `## ${group}`,
      ...outline.commands.filter((command) => command.group === group).flatMap(sectionOf),
    ]),
  ];
}

function settingsPage({ settings }) {
  const rows = settings.map(({ key, default: value, description }) => [
    code(key),
    value === null ? '' : code(JSON.stringify(value).replaceAll('","', '", "')),
    cell(description),
  ]);
  return [
    '# Settings',
    WRITTEN_BY,
    'The settings are one YAML file, `~/.skillwright/config.yaml`, of at most 1 MB. An unknown key or a wrong value is an error.\nA relative path in it starts from your home folder. In a list of folders, `config set` stores the whole path of one\nthat begins with `./` or `../`, or that exists in the working folder. A list may be written `a, b`; an item that has a comma goes in\nbrackets, as `["a, b"]`, unless it is a path.',
    '```sh\nskillwright config list\nskillwright config set hooks.paused true\nskillwright config unset hooks.paused\n```',
    '`config edit` opens a copy in your editor, and adopts it only if it is valid. `config unset` also removes a wrong\nkey or value, and names any mistake that remains.',
    table(['Setting', 'Default', 'Meaning'], rows),
    '## Environment',
    table(
      ['Variable', 'Meaning'],
      [
        ['`SKILLWRIGHT_HOME`', 'Our own folder, in place of `~/.skillwright`'],
        ['`SKILLWRIGHT_PAUSED=1`', 'The hook stays silent'],
        ['`SKILLWRIGHT_EMBEDDING_MODEL`', 'A [model](model.md) for routing, by its name on Hugging Face or its folder'],
        [
          '`SKILLWRIGHT_SYSTEM_ROOT`',
          "Stands in for the machine's root when we look for an administrator's skills and settings",
        ],
        ['`SKILLWRIGHT_DEBUG=1`', 'An unexpected error prints its stack'],
        ['`NO_COLOR`', 'No colour in a terminal'],
      ],
    ),
  ];
}

const pages = {
  'docs/commands.md': commandsPage(ask('completion', 'bash')),
  'docs/settings.md': settingsPage(ask('config', 'list')),
};
for (const [file, parts] of Object.entries(pages)) {
  const text = `${parts.join('\n\n')}\n`;
  if (!process.argv.includes('--check')) fs.writeFileSync(file, text);
  else if (fs.readFileSync(file, 'utf8') !== text) {
    console.error(`${file} is out of date. Run \`npm run reference\`.`);
    process.exitCode = 1;
  }
}
