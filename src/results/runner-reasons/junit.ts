/** Problems and assumptions that only JUnit files can have. */
export type JunitReason = never
