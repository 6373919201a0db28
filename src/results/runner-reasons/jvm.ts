/** Problems and assumptions that only Maven and Gradle can have. */
export type JvmReason = Readonly<{code: 'jvm-ended'; subject: string} | {code: 'junit-seed-unknown'}>
