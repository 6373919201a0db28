/** One function for each code of a reason. */
export type Wording<Reason extends {readonly code: string}> = {
  readonly [Code in Reason['code']]: (reason: Reason & {readonly code: Code}) => string
}

export function word<Reason extends {readonly code: string}>(wording: Wording<Reason>, reason: Reason): string {
  return wording[reason.code as Reason['code']](reason)
}
