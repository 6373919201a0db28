// What a green Go run proves, and the files and names that it leaves.
import {readFileSync} from 'node:fs'
import {join} from 'node:path'
import {describe, expect, it} from 'vitest'
import {startAction} from '../support/bundle.ts'
import {tool} from '../support/folders.ts'
import {compile, goPackage, goWorkspace} from '../support/go-workspace.ts'
import {slowClock} from '../support/slow-clock.ts'
import {gate} from './scenarios.ts'

const verdicts = run => run.result.tests.map(({name, verdict}) => `${verdict} ${name}`)
const test = (name, does = 'pass') => `func Test${name}(t *testing.T) { step(t, "${name}", "${does}") }\n`
const subtest = (key, does = 'pass') => `t.Run("${key}", func(t *testing.T) { step(t, "${key}", "${does}") })`

async function judge(files, inputs) {
  const space = goWorkspace(files)
  return {...(await gate({...space, inputs})), read: name => readFileSync(join(space.workspace, name), 'utf8')}
}

describe('the files after a flake', () => {
  const shop = {
    ...goPackage(
      'a',
      `func TestPay(t *testing.T) { if does("pay", "flake") { t.Fatal("once") }; Pay() }
      \nfunc TestPrice(t *testing.T) { Price() }`
    ),
    'a/shop.go': 'package tests\nfunc Price() int { return 1 }\nfunc Pay() int { return 2 }\n'
  }
  const check = 'go tool cover -func=c.out | grep "^total.*100.0%"'

  it.each([
    {run: 'go test -failfast -coverprofile c.out ./...'},
    {run: `go test -coverprofile c.out ./...\n${check}`},
    {run: 'true && go test "$@" -coverprofile c.out ./...', runner: 'go'}
  ])("hold the confirmation's coverage: $run", async inputs => {
    const seen = await judge(shop, inputs)
    expect(seen.outputs, seen.log).toMatchObject({verdict: 'pass', flaky: '1'})
    expect(seen.read('c.out').match(/ [01]$/gm)).toEqual([' 1', ' 1'])
  })

  it("hold the confirmation's reports of gotestsum", async () => {
    const seen = await judge(shop, {run: 'gotestsum --junitfile r.xml --jsonfile e.json'})
    expect(seen.result, seen.log).toMatchObject({verdict: 'pass', completeness: 'verified'})
    for (const text of [seen.read('r.xml'), seen.read('e.json')]) {
      expect([text.includes('TestPrice'), text.includes('once')]).toEqual([true, false])
    }
  })

  it.each(['go test -v -shuffle on', 'gotestsum -f standard-verbose -- -shuffle=on', 'GOFLAGS=-shuffle=on go test -v'])(
    'hold the coverage of a confirmation that keeps the order of every package: %s',
    async start => {
      const files = {...shop, ...goPackage('b', test('B', 'flake')), ...goPackage('c', test('C'))}
      const seen = await judge(files, {run: `${start} -coverprofile c.out ./...`})
      expect(seen.outputs, seen.log).toMatchObject({verdict: 'pass', flaky: '2'})
      const seeds = seen.log.match(/^-test.shuffle \d+$/gm)
      expect([seeds.length, new Set(seeds).size], seen.log).toEqual([8, 1])
      expect(seen.read('c.out').match(/ [01]$/gm)).toEqual([' 1', ' 1'])
    }
  )

  it("hold none of a narrow rerun's, though only the suite knows of them", async () => {
    const source = `func TestFeatures(t *testing.T) {
      text := ""
      for _, name := range []string{"hosts", "paths"} {
        t.Run(name, func(t *testing.T) { text += name + " "; if name == "paths" { step(t, name, "flake") } })
      }
      os.WriteFile("features.txt", []byte(text), 0o644)
    }`
    const seen = await judge(goPackage('a', source, ['os']), {run: 'go test ./...', confirm: 'never'})
    expect([seen.outputs.flaky, seen.read('a/features.txt')], seen.log).toEqual(['1', 'hosts paths '])
  })
})

describe('a failure that passes alone', () => {
  it('blocks where the runtime found a race on a map', async () => {
    const source = `func TestStock(t *testing.T) {
      if !does("stock", "flake") { return }
      runtime.GOMAXPROCS(4)
      stock := map[int]int{}
      for n := 0; n < 4; n++ { go func() { for i := 0; ; i++ { stock[i%1000]++ } }() }
      select {}
    }`
    const seen = await judge(goPackage('a', source, ['runtime']), {run: 'go test ./...'})
    expect([verdicts(seen), seen.ran], seen.log).toEqual([['failed TestStock'], {stock: 1}])
    expect(seen.result.tests[0].attempts[0].message).toContain('concurrent map writes')
  })

  it("blocks where a slow package's tests add up to more than -timeout", async () => {
    const source = `var busy bool
      \nfunc TestImport(t *testing.T) { busy = true; os.WriteFile(os.Getenv("SLOW"), []byte("x"), 0o644) }
      \nfunc TestExport(t *testing.T) { if busy { time.Sleep(time.Hour) } }`
    const {workspace, env} = goWorkspace(goPackage('a', source, ['os', 'time']))
    const seen = await gate({workspace, ...slowClock(env), inputs: {run: 'go test -timeout 3s ./...', retries: 1}})
    expect(verdicts(seen), seen.log).toEqual(['failed TestExport'])
  })

  it('blocks where two tests collide, and the other one loses in the confirmation', async () => {
    const source = `var round = os.Getenv("FLAKEGATE_ATTEMPT")
      \nfunc serve(t *testing.T, loses bool) {
        t.Parallel()
        if loses && flag.Lookup("test.run").Value.String() == "" { t.Fatal("address already in use") }
      }
      \nfunc TestCart(t *testing.T) { serve(t, round == "1") }
      \nfunc TestStock(t *testing.T) { serve(t, round != "1") }`
    const seen = await judge(goPackage('a', source, ['flag', 'os']), {run: 'go test ./...'})
    expect(seen.outputs.verdict, seen.log).toBe('fail')
  })
})

