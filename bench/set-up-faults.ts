// Real programs that fetch something, and a server on loopback that fails them in chosen ways.
import {execSync} from 'node:child_process'
import {once} from 'node:events'
import {existsSync, readFileSync, statSync} from 'node:fs'
import {createServer} from 'node:http'
import {join} from 'node:path'
import {folder, repository, tool} from '../__tests__/support/folders.ts'

/** Each asks only `$SERVER`, and gives up soon. */
export const PROGRAMS = {
  curl: 'curl -fL --max-time 8 -o tool.tgz "$SERVER/lib-1.0.0.tgz"',
  git: 'git -c http.lowSpeedLimit=1 -c http.lowSpeedTime=8 clone "$SERVER/lib.git" vendor',
  go: 'go mod download example.com/lib@v1.0.0',
  npm: 'npm install --no-audit --no-fund --fetch-retries=0 --fetch-timeout=8000 --registry "$SERVER/npm/" lib',
  pip: 'pip download --retries 1 --timeout 4 --index-url "$SERVER/simple" lib',
  helm: 'helm pull lib --repo "$SERVER/charts"'
}

export const environment = (server, own = folder()) => ({
  SERVER: server,
  PATH: `${process.env.PATH}:${tool('helm', 'env', 'bin')}`,
  ...{GOPROXY: `${server}/go`, GOSUMDB: 'off', GOTOOLCHAIN: 'local', GOFLAGS: '-modcacherw', GOMODCACHE: `${own}/go`},
  ...{npm_config_cache: `${own}/npm`, npm_config_userconfig: `${own}/npmrc`, npm_config_update_notifier: 'false'},
  ...{PIP_CONFIG_FILE: '/dev/null', PIP_FIND_LINKS: '', PIP_EXTRA_INDEX_URL: '', PIP_NO_INPUT: '1'},
  ...{PIP_NO_CACHE_DIR: '1', PIP_DISABLE_PIP_VERSION_CHECK: '1', GIT_TERMINAL_PROMPT: '0'},
  ...{HELM_CACHE_HOME: own, HELM_CONFIG_HOME: own, HELM_DATA_HOME: own, KUBECONFIG: `${own}/none`}
})

const ARCHIVE = /\.(tgz|zip|whl|pack)$/
const WHEEL = 'lib-1.0.0-py3-none-any.whl'

/** One package in the form of each program. */
export function packages() {
  const dir = folder({
    'package/package.json': '{"name": "lib", "version": "1.0.0"}',
    'lib/Chart.yaml': 'apiVersion: v2\nname: lib\nversion: 1.0.0\n',
    'charts/index.yaml':
      'apiVersion: v1\nentries:\n  lib:\n  - {apiVersion: v2, name: lib, version: 1.0.0, urls: [lib-1.0.0.tgz]}\n',
    'example.com/lib@v1.0.0/go.mod': 'module example.com/lib\n',
    'go/example.com/lib/@v/v1.0.0.mod': 'module example.com/lib\n',
    'go/example.com/lib/@v/v1.0.0.info': '{"Version": "v1.0.0"}',
    'lib-1.0.0.dist-info/METADATA': 'Metadata-Version: 2.1\nName: lib\nVersion: 1.0.0\n',
    'lib-1.0.0.dist-info/WHEEL': 'Wheel-Version: 1.0\nTag: py3-none-any\n',
    'simple/lib/index.html': `<!DOCTYPE html><a href="../../${WHEEL}">${WHEEL}</a>`,
    'npm/lib':
      '{"name": "lib", "dist-tags": {"latest": "1.0.0"}, "versions": {"1.0.0": {"name": "lib", "version": "1.0.0", "dist": {"tarball": "@SERVER@/lib-1.0.0.tgz"}}}}'
  })
  const zip = `python3 -c 'import sys, zipfile; z = zipfile.ZipFile(sys.argv[1], "w"); [z.write(f) for f in sys.argv[2:]]; z.close()'`
  const steps = [
    'tar czf lib-1.0.0.tgz package',
    'tar czf charts/lib-1.0.0.tgz lib',
    `${zip} go/example.com/lib/@v/v1.0.0.zip example.com/lib@v1.0.0/go.mod`,
    `${zip} ${WHEEL} lib-1.0.0.dist-info/*`,
    `git clone -q --bare ${repository({README: 'lib'})} lib.git`,
    'git -C lib.git repack -adq',
    'git -C lib.git update-server-info'
  ]
  execSync(steps.join(' && '), {cwd: dir})
  return dir
}

/**
 * While `isFaulty()`, it answers with the `fault`: a status, `reset`, `stall` or `cut`. `cut` strikes only archives, and
 * so does any fault with `inArchives`.
 */
export async function startServer(dir, {fault, inArchives = fault === 'cut'}, isFaulty) {
  const server = createServer((request, response) => {
    const path = decodeURIComponent(new URL(request.url, url).pathname).replace(/\/$/, '/index.html')
    const file = join(dir, path)
    const now = isFaulty() && (!inArchives || ARCHIVE.test(path)) ? fault : undefined
    if (now === 'stall') return
    if (now === 'reset') return request.socket.resetAndDestroy()
    if (typeof now === 'number') return response.writeHead(now).end()
    if (!existsSync(file) || !statSync(file).isFile()) return response.writeHead(404).end()
    const body = Buffer.from(readFileSync(file, 'latin1').replace('@SERVER@', url), 'latin1')
    response.writeHead(200, {
      'content-length': body.length,
      'content-type': path.endsWith('.html') ? 'text/html' : 'application/octet-stream'
    })
    if (now === 'cut') response.write(body.subarray(0, body.length / 2), () => request.socket.end())
    else response.end(body)
  }).listen(0, '127.0.0.1')
  await once(server, 'listening')
  const url = `http://127.0.0.1:${server.address().port}`
  return {url, close: () => server.close().closeAllConnections()}
}
