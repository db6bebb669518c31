import { expect, test } from 'vitest';
import { newUser } from '../support/user.js';

test('Python and shell scripts are parsed, and never run', () => {
  const user = newUser();
  const trace = user.path('ran');
  user.skill('kiln');
  user.write('kiln/scripts/good.py', `# café\nopen(${JSON.stringify(trace)}, "w")\n`);
  user.write('kiln/scripts/bad.py', 'import os\n\ndef fire(:\n');
  user.write('kiln/scripts/good.sh', `touch ${trace}\nls !(a|b) "$(touch ${trace})"\n`);
  user.write('kiln/scripts/bad.sh', 'echo hot\nfi\n');
  const { findings } = user.json('lint', { env: { BASH_ENV: user.path('kiln/scripts/good.sh') } });
  expect(findings).toMatchObject([
    { rule: 'script-syntax', file: user.path('kiln/scripts/bad.py'), line: 3 },
    { rule: 'script-syntax', file: user.path('kiln/scripts/bad.sh'), line: 2 },
  ]);
  expect(user.exists('ran')).toBe(false);
});
