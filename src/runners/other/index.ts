import type {Runner} from '../runner.ts'

export const otherRunners: readonly Runner[] = []
