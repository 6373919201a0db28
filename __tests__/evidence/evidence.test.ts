import {chmodSync, existsSync, readdirSync, readFileSync, symlinkSync} from 'node:fs'
import {dirname, join} from 'node:path'
import {gzipSync} from 'node:zlib'
import {describe, expect, it, onTestFinished} from 'vitest'
import {standInEnv, startApiServer} from '../support/api-server.ts'
import {startArtifactServer, zipOf} from '../support/artifact-server.ts'
import {runAction, runCli, TOKEN} from '../support/bundle.ts'
import {folder} from '../support/folders.ts'
import {seededKey} from '../support/keys.ts'
import {kubeconfigText} from '../support/kubeconfig.ts'
import {filesIn, until} from '../support/recording.ts'
import {remoteSuite} from '../support/remote-suite.ts'
import {toySuite} from '../support/toy-suite.ts'

const base64 = text => Buffer.from(text).toString('base64')
const pem = seededKey('EC PRIVATE KEY', 121)
const sizeOf = files => Object.values(files).reduce((total, text) => total + Buffer.byteLength(text), 0)

async function gate(suite, inputs = {}, env = {}) {
  const run = await runAction(suite.workspace, {...suite.inputs, ...inputs}, {env: {HOME: folder(), ...env}})
  const dir = run.outputs['evidence-dir']
  const files = dir ? filesIn(dir) : {}
  return {...run, dir, files, gaps: JSON.parse(files['manifest.json'] ?? '{}').gaps}
}

async function service(mode = 'up') {
  const server = Object.assign(await startArtifactServer(), {mode})
  onTestFinished(server.close)
  return server
}

it('has the kubelet’s log from the attempt that passed too', async () => {
  const [api, lines] = [await startApiServer(), []]
  api.intercept = ({url}, response) => url.includes('/proxy/logs/') && response.end(lines.join(''))
  const suite = await remoteSuite(attempt => {
    lines.push(`Jan 01 00:00:0${attempt}.000001 node-1 kubelet[7]: during attempt ${attempt}\n`)
    return attempt === 1 ? {failure: 'no'} : {}
  })
  const workspace = folder({...suite.files, config: api.kubeconfig()})
  const run = await gate({workspace, inputs: suite.inputs}, {kubeconfig: 'config'}, standInEnv())
  expect(run.files['clusters/main/_cluster/Node/node-1/logs/kubelet.log']).toContain('during attempt 2')
})

it.runIf(process.platform === 'linux')('lists a folder of logs that it may not read', async () => {
  const workspace = folder({'out/open.log': 'a', 'out/closed/x.log': 'b'})
  chmodSync(join(workspace, 'out/closed'), 0)
  onTestFinished(() => chmodSync(join(workspace, 'out/closed'), 0o755))
  const wrapper = process.getuid() === 0 ? ['setpriv', '--bounding-set=-dac_override,-dac_read_search'] : []
  const {outputs} = await runAction(workspace, {run: 'false', logs: 'out'}, {wrapper})
  const files = filesIn(outputs['evidence-dir'])
  expect(files['attempt-1/logs/out/open.log']).toBe('a')
  expect(JSON.parse(files['manifest.json']).gaps).toMatchObject([
    {kind: 'unreachable', what: 'attempt-1/logs/out/closed'}
  ])
})

