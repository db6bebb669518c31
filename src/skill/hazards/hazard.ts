export type HazardKind = 'secret' | 'hidden-text' | 'rule-override' | 'credential-leak' | 'encoded-payload';

export interface Hazard {
  kind: HazardKind;
  offset: number;
  /** One sentence. It never repeats a secret. */
  message: string;
  /** False where the text may well be a sample or a warning. */
  isError: boolean;
}
