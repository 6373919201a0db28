import {mkdtempSync, rmSync, writeFileSync} from 'node:fs'
import {tmpdir} from 'node:os'
import {join} from 'node:path'
import fc from 'fast-check'
import {expect, it, onTestFinished} from 'vitest'
import {masksInFile} from '../../src/secrets/files.ts'
import {Masks} from '../../src/secrets/masks.ts'
import {folder} from '../support/folders.ts'

it("learns from a runner's events, also a value that Go sends in two", () => {
  const learned = []
  const masks = new Masks(value => learned.push(value))
  const event = (Package, Output) => `${JSON.stringify({Action: 'output', Package, Output})}\n`
  masks.learn(event('a', '::add-mask::say "hi"\n') + event('a', '::add-mask::first-'))
  masks.learn(event('b', 'other\n') + event('a', 'second\n') + event('a', 'later\n'))
  expect(learned).toEqual(['say "hi"', 'first-', 'first-second'])
})

it('learns from a line of a JSON log, and from one that only starts like it', () => {
  const learned = []
  new Masks(value => learned.push(value)).learn('{"msg":"::add-mask::plum\\"1"}\n{web} ::add-mask::pear-2\n')
  expect(learned).toEqual(['plum"1', 'pear-2'])
})

it('hides every value, however the values overlap', () => {
  const word = minLength => fc.string({unit: fc.constantFrom('x', 'y', 'é'), minLength, maxLength: 12})
  const property = fc.property(fc.array(word(2), {maxLength: 8}), fc.array(word(0)), (values, others) => {
    const masks = new Masks(() => {})
    masks.learn(values.map(value => `::add-mask::${value}\n`).join(''))
    const untouched = others.filter(other => !values.some(value => other.includes(value))).join(' ')
    const hidden = masks.hide([...others, ...values].join(''))
    return !values.some(value => hidden.includes(value)) && masks.hide(untouched) === untouched
  })
  fc.assert(property, {seed: 3, numRuns: 200})
})

const masksIn = content => masksInFile(join(folder({f: content}), 'f'))
const ENCODINGS = [
  ['UTF-8', 1, text => Buffer.from(text)],
  ['UTF-16LE', 2, text => Buffer.from(text, 'utf16le')],
  ['UTF-16BE', 2, text => Buffer.from(text, 'utf16le').swap16()]
]

it.each(ENCODINGS)('finds a mask in %s with no byte order mark and a blank line first', (_, __, encode) => {
  expect(masksIn(encode('\n<testsuite>::add-mask::plum-4471\n'))).toContain('plum-4471')
})

it.each(['::add-mask::', '##[add-mask]', '::ADD-MASK::'])('finds the value after %s in a report', command => {
  expect(masksIn(`<system-out>${command}pl&#252;m%254471</system-out>`)).toContain('plüm%4471')
})

it('finds masks in a log to which programs added in different encodings', () => {
  const [wide, narrow] = [Buffer.from('::add-mask::plum-4471\n', 'utf16le'), Buffer.from('::add-mask::pear-1234\n')]
  expect(masksIn(Buffer.concat([wide, narrow]))).toEqual(expect.arrayContaining(['plum-4471', 'pear-1234']))
  expect(masksIn(Buffer.concat([narrow, wide]))).toEqual(expect.arrayContaining(['plum-4471', 'pear-1234']))
})

it('finds a mask in a log that only starts like UTF-16', () => {
  expect(masksIn('\0a ::add-mask::plum-4471\n')).toContain('plum-4471')
})

it.each(ENCODINGS)('finds masks in XML and JSON in %s, wherever a window of the file ends', (_, width, encode) => {
  const dir = mkdtempSync(join(tmpdir(), 'masks-'))
  onTestFinished(() => rmSync(dir, {recursive: true}))
  const text = String.raw`::add-mask::a&amp;b-value&#xA; {"out":"::add-mask::c\"d-value\nmore"}`
  for (const end of [2 ** 20 - 2 ** 15, 2 ** 20]) {
    for (const back of [0, 1, 5, 11, 12, 13, 18]) {
      writeFileSync(join(dir, 'f'), encode(`${'<'.padEnd(end / width - back, '.')}${text}\n${'.'.repeat(20_000)}`))
      expect(new Set(masksInFile(join(dir, 'f')).filter(value => !/amp|more|\\/.test(value)))).toEqual(
        new Set(['a&b-value', 'c"d-value'])
      )
    }
  }
  expect(masksInFile(join(dir, 'absent'))).toEqual([])
})