it('names the files of a caught runner after its invocation and its own attempt', async () => {
  const api = await startApiServer()
  const workspace = folder({
    'a.test.cjs': "require('node:test')('a', () => {})",
    'b.test.cjs': "require('node:test')('b', () => require('node:assert').ok(process.env.FLAKEGATE_ATTEMPT !== '1'))",
    config: api.kubeconfig()
  })
  const capture = 'echo "$FLAKEGATE_ATTEMPT" > "$FLAKEGATE_EVIDENCE/seen"; false'
  const inputs = {
    run: 'node --test a.test.cjs\nnode --test b.test.cjs',
    kubeconfig: 'config',
    confirm: 'never',
    capture
  }
  const run = await gate({workspace}, inputs, standInEnv())
  const paths = Object.keys(run.files)
  expect(paths.filter(path => path.endsWith('/console.log')).sort(), run.log).toEqual(
    ['attempt-1', 'invocation-1-attempt-1', 'invocation-2-attempt-1', 'invocation-2-attempt-2'].map(
      name => `${name}/console.log`
    )
  )
  expect(run.files['invocation-2-attempt-1/capture/seen']).toBe('1\n')
  expect(paths).toContain('clusters/main/_cluster/Node/node-1/invocation-2-attempt-1.json')
  expect(run.files['index.html']).toContain('href="invocation-2-attempt-2/console.log"')
  expect(run.warnings).toEqual([expect.stringContaining('after attempt 1 of invocation 2.')])
})

it.each([
  ['the last runner of a script that then deletes its cluster', 'node delete.cjs', 'during later'],
  ['the end of a script', 'echo "Jan 01 00:00:01 node-1 kubelet[7]: at the end" >> "$JOURNAL"', 'at the end']
])('has the kubelet’s log up to %s', async (_, last, line) => {
  const api = await startApiServer()
  // Outside the workspace, whose new files are moved aside before a confirmation.
  const journal = join(folder(), 'journal')
  const suite = (name, check) => `
require('node:test')('${name}', () => {
  require('node:fs').appendFileSync(process.env.JOURNAL, 'Jan 01 00:00:01 node-1 kubelet[7]: during ${name}\\n')
  require('node:assert').ok(${check})
})`
  const workspace = folder({
    'flaky.test.cjs': suite('flaky', "process.env.FLAKEGATE_ATTEMPT !== '1'"),
    'later.test.cjs': suite('later', 'true'),
    'delete.cjs': `require('node:fs').rmSync('config'); fetch('${api.url}/delete').catch(() => {})`,
    config: api.kubeconfig()
  })
  api.intercept = ({url}, response) => {
    if (url === '/delete') void until(api.watchingAll).then(api.die)
    return url === '/delete' || (url.includes('/proxy/logs/') && response.end(readFileSync(journal)))
  }
  const script = `node --test flaky.test.cjs\nnode --test later.test.cjs\n${last}`
  const run = await gate({workspace}, {run: script, kubeconfig: 'config'}, {...standInEnv(), JOURNAL: journal})
  expect(run.files['clusters/main/_cluster/Node/node-1/logs/kubelet.log'], run.log).toContain(line)
  expect([run.warnings, run.gaps]).toEqual([[], []])
})

