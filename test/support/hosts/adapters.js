// For each real host: its program, what points it at the scripted model, and how its model calls a tool.
import os from 'node:os';
import path from 'node:path';

const MODULES = path.join(import.meta.dirname, '../../../.cache/hosts/node_modules');
const installed = (...parts) => path.join(MODULES, ...parts);

/** Each run has a network of its own, so the port is always free. */
export const MODEL_PORT = 18080;
const MODEL_URL = `http://127.0.0.1:${MODEL_PORT}`;

/** OpenCode's skill tool needs ripgrep, and Codex ships one. */
export const RIPGREP = installed(
  `@openai/codex-linux-${process.arch}/vendor/${os.machine()}-unknown-linux-musl/codex-path/rg`,
);

const inExec = (call) => ({ tool: 'exec', input: `text(await tools.${call})` });

export const ADAPTERS = {
  claude: {
    program: installed(`@anthropic-ai/claude-code-linux-${process.arch}/claude`),
    skills: '~/.claude/skills',
    env: {
      ANTHROPIC_BASE_URL: MODEL_URL,
      ANTHROPIC_API_KEY: 'unused',
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
      DISABLE_AUTOUPDATER: '1',
      DISABLE_TELEMETRY: '1',
    },
    settings: '~/.claude/settings.json',
    content: {},
    headless: (prompt) => ['-p', prompt, '--output-format', 'stream-json', '--verbose'],
    mcp: (server, tool, input) => ({ tool: `mcp__${server}__${tool}`, input }),
    shell: (command) => ({ tool: 'Bash', input: { command } }),
    skill: (name) => ({ tool: 'Skill', input: { skill: name } }),
  },
  codex: {
    program: installed('@openai/codex/bin/codex.js'),
    skills: '~/.agents/skills',
    env: { SCRIPTED_KEY: 'unused' },
    settings: '~/.codex/config.toml',
    content: `model_provider = "scripted"
check_for_update_on_startup = false

[analytics]
enabled = false

[feedback]
enabled = false

[model_providers.scripted]
name = "scripted"
base_url = "${MODEL_URL}/v1"
wire_api = "responses"
env_key = "SCRIPTED_KEY"
`,
    headless: (prompt) => ['exec', '--json', '--skip-git-repo-check', prompt],
    mcp: (server, tool, input) => inExec(`mcp__${server}__${tool}(${JSON.stringify(input)})`),
    shell: (cmd) => inExec(`exec_command(${JSON.stringify({ cmd })})`),
    // Codex has no tool for skills: its model reads the file.
    skill: (name) => ADAPTERS.codex.shell(`cat ~/.agents/skills/${name}/SKILL.md`),
  },
  gemini: {
    program: installed('@google/gemini-cli/bundle/gemini.js'),
    skills: '~/.gemini/skills',
    env: { GOOGLE_GEMINI_BASE_URL: MODEL_URL, GEMINI_API_KEY: 'unused', GEMINI_CLI_TRUST_WORKSPACE: 'true' },
    settings: '~/.gemini/settings.json',
    content: {
      model: { name: 'gemini-2.5-pro' },
      security: { auth: { selectedType: 'gemini-api-key' } },
      general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
      privacy: { usageStatisticsEnabled: false },
      telemetry: { enabled: false },
    },
    headless: (prompt) => ['-p', prompt, '--output-format', 'stream-json'],
    mcp: (server, tool, input) => ({ tool: `mcp_${server}_${tool}`, input }),
    shell: (command) => ({ tool: 'run_shell_command', input: { command } }),
    skill: (name) => ({ tool: 'activate_skill', input: { name } }),
  },
  opencode: {
    program: installed(`opencode-linux-${process.arch}/bin/opencode`),
    skills: '~/.config/opencode/skills',
    env: {
      OPENCODE_DISABLE_AUTOUPDATE: '1',
      OPENCODE_DISABLE_DEFAULT_PLUGINS: '1',
      OPENCODE_DISABLE_LSP_DOWNLOAD: '1',
      OPENCODE_DISABLE_MODELS_FETCH: '1',
      npm_config_offline: 'true',
    },
    settings: '~/.config/opencode/opencode.json',
    content: {
      // OpenCode writes this line into a file that lacks it.
      $schema: 'https://opencode.ai/config.json',
      model: 'scripted/model',
      enabled_providers: ['scripted'],
      provider: {
        scripted: {
          npm: '@ai-sdk/anthropic',
          options: { baseURL: `${MODEL_URL}/v1`, apiKey: 'unused' },
          models: { model: { limit: { context: 200_000, output: 8000 } } },
        },
      },
      autoupdate: false,
      share: 'disabled',
    },
    headless: (prompt) => ['run', prompt, '--format', 'json'],
    mcp: (server, tool, input) => ({ tool: `${server}_${tool}`, input }),
    shell: (command) => ({ tool: 'bash', input: { command, description: 'Runs a command' } }),
    skill: (name) => ({ tool: 'skill', input: { name } }),
  },
};
