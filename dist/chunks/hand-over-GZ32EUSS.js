import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{a,b,c,d,e,f,g}from"./chunk-BAFCU3YS.js";export{d as MOST_TESTS,c as RESULT_BYTES,b as RESULT_FILE,a as RESULT_PREFIX,e as handOver,g as originOfName,f as packResult};
