import {existsSync} from 'node:fs'
import {dirname} from 'node:path'
import {some} from '../results/reasons.ts'
import type {Problem} from '../results/test.ts'
import {unique} from '../system/collections.ts'
import {tolerating} from '../system/errors.ts'
import {type Found, findFiles, splitGlob} from '../system/glob.ts'
import {inside, shown} from '../system/paths.ts'
import {ReportFile} from './file.ts'

const XML_IN_FOLDER = '**/*.xml'
/** The search for nearby reports is only a courtesy, and must end soon in a repository of any size. */
const NEARBY = {milliseconds: 3000, files: 500}

/** The files that the `reports` input names. A folder stands for the XML files in it. */
export function findReports(globs: readonly string[], cwd: string): Promise<Found> {
  return findFiles(globs, cwd, {inFolder: XML_IN_FOLDER})
}

/** Why a glob gave no report: where it looked, and which reports lie nearby. */
export async function explainUnmatched(glob: string, cwd: string): Promise<Problem> {
  const {base, pattern} = splitGlob(glob, cwd)
  const folder = pattern || existsSync(base) ? base : dirname(base)
  if ((await findReports([glob], cwd)).paths.length > 0) return {kind: 'no-report', code: 'all-excluded', glob}
  const found = await reportsUnder([...(inside(cwd, folder) === '' ? [] : [folder]), cwd])
  const nearby = some(found.map(path => shown(path, cwd)))
  return {kind: 'no-report', code: 'glob-unmatched', glob, folder, folderExists: existsSync(folder), nearby}
}

/** Nearest first. */
async function reportsUnder(starts: readonly string[]): Promise<string[]> {
  const {glob} = await import('tinyglobby')
  const ignore = ['**/node_modules', '**/.git']
  const options = {ignore, absolute: true, dot: true, caseSensitiveMatch: false, followSymbolicLinks: false}
  const signal = AbortSignal.timeout(NEARBY.milliseconds)
  const found = await Promise.all(starts.map(cwd => glob('**/*.{xml,junit}', {...options, cwd, signal})))
  const depth = (path: string): number => path.split('/').length
  const paths = found.flatMap(under => under.sort().sort((a, b) => depth(a) - depth(b)))
  return unique(paths).slice(0, NEARBY.files).filter(looksLikeReport)
}

export function looksLikeReport(path: string): boolean {
  const head = tolerating(() => ReportFile.use(path, file => file.raw(0, 4096))) ?? ''
  return /^<testsuites?$/.test(/<[a-z][\w-]*/i.exec(head)?.[0] ?? '')
}
