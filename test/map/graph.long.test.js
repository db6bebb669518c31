import { expect, test } from 'vitest';
import { newUser } from '../support/user.js';

/** Each skill is `name: description` or `name: [description, frontmatter, body]`. */
function withSkills(skills) {
  const user = newUser();
  for (const [name, given] of Object.entries(skills)) {
    const [description, extra, body] = [given].flat();
    user.skill(`~/.agents/skills/${name}`, description, { extra, body });
  }
  return user;
}

function edgesOf(user, ...args) {
  const { nodes, edges } = user.json('graph', ...args);
  const nameOf = (id) => nodes.find((node) => node.id === id).name;
  return edges.map(({ from, kind, to }) => `${nameOf(from)} ${kind} ${nameOf(to)}`);
}

test('declared relations become edges, however the frontmatter spells them', () => {
  const user = withSkills({
    bake: ['Heats the loaf.', 'Depends-On: Knead, flour-mill\nmetadata:\n  conflicts: [fry]\n'],
    knead: ['Works the dough.', 'prerequisites:\n  - mix\nrequires:\n  bins: [fry]\n'],
    glaze: ['Adds a shine.', 'enhances: bake\n'],
    fry: 'Cooks in oil.',
  });
  expect(edgesOf(user)).toEqual(['bake conflicts fry', 'glaze enhances bake', 'knead prerequisite bake']);
  const graph = user.json('graph');
  expect(graph.missing.map(({ prerequisite }) => prerequisite)).toEqual(['mix']);
  expect(graph.clusters.map(({ skills }) => skills.length)).toEqual([3]);
  expect(user.run('graph', 'knead').stdout).toMatch(/prerequisite of +bake +bake declares "Depends-On: Knead"/);
  expect(edgesOf(user, 'fry')).toEqual(['bake conflicts fry']);
});

test('an output that is an input chains, declared or evident, in either language', () => {
  const user = withSkills({
    tally: ['Counts the herd.', 'outputs: [herd counts]\n'],
    ration: ['Plans the fodder.', 'inputs:\n  - name: Herd count\n'],
    listen: 'Transcribes a recording into SRT subtitles.',
    fanyi: '读取字幕，译成另一种语言。',
  });
  expect(edgesOf(user)).toEqual(['listen chains_to fanyi', 'tally chains_to ration']);
});

test('a sentence that names the next skill chains, unless it is a condition', () => {
  const user = withSkills({
    'dig-bed': ['Loosens the soil.', '', 'Next step: `sow-seed`.\nIf it floods, hand off to `lay-drain`.'],
    'sow-seed': 'Plants a row.',
    'lay-drain': 'Carries water away.',
  });
  expect(edgesOf(user)).toEqual(['dig-bed chains_to sow-seed']);
});

test('a shared rare name anchors, and an alternative is never evidence of relatedness', () => {
  const user = withSkills({
    'page-on-call': 'Wakes whoever is on duty through Zorblax when an alarm rings.',
    'rota-report': 'Totals the monthly hours recorded in Zorblax for payroll.',
    'shrink-photos': 'Compress and resize holiday photos in bulk with Pixelmill.',
    'photo-squeezer': 'Resize and compress holiday photos in bulk with Pixelmill, quickly.',
  });
  expect(edgesOf(user)).toEqual(['page-on-call co_anchor rota-report', 'photo-squeezer alternative shrink-photos']);
  expect(user.json('graph').clusters).toMatchObject([{ label: 'Zorblax' }]);
});

test('converters that undo each other are no alternatives', () => {
  const user = withSkills({ 'csv-to-json': 'Converts CSV to JSON.', 'json-to-csv': 'Converts JSON to CSV.' });
  expect(edgesOf(user).join()).not.toContain('alternative');
  expect(edgesOf(user)).toContain('csv-to-json chains_to json-to-csv');
});

