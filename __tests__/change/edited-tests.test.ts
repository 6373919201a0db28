import {describe, expect, it} from 'vitest'
import {closedIssues, earlierEntries} from '../../src/change/claims.ts'
import {parseDiff} from '../../src/change/diff.ts'
import {editedTests} from '../../src/change/edited-tests.ts'
import {fingerprintOf, mergedProof} from '../../src/change/fingerprint.ts'

/** `source` is a file in which a line that starts with `+` or `-` is added or removed. */
function changed(path, source) {
  const rows = source.split('\n').map(line => (/^[+-]/.test(line) ? line : ` ${line}`))
  return parseDiff(`diff --git ${path} ${path}\n--- ${path}\n+++ ${path}\n@@ -1 +1 @@\n${rows.join('\n')}\n`)
}

/** For each `// NAME` or `# NAME` in the source: the tests that an edit of that line touches. */
function touchedBy(path, source, tests) {
  const lines = source.split('\n')
  const all = tests.map(test => ({id: `${test.classname}::${test.name}`, suite: '', ...test}))
  const touched = line => {
    const files = changed(path, lines.map((text, index) => (index === line ? `+${text}` : text)).join('\n'))
    return [...editedTests(files, all, folder => `m/${folder}`).keys()].map(({id}) =>
      id.split('::').slice(1).join('::')
    )
  }
  return Object.fromEntries(
    lines.flatMap((text, line) => {
      const name = /(?:\/\/|#) (\w+)$/.exec(text)?.[1]
      return name ? [[name, touched(line).join()]] : []
    })
  )
}

describe('the tests that a line belongs to', () => {
  it('in Go: a subtest, a row, or the parent with all of them, and no namesake', () => {
    const source = `package shop
func helper() { // helper
  use("TestCart", "create") // mention
}
func TestCart(t *testing.T) {
text := \`}
func TestOther(\`
setUp() // parent
// comment
t.Run("create", func(t *testing.T) {
add("}") // subtest
})
rows := []row{{
name: "big order",
size: 9, // row
}, {
name: "small",
}}
}
func TestOther(t *testing.T) { t.Run("create", run) } // other
func (s *Suite) TestMethod() {
  s.True(ok) // method
}`
    const names =
      'TestCart TestCart/create TestCart/big_order TestCart/small TestOther TestOther/create TestS/TestMethod'
    const tests = names.split(' ').map(name => ({classname: 'm/shop', name}))
    expect(touchedBy('shop/a_test.go', source, [...tests, {classname: 'm/old/shop', name: 'TestCart'}])).toEqual({
      helper: '',
      mention: '',
      parent: 'TestCart,TestCart/create,TestCart/big_order,TestCart/small',
      comment: '',
      subtest: 'TestCart/create',
      row: 'TestCart/big_order',
      other: 'TestOther,TestOther/create',
      method: 'TestS/TestMethod'
    })
  })

  it('in Ginkgo: by its text within its containers, without its labels', () => {
    const source = `var _ = ginkgo.Describe("cart", Label("slow"), func() { // container
  BeforeEach(func() { reset() }) // hook
  It("adds", func() {
    By("paying") // adds
  })
  When("full", func() {
    It("adds", func() { fail() }) // nested
  })
  It(fmt.Sprintf("holds %d items", n), func() {
    count() // template
  })
  DescribeTable("totals", func(n int) {
    check(n) // table
  },
    Entry("of one", 1), // entry
    Entry("of two", 2),
  )
})`
    const texts = [
      'cart adds',
      'cart full adds',
      'cart holds 3 items',
      'cart totals of one',
      'cart totals of two',
      'list adds'
    ]
    const tests = texts.map(text => ({classname: 'E', name: `[It] ${text} [slow]`, id: `E::${text}`, group: '/w/e2e'}))
    expect(touchedBy('e2e/a_test.go', source, tests)).toEqual({
      container: '',
      hook: '',
      adds: 'cart adds',
      nested: 'cart full adds',
      template: 'cart holds 3 items',
      table: 'cart totals of one,cart totals of two',
      entry: 'cart totals of one'
    })
    expect(touchedBy('other/a_test.go', source, tests).adds).toBe('')
  })

  it('in Python: by indentation, with decorators and parameters', () => {
    const source = `import os  # top
@pytest.mark.parametrize(
    "n", [1, 2],  # decorator
)
def test_a(n):
    text = """
def test_b():
"""
    assert n  # body

class TestOne:
    def test_b(
        self,
    ):
        assert 1  # one
class TestTwo:
    async def test_b(self): assert 2  # two`
    const tests = [
      ...['test_a[1]', 'test_a[2]'].map(name => ({classname: 'test_x', name})),
      ...['One', 'Two'].map(name => ({classname: `test_x.Test${name}`, name: 'test_b', id: `x::${name}`}))
    ].map(test => ({...test, file: 'test_x.py'}))
    expect(touchedBy('test_x.py', source, [...tests, {classname: 'y', name: 'test_a', file: 'test_y.py'}])).toEqual({
      top: '',
      decorator: 'test_a[1],test_a[2]',
      body: 'test_a[1],test_a[2]',
      one: 'One',
      two: 'Two'
    })
  })

  it('in JavaScript', () => {
    const source = `describe('cart', () => {
  it("won't break on /\\\\(/", () => {
    expect(text).toMatch(/\\(/) // quoted
  })
  it.each([1, 2])('holds %i', n => {
    check(n) // each
  })
  test(
    'is long',
    async () => {
      await run() // long
    }
  )
})`
    const tests = ["won't break on /\\(/", 'holds 1', 'is long'].map(title => ({
      ...{classname: 'a.test.js', name: `cart > ${title}`, id: `a::${title}`, file: 'a.test.js'}
    }))
    expect(touchedBy('a.test.js', source, tests)).toEqual({
      quoted: "won't break on /\\(/",
      each: 'holds 1',
      long: 'is long'
    })
  })

  it('in Java, Rust and Ruby', () => {
    const java = `class CartTest {
  @Test // annotation
  public void adds(
      int n) throws Exception
  {
    run(); // body
  }
  @Test void removes() { run(); } // short
}`
    const methods = ['adds(int)[1]', 'removes'].map(name => ({classname: 'shop.CartTest', name}))
    expect(touchedBy('src/CartTest.java', java, [...methods, {classname: 'shop.ListTest', name: 'removes'}])).toEqual({
      annotation: 'adds(int)[1]',
      body: 'adds(int)[1]',
      short: 'removes'
    })
    const rust =
      "mod tests {\n  #[test]\n  fn adds() {\n    let a: &'static str = f(); // body\n  }\n  fn other() {} // other\n}"
    expect(touchedBy('src/lib.rs', rust, [{classname: 'shop', name: 'tests::adds'}])).toEqual({
      body: 'tests::adds',
      other: ''
    })
    const ruby = "describe Cart do\n  it 'adds' do\n    run # body\n  end\n  let(:a) { 1 } # other\nend"
    expect(touchedBy('a_spec.rb', ruby, [{classname: 'a', name: 'Cart adds'}])).toEqual({body: 'Cart adds', other: ''})
  })

  it("is no spec for a label, or for the spec's words in other code", () => {
    const tests = [{id: 'E::is ready', classname: 'E', name: '[It] is ready'}]
    const count = source => editedTests(changed('a.go', source), tests, String).size
    expect(count('-It("is ready", func() {\n+It("is ready", ginkgo.Label("slow"), func() {\n})')).toBe(0)
    expect(count('-It("is ready", func() {\n+It("is ready", Label("slow"), Serial, func() {\n})')).toBe(1)
    expect(count('func run() {\n+  log.Info("ready")\n}')).toBe(0)
  })

  it('includes a removed line, but not a removed neighbour', () => {
    const tests = ['test_a', 'test_b'].map(name => ({id: name, classname: 'x', name}))
    const edits = source =>
      [...editedTests(changed('x.py', source), tests, String)].map(([{id}, edit]) => `${id} ${edit}`)
    expect(edits('def test_a():\n    go()\n-    wait()\ndef test_b(): pass')).toEqual(['test_a edited'])
    expect(edits('def test_a():\n    go()\n-def test_c():\n-    go()\ndef test_b(): pass')).toEqual([])
    expect(edits('def test_a():\n    go()\n+def test_b(): pass')).toEqual(['test_b added'])
  })
})

it('knows the issues that a text closes', () => {
  const text =
    'Fixes #1, closes: O/r#2 and resolved https://host/o/r/issues/3. See #4. Fixes a/b#5 <!-- Fixes #6 --> prefix #7'
  expect(closedIssues(text, 'o/r')).toEqual([1, 2, 3])
})

it("reads the entries from before a change, in the list and in a workflow's input", async () => {
  const files = [
    ...changed('.github/list.yaml', '-- test: TestA\n-- test: TestB'),
    ...changed('.github/workflows/ci.yml', '  quarantine: |\n-    TestC\n    TestD')
  ]
  expect((await earlierEntries(files, '.github/list.yml')).map(({test}) => test)).toEqual(['TestA', 'TestB', 'TestC'])
})

it.each([
  ['adds a line', 'a\n+b\nc'],
  ['removes one', 'a\n-b\nc'],
  ['moves one', '+b\na\n-b\nc']
])('knows a change again that %s, beside later edits', async (_, source) => {
  const [file] = changed('f', `first\n${source}\nlast`)
  const proofs = [{fingerprint: fingerprintOf([file])}]
  const isIn = async text => (await mergedProof({proofs}, async () => text)) !== undefined
  expect(await isIn(`other\n${file.after.lines.join('\r\n')}\nmore`)).toBe(true)
  expect([await isIn(file.before.lines.join('\n')), await isIn(undefined)]).toEqual([false, false])
})
