import {mkdir, writeFile} from 'node:fs/promises'
import {join} from 'node:path'

/** A test as JUnit names it: classname, name. */
export type JunitName = readonly [string, string]

/** What the plug-in does in one launch. */
export interface PytestPlan {
  /** The `--junitxml` argument of this launch. A pytest without it, such as one that a test starts, is left alone. */
  readonly flag: string
  readonly rerun?: {
    /** Tests to run, whatever the user's filters say. */
    readonly only: readonly JunitName[]
    /** Also run what the user's filters select in these files (absolute), or in all. */
    readonly rest: readonly string[] | 'all'
    /** Left out of `rest`. */
    readonly except: readonly JunitName[]
    /** The only files worth importing, where that is known. */
    readonly files?: readonly string[]
    /** Node ids that we put on the command line. */
    readonly nodes: readonly string[]
    /** The first run's coverage data. */
    readonly coverage?: string
  }
}

export const PLUGIN_NAME = 'flakegate_pytest'

/** Makes `dir` a folder for PYTHONPATH. pytest finds the entry point there, and misses nothing if it does not. */
export async function installPlugin(dir: string, plan: PytestPlan): Promise<void> {
  const metadata = join(dir, `${PLUGIN_NAME}-1.dist-info`)
  await mkdir(metadata, {recursive: true})
  await writeFile(join(metadata, 'METADATA'), 'Metadata-Version: 2.1\nName: flakegate\nVersion: 1\n')
  await writeFile(join(metadata, 'entry_points.txt'), `[pytest11]\n${PLUGIN_NAME} = ${PLUGIN_NAME}\n`)
  await writeFile(join(dir, `${PLUGIN_NAME}.py`), SOURCE)
  await writeFile(join(dir, 'plan.json'), JSON.stringify(plan))
}

