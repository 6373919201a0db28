import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{a,b,c}from"./chunk-3HCLISIN.js";import"./chunk-6R5ENLQY.js";import"./chunk-QVEB7THI.js";import"./chunk-PVHZB6WD.js";import"./chunk-ZOG7E7NJ.js";import"./chunk-55CDFFVJ.js";export{a as createClient,c as isRateLimit,b as statusOfError};
