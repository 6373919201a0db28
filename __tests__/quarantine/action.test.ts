import {writeFileSync} from 'node:fs'
import {join} from 'node:path'
import {describe, expect, it} from 'vitest'
import {runAction} from '../support/bundle.ts'
import {toySuite} from '../support/toy-suite.ts'

const FILE = '.github/quarantine.yml'
const gate = (suite, inputs, env) => runAction(suite.workspace, {...suite.inputs, ...inputs}, {env})

describe('quarantine in the built action', () => {
  it('excuses one failure without reruns, blocks on another, and points out stale entries', async () => {
    const list = `
- {test: evicts, when: went wrong, owner: "@org/node"}
- {test: drains, when: no route}
- {test: expires, until: 2020-01-01}
- steadi
`
    const suite = toySuite({evicts: 'F', drains: 'F', expires: 'F', steady: 'P'}, {[FILE]: list})
    const {code, result, summary} = await gate(suite, {retries: 1})
    expect([code, ...result.tests.map(test => test.verdict)]).toEqual([1, 'quarantined', 'failed', 'failed'])
    expect(suite.ran()).toMatchObject({drains: 2, expires: 2})
    for (const text of ['org/node', '"no route"', '"drains went wrong"', 'expired on 2020-01-01', 'name is "steady"']) {
      expect(summary).toContain(text)
    }
  })

  it('stops at a mistake in the list before any test runs', async () => {
    const suite = toySuite({a: 'P'}, {[FILE]: '- a\n- test: [sig] b\n'})
    expect(await gate(suite)).toMatchObject({code: 1, log: expect.stringContaining(`${FILE}:2: YAML takes [sig] b`)})
    expect(suite.ran()).toEqual({})
  })

  it('excuses no problem', async () => {
    const suite = toySuite({a: 'F'}, {[FILE]: '- pattern: "*"'})
    const {code, result} = await gate(suite, {run: 'node toy.cjs || true; printf "<testsuite>" > report.xml'})
    expect([code, result.problems[0].kind]).toEqual([1, 'unreadable-report'])
  })

  it('offers an entry for a known flake that then works, and auto-quarantines it until it is broken', async () => {
    const suite = toySuite({evicts: 'FPPF'})
    const store = {store: 'file:flakes.json', retries: 1}
    let run = 0
    const next = (inputs, ref = 'main') =>
      gate(
        suite,
        {...store, ...inputs},
        {GITHUB_RUN_ID: `${++run}`, GITHUB_SHA: `${run}`.repeat(40), GITHUB_REF: `refs/heads/${ref}`}
      )
    expect((await next()).outputs.flaky).toBe('1')
    const offer = (await next({}, 'topic')).result.advice.find(advice => advice.yaml)
    writeFileSync(join(suite.workspace, 'offer.yml'), offer.yaml)
    expect((await next({'quarantine-file': 'offer.yml'}, 'topic')).outputs).toMatchObject({
      verdict: 'pass',
      quarantined: '1'
    })

    const auto = {'auto-quarantine': true}
    const runs = [await next(auto), await next(auto), await next(auto)]
    expect(runs.map(({outputs}) => outputs.verdict)).toEqual(['pass', 'pass', 'fail'])
    expect(runs[0].summary).toContain('it is a known flake with this failure, and has flaked 1 time')
    expect(runs[2].summary).toContain('Not auto-quarantined: the test is broken')
  })
})
