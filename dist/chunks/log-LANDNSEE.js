import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{a,b,c,d}from"./chunk-JOL7NU7B.js";import"./chunk-FMNCJVLX.js";import"./chunk-EEE7WOPW.js";import"./chunk-55CDFFVJ.js";export{b as actionLog,c as actionScreen,d as onLogClosed,a as resumeCommands};
