import {escapeRegExp} from '../../system/text.ts'

/** A start tag less its attributes' values. */
export interface Shape {
  readonly name: string
  readonly endTag: string
  readonly keys: readonly string[]
  /** Sticky. It captures each value, and last the slash of an empty element. */
  readonly pattern: RegExp
  /** The values it last had: neighbours repeat most of them, and can share one string. */
  readonly recent: string[]
}

/** Shapes of one initial are tried in turn, so they must be few. */
const MOST_SHAPES = 12
const MOST_KEYS = 24
const BLANK = '[ \\t\\r\\n]'
const NONE: readonly Shape[] = []

const byInitial = new Map<number, Shape[]>()

/** The shapes of tags whose name starts with this character, newest first. */
export function shapesFor(initial: number): readonly Shape[] {
  return byInitial.get(initial) ?? NONE
}

/**
 * Remembers a tag that sax has accepted. A report repeats a handful of them many thousand times,
 * and matching one costs a tenth of tokenizing it again.
 */
export function learnShape(name: string, keys: readonly string[]): void {
  const shapes = byInitial.get(name.charCodeAt(0)) ?? []
  const same = (shape: Shape): boolean => shape.name === name && shape.keys.join() === keys.join()
  if (keys.length > MOST_KEYS || name.length + keys.join().length > 1000 || shapes.some(same)) return
  const attributes = keys.map(key => `${BLANK}+${escapeRegExp(key)}="([^"]*)"`).join('')
  const pattern = new RegExp(`<${escapeRegExp(name)}${attributes}${BLANK}*(/?)>`, 'y')
  const shape = {name, endTag: `</${name}>`, keys, pattern, recent: keys.map(() => '')}
  byInitial.set(name.charCodeAt(0), [shape, ...shapes.slice(0, MOST_SHAPES - 1)])
}
