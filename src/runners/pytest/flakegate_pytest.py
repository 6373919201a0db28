"""Flakegate's pytest plug-in. It selects tests exactly, and writes the events of src/results/events.ts.

It runs in the user's Python, which may be as old as 3.6. plugin.ts describes plan.json.
"""

import contextlib
import faulthandler
import hashlib
import inspect
import json
import os
import pprint
import signal
import sys
import threading
import time
from typing import Any, Dict, Generator, List, Optional, Sequence, Set, Tuple

import pytest
from _pytest.config import Config
from _pytest.junitxml import bin_xml_escape, mangle_test_address
from _pytest.main import Session
from _pytest.nodes import Item
from _pytest.reports import CollectReport, TestReport

Wrapper = Generator[None, Any, None]

HERE = os.path.dirname(os.path.abspath(__file__))
with open(os.path.join(HERE, "plan.json"), encoding="utf-8") as source:
    PLAN = json.load(source)
RERUN = PLAN.get("rerun")
NARROW = RERUN and not RERUN["whole"]
COVERAGE_PATHS = ["data_file", "xml_output", "json_output", "html_dir", "lcov_output"]
COVERAGE_REPORTS = {"xml": "coverage.xml", "json": "coverage.json", "html": "htmlcov", "lcov": "coverage.lcov"}
REPORT_OPTIONS = ("xmlpath", "htmlpath", "json_report_file", "report_log", "ctrf", "allure_report_dir")
NO_TESTS_COLLECTED = 5
LINGER_SECONDS = 5
# Taken before any test can change its parameters.
DIGESTS: Dict[Item, Optional[str]] = {}


def junit_name(config: Config, nodeid: str) -> Tuple[str, str]:
    *classes, name = mangle_test_address(nodeid)
    prefix = getattr(config.option, "junitprefix", None)
    return ".".join([prefix, *classes] if prefix else classes), str(bin_xml_escape(name))


def path_of(item: Any) -> str:
    return str(item.path if hasattr(item, "path") else item.fspath)


def digest_of(item: Any) -> Optional[str]:
    """Of a test's parameters, if they read the same in every process. At this width, pprint sorts every set."""
    try:
        text = pprint.pformat(item.callspec.params, width=1)
    except Exception:
        return None
    return None if " at 0x" in text else hashlib.sha256(ascii(text).encode()).hexdigest()


@pytest.hookimpl(hookwrapper=True)
def pytest_load_initial_conftests(early_config: Config, args: List[str]) -> Wrapper:
    # pytest's header would name this plug-in, and scripts read that output.
    listed = early_config.pluginmanager._plugin_distinfo
    listed[:] = [entry for entry in listed if entry[0] is not sys.modules[__name__]]
    if PLAN["flag"] in args:
        # That report is only for a pytest without this plug-in, and would replace the user's.
        args.remove(PLAN["flag"])
        early_config.pluginmanager.register(Launch(), "flakegate-launch")
        options = early_config.known_args_namespace
        added = ["-n0"] if PLAN.get("serial") and hasattr(options, "numprocesses") else []
        if NARROW and hasattr(options, "no_cov"):
            options.no_cov = True
            added.append("--no-cov")
        elif RERUN and RERUN["except"] and hasattr(options, "no_cov"):
            options.cov_fail_under = 0
        end = args.index("--") if "--" in args else len(args)
        args[end:end] = added
    yield


def awaits_of(task: Any) -> List[str]:
    """In the form of faulthandler's frames: the innermost first."""
    lines: List[str] = []
    awaited = task._coro
    while getattr(awaited, "cr_frame", None):
        code, line = awaited.cr_code, awaited.cr_frame.f_lineno
        lines.insert(0, '  File "{}", line {} in {}'.format(code.co_filename, line, code.co_name))
        awaited = awaited.cr_await
    return awaits_of(task._fut_waiter) + lines if hasattr(task._fut_waiter, "_coro") else lines


