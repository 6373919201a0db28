// A real browser reads the dashboard. SCREENSHOTS names a folder for pictures.
import {execFileSync} from 'node:child_process'
import {readFileSync} from 'node:fs'
import {dirname, join} from 'node:path'
import {afterAll, expect, test} from 'vitest'
import {overflowOf, startBrowser} from '../support/browser.ts'
import {runCli} from '../support/bundle.ts'
import {dist, folder} from '../support/folders.ts'
import {git} from '../support/git-server.ts'
import {commitOf, DAY, recordingOf as run, times, written} from '../support/recordings.ts'

const HOSTILE = `</script><img src=x onerror=alert(1)>"'${'w'.repeat(200)}`
const ago = days => Date.now() - days * DAY
const dayAt = days => new Date(ago(days)).toISOString().slice(0, 10)
const refused = (name, seconds) => ({name, seconds, message: `dial tcp 10.0.0.${seconds}:443: refused`})

const LIST = 'ci/flaky tests.yml'

async function dashboardOf(recordings, list = '', store = undefined) {
  const dir = folder({'.flakegate/flakes.json': written(store, recordings), [LIST]: list})
  git(dir, 'init')
  git(dir, 'add', 'ci')
  git(dir, 'commit', '--message', 'Quarantine', '--date', new Date(ago(12)).toISOString())
  const {code, stdout, log} = await runCli(dir, ['dashboard', '--quarantine-file', LIST])
  expect(code, log).toBe(0)
  return stdout.trim()
}

const browser = await startBrowser()
afterAll(browser.close)
async function open(file, options) {
  const opened = await browser.open(file, options)
  await opened.page.getByRole('status').waitFor()
  return opened
}
const file = await dashboardOf(
  [
    run({flaky: [{name: 'deleted', seconds: 9000}], at: ago(80)}),
    ...times(20, () => run({flaky: [{name: 'mended', seconds: 100}], at: ago(40)})),
    ...times(60, () => run({passed: ['mended', 'steady'], at: ago(10)})),
    run({flaky: [refused('slow', 200), refused('often', 1)], at: ago(5), result: {artifacts: [{name: 'e', id: 5}]}}),
    run({
      flaky: [refused('often', 2), {name: HOSTILE, message: HOSTILE}],
      passed: ['slow'],
      label: HOSTILE,
      at: ago(4)
    }),
    ...['linux', 'arm'].flatMap(label =>
      [7, 8].map(number => run({failed: ['dead'], label, commit: commitOf(number << 4), at: ago(3)}))
    ),
    run({flaky: times(40, index => ({name: `minor ${index}`, seconds: 0.1, message: `way ${index}`})), at: ago(2)})
  ],
  JSON.stringify(
    [
      {test: 'mended', owner: '@org/db', issue: 12},
      {test: 'mended', when: 'boom', suite: 'other'},
      {
        test: 'slow',
        when: 'refused',
        until: dayAt(-3),
        owner: HOSTILE,
        reason: HOSTILE,
        issue: 'https://example.com/"><b>'
      },
      {test: 'often', when: 'another failure'},
      {test: 'dead', until: dayAt(2)},
      {test: 'steady'},
      {test: 'stedy'}
    ],
    null,
    1
  )
)
const names = page => page.locator('.test:visible .name > span').allTextContents()
const shows = (page, expected) => expect.poll(() => names(page), {timeout: 10_000}).toEqual(expected)
const flat = texts => texts.map(text => text.replace(/\s+/g, ' ').trim())
const textsOf = async (page, selector) => flat(await page.locator(selector).allInnerTexts())

