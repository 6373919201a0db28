/** Problems and assumptions that only Maven and Gradle can have. */
export type JvmReason = never
