import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{b as a}from"./chunk-FQ56V6EP.js";import"./chunk-6L25EZIA.js";import"./chunk-WZQO6LDF.js";export{a as parseList};
