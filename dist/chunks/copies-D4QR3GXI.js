import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{a,b}from"./chunk-PIWDCTYL.js";import"./chunk-MYEZ2RMY.js";import"./chunk-OD2UEJRM.js";import"./chunk-ZOG7E7NJ.js";import"./chunk-55CDFFVJ.js";export{a as Copies,b as keepPromises};
