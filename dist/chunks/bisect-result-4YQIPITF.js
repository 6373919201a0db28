import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{c as a,d as b,e as c}from"./chunk-ORCZIE64.js";export{b as commandFor,a as explain,c as renderBisect};
