import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{e as a,f as b}from"./chunk-LOTFNUW4.js";import"./chunk-NZO3VITS.js";import"./chunk-VRQ5YGBG.js";import"./chunk-BVZXGBWT.js";import"./chunk-55CDFFVJ.js";export{a as describeCounts,b as renderTerminal};
