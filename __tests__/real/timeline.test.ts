// A real browser reads the page of a large record, with events and a node's log. SCREENSHOTS names a folder for pictures.
import {join} from 'node:path'
import {afterAll, expect, it} from 'vitest'
import {standInEnv, startApiServer} from '../support/api-server.ts'
import {startArtifactServer} from '../support/artifact-server.ts'
import {overflowOf, startBrowser} from '../support/browser.ts'
import {runAction} from '../support/bundle.ts'
import {folder} from '../support/folders.ts'
import {at, every, iso, now, reportOf} from '../support/scene.ts'

const browser = await startBrowser()
afterAll(() => browser.close())

const NEVER_STARTED =
  'ns-1/invoices never started\nExpected\n    <string>: Pending\nto equal\n    <string>: Running\nIn [It] at: a_test.go:20'

/** All of it happened in the last few minutes: three tests failed, and two of them then passed. */
async function record() {
  const t = Math.floor(now()) - 400
  const klog = (level, second, text) =>
    `${level}${iso(second).slice(5, 10).replace('-', '')} ${iso(second).slice(11, 23)}000       1 ${text}`
  const [api, server] = [await startApiServer(), await startArtifactServer()]
  const operator = await api.run('ops', 'operator')
  const lines = [
    ...every(0, 300, 0.025).map((second, n) => [
      second,
      'I',
      `${n % 2 ? 'sync.go:7] "Synced"' : 'queue.go:9] "Queued"'} order="o-${n}"`
    ]),
    ...every(0, 300, 7).map(second => [second, 'E', 'metrics.go:3] no collector is configured']),
    ...every(105, 123, 2).map(second => [
      second,
      'E',
      'stock.go:41] "Cannot reserve stock" widget="checkout" err="ledger is locked"'
    ])
  ]
  lines.push(
    [161, 'I', 'sync.go:8] "Seen" pod="ns-1/invoices"'],
    [162, 'I', 'sync.go:8] "Seen" pod="ns-1/invoices-old"'],
    [163, 'I', 'sync.go:8] "Seen" pod="other/invoices"']
  )
  for (const [second, level, text] of lines.sort((a, b) => a[0] - b[0]))
    operator.main.print(klog(level, t + second, text), at(t + second))
  api.create('/api/v1/namespaces/default/events', {
    metadata: {name: 'e'},
    involvedObject: {kind: 'Pod', name: 'cache', namespace: 'default'},
    ...{type: 'Warning', reason: 'FailedMount', message: 'no volume', eventTime: iso(t + 110)}
  })
  const broken = {state: {waiting: {reason: 'ErrImagePull', message: 'registry is down'}}}
  api.create('/api/v1/namespaces/ns-1/pods', {
    metadata: {name: 'invoices', creationTimestamp: iso(t + 150)},
    spec: {containers: [{name: 'app'}]},
    status: {containerStatuses: [{name: 'app', ...broken}]}
  })
  // Other tests' pods: one in the same namespace that is down at the same time, and a namesake.
  const others = [
    ['ns-1', 'reports', 165, broken],
    ['other', 'invoices', 164, {}]
  ]
  for (const [namespace, name, second, status] of others) {
    api.create(`/api/v1/namespaces/${namespace}/pods`, {
      metadata: {name, creationTimestamp: iso(t + second)},
      spec: {containers: [{name: 'app'}]},
      status: {containerStatuses: [{name: 'app', ...status}]}
    })
  }
  const kubelet = `${klog('W', t + 105, 'pleg.go:1] "Relist is slow"')}\n`
  api.intercept = ({url}, response) => url.includes('/proxy/logs/?') && response.end(kubelet)
  const spec = (name, from, to, failure?) => {
    const steps = [
      [t + from, 'creating it'],
      [t + from + 1, `waiting for ${name}`]
    ]
    return {name: `serves ${name}`, from: t + from, to: t + to, steps, failure, cleanUp: 1}
  }
  const workspace = folder({
    config: api.kubeconfig(),
    '1.txt': reportOf([
      spec('invoices', 160, 170, NEVER_STARTED),
      spec('checkout', 100, 130, 'Timed out'),
      spec('sums', 30, 32, '3 is not 4')
    ]),
    '2.txt': reportOf([spec('invoices', 260, 270, NEVER_STARTED), spec('checkout', 200, 203), spec('sums', 230, 232)])
  })
  const inputs = {
    run: 'cp "$FLAKEGATE_ATTEMPT.txt" r.xml; exit 1 # "$@"',
    reports: 'r.xml',
    kubeconfig: 'config',
    retries: 1,
    quarantine: "- {pattern: '*invoices', until: 2999-01-01, reason: the registry is moving}",
    confirm: 'never'
  }
  const run = await runAction(workspace, {...inputs, upload: 'on-failure'}, {env: {...standInEnv(), ...server.env}})
  server.close()
  expect(run.outputs, run.log).toMatchObject({quarantined: '1', flaky: '2'})
  return {
    file: join(run.outputs['evidence-dir'], 'index.html'),
    alone: join(folder({'p.html': server.pages[0].zip}), 'p.html')
  }
}

