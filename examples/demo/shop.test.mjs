import assert from 'node:assert/strict'
import {existsSync, writeFileSync} from 'node:fs'
import {test} from 'node:test'

test('adds up the basket', () => {
  assert.equal(
    [3, 4, 5].reduce((total, price) => total + price),
    12
  )
})

// Flaky: it fails on a cold cache, and warms the cache as it does.
test('serves prices from the cache', () => {
  const warm = existsSync('prices.cache')
  writeFileSync('prices.cache', '')
  assert.ok(warm, 'the price cache was cold')
})

// Broken, and known to be: quarantine.yml excuses this one failure.
test('rounds half a cent up', () => {
  assert.equal((1.005).toFixed(2), '1.01', 'rounded down')
})
