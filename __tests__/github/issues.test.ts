import {describe, expect, it, vi} from 'vitest'
import {explainChange, readIssueBody, renderIssueBody, renderIssueTitle} from '../../src/github/issues/body.ts'
import {updateIssues} from '../../src/github/issues/issues.ts'
import {BODY_LIMIT} from '../../src/github/markers.ts'
import {cause, historyOf, resultOf, resultTest, testHistory} from '../quarantine/samples.ts'
import {forbidden, refusal} from '../support/github-api.ts'
import {HOSTILE, LIVE_TEXT, onGitHub, outsideCode} from './workflow-sample.ts'

vi.setConfig({maxConcurrency: 30})

const CREATE = 'POST /repos/o/r/issues'
const occurrence = (at, more) => ({at, verdict: 'flaky', label: 'e2e', runUrl: 'https://example.com/runs/9', ...more})
const alone = (name, more) => testHistory(name, {causes: [cause(`${name} failed`)], ...more})
const recovered = {state: 'recovered', cleanRuns: 99}

async function setUp(context, options) {
  const {api, workflow, log} = await onGitHub(context, options)
  let runId = 0
  const run = (...testHistories) =>
    updateIssues(historyOf(...testHistories), resultOf(), {...workflow, runId: ++runId}, log)
  return {api, workflow, log, run}
}

