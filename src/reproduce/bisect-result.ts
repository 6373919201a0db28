import {printable} from '../markup/terminal.ts'
import type {TestCase, TestIdentity} from '../results/test.ts'
import type {Order} from '../runners/runner.ts'
import {unique} from '../system/collections.ts'
import {plural, quoteWords} from '../system/text.ts'
import {MOST_TOGETHER} from './search.ts'

/** `tests` are the polluters or the needed tests if they were found, and otherwise what is still under suspicion. */
export type Conclusion = {readonly tests: readonly TestCase[]} & (
  | {readonly kind: 'found' | 'needs' | keyof typeof EXPLANATIONS}
  | {readonly kind: 'not-reproduced'; readonly orders: number; readonly before: number}
  | {readonly kind: 'dead-end' | 'needs-unknown'; readonly why: string}
)

/** What `bisect --json` prints. */
export interface BisectResult {
  /** Ids, in the order in which they run. It takes all of them to make the test fail. */
  readonly polluters: readonly string[]
  readonly outcome: 'found' | 'fails-alone' | 'not-reproduced' | 'inconclusive'
  readonly message: string
  readonly test: TestIdentity
  /** For a test that fails alone, the earlier ones after which it passes. */
  readonly needs: readonly string[]
  /** How far an inconclusive search got. */
  readonly suspects: readonly string[]
  readonly failure?: string
  readonly seed?: string
  /** Starts of the test command, listings included. */
  readonly runs: number
  readonly orderHeld: boolean
  readonly command?: string
  readonly notes: readonly string[]
}

interface Circumstances {
  readonly order?: Order
  readonly seed?: string
  readonly orderHeld: boolean
}

const MOST_SUSPECTS = 20

/** The conclusions whose words never vary. */
const EXPLANATIONS = {
  'fails-alone':
    'The test fails alone too, so no other test is to blame. If an earlier run left state in a file, a database or ' +
    'a cluster, clear it and try again.',
  'needs-some':
    'The test failed alone, and passed after the tests before it. It needs several of them, or state that one ' +
    'leaves in a file or a cluster, or its failure is random. To find out, clear that state with --before-rerun.',
  lasting:
    'The test passed alone at first, and fails alone now: either a test left state that outlives its process, or ' +
    'the failure is random. Clear that state, and give the script that does so as --before-rerun.',
  unsteady:
    'The test both failed and passed after the same tests, so chance plays a part. Measure it with flakegate stress; ' +
    'if it never fails alone, raise --tries.',
  many: `It takes more than ${MOST_TOGETHER} tests together to make it fail, as a leak of some resource would.`,
  disorder: 'The test failed in a run in which the last suspects did not all come before it.'
}

export function explain(conclusion: Conclusion, how: Circumstances): Pick<BisectResult, 'outcome' | 'message'> {
  const {length} = conclusion.tests
  switch (conclusion.kind) {
    case 'found': {
      const after = length === 1 ? 'this test' : `these ${length} tests together`
      return {outcome: 'found', message: `The test passes alone, and fails after ${after}:`}
    }
    case 'needs': {
      const after = length === 1 ? 'an earlier test' : `${length} earlier tests`
      return {outcome: 'fails-alone', message: `The test fails alone, and needs ${after}. It passes after:`}
    }
    case 'fails-alone':
    case 'needs-some':
      return {outcome: 'fails-alone', message: EXPLANATIONS[conclusion.kind]}
    case 'needs-unknown':
      return {outcome: 'fails-alone', message: `The test fails alone, and may need an earlier test. ${conclusion.why}`}
    case 'not-reproduced':
      return {outcome: how.orderHeld ? 'not-reproduced' : 'inconclusive', message: missed(conclusion, how)}
    case 'dead-end':
      return {outcome: 'inconclusive', message: conclusion.why}
    default:
      return {outcome: 'inconclusive', message: EXPLANATIONS[conclusion.kind]}
  }
}

function missed({orders, before}: {orders: number; before: number}, {order, seed}: Circumstances): string {
  const after =
    before === 0
      ? 'and no test runs before it'
      : `and after the ${orders > 1 ? `tests before it, in ${orders} orders` : `${plural(before, 'test')} before it`}`
  return [
    `The failure does not reproduce: the test passed alone, ${after}.`,
    seed !== undefined &&
      (order?.seed ?? 'random') === 'random' &&
      `Add the seed of a run that failed to the command (${order?.seedFlag}) or give it as --seed, or raise --orders.`,
    order?.parallel && 'The tests ran one at a time, so a failure that needs two at once would not show.',
    'If it fails only now and then, raise --tries, or measure it with flakegate stress.'
  ]
    .filter(Boolean)
    .join(' ')
}

/** One command from those of single tests, where they differ only in their selectors. */
export function joinCommands(each: readonly (readonly string[] | undefined)[]): string | undefined {
  const commands = each.filter(argv => argv !== undefined)
  const [first] = commands
  if (!first || commands.length < each.length) return undefined
  const choices = first.map((_, index) => unique(commands.map(argv => argv[index] ?? '')))
  if (commands.some(argv => argv.length !== first.length) || choices.filter(words => words.length > 1).length > 1) {
    return unique(commands.map(quoteWords)).join('; ')
  }
  // Of Go's -run, only the last counts.
  const merge = (words: string[]): string[] =>
    words[0]?.startsWith('-run=') ? [`-run=${words.map(word => word.slice('-run='.length)).join('|')}`] : words
  return quoteWords(choices.flatMap(merge))
}

export function renderBisect(result: BisectResult): string {
  const {test, message, polluters, needs, suspects, failure, seed, runs, command, notes} = result
  const rest = suspects.length - MOST_SUSPECTS
  const lines = [
    test.id,
    message,
    ...[...polluters, ...needs].map(id => `  ${id}`),
    suspects.length > 0 && 'Still under suspicion:',
    ...suspects.slice(0, MOST_SUSPECTS).map(id => `  ${id}`),
    rest > 0 && `  and ${rest} more, which --json lists`,
    failure && `Failure: ${failure}`,
    ...(command ? `Reproduce: ${command}`.split('\n') : []),
    ...notes,
    `That took ${plural(runs, 'run')}${seed ? `, with seed ${seed}` : ''}.`
  ]
  return lines.flatMap(line => (line ? printable(line) : [])).join('\n')
}
