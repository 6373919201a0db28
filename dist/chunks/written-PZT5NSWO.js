import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{a}from"./chunk-GCYJV5Q7.js";import"./chunk-F2NPOYAS.js";import"./chunk-NOUTKF2B.js";import"./chunk-ZOG7E7NJ.js";import"./chunk-55CDFFVJ.js";export{a as readWrittenDays};
