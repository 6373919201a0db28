import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{f as a,g as b}from"./chunk-6JRMBTUQ.js";import"./chunk-TJROVMWI.js";import"./chunk-43CFGZW6.js";import"./chunk-BVZXGBWT.js";import"./chunk-55CDFFVJ.js";export{a as describeCounts,b as renderTerminal};
