import {startArtifactServer} from './artifact-server.ts'
import {startGitServer} from './git-server.ts'
import {startGitHub} from './github-api.ts'

/** All that a pull request's job talks to. `inputs` turn each on, and `options` are for `runAction`. */
export async function startServices() {
  const [artifacts, remote, api] = await Promise.all([startArtifactServer(), startGitServer(), startGitHub()])
  const event = {pull_request: {number: 7, head: {sha: 'b'.repeat(40), ref: 'topic', repo: {full_name: 'o/r'}}}}
  return {
    artifacts,
    remote,
    api,
    inputs: {store: 'branch:flakegate-history', upload: 'on-failure', comment: true},
    options: {event, env: {...api.env, ...artifacts.env, ...remote.env, GITHUB_EVENT_NAME: 'pull_request'}},
    close() {
      for (const service of [artifacts, remote, api]) service.close()
    }
  }
}
