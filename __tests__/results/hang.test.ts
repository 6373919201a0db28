import {expect, it} from 'vitest'
import {isHang, readStacks} from '../../src/results/hang.ts'
import {folder} from '../support/folders.ts'

it('knows a hang by its message, whether or not a stack shows its line', () => {
  const root = folder({'a_test.go': 'b.Lock()'})
  const stack = {title: 'goroutine', isTests: true, frames: [{name: 'TestA', file: `${root}/a_test.go`, line: 1}]}
  const failures = [[stack], []].map(stacks => readStacks(stacks, {cwd: root, root}))
  expect(failures.map(({message}) => message)).toEqual([
    'Stuck at a_test.go:1: b.Lock()',
    'Stuck, and no stack shows where.'
  ])
  expect(failures.map(isHang)).toEqual([true, true])
  expect(isHang({message: 'Stuck orders: 3'})).toBe(false)
})
