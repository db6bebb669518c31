// What runs on the server. SSH always hands its command to a shell, so these never vary: what does is read from standard input.
const PREAMBLE = ['set -e', 'IFS= read -r root', 'IFS= read -r name', 'old=".$name.old"'];

const script = (...lines: string[]): string => `sh -c '${[...PREAMBLE, ...lines].join('; ')}'`;

/** The last member of the archive. Tar takes one that is cut off between two members for whole. */
export const END_MARK = '.end';
export const LISTING = 'listing\n';
/** In the listing, it says that the folder was being exchanged when the work was cut short. */
export const INTERRUPTED = 'interrupted';
export const EMPTY = 'empty';

export const LIST = script(
  'echo listing',
  '[ -d "$root" ] || exit 0',
  'cd "$root"',
  `if [ -d "$old" ]; then echo ${INTERRUPTED}; [ -e "$name" ] || name=$old; fi`,
  'if [ -f "$name" ]; then echo other ./; fi',
  '[ -d "$name" ] || exit 0',
  'cd "./$name"',
  'if command -v sha256sum >/dev/null; then sum=sha256sum; else sum="shasum -a 256"; fi',
  'find . -type f -exec $sum {} +',
  'find . -type f -perm -100 -exec printf "runs %s\\n" {} +',
  `find . -type d -empty ! -name . -exec printf "${EMPTY} %s\\n" {} +`,
  'find . ! -type f ! -type d -exec printf "other %s\\n" {} +',
);

/**
 * Reads `save` or an empty line, the paths to carry over, an empty line, and the archive. The new folder is made whole
 * beside the old one. Killed between the two renames, it leaves the old one under a name that the next run knows.
 */
export const REPLACE = script(
  'IFS= read -r save',
  'mkdir -p "$root"',
  'cd "$root"',
  'there() { [ -e "$1" ] || [ -L "$1" ]; }',
  'restore() { if there "$old" && ! there "$name"; then mv "$old" "$name"; fi; }',
  // biome-ignore lint/suspicious/noTemplateCurlyInString: it is the shell's
  'for left in .skillwright-upload.*; do kill -0 "${left##*.}" 2>/dev/null || rm -rf "$left" || true; done',
  'work=.skillwright-upload.$$',
  'rm -rf "$work"',
  'mkdir -m 700 "$work"',
  'trap "restore; rm -rf $work || true" EXIT',
  'trap "exit 1" HUP INT TERM PIPE',
  'restore',
  'if there "$old"; then mv "$old" "$work/.older"; fi',
  'while IFS= read -r path && [ -n "$path" ]; do printf "%s\\n" "$path"; done >"$work/.kept"',
  'tar -xpof - -C "$work"',
  `[ -f "$work/${END_MARK}" ] || { echo "the package was cut off" >&2; exit 1; }`,
  // The archive has the modes of the sender's umask.
  'chmod -R u=rwX,go=rX "$work/$name"',
  'while IFS= read -r path; do mkdir -p "$(dirname "$work/$name/$path")"; done <"$work/.kept"',
  // A folder that was closed to others stays so. The second form of stat is that of macOS and BSD.
  'inherit() { chgrp "$2" "$work/$path" 2>/dev/null || true; chmod "$1" "$work/$path"; chmod u+rwx "$work/$path"; }',
  '(cd "$work"; find "./$name" -type d) | while IFS= read -r path; do [ ! -d "$path" ] || inherit $(stat -Lc "%a %g" "$path" 2>/dev/null || stat -Lf "%Mp%Lp %g" "$path"); done',
  'while IFS= read -r path; do cp -pPR "$name/$path" "$work/$name/$path"; done <"$work/.kept"',
  'saved="$name.replaced.tar"',
  'n=1',
  'while there "$saved"; do n=$((n + 1)); saved="$name.replaced.$n.tar"; done',
  'if [ "$save" = save ]; then (umask 077; tar -cf "$work/.saved" "$name"); mv "$work/.saved" "$saved"; fi',
  'if there "$name"; then mv "$name" "$old"; fi',
  'mv "$work/$name" "$name"',
  'if there "$old"; then mv "$old" "$work/.old"; fi',
);
