import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{a as r}from"./chunk-77XLS3WZ.js";var d=["failed","hidden","not-run","unproved","proved"];function l(n){let o=({outcome:e})=>d.indexOf(e),a=n.toSorted((e,t)=>o(e)-o(t));return[...r(a,({id:e})=>e).values()].flatMap(([e])=>e??[])}export{d as a,l as b};
