import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{stripVTControlCharacters as e}from"node:util";function p(r){return e(r).replace(new RegExp("\\p{Cc}","gu")," ").replaceAll("##[","## [").replace(/^(\s*):(?=:)/,"$1: ")}export{p as a};
