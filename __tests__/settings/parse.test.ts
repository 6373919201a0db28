import {describe, expect, it} from 'vitest'
import {DEFAULTS} from '../../src/settings/inputs.ts'
import {parseSettings} from '../../src/settings/parse.ts'
import {manifest} from '../support/bundle.ts'

const place = {root: '/repo', base: '/repo', home: '/home/u', isDirectory: path => !path.endsWith('gone')}
const parse = inputs => parseSettings({run: 'make test', ...inputs}, place)

it('has the inputs and defaults of action.yml', () => {
  const declared = Object.entries(manifest().inputs).map(([name, input]) => [
    name,
    (input.default ?? '').replace(/\$\{\{.*/, '')
  ])
  expect(Object.fromEntries(declared)).toEqual(DEFAULTS)
})

describe('ordinary spellings', () => {
  it.each([
    [{enforce: ' FALSE '}, {enforce: false}],
    [{'allow-empty': 'yes'}, {allowEmpty: true}],
    [{retries: '  '}, {retries: 2}],
    [{'rerun-timeout': '90s'}, {rerunTimeoutMs: 90_000}],
    [{'rerun-timeout': '1h30m'}, {rerunTimeoutMs: 5_400_000}],
    [{'rerun-timeout': '1.5 Hours'}, {rerunTimeoutMs: 5_400_000}],
    [{'max-failures': '2.5 %'}, {maxFailures: {percent: 2.5}}],
    [{'max-failures': '0'}, {maxFailures: {count: 0}}],
    [{'evidence-limit': '2 GiB'}, {evidenceLimitBytes: 2 ** 31}],
    [{'evidence-limit': '200k'}, {evidenceLimitBytes: 200_000}],
    [
      {'on-flaky': 'Fail', runner: 'Ginkgo'},
      {onFlaky: 'fail', runner: 'ginkgo'}
    ],
    [{reports: '\r\n a.xml \r\n\r\n# old\n!~/b.xml'}, {reports: ['a.xml', '!/home/u/b.xml']}],
    [{kubeconfig: '~/.kube/*.config\n$HOME/k\n~user'}, {kubeconfig: ['/home/u/.kube/*.config', '/home/u/k', '~user']}],
    [
      {store: 'file: ci/flakes.json', 'working-directory': 'e2e'},
      {store: {path: '/repo/ci/flakes.json'}, cwd: '/repo/e2e'}
    ],
    [{store: 'Branch:refs/heads/ci/flakes'}, {store: {branch: 'ci/flakes'}}],
    [{namespaces: 'a, e2e-*\nb'}, {namespaces: ['a', 'e2e-*', 'b']}],
    [{redact: 'word\n/id-\\d+/i'}, {redact: ['word', /id-\d+/i, '/id-\\d+/i']}],
    [{run: '', mode: 'collect', 'expect-jobs': 'test (1, a)\nlint'}, {expectJobs: ['test (1, a)', 'lint']}]
  ])('reads %j', (inputs, settings) => {
    expect(parse(inputs)).toMatchObject(settings)
  })
})

describe('a wrong value', () => {
  it.each([
    ['retries', '-1'],
    ['retries', '1.5'],
    ['enforce', 'maybe'],
    ['rerun-timeout', '30'],
    ['rerun-timeout', '0s'],
    ['rerun-timeout', '5 parsecs'],
    ['rerun-timeout', '1h30'],
    ['max-failures', '120%'],
    ['evidence-limit', '500'],
    ['store', 'flakes.json'],
    ['store', 'branch:'],
    ['store', 'branch:--upload-pack=x'],
    ['store', 'branch:a..b'],
    ['shell', 'fish'],
    ['runner', 'karma'],
    ['test-outcome', 'failed'],
    ['retention-days', '500'],
    ['working-directory', 'gone']
  ])('for %s is named: %s', (name, value) => {
    expect(() => parse({[name]: value})).toThrow(`${name}: "${value}" is not`)
  })

  it.each(['/hunter2(/', '/(hunter2)*/'])('for redact is not repeated: %s', redact => {
    expect(() => parse({redact})).toThrow(/^redact: its value \(not shown\) is not allowed(?!.*hunter2)/)
  })
})

it.each([
  [{run: ''}, 'nothing to judge'],
  [{reports: '!a.xml'}, 'only excludes'],
  [{'test-outcome': 'success'}, 'Remove one of the two'],
  [{'expect-jobs': '3'}, 'mode: collect'],
  [{mode: 'collect'}, 'runs no tests']
])('refuses the combination %j', (inputs, message) => {
  expect(() => parse(inputs)).toThrow(message)
})
