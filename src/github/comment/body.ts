import type {Result} from '../../results/result.ts'
import {plural} from '../../system/text.ts'
import {BODY_LIMIT, keyOf, linesOf, marker, markersIn} from '../markers.ts'
import {ANSWERS, answerFor, type CommentAnswer, renderPart} from './part.ts'

/** What one label has to say. The comment itself is the only place where parts are kept. */
export interface CommentPart {
  readonly key: string
  /** `RUN.ATTEMPT.TIME`, so that a slow job of an older run never replaces a newer result. */
  readonly order: string
  readonly commit?: string
  readonly answer: CommentAnswer
  readonly text: string
}

const OPENING = marker('comment')
const END = marker('end')
const MOST_PARTS = 300

const HEADINGS: Readonly<Record<CommentAnswer, string>> = {
  yours: 'blocked, probably by this change',
  unsure: 'blocked, and it may be this change',
  theirs: 'blocked, but probably not by this change',
  excused: 'not blocked, since every test that failed is flaky or quarantined',
  claim: 'not blocked; this change may fix a flake, and here is the result',
  clean: 'what failed before has now passed'
}

export function partOf(result: Result): CommentPart {
  const {label, workflow, id = 0, attempt = 0, startedAt, commit} = result.run
  return {
    key: keyOf(workflow ? `${workflow}\n${label}` : label),
    order: [id, attempt, Date.parse(startedAt) || 0].join('.'),
    commit: /^[\da-f]{7}/.exec(commit ?? '')?.[0],
    answer: answerFor(result),
    text: renderPart(result)
  }
}

export function isComment(body: string | undefined): boolean {
  return linesOf(body)[0] === OPENING
}

export function partsIn(body: string | undefined): CommentPart[] {
  const lines = linesOf(body)
  const markers = markersIn(lines)
  return markers.flatMap(({kind, values: {key, order, commit, answer: word}, line}, index) => {
    const answer = ANSWERS.find(known => known === word)
    if (kind !== 'part' || !key || !order || !answer) return []
    const text = lines.slice(line + 1, markers[index + 1]?.line).join('\n')
    return [{key, order, commit, answer, text: text.trim()}]
  })
}

function byAge(a: CommentPart, b: CommentPart): number {
  return a.order.localeCompare(b.order, 'en', {numeric: true})
}

/** Two parts of one label from one attempt are those of two jobs, such as two calls of a reusable workflow. */
function ofOneAttempt(a: CommentPart, b: CommentPart): boolean {
  const attemptOf = ({order}: CommentPart): string => order.slice(0, order.lastIndexOf('.'))
  return a.commit === b.commit && attemptOf(a) === attemptOf(b)
}

/** The parts of each label's newest attempt, newest first. Of two equally new, the first given stays. */
export function newestParts(parts: readonly CommentPart[]): CommentPart[] {
  const kept = new Map<string, CommentPart[]>()
  return parts
    .toSorted((a, b) => byAge(b, a))
    .filter(part => {
      const newer = kept.get(part.key) ?? []
      const stays = newer.every(other => ofOneAttempt(other, part) && other.order !== part.order)
      if (stays) kept.set(part.key, [...newer, part])
      return stays
    })
    .slice(0, MOST_PARTS)
}

const blocks = ({answer}: CommentPart): boolean => ANSWERS.indexOf(answer) < ANSWERS.indexOf('excused')

/** A job with no failure writes only to replace its own part, or to show that a newer commit follows a blocked one. */
export function isNews(own: CommentPart, present: readonly CommentPart[]): boolean {
  if (own.answer !== 'clean' || present.some(part => part.key === own.key && !ofOneAttempt(part, own))) return true
  return present.some(blocks) && present.every(part => part.commit !== own.commit && byAge(part, own) < 0)
}

/** Whether `body` lacks nothing that `parts` would add. */
export function holds(body: string | undefined, parts: readonly CommentPart[]): boolean {
  const present = partsIn(body)
  return newestParts([...present, ...parts]).every(part => present.includes(part))
}

/** The comment, within GitHub's limit: the least pressing parts lose their details first, and then their text. */
export function renderComment(all: readonly CommentPart[]): string {
  const newest = newestParts(all)
  const commit = newest[0]?.commit
  const rank = (part: CommentPart): number =>
    ANSWERS.indexOf(part.answer) + (part.commit === commit ? 0 : ANSWERS.length)
  const parts = newest.sort((a, b) => rank(a) - rank(b) || (a.text < b.text ? -1 : 1))
  let excess = assemble(parts, commit).length - (BODY_LIMIT - 200)
  for (const cut of [(text: string) => text.split('\n', 1).join(''), () => '']) {
    for (const [index, part] of [...parts.entries()].reverse()) {
      if (excess <= 0) break
      parts[index] = {...part, text: cut(part.text)}
      excess -= part.text.length - cut(part.text).length
    }
  }
  return assemble(parts, commit)
}

function assemble(parts: readonly CommentPart[], commit: string | undefined): string {
  const section = (some: readonly CommentPart[]): string[] => [
    ...some.map(({text, ...values}) => `${marker('part', values)}\n\n${text}`),
    END
  ]
  const current = parts.filter(part => part.commit === commit)
  const earlier = parts.filter(part => part.commit !== commit)
  const pending = earlier.filter(blocks).length
  const hidden = parts.filter(part => part.text === '').length
  const answer = current[0]?.answer ?? 'clean'
  const waiting = pending > 0 && !current.some(blocks)
  const heading = waiting
    ? `no new result yet from ${plural(pending, 'job')} that blocked an earlier commit`
    : HEADINGS[answer]
  return [
    `${OPENING}\n### Flakegate: ${heading}`,
    ...section(current),
    ...(earlier.length > 0 ? ['#### From earlier commits', ...section(earlier)] : []),
    ...(hidden > 0 ? [`There is no room for ${plural(hidden, 'more job')}; see the run's summary.`] : []),
    ...(commit ? [`<sub>For commit ${commit}. This comment is edited as jobs finish.</sub>`] : [])
  ].join('\n\n')
}
