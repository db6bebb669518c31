// The keyword searches that routing is measured beside, each over a skill's full text with its usual settings.
// As a program, `peers.mjs NAME build ROOT FILE` stores an index and `peers.mjs NAME query FILE TEXT` asks it.
import fs from 'node:fs';
import path from 'node:path';

const wordsOf = (text) => [...new Set(text.toLowerCase().match(/[\p{L}\p{N}]+/gu))];
const MINISEARCH_OPTIONS = { fields: ['text'] };

export const PEERS = {
  async FTS5(file) {
    const { DatabaseSync } = await import('@photostructure/sqlite');
    const database = new DatabaseSync(file);
    return {
      build(skills) {
        database.exec(
          "CREATE VIRTUAL TABLE skills USING fts5(id UNINDEXED, text, tokenize = 'porter unicode61'); BEGIN",
        );
        const insert = database.prepare('INSERT INTO skills VALUES (?, ?)');
        for (const { id, text } of skills) insert.run(id, text);
        database.exec('COMMIT');
      },
      query(prompt) {
        const words = wordsOf(prompt).map((word) => `"${word}"`);
        const select = database.prepare('SELECT id FROM skills WHERE skills MATCH ? ORDER BY rank LIMIT 5');
        return words.length > 0 ? select.all(words.join(' OR ')).map(({ id }) => id) : [];
      },
    };
  },
  async MiniSearch(file) {
    const { default: MiniSearch } = await import('minisearch');
    const index = fs.existsSync(file)
      ? MiniSearch.loadJSON(fs.readFileSync(file, 'utf8'), MINISEARCH_OPTIONS)
      : new MiniSearch(MINISEARCH_OPTIONS);
    return {
      build(skills) {
        for (const skill of skills) index.add(skill);
        fs.writeFileSync(file, JSON.stringify(index));
      },
      query: (prompt) =>
        index
          .search(prompt)
          .slice(0, 5)
          .map(({ id }) => id),
    };
  },
};

function* readSkills(root) {
  for (const id of fs.readdirSync(root)) yield { id, text: fs.readFileSync(path.join(root, id, 'SKILL.md'), 'utf8') };
}

if (process.argv[1] === import.meta.filename) {
  const [name, job, first, second] = process.argv.slice(2);
  if (job === 'build') (await PEERS[name](second)).build(readSkills(first));
  else console.log((await PEERS[name](first)).query(second).join('\n'));
}
