// A generated history: chores that recur, among one-off tasks, looking around, chats and forks.
import { DatabaseSync } from '@photostructure/sqlite';
import { seededRandom, shuffled } from '../../bench/support/data.mjs';
import { claudeRecords, conversation, converse, daysAgo, jsonLines } from '../support/transcripts.js';

/** Prompts, then commands. `$n` is a name, `$v` a version and `$d` a date; a command after `?` is not always run. */
const CHORES = `
Cut release $v | Ship version $v to npm | Publish a new version, $v | 发布 $v 版本 :: npm version $v | ?npm test | git push --follow-tags | npm publish --access public
Back up the $n database | Take a dump of $n and put it in the bucket | 备份 $n 数据库 :: pg_dump -Fc $n -f $n-$d.dump | aws s3 cp $n-$d.dump s3://backups/$d/
Restore $n from the backup | Load last night's dump into $n | 从备份恢复 $n :: aws s3 cp s3://backups/$d/$n.dump . | dropdb $n | createdb $n | pg_restore -d $n $n.dump
Deploy $n to staging | Put the new $n build on staging | 把 $n 部署到预发环境 :: docker build -t reg/$n:$v . | docker push reg/$n:$v | helm upgrade $n chart --set tag=$v | ?kubectl get pods
Roll $n back | Revert the last $n rollout | 回滚 $n 服务 :: helm history $n | helm rollback $n | kubectl rollout status deploy/$n
Renew the certificate for $n | The TLS cert of $n expires soon | 给 $n 续期证书 :: certbot renew --cert-name $n | nginx -t | sudo systemctl reload nginx
Make a gif of $n.mp4 | Convert the $n video to an animated gif | 把 $n 视频转成 gif :: ffmpeg -i $n.mp4 -vf fps=10 $n.gif | ?gifsicle -O3 $n.gif
Extract the audio of $n and transcribe it | I need subtitles for $n | 给 $n 生成字幕 :: ffmpeg -i $n.mp4 -vn $n.wav | whisper $n.wav --output_format srt
Update the dependencies | Bump outdated packages | 升级依赖包 :: npm outdated | npm update | npm audit fix | ?npm test
Delete merged branches | Tidy up old git branches | 清理已合并的分支 :: git fetch --prune | git branch --merged | git branch -d $n
Rebase $n on main | Bring branch $n up to date | 把 $n 分支变基到 main :: git fetch | git rebase origin/main | git push --force-with-lease
Backport the fix to $v | Cherry-pick that commit onto release $v | 把修复合入 $v 发布分支 :: git checkout release-$v | git cherry-pick -x $n | gh pr create --base release-$v
Add a migration for $n | The $n table needs a schema change | 为 $n 创建数据库迁移 :: alembic revision --autogenerate -m "$n" | alembic upgrade head | ?pytest
Regenerate the API client | The OpenAPI spec changed, refresh the SDK | 重新生成接口客户端 :: openapi-generator generate -i api.yaml -g typescript | prettier --write sdk | ?npx tsc
Sync the translations | Pull the newest locale strings | 同步翻译文件 :: npm run i18n:extract | crowdin upload sources | crowdin download
Apply the $n infrastructure change | Run terraform for $n | 应用 $n 的基础设施变更 :: terraform init | terraform plan -var env=$n -out plan | terraform apply plan
Rotate the $n key | Replace the credentials of $n | 轮换 $n 的密钥 :: openssl rand -hex 32 | vault kv put secret/$n | kubectl rollout restart deploy/$n
Free some disk space | Docker has filled the disk again | 清理磁盘空间 :: df -h | docker system prune -af | journalctl --vacuum-time=7d
Shrink the images in $n | Compress the $n pictures for the web | 压缩 $n 里的图片 :: mogrify -resize 1600 $n/*.png | pngquant --ext .png $n/*.png
Make a PDF of $n.md | Export the $n document for printing | 把 $n 导出为 PDF :: pandoc $n.md -o $n.pdf | qpdf --linearize $n.pdf out.pdf
Send the sales report for $d | Mail the weekly sales figures | 发送销售周报 :: python scripts/sales.py --date $d | python scripts/mail.py --to team
Import the $n customers | Load $n.csv into the CRM | 导入 $n 客户数据 :: csvclean $n.csv | python tools/load.py $n.csv
Load test $n | How much traffic can $n take? | 对 $n 做压力测试 :: k6 run load.js -e TARGET=$n | node tools/summary.js
Scan the $n image for vulnerabilities | Security check of the $n container | 扫描 $n 镜像漏洞 :: docker pull reg/$n:$v | trivy image reg/$n:$v | syft reg/$n:$v
Publish the docs | Rebuild the documentation site and upload it | 发布文档站点 :: mkdocs build --strict | rsync -az site/ web:/srv/docs
Purge the cache of $n | $n still serves stale pages | 清除 $n 的缓存 :: redis-cli del page:$n | aws cloudfront create-invalidation --paths /$n
Give $n a server account | Onboard $n on the bastion | 给 $n 开通服务器账号 :: sudo useradd -m $n | sudo usermod -aG dev $n | ssh-keygen -f keys/$n
Upload a beta $v | Send a new iOS build to testers | 上传测试版 $v :: pod install | fastlane beta version:$v
Publish the $n wheel | Release $n on PyPI | 把 $n 发布到 PyPI :: python -m build | twine check dist/* | twine upload dist/*
Rebuild the $n search index | Reindex $n | 重建 $n 的搜索索引 :: shopctl reindex $n | shopctl warm $n
Refund order $v | The customer of order $v wants the money back | 给订单 $v 退款 :: shopctl refund --order $v | shopctl notify --order $v
Compile the protobuf files | Regenerate the gRPC stubs | 重新生成 proto 代码 :: buf lint | buf generate | go mod tidy`
  .trim()
  .split('\n')
  .map((line) => line.split(' :: ').map((part) => part.split(' | ')));

