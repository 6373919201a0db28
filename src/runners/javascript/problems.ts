// What blocks a run though no test tells of it.
import {bothEnds, plain} from '../../results/excerpt.ts'
import type {Problem} from '../../results/test.ts'
import {missedThreshold} from '../findings.ts'

const QUOTE_LIMIT = 1500

/** As Vitest, c8 and nyc say it, and then Jest. Node tells its reporters. */
const THRESHOLD = /^(?:ERROR: (?:Coverage for|Uncovered) .*threshold|Jest: .*(?:threshold|Coverage data for)).*/m
const UNHANDLED = /^Vitest caught \d+ unhandled errors?.*|^.*generated asynchronous activity after the test ended.*/m
const MISSING_REPORTER = [
  /custom reporter\.\s+Module name: (\S+)/,
  /Could not load reporter "([^"]+)"/,
  /Failed to load custom Reporter from (\S+)/,
  /Cannot find (?:package|module) '([^']*(?:reporter|junit)[^']*)'/
]

function quote(text: string): string {
  return bothEnds(plain(text).trim(), QUOTE_LIMIT)
}

/** A plug-in's problems quote the runner, in colour and at any length. One that died could quote nothing. */
export function tidied(problem: Problem, console: string): Problem {
  if (problem.code === 'died') return {...problem, quote: quote(console.slice(-4 * QUOTE_LIMIT))}
  return 'quote' in problem && problem.quote ? {...problem, quote: quote(problem.quote)} : problem
}

/** What only the output tells. Our plug-in, where it `wasLoaded`, has told of unhandled errors itself. */
export function printedProblems(console: string, wasLoaded: boolean): Problem[] {
  const error = wasLoaded ? undefined : UNHANDLED.exec(console)?.[0]
  const problems = missedThreshold(console, THRESHOLD)
  if (error) problems.push({kind: 'unexplained-exit', code: 'outside-tests', subject: 'The suite', quote: quote(error)})
  return problems
}

/** The runners load reporters before any test, whether a flag, a script or a configuration file names them. */
export function missingReporter(console: string): Problem | undefined {
  const named = MISSING_REPORTER.map(pattern => pattern.exec(console)?.[1]).find(Boolean)
  const name = named && /^(@[\w.-]+\/)?\w[\w.-]*(?=$|\/)/.exec(named)?.[0]
  return name ? {kind: 'build-error', code: 'js-reporter-missing', reporter: named, package: name} : undefined
}
