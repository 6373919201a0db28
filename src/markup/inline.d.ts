/** A script or style sheet for a page, bundled into a string by scripts/bundle.mjs. */
declare module 'inline:*' {
  const text: string
  export default text
}
