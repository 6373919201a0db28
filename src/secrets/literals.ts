import {ANCHOR_BYTES, type Rule, type Scanner} from './scanner.ts'

const PIECE_BYTES = 2048
/** From this length on, a value is hidden wherever it stands, and so is its start where a message was cut off. */
const DISTINCT_BYTES = 8
/** So much of a random value is unlikely to stand anywhere by chance. */
const FRAGMENT_BYTES = 10
const ELLIPSES = ['...', Buffer.from('…').toString('latin1')]

/** A node of a radix tree. */
interface Branch {
  label: string
  /** Set where a value ends. */
  hide?: 'anywhere' | 'alone'
  next?: Map<number, Branch>
}

/** Makes a scanner hide exact values. The time that a text takes does not grow with their number. */
export class Literals {
  readonly #root: Branch = {label: ''}
  readonly #fragments = new Set<string>()

  constructor(private readonly scanner: Scanner) {}

  /** The value has at least four bytes. Unless `anywhere`, a short word or number is hidden only where it stands alone. */
  add(value: string | Buffer, {anywhere}: {readonly anywhere: boolean}): void {
    const bytes = Buffer.from(value).toString('latin1')
    const alone = !anywhere && bytes.length < DISTINCT_BYTES && /^([a-z]+|\d+)$/i.test(bytes)
    for (let start = 0; start < bytes.length; start += PIECE_BYTES) {
      const from = Math.max(0, Math.min(start, bytes.length - PIECE_BYTES))
      const piece = bytes.slice(from, from + PIECE_BYTES)
      const end = this.#insert(piece)
      if (end.hide !== 'anywhere') end.hide = alone ? 'alone' : 'anywhere'
      this.scanner.add(piece, this.#findValue)
    }
  }

  /** Hides every long fragment of an ASCII text, since programs cut, wrap and highlight what they print. */
  addFragments(text: string): void {
    for (let at = 0; at + FRAGMENT_BYTES <= text.length; at++) {
      const fragment = text.slice(at, at + FRAGMENT_BYTES)
      this.#fragments.add(fragment)
      this.scanner.add(fragment, this.#findFragment)
    }
  }

  #insert(value: string): Branch {
    let branch = this.#root
    for (let at = 0; at < value.length; at += branch.label.length) {
      branch.next ??= new Map()
      let child = branch.next.get(value.charCodeAt(at)) ?? {label: value.slice(at)}
      const same = commonLength(child.label, value, at)
      if (same < child.label.length) {
        const rest = child
        child = {label: rest.label.slice(0, same), next: new Map().set(rest.label.charCodeAt(same), rest)}
        rest.label = rest.label.slice(same)
      }
      branch.next.set(value.charCodeAt(at), child)
      branch = child
    }
    return branch
  }

  readonly #findValue: Rule = (text, start, found) => {
    let end = start
    const after = ({next}: Branch): Branch | undefined => next?.get(text.charCodeAt(end))
    for (let branch = after(this.#root); branch; branch = after(branch)) {
      const same = commonLength(branch.label, text, end)
      end += same
      if (same < branch.label.length) break
      if (branch.hide === 'anywhere' || (branch.hide && standsAlone(text, start, end))) found.push([start, end])
    }
    if (end - start >= DISTINCT_BYTES && ELLIPSES.some(mark => text.startsWith(mark, end))) found.push([start, end])
  }

  readonly #findFragment: Rule = (text, at, found) => {
    if (this.#fragments.has(text.slice(at, at + FRAGMENT_BYTES))) found.push([at, at + FRAGMENT_BYTES])
  }
}

/** Whether a value is long enough for the scanner. */
export function hasAnchor(value: string | Buffer): boolean {
  return Buffer.byteLength(value) >= ANCHOR_BYTES
}

function commonLength(label: string, text: string, at: number): number {
  let same = 0
  while (same < label.length && label.charCodeAt(same) === text.charCodeAt(at + same)) same++
  return same
}

/** Not inside a name or a digest. An escape or a colour code before it is no part of one. */
function standsAlone(text: string, start: number, end: number): boolean {
  const before = text.slice(Math.max(0, start - 5), start)
  return /(^|[^A-Za-z0-9]|\\[nrt]|%\w\w|[[;]\d+m)$/.test(before) && !/[A-Za-z0-9]/.test(text.charAt(end))
}