const words = (text) => text.split(' ');
const NAMES = words('orders billing search gateway atlas borealis ledger portal mailer checkout');
const VERBS = words('Fix Refactor Explain Simplify Debug Document Investigate Rename Profile Rework Extend Check');
const THINGS = words(
  `parser toolbar tooltip retry paging cursor spinner dialog footer cookie avatar router locale socket queue
  banner invoice wizard slider upload filter badge sidebar editor ticker picker layout logger mapper worker`.replace(
    /\s+/g,
    ' ',
  ),
);
const TRAITS = words('flaky slow broken legacy nested empty duplicate hidden mobile async stale odd noisy brittle');
const LOOKS = ['git status', 'git diff', 'git log --oneline', 'ls -la', 'cat README.md', 'grep -rn TODO src'];
const EVERYDAY = ['npm test', 'npx tsc', 'pytest -q', 'npm run lint', 'git add -A && git commit -m "Work"', 'git push'];
const ODD = [
  'curl -s localhost:3000/$t',
  'node scripts/$t-$u.js',
  'npm install $t-$u',
  'docker build -t $t .',
  'psql -c "select $t from $u"',
  'strace -p 42',
  'git bisect start',
  'ffmpeg -i $t.mov $u.webm',
  'tar xf $t.tgz',
  'helm list',
  'sqlite3 $t.db .tables',
  'dig $t.example',
];
const HOSTS = ['claude', 'codex', 'gemini', 'opencode'];

