// Fills a local repository by building a small project, so that the tests can run Maven and Gradle offline.
// The tests' projects inherit from this one's pom.xml.
import {mkdirSync, writeFileSync} from 'node:fs'
import {join} from 'node:path'

const plugin = (name, version, group = 'org.apache.maven.plugins') =>
  `<plugin><groupId>${group}</groupId><artifactId>${name}</artifactId><version>${version}</version></plugin>`
const library = (group, name, version) =>
  `<dependency><groupId>${group}</groupId><artifactId>${name}</artifactId><version>${version}</version>
   <scope>test</scope></dependency>`

const PARENT = `<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>example</groupId><artifactId>parent</artifactId><version>1</version><packaging>pom</packaging>
  <properties>
    <maven.compiler.release>17</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
  </properties>
  <modules><module>junit5</module><module>junit4</module><module>testng</module></modules>
  <dependencies>
    ${library('org.junit.jupiter', 'junit-jupiter', '5.11.4')}
    ${library('org.junit.platform', 'junit-platform-launcher', '1.11.4')}
  </dependencies>
  <build><pluginManagement><plugins>
    ${plugin('maven-clean-plugin', '3.4.0')}
    ${plugin('maven-resources-plugin', '3.3.1')}
    ${plugin('maven-compiler-plugin', '3.13.0')}
    ${plugin('maven-surefire-plugin', '3.5.4')}
    ${plugin('maven-failsafe-plugin', '3.5.4')}
    ${plugin('maven-jar-plugin', '3.4.2')}
    ${plugin('maven-install-plugin', '3.1.3')}
    ${plugin('maven-deploy-plugin', '3.1.3')}
    ${plugin('jacoco-maven-plugin', '0.8.13', 'org.jacoco')}
  </plugins></pluginManagement></build>
</project>`

/** Makes a module run its tests with another framework than JUnit 5. */
const provider = (name, ...libraries) => `<dependencies>${libraries.join('')}</dependencies>
  <build><plugins><plugin><artifactId>maven-surefire-plugin</artifactId><dependencies><dependency>
    <groupId>org.apache.maven.surefire</groupId><artifactId>surefire-${name}</artifactId><version>3.5.4</version>
  </dependency></dependencies></plugin></plugins></build>`

const MODULES = {
  // Gradle's coverage tasks need this part of JaCoCo.
  junit5: `<dependencies>${library('org.jacoco', 'org.jacoco.ant', '0.8.13')}</dependencies>`,
  junit4: provider('junit4', library('junit', 'junit', '4.13.2')),
  testng: provider('testng', library('org.testng', 'testng', '7.10.2'))
}

export default ({dir, run}) => {
  writeFileSync(join(dir, 'pom.xml'), PARENT)
  for (const [module, more] of Object.entries(MODULES)) {
    const tests = join(dir, module, 'src/test/java')
    const parent = '<parent><groupId>example</groupId><artifactId>parent</artifactId><version>1</version></parent>'
    mkdirSync(tests, {recursive: true})
    writeFileSync(
      join(dir, module, 'pom.xml'),
      `<project><modelVersion>4.0.0</modelVersion>${parent}<artifactId>${module}</artifactId>${more}</project>`
    )
    writeFileSync(join(tests, 'ATest.java'), 'class ATest { @org.junit.jupiter.api.Test void a() {} }')
  }
  const goals = ['clean', 'jacoco:prepare-agent', 'deploy', 'failsafe:integration-test']
  run(['mvn', '-B', '-q', '-Dmaven.deploy.skip', `-Dmaven.repo.local=${join(dir, 'repository')}`, ...goals])
}