def give_stacks_on_signal() -> None:
    """faulthandler writes the threads even where Python is stuck in native code, and then calls our handler."""

    def write_tasks(*_: object) -> None:
        lines = [os.environ.get("PYTEST_CURRENT_TEST", "").rpartition(" ")[0]]
        with contextlib.suppress(Exception):
            # The oldest first: "Task-9" before "Task-10".
            for task in sorted(sys.modules["asyncio"].all_tasks(), key=lambda one: one.get_name().zfill(20)):
                lines += ["Task", *awaits_of(task)]
        os.write(file, "\n".join([*lines, "End of stacks\n"]).encode("utf-8", "replace"))

    # Windows has no such signal, and only the main thread may set a handler.
    with contextlib.suppress(AttributeError, ValueError, OSError):
        if signal.getsignal(signal.SIGWINCH) == signal.SIG_DFL:
            signal.signal(signal.SIGWINCH, write_tasks)
            path = os.path.join(os.path.dirname(HERE), "stacks-{}.txt".format(os.getpid()))
            file = os.open(path, os.O_WRONLY | os.O_CREAT | os.O_APPEND)
            faulthandler.register(signal.SIGWINCH, file, chain=True)


def end_if_lingering(status: int) -> None:
    """A failed test may leave a thread running, which Python then waits for without end."""

    def is_waiting_for_threads() -> bool:
        frame = sys._current_frames().get(threading.main_thread().ident or 0)
        while frame and frame.f_back:
            frame = frame.f_back
        return bool(frame and frame.f_code.co_name == "_shutdown")

    def watch() -> None:
        looks = 0
        while looks <= LINGER_SECONDS:
            threading.Event().wait(1)
            looks = looks + 1 if is_waiting_for_threads() else 0
        sys.stdout.flush()
        os.write(2, b"Flakegate ends pytest, which has reported a failed run and does not exit.\n")
        os._exit(status)

    threading.Thread(target=watch, daemon=True).start()


class Launch:
    @pytest.hookimpl(hookwrapper=True)
    def pytest_cmdline_main(self, config: Config) -> Wrapper:
        if RERUN:
            option = config.option
            option.maxfail = 0
            # These choose tests by what earlier runs left.
            option.testmon_noselect, option.testmon_forceselect = True, False
            option.lf = option.stepwise = option.stepwise_skip = option.stepwise_reset = False
            for name in REPORT_OPTIONS:
                if NARROW and getattr(option, name, None):
                    setattr(option, name, os.path.join(HERE, name, os.path.basename(getattr(option, name))))
                    os.makedirs(os.path.join(HERE, name), exist_ok=True)
            # Selection does the work of our node ids: one of them that is gone would keep all from running.
            theirs = [arg for arg in config.args if arg not in RERUN["nodes"]]
            config.args = theirs or list(dict.fromkeys(arg.split("::")[0] for arg in config.args))
            config.pluginmanager.register(Selection(), "flakegate-selection")
        config.pluginmanager.register(Notes(), "flakegate-notes")
        give_stacks_on_signal()
        if not hasattr(config, "workerinput"):
            config.pluginmanager.register(Events(config), "flakegate-events")
        yield


