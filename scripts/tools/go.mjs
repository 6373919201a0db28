// Ginkgo v2 and v1 and gotestsum in bin/, and for each Ginkgo a go.mod and go.sum that test workspaces copy.
import {mkdirSync, writeFileSync} from 'node:fs'
import {join} from 'node:path'

const GINKGO = {v2: ['github.com/onsi/ginkgo/v2', 'v2.37.0'], v1: ['github.com/onsi/ginkgo', 'v1.16.5']}
const GOTESTSUM = 'gotest.tools/gotestsum@v1.13.0'

export default ({dir, run}) => {
  for (const [major, [module, version]] of Object.entries(GINKGO)) {
    const cwd = join(dir, major)
    mkdirSync(cwd)
    writeFileSync(
      join(cwd, 'go.mod'),
      `module example.com/shop\n\ngo 1.24\n\ntool ${module}/ginkgo\n\nrequire ${module} ${version}\n`
    )
    writeFileSync(join(cwd, 'shop.go'), `package shop\n\nimport _ "${module}"\n`)
    run(['go', 'mod', 'tidy'], {cwd})
    run(['go', 'install', `${module}/ginkgo`], {cwd, env: {GOBIN: join(cwd, 'bin')}})
    run(['go', 'build', '.'], {cwd})
  }
  run(['go', 'install', GOTESTSUM], {env: {GOBIN: join(dir, 'bin')}})
}
