// Reading a script's output: the cause of its failure, the command, and signs of tests. bench/set-up.bench.ts has real programs.
import {spawnSync} from 'node:child_process'
import {existsSync, readFileSync, statSync} from 'node:fs'
import {describe, expect, it, onTestFinished, vi} from 'vitest'
import {findCause} from '../../src/step/failure/cause.ts'
import {findCommand} from '../../src/step/failure/command.ts'
import {outcomeIn, tellsOfTests} from '../../src/step/failure/test-talk.ts'
import {TryWatch} from '../../src/step/failure/watch.ts'
import {folder} from '../support/folders.ts'

const causeOf = text => findCause(text.split('\n'))

describe('the cause', () => {
  it.each([
    ['passing', 'curl: (6) Could not resolve host: dl.example.com'],
    ['passing', 'curl: (7) Failed to connect to 127.0.0.1 port 403 after 0 ms'],
    ['passing', 'curl: (52) Empty reply from server'],
    ['passing', 'curl: (22) The requested URL returned error: 500'],
    [
      'passing',
      'go: example.com/a@v1.404.0: Get "https://example.com/404/a.zip": dial tcp: lookup example.com: no such host'
    ],
    ['passing', 'a.go:5:2: example.com/a@v1.0.0: reading https://example.com/a.zip: 502 Bad Gateway'],
    ['passing', 'npm error code EAI_AGAIN'],
    ['passing', 'npm ERR! 503 Service Unavailable - GET https://example.com/a'],
    ['passing', 'toomanyrequests: You have reached your pull rate limit.'],
    ['passing', 'Error response from daemon: Get "https://example.com/v2/": net/http: TLS handshake timeout'],
    ['passing', 'error: timed out waiting for the condition on deployments/manager'],
    ['passing', 'Error: INSTALLATION FAILED: context deadline exceeded'],
    ['passing', 'fatal: early EOF'],
    ['passing', 'gzip: stdin: unexpected end of file'],
    ['passing', 'ERROR: cannot pull the node image: 503 from the registry'],
    ['lasting', 'curl: (22) The requested URL returned error: 404'],
    ['lasting', 'npm error code E401'],
    ['lasting', 'Error response from daemon: pull access denied for a, repository does not exist'],
    ['lasting', "fatal: repository 'https://example.com/a.git/' not found"],
    ['lasting', './main.go:503:2: undefined: errConnectionReset'],
    ['lasting', "a.ts(3,1): error TS2304: Cannot find name 'ETIMEDOUT'."],
    ['lasting', 'up.sh: line 4: unexpected EOF while looking for matching `"\''],
    ['leftover', "fatal: destination path 'a' already exists and is not an empty directory."],
    ['leftover', 'ERROR: failed to create cluster: node(s) already exist for a cluster with the name "kind"'],
    ['unknown', 'up.sh: line 503: kind: command not found'],
    ['unknown', 'Error: 429 packages are out of date'],
    ['unknown', 'helm install a --timeout 5m --wait failed']
  ])('is %s: %s', (nature, line) => {
    expect(causeOf(`starting\n${line}\nmake: *** [Makefile:2: e2e] Error 1`)).toMatchObject({
      nature,
      line,
      quote: ['starting', line]
    })
  })

  const [BUSY, MISSING] = [503, 404].map(status => `curl: (22) The requested URL returned error: ${status}`)
  const chatter = count => 'waiting for a node\n'.repeat(count)
  it.each([
    ['a clean-up that complains too', `${BUSY}\n${chatter(12)}Error: No such container: kind`, 'passing', BUSY],
    ['a long clean-up', `${BUSY}\n${chatter(300)}`, 'passing', BUSY],
    [
      'a fault that a retry overcame',
      `${BUSY}\nWarning: Problem : HTTP error. Will retry in 1 seconds.\nError: bad values`,
      'unknown',
      'Error: bad values'
    ],
    ['a harmless 404 long before', `${MISSING}\n${chatter(40)}${BUSY}`, 'passing', BUSY],
    ['a 404 beside a passing fault', `${BUSY}\n${MISSING}\n${BUSY}`, 'lasting', MISSING],
    [
      'a compile error long before',
      `a.go:1:1: undefined: b\n${chatter(99)}${BUSY}`,
      'lasting',
      'a.go:1:1: undefined: b'
    ],
    [
      'no word of an error',
      'one\nthe chart is not ready\nnpm error Lifecycle script `up` failed with error:',
      'unknown',
      'the chart is not ready'
    ]
  ])('is found despite %s', (_, text, nature, line) => {
    const cause = causeOf(text)
    expect(cause).toMatchObject({nature, line})
    expect(cause.quote).toContain(line)
    expect(cause.quote.join('\n').length).toBeLessThan(1100)
  })

  it('leaves out what `set -x` shows', () => {
    expect(causeOf(`+ curl -u me:hunter2 example.com\n${BUSY}`).quote).toEqual([BUSY])
  })
})

