import {chainsaw} from './chainsaw/chainsaw.ts'
import {ctest} from './ctest/ctest.ts'
import {ginkgo} from './go/ginkgo/runner.ts'
import {ginkgoV1} from './go/ginkgo-v1/runner.ts'
import {gotestsum} from './go/gotestsum.ts'
import {goTest} from './go/runner.ts'
import {jest} from './javascript/jest/jest.ts'
import {mocha} from './javascript/mocha/mocha.ts'
import {node} from './javascript/node/node.ts'
import {playwright} from './javascript/playwright/playwright.ts'
import {vitest} from './javascript/vitest/vitest.ts'
import {gradle} from './jvm/gradle/gradle.ts'
import {maven} from './jvm/maven/maven.ts'
import {nextest} from './nextest/nextest.ts'
import {pytest} from './pytest/pytest.ts'
import {rspec} from './rspec/rspec.ts'
import type {Runner} from './runner.ts'

/** The first to know a command or a report has it. So Ginkgo comes before `go test`, which can start its suites. */
export const RUNNERS: readonly Runner[] = [
  ginkgo,
  ginkgoV1,
  gotestsum,
  goTest,
  chainsaw,

  pytest,
  maven,
  nextest,
  rspec,
  ctest,

  playwright,
  jest,
  vitest,
  mocha,
  node,

  gradle
]
