import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{a}from"./chunk-4K3EPMFJ.js";import"./chunk-GOYGACBH.js";
import"./chunk-LMYZDQVP.js";export{a as readHistory};
