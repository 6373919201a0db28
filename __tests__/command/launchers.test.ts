import {describe, expect, it} from 'vitest'
import {launched} from '../../src/command/launchers.ts'

describe('launched', () => {
  it.each([
    ['go run github.com/onsi/ginkgo/v2/ginkgo@v2.27.0', 'ginkgo'],
    ['go -C e2e run -mod mod -tags e2e ./vendor/gotest.tools/gotestsum/', 'gotestsum'],
    ['go tool ginkgo', 'ginkgo'],
    ['uv run --with x python3.12 -X dev -m pytest', 'pytest'],
    ['env -u A B=c poetry run coverage run --source src -m pytest', 'pytest'],
    ['xvfb-run -a -s screen bundle exec rspec', 'rspec'],
    ['npx -y cross-env A=1 c8 -r text jest@30', 'jest'],
    ['pnpm -s exec vitest', 'vitest'],
    ['node -r ./setup.js --expose-gc /app/node_modules/jest/bin/jest.js', 'jest']
  ])('sees through %s', (line, program) => {
    expect(launched([...line.split(' '), '-v'])).toEqual({head: line.split(' '), program, args: ['-v']})
  })

  it.each([
    'go test ./...',
    'uv sync',
    'python -c pytest',
    'env -C web jest',
    'npm --prefix web exec jest',
    'npm exec jest -w web',
    'node scripts/jest.js',
    'node --test node_modules/a.test.js',
    'npx'
  ])('stops at %s', line => {
    expect(launched(line.split(' ')).head).toEqual([line.split(' ')[0]])
  })

  it('keeps later flags from npm', () => {
    expect(launched('npm exec jest a -- --ci'.split(' '))).toEqual({
      head: ['npm', 'exec', '--', 'jest'],
      program: 'jest',
      args: ['a', '--ci']
    })
  })
})
