// A test that ran too long and was stopped: the line at which it was stuck, and its stacks.
import {existsSync, realpathSync} from 'node:fs'
import {basename, isAbsolute, join} from 'node:path'
import {groupBy} from '../system/collections.ts'
import {tryReadText} from '../system/files.ts'
import {inside} from '../system/paths.ts'
import {plural, shorten} from '../system/text.ts'
import type {Description} from './fold.ts'
import {SourceFiles} from './source-files.ts'
import type {Attempt, Gap} from './test.ts'

export interface Frame {
  readonly name: string
  readonly file: string
  readonly line: number
}

/** A goroutine, a thread, or a chain of awaits. */
export interface Stack {
  /** Such as `goroutine [chan receive]`. Stacks that are alike have the same. */
  readonly title: string
  /** The innermost first. */
  readonly frames: readonly Frame[]
  /** The test itself runs in it. */
  readonly isTests?: boolean
}

export interface Hang {
  readonly test: Description<object>
  readonly attempt: Omit<Attempt, 'output'>
  /** Where it was stuck. The file counts from the repository's root. */
  readonly at?: Pick<Frame, 'file' | 'line'>
}

/** Like a crash, it may happen again, so the tests that it cut off are run apart from its retry. */
export const HUNG: Pick<Gap, 'code' | 'cause'> = {code: 'crash', cause: 'a test hung, and was stopped'}

/** Under Go's `-trimpath`, the standard library has relative paths, and a module's folder ends in its version. */
const LIBRARY =
  /(?:^|\/)(?:node_modules|vendor|site-packages|dist-packages|lib\/python[\d.]+|[^/]{1,100}@v\d[^/]{0,100})\/|^(?:runtime|testing|internal|syscall|sync|time|context|reflect|bufio|io|os|net|crypto|database)\//
const MOST_STACKS = 12
const MOST_FRAMES = 30

const NO_LINE = 'Stuck, and no stack shows where.'

/** Whether a failure has one of the messages of `readStacks`. */
export const isHang = ({message}: Pick<Attempt, 'message'>): boolean =>
  message === NO_LINE || /^Stuck at .{1,500}:\d/.test(message)

/** `message` names the innermost line of the project's own code, and nothing that differs between two such hangs. */
export function readStacks(
  stacks: readonly Stack[],
  {cwd, root}: {readonly cwd: string; readonly root: string}
): Pick<Hang, 'at'> & Pick<Attempt, 'message' | 'detail' | 'location'> {
  const sources = new SourceFiles(cwd, root)
  const files = new Set(stacks.flatMap(({frames}) => frames.map(({file}) => file)))
  const paths = new Map([...files].map(file => [file, ownPath(file, root, sources)]))
  const own = stacks
    .filter(({frames}) => frames.some(({file}) => paths.get(file)))
    .sort((a, b) => Number(b.isTests ?? false) - Number(a.isTests ?? false))
  const innermost = own[0]?.isTests ? own[0].frames.find(({file}) => paths.get(file)) : undefined
  const {file: named = '', line} = innermost ?? {}
  const file = paths.get(named)
  const detail = foldStacks(own, paths, stacks.length - own.length) || undefined
  if (!file || !line) return {message: NO_LINE, detail}
  const source = tryReadText(join(root, file))?.split('\n')[line - 1]?.trim()
  return {
    message: `Stuck at ${file}:${line}${source ? `: ${shorten(source, 300)}` : ''}`,
    detail,
    location: {file: basename(file), line},
    at: {file, line}
  }
}

/** From the root, if the file is the project's own. A program may have been built elsewhere, or with relative paths. */
function ownPath(file: string, root: string, sources: SourceFiles): string | undefined {
  if (isAbsolute(file) && existsSync(file)) {
    const path = inside(realpathSync(root), realpathSync(file))
    return path && !LIBRARY.test(`/${path}`) ? path : undefined
  }
  return LIBRARY.test(file) ? undefined : sources.byTail(file, isAbsolute(file) ? 2 : 1)
}

type Paths = ReadonlyMap<string, string | undefined>

function foldStacks(stacks: readonly Stack[], paths: Paths, leftOut: number): string {
  const alike = [...groupBy(stacks, stack => [stack.title, ...foldFrames(stack.frames, paths)].join('\n    '))]
  const shown = alike
    .slice(0, MOST_STACKS)
    .map(([text, same], index) =>
      index === 0 && same[0]?.isTests ? `The test's ${text}` : `${same.length > 1 ? `${same.length} × ` : ''}${text}`
    )
  const rest = leftOut + alike.slice(MOST_STACKS).flatMap(([, same]) => same).length
  return [...shown, ...(rest > 0 ? [`${plural(rest, 'other stack')} left out.`] : [])].join('\n\n')
}

/** Of the frames of libraries in a row, only the one that the project's code called is named. */
function foldFrames(frames: readonly Frame[], paths: Paths): string[] {
  const lines: string[] = []
  let skipped = 0
  for (const [index, {name, file, line}] of frames.entries()) {
    const path = paths.get(file)
    if (!path) {
      skipped++
      continue
    }
    if (skipped > 0) lines.push(`in ${frames[index - 1]?.name}${skipped > 1 ? `, and ${skipped - 1} deeper` : ''}`)
    lines.push(`at ${name} (${path}:${line})`)
    skipped = 0
  }
  return lines.slice(0, MOST_FRAMES)
}
