import {UsageError} from '../system/errors.ts'

export interface RepositoryAddress {
  readonly host?: string
  readonly owner: string
  readonly repo: string
}

/** What `flakegate logs` was asked for. */
export type Target = {readonly address?: RepositoryAddress} & (
  | {readonly kind: 'run'; readonly id: number; readonly attempt?: number; readonly artifactId?: number}
  | {readonly kind: 'pull'; readonly id: number}
  /** A run if there is one with evidence, or else a pull request. */
  | {readonly kind: 'number'; readonly id: number}
  | {readonly kind: 'test'; readonly name: string}
)

const ADDRESS =
  /^(?:https?:\/\/)?([^/\s]+)\/([\w.-]+)\/([\w.-]+)\/(?:pull\/(\d+)|actions\/runs\/(\d+)(?:\/attempts\/(\d+))?(?:\/artifacts\/(\d+))?)(?:[/?#]\S*)?$/

export function parseTarget(text: string): Target {
  const [, host, owner = '', repo = '', pull, run, attempt, artifact] = ADDRESS.exec(text.trim()) ?? []
  const address = {host, owner, repo}
  if (pull) return {kind: 'pull', id: Number(pull), address}
  if (run) {
    const [which, artifactId] = [attempt, artifact].map(number => (number ? Number(number) : undefined))
    return {kind: 'run', id: Number(run), attempt: which, artifactId, address}
  }
  if (/^https?:\/\/\S+$/.test(text)) {
    throw new UsageError(`"${text}" is neither a workflow run (…/actions/runs/ID) nor a pull request (…/pull/NUMBER).`)
  }
  const [, name, mark, number] = /^(?:([\w.-]+\/[\w.-]+)(?=#))?(#|pr[ #/:-]?)?([1-9]\d*)$/i.exec(text.trim()) ?? []
  if (number)
    return {kind: mark ? 'pull' : 'number', id: Number(number), address: name ? parseRepository(name) : undefined}
  if (text.trim() === '') throw new UsageError("The target is empty. Give a run, a pull request or a test's name.")
  return {kind: 'test', name: text}
}

/** From `OWNER/NAME`, `HOST/OWNER/NAME` or a git remote's address. */
export function parseRepository(text: string): RepositoryAddress | undefined {
  const [, host, owner, repo] =
    /^(?:(?:\w+:\/\/)?(?:[^@/]+@)?([\w.-]+)(?::\d+(?=\/))?[:/])?(\w[\w-]*)\/([\w.-]+?)(?:\.git)?\/?$/.exec(
      text.trim()
    ) ?? []
  return owner && repo ? {host, owner, repo} : undefined
}

/** The token goes only to GitHub's own hosts, or to the one that the user chose with GITHUB_API_URL. */
export function apiUrlOf({host = 'github.com'}: RepositoryAddress, chosen: string | undefined): string {
  if (chosen) return chosen.replace(/(?<!\/)\/+$/, '')
  if (/^(www\.|ssh\.)?github\.com$/i.test(host)) return 'https://api.github.com'
  if (/^[\w-]+\.ghe\.com$/i.test(host)) return `https://api.${host}`
  throw new UsageError(`${host} is not github.com. Give --repo OWNER/NAME, or set GITHUB_API_URL to its API.`)
}
