import { systemCode } from '../store/errors.js';
import { main } from './main.js';

// A reader that has seen enough, such as `head`, is no error.
for (const stream of [process.stdout, process.stderr]) {
  stream.on('error', (error) => {
    if (systemCode(error) !== 'EPIPE') throw error;
  });
}
process.exitCode = await main(process.argv.slice(2));
