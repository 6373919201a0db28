import {describe, expect, it} from 'vitest'
import {lineClockFor} from '../../src/diagnosis/clock.ts'
import {levelOf, withoutTime} from '../../src/diagnosis/log-line.ts'
import {learnTemplates, stemOf, templateOf} from '../../src/diagnosis/template.ts'

describe('a template', () => {
  it.each([
    [
      'I0304 12:00:01.1 1 a.go:1] "Synced" pod="shop/web-1" took="3ms"',
      'I0305 13:10:02.9 7 a.go:1] "Synced" pod="cart" took="1.2s"'
    ],
    [
      '{"level":"info","ts":1.5,"msg":"done","name":"cart","n":true}',
      '{"level":"info","ts":2.5,"msg":"done","name":"search","n":false}'
    ],
    [
      '{"error": "widgets \\"cart\\" not found", "user": "ann"}',
      '{"error": "widgets \\"search\\" not found", "user": "bob"}'
    ],
    ['cannot get secret "tls": not found', 'cannot get secret "token": not found'],
    ['level=warn msg="dial 10.0.0.1:80 failed" user=ann', 'level=warn msg="dial 10.0.0.2:443 failed" user=bob'],
    ['GET /a/1 200 3ms', 'GET /b 204 512ms']
  ])('is shared by %s', (a, b) => expect(templateOf(a)).toBe(templateOf(b)))

  it.each([
    ['I0304 12:00:01.1 1 a.go:1] "Synced"', 'E0304 12:00:01.1 1 a.go:1] "Synced"'],
    ['I0304 12:00:01.1 1 a.go:1] "Synced" a="b"', 'I0304 12:00:01.1 1 a.go:1] "Dropped" a="b"'],
    ['{"level":30,"msg":"done"}', '{"level":50,"msg":"done"}'],
    ['{"msg":"sync","error":"timeout"}', '{"msg":"sync","error":"conflict"}'],
    ['msg=sync detail="all is well"', 'msg=sync detail="connection refused"'],
    ['"GET /a HTTP/1.1" 200 31', '"GET /a HTTP/1.1" 503 31'],
    ['served status=200', 'served status=500']
  ])('tells %s from %s', (a, b) => expect(templateOf(a)).not.toBe(templateOf(b)))

  const IDS = ['kqzpw', 'abcde', 'mnopq', 'hello', 'zzyxw']
  it.each([
    [1, ['the session x7k2p has gone away', 'the session kqzpw has gone away']],
    [1, IDS.map((id, at) => `moved the lease of ${id} over to the holder ${IDS.at(at - 1)} for now`)],
    [1, ['backup began on Sun Jul 3', 'backup began on Mon Aug 1']],
    [2, ['the link to it is up', 'the link to it is down']],
    [2, ['the call to it gave 7', 'the call to it gave errors']],
    [5, IDS.map(id => `level=info logger=main msg=${id}`)],
    [5, IDS.map(id => `cache ${id}`)]
  ])('is learned: %d from %j', (count, lines) => {
    const learned = learnTemplates(new Map(lines.map(line => [templateOf(line), line])))
    expect(new Set(lines.map(line => learned(templateOf(line)))).size).toBe(count)
  })

  it('of a name drops what is generated', () => {
    expect(['web-5d78c9869d-xzkqp', 'web-0', 'web-cache'].map(stemOf)).toEqual(['web', 'web', 'web-cache'])
  })
})

it.each([
  ['E0304 12:00:01.123456       1 a.go:1] boom', 'error'],
  ['node-1 kubelet[7]: W0304 12:00:01.123456 7 a.go:1] hm', 'warning'],
  ['{"level":"error","msg":"x"}', 'error'],
  ['{"level":60,"msg":"x"}', 'fatal'],
  ['{"severity":"WARNING","message":"x"}', 'warning'],
  ['time=1 level=warn msg=x', 'warning'],
  ['level=info msg="ERROR budget"', 'suspect'],
  ['2026-03-04 12:00:01,123 ERROR [main] x', 'error'],
  ['2026/03/04 12:00:01 [error] 7#7: x', 'error'],
  ['panic: nil map', 'fatal'],
  ['java.net.ConnectException: no route', 'error'],
  ['"GET /a HTTP/1.1" 502 0', 'warning'],
  ['dial tcp: connection refused', 'suspect'],
  ['synced with 0 errors, timeout=30s err=<nil>', 'info'],
  ['I0304 12:00:01.123456 1 a.go:1] all is well', 'info']
])('the level of %s is %s', (line, level) => expect(levelOf(line)).toBe(level))

it.each([
  ['E0304 12:00:01.123456       1 a.go:1] boom', 'E a.go:1] boom'],
  ['2026-03-04T12:00:01.5Z\tERROR\tboom', 'ERROR\tboom'],
  ['[2026-03-04 12:00:01,123] boom at 12:00:02', 'boom at 12:00:02'],
  ['time="2026-03-04T12:00:01Z" level=info', 'level=info'],
  ['{"level":"info","ts":"2026-03-04T12:00:01Z","msg":"x"}', '{"level":"info","msg":"x"}']
])('%s is shown without its time', (line, shown) => expect(withoutTime(line)).toBe(shown))

describe('a line of a log file', () => {
  const NOON = Date.parse('2026-03-04T12:00:00Z')
  it.each([
    '2026-03-04T11:59:30.250Z x',
    '2026-03-04 17:29:30,250 in India',
    '2026/03/04 03:59:30.250 in California',
    'E0304 11:59:30.250000 1 a.go:1] x',
    `{"level":50,"time":${NOON - 29_750}}`,
    `{"level":"info","ts":${(NOON - 29_750) / 1000}}`
  ])('is dated by its own stamp: %s', line => {
    const clock = lineClockFor([line], NOON, 3_600_000)
    expect([clock(line, NOON), clock('  at its stack', NOON)]).toEqual([NOON - 29_750, NOON - 29_750])
  })

  it.each(['no time', '2020-01-01T00:00:00Z by a faked clock', 'msg="valid until" date="2026-03-04T11:00:00Z"'])(
    'is dated by its arrival: %s',
    line => expect(lineClockFor([line], NOON, 0)(line, NOON - 5)).toBe(NOON - 5)
  )
})

it.each([
  ['I0101 08:59:50.000000', '2026-12-31T23:59:55Z', 9, '2026-12-31T23:59:50Z'],
  ['I1231 23:59:58.000000', '2027-01-01T00:00:03Z', 0, '2026-12-31T23:59:58Z']
])("dates klog's %s, written at %s, in the right year", (stamp, written, hoursAhead, expected) => {
  const [line, writtenAt] = [`${stamp}       1 a.go:1] hello`, Date.parse(written)]
  expect(lineClockFor([line], writtenAt, hoursAhead * 3_600_000)(line, writtenAt)).toBe(Date.parse(expected))
})
