// A script that only bears a runner's name, such as a project's bin/pytest that starts the real one in a container.
import {tryReadHead} from '../../system/files.ts'
import {inside} from '../../system/paths.ts'

/** Our flags name files and plug-ins that the runner may not find behind these. */
const LEAVES_THIS_PLACE = /\b(docker|podman|nerdctl|kubectl|ssh|vagrant|sudo|chroot|bwrap|env -[iu]|PYTHONPATH)\b/
/** A plain `exec`, and the launchers that pip, Bundler, pnpm, Hermit, Maven and Gradle write. */
const IS_THE_RUNNER = /^exec \S+ "\$@"$|sys\.exit\([\w.]+\(\)\)|Gem\.\w*bin_path|^basedir=|HERMIT_EXE|JAVA_HOME/m

/** Such a script is left to run as it is. The runner that it starts is still caught, if a hook reaches it. */
export function isWrapper(path: string, root: string): boolean {
  const code = codeOf(path)
  return (
    code !== undefined && (leavesThisPlace(path) || (inside(root, path) !== undefined && !IS_THE_RUNNER.test(code)))
  )
}

export function leavesThisPlace(path: string): boolean {
  return LEAVES_THIS_PLACE.test(codeOf(path) ?? '')
}

/** The start of a script, without comments. Undefined for any other file. */
function codeOf(path: string): string | undefined {
  const text = tryReadHead(path, 16_384)
  return text?.startsWith('#!') ? text.replace(/^[ \t]{0,99}#.*/gm, '') : undefined
}
