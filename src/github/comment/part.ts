import {block, code, link, prose} from '../../markup/markdown.ts'
import {failureText} from '../../report/attempts.ts'
import {headline, problemsBesideScript} from '../../report/headline.ts'
import {describeLeads, leadAsMarkdown, notesBesideLeads} from '../../report/leads.ts'
import {proofAsMarkdown} from '../../report/proofs.ts'
import type {Result, ResultTest} from '../../results/result.ts'
import {isScriptPart} from '../../results/script-failure.ts'
import {publicCommand} from '../../secrets/commands.ts'
import {plural, shorten} from '../../system/text.ts'

/** Answers to "is this failure mine?", the most pressing first. */
export const ANSWERS = ['yours', 'unsure', 'theirs', 'excused', 'claim', 'clean'] as const
export type CommentAnswer = (typeof ANSWERS)[number]

const PART_LIMIT = 12_000
const MOST_WITH_TEXT = 5

interface Opinion {
  readonly answer: CommentAnswer
  readonly lead: string
}

function opinionOn({id, verdict, blocks, history, attempts, passedAlone, noRetry}: ResultTest): Opinion {
  const {state, failsOnDefault = state === 'broken', unlike, onlyHere} = history ?? {}
  const known = state === 'flaky'
  const isNew = state === 'new' || onlyHere
  const yours = (why: string): Opinion => ({answer: 'yours', lead: `Probably yours: ${why}`})
  const theirs = (why: string): Opinion => ({answer: 'theirs', lead: `Probably not yours: ${why}`})
  const unsure = (why: string): Opinion => ({answer: 'unsure', lead: `May be yours: ${why}`})
  if (verdict === 'quarantined') return {answer: 'excused', lead: 'Quarantined'}
  if (!blocks && known && !unlike) return {answer: 'excused', lead: 'A known flake'}
  if (!blocks) return {answer: 'excused', lead: isNew ? 'A new flake, which may be yours' : 'Flaky'}
  if (unlike && (known || failsOnDefault)) return unsure('it fails elsewhere too, but not like this')
  if (failsOnDefault) return theirs('it also fails on the default branch')
  const failedRepeat = attempts.some(({repeat, status}) => repeat && status === 'failed')
  if (failedRepeat && (verdict === 'flaky' || !passedAlone)) return yours('it failed when it was repeated')
  const yoursIfNew = isNew || !state ? yours : unsure
  if (noRetry === 'race') return yoursIfNew('it has a data race')
  if (verdict === 'failed' && passedAlone) return yoursIfNew('it passes alone, but fails in the suite')
  if (known && (verdict === 'flaky' || isScriptPart({id}))) return theirs('it is a known flake')
  if (verdict === 'flaky') return unsure('it passed on a retry, but is not known to be flaky')
  if (isScriptPart({id})) return unsure('the script failed outside its tests')
  const how = attempts.some(({status}) => status === 'passed') ? 'failed here after it had passed' : 'never passed here'
  if (known) return unsure(`it is known to be flaky, but ${how}`)
  if (state === 'order-dependent' || (state === 'failing' && !onlyHere))
    return unsure('it has failed before, but is not known to be flaky')
  return yours(`it ${how}${state ? ', and is not failing elsewhere' : ''}`)
}

export function answerFor(result: Result): CommentAnswer {
  const answers = result.tests.map(test => opinionOn(test).answer)
  const unexplained = result.verdict === 'fail' && !result.tests.some(test => test.blocks)
  for (const {kind} of problemsBesideScript(result)) {
    if (kind === 'build-error') answers.push('yours')
    else if (kind !== 'too-many-failures') answers.push('unsure')
  }
  if (unexplained) answers.push('unsure')
  if (result.proofs?.length) answers.push('claim')
  return ANSWERS.find(answer => answers.includes(answer)) ?? 'clean'
}

