import {readFileSync} from 'node:fs'
import {join} from 'node:path'
import Ajv from 'ajv'
import {describe, expect, it} from 'vitest'
import {parse} from 'yaml'
import {ENTRY_KEYS} from '../../src/quarantine/entry.ts'
import {loadQuarantine} from '../../src/quarantine/load.ts'
import {UsageError} from '../../src/system/errors.ts'
import {folder, project} from '../support/folders.ts'

const FILE = '.github/quarantine.yml'

function loadFrom(files, settings = {}) {
  const root = folder(files)
  return loadQuarantine({
    root,
    quarantine: '',
    quarantineFile: join(root, FILE),
    quarantineFileNamed: false,
    ...settings
  })
}
const fieldsOf = entries => entries.map(({source, line, ...fields}) => fields)
const read = async (content, name = FILE) => fieldsOf(await loadFrom({[name]: content}))

const CLEAN = `# Known flakes
- test: "[sig-node] évicts pods"
  when: Failed to evict
  until: 2027-03-01
  owner: "@org/node"
  issue: 94931
  reason: goes back to Pending
- pattern: olm *
  suite: fedora-*
- a bare string
`
const FIELDS = [
  {
    test: '[sig-node] évicts pods',
    when: 'Failed to evict',
    until: '2027-03-01',
    owner: '@org/node',
    issue: '94931',
    reason: 'goes back to Pending'
  },
  {pattern: 'olm *', suite: 'fedora-*'},
  {test: 'a bare string'}
]

describe('a list as people save it', () => {
  it('gives each entry its file and line', async () => {
    const lines = [2, 8, 10]
    expect(await loadFrom({[FILE]: CLEAN})).toEqual(FIELDS.map((one, at) => ({...one, source: FILE, line: lines[at]})))
  })

  it.for([
    ['a byte-order mark', `\ufeff${CLEAN}`],
    ['a byte-order mark before an entry', `\ufeff${CLEAN.replace(/.*\n/, '')}`],
    ['CRLF', CLEAN.replaceAll('\n', '\r\n')],
    ['CR', CLEAN.replaceAll('\n', '\r')],
    ['UTF-16LE', Buffer.from(`\ufeff${CLEAN}`, 'utf16le')],
    ['UTF-16BE', Buffer.from(`\ufeff${CLEAN}`, 'utf16le').swap16()],
    ['UTF-16 with no byte order mark', Buffer.from(CLEAN, 'utf16le')],
    ['Windows-1252', Buffer.from(CLEAN, 'latin1')],
    ['decomposed accents', CLEAN.normalize('NFD')],
    ['stray spaces', CLEAN.replaceAll('\n', ' \t\n').replace('pods"', 'pods "').replace('bare ', 'bare  ')],
    ['no-break spaces', CLEAN.replaceAll(' ', '\u00a0')],
    ['an indented list in a marked document', `---\n${CLEAN.replace(/^(?=.)/gm, '  ')}...\n`],
    ['a quoted issue', CLEAN.replace('94931', '"#94931"')],
    ['an issue that YAML takes for a comment', CLEAN.replace('94931', '#94931')],
    ['comments after values', CLEAN.replace(/(evict|01|string)\n/g, '$1 # why\n')],
    ['a folded reason', CLEAN.replace('goes back', '>\n    goes back\n   ')]
  ])('reads the same with %s', async ([, content]) => {
    expect(await read(content)).toEqual(FIELDS)
  })

  it('may end in .yaml or .json', async () => {
    expect(await read(CLEAN, '.github/quarantine.yaml')).toEqual(FIELDS)
    expect(await read(JSON.stringify(parse(CLEAN), null, '\t'), '.github/quarantine.json')).toEqual(FIELDS)
    expect(await read('[{"test":"a","when":null,"until":null}]')).toEqual([{test: 'a'}])
  })

  it.for(['', '# none yet\n', '[]', '---\n', 'null\n'])('may be empty: %j', async content => {
    expect(await read(content)).toEqual([])
  })

  it.for([
    ...['"2027-03-01"', '2027/03/01', '2027.3.1', '20270301', '2027-03-01T00:00:00Z', '2027-03-01 00:00'],
    ...['1 March 2027', 'Mar 1st, 2027', '01-Mar-2027']
  ])('reads the date %s', async date => {
    expect(await read(`- test: a\n  until: ${date}`)).toEqual([{test: 'a', until: '2027-03-01'}])
  })

  it.for([
    ['- test: a\n  until: 25/03/2027', {test: 'a', until: '2027-03-25'}],
    ['- test: a\n  until: 3/25/2027', {test: 'a', until: '2027-03-25'}],
    ['- test: 1.10\n  when: 404', {test: '1.10', when: '404'}],
    ['- no', {test: 'no'}],
    ['[{"test": "a\\u0000", "issue": 12.0}]', {test: 'a', issue: '12'}],
    ['- TestA #123', {test: 'TestA'}],
    ['- test: a\n  reason: like #12, but slower', {test: 'a', reason: 'like #12, but slower'}],
    ['- test: a\n  issue: https://example.com/issues/5#top', {test: 'a', issue: 'https://example.com/issues/5#top'}],
    ['- test: a\n  owner:\n  reason: ~', {test: 'a'}],
    ['- test: a\n  owner: &team x\n  reason: *team', {test: 'a', owner: 'x', reason: 'x'}]
  ])('reads %j', async ([content, fields]) => {
    expect(await read(content)).toEqual([fields])
  })
})

