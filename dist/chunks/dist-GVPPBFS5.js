import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{a,b,c,d,e}from"./chunk-ZEX353ZF.js";import"./chunk-LM2WAAAI.js";import"./chunk-55CDFFVJ.js";export{a as convertPathToPattern,b as escapePath,d as glob,e as globSync,c as isDynamicPattern};
