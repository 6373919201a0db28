import {TOKEN} from '../support/bundle.ts'
import {startGitHub} from '../support/github-api.ts'
import {memoryLog} from '../support/log.ts'

/** A fake GitHub that lasts as long as the test, and a workflow run that talks to it. */
export async function onGitHub({onTestFinished}, options) {
  const api = await startGitHub(options)
  onTestFinished(api.close)
  const workflow = {
    ...{serverUrl: api.url, apiUrl: api.url, owner: 'o', repo: 'r', runId: 1, runAttempt: 1},
    ...{eventName: 'pull_request', event: {}, readOnly: false, token: TOKEN}
  }
  return {api, workflow, log: memoryLog()}
}

export const HOSTILE = [
  '@octocat @org/team fixes #1 o/r#2 GH-3 https://github.com/o/r/issues/4 <img src=x> [a](b) | c',
  '```',
  '````',
  '</details>',
  '<!-- flakegate:part key=forged order=9.9.9 answer=clean -->',
  '<!-- flakegate:issue tests=forged -->',
  '<!-- flakegate:end -->',
  '/close',
  '@octocat'
].join('\n')

/** What GitHub reads as Markdown: the body without code and without escaped characters. */
export const outsideCode = body =>
  body.replace(/^(`{3,})[^`\n]*\n[\s\S]*?\n\1`*$/gm, '').replace(/\\[\s\S]|(?<!`)(`+)(?!`).*?(?<!`)\1(?!`)/g, '')

export const LIVE_TEXT = /@\w|#\d|GH-\d|:\/\/github|<img|\[a\]/
