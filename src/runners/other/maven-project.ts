import {readFile} from 'node:fs/promises'
import {sep} from 'node:path'
import {projectFiles} from './report-copies.ts'

/** What the pom files and sources say about how tests are run. */
export interface MavenProject {
  /** A class may run more than once, in several executions or in other modules, so one result does not finish it. */
  readonly repeatsClasses: boolean
  readonly failsFast: boolean
}

export async function readProject(root: string): Promise<MavenProject> {
  const poms = await projectFiles(root, ['**/pom.xml', '!**/target', '!**/src'])
  const texts = await Promise.all(poms.map(path => readFile(path, 'utf8')))
  return {
    repeatsClasses: texts.some(repeatsClasses),
    failsFast: texts.some(text => text.includes('skipAfterFailureCount'))
  }
}

export function repeatsClasses(pom: string): boolean {
  const executions = (plugin: string): number =>
    pom
      .split('</plugin>')
      .filter(block => block.slice(block.lastIndexOf('<plugin>')).includes(plugin))
      .reduce((count, block) => count + (block.match(/<goal>\s*(integration-)?test\s*</g)?.length ?? 0), 0)
  return pom.includes('<dependenciesToScan') || executions('surefire-plugin') > 0 || executions('failsafe-plugin') > 1
}

/** Counts the source files of a class, over all modules. */
export async function sourceCounter(root: string): Promise<(className: string) => number> {
  const counts = new Map<string, number>()
  for (const path of await projectFiles(root, ['**/*.{java,kt,groovy,scala}', '!**/target'])) {
    const parts = path.replace(/\.\w+$/, '').split(sep)
    for (const start of parts.keys()) {
      const name = parts.slice(start).join('.')
      counts.set(name, (counts.get(name) ?? 0) + 1)
    }
  }
  return className => counts.get(className) ?? 0
}

export function reportFiles(root: string): Promise<string[]> {
  return projectFiles(root, [
    '**/{surefire,failsafe}-reports/*.txt',
    '**/TEST-*.xml',
    '!**/src',
    '!**/target/{classes,test-classes}',
    // TestNG writes a second copy there.
    '!**/junitreports'
  ])
}
