// Runs a workflow with act on Node 24, in a network namespace that has only loopback.
import {execFile} from 'node:child_process'
import {cpSync} from 'node:fs'
import {join} from 'node:path'
import {promisify} from 'node:util'
import {dist, project, tool} from '../support/folders.ts'
import {git} from '../support/git-server.ts'

/** For a repository's event.json. */
export const PULL_REQUEST = JSON.stringify({
  repository: {default_branch: 'main', full_name: 'o/r'},
  pull_request: {number: 7, base: {ref: 'main'}, head: {sha: 'b'.repeat(40), ref: 'topic', repo: {full_name: 'o/r'}}}
})

/** Makes a folder a repository that is the action itself, so that `uses: ./` finds it. */
export function commitWithAction(dir) {
  cpSync(dist, join(dir, 'dist'), {recursive: true})
  cpSync(join(project, 'action.yml'), join(dir, 'action.yml'))
  git(dir, 'init', '--quiet', '--initial-branch=main')
  git(dir, 'add', '--all')
  git(dir, 'commit', '--quiet', '--message', 'Start')
  return dir
}

/** Gives what act-in-namespace.ts prints. `bins` are folders with more programs for the job. */
export async function runAct(repository, bins = []) {
  const PATH = [tool('node24', 'env', 'bin'), ...bins, process.env.PATH, '/usr/sbin:/sbin'].join(':')
  const start = 'ip link set lo up && exec node --experimental-transform-types "$@"'
  const driver = [join(import.meta.dirname, 'act-in-namespace.ts'), repository, tool('workflows', 'env', 'bin', 'act')]
  const args = [process.getuid() === 0 ? '-n' : '-rn', 'sh', '-c', start, 'sh', ...driver]
  const {stdout} = await promisify(execFile)('unshare', args, {env: {...process.env, PATH}, maxBuffer: 2 ** 26})
  return JSON.parse(stdout)
}
