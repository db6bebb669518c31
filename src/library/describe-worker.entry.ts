import { helpMapping } from '../files/two-threads.js';
import { summarise } from './describe.js';

helpMapping(summarise);
