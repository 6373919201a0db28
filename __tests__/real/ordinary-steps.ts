// Steps in which no test fails, as `[name, script, {files, env, shell, code}]`. `code` is the plain step's exit code.
const bash = (...lines) => `#!/bin/bash\n${lines.join('\n')}\n`
const sh = (...lines) => `#!/bin/sh\n${lines.join('\n')}\n`
const makefile = (...lines) => ({Makefile: `${lines.join('\n')}\n`})

const GO = {
  'go.mod': 'module example.com/m\n\ngo 1.22\n',
  'a_test.go': 'package m\nimport "testing"\nfunc TestA(t *testing.T) {}\n'
}
const PYTHON = {'test_a.py': 'def test_a(): pass\n', 'src/lib.py': 'NAME = "lib"\n', 'here.py': 'NAME = "here"\n'}
const NODE = {'package.json': '{"name": "p"}', 'a.test.js': "require('node:test')('a', () => {})\n"}
/** A project of three families of runners, which gets the hooks for all of them. */
const ALL = {...GO, ...PYTHON, ...NODE}
const PYTEST = 'pytest -q -p no:randomly -p no:cacheprovider'
const pytest = (...lines) => ({'test_a.py': `import os, sys\ndef test_a():\n    ${lines.join('\n    ')}\n`})
const nodeTest = body => ({...NODE, 'a.test.js': `require('node:test')('a', () => { ${body} })\n`})

