# The test step stays as it is. Flakegate judges its report, and reruns the failures.
name: Test
on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: write # flake history, on its own branch
  pull-requests: write # the comment

jobs:
  test:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - run: pip install -r requirements.txt
      - id: tests
        run: pytest --junitxml=report.xml
        continue-on-error: true # the next step decides
      - uses: OWNER/flakegate@v1
        with:
          reports: report.xml
          test-outcome: ${{ steps.tests.outcome }}
          rerun: pytest "$@"
