const PRIVATE_FOLDER = /(?:^|[\\/])\.(?:git|ssh|aws|gnupg|kube|docker|azure)[\\/]/i;
const PRIVATE_FILE = new RegExp(
  `^(?:${[
    String.raw`\.env(?:rc|[._-].*)?|.*\.env`,
    String.raw`\.(?:npmrc|pypirc|netrc|pgpass|htpasswd|git-credentials|dev\.vars)|_netrc`,
    String.raw`id_(?:rsa|dsa|ecdsa|ed25519)[\w-]*`,
    String.raw`.*\.(?:pem|key|p8|p12|pfx|ppk|jks|keystore|kdbx|gpg|tfstate|tfvars)`,
    String.raw`\.?(?:credentials?|secrets?|token|cookies?|client[_-]secret.*|service[_-]account.*)(?:\.(?:json|ya?ml|toml|ini|txt))?|auth\.json`,
    String.raw`\.tokens(?:\.(?:json|ya?ml|toml|ini|txt))?|tokens(?:\.(?:ini|txt))?`,
  ].join('|')})$`,
  'i',
);
const TEMPLATE = /[._-](?:example|sample|template|dist)(?:\.|$)/i;
const TOKENS_FILE = /(?:^|[\\/])tokens\.(?:json|ya?ml|toml)$/i;
const LOGIN_FIELD = /(?:access|refresh|auth|bearer|api|bot|session)[_-]?(?:token|key)|client[_-]?secret/i;
const DESIGN_VALUE = /#[\da-f]{3,8}\b|\b(?:rgba?|hsla?|oklch)\(|\b\d{1,4}(?:px|r?em)\b|"\$(?:value|type)"/i;

/** What file managers, browsers and people add to the name of a copy: `.env copy 2`, `cookies (1).json`, `Copy of id_rsa`. */
const COPY_MARK =
  /(?:[ ._-]{1,3}(?:copy|backup|old|副本)\d{0,8}|的?副本\d{0,3}| ?[(（](?:\d+|[\w ]{0,12}copy|副本)[)）]| \d+){1,4}(?=[./\\]|$)|(?:\.(?:save|bak|orig)|~){1,3}$|(?<=\.[a-z]{3,4})\.\d+$|(?<![^/\\])copy of /gi;

let latest = { relative: '', original: '' };

/** The path of the original, if it is named like a copy. */
export function withoutCopyMarks(relative: string): string {
  // Each check of a file asks about the same path.
  if (latest.relative !== relative) latest = { relative, original: relative.replace(COPY_MARK, '') };
  return latest.original;
}

/** Whether a relative path is of a kind that holds keys or credentials, such as `.env` or `id_rsa`. For `tokens.json`, ask `mayHoldLogin`. */
export const isPrivatePath = (relative: string): boolean => isPrivateOriginal(withoutCopyMarks(relative));

/** The same for a path that has no marks of a copy. */
export function isPrivateOriginal(relative: string): boolean {
  const name = relative.slice(Math.max(relative.lastIndexOf('/'), relative.lastIndexOf('\\')) + 1);
  return PRIVATE_FOLDER.test(relative) || (PRIVATE_FILE.test(name) && !TEMPLATE.test(name));
}

/** Whether a file named like `tokens.json` may keep a login. Only a design system's colours and sizes show that it does not. */
export function mayHoldLogin(relative: string, text: string): boolean {
  return TOKENS_FILE.test(withoutCopyMarks(relative)) && (LOGIN_FIELD.test(text) || !DESIGN_VALUE.test(text));
}
