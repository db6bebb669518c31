import path from 'node:path';
import type { BundleFile } from '../files/bundle.js';
import { stampOf } from '../files/stamp.js';
import { packStamps, type Stamped } from '../files/stamp-many.js';
import { type Found, walkRoots } from '../library/walk.js';
import { whyLeftOut } from '../skill/digest.js';
import { SKILL_FILE } from '../skill/document.js';
import type { Context } from '../store/context.js';
import { SkillwrightError } from '../store/errors.js';
import { checkAlone, checkSkills } from './check.js';
import { defaultConfig, type LintConfig } from './config.js';
import type { Finding } from './rule.js';
import { SAFETY_RULES, safetyFindings } from './rules/safety.js';

/** The skill whose folder this is. `name` stands in for the folder's own, where a draft lies under another. */
function skillIn(folder: string, name?: string): Found {
  const { found } = walkRoots([{ path: folder, scope: 'extra', readers: {} }], () => true);
  const own = found.find(({ places }) => places.some(({ route }) => route === ''));
  if (own) return { ...own, places: [{ root: 0, route: name ?? path.basename(folder) }] };
  throw new SkillwrightError({
    code: 'skill_not_found',
    message: `${folder} holds no ${SKILL_FILE}.`,
    hint: "Name a skill's own folder.",
  });
}

/** As `lintFolder`, with the paths that the findings rest on, where that can be told. */
export async function judgeFolder(
  context: Context,
  folder: string,
  name?: string,
  config: LintConfig = defaultConfig(context),
): Promise<{ findings: Finding[]; stamped?: Stamped[] }> {
  const found = skillIn(folder, name);
  const stamp = stampOf(found.file);
  const [{ findings = [], watched } = {}] = await checkSkills(context, [{ found, config }]);
  return { findings, stamped: watched && [packStamps([[found.file, stamp], ...watched])] };
}

/** The findings for one skill's folder, by the default rules: no project file can switch off a gate that rests on them. */
export async function lintFolder(
  context: Context,
  folder: string,
  { name }: { name?: string } = {},
): Promise<Finding[]> {
  return (await judgeFolder(context, folder, name)).findings;
}

function configWithout(context: Context, ids: readonly string[]): LintConfig {
  const config = defaultConfig(context);
  return { ...config, rules: { ...config.rules, ...Object.fromEntries(ids.map((id) => [id, 'off'] as const)) } };
}

/** What `lintSafety` leaves to find. */
export async function lintBesidesSafety(context: Context, folder: string, name: string): Promise<Finding[]> {
  const config = configWithout(
    context,
    SAFETY_RULES.map(({ id }) => id),
  );
  return (await judgeFolder(context, folder, name, config)).findings;
}

/** The safety findings in files at hand. Unlike `lintFolder` it leaves none out, whatever its name, size or depth. */
export function lintSafety(context: Context, folder: string, files: readonly BundleFile[]): Finding[] {
  const config = defaultConfig(context);
  return files.flatMap(({ path: route, content }) => safetyFindings(route, path.join(folder, route), content, config));
}

/** Whether what ships has an error that shows without starting an interpreter. */
export function hasPlainErrors(context: Context, folder: string): boolean {
  const config = configWithout(context, ['script-syntax']);
  const { findings = [] } = checkAlone({ found: skillIn(folder), config }) ?? {};
  const ships = (file: string): boolean => !whyLeftOut(path.relative(folder, file).split(path.sep)[0] ?? '');
  return findings.some(({ severity, file }) => severity === 'error' && ships(file));
}
