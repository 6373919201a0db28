import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{c as a,d as b,e as c}from"./chunk-Z4ISFG23.js";import"./chunk-ZPHBGYLV.js";import"./chunk-77XLS3WZ.js";import"./chunk-U3FJI5XN.js";import"./chunk-55CDFFVJ.js";export{a as explain,b as joinCommands,c as renderBisect};
