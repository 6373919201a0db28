import {readFileSync} from 'node:fs'
import {describe, expect, it, onTestFinished} from 'vitest'
import {runAction, startAction} from '../support/bundle.ts'
import {forbidden, refusal} from '../support/github-api.ts'
import {until} from '../support/recording.ts'
import {startServices} from '../support/services.ts'
import {startStall} from '../support/stalls.ts'
import {obeyed, toySuite} from '../support/toy-suite.ts'

const STACK = /\n\s+at .*:\d+:\d+/

async function services() {
  const started = await startServices()
  onTestFinished(started.close)
  return started
}

describe.each(['SIGINT', 'SIGKILL'])('%s', signal => {
  it.each([
    ['the first run', stall => ({run: `node toy.cjs || true; ${stall} & wait`})],
    ['capture', stall => ({capture: stall})],
    ['before-rerun', stall => ({'before-rerun': stall})],
    ['a rerun', stall => ({rerun: `node toy.cjs "$@"; ${stall}`})]
  ])('during %s is red, records nothing, and leaves the evidence to the post step', async (_, inputsWith) => {
    const [github, stall, suite] = [await services(), await startStall(), toySuite({flaky: 'FP'})]
    const inputs = {...suite.inputs, ...github.inputs, ...inputsWith(stall.command), enforce: false}
    const action = await startAction(suite.workspace, inputs, github.options)
    await Promise.all([stall.started, action.printed('ran flaky')])
    action.child.kill(signal)
    // Nothing can clean up after SIGKILL; a real runner ends the job's processes itself.
    if (signal === 'SIGKILL') await stall.release()
    const [run] = await Promise.all([action.done, stall.gone])
    expect(run.code).not.toBe(0)
    expect(run.outputs.verdict).toBe(signal === 'SIGINT' ? 'fail' : undefined)
    expect([github.remote.pushes, github.api.comments]).toEqual([0, []])
    const post = await run.post()
    expect(run.log + post.log).not.toMatch(STACK)
    expect(github.artifacts.artifacts.map(({files}) => `${files['attempt-1/console.log']}`)).toEqual([
      expect.stringContaining('ran flaky')
    ])
    if (signal === 'SIGINT') expect(suite.read('report.xml')).toContain('flaky went wrong')
  })

  it('during the upload leaves it to the post step', async () => {
    const [github, suite] = [await services(), toySuite({broken: 'F'})]
    github.artifacts.mode = 'hang'
    const action = await startAction(suite.workspace, {...suite.inputs, ...github.inputs}, github.options)
    await until(() => github.artifacts.requests.length > 0)
    action.child.kill(signal)
    const run = await action.done
    expect(run.code).not.toBe(0)
    github.artifacts.mode = 'up'
    expect(run.log + (await run.post()).log).not.toMatch(STACK)
    expect(github.artifacts.artifacts).toHaveLength(1)
  })

  it('during the push leaves a whole store', async () => {
    const github = await services()
    const start = plan => {
      const suite = toySuite(plan)
      return startAction(suite.workspace, {...suite.inputs, ...github.inputs}, github.options)
    }
    await (await start({earlier: 'FP'})).done
    github.remote.beforePush = () => action.child.kill(signal)
    const action = await start({broken: 'F'})
    const run = await action.done
    expect([run.code === 0, STACK.test(run.log)]).toEqual([false, false])
    github.remote.beforePush = undefined
    expect((await (await start({later: 'FP'})).done).warnings).toEqual([])
    expect((await github.remote.history()).testHistories().map(({name}) => name)).toEqual(
      expect.arrayContaining(['earlier', 'later'])
    )
  })

  it('during the comment is no green', async () => {
    const [github, suite] = [await services(), toySuite({broken: 'F'})]
    const action = await startAction(suite.workspace, {...suite.inputs, ...github.inputs}, github.options)
    github.api.route('GET /repos/o/r/issues/:number/comments', () => new Promise(() => action.child.kill(signal)))
    const run = await action.done
    expect([run.code === 0, STACK.test(run.log)]).toEqual([false, false])
    expect(run.outputs.verdict).toBe(signal === 'SIGINT' ? 'fail' : undefined)
  })
})

describe('a test command', () => {
  it('that waits for input gets none', async () => {
    const suite = toySuite({a: 'P'})
    const run = await runAction(suite.workspace, {...suite.inputs, run: 'cat; read -r x || true; node toy.cjs'})
    expect(run.code, run.log).toBe(0)
  })

  it('that leaves a child holding its output does not hold up the verdict', async () => {
    const [suite, stall] = [toySuite({a: 'P'}), await startStall()]
    const run = await runAction(suite.workspace, {...suite.inputs, run: `${stall.command} & node toy.cjs`})
    await stall.release()
    expect([run.code, obeyed(run.stdout)]).toEqual([0, []])
  })

  it('can rely on a server that before-rerun left printing', async () => {
    const suite = toySuite({a: 'FP'})
    const server = 'mkfifo ask answer; (cat ask; echo serving; echo up > answer) &'
    const run = await runAction(suite.workspace, {
      ...suite.inputs,
      'before-rerun': server,
      rerun: 'echo > ask; cat answer; node toy.cjs "$@"',
      confirm: 'never',
      'rerun-timeout': '2m'
    })
    expect(run.code, run.log).toBe(0)
  })

  it('that is cancelled is killed even if it ignores signals', async () => {
    const [suite, stall] = [toySuite({a: 'P'}), await startStall({stubborn: true})]
    const action = await startAction(suite.workspace, {...suite.inputs, run: `node toy.cjs; ${stall.command}`})
    await stall.started
    action.child.kill('SIGTERM')
    const [run] = await Promise.all([action.done, stall.gone])
    expect(run.result.problems).toMatchObject([{kind: 'cancelled'}])
  })

  it('past rerun-timeout is stopped with its children, and its report is not believed', async () => {
    const suite = toySuite({a: 'FP'})
    const rerun = 'node toy.cjs "$@"; (trap "" TERM; exec sleep 1000) & echo $! > child; wait'
    const run = await runAction(suite.workspace, {...suite.inputs, rerun, 'rerun-timeout': '2s'})
    expect(run.result).toMatchObject({verdict: 'fail', counts: {failed: 1}, problems: [{kind: 'rerun-timeout'}]})
    if (suite.has('child')) await until(() => !isRunning(Number(suite.read('child'))))
  })
})

function isRunning(pid) {
  try {
    process.kill(pid, 0)
    // In a container, nothing may reap an orphan.
    return process.platform !== 'linux' || !readFileSync(`/proc/${pid}/stat`, 'utf8').includes(') Z ')
  } catch {
    return false
  }
}

describe('a service that refuses', () => {
  it.each([
    ['the git remote', github => Object.assign(github.remote, {mode: 'refuse'})],
    ['the artifact service', github => Object.assign(github.artifacts, {mode: 'refuse'})],
    ["GitHub's API", github => github.api.route('POST /repos/o/r/issues/:number/comments', forbidden)],
    [
      "GitHub's API, for want of the pull request",
      github => github.api.route('GET /repos/o/r/issues/:number/comments', () => refusal(404, 'Not Found'))
    ]
  ])('costs one warning, and neither the verdict nor the others: %s', async (_, breakIt) => {
    const [github, suite] = [await services(), toySuite({flaky: 'FP'})]
    breakIt(github)
    const run = await runAction(suite.workspace, {...suite.inputs, ...github.inputs}, github.options)
    expect([run.code, run.warnings.length], run.log).toEqual([0, 1])
    expect(github.remote.pushes + github.artifacts.artifacts.length + github.api.comments.length).toBe(2)
  })
})
