import { DatabaseSync } from '@photostructure/sqlite';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { findChores } from '../../src/evolve/mine/chores.ts';
import { procedureOf } from '../../src/evolve/mine/procedure.ts';
import { splitTasks } from '../../src/evolve/mine/split.ts';
import { stepsOf, withTrialsAsRoutine } from '../../src/evolve/mine/steps.ts';
import { withoutPrivate } from '../../src/evolve/private-text.ts';
import { converse } from '../support/transcripts.js';
import { newUser } from '../support/user.js';
import { accuracyOf, plantHistory } from './history.js';
import { allText, PROMPTS, plantBackups, SECRET } from './kit.js';

describe('mine', () => {
  test('finds planted chores among ten times as many other tasks, on four hosts', () => {
    const user = newUser();
    const history = plantHistory(user, { seed: 5, most: 4 });
    const { proposals } = user.json('mine');
    const { precision, recall } = accuracyOf(proposals, history);
    expect(Math.min(precision, recall)).toBeGreaterThanOrEqual(0.9);
    expect(proposals.flatMap(({ steps }) => steps).join()).not.toMatch(/west flash|gnuplot|git status/);
    const calls = proposals.map(({ effort }) => effort.calls);
    expect(calls).toEqual(calls.toSorted((a, b) => b - a));
  }, 60_000);

  test('extracts steps, parameters and repairs, keeps its split as the chore grows, and can be forgotten', () => {
    const user = newUser();
    plantBackups(user);
    expect(user.json('mine', '--dry-run').proposals).toHaveLength(1);
    expect(user.exists('~/.skillwright/proposals.json')).toBe(false);
    const [first] = user.json('mine').proposals;
    expect(first).toMatchObject({
      occurrences: 6,
      heldOut: 2,
      steps: ['pg_dump <name> -f <name>.dump --token [redacted]', 'aws s3 cp <name>.dump s3://backups/'],
      failures: [{ job: 'aws s3 cp', repair: ['aws sso login'] }],
    });
    expect(allText(user.path('~/.skillwright'))).not.toMatch(new RegExp(`${SECRET}|ann@corp`));

    const sides = () => user.json('proposal', 'show', first.id).proposal.details.sides;
    const frozen = sides();
    plantBackups(user, ['Dump the database again', 'Another database backup', 'Save a copy of the database']);
    expect(user.json('mine').proposals).toMatchObject([{ id: first.id, occurrences: 9, heldOut: 3 }]);
    expect(sides()).toMatchObject(frozen);
    const grown = sides();
    expect(user.json('mine', '--since', '18d').proposals).toMatchObject([{ id: first.id, occurrences: 3 }]);
    user.run('mine');
    expect(sides()).toEqual(grown);

    user.run('forget', '--all', '--yes');
    expect(allText(user.path('~/.skillwright'))).not.toMatch(/backup/i);
  });

  test('a proposal that quotes a project is hidden while that is excluded, and can still be forgotten', () => {
    const user = newUser();
    plantBackups(user);
    const [{ id }] = user.json('mine').proposals;
    user.run('proposal', 'approve', id, '--yes');
    const { projects } = user.json('proposal', 'show', id).proposal.quotes;
    user.run('config', 'set', 'transcripts.exclude', ...projects);
    expect(user.json('proposal', 'list', '--all').proposals).toEqual([]);
    expect(user.json('proposal', 'show', id).error.code).toBe('proposal_not_found');
    expect(user.json('distill', id, '--evidence').error).toBeDefined();
    expect(user.json('forget', '--all', '--dry-run').erased.proposals).toBe(1);
    user.run('config', 'unset', 'transcripts.exclude');
    expect(user.json('proposal', 'show', id).proposal.state).toBe('approved');
  });

  test('steps lose what an agent wraps around them, the values of secret variables, and random constants', () => {
    const user = newUser({ DEPLOY_TOKEN: 'plum-orchard-lantern' });
    const spellings = [
      'timeout 60 uv run dbt run -s a',
      'uv run dbt run -s b 2>&1 | tail -20',
      'dbt run -s c',
      'uv run dbt run -s d',
    ];
    for (const shell of spellings) {
      const steps = [{ shell }, { shell: 'shipit plum-orchard-lantern -k xQ7orchard2B/z+ Base64Encoder' }];
      converse(user, 'claude', [{ prompt: 'Refresh the marts with plum-orchard-lantern', steps }]);
    }
    expect(user.json('mine').proposals).toMatchObject([
      { steps: ['uv run dbt run -s <name>', 'shipit [redacted] -k [redacted] Base64Encoder'] },
    ]);
    expect(allText(user.path('~/.skillwright'))).not.toContain('orchard');
  });

  test("a project's own skills cover its chores from any folder, and a like name covers nothing", () => {
    const user = newUser();
    const project = user.path('~/harbour');
    user.skill('~/harbour/.claude/skills/tide-chart', 'Draws a tide chart. Use when asked for a tide chart.');
    user.skill('~/harbour/.claude/skills/moorings', 'Knows the berths.');
    const chores = [
      [(name) => `Draw the tide chart of ${name}`, [{ shell: 'xtide -l a' }, { shell: 'gnuplot a.gp' }]],
      [(name) => `${name} chart`, [{ shell: 'helm repo update' }, { shell: 'helm upgrade a' }]],
      [(name) => `Invoice ${name}`, [{ skill: 'moorings' }, { shell: 'hledger print' }, { shell: 'lp a' }]],
    ];
    for (const [ask, steps] of chores)
      for (const name of ['Dover', 'Brest', 'Cork'])
        converse(user, 'claude', [{ prompt: ask(name), steps }], { project });
    expect(user.json('mine')).toMatchObject({
      proposals: [{ steps: ['helm repo update', 'helm upgrade a'] }],
      missed: [{ skill: 'tide-chart', unloaded: 3 }],
    });
  });

  test('stores no address or home path, on either side of the split, and shows the prompts as typed', () => {
    const user = newUser({}, { home: 'ann-on-nfs', project: 'project' });
    const prompts = PROMPTS.map((prompt, place) => `${prompt}, tell li${place}@163.com, see ${user.home}/diary`);
    plantBackups(user, prompts);
    const [{ id, examples }] = user.json('mine').proposals;
    expect(examples.join()).toContain('@163.com');
    user.run('proposal', 'approve', id, '--yes');
    expect(user.json('distill', id).exit).toBe(0);
    const stored = allText(user.path('~/.skillwright'));
    expect(stored).toContain('tell <email>, see <path>');
    expect(stored).not.toMatch(/163\.com|ann@corp|\/home\/ann|diary/);
  });

  test('says so where nothing can be held out', () => {
    const user = newUser();
    plantBackups(user, Array(3).fill(PROMPTS[0]));
    expect(user.json('mine').proposals).toMatchObject([{ occurrences: 3, heldOut: 0 }]);
    expect(user.read('~/.skillwright/reports/mine.md')).toContain('There is no held-out');
  });

  test('drops what is excluded, what a skill covers, and what a protected job did', () => {
    const user = newUser();
    plantBackups(user);
    for (const day of [1, 2, 3]) {
      const steps = ['newsboat -r', 'pandoc a.md', 'mutt team'].map((shell) => ({ shell }));
      converse(user, 'hermes', [{ prompt: 'Send the digest', steps }], { id: `cron_digest_2027010${day}_030000` });
    }
    const database = new DatabaseSync(user.path('~/.hermes/state.db'));
    database.exec("UPDATE sessions SET source = 'cron'");
    database.close();
    expect(user.json('mine').proposals).toHaveLength(2);
    user.write('~/.skillwright/config.yaml', 'mine: {exclude: {"database backup": dba}}\nprotected: {jobs: [digest]}');
    expect(user.json('mine')).toMatchObject({ proposals: [], excluded: [{ skill: 'dba' }], counts: { protected: 3 } });
    expect(user.json('proposal', 'list').proposals).toEqual([]);

    user.write('~/.skillwright/config.yaml', 'protected: {jobs: [digest]}');
    user.skill('~/.claude/skills/database-tuning', 'Tunes a slow database. Use when a database query takes long.');
    expect(user.json('mine')).toMatchObject({ proposals: [{ occurrences: 6 }], missed: [] });
    user.skill(
      '~/.claude/skills/db-backup',
      'Backs up a database to a bucket. Use when asked for a database backup or dump.',
    );
    expect(user.json('mine')).toMatchObject({
      proposals: [],
      missed: [{ skill: 'db-backup', unloaded: 6, lessons: [{ repair: ['aws sso login'] }] }],
    });
  });
});

