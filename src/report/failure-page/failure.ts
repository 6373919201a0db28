import type {Neighbours, StudiedFailure, TestStep, TimedAttempt} from '../../diagnosis/model.ts'
import {describeRecipe} from '../../history/recipe-wording.ts'
import {type Content, html} from '../../markup/html.ts'
import {bothEnds} from '../../results/excerpt.ts'
import {isHang} from '../../results/hang.ts'
import {isScriptPart} from '../../results/script-failure.ts'
import {formatSeconds, plural} from '../../system/text.ts'
import {failureText, locationOf} from '../attempts.ts'
import {NO_LEAD} from '../leads.ts'
import {addressOf, sectionIdOf} from './address.ts'
import {fileLink, type Layout, renderCommand, renderFacts, renderLead, renderVerdict, TONES, titleOf} from './parts.ts'
import {milestonesOf} from './timeline-data.ts'

function outcomeOf({status}: TimedAttempt): Content {
  return html`<span class="${TONES[status]}"><span aria-hidden="true">${status === 'failed' ? '✗' : '✓'}</span> ${status}</span>`
}

/** One test's section. Elements with `data-jump` become links to the timeline where the script runs. */
export function renderFailure(failure: StudiedFailure, index: number, layout: Layout): Content {
  const {test, owner, attempts, folder, slowStep} = failure
  const isScript = isScriptPart(test)
  const location = locationOf(test)
  const facts = [
    !isScript && (test.classname || test.suite),
    location && html`<code>${location}</code>`,
    owner && `owner ${owner}`,
    test.history?.text,
    fileLink(`${folder}/failure.txt`, layout, 'failure.txt')
  ]
  const recipe = test.history?.recipe
  const hasTimeline = layout.hasTimeline && attempts.length > 0
  return html`<details class="test" id="${sectionIdOf(index)}" ${index === 0 && 'open'}>
    <summary><h2>${renderVerdict(test)} ${titleOf(test)}</h2></summary>
    ${renderFacts(facts)}
    ${test.notes.map(note => html`<p>${note}</p>`)}
    ${test.despiteFix && html`<p>It flaked although this branch has a fix for it that was proved.</p>`}
    ${renderLeads(failure, index, layout)}
    ${recipe && html`<h3>Recipe</h3><p class="recipe">${describeRecipe(recipe)}</p>${recipe.command && renderCommand(recipe.command)}`}
    ${failure.steps.length > 0 && html`<h3>Steps</h3>${slowStep && html`<p class="slow-step">${slowStep}</p>`}${renderSteps(failure, index, layout)}`}
    ${hasTimeline && html`<h3>Timeline</h3><div class="timeline"><p class="muted">The timeline needs JavaScript.</p></div>`}
    <h3>Attempts</h3>
    <div class="attempts">${attempts.map(attempt => renderAttempt(isScript ? {...attempt, neighbours: undefined} : attempt, layout))}</div>
    ${attempts.length === 0 && test.attempts.map(renderFailureText)}
    ${test.reproduce && html`<h3>Run it alone</h3>${renderCommand(test.reproduce)}`}
    </details>`
}

function renderLeads({leads}: StudiedFailure, test: number, layout: Layout): Content {
  if (!leads) return false
  const items = leads.map(lead => {
    const address = addressOf({test, attempt: lead.attempt, row: layout.idOf(lead.entry)})
    const jump = html`<span data-jump="${address}" hidden>show on the timeline</span>`
    return html`<li>${renderLead(lead)}<span class="links">${jump} ${fileLink(lead.file, layout, 'open the file')}</span></li>`
  })
  return html`<h3>Leads</h3>${items.length > 0 ? html`<ol class="leads">${items}</ol>` : html`<p class="muted">${NO_LEAD}</p>`}`
}

