import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{a,b,c,d,e}from"./chunk-5OHKAXE6.js";import"./chunk-EGJ3MCXQ.js";import"./chunk-55CDFFVJ.js";export{b as LISTS,a as VERSION,c as headSchema,e as runSchema,d as storeSchema};
