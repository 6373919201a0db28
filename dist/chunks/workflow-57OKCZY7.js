import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{a,b,c}from"./chunk-3KMCXDT3.js";import"./chunk-55CDFFVJ.js";export{c as defaultJob,b as identifyRun,a as readWorkflow};