function task(prompt, ...commands) {
  const steps = commands.flatMap((target) => stepsOf({ tool: 'Bash', action: 'shell', target, outcome: 'ok' }));
  return { prompt, project: '/work', topics: prompt.split(' '), steps: withTrialsAsRoutine(steps) };
}
const times = (amount, make) => Array.from({ length: amount }, (_, place) => make(place));

function firstPromptsOfChores(tasks) {
  const works = tasks.map((work, at) => ({ ...work, at, family: String(at) }));
  return findChores(works, 3)
    .map(([{ prompt }]) => prompt)
    .sort();
}

test('changing code is a chore only with a step of its own', () => {
  const coding = (verb, ...commands) =>
    times(20, (place) => task(`${verb} part${place}`, `echo x > lib/${verb}${'x'.repeat(place)}.rb`, ...commands));
  const tasks = [
    ...times(400, (place) => task(`other${place}`, `tool${'x'.repeat(place)} run`)),
    ...coding('speed', 'vagrant reload', 'rspec'),
    ...coding('tidy', 'vagrant reload', 'git commit'),
    ...coding('column', 'rails db:migrate', 'rspec'),
    ...times(40, (place) => task(`lone${place}`, 'vagrant reload', `job${'x'.repeat(place)}`)),
  ];
  expect(firstPromptsOfChores(tasks)).toEqual(['column part0']);
});

