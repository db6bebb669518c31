import fc from 'fast-check';
import { expect, test } from 'vitest';
import { isChanging } from '../../src/gate/effects.ts';
import { touchesHome } from '../../src/gate/guard.ts';
import { kindByWording, soundsLikeCorrection } from '../../src/gate/prompt-kind.ts';
import { hookCall } from '../../src/hosts/hook-tools.ts';
import { formatOffer, offeredNames } from '../../src/routing/offer.ts';
import { createContext } from '../../src/store/context.ts';
import { skillsLoadedBy } from '../../src/transcripts/loads.ts';
import { newUser } from '../support/user.js';

const lines = (text) => text.trim().split(/\n\s*/);

const shell = (command) => hookCall('claude', 'Bash', { command });

const PROMPTS = {
  simple: `Hi there!
    Thanks, that's perfect.
    Great, thank you so much
    Can you explain what a monad is?
    What’s the difference between TCP and UDP?
    Translate into French: save the date and send a reply
    Please translate "good morning" into German
    How does garbage collection work?
    解释一下如何部署
    解释一下什么是闭包
    把这句话翻译成英文：今天天气很好
    你好，谢谢`,
  'follow-up': `yes
    OK, go ahead.
    Make it shorter
    No, keep the old format.
    Also add the date
    Thanks! Now do the same for v2
    that didn't work, try again
    That's incorrect
    继续
    再短一点`,
  task: `Write the release notes
    Thanks! Write a job ad for a welder.
    Explain the bug and fix it in the parser, ${'and be thorough, '.repeat(10)}
    Translate README.md into Spanish
    Why is my build failing?
    Can you clean up this CSV?
    Say hello in a new file
    Right-align the header
    帮我写一份产品需求文档
    解释这个报错，然后修复
    zxqv`,
};

test.each(Object.entries(PROMPTS))('reads prompts of the kind %s', (kind, prompts) => {
  expect(lines(prompts).filter((prompt) => kindByWording(prompt, true) !== kind)).toEqual([]);
});

test('tells a correction from work on a skill', () => {
  const corrections = lines(`You should've used the pdf skill
    Why didn’t you load a skill?
    A skill should have been used here
    There's a skill for that!
    你应该用 pdf 技能`);
  const others = lines(`There is a bug in the skill that we use
    The skill should use metres
    You didn't fix the skill
    Write a skill for this repository`);
  expect([...corrections, ...others].filter(soundsLikeCorrection)).toEqual(corrections);
});

test('tells commands that look from those that change', () => {
  const looking = lines(String.raw`cd src && ls -la | head -5 2>/dev/null
    git -C repo log --oneline 2>&1; git branch -a
    grep -rn "a > b; rm" . # then rm
    sed -n '1,20p' "$HOME/a b"
    find . \( -name '*.ts' \) -exec cat {} \;
    cat $(git rev-parse --show-toplevel)/README.md
    LC_ALL=C xargs -n 1 wc -l < list
    for f in *.md; do echo "$f"; done
    bash -lc 'rg foo'
    skillwright --json route "write it"
    git tag --sort=-creatordate; git config --global user.name; sort a | uniq -c -f 1 b
    node --version`);
  const changing = lines(`echo x > a
    cat a >> b
    ls; rm a
    ls $(touch a)
    sed -i s/a/b/ f
    find . -delete
    git commit -m status
    git branch new
    git stash
    git tag -a v1
    git branch -v show
    git config --global user.name jo
    git config --unset user.name
    git diff --output=a.patch
    uniq in.txt out.txt
    cat a | tee b
    sh -c "touch a"
    skillwright lint --fix
    constructor`);
  expect(looking.filter((command) => isChanging('claude', shell(command)))).toEqual([]);
  expect([...changing, 'cat > a <<EOF\nls\nEOF'].filter((one) => !isChanging('claude', shell(one)))).toEqual([]);
  const tools = ['mcp__db__createIssue', 'mcp__ci__get_run', 'mcp__skillwright__load_skill', 'TodoWrite', 'Grep'];
  expect(tools.filter((tool) => isChanging('claude', hookCall('claude', tool, {})))).toEqual([tools[0]]);
});