function turnMakers(random) {
  const pick = (list) => list[Math.floor(random() * list.length)];
  const some = (list, most) => Array.from({ length: Math.floor(random() * (most + 1)) }, () => pick(list));
  const number = (below) => 1 + Math.floor(random() * below);
  const odd = () => pick(ODD).replace('$t', pick(THINGS)).replace('$u', pick(TRAITS));
  const turn = (prompt, commands) => ({ prompt, steps: commands.map((shell) => ({ shell })) });
  const topic = () => `${pick(VERBS)} the ${pick(TRAITS)} ${pick(THINGS)} in the ${pick(THINGS)}`;
  return {
    pick,
    number,
    chore([prompts, commands], time) {
      const values = { n: pick(NAMES), v: `${number(4)}.${number(20)}.0`, d: `2026-1${number(2)}-1${number(9)}` };
      const fill = (text) => text.replace(/\$([nvd])/g, (_, key) => values[key]);
      const taken = commands.filter((command) => !command.startsWith('?') || random() < 0.5);
      const stray = random() < 0.2 ? [odd()] : [];
      const all = [...some(LOOKS, 2), ...taken.map((command) => fill(command.replace(/^\?/, ''))), ...stray];
      return turn(fill(prompts[time % prompts.length]), random() < 0.2 ? [all.join(' && ')] : all);
    },
    other() {
      const kind = random();
      if (kind < 0.15) return { prompt: pick(['Thanks!', 'What is a monad?', '你好', `${topic()}?`]) };
      if (kind < 0.35) return turn(pick(['What changed?', 'Where are we?', topic()]), [pick(LOOKS), ...some(LOOKS, 3)]);
      const edit = `sed -i s/a/b/ src/${pick(THINGS)}.ts`;
      return turn(topic(), [...some(LOOKS, 2), ...(kind < 0.7 ? [edit] : [odd()]), ...some([odd(), ...EVERYDAY], 3)]);
    },
  };
}

/**
 * Writes it for the user. Every chore is done from three to `most` times, and there are `ratio` other tasks for each.
 * Returns the number of the chore that each planted prompt belongs to, and how many chores and tasks there are.
 */
export function plantHistory(user, { seed = 1, most = 6, ratio = 10 } = {}) {
  const random = seededRandom(seed * 7919);
  const make = turnMakers(random);
  const planted = CHORES.flatMap((chore, number) =>
    Array.from({ length: 2 + make.number(most - 2) }, (_, time) => ({ number, turn: make.chore(chore, time) })),
  );
  const talks = planted.map(({ turn }) => shuffled([turn, ...Array.from({ length: ratio }, make.other)], random));
  for (const turns of talks) converse(user, make.pick(HOSTS), turns, { at: daysAgo(1 + random() * 25) });
  // OpenCode has such indexes, and without them each conversation would be a scan of the whole table.
  const database = new DatabaseSync(user.path('~/.local/share/opencode/opencode.db'));
  database.exec(
    'CREATE INDEX messages ON message (session_id); CREATE INDEX parts ON part (session_id); CREATE INDEX owners ON part (message_id)',
  );
  database.close();

  // Work that was done once, in a conversation that was forked three times, and work repeated in one conversation.
  const once = {
    prompt: 'Flash the firmware',
    steps: [{ shell: 'west build' }, { shell: 'west flash' }, { shell: 'minicom' }],
  };
  const original = claudeRecords(conversation([once]));
  for (const copy of [0, 1, 2, 3]) {
    const records = [...original, ...claudeRecords(conversation([once]))];
    const lines = jsonLines(records.map((record) => ({ ...record, sessionId: `fork-${copy}` })));
    user.write(`~/.claude/projects/forks/fork-${copy}.jsonl`, lines);
  }
  converse(
    user,
    'codex',
    Array(5).fill({ prompt: 'Plot it again', steps: [{ shell: 'gnuplot a.gp' }, { shell: 'optipng a.png' }] }),
  );
  const choreOf = new Map(planted.map(({ number, turn }) => [turn.prompt, number]));
  return { choreOf, chores: CHORES.length, tasks: planted.length * (1 + ratio) };
}

/** A proposal is right if most of its examples are of one chore that no other proposal has found. */
export function accuracyOf(proposals, { choreOf, chores }) {
  const found = new Set();
  const wrong = proposals.filter(({ examples }) => {
    const numbers = examples.map((prompt) => choreOf.get(prompt));
    const most = numbers.find(
      (one) => one !== undefined && numbers.filter((other) => other === one).length > numbers.length / 2,
    );
    return most === undefined || found.has(most) || !found.add(most);
  });
  return { precision: found.size / proposals.length, recall: found.size / chores, wrong };
}
