import {realpathSync} from 'node:fs'
import {basename, dirname, isAbsolute, join, relative, sep} from 'node:path'
import {fileURLToPath} from 'node:url'
import {hexDigest} from './digest.ts'
import {tolerating} from './errors.ts'

const MAX_NAME_BYTES = 255
/** Names that Windows keeps for devices, with any extension. */
export const DEVICE_NAME = /^(con|prn|aux|nul|com\d|lpt\d)(?=\.|$)/i

export function slashed(path: string): string {
  return sep === '/' ? path : path.replaceAll(sep, '/')
}

/** The path from `folder`, with forward slashes, if it lies inside. */
export function inside(folder: string, path: string): string | undefined {
  const from = relative(folder, path)
  return from === '..' || from.startsWith(`..${sep}`) || isAbsolute(from) ? undefined : slashed(from)
}

/** With its links resolved; as it is if it does not exist. */
export function realPath(path: string): string {
  return tolerating(() => realpathSync.native(path)) ?? path
}

/** A path as messages show it. */
export function shown(path: string, cwd: string): string {
  return inside(cwd, path) || path
}

/** A file's name that GitHub accepts in an artifact, and that unpacks on Windows and macOS. */
export function portableName(name: string): string {
  const safe = name.replace(/["<>:|*?\\/\p{Cc}\p{Cs}]|[. ]$/gu, '_').replace(DEVICE_NAME, '$1_')
  return Buffer.byteLength(safe) <= MAX_NAME_BYTES ? safe : `${[...safe].slice(0, 48).join('')}-${hexDigest(safe, 8)}`
}

/** The folder, and all above it. */
export function ancestors(folder: string): string[] {
  return dirname(folder) === folder ? [folder] : [folder, ...ancestors(dirname(folder))]
}

/** A file of dist/. */
export function bundled(name: string): string {
  const folder = dirname(fileURLToPath(import.meta.url))
  return join(basename(folder) === 'chunks' ? dirname(folder) : folder, name)
}
