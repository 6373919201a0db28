import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{a,b,c}from"./chunk-DZDE4W34.js";import"./chunk-IGJ7CWZU.js";import"./chunk-FIQVPMOI.js";import"./chunk-F2NPOYAS.js";import"./chunk-B6UCSF3K.js";import"./chunk-LZTLZHPY.js";import"./chunk-55CDFFVJ.js";export{a as printable,b as renderRanking,c as renderTestHistory};
