import fc from 'fast-check'
import {describe, expect, it} from 'vitest'
import {matcher} from '../../src/quarantine/match.ts'
import {matchesWildcard} from '../../src/system/text.ts'
import {aTest, entry} from './samples.ts'

const names = (written, test, tests) => matcher([entry(written)], tests)(test).length > 0

const spec = aTest('[It] [sig-node] Taints evicts pods [slow, net]', 'E2E Suite')
const tagged = aTest('[It] [sig-node] evicts pods [Serial]', 'Kubernetes e2e suite')
const subtest = aTest('TestWatch/node_is_added', 'example.com/m/pkg/watch')
const pytest = aTest('test_get[a b]', 'tests.test_api.TestApi', {suite: 'pytest'})
const jest = aTest(' cart adds an item', ' cart adds an item')
const vitest = aTest('cart > adds', 'src/cart.test.ts')
const playwright = aTest('cart › adds', 'cart.spec.ts', {id: 'cart.spec.ts::cart › adds [chromium]'})
const java = aTest('adds', 'com.shop.CartTest')

describe('a name as people copy it', () => {
  it.for([
    [spec.name, spec],
    [spec.id, spec],
    [`E2E Suite::${spec.name}`, spec],
    ['[sig-node] Taints evicts pods [slow, net]', spec],
    ['[It] [sig-node] Taints evicts pods', spec],
    ['[sig-node] Taints evicts pods', spec],
    ['E2E Suite [sig-node] Taints evicts pods', spec],
    ['[FAIL] [sig-node] Taints [It] evicts pods [slow, net]', spec],
    ['[PANICKED!] [sig-node] Taints [BeforeEach] evicts pods [slow, net]', spec],
    ['\u001b[1m[sig-node]\u001b[0m Taints  evicts\u00a0pods ', spec],
    [`\`${spec.id}\``, spec],
    ['[sig-node] [It] evicts pods [Serial] [sig-node, Serial]', tagged],
    ['[Fail] Taints [It] evicts pods', aTest('Taints evicts pods')],
    ['works', aTest('[It] works [net] [>= 1.2.0]')],
    ['TestWatch', subtest],
    ['example.com/m/pkg/watch::TestWatch', subtest],
    ['--- FAIL: TestWatch/node_is_added (0.31s)', subtest],
    ['=== FAIL: pkg/watch TestWatch/node_is_added (re-run 1) (0.31s)', subtest],
    ['FAIL pkg/watch.TestWatch (0.31s)', subtest],
    ['TestWatch/node is added', subtest],
    ['tests/test_api.py::TestApi::test_get[a b]', pytest],
    ['FAILED tests/test_api.py::TestApi::test_get[a b] - assert 1 == 2', pytest],
    ['● cart › adds an item', jest],
    ['FAIL  src/cart.test.ts > cart > adds', vitest],
    ['1) [chromium] › cart.spec.ts:3:5 › cart › adds ───', playwright],
    ['[chromium] › tests/cart.spec.ts:3:5 › cart › adds', playwright],
    ['com.shop.CartTest#adds', java],
    ['CartTest.adds', java],
    ['CartTest > adds() FAILED', aTest('adds()', 'com.shop.CartTest')],
    ['FAIL [   0.004s] shop cart::adds', aTest('cart::adds', 'shop')],
    ['rspec ./spec/cart_spec.rb:4 # Cart adds', aTest('Cart adds')],
    ['évicts'.normalize('NFD'), aTest('évicts')],
    ['évicts', aTest('évicts'.normalize('NFD'))],
    ['mails @\u2060bob', aTest('mails @bob')]
  ])('matches: %s', ([written, test]) => {
    expect(names(written, test)).toBe(true)
  })

  it.for([
    ['evicts pods', spec],
    ['[sig-node] Taints', spec],
    ['[sig-node] taints evicts pods', spec],
    ['[sig-node] Taints evicts pods [fast]', spec],
    ['[sig-node] Taints evicts *', spec],
    ['handles [ipv6]', aTest('[It] handles')],
    ['handles', aTest('handles [ipv6]')],
    ['TestWat', subtest],
    ['TestWatch/node', subtest],
    ['node_is_added', subtest],
    ['TestWatch/node_is_added/late', subtest],
    ['pkg/watch::TestWatch', subtest],
    ['other/pkg.TestWatch', subtest],
    ['GET ', aTest('GET /users')],
    ['api', aTest('api/users')],
    ['test_get', pytest],
    ['tests/test_other.py::TestApi::test_get[a b]', pytest],
    ['[firefox] › cart.spec.ts:3:5 › cart › adds', playwright],
    ['com.shop.CartTest', java],
    ['OrderTest.adds', java],
    ['adds (2)', java]
  ])('does not match another test: %s', ([written, test]) => {
    expect(names(written, test)).toBe(false)
  })

  it('is not read loosely where it is exactly the name of a test in the run', () => {
    const tests = [aTest('[It] handles'), aTest('[It] handles [ipv6]')]
    expect(tests.map(test => names('handles', test, tests))).toEqual([true, false])
    const timed = [aTest('waits (5s)'), aTest('waits')]
    expect(timed.map(test => names('waits (5s)', test, timed))).toEqual([true, false])
  })

  it('may carry the number of a twin, but only where there are twins', () => {
    expect(names(`${java.id} (2)`, java, [java, {...java}])).toBe(true)
    expect(names(`${java.id} (2)`, java, [java])).toBe(false)
    expect(names('adds (2)', java, [java, {...java}, aTest('adds (2)')])).toBe(false)
  })
})

