// The graph beside the index, the other views of the library, and recommendations.
import fs from 'node:fs';
import path from 'node:path';
import { padSkills } from '../support/data.mjs';
import { COMMAND, inPairs, median, printTable, withUser } from '../support/measure.mjs';

const TASK = 'merge two PDF files';

/** `isListed` says whether `list` has read the library before each build. */
function building(user, isListed) {
  const outputs = new Set();
  const cold = (args) => {
    user.forgetCache();
    if (isListed) user.run(['list']);
    return user.run(args);
  };
  const graph = () => {
    const result = cold(['graph', '--json']);
    outputs.add(result.stdout);
    return result;
  };
  const { ours, theirs, ratio } = inPairs(3, graph, () => cold(['route', TASK, '--json']));
  return {
    From: isListed ? 'a listed library' : 'an empty cache',
    'Graph, ms': ours,
    'Index, ms': theirs,
    'Graph over index': ratio,
    'Identical runs': outputs.size === 1 ? 'yes' : 'NO',
  };
}

function shape(user) {
  user.forgetCache();
  const { stdout, megabytes } = user.peak([COMMAND, 'graph', '--json']);
  const { nodes, edges, clusters } = JSON.parse(stdout);
  const brief = JSON.parse(user.run(['list', '--brief', '--json']).stdout);
  return {
    'Peak, MB': megabytes,
    Edges: edges.length,
    Clusters: clusters.length,
    'Largest cluster': clusters[0]?.skills.length ?? 0,
    'General, %': (100 * nodes.filter(({ category }) => category === 'general').length) / nodes.length,
    'Brief over full, %': (100 * brief.text.length) / brief.fullLength,
  };
}

function commands(user, root) {
  const timed = (args, before = () => undefined) =>
    median(
      Array.from({ length: 3 }, () => {
        before();
        return user.run([...args, '--json']).ms;
      }),
    );
  const edit = () => fs.appendFileSync(path.join(root, fs.readdirSync(root)[0], 'SKILL.md'), '\nOne more line.\n');
  return {
    list: timed(['list']),
    'list --tree': timed(['list', '--tree']),
    'list --brief': timed(['list', '--brief']),
    graph: timed(['graph']),
    'graph, after an edit': timed(['graph'], edit),
    recommend: timed(['recommend', TASK]),
  };
}

export async function run({ data, skills }) {
  const size = skills ?? Math.max(2000, data.skills.length);
  await withUser((user) => {
    const root = user.install(padSkills(data.skills, size));
    printTable(`Building over ${size} skills`, [building(user, false), building(user, true)]);
    printTable('The map', [shape(user)]);
    printTable('With a warm cache, median ms', [commands(user, root)]);
  });
}
