import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{a as m,e as l,f as w}from"./chunk-FMNCJVLX.js";import{a as p}from"./chunk-BVFFZSRU.js";import{randomUUID as O}from"node:crypto";import{fstatSync as y}from"node:fs";var x=/::|##\[/,$=/^[ \t]*(?:::(?:end)?group::|::(?:error|warning|notice|debug)(?=::| )|##\[(?:(?:end)?group|error|warning|notice|debug)\])/,E=/[^\r\n]*(?:\r\n?|\n)|[^\r\n]+/g,S=n=>n.replace(/^[\s\u0085]+/,""),M=n=>n.includes("##[")||S(n).startsWith("::"),a=class{#n;#t=!1;#r=!1;#s;constructor(t){this.#n=t}theirs(t,e){return this.#i(t,s=>$.test(s)&&s.lastIndexOf("##[")<=s.search(/\S/),e)}ours(t){return this.#e()+this.#i(`${t}
`,()=>!1)+this.resume()}resume(){let t=this.#e()+(this.#t?`::${this.#n}::
`:"");return this.#t=!1,t}end(){let t=this.resume()+(this.#r?`::endgroup::
`:"");return this.#r=!1,t}#i(t,e,s){if(t==="")return"";if(!x.test((this.#s??"")+t))return this.#o(t);let g=r=>{if(!M((this.#s??"")+r))return this.#o(r);let u=r.endsWith(`
`)?r:`${r}
`;if(!e(r))return this.#u()+u;if(s?.(r))return"";let f=/^[ \t]*(?:::|##\[)(end)?group/.exec(r);return f&&(this.#r=!f[1]),this.resume()+u};return(t.match(E)??[]).map(g).join("")}#o(t){let e=Math.max(t.lastIndexOf(`
`),t.lastIndexOf("\r"))+1,s=S((e>0?"":this.#s??"")+t.slice(e));return this.#s=t.endsWith(`
`)?void 0:s.length>2?`.${s.slice(-2)}`:s,t}#u(){let t=this.#e()+(this.#t?"":`::stop-commands::${this.#n}
`);return this.#t=!0,t}#e(){let t=this.#s===void 0?"":`
`;return this.#s=void 0,t}};var b=/^([ \t]*(?:::|##\[))error(?=::| |\])/;var c=class{#n=[];#t=0;#r=!1;take(t){return this.#t===0&&!this.#r||!b.test(t)?!1:(this.#n.length<1e3&&this.#n.push(t.endsWith(`
`)?t:`${t}
`),!0)}begin(){this.#t++}end(t){return this.#t--,this.#r||=t,this.#t===0&&!this.#r?this.#n.splice(0).join(""):""}afterVerdict(t,e){this.#r=!1,this.#t=0;let s=t.map(v).filter(r=>r.trim()!==""),g=r=>s.some(u=>r.includes(u));return this.#n.splice(0).filter(r=>!g(v(r.replace(/%(0A|0D|25|2C|3A)/g," ")))).map(r=>r.replace(b,`$1${e}`)).join("")}};function v(n){return` ${n.match(/[\p{L}\p{N}]+/gu)?.join(" ")??""} `}var D=1e3,I=5e3,i=new a(O()),d=new c,L=Date.now();function o(n){if(n!=="")return L=Date.now(),p(process.stdout,n)}function W(){o(i.resume())}function h(n){return t=>{W(),n(t)}}var N={info(n){o(i.ours(n))},notice:h(w),warn:h(l)},P={show:n=>o(i.theirs(n,t=>d.take(t))),mask:h(m),holdErrors(){return d.begin(),n=>o(i.theirs(d.end(n)))},end(){o(i.end())}};function U(n,t){o(i.theirs(d.afterVerdict(n,t)))}function F(n){process.stdout.on("error",n);let t=y(1).isFIFO();setInterval(()=>t?Date.now()-L>=I&&o(
`${i.resume()}::debug::Still running
`):process.stdout.write(""),D).unref()}export{W as a,N as b,P as c,U as d,F as e};