describe('the artifact', () => {
  it('holds each attempt of a run that ends green', async () => {
    const server = await service()
    const run = await gate(
      toySuite({steady: 'P', 'flaky: a/b?': 'FP'}, {'out/same.log': 'never changes'}),
      {
        run: 'echo "server saw attempt $FLAKEGATE_ATTEMPT" > "out/12:30.log"; node toy.cjs "$@"',
        logs: 'out/*.log\nabsent/*',
        capture: 'echo pods > "$FLAKEGATE_EVIDENCE/pods.txt"',
        upload: 'on-failure',
        'retention-days': 3
      },
      server.env
    )
    expect(run.warnings, run.log).toEqual([])
    expect([server.artifacts.length, server.pages.length]).toEqual([1, 1])
    const [[{id, name, files, expiresAt}], [page]] = [server.artifacts, server.pages]
    expect(page).toMatchObject({
      name: `${name.replace('evidence', 'page')}.html`,
      type: 'text/html',
      expiresAt: expect.any(String)
    })
    expect(`${page.zip}`).toContain('Passed: 1 test is flaky')
    expect(run.outputs['page-url']).toBe(`${server.env.GITHUB_SERVER_URL}/o/r/actions/runs/1/artifacts/${page.id}`)
    expect(run.summary).toContain(`[Open the failure page](${run.outputs['page-url']})`)
    expect(name).toMatch(/^flakegate-evidence-test-attempt1-\w{8}$/)
    expect(Math.round((Date.parse(expiresAt) - Date.now()) / 86_400_000)).toBe(3)
    expect(run.outputs).toMatchObject({verdict: 'pass', 'artifact-id': `${id}`})
    expect(run.outputs['artifact-url']).toBe(`${server.env.GITHUB_SERVER_URL}/o/r/actions/runs/1/artifacts/${id}`)
    expect(Object.fromEntries(Object.entries(files).map(([path, bytes]) => [path, `${bytes}`]))).toEqual(run.files)
    // A run of under a fifth of a second has no sample.
    expect({'machine.log': 'cpu-busy%=', ...run.files}).toEqual({
      'machine.log': expect.stringContaining('cpu-busy%='),
      'README.md': expect.stringContaining('flaky: `flaky: a/b?`, in `tests/1-flaky-a-b`'),
      'index.html': expect.stringContaining('Passed: 1 test is flaky'),
      'manifest.json': expect.stringContaining('No file matches absent/*.'),
      'result.json': expect.stringContaining('"verdict": "flaky"'),
      'attempt-1/console.log': 'ran steady\nran flaky: a/b?\n',
      'attempt-1/reports/report.xml': expect.stringContaining('went wrong'),
      'attempt-1/logs/out/12_30.log': 'server saw attempt 1\n',
      'attempt-1/logs/out/same.log': 'never changes',
      'attempt-1/capture/pods.txt': 'pods\n',
      'attempt-2/console.log': 'ran flaky: a/b?\n',
      'attempt-2/reports/report.xml': expect.not.stringContaining('went wrong'),
      'attempt-2/logs/out/12_30.log': 'server saw attempt 2\n',
      'attempt-3/console.log': 'ran steady\nran flaky: a/b?\n',
      'attempt-3/reports/report.xml': expect.not.stringContaining('went wrong'),
      'attempt-3/logs/out/12_30.log': 'server saw attempt 3\n',
      'tests/1-flaky-a-b/failure.txt': expect.stringMatching(
        /attempt 1: failed[\s\S]*at step 2[\s\S]*steady[\s\S]*attempt 2: passed/
      )
    })
    expect(readdirSync(dirname(run.dir))).not.toContain('staging')
    expect((await run.post()).log).toBe('')
    expect(server.artifacts).toHaveLength(1)
  })

  it('is not made of a green run, unless it is always wanted', async () => {
    const server = await service()
    expect((await gate(toySuite({steady: 'P'}), {upload: 'on-failure'}, server.env)).files).toEqual({})
    expect(server.requests).toEqual([])
    await gate(toySuite({steady: 'P'}), {upload: 'always'}, server.env)
    expect(`${server.artifacts[0].files['attempt-1/console.log']}`).toBe('ran steady\n')
  })

  it.each([
    ['refuse', {}, '403'],
    ['hang', {ACTIONS_ARTIFACT_UPLOAD_TIMEOUT_MS: '300'}, 'made no progress'],
    ['down', {ACTIONS_ARTIFACT_UPLOAD_TIMEOUT_MS: '1000'}, 'made no progress'],
    ['up', {GITHUB_SERVER_URL: 'http://127.0.0.1:1'}, 'Enterprise Server'],
    ['up', {ACTIONS_RUNTIME_TOKEN: ''}, 'no artifact service']
  ])('costs one warning if the service is at "%s" with %o', async (mode, env, cause) => {
    const run = await gate(toySuite({flaky: 'FP'}), {upload: 'on-failure'}, {...(await service(mode)).env, ...env})
    expect(run.code, run.log).toBe(0)
    expect(run.warnings.filter(line => !line.includes('went wrong'))).toEqual([expect.stringContaining(cause)])
    expect(run.files).toHaveProperty(['attempt-1/console.log'])
  })
})