test('a script that is run because the request is about it is no job', () => {
  const user = newUser();
  const ask = (prompt, ...commands) => ({ prompt, steps: commands.map((shell) => ({ shell })) });
  const turns = ['lexer', 'basket', 'clock'].flatMap((part) => [
    ask(`Debug the ${part}`, `ruby ${part}.rb`, `rubocop lib`),
    ...['Explain', 'Find'].map((verb) => ask(`${verb} the ${part}`, `grep -r ${part} lib`)),
  ]);
  const jobs = ['backup', 'digest', 'invoice'].map((job) =>
    ask(`Launch the ${job}`, `ruby ${job}.rb`, `${job}ctl send`),
  );
  for (const host of ['claude', 'codex', 'gemini']) converse(user, host, [...turns, ...jobs]);
  const firstSteps = user.json('mine').proposals.map(({ steps }) => steps[0]);
  expect(firstSteps).toEqual(expect.arrayContaining(['ruby backup.rb', 'ruby digest.rb', 'ruby invoice.rb']));
  expect(firstSteps.join()).not.toMatch(/lexer|basket|clock/);
});

test("steps keep a second pass, and another person's home stays apart from the user's", () => {
  const works = ['ann', 'bob'].map((name) =>
    task('', 'latex a', 'latex a', 'biber a', 'latex a', `chown web /home/${name}/.ssh`, 'kubectx /home/me/.kube'),
  );
  const { steps, parameters } = procedureOf(works);
  expect(steps.map(({ text }) => text)).toEqual([
    'latex a',
    'biber a',
    'latex a',
    'chown web <home>/.ssh',
    'kubectx ~/.kube',
  ]);
  expect(parameters).toEqual(['home']);
});

test('the value of any option that is named for a password leaves a text', () => {
  for (const option of ['-storepass ', '-keypass ', '-Password ', '--pass ', '--db-pass=', '--pin ', '-token '])
    expect(withoutPrivate(`tool ${option}plum -v`)).toBe(`tool ${option}[redacted] -v`);
  const harmless = 'tool -pass 2 --bypass cache --no-pass x -storepass $STORE --ask-pass -v';
  expect(withoutPrivate(harmless)).toBe(harmless);
});

test('what tasks share by chance, by habit or as their subject is no chore', () => {
  const works = [
    ...times(400, (place) =>
      task(
        `other${place}`,
        `tool${place} run`,
        ...(place % 8 ? ['npm test'] : []),
        ...(place % 10 ? [] : ['lintit', 'fmtit']),
      ),
    ),
    // Most requests about the parser do not run this script, and a tenth of all tasks end in the same two steps.
    ...times(12, (place) =>
      task(
        `parser one${place}`,
        place < 3 ? 'node parser.js' : `node try${'x'.repeat(place)}.js`,
        place % 2 ? 'make' : 'ls',
      ),
    ),
    ...times(3, (place) => task(`two${place}`, 'nvidia-smi', 'lintit', 'fmtit')),
    ...times(12, (place) => task(`three${place}`, 'docker compose down', 'docker compose up')),
    ...times(3, (place) => task(`repro four${place}`, 'echo x > repro.py', 'python repro.py')),
    ...times(3, (place) => task(`gif five${place}`, 'ffmpeg -i a.mp4 a.gif')),
    ...times(4, (place) => task(`seven${place}`, 'cloc src')),
    ...times(3, (place) => task(`six${place}`, 'certbot renew', 'nginx -t')),
  ];
  expect(firstPromptsOfChores(works)).toEqual(['gif five0', 'seven0', 'six0']);
});

