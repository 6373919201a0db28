// The test-retry plug-in, as one jar that the tests' builds put on their class path.
const ARTIFACT = 'org.gradle:test-retry-gradle-plugin:1.6.2'

export default ({run}) =>
  run(['mvn', '-B', '-q', 'dependency:copy', `-Dartifact=${ARTIFACT}`, '-DoutputDirectory=.', '-Dmdep.stripVersion'])
