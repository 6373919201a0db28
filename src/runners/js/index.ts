import type {Runner} from '../runner.ts'

export const jsRunners: readonly Runner[] = []
