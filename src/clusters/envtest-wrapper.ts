// envtest starts an API server of its own, and lets a variable name the server's program.
// Ours is a script that talks to Flakegate through files, and then becomes the server.

import {spawn} from 'node:child_process'
import {accessSync, chmodSync, constants, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync} from 'node:fs'
import {tmpdir} from 'node:os'
import {dirname, join} from 'node:path'
import {tolerating} from '../system/errors.ts'
import type {Environment} from '../system/process.ts'
import {quoteWords} from '../system/text.ts'
import serverScript from './envtest-server.sh?raw'

const HOOK = 'TEST_ASSET_KUBE_APISERVER'

export class ServerWrapper {
  readonly #dir = mkdtempSync(join(tmpdir(), 'flakegate-envtest-'))
  /** The folder of the files that the script reads and writes. */
  readonly private = join(this.#dir, 'private')
  /** Its standard input closes however this process ends. */
  readonly #cleaner = spawn('/bin/sh', ['-c', 'read -r _; rm -rf "$0"', this.#dir], {
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore']
  }).on('error', () => {})
  /** Our scripts, by the program that each stands for. */
  readonly #scripts = new Map<string, string>()

  constructor() {
    this.#cleaner.unref()
    // Tests may run as another user, who must still be able to start the script.
    chmodSync(this.#dir, 0o711)
    mkdirSync(this.private, {mode: 0o700})
  }

  /** What to add to `env`. Nothing where the script could not be sure to find the real program. */
  hook(env: Environment): Environment {
    const real = env[HOOK] ?? ''
    if (dirname(real) === this.#dir) return {}
    const besideEtcd = process.platform === 'linux' && !env.TEST_ASSET_ETCD
    if (!real && !env.KUBEBUILDER_ASSETS && !besideEtcd) return {}
    let script = this.#scripts.get(real)
    if (!script) {
      script = join(this.#dir, `kube-apiserver-${this.#scripts.size + 1}`)
      writeFileSync(
        script,
        `#!/bin/sh\nreal=${quoteWords([real])} private=${quoteWords([this.private])}\n${serverScript}`
      )
      chmodSync(script, 0o755)
      // This fails on a file system that is mounted noexec.
      accessSync(script, constants.X_OK)
      this.#scripts.set(real, script)
    }
    return {[HOOK]: script}
  }

  /** The name of each starts with the process id of its server. */
  filesEndingIn(suffix: string): string[] {
    // A test may have emptied the folder for temporary files.
    return (tolerating(() => readdirSync(this.private)) ?? []).filter(name => name.endsWith(suffix))
  }

  close(): void {
    rmSync(this.#dir, {recursive: true, force: true})
    this.#cleaner.stdin.destroy()
  }
}
