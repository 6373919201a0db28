// go.mod and go.sum for __tests__/real/fixtures/races, whose modules are then in Go's caches. It needs the `kubernetes` tools to run.
import {cpSync, writeFileSync} from 'node:fs'
import {join} from 'node:path'

export default ({dir, run}) => {
  cpSync(new URL('../../__tests__/real/fixtures/races', import.meta.url), dir, {recursive: true})
  writeFileSync(
    join(dir, 'go.mod'),
    'module example.com/races\n\ngo 1.24\n\nrequire sigs.k8s.io/controller-runtime v0.22.4\n'
  )
  run(['go', 'mod', 'tidy'])
  run(['go', 'test', '-c', '-vet=off', '-o', 'races.test'])
}
