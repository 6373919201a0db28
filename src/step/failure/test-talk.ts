// How test runners, known or not, tell of their tests. A wrong yes costs a retry; a wrong no could excuse a failed test.

const OUTCOME = '(?:pass(?:ed|ing|es)?|fail(?:ed|ing|s|ures?)?|ok)'
const UNIT = '(?:tests?|specs?|examples?|scenarios?|assertions?|(?:test ?)?cases?|suites?)'

const TALK = new RegExp(
  [
    // TAP, and Go as text and as JSON.
    String.raw`^\W{0,20}(?:(?:not )?ok\s{1,9}\S|not ok$|1\.\.\d|TAP version|=== RUN|\{"(?:Time|Action)":)`,
    String.raw`^\W{0,20}(?:PASS|FAIL)(?:ED|URES?)?\b|\[ {0,9}(?:RUN|PASS(?:ED)?|FAIL(?:ED)?) {0,9}\]`,
    // kind, Compose and scripts mark their own steps too: "✓ Preparing nodes".
    String.raw`^\s{0,40}[✓✔✗✖✘×] (?![A-Z][a-z]{1,20}ing |.{0,100}\b(?:Started|Created|Healthy|Pulled|Built|Error {2}|ready$|installed$))`,
    String.raw`Running Suite: |[Tt]est session starts|Tests run: |Test Suites?: |\bAssert\w{0,20}(?:Error|Exception)`
  ].join('|')
)
const LOOSE_TALK = new RegExp(
  [
    String.raw`\b\d{1,9} (?:passed|passing|failing)\b|(?<!attempt |try )\b\d{1,9} failed(?:[,.;]| in |$)|\b(?:passed|failed): {1,9}\d{1,9}, `,
    String.raw`\b(?:ran|running|executed|collected) \d{1,9} (?:${UNIT}|items?)\b|\b\d{1,9} ${UNIT}, \d`,
    String.raw`(?<![\w/.-])(?:${UNIT}:? (?!cluster|env|image|set-?up)(?:\S{1,100} )?|checks?:? \S{1,100} |\d checks? )${OUTCOME}\b(?! to )|\b${OUTCOME} ${UNIT}\b`,
    String.raw`(?<![\w/.-])test[_ ](?!cluster|env|image|set-?up)\S{1,200}(?: \(\S{1,200}\))?(?::| ?\.{3,80}| -)? (?:${OUTCOME}|error)\b(?! to )`,
    String.raw`\bassert(?:ion)?s? fail|\b(?:expected|want)\b.{1,100}\b(?:got|but|received|actual)\b|\bgot\b.{1,100}\b(?:want|expected)\b`
  ].join('|'),
  'i'
)

/** The lines with which the known runners sum up a run. They are exact, since they can block a script that passed. */
const SUMMARY = new RegExp(
  [
    // Go as text and as JSON, gotestsum, Ginkgo and Chainsaw.
    String.raw`ok {2}\t|PASS$|FAIL(?:\t|$)|\{"Time":"[^"]{1,40}","Action":"fail","Package":"[^"]{1,200}","Elapsed"`,
    String.raw`DONE \d{1,9} (?:runs|tests?)\b|Test Suite (?:Passed|Failed)$|- Failed {1,9}tests \d{1,9}$`,
    // pytest and RSpec.
    String.raw`(?:={1,200} )?(?:\d{1,9} [a-z ]{1,20}, ){0,9}\d{1,9} [a-z ]{1,20} in [\d.]{1,12}s\b|\d{1,9} examples?, \d`,
    // Jest and Vitest, Mocha, Playwright and Node.
    String.raw` {0,9}Tests:? {2,9}\d| {2}\d{1,9} (?:passing \(|failing$|failed$)|[#ℹ] fail \d{1,9}$`,
    // Maven, Gradle, CTest and nextest.
    String.raw`\[\w{4,7}\] Tests run: [\w ,:]{1,80}$|\d{1,9} tests? completed, |BUILD SUCCESSFUL in `,
    String.raw`\d{1,3}% tests passed, | {1,9}Summary \[`
  ]
    .map(pattern => `^(?:${pattern})`)
    .join('|')
)
const SUMS_UP_FAILURE =
  /^FAIL|Failed$|"fail"|^(?!DONE \d{1,9} runs).{0,200}\b[1-9]\d{0,8} (?:tests? )?(?:fail|error)|(?:fail|Failures:|Errors:|Failed {1,9}tests) [1-9]/

/** Undefined for a line that is no runner's summary. */
export function outcomeIn(line: string): 'passed' | 'failed' | undefined {
  const start = line.slice(0, 300).trimEnd()
  return SUMMARY.test(start) ? (SUMS_UP_FAILURE.test(start) ? 'failed' : 'passed') : undefined
}

export function tellsOfTests(line: string): boolean {
  const start = line.slice(0, 300)
  return TALK.test(start) || LOOSE_TALK.test(start)
}
