import {expect, it} from 'vitest'
import {lineToChange} from '../../src/places/catch/line-to-change.ts'

it.each([
  [
    'Makefile',
    'GO ?= go\n# go test\ngo-test:\n\t$(GO) build ./...\n\t@CGO_ENABLED=0 $(GO) test ./e2e\n',
    '/usr/local/go/bin/go test ./e2e',
    [5, '@CGO_ENABLED=0 $(FLAKEGATE_EXEC) $(GO) test ./e2e']
  ],
  [
    'Makefile',
    'test:\n\tpip install pytest\n\t-. venv/bin/activate && pytest -q\n',
    '/w/venv/bin/python3.11 /w/venv/bin/pytest -q',
    [3, '-. venv/bin/activate && $(FLAKEGATE_EXEC) pytest -q']
  ],
  [
    'a.mk',
    't:\n\t@$(VENV)/bin/python -m pytest',
    'v/bin/python -m pytest',
    [2, '@$(FLAKEGATE_EXEC) $(VENV)/bin/python -m pytest']
  ],
  [
    'e2e.sh',
    'cd chainsaw\necho chainsaw test\n"$CHAINSAW" test',
    'bin/chainsaw-v0.2.1 test',
    [3, '$FLAKEGATE_EXEC "$CHAINSAW" test']
  ],
  [
    'e2e.sh',
    'go test -c -o e2e.test .\nout=$(./e2e.test -test.v)',
    './e2e.test -test.v',
    [2, 'out=$($FLAKEGATE_EXEC ./e2e.test -test.v)']
  ],
  ['e2e.sh', 'go test -c -o e2e.test .\n./e2e.test', './e2e.test', [2, '$FLAKEGATE_EXEC ./e2e.test']],
  [
    't.sh',
    'v/bin/coverage run -m pytest',
    'python v/bin/coverage run -m pytest',
    [1, '$FLAKEGATE_EXEC v/bin/coverage run -m pytest']
  ],
  ['e2e.sh', 'mvn -v\n./mvnw verify', 'mvn verify', [2, '$FLAKEGATE_EXEC ./mvnw verify']]
])('finds in %s %j the line of %s', (file, text, command, [line, changed]) => {
  expect(lineToChange(command.split(' '), [{file, text}])).toEqual({file, line, text: changed})
})

it('names no line where none starts the runner', () => {
  expect(lineToChange(['go', 'test'], [{text: 'go run ./driver'}])).toBeUndefined()
})
