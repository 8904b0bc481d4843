// Loaded before a command, with FAULT=kill:N or full:N. At its Nth change to the disk the process is killed, or the disk
// is full from then on. A write is first half made. With FAULT=count, the number of changes goes to the file $FAULT_COUNT.
const fs = require('node:fs')

const [kind, at] = process.env.FAULT.split(':')
const NEEDS_SPACE = ['writeFileSync', 'appendFileSync', 'copyFileSync', 'linkSync', 'mkdirSync']
const { writeFileSync } = fs
let [changes, depth] = [0, 0]

for (const name of [...NEEDS_SPACE, 'fsyncSync', 'renameSync', 'rmSync', 'truncateSync']) {
  const real = fs[name]
  fs[name] = (...args) => {
    // Node's own functions call one another, and the cache of compiled code is no part of the work.
    const counts = depth++ === 0 && !`${args[0]}`.includes('.cache')
    try {
      const strikes = counts && ++changes >= Number(at) && (kind === 'kill' || NEEDS_SPACE.includes(name))
      if (!strikes) return real(...args)
      if (/^(write|append)File/.test(name)) real(args[0], args[1].slice(0, args[1].length / 2), args[2])
      if (kind === 'kill') process.kill(process.pid, 'SIGKILL')
      throw Object.assign(new Error('ENOSPC: no space left on device'), { code: 'ENOSPC', errno: -28, syscall: name })
    } finally {
      depth--
    }
  }
}

if (kind === 'count') process.on('exit', () => writeFileSync(process.env.FAULT_COUNT, `${changes}`))