class Selection:
    def __init__(self) -> None:
        self.files = set(map(os.path.realpath, RERUN.get("files", [])))

    def pytest_sessionfinish(self, session: Session) -> None:
        # A script may start pytest once more, for the tests that we want.
        if session.exitstatus == NO_TESTS_COLLECTED:
            session.exitstatus = 0
        # Under "coverage run", a script's closing "coverage report" must see the first run too.
        coverage = sys.modules.get("coverage")
        current = coverage and RERUN.get("coverage") and coverage.Coverage.current()
        if coverage and current:
            first = coverage.CoverageData(RERUN["coverage"])
            first.read()
            current.get_data().update(first)

    if int(pytest.__version__.split(".")[0]) >= 7:

        @pytest.hookimpl(tryfirst=True)
        def pytest_ignore_collect(self, collection_path: Any) -> Optional[bool]:
            if self.files and collection_path.is_file() and collection_path.name != "__init__.py":
                return os.path.realpath(collection_path) not in self.files
            return None

    @pytest.hookimpl(hookwrapper=True, tryfirst=True)
    def pytest_collection_modifyitems(self, config: Config, items: List[Item]) -> Wrapper:
        collected = list(items)
        yield
        filtered = set(items)
        # Plug-ins that split a suite by position choose differently from a smaller collection.
        candidates = items + [item for item in collected if item not in filtered]
        names = {item: junit_name(config, item.nodeid) for item in candidates}
        only, left_out = (set(map(tuple, RERUN[name])) for name in ("only", "except"))
        rest = None if RERUN["rest"] == "all" else set(map(os.path.realpath, RERUN["rest"]))
        values = {(classname, name): digest for classname, name, digest in RERUN["values"]}
        renamed = {(classname, name.split("[")[0]) for classname, name in only - set(names.values())}

        def wanted(item: Item) -> bool:
            classname, name = both = names[item]
            if both in only:
                DIGESTS[item] = digest = digest_of(item) if NARROW else None
                return bool(values.get(both, digest) == digest)
            if item not in filtered or both in left_out:
                return False
            if RERUN["listed"] and (classname, name.split("[")[0]) not in renamed:
                return False
            return rest is None or os.path.realpath(path_of(item)) in rest

        items[:] = filter(wanted, candidates)
        # Whatever shuffled the first run, its order comes back. A test that it lacked stays behind its neighbour.
        first = {tuple(name): position for position, name in enumerate(RERUN["order"])}
        positions, position = {}, 0
        for item in items:
            positions[item] = position = first.get(names[item], position)
        items.sort(key=positions.__getitem__)


class Notes:
    """Adds to each report what only the process that ran the test knows. xdist carries it to the controller."""

    def __init__(self) -> None:
        self.torn_down: Set[str] = set()

    def pytest_runtest_logstart(self) -> None:
        self.torn_down = set()

    def pytest_fixture_post_finalizer(self, fixturedef: Any) -> None:
        function = fixturedef.func
        built_in = fixturedef.scope == "session" and getattr(function, "__module__", "").startswith("_pytest")
        if not built_in and (inspect.isgeneratorfunction(function) or "request" in fixturedef.argnames):
            self.torn_down.add(fixturedef.scope)

    @pytest.hookimpl(hookwrapper=True, tryfirst=True)
    def pytest_runtest_makereport(self, item: Item, call: Any) -> Wrapper:
        report = (yield).get_result()
        notes = {}
        if report.failed and DIGESTS.get(item):
            notes["values"] = DIGESTS[item]
        # pytest lays the failed tear-down of a shared fixture on whichever test came last.
        if report.when == "teardown" and report.failed and self.torn_down - {"function"}:
            notes["retryScope"] = "all" if {"session", "package"} & self.torn_down else "group"
        for marker in ("dependency", "incremental"):
            if item.get_closest_marker(marker):
                notes["sequence"] = marker
        # A call of pytest.xfail() is a skip by another name.
        if hasattr(report, "wasxfail") and call.excinfo and not call.excinfo.errisinstance(pytest.xfail.Exception):
            notes["xfail"] = "marked"
        if notes:
            report.flakegate = notes


def failure_message(report: TestReport) -> str:
    """In the words of pytest's JUnit, so that history knows a failure whichever way it was read."""
    reason = str(getattr(getattr(report.longrepr, "reprcrash", None), "message", report.longrepr))
    if report.when == "call":
        return reason
    return 'failed on {} with "{}"'.format("teardown" if report.when == "teardown" else "setup", reason)


def skip_message(report: Any) -> str:
    said = report.longrepr[2] if isinstance(report.longrepr, tuple) else getattr(report, "wasxfail", "")
    return str(said).replace("Skipped: ", "", 1).replace("reason: ", "", 1)