let recorded: ReturnType<typeof record>

async function open(address = '', options = {}) {
  recorded ??= record()
  const {page, problems} = await browser.open((await recorded)[options.alone ? 'alone' : 'file'], options)
  if (address) await page.goto(page.url() + address)
  const test = page.locator('#test-2')
  const rows = () => test.locator('.entry').allInnerTexts()
  return {
    page,
    problems,
    test,
    rows,
    current: test.locator('[aria-current]'),
    address: () => page.url().split('#')[1] ?? ''
  }
}

const isInSight = row =>
  row.evaluate(element => {
    const [own, box] = [element, element.closest('.rows')].map(one => one.getBoundingClientRect())
    return own.top >= box.top && own.bottom <= box.bottom + 1
  })

it.each([
  ['wide', {}],
  ['phone', {narrow: true}]
])('shows every test with its lead on the first screen: %s', async (name, options) => {
  const {page, problems} = await open('', options)
  expect(await page.locator('.overview tbody tr').allInnerTexts()).toEqual([
    expect.stringMatching(
      /quarantined.*invoices[\s\S]*never started Expected[\s\S]*until 2999-01-01, the registry is moving[\s\S]*could not pull the image/
    ),
    expect.stringMatching(/flaky.*checkout[\s\S]*Timed out[\s\S]*logged this error 9 times/),
    expect.stringMatching(/flaky.*sums[\s\S]*3 is not 4[\s\S]*No lead/)
  ])
  expect(await page.title()).toMatch(/^Passed: 2 tests are flaky and 1 test is quarantined/)
  const {y, height} = await page.locator('.overview').boundingBox()
  expect(y + height).toBeLessThan(page.viewportSize().height)
  expect((await page.locator('.overview td').last().boundingBox()).width).toBeGreaterThan(300)
  await page.getByRole('link', {name: 'serves checkout'}).click()
  if (process.env.SCREENSHOTS)
    await page.screenshot({path: join(process.env.SCREENSHOTS, `${name}.png`), fullPage: true})
  await page.locator('details').evaluateAll(all => all.map(one => one.setAttribute('open', '')))
  expect([await overflowOf(page), problems]).toEqual([0, []])
})

it('opens at the failure, on what differs, with repeats folded and the rest a click away', async () => {
  const {test, rows} = await open('#test-2')
  expect(await rows()).toEqual([
    expect.stringMatching(/Node\/node-1[\s\S]*warning\s*W pleg.go:1\] "Relist is slow"/),
    expect.stringMatching(/Pod\/operator[\s\S]*error\s*E stock.go:41\] "Cannot reserve[\s\S]*9 alike/),
    expect.stringMatching(/Pod\/cache[\s\S]*Warning FailedMount/)
  ])
  await test.getByRole('button', {name: '9 alike'}).click()
  expect(await rows()).toHaveLength(11)
  await test.getByLabel('Show').selectOption('all')
  expect(await test.getByRole('status').innerText()).toMatch(/^1,\d\d\d entries; rows/)
  const all = await open('#test-2&show=all')
  expect(await isInSight(all.test.locator('.milestone', {hasText: 'The test failed'}))).toBe(true)
  expect(await all.test.locator('.strip .step').allInnerTexts()).toContain('waiting for checkout')
})

