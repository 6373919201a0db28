import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{a as t}from"./chunk-BVFFZSRU.js";import{a as n}from"./chunk-LTIIKL5C.js";var i=["shim","word"];function s(e,r){return e.writable?t(e,`${JSON.stringify(r)}
`):void 0}async function*l(e){let r=new n;try{for await(let o of e.setEncoding("utf8"))for(let a of r.push(o))yield JSON.parse(a)}catch{}}export{i as a,s as b,l as c};
