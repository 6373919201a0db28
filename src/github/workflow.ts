/** The workflow run that the action is part of. */
export interface Workflow {
  readonly serverUrl: string
  readonly apiUrl: string
  readonly owner: string
  readonly repo: string
  readonly runId: number
  readonly runAttempt: number
  readonly eventName: string
  /** The event's payload, unchecked. */
  readonly event: unknown
  readonly defaultBranch?: string
  /** A fork's or Dependabot's pull request, whose token cannot write. */
  readonly readOnly: boolean
  readonly token?: string
}
