// A green means that the command passed. Here one test breaks another in ways that a lucky pass could hide.
import {readFileSync} from 'node:fs'
import {delimiter, join} from 'node:path'
import {describe, expect, it} from 'vitest'
import {runAction} from '../support/bundle.ts'
import {folder, repository, tool} from '../support/folders.ts'
import {slowClock} from '../support/slow-clock.ts'

const PYTHON = `import os, pytest, secrets, shop
def first(name):
    path = os.path.join(os.environ["STATE"], name)
    seen = os.path.exists(path)
    open(path, "a").write("x")
    return not seen
`
const SWITCHES = 'def test_switches(): shop.CURRENCY[0] = "USD"\n'
const PAYS = 'def test_pays(): assert shop.CURRENCY == ["EUR"]\n'
const SLOW = 'def test_import(): open(os.environ["SLOW"], "a").write("x")\n'
const ONE_FLAKE = {verdict: 'pass', flaky: '1'}

const pythonFiles = tests => ({
  'shop.py': 'CURRENCY = ["EUR"]\n',
  'pytest.ini': '[pytest]\npythonpath = .\n',
  ...Object.fromEntries(Object.entries(tests).map(([name, source]) => [name, PYTHON + source]))
})

async function gate(workspace, inputs, {state = folder(), event} = {}) {
  const clock = slowClock({
    PATH: `${tool('pytest', 'bin')}${delimiter}${process.env.PATH}`,
    PYTEST_DISABLE_PLUGIN_AUTOLOAD: '1',
    PYTHONDONTWRITEBYTECODE: '1',
    STATE: state,
    ...(event && {GITHUB_EVENT_NAME: 'pull_request', GITHUB_REF: 'refs/pull/7/merge'})
  })
  const run = await runAction(workspace, {run: 'pytest', ...inputs}, {...clock, event})
  const verdicts = Object.fromEntries(run.result.tests.map(({name, verdict}) => [name, verdict]))
  return {...run, verdicts, count: name => readFileSync(join(state, name), 'utf8').length}
}

const pytest = (source, inputs) => gate(folder(pythonFiles({'test_a.py': source})), inputs)

describe('a victim blocks', () => {
  it.each(['pytest', 'make test', 'sh ./test.sh "$@"'])(
    'in a slow suite, with its polluter in another file, under `%s`',
    async run => {
      const tests = pythonFiles({'test_a.py': SWITCHES, 'test_b.py': PAYS, 'test_c.py': SLOW})
      const workspace = folder({...tests, Makefile: 'test:\n\tpytest\n', 'test.sh': 'pytest "$@"'})
      const {verdicts, log} = await gate(workspace, {run, runner: run.includes('$@') ? 'pytest' : ''})
      expect(verdicts, log).toEqual({test_pays: 'failed'})
    }
  )

  it('after a cold build', async () => {
    const run = await gate(
      folder({
        'go.mod': 'module example.com/shop\n\ngo 1.22\n',
        'cold.sh':
          '#!/bin/sh\ncase "$1 $2" in *" -V=full") ;; */link*) [ -s "$SLOW" ] || printf x > "$SLOW" ;; esac\nexec "$@"\n',
        'a_test.go': `package shop
import "testing"
var currency = "EUR"
func TestSwitch(t *testing.T) { currency = "USD" }
func TestPay(t *testing.T) { if currency != "EUR" { t.Fatalf("paid in %s", currency) } }`
      }),
      {run: 'go test -toolexec="$PWD/cold.sh" ./...'}
    )
    expect(run.verdicts, run.log).toEqual({TestPay: 'failed'})
  })

  it.each([
    ['a flake', 'assert not first("between")', {}],
    ['a quarantined failure', 'assert False', {quarantine: 'test_between'}]
  ])('where fail-fast stopped at %s between the two', async (_, body, inputs) => {
    const run = await pytest(`${SWITCHES}def test_between(): ${body}\n${PAYS}`, {run: 'pytest -x', ...inputs})
    expect([run.code, run.verdicts.test_pays], run.log).toEqual([1, 'failed'])
  })

  it('where its polluter flaked before it did harm', async () => {
    const run = await pytest(`def test_switches(): assert not first("it"); shop.CURRENCY[0] = "USD"\n${PAYS}`)
    expect(run.verdicts, run.log).toEqual({test_switches: 'flaky', test_pays: 'failed'})
  })

  it('though its message quotes random words', async () => {
    const word = '"".join(secrets.choice("abcdefghij") for _ in range(6))'
    const run = await pytest(
      `ROWS = []\ndef test_adds(): ROWS.extend(${word} for _ in range(9))\ndef test_empty(): assert ROWS == []\n`
    )
    expect(run.verdicts, run.log).toEqual({test_empty: 'failed'})
  })

  it('though history knows it as a flake with that very failure', async () => {
    const pays =
      'def test_pays():\n    ready = shop.CURRENCY == ["EUR"] and not first("it")\n    assert ready\ndef test_other(): pass\n'
    const [state, store] = [folder(), `file:${join(folder(), 'flakes.json')}`]
    const main = await gate(folder(pythonFiles({'test_b.py': pays})), {store}, {state})
    const event = {pull_request: {number: 7, head: {sha: 'b'.repeat(40), ref: 'topic', repo: {full_name: 'o/r'}}}}
    const change = await gate(folder(pythonFiles({'test_a.py': SWITCHES, 'test_b.py': pays})), {store}, {state, event})
    expect([main.verdicts, change.verdicts], change.log).toEqual([{test_pays: 'flaky'}, {test_pays: 'failed'}])
  })
})

