// The verifier lists and hashes with code of its own, so that a fault in the packer cannot hide itself.
import fs from 'node:fs';
import { type Context, resolvePath } from '../../store/context.js';
import { SkillwrightError } from '../../store/errors.js';
import type { Manifest } from '../manifest.js';
import { manifestBeside, requireManifest, requirePackage } from '../neighbours.js';
import { helperByManifest } from './helper.js';
import type { Verification, VerifyOptions } from './verdict.js';

export type { Verification, VerifyOptions };

function findManifest(context: Context, target: string, { manifest }: VerifyOptions): string | Manifest | undefined {
  if (typeof manifest === 'object') return manifest;
  const file = manifest === undefined ? manifestBeside(target) : resolvePath(context, manifest);
  if (fs.existsSync(file)) {
    requireManifest(file);
    return file;
  }
  if (manifest === undefined) return undefined;
  throw new SkillwrightError({ code: 'not_found', message: `${file} does not exist.`, hint: 'Check the path.' });
}

/** Checks an archive or a folder against its record, and for all that `pack` refuses. A bad record throws. */
export async function verify(context: Context, typed: string, options: VerifyOptions = {}): Promise<Verification> {
  const target = resolvePath(context, typed);
  const stats = fs.statSync(target, { throwIfNoEntry: false });
  if (!stats) {
    const hint = "Name a .skill archive or a skill's folder.";
    throw new SkillwrightError({ code: 'not_found', message: `${target} does not exist.`, hint });
  }
  requirePackage(target);
  const manifest = findManifest(context, target, options);
  const isArchive = !stats.isDirectory();
  // A thread is long in starting, and the rest of the verifier can be set up meanwhile.
  const helper = helperByManifest(manifest);
  try {
    return await (await import('./verdict.js')).verdictOn(
      context,
      { target, isArchive, helper },
      { ...options, manifest },
    );
  } finally {
    void helper?.terminate();
  }
}