test('it says where things are going, and ranks tests by recent cost', async () => {
  const {page} = await open(file)
  expect(await page.locator('.direction').innerText()).toBe(
    'Getting better. In the last 30 days, in all jobs, 4.5% of 67 runs had a flake or a failure that quarantine hid, against 100% of 20 in the 30 days before.'
  )
  expect((await names(page)).slice(0, 3)).toEqual(['slow', 'dead', 'often'])
  const strips = await page.locator('.strip').evaluateAll(all => all.slice(1, 3).map(strip => strip.ariaLabel))
  expect(strips).toEqual([
    'Of the last 30 days, it flaked on 0 days and failed on 1 day',
    'Of the last 30 days, it flaked on 2 days and failed on 0 days'
  ])
  expect(await page.locator('.chart title').allTextContents()).toContain(`${dayAt(10)}: 0 of 60 runs`)
  expect(await page.locator('.cause summary').first().innerText()).toMatch(/^2 tests, 3 times: dial tcp/)
  await page.getByLabel('State').selectOption('retired')
  await shows(page, ['deleted'])
})

test('a tile leads to what it counts, and a broken test gives its jobs and its commit', async () => {
  const {page} = await open(file)
  await page.getByRole('link', {name: '43 flaky tests'}).click()
  await page.getByText('25 of 43 matching tests shown').waitFor()
  await page.getByRole('link', {name: '1 broken test'}).click()
  await shows(page, ['dead'])
  await page.locator('.test > summary').click()
  expect(flat(await page.locator('.test[open] ul').first().locator('li').allInnerTexts()).sort()).toEqual(
    ['arm', 'linux'].map(job => `It failed the last 2 runs of ${job}, from 0000007 on ${dayAt(3)} to ${dayAt(3)}.`)
  )
  expect(await page.getByRole('link', {name: '0000007'}).first().getAttribute('href')).toBe(
    `https://github.com/o/r/commit/${commitOf(0x70)}`
  )
})

