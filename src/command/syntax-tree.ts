/** The nodes of one type in a parsed script, those inside words too. */
export function nodesIn<T extends {readonly type: string}>(tree: object, type: T['type']): T[] {
  const found: T[] = []
  // The parser works much out on demand, which only its JSON form lists.
  JSON.stringify(tree, function (this: Record<string, T | undefined>, key, value: unknown) {
    const node = this[key]
    if (node?.type === type) found.push(node)
    return value
  })
  return found
}
