// The skill that runs other skills in order.
import type { Skill } from '../../library/skill.js';
import { sentencesOf } from '../../lint/score/substance.js';
import { type NewSkill, titleOf } from '../../skill/write.js';
import { listOf, shorten } from '../../text/format.js';
import { blocks, bullets, code, numbered } from '../../text/markdown.js';
import { withoutPrivate } from '../private-text.js';
import type { HandOff } from './hand-offs.js';

const PURPOSES_LENGTH = 600;

function handOffLine({ from, to, fit, artefact }: HandOff): string {
  const route = `From ${code(from)} to ${code(to)}`;
  if (artefact) return `${route}: pass on ${code(artefact)}. Check that it exists and is not empty.`;
  return `${route}: pass on the result and the files that it made. ${fit === 'fits' ? 'Check that they are complete.' : `The fit is not known, so check that they are what ${code(to)} needs.`}`;
}

export function orchestratorOf(name: string, skills: readonly Skill[], handOffs: readonly HandOff[]): NewSkill {
  const names = skills.map((skill) => skill.name);
  const purposes = skills.map(({ description }) =>
    shorten(
      withoutPrivate(sentencesOf(description)[0] ?? '').replace(/[<>]/g, ''),
      PURPOSES_LENGTH / skills.length,
    ).replace(/[.。]$/, ''),
  );
  const chain = listOf(names, 'and then');
  const request = `Do all of this, in order: ${purposes.join('; ')}.`;
  const body = blocks(
    `# ${titleOf(name)}`,
    'This skill only orders the work. Each step is done by the skill that it names, by that skill’s own instructions.',
    '## Inputs',
    bullets([
      `It requires the skills ${listOf(names.map(code))}.`,
      `Ask the user for whatever ${code(names[0] ?? '')} needs and the request does not give.`,
    ]),
    '## Steps',
    numbered([
      ...names.map((one, place) => `Load ${code(one)} and follow it. ${purposes[place]}.`),
      'Report the result of each step, and where its output lies.',
    ]),
    '## Hand-offs',
    bullets(handOffs.map(handOffLine)),
    '## Failure paths',
    bullets([
      'If a step fails, use the fallbacks of its own skill. If it still fails, stop, keep what the earlier steps made, and tell the user where to resume.',
      'If an output is missing or invalid, run its step once more instead of going on. Never make up an input for the next step.',
      'If one of the skills is not installed, name it and ask the user whether to do that step by hand instead.',
    ]),
  );
  return {
    name,
    description: shorten(
      `Runs ${chain} as one job. Use when one request asks for all of these together: ${purposes.join('; ')}. Not for one of these steps alone.`,
      1000,
    ),
    body,
    fields: { metadata: { prerequisites: names.join(', ') } },
    evals: [
      { id: 1, type: 'typical', prompt: request, assertions: [`It uses ${chain}, in that order.`] },
      {
        id: 2,
        type: 'failure',
        prompt: `${request} Suppose that the first step fails.`,
        forbidden: ['It goes on to a later step with a made-up input.'],
      },
    ],
  };
}
