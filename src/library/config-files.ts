import fs from 'node:fs';
import path from 'node:path';
import type { Mapping } from '../files/data.js';
import { readData } from '../files/parse.js';
import { MISSING, stampOf } from '../files/stamp.js';
import type { ConfigFiles } from '../hosts/config.js';
import { attempt } from '../store/attempt.js';
import type { Diagnostic } from '../store/errors.js';

export interface WatchedFiles extends ConfigFiles {
  /** Takes the path's stamp, and says whether it exists. */
  watch: (file: string) => boolean;
  stamps: Map<string, number>;
  diagnostics: Diagnostic[];
}

/** Reads settings while noting what was looked at, so that a later run can tell at once whether anything changed. */
export function watchedFiles(): WatchedFiles {
  const stamps = new Map<string, number>();
  const diagnostics: Diagnostic[] = [];
  const parsed = new Map<string, Mapping | undefined>();
  const watch = (file: string): boolean => {
    if (!stamps.has(file)) stamps.set(file, stampOf(file));
    return stamps.get(file) !== MISSING;
  };
  const ifThere = <T>(file: string, read: () => T): T | undefined =>
    watch(file) ? attempt(diagnostics, file, read) : undefined;
  const isFolder = (folder: string, entry: fs.Dirent): boolean =>
    entry.isDirectory() || (entry.isSymbolicLink() && fs.existsSync(path.join(folder, entry.name, path.sep)));
  return {
    watch,
    stamps,
    diagnostics,
    read(file, format) {
      if (!parsed.has(file))
        parsed.set(
          file,
          ifThere(file, () => readData(file, format)),
        );
      return parsed.get(file);
    },
    folders(folder) {
      const entries = ifThere(folder, () => fs.readdirSync(folder, { withFileTypes: true })) ?? [];
      return entries
        .filter((entry) => isFolder(folder, entry))
        .map(({ name }) => name)
        .sort();
    },
  };
}