describe('secrets', () => {
  it('appear nowhere, even those that become known after they were printed', async () => {
    const planted = [
      'late-masked-1',
      'in-the-env-2',
      'users-own-3',
      'acct-444',
      'kube-token-five',
      'report-mask-6',
      TOKEN
    ]
    const text = `${planted.join(' ')} ${planted.map(base64).join(' ')}\n${pem}`.replace(base64('acct-444'), '')
    const suite = toySuite(
      {'uses in-the-env-2': 'FP'},
      {
        'text.txt': text,
        'out/app.log': `${text}\nuid 3f2b8c1e-9a4d-4e6f-8b7a-1c2d3e4f5a6b`,
        'out/old.log.gz': gzipSync(text),
        'out/windows.log': Buffer.from(`\ufeff${text}`, 'utf16le'),
        'out/users-own-3.log': 'in its name',
        'out/captured.log': '::add-mask::report-mask-6\n'
      }
    )
    const home = folder({
      '.kube/config': kubeconfigText([{name: 'a', server: 'https://127.0.0.1:1', token: planted[4]}])
    })
    const run = await gate(
      suite,
      {
        run: 'cat text.txt; DETAIL=$(cat text.txt) node toy.cjs "$@"',
        'before-rerun': 'echo ::add-mask::late-masked-1',
        capture: 'cp text.txt "$FLAKEGATE_EVIDENCE"',
        logs: 'out',
        redact: 'users-own-3\n/acct-\\d+/'
      },
      {DB_PASSWORD: planted[1], HOME: home}
    )
    const all = Object.entries(run.files).flat().join('\n')
    for (const secret of [...planted, ...planted.map(base64), pem.split('\n')[1]]) expect(all).not.toContain(secret)
    for (const file of [
      'console.log',
      'logs/out/old.log',
      'logs/out/windows.log',
      'capture/text.txt',
      'reports/report.xml'
    ]) {
      expect(run.files[`attempt-1/${file}`], file).toContain('[REDACTED] [REDACTED]')
    }
    expect(all).toContain('3f2b8c1e-9a4d-4e6f-8b7a-1c2d3e4f5a6b')
    expect(run.files['tests/1-uses-REDACTED/failure.txt']).toContain('attempt 2: passed')
    expect(run.log.match(/If these tests use a cluster, set `kubeconfig: /g)).toHaveLength(1)
  })

  it('in files of their own are withheld, and the manifest says so', async () => {
    const outside = folder({'private.txt': 'outside the globs', 'deep/also.log': 'outside the globs'})
    const config = kubeconfigText([{name: 'a', server: 'https://127.0.0.1:1', token: 'only-in-a-withheld-file'}])
    const suite = toySuite(
      {broken: 'F'},
      {
        'out/kept.log': `printed only-in-a-withheld-file only-in-json\n${config}`,
        'out/admin.conf': config,
        'out/admin.yaml': `# made by a script\napiVersion: v1\nclusters: []\nusers:\n- name: a\n`,
        'out/admin.json': JSON.stringify({
          clusters: [{cluster: {server: 'a'}}],
          users: [{user: {token: 'only-in-json'}}]
        }),
        'out/.npmrc': '_authToken=only-in-json',
        'out/server.pem': pem,
        'out/id_ed25519': 'key',
        'out/trace.zip': await zipOf({'admin.conf': config}),
        'repo/.git/config': 'extraheader'
      }
    )
    symlinkSync(join(outside, 'private.txt'), join(suite.workspace, 'out/link.log'))
    symlinkSync(join(outside, 'deep'), join(suite.workspace, 'out/linked'))
    symlinkSync('kept.log', join(suite.workspace, 'out/latest.log'))
    const run = await gate(suite, {
      retries: 0,
      logs: 'out/**\nout/.npmrc\nrepo/.git/*',
      capture: `cp -R out/admin.conf out/link.log out/linked repo "$FLAKEGATE_EVIDENCE"; mkfifo "$FLAKEGATE_EVIDENCE/pipe"`
    })
    expect(Object.keys(run.files).filter(file => /\/(logs|capture)\//.test(file))).toEqual([
      'attempt-1/logs/out/kept.log'
    ])
    expect(Object.values(run.files).join()).not.toMatch(/outside the globs|extraheader|only-in-/)
    expect(
      run.gaps
        .filter(({kind}) => kind === 'withheld')
        .map(({what}) => what.slice('attempt-1/'.length))
        .sort()
    ).toEqual([
      ...['admin.conf', 'link.log', 'linked', 'repo/.git'].map(name => `capture/${name}`),
      ...'.npmrc admin.conf admin.json admin.yaml id_ed25519 link.log linked/also.log server.pem trace.zip'
        .split(' ')
        .map(name => `logs/out/${name}`),
      'logs/repo/.git/config'
    ])
  })
})

