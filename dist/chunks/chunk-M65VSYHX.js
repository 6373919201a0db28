import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{g as p}from"./chunk-QKL3UWST.js";import{mkdtemp as m,writeFile as h}from"node:fs/promises";import{basename as w,join as d}from"node:path";var c={bash:"bash --noprofile --norc -e -o pipefail {0}",sh:"sh -e {0}",pwsh:`pwsh -command ". '{0}'"`,powershell:`powershell -command ". '{0}'"`,python:"python {0}",cmd:"cmd /D /E:ON /V:OFF /C CALL {0}"},g={sh:/^(ba|da|z|k|a)?sh$/,ps1:/^(pwsh|powershell)$/,py:/^python[\d.]*$/,cmd:/^cmd$/};function b(n){let e=a(n).toLowerCase().split(/[\s"']+/).map(r=>w(r,".exe")),t=Object.keys(g);return e.flatMap(r=>t.filter(o=>g[o].test(r)))[0]}function $(n){return n!==void 0&&!Object.hasOwn(c,n)}function P(n){
return/-\w{0,9}o pipefail/.test(a(n))}async function x(n,e,t,r=[]){let o=b(n),[s="",...f]=A(a(n)),u=s.includes("/")?s:p(s,process.env.PATH)??s;try{let i=d(await m(d(t,"script-")),o?`run.${o}`:"run");return await h(i,L(o,e,r)),[u,...f.map(l=>l.split("{0}").join(i)),...o==="ps1"?[]:r]}catch(i){if($(n)||o!=="sh")throw i;return[u,...f.slice(0,-1),"-c",e,s,...r]}}function S(n){return n.replace(/(?<![^\s"'])[^\s"']{0,500}[/\\]script-\w{6}[/\\]run(?:\.\w{2,3})?\b/g,"run")}function a(n){let e=t=>p(t,process.
env.PATH)!==void 0;if(process.platform==="win32"){let t=n??(e("pwsh")?"pwsh":"powershell");return c[t]??t}return(n??"bash")==="bash"&&!e("bash")?a("sh"):n===void 0?"bash -e {0}":c[n]??n}function A(n){return[...n.matchAll(/'([^']*)'|(?:"[^"]*"|[^\s"])+/g)].map(([e,t])=>t??e.replaceAll('"',""))}function L(n,e,t){return n==="cmd"?`@echo off
${e}
`.replaceAll(`
`,`\r
`):n!=="ps1"?`${e}
`:`\uFEFF${`$ErrorActionPreference = 'stop'; $args = @(${t.map(s=>`'${s.replace(/['\u2018-\u201b]/g,"$&$&")}'`).join(", ")})`}
${e}
if (Test-Path -LiteralPath variable:\\LASTEXITCODE) { exit $LASTEXITCODE }
`}export{c as a,b,$ as c,P as d,x as e,S as f};
