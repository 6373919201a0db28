import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{a,b}from"./chunk-IZ2CT244.js";export{a as describeProgress,b as renderStress};
