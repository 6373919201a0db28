/** Problems and assumptions that only Ginkgo can have. */
export type GinkgoReason = never
