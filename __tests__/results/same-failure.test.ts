import {readFileSync} from 'node:fs'
import {expect, test} from 'vitest'
import {readFailure} from '../../src/results/failure.ts'
import {failAlike, lastingStretches, signatureOf} from '../../src/results/same-failure.ts'

const of = failure => signatureOf(typeof failure === 'string' ? {message: failure} : failure)

test.each([
  ['dial tcp 10.0.0.1:443: i/o timeout', 'dial tcp 172.18.10.25:6443: i/o timeout'],
  ['dial tcp [::1]:8080: refused', 'dial tcp [fd00:10:96::a]:41234: refused'],
  ['no route to fd00::1', 'no route to fd00:10:244::2b'],
  ['GET http://api.test:41234/x', 'GET http://api.test:8080/x'],
  ['Timed out after 5.001s.', 'Timed out after 1m30.2s.'],
  ['took 1500ms', 'took 2 seconds'],
  ['at 2026-01-02T03:04:05.678Z it broke', 'at 2027-11-12 13:14:15 +0000 UTC it broke'],
  ['E0102 03:04:05.678 failed', 'E1112 13:14:15.161718 failed'],
  ['Jan  2 03:04:05.678: gone', 'Nov 12 13:14:15.161: gone'],
  ['pod web-7d9f8b6c5d-x2x4z is Pending', 'pod web-66b6c48dd5-qwrtp is Pending'],
  ['namespace e2e-tests-1234 is stuck', 'namespace e2e-tests-87 is stuck'],
  ['namespace test-abcde is stuck', 'namespace test-abcde is stuck\n'],
  ['job run-a1b2c failed', 'job run-xk7qz failed'],
  ['job run-abcd1 failed', 'job run-9zzzz failed'],
  ['uid 123e4567-e89b-12d3-a456-426614174000', 'uid 9f1c2d3e-aaaa-4bbb-8ccc-0123456789ab'],
  ['<*errors.StatusError | 0xc000123abc>', '<*errors.StatusError | 0xc0009f0000>'],
  ['expected Order@1b6d3586', 'expected Order@4554617c'],
  ['request 8f14e45fceea failed, pid 12', 'request 1234567 failed, pid 3456'],
  ['open /tmp/TestX123/001/a.txt: denied', 'open /tmp/TestX98765/001/a.txt: denied'],
  ['/home/a/work/x/db.go:12: closed', '/Users/b/x/db.go:12: closed'],
  [
    {message: 'closed', detail: '    a_test.go:5: starting\n    db.go:12: closed'},
    {message: 'closed', detail: '    b_test.go:9: step 1\n    db.go:12: closed'}
  ],
  ["thread 'tests::a' (12) panicked at src/db.rs:9:5", "thread 'tests::b' (345) panicked at src/db.rs:9:5"],
  [
    {
      message: 'a.spec.ts:1:5 one',
      detail: '  [chromium] › a.spec.ts:1:5 › one ───\n\n  Error: gone\n    at login (/r/login.ts:4:2)'
    },
    {
      message: 'b.spec.ts:7:5 two',
      detail: '  [firefox] › b.spec.ts:7:5 › two ─\n\n  Error: gone\n    at login (/r/login.ts:4:2)'
    }
  ],
  ['\u001b[31mred\u001b[0m', 'red'],
  [
    {message: 'Failed', detail: '=== RUN   TestA\n    db.go:12: closed\n--- FAIL: TestA (0.12s)'},
    {message: 'Failed', detail: '=== RUN   TestB\n    db.go:12: closed\n--- FAIL: TestB (3.00s)'}
  ],
  [
    {message: 'OSError: full', detail: 'def test_a():\n\ntests/test_a.py:3: \n\nlib/disk.py:9: OSError'},
    {message: 'OSError: full', detail: 'def test_b():\n\ntests/test_b.py:8: \n\nlib/disk.py:9: OSError'}
  ],
  [
    {
      message: 'Error: x',
      detail: 'Error: x\n    at f (/a/node_modules/l/i.js:1:1)\n    at db (/a/db.js:4:2)\n    at /a/a.test.js:1:1'
    },
    {
      message: 'Error: x',
      detail: 'Error: x\n    at f (/b/node_modules/l/i.js:7:1)\n    at db (/b/db.js:4:2)\n    at /b/b.test.js:9:1'
    }
  ]
])('one cause: %j', (a, b) => {
  expect(of(a)).toBe(of(b))
})

