import {readFileSync, statSync} from 'node:fs'
import {join} from 'node:path'
import fc from 'fast-check'
import {expect, it} from 'vitest'
import {openConsole} from '../../../src/evidence/console.ts'
import {allot} from '../../../src/evidence/files/budget.ts'
import {copyExcerpt} from '../../../src/evidence/files/excerpt.ts'
import {portablePath} from '../../../src/evidence/files/folder.ts'
import {withFile} from '../../../src/system/files.ts'
import {folder} from '../../support/folders.ts'

function excerpt(text, limit, failures) {
  let kept = ''
  const write = bytes => (kept += bytes)
  const lost = withFile(join(folder({log: text}), 'log'), fd =>
    copyExcerpt(fd, {size: text.length, limit, failures}, write)
  )
  return {kept, lost, lines: kept.trimEnd().split('\n')}
}
const numbered = (count, line) => Array.from({length: count}, (_, number) => `${line(number)}\n`).join('')

it('keeps the start and the end of a file, in whole lines, and says what it left out', () => {
  const text = numbered(10_000, number => `line ${number} end`)
  const {kept, lost, lines} = excerpt(text, 5000)
  expect(Buffer.byteLength(kept)).toBeLessThanOrEqual(5000)
  expect([lines[0], lines.at(-1)]).toEqual(['line 0 end', 'line 9999 end'])
  expect(lines.filter(line => !/^line \d+ end$/.test(line))).toEqual([`… [flakegate: ${lost} bytes left out]`])
  expect(excerpt(text, text.length)).toMatchObject({kept: text, lost: 0})
})

it('keeps the lines nearest each failure where lines have times', () => {
  const text = numbered(50_000, second => `${new Date(second * 1000 + 1e12).toISOString()} at ${second}`)
  const failures = [10_000, 30_000].map(second => ({from: 0, to: second * 1000 + 1e12}))
  const {kept, lines} = excerpt(text, 40_000, failures)
  const seconds = lines.flatMap(line => / at (\d+)$/.exec(line)?.[1] ?? []).map(Number)
  expect(Buffer.byteLength(kept)).toBeLessThanOrEqual(40_000)
  expect(seconds).toEqual(expect.arrayContaining([9600, 10_000, 10_020, 29_600, 30_000, 30_020]))
  expect(seconds.filter(second => Math.min(Math.abs(second - 10_000), Math.abs(second - 30_000)) > 600)).toEqual([])
})

it.each([5, 200])('bounds a console on disk, and counts all that it dropped (%i)', async width => {
  const path = join(folder(), 'console.log')
  const events = []
  const file = openConsole(() => path, 10_000, {
    onGrowth() {},
    onCut: () => events.push('cut'),
    onError: error => events.push(error)
  })
  let largest = 0
  for (let number = 0; number < 5000; number++) {
    file.write(`\x1b[32mline\x1b[0m ${`${number}`.padStart(width)}\n`)
    largest = Math.max(largest, statSync(path).size)
  }
  await file.close()
  const text = readFileSync(path, 'utf8')
  const [mark, lost] = /… \[flakegate: (\d+) bytes left out\]\n/.exec(text)
  expect(largest).toBeLessThanOrEqual(20_000)
  expect(text).toMatch(/^line +0\n[^…]*…[^…]*line +4999\n$/)
  expect(text.length - mark.length + Number(lost)).toBe(5000 * (width + 6))
  expect(events).toEqual(['cut'])
})

it('shares a budget: small files whole, large ones by weight, and never more than there is', () => {
  const claims = [1e6, 100, 1e6].map((size, index) => ({size, weight: index === 0 ? 3 : 1}))
  const [heavy, small, light] = allot(claims, 100_000)
  expect(small).toBe(100)
  expect(heavy + small + light).toBe(100_000)
  expect(heavy).toBeGreaterThan(2.5 * light)
  const crowd = allot([{size: 1e6, weight: 16}, ...Array(1000).fill({size: 1000, weight: 1})], 100_000)
  expect(crowd[0]).toBeGreaterThanOrEqual(50_000)
  expect([crowd[1], crowd.at(-1)]).toEqual([1000, 0])
  const claim = fc.record({size: fc.nat(100_000), weight: fc.constantFrom(1, 4, 16)})
  const within = (some, budget) => {
    const shares = allot(some, budget)
    return (
      shares.reduce((a, b) => a + b, 0) <= budget && shares.every((share, at) => share >= 0 && share <= some[at].size)
    )
  }
  fc.assert(fc.property(fc.array(claim), fc.nat(300_000), within), {seed: 1})
})

it('makes paths that GitHub and Windows accept', () => {
  expect(portablePath('logs/12:30 "a"?<b>|*\n\\.log')).toBe('logs/12_30 _a___b_____.log')
  expect(portablePath('/a/../nul.txt/end.')).toBe('a/._/nul_.txt/end_')
  expect(Buffer.byteLength(portablePath('語'.repeat(200)))).toBeLessThanOrEqual(255)
})
