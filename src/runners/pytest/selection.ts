import {hasRun} from '../../results/status.ts'
import {groupBy, unique} from '../../system/collections.ts'
import {projectFiles} from '../../system/glob.ts'
import type {Selection, Whole} from '../runner.ts'
import {inBatches} from '../selection.ts'
import {argumentOf, fileOf, type Node, nodeOf} from './nodes.ts'
import type {Choice, JunitName} from './plugin.ts'
import type {PytestCase, PytestSelector} from './tests.ts'

export type Rerun = Selection<PytestSelector> | Whole<PytestSelector>

interface Wanted {
  readonly tests: readonly PytestCase[]
  /** Tests whose whole files are to run. */
  readonly around: readonly PytestCase[]
  /** Beside those: everything, or whatever has not run yet. */
  readonly rest?: 'all' | 'unrun'
}

export function junitName({classname, name}: PytestCase): JunitName {
  return [classname, name]
}

/** What each launch of a round selects. `direct` means that no script lies between, which could drop the plug-in. */
export async function choicesFor(request: Rerun, cwd: string, direct: boolean): Promise<Choice[]> {
  const {tests, around, rest} = request.kind === 'select' ? selected(request) : inContext(request)
  const nodes = rest ? undefined : await locate([...tests, ...around], cwd)
  const only = tests.map(junitName)
  const except = request.avoid.map(junitName)
  if (!nodes) {
    const again = new Set(around.map(test => test.group))
    const ran = rest === 'all' ? [] : request.known.filter(test => hasRun(test) && !again.has(test.group))
    return [{only, rest: 'all', except: [...except, ...ran.map(junitName)], nodes: []}]
  }
  const node = (test: PytestCase): Node => nodes.get(test) as Node
  const filesOf = (some: readonly PytestCase[]): string[] => unique(some.map(test => fileOf(node(test))))
  const choice = {only, rest: filesOf(around), except, files: filesOf([...nodes.keys()]), nodes: []}
  // The plug-in alone selects where it is sure to be loaded, and where node ids could fill many command lines.
  const finishing = request.kind === 'select' && request.gaps.length > 0
  if (finishing || (direct && [...nodes.keys()].every(test => test.selector?.node))) return [choice]

  const [named, whole] = [new Set(tests), new Set(choice.rest)]
  const argument = (test: PytestCase): string => {
    const file = fileOf(node(test))
    return argumentOf(whole.has(file) ? {id: file} : node(test), (test.selector?.cwd ?? cwd) === cwd ? cwd : undefined)
  }
  return inBatches([...groupBy(nodes.keys(), argument)], ([word]) => word).map(batch => {
    const own = batch.flatMap(([, some]) => some)
    return {
      ...choice,
      only: own.filter(test => named.has(test)).map(junitName),
      rest: filesOf(own).filter(file => whole.has(file)),
      nodes: batch.map(([word]) => word),
      root: [...nodes.values()][0]?.root
    }
  })
}

function selected({tests, scope, gaps, known, avoid}: Selection<PytestSelector>): Wanted {
  const heldBack = gaps.flatMap(({tests = [], waitsFor = []}) => (waitsFor.length > 0 ? [...tests, ...waitsFor] : []))
  // pytest-dependency skips a test unless those that it depends on have passed in the same process.
  const sequences = new Set(tests.flatMap(({group, sequence}) => (sequence ? `${sequence} ${group}` : [])))
  const avoided = new Set(avoid)
  const needed = known.filter(test => sequences.has(`${test.sequence} ${test.group}`) && !avoided.has(test))
  return {
    tests: unique([...tests, ...needed, ...gaps.flatMap(gap => gap.tests ?? [])]),
    around: scope === 'group' ? [...tests, ...heldBack] : heldBack,
    rest: scope === 'all' && tests.length > 0 ? 'all' : gaps.some(gap => !gap.tests) ? 'unrun' : undefined
  }
}

function inContext({part, known, avoid}: Whole<PytestSelector>): Wanted {
  if (!part) return {tests: [], around: [], rest: 'all'}
  const [groups, avoided] = [new Set<string | undefined>(part.groups), new Set(avoid)]
  return {tests: part.tests.filter(test => !avoided.has(test)), around: known.filter(test => groups.has(test.group))}
}

/** Each test's node, or undefined if one of them cannot be told. */
async function locate(tests: readonly PytestCase[], cwd: string): Promise<Map<PytestCase, Node> | undefined> {
  const files = tests.every(test => test.selector?.node) ? [] : await projectFiles(cwd, ['**/*.py'])
  const nodes = new Map<PytestCase, Node>()
  for (const test of tests) {
    const {node: id, root} = test.selector ?? {}
    const node = id ? {id, root} : nodeOf(test, files, cwd)
    if (!node) return undefined
    nodes.set(test, node)
  }
  return nodes
}
