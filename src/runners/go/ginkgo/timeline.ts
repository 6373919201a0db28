// A spec's failure and timeline as text, in the words of Ginkgo's own JUnit report. History's signatures are made of
// that text, and the failure page reads its steps from it, whichever report it came from.
import {plain, shortMessage} from '../../../results/excerpt.ts'
import type {Failure, JsonSpec, Location, Progress, SpecEvent, Timed} from './json-report.ts'

export const PLACE = /^In \[[^\]\n]{0,100}\] at: (.{1,1000}?):(\d+)(?: @ .{0,100})?$/m
export const RECORDED = 'Failure recorded during attempt '
const MORE_FAILURES =
  'There were additional failures detected after the initial failure. These are visible in the timeline'
/** Where live_test.go says that it is. */
const PLUG_IN = '/'

const printed = ({FileName, LineNumber, CustomMessage}: Location): string =>
  CustomMessage ?? `${FileName}:${LineNumber}`
const indented = (text: string): string => text.replace(/^(?=.)/gm, '  ')
const paragraphs = (...texts: (string | false | undefined)[]): string => texts.filter(Boolean).join('\n\n')
const stamp = ({TimelineLocation}: Timed): string => `@ ${TimelineLocation?.Time}`
const unstyled = (text: string): string => text.replace(/\{\{(?:\/|[a-z-]{3,12})\}\}/g, '')

/** The body of a spec's failure. Before 2.5 there was no timeline, and the body was a stack. */
export function failureDetail({State, AdditionalFailures}: JsonSpec, failure: Failure): string {
  if (!failure.TimelineLocation) return `${printed(failure.Location)}\n${failure.Location.FullStackTrace ?? ''}`
  return paragraphs(failureText(State, failure), AdditionalFailures && MORE_FAILURES)
}

function failureText(state: string, failure: Failure): string {
  const {Message, FailureNodeType, Location, ForwardedPanic, ProgressReport, AdditionalFailure: next} = failure
  return paragraphs(
    `[${state.toUpperCase()}] ${Message.replace(/\n$/, '')}\nIn [${FailureNodeType}] at: ${printed(Location)} ${stamp(failure)}`,
    ForwardedPanic,
    ForwardedPanic && `Full Stack Trace\n${indented(Location.FullStackTrace ?? '')}`,
    ProgressReport && progressText(ProgressReport),
    next && failureText(next.State, next.Failure)
  )
}

/** What was running at a time-out, or when the user asked. */
function progressText({Message, CurrentStepText, AdditionalReports, Goroutines}: Progress): string {
  const stacks = (Goroutines ?? []).map(({ID, State, Stack}) => {
    const calls = (Stack ?? []).map(call => `  ${call.Function}\n    ${call.Filename}:${call.Line}`)
    return [`goroutine ${ID} [${State}]`, ...calls].join('\n')
  })
  const step = CurrentStepText && `At [By Step] ${CurrentStepText}`
  return paragraphs(unstyled(Message ?? ''), step, ...(AdditionalReports ?? []).map(unstyled), ...stacks)
}

function eventText(event: SpecEvent): string {
  const {SpecEventType, NodeType, Message = '', Duration = 0, Attempt} = event
  const what = `${Message} - ${printed(event.CodeLocation)} ${stamp(event)}`
  const took = `(${Math.round(Duration / 1e6) / 1000}s)`
  const texts: Record<string, string> = {
    By: `STEP: ${what}`,
    'By (End)': `END STEP: ${what} ${took}`,
    Node: `> Enter [${NodeType}] ${what}`,
    'Node (End)': `< Exit [${NodeType}] ${what} ${took}`,
    Repeat: `\nAttempt #${Attempt} Passed.  Repeating ↺ ${stamp(event)}\n`,
    Retry: `\nAttempt #${Attempt} Failed.  Retrying ↺ ${stamp(event)}\n`
  }
  return texts[SpecEventType] ?? what
}

/** What the spec wrote to GinkgoWriter, with its nodes, steps, failures and report entries in between. */
export function timelineOf(spec: JsonSpec): string {
  const {State, Failure, SpecEvents = [], ReportEntries = [], ProgressReports = [], AdditionalFailures = []} = spec
  const entry = ({TimelineLocation}: Timed, text: string) => ({Offset: 0, Order: 0, ...TimelineLocation, text})
  const failures = [...AdditionalFailures, ...(Failure?.TimelineLocation ? [{State, Failure}] : [])]
  const entries = [
    ...SpecEvents.filter(event => event.CodeLocation.FileName !== PLUG_IN).map(event => entry(event, eventText(event))),
    ...failures.map(({State, Failure}) => entry(Failure, `${failureText(State, Failure)}\n`)),
    ...ProgressReports.map(report => entry(report, progressText(report))),
    ...ReportEntries.map(one => {
      const value = indented(unstyled(one.Value.Representation))
      return entry(one, `${one.Name} - ${printed(one.Location)} @ ${one.Time}${value && `\n${value}`}`)
    })
  ].sort((a, b) => a.Order - b.Order)

  // Offsets count bytes.
  const written = Buffer.from(spec.CapturedGinkgoWriterOutput ?? '')
  const pieces: string[] = []
  let cursor = 0
  for (const {Offset, text} of entries) {
    pieces.push(written.toString('utf8', cursor, Offset).replace(/(?<=[^\n])$/, '\n'), `${text}\n`)
    cursor = Math.max(cursor, Offset)
  }
  return pieces.join('') + written.toString('utf8', cursor)
}

/** An attempt that Ginkgo itself retried, from `RECORDED` on: up to the failure's location, or a panic's value. */
export function recordedFailure(timeline: string, number: number): {message: string; detail?: string} {
  const text = plain(timeline).replace(/^.*\n?/, '')
  const place = PLACE.exec(text)
  const said = text.slice(0, place?.index).trim()
  const [value, stack] = place ? text.slice(place.index + place[0].length).split('\nFull Stack Trace', 2) : []
  const panic = said === 'Test Panicked' && stack !== undefined ? value?.trim() : undefined
  const detail = [said, place?.[0], panic].filter(Boolean).join('\n')
  return {message: shortMessage(panic ?? said) || `Attempt #${number} failed.`, ...(detail && {detail})}
}
