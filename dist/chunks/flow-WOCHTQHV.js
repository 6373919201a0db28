import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{a,b}from"./chunk-FY7RRDMP.js";
import"./chunk-WZQO6LDF.js";
import"./chunk-LMYZDQVP.js";
export{b as runCollect,a as runGate};
