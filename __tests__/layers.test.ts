import {readdirSync, readFileSync} from 'node:fs'
import {dirname, join, relative, sep} from 'node:path'
import {expect, it} from 'vitest'
import {project} from './support/folders.ts'

const src = join(project, 'src')
const files = readdirSync(src, {recursive: true}).filter(name => name.endsWith('.ts'))
const folderOf = path => path.split(sep)[0]
const importsOf = file => [
  ...readFileSync(join(src, file), 'utf8').matchAll(/(?:from |import\()'(?:inline:)?([^']+)'/g)
]

it('imports only downwards in the table of docs/architecture.md', () => {
  const rows = readFileSync(join(project, 'docs/architecture.md'), 'utf8').match(/^\| `\w+\/`[^|]*/gm)
  const rank = folder => rows.findIndex(row => row.includes(`\`${folder}/\``))
  expect(readdirSync(src).filter(folder => rank(folder) < 0)).toEqual([])
  const upwards = files.flatMap(file =>
    importsOf(file)
      .filter(([, target]) => target.startsWith('.') && !target.endsWith('package.json'))
      .map(([, target]) => relative(src, join(src, dirname(file), target)))
      .filter(target => folderOf(target) !== folderOf(file) && rank(folderOf(target)) <= rank(folderOf(file)))
      .map(target => `${file} imports ${target}`)
  )
  expect(upwards).toEqual([])
})

it("keeps GitHub's toolkit to the action's side", () => {
  const users = files.filter(file => importsOf(file).some(([, target]) => target.startsWith('@actions/')))
  expect([...new Set(users.map(folderOf))].sort()).toEqual(['action', 'github'])
})
