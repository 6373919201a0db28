import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{a,b,c,d,e}from"./chunk-WSTGCBYF.js";import"./chunk-FMNCJVLX.js";import"./chunk-BVFFZSRU.js";import"./chunk-55CDFFVJ.js";export{b as actionLog,c as actionScreen,e as onLogClosed,a as resumeCommands,d as showHeldErrors};
