import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{c as a,d as b,e as c,f as d,g as e,h as f,i as g}from"./chunk-3LEQ5FRC.js";export{a as DISORDER_MS,f as appendPieces,c as inOrder,g as linesOf,b as listFiles,e as readBytePieces,d as readPieces};
