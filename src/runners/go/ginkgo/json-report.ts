// What `--json-report` writes, as far as it is read.
import {readFile} from 'node:fs/promises'
import {basename, join} from 'node:path'
import {remembering} from '../../../system/collections.ts'
import {tryReadText} from '../../../system/files.ts'

export interface Location {
  readonly FileName?: string
  readonly LineNumber?: number
  readonly FullStackTrace?: string
  readonly CustomMessage?: string
}

/** Something on a spec's timeline, which there is from 2.5 on. */
export interface Timed {
  readonly TimelineLocation?: {readonly Offset?: number; readonly Order?: number; readonly Time: string}
}

interface Goroutine {
  readonly ID: number
  readonly State: string
  readonly Stack: readonly {readonly Function: string; readonly Filename: string; readonly Line: number}[] | null
}

export interface Progress extends Timed {
  readonly Message?: string
  readonly CurrentStepText?: string
  readonly AdditionalReports?: readonly string[] | null
  readonly Goroutines?: readonly Goroutine[] | null
}

export interface Failure extends Timed {
  readonly Message: string
  readonly Location: Location
  readonly ForwardedPanic?: string
  readonly FailureNodeType?: string
  readonly ProgressReport?: Progress
  readonly AdditionalFailure?: {readonly State: string; readonly Failure: Failure}
}

export interface SpecEvent extends Timed {
  readonly SpecEventType: string
  readonly CodeLocation: Location
  readonly Message?: string
  readonly Duration?: number
  readonly NodeType?: string
  readonly Attempt?: number
}

type Constraints = Readonly<Record<string, readonly string[]>> | null

/** Go writes an empty list as null. Durations are in nanoseconds. */
export interface JsonSpec {
  readonly ContainerHierarchyTexts: readonly string[] | null
  readonly ContainerHierarchyLocations: readonly Location[] | null
  readonly ContainerHierarchyLabels: readonly (readonly string[] | null)[] | null
  readonly ContainerHierarchySemVerConstraints?: readonly (readonly string[] | null)[] | null
  readonly ContainerHierarchyComponentSemVerConstraints?: readonly Constraints[] | null
  readonly LeafNodeType: string
  readonly LeafNodeText: string
  readonly LeafNodeLabels: readonly string[] | null
  readonly LeafNodeSemVerConstraints?: readonly string[] | null
  readonly LeafNodeComponentSemVerConstraints?: Constraints
  /** From 2.33.1 on. */
  readonly IsInOrderedContainer?: boolean
  readonly State: string
  readonly StartTime: string
  readonly RunTime: number
  readonly ParallelProcess?: number
  readonly NumAttempts: number
  readonly MaxMustPassRepeatedly?: number
  readonly Failure?: Failure
  readonly AdditionalFailures?: readonly {readonly State: string; readonly Failure: Failure}[]
  readonly CapturedStdOutErr?: string
  readonly CapturedGinkgoWriterOutput?: string
  readonly SpecEvents?: readonly SpecEvent[]
  readonly ProgressReports?: readonly Progress[]
  readonly ReportEntries?: readonly (Timed & {
    readonly Name: string
    readonly Location: Location
    readonly Time: string
    readonly Value: {readonly Representation: string}
  })[]
}

export interface JsonSuite {
  readonly SuitePath: string
  readonly SuiteDescription: string
  readonly SuiteSucceeded: boolean
  readonly SuiteHasProgrammaticFocus: boolean
  readonly SpecialSuiteFailureReasons: readonly string[] | null
  readonly PreRunStats: {readonly SpecsThatWillRun: number}
  readonly SuiteConfig: Readonly<Record<string, unknown>> & {
    readonly FocusStrings: readonly string[] | null
    readonly SkipStrings: readonly string[] | null
  }
  readonly SpecReports: readonly JsonSpec[] | null
}

/** None if the file cannot be read. The JUnit report then stands in for it. */
export async function readJsonReport(path: string): Promise<JsonSuite[]> {
  const read: unknown = await readFile(path, 'utf8')
    .then(JSON.parse)
    .catch(() => [])
  return Array.isArray(read) ? read.filter(suite => suite?.PreRunStats && suite.SuiteConfig) : []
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
export function orderedContainers(suite: JsonSuite): Map<JsonSpec, string> {
  const specs = suite.SpecReports ?? []
  const unordered = new Set(specs.filter(spec => spec.IsInOrderedContainer === false).flatMap(containersOf))
  // With -trimpath, a file's name starts with the module's.
  const linesOf = remembering((file: string) =>
    (tryReadText(file) ?? tryReadText(join(suite.SuitePath, basename(file))) ?? '').split('\n')
  )
  const isOrdered = ({FileName = '', LineNumber = 1}: Location): boolean =>
    declaresOrdered(linesOf(FileName).slice(LineNumber - 1, LineNumber + 20))
  const containers = new Map<JsonSpec, string>()
  for (const spec of specs.filter(spec => spec.IsInOrderedContainer !== false)) {
    const texts = containersOf(spec)
    const widest = spec.IsInOrderedContainer ? (texts.find(text => !unordered.has(text)) ?? texts.at(-1)) : undefined
    const container = texts[spec.ContainerHierarchyLocations?.findIndex(isOrdered) ?? -1] ?? widest
    if (container !== undefined) containers.set(spec, container)
  }
  return containers
}

/** Looks at a container's arguments up to its body. */
function declaresOrdered(lines: readonly string[]): boolean {
  const code = lines.join('\n').replace(/"(?:\\.|[^"\\])*"|`[^`]*`|\/\/.*/g, '')
  const [header = ''] = code.split(/\bfunc\s*\(|\)\s*\n/)
  return /\bOrdered\b/.test(header)
}
