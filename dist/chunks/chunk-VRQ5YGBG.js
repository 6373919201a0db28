import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
function p(e,n){let t=new Map;for(let r of e){let o=n(r),u=t.get(o);u?u.push(r):t.set(o,[r])}return t}function s(e){return[...new Set(e)]}function c(e){return e.reduce((n,t)=>n+t,0)}export{p as a,s as b,c};
