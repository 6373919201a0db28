import {execFileSync} from 'node:child_process'
import {readdirSync, readFileSync} from 'node:fs'
import {delimiter, join} from 'node:path'
import {describe, expect, it} from 'vitest'
import {runningWhenCancelled} from '../support/cancel.ts'
import {folder, tool} from '../support/folders.ts'
import {gate, scenarios} from './scenarios.ts'

const gems = tool('rspec', 'debs/usr/share/rubygems-integration/all/gems')
const bin = folder({rspec: '#!/usr/bin/env ruby\nrequire "rspec/core"\nRSpec::Core::Runner.invoke\n'})
const env = {
  PATH: [bin, tool('rspec', 'env', 'bin'), process.env.PATH].join(delimiter),
  RUBYLIB: [
    ...readdirSync(gems).map(gem => join(gems, gem, 'lib')),
    tool('rspec', 'debs/usr/lib/ruby/vendor_ruby')
  ].join(delimiter),
  LANG: 'C.UTF-8'
}

const HELPER = `def seen(key) = File.exist?(ENV["RUN_LOG"]) && File.readlines(ENV["RUN_LOG"], chomp: true).include?(key)
def ran(key) = seen(key).tap { File.write(ENV["RUN_LOG"], "#{key}\\n", mode: "a") }
`
const example = (key, does, name = key) => {
  const check =
    {pass: `ran("${key}")`, flake: `raise "flake" unless ran("${key}")`}[does] ?? `ran("${key}"); raise "no"`
  return `it(${JSON.stringify(name)}) { ${check} }${does === 'vanish' ? ` unless seen("${key}")` : ''}`
}
const spec = (...lines) => `RSpec.describe "Thing" do\n${lines.join('\n')}\nend\n`
const workspaceOf = files =>
  folder({'.rspec': '--require spec_helper', ...files, 'spec/spec_helper.rb': HELPER + (files.helper ?? '')})

function project({tests, failFast, loadError}) {
  const workspace = workspaceOf({
    'spec/a_spec.rb': spec(...tests.map(({key, does, name}) => example(key, does, name))),
    ...(loadError && {'spec/b_spec.rb': 'require "nowhere"'})
  })
  return {workspace, inputs: {run: `rspec spec ${failFast ? '--fail-fast' : ''}`}, env}
}

const ODD = `a.b [1:2] <é|日本> "q" 's' \\ /*\r\n&`
describe('RSpec', () => scenarios({project, oddName: ODD, similarName: `${ODD} more`}))

async function run(files, inputs = {}) {
  const workspace = workspaceOf(files)
  const result = await gate({workspace, inputs: {run: 'rspec', confirm: 'never', ...inputs}, env})
  return {...result, read: name => readFileSync(join(workspace, name), 'utf8')}
}

