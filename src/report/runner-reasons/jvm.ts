import type {JvmReason} from '../../results/runner-reasons/jvm.ts'
import type {Wording} from '../wording.ts'

export const JVM: Wording<JvmReason> = {}
