import {expect, test} from 'vitest'
import {publicCommand} from '../../src/secrets/commands.ts'
import {choosing, publicSettings, throughStep} from '../../src/step/hand-commands.ts'

const spec = {id: 'Shop::cart pays', suite: 'Shop', classname: 'Shop', name: 'cart pays'}
const STRESS = "flakegate stress --test 'Shop::cart pays' --seed 1712345678 --delay write:widgets/status=1s"

function commandFor(settings) {
  const words = ['stress', ...choosing(spec, {seed: '1712345678'}), '--delay', 'write:widgets/status=1s']
  return throughStep(words, publicSettings({root: '/repo', cwd: '/repo', reports: [], ...settings}))
}

test.each([
  [{run: 'make test-e2e'}, `${STRESS} -- make test-e2e`],
  [{run: ['./hack/e2e.sh'], cwd: '/repo/sub dir'}, `cd 'sub dir' && ${STRESS} -- ./hack/e2e.sh`],
  [{run: 'make tools\nmake test', shell: 'bash'}, `${STRESS} --shell bash --run 'make tools\nmake test'`],
  [{run: 'TENANT=acme make test'}, `${STRESS} --run 'TENANT="$TENANT" make test'`]
])('a command through %j is fit for an issue', (settings, line) => {
  expect([commandFor(settings), publicCommand(commandFor(settings), spec)]).toEqual([line, line])
})

test('a script keeps its paths and what its shell fills in, and no other value', () => {
  const run = 'export ASSETS=/opt/assets TENANT=acme\nTAG=$(git describe) make test'
  expect(commandFor({run})).toContain('export ASSETS=/opt/assets TENANT="$TENANT"\nTAG=$(git describe) make test')
})

test("an issue shows no value that is given to the step's command", () => {
  expect(publicCommand(commandFor({run: 'make test TENANT=acme --key hunter'}), spec)).toMatch(/TENANT=… --key …$/)
})
