import {expect, it} from 'vitest'
import {publicCommand, secretsInCommand, secretsInScript, variablesByName} from '../../src/secrets/commands.ts'
import {redactResult} from '../../src/secrets/redacted.ts'
import {createSecrets} from '../../src/secrets/secrets.ts'

it.each([
  'go test ./... -args -api-key=Made9x8y',
  'go test ./... -args -db-password Made9x8y -v',
  'CLIENT_SECRET=Made9x8y node --test',
  'export TOKEN="Made9x8y"; make e2e',
  "# it's a comment\nmake e2e REGISTRY_PASSWORD='Made9x8y'",
  'mvn verify -Dtoken=Made9x8y',
  'helm install --set db.password=Made9x8y,user=ann',
  'kubectl create secret generic s --from-literal=password=Made9x8y',
  'go test -ldflags "-X main.apiKey=Made9x8y -s"',
  'run \\\n  --key \\\n  Made9x8y',
  "bash -ec 'login --token Made9x8y'",
  'pytest --db=postgres://app:Made9x8y@db/x',
  '$env:API_TOKEN="Made9x8y"'
])('learns the secret in %j', script => expect(secretsInScript(script)).toContain('Made9x8y'))

it.each([
  'TOKEN=$OTHER PASSWORD="$(cat f)" run --token "$TOKEN"',
  'jest --passWithNoTests src/a1b2c3.test.js',
  'pytest --skip-token tests --token-file tok.txt --auth oidc',
  'ginkgo --auth ./e2e/... --token --v',
  'SONAR_PROJECT_KEY=shop AUTH_STRATEGY=webhook make'
])('learns nothing from %j', script => expect(secretsInScript(script)).toEqual([]))

it('takes a word whole', () => {
  expect(secretsInCommand(['x', '--password', 'a b,c', 'DB_PASS=$d e'])).toEqual(['a b,c', '$d e'])
})

it('shows variables by name, and can do so twice', () => {
  const shown = variablesByName(`env A=1 'B=x y' NODE_OPTIONS=--experimental-vm-modules jest -t 'C=d'`)
  expect(shown).toBe(`env A="$A" B="$B" NODE_OPTIONS=--experimental-vm-modules jest -t 'C=d'`)
  expect(variablesByName(shown)).toBe(shown)
})

const test = {
  id: 'cart › TestPay/by card',
  suite: '',
  classname: 'example.com/cart',
  name: 'TestPay/by card',
  file: 'a.py'
}

it.each([
  [String.raw`go test -tags e2e -count=1 -shuffle=1234567890 -run '^TestPay$/^by\x20card$' ./pkg/cart`],
  ["python -m pytest 'a.py::TestPay'"],
  ["./gradlew :app:test --tests 'cart.TestPay'"],
  ['mvn test -Dtest=TestPay -Dlicence=gold-plan', 'mvn test -Dtest=TestPay -Dlicence=…'],
  ['go test . -args -host internal.corp -id=12345678 -uAb3xK9q', 'go test . -args -host … -id=… …'],
  ['TENANT=acme npx jest Zq8vN2mX', 'TENANT="$TENANT" npx jest …'],
  ['make e2e TENANT=acme', 'make e2e TENANT=…']
])('a comment shows of %s only what is known to be harmless', (line, shown = line) => {
  expect(publicCommand(line, test)).toBe(shown)
})

it('redacts fields of a result that it has never heard of, but no code and not the run', () => {
  const secrets = createSecrets({env: {DB_PASSWORD: 'flaky'}, redact: []})
  const run = {branch: 'flaky'}
  const result = {
    tests: [{verdict: 'flaky', attempts: [], later: {'a flaky': ['flaky'], status: 'is flaky'}}],
    run,
    artifacts: []
  }
  expect(redactResult(result, secrets).value).toEqual({
    tests: [{verdict: 'flaky', attempts: [], later: {'a [REDACTED]': ['[REDACTED]'], status: 'is [REDACTED]'}}],
    run,
    artifacts: []
  })
})
