import {existsSync} from 'node:fs'
import {join, relative, resolve} from 'node:path'
import {findEvidence, type Search} from '../download/runs.ts'
import {apiUrlOf, parseRepository, parseTarget, type RepositoryAddress, type Target} from '../download/target.ts'
import {folderFor, type Unpacked, unpack} from '../download/unpack.ts'
import {createArtifactReader, type StoredArtifact, slugOfLabel} from '../github/artifacts/artifacts.ts'
import {findTests} from '../history/find.ts'
import {printable} from '../markup/terminal.ts'
import {DEFAULTS} from '../settings/inputs.ts'
import {messageOf, UsageError} from '../system/errors.ts'
import {ask} from '../system/process.ts'
import {listSome} from '../system/text.ts'
import {findRoot} from './checkout.ts'
import {LOCAL_STORE} from './flags.ts'
import {readHistory} from './read-history.ts'
import type {Terminal} from './terminal.ts'

export interface LogsFlags {
  readonly repo?: string
  readonly label?: string
  readonly dir: string
  readonly store?: string
  readonly json?: boolean
}

type Wanted = Exclude<Target, {kind: 'test'}> & {readonly testId?: string}

const LISTED_TESTS = 10

export async function fetchLogs(text: string, flags: LogsFlags, terminal: Terminal): Promise<void> {
  const {log, env, signal} = terminal
  const target = parseTarget(text)
  const wanted: Wanted | undefined = target.kind === 'test' ? await lastFlake(target.name, flags, terminal) : target
  if (!wanted) return terminal.fail()
  const address = await addressOf(wanted, flags, terminal)
  const apiUrl = apiUrlOf(address, env.GITHUB_API_URL)
  const repository = {...address, apiUrl, token: await tokenFor(apiUrl, terminal)}
  const search: Search = {repository, artifacts: createArtifactReader(repository, env), log, signal}
  const failure = (message: string): void => {
    log.info(message)
    terminal.fail()
  }
  const parent = resolve(terminal.cwd, flags.dir)
  const unpacked: Unpacked[] = []
  try {
    const all = await findEvidence(wanted, search)
    const found = all.filter(({name}) => !flags.label || name.includes(slugOfLabel(flags.label)))
    if (found.length === 0) failure(whyNone(wanted, all))
    for (const artifact of found) {
      if (artifact.expired && !existsSync(folderFor(artifact, parent)))
        failure(expiry(artifact.name, artifact.createdAt))
      else {
        const done = await unpack(artifact, parent, search).catch(error =>
          failure(`${artifact.name}: ${messageOf(error)}.`)
        )
        if (done) unpacked.push(done)
      }
    }
  } catch (error) {
    failure(`The evidence of ${text} could not be found: ${messageOf(error)}.`)
  }
  if (flags.json) terminal.print(JSON.stringify(unpacked, null, 2))
  else for (const one of unpacked) terminal.print(whereToStart(one, wanted.testId, terminal.cwd))
}

function expiry(what: string, since: string | undefined): string {
  return `${what}${since ? `, from ${since.slice(0, 10)},` : ''} has expired. \`retention-days\` sets how long evidence is kept.`
}

function whyNone(wanted: Wanted, others: readonly StoredArtifact[]): string {
  if (others.length > 0)
    return `No job has that label. There is ${listSome(
      others.map(({name}) => name),
      10
    )}.`
  if (wanted.kind === 'run' && wanted.artifactId) {
    return `The artifact ${wanted.artifactId} of run ${wanted.id} has expired, or was deleted by hand or by a re-run.`
  }
  return 'There is no evidence. It is uploaded only when an attempt fails, and GitHub removes it once it has expired.'
}

