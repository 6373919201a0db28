// vitest/plug-in.ts
import { realpathSync } from "node:fs";
import { createRequire } from "node:module";
import { pathToFileURL as pathToFileURL2 } from "node:url";

// events.ts
import { closeSync, openSync, writeSync } from "node:fs";
import { join, relative } from "node:path";
import { threadId } from "node:worker_threads";
var KINDS = {
  "not-built": "build-error",
  "outside-tests": "unexplained-exit",
  focus: "incomplete-run",
  "dry-run": "no-tests",
  "nothing-selected": "no-tests"
};
var source = `${Date.now()}-${process.pid}-${threadId}`;
var file = join(SETTINGS.dir, `${source}.jsonl`);
var fs = { openSync, writeSync, closeSync };
var cwd = process.cwd();
var holders = /* @__PURE__ */ new Map();
var cuts = /* @__PURE__ */ new Map();
var count = 0;
function emit(event) {
  const descriptor = fs.openSync(file, "a");
  fs.writeSync(descriptor, `${JSON.stringify(event)}
`);
  fs.closeSync(descriptor);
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
  emit({ event: "problem", kind: KINDS[code], code, subject: path ? relative(cwd, path) : "The suite", quote });
}
function end() {
  var _a;
  for (const cut of cuts.values()) emit({ ...cut, behind: (_a = cut.behind) == null ? void 0 : _a.flatMap((label) => holders.get(label) ?? []) });
  emit({ event: "end" });
}

// file-choice.ts
import { basename } from "node:path";

// ../../system/collections.ts
function groupBy(items, keyOf) {
  const groups = /* @__PURE__ */ new Map();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}
function unique(items) {
  return [...new Set(items)];
}

// file-choice.ts
function isSameFile(path, end3) {
  return `/${path.replaceAll("\\", "/")}`.endsWith(`/${end3}`);
}
function chosenFiles(all, pathOf, choice) {
  var _a;
  const byName = groupBy(all, (file2) => basename(pathOf(file2)));
  const matching = (end3) => {
    var _a2;
    return ((_a2 = byName.get(basename(end3))) == null ? void 0 : _a2.filter((file2) => isSameFile(pathOf(file2), end3))) ?? [];
  };
  if (choice.files) return unique(choice.files.flatMap(matching));
  const skipped2 = new Set((_a = choice.skippedFiles) == null ? void 0 : _a.map(matching).flatMap((found) => found.length === 1 ? found : []));
  return all.filter((file2) => !skipped2.has(file2));
}

// vitest/data-url.ts
import { pathToFileURL } from "node:url";
function dataUrl(path, name) {
  return `data:text/javascript,${encodeURIComponent(`export {${name}} from ${JSON.stringify(pathToFileURL(path))}`)}`;
}

// vitest/failure.ts
function describe(failure) {
  var _a;
  const frames = (_a = failure.stacks) == null ? void 0 : _a.map(({ file: file2, line, column }) => `    at ${file2}:${line}:${column}`).join("\n");
  const head = `${failure.name ?? "Error"}: ${failure.message ?? JSON.stringify(failure)}`;
  const parts = frames ? [head, failure.diff, frames] : [failure.stack || head, failure.diff];
  return [...parts, failure.cause && `Caused by: ${describe(failure.cause)}`].filter(Boolean).join("\n");
}