test('a call is named for its job, however it is started', () => {
  const named = (target) => stepsOf({ tool: 'Bash', action: 'shell', target, outcome: 'ok' }).map(({ name }) => name);
  expect(named('cd a && FOO=1 sudo kubectl -n web rollout restart x | tail -3; ls')).toEqual([
    'kubectl rollout restart',
  ]);
  expect(named('uv run python3 scripts/load.py a.csv\nnpm run build')).toEqual(['load.py', 'npm build']);
  expect(named("cat > notes.md <<'END'\nrm -rf x\nEND\ngit commit -m 'a; b'")).toEqual(['edit notes.md', 'git commit']);
  expect(named('ssh -p 22 web sudo apt-get clean; ssh web "cd a && cat b"')).toEqual(['apt-get clean']);
  expect(
    named('docker compose exec -u app web rails db:seed; bash -c "restic -r b2:vault check"; command -v jq'),
  ).toEqual(['rails db:seed', 'restic check']);
  expect(named('kubectl exec -n web api-1 -- uv run --with x python -m alembic upgrade head')).toEqual([
    'alembic upgrade',
  ]);
  const tools = [
    'mcp__jira__create_issue',
    'mcp_jira_create_issue',
    'jira_create_issue',
    'TodoWrite',
    'list_directory',
  ];
  expect(
    tools.flatMap((tool) => stepsOf({ tool, action: 'other', target: '', outcome: 'ok' })).map(({ name }) => name),
  ).toEqual(Array(3).fill('jira_create_issue'));
});

test.each([
  ['<untrusted_context>\nOutput: ENEEDAUTH\nExit Code: 1\n</untrusted_context>', 'ENEEDAUTH'],
  ['Command: x\nOutput: no login\nError: (none)\nExit Code: 1\nSignal: (none)', 'no login'],
  ['Output: (empty)\nExit Code: 1\nProcess Group PGID: 7', ''],
])("a failure's reason is the command's own output: %j", (output, error) => {
  expect(stepsOf({ tool: 'Bash', action: 'shell', target: 'npm publish', outcome: 'failed', output })).toMatchObject([
    { error },
  ]);
});

test('private paths and addresses leave a text', () => {
  const text = 'cp /work/shop/a /work/shopping /Users/ann/x C:\\Users\\ann\\y /home/ann/.kube/config ann@corp.example';
  expect(withoutPrivate(text, ['/work/shop'])).toBe('cp a /work/shopping <path> <path> ~/.kube/config <email>');
  expect(withoutPrivate('发给li@vip.163.com，josé@corp.example ?to=ann%40corp.example')).toBe(
    '发给<email>，<email> ?to=<email>',
  );
  const harmless = 'react@18.x vite@5.0.0-beta.rc icon@2x.png git@corp.example:a/b checkout@v4';
  expect(withoutPrivate(harmless)).toBe(harmless);
});

test.each([
  ['command', 'pandoc "/home/ann/Client Files/A v B (2)/a.md" -o a.pdf', 'pandoc "<path>" -o a.pdf'],
  ['command', "cp '/Users/Ann Lee/私人 备份/x.sql' out/x.sql", "cp '<path>' out/x.sql"],
  ['command', 'cp -r ~/Client\\ Files/A\\ v\\ B out/photos', 'cp -r <path> out/photos'],
  ['command', 'cp ~/"Client Files"/a.md "$HOME"/b\\ c "$HOME/d e/f" $HOME/g', 'cp <path> <path> "<path>" <path>'],
  [
    'command',
    'run -v "/home/ann/My Data:/data" --in="file:///home/ann/a b"',
    'run -v "<path>:/data" --in="file://<path>"',
  ],
  ['command', 'ssh web "~/bin/ship prod eu"', 'ssh web "<path> prod eu"'],
  ['command', 'watch "~/my ship --prod"', 'watch "<path> --prod"'],
  ['command', 'scp a ann@web1:/etc/ssl/', 'scp a <user>@web1:/etc/ssl/'],
  ['command', 'ssh -p 22 -t ann@web1 npm i pad@latest', 'ssh -p 22 -t <user>@web1 npm i pad@latest'],
  ['command', 'sftp sftp://ann@web1/in', 'sftp sftp://<user>@web1/in'],
  ['command', 'rsync -a b ann@[fd00::1]:c', 'rsync -a b <user>@[fd00::1]:c'],
  ['command', 'scp ann@a.corp.net:/a bo@b.corp.net:/b', 'scp <user>@a.corp.net:/a <user>@b.corp.net:/b'],
  ['prose', 'I cloned ~/work/app yesterday, fix src/main.ts', 'I cloned <path> yesterday, fix src/main.ts'],
  ['prose', '身份证 11010119900307451X，订单 202401011234567890', '身份证 <id>，订单 202401011234567890'],
  ['prose', '发给经理 13812345678，见 ~/a.pdf', '发给经理 <phone>，见 <path>'],
  [
    'command',
    'sh -c "~/.bin/run /home/ann/a.txt" "$HOME/.kube/config"',
    'sh -c "~/.bin/run <path>" "$HOME/.kube/config"',
  ],
  ['command', 'type "C:\\Users\\Ann Lee\\.npmrc" "%USERPROFILE%\\My Files\\a"', 'type "~\\.npmrc" "<path>"'],
  [
    'command',
    'scp a ann@files.corp.example:/srv/ && mail bo@corp.example',
    'scp a <user>@files.corp.example:/srv/ && mail <email>',
  ],
  ['path', '/home/ann/notes and drafts/to do', '<path>'],
  ['prose', 'cannot open /home/ann/Client Files/Smith and Jones case/a b.md: denied', 'cannot open <path>: denied'],
  ['prose', '把 ~/私人 备份/x.sql 导入', '把 <path> 导入'],
  [
    'prose',
    'look in ~/Downloads and fix main.py, then send ~/a.pdf via mail/out',
    'look in <path> and fix main.py, then send <path> via mail/out',
  ],
])('in a %s, a path goes whole from %s', (form, text, left) => expect(withoutPrivate(text, [], { form })).toBe(left));

