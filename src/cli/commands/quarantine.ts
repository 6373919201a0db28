import type {Command} from 'commander'
import type {ListFlags} from '../../quarantine/commands.ts'
import type {Terminal} from '../terminal.ts'

const commands = () => import('../../quarantine/commands.ts')

export function register(program: Command, terminal: Terminal): void {
  const quarantine = program.command('quarantine').description('edit and check the quarantine list')
  const command = (usage: string, description: string): Command =>
    quarantine
      .command(usage)
      .description(description)
      .option('--quarantine-file <path>', "the list, from the repository's root (default: .github/quarantine.yml)")
      .option('--json', 'print JSON')

  command('add [name]', 'add an entry, or change the one with the same name, suite and --when')
    .option('--pattern [pattern]', 'the name is a pattern, in which only * is special')
    .option('--suite <suite>', 'only in this suite or class; * is a wildcard')
    .option('--when <text>', 'only a failure that contains this text')
    .option('--until <date>', 'the last day, as YYYY-MM-DD, or days from now, as 30d')
    .option('--owner <owner>', 'who will fix the test')
    .option('--issue <issue>', "the issue's number or URL")
    .option('--reason <text>', 'why the test fails')
    .action(async (name: string | undefined, flags: ListFlags) => (await commands()).add(name, flags, terminal))

  command('remove <name>', 'remove the entries with this name or pattern')
    .option('--suite <suite>', 'only the entry with this suite')
    .option('--when <text>', 'only the entry with this text')
    .action(async (name: string, flags: ListFlags) => (await commands()).remove(name, flags, terminal))

  command('list', 'show the entries and their states').action(async (flags: ListFlags) =>
    (await commands()).list(flags, terminal)
  )

  command('check', 'exit with 1 if an entry is invalid or has expired').action(async (flags: ListFlags) =>
    (await commands()).check(flags, terminal)
  )
}