const SHELL = [
  ['stops at a failed command', 'echo one; false; echo two', {code: 1}],
  ['exits with a code of its own', 'echo leaving; exit 7', {code: 7}],
  ['names a missing program', 'no-such-program 2>/dev/null', {code: 127}],
  ['has no pipefail', 'false | true; seq 1 200000 | grep -q 1; yes | head -1'],
  ['has pipefail under bash', 'false | true; echo reached', {shell: 'bash', code: 1}],
  ['runs under sh', 'echo "[$BASH_VERSION]"; false | true; echo $-', {shell: 'sh'}],
  ['runs under a custom shell', 'false; echo "$WRAPPED $-"', {shell: 'env WRAPPED=yes bash -u {0}'}],
  ['runs under Python', 'import sys\nprint(sys.argv[0][-3:])', {shell: 'python'}],
  ['has the usual options', 'echo "$-"; set -o; shopt'],
  ['is a file', '[ -f "$0" ] && echo "${0##*.} $#"; [ "$BASH_SOURCE" = "$0" ]; head -c 5 "$0"; echo'],
  ['is not on its own command line', 'ps -o args= -p $$ | grep -c marker || true'],
  ['counts its lines', 'echo $LINENO\n\nf() { caller | cut -d" " -f1; }\nf'],
  ['has no input', 'cat; read -r line || echo "ended with $?"; [ -t 0 ] || echo no terminal'],
  ['writes to its streams by name', 'echo out > /dev/stdout; echo err | tee /dev/stderr'],
  ['has no other open file', 'for n in 3 4 5 6 7 8 9; do [ ! -e /dev/fd/$n ] || echo $n; done'],
  ['has its umask and limits', 'umask; ulimit -Sc; ulimit -Ss; touch made; mkdir folder'],
  ['ignores and blocks no signal', "grep -E '^Sig(Ign|Blk)' /proc/self/status"],
  ['has no trap or function', 'trap -p; declare -F; alias'],
  ['has no more variables', 'compgen -v | grep -v "^FLAKEGATE_\\|^GITHUB_STATE$" | sort'],
  ['reads PIPESTATUS', 'false | (exit 3) | true; echo "${PIPESTATUS[*]}"'],
  ['exits with PIPESTATUS', '(exit 4) | cat; exit ${PIPESTATUS[0]}', {code: 4}],
  ['reads $_ and $?', 'mkdir -p made; echo $_; (exit 4) || echo $?'],
  ['reads BASH_REMATCH', '[[ v1.22 =~ ([0-9]+)\\.([0-9]+) ]]; PATH=$PWD:$PATH; echo "${BASH_REMATCH[2]}"'],
  ['traces itself', 'exec 2>&1; set -x; A=1; echo "$A"; f() { :; }; f'],
  ['traces a script below', 'bash -x t.sh 2>&1; bash -v t.sh 2>&1', {files: {'t.sh': 'echo traced\n'}}],
  ['has an EXIT trap', 'trap \'echo "left with $?"\' EXIT; exit 3', {code: 3}],
  ['has an ERR trap', 'set -E; trap \'echo "$BASH_COMMAND failed"\' ERR; f() { false; }; f', {code: 1}],
  ['has a DEBUG trap', 'trap \'echo "next: $BASH_COMMAND"\' DEBUG; x=$(echo value); echo "[$x]"; trap - DEBUG'],
  ['has a RETURN trap', "inner() { :; }; outer() { trap 'echo returned' RETURN; inner; inner; }; outer"],
  ['catches a signal', "trap 'echo got it' USR1; kill -USR1 $$; echo after"],
  ['is strict', 'set -euo pipefail; IFS=$\'\\n\\t\'; for w in "a b" c; do echo "$w"; done; echo "${NONE-unset}"'],
  ['exports all that it sets', 'set -a; A=1; . ./vars; set +a', {files: {vars: 'B="two words"\n'}}],
  ['makes PATH read-only', 'PATH=$PWD/bin:$PATH; readonly PATH; go version'],
  ['replaces PATH', 'PATH=/usr/bin:/bin; echo "$PATH"; ls'],
  ['uses here-documents', "cat <<EOF >a\n$((1 + 2))\nEOF\ncat <<'EOF'\n$HOME\nEOF\nread -r w <<< word; echo $w"],
  ['substitutes processes', 'diff <(echo a) <(echo a); while read -r l; do echo "[$l]"; done < <(seq 2)'],
  ['logs through tee', 'exec 3>&1 > >(tee log); t=$!; echo logged; exec >&3; wait $t'],
  ['waits for jobs', '(exit 3) & wait $! || echo $?; sleep 99 & kill $!; wait 2>/dev/null; jobs'],
  ['prints odd text', 'printf "%s\\n" "a::b" "# c" "é 漢 🙂" $\'\\e[31mred\\e[0m\' ""; seq 5000'],
  ['groups and annotates', 'echo "::group::One"; echo "::warning file=a::w"; echo "::error::e"; echo "::endgroup::"'],
  ['parses options', 'set -- -a -b v rest; while getopts ab: o; do echo "$o ${OPTARG-}"; done; echo $OPTIND'],
  ['matches files', 'shopt -s globstar nullglob dotglob; echo **/*.py *.none'],
  ['sources a file', '. ./lib.sh one; echo $?', {files: {'lib.sh': 'echo "$1 ${BASH_SOURCE[0]}"; return 0\n'}}],
  ['sets an output', 'echo "name=value" >> "$GITHUB_OUTPUT"; tail -1 "$GITHUB_OUTPUT"'],
  ['talks to a coprocess', 'coproc head -1; exec 7<&${COPROC[0]}; echo hi >&${COPROC[1]}; cat <&7'],
  ['replaces itself', 'exec ./t.sh "two words" ""', {files: {'t.sh': sh('printf "[%s]\\n" "$@"')}}],
  ['runs a file with no #! line', 'chmod +x t; ./t', {files: {t: 'echo plain\n'}}],
  ['starts in its folder', 'pwd; cd /; cd - >/dev/null; echo "$SHLVL $GITHUB_WORKSPACE"'],
  [
    'keeps odd variables',
    'printenv odd-name STATE_dir INPUT_FILE',
    {env: {'odd-name': 'a', STATE_dir: 'b', INPUT_FILE: 'c'}}
  ],
  [
    'reads a BASH_ENV',
    'echo "$MINE $BASH_ENV"; bash -c mine',
    {files: {rc: 'MINE=1; mine() { echo f; }'}, env: {BASH_ENV: './rc'}}
  ],
  ['sets a BASH_ENV', 'echo "[$BASH_ENV]"; echo A=1 >> "${BASH_ENV:=$PWD/rc}"; export BASH_ENV; bash -c "echo \\$A"'],
  ['exports a function', 'go() { echo "mine $*"; }; export -f go; bash -c "go test"; unset -f go'],
  ['runs a script in POSIX mode', 'bash --posix t.sh; sh t.sh; env -i bash t.sh', {files: {'t.sh': 'echo "$-"\n'}}]
]

