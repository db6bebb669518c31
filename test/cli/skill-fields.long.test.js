import { expect, test } from 'vitest';
import { beginner, LIFE, LOOKS } from '../slow/stress/life.js';

const TYPES = { skill: 'string', skillDetails: 'object', skills: 'list', skillCount: 'number' };
const DOCUMENTED = /^lint .*: \.skills is number$|^compliance: .*\.(?:steps|rates)\.skill is object$/;
/** They would reach the network, or on some systems the real scheduler. */
const LEFT_OUT = /--allow network|^schedule (?:install|remove)/;
const VIEWS = ['doctor', 'doctor tides', 'list --tree', 'list --brief', 'graph tides', 'usage --missed'];

/** Each of those fields in the value, with where it lies and the type that it has. */
function fieldsIn(value, place = '') {
  if (typeof value !== 'object' || value === null) return [];
  return Object.entries(value).flatMap(([key, inner]) => [
    ...(Object.hasOwn(TYPES, key) ? [{ key, place, type: Array.isArray(inner) ? 'list' : typeof inner }] : []),
    ...fieldsIn(inner, `${place}.${key}`),
  ]);
}

// The scene has shell scripts for stand-ins.
const onUnix = test.skipIf(process.platform === 'win32');

onUnix('the fields that speak of skills have one type in every command', { timeout: 240_000 }, () => {
  const user = beginner();
  const views = VIEWS.map((name) => ({ name, argsFor: () => name.split(' ') }));
  const fields = [...LIFE, ...LOOKS, ...views]
    .filter(({ name }) => !LEFT_OUT.test(name))
    .flatMap(({ name, argsFor }) => {
      const answer = user.json(...argsFor(user));
      expect(answer.error, name).toBeUndefined();
      return fieldsIn(answer).map((field) => ({ name, ...field }));
    });
  const faults = fields
    .filter(({ key, type }) => type !== TYPES[key])
    .map(({ name, place, key, type }) => `${name}: ${place}.${key} is ${type}`);
  expect(faults.filter((fault) => !DOCUMENTED.test(fault))).toEqual([]);
  expect(new Set(fields.map(({ key }) => key))).toEqual(new Set(Object.keys(TYPES)));
});
