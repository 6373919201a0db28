import {captureProcess, type ProcessRequest, succeeded} from './process.ts'

const TIMEOUT_MS = 120_000

/** What git prints in a checkout of the user's, untrimmed; undefined if it fails. It leaves the index alone. */
export async function askGit(
  args: readonly string[],
  {cwd, env, input, signal}: Pick<ProcessRequest, 'cwd' | 'env' | 'input' | 'signal'>
): Promise<string | undefined> {
  // In a job's container, the checkout often belongs to another user.
  const argv = ['git', '--no-optional-locks', '-c', 'safe.directory=*', ...args]
  const {exit, stdout} = await captureProcess({argv, cwd, env, input, signal, timeoutMs: TIMEOUT_MS})
  return succeeded(exit) ? stdout : undefined
}
