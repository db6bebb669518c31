import { parentPort, workerData } from 'node:worker_threads';
import { createContext } from '../store/context.js';
import { Desk } from './api/desk.js';
import { reply } from './api/table.js';
import type { Setup } from './endpoints.js';
import type { Question } from './lanes.js';

const setup = workerData as Setup;
const desk = new Desk({ ...setup, context: createContext(setup.context) });

parentPort?.on('message', async ({ number, name, input }: Question) => {
  parentPort?.postMessage([number, await reply(desk, name, input)]);
});
