import {afterAll, expect, test} from 'vitest'
import {overflowOf, startBrowser} from '../support/browser.ts'
import {runCli} from '../support/bundle.ts'
import {folder} from '../support/folders.ts'
import {git} from '../support/git-server.ts'
import {DAY, recordingOf as run, times, written} from '../support/recordings.ts'

const HOSTILE = `</script><img src=x onerror=alert(1)>"'${'w'.repeat(200)}`
const ago = days => Date.now() - days * DAY
const dayAt = days => new Date(ago(days)).toISOString().slice(0, 10)
const refused = (name, seconds) => ({name, seconds, message: `dial tcp 10.0.0.${seconds}:443: refused`})

async function dashboardOf(recordings, list = '') {
  const dir = folder({'.flakegate/flakes.json': written(undefined, recordings), '.github/quarantine.yml': list})
  git(dir, 'init')
  git(dir, 'add', '.github')
  git(dir, 'commit', '--message', 'Quarantine', '--date', new Date(ago(12)).toISOString())
  const {code, stdout, log} = await runCli(dir, ['dashboard'])
  expect(code, log).toBe(0)
  return stdout.trim()
}

const browser = await startBrowser()
afterAll(browser.close)
const file = await dashboardOf(
  [
    run({flaky: ['mended'], at: ago(20)}),
    ...times(60, () => run({passed: ['mended'], at: ago(10)})),
    run({flaky: [refused('slow', 200), refused('often', 1)], at: ago(5), result: {artifacts: [{name: 'e', id: 5}]}}),
    run({flaky: [refused('often', 2), {name: HOSTILE, message: HOSTILE}], label: HOSTILE, at: ago(4)}),
    ...times(2, () => run({failed: ['dead'], at: ago(3)})),
    run({flaky: times(40, index => ({name: `minor ${index}`, seconds: 0.1, message: `way ${index}`})), at: ago(2)})
  ],
  JSON.stringify(
    [
      {test: 'mended', owner: '@org/db', issue: 12},
      {test: 'slow', until: dayAt(-3), owner: HOSTILE, reason: HOSTILE, issue: 'https://example.com/"><b>'},
      {test: 'dead', until: dayAt(2)}
    ],
    null,
    1
  )
)
const names = page => page.locator('.test:visible .name > span').allTextContents()

test('it ranks tests by cost, with a strip of their days', async () => {
  const {page} = await browser.open(file)
  expect((await names(page)).slice(0, 3)).toEqual(['slow', 'dead', 'often'])
  const strips = await page.locator('.strip').evaluateAll(all => all.slice(1, 3).map(strip => strip.ariaLabel))
  expect(strips).toEqual([
    'Of the last 30 days, it flaked on 0 days and failed on 1 day',
    'Of the last 30 days, it flaked on 2 days and failed on 0 days'
  ])
  expect(await page.locator('.chart title').allTextContents()).toContain(`${dayAt(10)}: 0 of 60 runs`)
  expect(await page.locator('.cause summary').first().innerText()).toMatch(/^2 tests, 3 times: dial tcp/)
})

test('it shows the quarantine list, and what can be released', async () => {
  const {page} = await browser.open(file)
  const rows = await page.locator('#quarantine tbody tr').allInnerTexts()
  expect(rows.map(row => row.replace(/\s+/g, ' '))).toEqual([
    expect.stringMatching(/^dead expired nobody 12 days \S+ 2 days ago/),
    expect.stringMatching(/^slow .* expiring .* in 3 days/),
    expect.stringMatching(/^mended recovered @org\/db 12 days never #12/)
  ])
  expect(await page.getByRole('link', {name: '#12'}).getAttribute('href')).toBe('https://github.com/o/r/issues/12')
  expect(await page.locator('#release pre').allTextContents()).toEqual(['flakegate quarantine remove mended'])
})

test('the keyboard finds, filters, orders and opens tests', async () => {
  const {page, problems} = await browser.open(file)
  const {keyboard} = page
  expect(await page.getByRole('status').innerText()).toBe('25 of 45 shown')
  await page.getByLabel('Find').focus()
  await keyboard.type('DIAL refused')
  expect(await names(page)).toEqual(['slow', 'often'])
  for (const key of ['Tab', 'Tab', 'ArrowDown', 'ArrowDown']) await keyboard.press(key)
  expect(await names(page)).toEqual(['often', 'slow'])
  for (const key of ['Tab', 'Enter']) await keyboard.press(key)
  expect(await page.getByRole('link', {name: 'evidence'}).getAttribute('href')).toMatch(/\/artifacts\/5$/)

  await page.getByLabel('Find').fill('')
  await page.getByLabel('State').selectOption('broken')
  expect(await names(page)).toEqual(['dead'])
  await page.locator('.cause summary').first().press('Enter')
  await page.getByRole('link', {name: 'pkg::slow'}).first().press('Enter')
  await page.locator('.test[open] > summary:focus', {hasText: 'slow'}).waitFor()
  expect(problems).toEqual([])
})

test.each([{}, {dark: true}, {narrow: true}])("users' text stays text, and the page fits: %j", async options => {
  const {page, problems} = await browser.open(file, options)
  await page.getByRole('button', {name: 'Show all'}).click()
  await page.locator('details').evaluateAll(all => all.map(details => details.setAttribute('open', '')))
  expect(await names(page)).toContain(HOSTILE)
  expect([await page.locator('img, b').count(), await overflowOf(page), problems]).toEqual([0, 0, []])
  const background = await page.evaluate(() => getComputedStyle(document.body).backgroundColor)
  expect(background === 'rgb(255, 255, 255)').toBe(!options.dark)
})

test('an empty history gives a page that says so', async () => {
  const {page, problems} = await browser.open(await dashboardOf([]))
  expect(await page.locator('main').innerText()).toMatch(/No run is recorded yet.*No test has failed or flaked/s)
  expect(problems).toEqual([])
})

test('a year of a thousand tests is charted by week, and can be searched', async () => {
  const year = times(250, index => run({flaky: times(4, part => `spec ${index * 4 + part}`), at: ago(index * 1.4)}))
  const {page, problems} = await browser.open(await dashboardOf(year))
  const bars = await page.locator('.chart title').allTextContents()
  expect(bars.length).toBeLessThanOrEqual(53)
  expect(bars.reduce((runs, bar) => runs + Number(/of (\d+) run/.exec(bar)[1]), 0)).toBe(250)
  await page.getByLabel('Find').fill('999')
  expect([await names(page), problems]).toEqual([['spec 999'], []])
})
