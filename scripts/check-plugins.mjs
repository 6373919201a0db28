// Checks the plug-ins that are not TypeScript. The Gradle script is compiled by its tests.

import {execFileSync} from 'node:child_process'
import {readdirSync} from 'node:fs'
import {fileURLToPath} from 'node:url'

const cwd = fileURLToPath(new URL('..', import.meta.url))
const run = (program, ...args) => execFileSync(program, args, {cwd, stdio: 'inherit'})
const python = ['src/runners/pytest', 'src/places/catch']
const ruff = ['--isolated', '--no-cache', '--line-length=120', '--target-version=py37', ...python]

run(process.execPath, 'scripts/install-tools.mjs', 'python-checks', 'rspec', 'shellcheck')
run('.tools/python-checks/bin/ruff', 'check', '--select=E,W,F,I,B,SIM,RET', ...ruff)
run('.tools/python-checks/bin/ruff', 'format', '--diff', ...ruff)
run('.tools/python-checks/bin/mypy', '--strict', '--cache-dir=.tools/python-checks/cache', ...python)
run('.tools/rspec/env/bin/ruby', '-wc', 'src/runners/rspec/flakegate.rb')

const sources = readdirSync(`${cwd}/src`, {recursive: true}).map(file => `src/${file}`)
// SC2043: a loop over one word, which is a mark such as @NAMES@ until it is filled in.
run('.tools/shellcheck/env/bin/shellcheck', '--exclude=SC2043', ...sources.filter(file => file.endsWith('.sh')))
