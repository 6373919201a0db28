// examples/operator, unedited, under act on Node 24. Its `kind` is a real control plane with no nodes.
import {execFileSync} from 'node:child_process'
import {cpSync, readFileSync} from 'node:fs'
import {join} from 'node:path'
import {expect, it} from 'vitest'
import {parse, stringify} from 'yaml'
import {folder, project, tool} from '../support/folders.ts'
import {commitWithAction, PULL_REQUEST, runAct} from './act.ts'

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
  const cwd = folder({'.github/workflows/e2e.yml': stringify(workflow), 'event.json': PULL_REQUEST})
  cpSync(example, cwd, {recursive: true, force: false})
  commitWithAction(cwd)

  const bin = folder({kind: KIND})
  const run = await runAct(cwd, [bin, tool('kubernetes', 'env', 'bin')])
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
