import {existsSync, readdirSync} from 'node:fs'
import {rm} from 'node:fs/promises'
import {join, resolve} from 'node:path'
import {outsideHooks} from '../places/catch/hooks.ts'
import {redactingLog} from '../secrets/redacted.ts'
import {createSecrets} from '../secrets/secrets.ts'
import type {Settings} from '../settings/settings.ts'
import type {Host} from '../step/host.ts'
import {codeOf, UsageError} from '../system/errors.ts'
import {writeTo} from '../system/screen.ts'
import {makeWorkFolder} from '../system/work-folder.ts'
import {findProposal, identifyRun} from './checkout.ts'
import {findBuild} from './ci-systems.ts'
import type {Terminal} from './terminal.ts'

export interface HostFlags {
  /** Standard output is for the answer alone, so the tests' output goes to standard error. */
  readonly json?: boolean
  readonly evidenceDir?: string
  readonly junitFile?: string
}

/** Runs `job` with a host on this machine, and removes its private files afterwards. */
export async function withHost<T>(
  settings: Settings,
  flags: HostFlags,
  terminal: Terminal,
  job: (host: Host) => Promise<T>
): Promise<T> {
  const {cwd, env, signal} = terminal
  const secrets = createSecrets({env, token: settings.token, redact: settings.redact})
  const named = flags.evidenceDir && resolve(cwd, flags.evidenceDir)
  if (named && !isVacant(named)) {
    throw new UsageError(
      `--evidence-dir: "${flags.evidenceDir}" is in use. Give a folder that is empty or not there yet.`
    )
  }
  const run = await identifyRun(terminal, settings)
  const build = findBuild(env)
  const artifacts = build?.artifacts
  const kept = artifacts ? outputPathsIn(resolve(cwd, artifacts)) : undefined
  const work = makeWorkFolder(undefined)
  try {
    return await job({
      run,
      work,
      log: redactingLog(terminal.log, secrets),
      signal,
      inCi: build !== undefined || !/^(|0|false)$/i.test(env.CI ?? ''),
      // Inside another Flakegate's script, a runner must not be caught by both.
      testEnv: outsideHooks(env),
      evidenceDir: named || kept?.evidenceDir || `${work}-evidence`,
      junitFile: flags.junitFile ? resolve(cwd, flags.junitFile) : kept?.junitFile,
      secrets,
      proposal: () => findProposal(terminal),
      screen: {
        show: (text, stream) => writeTo(flags.json ? process.stderr : process[stream], text),
        mask(): void {},
        end(): void {}
      }
    })
  } catch (error) {
    if (error instanceof Error) error.message = secrets.redact(error.message)
    throw error
  } finally {
    await rm(work, {recursive: true, force: true}).catch(() => {})
  }
}

/** In the folder that a CI system keeps. A job's second step gets other names than its first. */
function outputPathsIn(dir: string, number = 1): {readonly evidenceDir: string; readonly junitFile: string} {
  const name = number > 1 ? `flakegate-${number}` : 'flakegate'
  const paths = {evidenceDir: join(dir, name), junitFile: join(dir, `junit_${name}.xml`)}
  return Object.values(paths).some(existsSync) ? outputPathsIn(dir, number + 1) : paths
}

function isVacant(dir: string): boolean {
  try {
    return readdirSync(dir).length === 0
  } catch (error) {
    return codeOf(error) === 'ENOENT'
  }
}
