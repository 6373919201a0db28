import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{a,b,c,d,e}from"./chunk-NAT4PGUW.js";import"./chunk-RJ3XX2CL.js";import"./chunk-SXIVVZTA.js";import"./chunk-YZWGCH6E.js";import"./chunk-LUWL7YSF.js";import"./chunk-55CDFFVJ.js";export{a as redactAll,c as redactRecording,b as redactResult,d as redactingLog,e as redactingScreen};
