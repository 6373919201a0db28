import {mainCause, type TestHistory} from '../../history/test-history.ts'
import {code, inert, prose} from '../../markup/markdown.ts'
import {day, describeRecord, flakeSections, linesFor, linksOf, nameOf} from '../../report/flake-brief.ts'
import {isScriptPart} from '../../results/script-failure.ts'
import {firstLine, plural, shorten} from '../../system/text.ts'
import {BODY_LIMIT, linesOf, marker, markersIn} from '../markers.ts'
import {type FiledIssue, type Fixes, type IssueChange, type IssueMarker, isFlaky} from './plan.ts'

type UsersText = Pick<FiledIssue, 'above' | 'below'>

/** By these words a search finds an issue that has lost its label. */
export const OUR_WORDS = 'Flakegate rewrites this text'
const CLOSING =
  'This issue closes by itself once a proved fix is merged, or once enough clean runs show that the flake is gone.'
const MOST_MARKED_TESTS = 2000

export function readIssueBody(body: string | null | undefined): (UsersText & {readonly mark: IssueMarker}) | undefined {
  const lines = linesOf(body)
  const markers = markersIn(lines)
  const start = markers.find(({kind}) => kind === 'issue')
  if (!start?.values.tests) return undefined
  const end = markers.find(({kind, line}) => kind === 'end' && line > start.line)
  const {tests, cause, run = '', news, title, recovered, proved} = start.values
  const mark = {tests: tests.split(','), cause, run, news, title, proved, recovered: recovered !== undefined}
  const [above, below] = [lines.slice(0, start.line), end ? lines.slice(end.line + 1) : []]
  return {mark, above: above.join('\n').trim(), below: below.join('\n').trim()}
}

export function surround(ours: string, {above, below}: UsersText): string {
  return [above, ours, below].filter(Boolean).join('\n\n')
}

export function renderIssueTitle([first, ...others]: readonly TestHistory[]): string {
  if (!first) return 'Flaky tests'
  if (others.length === 0 && isScriptPart(first)) return `Flaky ${first.name} of the test step`
  const ofGroup = `${others.length + 1} flaky tests with one cause: ${firstLine(mainCause(first)?.text ?? '')}`
  return shorten(inert(others.length === 0 ? `Flaky test: ${first.name}` : ofGroup), 200)
}

/** Sections that GitHub would have no room for are left off the end. */
export function renderIssueBody(testHistories: readonly TestHistory[], mark: IssueMarker, around: UsersText): string {
  const tests = mark.tests.slice(0, MOST_MARKED_TESTS).join(',')
  const opening = marker('issue', {...mark, recovered: mark.recovered ? 'yes' : undefined, tests})
  const sections = [
    mark.recovered ? renderRecovery(testHistories) : `${describeRecord(testHistories)} ${CLOSING}`,
    ...flakeSections(testHistories),
    `<sub>${OUR_WORDS}. Whatever you add above or below it stays.</sub>`
  ]
  const whole = (): string => surround([opening, ...sections, marker('end')].join('\n\n'), around)
  while (sections.length > 0 && whole().length > BODY_LIMIT) sections.pop()
  return whole()
}

/** The comment that says why an issue is closed or reopened. */
export function explainChange({kind, testHistories, fixes}: IssueChange): string {
  if (fixes) return renderFixes(testHistories, fixes)
  return kind === 'close' ? renderRecovery(testHistories) : renderReturn(testHistories)
}

function renderRecovery(testHistories: readonly TestHistory[]): string {
  const lines = linesFor(testHistories, testHistory => {
    const before = `It flaked ${plural(testHistory.flakes, 'time')}, and last failed on ${day(testHistory.lastSeen)}.`
    return `- ${nameOf(testHistory)}: ${plural(testHistory.cleanRuns, 'clean run')} in a row, where ${testHistory.cleanRunsNeeded} were needed. ${before}`
  })
  return `Recovered: the flake seems to be gone. At its earlier rate it would have shown again by now, with 95% confidence.\n\n${lines.join('\n')}`
}

function renderFixes(testHistories: readonly TestHistory[], fixes: Fixes): string {
  const lines = linesFor(testHistories, testHistory => {
    const {pullRequest, branch = 'a branch', text = ''} = fixes.get(testHistory.key) ?? {}
    const change = pullRequest === undefined ? code(branch) : `#${pullRequest}`
    return `- ${nameOf(testHistory)}${fixes.has(testHistory.key) ? `, in ${change}: ${prose(text)}` : ' has recovered.'}`
  })
  return `A proved fix is now on the default branch. This issue reopens if the flake comes back.\n\n${lines.join('\n')}`
}

function renderReturn(testHistories: readonly TestHistory[]): string {
  const latest = testHistories.filter(isFlaky).sort((a, b) => b.lastSeen.localeCompare(a.lastSeen))
  const lines = linesFor(latest, testHistory => {
    const [last] = testHistory.recent
    return `- ${nameOf(testHistory)} last failed on ${day(testHistory.lastSeen)}${last ? `: ${linksOf(last)}` : ''}`
  })
  return `The flake is back.\n\n${lines.join('\n')}`
}
