import type { HostId } from '../hosts/host.js';
import { projectFolders } from '../library/project.js';
import { type Context, resolvePath } from '../store/context.js';
import { SkillwrightError } from '../store/errors.js';
import type { Target } from './connection.js';

export interface TargetRequest {
  hosts?: readonly HostId[];
  /** This project's files in place of the user's. */
  project?: boolean;
  /** The `mcpServers` files of other clients. */
  configs?: readonly string[];
  rulesFiles?: readonly string[];
}

export function projectOf(context: Context, { project }: TargetRequest): string | undefined {
  if (!project) return undefined;
  const [root] = projectFolders(context);
  if (root) return root;
  throw new SkillwrightError({
    code: 'no_project',
    message: `${context.cwd} is not in a project.`,
    hint: "Go to the project's folder, or leave out --project.",
  });
}

export function namedTargets(context: Context, request: TargetRequest): Target[] {
  const project = projectOf(context, request);
  const files = (typed: readonly string[] = []): string[] => [
    ...new Set(typed.map((file) => resolvePath(context, file))),
  ];
  return [
    ...[...new Set(request.hosts)].map((host) => ({ host, project })),
    ...files(request.configs).map((config) => ({ config })),
    ...files(request.rulesFiles).map((rulesFile) => ({ rulesFile })),
  ];
}
