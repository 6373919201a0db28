// JUnit 5 does not tell the seed that it shuffles with, and Surefire not always, so a build that shuffles is given one.
import {randomInt} from 'node:crypto'
import {tryReadText} from '../../system/files.ts'
import {projectFiles} from '../../system/glob.ts'

export const SEED_PROPERTY = 'junit.jupiter.execution.order.random.seed'
export const SEED_UNKNOWN = {code: 'junit-seed-unknown'} as const

const FILES = ['**/*.{java,kt,groovy,scala,gradle,kts,properties}', '.mvn/*.config', '!**/{target,build}']
const SHUFFLES = /Orderer\W{1,3}Random|Order\(\W{0,9}Random/

/** Undefined unless the project shuffles, and has no seed of its own. `settings` is all else that configures it. */
export async function drawSeed(root: string, settings: string): Promise<string | undefined> {
  let shuffles = SHUFFLES.test(settings)
  if (settings.includes(SEED_PROPERTY)) return undefined
  for (const path of await projectFiles(root, FILES)) {
    const text = (tryReadText(path) ?? '').replace(/^[ \t]*(#|\/\/).*/gm, '')
    if (text.includes(SEED_PROPERTY)) return undefined
    shuffles ||= SHUFFLES.test(text)
  }
  return shuffles ? newSeed() : undefined
}

/** For Surefire's and Failsafe's `runOrder`, which would draw one for each module. A property may stand for `random`. */
export function drawRunOrderSeed(settings: string): string | undefined {
  const shuffles = /runOrder[=":[ ]{1,9}(random|\$)/i.test(settings)
  return shuffles && !/runOrder\.?random\.?seed/i.test(settings) ? newSeed() : undefined
}

function newSeed(): string {
  return String(randomInt(2 ** 47))
}
