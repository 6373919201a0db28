/** Problems and assumptions that only pytest, RSpec, nextest, CTest and Chainsaw can have. */
export type OtherReason = never
