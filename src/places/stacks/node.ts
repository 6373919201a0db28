// On SIGUSR1, Node opens its inspector on loopback, so nothing needs to be armed. A test that awaits is on no stack:
// it is found through the promises that are pending.
import {basename} from 'node:path'
import {fileURLToPath} from 'node:url'
import {WebSocket} from 'undici'
import type {Description} from '../../results/fold.ts'
import type {Stack} from '../../results/hang.ts'
import type {Selector} from '../../runners/javascript/choice.ts'
import {tolerating} from '../../system/errors.ts'
import {tryReadText} from '../../system/files.ts'
import {ask} from '../../system/process.ts'
import {HAS_PROC, type LiveProcess, openFilesOf, programOf, signalEach, treeOf} from '../../system/process-tree.ts'
import {pollFor} from '../../system/waiting.ts'
import type {StackRequest, TakenStacks} from './stack-taker.ts'

const OPEN_MS = 1500
/** Another program's inspector may have the port for a moment. */
const OPEN_TRIES = 3
const PAUSE_MS = 300
const ANSWER_MS = 5000
const FRAME = /^ {4}at (?:async )?(?:(.{1,300}?) \()?(\S.{0,1000}?):(\d+):\d+\)?$/gm

const STACK_HERE = '(Error.stackTraceLimit = 100, new Error().stack)'
/**
 * V8 completes an error's stack with the functions that await the current promise. So each promise in turn is made the
 * successor of one that makes an error, by way of a `constructor` that gives it back. Nothing settles it.
 */
const AWAITING = `async function () {
  const stacks = await Promise.all(this.slice(0, 20000).map(promise => new Promise(done => {
    const probe = Promise.resolve().then(() => done(${STACK_HERE}))
    probe.constructor = {[Symbol.species]: function (start) { start(() => {}, () => {}); return promise }}
    probe.then()
  })))
  return [...new Set(stacks)].sort((a, b) => b.length - a.length).slice(0, 500)
}`

export async function takeStacks({tests, processes, isHang, events: {failureOf}}: StackRequest): Promise<TakenStacks> {
  // Without a handler of Node's own, the signal would end the process.
  const nodes = processes.filter(({pid}) => /^node(js)?$/.test(basename(programOf(pid))))
  const texts: string[] = []
  // They all want the same port, so they take turns. Workers are younger than their runner, and matter more.
  for (const one of nodes.toReversed()) {
    const port = await openInspector(one)
    if (port) texts.push(...(await inspect(port).catch(() => [])))
    else if (isHang) {
      // In execSync, Node hears no signal. Once the child is gone, the test fails at that line by itself.
      signalEach(treeOf(processes, one.pid).slice(1), 'SIGKILL')
      await pollFor(ANSWER_MS, () => tests.some(failureOf))
    }
    const all = [...texts, ...tests.flatMap(test => failureOf(test) ?? [])].map(stackIn)
    if (tests.every(({test}) => stackOf(all, test.file))) break
  }
  return {
    text: () => texts.join('\n\n'),
    stacksOf(running) {
      const all = [failureOf(running) ?? '', ...texts].map(stackIn)
      const own = stackOf(all, running.test.file) ?? fromSource(running.test)
      const chains = all.map(textOf)
      // Every promise along a chain of awaits shows the rest of that chain.
      const isPart = (one: Stack): boolean => chains.some(chain => chain.endsWith(`\n${textOf(one)}`))
      return [...(own ? [{...own, isTests: true}] : []), ...all.filter(one => one !== own && !isPart(one))]
    }
  }
}

const textOf = ({frames}: Stack): string => frames.map(({file, line}) => `${file}:${line}`).join('\n')

function stackIn(text: string): Stack {
  const frames = [...text.matchAll(FRAME)].map(([, name = '<anonymous>', file = '', line]) => ({
    name,
    file: tolerating(() => fileURLToPath(file)) ?? file,
    line: Number(line)
  }))
  return {
    title: text.includes('\n    at async ') ? 'awaits' : 'stack',
    frames: frames.filter(({file}) => file !== '<anonymous>')
  }
}

/** The deepest one that passes through the test's file. Mocha makes paths relative. */
function stackOf(stacks: readonly Stack[], path: string | undefined): Stack | undefined {
  const depth = ({frames}: Stack): number => frames.findLastIndex(({file}) => `/${path}`.endsWith(`/${file}`))
  return stacks.filter(one => depth(one) >= 0).sort((a, b) => depth(b) - depth(a))[0]
}

/**
 * A promise that nothing can settle is collected, with the test that awaits it. What is left is the test's source: a
 * promise that takes no `resolve`, or its only `await`, or else its first line.
 */