const MISTAKES = [
  ['- test: a\n  until: 01/02/2027', 2, 'is ambiguous. Write 2027-01-02 or 2027-02-01.'],
  ['- test: a\n  until: 2027-02-30', 2, 'Write it as YYYY-MM-DD'],
  ['- test: a\n  until: 27-03-01', 2, 'four-digit year'],
  ['- test: a\n  until: soon', 2, '"soon" is not a date'],
  ['- test: a\n  untill: 2027-03-01', 2, 'unknown key "untill". Did you mean "until"?'],
  ['- test: a\n  expires: 2027-03-01', 2, 'Did you mean "until"?'],
  ['- test: a\n  constructor: b', 2, 'The keys are test, pattern,'],
  ['- a\n- Tset: b', 2, 'Did you mean "test"?'],
  ['- a\n- test: [sig-node] evicts\n- b', 2, 'for a list. If it is text, quote it: - test: "[sig-node] evicts"'],
  ['- [sig-node] evicts', 1, 'quote it: - "[sig-node] evicts"'],
  ['- [sig-node]', 1, 'for a list'],
  ['- parser: reads commas', 1, 'for a map. If it is text, quote it: - "parser: reads commas"'],
  ['- a: b', 1, 'quote it: - "a: b"'],
  ['- rest: lists users', 1, 'quote it: - "rest: lists users"'],
  ['- test: parser: reads commas', 1, 'quote it: - test: "parser: reads commas"'],
  ['- test: a\n  when: Error: no route', 2, 'quote it: when: "Error: no route"'],
  ['- test: a\n  owner: @org/node', 2, 'quote it: owner: "@org/node"'],
  ['- pattern: *slow', 1, 'for an alias'],
  ['- pattern: * slow', 1, 'quote it: - pattern: "* slow"'],
  ['- test: &str converts', 1, 'for an anchor'],
  ['- test: !empty lists', 1, 'for a tag'],
  ['- test: renders row #2', 1, 'quote it: - test: "renders row #2"'],
  ['- test: a\n  when: error #42', 2, 'quote it: when: "error #42"'],
  ['- test: a\n  when: null', 2, 'quote it: when: "null"'],
  ['- test: a\n  when:', 2, '"when" is empty'],
  ['- test: a\n  when: " "', 2, '"when" is empty'],
  ['- test:a', 1, 'Put a space after the colon'],
  ['- test: a\n    until: 2027-03-01', 2, 'line its keys up'],
  ['- test: a\nuntil: 2027-03-01', 2, 'line its keys up'],
  ['- a\n  until: 2027-03-01', 2, 'test: '],
  ['- test: a\n- until: 2027-03-01', 2, 'names no test'],
  ['- test: a\n  pattern: b', 1, 'both "test" and "pattern"'],
  ['- test: a\n  test: b', 2, 'twice'],
  ['- test: a\n\towner: b', 2, 'Use spaces'],
  ['- "C:\\dir"', 1, 'single quotes'],
  ['- a\n- "b\n- c\n- d', 2, 'quote'],
  ['- a\n---\n- b', 2, 'more than one YAML document'],
  ['- a\n<<<<<<< HEAD\n- b\n=======\n- c\n>>>>>>> x', 2, 'merge conflict'],
  ['```yaml\n- a\n```', 1, 'code fence'],
  ['// flakes\n[{"test": "a"}]', 1, 'such comments'],
  ['[\n  {"test": "a"}\n  {"test": "b"}\n]', 3, 'Check the commas'],
  ['tests:\n  - a', 1, 'must be a list'],
  ['TestA\nTestB', 1, 'must be a list']
]

