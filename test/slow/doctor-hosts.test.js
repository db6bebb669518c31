import { expect, test } from 'vitest';
import { ADAPTERS, newRig, REAL_HOSTS } from '../support/hosts/rig.js';
import { newUser, skillText } from '../support/user.js';

/** Every description begins with the skill's name in capitals, so a request shows whether it was sent. */
const FAULTS = {
  'has-colon': 'description: HAS-COLON when: dry',
  'has-quote': 'description: "HAS-QUOTE" is the aim',
  'has-hints': 'description: HAS-HINTS\nargument-hint: [a] [b]',
  'has-tabs': 'description: HAS-TABS\nmetadata:\n\ta: b',
  'has-twice': 'description: HAS-TWICE\nlicense: MIT\nlicense: MIT',
  'has-text-metadata': 'description: HAS-TEXT-METADATA\nmetadata: none',
  'has-capitals': 'Description: HAS-CAPITALS',
};
const SEEN_AS = { whole: 'described', shortened: 'described', 'name-only': 'named', misread: 'named' };

async function compare(host, lay) {
  const user = newUser();
  const rig = await newRig(user, [host]);
  lay(user, ADAPTERS[host].skills);
  const [{ skills }] = (await rig.json('doctor', '--host', host)).hosts;
  const [{ text }] = (await rig.ask(host, 'Hello', { script: [{ text: 'Hi.' }] })).requests;
  const sent = (name) => (text.includes(name.toUpperCase()) ? 'described' : text.includes(name) ? 'named' : 'absent');
  return {
    total: skills.length,
    wrong: skills.filter(({ name, verdict }) => sent(name) !== (SEEN_AS[verdict] ?? 'absent')),
  };
}

test.each(REAL_HOSTS)('%s does with faulty skills what the doctor says', async (host) => {
  const result = await compare(host, (user, root) => {
    for (const [name, yaml] of Object.entries(FAULTS))
      user.write(`${root}/${name}/SKILL.md`, `---\nname: ${name}\n${yaml}\n---\nBody.\n`);
    user.write(`${root}/has-mark/SKILL.md`, `\ufeff${skillText('has-mark', 'HAS-MARK')}`);
  });
  expect(result).toEqual({ total: 8, wrong: [] });
});

test.each(REAL_HOSTS.flatMap((host) => [20, 200, 1000].map((size) => [host, size])))(
  '%s lists %i skills as the doctor says',
  async (host, size) => {
    const { total, wrong } = await compare(host, (user, root) => {
      for (let place = 0; place < size; place++) {
        const name = `job-${String(place).padStart(4, '0')}-${'x'.repeat(1 + (place % 13))}`;
        user.skill(`${root}/${name}`, name.toUpperCase().padEnd(100 + ((place * 37) % 400), ' and more'));
      }
    });
    expect(total).toBe(size);
    expect(wrong.length).toBeLessThanOrEqual(size * 0.01);
  },
);
