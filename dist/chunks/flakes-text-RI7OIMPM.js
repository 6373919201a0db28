import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{a,b,c}from"./chunk-AWFQMLH2.js";import"./chunk-WG5LC365.js";import"./chunk-JQYPN5KR.js";import"./chunk-FIQVPMOI.js";import"./chunk-43CFGZW6.js";import"./chunk-BVZXGBWT.js";import"./chunk-55CDFFVJ.js";export{a as printable,b as renderRanking,c as renderStory};
