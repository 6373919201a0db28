// Starts a script as GitHub's runner starts a `run:` step.
import {mkdtemp, writeFile} from 'node:fs/promises'
import {basename, join} from 'node:path'
import {findOnPath} from './process.ts'

/** What each name for `shell` stands for. */
export const SHELLS: Readonly<Record<string, string>> = {
  bash: 'bash --noprofile --norc -e -o pipefail {0}',
  sh: 'sh -e {0}',
  pwsh: `pwsh -command ". '{0}'"`,
  powershell: `powershell -command ". '{0}'"`,
  python: 'python {0}',
  cmd: 'cmd /D /E:ON /V:OFF /C CALL {0}'
}

/** By the ending of a script's file. */
const LANGUAGES = {sh: /^(ba|da|z|k|a)?sh$/, ps1: /^(pwsh|powershell)$/, py: /^python[\d.]*$/, cmd: /^cmd$/}
type Language = keyof typeof LANGUAGES

/** The language of a `shell`, also behind a wrapper such as `nix develop -c bash {0}`. */
export function languageOf(shell: string | undefined): Language | undefined {
  const programs = templateOf(shell)
    .toLowerCase()
    .split(/[\s"']+/)
    .map(word => basename(word, '.exe'))
  const all = Object.keys(LANGUAGES) as Language[]
  return programs.flatMap(program => all.filter(language => LANGUAGES[language].test(program)))[0]
}

/** Whether it is a command of the user's own, which may start the script anywhere and with any variables. */
export function isCustomShell(shell: string | undefined): boolean {
  return shell !== undefined && !Object.hasOwn(SHELLS, shell)
}

/** Whether a pipe fails if any command in it does. */
export function hasPipefail(shell: string | undefined): boolean {
  return /-\w{0,9}o pipefail/.test(templateOf(shell))
}

/** Saves a script in `scratch`, and gives the command that runs it with `args`. */
export async function scriptArgv(
  shell: string | undefined,
  script: string,
  scratch: string,
  args: readonly string[] = []
): Promise<string[]> {
  const language = languageOf(shell)
  const [name = '', ...words] = wordsOf(templateOf(shell))
  // By its path, since the script's own PATH may lack it.
  const program = name.includes('/') ? name : (findOnPath(name, process.env.PATH) ?? name)
  try {
    const file = join(await mkdtemp(join(scratch, 'script-')), language ? `run.${language}` : 'run')
    await writeFile(file, contentOf(language, script, args))
    return [program, ...words.map(word => word.split('{0}').join(file)), ...(language === 'ps1' ? [] : args)]
  } catch (error) {
    if (isCustomShell(shell) || language !== 'sh') throw error
    // A full or read-only disk must not fail a run that needs no files.
    return [program, ...words.slice(0, -1), '-c', script, name, ...args]
  }
}

/** A shell's errors name the script's file, whose path is new each time. This calls it `run`. */
export function withoutScriptPath(text: string): string {
  return text.replace(/(?<![^\s"'])[^\s"']{0,500}[/\\]script-\w{6}[/\\]run(?:\.\w{2,3})?\b/g, 'run')
}

function templateOf(shell: string | undefined): string {
  const has = (program: string): boolean => findOnPath(program, process.env.PATH) !== undefined
  if (process.platform === 'win32') {
    const name = shell ?? (has('pwsh') ? 'pwsh' : 'powershell')
    return SHELLS[name] ?? name
  }
  if ((shell ?? 'bash') === 'bash' && !has('bash')) return templateOf('sh')
  return shell === undefined ? 'bash -e {0}' : (SHELLS[shell] ?? shell)
}

function wordsOf(template: string): string[] {
  return [...template.matchAll(/'([^']*)'|(?:"[^"]*"|[^\s"])+/g)].map(
    ([word, quoted]) => quoted ?? word.replaceAll('"', '')
  )
}

function contentOf(language: Language | undefined, script: string, args: readonly string[]): string {
  if (language === 'cmd') return `@echo off\n${script}\n`.replaceAll('\n', '\r\n')
  if (language !== 'ps1') return `${script}\n`
  // After -command, PowerShell would read arguments as code. It also ends a string at a curly quote.
  const quoted = args.map(word => `'${word.replace(/['\u2018-\u201b]/g, '$&$&')}'`)
  const first = `$ErrorActionPreference = 'stop'; $args = @(${quoted.join(', ')})`
  return `\ufeff${first}\n${script}\nif (Test-Path -LiteralPath variable:\\LASTEXITCODE) { exit $LASTEXITCODE }\n`
}
