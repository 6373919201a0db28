// `mode: provoke`.
import {block, code, link, prose} from '../markup/markdown.ts'
import {type Night, provokeKnownFlakes} from '../reproduce/overnight.ts'
import {describeFinding, detailsOf} from '../reproduce/provoke-text.ts'
import type {Artifact} from '../results/result.ts'
import type {Settings} from '../settings/settings.ts'
import type {Host} from '../step/host.ts'
import {formatSeconds, plural} from '../system/text.ts'
import {remember, setOutputs, writeSummary} from './publish.ts'

const MOST_SHOWN = 50

/** It gives no verdict, so the step passes whatever the searches find. */
export async function seekRecipes(settings: Settings, host: Host): Promise<void> {
  // The output of hundreds of runs would bury the progress. The evidence has that of the runs that matter.
  const night = await provokeKnownFlakes(settings, {...host, screen: {...host.screen, show: () => undefined}})
  const {dir = '', files = [], page} = night.evidence ?? {}
  const artifact = dir && settings.upload !== 'never' ? await host.github?.upload(dir, files, page) : undefined
  if (!host.signal.aborted) remember('published', 'true')
  setOutputs({
    'evidence-dir': dir,
    'artifact-id': artifact?.id ?? '',
    'artifact-url': artifact?.url ?? '',
    'page-url': artifact?.page?.url ?? ''
  })
  host.log.info(headlineOf(night))
  writeSummary(() => renderNight(night, artifact))
  process.exitCode = host.signal.aborted ? 1 : 0
}

function headlineOf({searches: {value: searches}, left}: Night): string {
  if (searches.length + left === 0) return 'No known flake awaits a search for a recipe.'
  const found = searches.filter(({outcome}) => outcome !== 'not-found').length
  const rest =
    left > 0
      ? ` ${plural(left, 'flake')} had no search, because time ran out or this command does not run the test.`
      : ''
  return `Searched ${plural(searches.length, 'flake')}, and found ${plural(found, 'recipe')}.${rest}`
}

function renderNight(night: Night, artifact: Artifact | undefined): string {
  const parts = night.searches.value
    .slice(0, MOST_SHOWN)
    .flatMap(search => [
      `### ${code(search.test.id)}`,
      prose(describeFinding(search)),
      ...(search.command ? [block(search.command, 'sh')] : []),
      block([...detailsOf(search), `That took ${formatSeconds(search.seconds)}.`].join('\n'))
    ])
  const evidence = artifact ? [link('Evidence', artifact.page?.url ?? artifact.url)] : []
  return `${[`**${headlineOf(night)}**`, ...evidence, ...parts].join('\n\n')}\n`
}