test('knows a change to our home from a mention of it', () => {
  const user = newUser();
  user.write('~/.skillwright/config.yaml', '');
  user.link('shortcut', '~/.skillwright');
  const context = createContext({ env: user.env, cwd: user.project });
  const patch = (file) => hookCall('codex', 'apply_patch', { command: `*** Begin Patch\n*** Add File: ${file}\n+x` });
  const touching = [
    ...lines(`echo x > "$HOME/.skillwright/config.yaml"
      cd ~/.skillwright && rm -r conversations
      cp a shortcut/new/file
      python3 -c "open('${user.home}/.skillwright/config.yaml', 'w')"
      rm -r ~/.skill*
      sed -i s/enforce/advise/ ~/.s[a-z]illwrigh?/*.yaml
      cd ../*/.*ght && touch config.yaml
      rm -r ~/{.cache,.skillwright}/locks
      rm -rf ~
      npx skillwright config set gate.mode advise
      skillwright disconnect --yes`).map(shell),
    shell("python3 - <<'E'\nopen('../home/.skillwright/config.yaml', 'w')\nE"),
    patch('../home/.skillwright/a'),
  ];
  const harmless = [
    ...lines(`cat ~/.skillwright/config.yaml > copy
      cp ~/.skillwright/config.yaml .
      git commit -m "Move ~/.skillwright"
      touch ~/.skillwright/workspaces/one/notes ~/.skillwright-old
      rm -r ~/* ~/.{cache,npm} ~/.config/* ~/.skill*/workspaces/one *.log {a,b}{c,d}{e,f}{g,h}{i,j}{k,l}{m,n}
      mv a ~
      skillwright config get gate.mode > mode`).map(shell),
    shell("cat > README.md <<'E'\nrm ~/.skillwright\nE"),
    patch('a'),
  ];
  expect(touching.filter((call) => !touchesHome(context, call))).toEqual([]);
  expect(harmless.filter((call) => touchesHome(context, call))).toEqual([]);
});

test('any command that ends by writing a file changes something', () => {
  const piece = fc.constantFrom('ls', 'cat a', '"a b"', ' ', ';', '|', '&&', '$(', '(', ')', '\n', '2>&1 ', 'x=1 ');
  const check = (pieces) => isChanging('claude', shell(`${pieces.join('')}\necho x > out`));
  fc.assert(fc.property(fc.array(piece), check), { seed: 1 });
});

test('an offer with its steps keeps to its limit, and only its matches count as offered', () => {
  const skill = fc.record({ name: fc.stringMatching(/^[a-z-]{1,60}$/), description: fc.string({ size: 'large' }) });
  const offered = skill.map((one) => ({ ...one, how: `Load: read "/skills/${one.name}/SKILL.md"` }));
  const check = (skills, prerequisites, next) => {
    const text = formatOffer(skills, 900, { prerequisites, next });
    const names = offeredNames(text);
    expect(text.length).toBeLessThanOrEqual(900);
    expect(names).toEqual(skills.slice(0, Math.max(1, names.length)).map(({ name }) => name));
  };
  fc.assert(fc.property(fc.array(offered, { minLength: 1, maxLength: 5 }), fc.array(offered), offered, check), {
    seed: 1,
  });
});

test('a command loads the skills whose file it prints', () => {
  const cases = {
    'cd /s/a && cat < SKILL.md': ['/s/a'],
    "bash -lc 'sed -n 1,90p /s/a/SKILL.md' 2>&1": ['/s/a'],
    'LC_ALL=C timeout 5 head /s/my\\ b/SKILL.md': ['/s/my b'],
    'Get-Content C:\\Users\\me\\.agents\\a\\SKILL.md; type "C:\\s\\b\\SKILL.md"': ['C:/Users/me/.agents/a', 'C:/s/b'],
    'cat > /s/a/SKILL.md <<E\ncat /s/b/SKILL.md\nE\ncat /s/c/SKILL.md': ['/s/c'],
    'sed -i s/x/y/ /s/a/SKILL.md # cat /s/b/SKILL.md': [],
    'cat /s/*/SKILL.md': [],
    'for d in *; do cat /s/$d/SKILL.md /s/$e/SKILL.md; done; ls | xargs -I{} cat /s/{}/SKILL.md': [],
    'for d in a b; do cat "/s/$d/SKILL.md"; done': ['/s/a', '/s/b'],
    'for f in /s/a/SKILL.md; do cat $f; done; cat /s/{b,c}/SKILL.md': ['/s/a', '/s/b', '/s/c'],
  };
  for (const [command, folders] of Object.entries(cases))
    expect(
      skillsLoadedBy(shell(command), '/').map(({ folder }) => folder),
      command,
    ).toEqual(folders);
});