it('jumps to the very row of a lead, in a shared millisecond or before the attempt', async () => {
  const {page, test, current} = await open('#test-2')
  await test.locator('.leads li', {hasText: 'Relist'}).locator('.jump').click()
  expect(await current.innerText()).toContain('Relist is slow')
  await test.locator('.leads .jump').first().click()
  expect(await page.locator('tr:focus').innerText()).toContain('Cannot reserve stock')
  await page.locator('#test-1 .leads .jump').first().click()
  expect(await page.locator('tr:focus').innerText()).toMatch(/^−0:10[\s\S]*registry is down/)
})

it('keeps the view in the address, through a reload, Back, and Back from a file', async () => {
  const {page, problems, test, rows, current, address} = await open('#test-2')
  const state = async () => [
    await test.getByLabel('Search').inputValue(),
    await test.getByLabel('Show').inputValue(),
    await rows()
  ]
  const first = await state()
  await test.getByLabel('Search').pressSequentially('LOCKED operator')
  const searched = await state()
  expect([searched[2].length, address()]).toEqual([9, 'test-2&search=LOCKED+operator'])
  await page.reload()
  expect(await state()).toEqual(searched)
  await test.locator('.entry a').nth(4).click()
  await page.waitForURL(/app\.log$/)
  await page.goBack()
  expect(await state()).toEqual(searched)
  expect(await current.innerText()).toBe(searched[2][4])
  await page.goBack()
  await expect.poll(state, {timeout: 60_000}).toEqual(first)
  expect(problems).toEqual([])
})

it('keeps the place when a filter changes, and clears them all at once', async () => {
  const {test, rows, current, address} = await open('#test-2')
  await test.locator('.entry', {hasText: 'FailedMount'}).locator('.when').click()
  await test.getByLabel('Show').selectOption('all')
  expect([await current.innerText(), await isInSight(current)]).toEqual([expect.stringContaining('FailedMount'), true])
  await test.getByText('More filters').click()
  await test.getByLabel('log', {exact: true}).uncheck()
  await test.getByLabel('Source').selectOption({label: 'Node/node-1 (main)'})
  expect(await rows()).toEqual([expect.stringContaining('Relist')])
  await test.getByRole('button', {name: 'Clear filters'}).click()
  expect(address()).toMatch(/^test-2&show=all&row=\d+$/)
  expect((await rows()).length).toBeGreaterThan(90)
})

it('goes from each mark and bar of the strip to its own row, though that is folded, routine or filtered out', async () => {
  const {page, problems, test, current} = await open('#test-2&search=Relist')
  const marks = await test.locator('.errors .tick:not(.usual), .errors .usual:first-child').all()
  expect(marks.length).toBeGreaterThan(9)
  for (const mark of marks) {
    const [, offset, text] = /^(\S+) .*\] (.*)/.exec(await mark.getAttribute('title'))
    await mark.click({force: true})
    expect([await current.innerText(), await isInSight(current)]).toEqual([
      expect.toSatisfy(row => row.startsWith(offset) && row.includes(text)),
      true
    ])
  }
  await test.locator('.strip .step', {hasText: 'waiting for checkout'}).click()
  expect(await current.innerText()).toContain('waiting for checkout took')

  // A click fails on a bar that another covers.
  for (const pod of ['Pod/invoices', 'Pod/reports']) {
    await page.locator('#test-1 .outage', {hasText: pod}).click()
    expect(await page.locator('tr:focus').innerText()).toMatch(new RegExp(`${pod}[\\s\\S]*could not pull`))
  }
  expect(problems).toEqual([])
})