describe('a mistake', () => {
  it.for(MISTAKES)('in %j gets its line, cause and fix', async ([content, line, text]) => {
    const error = await read(content).catch(error => error)
    expect(error).toBeInstanceOf(UsageError)
    expect(error.message).toContain(`${FILE}:${line}: `)
    expect(error.message).toContain(text)
  })

  it('does not hide the next one', async () => {
    await expect(read('- tset: a\n- b\n- test: c\n  until: x')).rejects.toThrow(/:1: unknown key.*\n.*:4: "x" is not/)
  })

  it('is a missing file only where the user named it', async () => {
    expect(await loadFrom({})).toEqual([])
    await expect(loadFrom({}, {quarantineFileNamed: true})).rejects.toThrow('does not exist')
  })

  it('is to have two lists, or a folder for one', async () => {
    await expect(loadFrom({[FILE]: '- a', '.github/quarantine.yaml': '- b'})).rejects.toThrow('more than one')
    await expect(loadFrom({[`${FILE}/x`]: ''})).rejects.toThrow(`Cannot read ${FILE}`)
  })
})

describe('the inline list', () => {
  it('is literal, a name a line, after the file', async () => {
    const entries = await loadFrom({[FILE]: '- a'}, {quarantine: ' [sig] b: c #1 \r\n\r\n# why\r\nd *\r\n'})
    expect(entries.map(({test, source, line}) => [test, source, line])).toEqual([
      ['a', FILE, 1],
      ['[sig] b: c #1', 'quarantine input', 1],
      ['d *', 'quarantine input', 4]
    ])
  })

  it('takes pasted entries with their limits', async () => {
    expect(fieldsOf(await loadFrom({}, {quarantine: CLEAN}))).toEqual(FIELDS)
  })
})

describe('the JSON Schema', () => {
  const schema = JSON.parse(readFileSync(join(project, 'schemas/quarantine.schema.json'), 'utf8'))
  const valid = new Ajv({strict: false}).compile(schema)

  it('has the keys that the code has', () => {
    expect(Object.keys(schema.definitions.entry.properties)).toEqual(ENTRY_KEYS)
  })

  it('agrees with the code on every key and type of value', async () => {
    const values = ['2027-03-01', '', ' ', null, ['a'], {a: 'b'}, 20270301]
    const lists = [
      ...[parse(CLEAN), null, [], {}, [{}], [[]], [{test: 'a', pattern: 'b'}], [{test: 'a', other: 'b'}]],
      ...values.map(value => [value]),
      ...ENTRY_KEYS.flatMap(key => values.map(value => [{...(key === 'pattern' ? {} : {test: 'a'}), [key]: value}]))
    ]
    for (const list of lists) {
      const accepted = await read(JSON.stringify(list)).then(Boolean, () => false)
      expect(valid(list), JSON.stringify(list)).toBe(accepted)
    }
  })
})
