import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{b as a,c as b,d as c}from"./chunk-LOVAC6RQ.js";export{a as describeCounts,b as describeInvocation,c as renderTerminal};