test('no name of a quoted path is left, whatever its spaces', () => {
  const name = fc.array(fc.constantFrom('Qq', 'qq', '潮', '(q)', '-', '&', "q's", 'q.md'), {
    minLength: 1,
    maxLength: 4,
  });
  const property = fc.property(fc.array(name, { minLength: 1, maxLength: 4 }), (names) => {
    const inside = names.map((words) => words.join(' ')).join('/');
    expect(withoutPrivate(`cat "/home/ann/${inside}" b`, [], { form: 'command' })).toBe('cat "<path>" b');
  });
  fc.assert(property, { seed: 8 });
});

test('no split parts a family or equal prompts, and no task goes from discovery to held-out', () => {
  const task = fc.record({
    family: fc.constantFrom(...'abcdefgh'),
    prompt: fc.constantFrom('red', 'green', 'blue', 'pink', 'grey', 'teal'),
  });
  fc.assert(
    fc.property(fc.array(task, { minLength: 2, maxLength: 12 }), (tasks) => {
      const works = tasks.map((one, place) => ({ ...one, id: `task${place}` }));
      const earlier = splitTasks(works.slice(0, works.length / 2));
      const sides = splitTasks(works, earlier);
      expect(Object.values(sides)).toContain('discovery');
      for (const one of works) {
        if (earlier[one.id] === 'discovery') expect(sides[one.id]).toBe('discovery');
        for (const other of works.filter(({ family, prompt }) => family === one.family || prompt === one.prompt))
          expect(sides[other.id]).toBe(sides[one.id]);
      }
    }),
    { seed: 8 },
  );
});

test('a repair keeps its folder, its paths and its here-document, as a step does', () => {
  const user = newUser();
  for (const prompt of PROMPTS) {
    const steps = [
      { shell: 'pg_dump shop -f shop.dump', failed: true, output: 'Error: permission denied' },
      { shell: 'cd db && psql -f /work/shop/roles.sql <<SQL\nGRANT ALL;\n  COMMIT;\nSQL' },
      { shell: 'pg_dump shop -f shop.dump' },
      { shell: 'aws s3 cp shop.dump s3://backups/' },
    ];
    converse(user, 'claude', [{ prompt, steps }]);
  }
  const [{ id, failures }] = user.json('mine').proposals;
  const repair = 'cd db && psql -f <project>/roles.sql << END_OF_INPUT\nGRANT ALL;\n  COMMIT;\nEND_OF_INPUT';
  expect(failures).toMatchObject([{ repair: [repair] }]);
  user.run('proposal', 'approve', id, '--yes');
  const block = ['```', ...repair.split('\n'), '```'].map((line) => `  ${line}`).join('\n');
  const draft = user.read(`${user.json('distill', id).draft}/SKILL.md`);
  expect(draft).toContain(`repaired it before:\n\n${block}\n`);
  expect(draft).toMatch(/`<project>` .*, in a repair\./);
});
