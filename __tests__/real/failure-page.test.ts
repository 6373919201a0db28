// A real Ginkgo suite stalls on a real API server, and a real browser reads the page. SCREENSHOTS names a folder for pictures.
import {existsSync} from 'node:fs'
import {delimiter, join} from 'node:path'
import {fileURLToPath} from 'node:url'
import {afterAll, beforeAll, describe, expect, it} from 'vitest'
import {overflowOf, startBrowser} from '../support/browser.ts'
import {runAction} from '../support/bundle.ts'
import {nodeSuite, runStep} from '../support/caught-suite.ts'
import {startControlPlane} from '../support/control-plane.ts'
import {folder, tool} from '../support/folders.ts'
import {compile, container, ginkgoSuite, goWorkspace} from '../support/go-workspace.ts'
import {startKubelet} from '../support/kubelet.ts'
import {filesIn, until} from '../support/recording.ts'
import {toySuite} from '../support/toy-suite.ts'

const WIDGETS = '/apis/example.com/v1/namespaces/shop/widgets'
const PASSWORD = 'planted-in-a-Secret-41'
const MARKUP = '</script><img src=x onerror=alert(1)>'

const CLIENT = `
func call(method, path, body string) string {
	roots := x509.NewCertPool()
	roots.AppendCertsFromPEM([]byte(os.Getenv("API_CA")))
	client := http.Client{Transport: &http.Transport{TLSClientConfig: &tls.Config{RootCAs: roots}}}
	request, _ := http.NewRequest(method, os.Getenv("API_URL")+"${WIDGETS}"+path, strings.NewReader(body))
	request.Header.Set("Authorization", "Bearer "+os.Getenv("API_TOKEN"))
	response, err := client.Do(request)
	if err != nil {
		Fail(err.Error())
	}
	defer response.Body.Close()
	text, _ := io.ReadAll(response.Body)
	return string(text)
}

func waitFor(text string, limit time.Duration) {
	for start := time.Now(); !strings.Contains(call("GET", "/checkout", ""), text); time.Sleep(100 * time.Millisecond) {
		if time.Since(start) > limit {
			Fail("Timed out after "+limit.String()+": the widget is not "+text, 1)
		}
	}
}`

const SPECS = [
  container(
    'Checkout',
    `It("serves a new widget", func() {
//line /src/shop/e2e/checkout_test.go:21
      By("creating a widget in namespace shop")
      call("POST", "", \`{"apiVersion": "example.com/v1", "kind": "Widget", "metadata": {"name": "checkout"}, "spec": {"replicas": 2}}\`)
      DeferCleanup(func() { call("DELETE", "/checkout", "") })
      waitFor("phase", 2*time.Minute)
      By("waiting for checkout to be ready")
      waitFor("Ready", 6*time.Second)
      By("placing an order")
    })`
  ),
  container('Catalogue', 'It("lists the widgets", func() { waitFor("phase", 2*time.Minute); time.Sleep(time.Second) })')
]

/** Plays an operator that is killed while it handles its first widget, and handles the second. */
async function operate(plane, pod) {
  const fresh = () => until(async () => (await plane.call('GET', WIDGETS)).items.some(({status}) => !status))
  const report = status => plane.patch(`${WIDGETS}/checkout`, {status})
  await fresh()
  await until(pod.followed)
  // Its name is among the page's filters, and is wider than a phone.
  await plane.create('/api/v1/namespaces/operators/configmaps', {metadata: {name: `lock-${'w'.repeat(58)}`}})
  pod.print(`reconciling shop/checkout\nconnecting to the database as shop with ${PASSWORD}\nloading the price list`)
  await report({phase: 'Provisioning'})
  await pod.crash('OOMKilled')
  await plane.create('/api/v1/namespaces/operators/events', {
    metadata: {name: 'back-off'},
    involvedObject: {kind: 'Pod', name: 'widget-operator', namespace: 'operators'},
    ...{type: 'Warning', reason: 'BackOff', message: 'Back-off restarting failed container app'},
    lastTimestamp: new Date().toISOString().replace(/\.\d+/, '')
  })
  await fresh()
  await pod.restart()
  await report({phase: 'Ready'})
}

