import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{a}from"./chunk-FZNZNIHG.js";import"./chunk-IXHGMYOS.js";
import"./chunk-LMYZDQVP.js";export{a as readHistory};
