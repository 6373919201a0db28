import type {GitHub} from '../engine/host.ts'
import type {RunIdentity} from '../gate/result.ts'
import type {Artifacts} from '../github/artifacts.ts'
import type {Workflow} from '../github/workflow.ts'
import type {Settings} from '../settings/settings.ts'
import {messageOf} from '../system/errors.ts'
import {actionLog as log} from './log.ts'

/** The engine's way to GitHub. Each part is loaded when it is first needed. */
export function connect(settings: Settings, workflow: Workflow, run: RunIdentity, work: string): GitHub {
  const {serverUrl, owner, repo, token, defaultBranch, readOnly} = workflow
  const artifacts = async (): Promise<Artifacts> =>
    (await import('../github/artifacts.ts')).createArtifacts(workflow, {retentionDays: settings.retentionDays})
  return {
    remote: {url: `${serverUrl}/${owner}/${repo}.git`, token, defaultBranch},
    readOnly,
    upload: async (dir, files) =>
      (await import('../github/artifacts.ts')).uploadEvidence(await artifacts(), {dir, files, run}, log),
    async handOver(recording): Promise<void> {
      try {
        await (await import('../collect/hand-over.ts')).handOver(recording, await artifacts(), work)
      } catch (error) {
        log.warn(`The result could not be left for a collect job (${messageOf(error)}). Run this job again.`)
      }
    },
    collect: async () =>
      (await import('../collect/collect.ts')).collect(settings, workflow, await artifacts(), log, run),
    comment: async result => (await import('../github/comment.ts')).updateComment(result, workflow, log),
    updateIssues: async (history, result) =>
      (await import('../github/issues.ts')).updateIssues(history, result, workflow, log)
  }
}
