import script from 'inline:./browser/main.ts'
import style from 'inline:./page.css'
import timelineStyle from 'inline:./timeline.css'
import base from 'inline:../../markup/base.css'
import type {Omission} from '../../clusters/record.ts'
import {type FailurePage, NO_VERDICT} from '../../diagnosis/model.ts'
import {type Content, embedJson, html, link, renderPage} from '../../markup/html.ts'
import {remembering} from '../../system/collections.ts'
import {plural} from '../../system/text.ts'
import {headline, problemsBesideScript} from '../headline.ts'
import {DATA_ID} from './data.ts'
import {renderFailure} from './failure.ts'
import {renderOverview, renderProofs} from './overview.ts'
import {fileLink, type Layout, renderFacts} from './parts.ts'
import {timelineData} from './timeline-data.ts'

const LISTED = 200
/** The page shows this much of all tests' output; the rest is a link away. */
const OUTPUT_CHARACTERS = 400_000
const OMISSION_KINDS: Readonly<Record<Omission['kind'], string>> = {
  forbidden: 'Not allowed to read',
  'timed-out': 'Timed out',
  'cut-short': 'Cut short',
  'over-budget': 'Too large',
  unreachable: 'Could not be read',
  withheld: 'Withheld'
}

/** Gives the way to render the page, as one file that loads nothing: beside the evidence's files, or alone. */
export function prepareFailurePage(page: FailurePage): (options: Pick<Layout, 'hasFiles'>) => string {
  const {result, run, failures, rows, files} = page
  const studied = failures.flatMap(({attempts}) => attempts).filter(attempt => attempt.studied)
  const entries = rows.map(({entry}) => entry)
  const layout: Omit<Layout, 'hasFiles'> = {
    files,
    hasTimeline: rows.length > 0,
    outputLimit: Math.floor(OUTPUT_CHARACTERS / Math.max(10, studied.length)),
    idOf: remembering(entry => `${entries.indexOf(entry)}`)
  }
  const data = embedJson(DATA_ID, timelineData(page, layout.idOf))
  const title = `${result ? headline(result) : 'No verdict.'} (${run.label})`
  const styles = [base, style, timelineStyle]
  return ({hasFiles}) => renderPage({title, styles, script, body: [renderBody(page, {...layout, hasFiles}), data]})
}

function renderBody(page: FailurePage, layout: Layout): Content {
  const {result, run, failures} = page
  const facts = [
    run.label,
    run.branch,
    run.pullRequest && `pull request ${run.pullRequest}`,
    run.commit && html`<code>${run.commit.slice(0, 12)}</code>`,
    `${run.startedAt.slice(0, 16).replace('T', ' ')} UTC`,
    run.url && link(run.url, 'workflow run')
  ]
  return html`<header><h1>${result ? headline(result) : NO_VERDICT}</h1>${renderFacts(facts)}</header>
    <main ${layout.hasFiles && 'data-files'}>
    ${result && problemsBesideScript(result).map(({message}) => html`<pre class="problem">${message}</pre>`)}
    ${renderOverview(failures)}
    ${renderProofs(result?.proofs)}
    ${failures.map((failure, index) => renderFailure(failure, index, layout))}
    ${renderOmissions(page, layout)}
    ${layout.hasFiles ? renderFiles(page, layout) : html`<p class="appendix" id="files">The full logs and reports are in the evidence artifact of the ${link(run.url, 'workflow run')}. This page's address soon expires; the run's summary opens it again.</p>`}
    </main>`
}

function renderOmissions({omissions}: FailurePage, layout: Layout): Content {
  if (omissions.length === 0) return false
  const items = omissions
    .slice(0, LISTED)
    .map(({kind, what, detail}) => html`<li><b>${OMISSION_KINDS[kind]}:</b> <code>${what}</code>. ${detail}</li>`)
  return html`<details class="appendix" id="omissions"><summary>${plural(omissions.length, 'omission')} in the evidence</summary>
    <ul>${items}</ul><p>${fileLink('manifest.json', layout) || 'manifest.json'} lists them all.</p></details>`
}

function renderFiles({files, failures}: FailurePage, layout: Layout): Content {
  const own = files.filter(file => !/^(tests|clusters)\//.test(file))
  const depth = (file: string): number => file.split('/').length
  const listed = own
    .toSorted((a, b) => depth(a) - depth(b))
    .slice(0, LISTED)
    .sort()
  const clusters = new Set(files.flatMap(file => /^clusters\/[^/]+\//.exec(file) ?? []))
  return html`<details class="appendix" id="files" ${failures.length === 0 && 'open'}><summary>Files</summary>
    <ul>${[...listed, ...clusters, 'README.md'].map(file => html`<li>${fileLink(file, layout)}</li>`)}</ul>
    ${own.length > LISTED && html`<p>And ${own.length - LISTED} more beside them.</p>`}</details>`
}
