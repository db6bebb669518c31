export type HazardKind = 'secret' | 'hidden-text' | 'rule-override' | 'credential-leak' | 'encoded-payload';

export interface Hazard {
  kind: HazardKind;
  offset: number;
  /** One sentence. It never repeats a secret. */
  message: string;
  /** False where the text may well be a sample or a warning. */
  isError: boolean;
}

/** Tests and eval cases hold hostile text on purpose, and no agent takes them for instructions. */
export const isTestMaterial = (route: string): boolean => /(?:^|\/)(?:evals|tests?|fixtures)\//.test(route);

/** Whether it is an error in the file that `route` leads to from the skill's folder. */
export const isErrorAt = (route: string, { isError, kind }: Hazard): boolean =>
  isError && (kind === 'secret' || !isTestMaterial(route));
