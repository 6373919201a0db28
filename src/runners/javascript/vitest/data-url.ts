import {pathToFileURL} from 'node:url'

/**
 * A module with one export of that at `path`. Vite may refuse a file from outside the project, but leaves a data URL to
 * Node, whatever `server.deps.inline` says. With `viteModuleRunner: false`, Vitest takes only paths.
 */
export function dataUrl(path: string, name: string): string {
  return `data:text/javascript,${encodeURIComponent(`export {${name}} from ${JSON.stringify(pathToFileURL(path))}`)}`
}
