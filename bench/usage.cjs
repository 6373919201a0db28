// Preloaded into a measured process: leaves its CPU time and peak memory in the file $BENCH_USAGE.
const {existsSync, readFileSync, writeFileSync} = require('node:fs')

const file = process.env.BENCH_USAGE
// Its own children and threads are not to write there.
delete process.env.BENCH_USAGE

if (file) {
  process.on('exit', () => {
    const {userCPUTime, systemCPUTime, maxRSS} = process.resourceUsage()
    // On Linux, maxRSS starts from the size of the process that forked this one.
    const status = existsSync('/proc/self/status') ? readFileSync('/proc/self/status', 'utf8') : ''
    const kibibytes = Number(/VmHWM:\s*(\d+)/.exec(status)?.[1] ?? maxRSS)
    const usage = {cpu: (userCPUTime + systemCPUTime) / 1e6, wall: process.uptime(), mebibytes: kibibytes / 1024}
    writeFileSync(file, JSON.stringify(usage))
  })
}