def outcome_of(reports: Sequence[TestReport]) -> Dict[str, Any]:
    """One attempt, from the reports of its phases and subtests."""
    own = [report for report in reports if not hasattr(report, "context")]
    failed = [report for report in reports if not report.passed and not report.skipped]
    skipped = [report for report in own if report.skipped]
    outcome: Dict[str, Any] = {"status": "passed", "seconds": sum(report.duration for report in own)}
    if failed:
        detail = "\n\n".join(str(report.longrepr) for report in failed)
        outcome.update(status="failed", message=failure_message(failed[0]), detail=detail)
    elif skipped:
        outcome.update(status="skipped", message=skip_message(skipped[0]))
    return outcome


class Events:
    def __init__(self, config: Config) -> None:
        self.config = config
        self.clock = time.time  # Tests may freeze the module's.
        self.cwd, self.pid = os.getcwd(), os.getpid()
        name = "pytest-{}-{}.jsonl".format(round(self.clock() * 1000), self.pid)
        self.file = open(os.path.join(os.path.dirname(HERE), name), "w", encoding="ascii", buffering=1)  # noqa: SIM115
        self.announced = self.status = 0
        # One node id is several tests where it is collected twice, or is sent to each worker.
        self.waiting: Dict[str, List[str]] = {}
        # These two are by node id and xdist's worker. A test keeps its key through the runner's own retries.
        self.keys: Dict[Tuple[str, object], str] = {}
        self.running: Dict[Tuple[str, object], List[TestReport]] = {}
        self.write("start", version=pytest.__version__)
        paths = [getattr(config.option, name, None) for name in REPORT_OPTIONS]
        coverage = getattr(config.option, "cov_report", None) or {}
        paths += [coverage[kind] or COVERAGE_REPORTS.get(kind) for kind in coverage if not kind.startswith("term")]
        # Only coverage.py knows the paths that its own config file names.
        current = getattr(getattr(sys.modules.get("coverage"), "Coverage", None), "current", None)
        configured = current and getattr(current(), "config", None)
        paths += [getattr(configured, name, None) for name in COVERAGE_PATHS]
        for path in filter(None, paths):
            self.write("writes", path=os.path.abspath(path))

    def write(self, event: str, **fields: object) -> None:
        if os.getpid() == self.pid:
            self.file.write(json.dumps(dict(fields, event=event)) + "\n")

    def announce(self, nodeid: str, path: Optional[str] = None) -> str:
        self.announced += 1
        classname, name = junit_name(self.config, nodeid)
        root = str(self.config.rootdir)  # type: ignore[attr-defined]
        file, separator, rest = nodeid.partition("::")
        test = {
            "suite": self.ini("junit_suite_name") or "pytest",
            "classname": classname,
            "name": name,
            "node": (path or os.path.join(root, file)) + separator + rest,
            "root": root,
            "cwd": self.cwd,
            "xdist": hasattr(self.config.option, "numprocesses"),
            "inWorker": self.config.pluginmanager.has_plugin("dsession"),
        }
        self.write("test", key=str(self.announced), test=test)
        return str(self.announced)

    def ini(self, name: str) -> Any:
        return self.config.getini(name) if self.config.pluginmanager.has_plugin("junitxml") else None

    def plan(self, tests: Sequence[Tuple[str, Optional[str]]]) -> None:
        for nodeid, path in tests:
            self.waiting.setdefault(nodeid, []).append(self.announce(nodeid, path))
        seed = getattr(self.config.option, "randomly_seed", None)
        if isinstance(seed, int):
            self.write("seed", seed=str(seed))

    def pytest_collection_finish(self, session: Session) -> None:
        self.plan([(item.nodeid, path_of(item)) for item in session.items])

    @pytest.hookimpl(optionalhook=True)
    def pytest_xdist_node_collection_finished(self, node: Any, ids: Sequence[str]) -> None:
        if not self.waiting:
            times = node.workerinput["workercount"] if self.config.option.dist == "each" else 1
            self.plan([(nodeid, None) for nodeid in ids] * times)

    def pytest_collectreport(self, report: CollectReport) -> None:
        if report.failed:
            error = "\n".join(str(report.longrepr).splitlines()[-12:])[-1500:]
            self.write(
                "problem", kind="build-error", code="not-built", subject=report.nodeid or "A folder", quote=error
            )
        elif report.skipped:
            self.write("ended", key=self.announce(report.nodeid), status="skipped", message=skip_message(report))

    def pytest_internalerror(self, excrepr: object) -> None:
        self.write(
            "problem", kind="unexplained-exit", code="outside-tests", subject="pytest", quote=str(excrepr)[-1500:]
        )

    def begin(self, nodeid: str, worker: object, seconds_ago: float) -> None:
        if (nodeid, worker) not in self.keys:
            waiting = self.waiting.get(nodeid)
            self.keys[nodeid, worker] = waiting.pop(0) if waiting else self.announce(nodeid)
        self.running[nodeid, worker] = []
        self.write("began", key=self.keys[nodeid, worker], at=round((self.clock() - seconds_ago) * 1000), pid=self.pid)

    def pytest_runtest_logstart(self, nodeid: str) -> None:
        # Under xdist, only a report tells which worker has the test.
        if not self.config.pluginmanager.has_plugin("dsession"):
            self.begin(nodeid, None, 0)
        elif len(self.waiting.get(nodeid, [])) == 1:
            self.write("began", key=self.waiting[nodeid][0], at=round(self.clock() * 1000), pid=self.pid)

    @pytest.hookimpl(trylast=True)
    def pytest_runtest_logreport(self, report: TestReport) -> None:
        where = report.nodeid, getattr(report, "node", None)
        if where not in self.running:
            if report.when == "teardown" and not report.failed:
                return
            self.begin(*where, report.duration)
        reports = self.running[where]
        reports.append(report)
        # Plug-ins that retry give the failed attempt an outcome of their own, such as "rerun".
        retried = not (report.passed or report.failed or report.skipped)
        worker_died = report.when not in ("setup", "call", "teardown")
        if not (retried or worker_died or report.when == "teardown"):
            return
        outcome = outcome_of(reports)
        if outcome["status"] == "passed" and all(each.when != "call" for each in reports):
            # The "flaky" plug-in hides the call of an attempt that it retries.
            retried = True
            outcome.update(status="failed", message="pytest gave no result for this attempt.")
        if self.ini("junit_logging") not in (None, "no"):
            outcome["output"] = report.caplog + report.capstdout + report.capstderr
        key = self.keys[where] if retried and not worker_died else self.keys.pop(where)
        if retried and worker_died:
            self.waiting.setdefault(report.nodeid, []).insert(0, key)
        notes = {name: value for each in reports for name, value in getattr(each, "flakegate", {}).items()}
        if notes:
            self.write("test", key=key, test=notes)
        self.write("ended", key=key, **outcome)
        del self.running[where]

    def pytest_sessionfinish(self, session: Session) -> None:
        self.status = int(session.exitstatus) if session.testsfailed or self.running else 0
        if self.running:
            self.write("problem", kind="incomplete-run", code="cut-short", subject="pytest")
        elif session.testsfailed and self.config.option.maxfail:
            keys = [key for waiting in self.waiting.values() for key in waiting]
            self.write("cut", code="fail-fast", cause="-x or --maxfail stopped pytest", keys=keys)
        self.check_coverage()

    def check_coverage(self) -> None:
        """A missed threshold has the exit code of a failed test, so a flake would hide it."""
        plugin: Any = self.config.pluginmanager.getplugin("_cov")
        least = plugin and not plugin.options.no_cov and plugin.options.cov_fail_under
        if not least or self.config.option.collectonly:
            return
        if plugin.cov_total is None:
            self.write("assumption", reason={"code": "threshold-unchecked", "subject": "pytest --no-cov-on-fail"})
            return
        from coverage.results import should_fail_under

        if should_fail_under(plugin.cov_total, least, getattr(plugin.options, "cov_precision", None) or 0):
            quote = "Coverage is {:.2f}%, and the threshold is {:g}%.".format(plugin.cov_total, least)
            self.write("problem", kind="unexplained-exit", code="coverage-threshold", quote=quote)

    def pytest_unconfigure(self) -> None:
        self.write("end")
        self.file.close()
        if self.status:
            end_if_lingering(self.status)
