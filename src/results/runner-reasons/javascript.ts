/** Problems and assumptions that only the JavaScript runners can have. */
export type JavaScriptReason = Readonly<
  | {code: 'js-reporter-missing'; reporter: string; package: string}
  | {code: 'node-exited-early'; file: string}
  | {code: 'node-parent-failed'; failures: number}
  | {code: 'node-junit-alone'}
>
