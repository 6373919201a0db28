// Which families of runners get hooks: those that the repository holds, or that the step names.
import {basename} from 'node:path'
import {RUNNERS} from '../../runners/registry.ts'
import type {Catching} from '../../runners/runner.ts'
import {askGit} from '../../system/git.ts'
import {inside} from '../../system/paths.ts'
import type {Environment} from '../../system/process.ts'

interface StepPlace {
  readonly root: string
  readonly cwd: string
  readonly env: Environment
}

interface Family {
  readonly runners: RegExp
  /** In the step's text, or in a file's name. */
  readonly signs: RegExp
  /** More programs that get a shim, beside those that the runners name. */
  readonly programs?: Catching['programs']
}

const FAMILIES: readonly Family[] = [
  {
    runners: /^(go|ginkgo)/,
    signs: /^go\.(mod|work)$|_test\.go$|\bgo (test|run|tool)\b|ginkgo|gotestsum/m,
    // Scripts look for it in the folder of `go`.
    programs: {gofmt: []}
  },
  {runners: /^chainsaw/, signs: /chainsaw/},
  {
    runners: /^pytest/,
    signs: /py\.?test|\b([tn]ox|noxfile|conftest|unittest)\b|^pyproject\.toml$|^test.{0,200}\.py$|_test\.py$/m
  },
  {
    runners: /^(node|jest|vitest|mocha|playwright)/,
    signs:
      /^(package|nx)\.json$|\b(test|spec)\.[cm]?[jt]sx?$|\s--test\b(?!-)|\b(jest|vitest|mocha|playwright|npm|pnpm|yarn)\b/m
  },
  {runners: /^maven/, signs: /^pom\.xml$|\bmvn\b/m},
  {runners: /^gradle/, signs: /\bgradle\b/},
  {runners: /^nextest/, signs: /^Cargo\.toml$|nextest/m},
  {runners: /^rspec/, signs: /rspec|_spec\.rb$/m},
  {runners: /^ctest/, signs: /^CMakeLists\.txt$|\bctest/im}
]

/** Deep enough for any project's manifest, and a bound for a step that runs in a home folder. */
const DEPTH = 7

export async function familiesOf(step: string, {root, cwd}: StepPlace): Promise<Catching[]> {
  const {glob} = await import('tinyglobby')
  const ignore = ['**/node_modules', '**/site-packages', '**/vendor']
  const folders = inside(root, cwd) === undefined ? [root, cwd] : [root]
  const files = await Promise.all(
    folders.map(cwd => glob('**', {cwd, ignore, deep: DEPTH, followSymbolicLinks: false}))
  )
  const text = [step, ...new Set(files.flat().map(path => basename(path)))].join('\n')
  return FAMILIES.filter(({signs}) => signs.test(text)).flatMap(({runners, programs = {}}) => [
    {programs},
    ...RUNNERS.flatMap(({name, catching}) => (catching && runners.test(name) ? catching : []))
  ])
}

/** macOS takes the `DYLD_` variables from every script that it starts, and so from any program behind a hook. */
export async function needsLoaderVariables(step: string, {root, env}: StepPlace): Promise<boolean> {
  if (process.platform !== 'darwin') return false
  if ([step, ...Object.keys(env)].some(text => text.includes('DYLD_'))) return true
  const scripts = ['*.sh', '*.bash', '*akefile', '*.mk', '*package.json', '*tox.ini', ':!*vendor/*']
  return (await askGit(['grep', '-q', 'DYLD_', '--', ...scripts], {cwd: root, env})) !== undefined
}