describe.concurrent('updateIssues', () => {
  it('opens, updates, closes and reopens one issue over the life of a flake', async context => {
    const {api, log, run} = await setUp(context)
    await run(testHistory('evicts'), alone('bug', {state: 'failing'}), alone('break', {state: 'broken'}))
    const [issue] = api.issues
    context.expect(issue).toMatchObject({title: 'Flaky test: evicts', labels: [{name: 'flaky-test'}]})
    await run(testHistory('evicts', {runs: 101, cleanRuns: 5}))
    context.expect(api.writes()).toHaveLength(1)
    await run(testHistory('evicts', {flakes: 4}))
    context.expect(issue.body).toContain('flaked 4 times')
    await run(testHistory('evicts', recovered))
    context.expect(issue).toMatchObject({state: 'closed', state_reason: 'completed'})
    await run(testHistory('evicts', {recent: [occurrence('2020-01-01T00:00:00Z')]}))
    context.expect(issue.state).toBe('open')
    context
      .expect(api.commentsOn(1).map(({body}) => body))
      .toEqual([
        context.expect.stringContaining('99 clean runs in a row'),
        context.expect.stringMatching(/The flake is back.*runs\/9/s)
      ])
    context.expect([api.issues.length, log.warnings]).toEqual([1, []])
  })

  it('keeps tests of one cause in one issue, until all have recovered', async context => {
    const {api, run} = await setUp(context)
    await run(testHistory('a'), testHistory('b'))
    await run(testHistory('a', recovered), alone('b'), testHistory('c'))
    context.expect(api.issues).toMatchObject([{state: 'open', title: '3 flaky tests with one cause: timed out'}])
    await run(...['a', 'b', 'c'].map(name => testHistory(name, recovered)))
    context.expect(api.issues).toMatchObject([{state: 'closed'}])
  })

  it('does not take failures without text for one cause', async context => {
    const {api, run} = await setUp(context)
    await run(...['a', 'b'].map(name => testHistory(name, {causes: [cause('Failed')]})))
    context.expect(api.issues).toHaveLength(2)
  })

  it("keeps people's title and text, and closes nothing that history has forgotten", async context => {
    const {api, run} = await setUp(context)
    await run(testHistory('a'))
    const [issue] = api.issues
    Object.assign(issue, {
      title: 'Kubelet race',
      labels: [],
      body: `Above\n\n${issue.body}\nBelow`.replaceAll('\n', '\r\n')
    })
    await run(testHistory('a', {flakes: 9}))
    await run(alone('other', recovered))
    context.expect(api.issues).toMatchObject([{title: 'Kubelet race', state: 'open'}])
    context.expect(issue.body).toMatch(/^Above\n.*flaked 9 times.*\nBelow$/s)
  })

  it('reopens what a person closed only for a later flake, and never what they dismissed', async context => {
    const {api, run} = await setUp(context)
    await run(testHistory('a'))
    const issue = Object.assign(api.issues[0], {state: 'closed', closed_at: '2027-02-19T00:00:00Z'})
    const later = '2027-02-19T00:00:01Z'
    const own = occurrence(later, {verdict: 'failed', pullRequest: 7})
    await run(testHistory('a', {recent: [own, occurrence('2027-02-18T00:00:00Z')]}))
    issue.state_reason = 'not_planned'
    await run(testHistory('a', {recent: [occurrence(later)]}))
    context.expect(api.writes()).toHaveLength(1)
    issue.state_reason = 'completed'
    await run(testHistory('a', {recent: [occurrence(later)]}))
    context.expect(issue.state).toBe('open')
  })

  it('does not close again what a person has reopened', async context => {
    const {api, run} = await setUp(context)
    await run(testHistory('a'))
    await run(testHistory('a', recovered))
    api.issues[0].state = 'open'
    await run(testHistory('a', recovered))
    context.expect(api.issues[0].state).toBe('open')
  })

  it("caps a run's new issues across its jobs, and starts with what has just flaked", async context => {
    const {api, workflow, log} = await setUp(context)
    const history = historyOf(...[...'abcdef'].map(name => alone(name)))
    await updateIssues(history, resultOf([resultTest('f', 'flaky')]), workflow, log)
    await updateIssues(history, resultOf([], {label: 'other'}), workflow, log)
    context.expect(api.issues.map(({title}) => title.at(-1)).join('')).toBe('fabcd')
    context.expect(log.notices[0]).toContain('1 more issue')
    await updateIssues(history, resultOf(), {...workflow, runId: 2}, log)
    context.expect(api.issues).toHaveLength(6)
  })

  it('trusts only its own issues, on whatever page', async context => {
    const {api, run} = await setUp(context, {user: {login: 'maintainer', type: 'User'}})
    const labels = ['flaky-test']
    api.addIssue({title: 'forged', user: {login: 'stranger'}, labels})
    api.addIssue({title: 'a pull request', pull_request: {}, labels})
    api.addIssue({title: 'quoted', labels})
    await run(testHistory('a'))
    const {body} = api.issues[3]
    api.issues[0].body = body
    api.issues[1].body = body
    api.issues[2].body = `~~~\n${body}\n~~~`
    for (let n = 0; n < 150; n++) api.addIssue({title: `${n}`, labels})
    await run(testHistory('a', {flakes: 9}))
    context.expect(api.writes().map(({path}) => path)).toEqual(['/repos/o/r/issues', '/repos/o/r/issues/4'])
  })

  it("reads none of the bot's other items, and does without a search that is refused", async context => {
    const {api, log, run} = await setUp(context)
    for (let n = 0; n < 3000; n++) api.addIssue({title: 'Release', pull_request: {}})
    api.route('GET /search/issues', forbidden)
    await run(alone('a'), alone('b'))
    context.expect([api.issues.length, log.warnings]).toEqual([3002, []])
    context.expect(api.requests.length).toBeLessThan(12)
  })

  it('closes the duplicate when two jobs open one issue at once', async context => {
    const {api, run} = await setUp(context)
    const waiting = []
    api.route(CREATE, async (_, next) => {
      await new Promise(go => waiting.push(go) === 2 && waiting.map(release => release()))
      return next()
    })
    await Promise.all([run(testHistory('a')), run(testHistory('a'))])
    context
      .expect(api.issues)
      .toMatchObject([{state: 'open'}, {state: 'closed', body: context.expect.stringMatching(/^Duplicate of #1/)}])
  })

  it('does not open another when only the reply was lost', async context => {
    const {api, log, run} = await setUp(context)
    api.route(CREATE, async (_, next) => (await next()) && refusal(502, 'Bad Gateway'))
    await run(testHistory('a'))
    context.expect([api.issues.length, log.warnings]).toEqual([1, []])
  })

  it.for([
    [forbidden(), /403.*`issues: write`/],
    [refusal(410, 'Issues are disabled for this repo'), /Turn issues on.*`issues: write`/]
  ])('gives one warning for %j', async ([reply, fix], context) => {
    const {api, log, run} = await setUp(context)
    api.route(CREATE, () => reply)
    await run(alone('a'), alone('b'))
    context.expect(log.warnings).toEqual([context.expect.stringMatching(fix)])
  })
})

describe("an issue's text", () => {
  const mark = {tests: ['t'], run: '1.1', recovered: false}
  const render = (testHistories, around) => renderIssueBody(testHistories, mark, {above: '', below: '', ...around})

  it('says which jobs and tests, since when, how often and how, with links', () => {
    const recent = [
      occurrence('2027-02-18T10:00:00Z', {
        pullRequest: 7,
        commit: 'abcdef012',
        artifactUrl: 'https://example.com/logs/5'
      })
    ]
    expect(render([testHistory('evicts', {recent})])).toMatchInlineSnapshot(`
      "<!-- flakegate:issue tests=t run=1.1 -->

      This test has flaked 3 times since 2027-01-05. The last failure was on 2027-02-18. Reruns have cost 7m 3s. This issue closes by itself once a proved fix is merged, or once enough clean runs show that the flake is gone.

      ### The failure

      \`\`\`text
      timed out
      \`\`\`

      ### Which tests

      | Test | State | Flakes | Rate (95% interval) | Clean runs, of those needed to recover |
      | --- | --- | --- | --- | --- |
      | \`suite::evicts\` | flaky | 3 in 100 runs | 3% (1%–8.5%) | 4 of 99 |

      ### Which jobs

      | Job | Flakes | Failures | Runs |
      | --- | --- | --- | --- |
      | \`e2e\` | 3 | 0 | 100 |

      ### Recent runs

      | Day | Job | Change and commit | Verdict | Links |
      | --- | --- | --- | --- | --- |
      | 2027-02-18 | \`e2e\` | \`#7\` \`abcdef0\` | flaky | [run](https://example.com/runs/9), [logs](https://example.com/logs/5) |

      <sub>Flakegate rewrites this text. Whatever you add above or below it stays.</sub>

      <!-- flakegate:end -->"
    `)
  })

  it("lets no test's text mention, link, close a fence or forge a marker", () => {
    const recent = [occurrence(HOSTILE, {label: HOSTILE, branch: HOSTILE, commit: HOSTILE, runUrl: HOSTILE})]
    const texts = ['message', 'detail', 'file', 'owner', 'slowStep', 'command'].map(field => [field, HOSTILE])
    const hostileFacts = {...Object.fromEntries(texts), searched: 1, leads: [{text: HOSTILE, quote: HOSTILE, count: 1}]}
    const one = testHistory(HOSTILE, {
      causes: [{...cause(HOSTILE), sourceUrl: HOSTILE, facts: hostileFacts}],
      labels: {[HOSTILE]: {runs: 1, flakes: 1, failures: 0}},
      recent
    })
    for (const text of [
      render([one]),
      ...['close', 'reopen'].map(kind => explainChange({kind, testHistories: [one]}))
    ]) {
      expect(outsideCode(text)).not.toMatch(LIVE_TEXT)
    }
    expect(renderIssueTitle([one]) + renderIssueTitle([one, one])).not.toMatch(/@\w|#\d|\n/)
    expect(readIssueBody(render([one]))).toEqual({mark, above: '', below: ''})
  })

  it("stays within GitHub's limit, beside a long note too", () => {
    const many = Array.from({length: 1000}, (_, n) => alone(`${n}${'`'.repeat(2000)}`))
    const below = 'x'.repeat(60_000)
    expect(render(many).length).toBeLessThanOrEqual(BODY_LIMIT)
    expect(render(many)).toContain('And 975 more tests.')
    expect(render(many, {below}).length).toBeLessThanOrEqual(BODY_LIMIT)
    expect(readIssueBody(render(many, {below})).below).toBe(below)
  })
})
