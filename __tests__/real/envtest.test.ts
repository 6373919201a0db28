// An unchanged suite on controller-runtime's envtest, through the built action.
import {join} from 'node:path'
import {expect, it} from 'vitest'
import {runAction} from '../support/bundle.ts'
import {folder, tool} from '../support/folders.ts'
import {filesIn, processesWith, until} from '../support/recording.ts'

const WIDGETS = `apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Widget, plural: widgets}
  versions:
    - {name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, properties: {size: {type: string}}}}}
`
const REPORT = '<testsuite name="e2e"><testcase name="a"/></testsuite>'

it('records each short-lived server from its first write, and lets it stop', async () => {
  const [suite, programs] = [tool('envtest', 'suite.test'), tool('kubernetes', 'env', 'bin')]
  // The first suite names its programs in code, as kubebuilder's scaffold does. There is no kubectl on PATH.
  const run = `cd controller
SUITE_PROGRAMS='${programs}' '${suite}' -test.v -test.run=Briefly
KUBEBUILDER_ASSETS='${programs}' '${suite}' -test.v -test.run=Briefly -test.count=2
KUBEBUILDER_ASSETS='${programs}' '${suite}' -test.v -test.run=CustomKind -test.timeout=5m
echo '${REPORT}' > ../report.xml`
  const [workspace, temp] = [folder({'controller/crds/widgets.yaml': WIDGETS}), folder()]
  const inputs = {run, reports: 'report.xml', kubeconfig: 'auto', intercept: false, upload: 'always'}
  const action = await runAction(workspace, inputs, {env: {HOME: folder(), TMPDIR: temp}})
  expect(action.outputs.verdict, action.log).toBe('pass')
  // No artifact server runs here.
  expect(action.warnings.filter(warning => !/upload/i.test(warning))).toEqual([])
  const files = filesIn(action.outputs['evidence-dir'])
  for (const name of ['envtest-controller', 'envtest-controller-2', 'envtest-controller-3']) {
    expect(files[join('clusters', name, 'default/ConfigMap/cart/history.log')], name).toMatch(
      /^\S+ created by suite\.test \{.*\n\S+ changed v\d+ by resizer data\.size: "1" -> "2"\n\S+ deleted \{.*\n$/
    )
  }
  expect(files['clusters/envtest-controller-4/default/Widget.example.com/cart/history.log']).toMatch(
    /^\S+ created by suite\.test \{.*\n(.*\n)*\S+ changed v\d+ by resizer size: "1" -> "2"\n\S+ deleted \{.*\n$/
  )
  expect(files['clusters/envtest-controller-4/default/requests.log']).toMatch(
    /^\S+ Widget\/cart deleted by suite\.test\n$/
  )
  expect(JSON.parse(files['manifest.json']).gaps).toEqual([])
  expect(filesIn(temp)).toEqual({})
  await until(() => processesWith(temp).length === 0)
})
