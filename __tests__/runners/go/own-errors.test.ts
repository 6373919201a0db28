import {join} from 'node:path'
import {expect, it} from 'vitest'
import {TestCode} from '../../../src/runners/go/own-errors.ts'
import {folder} from '../../support/folders.ts'

const HELPERS = `package a
func note(t *testing.T, text string) {
	t.Helper()
	t.Logf("%s: %v", text, fmt.Errorf("none"))
}
func twice(t *testing.T) { note(t, "a"); twice(t) }
func (s *suite) check(ok bool) {
	s.t.Log("checking")
	s.verify(ok)
}
func (s *suite) verify(ok bool) {
	if !ok { s.t.Errorf("wrong") }
}
func hand(t *testing.T) {
	t.Log("comparing")
	unknown.Compare(t, 1, 2)
}
`

function onlyLogs(output, line = '') {
  const root = folder({
    'a/a_test.go': line,
    'a/helpers_test.go': HELPERS,
    'logs/logger.go': 'w.t.Logf("%s", p)\nw.t.Logf("%s", p)',
    'checks/logger.go': 'import "testing"\nt.Errorf("wrong")'
  })
  return new TestCode(join(root, 'a'), async () => ['logs', 'checks'].map(name => join(root, name))).onlyLogs(output)
}

it.each([
  ['t.Log("failed:", err.Error())', true],
  ['log.V(1).Info("started")', true],
  ['defer note(t, "done")', true],
  ['twice(t)', true],
  ['t.Error("wrong")', false],
  ['if ok { t.Log("fine") } else { t.Fatal("wrong") }', false],
  ['s.check(false)', false],
  ['hand(t)', false],
  ['closure("x")', false],
  ['}', false]
])('a line from %s is only a log: %s', async (line, expected) => {
  expect(await onlyLogs('    a_test.go:1: text\n', line)).toBe(expected)
})

it.each([
  ['logger.go:1: INFO started', true],
  ['/src/logs/logger.go:1: INFO started', true],
  ['a_test.go:9: "msg"="cannot sync" "error"="gone"', true],
  ['logger.go:2: from either of two packages', false],
  ['elsewhere.go:1: from no known file', false],
  ['logger.go:1: INFO started\npanic: boom', false]
])('%j is only a log: %s', async (output, expected) => {
  expect(await onlyLogs(`    ${output}\n`)).toBe(expected)
})