const SOURCE = String.raw`"""Flakegate's pytest plug-in: selects tests exactly, and keeps a journal of the run."""
import inspect, json, os, shutil, sys, time
import pytest
from _pytest.junitxml import bin_xml_escape, mangle_test_address

HERE = os.path.dirname(os.path.abspath(__file__))
with open(os.path.join(HERE, "plan.json"), encoding="utf-8") as source:
    PLAN = json.load(source)
RERUN = PLAN.get("rerun")


def junit_name(config, nodeid):
    *classes, name = mangle_test_address(nodeid)
    prefix = [config.option.junitprefix] if config.option.junitprefix else []
    return ".".join(prefix + classes), str(bin_xml_escape(name))


@pytest.hookimpl(hookwrapper=True)
def pytest_load_initial_conftests(early_config, args):
    if PLAN["flag"] in args:
        early_config.pluginmanager.register(Launch([str(arg) for arg in args]), "flakegate-launch")
        if RERUN and hasattr(early_config.known_args_namespace, "no_cov"):
            early_config.known_args_namespace.no_cov = True
            args.insert(args.index("--") if "--" in args else len(args), "--no-cov")
    yield


class Launch:
    def __init__(self, args):
        self.users_report = None
        for word, following in zip(args, args[1:] + [None]):
            flag, _, value = word.partition("=")
            if flag in ("--junitxml", "--junit-xml") and word != PLAN["flag"]:
                self.users_report = os.path.abspath(os.path.expanduser(os.path.expandvars(value or following)))

    @pytest.hookimpl(hookwrapper=True)
    def pytest_cmdline_main(self, config):
        if RERUN:
            option = config.option
            option.maxfail = 0
            option.lf = option.stepwise = option.stepwise_skip = option.stepwise_reset = False
            for name in ("htmlpath", "json_report_file", "report_log", "ctrf"):
                if getattr(option, name, None):
                    setattr(option, name, os.path.join(HERE, os.path.basename(getattr(option, name))))
            # Selection does the work of our node ids: one of them that is gone would keep all from running.
            theirs = [arg for arg in config.args if arg not in RERUN["nodes"]]
            config.args = theirs or list(dict.fromkeys(arg.split("::")[0] for arg in config.args))
            config.pluginmanager.register(Selection(), "flakegate-selection")
        config.pluginmanager.register(Teardown(), "flakegate-teardown")
        if not hasattr(config, "workerinput"):
            config.pluginmanager.register(Journal(config, None if RERUN else self.users_report), "flakegate-journal")
        yield


class Teardown:
    """pytest lays the failed tear-down of a shared fixture on whichever test came last."""

    scopes = ()

    def pytest_runtest_logstart(self):
        self.scopes = ()

    def pytest_fixture_post_finalizer(self, fixturedef):
        function = fixturedef.func
        own = fixturedef.scope == "session" and getattr(function, "__module__", "").startswith("_pytest")
        if not own and (inspect.isgeneratorfunction(function) or "request" in fixturedef.argnames):
            self.scopes += (fixturedef.scope,)

    @pytest.hookimpl(hookwrapper=True)
    def pytest_runtest_makereport(self):
        report = (yield).get_result()
        if report.when == "teardown" and report.failed and set(self.scopes) - {"function"}:
            report.flakegate_scope = "all" if {"session", "package"} & set(self.scopes) else "group"


class Selection:
    def __init__(self):
        self.files = set(map(os.path.realpath, RERUN.get("files", [])))

    def pytest_sessionfinish(self, session):
        # A script may start pytest once more, for the tests that we want.
        if session.exitstatus == 5:
            session.exitstatus = 0

    if int(pytest.__version__.split(".")[0]) >= 7:
        def pytest_ignore_collect(self, collection_path):
            if self.files and collection_path.is_file() and collection_path.name != "__init__.py":
                return os.path.realpath(collection_path) not in self.files or None

    @pytest.hookimpl(hookwrapper=True, tryfirst=True)
    def pytest_collection_modifyitems(self, config, items):
        collected = list(items)
        yield
        only, left_out = (set(map(tuple, RERUN[name])) for name in ("only", "except"))
        rest = RERUN["rest"] == "all" or set(map(os.path.realpath, RERUN["rest"]))
        filtered = set(items)

        def wanted(item):
            name = junit_name(config, item.nodeid)
            if name in only:
                return True
            if item not in filtered or name in left_out:
                return False
            return rest is True or os.path.realpath(item.path if hasattr(item, "path") else item.fspath) in rest

        # Plug-ins that split a suite by position choose differently from a smaller collection.
        items[:] = filter(wanted, items + [item for item in collected if item not in filtered])


class Journal:
    def __init__(self, config, users_report):
        self.config, self.users_report, self.reports, self.planned = config, users_report, {}, False
        base = os.path.join(os.path.dirname(HERE), "pytest-%d-%d" % (time.time() * 1000, os.getpid()))
        self.report = config.option.xmlpath = base + ".xml"
        self.file = open(base + ".jsonl", "w", encoding="ascii", buffering=1)
        self.root, self.cwd = str(config.rootdir), os.getcwd()
        self.clock = time.time  # Tests may freeze the module's.

    def write(self, event, **fields):
        self.file.write(json.dumps(dict(fields, event=event)) + "\n")

    def plan(self, nodeids, paths):
        tests = []
        for nodeid, path in zip(nodeids, paths):
            classname, name = junit_name(self.config, nodeid)
            file, separator, rest = nodeid.partition("::")
            argument = str(path or os.path.join(self.root, file)) + separator + rest
            tests.append(dict(key=nodeid, classname=classname, name=name, argument=argument))
        self.write("planned", tests=tests)
        facts = dict(root=self.root, cwd=self.cwd)
        seed = getattr(self.config.option, "randomly_seed", None)
        self.write("facts", facts=dict(facts, seed=str(seed)) if isinstance(seed, int) else facts)

    def pytest_collection_finish(self, session):
        self.plan([item.nodeid for item in session.items], [getattr(item, "path", None) for item in session.items])

    @pytest.hookimpl(optionalhook=True)
    def pytest_xdist_node_collection_finished(self, ids):
        if not self.planned:
            self.planned = True
            self.plan(ids, [None] * len(ids))

    def pytest_runtest_logstart(self, nodeid):
        self.reports[nodeid] = []
        self.write("started", key=nodeid, at=round(self.clock() * 1000))

    def pytest_runtest_logreport(self, report):
        reports = self.reports.setdefault(report.nodeid, [])
        # "rerun" is pytest-rerunfailures' word for an attempt that failed; "???" is xdist's for a worker that died.
        last = report.outcome == "rerun" or report.when in ("teardown", "???")
        if report.when == "teardown" and not reports:
            return
        reports.append(report)
        if not last:
            return
        del self.reports[report.nodeid]
        failed = [each for each in reports if each.outcome in ("failed", "rerun")]
        skipped = [each for each in reports if each.skipped]
        message = detail = ""
        if failed:
            detail = str(failed[0].longrepr)[-8000:]
            message = getattr(getattr(failed[0].longrepr, "reprcrash", None), "message", detail)[:1000]
        elif skipped and isinstance(skipped[0].longrepr, tuple):
            message = str(skipped[0].longrepr[2])
        status = "failed" if failed else "skipped" if skipped else "passed"
        seconds = sum(each.duration for each in reports)
        shared = {"retryScope": report.flakegate_scope} if hasattr(report, "flakegate_scope") else {}
        self.write("ended", key=report.nodeid, status=status, seconds=seconds, message=message, detail=detail, **shared)

    def pytest_sessionfinish(self):
        plugin = self.config.pluginmanager.getplugin("_cov")
        least = plugin and not RERUN and not plugin.options.no_cov and plugin.options.cov_fail_under
        if least and plugin.cov_total is None:
            self.write("assumption", message="pytest-cov did not check its threshold after the failure. "
                       "Remove --no-cov-on-fail.")
        elif least:
            from coverage.results import should_fail_under
            if should_fail_under(plugin.cov_total, least, getattr(plugin.options, "cov_precision", None) or 0):
                self.write("problem", kind="unexplained-exit", message="Coverage is %.2f%%, under the threshold of "
                           "%g%%. No retry excuses that: add tests, or lower the threshold." % (plugin.cov_total, least))
        # Under "coverage run", a script's closing "coverage report" must see the first run too.
        coverage = sys.modules.get("coverage")
        current = coverage and RERUN and RERUN.get("coverage") and coverage.Coverage.current()
        if current:
            first = coverage.CoverageData(RERUN["coverage"])
            first.read()
            current.get_data().update(first)

    def pytest_unconfigure(self):
        if self.users_report and os.path.exists(self.report):
            os.makedirs(os.path.dirname(self.users_report), exist_ok=True)
            shutil.copyfile(self.report, self.users_report)
        self.write("done")
        self.file.close()
`
