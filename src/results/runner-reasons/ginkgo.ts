/** Problems and assumptions that only Ginkgo can have. */
export type GinkgoReason = Readonly<
  /** Unlike `cut-short`, finishing the run can settle it. */
  | {code: 'suite-unfinished'; subject: string; by: 'time-out' | 'earlier-suite' | 'interrupt'}
  | {code: 'race-outside-specs'}
  | {code: 'failures-beside-specs'; failures: readonly string[]}
  | {code: 'suite-only-in-rerun'; subject: string}
>
