import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{d as a}from"./chunk-57A4R42V.js";import"./chunk-CW3LOOJI.js";import"./chunk-HXYDA56C.js";import"./chunk-55CDFFVJ.js";export{a as loadQuarantine};
