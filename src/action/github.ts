import {once} from 'node:events'
import type {Artifacts} from '../github/artifacts/artifacts.ts'
import type {Workflow} from '../github/workflow.ts'
import type {Settings} from '../settings/settings.ts'
import type {GitHub, Host} from '../step/host.ts'
import {messageOf} from '../system/errors.ts'

/** A step's way to GitHub. Each part is loaded when it is first needed. */
export function connect(
  settings: Settings,
  workflow: Workflow,
  host: Pick<Host, 'run' | 'work' | 'signal' | 'log'>
): GitHub {
  const {serverUrl, owner, repo, token, defaultBranch, readOnly, mayBeReadOnly} = workflow
  const {run, work, signal, log} = host
  const artifacts = async (): Promise<Artifacts> =>
    (await import('../github/artifacts/artifacts.ts')).createArtifacts(workflow, {
      retentionDays: settings.retentionDays
    })
  // A cancelled step has seconds left, which go to its verdict rather than to a slow service.
  const unlessCancelled = async <T>(task: () => Promise<T>): Promise<T | undefined> =>
    signal.aborted ? undefined : Promise.race([task(), once(signal, 'abort').then(() => undefined)])
  return {
    remote: {url: `${serverUrl}/${owner}/${repo}.git`, token, defaultBranch},
    readOnly,
    mayBeReadOnly,
    upload: (dir, files, page) =>
      unlessCancelled(async () =>
        (await import('../github/artifacts/artifacts.ts')).uploadEvidence(
          await artifacts(),
          {dir, files, page, run},
          log
        )
      ),
    handOver: ({value: recording}) =>
      unlessCancelled(async () =>
        (await import('../github/collect/hand-over.ts')).handOver(recording, await artifacts(), work)
      ).catch(error =>
        log.warn(`The result could not be left for a collect job (${messageOf(error)}). Run this job again.`)
      ),
    collect: async () =>
      (await import('../github/collect/collect.ts')).collect(settings, workflow, await artifacts(), log, run),
    testsOfIssues: numbers =>
      unlessCancelled(async () => (await import('../github/issues/closed.ts')).testsOfIssues(numbers, workflow, log)),
    comment: ({value: result}) =>
      unlessCancelled(async () => (await import('../github/comment/comment.ts')).updateComment(result, workflow, log)),
    updateIssues: (history, {value: result}) =>
      unlessCancelled(async () =>
        (await import('../github/issues/issues.ts')).updateIssues(
          history,
          result,
          workflow,
          log,
          settings.mode === 'collect' ? undefined : settings.root
        )
      )
  }
}
