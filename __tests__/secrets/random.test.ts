import {createHash} from 'node:crypto'
import {expect, it} from 'vitest'
import {secretsInCommand} from '../../src/secrets/commands.ts'
import {secretsIn} from '../../src/secrets/names.ts'

const digest = (algorithm, seed = '', form = 'hex') => createHash(algorithm).update(seed).digest(form)
const UUID = '3f2b8c1e-9d4a-4b7f-a6c5-1e0d2f3a4b5c'

it.each([
  ['STRIPE_LIVE', 'Rt4yU7iOp3Az9XcV'],
  ['DATADOG', digest('md5')],
  ['SIGNER', digest('sha256')],
  ['HEROKU', UUID],
  ['LOGIN', 'p@sW0r!x9#Kq2z'],
  ['HOOK', 'https://hooks.example/services/z9RDuMKwqD5E78OP', 'z9RDuMKwqD5E78OP'],
  ['FLAGS', '-v --as z9RDuMKwqD5E78OP', 'z9RDuMKwqD5E78OP']
])('%s=%s is a secret by its look', (name, value, hidden = value) => {
  expect(secretsIn({[name]: value})).toEqual([hidden])
})

it.each([
  ['VERSION', digest('sha1')],
  ['TAG', `v1.2.0-14-g${digest('sha1').slice(0, 12)}`],
  ['IMAGE', `kindest/node:v1.30.0@sha256:${digest('sha256')}`],
  ['CACHE_HASH', digest('sha256')],
  ['RUN_ID', UUID],
  ['OUT', '/tmp/tmp.z9RDuMKwqD5E78OP'],
  ['FLAGS', '--out=/tmp/z9RDuMKwqD5E78OP -XX:MaxRAMPercentage=75'],
  ['FOCUS', 'TestE2EWithIPv6AndTLS'],
  ['GATES', 'DRAResourceClaimDeviceStatus=true,NetworkPolicyV2=true'],
  ['STARTED', '20261231T110548Z'],
  ['K3S', 'v1.30.0-RC.1+k3s1'],
  ['BRANCH', 'Fix-Flaky-E2E-Test2']
])('%s=%s is none', (name, value) => expect(secretsIn({[name]: value})).toEqual([]))

it.each(['base64', 'base64url', 'hex'])('knows 99%% of keys of 32 characters in %s', form => {
  const keys = Array.from({length: 1000}, (_, seed) => digest('sha256', `${seed}`, form).slice(0, 32))
  expect(keys.filter(key => !secretsIn({ANY: key}).includes(key)).length).toBeLessThanOrEqual(10)
})

it('knows a random word of a command, under any flag', () => {
  const argv = ['pytest', '--login', 'Mn2bV5cXz8Lk4JhG', '--as=Rt4yU7iOp3Az9XcV', '--base-sha', digest('sha256')]
  expect(secretsInCommand(argv)).toEqual(['Mn2bV5cXz8Lk4JhG', 'Rt4yU7iOp3Az9XcV'])
})
