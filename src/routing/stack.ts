// Which languages and frameworks a project uses, from the files at its top. Only our own words for them are kept.
import fs from 'node:fs';
import path from 'node:path';
import { readText } from '../files/read.js';
import { projectFolders } from '../library/project.js';
import type { Context } from '../store/context.js';

/** A file's name, what it shows, and the frameworks to look for in its text. */
const MANIFESTS: [file: RegExp, language: string, frameworks?: string][] = [
  [
    /^package\.json$/,
    'javascript',
    'react vue svelte angular astro nuxt nestjs electron expo tailwind prisma jest vitest playwright cypress',
  ],
  [/^(?:tsconfig|deno)\.json$/, 'typescript'],
  [/^next\.config\./, 'nextjs'],
  [
    /^(?:pyproject\.toml|requirements\.txt|setup\.py|Pipfile)$/,
    'python',
    'django flask fastapi pandas pytest sqlalchemy',
  ],
  [/^go\.(?:mod|work)$/, 'golang'],
  [/^Cargo\.toml$/, 'rust', 'tauri axum bevy'],
  [/^(?:pom\.xml|build\.gradle)$/, 'java', 'spring quarkus android'],
  [/^build\.gradle\.kts$/, 'kotlin', 'spring android'],
  [/\.(?:csproj|fsproj|slnx?)$/, 'dotnet'],
  [/\.csproj$/, 'csharp'],
  [/^Gemfile$/, 'ruby', 'rails rspec'],
  [/^composer\.json$/, 'php', 'laravel symfony'],
  [/^Package\.swift$|\.xcodeproj$/, 'swift'],
  [/^pubspec\.yaml$/, 'dart', 'flutter'],
  [/^mix\.exs$/, 'elixir', 'phoenix'],
  [/^CMakeLists\.txt$/, 'c++'],
  [/\.tf$/, 'terraform'],
];
const MAX_MANIFEST_BYTES = 2 ** 20;
/** Each word costs every prompt a look in the index. */
const MAX_WORDS = 6;

/** The stack is only a hint, so what cannot be read gives none. */
function orNone(read: () => string[]): string[] {
  try {
    return read();
  } catch {
    return [];
  }
}

function stackIn(folder: string): string[] {
  const names = orNone(() => fs.readdirSync(folder));
  const found = MANIFESTS.flatMap(([pattern, language, frameworks]) => {
    const name = names.find((one) => pattern.test(one));
    return name ? [{ file: path.join(folder, name), language, frameworks }] : [];
  });
  const used = found.flatMap(({ file, frameworks }) =>
    orNone(() => {
      const text = frameworks ? readText(file, MAX_MANIFEST_BYTES) : '';
      return (
        frameworks?.split(' ').filter((word) => new RegExp(`\\b${word}(?:css|framework)?\\b`, 'i').test(text)) ?? []
      );
    }),
  );
  return [...new Set([...found.map(({ language }) => language), ...used])].slice(0, MAX_WORDS);
}

/** That of the nearest folder of the project that has one. */
export function stackOf(context: Context): string[] {
  return (
    projectFolders(context)
      .map(stackIn)
      .find((stack) => stack.length > 0) ?? []
  );
}
