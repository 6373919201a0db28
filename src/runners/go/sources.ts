// What Go's reports leave out and its source files tell. A file that cannot be read tells nothing.
import {readdir, readFile} from 'node:fs/promises'
import {join} from 'node:path'
import {findFiles} from '../../system/glob.ts'

export function readSource(path: string): Promise<string> {
  return readFile(path, 'utf8').catch(() => '')
}

/** The text of a package's test files, by their names. */
export async function testFiles(dir: string): Promise<Map<string, string>> {
  const files = new Map<string, string>()
  for (const name of await readdir(dir).catch(() => [])) {
    if (name.endsWith('_test.go')) files.set(name, await readSource(join(dir, name)))
  }
  return files
}

/** The functions that `go test` runs, without TestMain. */
export function testFunctions(source: string): string[] {
  return [...source.matchAll(/^func ((?:Test|Example|Fuzz)[\p{L}\p{N}_]*)\(/gmu)]
    .map(([, name = '']) => name)
    .filter(name => name !== 'TestMain')
}

/** How often each test's name is declared in and below `root`. */
export async function countDeclarations(root: string): Promise<Map<string, number>> {
  const counts = new Map<string, number>()
  for (const path of (await findFiles(['**/*_test.go'], root)).paths) {
    for (const name of testFunctions(await readSource(path))) counts.set(name, (counts.get(name) ?? 0) + 1)
  }
  return counts
}

/** Unlike `t.Error` and `t.Fatal`, these print nothing. */
export function failsSilently(source: string): boolean {
  return /\.Fail(Now)?\(\)/.test(source)
}

/** Whether a TestMain can fail a run whose tests passed, and whether it checks at all once a test has failed. */
export function closingCheck(source: string): 'none' | 'always' | 'on-success' {
  const [, parameter, body = ''] = /^func TestMain\((\w+) [^)]*\) *\{(.*\}$|[\s\S]*?^\})/m.exec(source) ?? []
  if (body.includes('VerifyTestMain')) return 'on-success'
  const after = body.split(`${parameter}.Run()`).slice(1).join('')
  if (!/os\.Exit\([1-9]|\.(Fatal|Panic)\w*\(|\bpanic\(|(= *|return )[1-9]/.test(after)) return 'none'
  return /== *0\b/.test(after) ? 'on-success' : 'always'
}
