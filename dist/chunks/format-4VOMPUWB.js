import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{a,b,c,d,e,f}from"./chunk-US6ROCWU.js";import"./chunk-LPC2AOVM.js";import"./chunk-55CDFFVJ.js";export{c as LISTS,a as VERSION,d as headSchema,b as readableVersion,f as runSchema,e as storeSchema};
