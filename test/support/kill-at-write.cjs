// Preloaded into the command: kills it outright just before its Nth write to the disk, N being $KILL_AT_WRITE.
const fs = require('node:fs');

const WRITES = [
  'writeFileSync',
  'writeSync',
  'renameSync',
  'mkdirSync',
  'chmodSync',
  'rmSync',
  'rmdirSync',
  'cpSync',
  'symlinkSync',
  'linkSync',
];
let left = Number(process.env.KILL_AT_WRITE);

for (const name of WRITES) {
  const write = fs[name];
  fs[name] = (...args) => {
    if (--left === 0) process.kill(process.pid, 'SIGKILL');
    return write(...args);
  };
}
