import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
var e=t=>`${new Date(t).toISOString().slice(0,19)}Z`,n=t=>t.slice(0,10),s=(t,r)=>n(e(t-r*864e5)),o=(t,r)=>t<r?-1:t>r?1:0,i=(t,r)=>t>r?t:r,g=(t,r)=>Math.floor((r-Date.parse(t))/864e5);export{e as a,n as b,s as c,o as d,i as e,g as f};
