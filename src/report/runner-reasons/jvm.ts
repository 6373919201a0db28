import type {JvmReason} from '../../results/runner-reasons/jvm.ts'
import type {Wording} from '../wording.ts'

export const JVM: Wording<JvmReason> = {
  'jvm-ended': ({subject}) =>
    `A test JVM of ${subject} crashed, exited or timed out, so its other tests never ran. Look for a dump file beside the reports, or a call of System.exit.`,
  'junit-seed-unknown': () =>
    "JUnit shuffled the first run's tests with an unknown seed, so no later run had their order. Set `runner`."
}
