import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{a}from"./chunk-3HVYEYJL.js";import"./chunk-F2NPOYAS.js";import"./chunk-5TWUURK5.js";import"./chunk-QLA7HADM.js";import"./chunk-77XLS3WZ.js";import"./chunk-ST5UGDFX.js";import"./chunk-ZOG7E7NJ.js";import"./chunk-55CDFFVJ.js";export{a as readWrittenDays};
