// Names from a catalogue end up in commands that users paste, so only these shapes are let through.
const NAME = /^\w[\w.-]{0,99}$/;
const REPOSITORY =
  /^(?:(?:https?:\/\/(?:www\.|raw\.)?|(?:ssh:\/\/)?git@)?github(?:usercontent)?\.com[/:]|github:)?(\w[\w-]{0,38}\/\w[\w.-]{0,99}?)(?:\.git)?(?:[/#?].*)?$/i;

export function isPlainName(name: unknown): name is string {
  return typeof name === 'string' && NAME.test(name);
}

/** `owner/name`, from that or from any usual address of a repository on GitHub. */
export function repositoryOf(address: string | undefined): string | undefined {
  return REPOSITORY.exec(address?.trim() ?? '')?.[1];
}

export const repositoryUrl = (repository: string): string => `https://github.com/${repository}`;

/** A web address that needs no quoting in any shell, or undefined. */
export function plainUrl(address: string | undefined): string | undefined {
  const href = address !== undefined && URL.canParse(address) ? new URL(address).href : '';
  return /^https?:\/\/[\w.:-]+\/[\w./~+-]{0,300}$/.test(href) ? href : undefined;
}
