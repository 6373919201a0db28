import {stripVTControlCharacters} from 'node:util'

/** Text from anyone's pull request, as one line that cannot steer a terminal or a workflow. */
export function printable(text: string): string {
  return stripVTControlCharacters(text)
    .replace(/\p{Cc}/gu, ' ')
    .replaceAll('##[', '## [')
    .replace(/^(\s*):(?=:)/, '$1: ')
}
