import * as z from 'zod';
import { flag, list, section } from './fields.js';

const text = z.string().trim().min(1);

export const destinationSchema = z.lazy(() =>
  z.preprocess(
    (value) => (typeof value === 'string' ? { to: value } : value),
    z.strictObject({
      to: text.describe('A host, a folder, git:ADDRESS, ssh://HOST/FOLDER or clawhub.'),
      skills: list().describe(
        'The names of the skills that go there, in which * stands for any text. Empty means all.',
      ),
      link: flag(false).describe('For a host or a folder: a link to the verified snapshot in place of a copy.'),
      branch: text.optional().describe("For git: by default the remote's own."),
      folder: text.default('skills').describe('For git: the folder of skills in the repository.'),
      registry: z
        .url({ protocol: /^https?$/ })
        .optional()
        .describe('For ClawHub: another registry.'),
    }),
  ),
);

export type DestinationSettings = z.output<typeof destinationSchema>;

export const releaseSettings = () => ({
  publish: section({
    destinations: z
      .preprocess((value) => value ?? {}, z.record(text, destinationSchema))
      .prefault({})
      .describe('Where `publish` sends skills, each under a name of your choice.'),
    sshArguments: list().describe('More arguments for ssh, such as -F and a file of settings.'),
  }),
});
