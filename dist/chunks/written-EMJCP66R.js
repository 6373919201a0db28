import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{a}from"./chunk-M77RDETC.js";import"./chunk-F2NPOYAS.js";import"./chunk-EBEFFZX3.js";import"./chunk-RAUIQWB5.js";import"./chunk-77XLS3WZ.js";import"./chunk-ST5UGDFX.js";import"./chunk-ZOG7E7NJ.js";import"./chunk-55CDFFVJ.js";export{a as readWrittenDays};
