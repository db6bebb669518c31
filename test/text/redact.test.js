import fc from 'fast-check';
import { expect, test } from 'vitest';
import { findSecrets, redact, redactData } from '../../src/text/redact.ts';

const SECRET = 'Zq7Kp2Vx9Lm4Tb8Rw3Nc6Hd1Jf5Gs0YuEa4Xo';
const FORMS = [
  'ghp_@',
  'sk-proj-@',
  'AIza@',
  'eyJ@.eyJ@.@',
  'postgres://app:@'.concat('\0db.example/main'),
  'https://files.example/a?sig=@',
  'Authorization: Basic @',
  'Cookie: session=@',
  'https://chat.example/cgi-bin/webhook/send?key=@',
  'DB_PASSWORD=@',
  '<server><db:password>@</db:password></server>',
  '{"apiKey": "@"}',
  '{\\"token\\":\\"@\\"}',
  'deploy --api-key @',
  'my password is @',
  '密码是@',
  'curl -u me:@ https://api.example',
  'mysql -u root -p@',
  '-----BEGIN EC PRIVATE KEY-----\n@\n-----END EC PRIVATE KEY-----',
].map((form) => form.replaceAll('@', SECRET).replace('\0', '@'));

test.each(FORMS)('removes the secret from %s', (text) => {
  expect(redact(`Before. ${text}\nAfter.`)).toMatch(/^Before\. (?![\s\S]*Zq7K)[\s\S]*\nAfter\.$/);
});

test.each([
  'Reset the password for a user.',
  'the task-list-of-the-whole-quarter',
  'git show 3f2a9c1d8e7b6a5f4c3d2e1f',
  'unrar x a.rar && mkdir -pv x',
  'qpdf --encrypt "$U" "$O" 256 -- a b',
  '["sort_key", "address1"] and `primary_key`: `user_id`',
  '令牌 100000 个',
  'sqlplus scripts/run.sql',
])('leaves %s alone', (text) => expect(redact(text)).toBe(text));

test('only a shape is certain', () => {
  expect(findSecrets(`password=${SECRET} npm_${SECRET}`, { certainOnly: true })).toMatchObject([{ kind: 'API key' }]);
});

test('removes whole values whose key names a secret', () => {
  expect(redactData({ list: [{ token: 'plain', note: `ghp_${SECRET}`, size: 3 }] })).toEqual({
    list: [{ token: '[redacted]', note: '[redacted]', size: 3 }],
  });
});

test('no mix of secrets and words lets one through', () => {
  const parts = fc.array(fc.oneof(fc.constantFrom(...FORMS), fc.lorem()), { maxLength: 8 });
  const property = fc.property(parts, (texts) => !redact(texts.join('\n')).includes(SECRET));
  fc.assert(property, { seed: 4, numRuns: 200 });
});

test('a short text, whose patterns are chosen by cue, loses what a long one does', () => {
  const more = [
    'Bearer @',
    'https://hooks.slack.com/services/@',
    'sshpass -p @',
    'PWD: @',
    'AKIAQ7KP2VX9LM4TB8RW',
    'xoxb-1234567890',
    'SG.@.@',
  ];
  const padding = '\n'.repeat(5000);
  for (const text of [...FORMS, ...more.map((form) => form.replaceAll('@', SECRET))]) {
    expect(redact(text)).toContain('[redacted]');
    expect(redact(text + padding).trimEnd()).toBe(redact(text));
  }
});

