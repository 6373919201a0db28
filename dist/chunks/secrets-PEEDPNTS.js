import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{a as b,b as c}from"./chunk-AE7XDE4M.js";import{b as a}from"./chunk-GUMEAWMT.js";export{b as createSecrets,a as looksSecret,c as redactDeeply};
