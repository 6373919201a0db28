import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{a,b}from"./chunk-A3IY4K7O.js";import"./chunk-CC4LV3IQ.js";import"./chunk-OD2UEJRM.js";import"./chunk-ZOG7E7NJ.js";import"./chunk-55CDFFVJ.js";export{a as Copies,b as keepPromises};
