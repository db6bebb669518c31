import * as z from 'zod';
import { list, section } from './fields.js';

const extractor = z.lazy(() =>
  z.strictObject({
    extensions: list().describe('The file endings that it reads, such as doc or rtf.'),
    command: z
      .array(z.string().min(1))
      .min(1)
      .describe('The program and its arguments; an argument {} stands for the file.'),
  }),
);

export const sourceSettings = () => ({
  network: section({
    privateHosts: list().describe('Hosts, as name or name:port, that may be fetched although they are not public.'),
  }),
  corpus: section({
    extractors: list(extractor).describe('Commands that print the text of formats that are not built in.'),
    secondsPerFile: z
      .number()
      .positive()
      .max(86_400)
      .default(120)
      .describe('How long a reader may stall, and an extractor or OCR may run, on one file.'),
  }),
});
