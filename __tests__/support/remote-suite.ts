// A suite of one test whose body runs in the test process, where it can drive clusters and stand-in kubelets.
import {once} from 'node:events'
import {createServer} from 'node:http'
import {onTestFinished} from 'vitest'

const SCRIPT = `
const {get} = require('node:http')
get(process.argv[2] + process.env.FLAKEGATE_ATTEMPT, async response => {
  const {output, report, failed} = JSON.parse(Buffer.concat(await response.toArray()))
  require('node:fs').writeFileSync('report.xml', report)
  console.log(output)
  process.exitCode = failed ? 1 : 0
})`

/** `body(attempt)` gives `{failure?, output?}`. Gives the `files` of a workspace, and the `inputs` that run them. */
export async function remoteSuite(body) {
  const server = createServer(async (request, response) => {
    const began = Date.now()
    const {failure, output = ''} = (await body(Number(request.url.slice(1)))) ?? {}
    const inside = `${failure ? `<failure><![CDATA[${failure}]]></failure>` : ''}<system-out><![CDATA[${output}]]></system-out>`
    const times = `timestamp="${new Date(began).toISOString()}" time="${(Date.now() - began) / 1000}"`
    const report = `<testsuite name="e2e" tests="1" ${times}><testcase classname="e2e" name="checkout" ${times}>${inside}</testcase></testsuite>`
    response.end(JSON.stringify({output, report, failed: !!failure}))
  }).listen(0, '127.0.0.1')
  await once(server, 'listening')
  onTestFinished(() => {
    server.close()
    server.closeAllConnections()
  })
  const run = `node suite.cjs http://127.0.0.1:${server.address().port}/`
  return {files: {'suite.cjs': SCRIPT}, inputs: {run, reports: 'report.xml'}}
}
