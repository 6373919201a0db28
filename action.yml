name: Flakegate
description: Reruns failed tests, records flakes, keeps cluster logs, and blocks merges only for real failures.
branding:
  icon: shield
  color: green

inputs:
  run:
    description: The test step as it is, such as `make test`. Leave it out when an earlier step ran the tests.
  reports:
    description: JUnit files or globs, one a line; `!` excludes. Optional where `run` starts a known runner.
  rerun:
    description: Script that reruns tests. It gets the selector as `"$@"`, and the tests in the file `$FLAKEGATE_TESTS`.
  test-outcome:
    description: Without `run`, the `outcome` of the step that ran the tests, so that a crash cannot pass for success.
  runner:
    description: The test runner, where it cannot be told from the command or the reports.
    default: auto
  working-directory:
    description: Where scripts run. `reports`, `logs` and `kubeconfig` are relative to it.
    default: .
  shell:
    description: As in a plain step, `bash` (which adds `pipefail`), `sh`, `pwsh`, `powershell`, `python`, `cmd`, or a command with `{0}` for the script's file. Without it, `bash -e`, or on Windows `pwsh`.
  intercept:
    description: Catch the known runners that a `run` script starts, and rerun their failures in place. Off where `rerun` is given or `run` holds `"$@"`.
    default: "true"
  retries:
    description: Reruns for each failed test, and tries at a confirmation. With `0`, a run that was cut short is still finished, and a new flake from a runner's narrow reruns is confirmed once.
    default: "2"
  setup-retries:
    description: How often the whole script runs again after a temporary failure before its tests, such as a 503.
    default: "1"
  max-failures:
    description: With more unexcused failures than this (a count, or `N%`), block at once and rerun nothing.
    default: "10"
  rerun-timeout:
    description: Time for all retries together, such as `90s` or `1h30m`.
    default: 30m
  hang-timeout:
    description: How long one test may run before its stacks are taken and it is stopped, as a failed attempt. A time such as `15m`, `never`, or `auto`, which goes by history.
    default: auto
  rerun-scope:
    description: What a retry runs, `test`, `group` (its file, package or class) or `all`.
    default: test
  before-rerun:
    description: Script run before each rerun, after evidence is captured.
  confirm:
    description: Run the whole command again once its failures are excused, `auto` (unless every flake is known and it took over a minute), `always` or `never`.
    default: auto
  on-flaky:
    description: Whether a flake may pass, `pass`, `existing` (only if this change did not bring it), `known` (only if history or the list knows it as flaky) or `fail`.
    default: pass
  repeats:
    description: "For `on-flaky: existing`, the most repeats of a new, edited or flaky test. An edited flake may get twice as many."
    default: "20"
  repeat-timeout:
    description: "The time for all repeats together, of `on-flaky: existing` and of a claimed fix. For `mode: provoke`, that for all searches."
    default: 10m
  on-broken:
    description: With `pass`, a pull request is not blocked by a test that is broken in the same way on the default branch.
    default: fail
  allow-empty:
    description: Pass even if the reports show that no test ran.
    default: "false"
  enforce:
    description: With `false`, report the verdict without failing the step.
    default: "true"
  quarantine:
    description: Tests to quarantine, one name a line, besides those in `quarantine-file`.
  quarantine-file:
    description: The quarantine list, relative to the repository's root.
    default: .github/quarantine.yml
  auto-quarantine:
    description: Excuse a failure where history shows that test flaking in the same way.
    default: "false"
  store:
    description: Where history lives, `branch:NAME`, `file:PATH` (written, not committed) or `none`.
    default: branch:flakegate-history
  record:
    description: How the result reaches the store, `write`, `artifact` (for a `collect` job), `never`, or `auto` (`artifact` on a fork's pull request, else `write`).
    default: auto
  kubeconfig:
    description: Kubeconfig files or globs, one a line, of the clusters to record. `auto` finds the local ones that the tests use, envtest's too. No other cluster is contacted.
  contexts:
    description: Contexts to record, one a line; `*` is a wildcard. All by default.
  namespaces:
    description: Namespaces to record, one a line; `*` is a wildcard. All by default.
  logs:
    description: More files or globs to keep as evidence, one a line.
  capture:
    description: Script run after each failed attempt. What it writes into `$FLAKEGATE_EVIDENCE` is kept.
  upload:
    description: When to upload the evidence, `on-failure` (any attempt failed, even if the job ends green), `always` or `never`.
    default: on-failure
  retention-days:
    description: Days to keep artifacts. The repository's setting by default.
  redact:
    description: More values, or `/patterns/`, to keep out of the evidence, one a line.
  evidence-limit:
    description: The most evidence to keep. What is nearest the failures stays.
    default: 500MB
  label:
    description: Names this job in history, artifacts and the comment. The job and its matrix values by default.
  mode:
    description: "`gate` judges tests. `collect` merges the results of other jobs into one verdict, store write and comment. `dashboard` writes history as a web page. `provoke` seeks delays that make known flakes fail, and gives no verdict."
    default: gate
  expect-jobs:
    description: For `collect`, the number of results to expect, or their labels, one a line.
  comment:
    description: Keep one comment on the pull request up to date.
    default: "true"
  issues:
    description: Keep one issue for each flaky test, or for each group with one cause.
    default: "false"
  token:
    description: The token for the history branch, the comment and issues.
    default: ${{ github.token }}
  matrix:
    description: The job's matrix values, for the default `label`. There is no need to set it.
    default: ${{ toJSON(matrix) }}

outputs:
  verdict:
    description: "`pass` or `fail`."
  total:
    description: Tests, with the attempts of each folded into one. The sum of the next five.
  passed:
    description: Tests that never failed.
  skipped:
    description: Tests that did not run.
  flaky:
    description: Tests that both failed and passed.
  quarantined:
    description: Tests that failed and that a quarantine entry excuses.
  failed:
    description: Tests that failed and that nothing excuses.
  result-file:
    description: Path of the result as JSON.
  junit-file:
    description: Path of one JUnit file with all attempts merged.
  evidence-dir:
    description: Path of the folder with the evidence, uploaded or not.
  artifact-id:
    description: The id of the uploaded evidence.
  artifact-url:
    description: The address of the uploaded evidence.
  page-url:
    description: The address of the failure page, which opens in a browser without a download.
  dashboard-dir:
    description: "For `mode: dashboard`, path of the folder with the page, `index.html`."

runs:
  using: node24
  main: dist/action.js
  post: dist/post.js
