// One start of Ginkgo, and the reports that it was asked for.
import {randomBytes} from 'node:crypto'
import {readdir} from 'node:fs/promises'
import {basename, dirname, join, resolve} from 'node:path'
import type {Report} from '../../../results/test.ts'
import type {Collected, Ended, Launch, RunnerContext} from '../../runner.ts'
import {foldJsonReport} from './json-events.ts'
import type {SpecSelection} from './selection.ts'
import type {SpecSelector} from './specs.ts'
import {Transcript} from './transcript.ts'

/** A file that a launch is to write. */
export interface ReportFile {
  /** Missing for one that is not read, such as a coverage profile. */
  readonly format?: 'xml' | 'json'
  /** As its flag gives it. */
  readonly name: string
  /** Flakegate asked for it, so it must not stay among the user's files. */
  readonly ours?: boolean
  /** The folders that a relative name may count from. */
  readonly bases: readonly string[]
  /** Where to search if it is in none of them: a script may change folder, or set --output-dir. */
  readonly roots?: readonly string[]
}

export interface GinkgoLaunch extends Launch {
  /** Its own folder. */
  readonly dir: string
  /** Missing for the first run. */
  readonly selection?: SpecSelection
  /** Its arguments go to a script: `run`, which also made the first run, or another. */
  readonly script?: 'run' | 'other'
  readonly keepsGoing: boolean
  /** The value of `--repeat`. */
  readonly repeat: number
  readonly files: readonly ReportFile[]
  readonly transcript: Transcript
}

export type GinkgoEnded = Ended<SpecSelector, GinkgoLaunch>

/** Under the limit on a whole command line, which is 1 MiB on macOS. */
export const FLAGS_EACH = process.platform === 'win32' ? 1 : 6

export function uniqueName(format: string): string {
  return `flakegate-${randomBytes(4).toString('hex')}.${format}`
}

export async function ownReports(ended: GinkgoEnded, context: RunnerContext): Promise<Report<SpecSelector>[]> {
  const {launch} = ended
  if (!launch) return []
  const written: Record<string, readonly Collected[]> = {}
  for (const file of launch.files) written[file.format ?? file.name] = await collect(file, launch.dir, ended)
  const output = join(launch.dir, 'output')
  const reports = await readEither({...written, output, isLacking: launch.transcript.lacksReport}, ended, context)

  // The CLI puts even an absolute path below each suite's folder, and leaves the empty folders there.
  for (const {attributes} of [...reports, ...ended.reports].flatMap(report => report.suites)) {
    if (launch.script && attributes.package)
      await ended.discard([join(attributes.package, launch.dir)], attributes.package)
  }
  return reports
}

interface Written {
  readonly json?: readonly Collected[]
  readonly xml?: readonly Collected[]
  /** How the paths of the files start that are made for what the specs printed. */
  readonly output: string
  /** A merged report is known to lack a suite. */
  readonly isLacking?: boolean
}

/** From JSON, unless JUnit has more. Version 1 has no JSON, and a suite's own code can send either report elsewhere. */
export async function readEither(
  {json = [], xml = [], output, isLacking}: Written,
  {hangs}: Pick<Ended, 'hangs'>,
  context: RunnerContext
): Promise<Report<SpecSelector>[]> {
  const read = await Promise.all(json.map((file, index) => foldJsonReport(file, `${output}-${index}`, context, hangs)))
  const folded = read.filter(report => report !== undefined)
  if (folded.length >= xml.length && !isLacking) return folded
  const junit = await Promise.all(xml.map(({copy}) => context.readReport(copy)))
  const count = (reports: readonly Report[]): number => reports.flatMap(report => report.suites).length
  return folded.length === 0 || count(junit) > count(folded) ? junit : folded
}

/** The files of that name which the launch wrote: one for each suite, if they were not merged. */
async function collect(file: ReportFile, dir: string, ended: GinkgoEnded): ReturnType<Ended['collect']> {
  const {format, name, ours, bases, roots = []} = file
  const inDir = (await readdir(dir)).filter(entry => entry.endsWith(`.${format}`)).map(entry => join(dir, entry))
  if (inDir.length > 0 && (ours || roots.length === 0)) return inDir.map(path => ({path, copy: path}))
  const named = await ended.collect(bases.flatMap(base => [resolve(base, name), join(base, name)]))
  const found = named.length > 0 ? named : await ended.collect(roots.map(root => join(root, `**/*${basename(name)}`)))
  for (const {path} of ours ? found.filter(({path, copy}) => path !== copy) : []) {
    // Below an --output-dir, an absolute path is nested once more for each suite, in a folder named SUITE_.
    const base = dirname(path).endsWith(dir) ? dirname(path).slice(0, -dir.length) : dirname(path)
    const nested = (await readdir(base)).filter(entry => entry.endsWith('_')).map(entry => join(base, entry, dir))
    await ended.discard([path, ...(base === dirname(path) ? [] : nested)], base)
  }
  return found
}

export function transcriptOf({launch, console}: GinkgoEnded): Transcript {
  const transcript = launch?.transcript ?? new Transcript()
  for (const line of launch ? [] : console.split('\n')) transcript.add(line)
  return transcript
}