describe('a polluter that cannot run twice', () => {
  const files = pythonFiles({'test_a.py': `def test_opens(): os.mkdir("us"); shop.CURRENCY[0] = "USD"\n${PAYS}`})

  it('can in a checkout, which is reset', async () => {
    expect((await gate(repository(files))).verdicts).toEqual({test_pays: 'failed'})
  })

  it('is otherwise set aside, and its victim has still only passed alone', async () => {
    const {result} = await gate(folder(files))
    expect(result).toMatchObject({
      assumed: [{code: 'cannot-run-twice'}],
      tests: [{name: 'test_pays', passedAlone: true}]
    })
  })
})

it('only retries a known flake of a slow suite', async () => {
  const workspace = folder(
    pythonFiles({'test_a.py': `def test_a(): assert not first("a")\ndef test_b(): first("b")\n${SLOW}`})
  )
  const store = `file:${join(folder(), 'flakes.json')}`
  const [unknown, known] = [await gate(workspace, {store}), await gate(workspace, {store})]
  expect([unknown.outputs, known.outputs]).toMatchObject([ONE_FLAKE, ONE_FLAKE])
  expect([unknown.count('b'), known.count('b')]).toEqual([2, 1])
})

it('passes a flake that needs the test before it', async () => {
  const pays = 'def test_pays():\n    if first("it"): raise TimeoutError("no answer")\n    assert CART\n'
  expect((await pytest(`CART = []\ndef test_adds(): CART.append(1)\n${pays}`)).outputs).toMatchObject(ONE_FLAKE)
})

it("runs nothing more once the runner's own retry has passed in place", async () => {
  const cold = 'TRIES = []\n@pytest.mark.flaky(reruns=2)\ndef test_a(): TRIES.append(1); assert len(TRIES) > 1\n'
  const run = await pytest(`${cold}def test_order(): first("order")\n`, {run: 'pytest -p pytest_rerunfailures'})
  expect([run.outputs, run.result.completeness, run.count('order')]).toMatchObject([ONE_FLAKE, 'verified', 1])
})

describe("a script's own retry", () => {
  const needs =
    'def test_a(): assert os.path.exists(os.environ["STATE"] + "/up") or os.environ.get("DB")\ndef test_b(): pass\n'

  it('excuses the failure', async () => {
    const run = await pytest(needs, {run: 'for try in 1 2; do pytest && break; touch "$STATE/up"; done'})
    expect([run.outputs, run.result.completeness], run.log).toMatchObject([{...ONE_FLAKE, total: '2'}, 'verified'])
  })

  it('is no run with other variables', async () => {
    expect((await pytest(needs, {run: 'pytest || true; DB=other pytest'})).outputs).toMatchObject({
      verdict: 'fail',
      failed: '1'
    })
  })
})
