import {homedir} from 'node:os'
import {join, resolve} from 'node:path'
import {findCheckedOut, identifyRun, jobFor, proposalOf, readWorkflow} from '../github/identify.ts'
import {redactAll, redactingLog} from '../secrets/redacted.ts'
import {createSecrets} from '../secrets/secrets.ts'
import {parseSettings} from '../settings/parse.ts'
import {runCollect, runGate} from '../step/flow.ts'
import {describeError} from '../system/errors.ts'
import {abortOnSignals} from '../system/signals.ts'
import {isDirectory, makeWorkFolder} from '../system/work-folder.ts'
import {findRoot, pathInCheckout} from './checkout.ts'
import {connect} from './github.ts'
import {readInputs, testEnvironment} from './inputs.ts'
import {actionLog, actionScreen, onLogClosed} from './log.ts'
import {publish, publishError, remember} from './publish.ts'

const {env} = process
/** Until the inputs have been read, the user's `redact` is not known. */
let secrets = createSecrets({env, token: env.INPUT_TOKEN, redact: []})

function fail(error: unknown): void {
  publishError(redactAll(describeError(error), secrets))
}

async function main(signal: AbortSignal): Promise<void> {
  const workspace = resolve(env.GITHUB_WORKSPACE || '.')
  const inputs = readInputs(env)
  const root = findRoot(workspace, resolve(workspace, inputs['working-directory']?.trim() ?? ''), env.GITHUB_REPOSITORY)
  const fromRoot = (path: string): string => pathInCheckout(workspace, root, path)
  const settings = parseSettings(inputs, {root, workspace, base: workspace, home: homedir(), isDirectory, fromRoot})
  secrets = createSecrets({env, token: settings.token, redact: settings.redact})
  const log = redactingLog(actionLog, secrets)
  const workflow = readWorkflow(env, settings.token)
  const job = jobFor({...settings, root: workspace}, env, settings.matrix ?? '')
  const run = identifyRun(workflow, env, job, new Date(), await findCheckedOut(workflow, settings, env))
  const work = makeWorkFolder(env.RUNNER_TEMP)
  remember('work', work)

  const host = {
    run,
    work,
    signal,
    inCi: true,
    testEnv: testEnvironment(env),
    evidenceDir: join(work, 'evidence'),
    junitFile: join(work, 'junit.xml'),
    secrets,
    log,
    screen: actionScreen,
    proposal: async () => proposalOf(workflow),
    github: connect(settings, workflow, {run, work, signal, log})
  }
  if (settings.mode === 'dashboard') {
    remember('published', 'true')
    return (await import('./dashboard.ts')).writeDashboard(settings, host)
  }
  if (settings.mode === 'provoke') return (await import('./provoke.ts')).seekRecipes(settings, host)
  const judged = await (settings.mode === 'collect' ? runCollect : runGate)(settings, host)
  if (!signal.aborted || judged.result.value.artifacts.length > 0) remember('published', 'true')
  publish(judged, host, settings.enforce)
}

// Red until a verdict says otherwise, whatever ends the process.
process.exitCode = 1
process.on('uncaughtException', error => {
  fail(error)
  process.exit(1)
})
const cancel = new AbortController()
const signal = abortOnSignals(cancel)
onLogClosed(() => cancel.abort('SIGINT'))
await main(signal).catch(fail)
// A request that a cancel left pending must not keep the step alive.
if (signal.aborted) process.stdout.write('', () => process.exit())
