import type { Change, Step } from '../../changes/change.js';
import { editConfig, placeFolder, placeLink, writeFile } from '../../changes/steps.js';
import { loadFiles, MAX_BUNDLE_BYTES } from '../../files/bundle.js';
import { pathArgument } from '../../files/spelling.js';
import { digestTree } from '../../files/tree.js';
import { idAt, locationOf } from '../../library/id.js';
import { movesIn } from '../../library/registry/effects.js';
import { REGISTRY } from '../../library/registry.js';
import { whyLeftOut } from '../../skill/digest.js';
import type { Context } from '../../store/context.js';
import { SkillwrightError } from '../../store/errors.js';
import { readState, statePath } from '../../store/state.js';
import { count, jsonText } from '../../text/format.js';
import { isoTime } from '../../text/time.js';
import type { Draft } from './draft.js';
import { refuseTaken } from './site.js';

/** The mark is part of the Change, so that undoing the install takes it away too. */
function markSteps(context: Context, target: string): Step[] {
  const registry = readState(context, REGISTRY);
  const [file, id] = [statePath(context, REGISTRY), idAt(locationOf(target, movesIn(registry)))];
  const before = registry.skills[id]?.generatedAt;
  const begin = writeFile(file, jsonText({ version: REGISTRY.version }), { mode: 0o600 });
  return [
    ...(begin.before === null ? [{ ...begin, lasting: true as const }] : []),
    editConfig(file, 'json', [{ at: ['skills', id, 'generatedAt'], before, after: isoTime(context.now()) }]),
  ];
}

/** Installs the draft as it is on disk, with its own cases, and marks it as generated. */
export function planInstall(context: Context, { site, proof, findings }: Draft): Change {
  const { name, folder, target, links } = site;
  refuseTaken(site);
  const errors = findings.filter(({ severity }) => severity === 'error');
  if (errors.length > 0) {
    throw new SkillwrightError({
      code: 'lint_failed',
      kind: 'problem',
      message: `The draft has ${count(errors.length, 'lint error')}, so it was not installed: ${errors[0]?.message}`,
      hint: `Run \`skillwright lint ${pathArgument(context, folder)}\`.`,
    });
  }
  const tree = digestTree(folder, {
    maxBytes: MAX_BUNDLE_BYTES,
    leaveOut: (file) => (whyLeftOut(file) ?? 'evals') !== 'evals',
  });
  const files = loadFiles(tree.files).map(({ path: file, content, executable }) => ({
    path: file,
    bytes: content,
    mode: executable ? 0o755 : undefined,
  }));
  return {
    title: `Install ${name} (${proof === 'proven' ? 'proven' : 'only drafted, not proven'})`,
    copies: folder,
    steps: [placeFolder(target, files), ...links.map((link) => placeLink(link, target)), ...markSteps(context, target)],
  };
}