describe('the command', () => {
  const read = path => (existsSync(path) && statSync(path).isFile() ? readFileSync(path, 'utf8') : undefined)
  const find = (script, printed, files = {}, afterTests = false, cwd = folder(files)) =>
    findCommand({cause: causeOf(printed), afterTests}, {script, cwd, read, isRun: true})
  const CURL = 'curl: (22) The requested URL returned error: 503'
  const RESET = 'Error: read ECONNRESET'

  it.each([
    ['curl -fO "$URL"\nnpm ci\nnpm test', 'npm error code E503', {}, ['npm ci'], 'set-up'],
    ['go mod download\ngo test ./...', 'go: a: 503 Service Unavailable', {}, ['go mod download'], 'set-up'],
    [
      'git clone $A/one.git; git clone $A/other.git; pytest',
      "fatal: unable to access 'x/other.git/': 503",
      {},
      ['git clone $A/other.git'],
      'set-up'
    ],
    ['echo start\n./a\n./b\ngo test\n./c', RESET, {}, ['./a', './b'], 'unknown'],
    ['node api.js; go test', RESET, {'api.js': 'fetch(url)'}, ['node api.js'], 'own-program'],
    ['./all.sh', RESET, {'all.sh': 'terraform apply\ngo test ./...'}, ['./all.sh'], 'unknown'],
    ['./up.sh && go test', RESET, {}, ['./up.sh'], 'set-up'],
    [
      '[ -f a ] || { echo "Error: no $X node came up"; exit 1; }\ngo test',
      'Error: no kind node came up',
      {},
      ['[ -f a ] || { echo "Error: no $X node came up"; exit 1; }'],
      'set-up'
    ],
    [
      'hack/e2e-test.sh',
      CURL,
      {'hack/e2e-test.sh': 'sudo curl -fO $A\n$GINKGO ./e2e'},
      ['hack/e2e-test.sh → sudo curl -fO $A'],
      'unknown'
    ],
    ["sh -ec 'curl -fO $A; echo done'", CURL, {}, ['curl -fO $A'], 'no-test-step'],
    [
      'go test > log || echo "Error: it timed out"',
      'Error: it timed out',
      {},
      [expect.stringContaining('go test')],
      'tests'
    ],
    ['./smoke; go test', RESET, {}, ['./smoke'], 'tests'],
    ['python3 tests/api.py; go test', RESET, {}, ['python3 tests/api.py'], 'tests'],
    [
      './smoke || { echo "Error: it timed out"; exit 1; }',
      'Error: it timed out',
      {},
      [expect.stringContaining('./smoke ||')],
      'tests'
    ],
    [
      'curl -O $A; ./check.sh; go test',
      CURL,
      {'check.sh': 'curl -f $APP'},
      ['curl -O $A', './check.sh → curl -f $APP'],
      'tests'
    ],
    ['curl -O $A; node check.js', CURL, {'check.js': 'exec("curl")'}, ['curl -O $A', 'node check.js'], 'tests'],
    ['./run-tests.sh', `fatal: No names found\n${RESET}`, {}, ['./run-tests.sh'], 'tests']
  ])('of %j', (script, printed, files, commands, origin) => {
    expect(find(script, printed, files)).toEqual({commands, origin})
  })

  it('shows no word of `run` that may be a secret', () => {
    const script =
      'curl -f -H "X: Zk81LqPw02" https://example.com/v1/tool.tgz https://me:pw@example.com/ $URL/Zk81LqPw02'
    expect(find(script, CURL).commands).toEqual(['curl -f -H "X: … https://example.com/v1/tool.tgz … …'])
  })

  it('comes after the runner in a tear-down', () => {
    expect(find('./up\ngo test\n./down', RESET, {}, true).commands).toEqual(['./down'])
  })

  it.each([
    ['make e2e', './up ${NAME} $HOME'],
    ['make deep', 'false inner'],
    ['cd sub && make e2e', undefined]
  ])('is the line of the makefile that `%s` names', (script, command) => {
    const cwd = folder({
      Makefile:
        'e2e: \\\n\t\tready\n\t@echo one \\\n  two\n# A comment.\n\n\t@./up $(NAME) $$HOME\n\tgo test\nready:\ndeep:\n\t$(MAKE) -C sub inner\n',
      'sub/Makefile': 'inner:\n\t@false inner\n\n\n\n\n\n\nready:\ne2e: ready\n\t@false\n'
    })
    const {stdout} = spawnSync('sh', ['-c', `(${script}) 2>&1`], {cwd, encoding: 'utf8', env: {PATH: process.env.PATH}})
    expect(find(script, stdout, {}, false, cwd).commands).toEqual(command ? [command] : [])
  })
})

