import {describe, expect, it} from 'vitest'
import {holds, isNews, partOf, partsIn, renderComment} from '../../src/github/comment/body.ts'
import {BODY_LIMIT, markersIn} from '../../src/github/markers.ts'
import {failure, resultOf, resultTest} from '../quarantine/samples.ts'
import {HOSTILE, LIVE_TEXT, outsideCode} from './workflow-sample.ts'

const render = (...results) => renderComment(results.map(partOf))
const heading = (...results) => render(...results).split('\n')[1]
const failed = (state, more) => resultTest('evicts', 'failed', {history: state && {state, text: state, ...more}})

describe('the comment', () => {
  it('reads well', () => {
    const tests = [
      resultTest('drains', 'flaky', {history: {state: 'flaky', text: 'flaked 7 times in 212 runs'}}),
      {...failed('broken', {text: 'also fails on main since 1234567'}), reproduce: 'ginkgo --focus=evicts'}
    ]
    const artifacts = [{name: 'logs', id: 5, url: 'https://example.com/artifacts/5'}]
    const run = {id: 9, attempt: 1, commit: 'abcdef0123', url: 'https://example.com/runs/9'}
    expect(render(resultOf(tests, run, {artifacts}))).toMatchInlineSnapshot(`
      "<!-- flakegate:comment -->
      ### Flakegate: blocked, but probably not by this change

      <!-- flakegate:part key=bYdJxP4At1fB order=9.1.1803124800000 commit=abcdef0 answer=theirs -->

      **\`e2e\`** · Blocked: 1 test failed. [Run](https://example.com/runs/9)

      - **Probably not yours: it also fails on the default branch.** \`suite::evicts\`<br>Failed 1 of 1 attempt. History: also fails on main since 1234567.

      <details><summary>The failure</summary>

      \`\`\`text
      timed out
      \`\`\`

      To run it alone:

      \`\`\`sh
      ginkgo --focus=evicts
      \`\`\`

      </details>

      - **A known flake.** \`suite::drains\`<br>Failed 1 of 2 attempts. History: flaked 7 times in 212 runs.

      Evidence: [logs](https://example.com/artifacts/5)

      <!-- flakegate:end -->

      <sub>For commit abcdef0. This comment is edited as jobs finish.</sub>"
    `)
  })

  it.for([
    [[failed('new')], 'blocked, probably by this change'],
    [[failed('recovered')], 'blocked, probably by this change'],
    [[failed()], 'blocked, probably by this change'],
    [[failed('failing', {onlyHere: true})], 'blocked, probably by this change'],
    [[failed('failing')], 'blocked, and it may be this change'],
    [[failed('failing', {failsOnDefault: true})], 'blocked, but probably not by this change'],
    [[failed('broken', {unlike: true})], 'blocked, and it may be this change'],
    [[failed('flaky')], 'blocked, and it may be this change'],
    [[failed('broken')], 'blocked, but probably not by this change'],
    [[failed('broken'), failed('new')], 'blocked, probably by this change'],
    [[resultTest('a', 'flaky', {blocks: true})], 'blocked, and it may be this change'],
    [[resultTest('a', 'flaky'), resultTest('b', 'quarantined')], 'not blocked']
  ])('first says whose failure it is: %#', ([tests, answer]) => {
    expect(heading(resultOf(tests))).toContain(`Flakegate: ${answer}`)
  })

  const pass = failure('', {status: 'passed'})
  const inState = state => ({history: {state, text: state}})
  it.for([
    [{noRetry: 'race'}, 'Probably yours: it has a data race'],
    [{noRetry: 'race', ...inState('flaky')}, 'May be yours: it has a data race'],
    [{verdict: 'flaky', ...inState('flaky')}, 'Probably not yours: it is a known flake'],
    [{id: 'step::set-up', ...inState('flaky')}, 'Probably not yours: it is a known flake'],
    [{id: 'step::set-up'}, 'May be yours: the script failed outside its tests'],
    [inState('order-dependent'), 'May be yours: it has failed before'],
    [{attempts: [pass, failure('x')]}, 'Probably yours: it failed here after it had passed'],
    [
      {attempts: [pass, failure('x', {repeat: true})], ...inState('flaky')},
      'Probably yours: it failed when it was repeated'
    ]
  ])('says why: %#', ([more, lead]) => {
    expect(render(resultOf([{...failed('new'), ...more}]))).toContain(`**${lead}`)
  })

  it('never clears the author where a problem blocks', () => {
    const problems = [{kind: 'no-report', message: 'There is no report.'}]
    expect(heading(resultOf([failed('broken')], {}, {problems}))).toContain('may be this change')
  })

  it('sets apart jobs that have not reported on the newest commit', () => {
    const old = resultOf([failed('new')], {label: 'slow', id: 9, commit: 'a'.repeat(40)})
    const fresh = resultOf([], {label: 'quick', id: 10, commit: 'b'.repeat(40)})
    expect(render(old, fresh)).toMatch(
      /no new result yet from 1 job.*quick.*From earlier commits.*slow.*commit bbbbbbb/s
    )
  })

  it("keeps a newer run's part from a slower job of an older run", () => {
    const body = render(resultOf([], {id: 10, attempt: 1}))
    expect(holds(body, [partOf(resultOf([failed()], {id: 9, attempt: 2}))])).toBe(true)
    expect(holds(body, [partOf(resultOf([failed()], {id: 10, attempt: 2}))])).toBe(false)
  })

  it('lets no job replace the part of another of its label, in one attempt', () => {
    const leg = (tests, second, attempt = 1) =>
      resultOf(tests, {id: 9, attempt, startedAt: `2027-01-01T00:00:0${second}Z`})
    const blocked = leg([failed('new')], 1)
    expect(heading(blocked, leg([resultTest('a', 'flaky')], 2))).toContain('blocked, probably by this change')
    expect(isNews(partOf(leg([], 2)), [partOf(blocked)])).toBe(false)
    expect(heading(blocked, leg([], 3, 2))).toContain('has now passed')
  })

  it.for([
    [
      {verdict: 'flaky', attempts: [failure('x', {repeat: true})], notes: ['Failed 4 of 11 runs here.']},
      /when it was repeated.*<br>Failed 4 of 11 runs here/
    ],
    [{passedAlone: true}, /Probably yours: it passes alone/],
    [
      {verdict: 'quarantined', blocks: false, notes: ['This change quarantines it.']},
      /Quarantined.*This change quarantines it/
    ]
  ])('gives the evidence: %#', ([more, text]) => {
    expect(render(resultOf([{...failed('new'), ...more}]))).toMatch(text)
  })

  it("lets no test's text mention, link, close a fence or forge a marker", () => {
    const test = resultTest(HOSTILE, 'failed', {
      ...{label: HOSTILE, notes: [HOSTILE], reproduce: HOSTILE, history: {state: 'failing', text: HOSTILE}},
      attempts: [failure(HOSTILE, {detail: HOSTILE})]
    })
    const part = partOf(
      resultOf(
        [test],
        {label: HOSTILE, commit: HOSTILE, url: HOSTILE},
        {
          problems: [{kind: 'build-error', message: HOSTILE}],
          advice: [{text: HOSTILE, yaml: HOSTILE}],
          artifacts: [{label: HOSTILE, url: 'https://example.com/)@octocat'}]
        }
      )
    )
    const body = renderComment([part])
    expect(outsideCode(body).replace('(https://example.com/%29@octocat)', '')).not.toMatch(LIVE_TEXT)
    expect(body.match(/<!-- flakegate/g)).toHaveLength(3)
    expect(body).not.toMatch(/^\/close/m)
    expect(partsIn(body.replaceAll('\n', '\r\n'))).toEqual([part])
  })

  it('takes nothing inside a code fence for a marker', () => {
    const lines = ['````', '```', '<!-- flakegate:a -->', '````', '~~~', '<!-- flakegate:b -->', '~~~', '```x```']
    expect(markersIn([...lines, '<!-- flakegate:c -->']).map(({kind}) => kind)).toEqual(['c'])
  })

  it.for([1, 8, 256])("stays within GitHub's limit with %i jobs of huge failures, and keeps track of each", jobs => {
    const attempts = [failure('`'.repeat(5000), {detail: '<'.repeat(50_000)})]
    const tests = Array.from({length: 30}, (_, n) => resultTest(`${n}${'x'.repeat(900)}`, 'failed', {attempts}))
    const {text, ...part} = partOf(
      resultOf(tests, {label: 'j'.repeat(200), id: 2e10, url: `https://e.com/${'r'.repeat(60)}`})
    )
    const body = renderComment(Array.from({length: jobs}, (_, n) => ({...part, text, key: `${1e11 + n}`})))
    expect(body.length).toBeLessThanOrEqual(BODY_LIMIT)
    expect(partsIn(body)).toHaveLength(jobs)
    expect(body).toContain('Blocked: 30 tests failed.')
  })
})
