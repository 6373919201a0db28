import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{a,b}from"./chunk-GMZTJKEK.js";import"./chunk-5F4VYDZI.js";import"./chunk-43CFGZW6.js";import"./chunk-LZTLZHPY.js";import"./chunk-55CDFFVJ.js";export{a as describeCounts,b as renderTerminal};
