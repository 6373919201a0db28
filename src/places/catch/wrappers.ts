// A script that only bears a runner's name, such as a project's bin/pytest that starts the real one in a container.
import {resolve} from 'node:path'
import {tolerating} from '../../system/errors.ts'
import {readBytes, withFile} from '../../system/files.ts'
import {inside} from '../../system/paths.ts'
import type {Wanted} from './protocol.ts'

/** Our flags name files and plug-ins that the runner may not find behind these. */
const LEAVES_THIS_PLACE = /\b(docker|podman|nerdctl|kubectl|ssh|vagrant|sudo|chroot|bwrap|env -[iu]|PYTHONPATH)\b/
/** A plain `exec`, and the launchers that pip, Bundler, pnpm, Hermit, Maven and Gradle write. */
const IS_THE_RUNNER = /^exec \S+ "\$@"$|sys\.exit\([\w.]+\(\)\)|Gem\.\w*bin_path|^basedir=|HERMIT_EXE|JAVA_HOME/m

/** Such a script is left to run as it is. The runner that it starts is still caught, if a hook reaches it. */
export function isWrapper({argv: [program = ''], cwd}: Pick<Wanted, 'argv' | 'cwd'>, root: string): boolean {
  const path = resolve(cwd, program)
  const text = tolerating(() => withFile(path, file => readBytes(file, 0, 16_384).toString())) ?? ''
  if (!text.startsWith('#!')) return false
  const code = text.replace(/^[ \t]{0,99}#.*/gm, '')
  return LEAVES_THIS_PLACE.test(code) || (inside(root, path) !== undefined && !IS_THE_RUNNER.test(code))
}
