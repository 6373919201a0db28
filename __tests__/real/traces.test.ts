import {readFileSync, realpathSync} from 'node:fs'
import {join} from 'node:path'
import {chromium} from 'playwright-core'
import {expect, it, onTestFinished} from 'vitest'
import {unpackZip} from '../../src/system/zip.ts'
import {runAction} from '../support/bundle.ts'
import {folder, tool} from '../support/folders.ts'
import {gateOf} from '../support/js-suites.ts'
import {filesIn} from '../support/recording.ts'
import {toySuite} from '../support/toy-suite.ts'

const SECRETS = {
  typed: 'correct-horse-battery',
  cookie: 'wyvernsessionvalue',
  header: 'gryphonapikey',
  known: 'from-the-"env"-77'
}

it("keeps Playwright's trace, whole but for its secrets", async () => {
  const suite = toySuite({login: 'FP'}, {'test-results/server.log': `cookie ${SECRETS.cookie}`})
  const browser = await chromium.launch({
    executablePath: realpathSync(tool('chromium', 'chromium')),
    args: ['--disable-gpu', '--host-resolver-rules=MAP * ~NOTFOUND']
  })
  onTestFinished(() => browser.close())
  const context = await browser.newContext({extraHTTPHeaders: {'X-Api-Key': SECRETS.header}})
  await context.addCookies([{name: 'sid', value: SECRETS.cookie, url: 'http://shop.test'}])
  const body = `<h1>Welcome back</h1><p>${SECRETS.known}</p><input id="p" type="password"><button>Go</button>`
  await context.route('**', route => route.fulfill({contentType: 'text/html', body}))
  await context.tracing.start({snapshots: true})
  const page = await context.newPage()
  await page.goto('http://shop.test/')
  await page.fill('#p', SECRETS.typed)
  await page.click('button')
  const original = join(suite.workspace, 'test-results/trace.zip')
  await context.tracing.stop({path: original})

  const run = await runAction(
    suite.workspace,
    {...suite.inputs, logs: 'test-results'},
    {env: {SHOP_SECRET: SECRETS.known}}
  )
  const kept = join(run.outputs['evidence-dir'], 'attempt-1/logs/test-results')
  const textsOf = async zip => {
    const dir = folder()
    const files = await unpackZip(zip, dir, {maxBytes: 1e9})
    return Object.fromEntries(files.map(file => [file, readFileSync(join(dir, file), 'utf8')]))
  }
  const [before, after] = [await textsOf(original), await textsOf(join(kept, 'trace.zip'))]
  expect(Object.keys(after)).toEqual(Object.keys(before))
  const eventsOf = texts =>
    Object.keys(texts)
      .filter(file => /\.(trace|network)$/.test(file))
      .flatMap(file =>
        texts[file]
          .trim()
          .split('\n')
          .map(line => JSON.parse(line).type)
      )
  expect(eventsOf(after)).toEqual(eventsOf(before))
  for (const secret of Object.values(SECRETS)) {
    expect(Object.values(before).join()).toContain(secret)
    expect(Object.values(after).join()).not.toContain(secret)
  }
  expect(Object.values(after).join()).toContain('Welcome back')
  expect(readFileSync(join(kept, 'server.log'), 'utf8')).toBe('cookie [REDACTED]')
})

const LOGIN = `
const {createServer} = require('node:http')
const word = name => ['hidden', name].join('-')
const html = '<input id=a type=PASSWORD><input id=b type=password oninput=this.remove()><input id=c type=password disabled><input id=d>'
it.use({httpCredentials: {username: 'bob', password: word('basic')}, extraHTTPHeaders: {'Private-Token': word('header')}})
it('logs in', async ({page, request}) => {
  const server = createServer((_, response) => response.setHeader('content-type', 'text/html').end(html)).unref()
  await new Promise(resolve => server.listen(0, '127.0.0.1', resolve))
  const url = 'http://127.0.0.1:' + server.address().port
  await request.post(url, {data: {password: word('json')}})
  await request.post(url, {form: {password: word('form')}})
  await page.goto(url)
  await page.focus('#a')
  await page.keyboard.type(word('keys'))
  await page.fill('#b', word('gone'))
  await page.fill('#d', ['plain', 'search'].join('-'))
  await page.getByLabel('Password').pressSequentially(word('absent'), {timeout: 1}).catch(() => {})
  await page.fill('#c', word('disabled'), {timeout: 3000})
})`

it('hides each password that a test of Playwright gave, also where no field took it', async () => {
  const launchOptions = {
    executablePath: realpathSync(tool('chromium', 'chromium')),
    args: ['--disable-gpu', '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1']
  }
  const config = {reporter: [['html', {open: 'never'}]], use: {trace: 'retain-on-failure', launchOptions}}
  const run = await gateOf('playwright')(
    {'a.test.js': LOGIN, 'playwright.config.js': `module.exports = ${JSON.stringify(config)}`},
    {retries: 0, logs: 'test-results\nplaywright-report/index.html'}
  )
  const [evidence, unpacked] = [filesIn(run.outputs['evidence-dir']), folder()]
  const trace = Object.keys(evidence).find(file => file.endsWith('trace.zip'))
  await unpackZip(join(run.outputs['evidence-dir'], trace), unpacked, {maxBytes: 1e9})
  const all = [run.summary, ...Object.values({...evidence, ...filesIn(unpacked)})].join()
  expect([...new Set(all.match(/hidden-\w+/g))]).toEqual([])
  expect(all).toContain('plain-search')
  // The page has every step's title and all output, in a zip.
  expect(JSON.parse(evidence['manifest.json']).gaps).toMatchObject([
    {kind: 'withheld', what: 'attempt-1/logs/playwright-report/index.html'}
  ])
})