it('finds the failure, phrases and what the test names, and returns to the earlier view', async () => {
  const {page, problems} = await open('#test-1')
  const test = page.locator('#test-1')
  const rows = () => test.locator('.entry').allInnerTexts()
  const [first, hint] = [await rows(), test.locator('.hint')]
  const clear = async () => {
    await test.getByRole('button', {name: 'Clear filters'}).click()
    expect([await rows(), await test.getByLabel('Show').inputValue()]).toEqual([first, 'differs'])
  }
  await test.getByLabel('Search').fill('"pending to equal"')
  const failure = test.locator('.rows tr', {hasText: 'to equal'})
  expect(await failure.allInnerTexts()).toEqual([expect.stringMatching(/^\+0:10\.0\s+The test failed/)])
  expect([await hint.innerText(), await failure.locator('mark').count()]).toEqual([
    "The failure's own text matches.",
    1
  ])
  await test.getByLabel('Search').fill('"collector is" metrics')
  expect(await rows()).toHaveLength(2)
  await test.getByLabel('Search').fill('"is collector"')
  expect([await rows(), await hint.innerText()]).toEqual([[], expect.stringContaining('No entry here matches')])
  await clear()

  await test.getByText('More filters').click()
  await test.getByLabel('only what the test names').check()
  const named = await rows()
  expect(named.filter(row => row.includes('Pod/operator'))).toEqual([expect.stringContaining('pod="ns-1/invoices"')])
  expect(named.join()).toMatch(/Pod\/invoices[\s\S]*lead/)
  expect(named.filter(row => /· other|Pod\/reports/.test(row) && !row.includes('lead'))).toEqual([])
  await clear()

  await test.getByLabel('Source').selectOption({label: 'Pod/operator (ops, main)'})
  expect(await test.getByRole('status').innerText()).toMatch(/^\d{3} of \d{3} entries/)
  await clear()
  expect(problems).toEqual([])
})

it('copies the link to a row of the page that stands alone, which has that row in sight, also after a reload', async () => {
  const {page, problems, test, current} = await open('#test-2', {alone: true})
  await test.locator('.entry', {hasText: 'FailedMount'}).locator('.when').click()
  const link = page.url()
  await test.getByRole('button', {name: 'Copy link to row'}).click()
  await test.getByRole('button', {name: 'Copied'}).waitFor()
  await page.evaluate(() => document.body.append(Object.assign(document.createElement('input'), {id: 'pasted'})))
  await page.locator('#pasted').press('Control+V')
  expect([await page.locator('#pasted').inputValue(), link]).toEqual([link, expect.stringMatching(/#test-2&row=\d+$/)])
  await page.evaluate(() => scrollTo(0, 0))
  await page.reload()
  await page.evaluate(() => new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done))))
  const {y, height} = await current.boundingBox()
  expect([await current.innerText(), y >= 0 && y + height <= page.viewportSize().height]).toEqual([
    expect.stringContaining('FailedMount'),
    true
  ])
  expect(problems).toEqual([])
})

it('lets the keyboard pass the table in a few stops, and walk it with the arrows', async () => {
  const {page, test} = await open('#test-2&show=all')
  await test.getByText('More filters').focus()
  let stops = 0
  for (await page.keyboard.press('Tab'); (await test.locator('.rows :focus').count()) > 0; stops++)
    await page.keyboard.press('Tab')
  expect(stops).toBe(1)
  await page.keyboard.press('Shift+Tab')
  await page.keyboard.press('Home')
  await page.keyboard.press('ArrowDown')
  expect(await test.getByRole('status').innerText()).toContain('rows 1 to 100')
  expect(await test.locator('tbody tr:nth-child(2):focus').count()).toBe(1)
})

it.each([true, false])('has no dead link when it stands alone, and its leads with scripts %s', async scripts => {
  const {page, test} = await open('', {alone: true, scripts})
  await test.locator('summary').first().click()
  expect(await test.locator('.leads li').first().innerText()).toContain('ledger is locked')
  const links = await Promise.all((await page.locator('a[href]').all()).map(link => link.getAttribute('href')))
  expect(links.filter(href => !/^(#test-[123]|http)/.test(href))).toEqual([])
  expect(await test.locator('button:visible, .jump').count()).toEqual(
    scripts ? expect.toSatisfy(count => count > 0) : 0
  )
})
