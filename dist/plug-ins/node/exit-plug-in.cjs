"use strict";

// node/exit-plug-in.ts
var import_node_fs = require("node:fs");
var import_node_path = require("node:path");

// ../../system/errors.ts
function tolerating(action) {
  try {
    return action();
  } catch {
    return void 0;
  }
}

// node/exit-plug-in.ts
var _a;
var rest = (_a = process.env.NODE_OPTIONS) == null ? void 0 : _a.replace(/ ?--require "[^"]*flakegate-exit-plug-in\.cjs"/, "");
if (rest) process.env.NODE_OPTIONS = rest;
else delete process.env.NODE_OPTIONS;
var [, path] = process.argv;
tolerating(() => (0, import_node_fs.appendFileSync)((0, import_node_path.join)(SETTINGS.dir, "pids.txt"), `${process.pid} ${path}
`));
process.on("exit", () => {
  const limit = Error.stackTraceLimit;
  Error.stackTraceLimit = 200;
  const { stack = "" } = new Error();
  Error.stackTraceLimit = limit;
  const inAfterHook = / after \(node:internal\/test_runner\//.test(stack);
  const isForced = /at process\.exit .{0,200}\n.{0,200}node:internal\/test_runner\//.test(stack);
  if (path && /node:internal\/test_runner\/test:/.test(stack) && !isForced)
    (0, import_node_fs.appendFileSync)((0, import_node_path.join)(SETTINGS.dir, "exits.txt"), `${inAfterHook ? "after " : ""}${path}
`);
});
module.exports = module.exports.default
