/** Why the store cannot be used. The message completes "History was not read: …"; `fix` is a sentence. */
export class StoreTrouble extends Error {
  readonly fix: string

  constructor(cause: string, fix: string) {
    super(cause)
    this.fix = fix
  }
}
