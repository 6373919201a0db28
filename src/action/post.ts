// Runs at the end of the job. If the step was cancelled or ran out of time, it puts back the files that a rerun had
// moved aside, and uploads what had been recorded.
// Nearly always there is nothing to do, so all else is loaded only then.
import {messageOf} from '../system/errors.ts'

async function rescueEvidence(work: string, env: NodeJS.ProcessEnv): Promise<void> {
  const {actionLog: log} = await import('./log.ts')
  try {
    await (await import('../step/files/copies.ts')).keepPromises(work, log)
    const token = env.INPUT_TOKEN || undefined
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

const {STATE_work: work, STATE_published: published} = process.env
if (work && published !== 'true') await rescueEvidence(work, process.env)
