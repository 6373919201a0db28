// What Maven prints as it goes: the test classes that it runs, and the modules that it deploys.
import {stripVTControlCharacters} from 'node:util'
import type {Tell} from '../../runner.ts'
import type {JvmSelector} from '../classes.ts'
import {CLASS_BEGAN, withoutTime} from './outcome.ts'

const CLASS_ENDED = /^\[(\w+)\] Tests run: .{1,200} in ([\w.$]+)$/
const GOAL = /^\[INFO\] --- ([\w.-]+):[^\s:]+:([\w-]+) \S+ @ (\S+) ---$/
const DEFERRED = /^\[INFO\] (Deferring deploy for |Deploying \S+ at end)/

export class Progress {
  readonly #deployed = new Set<string>()
  #showsGoals = false
  #defers = false
  #plugin: JvmSelector['plugin']
  #resumeFrom: string | undefined

  readonly watch = (printed: string, tell: Tell): void => {
    const line = withoutTime(stripVTControlCharacters(printed))
    const [, key] = CLASS_BEGAN.exec(line) ?? []
    if (key) tell({event: 'test', key, test: {suite: key, classname: key, name: key, selector: {plugin: this.#plugin}}})
    if (key) tell({event: 'began', key, holds: 'unreported'})
    const [, level, ended] = CLASS_ENDED.exec(line) ?? []
    if (ended) tell({event: 'ended', key: ended, status: level === 'ERROR' ? 'failed' : 'passed'})

    const [, plugin = '', goal, module] = GOAL.exec(line) ?? []
    if (module && goal === 'deploy' && /^(maven-)?deploy(-plugin)?$/.test(plugin)) this.#deployed.add(module)
    if (module) this.#plugin = plugin.includes('failsafe') ? 'failsafe' : 'surefire'
    this.#showsGoals ||= module !== undefined
    this.#defers ||= DEFERRED.test(line)
    this.#resumeFrom = /^\[ERROR\] +mvn <\w+> -rf (\S+)$/.exec(line)?.[1] ?? this.#resumeFrom
  }

  /**
   * Flags that leave out the modules which the build has deployed. Under `-q` it tells only where it stopped, which is
   * enough if it `deploysInTurn`. Undefined where nothing tells.
   */
  withoutDeployed(deploysInTurn: boolean): string[] | undefined {
    if (!this.#showsGoals) return deploysInTurn ? (this.#resumeFrom ? ['-rf', this.#resumeFrom] : []) : undefined
    const modules = this.#defers ? [] : [...this.#deployed]
    return modules.length > 0 ? ['-pl', modules.map(module => `!:${module}`).join(',')] : []
  }
}
