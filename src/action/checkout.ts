// Where the repository is. With `path:`, actions/checkout puts it below the workspace.
import {existsSync} from 'node:fs'
import {dirname, join, resolve} from 'node:path'
import {globSync} from 'tinyglobby'
import {tryReadText} from '../system/files.ts'
import {ancestors, inside} from '../system/paths.ts'
import {escapeRegExp} from '../system/text.ts'

/** As deep as `go/src/github.com/OWNER/NAME`. */
const MOST_LEVELS = 5

/** The checkout that holds `cwd`; or else that of `repository`, or the only one; or else the workspace. */
export function findRoot(workspace: string, cwd: string, repository = ''): string {
  const above = [...ancestors(cwd).filter(folder => inside(workspace, folder)), workspace]
  // Without git, actions/checkout unpacks an archive, which has the workflow but no .git.
  const around = above.findLast(folder => ['.git', '.github/workflows'].some(name => existsSync(join(folder, name))))
  if (around) return around
  const search = {
    cwd: workspace,
    deep: MOST_LEVELS,
    onlyFiles: false,
    followSymbolicLinks: false,
    ignore: '**/node_modules'
  }
  const found = globSync('**/.git', search).map(path => dirname(resolve(workspace, path)))
  const all = found.filter(folder => !found.some(outer => inside(outer, folder))).sort()
  const origin = new RegExp(`url = .{0,500}[/:]${escapeRegExp(repository)}(\\.git)?$`, 'im')
  const own = all.find(folder => origin.test(tryReadText(join(folder, '.git', 'config')) ?? ''))
  return own ?? (all.length === 1 ? all[0] : undefined) ?? workspace
}

/** A path from the repository's root. One that was written from the workspace, such as `app/list.yml`, works too. */
export function pathInCheckout(workspace: string, root: string, path: string): string {
  const [own, other] = [resolve(root, path), resolve(workspace, path)]
  return !existsSync(own) && (existsSync(other) || inside(root, other)) ? other : own
}
