// Ginkgo's CLI compiles a suite into its folder and deletes it afterwards, so two at once would delete each other's.
// For launches that run side by side, a suite is compiled once, and each launch gets a link of its own to that.
import {copyFile, mkdtemp, rm, symlink} from 'node:fs/promises'
import {basename, join} from 'node:path'
import {wordsOfFlags} from '../../../command/flags.ts'
import {remembering} from '../../../system/collections.ts'
import {succeeded} from '../../../system/process.ts'
import type {Command, RunnerContext} from '../../runner.ts'
import {asPackage, type GinkgoCommand} from './command.ts'
import {uniqueName} from './launch.ts'

const BUILD_FLAGS = /^(race|msan|asan|vet|tags|(asm|gc|gccgo|ld)flags|mod|modfile|trimpath|buildvcs|toolexec)$/

export const isProgramLink = (word: string): boolean => /[\\/]flakegate-[\da-f]{8}\.test$/.test(word)

/** Gives the way to a new link, in the suite's folder. That is undefined if the suite does not compile. */
export function programLinker(
  {head, flags}: GinkgoCommand,
  {env}: Command,
  context: RunnerContext
): (folder: string) => Promise<string | undefined> {
  const building = wordsOfFlags(flags, BUILD_FLAGS)
  const cli = head.at(-1) === 'run' ? head.slice(0, -1) : head

  async function compile(folder: string): Promise<string | undefined> {
    const {exit} = await context.probe({argv: [...cli, 'build', ...building, asPackage(folder, context.cwd)], env})
    if (!succeeded(exit)) return undefined
    const name = `${basename(folder)}.test`
    const kept = join(await mkdtemp(join(context.work, 'suite-')), name)
    await copyFile(join(folder, name), kept)
    await rm(join(folder, name))
    return kept
  }

  const programOf = remembering(compile)
  return async folder => {
    const program = await programOf(folder)
    const link = join(folder, uniqueName('test'))
    if (program) await symlink(program, link)
    return program && link
  }
}
