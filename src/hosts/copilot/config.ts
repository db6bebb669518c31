import path from 'node:path';
import { stringsAt } from '../../files/data.js';
import { type ConfigReader, rootsAt, switchAll } from '../config.js';
import { copilot } from './host.js';

/** What `copilot skill disable` and `copilot skill add` write. */
export const readCopilotConfig: ConfigReader = (context, files) => {
  const settings = files.read(path.join(copilot.home(context), 'settings.json'), 'json');
  return {
    switches: switchAll(stringsAt(settings, 'disabledSkills'), 'off'),
    roots: rootsAt(context, stringsAt(settings, 'skillDirectories')),
  };
};