describe('RSpec', () => {
  const oneFlake = result => expect(result.outputs, result.log).toMatchObject({verdict: 'pass', flaky: '1'})

  it("keeps the user's filter, seed and report, behind a script too", async () => {
    const files = {'spec/a_spec.rb': spec(example('one a', 'flake'), example('one b', 'pass'), example('two', 'fail'))}
    const script = 'true\nrspec "$@" -e one --fail-fast --order rand -f p -f RspecJunitFormatter -o r.xml'
    const result = await run(files, {run: script, runner: 'rspec', reports: 'r.xml'})
    oneFlake(result)
    expect(result.ran).toEqual({'one a': 2, 'one b': 1})
    expect(result.outputs.total).toBe('2')
    expect(result.read('r.xml')).toContain('<failure')
    expect(new Set(result.log.match(/Randomized with seed \d+/g)).size).toBe(1)
  })

  it('blocks when a flake kept a second rspec from starting', async () => {
    const two = {'spec/a_spec.rb': spec(example('flaky', 'flake')), 'spec/b_spec.rb': spec(example('broken', 'fail'))}
    const result = await run(two, {run: 'rspec "$@" spec/a_spec.rb\nrspec "$@" spec/b_spec.rb', runner: 'rspec'})
    expect(result.kinds, result.log).toContain('incomplete-run')
  })

  it('reruns an example without a description, whose name changes', async () => {
    const unnamed = ['before { raise "flake" unless ran("hook") }', 'it { expect(1).to eq 1 }']
    oneFlake(await run({'spec/a_spec.rb': spec(...unnamed)}))
  })

  it('reruns a shared example in the one file where it failed', async () => {
    const result = await run({
      helper: 'RSpec.shared_examples("shared") { |key| it("works") { raise "flake" unless ran(key) || key == "b" } }',
      'spec/a_spec.rb': spec('it_behaves_like "shared", "a"'),
      'spec/b_spec.rb': spec('it_behaves_like "shared", "b"')
    })
    oneFlake(result)
    expect(result.ran).toEqual({a: 2, b: 1})
  })

  it("does not let another example that takes a failed one's id pass for it", async () => {
    const result = await run({'spec/a_spec.rb': spec(example('gone', 'vanish'), example('steady', 'pass'))})
    expect(result.outputs, result.log).toMatchObject({verdict: 'fail', failed: '1'})
  })

  it.each([
    ['before(:suite)', {helper: 'RSpec.configure { |c| c.before(:suite) { raise "flake" unless ran("hook") } }'}],
    ['after(:suite)', {helper: 'RSpec.configure { |c| c.after(:suite) { raise "flake" unless ran("hook") } }'}],
    [
      'after(:context)',
      {'spec/b_spec.rb': spec('after(:context) { raise "flake" unless ran("hook") }', example('b', 'pass'))}
    ]
  ])('counts %s, failing once, as a flake of that hook', async (hook, files) => {
    const result = await run({'spec/a_spec.rb': spec(example('a', 'pass')), ...files})
    oneFlake(result)
    expect(result.result.tests[0].name).toContain(hook)
    expect(result.ran.a).toBeGreaterThan(0)
  })

  it('takes an example that exits with 0 for a failure, and runs the rest', async () => {
    const result = await run({'spec/a_spec.rb': spec('it("exits") { exit 0 }', example('later', 'pass'))})
    expect(result.outputs, result.log).toMatchObject({verdict: 'fail', failed: '1', passed: '1'})
  })

  it.each([
    ['a committed focus', 'rspec', 'incomplete-run'],
    ['a dry run', 'rspec --dry-run --tag focus', 'no-tests']
  ])('blocks on %s', async (_, command, kind) => {
    const files = {
      helper: 'RSpec.configure { |c| c.filter_run_when_matching :focus }',
      'spec/a_spec.rb': spec(`f${example('a', 'pass')}`, example('b', 'fail'))
    }
    expect((await run(files, {run: command})).kinds).toEqual([kind])
  })

  it("neither trips SimpleCov's threshold nor overwrites its data", async () => {
    const result = await run({
      helper:
        'require "simplecov"\nSimpleCov.formatters = []\nSimpleCov.start { add_filter "spec"; minimum_coverage 100 }\nrequire "./lib"',
      'lib.rb': 'def used\n  1\nend\n',
      'spec/a_spec.rb': spec('it("covers") { used }', example('flaky', 'flake'))
    })
    oneFlake(result)
    expect(result.result.assumptions.join()).toContain('SimpleCov')
    expect(JSON.parse(result.read('coverage/.resultset.json')).RSpec.coverage).toSatisfy(files =>
      Object.entries(files).some(([path, {lines}]) => path.endsWith('/lib.rb') && lines[1] === 1)
    )
  })

  it("blocks on SimpleCov's threshold behind a flake, and keeps the first run's data", async () => {
    const files = {
      helper:
        'require "simplecov"\nSimpleCov.formatters = []\nSimpleCov.start { add_filter "spec"; minimum_coverage 100 }\nrequire "./lib"',
      'lib.rb': 'def used\n  1\nend\ndef unused\n  2\nend\n',
      'spec/a_spec.rb': spec('it("flakes") { raise "flake" unless ran("flaky"); used }')
    }
    const result = await run(files, {confirm: 'always', retries: 1})
    expect(result.kinds, result.log).toEqual(['unexplained-exit'])
    expect(result.result.problems[0].message).toMatch(/threshold.*Line coverage/s)
    expect(Object.values(JSON.parse(result.read('coverage/.resultset.json')).RSpec.coverage)[0].lines[1]).toBe(0)
  })

  it("turns off only SimpleCov's threshold where a quarantined example is left out", async () => {
    const files = {
      helper:
        'require "simplecov"\nSimpleCov.formatters = []\nSimpleCov.start { add_filter "spec"; minimum_coverage 100 }\nrequire "./lib"',
      'lib.rb': 'def used\n  1\nend\n',
      'spec/a_spec.rb': spec('it("is broken") { used; raise "no" }', example('flaky', 'flake'))
    }
    const result = await run(files, {confirm: 'always', quarantine: 'Thing is broken'})
    oneFlake(result)
    expect(result.ran).toEqual({flaky: 3})
    expect(Object.values(JSON.parse(result.read('coverage/.resultset.json')).RSpec.coverage)[0].lines[1]).toBe(0)
  })

  it('confirms the examples that --only-failures chose in the first run', async () => {
    const files = {
      helper: 'RSpec.configure { |c| c.example_status_persistence_file_path = "status" }',
      status: 'example_id | status | run_time |\n--- | --- | --- |\n./spec/a_spec.rb[1:2] | failed | 1 second |\n',
      'spec/a_spec.rb': spec(example('steady', 'pass'), example('flaky', 'flake'))
    }
    const result = await run(files, {run: 'rspec --only-failures', confirm: 'always'})
    oneFlake(result)
    expect(result.ran).toEqual({flaky: 3})
  })

  it('names the example that was running when it was cancelled', async () => {
    const waits = 'it("waits") { trap("INT") { exit! 1 }; puts "now waiting"; $stdout.flush; sleep }'
    const workspace = workspaceOf({'spec/a_spec.rb': spec(example('a', 'pass'), waits)})
    expect(await runningWhenCancelled({workspace, inputs: {run: 'rspec'}, env}, 'now waiting')).toEqual(['Thing waits'])
  })

  it.each([
    ['fails as it should', 'pending("bug"); raise "bug" if ran("bug")', 'pass'],
    ['only skips', 'skip("later") if ran("bug"); raise "bug"', 'fail']
  ])('judges a failed example that in the retry %s', async (_, body, verdict) => {
    const result = await run({'spec/a_spec.rb': spec(`it("bug") { ${body} }`, example('other', 'pass'))})
    expect(result.outputs.verdict, result.log).toBe(verdict)
  })

  it('counts a pass after the errors that rspec-retry notes on an example as a flake', async () => {
    const notes =
      'RSpec.current_example.metadata.update(retry_attempts: 1, retry_exceptions: [RuntimeError.new("first")])'
    const result = await run({'spec/a_spec.rb': spec(`it("retried") { ${notes} }`)})
    oneFlake(result)
    expect(result.result.tests[0].attempts.map(({message}) => message)).toEqual(['first', ''])
  })

  it("finishes an earlier step's --fail-fast from rspec_junit_formatter's report", async () => {
    const workspace = workspaceOf({
      'spec/a_spec.rb': spec(example('steady', 'pass'), example('flaky', 'flake'), example('later', 'pass'))
    })
    const earlier = {cwd: workspace, env: {...env, RUN_LOG: join(workspace, 'earlier.log')}}
    expect(() => execFileSync('rspec', ['--fail-fast', '-f', 'RspecJunitFormatter', '-o', 'r.xml'], earlier)).toThrow()
    const result = await gate({
      workspace,
      env,
      inputs: {reports: 'r.xml', rerun: 'rspec "$@"', 'test-outcome': 'failure'}
    })
    oneFlake(result)
    expect(result.ran).toEqual({flaky: 2, later: 1})
  })
})
