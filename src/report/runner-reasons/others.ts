import type {OtherReason} from '../../results/runner-reasons/others.ts'
import type {Wording} from '../wording.ts'

export const OTHER: Wording<OtherReason> = {}
