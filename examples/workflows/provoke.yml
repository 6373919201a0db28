# Every night, seeks a delay that makes each known flake fail on demand, the costliest first. The recipe goes into
# history, where `flakegate flakes`, the dashboard and the flake's issue show it.
name: Provoke flakes
on:
  schedule:
    - cron: "41 2 * * *"
  workflow_dispatch:

permissions:
  contents: write # flake history

concurrency:
  group: provoke

jobs:
  provoke:
    runs-on: ubuntu-latest
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: OWNER/flakegate@v1
        with:
          mode: provoke
          run: make test # the same as in the job that judges the tests
          repeat-timeout: 90m # for all searches; one takes at most 15 minutes
