import type {Runner} from '../runner.ts'
import {gradle} from './gradle.ts'
import {maven} from './maven.ts'
import {nextest} from './nextest.ts'
import {pytest} from './pytest.ts'
import {rspec} from './rspec.ts'

export const otherRunners: readonly Runner[] = [pytest, maven, gradle, nextest, rspec]
