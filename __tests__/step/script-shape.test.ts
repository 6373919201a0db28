import {expect, it} from 'vitest'
import {runnerContext} from '../../src/step/commands.ts'
import {takesArguments} from '../../src/step/script-shape.ts'
import {folder} from '../support/folders.ts'

const cwd = folder({'a.test.js': '', 'b.test.js': ''})
const host = {testEnv: {PATH: process.env.PATH, HOME: '/home/u', FLAGS: '-p -v'}, work: cwd}
const {expand} = runnerContext({cwd, shell: 'bash', reports: []}, host)

it.each([
  ['# run it\ngo test \\\n  -run "A|B" ./...\n', ['go', 'test', '-run', 'A|B', './...'], {}],
  ['A=1 B="$FLAGS" ginkgo $FLAGS "$@" ~/e2e', ['ginkgo', '-p', '-v', '/home/u/e2e'], {A: '1', B: '-p -v'}],
  ['env A=x=y pytest -k $(echo one)', ['pytest', '-k', 'one'], {A: 'x=y'}],
  ["mocha *.test.js '*.js' {c,d} '' a\\ b", ['mocha', 'a.test.js', 'b.test.js', '*.js', 'c', 'd', '', 'a b'], {}],
  ['EMPTY= make test V=1', ['make', 'test', 'V=1'], {EMPTY: ''}]
])('expands %j as the shell does', async (script, argv, env) => {
  expect(await expand(script)).toEqual({argv, env})
})

it.each(['a && b', 'a | b', 'a; b', 'a\nb', 'a > log', 'a &', '! a', '(a)', 'A=1', 'a "open', ''])(
  'takes %j for more than one command',
  async script => {
    expect(await expand(script)).toBeUndefined()
  }
)

it.each([
  ['hack/e2e.sh "$@"', true],
  ['cd e2e\nif true; then ginkgo "${@}" .; fi', true],
  [`echo "it's" && run "$@" --name 'x'`, true],
  ['ginkgo .  # add "$@" later', false],
  ['retry() { "$@" || "$@"; }\nretry make test', false],
  ['set -- -v ./...\ngo test "$@"', false],
  ['set -eu -- -v "$@"; go test "$@"', true],
  [`find . -exec sh -c 'run "$@"' _ {} +`, false]
])('sees whether %j passes its arguments on', (script, expected) => {
  expect(takesArguments(script)).toBe(expected)
})
