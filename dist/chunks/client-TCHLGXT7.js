import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{a,b,c}from"./chunk-BSKMMQQG.js";import"./chunk-OFBSRYZV.js";import"./chunk-VD3Y2STE.js";import"./chunk-ZOG7E7NJ.js";import"./chunk-55CDFFVJ.js";export{a as createClient,c as isRateLimit,b as statusOfError};
