// Parses scripts without running them. An interpreter only ever gets a script as text on its standard input.
import { type SpawnSyncReturns, spawnSync } from 'node:child_process';
import path from 'node:path';
import type { Context } from '../store/context.js';
import { messageOf } from '../store/errors.js';
import type { Script, Syntax } from './scripts.js';

const TIMEOUT_MS = 60_000;
const PYTHON_PARSER = `
import ast, json, sys
def fault(text):
    try:
        ast.parse(text)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        reason = getattr(error, "msg", None) or repr(error)
        return {"message": "%s (Python %d.%d)" % (reason, *sys.version_info[:2]), "line": getattr(error, "lineno", None) or 1}
print(json.dumps([fault(text) for text in json.loads(sys.stdin.buffer.read())]))`;

function ask({ env, cwd }: Context, program: string, args: string[], input: string): SpawnSyncReturns<string> {
  // A start-up file named in the environment, or a program in a stranger's project, must not run.
  const { BASH_ENV: _bash, ENV: _sh, ...rest } = env;
  return spawnSync(program, args, {
    input,
    env: rest,
    cwd: path.parse(cwd).root,
    encoding: 'utf8',
    timeout: TIMEOUT_MS,
  });
}

function checkPython(context: Context, scripts: readonly Script[]): Syntax[] {
  const input = JSON.stringify(scripts.map(({ page }) => page.text));
  for (const program of ['python3', 'python', 'py']) {
    const { status, stdout } = ask(context, program, ['-I', '-S', '-W', 'ignore', '-c', PYTHON_PARSER], input);
    if (status === 0 && stdout.startsWith('['))
      return (JSON.parse(stdout) as Syntax['fault'][]).map((fault) => ({ fault: fault ?? undefined }));
  }
  return scripts.map(() => ({ unchecked: 'Python 3' }));
}

function checkShell(context: Context, shell: 'bash' | 'zsh', { page }: Script): Syntax {
  const options = shell === 'bash' ? ['--norc', '-O', 'extglob'] : ['-f'];
  // Carriage returns have a rule of their own, with a clearer message than the shell's.
  const { status, stderr } = ask(context, shell, [...options, '-n'], page.text.replaceAll('\r\n', '\n'));
  if (status === null) return { unchecked: shell };
  if (status === 0) return {};
  const [, line = '1', message = stderr.trim()] = /(?:line |:)(\d+): (.*)/.exec(stderr) ?? [];
  return { fault: { message, line: Number(line) } };
}

async function checkJavaScript({ route, page }: Script): Promise<Syntax> {
  const { parse } = await import('acorn');
  const kinds = (['module', 'commonjs'] as const).filter(
    (kind) => !route.endsWith(kind === 'module' ? '.cjs' : '.mjs'),
  );
  let furthest = { message: '', offset: -1 };
  for (const sourceType of kinds) {
    try {
      parse(page.text, { ecmaVersion: 'latest', sourceType });
      return {};
    } catch (error) {
      // The reading that got further is the one that the author meant.
      const offset = (error as { pos?: number }).pos ?? 0;
      if (offset > furthest.offset) furthest = { message: messageOf(error).replace(/ \(\d+:\d+\)$/, ''), offset };
    }
  }
  return { fault: { message: furthest.message, line: page.positionOf(furthest.offset).line } };
}

/** Gives each script its `syntax`. All the Python goes to one process. */
export async function checkSyntax(context: Context, scripts: readonly Script[]): Promise<void> {
  const python = scripts.filter(({ language }) => language === 'python');
  const verdicts = python.length > 0 ? checkPython(context, python) : [];
  for (const [place, script] of python.entries()) script.syntax = verdicts[place];
  for (const script of scripts) {
    const { language } = script;
    if (language === 'javascript') script.syntax = await checkJavaScript(script);
    else if (language === 'bash' || language === 'zsh') script.syntax = checkShell(context, language, script);
  }
}
