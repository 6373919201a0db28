import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{a,b,c}from"./chunk-VZNI3VCJ.js";import"./chunk-LFW66TI5.js";import"./chunk-FIQVPMOI.js";import"./chunk-JQYPN5KR.js";import"./chunk-43CFGZW6.js";import"./chunk-LZTLZHPY.js";import"./chunk-55CDFFVJ.js";export{a as printable,b as renderRanking,c as renderStory};
