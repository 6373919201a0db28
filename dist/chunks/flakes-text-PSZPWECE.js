import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{a,b,c}from"./chunk-R7BZTOY5.js";export{a as printable,b as renderRanking,c as renderStory};
