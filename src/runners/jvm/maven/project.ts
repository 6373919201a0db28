// What the pom files say about how tests are run.
import {readFile} from 'node:fs/promises'
import {join} from 'node:path'
import {unique} from '../../../system/collections.ts'
import {projectFiles} from '../../../system/glob.ts'

export interface MavenProject {
  /** A class may run more than once, in several executions or in other modules, so one result does not finish it. */
  readonly repeatsClasses: boolean
  /** All the poms and their parents, as JSON, to search for a setting wherever it may stand. */
  readonly settings: string
}

/** As xml2js gives it: text, or each kind of child in a list. */
type Element = string | {readonly [tag: string]: readonly Element[]}

const TEST_GOAL = {'maven-surefire-plugin': 'test', 'maven-failsafe-plugin': 'integration-test'}

/** `repository` is Maven's local one, for parents from outside the project. Every profile is taken to be active. */
export async function readProject(root: string, repository: string): Promise<MavenProject> {
  const paths = await projectFiles(root, ['**/pom.xml', '!**/target', '!**/src'])
  const poms = await Promise.all(paths.map(readPom))
  const byName = new Map(poms.map(pom => [text(pom, 'artifactId'), pom]))
  const lineages: (Element | undefined)[][] = []
  for (const pom of poms) {
    const lineage = [pom]
    for (let [parent] = at(pom, 'parent'); parent && lineage.length < 20; [parent] = at(lineage[0], 'parent')) {
      const [group, name, version] = [text(parent, 'groupId'), text(parent, 'artifactId'), text(parent, 'version')]
      const published = join(repository, ...group.split('.'), name, version, `${name}-${version}.pom`)
      if (!byName.has(name)) byName.set(name, await readPom(published))
      lineage.unshift(byName.get(name))
    }
    lineages.push(lineage)
  }
  const settings = JSON.stringify(unique(lineages.flat()))
  // Of a pom that cannot be read, the worst is assumed.
  const mayRunTwice = lineages.some(lineage => lineage.includes(undefined) || runsTwice(lineage))
  return {repeatsClasses: mayRunTwice || settings.includes('dependenciesToScan"'), settings}
}

/** `lineage` starts with the oldest parent. Executions of one id merge, and Surefire has one from the start. */
function runsTwice(lineage: readonly (Element | undefined)[]): boolean {
  return Object.entries(TEST_GOAL).some(([name, goal]) => {
    const running = new Set(goal === 'test' ? ['default-test'] : [])
    for (const plugin of lineage.flatMap(pluginsOf).filter(plugin => text(plugin, 'artifactId') === name)) {
      for (const execution of at(plugin, 'executions/execution')) {
        const goals = at(execution, 'goals/goal').map(each => String(each).trim())
        if (goals.includes(goal)) running.add(text(execution, 'id') || 'default')
      }
    }
    return running.size > 1
  })
}

function pluginsOf(pom: Element | undefined): Element[] {
  return [pom, ...at(pom, 'profiles/profile')].flatMap(part => [
    ...at(part, 'build/pluginManagement/plugins/plugin'),
    ...at(part, 'build/plugins/plugin')
  ])
}

function at(element: Element | undefined, path: string): Element[] {
  const children = (all: Element[], tag: string): Element[] =>
    all.flatMap(each => (typeof each === 'string' ? [] : (each[tag] ?? [])))
  return path.split('/').reduce(children, element ? [element] : [])
}

function text(element: Element | undefined, tag: string): string {
  const [found] = at(element, tag)
  return typeof found === 'string' ? found.trim() : ''
}

async function readPom(path: string): Promise<Element | undefined> {
  const {default: xml2js} = await import('xml2js')
  try {
    return await xml2js.parseStringPromise(await readFile(path, 'utf8'), {explicitRoot: false, ignoreAttrs: true})
  } catch {
    return undefined
  }
}
