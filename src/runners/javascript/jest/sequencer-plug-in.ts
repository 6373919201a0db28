// Runs just the chosen files, in their order. Jest's own sequencer would now start with those that failed, and more
// paths on the command line would widen the user's choice.
import {chosenFiles, type FileChoice} from '../file-choice.ts'

declare const SETTINGS: FileChoice

type Files = readonly {readonly path: string}[]

export default class {
  shard = (files: Files): Files => files
  allFailedTests = (files: Files): Files => files
  sort = (files: Files): Files => chosenFiles(files, file => file.path, SETTINGS)
  cacheResults = (): void => {}
}
