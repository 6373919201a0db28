// `mode: dashboard`.
import {mkdir, writeFile} from 'node:fs/promises'
import {join} from 'node:path'
import {setOutput} from '@actions/core'
import {openStore} from '../history/store.ts'
import {loadQuarantine} from '../quarantine/load.ts'
import {renderDashboard} from '../report/dashboard/page.ts'
import {readWrittenDays} from '../report/dashboard/written.ts'
import type {Settings} from '../settings/settings.ts'
import type {Host} from '../step/host.ts'
import {UsageError} from '../system/errors.ts'

/** Fails where history cannot be read, so that an empty page is never published over a good one. */
export async function writeDashboard(
  settings: Settings,
  {testEnv: env, work, log, signal, github}: Host
): Promise<void> {
  const {root, store} = settings
  const entries = await loadQuarantine(settings)
  const history = await openStore(store, {root, env, log, signal, scratch: work, remote: github?.remote}).read()
  if (!history)
    throw new UsageError('There is no dashboard, because history could not be read. The warning above says why.')
  const written = await readWrittenDays(entries, root, env)
  const dir = join(work, 'dashboard')
  await mkdir(dir, {recursive: true})
  await writeFile(join(dir, 'index.html'), renderDashboard({history, entries, written, now: new Date()}))
  setOutput('dashboard-dir', dir)
  log.info(`The dashboard is ${join(dir, 'index.html')}`)
  process.exitCode = 0
}
