import {describe, expect, it} from 'vitest'
import {block, code, codeCell, inert, link, prose} from '../../src/markup/markdown.ts'

const shown = text => text.replaceAll('\u2060', '·')

describe("users' text in Markdown", () => {
  it.for([
    [code, 'a `b` c', '``a `b` c``'],
    [code, '`a\r\nb', '`` `a b ``'],
    [code, ' ', '(empty)'],
    [code, '\u001b[31mred\u0000\u202e\ud800', '`red`'],
    [codeCell, 'a|b', '`a\\|b`'],
    [block, '```\n@a', '````text\n```\n@a\n````'],
    [block, '/close\n/src/a.go:1', '```text\n·/close\n/src/a.go:1\n```'],
    [block, '<!-- flakegate:end --> <!-- x -->', '```text\n<!·-- flakegate:end --> <!-- x -->\n```'],
    [inert, '@a\n o/r#1 GH-2 https://x www.y', '@·a o/r#·1 GH-·2 https:·//x www·.y'],
    [prose, '# *a* [b](c) <d> &#64;e', '\\# \\*a\\* \\[b\\](c) &lt;d&gt; &amp;#·64;e'],
    [prose, '    1. a', '1\\. a']
  ])('stays text: %#', ([render, text, expected]) => {
    expect(shown(render(text))).toBe(expected)
  })

  it('is linked only to a web address that cannot end the link', () => {
    expect(link('run', 'https://example.com/a(b)')).toBe('[run](https://example.com/a%28b%29)')
    for (const url of [undefined, 'javascript:x', 'https://example.com/a b']) expect(link('run', url)).toBe('run')
  })
})
