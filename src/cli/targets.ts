// What `connect` and `disconnect` share: the ways to name a connection.
import type { Command } from 'commander';
import type { TargetRequest } from '../connect/targets.js';
import { parseHost } from '../hosts/table.js';
import { type PlanOptions, planOptions } from './consent.js';
import { collect } from './options.js';

export interface TargetOptions extends PlanOptions {
  project?: boolean;
  config?: string[];
  rulesFile?: string[];
}

export function targetOptions(command: Command): Command {
  return planOptions(
    command
      .option('--project', "this project's files, in place of the user's")
      .option('--config <file>', "another MCP client's file of mcpServers; repeatable", collect)
      .option('--rules-file <file>', 'any file of rules, for the rule alone; repeatable', collect),
  );
}

export function targetRequest(hosts: readonly string[], { project, config, rulesFile }: TargetOptions): TargetRequest {
  return {
    hosts: hosts.flatMap((typed) => typed.split(',').filter(Boolean)).map(parseHost),
    project,
    configs: config,
    rulesFiles: rulesFile,
  };
}
