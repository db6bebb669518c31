import { helpMapping } from '../files/two-threads.js';
import { checkAlone } from './check.js';

helpMapping(checkAlone);
