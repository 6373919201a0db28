import type {Command} from 'commander'
import type {LogsFlags} from '../fetch-logs.ts'
import type {Terminal} from '../terminal.ts'

const EXAMPLES = `
Examples:
  flakegate logs 12345678901
  flakegate logs https://github.com/OWNER/REPO/pull/42
  flakegate logs '#42'
  flakegate logs 'evicts pods with minTolerationSeconds'

The token comes from GH_TOKEN, GITHUB_TOKEN or \`gh auth token\`.`

export function register(program: Command, terminal: Terminal): void {
  program
    .command('logs')
    .description('download and unpack the evidence of a workflow run')
    .argument('<target>', "a run's id or URL, a pull request's number or URL, or a test's name (its last flake)")
    .option('--repo <owner/name>', "the repository (default: the URL's, or that of upstream or origin)")
    .option('--label <text>', 'only jobs whose label holds this text')
    .option('--dir <path>', 'where to unpack, one folder an artifact', '.')
    .option('--store <place>', 'history, for a test: file:PATH or branch:NAME')
    .option('--json', 'print JSON: an array of {name, id, runId, dir, page, tests}')
    .addHelpText('after', EXAMPLES)
    .action(async (target: string, flags: LogsFlags) =>
      (await import('../fetch-logs.ts')).fetchLogs(target, flags, terminal)
    )
}
