import {expect, it} from 'vitest'
import {annotationsFor} from '../../src/report/annotations.ts'
import {renderSummary, SUMMARY_BYTES} from '../../src/report/summary.ts'
import {renderTerminal} from '../../src/report/terminal.ts'

const failure = (message, detail) => ({status: 'failed', seconds: 423, message, detail, attempt: 1})
const pass = {status: 'passed', seconds: 5, message: '', attempt: 2}
const test = (name, verdict, attempts, more = {}) => ({
  id: name,
  name,
  suite: 'e2e',
  classname: 'e2e',
  verdict,
  blocks: verdict === 'failed',
  attempts,
  notes: [],
  ...more
})

function result(tests, more = {}) {
  const count = verdict => tests.filter(test => test.verdict === verdict).length
  const counts = {
    total: tests.length,
    passed: 0,
    skipped: 0,
    flaky: count('flaky'),
    quarantined: count('quarantined'),
    failed: count('failed')
  }
  return {verdict: 'fail', counts, tests, problems: [], assumptions: [], advice: [], artifacts: [], ...more}
}

const render = value => renderSummary({value}, {bytes: SUMMARY_BYTES, enforced: true})

it('gives the verdict, what blocks, the excused, and the evidence, in that order', () => {
  const tests = [
    test('parked', 'quarantined', [failure('no node')], {notes: ['Listed by the node team.']}),
    test('wobbly', 'flaky', [failure('timed out'), pass], {
      history: {state: 'flaky', text: 'flaked 7 times in 212 runs'}
    }),
    test('broken', 'failed', [failure('want 3', 'want 3\nat a.go:9')], {file: 'a.go', line: 9})
  ]
  const more = {
    problems: [{kind: 'no-report', message: 'Check `reports`.'}],
    artifacts: [{name: 'logs', id: 1, url: 'https://example.com/1'}]
  }
  expect(render(result(tests, more)).split(/\n+/)).toEqual([
    '## Blocked: 1 test failed and a report is missing.',
    '3 tests: 1 flaky, 1 quarantined, 1 failed.',
    '### What blocks',
    '- **no-report**: Check `reports`.',
    '#### `broken` in `e2e`',
    '- Attempts: failed (7m 3s)',
    '- At `a.go:9`',
    ...['<details open><summary>Failure in attempt 1</summary>', '```text', 'want 3', 'at a.go:9', '```', '</details>'],
    '### Flaky',
    '#### `wobbly` in `e2e`',
    '- Attempts: failed (7m 3s), passed (5s)',
    '- History: flaked 7 times in 212 runs',
    ...['<details><summary>Failure in attempt 1</summary>', '```text', 'timed out', '```', '</details>'],
    '### Quarantined',
    '#### `parked` in `e2e`',
    '- Attempts: failed (7m 3s)',
    '- Listed by the node team.',
    ...['<details><summary>Failure in attempt 1</summary>', '```text', 'no node', '```', '</details>'],
    '### Evidence',
    '- [`logs`](https://example.com/1): unpack it and open `index.html`',
    ''
  ])
})

it('keeps names, failures and problems as text', () => {
  const nasty = '``` </details>\n## Passed <img src=x> [a](b) `'
  const summary = render(
    result([test(nasty, 'failed', [failure(nasty)], {notes: [nasty]})], {
      problems: [{kind: 'no-report', message: nasty}]
    })
  )
  const outsideCode = summary
    .replace(/^(`{3,})text\n[\s\S]*?\n\1$/gm, '')
    .replace(/(?<![\\`])(`+)(?!`).*?(?<!`)\1(?!`)/g, '')
  expect(outsideCode).not.toMatch(/<img|^## Passed|[^\\]\[a\]/m)
  expect(outsideCode.match(/<\/details>/g)).toHaveLength(1)
})

it('groups tests that fail alike', () => {
  const tests = ['a', 'b'].map((name, index) => test(name, 'failed', [failure(`dial 10.0.0.${index}:443: refused`)]))
  expect(render(result(tests))).toContain('- 2 tests may have one cause, `dial 10.0.0.0:443: refused`: `a`, `b`')
})

it('says how many claimed fixes it leaves out', () => {
  const proofs = Array.from({length: 53}, (_, index) => ({
    id: `t${index}`,
    outcome: 'not-run',
    text: 'It did not run.'
  }))
  const summary = render(result([], {proofs}))
  expect(summary.match(/Not run, which is no fix/g)).toHaveLength(50)
  expect(summary).toContain('within limits: 3 more claimed fixes.')
})

it("stays within GitHub's limits by dropping the least important, and says so", () => {
  const big = (name, verdict) => test(`${name} ${'ü'.repeat(2000)}`, verdict, [failure('語'.repeat(9000)), pass])
  const large = result([
    ...Array.from({length: 3000}, (_, index) => big(`flake ${index}`, 'flaky')),
    big('the blocker', 'failed')
  ])
  const summary = render(large)
  expect(Buffer.byteLength(summary)).toBeLessThan(2 ** 20)
  expect(summary).toContain('the blocker')
  expect(summary).toMatch(/Left out to keep this summary within limits: .* more tests/)
  const {annotations, leftOut} = annotationsFor({value: large}, {enforced: true})
  expect(annotations.map(({level}) => level)).toEqual(['error', ...Array(5).fill('notice')])
  expect([leftOut, Math.max(...annotations.map(({message}) => message.length))]).toEqual([2995, 4000])
})

it('leaves room for its own warnings where blocking tests are warnings too', () => {
  const blocked = result(Array.from({length: 20}, (_, index) => test(`test ${index}`, 'failed', [failure('no')])))
  const levels = enforced => annotationsFor({value: blocked}, {enforced}).annotations.map(({level}) => level)
  expect([levels(true), levels(false)]).toEqual([Array(9).fill('error'), Array(5).fill('warning')])
})

it('prints no line that a CI system would obey', () => {
  const value = result([test('a ##[error]b', 'failed', [failure('::add-mask::a')], {notes: ['::error::b']})])
  const text = renderTerminal({value}, {colour: false})
  expect(text).toContain('add-mask')
  expect(text).not.toMatch(/^\s*::|##\[/m)
})
