import {readFileSync, rmSync} from 'node:fs'
import {dirname} from 'node:path'
import {readWorkflow} from '../github/identify.ts'
import {redactResult} from '../secrets/redacted.ts'
import type {Host} from '../step/host.ts'
import type {LeftToRecord} from '../step/judged-so-far.ts'
import {Records} from '../step/records.ts'
import {connect} from './github.ts'
import {testEnvironment} from './inputs.ts'

/** Records what a cancelled step had judged, and left at `path`, as that step would have. */
export async function recordLeft(
  path: string,
  env: NodeJS.ProcessEnv,
  {secrets, log}: Pick<Host, 'secrets' | 'log'>
): Promise<void> {
  const {settings, recording}: LeftToRecord = JSON.parse(readFileSync(path, 'utf8'))
  rmSync(path)
  const step = {run: recording.result.run, work: dirname(path), signal: new AbortController().signal, log}
  const github = connect(settings, readWorkflow(env, env.INPUT_TOKEN || undefined), step)
  const records = new Records(settings, {...step, secrets, github, testEnv: testEnvironment(env)}, [])
  await records.record(() => [{...recording, result: redactResult(recording.result, secrets)}])
}
