// node act-in-namespace.ts REPOSITORY ACT: runs a repository's workflow with act, against local servers, and prints
// what they received as JSON. act probes a public address at every start, so this refuses to run where it could.
import {spawn} from 'node:child_process'
import {once} from 'node:events'
import {readdirSync} from 'node:fs'
import {createServer, request} from 'node:http'
import {networkInterfaces} from 'node:os'
import {join} from 'node:path'
import {buffer, text} from 'node:stream/consumers'
import {TOKEN} from '../support/bundle.ts'
import {folder} from '../support/folders.ts'
import {startGitServer} from '../support/git-server.ts'
import {startGitHub} from '../support/github-api.ts'

if (Object.keys(networkInterfaces()).join() !== 'lo') throw new Error('Start this in a namespace with only loopback.')
const [repository, act] = process.argv.slice(2)

async function listen(handler) {
  const server = createServer(handler)
  await once(server.listen(0, '127.0.0.1'), 'listening')
  return server
}

const spare = await listen()
const artifactPort = spare.address().port
spare.close()

// act's artifact server is older than the client: it refuses `mime_type`, and needs the padding of `sig`.
const proxy = await listen(async (incoming, response) => {
  let body = await buffer(incoming)
  if (incoming.url.endsWith('/CreateArtifact')) body = JSON.stringify({...JSON.parse(body), mime_type: undefined})
  const path = incoming.url.replace(/(?<=[?&]sig=)[^&]*/, sig => {
    const bare = decodeURIComponent(sig).replace(/=+$/, '')
    return encodeURIComponent(bare.padEnd(Math.ceil(bare.length / 4) * 4, '='))
  })
  const {'transfer-encoding': _, ...headers} = {...incoming.headers, 'content-length': Buffer.byteLength(body)}
  request({host: '127.0.0.1', port: artifactPort, method: incoming.method, path, headers}, reply =>
    reply.pipe(response.writeHead(reply.statusCode, reply.headers))
  ).end(body)
})

const [remote, api, artifacts] = [await startGitServer(), await startGitHub(), folder()]
const env = {...api.env, ...remote.env, GITHUB_REPOSITORY: 'o/r'}
const child = spawn(
  act,
  [
    ...['pull_request', '--eventpath', 'event.json', '-P', 'ubuntu-latest=-self-hosted'],
    ...['--container-daemon-socket', '-', '--no-cache-server', '--action-offline-mode', '-s', `GITHUB_TOKEN=${TOKEN}`],
    ...['--artifact-server-path', artifacts, '--artifact-server-addr', '127.0.0.1'],
    ...['--artifact-server-port', `${artifactPort}`],
    ...Object.entries(env).flatMap(([name, value]) => ['--env', `${name}=${value}`])
  ],
  {
    cwd: repository,
    stdio: ['ignore', 'pipe', 'pipe'],
    env: {
      PATH: process.env.PATH,
      HOME: folder(),
      ACT_DISABLE_VERSION_CHECK: '1',
      ACTIONS_RUNTIME_URL: `http://127.0.0.1:${proxy.address().port}/`
    }
  }
)
const [[code], ...logs] = await Promise.all([once(child, 'close'), text(child.stdout), text(child.stderr)])
const recorded = remote.git('branch', '--list', 'flakegate-history') !== ''
const received = {
  code,
  log: logs.join(''),
  pushes: remote.pushes,
  store: recorded ? remote.show('flakes.json') : '',
  comments: api.comments.map(({body}) => body),
  zips: readdirSync(artifacts, {recursive: true})
    .filter(name => name.endsWith('.zip'))
    .map(name => join(artifacts, name))
}
process.stdout.write(JSON.stringify(received), () => process.exit())
