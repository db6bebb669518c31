// What a file is to its project, by its path alone.
import { extensionOf } from '../extract/format.js';

const LANGUAGES = new Map(
  Object.entries({
    C: 'c h',
    'C#': 'cs',
    'C++': 'cc cpp cxx hpp',
    Dart: 'dart',
    Elixir: 'ex exs',
    Go: 'go',
    Haskell: 'hs',
    Java: 'java',
    JavaScript: 'js jsx mjs cjs vue svelte',
    Julia: 'jl',
    Kotlin: 'kt kts',
    Lua: 'lua',
    Perl: 'pl pm',
    PHP: 'php',
    PowerShell: 'ps1 bat cmd',
    Python: 'py ipynb',
    R: 'r',
    Ruby: 'rb',
    Rust: 'rs',
    Scala: 'scala',
    Shell: 'sh bash zsh',
    SQL: 'sql',
    Swift: 'swift',
    TypeScript: 'ts tsx mts cts',
  }).flatMap(([language, endings]) => endings.split(' ').map((ending) => [ending, language] as const)),
);

const MANIFEST =
  /(?:^|\/)(?:(?:package|composer|deno)\.json|(?:pyproject|Cargo)\.toml|setup\.(?:py|cfg)|go\.mod|pom\.xml|build\.gradle(?:\.kts)?|CMakeLists\.txt|meson\.build|Gemfile|mix\.exs|pubspec\.yaml|Package\.swift|SKILL\.md|[^/]+\.(?:sln|csproj|gemspec|cabal))$/;
const TEST = /(?:^|\/)(?:tests?|specs?|__tests__)\/|(?:^|\/)tests?[_.][^/]*$|[._-](?:test|spec)\.\w+$|Tests?\.\w+$/;

export const languageOf = (file: string): string | undefined => LANGUAGES.get(extensionOf(file));

/** Whether the file makes its folder a project. */
export const isManifest = (file: string): boolean => MANIFEST.test(file);

export const isTest = (file: string): boolean => languageOf(file) !== undefined && TEST.test(file);
