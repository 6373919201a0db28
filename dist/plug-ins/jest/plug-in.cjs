"use strict";
var __create = Object.create;
var __defProp = Object.defineProperty;
var __getOwnPropDesc = Object.getOwnPropertyDescriptor;
var __getOwnPropNames = Object.getOwnPropertyNames;
var __getProtoOf = Object.getPrototypeOf;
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
var __toESM = (mod, isNodeMode, target) => (target = mod != null ? __create(__getProtoOf(mod)) : {}, __copyProps(
  // If the importer is in node compatibility mode or this is not an ESM
  // file that has been converted to a CommonJS file using a Babel-
  // compatible transform (i.e. "__esModule" has not been set), then set
  // "default" to the CommonJS "module.exports" for node compatibility.
  isNodeMode || !mod || !mod.__esModule ? __defProp(target, "default", { value: mod, enumerable: true }) : target,
  mod
));
var __toCommonJS = (mod) => __copyProps(__defProp({}, "__esModule", { value: true }), mod);

// jest/plug-in.ts
var plug_in_exports = {};
__export(plug_in_exports, {
  default: () => plug_in_default
});
module.exports = __toCommonJS(plug_in_exports);
var import_node_util = require("node:util");

// ../../system/files.ts
var fs = __toESM(require("node:fs"), 1);

// ../../system/errors.ts
function tolerating(action) {
  try {
    return action();
  } catch {
    return void 0;
  }
}

