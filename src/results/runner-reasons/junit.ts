import type {Some} from '../reasons.ts'

/** Why a file cannot be read as a report. */
export type Flaw = Readonly<
  | {code: 'missing-file' | 'empty-file' | 'not-a-file' | 'file-shrank' | 'archive' | 'stray-text' | 'entity'}
  | {code: 'read-error'; error: string; denied: boolean}
  | {code: 'file-too-large' | 'too-much-xml' | 'too-deep' | 'too-many-elements'; limit: number}
  | {code: 'other-encoding'; encoding: string}
  | {code: 'not-xml' | 'other-format'; format: string}
  | {code: 'unknown-format'; element: string}
  /** `element` is the innermost that was open. */
  | {code: 'xml-cut-off'; element?: string; inTag: boolean}
  | {code: 'malformed-xml'; element?: string; error: string}
>

interface InFile {
  readonly file: string
  readonly line?: number
}

/** Problems and assumptions that only JUnit files can have. */
export type JunitReason = Readonly<
  | (Flaw & InFile)
  | ({code: 'header-differs'; subject: string; counted: number; reported: number; moreSuites: number} & InFile)
  | {code: 'all-excluded'; glob: string}
  | {code: 'glob-unmatched'; glob: string; folder: string; folderExists: boolean; nearby: Some}
  /** One that an earlier run wrote into its `junit-file`. */
  | {code: 'from-junit-file'; text: string}
>
