import path from 'node:path';

/** Codex's file of settings, from a skill's folder. */
export const OPENAI_FILE: string = path.join('agents', 'openai.yaml');

/** An OpenSSF signature of the skill's other files. */
export const SIGNATURE_FILE = 'skill.oms.sig';
