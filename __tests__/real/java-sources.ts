// Test classes for Maven and Gradle.

const LOG = `static java.nio.file.Path path() { return java.nio.file.Path.of(System.getenv("RUN_LOG")); }
  static boolean seen(String key) throws Exception {
    return java.nio.file.Files.exists(path()) && java.nio.file.Files.readAllLines(path()).contains(key);
  }
  static boolean ran(String key) throws Exception {
    boolean before = seen(key);
    try (var log = new java.io.FileWriter(path().toFile(), true)) { log.write(key + "\\n"); }
    return before;
  }`

/** A method that logs `key` and then does as in scenarios.ts. One that vanishes is skipped in later runs. */
export function method(key, does, {name = key, annotation = '@Test', parameters = ''} = {}) {
  const body = {
    pass: `ran("${key}");`,
    flake: `if (!ran("${key}")) throw new AssertionError("flake");`,
    fail: `ran("${key}"); throw new AssertionError("broken");`,
    vanish: `Assumptions.assumeFalse(seen("${key}")); ran("${key}"); throw new AssertionError("gone");`,
    wait: 'new java.net.Socket("127.0.0.1", Integer.parseInt(System.getenv("WAIT_PORT"))).getInputStream().read();',
    exit: 'System.exit(1);',
    quit: 'System.exit(0);'
  }[does]
  return `${annotation} public void ${name}(${parameters}) throws Exception { ${body} }`
}

const HEADERS = {
  junit4: 'import org.junit.*; @FixMethodOrder(org.junit.runners.MethodSorters.NAME_ASCENDING)',
  junit5: 'import org.junit.jupiter.api.*; @TestMethodOrder(MethodOrderer.MethodName.class)',
  testng: 'import org.testng.annotations.*;'
}

/** `{path: source}` for the class `p.NAME`, whose methods run in the order of their names. */
export function testClass(name, members, {module = '.', framework = 'junit5'} = {}) {
  const source = `package p; ${HEADERS[framework]} public class ${name} {\n${LOG}\n${members.join('\n')}\n}\n`
  return {[`${module}/src/test/java/p/${name}.java`]: source}
}

/** Two flakes, each of which makes TestNG skip a test: one broken, one sound. */
export const HELD_BACK = {
  ...testClass(
    'ATest',
    [method('flaky', 'flake'), method('broken', 'fail', {annotation: '@Test(dependsOnMethods = "flaky")'})],
    {framework: 'testng'}
  ),
  ...testClass('BTest', [method('setUp', 'flake', {annotation: '@BeforeClass'}), method('behind', 'pass')], {
    framework: 'testng'
  })
}

/** The first test always breaks the second, which passes alone. */
export const VICTIM = testClass('ATest', [
  'static String currency = "EUR";',
  '@Test void aSwitches() { currency = "USD"; }',
  '@Test void bPays() { Assertions.assertEquals("EUR", currency); }'
])

/** Whichever class runs first breaks the other, unless that one ran first in an earlier whole run. */
export const VICTIM_CLASS = Object.assign(
  {},
  ...['ATest', 'BTest'].map(name =>
    testClass(name, [
      `@Test void works() throws Exception {
        String first = (String) System.getProperties().putIfAbsent("first", "${name}");
        if (first != null && (seen(first) || !ran("drawn"))) { ran(first); throw new AssertionError("victim"); }
      }`
    ])
  )
)

/** Shuffled methods, the last of which fails whenever they run in the first run's order. */
export const SHUFFLED = {
  'src/test/java/p/ATest.java': `package p; import org.junit.jupiter.api.*;
    @TestMethodOrder(MethodOrderer.Random.class) class ATest {
      ${LOG}
      static String order = "";
      static void note(String name) throws Exception {
        order += name;
        if (order.length() == 9 && (seen(order) || !ran("drawn"))) { ran(order); throw new AssertionError("victim"); }
      }
      ${[...'abcdefghi'].map(name => `@Test void ${name}() throws Exception { note("${name}"); }`).join('\n')}
    }`
}

/** A flake that leaves a method uncovered when it fails. */
export const LOWERS_COVERAGE = {
  'src/main/java/p/L.java': 'package p; interface L { static void used() {} }',
  ...testClass('ATest', [
    method('steady', 'pass'),
    '@Test void flaky() throws Exception { Assertions.assertTrue(ran("flaky")); L.used(); }'
  ])
}

/** The classes for one of the shared scenarios. */
export function scenarioClasses({tests, loadError}, framework = 'junit5') {
  const methods = tests.map(({key, does, name}, index) =>
    method(key, does, {name: name === key ? `t${index}_${name}` : name})
  )
  return {...testClass('ATest', methods, {framework}), ...(loadError && testClass('BTest', ['void (']))}
}

export const JAVA_NAMES = {oddName: 'größe$_日本', similarName: 'größe$_日本語'}
export const PARAMETERISED = {
  annotation: '@org.junit.jupiter.params.ParameterizedTest @org.junit.jupiter.params.provider.ValueSource(ints = 1)',
  parameters: 'int n'
}
export const QUICK_JVM = '-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -XX:-UsePerfData'
