import type {Runner} from '../runner.ts'
import {ginkgo} from './ginkgo.ts'
import {ginkgoV1} from './ginkgo-v1.ts'
import {goTest} from './go-test.ts'
import {gotestsum} from './gotestsum.ts'

/** Ginkgo comes first, since `go test` can start its suites. */
export const goRunners: readonly Runner[] = [ginkgo, ginkgoV1, goTest, gotestsum]
