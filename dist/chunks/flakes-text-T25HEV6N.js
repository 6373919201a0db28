import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{a,b}from"./chunk-E2W75W7T.js";import"./chunk-YTDOQF7R.js";import"./chunk-DCHE2S3Z.js";import"./chunk-NHRSLGBS.js";import"./chunk-F2NPOYAS.js";import"./chunk-77XLS3WZ.js";import"./chunk-U3FJI5XN.js";import"./chunk-55CDFFVJ.js";export{a as printable,b as renderRanking};
