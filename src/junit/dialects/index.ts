import type {SuiteElement} from '../elements.ts'
import type {Dialect, Draft, Reading} from '../reading.ts'
import {noteUnfolded} from '../repeats.ts'
import {readGeneric} from './generic.ts'
import {ginkgo} from './ginkgo.ts'
import {ginkgoV1} from './ginkgo-v1.ts'
import {goJunitReport, gotestsum} from './go.ts'
import {jest, mocha, playwright, vitest} from './javascript.ts'
import {gradle, surefire} from './jvm.ts'
import {merged} from './merged.ts'
import {node} from './node.ts'
import {pytest} from './pytest.ts'
import {nextest, rspec} from './simple.ts'

/** Those with a plain signature come before those that are told by their shape. */
const DIALECTS: readonly Dialect[] = [
  merged,
  ginkgo,
  surefire,
  gotestsum,
  goJunitReport,
  jest,
  vitest,
  mocha,
  nextest,
  rspec,
  pytest,
  playwright,
  node,
  ginkgoV1,
  gradle
]

export function dialectOf(suite: SuiteElement): Dialect | undefined {
  if (suite.tag === 'testsuites' && suite.cases.length === 0 && suite.parent) return undefined
  return DIALECTS.find(dialect => dialect.wrote(suite))
}

/** The suite's own tests. Where its shape reveals no producer, the user's `runner` is believed. */
export function readSuite(suite: SuiteElement, revealed: Dialect | undefined, reading: Reading): Draft[] {
  const {runner} = reading
  const dialect = revealed ?? DIALECTS.find(({runners}) => runner && runners.includes(runner))
  if (dialect) return dialect.read(suite, reading)
  const tests = readGeneric(suite, reading)
  noteUnfolded(
    tests,
    reading,
    'If these are retries, set `runner` to `gradle`, `gotestsum`, `go` or `ginkgo-v1`, whichever wrote them.'
  )
  return tests
}
