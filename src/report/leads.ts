// How a test's leads read in the summary, the comment and the terminal.
import {code, prose} from '../markup/markdown.ts'
import type {ResultLead, ResultTest} from '../results/result.ts'
import {shorten} from '../system/text.ts'

export const QUOTED_LEADS = 2

export const NO_LEAD = 'No lead: nothing stands out in what was recorded.'

/** As plain text, in which form a lead is also among the test's `notes`. */
export function leadAsText({text, quote}: ResultLead): string {
  return `Lead: ${text}${quote ? ` ${quote}` : ''}`
}

export function leadAsMarkdown({text, quote}: ResultLead): string {
  return `**Lead:** ${prose(shorten(text, 600))}${quote ? ` ${code(shorten(quote, 700))}` : ''}`
}

/** The best leads, or that there is none. Nothing if the test's evidence was not searched. */
export function describeLeads({leads}: Pick<ResultTest, 'leads'>, describe: (lead: ResultLead) => string): string[] {
  return leads?.length === 0 ? [NO_LEAD] : (leads ?? []).slice(0, QUOTED_LEADS).map(describe)
}

export function notesBesideLeads({notes, leads}: Pick<ResultTest, 'notes' | 'leads'>): readonly string[] {
  return leads ? notes.filter(note => !note.startsWith('Lead: ')) : notes
}
