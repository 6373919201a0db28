import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{d as a,e as b}from"./chunk-ZLWSWW6J.js";export{a as INLINE,b as loadQuarantine};
