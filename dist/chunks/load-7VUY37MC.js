import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{d as a,e as b}from"./chunk-B6XEHF3L.js";import"./chunk-L4ERNK7P.js";import"./chunk-3QEEQB3P.js";import"./chunk-OYYNUFGG.js";import"./chunk-ST5UGDFX.js";import"./chunk-ZOG7E7NJ.js";import"./chunk-55CDFFVJ.js";export{a as INLINE,b as loadQuarantine};
