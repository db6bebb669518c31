/** Work that runs on a schedule. */
export interface Job {
  /** Where it is defined: a file, or `crontab`. */
  source: string;
  id: string;
  name: string;
  /** Its prompt or its command line. */
  text: string;
  /** The skills that it declares. */
  skills: string[];
  /** Present if its last run failed. */
  failure?: { at: string; message: string };
}
