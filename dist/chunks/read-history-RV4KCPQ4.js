import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{a}from"./chunk-RUGOQWA3.js";import"./chunk-3Q6GRSSO.js";
import"./chunk-LMYZDQVP.js";export{a as readHistory};
