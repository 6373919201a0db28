import type {Runner} from '../runner.ts'
import {toRunner} from './driver.ts'
import {jest} from './jest.ts'
import {mocha} from './mocha.ts'
import {node} from './node.ts'
import {playwright} from './playwright.ts'
import {vitest} from './vitest.ts'

export const jsRunners: readonly Runner[] = [vitest, jest, mocha, playwright, node].map(toRunner)
