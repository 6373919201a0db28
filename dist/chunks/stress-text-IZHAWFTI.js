import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{a,b}from"./chunk-IY77KAW2.js";import"./chunk-DCHE2S3Z.js";import"./chunk-NHRSLGBS.js";import"./chunk-ZPHBGYLV.js";import"./chunk-IC6EKVPY.js";import"./chunk-U3FJI5XN.js";import"./chunk-55CDFFVJ.js";export{a as describeProgress,b as renderStress};