function whereToStart({dir, page, tests}: Unpacked, testId: string | undefined, cwd: string): string {
  const short = (path: string): string => (relative(cwd, path).startsWith('..') ? path : relative(cwd, path))
  const own = tests.filter(({id}) => id === testId)
  const listed = own.length > 0 ? own : tests.slice(0, LISTED_TESTS)
  return [
    page ? `Start with ${short(page)}` : `Unpacked into ${short(dir)}`,
    ...listed.flatMap(({verdict, name, folder}) => [
      `  ${verdict}: ${name}`,
      `    ${short(join(folder, 'failure.txt'))}`
    ]),
    ...(own.length === 0 && tests.length > LISTED_TESTS ? [`  and ${tests.length - LISTED_TESTS} more`] : [])
  ]
    .map(printable)
    .join('\n')
}

/** The test's last flake that left evidence, or failing that its last failure. */
async function lastFlake(name: string, {store, label}: LogsFlags, terminal: Terminal): Promise<Wanted | undefined> {
  const root = await findRoot(terminal)
  const local = existsSync(join(root, LOCAL_STORE.replace('file:', '')))
  const history = await readHistory(store ?? (local ? LOCAL_STORE : DEFAULTS.store), root, terminal)
  if (!history) return undefined
  const testHistories = findTests(history.testHistories(), name)
  const [testHistory] = testHistories
  if (!testHistory)
    throw new UsageError(`History has no test "${name}". \`flakegate flakes\` lists those that it knows.`)
  if (testHistories.length > 1) {
    throw new UsageError(
      `"${name}" could be ${listSome(
        testHistories.map(({id}) => `"${id}"`),
        5
      )}. Give one of these.`
    )
  }
  const uploaded = testHistory.recent.filter(
    one => one.artifactId && one.runId && (!label || one.label.includes(label))
  )
  const last = uploaded.find(({verdict}) => verdict === 'flaky') ?? uploaded[0]
  if (!last?.runId) {
    terminal.log.info(
      `History knows no uploaded evidence of "${testHistory.name}".${local && !store ? ` For that of the action, add --store ${DEFAULTS.store}.` : ''}`
    )
    return undefined
  }
  const {runId, runUrl = '', artifactId, at, verdict} = last
  terminal.log.info(
    `"${testHistory.name}" last ${verdict === 'flaky' ? 'flaked' : 'failed'} on ${at.slice(0, 10)}, in run ${runId} (${last.label}).`
  )
  const address = /\/actions\/runs\/\d+/.test(runUrl) ? parseTarget(runUrl).address : undefined
  return {kind: 'run', id: runId, artifactId, address, testId: testHistory.id}
}

async function addressOf(wanted: Wanted, {repo}: LogsFlags, terminal: Terminal): Promise<RepositoryAddress> {
  if (repo !== undefined) {
    const named = parseRepository(repo)
    if (!named) throw new UsageError(`--repo: "${repo}" is not OWNER/NAME.`)
    return named
  }
  if (wanted.address) return wanted.address
  const {GH_REPO, GITHUB_REPOSITORY} = terminal.env
  // In a fork's clone, the runs are upstream's.
  const remote = (name: string) => ask(['git', 'config', '--get', `remote.${name}.url`], terminal)
  const address = parseRepository(
    GH_REPO || GITHUB_REPOSITORY || (await remote('upstream')) || (await remote('origin')) || ''
  )
  if (!address)
    throw new UsageError('There is no remote here that names a repository. Give --repo OWNER/NAME, or a URL.')
  return address
}

async function tokenFor(apiUrl: string, terminal: Terminal): Promise<string> {
  const {GH_TOKEN, GITHUB_TOKEN} = terminal.env
  const host = new URL(apiUrl).host.replace(/^api\./, '')
  const token = GH_TOKEN || GITHUB_TOKEN || (await ask(['gh', 'auth', 'token', '--hostname', host], terminal))
  if (token) return token
  throw new UsageError('GitHub gives artifacts only for a token. Set GH_TOKEN or GITHUB_TOKEN, or run `gh auth login`.')
}
