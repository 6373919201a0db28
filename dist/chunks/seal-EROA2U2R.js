import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{b as a}from"./chunk-4ZYEYXKD.js";import"./chunk-BT22W7JA.js";import"./chunk-LMYZDQVP.js";
export{a as seal};