test.each([
  'docker login -u jo -p PW registry.corp',
  'helm registry login corp -p "PW"',
  'echo PW | docker login -u jo --password-stdin',
  "echo 'PW' | sudo -S make install",
  'redis-cli -h db -a PW ping',
  'keytool -list -storepass PW',
  'keytool -importkeystore -srckeypass PW',
  'backup --pass PW',
  'unzip -P PW a.zip',
  '7z a -pPW a.7z',
  'mongosh -u jo -p PW',
  'openssl enc -pass pass:PW -in a',
  'vault login PW',
  'aws configure set aws_secret_access_key PW',
  'npm config set //corp/:_authToken PW',
  '{"密码": "PW"}',
  'ldapsearch -D cn=jo -w PW -b dc=corp',
  'mosquitto_pub -u jo -P PW -t a',
  'smbclient //files/a -U jo%PW',
  'rar a -hpPW a.rar b',
  'pdftk a.pdf output b.pdf user_pw PW',
  'htpasswd -cb users jo PW',
  'net use Z: \\\\nas\\hr /user:CORP\\jo PW',
  'sqlplus -s jo/PW@live @refresh.sql',
  'swaks --auth-user jo -ap PW',
  'lftp -u jo,PW files.corp',
  'echo "jo:PW" | sudo chpasswd',
  '**Password:** PW',
  '**Password**: `PW`',
  '**密码**：`PW`',
  "CREATE USER jo IDENTIFIED BY 'PW';",
  "ALTER ROLE jo WITH PASSWORD 'PW';",
])('the password goes from %s', (line) => {
  expect(redact(line.replace('PW', 'opensesame'))).toBe(line.replace('PW', '[redacted]'));
});

test.each([
  'log in as jo with password PW.',
  'change the Password to "PW", please',
  'nmcli device wifi connect home password PW',
  '密码 PW，然后登录',
  '把口令改成PW',
  '| Password | `PW` |',
  'getenv("DB_PASSWORD", "PW")',
  'smtp.login(user, "PW")',
])('with no sign, a password of letters and digits goes from %s', (line) => {
  for (const password of ['Harbour77north', 'h4rb.our!'])
    expect(redact(line.replace('PW', password))).toBe(line.replace('PW', '[redacted]'));
  for (const word of ['protection', 'Argon2id', 'sha256sum', '$PASSWORD1', 'v2/reset.html', '2FA'])
    expect(redact(line.replace('PW', word))).toContain(word);
});

test('a backtick inside a password is a part of it', () => expect(redact('密码: ab`cdef12')).toBe('密码: [redacted]'));

test("both of a PDF's passwords go", () =>
  expect(redact('qpdf --encrypt open sesame 256 -- a.pdf b.pdf')).toBe(
    'qpdf --encrypt [redacted] [redacted] 256 -- a.pdf b.pdf',
  ));

test('options that only look like those of a password stay', () => {
  const script =
    'docker run -p 80:80 web; mkdir -p a; docker login corp && ls -p b; echo yes | sudo tee a; git config set user.name jo';
  expect(redact(script)).toBe(script);
});

test.each([
  'password\tPW\nnext',
  '密码\tPW',
  'host,db\nDB password,PW\n',
  'name,Password,note\r\n"Lee, Jo","PW",first1line\r\nann,PW,second2line\r\n\r\nlater,kept1word',
  'name;api_key\njo;PW',
  'Hi Jo, here are the logins\nuser, password, note\nann, PW\njo, PW, x',
  'Exported\t2024-01-01\nuser\tpassword\njo\tPW',
  'user|password\njo|PW',
  '姓名\t登录密码\t\n张三\tPW\t\n',
  '| User | **Password** |\n|---|---|\n| jo | `PW` |\n| ann | required |\n| bo | DB_PASSWORD_2 |',
  'log in with root/PW, then see admin/Page404Error, **admin/Settings**, admin/Users&Groups and src/root/a1B2c3d4e5',
])('a password goes from a table or a pair, and nothing else does: %j', (text) => {
  expect(redact(text.replaceAll('PW', 'Hb77nor4th'))).toBe(text.replaceAll('PW', '[redacted]'));
});

test.each([
  'FIELDS = [\n  "user",\n  "password",\n  "s3bucket",\n]',
  'const { user, password, host } = config;\nconnect(user, utf8decoder, host);',
  '| Field | Type |\n|---|---|\n| password | string |\n| s3bucket_name | string |',
  'user\tstring\npassword\tstring\ns3bucket\tstring',
  'name,secret\nweb,k8s-db-creds',
])('code, a row in the middle of a table and the name of a secret are no column of secrets: %j', (text) => {
  expect(redact(text)).toBe(text);
});

test.each(['P@ssw0rd', 'Winter@Home', 'Admin*2024', 'Hb77nor4th*x'])(
  'the password %s goes from beside its account',
  (password) => {
    expect(redact(`Use **admin/${password}** now`)).toBe('Use **admin/[redacted]** now');
  },
);
