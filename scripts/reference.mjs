// Writes the input and output tables of docs/reference.md from action.yml. With --check, fails if they differ.
import {readFileSync, writeFileSync} from 'node:fs'
import {parse} from 'yaml'

const PAGE = 'docs/reference.md'
const {inputs, outputs} = parse(readFileSync('action.yml', 'utf8'))
const row = cells => `| ${cells.map(cell => cell.replaceAll('|', '\\|')).join(' | ')} |`
const table = (head, rows) => [row(head), `|${'---|'.repeat(head.length)}`, ...rows.map(row)].join('\n')
const tables = {
  inputs: table(
    ['Input', 'Default', 'Meaning'],
    Object.entries(inputs).map(([name, input]) => [
      `\`${name}\``,
      input.default ? `\`${input.default}\`` : '',
      input.description
    ])
  ),
  outputs: table(
    ['Output', 'Meaning'],
    Object.entries(outputs).map(([name, output]) => [`\`${name}\``, output.description])
  )
}

const page = readFileSync(PAGE, 'utf8')
let updated = page
for (const [name, text] of Object.entries(tables)) {
  const between = new RegExp(`(<!-- ${name}: generated from action.yml -->\n)[^]*?(<!-- end -->)`)
  if (!between.test(updated)) throw new Error(`${PAGE} has lost the markers around its ${name} table.`)
  updated = updated.replace(between, (_, open, close) => `${open}${text}\n${close}`)
}

if (!process.argv.includes('--check')) writeFileSync(PAGE, updated)
else if (updated !== page) {
  console.error(`${PAGE} does not match action.yml. Run \`npm run docs\`.`)
  process.exit(1)
}
