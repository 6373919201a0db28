import {createHash} from 'node:crypto'
import {appendFileSync, statSync} from 'node:fs'

const PRICES = {apple: 3, pear: 4}

function log(level, message) {
  appendFileSync('shop.log', `time=${new Date().toISOString()} level=${level} msg="${message}"\n`)
}

/** A random number below 1. With SHOP_SEED, every start of the shop draws the same numbers. */
function chance() {
  const {SHOP_SEED, SHOP_DATA} = process.env
  if (!SHOP_SEED) return Math.random()
  const draws = `${SHOP_DATA}/draws`
  appendFileSync(draws, '.')
  const digest = createHash('sha256').update(`${SHOP_SEED} ${statSync(draws).size}`)
  return digest.digest()[0] / 256
}

/** The bug: one request in four comes while the cache is being refreshed, and gets no price. */
export function priceOf(item) {
  log('info', `price of ${item} requested`)
  if (chance() >= 1 / 4) return PRICES[item]
  log('error', 'price cache is being refreshed')
  return undefined
}

export const rounded = amount => amount.toFixed(2)
