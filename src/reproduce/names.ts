import {matcher} from '../quarantine/match.ts'
import {namesOf, spellingsOf} from '../quarantine/names.ts'
import {nearest} from '../quarantine/nearest.ts'
import {caseKey, type TestCase, type TestIdentity} from '../results/test.ts'
import {groupBy, unique} from '../system/collections.ts'
import {UsageError} from '../system/errors.ts'

const MOST_NEAR = 5
const MOST_MATCHES = 10

export function distinct(tests: readonly TestCase[]): TestCase[] {
  return [...groupBy(tests, caseKey).values()].flatMap(copies => copies.slice(0, 1))
}

/** Whether `test` is a subtest of `parent`, at any depth. */
export function isBelow(test: TestCase, parent: TestCase): boolean {
  return test.group === parent.group && (test.containers?.includes(parent.name) || test.outer?.id === parent.id)
}

export function identityOf({id, suite, classname, name, file}: TestIdentity): TestIdentity {
  return {id, suite, classname, name, file}
}

/** The tests that a name means, as the quarantine list would read it, or else as the end of a longer name. */
export function testsNamed(name: string, cases: readonly TestCase[]): TestCase[] {
  const tests = distinct(cases.filter(test => !test.hook))
  const matches = matcher([{test: name, source: '--test', line: 1}], tests)
  const named = tests.filter(test => matches(test).length > 0)
  const endings = spellingsOf(name).flatMap(text => [` ${text}`, `::${text}`])
  const endsSo = (test: TestCase): boolean => namesOf(test).some(({text}) => endings.some(end => text.endsWith(end)))
  const found = named.length > 0 ? named : tests.filter(endsSo)
  // The name of a Go test also covers its subtests.
  return found.filter(test => !found.some(other => isBelow(test, other)))
}

export function ambiguous(name: string, tests: readonly TestCase[]): UsageError {
  const byId = unique(tests.map(test => test.id)).length === tests.length
  const lines = tests.slice(0, MOST_MATCHES).map(({id, group}) => `  ${byId ? id : `${id} (in ${group})`}`)
  const more = tests.length > lines.length ? [`  and ${tests.length - lines.length} more`] : []
  const fix = byId ? 'Give one of these ids:' : 'Give its id, and only its package or file in the command:'
  return new UsageError([`--test: "${name}" names ${tests.length} tests. ${fix}`, ...lines, ...more].join('\n'))
}

export function unknown(name: string, names: readonly string[]): UsageError {
  const all = unique(names)
  const near = nearestNames(spellingsOf(name).at(-1) ?? name, all)
  const lines =
    near.length > 0 ? ['The nearest names:', ...near] : ['Its tests have names like:', ...all.slice(0, MOST_NEAR)]
  const hint = all.length > 0 ? lines.join('\n  ') : 'It has none at all; check its packages and filters.'
  return new UsageError(`--test: the command has no test "${name}". ${hint}`)
}

function nearestNames(written: string, names: readonly string[]): string[] {
  const wanted = written.replace(/^.*::/, '')
  const words = wanted.split(' ').length
  // People leave out labels, parameters and containers, so a name is also as near as it is without them.
  const forms = names.flatMap(name => {
    const bare = name.replace(/( ?\[[^[\]]{0,200}\]){1,9}$/, '')
    return [name, bare, bare.split(' ').slice(-words).join(' ')].map(text => ({name, text}))
  })
  const byText = groupBy(forms, form => form.text)
  const near = new Set<string>()
  while (near.size < MOST_NEAR) {
    const text = nearest(wanted, [...byText.keys()])
    if (text === undefined) break
    for (const {name} of byText.get(text) ?? []) near.add(name)
    byText.delete(text)
  }
  return [...near].slice(0, MOST_NEAR)
}
