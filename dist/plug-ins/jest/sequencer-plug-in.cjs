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

// jest/sequencer-plug-in.ts
var sequencer_plug_in_exports = {};
__export(sequencer_plug_in_exports, {
  default: () => sequencer_plug_in_default
});
module.exports = __toCommonJS(sequencer_plug_in_exports);

// file-choice.ts
var import_node_path = require("node:path");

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
function isSameFile(path, end) {
  return `/${path.replaceAll("\\", "/")}`.endsWith(`/${end}`);
}
function chosenFiles(all, pathOf, choice) {
  var _a;
  const byName = groupBy(all, (file) => (0, import_node_path.basename)(pathOf(file)));
  const matching = (end) => {
    var _a2;
    return ((_a2 = byName.get((0, import_node_path.basename)(end))) == null ? void 0 : _a2.filter((file) => isSameFile(pathOf(file), end))) ?? [];
  };
  if (choice.files) return unique(choice.files.flatMap(matching));
  const skipped = new Set((_a = choice.skippedFiles) == null ? void 0 : _a.map(matching).flatMap((found) => found.length === 1 ? found : []));
  return all.filter((file) => !skipped.has(file));
}

// jest/sequencer-plug-in.ts
var sequencer_plug_in_default = class {
  shard = (files) => files;
  allFailedTests = (files) => files;
  sort = (files) => chosenFiles(files, (file) => file.path, SETTINGS);
  cacheResults = () => {
  };
};
module.exports = module.exports.default
