import fs from 'node:fs';
import path from 'node:path';
import { build } from 'esbuild';

/**
 * Takes a built-in module from `process` when a file that imports it first runs. An import statement would load every
 * one of them at the start, and esbuild's own way for CommonJS copies the module's properties for each importer.
 */
const lazyBuiltins = {
  name: 'lazy-builtins',
  setup(plugin) {
    plugin.onResolve({ filter: /^(?:node:)?[a-z\d_/]+$/ }, ({ path: name, kind }) =>
      kind !== 'require-call' && process.getBuiltinModule(name) ? { path: name, namespace: 'builtin' } : undefined,
    );
    plugin.onLoad({ filter: /./, namespace: 'builtin' }, ({ path: name }) => {
      const members = Object.keys(process.getBuiltinModule(name)).filter(
        (key) => /^\w+$/.test(key) && key !== 'default',
      );
      const exports = members.map(
        (key) => `const _${key} = /* @__PURE__ */ (() => builtin.${key})(); export { _${key} as ${key} };`,
      );
      return {
        contents: `const builtin = /* @__PURE__ */ process.getBuiltinModule('${name}'); export default builtin; ${exports.join('\n')}`,
      };
    });
  },
};

/** A file that imports one of these spends a millisecond or two on being set up. */
const SLOW_TO_SET_UP = /^import (?!type)[^;]* from '(?:zod|js-yaml|yaml|jsonc-parser|smol-toml|json5|diff)';$/m;

/** Sets such a file up when one of its exports is first used, and not when it is imported. Most runs use few of them. */
const onFirstUse = {
  name: 'on-first-use',
  setup(plugin) {
    plugin.onResolve({ filter: /^\.\.?\/.*\.js$/ }, ({ path: name, kind, importer, resolveDir }) => {
      if (kind !== 'import-statement' || !importer.endsWith('.ts')) return undefined;
      const file = path.join(resolveDir, name.replace(/js$/, 'ts'));
      const isSlow = SLOW_TO_SET_UP.test(fs.readFileSync(file, 'utf8'));
      return isSlow ? { path: `./${path.relative('.', file)}`, namespace: 'later', sideEffects: false } : undefined;
    });
    // Few runs start a program.
    plugin.onResolve({ filter: /^node:child_process$/ }, ({ path: name, namespace, importer }) =>
      namespace === 'file' && /commander|\.ts$/.test(importer) ? { path: name, namespace: 'later' } : undefined,
    );
    // Most that load the digests take none.
    plugin.onResolve({ filter: /^node:crypto$/ }, ({ path: name, importer }) =>
      /files[\\/]digest\.ts$/.test(importer) ? { path: name, namespace: 'later' } : undefined,
    );
    // The bundler reads a CommonJS export where it is used, and keeps the prototype of the exports.
    plugin.onLoad({ filter: /./, namespace: 'later' }, ({ path: file }) => ({
      contents: `module.exports = Object.create(new Proxy({}, { get: (_, name, holder) => name === '__esModule' ||
        Object.defineProperty(holder, name, { value: require(${JSON.stringify(file)})[name] })[name] }));`,
      resolveDir: '.',
    }));
  },
};

/** commonmark only decodes, and the index of `entities` spends two milliseconds on tables for encoding. */
const decodingOnly = {
  name: 'decoding-only',
  setup(plugin) {
    plugin.onResolve({ filter: /^entities$/ }, ({ importer, kind, resolveDir }) =>
      importer.includes('commonmark') ? plugin.resolve('entities/lib/decode.js', { kind, resolveDir }) : undefined,
    );
  },
};

/** Large libraries that a quick command seldom needs. Each has a file of its own, which spares the command reading it. */
export const SELDOM_USED = {
  '@decimalturn/toml-patch': 'library-toml.cjs',
  '@clack/prompts': 'library-prompts.cjs',
  '@huggingface/tokenizers': 'library-tokenizers.cjs',
};

/** The quick commands that record in a workspace's ledger, and so need the workshop to follow that up. */
const RECORDING = ['corpus', 'proposal'];

