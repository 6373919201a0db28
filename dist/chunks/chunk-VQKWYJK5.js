import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{b as p,c as $}from"./chunk-5GWB3JVZ.js";import{a as x}from"./chunk-5SKMZNOL.js";import{c as w}from"./chunk-LZTLZHPY.js";import{closeSync as A,mkdirSync as U,openSync as I,writeFileSync as C}from"node:fs";import{dirname as b}from"node:path";var v=64*1024,E=16*1024*1024,L=2048,_=32*1024,N=/[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]/g,B=/[^ !#-%'-;=?-~]/,H={"&":"&amp;","<":"&lt;",">":"&gt;",'"':"&quot;"},R=r=>H[r]??`&#${r.charCodeAt(0)};`,O=({status:r})=>r==="failed",S=()=>({passed:0,failed:0,skipped:0,errors:0,seconds:0});async function K(r,t,s,e){let n={...S(),errors:s.length},o=M(t,n);U(b(r),{recursive:!0});let a=I(r,"w");try{let c=new T(e),i=`<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="${p.root}" ${y(n)}>
`;for(let{suite:l,group:u,tests:f,tally:g}of o){i+=`  <testsuite name="${m(e(l))}" ${y(g)}>
`,u&&(i+=F([[p.group,e(u)]],"    "));for(let d of f)i+=c.withoutFailures(d)??await c.withFailures(d),!(i.length<_)&&(C(a,i),i="");i+=`  </testsuite>
`}C(a,`${i}${s.length>0?j(s,e):""}</testsuites>
`)}finally{A(a)}}function M(r,t){let s=[],e;for(let n of r){let{suite:o,attempts:a}=n,c=n.group===(n.classname||o)?void 0:n.group;(e?.suite!==o||e.group!==c)&&(e={suite:o,group:c,tests:[],tally:S()},s.push(e)),e.tests.push(n);let i=$(a),l=a[a.length-1]?.seconds??0;e.tally[i]++,e.tally.seconds+=l,t[i]++,t.seconds+=l}return s}function h(r){return r.replace(N,"\uFFFD").replace(/[&<>\r]/g,R)}function m(r){return B.test(r)?h(r).replace(/["\n\t]/g,R):r}function y({passed:r,failed:t,skipped:s,errors:e,
seconds:n}){return`tests="${r+t+s+e}" failures="${t}" errors="${e}" skipped="${s}" time="${n.toFixed(3)}"`}function F(r,t){let s=r.map(([e,n])=>n?`${t}  <property name="${e}" value="${m(n)}"/>
`:"");return s.some(Boolean)?`${t}<properties>
${s.join("")}${t}</properties>
`:""}function j(r,t){let s=r.map(({kind:n,message:o},a)=>{let c=t(o);return`    <testcase name="${a+1}: ${n}" classname="${p.problems}" time="0">
      <error type="${n}" message="${m(w(c))}">${h(c)}</error>
    </testcase>
`}),e=y({...S(),errors:r.length});return`  <testsuite name="${p.problems}" ${e}>
${s.join("")}  </testsuite>
`}var T=class{constructor(t){this.redact=t}redact;outputSpent=0;classname="";writtenClassname="";withoutFailures(t){if(t.attempts.length===1&&t.attempts[0]?.status==="passed")return this.element(t,"");if(t.attempts.some(O))return;if($(t.attempts)==="passed")return this.element(t,"");let s=t.attempts.at(-1)?.message;return this.element(t,`      <skipped${s?` message="${m(this.redact(s))}"`:""}/>
`)}async withFailures(t){let s=$(t.attempts)==="passed",e="",n="";for(let o of t.attempts.filter(O)){let a=m(this.redact(o.message)),c=h(this.redact(o.detail??"")),i=o.output?await this.output(o.output):"";if(!s&&e==="")e=`      <failure message="${a}">${c}</failure>
`,n=i&&`      ${i}
`;else{let l=s?"flakyFailure":"rerunFailure";e+=`      <${l} message="${a}" type=""><stackTrace>${c}</stackTrace>${i}</${l}>
`}}return this.element(t,e+n)}async output(t){let s=await x(t,this.outputSpent<E?v:L);return this.outputSpent+=s.length,s&&`<system-out>${h(this.redact(s))}</system-out>`}element(t,s){let{id:e,name:n,classname:o,file:a,line:c,attempts:i}=t;o!==this.classname&&(this.classname=o,this.writtenClassname=m(this.redact(o)));let l=(a?` file="${m(this.redact(a))}"`:"")+(c?` line="${c}"`:""),u=i[i.length-1],f=`    <testcase name="${m(this.redact(n))}" classname="${this.writtenClassname}" time="${u?.seconds??
0}"${l}`,g=e.length!==(o||t.suite).length+2+n.length,d=i.length>1||u?.race||u?.echo||u?.deliberate||u?.startedAt!==void 0;if(!g&&!d&&!t.hook&&!s)return`${f}/>
`;let P=[[p.id,g&&this.redact(e)],[p.hook,t.hook&&"true"],[p.attempts,d&&JSON.stringify(i.map(k=>this.outline(k)))]];return`${f}>
${F(P,"      ")}${s}    </testcase>
`}outline({status:t,seconds:s,message:e,startedAt:n,race:o,echo:a,deliberate:c}){let i=t==="skipped"&&e?this.redact(e):void 0;return{status:t,seconds:s,message:i,startedAt:n,race:o,echo:a,deliberate:c}}};export{K as a};
