import {spawnSync} from 'node:child_process'
import {expect, it} from 'vitest'
import {leadToHooks} from '../../src/places/catch/step-text.ts'
import {folder} from '../support/folders.ts'

const says = word => `#!/bin/sh\necho ${word} "$@"\n`
const home = folder({front: '#!/bin/sh\necho front\nexec "$@"\n', 'bin/go': says('shim')})
const cwd = folder({'real/go': says('real'), 'own/go': says('own'), 'own/make': says('make')})
const shims = {home, names: ['go', 'pytest']}

it.each([
  'go test ./... | tee log; make',
  'command -v go >/dev/null || exit 1',
  "export PATH=x:$PATH; echo go test; cat <<'EOF'\ngo test\nEOF",
  'PATH=x:$PATH; go vet $?',
  'readonly PATH; command -v go',
  'if then ./go test'
])('leaves %j as it is', script => {
  expect(leadToHooks(script, shims)).toBe(script)
})

it.each([
  ['own/go test', 'front own test'],
  ['"$(command -v go)" test', 'front real test'],
  ['PATH=$PWD/own:$PATH; A=1 go test && make', 'front own test front make'],
  ['PATH=$PWD/own:$PATH; echo "[$(go a)]" `go b`', '[front own a] front own b'],
  ['go() { echo mine; }; PATH=$PWD/own:$PATH; go test', 'mine'],
  ['pytest 2>/dev/null || echo $?', '127'],
  ['for name in go; do command -v $name; done; go', `${cwd}/real/go shim`],
  ['PATH=$PWD/own; command -v go', `${cwd}/own/go`]
])('runs %j with its meaning', (script, printed) => {
  const env = {PATH: `${home}/bin:${cwd}/real`, FLAKEGATE_EXEC: 'set'}
  for (const shell of ['/bin/bash', '/bin/sh']) {
    const {stdout} = spawnSync(shell, ['-ec', leadToHooks(script, shims)], {
      cwd,
      env,
      encoding: 'utf8',
      stdio: ['ignore']
    })
    expect(stdout.trim().replace(/\s+/g, ' '), shell).toBe(printed)
  }
})
