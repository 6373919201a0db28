// examples/operator, unedited, under act on Node 24. Its `kind` is a real control plane with no nodes.
import {execFile, execFileSync} from 'node:child_process'
import {cpSync, readFileSync} from 'node:fs'
import {join} from 'node:path'
import {promisify} from 'node:util'
import {expect, it} from 'vitest'
import {parse, stringify} from 'yaml'
import {dist, folder, project, tool} from '../support/folders.ts'
import {git} from '../support/git-server.ts'

const example = join(project, 'examples/operator')
const KIND = `#!/bin/sh
here=$(dirname "$0")
case $1 in create | delete) echo "$1" >> "$here/calls" ;; *) exit 1 ;; esac
if [ "$1" = delete ]; then exec kill "$(cat "$here/pid")"; fi
TEST_SCRATCH="$here" node ${join(project, '__tests__/support/kind.ts')} > "$here/log" 2>&1 &
echo $! > "$here/pid"
until [ -s "$KUBECONFIG" ]; do kill -0 $! || { cat "$here/log"; exit 1; }; sleep 0.1; done
`

it('excuses the flake on one cluster, and keeps what that cluster saw', async () => {
  const workflow = parse(readFileSync(join(example, '.github/workflows/e2e.yml'), 'utf8'))
  const [checkout, , step] = workflow.jobs.e2e.steps
  // There is no network to set Go up with, so the job uses this machine's Go and its caches.
  const caches = JSON.parse(execFileSync('go', ['env', '-json', 'GOCACHE', 'GOMODCACHE'], {encoding: 'utf8'}))
  // With this seed, the first rollout is slow and the next ten are not.
  const env = {...caches, GOPROXY: 'off', GREETER_SEED: '137'}
  Object.assign(workflow.jobs.e2e, {env, steps: [checkout, {...step, uses: './'}]})
  const event = {
    repository: {default_branch: 'main', full_name: 'o/r'},
    pull_request: {number: 7, base: {ref: 'main'}, head: {sha: 'b'.repeat(40), ref: 'topic', repo: {full_name: 'o/r'}}}
  }
  const cwd = folder({'.github/workflows/e2e.yml': stringify(workflow), 'event.json': JSON.stringify(event)})
  cpSync(example, cwd, {recursive: true, force: false})
  cpSync(dist, join(cwd, 'dist'), {recursive: true})
  cpSync(join(project, 'action.yml'), join(cwd, 'action.yml'))
  git(cwd, 'init', '--quiet', '--initial-branch=main')
  git(cwd, 'add', '--all')
  git(cwd, 'commit', '--quiet', '--message', 'Start')

  const bin = folder({kind: KIND})
  const PATH = [
    bin,
    tool('node24', 'env', 'bin'),
    tool('kubernetes', 'env', 'bin'),
    process.env.PATH,
    '/usr/sbin:/sbin'
  ]
  const driver = [join(project, '__tests__/real/act-in-namespace.ts'), cwd, tool('workflows', 'env', 'bin', 'act')]
  const {stdout} = await promisify(execFile)(
    'unshare',
    [
      process.getuid() === 0 ? '-n' : '-rn',
      'sh',
      '-c',
      'ip link set lo up && exec node --experimental-transform-types "$@"',
      'sh',
      ...driver
    ],
    {env: {...process.env, PATH: PATH.join(':')}, maxBuffer: 2 ** 26}
  )
  const run = JSON.parse(stdout)
  expect(run.code, run.log).toBe(0)
  expect(run.log).toContain('3 tests: 2 passed, 1 flaky')
  expect(run.log).toMatch(/caught 1 +go test \.\/cmd[\s\S]*caught 2 .* in test\/e2e/)
  expect(run.log).toContain('Checking that the operator is still running')
  expect(readFileSync(join(bin, 'calls'), 'utf8')).toBe('create\ndelete\n')
  expect(run.log).not.toContain('The output is lost')
  expect(run.store).toContain('a Greeting greets by name')
  expect(run.comments).toEqual([expect.stringContaining('greets by name')])
  const zip = run.zips.find(name => name.includes('flakegate-evidence'))
  expect(readFileSync(zip, 'latin1')).toMatch(/clusters\/kind-example\/[\w./-]*greeting/i)
})