const LOOK_UPS = [
  ['lists all that a name may mean', 'type -a go; type -t node'],
  ['finds a tool beside a runner', 'sh -c \'"$(dirname "$(command -v go)")/gofmt" -l .\''],
  ['asks where its runners are', 'for p in go node pytest python3; do command -v $p; done'],
  ['asks which', 'which go node pytest; type go; type -t node'],
  ['asks from sh', 'sh -c "which go; \\$(command -v go) version"'],
  [
    'asks for runners that are missing',
    'for p in ginkgo chainsaw rspec gotestsum; do command -v $p || echo no $p; done'
  ],
  ['follows a runner to its folder', 'dirname "$(readlink -f "$(command -v go)")"'],
  ['reads a runner', 'head -c 4 "$(command -v node)" | od -An -c'],
  ['links to a runner', 'mkdir bin; ln -s "$(command -v go)" bin/go; bin/go version'],
  [
    'installs a runner that it lacks',
    'PATH=$PWD/bin:$PATH; command -v ginkgo || { mkdir bin; cp new bin/ginkgo; }; ginkgo version',
    {files: {new: sh('echo installed')}}
  ],
  [
    'removes a runner',
    'PATH=$PWD/bin:$PATH; ginkgo version; rm bin/ginkgo; hash -r; command -v ginkgo || echo gone',
    {files: {'bin/ginkgo': sh('echo own')}}
  ],
  [
    'has a wrapper that looks for the real program',
    'PATH=$PWD/bin:$PATH; timeout 100 node -p 1',
    {files: {'bin/node': bash('echo wrapped', 'PATH=${PATH//$PWD\\/bin:/}', 'exec node "$@"')}}
  ],
  ['names its program with exec -a', '(exec -a mine node -p process.argv0)']
]

const MAKE = [
  ['builds a file', 'make; make; make -q', {files: makefile('a:', '\techo made > $@')}],
  ['fails a recipe', 'make 2>&1', {files: makefile('a:', '\texit 3'), code: 2}],
  [
    'prints its variables',
    'make',
    {files: makefile('a:', '\t@echo "[$(GPATH)] [$(MAKEFLAGS)] [$(MAKEFILE_LIST)] $(origin PATH)"')}
  ],
  [
    'dumps its environment',
    'make',
    {files: makefile('$(foreach v,$(.VARIABLES),$(if $(filter GPATH BASH_ENV PYTHONPATH,$v),$(info $v)))', 'a: ; @:')}
  ],
  [
    'gives defaults',
    'make',
    {files: makefile('PYTHONPATH ?= src', 'NODE_OPTIONS ?= --x', 'a:', '\t@echo $(PYTHONPATH) $(NODE_OPTIONS)')}
  ],
  [
    'changes PATH',
    'make',
    {
      files: {
        'bin/go': sh('echo own go'),
        ...makefile('export PATH := $(CURDIR)/bin:$(PATH)', 'a:', '\t@go version; echo $${PATH%%:*}')
      }
    }
  ],
  [
    'looks a program up',
    'make',
    {files: makefile('GO := $(shell command -v go)', 'a: $(GO)', '\t@$(GO) version; which go')}
  ],
  [
    'recurses in parallel',
    'make -j2',
    {files: {...makefile('a:', '\t$(MAKE) -C sub'), 'sub/Makefile': 'b:\n\t@echo $(MAKELEVEL)\n'}}
  ],
  ['searches VPATH', 'make', {files: {'src/in': 'x\n', ...makefile('VPATH = src', 'out: in', '\tcp $< $@')}}],
  [
    'has a strict bash',
    'make --warn-undefined-variables',
    {
      files: makefile(
        'SHELL := bash',
        '.SHELLFLAGS := -euo pipefail -c',
        '.ONESHELL:',
        'a:',
        '\t@x=1',
        '\techo $$x $$-'
      )
    }
  ],
  ['only prints its recipes', 'make -n', {files: makefile('a:', '\tgo test ./...')}],
  [
    'runs tests between other work',
    'make',
    {files: makefile('a:', '\techo up', '\tnode --test >/dev/null', '\techo down')}
  ]
]

