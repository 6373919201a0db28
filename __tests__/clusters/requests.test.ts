import {expect, it} from 'vitest'
import {standInEnv, startApiServer} from '../support/api-server.ts'
import {record, until} from '../support/recording.ts'

it('notes the refused writes that a server’s metrics count, from when the recording began', async () => {
  const api = await startApiServer()
  const counter = (code, verb, resource, count) =>
    `apiserver_request_total{code="${code}",group="",resource="${resource}",subresource="status",verb="${verb}"} ${count}\n`
  let readings = 0
  api.intercept = ({url}, response) => {
    if (url !== '/metrics') return false
    const count = readings++ === 0 ? 7 : 10
    const ignored = [
      [200, 'PUT', 'pods'],
      [404, 'GET', 'pods'],
      [409, 'PUT', 'leases']
    ]
    return response.end([[409, 'PUT', 'pods'], ...ignored].map(labels => counter(...labels, count)).join(''))
  }
  const run = await record({'a.config': api.kubeconfig()}, {env: standInEnv()})
  await until(() => readings > 2)
  await run.stop()
  const line = /^Pod\/\* refused with 409 Conflict: update of status \(from the server's metrics/
  expect(run.lines('main/_cluster/requests.log')).toEqual(Array(3).fill(expect.stringMatching(line)))
})