function renderSteps(failure: StudiedFailure, test: number, {hasTimeline}: Layout): Content {
  const {steps: rows, attempts} = failure
  const longest = rows.flatMap(({steps}) => steps).reduce((most, step) => Math.max(most, step?.seconds ?? 0), 0.001)
  const milestones = attempts.flatMap((_, column) => milestonesOf(column, failure))
  const ids = new Map(milestones.map(({step, id}) => [step, id]))
  const cell = (step: TestStep | null, attempt: number, slow: boolean): Content => {
    if (!step) return html`<td class="muted">not run</td>`
    const {seconds, failed} = step
    const time = seconds === undefined ? 'ran' : formatSeconds(seconds)
    const address = hasTimeline && ids.has(step) && addressOf({test, attempt, row: ids.get(step)})
    const width = ((100 * (seconds ?? 0)) / longest).toFixed(1)
    return html`<td class="${slow && 'slow'}">${address ? html`<span data-jump="${address}" class="${slow || failed ? '' : 'minor'}">${time}</span>` : time}
      ${slow && html`<span class="badge warn">slow</span>`} ${failed && html`<span class="badge bad">failed here</span>`}
      ${seconds !== undefined && html`<svg class="bar" aria-hidden="true"><rect width="${width}%" height="100%"/></svg>`}</td>`
  }
  const lines = rows.map(({steps, slowIn}) => {
    const step = steps.find(Boolean)
    return html`<tr><th scope="row">${step?.text} <small>${step?.location}</small></th>
      ${steps.map((one, column) => cell(one, column, slowIn.includes(column)))}</tr>`
  })
  return html`<div class="scroll" tabindex="0" role="group" aria-label="Steps"><table class="steps">
    <thead><tr><th scope="col">Step</th>${attempts.map(attempt => html`<th scope="col">${attempt.label} ${outcomeOf(attempt)}</th>`)}</tr></thead>
    <tbody>${lines}</tbody></table></div>`
}

function renderAttempt(attempt: TimedAttempt, layout: Layout): Content {
  const {label, seconds, output, seed, neighbours, window, timing} = attempt
  const files = {output: attempt.outputFile, cluster: attempt.clusterFile, console: attempt.consoleFile}
  const stacksFile = attempt.consoleFile?.replace(/console\.log$/, 'stacks.txt')
  const facts = [
    timing === 'test' && `from ${new Date(window.from).toISOString().slice(11, 19)} UTC`,
    seed && html`seed <code>${seed}</code>`,
    ...Object.entries(files).map(([name, file]) => fileLink(file, layout, `${name} log`)),
    stacksFile && layout.files.includes(stacksFile) && fileLink(stacksFile, layout, 'all stacks')
  ]
  return html`<section class="attempt" aria-label="${label}">
    <h4>${label} ${outcomeOf(attempt)} <span class="muted">in ${formatSeconds(seconds)}</span></h4>
    ${renderFacts(facts)}
    ${renderFailureText(attempt)}
    ${attempt.studied && output && html`<details ${attempt.steps.length === 0 && 'open'}><summary>Output</summary><pre tabindex="0">${bothEnds(output, layout.outputLimit)}</pre></details>`}
    ${neighbours && renderNeighbours(neighbours)}
    </section>`
}

/** Of a hang's stacks, only the test's own is open. */
function renderFailureText(attempt: Pick<TimedAttempt, 'message' | 'detail'>): Content {
  const text = failureText(attempt, '\n\n')
  const own = isHang(attempt) ? text.indexOf("\n\nThe test's ") : -1
  const end = own < 0 ? -1 : text.indexOf('\n\n', own + 2)
  const [shown, folded] = end < 0 ? [text] : [text.slice(0, end), text.slice(end + 2)]
  return html`${shown && html`<pre tabindex="0">${shown}</pre>`}
    ${folded && html`<details><summary>Other stacks</summary><pre tabindex="0">${folded}</pre></details>`}`
}

function renderNeighbours({before, during, more, timed}: Neighbours): Content {
  const list = (title: string, names: readonly string[]): Content =>
    names.length > 0 && html`<dt>${title}</dt>${names.map(name => html`<dd>${name}</dd>`)}`
  return html`<dl class="neighbours">
    ${list(timed ? 'Ran just before it' : 'Before it in the report', before)}
    ${list('Ran at the same time', more > 0 ? [...during, `and ${plural(more, 'more test')}`] : during)}
    ${timed && during.length === 0 && html`<dt>Ran at the same time</dt><dd class="muted">No other test</dd>`}
    </dl>`
}
