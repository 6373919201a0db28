import {describe, expect, it} from 'vitest'
import {isOn, joinArguments} from '../../../src/command/flags.ts'
import {launched} from '../../../src/command/launchers.ts'
import {driverBehind} from '../../../src/places/script-arguments.ts'
import {invocationOf, readGoTest} from '../../../src/runners/go/command.ts'
import {formIn, readGinkgoCommand, withFlags, without} from '../../../src/runners/go/ginkgo/command.ts'
import {checksAfterSuccess} from '../../../src/runners/go/sources.ts'
import {folder} from '../../support/folders.ts'

const words = line => line.split(' ')

describe('a go test command', () => {
  it.each([
    ['go test -run X ./a ./b -v', './a ./b', '-run X -v'],
    ['go test -tags e2e -race', '', '-tags e2e -race'],
    ['go test ./a -context prod -args b', './a', '-context prod -args b'],
    ['go test -context prod', '', '-context prod'],
    ['go -C sub test -test.timeout 1h ./...', './...', '-test.timeout 1h']
  ])('%s has its packages told from its flags', (line, packages, flags) => {
    const test = readGoTest(words(line))
    expect([test.packages.join(' '), joinArguments(test.flags).join(' ')]).toEqual([packages, flags])
  })

  it.each(['go build ./...', 'go test -c ./a', 'go test -fuzz X', 'cargo test'])('%s runs no tests', line => {
    expect(readGoTest(words(line))).toBeUndefined()
  })

  it('keeps -C first, and lets the last switch win', () => {
    const {head, flags} = readGoTest(words('go test -C sub -failfast -v -failfast=false'))
    expect([head.join(' '), isOn(flags, 'failfast'), isOn(flags, 'v')]).toEqual(['go -C sub test', false, true])
  })

  it("does not take the tests' own flags for those of Go", () => {
    const {flags} = readGoTest(words('go test -v ./a -args -v=0 -n 3 --parallel -test.failfast'))
    expect([isOn(flags, 'v'), isOn(flags, 'failfast')]).toEqual([true, true])
  })

  it('has the flags that `go env -w` has set', async () => {
    const command = {argv: words('go test'), env: {}}
    const context = {env: {}, probe: async () => ({stdout: '-failfast\n'})}
    expect(isOn((await invocationOf(readGoTest(command.argv), command, context)).flags, 'failfast')).toBe(true)
  })

  it.each([
    ['go run -mod mod github.com/onsi/ginkgo/v2/ginkgo@v2.22.0 -v', 'ginkgo'],
    ['go tool gotestsum -v', 'gotestsum'],
    ['go run ./vendor/gotest.tools/gotestsum/ -v', 'gotestsum'],
    ['bin/ginkgo -v', 'ginkgo']
  ])('%s starts %s', (line, program) => {
    expect(launched(words(line))).toEqual({head: words(line).slice(0, -1), program, args: ['-v']})
  })
})

describe('a Ginkgo command', () => {
  const read = (line, stdout, cwd = '/') =>
    readGinkgoCommand(
      {argv: words(line), env: {}},
      {cwd, env: {}, probe: async () => ({exit: {kind: 'exited', code: 0}, stdout, stderr: ''})}
    )

  it("loses a flag on both sides of --, and keeps the suite's own", async () => {
    const command = await read('ginkgo run -p --focus a ./e2e -- -ginkgo.focus b --focus c', 'Ginkgo Version 2.9.0')
    expect(withFlags(without(command, 'focus'), ['seed=1']).join(' ')).toBe('ginkgo run --seed=1 -p ./e2e -- --focus c')
  })

  it('asks the CLI for its version, and leaves its other commands alone', async () => {
    expect(await read('bin/ginkgo-v1.16.5 -r', 'Ginkgo Version 1.16.5')).toMatchObject({form: 'cli', major: 1})
    expect(await read('ginkgo build ./e2e', 'Ginkgo Version 2.9.0')).toBeUndefined()
  })

  it('is go test only where every package has Ginkgo', async () => {
    const suite = 'm/a\t/m/a\ttesting github.com/onsi/ginkgo/v2\n'
    expect(await read('go test ./...', suite)).toMatchObject({form: 'go-test', major: 2, dirs: ['/m/a']})
    expect(await read('go test ./...', `${suite}m/b\t/m/b\ttesting\n`)).toBeUndefined()
  })

  it('is a binary only if that holds Ginkgo', async () => {
    const cwd = folder({'e2e.test': '\0github.com/onsi/ginkgo/v2.RunSpecs\0', 'unit.test': '\0testing.tRunner\0'})
    expect(await read('./e2e.test', '', cwd)).toMatchObject({form: 'binary', major: 2})
    expect(await read('./unit.test', '', cwd)).toBeUndefined()
  })

  it.each([
    ['"${GINKGO}" "$@" ./e2e.test -- -ginkgo.v', 'cli'],
    ['make e2e ARGS="$@"', 'cli'],
    ['./e2e.test "$@"', 'binary'],
    ['"$E2E" -ginkgo.v "$@"', 'binary'],
    ['go test ./e2e \\\n  "$@"', 'go-test']
  ])('in a script file, %s', async (line, form) => {
    const cwd = folder({'e2e.sh': `# go test "$@" would do too\ngo test ./unit\n${line}\n`})
    const forms = []
    const runner = {bareCommand: () => [], parse: async (_, {scriptLines}) => void forms.push(formIn(scriptLines))}
    await driverBehind('bash e2e.sh "$@"', runner, {cwd})
    expect(forms).toEqual([form])
  })
})

it.each([
  ['os.Exit(m.Run())', false],
  ['if len(hosts) == 0 { os.Exit(1) }\ncode := m.Run()\ndown()\nos.Exit(code)', false],
  ['code := m.Run()\nif code == 0 && low() { code = 1 }\nos.Exit(code)', true],
  ['goleak.VerifyTestMain(m)', true]
])('TestMain with %j checks only after a success: %s', (body, checks) => {
  const source = `package a\nfunc TestMain(m *testing.M) {\n${body}\n}\nfunc other() bool { return n == 0 }\n`
  expect(checksAfterSuccess(source)).toBe(checks)
})
