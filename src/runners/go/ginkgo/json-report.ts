import {readFile} from 'node:fs/promises'
import {basename, join} from 'node:path'
import {readSource} from '../sources.ts'

interface Location {
  readonly FileName: string
  readonly LineNumber: number
}

export interface JsonSpec {
  readonly ContainerHierarchyTexts: readonly string[] | null
  readonly ContainerHierarchyLocations: readonly Location[] | null
  readonly LeafNodeType: string
  readonly LeafNodeText: string
  readonly StartTime: string
  /** From 2.33.1 on. */
  readonly IsInOrderedContainer?: boolean
  readonly CapturedStdOutErr?: string
}

export interface JsonSuite {
  readonly SuitePath: string
  readonly SuiteDescription: string
  readonly PreRunStats: {readonly SpecsThatWillRun: number}
  readonly SuiteConfig: {
    readonly FocusStrings: readonly string[] | null
    readonly SkipStrings: readonly string[] | null
  }
  readonly SpecReports: readonly JsonSpec[] | null
}

/** The JSON report only adds to JUnit, so one that cannot be read is done without. */
export async function readJsonReports(paths: readonly string[]): Promise<JsonSuite[]> {
  const suites: JsonSuite[] = []
  for (const path of paths) {
    const read: unknown = await readFile(path, 'utf8')
      .then(JSON.parse)
      .catch(() => [])
    if (Array.isArray(read)) suites.push(...read.filter(suite => suite?.PreRunStats && suite.SuiteConfig))
  }
  return suites
}

const joined = (texts: readonly string[]): string => texts.filter(Boolean).join(' ')

/** What `--focus` is matched against, after the suite's description. */
export function fullText(spec: JsonSpec): string {
  return joined([...(spec.ContainerHierarchyTexts ?? []), spec.LeafNodeText])
}

/** The text of each of its containers, with that of those around it. */
export function containersOf(spec: JsonSpec): string[] {
  return (spec.ContainerHierarchyTexts ?? []).map((_, depth, texts) => joined(texts.slice(0, depth + 1)))
}

/** The text of each spec's outermost Ordered container. The report never says which that is, but the source does. */
export async function orderedContainers(suite: JsonSuite): Promise<Map<JsonSpec, string>> {
  const specs = suite.SpecReports ?? []
  const unordered = new Set(specs.filter(spec => spec.IsInOrderedContainer === false).flatMap(containersOf))
  const files = new Map<string, string[]>()
  const containers = new Map<JsonSpec, string>()
  for (const spec of specs.filter(spec => spec.IsInOrderedContainer !== false)) {
    const declared: boolean[] = []
    for (const {FileName, LineNumber} of spec.ContainerHierarchyLocations ?? []) {
      // With -trimpath, the name starts with the module's.
      const lines =
        files.get(FileName) ??
        ((await readSource(FileName)) || (await readSource(join(suite.SuitePath, basename(FileName))))).split('\n')
      files.set(FileName, lines)
      declared.push(declaresOrdered(lines.slice(LineNumber - 1, LineNumber + 20).join('\n')))
    }
    const texts = containersOf(spec)
    const widest = spec.IsInOrderedContainer ? (texts.find(text => !unordered.has(text)) ?? texts.at(-1)) : undefined
    const container = texts[declared.indexOf(true)] ?? widest
    if (container !== undefined) containers.set(spec, container)
  }
  return containers
}

/** Looks at a container's arguments up to its body. */
function declaresOrdered(source: string): boolean {
  const [header = ''] = source.replace(/"(?:\\.|[^"\\])*"|`[^`]*`|\/\/.*/g, '').split(/\bfunc\s*\(|\)\s*\n/)
  return /\bOrdered\b/.test(header)
}
