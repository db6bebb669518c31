/** Something that can be installed. Its name and commands hold only characters that no shell reads specially. */
export interface CatalogueEntry {
  name: string;
  kind: 'skill' | 'plugin' | 'repository';
  description: string;
  tags?: string[];
  url: string;
  /** On GitHub, as `owner/name`. */
  repository?: string;
  /** It is all that its repository offers, so whoever installed anything from there has it. */
  isWhole?: boolean;
  /** The names of a plugin's skills, where they are known. */
  skills?: string[];
  /** Of its repository. */
  stars?: number;
  install: string;
  /** Where these facts are from, and of which day they are. */
  source: string;
  date: string;
}
