import {type FailurePage, NO_VERDICT} from '../diagnosis/model.ts'
import {code, prose} from '../markup/markdown.ts'
import {headline} from '../report/headline.ts'
import {plural} from '../system/text.ts'

const MANIFEST_VERSION = 1
const LISTED = 20

const LAYOUT: readonly (readonly [has: RegExp, row: string])[] = [
  [/^tests\//, "`tests/*/` | For each test: `failure.txt`, each attempt's output, and what the clusters did meanwhile"],
  [/^attempt-\d+\/console/, '`attempt-N/console.log` | What the test command printed'],
  [/^[\w-]+\d\/reports/, '`attempt-N/reports/` | Its JUnit reports'],
  [/^[\w-]+\d\/logs/, '`attempt-N/logs/` | The `logs` files as they were after it, if they had changed'],
  [/^[\w-]+\d\/stacks/, '`attempt-N/stacks.txt` | All the stacks of a test that hung, or that a cancel cut off'],
  [/^[\w-]+\d\/capture/, '`attempt-N/capture/` | What the `capture` script wrote'],
  [/^invocation-/, '`invocation-K-attempt-N/` | The same for each test runner that the script started'],
  [/^clusters\//, '`clusters/CLUSTER/NAMESPACE/` | Events, and for each `Kind/name` its history, snapshots and logs'],
  [/^machine\.log$/, "`machine.log` | The machine's CPU, memory and disk, once a second"],
  [/^result\.json$/, '`result.json` | The verdict, for programs']
]

export function renderReadme({result, run, failures, files, omissions}: FailurePage): string {
  const rest = (count: number): string[] =>
    count > LISTED ? [`- and ${count - LISTED} more, in \`manifest.json\``] : []
  const section = (title: string, items: readonly string[]): string[] =>
    items.length > 0 ? [`## ${title}`, [...items.slice(0, LISTED), ...rest(items.length)].join('\n')] : []
  const rows = LAYOUT.filter(([has]) => files.some(file => has.test(file))).map(([, row]) => `| ${row} |`)
  const opening = [result ? headline(result) : NO_VERDICT, run.commit && `Commit ${code(run.commit)}.`, run.url]
  const tests = failures.map(({test, folder}) => `- ${test.verdict}: ${code(test.name)}, in ${code(folder)}`)
  const omitted = omissions.map(({kind, what, detail}) => `- ${kind}: ${code(what)}. ${prose(detail)}`)
  const manifestRow = `| \`manifest.json\` | The run, its tests and ${plural(omissions.length, 'omission')} |`
  const blocks = [
    `# Evidence from ${code(run.label)}`,
    opening.filter(Boolean).join(' '),
    'Open `index.html` in a browser. Everything else is plain text, with secrets replaced by `[REDACTED]`.',
    ...section('Problems', result?.problems.map(({message}) => `- ${prose(message)}`) ?? []),
    ...section('Tests', tests),
    '## Files',
    ['| Path | Holds |', '|---|---|', ...rows, manifestRow].join('\n'),
    ...section('Omissions', omitted)
  ]
  return `${blocks.join('\n\n')}\n`
}

export interface EvidenceManifest {
  readonly version: number
  readonly run: FailurePage['run']
  readonly verdict: 'pass' | 'fail' | 'none'
  readonly tests: readonly Readonly<Record<'id' | 'name' | 'verdict' | 'folder', string>>[]
  /** Omissions. The published file calls them so. */
  readonly gaps: FailurePage['omissions']
}

export function manifestOf({result, run, failures, omissions}: FailurePage): EvidenceManifest {
  const tests = failures.map(({test: {id, name, verdict}, folder}) => ({id, name, verdict, folder}))
  return {version: MANIFEST_VERSION, run, verdict: result?.verdict ?? 'none', tests, gaps: omissions}
}