// vitest/plug-in.ts
var BAILED = { code: "fail-fast", cause: "the run stopped early (--bail)" };
var NODE_POOL = /^(forks|threads|vmForks|vmThreads)$/;
var vitest;
var planned = [];
var due = /* @__PURE__ */ new Set();
var unloaded = /* @__PURE__ */ new Set();
function restoreOrder(files) {
  const projects = [...new Set(files.map(({ project }) => project))];
  const ranks = new Map(chosenFiles(files, (file2) => file2.moduleId, SETTINGS).map((file2, rank) => [file2, rank]));
  const rankOf = (file2) => ranks.get(file2) ?? 0;
  files.sort((a, b) => projects.indexOf(a.project) - projects.indexOf(b.project) || rankOf(a) - rankOf(b));
}
function configure() {
  var _a, _b, _c, _d;
  const { config } = vitest;
  config.coverage.reportOnFailure = true;
  const { enabled, reportsDirectory } = config.coverage;
  if (enabled && reportsDirectory) emit({ event: "writes", path: reportsDirectory });
  if (SETTINGS.coverage !== "checked") Object.assign(((_a = vitest.coverageProvider) == null ? void 0 : _a.options) ?? {}, { thresholds: void 0 });
  for (const own of [config, ...vitest.projects.map((project) => project.config)]) {
    if (SETTINGS.rerun || config.coverage.enabled) own.bail = 0;
    const isInNode = NODE_POOL.test(own.pool) && !((_b = own.browser) == null ? void 0 : _b.enabled) && !((_c = own.poolMatchGlobs) == null ? void 0 : _c.length);
    const worker = ((_d = own.experimental) == null ? void 0 : _d.viteModuleRunner) === false ? SETTINGS.worker : dataUrl(SETTINGS.worker, "then");
    if (isInNode) own.setupFiles = [.../* @__PURE__ */ new Set([worker, ...own.setupFiles])];
    if (SETTINGS.seed) own.sequence.seed = Number(SETTINGS.seed);
    if (!process.env.CI && !process.argv.some((word) => /^--allow-?only/i.test(word))) own.allowOnly = false;
  }
  if (SETTINGS.rerun) config.passWithNoTests = true;
  if (SETTINGS.pattern) {
    const users = config.testNamePattern ? `^(?=[^]*?(?:${config.testNamePattern.source}))` : "";
    vitest.configOverride.testNamePattern = new RegExp(users + SETTINGS.pattern);
  }
  const { sequence } = config;
  if (sequence.shuffle || /Random/.test(sequence.sequencer.name)) emit({ event: "seed", seed: `${sequence.seed}` });
  sequence.sequencer = class extends sequence.sequencer {
    async sort(files) {
      for (const file2 of files)
        if (Array.isArray(file2) && !file2.moduleId) Object.assign(file2, { project: file2[0], moduleId: file2[1] });
      const sorted = await super.sort(chosenFiles(files, (file2) => file2.moduleId, SETTINGS));
      if (SETTINGS.rerun === "whole") restoreOrder(sorted);
      planned.push(...sorted);
      return sorted;
    }
  };
}
async function fromVitest(name) {
  const { resolve } = createRequire(realpathSync(process.argv[1] ?? ""));
  const own = name.startsWith("./") && new URL(name, pathToFileURL2(resolve("vitest/package.json")));
  return import((own || pathToFileURL2(resolve(name))).href);
}
async function configuredReporters() {
  var _a;
  const { test, configFile, mode, root } = (vitest.vite ?? vitest.server).config;
  const listed = (config) => [(config == null ? void 0 : config.reporters) ?? []].flat();
  const isThis = (named) => Array.isArray(named) && `${named[0]}`.includes("flakegate-plug-in.mjs");
  if (!listed(test).some(isThis)) return listed(test);
  if (!configFile) return [];
  const vite = await fromVitest("vite");
  return listed((_a = await vite.loadConfigFromFile({ command: "serve", mode }, configFile, root, "silent")) == null ? void 0 : _a.config.test);
}
async function restoreReporters() {
  var _a;
  if ([vitest.config.reporter].flat().length > 1) return;
  const configured = SETTINGS.rerun === "select" ? [] : await configuredReporters();
  const usual = process.env.GITHUB_ACTIONS === "true" && !SETTINGS.rerun ? ["default", "github-actions"] : ["default"];
  const own = fromVitest;
  const builtIn = (await own("./dist/node.js")).ReportersMap ?? (await own("./dist/reporters.js")).ReportersMap ?? {};
  for (const named of configured.length > 0 ? configured : usual) {
    const [name, options = {}] = Array.isArray(named) ? named : [named];
    let reporter = name;
    if (typeof name === "string") {
      const path = name === "html" ? "@vitest/ui/reporter" : name;
      const custom = () => {
        var _a2, _b;
        return (((_b = (_a2 = vitest.runner).import) == null ? void 0 : _b.call(_a2, path)) ?? vitest.runner.executeId(path)).catch((cause) => {
          throw new Error(`Failed to load custom Reporter from ${path}`, { cause });
        });
      };
      reporter = new (builtIn[name] ?? (await custom()).default)(options);
    }
    vitest.reporters.push(reporter);
    await ((_a = reporter.onInit) == null ? void 0 : _a.call(reporter, vitest));
  }
}
function resultsOf({ result, logs, fails }) {
  var _a;
  const errors = ((_a = result == null ? void 0 : result.errors) == null ? void 0 : _a.map(describe)) ?? [];
  const last = { ms: result == null ? void 0 : result.duration, startedAt: result == null ? void 0 : result.startTime, output: logs == null ? void 0 : logs.map((log) => log.content).join("") };
  if ((result == null ? void 0 : result.state) === "fail") return [{ ...last, error: [...new Set(errors)].join("\n\n") }];
  return [...Array.from({ length: fails ? 0 : (result == null ? void 0 : result.retryCount) ?? 0 }, (_, at) => ({ error: errors[at] ?? "" })), last];
}
function write(task, titles, file2, behind) {
  var _a, _b;
  const { filepath: path, name: label } = file2;
  const errors = ((_a = task.result) == null ? void 0 : _a.state) === "fail" ? task.result.errors ?? [] : [];
  const error = errors.map(describe).join("\n\n");
  const test = { path, label, titles };
  if (/Unexpected \.only modifier/.test(((_b = errors[0]) == null ? void 0 : _b.message) ?? "")) trouble("focus", task.name, path);
  else if (!task.tasks) {
    const state = stateOf(task, behind.length > 0);
    if (state === "ran") ran(test, resultsOf(task));
    else if (state === "skipped") skipped(test);
    else if (state === "excluded") excluded(test);
    else unrun(test, behind.length > 0 ? { code: "set-up", cause: "a hook failed", behind } : BAILED);
  } else if (error && (unloaded.has(task.id) || task.tasks.length === 0)) trouble("not-built", error, path);
  else {
    for (const child of task.tasks) write(child, [...titles, child.name], file2, error ? [...behind, task.id] : behind);
    if (error) ran({ ...test, hook: true }, resultsOf(task), task.id);
  }
}
function stateOf({ id, result }, behindHook) {
  if ((result == null ? void 0 : result.state) === "pass" || (result == null ? void 0 : result.state) === "fail") return "ran";
  if (!due.has(id)) return "excluded";
  const alone = !behindHook && ![vitest, ...vitest.projects].some(({ config }) => config.bail);
  return (result == null ? void 0 : result.pending) || (result == null ? void 0 : result.state) === "skip" && alone ? "skipped" : "unrun";
}
function noteCollected(task) {
  var _a;
  if (((_a = task.result) == null ? void 0 : _a.state) === "fail") unloaded.add(task.id);
  if (task.mode !== "run" && task.mode !== "queued") return;
  if (task.tasks) task.tasks.forEach(noteCollected);
  else due.add(task.id);
}
function end2(errors) {
  const ranks = new Map(planned.map(({ moduleId }, rank) => [moduleId, rank]));
  const files = vitest.state.getFiles().sort((a, b) => (ranks.get(a.filepath) ?? 0) - (ranks.get(b.filepath) ?? 0));
  for (const file2 of files) write(file2, [], file2, []);
  const reached = new Set(
    files.flatMap((file2) => {
      var _a;
      return ((_a = file2.tasks) == null ? void 0 : _a.length) ? `${file2.projectName ?? ""}\0${file2.filepath}` : [];
    })
  );
  const failed = files.some((file2) => {
    var _a;
    return ((_a = file2.result) == null ? void 0 : _a.state) === "fail";
  });
  for (const { project, moduleId: path } of failed ? planned : []) {
    if (!reached.has(`${project.name ?? project.config.name ?? ""}\0${path}`)) unreached(BAILED, path);
  }
  if (!vitest.config.dangerouslyIgnoreUnhandledErrors) {
    for (const error of errors.slice(0, 5)) trouble("outside-tests", describe(error));
  }
  end();
}
var plug_in_default = class {
  async onInit(given) {
    vitest = given;
    emit({ event: "start" });
    configure();
    await restoreReporters();
  }
  onTestModuleCollected = ({ task }) => noteCollected(task);
  onTestRunEnd = (_, errors) => end2(errors);
  // The same for Vitest 2.
  onCollected = (files) => vitest.vite ?? files.forEach(noteCollected);
  onFinished = (_, errors = []) => vitest.vite ?? end2(errors);
};
export {
  plug_in_default as default
};
