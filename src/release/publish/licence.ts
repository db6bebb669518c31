// Which licence a skill states. A relicensing cannot be undone, so every usual way of stating one counts.
import type { BundleFile } from '../../files/bundle.js';
import { isMapping } from '../../files/data.js';
import { decode } from '../../files/read.js';
import { licenceIn } from '../../sources/units/licence.js';
import { shorten } from '../../text/format.js';
import type { Package } from '../pack/gather.js';

const LICENCE_FILES = [
  /(?:LICEN[CS]E|COPYING)[^/]*$/,
  /^(?:licen[cs]e|copying)[._-][^/]*$/i,
  /(?:^|\/)(?:licen[cs]es\/[^/]+|(?:(?:un)?licen[cs]es?|copying|[许許]可(?:[证證]|协议|協議))(?:\.(?:md|txt|rst|html|pdf))?)$/i,
];
const IS_MIT_0 =
  /^[^\p{L}\d]*(?:(?:SPDX-License-Identifier:|text =)[^\p{L}\d]*)?(?:MIT-0|MIT No Attribution)(?: Licen[cs]e)?(?:\]\([^)]*\))?[^\p{L}\d]*$/iu;
const OPENING_BYTES = 3000;

const saysMit0 = (text: string): boolean => text.split('\n').some((line) => IS_MIT_0.test(line));

/** In which files to look, and for what. The first group is the statement. */
const STATEMENTS: [RegExp, RegExp][] = [
  [
    /(?:^|\/)(?:package\.json|pyproject\.toml|Cargo\.toml)$/,
    /(?:"license"[ \t]*:|^license(?:[.-]\w+)?[ \t]*=)([^,\n]+)/m,
  ],
  [
    /(?:^|\/)(?:SKILL|README)[^/]*\.md$/i,
    /^(?:#[^\p{L}\n]{0,20})?(?:licen[cs]e|许可证|许可协议|开源协议)[ \t]*(?:[:：]|\r?\n(?:[=-]+\r?\n)?)\s*(.+)/imu,
  ],
  [/licen[cs]e[^/]*\.(?:md|txt)$/i, /^(Copyright (?:\(c\)|©|\d).*)/im],
];

/** What the frontmatter gives as a licence, at any depth. */
function statedIn(data: unknown): string[] {
  return Object.entries(isMapping(data) ? data : {}).flatMap(([key, value]) => {
    if (!/^licen[cs]e$/i.test(key)) return statedIn(value);
    return value ? [typeof value === 'string' ? value : JSON.stringify(value)] : [];
  });
}

function statesAnother({ path, content }: BundleFile): boolean {
  const opening = decode(content.subarray(0, OPENING_BYTES));
  if (LICENCE_FILES.some((name) => name.test(path))) return !saysMit0(opening);
  // A page that names a licence below its title is more likely to be about it than under it.
  const [title = ''] = /licen[cs]e[^/]*$/i.test(path) ? opening.trimStart().split(/\n\s*\n/, 1) : [];
  const notice = saysMit0(opening) ? undefined : licenceIn(/\.md$/i.test(path) ? title : opening);
  const stated = STATEMENTS.map(([name, words]) => name.test(path) && words.exec(decode(content))?.[1]);
  return [notice, ...stated].some((statement) => statement && !saysMit0(statement));
}

/** The licence other than MIT-0 that the skill states, in its frontmatter or in a file. */
export function otherLicence({ frontmatter, files }: Package): string | undefined {
  const stated = statedIn(frontmatter).find((licence) => !saysMit0(licence));
  if (stated) return `"${shorten(stated, 80)}"`;
  const file = files.find(statesAnother);
  return file && `the one in ${file.path}`;
}
