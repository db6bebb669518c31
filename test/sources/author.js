import { newUser } from '../support/user.js';

/** A user whose current folder is a skill, with these files in `~/pile`. */
export function newAuthor(files = {}) {
  const user = newUser();
  user.skill('.');
  for (const [name, content] of Object.entries(files)) user.write(`~/pile/${name}`, content);
  user.workspace = `${user.project}-workspace`;
  user.inPile = (file) => file.slice(user.path('~/pile/').length).replaceAll('\\', '/');
  return user;
}
