import type {Runner} from '../runner.ts'

export const goRunners: readonly Runner[] = []
