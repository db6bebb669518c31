// How well and how fast `mine` finds chores, and what `improve` gains on prompts that it has not seen.
import path from 'node:path';
import { accuracyOf, plantHistory } from '../../test/evolve/history.js';
import { COMMAND, printTable, withUser } from '../support/measure.mjs';
import { importSource } from '../support/source.mjs';

const LEAST_PROMPTS = 6;
const HISTORIES = [{ seed: 11 }, { seed: 12 }, { seed: 13 }, { seed: 15, most: 300 }];

function mined(options) {
  return withUser((user) => {
    const at = (file) => path.join(user.home, file.slice(1));
    const history = plantHistory({ path: at, write: (file, text) => user.write(at(file), text) }, options);
    const { ms, megabytes, stdout } = user.peak([COMMAND, 'mine', '--json']);
    const { proposals, counts } = JSON.parse(stdout);
    const { precision, recall } = accuracyOf(proposals, history);
    return {
      Tasks: counts.tasks,
      Proposals: proposals.length,
      'Precision, %': 100 * precision,
      'Recall, %': 100 * recall,
      Seconds: ms / 1000,
      'Peak, MB': megabytes,
    };
  });
}

/** Improves each skill with enough prompts from every other one of them, and routes all the rest before and after. */
async function improved(user, { skills, queries }) {
  const files = ['evolve/improve/description.ts', 'routing/router.ts', 'store/context.ts', 'library/library.ts'];
  const { improveDescription, openRouter, createContext, loadLibrary } = await importSource(...files);
  const context = createContext({ env: user.env, cwd: user.project, roots: [user.install(skills)] });
  const [router, library] = [await openRouter(context), loadLibrary(context)];
  const idOf = (match) => path.basename(path.dirname(match?.path ?? ''));
  const promptsOf = (skill) => queries.filter(({ gold }) => gold[0] === idOf(skill));
  const chosen = library.skills.filter((skill) => promptsOf(skill).length >= LEAST_PROMPTS);
  const neighbours = queries.filter(({ gold }) => gold.length > 0 && !chosen.map(idOf).includes(gold[0]));
  const hits = (by, some) => some.filter(({ prompt, gold }) => gold.includes(idOf(by.route(prompt).matches[0]))).length;
  const rows = [];
  for (const half of [0, 1]) {
    const side = (skill, which) => promptsOf(skill).filter((_, place) => place % 2 === which);
    const add = [];
    for (const skill of chosen) {
      const subject = {
        skill,
        text: skills.find(({ id }) => id === idOf(skill)).text,
        workspace: { folder: user.project },
      };
      const cases = side(skill, half).map(({ prompt }) => ({ prompt, shouldTrigger: true, source: skill.path }));
      const { better } = await improveDescription(context, subject, { cases, isHeldOut: () => false });
      if (better) add.push({ ...skill, description: better.description });
    }
    const gain = (some) => `${hits(router, some)} to ${hits(router.withTrial({ add }), some)} of ${some.length}`;
    const unseen = chosen.flatMap((skill) => side(skill, 1 - half));
    rows.push({
      Changed: `${add.length} of ${chosen.length}`,
      'Other half': gain(unseen),
      Neighbours: gain(neighbours),
    });
  }
  router.close();
  return rows;
}

export async function run({ data }) {
  printTable('First places after improving descriptions', await withUser((user) => improved(user, data)));
  const rows = [];
  for (const options of HISTORIES) rows.push(await mined(options));
  printTable('Mining generated histories', rows);
}
