import {readFileSync} from 'node:fs'
import {delimiter, join} from 'node:path'
import {describe, expect, it} from 'vitest'
import {folder, tool} from '../support/folders.ts'
import {gate, scenarios} from './scenarios.ts'
import {cancelWhileWaiting} from './waiting-test.ts'

const env = {
  PATH: `${tool('nextest', 'env', 'bin')}${delimiter}${process.env.PATH}`,
  CARGO_NET_OFFLINE: 'true',
  CARGO_PROFILE_TEST_DEBUG: 'false',
  NEXTEST_TEST_THREADS: '1',
  RUST_BACKTRACE: '0'
}
const MANIFEST = '[package]\nname = "my-crate"\nversion = "0.1.0"\nedition = "2021"\n'
const PRELUDE = `#![allow(unused)]
use std::io::Write;
fn path() -> String { std::env::var("RUN_LOG").unwrap() }
fn seen(key: &str) -> bool { std::fs::read_to_string(path()).unwrap_or_default().lines().any(|line| line == key) }
fn ran(key: &str) -> bool {
  let before = seen(key);
  let mut log = std::fs::OpenOptions::new().create(true).append(true).open(path()).unwrap();
  writeln!(log, "{key}").unwrap();
  before
}
`
const check = (key, does) =>
  ({pass: `ran("${key}");`, flake: `assert!(ran("${key}"));`})[does] ?? `ran("${key}"); panic!();`

// Only a harness of one's own can give a test any name, or drop one between runs. nextest runs them by name.
function project({tests, failFast, loadError}) {
  const each = tests.map(test => ({...test, name: `${test.name === test.key ? tests.indexOf(test) : ''}${test.name}`}))
  const main = `fn main() {
  let args: Vec<String> = std::env::args().collect();
  let has = |word: &str| args.iter().any(|arg| arg == word);
  if has("--ignored") { return }
  ${each
    .map(({key, does, name}) => {
      const listed = does === 'vanish' ? `!seen("${key}")` : 'true'
      return `let name = r#"${name}"#;
      if has("--list") { if ${listed} { println!("{name}: test") } } else if has(name) { ${check(key, does)} }`
    })
    .join('\n')}
}`
  const workspace = folder({
    'Cargo.toml': `${MANIFEST}[[test]]\nname = "it"\nharness = false\n`,
    'tests/it.rs': PRELUDE + main,
    ...(loadError && {'tests/other.rs': 'fn ('})
  })
  return {workspace, inputs: {run: `cargo nextest run ${failFast ? '' : '--no-fail-fast'}`}, env}
}

describe('nextest', () =>
  scenarios({project, oddName: 'a::b (c), d/\\e* "é" 日本 | &', similarName: 'a::b (c), d/\\e* "é" 日本 | &z'}))

async function run(tests, inputs, files = {}, more = {}) {
  const source = Object.entries(tests).map(([key, does]) => `#[test] fn ${key}() { ${check(key, does)} }`)
  const workspace = folder({'Cargo.toml': MANIFEST, 'src/lib.rs': PRELUDE + source.join('\n'), ...files})
  return {...(await gate({workspace, inputs: {confirm: 'never', ...inputs}, env: {...env, ...more}})), workspace}
}

describe('nextest', () => {
  const tests = {a: 'pass', b: 'flake', bc: 'pass', unwanted: 'fail'}
  const exact = result => {
    expect(result.outputs, result.log).toMatchObject({verdict: 'pass', flaky: '1'})
    expect(result.result.assumptions).toEqual([expect.stringContaining('passed only without the other tests')])
    expect(result.ran).toEqual({a: 1, b: 2, bc: 1})
  }

  it("keeps the user's filters, profile and report", async () => {
    const command = `cargo nextest run -P ci -E 'test(=a)' -E 'test(b)' --max-fail 1 -- --skip unwanted`
    const result = await run(tests, {run: command}, {'.config/nextest.toml': '[profile.ci.junit]\npath = "mine.xml"\n'})
    exact(result)
    expect(readFileSync(join(result.workspace, 'target/nextest/ci/mine.xml'), 'utf8')).toMatch(/name="a".*<failure/s)
  })

  it('finishes and reruns behind a script', async () => {
    exact(await run({a: 'pass', b: 'flake', bc: 'pass'}, {run: 'true\ncargo nextest run "$@"', runner: 'nextest'}))
  })

  it("never runs what a script's own filter leaves out", async () => {
    const result = await run(tests, {run: `true\ncargo nextest run "$@" -E 'not test(unwanted)'`, runner: 'nextest'})
    expect(result.outputs, result.log).toMatchObject({verdict: 'pass', flaky: '1', total: '3'})
  })

  it.each([
    ['a flake kept a second nextest from starting', '', 'incomplete-run'],
    ['a second nextest replaced a report with a failure', '|| true', 'no-report']
  ])('blocks when %s', async (_, goOn, kind) => {
    const script = `cargo nextest run "$@" -- --skip b ${goOn}\ncargo nextest run "$@" -- --skip a`
    const result = await run({a: 'flake', b: 'pass'}, {run: script, runner: 'nextest'})
    expect(result.kinds, result.log).toContain(kind)
  })

  it('finishes the same partition that it began', async () => {
    const sliced = {a: 'flake', b: 'pass', c: 'fail', d: 'pass'}
    const result = await run(sliced, {run: 'cargo nextest run --partition count:1/2'})
    expect(result.outputs, result.log).toMatchObject({verdict: 'fail', flaky: '1', failed: '1', total: '2'})
  })

  it('on the oldest nextest, finishes, retries, and confirms without a quarantined test', async () => {
    const oldest = {PATH: `${tool('nextest-oldest', 'env', 'bin')}${delimiter}${process.env.PATH}`}
    const inputs = {run: 'cargo nextest run', quarantine: 'broken', confirm: 'always'}
    const result = await run({a: 'flake', broken: 'fail', c: 'pass'}, inputs, {}, oldest)
    expect(result.result, result.log).toMatchObject({verdict: 'pass', completeness: 'verified'})
    expect(result.ran).toEqual({a: 3, broken: 1, c: 2})
  })

  it('names the test that was running when it was cancelled', async () => {
    const source = `#[test] fn steady() {}
      #[test] fn waits() {
        let address = format!("127.0.0.1:{}", std::env::var("WAIT_PORT").unwrap());
        std::io::Read::read(&mut std::net::TcpStream::connect(address).unwrap(), &mut [0]).unwrap();
      }`
    const workspace = folder({'Cargo.toml': MANIFEST, 'src/lib.rs': source})
    const result = await cancelWhileWaiting(workspace, {run: 'cargo nextest run'}, env)
    expect(result.result.problems[0], result.log).toMatchObject({kind: 'cancelled', running: ['waits']})
  })

  it('reruns the binary with scope group', async () => {
    const result = await run({a: 'pass', b: 'flake'}, {run: 'cargo nextest run', 'rerun-scope': 'group'})
    expect(result.ran, result.log).toEqual({a: 2, b: 2})
  })

  it('counts a set-up script that fails once as a flake', async () => {
    const config = `experimental = ["setup-scripts"]
[scripts.setup.db]
command = "sh -c 'test -e ready || ! touch ready'"
[[profile.default.scripts]]
filter = "all()"
setup = "db"
`
    const result = await run({a: 'pass'}, {run: 'cargo nextest run'}, {'.config/nextest.toml': config})
    expect(result.outputs, result.log).toMatchObject({verdict: 'pass', flaky: '1'})
    expect(result.ran).toEqual({a: 1})
  })
})