it.each([
  [7500, 'passing'],
  [300, 'unknown']
])('takes a package that pip has sought for %i ms for a %s fault', (ms, nature) => {
  vi.useFakeTimers({toFake: ['Date']})
  onTestFinished(() => void vi.useRealTimers())
  const watch = new TryWatch({settings: {cwd: '/'}, host: {secrets: {redact: text => text}}}, 'pip install lib', 1)
  watch.printed('Looking in indexes: https://example.com/simple\n')
  vi.advanceTimersByTime(ms)
  watch.printed('ERROR: Could not find a version that satisfies the requirement lib (from versions: none)\n')
  watch.printed('ERROR: No matching distribution found for lib\n')
  expect(watch.end({exit: {kind: 'exited', code: 1}, isUnexplained: true}).failure.nature).toBe(nature)
})

it.each([
  ['failed', 'FAIL'],
  ['failed', 'FAIL\texample.com/m\t0.01s'],
  ['passed', 'ok  \texample.com/m\t0.01s'],
  ['failed', '{"Time":"2026-01-01T00:00:00Z","Action":"fail","Package":"m","Elapsed":0.1}'],
  ['failed', 'DONE 3 tests, 1 failure in 0.2s'],
  ['passed', 'DONE 2 runs, 3 tests, 1 failure in 0.2s'],
  ['failed', 'Test Suite Failed'],
  ['passed', '- Failed  tests 0'],
  ['failed', '========= 1 failed, 2 passed in 0.12s ========='],
  ['failed', '2 passed, 1 error in 61.02s (0:01:01)'],
  ['passed', '2 passed, 1 xfailed, 1 warning in 0.12s'],
  ['failed', 'Tests:       1 failed, 2 passed, 3 total'],
  ['passed', '      Tests  2 passed | 1 expected fail (3)'],
  ['failed', '  1 failing'],
  ['passed', '# fail 0'],
  ['failed', 'ℹ fail 2'],
  ['passed', '10 examples, 0 failures'],
  ['failed', '[ERROR] Tests run: 3, Failures: 0, Errors: 1, Skipped: 0'],
  ['passed', '[WARNING] Tests run: 3, Failures: 0, Errors: 0, Skipped: 0, Flakes: 1'],
  ['failed', '3 tests completed, 1 failed'],
  ['passed', '100% tests passed, 0 tests failed out of 3'],
  ['failed', '     Summary [   0.004s] 2 tests run: 1 passed, 1 failed, 0 skipped'],
  [undefined, 'attempt 1 failed, retrying'],
  [undefined, '3 failed pods were removed'],
  [undefined, 'FAILED to delete the namespace']
])("takes a runner's outcome as %s from %j", (outcome, line) => expect(outcomeIn(line)).toBe(outcome))

describe('signs of tests', () => {
  it.each([
    '--- FAIL: TestLogin (0.01s)',
    'FAIL\texample.com/m [setup failed]',
    'ok  \texample.com/m\t0.01s',
    '{"Time":"2026-01-01T00:00:00Z","Action":"start"}',
    'not ok 2 login',
    '1..3',
    'FAILED tests/test_a.py::test_b - ConnectionResetError',
    '[FAIL] login: 503',
    'test_login ... ERROR',
    'test login::works ... FAILED',
    'test login failed: connection reset by peer',
    'Test failed: 503',
    'check login failed',
    '  ✗ logs in',
    '  2 passing (1s)',
    '3 scenarios (1 failed, 2 passed)',
    '4 examples, 1 failure',
    'running 12 tests',
    'Failed!  - Failed:     1, Passed:     3',
    'AssertionError: 503 != 200',
    'login: expected 200, got 503',
    'all tests passed'
  ])('are in %j', line => expect(tellsOfTests(line)).toBe(true))

  it.each([
    'Running the e2e tests',
    'go: downloading github.com/stretchr/testify v1.9.0',
    './up.sh && go test ./... -failfast',
    ' ✗ Ensuring node image (kindest/node) 🖼',
    ' ✔ Container db  Started',
    'All checks passed!',
    'health check failed: connection refused',
    'creating the test cluster failed: timed out',
    'Error: INSTALLATION FAILED: context deadline exceeded',
    'attempt 1 failed to connect',
    'attempt 1 failed, retrying',
    'tool.tgz: OK',
    'make: *** [Makefile:2: test] Error 1'
  ])('are not in %j', line => expect(tellsOfTests(line)).toBe(false))
})
