// Preloaded into the command, to spoil its write number $FAULT_AT. $FAULT says how:
// `kill` ends the process there, `full` fails that and every later write that needs room, and `count` lists the writes.
const fs = require('node:fs');
const { isMainThread } = require('node:worker_threads');

const { FAULT_AT, FAULT_LOG, FAULT_IN_WORKER } = process.env;
const isPassedOn = FAULT_IN_WORKER && isMainThread;
const FAULT = isPassedOn ? undefined : process.env.FAULT;
// Workers and the programs that it starts are left alone, unless $FAULT_IN_WORKER moves the fault to its workers.
if (!isPassedOn) delete process.env.FAULT;

const CONTENT = ['writeFileSync', 'appendFileSync'];
const NEED_ROOM = [...CONTENT, 'mkdirSync', 'mkdtempSync', 'cpSync', 'symlinkSync', 'linkSync'];
const OTHERS = ['renameSync', 'chmodSync', 'rmSync', 'rmdirSync', 'ftruncateSync'];
const real = { ...fs };
const writes = [];
let depth = 0;

/** Of several workers, the one whose writes match $FAULT_IN_WORKER lists them. */
const isChosenWorker = () => !isMainThread && new RegExp(FAULT_IN_WORKER).test(writes.join());

function spoil(name, [target, content, options]) {
  if (FAULT === 'full' && !NEED_ROOM.includes(name)) return;
  // A write that is cut short leaves its first half behind.
  if (CONTENT.includes(name)) real[name](target, content.slice(0, content.length >> 1), options);
  if (FAULT === 'kill') process.kill(process.pid, 'SIGKILL');
  const path = CONTENT.includes(name) ? undefined : target;
  throw Object.assign(new Error('ENOSPC: no space left on device'), { code: 'ENOSPC', syscall: name, path });
}

for (const name of FAULT ? [...NEED_ROOM, ...OTHERS] : []) {
  fs[name] = (...args) => {
    const changesNothing = name === 'mkdirSync' && fs.existsSync(args[0]);
    try {
      if (depth++ === 0 && !changesNothing && writes.push(`${name} ${args[0]}`) >= FAULT_AT) spoil(name, args);
      return real[name](...args);
    } finally {
      // A worker is stopped without warning, so the list cannot wait for the exit.
      if (FAULT === 'count' && depth === 1 && isChosenWorker()) real.writeFileSync(FAULT_LOG, JSON.stringify(writes));
      depth--;
    }
  };
}
if (FAULT === 'count' && isMainThread) process.on('exit', () => real.writeFileSync(FAULT_LOG, JSON.stringify(writes)));
