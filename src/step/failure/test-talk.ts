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

export function tellsOfTests(line: string): boolean {
  const start = line.slice(0, 300)
  return TALK.test(start) || LOOSE_TALK.test(start)
}
