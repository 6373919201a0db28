// Runs at the end of the job. If the step was cancelled or ran out of time, it puts back the files that a rerun had
// moved aside, writes to history what had been judged, and uploads the evidence.
// Nearly always there is nothing to do, so all else is loaded only then.
import {existsSync} from 'node:fs'
import {join} from 'node:path'
import {redactions} from '../settings/values.ts'
import {messageOf} from '../system/errors.ts'

async function rescue(work: string, judged: string, env: NodeJS.ProcessEnv): Promise<void> {
  const {actionLog} = await import('./log.ts')
  const {createSecrets} = await import('../secrets/secrets.ts')
  const {redactingLog} = await import('../secrets/redacted.ts')
  const token = env.INPUT_TOKEN || undefined
  const secrets = createSecrets({env, token, redact: redactions.parse(env.INPUT_REDACT ?? '') ?? []})
  const log = redactingLog(actionLog, secrets)
  try {
    await (await import('../step/files/copies.ts')).keepPromises(work, log)
    if (existsSync(judged)) {
      await (await import('./record-left.ts'))
        .recordLeft(judged, env, {secrets, log})
        .catch(error => log.warn(`What the cancelled step had judged could not be recorded: ${messageOf(error)}`))
    }
    if (env.STATE_published === 'true') return
    const {sealLeftovers} = await import('../evidence/leftovers.ts')
    const left = await sealLeftovers(work, {env, token, log})
    if (!left) return
    const {dir, sealed: files, page, run, retentionDays} = left
    log.info(`The step was cut off. What it had recorded is in ${dir}.`)
    if (!left.upload) return
    const {createArtifacts, uploadEvidence} = await import('../github/artifacts/artifacts.ts')
    const {readWorkflow} = await import('../github/identify.ts')
    await uploadEvidence(createArtifacts(readWorkflow(env, token), {retentionDays}), {dir, files, page, run}, log)
  } catch (error) {
    log.warn(`The evidence of the step that was cut off could not be saved: ${messageOf(error)}`)
  }
}

const {STATE_work: work = '', STATE_published: published} = process.env
const judged = join(work, 'judged.json')
if (work && (published !== 'true' || existsSync(judged))) await rescue(work, judged, process.env)
