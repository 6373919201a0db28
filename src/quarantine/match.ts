import {earlierNames, isSpec} from '../results/labels.ts'
import {isScriptPart} from '../results/script-failure.ts'
import type {TestCase, TestIdentity} from '../results/test.ts'
import {groupBy, remembering, unique} from '../system/collections.ts'
import {matchesWildcard} from '../system/text.ts'
import type {Entry} from './entry.ts'
import {
  classnamesOf,
  isPrefixOf,
  namesOf,
  normalise,
  patternSpellingsOf,
  SEPARATOR,
  spellingsOf,
  type TestName
} from './names.ts'
import {indexByPieces} from './pattern-index.ts'

/** The entries that name a test, live or not. */
export type Matcher = (test: TestIdentity & Pick<TestCase, 'outer'>) => Entry[]

/** One way to read an entry: as a name, or as a class, file or package and then a name. */
interface Meaning {
  readonly entry: Entry
  readonly name: string
  readonly prefix?: string
  readonly separator: string
  readonly asWritten: boolean
  /** Without the ` (2)` that a summary puts after the second test of one id. */
  readonly numbered: boolean
}

interface Match {
  readonly entry: Entry
  /** The entry holds the test's very name or id, or its Go parent's. */
  readonly exact: boolean
}

/**
 * An entry that is exactly the name of one of the run's `tests` is not also read loosely:
 * beside "handles", the spec "handles [ipv6]" is another test, not the same one with a label.
 */
export function matcher(entries: readonly Entry[], tests: readonly TestIdentity[] = []): Matcher {
  if (entries.length === 0) return () => []
  const byName = groupBy(entries.flatMap(meaningsOf), meaning => meaning.name)
  const patterns = entries.flatMap(patternsOf)
  const patternsIn = indexByPieces(patterns)

  const testsById = remembering<void, Map<string, TestIdentity[]>>(() => groupBy(tests, test => test.id))
  const bare = (name: string): string => normalise(name).replace(/^\[It\] /, '')
  const labelled = new Set([...byName.keys()].filter(name => name.endsWith(']')).map(bare))
  const bySuite = groupBy(labelled.size > 0 ? tests : [], ({classname}) => classname)
  const relabelledIn = remembering((suite: string) =>
    earlierNames(bySuite.get(suite) ?? [], ({name}) => bare(name), labelled, 'added')
  )
  const exactlyMatched = remembering<void, Set<Entry>>(
    () => new Set(tests.flatMap(literalMatches).flatMap(({entry, exact}) => (exact ? entry : [])))
  )

  /** The name that an entry has for a Ginkgo spec to which labels have been added since. */
  function earlierNamesOf(test: TestIdentity): TestName[] {
    const name = isSpec(test) ? relabelledIn(test.classname).get(bare(test.name)) : undefined
    return name === undefined ? [] : [name, `[It] ${name}`].map(text => ({text, whole: false}))
  }

  function literalMatches(test: TestIdentity): Match[] {
    const matches: Match[] = []
    for (const {text, whole} of [...namesOf(test), ...earlierNamesOf(test), {text: normalise(test.id), whole: true}]) {
      for (const {entry, prefix, separator, asWritten, numbered} of byName.get(text) ?? []) {
        if (!inSuite(entry, test) || (prefix !== undefined && !isPrefixOf(test, prefix, separator))) continue
        if (numbered && (testsById().get(test.id)?.length ?? 0) < 2) continue
        matches.push({entry, exact: whole && asWritten && (prefix === undefined || separator === '::')})
      }
    }
    return matches
  }

  return function entriesFor(test): Entry[] {
    // Where the script fails no test has run, so there is nothing to excuse.
    if (isScriptPart(test)) return []
    const literal = literalMatches(test).filter(({entry, exact}) => exact || !exactlyMatched().has(entry))
    const everything = patterns.length > 0 ? normalise(`${test.name} ${test.id} ${test.classname} ${test.suite}`) : ''
    const wild = patternsIn(everything).filter(({entry, text}) => fits(text, test) && inSuite(entry, test))
    return unique([...[...literal, ...wild].map(match => match.entry), ...(test.outer ? entriesFor(test.outer) : [])])
  }
}

/** Each of `pieces` is in every name that fits, and they are much quicker to look for. */
function patternsOf(entry: Entry): {entry: Entry; text: string; pieces: string[]}[] {
  const texts = entry.pattern ? patternSpellingsOf(entry.pattern) : []
  return texts.map(text => ({entry, text, pieces: text.split(/[*:]/)}))
}

function meaningsOf(entry: Entry): Meaning[] {
  const spellings = spellingsOf(entry.test ?? '')
  const unnumbered = spellings.flatMap(spelling => /^(.+) \(\d+\)$/.exec(spelling)?.[1] ?? [])
  return [...spellings, ...unnumbered].flatMap((spelling, position) => {
    const common = {entry, asWritten: position === 0, numbered: position >= spellings.length}
    const splits = [...spelling.matchAll(SEPARATOR)].map(({0: separator, index}) => ({
      ...common,
      prefix: spelling.slice(0, index),
      separator,
      name: spelling.slice(index + separator.length)
    }))
    return [{...common, name: spelling, separator: ''}, ...splits]
  })
}

// Only a pattern with `::` is tried on ids, or `*cache*` would cover every test of a package called cache.
function fits(pattern: string, test: TestIdentity): boolean {
  const names = namesOf(test).map(name => name.text)
  const matches = (text: string): boolean => matchesWildcard(pattern, text)
  if (names.some(matches)) return true
  if (!pattern.includes('::')) return false
  return (
    matches(normalise(test.id)) ||
    classnamesOf(test).some(classname => names.some(name => matches(`${classname}::${name}`)))
  )
}

function inSuite({suite}: Entry, test: TestIdentity): boolean {
  return !suite || [test.suite, test.classname].some(name => matchesWildcard(normalise(suite), normalise(name)))
}
