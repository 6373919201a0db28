// Small reports, written inline, and short ways to state what was read from them.
import {writeFileSync} from 'node:fs'
import {join} from 'node:path'
import {describeProblem} from '../../src/report/problems.ts'
import {readReport} from '../../src/runners/reports.ts'
import {folder} from '../support/folders.ts'

/** `content` may be a function of the folder that it is put in, beside `files`. */
export async function read(content, {files = {}, ...options} = {}) {
  const dir = folder(files)
  const path = join(dir, 'report.xml')
  writeFileSync(path, typeof content === 'function' ? content(dir) : content)
  return readReport(path, {cwd: dir, root: dir, ...options})
}

/** Such as `['C::a passed', 'C::b failed passed']`. */
export const outline = report => report.cases.map(({id, attempts}) => [id, ...attempts.map(a => a.status)].join(' '))

export const problems = report => report.problems.map(problem => `${problem.kind}: ${describeProblem(problem)}`)

export const suite = (body, attributes = '') => `<testsuite name="S" ${attributes}>${body}</testsuite>`

export const testcase = (name, body = '', attributes = 'classname="C"') =>
  `<testcase name="${name}" ${attributes}>${body}</testcase>`

export const FAILURE = '<failure message="no"/>'
