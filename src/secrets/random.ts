// Which values count as secret, going by how they look. GitHub does not say which variables came from `secrets`.

const SHORTEST = 12
const LONG_STRETCH = new RegExp(`[A-Za-z0-9]{${SHORTEST},}`, 'g')
/** Words, acronyms and numbers, as a name in camel case has them. Random text falls into short ones. */
const PIECE = /[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g
const PATH = /^(?:(?:~|\.{1,2}|[A-Za-z]:)[/\\]|\/(?:[a-z_.][a-z_.\d-]{1,30}|[A-Z][a-z]{2,30})(?:\/|$))/
const UUID = /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i
const LABELLED_DIGEST = /\b(?:sha\d{1,3}|md5|h1)[:=-][\w+/=]+/gi
/** Whole or short, also as `git describe` writes it. */
const COMMIT = /^g?(?:[\da-f]{12}|[\da-f]{40})$/
/** Acronyms can make one look random. */
const TEST_NAME = /^[Tt]est[A-Z]/
/** Keys are written in hex as digests are, so there only the name can tell. */
const NAMES_A_DIGEST =
  /(?:^|_)(?:SHA\d*|MD5|HASH|DIGEST|(?:CHECK)?SUM|COMMIT|REV|REVISION|REF|FINGERPRINT|U{0,2}ID)(?:_|$)/

/** The value if it looks random, or else the stretches of it that do. `name` is in upper case, with underscores. */
export function randomIn(name: string, value: string): string[] {
  if (value.length < SHORTEST || PATH.test(value)) return []
  if (UUID.test(value)) return NAMES_A_DIGEST.test(name) ? [] : [value]
  const isPublic = (stretch: string): boolean =>
    COMMIT.test(stretch) || TEST_NAME.test(stretch) || (NAMES_A_DIGEST.test(name) && /^[\da-f]+$/i.test(stretch))
  const words = value.replace(LABELLED_DIGEST, ' ').split(/\s+/)
  const stretches = words.flatMap(word =>
    PATH.test(word.replace(/^[\w-]+=/, '')) ? [] : (word.match(LONG_STRETCH) ?? [])
  )
  const random = stretches.filter(stretch => !isPublic(stretch) && looksRandom(stretch))
  const isOneToken = words.length === 1 && !/:\/\/|\.[a-z]{2,}\b/.test(value)
  return isOneToken && (random.length > 0 || (stretches.length === 0 && isPassword(value))) ? [value] : random
}

function looksRandom(stretch: string): boolean {
  const letters = count(stretch, /[a-z]/gi)
  if (/^[\da-f]+$/i.test(stretch)) return letters > 0
  // A time, or a number with its unit.
  if (letters < stretch.length / 4) return false
  // In one case nothing marks where words end, but few words have these letters.
  const isOdd = !/[A-Z][a-z]/.test(stretch) && count(stretch, /[jqxzvw]/gi) >= letters / 6
  return isOdd || shareOfWords(stretch) < 0.7
}

/** Signs break it into short stretches, as they do a version or a name. So it must show more. */
function isPassword(value: string): boolean {
  const isMixed = [/[a-z]/, /[A-Z]/, /\d/].every(kind => kind.test(value)) && !/\d\.\d/.test(value)
  return isMixed && count(value, /[a-z]/gi) >= value.length / 2 && shareOfWords(value) < 0.55
}

function shareOfWords(text: string): number {
  const pieces = text.match(PIECE) ?? []
  const isWord = (piece: string): boolean =>
    piece.length >= 3 && piece.length <= 20 && count(piece, /[aeiouy]/gi) >= piece.length / 5
  return pieces.filter(isWord).join('').length / pieces.join('').length
}

const count = (text: string, kind: RegExp): number => text.match(kind)?.length ?? 0
