import { helpMapping } from '../../files/two-threads.js';
import { readAddition } from './additions.js';

helpMapping(readAddition);
