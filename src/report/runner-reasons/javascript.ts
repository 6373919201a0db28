import type {JavaScriptReason} from '../../results/runner-reasons/javascript.ts'
import type {Wording} from '../wording.ts'

export const JAVASCRIPT: Wording<JavaScriptReason> = {}
