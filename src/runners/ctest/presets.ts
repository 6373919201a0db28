import {dirname, resolve} from 'node:path'
import {tryParseJson} from '../../system/errors.ts'
import {tryReadText} from '../../system/files.ts'
import type {Environment} from '../../system/process.ts'

interface Preset {
  readonly name: string
  readonly inherits?: string | readonly string[]
  readonly output?: {readonly outputJUnitFile?: string}
}

/** The JUnit file that a test preset asks for, as a glob: a macro that is not known here matches anything. */
export function reportOfPreset(name: string, cwd: string, env: Environment): string | undefined {
  const macros: Environment = {sourceDir: cwd, sourceParentDir: dirname(cwd), fileDir: cwd, presetName: name}
  const expand = (text: string): string =>
    text.replace(/\$(\w{0,9})\{(\w+)\}/g, (_, kind, macro) => (kind ? env : macros)[macro] ?? '*')
  const presets = new Map<string, Preset>()
  // The set grows as it is read.
  const files = new Set(['CMakePresets.json', 'CMakeUserPresets.json'].map(file => resolve(cwd, file)))
  for (const file of files) {
    const read = tryParseJson(tryReadText(file) ?? '') as {include?: string[]; testPresets?: Preset[]} | undefined
    for (const included of read?.include ?? []) files.add(resolve(dirname(file), expand(included)))
    for (const preset of read?.testPresets ?? []) presets.set(preset.name, preset)
  }
  // The first parent that sets a field wins.
  const reportOf = (own: string, heirs: readonly string[]): string | undefined => {
    const {output, inherits = []} = (!heirs.includes(own) && presets.get(own)) || {}
    return (
      output?.outputJUnitFile ||
      [inherits]
        .flat()
        .map(parent => reportOf(parent, [...heirs, own]))
        .find(Boolean)
    )
  }
  const report = reportOf(name, [])
  return report && expand(report)
}
