import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{a,b,c}from"./chunk-GXHQQN2D.js";import"./chunk-55CDFFVJ.js";export{c as defaultLabel,b as identifyRun,a as readWorkflow};
