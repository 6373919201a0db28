// events.ts
import { closeSync, openSync, writeSync } from "node:fs";
import { join, relative } from "node:path";
import { threadId } from "node:worker_threads";
var source = `${Date.now()}-${process.pid}-${threadId}`;
var file = join(SETTINGS.dir, `${source}.jsonl`);
var fs = { openSync, writeSync, closeSync };
var cwd = process.cwd();
var live = /* @__PURE__ */ new Map();
var running = /* @__PURE__ */ new Map();
function emit(event) {
  const descriptor = fs.openSync(file, "a");
  fs.writeSync(descriptor, `${JSON.stringify(event)}
`);
  fs.closeSync(descriptor);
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

// vitest/failure.ts
function describe(failure) {
  var _a;
  const frames = (_a = failure.stacks) == null ? void 0 : _a.map(({ file: file2, line, column }) => `    at ${file2}:${line}:${column}`).join("\n");
  const head = `${failure.name ?? "Error"}: ${failure.message ?? JSON.stringify(failure)}`;
  const parts = frames ? [head, failure.diff, frames] : [failure.stack || head, failure.diff];
  return [...parts, failure.cause && `Caused by: ${describe(failure.cause)}`].filter(Boolean).join("\n");
}

// vitest/worker-plug-in.ts
var ENDINGS = { pass: "passed", fail: "failed", skip: "skipped" };
var running2 = /* @__PURE__ */ new Set();
function titlesOf({ name, suite, filepath }) {
  return filepath ? [] : [...suite ? titlesOf(suite) : [], name];
}
function tell(task, state) {
  var _a, _b, _c, _d;
  const test = { path: ((_a = task.file) == null ? void 0 : _a.filepath) ?? "", label: (_b = task.file) == null ? void 0 : _b.name, titles: titlesOf(task) };
  progress(task.id, state, test, (_d = (_c = task.result) == null ? void 0 : _c.errors) == null ? void 0 : _d.map(describe).join("\n\n"));
}
function moveTo(current) {
  var _a;
  for (const task of running2) {
    const ending = ENDINGS[((_a = task.result) == null ? void 0 : _a.state) ?? ""];
    if (ending && running2.delete(task)) tell(task, ending);
  }
  if (!current || current.tasks) return;
  running2.add(current);
  tell(current, "began");
}
function watch(state) {
  let { current } = state;
  const set = (task) => {
    current = task;
    try {
      moveTo(task);
    } catch {
    }
  };
  Object.defineProperty(state, "current", { get: () => current, set, configurable: true, enumerable: true });
}
function then(resolve) {
  watch(globalThis.__vitest_worker__ ?? {});
  resolve({});
}
export {
  then
};
