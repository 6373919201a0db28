// Where the user fixes no PYTHONHASHSEED, each process has another, and a test may fail under some. So a rerun gets a new
// one too. But parameters from a set are numbered in hash order, and under a new seed `test[row7]` would be another test.
import {randomInt} from 'node:crypto'
import {everFailed} from '../../results/status.ts'
import type {Request} from '../runner.ts'
import type {PytestCase, PytestSelector} from './tests.ts'

export function hashSeedFor(request: Request<PytestSelector>): string {
  return ('known' in request && earlierSeed(request)) || `${randomInt(1, 2 ** 32)}`
}

/** What a test's selector keeps of a launch's seed. */
export function seedNote(test: PytestCase, request: Request, seed: string | undefined): PytestSelector {
  if (!('known' in request) || everFailed(test)) return {hashSeed: seed}
  return request.kind === 'select' ? {passingSeed: seed} : {}
}

function earlierSeed(request: Extract<Request<PytestSelector>, {known: unknown}>): string | undefined {
  const {known, except} = request
  const tests = request.kind === 'select' ? request.tests : []
  // A search for the cause of a failure changes nothing but the tests.
  if (request.serial) return seedOf([...tests, ...known])
  if (request.kind === 'select') {
    // After a retry has noted a parameter's values, the plug-in can tell it from another of its name.
    const byName = [...tests.filter(test => !test.selector?.values), ...(request.groups.length > 0 ? except : [])]
    return seedOf(byName.filter(hasParameter))
  }
  const leftOut = new Set(except)
  const flakes = known.filter(test => everFailed(test) && !leftOut.has(test))
  // A parameter that is left out keeps its seed, until a flake has failed twice and so may depend on that.
  const mayDependOnSeed = flakes.some(({attempts}) => attempts.filter(({status}) => status === 'failed').length > 1)
  const failing = new Set(flakes.map(test => test.selector?.hashSeed))
  const passing = flakes.map(test => test.selector?.passingSeed).findLast(seed => seed && !failing.has(seed))
  return (mayDependOnSeed ? undefined : seedOf(except.filter(hasParameter))) ?? passing
}

function seedOf(tests: readonly PytestCase[]): string | undefined {
  return tests.find(test => test.selector?.hashSeed)?.selector?.hashSeed
}

function hasParameter(test: PytestCase): boolean {
  return test.name.includes('[')
}
