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

// mocha/plug-in.ts
var plug_in_exports = {};
__export(plug_in_exports, {
  default: () => plug_in_default
});
module.exports = __toCommonJS(plug_in_exports);

// events.ts
var import_node_fs = require("node:fs");
var import_node_path = require("node:path");
var import_node_timers = require("node:timers");
var import_node_worker_threads = require("node:worker_threads");
var KINDS = {
  "not-built": "build-error",
  "outside-tests": "unexplained-exit",
  focus: "incomplete-run",
  "dry-run": "no-tests",
  "nothing-selected": "no-tests"
};
var LINGER_MS = 5e3;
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
function endIfLingering(runner, cli) {
  process.on("newListener", (name) => {
    var _a;
    if (name !== "exit" || !cli.test(((_a = new Error().stack) == null ? void 0 : _a.split("\n").slice(1, 7).join()) ?? "")) return;
    (0, import_node_timers.setTimeout)(() => {
      (0, import_node_fs.writeSync)(2, `Flakegate ends ${runner}, which has reported a failed run and does not exit.
`);
      process.exit();
    }, LINGER_MS).unref();
  });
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
function unreached(reason, path) {
  cuts.set(JSON.stringify([reason, path]), { event: "cut", ...reason, group: path });
}
function trouble(code, quote, path) {
  emit({ event: "problem", kind: KINDS[code], code, subject: path ? (0, import_node_path.relative)(cwd, path) : "The suite", quote });
}
function end() {
  var _a;
  for (const cut of cuts.values()) emit({ ...cut, behind: (_a = cut.behind) == null ? void 0 : _a.flatMap((label) => holders.get(label) ?? []) });
  emit({ event: "end" });
}

// file-choice.ts
function isSameFile(path, end2) {
  return `/${path.replaceAll("\\", "/")}`.endsWith(`/${end2}`);
}

// mocha/plug-in.ts
function testsIn(suite) {
  return [...suite.tests, ...suite.suites.flatMap(testsIn)];
}
function prune(root) {
  var _a;
  const all = testsIn(root);
  const byFile = /* @__PURE__ */ new Map([[null, all]]);
  const matching = ([file2, pattern]) => {
    const inFile = byFile.get(file2) ?? all.filter((test) => isSameFile(test.file ?? "", file2 ?? ""));
    byFile.set(file2, inFile);
    const title = new RegExp(pattern ?? "");
    return inFile.filter((test) => title.test(test.fullTitle()));
  };
  const kept = new Set(SETTINGS.only ? SETTINGS.only.flatMap(matching) : all);
  for (const [test, namesake] of ((_a = SETTINGS.except) == null ? void 0 : _a.map(matching)) ?? []) if (test && !namesake) kept.delete(test);
  const visit = (suite) => {
    suite.tests = suite.tests.filter((test) => kept.has(test));
    if (!SETTINGS.keepBail) suite._bail = false;
    suite.suites.forEach(visit);
  };
  visit(root);
}
var tests = /* @__PURE__ */ new Map();
var retried = /* @__PURE__ */ new Map();
var failedForGood = /* @__PURE__ */ new Set();
var hooks = [];
var failedHooks = /* @__PURE__ */ new Map();
var running2;
var parallel = false;
var bails = false;
var named = (test) => ({ path: test.file ?? "", titles: test.titlePath() });
var keyOf = (test) => parallel ? retried.get(nameOf(test)) ?? test : test.retriedTest() ?? test;
var nameOf = (test) => `${test.file}\0${test.fullTitle()}`;
function addResult(test, error, retry = false) {
  var _a;
  const key = keyOf(test);
  if (!parallel) progress(key, error === void 0 ? "passed" : "failed", named(test), error);
  if (retry) retried.set(nameOf(test), key);
  else retried.delete(nameOf(test));
  if (failedForGood.has(key)) return;
  if (error !== void 0 && !retry) failedForGood.add(key);
  const result = { ms: test.duration, startedAt: (running2 == null ? void 0 : running2.test) === test ? running2.since : void 0, error };
  const earlier = ((_a = tests.get(key)) == null ? void 0 : _a.results.filter(({ error: error2 }) => error2 !== void 0)) ?? [];
  tests.set(key, { test, results: [...earlier, result] });
  if ((running2 == null ? void 0 : running2.test) === test) running2 = void 0;
}
function start(runner) {
  const { suite, _grep, _invert = false, _opts } = runner;
  parallel = runner.isParallelMode();
  if (_opts == null ? void 0 : _opts.dryRun) trouble("dry-run", "");
  if (parallel) return;
  const [first] = testsIn(suite);
  if (suite.hasOnly()) trouble("focus", (first == null ? void 0 : first.fullTitle()) ?? "", first == null ? void 0 : first.file);
  prune(suite);
  for (const test of testsIn(suite).filter((test2) => test2.fullTitle().search(_grep) >= 0 !== _invert)) {
    tests.set(keyOf(test), { test, results: [], skipped: test.isPending() });
    progress(keyOf(test), "due", named(test));
  }
}
function fail(runnable, failure) {
  var _a;
  const error = errorText(failure);
  if (runnable.type === "test") addResult(runnable, error);
  else if (runnable.type !== "hook") trouble(parallel ? "not-built" : "outside-tests", error);
  else {
    const holds = `${failedHooks.size}`;
    failedHooks.set(parallel ? holds : runnable.parent, holds);
    const path = ((_a = runnable.parent) == null ? void 0 : _a.root) ? "" : runnable.file ?? "";
    const hook = { ...named(runnable), path, hook: true };
    hooks.push([hook, [{ ms: runnable.duration, error }], holds]);
    progress(runnable, "failed", hook, error);
    leave("due");
  }
}
function leave(state) {
  if (running2) progress(keyOf(running2.test), state, named(running2.test));
  running2 = void 0;
}
var hooksAround = (suite) => suite ? [failedHooks.get(suite) ?? [], hooksAround(suite.parent)].flat() : [];
function flush(ended) {
  if (!ended && running2) addResult(running2.test, "The process exited during this test.");
  const failed = [...tests.values()].some(({ results }) => {
    var _a;
    return ((_a = results.at(-1)) == null ? void 0 : _a.error) !== void 0;
  });
  const stopped = ended ? { code: "fail-fast", cause: "the run stopped early, as --bail does" } : { code: "crash", cause: "the process exited" };
  const reason = (behind) => behind.length > 0 ? { code: "set-up", cause: "a hook failed", behind } : stopped;
  for (const { test, results, skipped: skipped2 } of tests.values()) {
    if (results.length > 0) ran(named(test), results);
    else if (skipped2) skipped(named(test));
    else unrun(named(test), reason(hooksAround(test.parent)));
  }
  for (const hook of hooks) ran(...hook);
  if (parallel && (failedHooks.size > 0 || bails && failed)) unreached(reason([...failedHooks.values()]));
  if (ended || failed && !parallel) end();
}
function mochaGlobalSetup() {
  let ended = false;
  process.on("exit", () => flush(ended));
  this.on("start", () => start(this));
  this.on("suite", (suite) => {
    bails ||= Boolean(suite._bail);
  });
  this.on("test", (test) => {
    if (parallel) return;
    running2 = { test, since: Date.now() };
    progress(keyOf(test), "began", named(test));
  });
  this.on("pass", (test) => addResult(test));
  this.on("retry", (test, error) => addResult(test, errorText(error), true));
  this.on("fail", fail);
  this.on("pending", (test) => {
    var _a;
    if (!((_a = tests.get(keyOf(test))) == null ? void 0 : _a.results.length)) tests.set(keyOf(test), { test, results: [], skipped: true });
    leave("skipped");
  });
  this.on("end", () => {
    ended = true;
    if (this.failures > 0) endIfLingering("Mocha", /mocha[\\/]lib[\\/]cli/);
  });
}
function beforeAll() {
  prune(this.test.parent);
}
var isWorker = process.env.MOCHA_WORKER_ID !== void 0;
if (!isWorker) emit({ event: "start" });
var plug_in_default = isWorker ? SETTINGS.except ? { mochaHooks: { beforeAll } } : {} : { mochaGlobalSetup };
module.exports = module.exports.default
