import {defineConfig} from 'vitest/config'

// bench/run.mjs has built the bundle already.
export default defineConfig({
  test: {
    include: ['bench/*.bench.ts'],
    testTimeout: 1_800_000,
    hookTimeout: 1_800_000,
    execArgv: ['--expose-gc'],
    fileParallelism: false,
    disableConsoleIntercept: true
  }
})
