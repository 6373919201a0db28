import type {SuiteElement} from '../../junit/elements.ts'
import type {Dialect} from '../../junit/reading.ts'
import {hasFailed} from '../../results/status.ts'
import {sum} from '../../system/collections.ts'

const wrote = (suite: SuiteElement): boolean => suite.root.name === 'chainsaw-report'

export const dialect: Dialect = {
  runners: ['chainsaw'],
  wrote,
  read(suite, reading) {
    const cases = reading.drafts(suite)
    const folder = suite.attributes.package
    if (!wrote(suite) || folder === undefined) return cases
    // JUNIT-STEP and JUNIT-OPERATION write a suite for each test. A step cannot run alone, so they make one case.
    const telling = cases.find(hasFailed) ?? cases[0]
    const seconds = sum(cases.map(step => step.attempts[0]?.seconds ?? 0))
    const attempts = telling?.attempts.map(attempt => ({...attempt, seconds}))
    const {name} = suite
    return attempts ? [{id: reading.id(folder, name), suite: folder, classname: '', name, group: folder, attempts}] : []
  }
}
