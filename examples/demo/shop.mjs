import {appendFileSync, existsSync, writeFileSync} from 'node:fs'

const PRICES = {apple: 3, pear: 4}
// It stands for a server that the script starts, which warms up once.
const CACHE = `${process.env.SHOP_DATA}/prices.cache`

function log(level, message) {
  appendFileSync('shop.log', `time=${new Date().toISOString()} level=${level} msg="${message}"\n`)
}

/** The bug: the first request finds the cache cold, and gets no price. */
export function priceOf(item) {
  log('info', `price of ${item} requested`)
  if (existsSync(CACHE)) return PRICES[item]
  log('error', 'price cache is still warming up')
  writeFileSync(CACHE, '')
  return undefined
}

export const rounded = amount => amount.toFixed(2)
