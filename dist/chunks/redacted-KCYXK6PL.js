import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{a,b,c,d}from"./chunk-RJYNGDMJ.js";import"./chunk-2MC57CGN.js";import"./chunk-GUMEAWMT.js";import"./chunk-YZWGCH6E.js";import"./chunk-55CDFFVJ.js";export{a as redactAll,c as redactRecording,b as redactResult,d as redactingLog};
