// Values of the types that the quarantine list and the conversation on GitHub work from.
import {signatureOf} from '../../src/results/same-failure.ts'

export const NOW = new Date('2027-02-20T12:00:00Z')
export const RUN = {key: 'k', label: 'e2e', startedAt: NOW.toISOString(), onDefaultBranch: false, pullRequest: 7}

export const entry = (fields, line = 1) => ({
  ...(typeof fields === 'string' ? {test: fields} : fields),
  source: 'q.yml',
  line
})

export const aTest = (name, classname = 'suite', more = {}) => ({
  id: `${classname}::${name.replace('[It] ', '')}`,
  suite: classname,
  classname,
  name,
  ...more
})

export const failure = (message, more = {}) => ({status: 'failed', seconds: 1, message, attempt: 1, ...more})

export const cause = (message, more = {}) => ({
  signature: signatureOf(failure(message)),
  text: message,
  defaultBranchFlakes: 3,
  pullRequests: [],
  ...more
})

export const testHistory = (name, more = {}) => ({
  ...aTest(name),
  ...{state: 'flaky', runs: 100, flakes: 3, failures: 0, rate: {value: 0.03, low: 0.0103, high: 0.0845}},
  ...{firstSeen: '2027-01-05T10:00:00Z', lastSeen: '2027-02-18T10:00:00Z', rerunSeconds: 423},
  ...{cleanRuns: 4, cleanRunsNeeded: 99, labels: {e2e: {runs: 100, flakes: 3, failures: 0}}},
  causes: [cause('timed out')],
  recent: [],
  ...more
})

export const historyOf = (...testHistories) => ({
  testHistory: id => testHistories.find(one => one.id === id),
  testHistories: () => testHistories
})

export const resultTest = (name, verdict, more = {}) => ({
  ...aTest(name),
  verdict,
  blocks: verdict === 'failed',
  attempts: [failure('timed out'), ...(verdict === 'flaky' ? [failure('', {status: 'passed', attempt: 2})] : [])],
  notes: [],
  ...more
})

export function resultOf(tests = [], run = {}, more = {}) {
  const count = verdict => tests.filter(test => test.verdict === verdict).length
  return {
    version: 1,
    verdict: tests.some(test => test.blocks) || more.problems ? 'fail' : 'pass',
    counts: {passed: 5, flaky: count('flaky'), quarantined: count('quarantined'), failed: count('failed')},
    ...{completeness: 'verified', assumptions: [], problems: [], advice: [], artifacts: []},
    tests,
    run: {...RUN, ...run},
    ...more
  }
}
