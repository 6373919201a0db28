import {symlinkSync} from 'node:fs'
import {join, relative} from 'node:path'
import {expect, test} from 'vitest'
import {explainUnmatched, findReports} from '../../src/junit/find.ts'
import {describeProblem} from '../../src/report/problems.ts'
import {folder} from '../support/folders.ts'

const REPORT = '<?xml version="1.0"?>\n<testsuites/>'
const NAMES = [
  'a.xml',
  '.out/b.xml',
  'é x/c.xml',
  'r (1)/[id].xml',
  'sub/deep/d.xml',
  'node_modules/m/e.xml',
  'sub/node_modules/f.xml'
]
const cwd = folder({...Object.fromEntries(NAMES.map(name => [name, REPORT])), 'sub/notes.txt': ''})
const found = async (globs, from = cwd) =>
  (await findReports(globs, from)).paths.map(path => relative(cwd, path).replaceAll('\\', '/'))

test.each([
  [['**/*.xml'], ['.out/b.xml', 'a.xml', 'r (1)/[id].xml', 'sub/deep/d.xml', 'é x/c.xml']],
  [['*.xml', './a.xml', 'sub/../a.xml', join(cwd, 'a.xml')], ['a.xml']],
  [['*/*.xml'], ['.out/b.xml', 'r (1)/[id].xml', 'é x/c.xml']],
  [['r (1)/[id].xml'], ['r (1)/[id].xml']],
  [['r (1)/*.xml'], ['r (1)/[id].xml']],
  [['{a,sub/deep/d}.xml'], ['a.xml', 'sub/deep/d.xml']],
  [['[a-c].x?l'], ['a.xml']],
  [['sub'], ['sub/deep/d.xml']],
  [['s*/'], ['sub/deep/d.xml']],
  [['node_modules/**/*.xml'], ['node_modules/m/e.xml']],
  [['**/node_modules/**/*.xml'], ['node_modules/m/e.xml', 'sub/node_modules/f.xml']],
  [['!sub', '**/*.xml', '!**/[bc].xml', '!r (1)/[id].xml'], ['a.xml']],
  [['sub/**/*.xml', 'a.xml', '!**/deep/'], ['a.xml']]
])('%j finds %j', async (globs, names) => expect(await found(globs)).toEqual(names))

test('globs may lead out of a folder whose own name looks like a glob', async () => {
  expect(await found(['*.xml', '../sub/**/*.xml'], join(cwd, 'r (1)'))).toEqual(['r (1)/[id].xml', 'sub/deep/d.xml'])
})

test('links are followed, loops are not, and a linked file counts once', async () => {
  const dir = folder({'real/a.xml': REPORT})
  const outside = folder({'b.xml': REPORT})
  symlinkSync(join(dir, 'real'), join(dir, 'alias'), 'junction')
  symlinkSync(dir, join(dir, 'real/loop'), 'junction')
  symlinkSync(outside, join(dir, 'bazel-testlogs'), 'junction')
  expect((await findReports(['**/*.xml'], dir)).paths).toEqual([
    join(dir, 'bazel-testlogs/b.xml'),
    join(dir, 'real/a.xml')
  ])
})

test('each glob that gives nothing is named', async () => {
  const {unmatched} = await findReports(['a.xml', '*.xml', 'b.xml', 'no/*.xml', 'sub/**/*.xml', '!sub'], cwd)
  expect(unmatched).toEqual(['b.xml', 'no/*.xml', 'sub/**/*.xml'])
})

test('a glob that matches nothing says where it looked and what lies nearby', async () => {
  const dir = folder({'out/junit.xml': REPORT, 'pom.xml': '<project/>', 'node_modules/a.xml': REPORT})
  const problem = await explainUnmatched('reports/*.xml', dir)
  expect(problem.kind).toBe('no-report')
  expect(describeProblem(problem)).toContain(
    `"reports/*.xml". Looked in ${join(dir, 'reports')}, which does not exist. Reports nearby: out/junit.xml.`
  )
  expect(describeProblem(await explainUnmatched('junit.xml', folder()))).toContain('No JUnit report lies nearby')
  expect(describeProblem(await explainUnmatched('out/*.xml', dir))).toContain('a `!` line excludes')
})

test('a link is followed inside a linked folder whose name starts like its target', async () => {
  const [dir, outside] = [folder(), folder({'out/a.xml': REPORT, 'out2/b.xml': REPORT})]
  symlinkSync(join(outside, 'out'), join(dir, 'first'), 'junction')
  symlinkSync(join(outside, 'out2'), join(outside, 'out/second'), 'junction')
  expect((await findReports(['**/*.xml'], dir)).paths).toEqual([
    join(dir, 'first/a.xml'),
    join(dir, 'first/second/b.xml')
  ])
})