describe('evidence-limit', () => {
  it('holds, and keeps the failure, small files and the ends of large ones', async () => {
    const run = await gate(toySuite({flaky: 'FP'}, {'small.log': 'all of it'}), {
      run: 'seq 400000 | tee big.log; node toy.cjs "$@"',
      logs: '*.log',
      'evidence-limit': '300kB'
    })
    expect(sizeOf(run.files)).toBeLessThanOrEqual(300_000)
    expect(sizeOf(run.files)).toBeGreaterThan(200_000)
    expect(run.files['attempt-1/logs/small.log']).toBe('all of it')
    expect(run.files['attempt-1/reports/report.xml']).toMatch(/went wrong.*<\/testsuite>$/)
    expect(run.files['attempt-1/console.log']).toMatch(/^1\n2\n[\s\S]*left out\]\n[\s\S]*400000\nran flaky\n$/)
    expect(run.files['attempt-1/console.log'].length).toBeGreaterThan(run.files['attempt-2/console.log'].length)
    expect(run.gaps).toContainEqual(expect.objectContaining({kind: 'over-budget', what: 'attempt-1/logs/big.log'}))
  })

  it('keeps the lines of a cluster’s log that are nearest the failure', async () => {
    const api = await startApiServer()
    const pod = await api.run('shop', 'web')
    const start = Date.now()
    for (let line = 6000; line > 0; line--) pod.main.print(`${line} seconds before`, start - line * 1000)
    const run = await gate(
      toySuite({broken: 'F'}, {config: api.kubeconfig(), 'big.log': 'filler\n'.repeat(100_000)}),
      {retries: 0, kubeconfig: 'config', logs: '*.log', 'evidence-limit': '500kB'},
      standInEnv()
    )
    const log = Object.entries(run.files)
      .flatMap(([path, text]) => (path.includes('Pod/web/logs/') ? [text] : []))
      .join('')
    expect(sizeOf(run.files)).toBeLessThanOrEqual(500_000)
    expect(log).toContain(' 1 seconds before')
    expect(log).toContain(' 200 seconds before')
    expect(log).not.toContain(' 4000 seconds before')
  })

  it('leaves the output of passing tests out of a large report, which stays valid', async () => {
    const output = text => `<system-out>${text}</system-out></testcase>`
    const [passing, failing] = ['<testcase name="a">', `<testcase name="b"><failure/>${output('why')}`]
    const report = noise => `<testsuite name="s">${passing}${output(noise)}${failing}</testsuite>`
    const workspace = folder({'junit.xml': report('noise '.repeat(50_000))})
    const run = await gate({workspace}, {reports: 'junit.xml', 'evidence-limit': '1MB'})
    expect(run.files['attempt-1/reports/junit.xml']).toBe(report(''))
    expect(run.files['tests/1-b/attempt-1-output.log']).toBe('why')
    expect(run.gaps).toEqual([expect.objectContaining({detail: expect.stringContaining('300000 bytes')})])
  })

  it.each([
    ['UTF-8', 'utf8', 1000],
    ['UTF-8, across two chunks', 'utf8', 65_530],
    ['UTF-16', 'utf16le', 1000]
  ])('honours a mask in the output that it leaves out, in %s', async (_, encoding, offset) => {
    const start = '<testsuite name="s"><testcase name="a"><system-out>'.padEnd(offset)
    const report = `${start}::add-mask::plum-4471\n${'noise '.repeat(50_000)}</system-out></testcase>
      <testcase name="b"><failure message="not plum-4471"/><system-out>used plum-4471</system-out></testcase></testsuite>`
    const workspace = folder({'junit.xml': Buffer.from(encoding === 'utf8' ? report : `\ufeff${report}`, encoding)})
    const run = await gate({workspace}, {reports: 'junit.xml', 'evidence-limit': '1MB'})
    expect(run.files['attempt-1/reports/junit.xml']).not.toContain('noise')
    expect(run.files['tests/1-b/attempt-1-output.log']).toBe('used [REDACTED]')
    const merged = readFileSync(run.outputs['junit-file'], 'utf8')
    const log = run.log.replace(/^::add-mask::.*/gm, '')
    expect([log, run.summary, merged, ...Object.values(run.files)].join('\n')).not.toContain('plum-4471')
  })

  it('honours a mask in the part of a log that it leaves out', async () => {
    const filler = 'filler\n'.repeat(100_000)
    const suite = toySuite({broken: 'F'}, {'big.log': `${filler}::add-mask::plum-4471\n${filler}used plum-4471\n`})
    const run = await gate(suite, {retries: 0, logs: '*.log', 'evidence-limit': '300kB'})
    expect(run.files['attempt-1/logs/big.log']).toMatch(/left out\]\n.*used \[REDACTED\]\n$/s)
  })

  it('leaves no half of a secret where it stops unpacking a log', async () => {
    const suite = toySuite({broken: 'F'}, {'old.log.gz': gzipSync('used plum-and-pear-and-fig\n'.repeat(50_000))})
    const run = await gate(
      suite,
      {retries: 0, logs: '*.gz', 'evidence-limit': '300kB'},
      {PASSWORD: 'plum-and-pear-and-fig'}
    )
    expect(run.files['attempt-1/logs/old.log'].slice(-30)).toMatch(/used \[REDACTED\]…$/)
    expect(run.gaps).toContainEqual(expect.objectContaining({detail: 'Only its start was unpacked.'}))
  })

  it('gives folders to the first 100 failures, and says where the rest are', async () => {
    const run = await gate(toySuite(Object.fromEntries(Array.from({length: 130}, (_, number) => [`t${number}`, 'F']))))
    expect(Object.keys(run.files).filter(file => file.endsWith('failure.txt'))).toHaveLength(100)
    expect(run.gaps).toEqual([expect.objectContaining({detail: expect.stringContaining('30 more tests')})])
  })
})

it('lists the files that cannot be read, and keeps the others', async () => {
  const damaged = gzipSync('a line\n'.repeat(1000)).fill(0xff, 10, 20)
  const suite = toySuite({broken: 'F'}, {'out/damaged.log.gz': damaged, 'out/kept.log': 'all of it'})
  const run = await gate(suite, {retries: 0, logs: 'out'})
  expect(run.files['attempt-1/logs/out/kept.log']).toBe('all of it')
  expect(run.gaps).toMatchObject([{kind: 'unreachable', what: 'attempt-1/logs/out/damaged.log.gz'}])
})

it('is one warning, and no change of verdict, if the evidence cannot be written', async () => {
  const {workspace, inputs} = toySuite({flaky: 'FP'})
  const args = ['run', '--run', `touch taken; ${inputs.run}`, '--reports', inputs.reports, '--store', 'none']
  const run = await runCli(workspace, [...args, '--evidence-dir', 'taken/evidence'])
  expect(run.code, run.log).toBe(0)
  expect(run.stderr.match(/warning: .*/g)).toEqual([expect.stringContaining('Some evidence could not be kept')])
  expect(existsSync(join(workspace, 'taken/evidence'))).toBe(false)
})