describe('patterns and suites', () => {
  it.for([
    [{pattern: '[sig-node] Taints *'}, spec, true],
    [{pattern: '* evicts pods'}, spec, true],
    [{pattern: '[sig-node] Taints [It] *'}, spec, true],
    [{pattern: '[sig-node] Taints'}, spec, false],
    [{pattern: 'test_get[*]'}, pytest, true],
    [{pattern: 'tests/test_api.py::TestApi::*'}, pytest, true],
    [{pattern: 'test_ge.*'}, pytest, false],
    [{pattern: 'test_ge?[a b]'}, pytest, false],
    [{pattern: '*Watch'}, subtest, true],
    [{pattern: '*/pkg/watch::*'}, subtest, true],
    [{pattern: '*pkg*'}, subtest, false],
    [{pattern: 'FAIL *'}, subtest, false],
    [{pattern: '* (5s)'}, subtest, false],
    [{pattern: '"*"'}, subtest, false],
    [{pattern: '[It] *'}, subtest, false],
    [{pattern: '*', suite: 'pytest'}, pytest, true],
    [{test: pytest.name, suite: 'tests.*'}, pytest, true],
    [{test: pytest.name, suite: 'tests'}, pytest, false]
  ])('%j', ([fields, test, expected]) => {
    expect(names(fields, test)).toBe(expected)
  })
})

it('covers a Go test that is given by file under the package name that Go prints', () => {
  const test = aTest('TestA', 'example.com/m', {suite: 'command-line-arguments'})
  const entries = ['command-line-arguments::TestA', {pattern: 'command-line-arguments::*'}, 'example.com/m::TestA']
  expect(entries.map(written => names(written, test))).toEqual([true, true, true])
})

it('covers a Go subtest by its parents, and not by a sibling whose name starts like its own', () => {
  const test = aTest('TestApi/GET_/users/1', 'example.com/m', {containers: ['TestApi']})
  expect(['TestApi', 'TestApi/GET_/users'].map(name => names(name, test))).toEqual([true, false])
})

it('finds among many patterns exactly those that fit, in their order', () => {
  const text = (...units) =>
    fc.string({unit: fc.constantFrom('a', 'b', 'ab', 'á', ...units), minLength: 1, maxLength: 8})
  const property = fc.property(fc.array(text('*', '*'), {maxLength: 30}), text(), (patterns, name) => {
    const entries = [...patterns, `*${name.slice(1)}`].map((pattern, line) => ({pattern, source: 'list', line}))
    expect(matcher(entries)(aTest(name, 'C'))).toEqual(entries.filter(({pattern}) => matchesWildcard(pattern, name)))
  })
  fc.assert(property, {seed: 5, numRuns: 500})
})
