import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{a as t}from"./chunk-3QEEQB3P.js";import{b as s}from"./chunk-LZTLZHPY.js";function o(r,n){return r.length<=n?r:`${s(r,n-8)}${t(r,8)}`}var e=r=>o(r,1e3),d=r=>o(r,200),p=r=>t(e(r),10);export{e as a,d as b,p as c};