test('no cluster passes 80 skills, and the graph is the same from a cache, without one and after an edit back', () => {
  const spokes = Array.from({ length: 200 }, (_, place) => [`spoke${place}`, [`Job q${place}.`, 'requires: hub\n']]);
  const user = withSkills({ hub: 'The base.', ...Object.fromEntries(spokes) });
  const first = user.json('graph');
  expect(first.edges.filter(({ kind }) => kind === 'prerequisite')).toHaveLength(200);
  expect(Math.max(...first.clusters.map(({ skills }) => skills.length))).toBeLessThanOrEqual(80);
  expect(first.clusters.flatMap(({ skills }) => skills)).toHaveLength(201);
  expect(user.json('graph')).toEqual(first);
  user.remove('~/.skillwright');
  expect(user.json('graph')).toEqual(first);
  user.skill('~/.agents/skills/spoke0', 'Job q0.');
  expect(edgesOf(user)).not.toContain('hub prerequisite spoke0');
});

test('after an edit of a description, a tag or the categories, the graph is that of a first look', () => {
  const user = withSkills({ reader: 'Reads Zigbee frames.', writer: 'Writes Zigbee frames.', baker: 'Bakes rye.' });
  const edits = [
    () => user.skill('~/.agents/skills/baker', 'Decodes Zigbee frames.'),
    () => user.write('~/.skillwright/config.yaml', 'map:\n  categories:\n    radio: [antenna]\n    mesh: [decodes]\n'),
    () => user.json('edit', 'reader', '--tag', 'antenna'),
  ];
  let before = user.json('graph');
  for (const edit of edits) {
    edit();
    const kept = user.json('graph');
    expect(kept).not.toEqual(before);
    user.remove('~/.skillwright/cache');
    before = user.json('graph');
    expect(kept).toEqual(before);
  }
});

test('a name stays text in Mermaid and DOT', () => {
  const user = withSkills({ base: 'The base.' });
  user.skill('~/.agents/skills/odd', 'Odd.', { name: `'a"] --> <b>\\'`, extra: 'requires: base\n' });
  const mermaid = user.run('graph', '--format', 'mermaid').stdout;
  expect(mermaid).toContain('s1["a#34;] --#62; #60;b#62;#92;"]');
  expect(mermaid).toContain('s2 -->|prerequisite| s1');
  expect(user.run('graph', '--format', 'DOT').stdout).toContain('s1 [label="a\\"] --> <b>\\\\"];');
  expect(JSON.parse(user.run('graph', '--format', 'json').stdout).edges).toHaveLength(1);
});

test('an empty library has an empty graph, and an unknown skill is an error', () => {
  const user = newUser();
  expect(user.json('graph')).toMatchObject({ nodes: [], edges: [], clusters: [], exit: 0 });
  expect(user.json('graph', 'nothing')).toMatchObject({ error: { code: 'skill_not_found' }, exit: 2 });
});

test('copies of a skill have one node and one line, and any of them may be asked about', () => {
  const user = newUser();
  for (const folder of ['.agents', '.claude']) {
    user.skill(`~/${folder}/skills/bake`, 'Heats the loaf.', { extra: 'prerequisites: [knead, mill]\n' });
    user.skill(`~/${folder}/skills/knead`, 'Works the dough.');
  }
  const { nodes, edges, missing } = user.json('graph');
  expect([nodes.length, edges.length, missing.length]).toEqual([2, 1, 1]);
  for (const typed of ['bake', nodes[0].copies[0].id])
    expect(edgesOf(user, typed)).toEqual(['knead prerequisite bake']);
  const { stdout } = user.run('list', '--tree');
  expect(stdout).toMatch(/^2 skills/);
  expect(stdout.match(/bake +skill, 2 copies/g)).toHaveLength(1);
});

test('a library that two threads read has the edges that each skill declares', () => {
  const chain = Array.from({ length: 700 }, (_, place) => [
    `link${place}`,
    [`Job q${place}.`, `requires: link${place + 1}\n`],
  ]);
  const declared = edgesOf(withSkills(Object.fromEntries(chain))).filter((edge) => edge.includes('prerequisite'));
  const wanted = Array.from({ length: 699 }, (_, place) => `link${place + 1} prerequisite link${place}`);
  expect(declared.toSorted()).toEqual(wanted.toSorted());
});
