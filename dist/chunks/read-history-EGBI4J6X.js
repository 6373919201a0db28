import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{a}from"./chunk-DDFACGN5.js";import"./chunk-LXAPTFML.js";
import"./chunk-LMYZDQVP.js";export{a as readHistory};
