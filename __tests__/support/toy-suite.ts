import {existsSync, readFileSync} from 'node:fs'
import {join} from 'node:path'
import {folder} from './folders.ts'

// A test runner that Flakegate has no driver for: it takes test names as arguments, and writes report.xml.
const RUNNER = `
const fs = require('node:fs')
const plan = JSON.parse(fs.readFileSync('plan.json', 'utf8'))
const asked = process.argv.slice(2)
const earlier = fs.existsSync('ran.jsonl') ? fs.readFileSync('ran.jsonl', 'utf8').split('\\n') : []
const xml = text => text.replace(/[&<>"\\n]/g, c => '&#' + c.charCodeAt(0) + ';')
let cases = ''
for (const [name, outcomes] of Object.entries(plan)) {
  if (asked.length > 0 && !asked.includes(name)) continue
  const runs = earlier.filter(line => line === JSON.stringify(name)).length
  const outcome = outcomes[Math.min(runs, outcomes.length - 1)]
  fs.appendFileSync('ran.jsonl', JSON.stringify(name) + '\\n')
  if (outcome === '-') continue
  console.log('ran ' + name)
  const body = {P: '', S: '<skipped/>', F: '<failure message="' + xml(name) + ' went wrong">' + xml(process.env.DETAIL ?? 'at step 2') + '</failure>'}
  cases += '<testcase classname="toy" name="' + xml(name) + '" file="toy.js" line="7" time="0.5">' + body[outcome] + '</testcase>'
  if (outcome === 'F') process.exitCode = 1
}
fs.writeFileSync('report.xml', '<testsuite name="toy">' + cases + '</testsuite>')
`

/** `plan` gives each test's outcomes in turn, the last repeating: Pass, Fail, Skip, or `-` for absent. */
export function toySuite(plan, files = {}) {
  const workspace = folder({'toy.cjs': RUNNER, 'plan.json': JSON.stringify(plan), ...files})
  return {
    workspace,
    inputs: {run: 'node toy.cjs "$@"', reports: 'report.xml'},
    read: name => readFileSync(join(workspace, name), 'utf8'),
    has: name => existsSync(join(workspace, name)),
    /** How often each test ran. */
    ran() {
      const counts = {}
      const lines = this.has('ran.jsonl') ? this.read('ran.jsonl').trim().split('\n') : []
      for (const name of lines.map(line => JSON.parse(line))) counts[name] = (counts[name] ?? 0) + 1
      return counts
    }
  }
}

/** The lines of a log that a GitHub runner would obey. */
export function obeyed(log) {
  const commands = []
  let resume = ''
  for (const line of log.split(/\r\n?|\n/)) {
    const text = line.trimStart()
    if (resume) resume = text === resume ? '' : resume
    else if (text.startsWith('::stop-commands::')) resume = `::${text.slice('::stop-commands::'.length)}::`
    else if (text.startsWith('::') || text.includes('##[')) commands.push(text)
  }
  return resume ? [...commands, 'commands were never resumed'] : commands
}
