import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{a as h,e as m,f}from"./chunk-FMNCJVLX.js";import{a}from"./chunk-EEE7WOPW.js";import{randomUUID as I}from"node:crypto";import{fstatSync as L}from"node:fs";var w=/::|##\[/,S=/^[ \t]*(?:::(?:end)?group::|::(?:error|warning|notice|debug)(?=::| )|##\[(?:(?:end)?group|error|warning|notice|debug)\])/,v=/[^\r\n]*(?:\r\n?|\n)|[^\r\n]+/g,p=n=>n.replace(/^[\s\u0085]+/,""),x=n=>n.includes("##[")||p(n).startsWith("::"),u=class{#r;#n=!1;#s=!1;#t;constructor(t){this.#r=t}theirs(t){return this.#o(t,r=>S.test(r)&&r.lastIndexOf("##[")<=r.search(/\S/))}ours(t){return this.#e()+this.#o(`${t}
`,()=>!1)+this.resume()}resume(){let t=this.#e()+(this.#n?`::${this.#r}::
`:"");return this.#n=!1,t}end(){let t=this.resume()+(this.#s?`::endgroup::
`:"");return this.#s=!1,t}#o(t,r){if(t==="")return"";if(!w.test((this.#t??"")+t))return this.#i(t);let e=s=>{if(!x((this.#t??"")+s))return this.#i(s);let d=s.endsWith(`
`)?s:`${s}
`;if(!r(s))return this.#u()+d;let g=/^[ \t]*(?:::|##\[)(end)?group/.exec(s);return g&&(this.#s=!g[1]),this.resume()+d};return(t.match(v)??[]).map(e).join("")}#i(t){let r=Math.max(t.lastIndexOf(`
`),t.lastIndexOf("\r"))+1,e=p((r>0?"":this.#t??"")+t.slice(r));return this.#t=t.endsWith(`
`)?void 0:e.length>2?`.${e.slice(-2)}`:e,t}#u(){let t=this.#e()+(this.#n?"":`::stop-commands::${this.#r}
`);return this.#n=!0,t}#e(){let t=this.#t===void 0?"":`
`;return this.#t=void 0,t}};var b=1e3,M=5e3,o=new u(I()),l=Date.now();function i(n){if(n!=="")return l=Date.now(),a(process.stdout,n)}function O(){i(o.resume())}function c(n){return t=>{O(),n(t)}}var k={info(n){i(o.ours(n))},notice:c(f),warn:c(m)},A={show:n=>i(o.theirs(n)),mask:c(h),end(){i(o.end())}};function P(n){process.stdout.on("error",n);let t=L(1).isFIFO();setInterval(()=>t?Date.now()-l>=M&&i(`${o.resume()}::debug::Still running
`):process.stdout.write(""),b).unref()}export{O as a,k as b,A as c,P as d};
