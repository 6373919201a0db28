import {chmodSync, readdirSync, readFileSync, statSync, symlinkSync, writeFileSync} from 'node:fs'
import {join, relative} from 'node:path'
import {expect, it} from 'vitest'
import {replaceFile} from '../../src/system/files.ts'
import {findFiles, projectFiles} from '../../src/system/glob.ts'
import {LineSplitter, readLines} from '../../src/system/lines.ts'
import {folder} from '../support/folders.ts'

it('replaces a file whole or not at all, and keeps its mode', () => {
  const dir = folder({a: 'old'})
  const path = join(dir, 'a')
  chmodSync(path, 0o600)
  const {mode} = statSync(path)
  const breakOff = fd => {
    writeFileSync(fd, 'half')
    throw new Error('full')
  }
  expect(() => replaceFile(path, breakOff)).toThrow('full')
  expect([readdirSync(dir), readFileSync(path, 'utf8')]).toEqual([['a'], 'old'])
  replaceFile(path, 'new')
  expect([readdirSync(dir), readFileSync(path, 'utf8'), statSync(path).mode]).toEqual([['a'], 'new', mode])
})

it('ends a line only at a line feed', () => {
  const splitter = new LineSplitter()
  expect(['a\rb', '\u2028c\n\nd', 'e'].flatMap(piece => splitter.push(piece))).toEqual(['a\rb\u2028c', ''])
  expect(splitter.rest).toBe('de')
})

it('reads lines across chunks, with their offsets', () => {
  const long = 'é'.repeat(1_500_000)
  const lines = [...readLines(join(folder({log: `x\n${long}\n${long}\ncut`}), 'log'), 2)]
  expect(lines.map(({text, end, ended}) => [text === long || text, end, ended])).toEqual([
    [true, 3_000_003, true],
    [true, 6_000_004, true],
    ['cut', 6_000_007, false]
  ])
})

it('follows no link out of the searched folder to one above it', async () => {
  const dir = folder({'build/a.xml': '', 'pom.xml': ''})
  symlinkSync(dir, join(dir, 'build/source'), 'junction')
  expect((await findFiles(['build/**/*.xml'], dir)).paths).toEqual([join(dir, 'build/a.xml')])
})

it("finds a project's own files, in a folder of any name", async () => {
  const names = ['a.py', 'b/c.py', 'b/target/d.py', 'venv/site-packages/e.py', 'node_modules/f.py', '.git/g.py']
  const dir = join(folder(Object.fromEntries(names.map(name => [`it's [a] $(x)/${name}`, '']))), "it's [a] $(x)")
  symlinkSync(folder({'h.py': ''}), join(dir, 'linked'), 'junction')
  const found = await projectFiles(dir, ['**/*.py', '!**/target'])
  expect(found.map(path => relative(dir, path))).toEqual(['a.py', join('b', 'c.py')])
})
