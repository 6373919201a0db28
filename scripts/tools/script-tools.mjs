// What real projects put between their step and its runner: Turborepo, Nx, uv, tox and go-junit-report.
import {writeFileSync} from 'node:fs'
import {join} from 'node:path'

export default ({dir, run}) => {
  writeFileSync(
    join(dir, 'package.json'),
    JSON.stringify({private: true, dependencies: {turbo: '2.11.18', nx: '24.1.1'}})
  )
  run(['npm', 'install', '--no-audit', '--no-fund', '--ignore-scripts', '--loglevel=error'])
  run(['python3', '-m', 'venv', join(dir, 'python')])
  run([join(dir, 'python', 'bin', 'pip'), 'install', '--quiet', 'tox==4.71.1', 'uv==0.14.0', 'pytest==9.2.0'])
  run(['go', 'install', 'github.com/jstemmer/go-junit-report/v2@v2.1.0'], {env: {GOBIN: join(dir, 'bin')}})
}
