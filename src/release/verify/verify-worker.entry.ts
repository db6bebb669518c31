import { helpMapping } from '../../files/two-threads.js';
import { inspectBatch } from './batches.js';

helpMapping(inspectBatch);
