import { applyEdits } from './edits.js';
import { secretsInColumns } from './secret-columns.js';

export interface Secret {
  kind: string;
  start: number;
  end: number;
  /** True where the shape alone proves it, as with a vendor's prefix; false where only the words around it do. */
  certain: boolean;
}

interface SecretPattern {
  kind: string;
  /** The secret is the last group that matched, or else the whole match. Every repeat is bounded or cannot restart. */
  pattern: () => RegExp;
  certain?: true;
  /** In lower case. Every match holds one, so a text with none spares the hook the making of the pattern. */
  cues: readonly (string | RegExp)[];
}

export const REDACTED = '[redacted]';

const SECRET_WORD =
  '(?:pass(?:word|wd|phrase)|pwd|secret|token|(?:api|access|private|secret|auth|account|signing|encryption|licen[cs]e)[_ -]?key|_key|_pass|credentials?)';
const MAX_CUED_LENGTH = 4000;
const SECRET_CUES = ['pass', 'pwd', 'secret', 'token', 'key', 'credential'];
const CHINESE_CUES = ['密码', '口令', '密钥', '令牌'];
const VALUE = String.raw`(?:\\?"([^"\n]{1,4096}?)\\?"|'([^'\n]{1,4096})'|\x60([^\x60\s]{1,4096})\x60|([^\s"',;&，。；]{1,4096}))`;
const ARGUMENT = String.raw`["']?([^\s"']+)`;
/** The names of ciphers, hashes and encodings, which stand where a password might and have digits too. */
export const STANDARD =
  'argon2|sha-?\\d|base[3-8]\\d|pbkdf|oauth|md5|aes-?\\d|rsa-?\\d|utf-?\\d|iso-?\\d|rfc-?\\d|ed25519|secp\\d|x509';
/** With no sign before it, only letters and digits together tell a password from the sentence's next word, or a standard's name. */
const UNSIGNED_VALUE = String.raw`(?!${STANDARD}|[-$<{[(])(?=[!-~]{0,64}?\d)(?=[!-~]{0,64}?[a-z])([\w!#$%&*+.=?@^~-]{6,256}[\w!#$%&*+=?@^~])(?![\w/])`;
/** The option, where it follows one of the programs in the same command. */
const after = (program: string, option: string): string =>
  String.raw`${option}(?<=(?<![\w.])(?:${program})(?: (?!&& |\| )(?:(?! && | \| |; )[^\n]){0,200}?)? -${option})`;
/** Each without its first hyphen. */
const passwordOptions = (): string[] => [
  String.raw`${after('curl', '(?:u|-user)')} ?["']?[^\s:]{1,128}:${ARGUMENT}`,
  after(String.raw`mysql\w{0,8}|7z[az]?`, 'p') + ARGUMENT,
  `p(?<=sshpass -p) ?${ARGUMENT}`,
  `${after('(?:docker|podman|registry|az|oc|cf) login|mongo(?:sh|dump|restore)?', 'p')} (?!-)${ARGUMENT}`,
  `${after('(?:un)?zip|sqlcmd', 'P')} (?!-)${ARGUMENT}`,
  `${after('redis-cli', 'a')} (?!-)${ARGUMENT}`,
  `${after('ldap[a-z]{3,6}', 'w')} (?!-)${ARGUMENT}`,
  `${after('mosquitto_[ps]ub|ipmitool', 'P')} (?!-)${ARGUMENT}`,
  String.raw`${after('smbclient', 'U')} ?["']?[^\s%]{1,128}%${ARGUMENT}`,
  after('(?:un)?rar', 'h?p') + ARGUMENT,
  `${after('swaks', 'ap')} (?!-)${ARGUMENT}`,
  String.raw`${after('lftp', 'u')} ["']?[^\s,]{1,128},${ARGUMENT}`,
  String.raw`${after('htpasswd', '[a-zA-Z]{0,4}b[a-zA-Z]{0,4}')} (?:\S+ ){1,2}${ARGUMENT}(?=["']? *(?:[|;&>\n]|$))`,
  `pass(?:in|out)? pass:${ARGUMENT}`,
  `(?:(?:src|dest)?(?:store|key)pass|-(?:pass(?:code)?|pw)) (?!-|["']?[$])${ARGUMENT}`,
  String.raw`(?:-password-stdin|S(?<=sudo -S))(?<=\b(?:echo(?: -n)?|printf(?: '%s')?) ["']?([^\s"'|]{1,256})["']? ?\|[^\n|]{0,200})`,
];
const PASSWORD_ORDERS = [
  'login(?<=vault login)',
  '(?:user|owner|input)_pw',
  String.raw`set(?<=config(?:ure)? set) \S{0,200}?(?:secret_access_key|_token|Token|_auth|password)`,
];