describe("a script's own second try", () => {
  it('makes up for a failed TestMain', async () => {
    const main =
      'func TestMain(m *testing.M) { if _, err := os.Stat("up"); err != nil { os.Exit(1) }; os.Exit(m.Run()) }'
    const run = 'for try in 1 2; do go test ./... && exit; touch a/up; done; exit 1'
    const seen = await judge(goPackage('a', test('A') + main, ['os']), {run})
    expect(verdicts(seen), seen.log).toEqual(['flaky TestMain'])
  })

  it.each([
    ['pass', '-v -count=1'],
    ['fail', '-run TestA']
  ])('gives %s after a build error, with %s', async (verdict, flags) => {
    const files = goPackage('a', `${test('A')}func TestB(t *testing.T) { generated() }`)
    const generate = "printf 'package tests\\nfunc generated() {}' > a/generated.go"
    const seen = await judge(files, {run: `go test ./... || { ${generate}; go test ${flags} ./...; }`})
    expect(seen.outputs.verdict, seen.log).toBe(verdict)
  })
})

describe('gotestsum by path, with reruns of its own', () => {
  const run = `true\n${tool('go', 'bin', 'gotestsum')} --rerun-fails=2 --packages=./... -- -count=1`

  it('passes a test that passes only in those', async () => {
    const source = 'func TestLate(t *testing.T) { if does("late", "pass"); ran("late") < 3 { t.Fatal("not ready") } }'
    const seen = await judge(goPackage('a', source), {run, retries: 1})
    expect([seen.outputs.verdict, verdicts(seen)], seen.log).toEqual(['pass', ['flaky TestLate']])
  })

  it('blocks a test that another always breaks', async () => {
    const source = `var broken bool
      \nfunc TestBreaks(t *testing.T) { broken = true }
      \nfunc TestPays(t *testing.T) { if broken { t.Fatal("broken") } }`
    const seen = await judge(goPackage('a', source), {run, retries: 1})
    expect(seen.outputs.verdict, seen.log).toBe('fail')
  })
})

it('gives tests that are run by file the ids of their packages, and still matches their old entries', async () => {
  const files = {...goPackage('cron', test('Same', 'flake')), ...goPackage('queue', test('Same') + test('Old', 'fail'))}
  const seen = await judge(files, {
    run: 'for dir in cron queue; do go test "$dir"/*_test.go; done',
    quarantine: 'command-line-arguments::TestOld'
  })
  expect(seen.result.tests.map(({id, verdict}) => `${verdict} ${id}`).sort(), seen.log).toEqual([
    'flaky example.com/shop/cron::TestSame',
    'quarantined example.com/shop/queue::TestOld'
  ])
})

describe('a parent with lines of its own, beside a flaky subtest', () => {
  const helpers = `package kit
import "testing"
type Writer struct{ T *testing.T }
func (w Writer) Write(p []byte) (int, error) {
	w.T.Logf("%s", p)
	return len(p), nil
}
func Announce(t *testing.T, text string) {
	t.Helper()
	t.Log(text)
}
func Verify(t *testing.T, broken bool) {
	t.Helper()
	if broken {
		t.Error("left over")
	}
}
`
  const family = line =>
    judge(
      {
        'kit/kit.go': helpers,
        ...goPackage(
          'a',
          `var _ = log.Print
          \nfunc TestSuite(t *testing.T) {\n${subtest('creates')}\n${subtest('cleans', 'flake')}\n${line}\n}`,
          ['log', 'example.com/shop/kit']
        )
      },
      {run: 'go test ./...', confirm: 'never'}
    )

  it('is no flake if they come from a logger or a helper that only logs', async () => {
    const seen = await family('log.New(kit.Writer{T: t}, "", 0).Print("up")\nkit.Announce(t, "down")')
    expect([verdicts(seen), seen.ran.creates], seen.log).toEqual([['flaky TestSuite/cleans'], 1])
  })

  it("is not excused by the subtest's retry if a helper failed it", async () => {
    const seen = await family('kit.Verify(t, ran("creates") == ran("cleans"))')
    expect(verdicts(seen).sort(), seen.log).toEqual(['failed TestSuite', 'flaky TestSuite/cleans'])
  })
})

it.each(['go test -v ./...', 'gotestsum --format standard-verbose', './e2e.test -test.v'])(
  'names the test that is running when %s is cancelled',
  async run => {
    const source = `func TestDone(t *testing.T) {}
      \nfunc TestPaused(t *testing.T) { t.Parallel() }
      \nfunc TestWaits(t *testing.T) { t.Log("now waiting"); time.Sleep(time.Hour) }`
    const space = goWorkspace(goPackage('a', source, ['time']))
    if (run.includes('e2e.test')) compile(space, './a')
    const action = await startAction(space.workspace, {run}, {env: space.env})
    await action.printed('now waiting')
    action.child.kill('SIGINT')
    const {result, log} = await action.done
    expect(result.problems, log).toContainEqual(expect.objectContaining({kind: 'cancelled', running: ['TestWaits']}))
  }
)
