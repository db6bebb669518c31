import { helpMapping } from '../../files/two-threads.js';
import { studySkill } from './traits.js';

helpMapping(studySkill);
