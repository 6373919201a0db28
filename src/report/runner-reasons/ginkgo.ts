import type {GinkgoReason} from '../../results/runner-reasons/ginkgo.ts'
import type {Wording} from '../wording.ts'

export const GINKGO: Wording<GinkgoReason> = {}