test.each([
  ['status 404', 'status 500'],
  ['expected 3 to be 4', 'expected 3 to be 5'],
  ['expected 10000 to be 20000', 'expected 10000 to be 30000'],
  ['pod api-server is Pending', 'pod api-client is Pending'],
  ['pod web-x2x4z is Pending', 'pod db-x2x4z is Pending'],
  ['connection refused', 'connection reset'],
  [
    {message: 'panicked at a.rs:9:5', detail: 'panicked at a.rs:9:5:\nlocked'},
    {message: 'panicked at a.rs:9:5', detail: 'panicked at a.rs:9:5:\ncorrupt'}
  ],
  ['std::bad_alloc', 'std::bad_cast'],
  [
    {message: 'assert False', detail: 'a.py:3: AssertionError'},
    {message: 'assert False', detail: 'a.py:9: AssertionError'}
  ],
  [
    {message: 'x', detail: '[FAILED] x\nIn [It] at: /r/a_test.go:3 @ 01/02/26'},
    {message: 'x', detail: '[FAILED] x\nIn [It] at: /r/b_test.go:3 @ 01/02/26'}
  ],
  [
    {message: 'closed', detail: '    db.go:12: closed'},
    {message: 'closed', detail: '    a_test.go:5: got 2, want 3\n    db.go:12: closed'}
  ],
  [
    {message: 'Failed', detail: 'a_test.go:3: closed'},
    {message: 'Failed', detail: 'a_test.go:3: wrong total'}
  ],
  [
    {message: 'Expected', detail: '[FAILED] Expected\n  Pending\nto equal\n  Running'},
    {message: 'Expected', detail: '[FAILED] Expected\n  Failed\nto equal\n  Running'}
  ]
])('two causes: %j', (a, b) => {
  expect(of(a)).not.toBe(of(b))
})

// Each line is [signature, message, detail], as the first release gave it. Users' stores hold such values: never edit them.
test('stored signatures still match', () => {
  const lines = readFileSync(new URL('./fixtures/signatures.txt', import.meta.url), 'utf8')
    .trim()
    .split('\n')
  const stored = [
    ...lines.map(line => JSON.parse(line)),
    ['OCdKRdKj', 'word '.repeat(900)],
    ['oMoD-K52', 'Failed', `${'line\n'.repeat(5000)}a.go:3: late`]
  ]
  expect(stored).toHaveLength(76)
  for (const [signature, message, detail] of stored) {
    expect(signatureOf({message, detail}), message).toBe(signature)
    expect(signatureOf({message, detail, location: {file: 'told.go', line: 1}}), message).toBe(signature)
  }
})

const at = (line, message) => ({message, detail: `${message}\n    at /r/a.test.js:${line}:1`})

test.each([
  [
    at(9, 'expected [ "qwfpg", "zxcvb" ] to be empty'),
    at(9, 'expected [ "arstd", "neioh", "kmluy" ] to be empty'),
    true
  ],
  [at(9, 'qwfpg zxcvb'), at(9, 'arstd neioh'), true],
  [at(9, 'assert [1] == []'), at(9, "AssertionError: assert [{'timeout': 1}] == []"), true],
  [at(9, "KeyError: 'qwfpg'"), at(9, "KeyError: 'arstd'"), true],
  [at(9, 'Timed out after 5s'), at(9, 'context deadline exceeded'), true],
  [at(9, 'Timed out after 5s'), at(10, 'expected 1 to be 2'), false],
  [at(9, 'Timed out after 5s'), at(9, 'expected 1 to be 2'), false],
  [at(9, 'expected 1 to be 2'), at(10, 'expected 1 to be 2'), false],
  [at(9, 'TypeError: x is undefined'), at(9, 'Error: expected 1 to be 2'), false],
  [at(9, 'panic: nil map'), at(9, 'got 1, want 2'), false],
  [
    {message: 'x', detail: 'java.io.IOException: x\n\tat A.a(A.java:3)'},
    {message: 'x', detail: 'java.lang.AssertionError: x\n\tat A.a(A.java:3)'},
    false
  ],
  [
    {message: 'boom', detail: 'Failure/Error: raise "boom"\n\nRuntimeError:\n  boom\n./spec/a_spec.rb:3'},
    {message: 'RuntimeError: boom', detail: 'RuntimeError: boom\n./spec/a_spec.rb:3'},
    true
  ],
  [{message: 'order of ann is late'}, {message: 'order of bob is late'}, true],
  [{message: 'order of ann is late'}, {message: 'no database'}, false]
])('within a run, %j and %j are alike: %s', (a, b, alike) => {
  expect([failAlike(a, b), failAlike({...b, ...readFailure(b)}, a)]).toEqual([alike, alike])
})

test('what lasts of a failure holds no number, path, generated name or redaction', () => {
  const message = 'pod web-bcdfg never got 3 replicas in /var/run with the token *** after 1.5s'
  expect(lastingStretches({message})).toEqual(['with the token', 'replicas in', 'never got', 'after'])
})

test('any text, however long and repetitive, has a signature', () => {
  for (const unit of ['1', '1s', 'a', '/a', 'a-', '1:', ' ', '\n', '[', '1.', 'a1', '\\a.']) {
    const text = unit.repeat(500_000)
    expect(signatureOf({message: text, detail: text})).toHaveLength(8)
  }
})
