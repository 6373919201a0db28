import type {Runner} from '../../runner.ts'
import {ginkgoV1} from '../ginkgo-v1/runner.ts'
import {readGinkgoCommand} from './command.ts'
import {ginkgoReports} from './dialect.ts'
import {directDriver} from './direct.ts'
import {scriptedDriver} from './scripted.ts'

export const ginkgo: Runner = {
  name: 'ginkgo',
  oldest: '2.1.4',
  dialects: [ginkgoReports],
  catching: {programs: {ginkgo: ['*'], go: ['run *ginkgo*', 'tool *ginkgo*']}},
  async parse(command, context) {
    const read = await readGinkgoCommand(command, context)
    if (read?.major === 2) return directDriver(read, command, context)
    const driver = context.named === 'ginkgo' ? await ginkgoV1.parse(command, context) : undefined
    // Its version is not to be held against version 2's oldest.
    return driver && {...driver, read: async ended => ({...(await driver.read(ended)), version: undefined})}
  },
  behindScript: scriptedDriver
}
