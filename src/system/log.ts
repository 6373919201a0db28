/** Where Flakegate's own messages go. Implementations keep any text from acting as a workflow command. */
export interface Log {
  info(message: string): void
  notice(message: string): void
  /** Trouble that leaves the verdict alone. The message names the fix. */
  warn(message: string): void
}
