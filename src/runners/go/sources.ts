// What Go's reports leave out and its source files tell. A file that cannot be read tells nothing.
import {createReadStream, readdirSync} from 'node:fs'
import {join, resolve} from 'node:path'
import {groupBy} from '../../system/collections.ts'
import {tolerating} from '../../system/errors.ts'
import {tryReadText} from '../../system/files.ts'
import {findFiles} from '../../system/glob.ts'
import {findOnPath} from '../../system/process.ts'
import type {Command, RunnerContext} from '../runner.ts'

/** The names of a package's test files, or of those with another `ending`. */
export function testFiles(dir: string, ending = '_test.go'): string[] {
  return tolerating(() => readdirSync(dir).filter(name => name.endsWith(ending))) ?? []
}

/** The text of all those files. */
export function testSource(dir: string, ending?: string): string {
  return testFiles(dir, ending)
    .map(name => tryReadText(join(dir, name)))
    .join('\n')
}

/** The functions that `go test` runs, without TestMain. */
export function testFunctions(source: string): string[] {
  return [...source.matchAll(/^func ((?:Test|Example|Fuzz)[\p{L}\p{N}_]*)\(/gmu)]
    .map(([, name = '']) => name)
    .filter(name => name !== 'TestMain')
}

/** How often each test's name is declared in and below `root`. */
export async function countDeclarations(root: string): Promise<Map<string, number>> {
  const {paths} = await findFiles(['**/*_test.go'], root)
  const names = paths.flatMap(path => testFunctions(tryReadText(path) ?? ''))
  return new Map([...groupBy(names, name => name)].map(([name, all]) => [name, all.length]))
}

/** Whether a parent may act on how its subtests went, or fail without a word. A failed subtest hides either. */
export function hidesBehindSubtests(source: string): boolean {
  return /\.Fail(Now|ed)?\(\)|(!|= |if |&& |\|\| |return |, )[tb]\.Run\(/.test(source)
}

/** Whether a TestMain checks something only once all tests have passed, as goleak does. That leaves no other trace. */
export function checksAfterSuccess(source: string): boolean {
  const start = source.indexOf('\nfunc TestMain(')
  const [main = ''] = start < 0 ? [] : source.slice(start + 1).split(/^(?:\}|func (?!TestMain\())/m, 1)
  const run = main.indexOf('.Run()')
  return main.includes('VerifyTestMain') || (run >= 0 && /== ?0\b/.test(main.slice(run)))
}

/** Searches a file of any size, such as a test binary, for a short text. One that cannot be read holds nothing. */
export async function searchFile(path: string, pattern: RegExp): Promise<RegExpExecArray | undefined> {
  let carried = ''
  try {
    for await (const chunk of createReadStream(path, {highWaterMark: 1024 * 1024, encoding: 'latin1'})) {
      const found = pattern.exec(carried + chunk)
      if (found) return found
      carried = chunk.slice(-1024)
    }
  } catch {
    // As if it held nothing.
  }
  return undefined
}

/** As `searchFile`, in the program that a command starts. */
export async function searchProgram(
  {argv: [program = ''], env}: Command,
  context: RunnerContext,
  pattern: RegExp
): Promise<RegExpExecArray | undefined> {
  const isPath = /[\\/]/.test(program)
  const path = isPath ? resolve(context.cwd, program) : findOnPath(program, env.PATH ?? context.env.PATH)
  return path === undefined ? undefined : searchFile(path, pattern)
}
