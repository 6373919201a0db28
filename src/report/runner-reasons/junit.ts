import type {JunitReason} from '../../results/runner-reasons/junit.ts'
import type {Wording} from '../wording.ts'

export const JUNIT: Wording<JunitReason> = {}
