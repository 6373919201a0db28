// Starts the built bundle as a process, the way a GitHub runner or a shell would.
import assert from 'node:assert'
import {spawn} from 'node:child_process'
import {once} from 'node:events'
import {existsSync, readFileSync} from 'node:fs'
import {createServer} from 'node:http'
import {join} from 'node:path'
import {Ajv} from 'ajv'
import {parse} from 'yaml'
import {dist, folder, project} from './folders.ts'

export const TOKEN = 'test-token-7f3a91c2'
export const manifest = () => parse(readFileSync(join(project, 'action.yml'), 'utf8'))

const schemas = new Ajv({strict: false})
/** How a result departs from the published schema. */
export function faultsIn(result) {
  if (!schemas.getSchema('result')) {
    schemas.addSchema(JSON.parse(readFileSync(join(project, 'schemas/result.schema.json'), 'utf8')), 'result')
  }
  return schemas.validate('result', result) ? [] : schemas.errors
}

// The suite itself may be running in a workflow, and under Flakegate.
const inherited = () =>
  Object.fromEntries(
    Object.entries(process.env).filter(
      ([name]) =>
        !/^(GITHUB_|GH_|ACTIONS_|RUNNER_|INPUT_|STATE_|FLAKEGATE_|VITEST|PROW_|JENKINS_URL$|TF_BUILD$|GITLAB_CI$|BUILDKITE|KUBECONFIG$|NODE_ENV$|TEST$)/.test(
          name
        )
    )
  )

function start(script, args, cwd, env, wrapper = []) {
  const [program, ...words] = [...wrapper, process.execPath, join(dist, script), ...args]
  const child = spawn(program, words, {cwd, env, stdio: ['ignore', 'pipe', 'pipe']})
  const seen = {stdout: '', stderr: '', log: ''}
  for (const name of ['stdout', 'stderr']) {
    child[name].setEncoding('utf8').on('data', text => {
      seen[name] += text
      seen.log += text
      child.emit('printed')
    })
  }
  const ended = once(child, 'close').then(([code, signal]) => ({code, signal, ...seen}))
  async function printed(text) {
    while (!seen.log.includes(text)) {
      const over = await Promise.race([once(child, 'printed').then(() => false), ended])
      if (over && !seen.log.includes(text)) throw new Error(`It ended without printing "${text}":\n${seen.log}`)
    }
  }
  return {child, ended, printed}
}

const readPairs = file =>
  Object.fromEntries(
    [...readFileSync(file, 'utf8').matchAll(/^([\w-]+)<<(.+)\n([\s\S]*?)\n\2$/gm)].map(([, name, , value]) => [
      name,
      value
    ])
  )

/**
 * Gives `{child, printed(text), done}`; `done` is what `runAction` returns.
 * `wrapper` is a command to start it under.
 * No store, upload or comment unless `inputs` asks. GitHub is a local server that refuses all, unless `env` points elsewhere.
 */
export async function startAction(workspace, inputs = {}, {env = {}, event = {}, wrapper} = {}) {
  const github = createServer((_, response) => response.writeHead(403).end('{}')).listen(0, '127.0.0.1')
  await once(github, 'listening')
  github.unref()
  const url = `http://127.0.0.1:${github.address().port}`
  const payload = JSON.stringify({repository: {default_branch: 'main', full_name: 'o/r'}, ...event})
  const temp = folder({output: '', summary: '', state: '', 'event.json': payload})
  const defaults = Object.entries(manifest().inputs).map(([name, input]) => [name, input.default ?? ''])
  const values = {
    ...Object.fromEntries(defaults),
    ...{token: TOKEN, matrix: 'null', store: 'none', upload: 'never', comment: 'false'},
    ...inputs
  }
  const full = {
    ...inherited(),
    ...Object.fromEntries(Object.entries(values).map(([name, value]) => [`INPUT_${name.toUpperCase()}`, `${value}`])),
    CI: 'true',
    RUNNER_TEMP: temp,
    GITHUB_ACTIONS: 'true',
    GITHUB_WORKSPACE: workspace,
    GITHUB_OUTPUT: join(temp, 'output'),
    GITHUB_STEP_SUMMARY: join(temp, 'summary'),
    GITHUB_STATE: join(temp, 'state'),
    GITHUB_EVENT_PATH: join(temp, 'event.json'),
    GITHUB_EVENT_NAME: 'push',
    GITHUB_REF: 'refs/heads/main',
    GITHUB_REF_NAME: 'main',
    GITHUB_REPOSITORY: 'o/r',
    GITHUB_SHA: 'a'.repeat(40),
    GITHUB_WORKFLOW: 'ci',
    GITHUB_JOB: 'test',
    GITHUB_ACTION: '__o_flakegate',
    GITHUB_RUN_ID: '1',
    GITHUB_RUN_ATTEMPT: '1',
    GITHUB_API_URL: url,
    GITHUB_GRAPHQL_URL: `${url}/graphql`,
    GITHUB_SERVER_URL: url,
    ...env
  }
  const {child, ended, printed} = start('action.js', [], workspace, full, wrapper)
  const done = ended.then(run => {
    github.close()
    const outputs = readPairs(full.GITHUB_OUTPUT)
    const file = outputs['result-file']
    const state = Object.entries(readPairs(full.GITHUB_STATE)).map(([name, value]) => [`STATE_${name}`, value])
    const result = file && existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')) : undefined
    if (result) assert.deepEqual(faultsIn(result), [])
    return {
      ...run,
      env: full,
      outputs,
      summary: readFileSync(full.GITHUB_STEP_SUMMARY, 'utf8'),
      result,
      warnings: run.stdout.split('\n').filter(line => line.startsWith('::warning::')),
      post: () => start('post.js', [], workspace, {...full, ...Object.fromEntries(state)}).ended
    }
  })
  return {child, printed, done}
}

/** Gives `{code, log, env, outputs, summary, result, warnings, post()}`. */
export const runAction = async (...args) => (await startAction(...args)).done

export function startCli(cwd, args, env = {}) {
  const {child, ended, printed} = start('cli.js', args, cwd, {...inherited(), TMPDIR: folder(), ...env})
  return {child, printed, done: ended}
}

/** Gives `{code, stdout, stderr, log}`. */
export const runCli = (...args) => startCli(...args).done
