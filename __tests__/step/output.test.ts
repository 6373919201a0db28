import fc from 'fast-check'
import {expect, it} from 'vitest'
import {Masks} from '../../src/secrets/masks.ts'
import {Output} from '../../src/step/output.ts'

function open(translate) {
  const seen = {shown: '', kept: '', masked: []}
  const screen = {show: text => (seen.shown += text), mask: value => seen.masked.push(value), end() {}}
  return {
    seen,
    output: new Output({screen, masks: new Masks(screen.mask), keep: text => (seen.kept += text), translate})
  }
}

it('masks a value wherever the chunks break', () => {
  const text = 'a\n  ::add-mask::s3cr3t%25x%0Asecond\nuse s3cr3t%x, then second\n##[add-mask]other\nother'
  const cuts = fc.uniqueArray(fc.nat(text.length), {maxLength: 12})
  fc.assert(
    fc.property(cuts, at => {
      const {seen, output} = open()
      const ends = [...at.sort((a, b) => a - b), text.length]
      for (const [index, end] of ends.entries()) output.write(text.slice(ends[index - 1] ?? 0, end), 'stdout')
      output.end()
      expect(seen.shown).toBe('a\n  (a value was masked)\nuse ***, then ***\n(a value was masked)\n***')
      expect(seen.kept).toBe(seen.shown)
      expect(seen.masked).toEqual(['s3cr3t%x\nsecond', 's3cr3t%x', 'second', 'other'])
    }),
    {seed: 7, numRuns: 500}
  )
})

it('shows progress dots before their line ends', () => {
  const {seen, output} = open()
  output.write('•••', 'stdout')
  expect(seen.shown).toBe('•••')
})

it('translates whole lines of standard output only', () => {
  const {seen, output} = open(line => (line === 'drop' ? undefined : line.toUpperCase()))
  for (const chunk of ['on', 'e\ndrop\ntw', 'o']) output.write(chunk, 'stdout')
  output.write('error\n', 'stderr')
  output.end()
  expect(seen.shown).toBe('ONE\nerror\nTWO\n')
})

it('gives the last megabyte without colours', () => {
  const {output} = open()
  for (let index = 0; index < 50; index++) output.write(`${'x'.repeat(99_999)}\n`, 'stdout')
  output.write('\u001b[31mend\u001b[0m\n', 'stderr')
  const tail = output.end()
  expect([tail.slice(-6), tail.length > 1_000_000, tail.length <= 2 ** 20]).toEqual(['x\nend\n', true, true])
})

it('learns a mask from a line that the translation drops', () => {
  const {seen, output} = open(line => (line.includes('passed') ? undefined : line))
  output.write('{"Test":"passed","Output":"::add-mask::s3cr3t\\n"}\nuse s3cr3t\n', 'stdout')
  expect(seen.shown).toBe('use ***\n')
})
