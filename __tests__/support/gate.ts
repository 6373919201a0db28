// Runs the real planning and judging code on a suite that is only played: no process is started.

import {Budget} from '../../src/gate/budget.ts'
import {judge} from '../../src/gate/judge.ts'
import {playRounds} from '../../src/gate/loop.ts'
import {toResult} from '../../src/report/result.ts'
import {toPolicy} from '../../src/step/policy.ts'

const STATUS = {P: 'passed', F: 'failed', S: 'skipped', R: 'failed'}

export const EXACT = {firstRun: 'earlier-step', selects: 'exactly', hasRerun: true, runnerKnown: true}
export const DIRECT = {...EXACT, firstRun: 'command', hasRerun: false}

/** `outcome` is P, F, S, or R for a data race. */
export const test = (name, outcome, {message = '', seconds = 1, ...more} = {}) => ({
  id: `c::${name}`,
  suite: 's',
  classname: 'c',
  name,
  attempts: [{status: STATUS[outcome], seconds, message: outcome === 'P' ? '' : message, race: outcome === 'R'}],
  ...more
})

export const launch = (cases, more = {}) => ({cases, problems: [], gaps: [], exitedZero: false, ...more})

/** Plays these rounds, and then the last one again and again. */
export const script =
  (...rounds) =>
  (_, attempt) =>
    rounds[Math.min(attempt, rounds.length) - 1]

/** `play(request, attempt)` stands for the test process. `roundMs` is a number, or a function of what it gave. */
export async function gate(play, options = {}) {
  const {
    quarantined = [],
    abilities = EXACT,
    roundMs = 0,
    budget = new Budget(600_000, 600_000),
    history,
    change,
    tryRecipe,
    files,
    run,
    ...given
  } = options
  const settings = {retries: 2, maxFailures: {count: 10}, onFlaky: 'pass', confirm: 'auto', repeats: 20, ...given}
  const identity = {key: 'k', label: 'l', startedAt: '', onDefaultBranch: false, pullRequest: 7, ...run}
  const isListed = ({name}) => quarantined.includes(name)
  const excuse = test =>
    isListed(test)
      ? {kind: 'covered', notes: [{code: 'quarantined', entry: {source: 'q.yml', line: 1}}]}
      : {kind: 'none'}
  const host = {run: identity, github: {remote: {defaultBranch: 'main'}}}
  const requests = []
  const kept = []
  let clock = 0
  const played = await playRounds({
    tests: {
      abilities: () => abilities,
      prepare: async () => ({putBack: [], left: [], ...files}),
      settleFiles: async ({keepWhole}) => {
        kept.push(keepWhole ? 'whole' : 'first')
        return []
      },
      async run({request, attempt, deadline}) {
        if (attempt > 1 && requests.push({...request, deadline}) > 200) throw new Error('The loop does not end')
        const result = play(request, attempt)
        clock += typeof roundMs === 'number' ? (attempt > 1 ? roundMs : 0) : roundMs(result)
        return {launches: [result], launched: 0, reports: []}
      }
    },
    policyFor: async () => toPolicy(settings, host, {excuse, isListed, history}),
    changeFor: async () => ({change}),
    tryRecipe,
    scope: given.scope ?? 'test',
    budget,
    announce() {},
    now: () => clock,
    numberRound: attempt => attempt,
    afterFailure: async () => {},
    beforeRerun: async () => undefined
  })
  const invocation = {...played, byHand: {}}
  const verdict = judge({invocations: [invocation], allowEmpty: given.allowEmpty})
  return {...toResult(verdict, identity), invocation, requests, clock, kept: kept[0]}
}

/** A suite whose tests each have `does(request, attempt)`, which gives an outcome or `[outcome, message]`. */
export const suite = specs => (request, attempt) => {
  const {kind, tests, groups, except = []} = request
  const among = (list, spec) => list.some(({name}) => name === spec.name)
  const isWanted = spec =>
    kind !== 'select' || among(tests, spec) || groups === 'all' || groups.includes(spec.group ?? 'g')
  const chosen = specs.filter(spec => kind !== 'publish' && isWanted(spec) && !among(except, spec))
  const cases = chosen.map(({name, does = () => 'P', ...more}) => {
    const [outcome, message = 'boom'] = [does(request, attempt)].flat()
    return test(name, outcome, {group: 'g', message, ...more})
  })
  return launch(cases, {exitedZero: cases.every(({attempts}) => attempts[0].status !== 'failed')})
}

/** The time that the played tests would take. */
export const realTime = ({cases}) => 1000 * cases.reduce((total, {attempts}) => total + attempts[0].seconds, 0)

/** History in which the named tests have run `runs` times on main, and never failed. */
export const historyWith = (names, {runs = 200, failures = 0, known = [], broken = [], failsFirst = []} = {}) => ({
  hasBaseline: true,
  usualTests: () => names.length,
  baseline: ({name}) => (names.includes(name) ? {runs, failures} : undefined),
  knowsFlake: ({name}) => known.includes(name),
  failsEveryFirstAttempt: ({name}) => failsFirst.includes(name),
  breakage: ({name}) => (broken.includes(name) ? {commit: 'abcdef0123', since: '2026-12-01T00:00:00Z'} : undefined)
})

/** A change that edits the named tests, and has `claims` on others, by name. */
export const changeOf = ({edited = [], added = [], claims = {}, rewrites = edited.length > 0} = {}) => ({
  editOf: ({name}) => (edited.includes(name) ? 'edited' : added.includes(name) ? 'added' : undefined),
  claimOn: ({name}) => claims[name],
  rewrites
})
