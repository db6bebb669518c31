import path from 'node:path';

/** The folders in `parent` that a path in the text may lead to. A name may have spaces or end at one. */
export function foldersNamed(parent: string, text: string): string[] {
  const named = new Set<string>();
  for (const lead of ['..', path.basename(parent)].filter(Boolean))
    for (let at = text.indexOf(lead); at >= 0; at = text.indexOf(lead, at + 1)) {
      const end = at + lead.length;
      if (text[end] !== '/' && text[end] !== '\\') continue;
      const [whole = ''] = /^[^/\\\n"'`]*/.exec(text.slice(end + 1, end + 256)) ?? [];
      named.add(whole).add(whole.replace(/\.?(?:[\s),;&|].*)?$/, ''));
    }
  return [...named];
}