test('each quarantine entry has its state and its line, and the commands that settle it work', async () => {
  const {page} = await open(file)
  const rows = await textsOf(page, '#quarantine tbody tr')
  expect(rows.slice(0, 3)).toEqual([
    expect.stringMatching(/^dead ci\/flaky tests.yml:\d+ expired nobody 12 days \S+ 2 days ago none 4$/),
    expect.stringMatching(/^slow .* expiring .* in 3 days/),
    expect.stringMatching(/^mended \S+ \S+ recovered @org\/db 12 days never #12 0$/)
  ])
  expect(rows.filter(row => row.includes('names no test'))).toEqual([
    expect.stringMatching(/^stedy \S+ \S+ names no test/)
  ])
  expect((await textsOf(page, '.figures li')).at(-1)).toBe('5 live quarantine entries')
  expect(await page.getByRole('link', {name: '#12'}).getAttribute('href')).toBe('https://github.com/o/r/issues/12')
  expect(await page.locator('#upkeep a').first().getAttribute('href')).toBe(
    'https://github.com/o/r/blob/HEAD/ci/flaky%20tests.yml#L2'
  )
  expect(await textsOf(page, '#upkeep li')).toEqual([
    expect.stringMatching(/^mended .* after 60 clean runs/),
    expect.stringMatching(/^dead .* expired on/),
    expect.stringMatching(/^stedy .*nearest name is "steady"/)
  ])
  await page.getByLabel('State').selectOption('quarantined')
  await shows(page, ['slow', 'mended'])

  const [release, , extend, misspelt] = await page.locator('#upkeep pre').allTextContents()
  const cwd = dirname(file)
  const script = `flakegate() { node "$0" "$@"; }; ${release} && ${extend} && ${misspelt}`
  execFileSync('sh', ['-c', script, join(dist, 'cli.js')], {cwd})
  expect(JSON.parse(readFileSync(join(cwd, LIST), 'utf8'))).toMatchObject([
    {test: 'mended', when: 'boom', suite: 'other'},
    {test: 'slow'},
    {test: 'often'},
    {test: 'dead', until: expect.toSatisfy(until => until > dayAt(-28))},
    {test: 'steady'}
  ])
})

const SET_UP = {
  id: 'step::set-up',
  suite: 'step',
  classname: 'step',
  name: 'set-up',
  message: 'no chart',
  detail: 'helm: 503'
}
const HANG = {
  name: 'waits',
  message: 'Stuck at wait.go:7: <-done',
  detail: 'at wait (wait.go:7)',
  seconds: 600,
  rerunSeconds: 60
}

test("the script's set-up is not counted as a test", async () => {
  const page = readFileSync(await dashboardOf([run({flaky: [SET_UP, 'a'], at: ago(1)})]), 'utf8')
  expect(page).toContain('<strong>1</strong> flaky test now')
})

test('every figure is for one period and one job, and quarantine improves nothing', async () => {
  const daily = times(63, index => 62 - index).flatMap(day => {
    const verdict = day % 3 > 0 ? 'passed' : day >= 30 ? 'flaky' : 'quarantined'
    const fresh = [1, 3, 4].includes(day) ? {flaky: ['fresh']} : {passed: ['fresh']}
    return [run({[verdict]: ['third'], label: 'e2e', at: ago(day)}), run({...fresh, label: 'unit', at: ago(day)})]
  })
  const proofs = [{id: 'pkg::fresh', outcome: 'proved', text: 'It passed 90 runs.'}]
  const recordings = [
    run({failed: ['removed'], label: 'gone', at: ago(29)}),
    ...daily,
    run({flaky: [HANG, {name: 'third', seconds: 30}], label: 'kind', at: ago(0)}),
    run({failed: [{...SET_UP, rerunSeconds: 120}, 'deleted'], label: 'kind', at: ago(0)}),
    run({passed: ['waits'], label: 'kind', at: ago(0), result: {verdict: 'fail'}}),
    run({passed: ['other'], label: 'kind', pr: 9, at: ago(0), result: {proofs}})
  ]
  const {page, problems} = await open(await dashboardOf(recordings, '- third'))
  const row = name => page.locator('.test', {has: page.getByText(name, {exact: true})})
  const cells = async name => flat([await row(name).locator('.cells').textContent()])[0]
  expect(await textsOf(page, '#faults tr')).toEqual([
    'What failed Runs Blocked Time lost',
    'Tests that hung 1 0 11m 0s',
    "The script's set-up 1 1 2m 0s",
    'Tests that passed on a retry 4 0 36s',
    'Tests that stayed failed 2 2 4s',
    'Failures that quarantine hid 10 0 0s',
    'No test: a build error, an incomplete run or the like 1 1 not measured',
    'Any of these 17 3 13m 40s'
  ])
  expect(await textsOf(page, '.figures li')).toEqual(
    expect.arrayContaining([expect.stringMatching(/^13m 40s lost/), '0 broken tests now'])
  )
  expect(await cells('third')).toMatch(/^flaky quarantined time lost 30s ?flakes 1 ?failures 10 10 hidden/)
  expect(await cells('fresh')).toMatch(/^flaky new fix proved time lost 6s/)
  expect(await cells('waits')).toMatch(/^flaky new hangs time lost 11m 0s/)
  expect(await row('waits').locator('pre').textContent()).toBe(HANG.detail)
  expect(await row('set-up').locator('pre').textContent()).toBe(SET_UP.detail)
  expect(await row('fresh').textContent()).toMatch(
    new RegExp(`began to flake on ${dayAt(4)}, probably with a commit in[^]*#9 at \\w+: proved. It passed 90 runs`)
  )
  expect(await row('removed').textContent()).not.toContain('On the default branch')
  expect(await row('deleted').textContent()).toContain('that job has run without it since')
  await page.getByLabel('Order').selectOption('began')
  expect((await names(page)).slice(0, 3)).toEqual(['waits', 'fresh', 'third'])

  await page.getByLabel('Job').selectOption('e2e')
  await shows(page, ['third'])
  expect(await textsOf(page, '.direction, #faults tbody tr, .cause summary, #quarantine summary')).toEqual([
    'No clear change. In the last 30 days, in the job e2e, 33% of 30 runs had a flake or a failure that quarantine hid, against 33% of 30 in the 30 days before.',
    'Failures that quarantine hid 10 0 0s',
    '1 test, 10 times: boom',
    '10, 10 hidden'
  ])
  expect(await page.locator('.chart .hidden').count()).toBe(10)
  expect(await cells('third')).toMatch(/time lost 0s ?flakes 0 ?failures 10 /)
  await page.getByLabel('Order').selectOption('cost')
  expect(await cells('third')).toMatch(/time lost 22s ?flakes 11 ?failures 10 ?17% .* of 63 runs$/)
  expect(await page.locator('#tests > p').first().innerText()).toMatch(/^Figures of all time, in the job e2e\./)
  await page.getByLabel('Job').selectOption('kind')
  expect(await page.locator('main').innerText()).toContain(`History starts on ${dayAt(0)}, so there is no comparison.`)
  expect([await page.locator('.figures small').count(), problems]).toEqual([0, []])
})

test('what an older release did not count is not shown as zero, and 33 days are compared with nothing', async () => {
  const store = JSON.parse(
    written(undefined, [
      run({flaky: ['a'], label: 'linux', at: ago(32)}),
      ...['linux', 'arm'].map(label => run({quarantined: ['a'], label, at: ago(2)}))
    ])
  )
  for (const job of store.jobs) job.days = undefined
  for (const day of store.days) day.hiddenRuns = undefined
  store.tests[0].days = store.days.map(({runs, flakyRuns, ...day}) => day)
  const {page} = await open(await dashboardOf([], '', JSON.stringify({...store, version: 2})))
  expect(await textsOf(page, '.direction, #faults-part, .cause summary')).toEqual([
    `In the last 30 days, in all jobs, at least 0% of 2 runs had a flake or a failure that quarantine hid. History starts on ${dayAt(32)}, so there is no comparison.`,
    'This leaves out 2 runs of all jobs that an older release recorded without this detail.',
    '1 test: boom'
  ])
  await page.getByLabel('Job').selectOption('arm')
  expect((await textsOf(page, '.figures li')).slice(0, 2)).toEqual(times(2, () => expect.stringMatching(/^– /)))
  expect(await page.locator('.cells').textContent()).toMatch(/–.*–.*–.*not counted by job/s)
})

test('"and N more" lists the tests of that cause, and Back returns to the cause', async () => {
  const alike = times(30, index => ({name: `alike ${index}`, message: 'timed out'}))
  const {page, problems} = await open(
    await dashboardOf([run({flaky: [...alike, {name: 'other', message: 'it timed out twice'}]})])
  )
  await page.getByLabel('Order').selectOption('flakes')
  await page.locator('.cause summary').first().click()
  for (const [name, shown] of [
    ['pkg::alike 12', '25 of 31 tests shown'],
    ['and 10 more', '30 of 30 matching tests shown']
  ]) {
    const link = page.getByRole('link', {name})
    await link.scrollIntoViewIfNeeded()
    const {y} = await link.boundingBox()
    await link.click()
    expect([await page.getByRole('status').innerText(), await page.getByLabel('Order').inputValue()]).toEqual([
      shown,
      'flakes'
    ])
    await page.goBack()
    await expect.poll(async () => (await link.boundingBox()).y, {timeout: 10_000}).toBeCloseTo(y, -1)
    expect(await page.locator(':focus').innerText()).toBe(name)
  }
  expect(problems).toEqual([])
})

test('the keyboard finds, filters, orders and opens tests', async () => {
  const {page, problems} = await open(file)
  const {keyboard} = page
  expect(await page.getByRole('status').innerText()).toBe('25 of 46 tests shown')
  await page.getByLabel('Find').focus()
  await keyboard.type('DIAL refused')
  expect(await names(page)).toEqual(['slow', 'often'])
  for (const key of ['Tab', 'Tab', 'ArrowDown']) await keyboard.press(key)
  expect(await names(page)).toEqual(['often', 'slow'])
  for (const key of ['Tab', 'Tab', 'Enter']) await keyboard.press(key)
  expect(await page.getByRole('link', {name: 'evidence'}).getAttribute('href')).toMatch(/\/artifacts\/5$/)

  // "slow" has run in this job too, but has not failed there.
  await page.getByLabel('Find').fill('onerror dial')
  expect(await names(page)).toEqual(['often'])
  await page.locator('.cause summary').first().press('Enter')
  await page.getByRole('link', {name: 'pkg::slow'}).first().press('Enter')
  await page.locator('.test[open] > summary:focus', {hasText: 'slow'}).waitFor()
  expect(problems).toEqual([])
})

test('the view and the open test survive a reload, a look at another section, and Back', async () => {
  const {page, problems} = await open(file)
  const seen = async () => [
    await page.getByLabel('Find').inputValue(),
    await page.locator('.test[open] .name > span').allTextContents()
  ]
  await page.getByLabel('Find').fill('dial')
  await page.locator('.test > summary', {hasText: 'often'}).click()
  await page.getByRole('link', {name: 'Causes'}).click()
  await page.reload()
  await page.getByRole('status').waitFor()
  expect([await seen(), await names(page)]).toEqual([
    ['dial', ['often']],
    ['slow', 'often']
  ])
  await page.getByRole('button', {name: 'Clear'}).click()
  await page.getByLabel('Job').selectOption('arm')
  await shows(page, ['dead'])
  await page.goBack()
  await page.goBack()
  await shows(page, ['slow', 'often'])
  expect([await seen(), await page.getByLabel('Job').inputValue(), problems]).toEqual([['dial', ['often']], '', []])
})

test.each([{dark: true}, {narrow: true}])(
  "users' text stays text, and the page and its tables fit: %j",
  async options => {
    const {page, problems} = await open(file, options)
    if (process.env.SCREENSHOTS)
      await page.screenshot({
        path: join(process.env.SCREENSHOTS, `dashboard-${Object.keys(options)}.png`),
        fullPage: true
      })
    await page.getByRole('button', {name: 'Show more'}).click()
    await page.locator('details').evaluateAll(all => all.map(details => details.setAttribute('open', '')))
    expect(await names(page)).toContain(HOSTILE)
    const cutOff = await page
      .locator('td')
      .evaluateAll(all => all.filter(cell => cell.getBoundingClientRect().right > innerWidth).length)
    expect([await page.locator('img, b').count(), await overflowOf(page), cutOff, problems]).toEqual([0, 0, 0, []])
    const background = await page.evaluate(() => getComputedStyle(document.body).backgroundColor)
    expect(background === 'rgb(255, 255, 255)').toBe(!options.dark)
  }
)

test('an empty history gives a page that says so, and counts nothing', async () => {
  const {page, problems} = await browser.open(await dashboardOf([]))
  const text = await page.locator('main').innerText()
  expect([text.startsWith('There is no history yet.'), /\d/.test(text), problems]).toEqual([true, false, []])
})

test('a year of a thousand tests is charted by week, and any of them can be found and linked to', async () => {
  const year = times(250, index => run({flaky: times(4, part => `spec ${index * 4 + part}`), at: ago(index * 1.4)}))
  const {page, problems} = await open(await dashboardOf(year))
  const bars = await page.locator('.chart title').allTextContents()
  expect(bars.length).toBeLessThanOrEqual(53)
  expect(bars.reduce((runs, bar) => runs + Number(/of (\d+) run/.exec(bar)[1]), 0)).toBe(250)
  await page.getByLabel('Find').fill('999')
  await shows(page, ['spec 999'])
  await page.locator('.test > summary').click()
  await page.getByRole('button', {name: 'Clear'}).click()
  await page.reload()
  await page.getByRole('status').waitFor()
  await page.locator('.test[open]', {hasText: 'spec 999'}).waitFor()
  expect(problems).toEqual([])
})
