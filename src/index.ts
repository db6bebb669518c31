export type { HostId } from './hosts/host.js';
export { filterSkills, findSkill, type SkillFilter } from './library/find.js';
export { type Library, loadLibrary } from './library/library.js';
export { type OpenedSkill, openSkill } from './library/show.js';
export type { Scope, Sighting, Skill } from './library/skill.js';
export { type Context, createContext } from './store/context.js';
export { type Diagnostic, SkillwrightError } from './store/errors.js';
export { redact } from './text/redact.js';
