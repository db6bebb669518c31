import { watchedFiles } from '../../library/config-files.js';
import { projectFolders } from '../../library/project.js';
import { tally } from '../../text/tally.js';
import { chartOf } from '../../upkeep/doctor/chart.js';
import { hostsToExamine, reportOn } from '../../upkeep/doctor/visibility.js';
import { patientsOn } from '../../upkeep/doctor/ward.js';
import type { Desk } from './desk.js';

/** The first part of the doctor's examination, which is ready long before the rest. */
export async function hosts(desk: Desk) {
  const { context } = desk;
  const library = desk.library();
  const patients = patientsOn((await chartOf(context, library)).patients, library);
  const setting = { context, files: watchedFiles(), projectFolders: projectFolders(context) };
  const reports = hostsToExamine(context).map((host) => reportOn(host, patients, setting));
  return {
    hosts: reports.map(({ skills, ...report }) => ({
      ...report,
      /** Of `counts`, those that cost the user nothing: a copy whose twin is loaded, say, or a sample inside another skill. */
      harmless: Object.fromEntries(tally(skills.filter(({ isProblem }) => !isProblem).map(({ verdict }) => verdict))),
      isLacking: report.counts['name-only'] > 0 || skills.some(({ isProblem }) => isProblem),
    })),
  };
}
