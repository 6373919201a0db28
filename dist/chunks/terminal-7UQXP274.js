import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{b as a,c as b,d as c}from"./chunk-4M2WKFB3.js";import"./chunk-SHISWV7Q.js";import"./chunk-FFALGXEQ.js";import"./chunk-B6UCSF3K.js";import"./chunk-LZTLZHPY.js";import"./chunk-55CDFFVJ.js";export{a as describeCounts,b as describeInvocation,c as renderTerminal};
