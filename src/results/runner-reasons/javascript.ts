/** Problems and assumptions that only the JavaScript runners can have. */
export type JavaScriptReason = never
