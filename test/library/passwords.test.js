import { expect, test } from 'vitest';
import { withoutPasswords } from '../../src/library/passwords.ts';

// What must go stands between « and ».
test.each([
  ['config.json', '{"host": "db.corp.net", "sort_key": "name-2", "password": "«hunter2»"}'],
  [
    'config.json',
    String.raw`{"smtp": {"pass": "«a \"quoted\" one»"}, "dbPass": "«letmein»", "api_key": "«plainword»"}`,
  ],
  ['config.json', '{"url": "postgres://app:«winter»@db:5432/app", "password": "«winter»", "token": "«f00ba47e11»"}'],
  ['config.json', '{"密码": "«correct»", "PASSWORD_PROD": "«$ecret!»"}'],
  ['data/db.yaml', 'user: ann\r\npassword: «two words; and more» # mine\r\npassphrase: «correct horse battery»\r\n'],
  ['pod.yml', 'secret: >-\n  «folded one»\nenv:\n  - name: DB_PASSWORD\n    value: "«opensesame»"\n'],
  ['references/config.toml', "dsn = 'app:«opensesame»@tcp(db:3306)/app'\npwd = '«p»'"],
  ['.mytoolrc', '[db]\npassword=«a,b&c»\n'],
  ['app.config', '<add key="Password" value="«opensesame»"/><c s="Server=db;Password=«other»;Pooling=true"/>'],
  ['settings.json.bak', '{"client_secret": "«opensesame»"}'],
  ['config.yaml~', 'password: «sunshine»'],
  ['config.yaml copy', 'password: «sunshine»'],
  ['db.toml.save', 'password = "«sunshine»"'],
  ['scripts/sync.py', 'PASSWORD = "«Summer2026!»"\ntoken = read(1)\nconnect("mysql://app:«Winter2026»@db/app")'],
  ['scripts/dump.sh', 'export PGPASSWORD=«Summer2026!»\nmysql -u app -p«Winter2026» -h db'],
  ['notes.md', 'The staging password is «k7Qw9zLp2m» now.\n\n密码：«h4Xv8nRt»'],
])('a password in use is taken out of %s', (route, marked) => {
  expect(withoutPasswords(route, marked.replace(/[«»]/g, ''))).toBe(marked.replace(/«.*?»/g, '[redacted]'));
});

test.each([
  // biome-ignore lint/suspicious/noTemplateCurlyInString: these are a shell's variables
  ['config.json', '{"password": "${DB_PASSWORD}", "secret": "<secret>", "api_key": "your-key-here", "pwd": ""}'],
  [
    'config.yaml',
    'password: DB_PASSWORD\ntoken: USDC\nmax_token: 4096\ncredentials:\n  secret: ~/.keys/app\npass: true',
  ],
  ['assets/compose.yml', 'image: apache/airflow\nPOSTGRES_PASSWORD: airflow\nsecret: !vault |'],
  ['strings.json', '{"password": "Password", "forgotPassword": "Forgot password?"}'],
  ['config.example.json', '{"password": "hunter2"}'],
  ['references/api.yaml', 'password: SecurePass123!'],
  ['references/login.md', 'curl -d "password=Acme2026!" postgres://admin:s3cret@localhost/db'],
  ['scripts/run.py', 'password = args.password2\nget(partition_key="customer-123", token="<token>")'],
])('what only speaks of passwords stays whole in %s', (route, text) => {
  expect(withoutPasswords(route, text)).toBe(text);
});
