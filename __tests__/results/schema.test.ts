import {readFileSync, writeFileSync} from 'node:fs'
import {join} from 'node:path'
import {createFormatter, createParser, createProgram, DEFAULT_CONFIG, SchemaGenerator} from 'ts-json-schema-generator'
import {expect, test} from 'vitest'
import {faultsIn, runAction} from '../support/bundle.ts'
import {project} from '../support/folders.ts'
import {toySuite} from '../support/toy-suite.ts'

const SCHEMA = join(project, 'schemas/result.schema.json')

function schemaOfTheCode() {
  // Later versions may add fields.
  const path = join(project, 'src/results/result.ts')
  const config = {...DEFAULT_CONFIG, path, skipTypeCheck: true, additionalProperties: true}
  const program = createProgram(config)
  const parser = createParser(program, config, parsers =>
    // The generator would merge the members of a union under `Readonly` into one.
    parsers.addNodeParser({
      supportsNode: node => node.typeName?.text === 'Readonly',
      createType: (node, context) => parsers.createType(node.typeArguments[0], context)
    })
  )
  const generator = new SchemaGenerator(program, parser, createFormatter(config), config)
  return {title: 'Flakegate result (result-file)', ...generator.createSchema('Result')}
}

// With UPDATE_SCHEMA=1, this writes the schema anew; then run `npm run format`.
test('the published schema is that of the code', () => {
  const schema = schemaOfTheCode()
  if (process.env.UPDATE_SCHEMA) writeFileSync(SCHEMA, JSON.stringify(schema))
  expect(JSON.parse(readFileSync(SCHEMA, 'utf8'))).toEqual(JSON.parse(JSON.stringify(schema)))
})

// `runAction` holds every result of every test to the schema.
test('it takes a result with its reasons, and refuses a damaged one', async () => {
  const suite = toySuite({flaky: 'FP', broken: 'F', gone: 'F-'})
  const {result} = await runAction(suite.workspace, suite.inputs)
  expect(result.assumed).toContainEqual({code: 'unknown-runner', fix: 'drop-arguments'})
  expect(result.tests.at(-1).reasons).toEqual([{code: 'missed'}])
  expect(faultsIn(result)).toEqual([])
  for (const damage of [
    {verdict: 'green'},
    {counts: {}},
    {assumed: [{code: 'unknown-runner'}]},
    {problems: [{kind: 'odd'}]}
  ]) {
    expect(faultsIn({...result, ...damage})).not.toEqual([])
  }
})
