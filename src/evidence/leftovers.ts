import {createSecrets} from '../secrets/secrets.ts'
import type {Log} from '../system/log.ts'
import type {Environment} from '../system/process.ts'
import {seal} from './seal.ts'
import {type EvidencePlan, Staging, warnOnce} from './staging.ts'

/** Seals what a run that was cancelled or killed left in `work`, with the secrets that it knew. */
export async function sealLeftovers(
  work: string,
  {env, token, log}: {readonly env: Environment; readonly token?: string; readonly log: Log}
): Promise<(EvidencePlan & {readonly sealed: readonly string[]}) | undefined> {
  const staging = new Staging(work)
  const plan = staging.resume()
  const ran = staging.notes.some(note => 'started' in note || 'keptReports' in note)
  if (!plan || plan.sealed || !ran) {
    staging.remove()
    return plan?.sealed && {...plan, sealed: plan.sealed}
  }
  const {notes} = staging
  const redact = notes.flatMap(note =>
    'redact' in note ? [note.flags === undefined ? note.redact : new RegExp(note.redact, note.flags)] : []
  )
  const secrets = createSecrets({env, token, redact})
  for (const note of notes) if ('secret' in note) secrets.add(note.secret)
  const {rounds = [], result} = notes.find(note => 'rounds' in note) ?? {}
  const describe = async () => result
  const {files, page} = await seal({staging, plan, secrets, env, rounds, describe, onError: warnOnce(log)})
  return {...plan, sealed: files, page}
}