/** Commands that take a password by its place alone. */
const passwordPlaces = (): string[] => [
  String.raw` (?<=qpdf [^\n]{0,200}?-encrypt (?:[^\s-]\S{0,128} )?)(?!-|["']?\$)(\S{1,128})(?= (?:\S{1,128} )?(?:40|128|256)\b)`,
  String.raw`net use (?:\S{1,2} )?\\\\\S{1,200} (?:/\S{1,200} ){0,3}(?![/*])${ARGUMENT}`,
  String.raw`:([^\s"':]{1,128})(?=["']? ?\| ?(?:sudo )?chpasswd)`,
  String.raw`(?:sqlplus|expdp|impdp|sqlldr) (?:-\w{1,10} ){0,3}(?:userid=)?\w{1,64}/(?!\S{0,128}\.sql\b|\$)([^\s@]{1,128})`,
];

const PATTERNS: readonly SecretPattern[] = [
  {
    kind: 'private key',
    cues: ['private key'],
    certain: true,
    pattern: () =>
      /-----BEGIN [A-Z ]{0,30}PRIVATE KEY(?: BLOCK)?-----(?:[\w+/=\s:,.\\]|-(?!----)){0,16384}(?:-----END [A-Z ]{0,40}-----)?/dg,
  },
  {
    kind: 'API key',
    cues: [/[\w-]{14}/],
    certain: true,
    pattern: () =>
      new RegExp(
        `\\b(?<!-)(?:${[
          String.raw`sk-[\w-]{20,}`,
          String.raw`[sr]k_(?:live|test)_\w{16,}`,
          String.raw`whsec_[\w+/=]{24,}`,
          '(?:AKIA|ASIA)[A-Z0-9]{16}',
          'LTAI[A-Za-z0-9]{12,}',
          'AKID[A-Za-z0-9]{28,}',
          String.raw`AIza[\w-]{30,}`,
          String.raw`ya29\.[\w-]{30,}`,
          String.raw`GOCSPX-[\w-]{20,}`,
          'gh[pousr]_[A-Za-z0-9]{30,}',
          String.raw`github_pat_\w{30,}`,
          String.raw`gl(?:pat|rt|dt)-[\w-]{20,}`,
          String.raw`(?:xox[abeoprs]|xapp)-[\w-]{10,}`,
          '(?:npm|hf|gsk|r8|shpat|dop_v1|lin_api|ntn|sbp)_[A-Za-z0-9]{30,}',
          String.raw`(?:pypi|nvapi|xai|pplx|tvly)-[\w-]{30,}`,
          String.raw`SG\.[\w-]{16,}\.[\w-]{16,}`,
          String.raw`\d{8,10}:AA[\w-]{30,}`,
          'AGE-SECRET-KEY-[A-Z0-9]{40,}',
        ].join('|')})`,
        'dg',
      ),
  },
  {
    kind: 'JSON web token',
    cues: ['eyj'],
    certain: true,
    pattern: () => /(?<![\w-])eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]{8,}/dg,
  },
  {
    kind: 'webhook address',
    cues: ['hook', 'robot'],
    certain: true,
    pattern: () =>
      /(?:hooks\.slack\.com\/services|discord(?:app)?\.com\/api\/webhooks|\/open-apis\/bot\/v2\/hook)\/([\w/-]{20,})|\/(?:webhook|robot)\/send\?(?:key|access_token)=([\w-]{20,})/dg,
  },
  {
    kind: 'credentials in a URL',
    cues: ['://'],
    pattern: () => /:\/\/([^\s/:@]{0,256}:[^\s/]{1,512}|[\w.-]{20,512})@(?=[\w[])/dg,
  },
  {
    kind: 'credentials in a URL',
    cues: ['='],
    pattern: () => /[?&](?:key|sig|signature|auth|code|session(?:id)?|x-amz-signature)=([^\s&#"']{8,})/dgi,
  },
  {
    kind: 'authorization',
    cues: ['authorization'],
    pattern: () => /\bauthorization\\?["']?\s{0,8}[:=]\s{0,8}\\?["']?(?:[a-z]{3,12} )?([^\s"'\\]{4,})/dgi,
  },
  { kind: 'authorization', cues: ['bearer'], pattern: () => /\bbearer ([\w.~+/=-]{16,})/dgi },
  {
    kind: 'cookie',
    cues: ['cookie'],
    pattern: () => /cookies?\\?["']?(?: {0,8}[:=] {0,8}| (?=["']))\\?["']?([\w.-]{1,128}=[^\n"']+)/dgi,
  },
  {
    kind: 'password',
    cues: SECRET_CUES,
    // Finding the sign and looking back for the word is four times as fast as finding the word.
    pattern: () =>
      new RegExp(
        String.raw`[:=：](?<=${SECRET_WORD}(?:\\?["']|\*\*)?[ \t]{0,16}.)(?:(?<=:)=|(?<==)>|\*\*(?=[ \t]))?[ \t]{0,16}${VALUE}`,
        'dgi',
      ),
  },
  {
    kind: 'password',
    cues: ['</'],
    pattern: () => new RegExp(String.raw`<[\w:-]{0,32}?${SECRET_WORD}>\s{0,32}([^<\s]{1,4096})\s{0,32}</`, 'dgi'),
  },
  {
    kind: 'password',
    cues: ['--'],
    pattern: () => new RegExp(`--[a-z-]{0,24}${SECRET_WORD} (?!-)${VALUE}`, 'dgi'),
  },
  {
    kind: 'password',
    cues: [' is ', ' is:'],
    pattern: () =>
      / is(?<=\b(?:password|passphrase|token|secret|api key) is):? ["']?((?=[^\s"']{0,64}[\d!@#$%^&*_])[^\s"']{6,})/dgi,
  },
  {
    kind: 'password',
    cues: ['password ', 'passwd ', 'passphrase ', 'pwd '],
    pattern: () => new RegExp(String.raw`\b(?:pass(?:word|wd|phrase)|pwd) (?:to )?["'\x60]?${UNSIGNED_VALUE}`, 'dgi'),
  },
  {
    kind: 'password',
    cues: ['qpdf', 'net use', 'chpasswd', 'sqlplus', 'expdp', 'impdp', 'sqlldr'],
    pattern: () => new RegExp(passwordPlaces().join('|'), 'dg'),
  },
  {
    kind: 'password',
    cues: ['pass', 'secret', 'key', 'login(', 'auth=', '密码'],
    // The next argument of a call, or the next cell of a table.
    pattern: () =>
      new RegExp(
        String.raw`(?:, ?["'](?<=(?:(?:pass(?:word|wd)|secret|api_?key)["']|(?:login|auth=)\([^,()\n]{1,100}), ?.)|\| \x60?(?<=\| (?:\*\*)?(?:password|密码)(?:\*\*)? {1,32}\| \x60?))${UNSIGNED_VALUE}`,
        'dgi',
      ),
  },
  {
    kind: 'password',
    cues: ['\t', 'passw', 'secret', 'api_key', 'apikey', '密码'],
    // The cell after its label, in a row of a sheet or of CSV.
    pattern: () =>
      new RegExp(
        String.raw`(?:\t(?<=(?:${SECRET_WORD}|密码|口令|密钥) ?\t)|[,;](?<=(?:^|\n)"?[\w -]{0,32}(?:pass(?:word|wd)|secret|api_?key|密码)"?.))"?${UNSIGNED_VALUE}`,
        'dgi',
      ),
  },
  {
    kind: 'password',
    cues: ['root/', 'admin/', 'sa/', 'postgres/'],
    // An account and its password. A sign or scattered digits tell that from a file's name.
    pattern: () =>
      /\/(?<=(?<![\w/.-])(?:root|admin|sa|postgres)\/)(?=[\w!@#%^&*]{0,64}[A-Z])(?=\w{1,64}(?:[!@%^*]\w|[#&]\d)|\w{0,64}\d(?:[!@#%^&]|[a-zA-Z]+\d))([\w!@#%^&*]{7,63}[\w!@#%^&])(?![\w/-]|\.\w)/dg,
  },
  {
    kind: 'password',
    cues: ['identified ', "password '"],
    pattern: () => /(?:\bidentified (?:with \w{1,40} )?by|\b(?:with|encrypted|login) password) '([^'\n]{1,512})'/dgi,
  },
  {
    kind: 'password',
    cues: CHINESE_CUES,
    pattern: () =>
      new RegExp(
        String.raw`(?:密码|口令|密钥|令牌)(?:(?:["']|\*\*)?\s?(?:是|为|[:：=])(?:\*\*)?\s?(?:\x60([!-_a-~]{4,})\x60|["'“]?([!#-&(-~]{4,}))|(?:改成|改为|设为|用)? ?["'“]?(?:${UNSIGNED_VALUE}|(?<!令牌 ?)(\d{6,})))`,
        'dgi',
      ),
  },
  {
    kind: 'password',
    cues: [
      ' -p',
      '--p',
      'pass ',
      'htpasswd',
      'curl',
      'redis-cli',
      'ldap',
      'smbclient',
      ' -hp',
      ' -ap ',
      'lftp',
      '_pw ',
      'sudo -s',
      '-stdin',
      'vault login',
      'config set',
      'configure set',
    ],
    // As above, it finds the option and then looks back for the program.
    pattern: () =>
      new RegExp(` (?:-(?:${passwordOptions().join('|')})|(?:${PASSWORD_ORDERS.join('|')}) (?!-)${ARGUMENT})`, 'dg'),
  },
];

const made: RegExp[] = [];

/** Where the text holds keys, tokens, passwords, cookies or credentials, in order and without overlap. */
export function findSecrets(text: string, { certainOnly = false } = {}): Secret[] {
  const found: Secret[] = [];
  // Beside a long text, compiling the patterns costs little.
  const short = text.length <= MAX_CUED_LENGTH ? text.toLowerCase() : undefined;
  const isCued = (cues: SecretPattern['cues']): boolean =>
    short === undefined || cues.some((cue) => (typeof cue === 'string' ? short.includes(cue) : cue.test(short)));
  for (let place = 0; place < PATTERNS.length; place++) {
    const { kind, pattern, cues, certain = false } = PATTERNS[place] as SecretPattern;
    if ((certainOnly && !certain) || !isCued(cues)) continue;
    made[place] ??= pattern();
    for (const match of text.matchAll(made[place] as RegExp)) {
      const span = match.indices?.findLast((group) => group !== undefined);
      if (span) found.push({ kind, start: span[0], end: span[1], certain });
    }
  }
  if (!certainOnly && text.includes('\n') && (isCued(SECRET_CUES) || isCued(CHINESE_CUES)))
    for (const { start, end } of secretsInColumns(text)) found.push({ kind: 'password', start, end, certain: false });
  const merged: Secret[] = [];
  for (const secret of found.sort((a, b) => a.start - b.start)) {
    const previous = merged.at(-1);
    if (previous && secret.start < previous.end) {
      previous.end = Math.max(previous.end, secret.end);
      previous.certain ||= secret.certain;
    } else merged.push(secret);
  }
  return merged;
}

/** The text without its secrets. Whatever we store, log or send that came from a user passes through here. */
export function redact(text: string): string {
  return applyEdits(
    text,
    findSecrets(text).map(({ start, end }) => ({ start, end, text: REDACTED })),
  );
}

const SECRET_KEY = new RegExp(`(?:${SECRET_WORD}|authorization|cookies?)$`, 'i');

/** Redacts every string in JSON data, and whole values whose key names a secret. */
export function redactData<T>(data: T): T {
  if (typeof data === 'string') return redact(data) as T;
  if (Array.isArray(data)) return data.map(redactData) as T;
  if (typeof data !== 'object' || data === null) return data;
  const entries = Object.entries(data).map(([key, value]) => [
    key,
    typeof value === 'string' && SECRET_KEY.test(key) ? REDACTED : redactData(value),
  ]);
  return Object.fromEntries(entries) as T;
}
