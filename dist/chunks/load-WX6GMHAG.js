import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{e as a}from"./chunk-HG6Y26BB.js";import"./chunk-KYK3BQGL.js";import"./chunk-55CDFFVJ.js";export{a as loadQuarantine};
