import {expect, test} from 'vitest'
import {exampleOf, readFailure} from '../../src/results/failure.ts'

test.each([
  ['=== RUN   TestA\n    a_test.go:5: starting\n    a_test.go:12: boom\n    a_test.go:30: done', 'a_test.go', 12],
  ['[FAILED] boom\nIn [It] at: /r/cart_test.go:31 @ 01/02/26', 'cart_test.go', 31],
  ['tests/test_a.py:3: \n\nlib/disk.py:9: OSError', 'disk.py', 9],
  ['Error: boom\n    at f (/r/node_modules/l/i.js:1:1)\n    at /r/db.js:4:2\n    at /r/a.test.js:1:1', 'db.js', 4],
  ['\tat org.junit.Assert.fail(Assert.java:89)\n\tat shop.CartTest.adds(CartTest.java:17)', 'CartTest.java', 17]
])('the location in %j', (detail, file, line) => {
  expect(readFailure({message: 'boom', detail}).location).toEqual({file, line})
})

test.each([
  ['WARNING: DATA RACE', true],
  ['testing.go:1399: race detected during execution of test', true],
  ['testing: race detected outside of test execution', true],
  ['fatal error: concurrent map writes', true],
  ['fatal error: concurrent map read and map write', true],
  ['fatal error: concurrent map iteration and map write', true],
  ['WARNING: ThreadSanitizer: data race (pid=9337)', true],
  ['==12==ERROR: AddressSanitizer: heap-use-after-free on address 0x6020', true],
  ['==12==WARNING: MemorySanitizer: use-of-uninitialized-value', true],
  ['==12==ERROR: LeakSanitizer: detected memory leaks', true],
  ['SUMMARY: UndefinedBehaviorSanitizer: undefined-behavior a.c:3:5', true],
  ['a.c:3:5: runtime error: signed integer overflow', true],
  ['panic: runtime error: index out of range [1]', undefined],
  ['a_test.go:3: runtime error: invalid memory address', undefined],
  ['[It] survives concurrent map writes', undefined],
  ['ERROR: HtmlSanitizer: unknown tag', undefined],
  ['FATAL: ThreadSanitizer: unexpected memory mapping', undefined]
])('%s is a race in a message, a body or the output: %s', (text, race) => {
  const read = [
    readFailure({message: text}),
    readFailure({message: '', detail: text}),
    readFailure({message: ''}, text)
  ]
  expect(read.map(failure => failure.race)).toEqual([race, race, race])
})

test('the example is one short line with the location', () => {
  expect(exampleOf({message: 'Expected\n  1', detail: 'In [It] at: /r/a_test.go:3 @ 01/02/26'})).toBe(
    'a_test.go:3: Expected 1'
  )
  expect(exampleOf({message: 'long '.repeat(1000)})).toHaveLength(200)
})

test('leaves the folders of an absolute path out of an example, so that the complaint fits', () => {
  const message = `Eventually failed at /home/runner/${'long/'.repeat(25)}x_test.go:775 with: Expected pkg/a/y.go:3`
  expect(exampleOf({message})).toBe('Eventually failed at x_test.go:775 with: Expected pkg/a/y.go:3')
})
