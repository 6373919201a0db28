import {expect, test} from 'vitest'
import {inside} from '../../src/system/paths.ts'

test.each([
  ['/repo', '/repo/a/b.xml', 'a/b.xml'],
  ['/repo/', '/repo/a', 'a'],
  ['/', '/a', 'a'],
  ['/repo', '/repo', ''],
  ['/repo', '/repo/.github/a', '.github/a'],
  ['/repo', '/repo//a/./b/', 'a/b'],
  ['/repo', '/repo/..a', '..a'],
  ['/repo', '/repository/a', undefined],
  ['/repo', '/repo/a/../../etc', undefined],
  ['/repo', '/repo/..', undefined]
])('in %s, %s is %s', (folder, path, expected) => {
  expect(inside(folder, path)).toBe(expected)
})
