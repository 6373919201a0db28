import {goRunners} from './go/index.ts'
import {jsRunners} from './js/index.ts'
import {otherRunners} from './other/index.ts'
import type {Runner} from './runner.ts'

export const RUNNERS: readonly Runner[] = [...goRunners, ...jsRunners, ...otherRunners]