/** Leaves every other command, and what is seldom used, out of the bundle. */
const onlyCommand = (command) => ({
  name: 'only-command',
  setup(plugin) {
    plugin.onLoad({ filter: /[\\/]cli[\\/]commands[\\/]/ }, ({ path: file }) =>
      path.parse(file).name === command ? undefined : { contents: '' },
    );
    plugin.onResolve({ filter: /^@/ }, ({ path: name }) =>
      name in SELDOM_USED ? { path: `./${SELDOM_USED[name]}`, namespace: 'later' } : undefined,
    );
    plugin.onResolve({ filter: /^\.\/library-\w+\.cjs$/ }, () => ({ external: true }));
    if (!RECORDING.includes(command)) plugin.onLoad({ filter: /[\\/]cli[\\/]workshop\.ts$/ }, () => ({ contents: '' }));
  },
});

/** For `loadCompiled`. Brackets around a function have it compiled at once. */
const asFunction = (code) => `(function (module, require, __dirname, isPrecompiled) {${code}\n})`;

/** Gives functions that bundle for each use. `inputs` gathers the files that went in. */
export function bundler({ external, define }) {
  const inputs = [];
  const bundle = async (options) => {
    const common = { bundle: true, platform: 'node', target: 'node20.19', mainFields: ['module', 'main'], external };
    const output = {
      minify: true,
      lineLimit: 200,
      legalComments: 'none',
      metafile: true,
      logLevel: 'warning',
      write: false,
    };
    const { metafile, outputFiles } = await build({
      ...common,
      ...output,
      ...options,
      define: { ...define, ...options.define },
    });
    inputs.push(...Object.keys(metafile.inputs));
    return outputFiles[0].text;
  };
  /** What esbuild leaves beyond ASCII stands in regular expressions and their raw templates, where an escape means the same. */
  const script = async (outfile, options, wrap = asFunction) => {
    const text = await bundle({
      plugins: [lazyBuiltins],
      supported: { 'dynamic-import': false },
      define: { 'import.meta.dirname': '__dirname', 'import.meta.url': 'bundleUrl' },
      ...options,
    });
    fs.writeFileSync(
      outfile,
      wrap(text).replace(/[\x80-\uffff]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`),
    );
  };
  return {
    inputs,
    /** A file that Node loads as it is. */
    plain: (entry, outfile) => script(outfile, { entryPoints: [entry], format: 'cjs' }, String),
    loadable: (entry, outfile) => script(outfile, { entryPoints: [entry], format: 'cjs' }),
    /** One function that runs a job by its name. Each file of the source is set up only when a job first imports it. */
    program(jobs, outfile, command) {
      const table = jobs.map(
        ({ name, file }) => `${JSON.stringify(name)}: () => import(${JSON.stringify(`./${file}`)})`,
      );
      return script(outfile, {
        stdin: { contents: `await { ${table.join(', ')} }[jobName]();`, resolveDir: '.' },
        format: 'esm',
        plugins: [onFirstUse, lazyBuiltins, decodingOnly, ...(command ? [onlyCommand(command)] : [])],
        banner: {
          js: `module.exports = (async function (jobName) { "use strict"; const bundleUrl = process.getBuiltinModule('node:url').pathToFileURL(__dirname + '/program.cjs').href;`,
        },
        footer: { js: '});' },
      });
    },
    async library(entry, outfile) {
      const banner = { js: "const require = process.getBuiltinModule('node:module').createRequire(import.meta.url);" };
      fs.writeFileSync(outfile, await bundle({ entryPoints: [entry], format: 'esm', banner }));
    },
  };
}

/** The code that a file of the source can reach, libraries included, without its comments and local names. */
export async function reachableCode(entry, external) {
  const options = { bundle: true, minify: true, platform: 'node', format: 'esm', write: false, logLevel: 'error' };
  const { outputFiles } = await build({ ...options, entryPoints: [entry], external });
  return outputFiles[0].text;
}

/** Imports a file of the source, for a step of the build that uses the product's own code. */
export async function importSource(entry, define = {}) {
  const { outputFiles } = await build({
    entryPoints: [entry],
    bundle: true,
    platform: 'node',
    format: 'esm',
    write: false,
    define,
  });
  return import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`);
}
