import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
var e=String.raw`(?:invocation-\d+-)?attempt-\d+`;function o({attempt:t,invocation:n}){return`${n===void 0?"":`invocation-${n}-`}attempt-${t}`}function r({attempt:t,invocation:n}){return`attempt ${t}${n===void 0?"":` of invocation ${n}`}`}export{e as a,o as b,r as c};
