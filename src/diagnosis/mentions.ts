import {remembering, unique} from '../system/collections.ts'
import {objectKeyOf, type TimelineEntry} from './entry.ts'

/** Names that turn up in any text. */
const EVERYWHERE = new Set(['default', 'kubernetes', 'cluster', 'test', 'the', 'pod', 'node'])

/** A Deployment's pod is NAME-HASH-SUFFIX, in an alphabet without vowels, and a StatefulSet's NAME-NUMBER. */
const GENERATED = /-([b-df-hj-np-tv-xz24-9]{5,10}|\d+)$/

/** `shop/checkout_test.go:12` is in the output of every test of that file, and names no object. */
const SOURCE_LOCATION = /(?<![\w./@-])[\w./@-]{1,300}\.(?:go|py|[cm]?[jt]sx?|java|kt|rb|rs):\d+/g

/** How closely a text is about an entry: 3 names its object, 2 the object's owner, 1 its namespace. */
export type Mentions = (entry: Pick<TimelineEntry, 'object' | 'namespace'>) => number

export const nameOf = (object: string): string => object.slice(object.indexOf('/') + 1)
export const kindOf = (object: string): string => object.slice(0, Math.max(0, object.indexOf('/')))

/** The words of a text that could be the name of an object or a namespace. */
export function namesIn(text: string): Set<string> {
  const words = new Set(text.replace(SOURCE_LOCATION, '').match(/[a-z0-9]+(?:[.-]{1,3}[a-z0-9]+)*/g))
  // A service's address, such as `db.shop.svc`, names it and its namespace.
  for (const word of words) if (/\.svc\b/.test(word)) for (const part of word.split('.', 2)) words.add(part)
  for (const word of words) if (word.length < 2 || EVERYWHERE.has(word)) words.delete(word)
  return words
}

/** Whether a text speaks of an object's kind, as "waiting for the widgets" does of `Widget/a`. */
export function kindsIn(text: string): (object: string) => boolean {
  const words = (text.toLowerCase().match(/[a-z]+/g) ?? []).map(word => word.replace(/s$/, ''))
  const phrases = new Set(words.flatMap((_, at) => [1, 2, 3].map(length => words.slice(at, at + length).join(''))))
  return object => phrases.has(kindOf(object).toLowerCase().replace(/s$/, ''))
}

export function mentionsIn(text: string): Mentions {
  const words = namesIn(text)
  const named = (name: string | undefined): boolean => name !== undefined && words.has(name)
  const closenessOf = remembering((object: string): number => {
    const name = nameOf(object)
    const owner = name.replace(GENERATED, '')
    return named(name) ? 3 : named(owner) || named(owner.replace(GENERATED, '')) ? 2 : 0
  })
  return ({object, namespace}) => {
    const closeness = closenessOf(object)
    // Parallel tests use the same names, each in its own namespace.
    return closeness + (named(namespace) ? (closeness > 0 ? 0.5 : 1) : 0)
  }
}

export interface NamedObjects {
  readonly keys: readonly string[]
  /** What a line would call them. Namespaces are not among these, since tests share them. */
  readonly names: readonly string[]
  /** Where objects of the same names are, which the text does not mean. */
  readonly otherNamespaces: readonly string[]
}

/** The objects that a text names, or whose owners it does. Of namesakes, those in a namespace that it names. */
export function namedAmong(objects: readonly TimelineEntry[], mentions: Mentions): NamedObjects {
  const isInNamedNamespace = ({namespace}: TimelineEntry): boolean => mentions({object: '/', namespace}) > 0
  const all = objects.filter(entry => mentions(entry) >= 2)
  const placed = new Set(all.filter(isInNamedNamespace).map(({object}) => object))
  const isNamesake = (entry: TimelineEntry): boolean => placed.has(entry.object) && !isInNamedNamespace(entry)
  const meant = all.filter(entry => !isNamesake(entry))
  return {
    keys: meant.map(objectKeyOf),
    names: unique(meant.flatMap(({object}) => (kindOf(object) === 'Namespace' ? [] : nameOf(object)))),
    otherNamespaces: unique(all.filter(isNamesake).flatMap(({namespace}) => namespace ?? []))
  }
}
