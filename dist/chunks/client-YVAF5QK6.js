import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{a,b,c}from"./chunk-S2Z3N7MX.js";import"./chunk-OFBSRYZV.js";import"./chunk-VD3Y2STE.js";export{a as createClient,c as isRateLimit,b as statusOfError};
