import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{a,b,c,d,e}from"./chunk-JIY3XLVH.js";import"./chunk-LE6NZYQ3.js";export{b as LISTS,a as VERSION,c as headSchema,e as runSchema,d as storeSchema};
