import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{e as a}from"./chunk-ISCO5QGQ.js";import"./chunk-HXYDA56C.js";import"./chunk-55CDFFVJ.js";export{a as loadQuarantine};
