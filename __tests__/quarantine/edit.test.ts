import fc from 'fast-check'
import {describe, expect, it} from 'vitest'
import {addEntry, removeEntry, updateEntry} from '../../src/quarantine/edit.ts'
import {normalise} from '../../src/quarantine/names.ts'
import {parseList} from '../../src/quarantine/parse.ts'

const LIST = `# Known flakes

- test: a   # slow
  issue: #12
# about b
-
  test: 'b'
  reason: |
    two
    lines

- c # bare
# the end
`

describe('adding', () => {
  it.for([
    [LIST, LIST.replace('# the end', '- test: "[x] y"\n# the end')],
    ['', '- test: "[x] y"\n'],
    ['# none', '# none\n- test: "[x] y"\n'],
    ['# none\n[]\n', '# none\n- test: "[x] y"\n'],
    ['- a', '- a\n- test: "[x] y"'],
    ['---\r\n  - a\r\n', '---\r\n  - a\r\n  - test: "[x] y"\r\n'],
    ['[\n    "a"\n]\n', '[\n    "a",\n    {"test": "[x] y"}\n]\n']
  ])('leaves the rest of %j as it is', ([before, after]) => {
    expect(addEntry(before, 'q.yml', {test: '[x] y'})).toBe(after)
  })

  it('keeps JSON as JSON', () => {
    const text = addEntry(addEntry('', 'q.json', {test: 'a', issue: '5'}), 'q.json', {test: 'b', until: '2027-03-01'})
    expect(JSON.parse(text)).toEqual([
      {test: 'a', issue: 5},
      {test: 'b', until: '2027-03-01'}
    ])
    expect(JSON.parse(removeEntry(text, 'q.json', 0))).toEqual([{test: 'b', until: '2027-03-01'}])
    expect(JSON.parse(removeEntry(removeEntry(text, 'q.json', 1), 'q.json', 0))).toEqual([])
  })

  it('writes any text so that it reads back, and removing it restores the file', () => {
    const units = ['binary', fc.constantFrom(...'"\'\\#:-[]{}*&!@ a\u0085\u007f')]
    const text = fc
      .oneof(...units.map(unit => fc.string({unit})))
      .map(normalise)
      .filter(Boolean)
    const property = fc.property(text, text, (test, when) => {
      const added = addEntry(LIST, 'q.yml', {test, when})
      expect(parseList(added, 'q.yml').items[3].entry).toMatchObject({test, when})
      expect(removeEntry(added, 'q.yml', 3)).toBe(LIST)
    })
    fc.assert(property, {seed: 6, numRuns: 150})
  })
})

describe('removing', () => {
  it.for([
    [0, '- test: a   # slow\n  issue: #12\n'],
    [1, "-\n  test: 'b'\n  reason: |\n    two\n    lines\n"],
    [2, '- c # bare\n']
  ])("entry %i takes its own lines and no other's", ([index, lines]) => {
    expect(removeEntry(LIST, 'q.yml', index)).toBe(LIST.replace(lines, ''))
  })

  it('refuses to take an anchor from under another entry', () => {
    const list = '- test: a\n  owner: &team x\n- test: b\n  owner: *team\n'
    expect(() => removeEntry(list, 'q.yml', 0)).toThrow('Edit the file by hand')
  })
})

describe('changing', () => {
  it.for([
    [0, {issue: '13', until: '2027-03-01'}, '  issue: #12\n', '  issue: 13\n  until: 2027-03-01\n'],
    [1, {reason: 'one'}, '|\n    two\n    lines\n', '"one"\n'],
    [2, {owner: '@me'}, '- c # bare\n', '- test: "c" # bare\n  owner: "@me"\n']
  ])('entry %i keeps its place and comments', ([index, fields, before, after]) => {
    expect(updateEntry(LIST, 'q.yml', index, fields)).toBe(LIST.replace(before, after))
  })
})
