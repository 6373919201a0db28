// node/plug-in.ts
import { rmSync as rmSync2 } from "node:fs";
import { join as join2, relative as relative2 } from "node:path";
import { Readable } from "node:stream";
import { spec, tap } from "node:test/reporters";

// ../../system/errors.ts
function tolerating(action) {
  try {
    return action();
  } catch {
    return void 0;
  }
}

// ../../system/files.ts
import * as fs from "node:fs";
function tryReadText(path) {
  return tolerating(() => fs.readFileSync(path, "utf8"));
}

// events.ts
import { closeSync as closeSync2, openSync as openSync2, writeSync } from "node:fs";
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
var fs2 = { openSync: openSync2, writeSync, closeSync: closeSync2 };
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
function leftFile(path) {
  for (const [key, own] of running) if (own === path && running.delete(key)) emit({ event: "paused", key });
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

// node/plug-in.ts
var LINGER_MS = 2e4;
var { nodeOptions, exitWatch } = SETTINGS;
var [exits, pids] = [join2(SETTINGS.dir, "exits.txt"), join2(SETTINGS.dir, "pids.txt")];
var { NODE_OPTIONS = "" } = process.env;
var userOptions = NODE_OPTIONS.includes("flakegate-plug-in.mjs") ? nodeOptions : NODE_OPTIONS;
process.env.NODE_OPTIONS = `${userOptions} --require ${JSON.stringify(exitWatch)}`;
var entryFiles = /* @__PURE__ */ new Set();
var awaited = /* @__PURE__ */ new Map();
var stderr = /* @__PURE__ */ new Map();
var ended = /* @__PURE__ */ new Set();
var major = Number.parseInt(process.versions.node, 10);
var labels = 0;
var over = false;
var pathOf = ({ file: file2 = "" }) => file2.startsWith("file:") ? decodeURIComponent(new URL(file2).pathname).replace(/^\/(?=\w:)/, "") : file2;
var isFile = (data) => data.nesting === 0 && data.line === 1 && data.column === 1 && pathOf(data).endsWith(data.name.replace(/^[./\\]+/, ""));
function describe(failure) {
  const cause = (failure == null ? void 0 : failure.cause) ?? failure;
  return typeof cause === "object" && cause ? errorText(cause) : String(cause);
}
function write(result, outer, chosen, behind) {
  var _a;
  const { name, details, skip, todo, children, line } = result;
  const path = pathOf(result);
  const titles = [...outer, name];
  const suite = (details == null ? void 0 : details.type) === "suite";
  const kind = (_a = details == null ? void 0 : details.error) == null ? void 0 : _a.failureType;
  const failed = (details == null ? void 0 : details.error) !== void 0 && kind !== "subtestsFailed";
  const error = failed ? describe(details == null ? void 0 : details.error) : void 0;
  const results = [{ ms: details == null ? void 0 : details.duration_ms, error }];
  const match = chosen ?? (suite ? void 0 : major >= 22 ? titles.join(" ").trim() : name);
  const holds = failed && kind !== "cancelledByParent" && children.length > 0 ? `${labels++}` : void 0;
  const selector = { match: match ?? name, declaredElsewhere: !entryFiles.has(path) };
  const test = { path, titles, line, selector };
  const writeChildren = () => {
    for (const child of children) write(child, titles, match, suite && holds || behind);
  };
  if (suite && kind === "testCodeFailure") trouble("not-built", error ?? "", path);
  else if (suite) {
    writeChildren();
    if (failed && !behind && !todo) ran({ ...test, hook: true }, results, holds);
  } else if (skip === "test name does not match pattern") excluded(test);
  else if (kind === "cancelledByParent" && behind && !skip && !todo) {
    unrun(test, { code: "set-up", cause: "its suite failed", behind: [behind] });
  } else if (skip && (!failed || behind) || todo) skipped(test);
  else {
    writeChildren();
    const cause = kind === "hookFailed" ? `${path}
${error}` : void 0;
    ran({ ...test, cause, selector: { ...selector, parent: children.length > 0 && !failed } }, results);
  }
}
function writeFile(data) {
  var _a, _b;
  const path = pathOf(data);
  const failure = (_a = data.details) == null ? void 0 : _a.error;
  const test = { path, titles: [] };
  if (awaited.get(path) || !failure && SETTINGS.filtered) return;
  if (!failure) ran({ ...test, selector: { whole: true } }, [{ ms: (_b = data.details) == null ? void 0 : _b.duration_ms }]);
  else if (failure.exitCode === void 0) ran({ ...test, hook: true }, [{ error: describe(failure) }]);
  else if (SETTINGS.narrowed) {
    unreached({ code: "unseen", cause: "Node failed the file when only some of its tests were selected" }, path);
  } else {
    const error = stderr.get(path) ?? `Its process ended with ${failure.signal ?? `code ${failure.exitCode}`}.`;
    trouble(ended.has(path) ? "outside-tests" : "not-built", error, path);
  }
}
function writeCutShort(path) {
  const error = `The file's process ended before its tests did: it exited, crashed or timed out.
${stderr.get(path) ?? ""}`;
  const selector = { declaredElsewhere: !entryFiles.has(path) };
  ran({ path, titles: [], hook: true, selector }, [{ error }], path);
  unreached({ code: "crash", cause: "the process of the file ended early", behind: [path] }, path);
}
function end2() {
  var _a;
  if (over) return;
  over = true;
  for (const [path, count2] of awaited) if (count2 > 0) writeCutShort(path);
  for (const line of ((_a = tryReadText(exits)) == null ? void 0 : _a.trim().split("\n")) ?? []) {
    const path = line.replace(/^after /, "");
    if (awaited.get(path) || path !== line && ended.has(path)) continue;
    emit({ event: "problem", kind: "incomplete-run", code: "node-exited-early", file: relative2("", path) });
  }
  rmSync2(exits, { force: true });
  end();
}
function diagnose({ message = "", nesting, file: file2 }) {
  var _a;
  if (nesting !== 0) return;
  if (file2 === void 0 && /^tests \d+$/.test(message)) end2();
  const seed = (_a = /^Randomized test order seed: (\d+)/.exec(message)) == null ? void 0 : _a[1];
  if (seed) emit({ event: "seed", seed });
  if (/^(Error|Warning): .*generated asynchronous activity after/.test(message))
    trouble("outside-tests", message);
  if (/^Error: .* coverage does not meet threshold/.test(message))
    emit({ event: "problem", kind: "unexplained-exit", code: "coverage-threshold", quote: message });
}
var open = /* @__PURE__ */ new Map();
var titlesById = /* @__PURE__ */ new Map();
var parents = /* @__PURE__ */ new Set();
var tellsCompletion = false;
var idOf = (data) => [pathOf(data), data.line, data.nesting, data.name].join();
function liveTest(data) {
  const [path, titles = [data.name]] = [pathOf(data), titlesById.get(idOf(data))];
  return { path, titles, line: data.line, selector: { declaredElsewhere: !entryFiles.has(path) } };
}
function tellStart(data) {
  var _a;
  const outer = ((_a = open.get(pathOf(data))) == null ? void 0 : _a.slice(0, data.nesting)) ?? [];
  const parent = outer.at(-1);
  open.set(pathOf(data), [...outer, data]);
  titlesById.set(idOf(data), [...outer.map(({ name }) => name), data.name]);
  if (parent) {
    parents.add(idOf(parent));
    progress(idOf(parent), "holds", liveTest(parent));
  }
  progress(idOf(data), "began", liveTest(data));
}
function tellEnd(data) {
  const { error, type } = data.details ?? {};
  const failed = error !== void 0 && error.failureType !== "subtestsFailed" && !data.todo;
  const hasResult = (error == null ? void 0 : error.failureType) !== "cancelledByParent" && (failed || type !== "suite" && !parents.has(idOf(data)));
  const status = failed ? "failed" : data.skip || data.todo ? "skipped" : "passed";
  const test = { ...liveTest(data), ...failed && type === "suite" && { hook: true } };
  progress(idOf(data), hasResult ? status : "due", test, error && describe(error));
}
function tellProgress({ type, data }) {
  const path = pathOf(data);
  if (type === "test:dequeue") {
    if (isFile(data)) progress(idOf(data), "holds", { path, titles: [], hook: true });
    else tellStart(data);
  } else if (type === "test:complete" || !tellsCompletion && /^test:(pass|fail)$/.test(type)) {
    tellsCompletion ||= type === "test:complete";
    if (isFile(data)) leftFile(path);
    else tellEnd(data);
  }
}
var lingering = /* @__PURE__ */ new Map();
var failedFiles = /* @__PURE__ */ new Set();
function endIfLingering({ type, data }) {
  const path = pathOf(data);
  if (type === "test:stdout" || type === "test:stderr") return;
  clearTimeout(lingering.get(path));
  if (type === "test:fail") failedFiles.add(path);
  if (!failedFiles.has(path) || awaited.get(path) !== 0) return;
  const endFile = () => {
    var _a;
    const line = (_a = tryReadText(pids)) == null ? void 0 : _a.split("\n").findLast((one) => one.endsWith(` ${path}`));
    if (!line || !tolerating(() => process.kill(Number.parseInt(line, 10), "SIGKILL"))) return;
    console.error(`Flakegate ends ${relative2("", path)}, which has reported a failed test and does not exit.`);
    if (!/^(for |(const|let) .{1,200} = )?await /m.test(tryReadText(path) ?? "")) return;
    unreached({ code: "unseen", cause: "the process of the file did not exit, and was ended" }, path);
  };
  lingering.set(path, setTimeout(endFile, LINGER_MS).unref());
}
var levels = [];
function follow({ type, data }) {
  var _a;
  const path = pathOf(data);
  if (type === "test:stderr") stderr.set(path, `${stderr.get(path) ?? ""}${data.message}`.slice(-4e3));
  else if (type === "test:diagnostic") diagnose(data);
  else if (type === "test:enqueue" && isFile(data)) entryFiles.add(path);
  else if (type === "test:enqueue" && data.nesting === 0) awaited.set(path, (awaited.get(path) ?? 0) + 1);
  else if (type === "test:start") levels.splice(data.nesting + 1);
  if (type !== "test:pass" && type !== "test:fail") return;
  const children = levels.splice(data.nesting + 1).flat();
  while (levels.length <= data.nesting) levels.push([]);
  if (isFile(data)) writeFile(data);
  else if (data.nesting > 0) (_a = levels[data.nesting]) == null ? void 0 : _a.push({ ...data, children });
  else {
    if (awaited.get(path)) awaited.set(path, (awaited.get(path) ?? 0) - 1);
    ended.add(path);
    write({ ...data, children }, []);
  }
}
async function* followed(source2) {
  emit({ event: "start", version: process.versions.node });
  for await (const event of source2) {
    tellProgress(event);
    follow(event);
    endIfLingering(event);
    if (SETTINGS.prints) yield event;
  }
  end2();
}
async function* plug_in_default(source2) {
  if (!SETTINGS.prints) yield* followed(source2);
  else if (!SETTINGS.retries && major < 23 && !process.stdout.isTTY)
    yield* tap(followed(source2));
  else yield* Readable.from(followed(source2)).compose(new spec());
}
export {
  plug_in_default as default
};