async function stallOnce() {
  const uses = ['crypto/tls', 'crypto/x509', 'io', 'net/http', 'os', 'strings', 'time']
  const space = goWorkspace(ginkgoSuite('e2e', SPECS, {source: CLIENT, uses}))
  compile(space, './e2e')
  const plane = await startControlPlane('member1')
  const kubelet = await startKubelet(plane)
  try {
    await plane.define('Widget')
    for (const name of ['shop', 'operators']) await plane.create('/api/v1/namespaces', {metadata: {name}})
    await plane.create('/api/v1/namespaces/shop/secrets', {metadata: {name: 'db'}, stringData: {password: PASSWORD}})
    const pod = await kubelet.run('operators', 'widget-operator')
    const inputs = {
      // Ginkgo's own format has no zone, and the tests run in another one than Flakegate does.
      run: 'TZ=Asia/Kolkata GINKGO_TIME_FORMAT="01/02/06 15:04:05.999" ginkgo --procs=2 ./e2e.test',
      kubeconfig: join(folder({config: plane.kubeconfig()}), 'config'),
      label: 'e2e',
      confirm: 'never'
    }
    const env = {
      ...{API_URL: plane.url, API_CA: plane.tls.cert, API_TOKEN: plane.tokens.admin},
      PATH: `${tool('kubernetes', 'env', 'bin')}${delimiter}${space.env.PATH}`
    }
    return (await Promise.all([runAction(space.workspace, inputs, {env}), operate(plane, pod)]))[0]
  } finally {
    kubelet.close()
    await plane.stop()
  }
}

const browser = await startBrowser()
afterAll(() => browser.close())
const pageOf = (run, options) => browser.open(join(run.outputs['evidence-dir'], 'index.html'), options)

describe('a spec that stalls on its first attempt', () => {
  let run: Awaited<ReturnType<typeof runAction>>
  beforeAll(async () => {
    run = await stallOnce()
    expect(run.outputs, run.log).toMatchObject({verdict: 'pass', flaky: '1'})
  })
  const rowsOf = page => page.locator('.rows tbody tr').allInnerTexts()

  it('has its slow step, the cause and what it waited for in the summary', () => {
    expect(run.summary).toMatch(/"waiting for checkout to be ready" took [\d.]+s in attempt 1, but .* in attempt 2/)
    expect(run.summary).toMatch(/Lead:\*\* Pod\/widget-operator in operators on member1 .*lack of memory/)
    // The other spec's output has `checkout_test.go` in it, which does not name the widget.
    expect(run.summary).not.toContain('ran at the same time')
    expect(run.result.tests[0].leads.map(({text}) => text)).toContainEqual(
      expect.stringContaining('Widget/checkout in shop on member1 did not reach status.phase "Ready" in attempt 1')
    )
  })

  it('has a folder with its slice of the record, and no secret anywhere', () => {
    const files = filesIn(run.outputs['evidence-dir'])
    expect(files['tests/1-Checkout-serves-a-new-widget/attempt-1-cluster.log']).toMatch(
      /^# What the test names\n[^#]*Widget\/checkout: deleted[^#]*# Everything else\n[^#]*as shop with \[REDACTED\]/
    )
    expect(Object.keys(files).filter(file => files[file].includes(PASSWORD))).toEqual([])
  })

  it('is shown step by step, with leads, neighbours, the seed and a command', async () => {
    const {page, problems} = await pageOf(run)
    expect(await page.locator('.slow-step').innerText()).toContain('waiting for checkout to be ready')
    expect(
      await page.locator('.steps tr', {hasText: 'waiting for checkout'}).locator('td').first().innerText()
    ).toMatch(/slow\s+failed here/)
    expect(await page.locator('.steps tr', {hasText: 'placing an order'}).innerText()).toContain('not run')
    expect(await page.locator('.leads').innerText()).toMatch(/widget-operator.*(OOM|memory)/)
    expect(await page.locator('.neighbours').innerText()).toMatch(
      /Ran at the same time\s+\[It\] Catalogue lists the widgets/
    )
    const [, seed] = /seed (\d+)/.exec(await page.locator('.attempt').first().innerText())
    expect(await page.locator('.command').innerText()).toMatch(new RegExp(`ginkgo .*${seed}`))
    const links = await page.locator('a[href]').evaluateAll(all => all.map(link => link.href))
    const local = links.filter(href => href.startsWith('file:')).map(href => fileURLToPath(href))
    expect(local.filter(path => path.endsWith('history.log')).length).toBeGreaterThan(1)
    expect(local.filter(path => !existsSync(path))).toEqual([])
    await page.getByRole('button', {name: 'Copy', exact: true}).click()
    await page.getByRole('button', {name: 'Copied'}).waitFor()
    await page.getByLabel('Search').press('Control+V')
    expect(await page.getByLabel('Search').inputValue()).toBe(await page.locator('.command').innerText())
    expect(problems).toEqual([])
  })

  it('has one timeline of steps, changes, events and logs, with the kill marked as an error', async () => {
    const {page, problems} = await pageOf(run)
    await page.getByLabel('Show').selectOption('all')
    const all = (await rowsOf(page)).join('\n')
    expect(all).toMatch(/creating a widget[\s\S]*loading the price list[\s\S]*waiting for checkout[\s\S]*deleted/)
    expect(all).toContain('status.phase: "Provisioning"')
    expect(all).toContain('Warning BackOff')
    const kill = page.locator('.entry.error', {hasText: 'OOMKilled'}).first()
    await kill.locator('.when').click()
    expect(await kill.locator('ins.bad').allInnerTexts()).not.toEqual([])
    await page.getByLabel('Search').fill('status.phase: "provisioning"')
    expect(await page.locator('.entry .origin').allInnerTexts()).toEqual([expect.stringContaining('Widget/checkout')])
    await page.getByLabel('Search').fill('')
    await page.getByLabel('Attempt', {exact: true}).selectOption({label: 'attempt 2: passed'})
    expect((await page.locator('.entry .origin').allInnerTexts()).join()).toContain('restart')
    expect(await page.locator('.strip .restarts .tick').count()).toBe(1)
    expect(problems).toEqual([])
  })

  it.each([
    ['light', {}],
    ['dark', {dark: true}],
    ['narrow', {narrow: true}]
  ])('fits its window: %s', async (name, options) => {
    const {page} = await pageOf(run, options)
    if (process.env.SCREENSHOTS)
      await page.screenshot({path: join(process.env.SCREENSHOTS, `${name}.png`), fullPage: true})
    await page.locator('details').evaluateAll(all => all.map(one => one.setAttribute('open', '')))
    expect(await overflowOf(page)).toBe(0)
    const background = await page.evaluate(() => getComputedStyle(document.body).backgroundColor)
    expect(background === 'rgb(255, 255, 255)').toBe(name !== 'dark')
  })
})

