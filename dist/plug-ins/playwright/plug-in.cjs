"use strict";
var __defProp = Object.defineProperty;
var __getOwnPropDesc = Object.getOwnPropertyDescriptor;
var __getOwnPropNames = Object.getOwnPropertyNames;
var __hasOwnProp = Object.prototype.hasOwnProperty;
var __export = (target, all) => {
  for (var name in all)
    __defProp(target, name, { get: all[name], enumerable: true });
};
var __copyProps = (to, from, except, desc) => {
  if (from && typeof from === "object" || typeof from === "function") {
    for (let key of __getOwnPropNames(from))
      if (!__hasOwnProp.call(to, key) && key !== except)
        __defProp(to, key, { get: () => from[key], enumerable: !(desc = __getOwnPropDesc(from, key)) || desc.enumerable });
  }
  return to;
};
var __toCommonJS = (mod) => __copyProps(__defProp({}, "__esModule", { value: true }), mod);

// playwright/plug-in.ts
var plug_in_exports = {};
__export(plug_in_exports, {
  default: () => plug_in_default
});
module.exports = __toCommonJS(plug_in_exports);

// events.ts
var import_node_fs = require("node:fs");
var import_node_path = require("node:path");
var import_node_worker_threads = require("node:worker_threads");
var KINDS = {
  "not-built": "build-error",
  "outside-tests": "unexplained-exit",
  focus: "incomplete-run",
  "dry-run": "no-tests",
  "nothing-selected": "no-tests"
};
var source = `${Date.now()}-${process.pid}-${import_node_worker_threads.threadId}`;
var file = (0, import_node_path.join)(SETTINGS.dir, `${source}.jsonl`);
var fs = { openSync: import_node_fs.openSync, writeSync: import_node_fs.writeSync, closeSync: import_node_fs.closeSync };
var cwd = process.cwd();
var live = /* @__PURE__ */ new Map();
var running = /* @__PURE__ */ new Map();
var holders = /* @__PURE__ */ new Map();
var cuts = /* @__PURE__ */ new Map();
var count = 0;
function emit(event) {
  const descriptor = fs.openSync(file, "a");
  fs.writeSync(descriptor, `${JSON.stringify(event)}
`);
  fs.closeSync(descriptor);
}
function errorText({ message = "", stack = "" }) {
  return stack.includes(message) ? stack : `${message}
${stack}`;
}
function progress(id, state, test, error) {
  const known = live.get(id);
  const key = (known == null ? void 0 : known.key) ?? `live ${source} ${live.size}`;
  if ((known == null ? void 0 : known.state) === state) return;
  live.set(id, { key, state });
  if (running.delete(key) && state === "due") emit({ event: "paused", key });
  if (!known || test.hook) emit({ event: "test", key, test });
  if (state === "began" || state === "holds") {
    running.set(key, test.path);
    emit({ event: "began", key, at: Date.now(), pid: process.pid, holds: state === "holds" ? "reported" : void 0 });
  } else if (state !== "due") emit({ event: "ended", key, status: state, detail: error });
}
function announce(test, excluded) {
  const key = `${count++}`;
  emit({ event: "test", key, test, excluded });
  return key;
}
function ran(test, results, holds) {
  var _a, _b;
  const key = announce(test);
  for (const { ms = 0, error, ...rest } of results) {
    const status = error === void 0 ? "passed" : "failed";
    emit({ event: "ended", key, status, seconds: ms / 1e3, detail: error, ...rest });
  }
  if (holds === void 0 || ((_a = results.at(-1)) == null ? void 0 : _a.error) === void 0) return;
  if (!((_b = holders.get(holds)) == null ? void 0 : _b.push(key))) holders.set(holds, [key]);
}
function skipped(test) {
  emit({ event: "ended", key: announce(test), status: "skipped" });
}
function unrun(test, reason) {
  var _a, _b;
  const name = JSON.stringify(reason);
  if (!cuts.has(name)) cuts.set(name, { event: "cut", ...reason, keys: [] });
  (_b = (_a = cuts.get(name)) == null ? void 0 : _a.keys) == null ? void 0 : _b.push(announce(test));
}
function trouble(code, quote, path) {
  emit({ event: "problem", kind: KINDS[code], code, subject: path ? (0, import_node_path.relative)(cwd, path) : "The suite", quote });
}
function end() {
  var _a;
  for (const cut of cuts.values()) emit({ ...cut, behind: (_a = cut.behind) == null ? void 0 : _a.flatMap((label) => holders.get(label) ?? []) });
  emit({ event: "end" });
}

