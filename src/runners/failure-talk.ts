// How runners and build tools tell of a failure on the console, or quote its source. Such a line is never its cause.

/** What a line starts with, after any indentation. */
const OPENINGS: Readonly<Record<string, RegExp>> = {
  any: /[✖✗×✘●❯⎯ℹ•>]|FAIL|Fail|at |\d{1,9}\) |\d{1,9} ?\||Test Suite|Tests?:|AssertionError/,
  go: /--- |=== |exit status/,
  ginkgo: /\[(?:FAIL|PANICKED|TIMEDOUT)|STEP:|[<>] E[nx]|Ginkgo ran|Attempt #|Summarizing|In \[/,
  tap: /# (?:Subtest|fail|cancelled)|(?:failureType|error|code|name|stack|expected|actual): ['"|]|not ok\b/,
  playwright: /Error Context: /,
  pytest: /E {2}|ERROR \S{1,300}\.py\b(?!:\d)|_{3}/,
  rspec: /rspec /,
  nextest: /error: test run failed/,
  maven: /\[ERROR\] (?:Tests run|Fail|Errors:|To see|Re-run|For more|Please|->|\[Help|$| )/,
  'set -x': /\+{1,9} /,
  launchers: /g?make(?:\[\d+\])?: |npm (?:ERR|error)|ELIFECYCLE|error Command failed|Error: Process completed/
}

export function tellsOfFailure(line: string): boolean {
  const text = line.trimStart()
  return Object.values(OPENINGS).some(opening => text.search(opening) === 0)
}