it('shows a failed set-up with its command, and a hang with its stack', async () => {
  const files = {
    'up.sh': '#!/bin/sh\n[ "$FLAKEGATE_ATTEMPT" != 1 ] || { echo "503 from the registry" >&2; exit 1; }\n',
    'a.test.js': nodeSuite({waits: 'if (first) for (;;);'})
  }
  const run = await runStep(files, {run: './up.sh\nnode --test a.test.js', 'hang-timeout': '4s'})
  const {page, problems} = await pageOf(run)
  expect(await page.locator('.overview tbody tr').allInnerTexts()).toEqual([
    expect.stringMatching(/flaky The script's set-up\s+503 from the registry/),
    expect.stringMatching(/flaky \S+\s+Stuck at a.test.js:4/)
  ])
  await page.locator('.overview a').last().click()
  if (process.env.SCREENSHOTS) await page.screenshot({path: join(process.env.SCREENSHOTS, 'hang.png'), fullPage: true})
  expect(await page.locator('#test-1 .attempt pre').first().innerText()).toContain('$ ./up.sh')
  expect(await page.locator('#test-2 .attempt pre').first().innerText()).toMatch(/The test's stack.*a\.test\.js:4/s)
  await page.getByRole('link', {name: 'all stacks'}).click()
  await page.waitForURL(/stacks\.txt$/)
  expect(problems).toEqual([])
})

it('shows tests with no cluster or steps, and keeps their text as text', async () => {
  const {workspace, inputs} = toySuite({steady: 'P', [MARKUP]: 'F', [`flaky ${'x'.repeat(300)}`]: 'FP'})
  const run = await runAction(workspace, {...inputs, label: MARKUP}, {env: {DETAIL: `<!--${MARKUP}`}})
  const {page, problems} = await pageOf(run, {narrow: true})
  const tests = page.locator('.test')
  expect(await tests.first().locator('h2').innerText()).toBe(`failed ${MARKUP}`)
  expect(await tests.first().locator('.attempt pre').allInnerTexts()).toEqual(
    Array(3).fill(`${MARKUP} went wrong\n\n<!--${MARKUP}`)
  )
  await tests.last().locator('summary').first().press('Enter')
  expect((await tests.last().locator('h4').allInnerTexts()).join()).toMatch(/attempt 1 . failed.*attempt 2 . passed/)
  expect(await page.locator('img').count()).toBe(0)
  expect(await overflowOf(page)).toBe(0)
  expect(problems).toEqual([])
})
