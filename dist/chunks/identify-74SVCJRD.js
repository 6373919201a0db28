import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{a,b,c,d,e}from"./chunk-XMOUPYG4.js";export{e as defaultJob,b as findCheckedOut,c as identifyRun,d as jobFor,a as readWorkflow};
