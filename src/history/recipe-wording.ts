import {DELAY_FORM, type Recipe} from '../results/recipe.ts'

/** `It fails 10 of 10 when writes of events take 1s longer, and 0 of 10 otherwise.` */
export function describeRecipe({delays, withDelays, without}: Omit<Recipe, 'outcome'>): string {
  const when = delays.map(describeDelay).join(' and ')
  return `It fails ${withDelays.failed} of ${withDelays.runs} when ${when}, and ${without.failed} of ${without.runs} otherwise.`
}

function describeDelay(text: string): string {
  const [, kind, resource, time] = DELAY_FORM.exec(text) ?? []
  if (time === undefined) return `${text} applies`
  if (kind === 'write') return `writes of ${resource} take ${time} longer`
  return kind === 'watch' ? `watches of ${resource} lag by ${time}` : `informers start ${time} later`
}
