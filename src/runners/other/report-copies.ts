import {copyFile, mkdir, stat, utimes, writeFile} from 'node:fs/promises'
import {basename, dirname, join} from 'node:path'

/**
 * For a runner that writes its reports where it likes. Call it before the launch; the function that it gives then
 * copies into `dir` the XML files that the launch wrote. With `restore`, whatever was overwritten is put back.
 */
export async function watchReports(
  dir: string,
  find: () => Promise<readonly string[]>,
  {restore}: {readonly restore: boolean}
): Promise<() => Promise<string[]>> {
  const before = new Map<string, {readonly modified: number; readonly backup: string}>()
  for (const [index, path] of (await find()).entries()) {
    const backup = join(dir, 'before', `${index}`)
    before.set(path, {modified: await modifiedAt(path), backup})
    if (restore) await copyInto(path, backup)
  }
  return async () => {
    const copies: string[] = []
    const untouched = new Set<string>()
    for (const [index, path] of (await find()).entries()) {
      if (before.get(path)?.modified === (await modifiedAt(path))) untouched.add(path)
      else if (path.endsWith('.xml')) {
        // The folder's name tells Surefire's reports from Failsafe's.
        copies.push(await copyInto(path, join(dir, 'reports', `${index}`, basename(dirname(path)), basename(path))))
      }
    }
    for (const [path, {modified, backup}] of before) {
      if (!restore || untouched.has(path)) continue
      await copyInto(backup, path)
      await utimes(path, new Date(modified), new Date(modified))
    }
    return copies
  }
}

/** Maven and Gradle write nothing where no test is left to run. Such a rerun has an empty report. */
export async function orEmptyReport(paths: string[], dir: string): Promise<string[]> {
  if (paths.length > 0) return paths
  const path = join(dir, 'empty.xml')
  await mkdir(dir, {recursive: true})
  await writeFile(path, '<testsuite tests="0"/>\n')
  return [path]
}

/** Absolute paths of a project's files. Unlike `findFiles`, it follows no link and enters no excluded folder. */
export async function projectFiles(cwd: string, patterns: readonly string[]): Promise<string[]> {
  const {glob} = await import('tinyglobby')
  const options = {cwd, absolute: true, followSymbolicLinks: false, ignore: ['**/node_modules', '**/site-packages']}
  return (await glob([...patterns], options)).map(path => join(path)).sort()
}

export async function copyInto(from: string, to: string): Promise<string> {
  await mkdir(dirname(to), {recursive: true})
  await copyFile(from, to)
  return to
}

async function modifiedAt(path: string): Promise<number> {
  return Math.round((await stat(path)).mtimeMs)
}