// playwright/plug-in.ts
delete process.env.PW_TEST_REPORTER;
var errors = [];
var running2 = /* @__PURE__ */ new Set();
var timedOut = /* @__PURE__ */ new Map();
var projects = [];
var root;
var stopped;
var describe = (failure) => errorText({ message: failure.value, ...failure }).trim();
var describeAll = (failures) => failures.map(describe).join("\n\n");
var outer = (suite) => suite ? [...outer(suite.parent), suite] : [];
var needs = (name) => {
  var _a;
  return (((_a = projects.find((project) => project.name === name)) == null ? void 0 : _a.dependencies) ?? []).flatMap((next) => [next, ...needs(next)]);
};
function resultsOf(test) {
  const cut = timedOut.get(test);
  const results = test.results.filter(({ status }) => status !== "skipped" && status !== "interrupted").map(({ status, duration, startTime, errors: errors2, stdout, stderr }) => ({
    ms: duration,
    startedAt: startTime.getTime(),
    output: [...stdout, ...stderr].join(""),
    error: status === test.expectedStatus ? void 0 : describeAll(errors2) || "Expected to fail, but passed."
  }));
  return cut ? [...results, { error: cut }] : results;
}
function failedInAfterAll(test) {
  const hooks = outer(test.parent).flatMap((suite) => {
    var _a;
    return ((_a = suite._hooks) == null ? void 0 : _a.filter(({ type }) => type === "afterAll")) ?? [];
  });
  const isHook = (at) => hooks.some(({ location }) => location.file === (at == null ? void 0 : at.file) && location.line === at.line);
  const failedIn = (step) => step.error !== void 0 && isHook(step.location) || step.steps.some(failedIn);
  return test.results.some(({ steps }) => steps.some(failedIn));
}
function announced(test) {
  var _a, _b;
  const suites = outer(test.parent);
  const project = ((_a = test.parent.project()) == null ? void 0 : _a.name) ?? "";
  const file2 = suites.find((suite) => (suite.type ?? suite._type) === "file");
  const path = ((_b = file2 == null ? void 0 : file2.location) == null ? void 0 : _b.file) ?? test.location.file;
  const titlesOf = (chain) => chain.filter((suite) => (suite.type ?? suite._type) === "describe" && suite.title).map((suite) => suite.title);
  const serial = suites.find((suite) => suite._parallelMode === "serial");
  const setup = projects.some(({ dependencies }) => dependencies.includes(project));
  return {
    path,
    label: file2 == null ? void 0 : file2.title.replaceAll("\\", "/"),
    titles: [...titlesOf(suites), test.title],
    line: test.location.file === path ? test.location.line : void 0,
    sequence: serial && JSON.stringify([project, path, ...titlesOf(outer(serial))]),
    retryScope: failedInAfterAll(test) ? "group" : void 0,
    selector: { project: project || void 0, setup }
  };
}
function write(test) {
  const told = announced(test);
  const { path, sequence, selector: { project = "", setup } = {} } = told;
  const holds = setup ? project : JSON.stringify([project, path]);
  const results = resultsOf(test);
  const reason = sequence ? { code: "sequence", cause: "an earlier test of its serial group failed" } : { code: "set-up", cause: "a hook or a set-up project failed" };
  const behind = stopped && !sequence ? needs(project) : [holds, ...needs(project)];
  if (results.length > 0) ran(told, results, holds);
  else if (test.expectedStatus === "skipped") skipped(told);
  else unrun(told, { ...stopped ?? reason, behind });
}
var plug_in_default = class {
  printsToStdio() {
    return false;
  }
  onBegin(config, suite) {
    projects = config.projects;
    root = suite;
    for (const test of suite.allTests()) progress(test, "due", announced(test));
  }
  onTestBegin(test) {
    running2.add(test);
    progress(test, "began", announced(test));
  }
  onTestEnd(test, { status, errors: errors2 }) {
    running2.delete(test);
    const outcome = status === "skipped" ? status : status === test.expectedStatus ? "passed" : "failed";
    if (status !== "interrupted") progress(test, outcome, announced(test), describeAll(errors2));
  }
  onError(error) {
    const { message = "" } = error;
    if (message.includes("Testing stopped early after"))
      stopped = { code: "fail-fast", cause: "the run stopped early (--max-failures)" };
    else if (/Timed out waiting [\d.]+s for the/.test(message) && (running2.size > 0 || stopped)) {
      stopped = { code: "time-out", cause: "the run reached its global time-out" };
      for (const test of running2) if (!timedOut.has(test)) timedOut.set(test, message);
    } else errors.push(error);
  }
  onEnd() {
    var _a;
    const tests = (root == null ? void 0 : root.allTests()) ?? [];
    const begun = tests.some((test) => test.results.length > 0);
    emit({ event: "start" });
    for (const test of tests) write(test);
    const causes = errors.filter(({ message }) => errors.length === 1 || !(message == null ? void 0 : message.includes("No tests found")));
    for (const failure of causes.slice(0, 5)) {
      const message = describe(failure);
      const code = message.includes("focused with '.only'") ? "focus" : begun ? "outside-tests" : "not-built";
      if (message.includes("No tests found")) trouble("nothing-selected", message);
      else trouble(code, message, (_a = failure.location) == null ? void 0 : _a.file);
    }
    end();
  }
};
module.exports = module.exports.default
