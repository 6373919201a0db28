import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{a}from"./chunk-6NOXYQMP.js";import"./chunk-IOJAJA5H.js";
import"./chunk-LMYZDQVP.js";export{a as readHistory};