// ../../system/files.ts
function tryReadText(path) {
  return tolerating(() => fs.readFileSync(path, "utf8"));
}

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
var fs2 = { openSync: import_node_fs.openSync, writeSync: import_node_fs.writeSync, closeSync: import_node_fs.closeSync };
var cwd = process.cwd();
var live = /* @__PURE__ */ new Map();
var running = /* @__PURE__ */ new Map();
var holders = /* @__PURE__ */ new Map();
var cuts = /* @__PURE__ */ new Map();
var count = 0;
function emit(event) {
  const descriptor = fs2.openSync(file, "a");
  fs2.writeSync(descriptor, `${JSON.stringify(event)}
`);
  fs2.closeSync(descriptor);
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
function leftFile(path) {
  for (const [key, own] of running) if (own === path && running.delete(key)) emit({ event: "paused", key });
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
function announce(test, excluded2) {
  const key = `${count++}`;
  emit({ event: "test", key, test, excluded: excluded2 });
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
function excluded(test) {
  announce(test, true);
}
function trouble(code, quote, path) {
  emit({ event: "problem", kind: KINDS[code], code, subject: path ? (0, import_node_path.relative)(cwd, path) : "The suite", quote });
}
function end() {
  var _a;
  for (const cut of cuts.values()) emit({ ...cut, behind: (_a = cut.behind) == null ? void 0 : _a.flatMap((label) => holders.get(label) ?? []) });
  emit({ event: "end" });
}

// jest/plug-in.ts
var FOCUS = /^[ \t]*(?:(?:it|test|describe)(?:\.concurrent)?\.only\b|f(?:it|describe)(?:\( *['"`]|\($|\.each\b))/;
function loaded(name, from) {
  var _a;
  const modules = Object.values(require.cache).filter((module2) => {
    var _a2;
    return (_a2 = module2 == null ? void 0 : module2.filename) == null ? void 0 : _a2.includes(from);
  });
  return (_a = modules.find((module2) => (module2 == null ? void 0 : module2.exports) && Object.hasOwn(module2.exports, name))) == null ? void 0 : _a.exports[name];
}
async function displaced() {
  var _a, _b;
  const usersWords = process.argv.slice(2).filter((word) => !word.endsWith("flakegate-plug-in.cjs"));
  const argv = await loaded("buildArgv", "jest-cli")(usersWords);
  if ((_a = argv.reporters) == null ? void 0 : _a.length) return [];
  const { warn } = console;
  console.warn = () => {
  };
  const reading = loaded("readConfigs", "jest-config")(argv, ((_b = argv.projects) == null ? void 0 : _b.length) ? argv.projects : [process.cwd()]);
  const { globalConfig } = await reading.finally(() => Object.assign(console, { warn }));
  return globalConfig.reporters ?? [["default", {}]];
}
function focusIn(path) {
  var _a;
  let inComment = false;
  for (const line of ((_a = tryReadText(path)) == null ? void 0 : _a.split(/\r?\n/)) ?? []) {
    inComment = (inComment || line.trimStart().startsWith("/*")) && !line.includes("*/");
    if (!inComment && FOCUS.test(line)) return line;
  }
  return void 0;
}
function writeTest(path, assertion) {
  const { ancestorTitles, title, status, duration, startAt, invocations = 1, failureMessages, retryReasons } = assertion;
  const test = { path, titles: [...ancestorTitles, title] };
  const error = status === "failed" ? (failureMessages ?? []).join("\n\n") : void 0;
  const earlier = Array.from({ length: invocations - 1 }, (_, index) => {
    const reason = retryReasons == null ? void 0 : retryReasons[index];
    return { error: typeof reason === "string" ? reason : "It failed, and jest.retryTimes ran it again." };
  });
  const cause = error && /callCircusHook|for a hook\./.test(error) ? `${path}
${error}` : void 0;
  if (status === "todo") skipped(test);
  else if (status !== "passed" && status !== "failed") excluded(test);
  else ran({ ...test, cause }, [...earlier, { ms: duration ?? 0, startedAt: startAt ?? void 0, error }]);
}
function writeFile({ testFilePath: path, failureMessage, testExecError, testResults }) {
  const [, told] = (0, import_node_util.stripVTControlCharacters)(failureMessage ?? "").split("\u25CF Test suite failed to run");
  const outside = told ?? (testExecError && (testExecError.message ?? ""));
  for (const assertion of testResults) writeTest(path, assertion);
  if (outside !== void 0 && testResults.length === 0) trouble("not-built", outside, path);
  else if (outside !== void 0) ran({ path, titles: [], hook: true }, [{ error: outside }]);
  const focus = testResults.some(({ status }) => status === "pending") ? focusIn(path) : void 0;
  if (focus) trouble("focus", focus, path);
}
function progress2(path, { ancestorTitles, title }, state, error) {
  const titles = [...ancestorTitles, title];
  progress(JSON.stringify([path, titles]), state, { path, titles }, error);
}
async function reporter() {
  const others = await displaced().catch((error) => {
    if (/custom reporter/.test(error.message)) throw error;
    return [["default", {}]];
  });
  return class {
    constructor(config) {
      config.reporters.push(...others);
      const { collectCoverage, coverageDirectory: path, rootDir } = config;
      if (collectCoverage && path !== rootDir) emit({ event: "writes", path });
    }
    onTestCaseStart({ path }, test) {
      progress2(path, test, "began");
    }
    onTestCaseResult({ path }, test) {
      var _a;
      if (test.status === "passed" || test.status === "failed")
        progress2(path, test, test.status, (_a = test.failureMessages) == null ? void 0 : _a.join("\n\n"));
    }
    onTestFileResult({ path }) {
      leftFile(path);
    }
    onRunComplete(_, results) {
      const { testResults, numTotalTestSuites, numFailedTestSuites, wasInterrupted, runExecError } = results;
      if (numFailedTestSuites > 0) endIfLingering("Jest", /jest-cli[\\/]build/);
      emit({ event: "start" });
      for (const file2 of [...testResults].sort((a, b) => a.perfStats.start - b.perfStats.start)) writeFile(file2);
      if (runExecError) trouble("outside-tests", runExecError.message ?? "");
      if (!wasInterrupted && testResults.length >= numTotalTestSuites) end();
    }
  };
}
var plug_in_default = reporter();
module.exports = module.exports.default
