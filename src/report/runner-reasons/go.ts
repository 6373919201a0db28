import type {GoReason} from '../../results/runner-reasons/go.ts'
import type {Wording} from '../wording.ts'

export const GO: Wording<GoReason> = {}
