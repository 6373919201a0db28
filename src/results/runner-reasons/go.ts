/** Problems and assumptions that only `go test` and gotestsum can have. */
export type GoReason = never
