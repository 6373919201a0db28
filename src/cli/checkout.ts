// What the command line knows of the code under test: from git, and from the CI system if there is one.
import {randomUUID} from 'node:crypto'
import {resolve} from 'node:path'
import type {Proposal} from '../change/read.ts'
import * as github from '../github/identify.ts'
import type {RunIdentity} from '../results/result.ts'
import type {Settings} from '../settings/settings.ts'
import {askGit} from '../system/git.ts'
import type {Build} from './build.ts'
import {findBuild} from './ci-systems.ts'
import type {Terminal} from './terminal.ts'

type Checkout = Pick<Terminal, 'cwd' | 'env'>

const USUAL_DEFAULTS = ['main', 'master']

export async function git(checkout: Checkout, ...args: string[]): Promise<string | undefined> {
  return (await askGit(args, checkout))?.trim() || undefined
}

/** The repository's root, or the current folder outside one. */
export async function findRoot(checkout: Checkout): Promise<string> {
  return resolve((await git(checkout, 'rev-parse', '--show-toplevel')) ?? checkout.cwd)
}

export async function identifyRun(checkout: Checkout, settings: Settings): Promise<RunIdentity> {
  const {env} = checkout
  const build = findBuild(env)
  if (!build && env.GITHUB_ACTIONS && env.GITHUB_RUN_ID) {
    const workflow = github.readWorkflow(env, undefined)
    const checkedOut = await github.findCheckedOut(workflow, settings, env)
    return github.identifyRun(workflow, env, github.jobFor(settings, env, ''), new Date(), checkedOut)
  }
  const label = settings.label ?? (build?.label || 'local')
  const code = await (build ? identifyBuild(checkout, build) : identifyCheckout(checkout))
  return {
    key: randomUUID(),
    label,
    startedAt: new Date().toISOString(),
    ...code,
    url: env.FLAKEGATE_RUN_URL || build?.url
  }
}

/** Outside a workflow, a change is taken to be meant for the default branch. */
export async function findProposal(checkout: Checkout): Promise<Proposal> {
  const {env} = checkout
  const build = findBuild(env)
  if (!build && env.GITHUB_ACTIONS && env.GITHUB_RUN_ID) return github.proposalOf(github.readWorkflow(env, undefined))
  const known = await findDefaultBranch(checkout, build)
  return {target: known?.tip ?? known?.name}
}

const headOf = (checkout: Checkout): Promise<string | undefined> =>
  git(checkout, 'rev-parse', '--verify', '--quiet', 'HEAD')

async function identifyBuild(checkout: Checkout, build: Build): Promise<github.TestedCode> {
  const {branch, pullRequest, mergeQueue} = build
  const [head, known] = await Promise.all([headOf(checkout), findDefaultBranch(checkout, build)])
  // Buildkite may say HEAD.
  const commit = /^[\da-f]{40,64}$/.test(build.commit ?? '') ? build.commit : head
  const testedCommit = head === commit ? undefined : head
  const isDefault = branch !== undefined && (known ? branch === known.name : USUAL_DEFAULTS.includes(branch))
  const unmerged =
    isDefault && build.mayMerge && known?.tip && (await git(checkout, 'rev-list', '-1', `${known.tip}..HEAD`))
  const onDefaultBranch = isDefault && !unmerged && pullRequest === undefined && testedCommit === undefined
  return {commit, testedCommit, branch, pullRequest, onDefaultBranch, mergeQueue, build: build.id || randomUUID()}
}

async function identifyCheckout(checkout: Checkout): Promise<github.TestedCode> {
  const [commit, branch, known, changes] = await Promise.all([
    headOf(checkout),
    git(checkout, 'branch', '--show-current'),
    findDefaultBranch(checkout),
    // Reports are untracked files, and the history changes with every run.
    git(checkout, 'status', '--porcelain', '--untracked-files=no', '--', ':/', ':(top,exclude).flakegate')
  ])
  // A repository with no commit has no other branch to differ from.
  const onDefaultBranch = branch && known ? branch === known.name : commit === undefined || commit === known?.tip
  return {commit, dirty: changes ? true : undefined, branch, onDefaultBranch}
}

/** The first of: what the user says, the CI system, origin's HEAD, a branch of a usual name, and the only branch there is. */
async function findDefaultBranch(checkout: Checkout, build?: Build): Promise<{name: string; tip?: string} | undefined> {
  const format = '--format=%(refname) %(objectname) %(symref)'
  const listed = await git(checkout, 'for-each-ref', format, 'refs/heads', 'refs/remotes/origin')
  const refs = new Map(listed?.split('\n').map(line => [line.split(' ', 1)[0] ?? '', line.split(' ').slice(1)]))
  const [remote, local] = ['refs/remotes/origin/', 'refs/heads/']
  const usual = [remote, local].flatMap(folder => USUAL_DEFAULTS.filter(name => refs.has(folder + name)))
  const [only = ''] = refs.size === 1 && !build ? refs.keys() : []
  const name =
    checkout.env.FLAKEGATE_DEFAULT_BRANCH ||
    build?.defaultBranch ||
    refs.get(`${remote}HEAD`)?.[1]?.slice(remote.length) ||
    usual[0] ||
    (only.startsWith(local) && only.slice(local.length))
  return name ? {name, tip: (refs.get(remote + name) ?? refs.get(local + name))?.[0]} : undefined
}
