// Go modules with real Ginkgo suites and Go tests. They need `node scripts/install-tools.mjs go`.
import {execFileSync} from 'node:child_process'
import {readFileSync} from 'node:fs'
import {delimiter} from 'node:path'
import {folder, tool} from './folders.ts'

/** `does(key, what)` logs the run in `$RUN_LOG`, and says whether the test is to fail. `ran(key)` counts its runs. */
const TRACE = `
func ran(key string) int {
	log, _ := os.ReadFile(os.Getenv("RUN_LOG"))
	count := 0
	for _, line := range strings.Split(string(log), "\\n") {
		if line == key {
			count++
		}
	}
	return count
}

func does(key, what string) bool {
	before := ran(key)
	if log, err := os.OpenFile(os.Getenv("RUN_LOG"), os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o644); err == nil {
		log.WriteString(key + "\\n")
		log.Close()
	}
	return what == "fail" || (what != "pass" && before == 0)
}
`

const quote = JSON.stringify
const imports = names => names.map(name => `import ${quote(name)}\n`).join('')

/** One spec, as Go source. `does` is `pass`, `fail`, `flake` or `vanish`; `decorators` is source too. */
export function spec(key, does = 'pass', {name = key, decorators = ''} = {}) {
  const it = `It(${quote(name)}, ${decorators && `${decorators}, `}func() { step(${quote(key)}, ${quote(does)}) })`
  return does === 'vanish' ? `if ran(${quote(key)}) == 0 { ${it} }` : it
}

export const container = (text, ...specs) => `Describe(${quote(text)}, func() {\n${specs.join('\n')}\n})`
export const ordered = (text, ...specs) => `Describe(${quote(text)}, Ordered, func() {\n${specs.join('\n')}\n})`

/**
 * The files of a suite in `dir`. `nodes` is the source of its top-level nodes, in which `step(key, what)` fails as
 * `does` says. `source` is more Go, and `uses` the packages that either imports.
 */
export function ginkgoSuite(dir, nodes, {description = 'Shop', major = 2, source = '', uses = [], run} = {}) {
  const ginkgo = `import . "github.com/onsi/ginkgo${major === 2 ? '/v2' : ''}"\n`
  return {
    [`${dir}/trace_test.go`]: `package suite\n${imports(['os', 'strings'])}${TRACE}`,
    [`${dir}/suite_test.go`]: `package suite\n${ginkgo}${imports(['testing', ...uses])}
func TestSuite(t *testing.T) { ${run ?? `RunSpecs(t, ${quote(description)})`} }

func step(key, what string) {
	if does(key, what) {
		Fail(key+" went wrong", 1)
	}
}

${nodes.map(node => `var _ = ${node}\n`).join('')}${source}\n`
  }
}

/** The files of a package of plain Go tests, in which `step(t, key, what)` fails as `does` says. */
export function goPackage(dir, source, uses = []) {
  return {
    [`${dir}/trace_test.go`]: `package tests\n${imports(['os', 'strings'])}${TRACE}`,
    [`${dir}/cases_test.go`]: `package tests\n${imports(['testing', ...uses])}
func step(t *testing.T, key, what string) {
	t.Helper()
	if does(key, what) {
		t.Error(key + " went wrong")
	}
}

${source}\n`
  }
}

/** A module with these files. `env` puts that version's `ginkgo`, and `gotestsum`, on the path. */
export function goWorkspace(files, {major = 2} = {}) {
  const module = Object.fromEntries(
    ['go.mod', 'go.sum'].map(name => [name, readFileSync(tool('go', `v${major}`, name))])
  )
  const PATH = [tool('go', `v${major}`, 'bin'), tool('go', 'bin'), process.env.PATH].join(delimiter)
  // Linking takes most of a small suite's time, and less without symbols.
  return {workspace: folder({...module, ...files}), env: {PATH, GOFLAGS: '-buildvcs=false -ldflags=-s -vet=off'}}
}

/** Builds `e2e.test` from a package of the workspace. */
export function compile({workspace, env}, dir, ...flags) {
  execFileSync('go', ['test', '-c', ...flags, '-o', 'e2e.test', dir], {cwd: workspace, env: {...process.env, ...env}})
}
