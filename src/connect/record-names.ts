// Where the connections' records lie, from our home. The hook loads this, and none of what reads them.
import path from 'node:path';
import { hashName } from '../text/hash.js';
import type { Target } from './connection.js';

export const RECORDS = 'connected';

export function recordName({ host, project, config, rulesFile }: Target): string {
  const place = project ?? config ?? rulesFile;
  return path.join(RECORDS, host ?? (config ? 'configs' : 'rules'), `${place ? hashName(place) : 'user'}.json`);
}
