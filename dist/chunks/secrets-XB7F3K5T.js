import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{a as b,b as c}from"./chunk-OGML7QAV.js";import"./chunk-YDIZEDBX.js";import{a}from"./chunk-NS76L2Y4.js";import"./chunk-BKJH6T43.js";import"./chunk-LZTLZHPY.js";import"./chunk-55CDFFVJ.js";export{b as createSecrets,a as looksSecret,c as redactDeeply};
