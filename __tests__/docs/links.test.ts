import {existsSync, readdirSync, readFileSync} from 'node:fs'
import {dirname, join} from 'node:path'
import {expect, it} from 'vitest'
import {project} from '../support/folders.ts'

const pagesIn = (folder, options) =>
  readdirSync(join(project, folder), options).flatMap(name => (name.endsWith('.md') ? join(folder, name) : []))
const proseOf = page => readFileSync(join(project, page), 'utf8').replace(/^```[\s\S]*?^```/gm, '')
const anchorsOf = page =>
  [...proseOf(page).matchAll(/^#+ (.+)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-')
  )

const pages = [...pagesIn('.'), ...pagesIn('docs', {recursive: true}), ...pagesIn('examples/operator')]
const links = pages.flatMap(page =>
  [...proseOf(page).matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)].map(([, path, anchor]) => ({
    page,
    target: path ? join(dirname(page), path) : page,
    anchor
  }))
)

it('links only to files and headings that exist', () => {
  const isBroken = ({target, anchor}) =>
    !existsSync(join(project, target)) || (anchor !== '' && !anchorsOf(target).includes(anchor))
  expect(links.filter(isBroken)).toEqual([])
})

it('links to every page of the manual from another', () => {
  const linked = new Set(links.filter(({page, target}) => page !== target).map(({target}) => target))
  expect(pagesIn('docs', {recursive: true}).filter(page => !linked.has(page))).toEqual([])
})
