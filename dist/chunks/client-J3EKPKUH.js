import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{a,b,c}from"./chunk-2S5F7X7I.js";import"./chunk-OFBSRYZV.js";import"./chunk-VD3Y2STE.js";import"./chunk-KYK3BQGL.js";import"./chunk-55CDFFVJ.js";export{a as createClient,c as isRateLimit,b as statusOfError};
