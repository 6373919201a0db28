# Runners that Flakegate does not know. It reads their JUnit reports, and `rerun` chooses the failed tests.
# No test covers these two jobs, and the one for dotnet has never been run.
name: Test
on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: write # flake history, on its own branch
  pull-requests: write # the comment

jobs:
  dotnet: # with JunitXml.TestLogger
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: OWNER/flakegate@v1
        with:
          run: dotnet test --logger 'junit;LogFilePath=results/{assembly}.xml'
          reports: "**/results/*.xml"
          rerun: |
            filter=$(jq -r 'map("FullyQualifiedName~\(.classname).\(.name | sub("\\(.*"; ""))") | unique | join("|")' "$FLAKEGATE_TESTS")
            dotnet test --no-build --logger 'junit;LogFilePath=results/{assembly}.xml' --filter "$filter"

  phpunit: # 9.6
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - run: composer install
      - uses: OWNER/flakegate@v1
        with:
          run: vendor/bin/phpunit --log-junit junit.xml
          reports: junit.xml
          # By class, because a test with @depends is skipped when selected alone.
          rerun: |
            classes=$(jq -r 'map(.classname | gsub("\\."; "\\\\")) | unique | join("|")' "$FLAKEGATE_TESTS")
            vendor/bin/phpunit --log-junit junit.xml --filter "/^($classes)::/"