/** One job's part of the comment. Its first line can stand alone. */
export function renderPart(result: Result): string {
  const {run} = result
  const rank = (test: ResultTest): number => ANSWERS.indexOf(opinionOn(test).answer)
  const tests = result.tests.toSorted((a, b) => rank(a) - rank(b))
  const blocking = tests.filter(test => test.blocks)
  const logs = result.artifacts
    .filter(artifact => artifact.url)
    .slice(0, 10)
    .flatMap(({label, url, page}) => {
      const job = label ? ` of ${name(label, 60)}` : ''
      return [...(page?.url ? [link(`failure page${job}`, page.url)] : []), link(`logs${job}`, url)]
    })
  const offers = result.advice.flatMap(({text, yaml}) => {
    if (!yaml) return []
    return folded('An entry for the quarantine list', [prose(shorten(text, 600)), block(shorten(yaml, 2000), 'yaml')])
  })
  const paragraphs = [
    ...result.problems.slice(0, 10).map(problem => prose(shorten(problem.message, 600))),
    ...blocking.map((test, index) => renderTest(test, index < MOST_WITH_TEXT)),
    ...(result.proofs ?? []).map(proofAsMarkdown),
    ...tests.filter(test => !test.blocks).map(test => renderTest(test, isScriptPart(test))),
    ...offers,
    ...(result.verdict === 'pass' && tests.length > 0 ? result.assumptions : []).map(text => prose(shorten(text, 600)))
  ]
  const where = run.workflow ? ` in ${name(run.workflow, 100)}` : ''
  const title = `**${name(run.label, 100)}**${where} · ${headline(result)}${run.url ? ` ${link('Run', run.url)}` : ''}`
  const evidence = logs.length > 0 ? [`Evidence: ${logs.join(', ')}`] : []
  return [title, ...within(paragraphs, PART_LIMIT), ...evidence].join('\n\n')
}

function within(paragraphs: readonly string[], limit: number): string[] {
  let length = 0
  const over = paragraphs.findIndex(paragraph => {
    length += paragraph.length
    return length > limit
  })
  if (over < 0) return [...paragraphs]
  const rest = `There is no room here for ${paragraphs.length - over} more; see the run's summary.`
  return [...paragraphs.slice(0, over), rest]
}

function renderTest(test: ResultTest, withText: boolean): string {
  const failures = test.attempts.filter(attempt => attempt.status === 'failed')
  const runs = test.attempts.filter(attempt => attempt.status !== 'skipped').length
  // After repeats, the first note has the count, beside that of the default branch.
  const repeated = test.attempts.some(attempt => attempt.repeat)
  const facts = [
    ...(repeated ? [] : [`Failed ${failures.length} of ${plural(runs, 'attempt')}.`]),
    ...(test.history && test.history.state !== 'new' ? [`History: ${test.history.text.replace(/\.$/, '')}.`] : []),
    ...notesBesideLeads(test).slice(0, 3)
  ]
  const job = test.label ? ` in ${name(test.label, 100)}` : ''
  const leads = describeLeads(test, leadAsMarkdown).map(text => `<br>${text}`)
  const item = `- **${opinionOn(test).lead}.** ${name(test.id, 300)}${job}<br>${prose(shorten(facts.join(' '), 1000))}${leads.join('')}`
  const last = failures.at(-1)
  const text = last && failureText(last)
  const parts = [
    ...(text ? [block(shorten(text, 1200))] : []),
    ...(test.reproduce && test.reproduce.length <= 600
      ? ['To run it alone:', block(publicCommand(test.reproduce, test), 'sh')]
      : [])
  ]
  return withText && parts.length > 0 ? `${item}\n\n${folded('The failure', parts)}` : item
}

function name(text: string, limit: number): string {
  return code(shorten(text, limit))
}

function folded(summary: string, paragraphs: readonly string[]): string {
  return `<details><summary>${summary}</summary>\n\n${paragraphs.join('\n\n')}\n\n</details>`
}
