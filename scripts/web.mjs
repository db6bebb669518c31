import { build } from 'esbuild';

/** Bundles the dashboard's page into dist/web/, and gives the files that went in. */
export async function bundlePage() {
  const { metafile } = await build({
    entryPoints: ['main.tsx', 'index.html', 'icon.svg'].map((name) => `src/web/page/${name}`),
    outdir: 'dist/web',
    loader: { '.html': 'copy', '.svg': 'copy' },
    bundle: true,
    splitting: true,
    format: 'esm',
    target: ['chrome123', 'firefox120', 'safari17.5'],
    minify: true,
    legalComments: 'none',
    metafile: true,
    logLevel: 'warning',
  });
  return Object.keys(metafile.inputs);
}
