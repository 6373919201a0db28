// The suite in real/fixtures/races, as a user would provoke it.
import {execFileSync} from 'node:child_process'
import {cpSync} from 'node:fs'
import {join} from 'node:path'
import {runCli} from './bundle.ts'
import {folder, project, tool} from './folders.ts'

/** Builds it. Gives a function that runs a command of the CLI on its binary, and gives what `--json` prints. */
export function buildRaces(programs = tool('kubernetes', 'env', 'bin')) {
  const dir = folder()
  cpSync(join(project, '__tests__/real/fixtures/races'), dir, {recursive: true})
  for (const name of ['go.mod', 'go.sum']) cpSync(tool('races', name), join(dir, name))
  execFileSync('go', ['test', '-c', '-vet=off', '-ldflags=-s -w', '-o', 'races.test'], {cwd: dir})
  const env = {HOME: folder(), TMPDIR: folder(), KUBEBUILDER_ASSETS: programs}
  return async (...args) => {
    const {stdout, stderr} = await runCli(dir, [...args, '--json', '--', './races.test'], env)
    if (!stdout) throw new Error(stderr)
    return {...JSON.parse(stdout), progress: stderr}
  }
}
