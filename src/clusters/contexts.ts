import {existsSync} from 'node:fs'
import {readFile} from 'node:fs/promises'
import {delimiter, dirname, resolve} from 'node:path'
import {unique} from '../system/collections.ts'
import {codeOf, messageOf} from '../system/errors.ts'
import {findFiles} from '../system/glob.ts'
import type {Environment} from '../system/process.ts'
import {matchesWildcard} from '../system/text.ts'
import {EnvtestServers} from './envtest.ts'
import {AUTO, ambientKubeconfigs} from './hint.ts'
import {type KubeContext, type Kubeconfig, mergeContexts, parseKubeconfig} from './kubeconfig.ts'
import {isLocal, NewKubeconfigs} from './local.ts'
import type {Caller, RecorderOptions} from './recording.ts'

export interface ContextScan {
  readonly contexts: readonly KubeContext[]
  /** Whole sentences, with the fix. They may pass: a file can be half written, or not there yet. */
  readonly faults: readonly string[]
  /** What `auto` found, but may not contact. */
  readonly remote: readonly KubeContext[]
}

type FinderOptions = Pick<RecorderOptions, 'kubeconfig' | 'contexts' | 'cwd' | 'env' | 'log' | 'onSecret'>

/** Finds the contexts to record, as the files are at each scan. */
export class ContextFinder {
  readonly auto: boolean
  /** Whether the user has named any file. */
  readonly named: boolean
  readonly #globs: readonly string[]
  readonly #parsed = new Map<string, {readonly text: string; readonly config: Kubeconfig}>()
  /** Each value that `$KUBECONFIG` has had, with the environment that last had it. */
  readonly #lists = new Map<string, Environment>()
  readonly #written: NewKubeconfigs
  #neverMatched: readonly string[]
  #hookFailed = false
  #envtest: EnvtestServers | undefined

  /** Files that were written since `stepBegan` are the step's own. */
  constructor(
    private readonly options: FinderOptions,
    stepBegan = Date.now()
  ) {
    this.#written = new NewKubeconfigs(stepBegan)
    this.auto = options.kubeconfig.includes(AUTO)
    // A line may be the value of $KUBECONFIG, which lists several files.
    this.#globs = options.kubeconfig
      .filter(line => line !== AUTO)
      .flatMap(line => (existsSync(resolve(options.cwd, line)) ? line : line.split(delimiter)))
    this.named = this.#globs.length > 0
    this.#neverMatched = this.#globs
    this.add(options)
  }

  /** With `auto`, later scans also read the kubeconfig that this caller would. */
  add({env, cwd}: Caller): void {
    const files = ambientKubeconfigs(env).map(file => resolve(cwd, file))
    if (this.auto && files.length > 0) this.#lists.set(files.join(delimiter), env)
  }

  /** With `auto`, what to add to an environment so that later scans find its envtest servers. */
  hookEnvtest(env: Environment): Environment {
    const {contexts, log, onSecret} = this.options
    const wanted =
      contexts.length === 0 || contexts.some(it => it.startsWith('envtest-') || matchesWildcard(it, 'envtest-'))
    if (!this.auto || !wanted || this.#hookFailed || process.platform === 'win32') return {}
    try {
      this.#envtest ??= new EnvtestServers(this.options.env)
      onSecret(this.#envtest.token)
      return this.#envtest.hook(env)
    } catch (error) {
      this.#hookFailed = true
      log.notice(
        `envtest's servers are not recorded (${messageOf(error)}). Set TMPDIR to a folder that can hold programs.`
      )
      return {}
    }
  }

  /** Whether a server has started that the last scan did not know. This is far cheaper than a scan. */
  hasNews(): boolean {
    return this.#envtest?.hasNews() ?? false
  }

  close(): void {
    this.#envtest?.close()
  }

  async scan(): Promise<ContextScan> {
    const faults: string[] = []
    const contexts: KubeContext[] = []
    try {
      contexts.push(...(await this.#scanNamed(faults)))
      contexts.push(...(this.#envtest?.contexts() ?? []))
    } catch (error) {
      faults.push(`The kubeconfig files could not be searched (${messageOf(error)}). Check \`kubeconfig\`.`)
    }
    const found = (await this.#scanAmbient()).filter(({address}) => !contexts.some(it => it.address === address))
    const wanted = ({name}: KubeContext): boolean => this.#wanted(name)
    const local = found.filter(isLocal)
    const remote = found.filter(it => !local.includes(it)).filter(wanted)
    return {contexts: [...contexts, ...local].filter(wanted), faults, remote}
  }

  async #scanNamed(faults: string[]): Promise<KubeContext[]> {
    if (!this.named) return []
    const {paths, unmatched} = await findFiles(this.#globs, this.options.cwd)
    this.#neverMatched = this.#neverMatched.filter(glob => unmatched.includes(glob))
    faults.push(...this.#neverMatched.map(glob => `No kubeconfig matches ${glob}. Check \`kubeconfig\`.`))
    const contexts: KubeContext[] = []
    for (const file of paths) {
      const config = await this.#load(file)
      contexts.push(...config.contexts)
      for (const {context, text} of config.faults) {
        if (this.#wanted(context))
          faults.push(`The kubeconfig ${file} ${text}. Fix it, or leave it out of \`kubeconfig\`.`)
      }
    }
    return contexts
  }

  /** A file that is missing or broken is no fault here: the tests may not use a cluster at all. */
  async #scanAmbient(): Promise<KubeContext[]> {
    const contexts: KubeContext[] = []
    const lists = new Map(this.#lists)
    // A script that makes several clusters often gives each a file, and names only one in `$KUBECONFIG`.
    const inUse = [...lists.keys()].flatMap(list => list.split(delimiter))
    for (const [list, env] of this.#lists) {
      const beside = unique(list.split(delimiter).map(dirname)).flatMap(folder => this.#written.find(folder))
      for (const file of beside) if (!inUse.includes(file)) lists.set(file, env)
    }
    for (const [list, env] of lists) {
      const configs = await Promise.all(list.split(delimiter).map(file => this.#load(file)))
      contexts.push(...mergeContexts(configs).map(context => ({...context, origin: 'found' as const, env})))
    }
    return contexts
  }

  async #load(file: string): Promise<Kubeconfig> {
    try {
      const text = await readFile(file, 'utf8')
      const known = this.#parsed.get(file)
      if (known?.text === text) return known.config
      const config = parseKubeconfig(file, text)
      for (const credential of config.credentials) this.options.onSecret(credential)
      this.#parsed.set(file, {text, config})
      return config
    } catch (error) {
      return {contexts: [], credentials: [], faults: [{text: `cannot be read (${codeOf(error) ?? 'bad YAML'})`}]}
    }
  }

  #wanted(name: string | undefined): boolean {
    const {contexts} = this.options
    return !name || contexts.length === 0 || contexts.some(pattern => matchesWildcard(pattern, name))
  }
}