const GO_STEPS = [
  ['asks for its version and settings', 'go version; go env GOROOT GOFLAGS'],
  ['has no hook of another family', 'echo "${PYTHONPATH-unset} ${NODE_OPTIONS-unset} ${TOX_OVERRIDE-unset}"'],
  ['lists its tests', 'go list ./...; go test -list . | grep ^Test'],
  ['prints a cached result', 'go test ./... >/dev/null; go test ./...'],
  ['prints a verbose run', 'go test -count=1 -v ./... | sed -E "s/[0-9.]+s/T/"'],
  ['prints JSON', 'go test -json ./... | grep -o \'"Action":"[a-z]*"\''],
  ['compiles its tests', 'go test -c -o "$RUNNER_TEMP/m.test"; "$RUNNER_TEMP/m.test"'],
  ['fails after its tests', 'go test ./... >/dev/null; echo passed; exit 5', {code: 5}]
]

const PYTHON_STEPS = [
  [
    'adds to PYTHONPATH',
    'export PYTHONPATH=$PYTHONPATH:src; cp test_a.py src/t.py; echo "import here, lib; print(lib.NAME)" > src/m.py; python3 src/m.py'
  ],
  ['gives PYTHONPATH a default', 'PYTHONPATH=${PYTHONPATH:-src} python3 -c "import lib; print(lib.NAME)"'],
  ['prints its search path', 'python3 -c "import sys; print(sys.path[1:])"'],
  [
    'has its own sitecustomize',
    'python3 -c pass',
    {files: {'site/sitecustomize.py': 'print("own")\n'}, env: {PYTHONPATH: 'site'}}
  ],
  ['asks for its version', 'pytest --version 2>&1; python -c "import sys; print(sys.executable)"'],
  ['prints its tests', `${PYTEST} | sed "s/ in .*//"`],
  [
    'gives a test its input',
    `echo typed | python -m ${PYTEST} -s >/dev/null`,
    {files: pytest('open("got", "w").write(sys.stdin.read())')}
  ],
  ['accepts that there is no test', `${PYTEST} -k nothing >/dev/null || [ $? = 5 ]`],
  [
    'has a wrapper named pytest',
    './pytest one',
    {files: {pytest: '#!/usr/bin/env python3\nimport sys\nprint(sys.argv[1:])\n'}}
  ]
]

const NODE_STEPS = [
  ['prints its options', 'node t.js', {files: {'t.js': 'console.log(process.env.NODE_OPTIONS, process.execArgv)'}}],
  [
    'has options of its own',
    'node t.js',
    {files: {'t.js': 'console.log(process.env.NODE_OPTIONS)'}, env: {NODE_OPTIONS: '--no-warnings'}}
  ],
  ['passes its exit code on', 'node -e "process.exit(6)"', {code: 6}],
  ['reads a pipe', 'echo 21 | node -p "2 * require(\'fs\').readFileSync(0)"'],
  [
    'measures its coverage',
    "NODE_V8_COVERAGE=c node t.js; grep -ho 'file://[^\"]*' c/*; rm -r c",
    {files: {'t.js': 'process.exitCode = 0'}}
  ],
  [
    'runs a package script',
    'npm run -s say -- "a b"',
    {files: {'package.json': '{"scripts": {"presay": "echo pre", "say": "echo $npm_lifecycle_event"}}'}}
  ],
  ['prints its tests', 'node --test --test-reporter=dot; echo $?'],
  [
    'gives a test its variables',
    'A="a b" node --test >/dev/null',
    {files: nodeTest('require("fs").writeFileSync("got", `${process.env.A} ${process.env.NODE_OPTIONS}`)')}
  ],
  ['runs tests in the background', 'node --test >/dev/null & wait $!; echo $?'],
  [
    'runs tests in a loop',
    'for d in a b; do mkdir $d; cp a.test.js $d; (cd $d && node --test --test-reporter=dot); done'
  ],
  ['allows that there is no test', 'jest --passWithNoTests no-such-test >/dev/null']
]

const within = (subject, files, rows) =>
  rows.map(([name, script, more = {}]) => ({
    ...more,
    name: `${subject} ${name}`,
    script,
    files: {...files, ...more.files}
  }))

export const ORDINARY_STEPS = [
  ...within('a script that', ALL, [...SHELL, ...LOOK_UPS]),
  ...within('make that', ALL, MAKE),
  ...within('a Go project that', GO, GO_STEPS),
  ...within('a Python project that', PYTHON, PYTHON_STEPS),
  ...within('a Node project that', NODE, NODE_STEPS)
]
