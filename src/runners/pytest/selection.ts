import {hasRun} from '../../results/status.ts'
import {groupBy, unique} from '../../system/collections.ts'
import {projectFiles} from '../../system/glob.ts'
import type {Selection, Whole} from '../runner.ts'
import {inBatches} from '../selection.ts'
import {argumentOf, fileOf, type Node, nodeOf} from './nodes.ts'
import type {Choice, JunitName} from './plugin.ts'
import type {PytestCase, PytestSelector} from './tests.ts'

export type Rerun = Selection<PytestSelector> | Whole<PytestSelector>

export function junitName({classname, name}: PytestCase): JunitName {
  return [classname, name]
}

/** What each launch of a round selects. `direct` means that no script lies between, which could drop the plug-in. */
export async function choicesFor(request: Rerun, cwd: string, direct: boolean): Promise<Choice[]> {
  const {tests: asked, groups} = request.kind === 'select' ? request : {tests: [], groups: 'all' as const}
  // Filters such as --lf and --testmon choose by what earlier runs left, so they would choose other tests by now.
  // But a script may start pytest several times, and each time only its own filters say which tests are meant.
  const listed = direct && request.known.length > 0 && request.known.every(hasNode)
  const leftOut = new Set(request.except)
  const around = request.known.filter(({group = ''}) => (groups === 'all' ? listed : groups.includes(group)))
  const tests = unique([...asked, ...around]).filter(test => !leftOut.has(test))
  const common = {
    only: tests.map(junitName),
    except: request.except.map(junitName),
    values: asked.flatMap(test => (test.selector?.values ? [[...junitName(test), test.selector.values] as const] : [])),
    listed,
    nodes: []
  }
  const nodes = groups === 'all' ? undefined : await locate(unique([...tests, ...around]), cwd)
  if (!nodes) return [{...common, rest: groups === 'all' ? 'all' : []}]
  const node = (test: PytestCase): Node => nodes.get(test) as Node
  const filesOf = (some: readonly PytestCase[]): string[] => unique(some.map(test => fileOf(node(test))))
  const choice = {...common, rest: filesOf(around), files: filesOf([...nodes.keys()])}
  // The plug-in alone selects where it is sure to be loaded, and where node ids could fill many command lines.
  if (!asked.every(hasRun) || (direct && tests.every(hasNode))) return [choice]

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

function hasNode(test: PytestCase): boolean {
  return test.selector?.node !== undefined
}

/** Each test's node, or undefined if one of them cannot be told. */
async function locate(tests: readonly PytestCase[], cwd: string): Promise<Map<PytestCase, Node> | undefined> {
  const files = tests.every(hasNode) ? [] : await projectFiles(cwd, ['**/*.py'])
  const nodes = new Map<PytestCase, Node>()
  for (const test of tests) {
    const {node: id, root} = test.selector ?? {}
    const node = id ? {id, root} : nodeOf(test, files, cwd)
    if (!node) return undefined
    nodes.set(test, node)
  }
  return nodes
}