function fromSource({file = '', selector}: Description<Selector>): Stack | undefined {
  const lines = tryReadText(file)?.split('\n') ?? []
  const title = selector?.titles?.at(-1)
  const start = lines.findIndex(text => [...`'"\``].some(quote => text.includes(`(${quote}${title}${quote}`)))
  if (start < 0) return undefined
  const indent = (text = ''): number => text.search(/\S/)
  const end = lines.findIndex((text, at) => at > start && indent(text) >= 0 && indent(text) <= indent(lines[start]))
  const body = lines.slice(start, end < 0 ? undefined : end)
  const matching = (pattern: RegExp): number[] => body.flatMap((text, at) => (pattern.test(text) ? at : []))
  const awaits = matching(/\bawait\b/)
  const [offset = 0] = [...matching(/new Promise(<\w+>)?\((function ?)?\(\)/), ...(awaits.length === 1 ? awaits : [])]
  const frames = [{name: 'the test', file, line: start + offset + 1}]
  return {title: 'source, since no stack or pending promise leads to it', frames}
}

/** The port is the one that this very process has newly opened, so no other program is ever spoken to. */
async function openInspector(node: LiveProcess): Promise<number | undefined> {
  const before = await portsOf(node.pid)
  let opened: number | undefined
  for (let tries = 0; tries < OPEN_TRIES && !opened; tries++) {
    signalEach([node], 'SIGUSR1')
    opened = await pollFor(OPEN_MS, async () => (await portsOf(node.pid)).find(port => !before.includes(port)))
  }
  return opened
}

async function portsOf(pid: number): Promise<number[]> {
  if (!HAS_PROC) {
    const argv = ['/usr/sbin/lsof', '-aPn', '-Fn', '-iTCP', '-sTCP:LISTEN', '-p', String(pid)]
    return (await ask(argv, {cwd: '/', env: {}}))?.match(/(?<=^n127\.0\.0\.1:)\d+/gm)?.map(Number) ?? []
  }
  const open = new Set(openFilesOf(pid).map(({path}) => path))
  return (tryReadText('/proc/net/tcp') ?? '')
    .split('\n')
    .map(row => row.trim().split(/ +/))
    .filter(row => row[1]?.startsWith('0100007F:') && row[3] === '0A' && open.has(`socket:[${row[9]}]`))
    .map(([, address = '']) => Number.parseInt(address.slice(-4), 16))
}

/** What the inspector's answers and events hold, as far as it is read. */
interface Told {
  readonly result?: {readonly objectId?: string; readonly value?: string | string[]}
  readonly objects?: {readonly objectId: string}
  readonly context?: {readonly id: number}
  readonly callFrames?: readonly {readonly callFrameId: string}[]
}

/** Stacks are made by `Error` inside the process, so that the runner's source maps apply to them. */
async function inspect(port: number): Promise<string[]> {
  const listing = await fetch(`http://127.0.0.1:${port}/json/list`, {signal: AbortSignal.timeout(ANSWER_MS)})
  const [target] = (await listing.json()) as {id: string}[]
  const socket = new WebSocket(`ws://127.0.0.1:${port}/${target?.id}`)
  const answers = new Map<number, Told>()
  const events: Told[] = []
  socket.addEventListener('message', ({data}) => {
    const {id, result = {}, params} = JSON.parse(data)
    if (id) answers.set(id, result)
    else events.push(params)
  })
  let lastId = 0
  const call = async (method: string, params: object = {}): Promise<Told> => {
    const id = ++lastId
    socket.send(JSON.stringify({id, method, params}))
    return (await pollFor(ANSWER_MS, () => answers.get(id))) ?? {}
  }
  await pollFor(ANSWER_MS, () => socket.readyState !== WebSocket.CONNECTING)
  try {
    await Promise.all([call('Runtime.enable'), call('Debugger.enable'), call('Debugger.pause')])
    // An idle process has nowhere to pause.
    const [frame] = (await pollFor(PAUSE_MS, () => events.find(event => event?.callFrames)))?.callFrames ?? []
    const here = frame && (await call('Debugger.evaluateOnCallFrame', {...frame, expression: STACK_HERE}))
    await call('Debugger.disable')
    // Jest gives each file a context of its own, and the latest is that of the running file.
    const contexts = events.flatMap(event => event?.context?.id ?? []).slice(-3)
    const awaiting = contexts.map(async contextId => {
      const {result} = await call('Runtime.evaluate', {contextId, expression: '(async () => {})().__proto__'})
      const {objects} = await call('Runtime.queryObjects', {prototypeObjectId: result?.objectId})
      const how = {functionDeclaration: AWAITING, awaitPromise: true, returnByValue: true}
      return call('Runtime.callFunctionOn', {objectId: objects?.objectId, ...how})
    })
    return [here, ...(await Promise.all(awaiting))].flatMap(answer => answer?.result?.value ?? [])
  } finally {
    // This frees the port for the next process.
    socket.send(JSON.stringify({id: ++lastId, method: 'Runtime.evaluate', params: {expression: 'process._debugEnd()'}}))
    await pollFor(PAUSE_MS, () => socket.readyState !== WebSocket.OPEN)
    socket.close()
  }
}
