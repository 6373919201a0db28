// The parts of Vitest 2 to 5 that our plug-in uses.

export interface Failure {
  readonly name?: string
  readonly message?: string
  readonly stack?: string
  readonly diff?: string
  readonly stacks?: readonly {readonly file: string; readonly line: number; readonly column: number}[]
  readonly cause?: Failure
}

export interface Task {
  readonly id: string
  readonly name: string
  readonly mode: string
  readonly fails?: boolean
  readonly tasks?: readonly Task[]
  readonly suite?: Task
  readonly file?: File
  /** Only a file has it. */
  readonly filepath?: string
  readonly logs?: readonly {readonly content: string}[]
  readonly result?: {
    readonly state: string
    readonly duration?: number
    readonly startTime?: number
    readonly retryCount?: number
    readonly errors?: readonly Failure[]
    readonly pending?: boolean
  }
}

export type File = Task & {readonly filepath: string; readonly projectName?: string}
export type WorkerState = {current?: Task}
export type Specification = {
  readonly moduleId: string
  readonly project: {readonly name?: string; readonly config: Config}
}
export type Reporter = {onInit?(vitest: Vitest): unknown}
export type ReporterClass = new (options: unknown) => Reporter
type Import = (name: string) => Promise<{default: ReporterClass}>
type UserConfig = {readonly test?: {readonly reporters?: Named | Named[]}}
type Server = {
  readonly config: UserConfig & {readonly configFile?: string; readonly mode: string; readonly root: string}
}
export type Named = string | readonly [string, unknown?] | Reporter

interface Config {
  readonly name?: string
  readonly pool: string
  readonly poolMatchGlobs?: readonly unknown[]
  readonly browser?: {readonly enabled?: boolean}
  readonly experimental?: {readonly viteModuleRunner?: boolean}
  setupFiles: readonly string[]
  bail?: number
  allowOnly?: boolean
  passWithNoTests?: boolean
  readonly testNamePattern?: RegExp
  readonly reporter?: unknown
  readonly dangerouslyIgnoreUnhandledErrors?: boolean
  readonly coverage: {readonly enabled?: boolean; readonly reportsDirectory?: string; reportOnFailure?: boolean}
  readonly sequence: {
    seed?: number
    readonly shuffle?: boolean
    sequencer: new (vitest: Vitest) => {sort(files: Specification[]): Promise<Specification[]>}
  }
}

export interface Vitest {
  readonly config: Config
  readonly projects: readonly {readonly config: Config}[]
  readonly reporters: Reporter[]
  /** `server` in Vitest 2. */
  readonly vite?: Server
  readonly server: Server
  readonly configOverride: {testNamePattern?: RegExp}
  readonly runner: {import?: Import; executeId: Import}
  readonly coverageProvider?: {readonly options: object}
  readonly state: {getFiles(): File[]}
}

export interface Vite {
  loadConfigFromFile(env: object, file: string, root: string, logLevel: string): Promise<{config: UserConfig} | null>
}
