// The files in tests/N-NAME/.

import type {TimelineEntry} from '../../diagnosis/entry.ts'
import type {Mentions} from '../../diagnosis/mentions.ts'
import type {StudiedFailure, TimedAttempt} from '../../diagnosis/model.ts'
import {holds} from '../../diagnosis/windows.ts'
import {failureText} from '../../report/attempts.ts'
import {leadAsText, NO_LEAD} from '../../report/leads.ts'
import type {ResultTest} from '../../results/result.ts'
import {formatSeconds} from '../../system/text.ts'
import type {EvidenceFolder} from '../files/folder.ts'
import type {OnOmission} from '../files/sources.ts'
import {renderSlice} from './slice.ts'

interface Writing {
  readonly folder: EvidenceFolder
  readonly onOmission: OnOmission
  /** The test's folder. */
  readonly path: string
}

export function folderOf({name}: ResultTest, index: number, count: number): string {
  const words = name.replace(/^\[It\] /, '').match(/[\p{L}\p{N}_]+/gu)
  const slug = [...(words?.join('-') ?? 'test')].slice(0, 60).join('').replace(/-$/, '')
  return `tests/${String(index + 1).padStart(`${count}`.length, '0')}-${slug}`
}

const fileOf = (path: string, {label}: TimedAttempt, kind: string): string =>
  `${path}/${label.replace(' ', '-')}-${kind}.log`

export function writeOutput(attempt: TimedAttempt, {folder, onOmission, path}: Writing): TimedAttempt {
  const {output, consoleFile} = attempt
  const outputFile = output ? folder.put(fileOf(path, attempt, 'output'), output) : undefined
  if (outputFile && output.includes('\n[…]\n'))
    onOmission({kind: 'over-budget', what: outputFile, detail: 'The middle of the output is only in its report.'})
  return {...attempt, outputFile, consoleFile: consoleFile && folder.pathOf(consoleFile)}
}

/** What the clusters did during each failed attempt, in at most `limit` bytes. */
export function writeClusterLogs(
  attempts: readonly TimedAttempt[],
  entries: readonly TimelineEntry[],
  {folder, onOmission, path, mentions, limit}: Writing & {readonly mentions: Mentions; readonly limit: number}
): TimedAttempt[] {
  return attempts.map(attempt => {
    const slice = attempt.status === 'failed' ? entries.filter(({time}) => holds(attempt.view, time)) : []
    const {text, dropped} = renderSlice(slice, mentions, limit)
    const what = fileOf(path, attempt, 'cluster')
    if (dropped > 0) onOmission({kind: 'over-budget', what, detail: `${dropped} lines are only in clusters/.`})
    return {...attempt, clusterFile: text ? folder.put(what, text) : undefined}
  })
}

export function renderFailure({test, owner, attempts, slowStep, leads}: StudiedFailure): string {
  const location = test.file && `${test.file}${test.line ? `:${test.line}` : ''}`
  const list = (title: string, items: readonly string[] = []): string[] =>
    items.length > 0 ? [`${title}:`, ...items.map(item => `  ${item}`)] : []
  const head = [
    `${test.verdict}: ${test.name}`,
    `id: ${test.id}`,
    location && `file: ${location}`,
    owner && `owner: ${owner}`,
    test.reproduce && `reproduce: ${test.reproduce}`,
    ...test.notes,
    slowStep,
    ...(leads?.length === 0 ? [NO_LEAD] : (leads ?? []).map(lead => `${leadAsText(lead)}\n  in ${lead.file}`))
  ]
  const told = attempts.map(({label, status, seconds, window, timing, seed, message, detail, neighbours}) => [
    `== ${label}: ${status} after ${formatSeconds(seconds)}`,
    timing === 'test' && `from ${new Date(window.from).toISOString()} to ${new Date(window.to).toISOString()}`,
    seed && `seed: ${seed}`,
    failureText({message, detail}),
    ...list(neighbours?.timed ? 'Ran just before' : 'Before it in the report', neighbours?.before),
    ...list('Ran at the same time', neighbours?.during)
  ])
  return [head, ...told].map(lines => `${lines.filter(Boolean).join('\n')}\n`).join('\n')
}
