import {readdirSync, writeFileSync} from 'node:fs'
import {join} from 'node:path'
import {afterAll, expect, it} from 'vitest'
import {readDiff} from '../../src/change/read.ts'
import {TOKEN} from '../support/bundle.ts'
import {folder} from '../support/folders.ts'
import {git, startGitServer} from '../support/git-server.ts'

const remote = await startGitServer()
afterAll(remote.close)
remote.git('config', 'uploadpack.allowFilter', 'true')
remote.commit('main', {'a b.txt': 'one\ntwo\n', 'other.txt': 'old\n'})
const work = remote.clone()
git(work, 'checkout', '-qb', 'topic')
writeFileSync(join(work, 'a b.txt'), 'one\n2\n')
git(work, 'commit', '-qam', 'Fixes #3')
const head = git(work, 'rev-parse', 'HEAD')
remote.commit('main', {'other.txt': 'new\n'})
git(work, 'fetch', '-q', remote.dir, 'main:main')
git(work, 'checkout', '-qb', 'merged', 'main')
git(work, 'merge', '-q', '--no-edit', 'topic')
git(work, 'push', '-q', remote.dir, 'topic', 'merged')
remote.commit('main', {'other.txt': 'newer\n'})
const target = remote.git('rev-parse', 'main')

function cloned(...args) {
  const dir = folder()
  git(dir, 'clone', '-q', ...args, `file://${remote.dir}`, '.')
  return dir
}
const read = (cwd, url = remote.url) =>
  readDiff(
    {target, head, cwd},
    {root: cwd, env: {PATH: process.env.PATH}, scratch: folder(), remote: {url, token: TOKEN}}
  )
const EDIT = {
  before: {path: 'a b.txt', lines: ['one', 'two'], changed: [1]},
  after: {path: 'a b.txt', lines: ['one', '2'], changed: [1]}
}

it.each([
  ['a shallow merge', ['--depth=1', '--branch=merged']],
  ['a shallow head', ['--depth=1', '--branch=topic']],
  ['a full clone', ['--branch=topic']]
])("gives only the change's own edits from %s, and adds nothing to it", async (name, args) => {
  const dir = cloned(...args)
  const before = readdirSync(join(dir, '.git'), {recursive: true})
  const {files, messages} = await read(dir)
  expect(files).toEqual([EDIT])
  expect(messages.includes('Fixes #3')).toBe(name !== 'a shallow merge')
  expect(readdirSync(join(dir, '.git'), {recursive: true})).toEqual(before)
})

it("asks the checkout's own origin too, and says so if neither has the base", async () => {
  const dir = cloned('--depth=1', '--branch=merged')
  const elsewhere = remote.url.replace('r.git', 'other.git')
  expect((await read(dir, elsewhere)).files).toEqual([EDIT])
  git(dir, 'remote', 'remove', 'origin')
  await expect(read(dir, elsewhere)).rejects.toThrow('not found')
  expect(await read(folder())).toBeUndefined()
})
