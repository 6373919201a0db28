import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{a,b,c}from"./chunk-GQBPSPAL.js";import"./chunk-FMNCJVLX.js";import"./chunk-EEE7WOPW.js";import"./chunk-55CDFFVJ.js";export{b as actionLog,c as actionScreen,a as resumeCommands};
