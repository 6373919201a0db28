import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{a as _n,b as se,c as Ko,d as zo,e as Yo,f as pe}from"./chunk-VQ3RM2GN.js";import{a as M,b as ye,c as kt,d as G,e as oe,f as $,g as H,h as An,i as V,j as ie,k as Ee,l as Y,m as Nn}from"./chunk-7STBFXCT.js";import{b as ti,c as it}from"./chunk-IW4QLIHC.js";import{a as bt,b as vt}from"./chunk-DHILBTPV.js";import{a as q,b as U,c as _,d as w,e as Se,g as X,j as L}from"./chunk-MFYHRWHW.js";import{b as qo,c as de,d as Xo,e as Qo}from"./chunk-UMZF2ODB.js";import{
a as I,c as K,d as xt,e as ge}from"./chunk-P3IJZAXH.js";import{b as wt,c as Pe}from"./chunk-HY4JGP74.js";import{b as Ie,c as Zo,e as $n,g as Ln,h as ei}from"./chunk-FDRWQLHU.js";import{b as D,g as Jo}from"./chunk-QKL3UWST.js";import{a as T,b as E,c as Ge,d as Bo,e as St}from"./chunk-77XLS3WZ.js";import{b as Ho}from"./chunk-LTIIKL5C.js";import{b as Fn,c as ze,d as Ye,g as ce,j as Vo}from"./chunk-U3FJI5XN.js";import{c as W}from"./chunk-OD2UEJRM.js";import{
a as On,e as yt,f as Le}from"./chunk-ZOG7E7NJ.js";function rn(e,t){let n=e.flatMap(s=>s.cases);return[...n,...je(n,t).flatMap(s=>s.cases)]}function je(e,t,n=s=>s.name){if(e.length===0||t.length===0)return[...t];let s=e.some(c=>c.hook&&w(c)),r=c=>U(c)||s&&!_(c),o=new Set(e.map(c=>c.id)),a=T(e.filter(r),c=>c.id),i=new Set(t.flatMap(c=>c.cases.map(p=>p.id))),l=e.filter(c=>!i.has(c.id));return t.map(c=>{let p=T(c.cases.filter(w),g=>g.id),d=({id:g})=>o.has(g)&&(p.get(g)?.length??0)<=(a.get(g)?.length??0),u=c.cases.filter(g=>!d(g)&&!(g.hook&&s&&l.length>
0)),f=u.filter(g=>g.hook?w(g):_(g));if(l.length===0||f.length>l.length)return{...c,cases:u};let h=new Set(f.some(w)?l.filter(r):[]),y=new Set;for(let g of f.filter(w)){let S=wp(g,h,n);if(!S)return{...c,cases:u};h.delete(S),y.add(S)}return y.size>0&&(l=l.filter(g=>!y.has(g))),{...c,cases:[]}})}function wp(e,t,n){let[s,r]=[xr(`${e.classname} ${e.name}`),xr(e.name)];for(let o of t){let a=xr(n(o));if(s.includes(a)||a.includes(r))return o}}function xr(e){return` ${e} `.replace(/[\s\p{P}\p{Cc}>]+/gu,"\
 ")}import{posix as Mp}from"node:path";var vp=process.platform==="win32"?6e3:6e4;function B(e,t,n=vp){return Bo(e,s=>Buffer.byteLength(t(s))+1,n)}async function Gn(e,t){if(e.kind==="list")return[];if(e.kind==="first")return[[]];let n=i=>B(E(i.map(l=>t.patternOf(l))),l=>l,t.limit),s=new Set(e.except),r=e.known.filter(i=>!s.has(i));if(e.kind==="whole"){let i=s.size>0?n(r):[];return i.length===1?i:[[]]}if(e.groups==="all"){let i=s.size>0?await t.list?.():void 0;return i?n(Rp(i,e)):[[]]}let[o,a]=[new Set(e.groups),e.tests.filter(i=>!s.has(i))];return n([...a,...r.filter(i=>o.has(i.group))])}function Rp(e,{except:t}){let n=T(t,s=>s.name);return e.
filter(s=>!n.get(s)?.pop()).map(s=>({name:s}))}function be(e){return ce(e).replace(/[\p{Cc}\u2028\u2029]/gu,t=>`\\x{${t.charCodeAt(0).toString(16)}}`)}function Rt(e,t){let n=e.startsWith("(?i)"),s=n?e.slice(4):e;if(/\\[AzQpPx]|\[:/.test(s))return!0;try{return new RegExp(s,n?"i":"").test(t)}catch{return!0}}import{mkdtemp as $p}from"node:fs/promises";import{join as ii}from"node:path";import{writeFile as Tp}from"node:fs/promises";import{join as Ep}from"node:path";var Pp={output:256*1024,detail:16*1024};async function qe(e,t){let n=new br(t.outputFile),s=new bt(t.cwd,t.root),r=Cp(e).map(o=>Op(o,t,s,n));return await n.save(),{...ni(t.runner,t.outputFile),cases:r.flatMap(({cases:o})=>o),gaps:r.flatMap(({gaps:o})=>o),problems:r.flatMap(({problems:o})=>o),assumptions:e.flatMap(o=>o.event==="assumption"?[o.reason]:[]),starts:e.filter(({event:o})=>o==="start").length,seed:e.find(o=>o.event==="seed")?.seed,version:e.find(o=>o.event==="start")?.version}}function IS(e,t){
return Array.from(si(e,oi).values(),({test:n,attempts:s})=>ri(n,s,t))}function Xe(e,t){return ni(e,Ep(t,"output"))}function ni(e,t){return{path:t,fromEvents:!0,producer:e,suites:[],cases:[],problems:[],notices:[]}}function Cp(e){let t=0;return[...T(e,({event:n})=>n==="start"?++t:Math.max(1,t)).values()]}function Op(e,{runner:t,describe:n,limits:s=Pp},r,o){let a=si(e,g=>oi(Fp(g,s,o))),i=e.filter(g=>g.event==="problem").map(({event:g,...S})=>S),l=e.some(({event:g})=>g==="start")&&!e.some(({event:g})=>g===
"end"),c=l?[...a.values()].filter(({began:g})=>g):[],p=`${t} ended while this test was running: a crash, an exit or a time-out`;for(let{attempts:g,began:S}of c)g.push({status:"failed",seconds:0,message:p,startedAt:S?.at});l&&c.length===0&&i.length===0&&i.push(_p(t,a.size>0));let d=e.filter(g=>g.event==="cut"),u=new Map(d.flatMap(g=>g.keys?.map(S=>[S,g.cause])??[])),f=new Map;for(let[g,{test:S,attempts:m,excluded:k}]of a){let x=m.length>0?m:[Ap(k&&!u.has(g),u.get(g))];f.set(g,ri(n(S,m),x,r))}let h=[
...f].flatMap(([g,{attempts:S}])=>S[0]?.due&&!u.has(g)?g:[]),y={event:"cut",code:l?"crash":"stopped",cause:`${t} stopped early`,keys:h};return{cases:[...f.values()],gaps:[...d,y].flatMap(g=>Np(g,f)),problems:i}}function si(e,t){let n=new Map;for(let s of e){let r="key"in s?n.get(s.key):void 0;if(s.event==="test"){let o=s.excluded??r?.excluded??!1;r?Object.assign(r,{test:{...r.test,...s.test},excluded:o}):n.set(s.key,{test:s.test,excluded:o,attempts:[]})}else r&&s.event==="began"?r.began={at:s.at}:
r&&s.event==="ended"&&(r.attempts.push(t(r.began?{...s,startedAt:s.startedAt??r.began.at}:s)),r.began=void 0)}return n}function ri(e,t,n){let{suite:s,classname:r,name:o,group:a,idName:i=o,wholeId:l,fromRoot:c,file:p,...d}=e,u=n.portable(I(l??`${r||s}::${i}`)),f=p&&!c?n.place(p):p||void 0;return{suite:s,classname:r,name:o,group:a,file:f,...d,id:u,attempts:[...t]}}function oi(e){let{status:t,startedAt:n,worker:s,spans:r,detail:o,echo:a,deliberate:i,due:l}=e,c=Math.max(0,e.seconds??0);if(t==="passe\
d")return{status:t,seconds:c,startedAt:n,worker:s,output:r,message:""};let p=ge(e.message??""),d={status:t,seconds:c,startedAt:n,worker:s,output:r,message:p,detail:o};if(t==="skipped")return{...d,deliberate:i,due:l};let{location:u,race:f}=Xo({...e,message:p},e.output);return{...d,location:u,race:e.race||f,echo:a}}function Fp(e,t,n){let{status:s,output:r,deliberate:o=!0}=e,a=I(e.detail??"").trim(),i=I(e.message??"").trim()||ze(a);return{...e,deliberate:o,message:i||(s==="failed"?"It failed withou\
t a message.":""),detail:K(a,t.detail)||void 0,race:e.race||de(i,a)||void 0,spans:r?n.add(K(I(r),t.output)):e.spans}}function Ap(e,t){return e?{status:"skipped",seconds:0,message:""}:{status:"skipped",seconds:0,message:t?`It never ran, because ${t}.`:"It never ran.",due:!0}}function Np(e,t){let{code:n,cause:s,keys:r,behind:o=[]}=e,a=c=>c.flatMap(p=>t.get(p)??[]),i=a(o).filter(w);if(!r)return[{code:n,cause:s,group:e.group,waitsFor:i}];let l=a(r).filter(c=>!X(c));return[...T(l,c=>c.group)].map(([c,
p])=>({code:n,cause:s,group:c,tests:p,waitsFor:i}))}function _p(e,t){return{kind:t?"incomplete-run":"build-error",code:"died",subject:e,hadLoaded:t}}var br=class{constructor(t){this.path=t}path;#e=[];#t=0;add(t){let n=this.#t;return this.#t+=Buffer.byteLength(t),this.#e.push(t),[{path:this.path,start:n,end:this.#t}]}async save(){this.#e.length>0&&await Tp(this.path,this.#e)}};function ne(e,{reports:t}){let n=[...e,...t].flatMap(s=>s.problems);return{own:e,cases:rn(e,t),problems:n,gaps:[]}}async function Qe(e,{cwd:t,root:n,work:s},r){let o=e.events();if(o.length===0)return;let a=ii(await $p(ii(s,"printed-")),"output"),i=await qe(o,{...r,cwd:t,root:n,outputFile:a});return("known"in e.request||i.gaps.length>0||i.cases.some(U))&&await e.collect(o.flatMap(l=>l.event==="writes"?l.path:[])),i}var ai=e=>e.root.name==="chainsaw-report",li={runners:["chainsaw"],wrote:ai,read(e,t){let n=t.drafts(e),s=e.attributes.package;if(!ai(e)||s===void 0)return n;let r=n.find(w)??n[0],o=Ge(n.map(l=>l.attempts[0]?.seconds??0)),a=r?.attempts.map(l=>({...l,seconds:o})),{name:i}=e;return a?[{id:t.id(s,i),suite:s,classname:"",name:i,group:s,attempts:a}]:[]}};import{posix as wr}from"node:path";var Lp={PASS:"passed",FAIL:"failed",SKIP:"skipped"},di=256*1024,Gp=/^ {4}\S+\.go:\d+: (?=\|)/,Ip=/^ {4}\S+\.go:\d+: \|.*\| (?:TRY|CATCH|FINALLY|CLEANUP) +\| (BEGIN|END) +\|$/,ui="in a block: ";function fi(e){return"key"in e&&e.key.startsWith(ui)}var In=class{endedWithFailures=!1;#e="";#t=".";#s;#n="outside";#r=new Map;#o=new Map;#a=[];#i="";add(t,n){let s=I(t).trimEnd();s.startsWith("Version: ")&&this.#n!=="running"?this.#s=/v(\d[\d.]*)/.exec(s)?.[1]:/^Loading (config \(|default configuration)/.
test(s)?(n({event:"start",version:this.#s}),this.#n="loading",this.#r=new Map,this.#a=[]):this.#n==="loading"?this.#c(s,n):this.#n==="listing"?this.#l(s):this.#n==="running"&&this.#d(s,n)}#c(t,n){if(this.#e=/^- ReportName '(.*)'$/.exec(t)?.[1]??this.#e,this.#t=/^- ReportPath '(.+)'$/.exec(t)?.[1]??this.#t,t!=="Loading tests...")return;let s=wr.join(this.#t,this.#e);for(let r of this.#e?["",".xml",".json"]:[])n({event:"writes",path:s+r});this.#n="listing"}#l(t){let[,n,s=""]=/^- (\S+) \((.*)\)$/.exec(
t)??[];n&&!this.#r.get(n)?.push(s)&&this.#r.set(n,[s]),t==="Running tests..."&&(this.#n="running")}#d(t,n){let s=/^=== (?:RUN|CONT|NAME|PAUSE) +chainsaw(?:\/(\S+))?$/.exec(t),[,r="",o,a]=/^ {4}--- (PASS|FAIL|SKIP): chainsaw\/(\S+) \(([\d.]+)s\)$/.exec(t)??[],i=/^- Failed +tests (\d+)$/.exec(t)?.[1];if(s)this.#i=s[1]??"";else if(o){let l=this.#o.get(o)??"";this.#a.push({run:o,status:Lp[r]??"failed",seconds:Number(a),output:l}),this.#o.delete(o)}else if(i)this.#f(Number(i),n);else if(t==="Done."||
t==="Done with failures.")n({event:"end"}),this.endedWithFailures||=t!=="Done.",this.#n="outside";else if(t.startsWith("    ")){this.#u(Ip.exec(t)?.[1],n);let l=`${this.#o.get(this.#i)??""}${t.replace(Gp,"").replace(/^ {8}/,"")}
`;this.#o.set(this.#i,l.length>2*di?Dp(l):l)}}#u(t,n){let s=ui+this.#i;t==="END"&&n({event:"paused",key:s}),t==="BEGIN"&&(n({event:"test",key:s,test:this.#p(this.#i,new Map)}),n({event:"began",key:s}))}#f(t,n){let s=this.#a.filter(({status:a})=>a==="failed").length,r=new Map;for(let{base:a,index:i}of this.#a.map(({run:l})=>ci(l)))r.set(a,Math.max(i,r.get(a)??0));let o=[];for(let[a,{run:i,status:l,seconds:c,output:p}]of this.#a.entries()){let d=this.#p(i,r);n({event:"test",key:`${a}`,test:d}),l===
"skipped"&&s>0?o.push(`${a}`):n({event:"ended",key:`${a}`,status:l,seconds:c,output:p,...pi(p)})}if(n({event:"cut",code:"fail-fast",cause:"a test failed, and fail-fast may have skipped them",keys:o}),t>s){let a=pi(this.#o.get("")??"").detail?.slice(0,1500)??"";n({event:"problem",kind:"unexplained-exit",code:"outside-tests",subject:"Chainsaw",quote:a})}this.#o=new Map}#p(t,n){let{base:s,index:r}=ci(t),o=s.endsWith("]")?s.lastIndexOf("["):-1,a=o<0?s:s.slice(o+1,-1),i=this.#r.get(a)??[],l=i.filter(
p=>o>=0&&jp(p,s.slice(0,o))),c=o<0&&(n.get(s)??0)<i.length?i.slice(r,r+1):i;return{run:t,name:a,folders:[...new Set(l.length>0?l:c)]}}};function ci(e){let[t="",n=0]=/#(\d+)$/.exec(e)??[];return{base:e.slice(0,e.length-t.length),index:Number(n)}}function jp(e,t){let n=wr.normalize(`${e.replaceAll(/\s/g,"_")}/.`);return n===t||wr.isAbsolute(n)&&n.endsWith(`/${t}`)}function Dp(e){return e.slice(e.indexOf(`
`,e.length-di)+1)}function pi(e){let t=e.split(/^(?=\| )/m),n=t.findIndex(p=>/\| ERROR \|$/.test(ze(p))),[s="",...r]=t[n]?.trim().split(`
`)??[];if(!s)return{};let[,,,o,a]=s.split("|").map(p=>p.trim()),i=r.filter(p=>p!=="=== ERROR"),l=i.find(p=>p.startsWith("* "))??i.find(p=>!/^-*$/.test(p))??"",c=t[n-1]?.includes(`
=== STD`)?t[n-1]?.split(`
`).slice(1)??[]:[];return{message:`${o}: ${a}: ${l.replace(/^\* /,"")}`,detail:[...i,...c].join(`
`)}}var Up=/^(-h|--(help|pause-on-failure|quiet)(=true)?)$/,mi=["include-test-regex","exclude-test-regex","report-format","report-name","report-path"],hi={name:"chainsaw",oldest:"0.2.12",dialects:[li],catching:{programs:{chainsaw:["test *"]}},bareCommand:()=>["chainsaw","test"],async parse({argv:e},t){let n=se(e,/^chainsaw(-v?\d[\d.]*)?$/);if(!(n?.args[0]!=="test"||n.args.some(s=>Up.test(s))))return Wp(t,n)}};function Wp(e,{head:t,args:n}){let s=(o,a)=>{let i=a.length>0?[`--include-test-regex=${a.join(
"|")}`]:[];return[...t,...Y(n,[...o,...i])]},r=M(n,{takesValue:o=>mi.includes(o)});return{conditions:[...t,...V(r,...mi,"fail-fast","no-color")],async plan(o,a){let i=[...o.kind==="first"?[]:["--fail-fast=false"],...o.kind==="select"?[`--report-path=${a}`,"--report-name=report"]:[]],l=yi(o);return(await Gn(Bp(o),{patternOf:gi})).map(c=>{let p=new In;return{args:s(i,c),transcript:p,describe:l,watch:p.add.bind(p)}})},read:o=>Jp(o,e),reproduce:o=>s([],[gi(o)])}}function Bp(e){if(e.kind!=="select")return e;
let t=new Set(e.tests.map(L)),n=E([...e.tests,...e.known.filter(s=>t.has(L(s)))]);return{...e,tests:n,except:e.except.filter(s=>!t.has(L(s)))}}function gi({selector:e,name:t,suite:n}){let s=(r,o="")=>`^chainsaw$/^${r.split("/").map(be).join("$/^")}${o}$`;return e?.run?s(e.run):[t,`${Mp.normalize(`${n}/.`)}[${t}]`].map(r=>s(r,"(#\\d+)?")).join("|")}function yi(e){let t=T("known"in e?e.known:[],n=>n.selector?.run);return({run:n,name:s,folders:r})=>{let a=t.get(n)?.find(({suite:i})=>r.some(l=>i.split(
", ").includes(l)))?.suite??r.join(", ");return{suite:a,classname:"",name:s,group:a,selector:{run:n}}}}async function Jp(e,t){let{request:n,launch:s}=e,r=yi(n),a=await Qe({...e,events:()=>e.events().filter(l=>!fi(l))},t,{runner:"chainsaw",describe:r}),i=ne(a?[a]:[],e);return a?{...a,...i,gaps:a.gaps,statesCause:s?.transcript.endedWithFailures}:{...i,gaps:Hp(i.cases)}}function Hp(e){if(!e.some(w))return[];let t=e.filter(s=>!X(s)),n="a test failed, and Chainsaw's report does not show what fail-fas\
t skipped";return[t.length>0?{code:"fail-fast",cause:n,tests:t}:{code:"fail-fast",cause:n,suspected:!0}]}import{join as cd}from"node:path";import{join as Vp,resolve as Si}from"node:path";var jn=class{constructor(t,n,s){this.runner=t;this.command=n;this.context=s;this.conditions=this.#s([...t.choosing,...t.reporting,t.reportFlag,t.failFastFlag],[]),this.#e=s.scriptLines!==void 0,this.#t=Si(s.cwd,n.folder??".")}runner;command;context;conditions;#e;#t;async plan(t,n){let{runner:s,command:r,context:o}=this,a=`--${s.reportFlag}`,i=$(r.flags,s.reportFlag)??r.report,l=i!==void 0||o.hasReports&&o.scriptLines?.includes(a),c=(p,d)=>{this.#t=s.banner.exec(p)?.[1]??this.#t,s.watch(p,d)};return(await Gn(
t,{...s,list:()=>this.#n()})).map((p,d)=>{let u=Vp(n,`${d}.xml`),f=p.length>0,h=[...t.kind==="first"?[]:[s.failFastFlag],...f?s.choosing:[]];return{args:this.#s(h,[...f?s.select(p):[],...l?[]:[a,u]]),watch:c,report:l?i:u}})}async read(t){let{runner:n,command:s,context:r}=this,{launch:o,exit:a}=t;await t.collect(n.logs(this.#t,s.flags));let i=await t.collect(o?.report?[Si(this.#t,o.report)]:[]),l=await Promise.all(i.map(({copy:h})=>r.readReport(h)));l.length===0&&(r.caught||o&&!this.#e)&&a&&D(a)&&
l.push(Xe(n.name,r.work));let{cases:c,problems:p}=ne(l,t),d=t.console.split(`
`).filter(h=>n.banner.test(h)).length,u=this.#e&&l.length>0&&d>1,f={kind:"no-report",code:"report-replaced",subject:n.title};return{own:l,starts:d,cases:zp(c,t),gaps:[...Kp(c),...this.#r(c,t.console)],problems:u?[...p,f]:p,statesCause:!this.#e&&a?.kind==="exited"&&a.code===n.testsFailedCode}}reproduce(t){let{runner:n}=this;return this.#s([...n.choosing,n.reportFlag],n.select([n.patternOf(t)]))}#s(t,n){let{head:s,flags:r}=this.command;return[...s,...Y(V(r,...t),n)]}async#n(){let{listing:t}=this.runner;
if(!t||this.#e)return;let{stdout:n}=await this.context.probe({argv:this.#s([],t.flags),env:this.command.env});return Le(()=>t.read(n))}#r(t,n){let{title:s,total:r,failFastFlag:o}=this.runner,a=r.exec(n)?.[1];if(a)return Number(a)>t.length?[{code:"fail-fast",cause:`${s} stopped early`}]:[];let i=this.#e||this.command.hasHiddenFlags||G(this.command.flags,o),l=`${s} may have stopped early (--${o})`;return i&&t.some(w)?[{code:"fail-fast",cause:l,suspected:!0}]:[]}};function Kp(e){let t=e.filter(s=>s.
attempts[0]?.due);return t.length>0?[{code:"set-up",cause:"the set-up of their fixture failed",tests:t,waitsFor:e.filter(w)}]:[]}function zp(e,t){let n=t.events(),s=new Map(n.flatMap(i=>i.event==="test"?[[i.key,i.test.name]]:[])),r=n.filter(i=>i.event==="ended"),o=[...T(r,({key:i})=>i).values()].flatMap(i=>i.slice(0,-1)),a=T(o,({key:i,status:l})=>l==="failed"?s.get(i):void 0);return e.map(i=>{let c=(q(i)==="passed"?a.get(i.name)??[]:[]).map(({status:p,message:d=""})=>({status:p,seconds:0,message:d}));
return c.length>0?{...i,attempts:[...c,...i.attempts]}:i})}var Yp=new Map([["test-run","NUnit 3"],["test-results","NUnit 2"],["assemblies","xUnit.net"],["assembly","xUnit.net"],["TestRun","TRX"],["Site","CTest"],["testng-results","TestNG"],["Catch","Catch2"],["Catch2TestRun","Catch2"],["doctest","doctest"],["TestLog","Boost.Test"],["TestResult","Boost.Test"],["TestCase","Qt Test"],["robot","Robot Framework"],["testExecutions","SonarQube"],["test-suite","Allure 1"],["unittest-results","UnitTest++"]]),qp=new Set(["project","failsafe-summary","coverage","c\
heckstyle","phpunit","configuration"]);function ki(e,t){return Object.values(t).some(n=>n.includes("schemas.opentest4j.org"))?"Open Test Reporting":e==="TestRun"&&Object.keys(t).length===0?"CppUnit":Yp.get(e)}function xi(e,t,n){if(qp.has(e))return!1;let s=n.result??n.status??n.outcome??"";return/^fail(ure|ed)$/i.test(t)||/^(fail|error$)/i.test(s)||Number(n.failures)>0}function xk(e){let n=/^.{0,4}\0<\0|^<\0\0\0/s.test(e)?"UTF-32":/^<\?xml\s[^>]{0,200}?encoding\s*=\s*["']([\w.:-]+)/.exec(e)?.[1];
try{n&&!/^(latin-1|utf-?(8|16))/i.test(n)&&new TextDecoder(n);return}catch{return{code:"other-encoding",encoding:n??""}}}function bk(e){return/^(?:[\s\xef\xbb\xbf\ufeff])*$/.test(e)?void 0:/^(\x1f\x8b|PK\x03\x04)/.test(e)?{code:"archive"}:e.includes("<")&&!/^\s*[[{]/.test(e)?void 0:{code:"not-xml",format:/^\s*(\{|\[\s*[{\]"])/.test(e)?"JSON":/^(TAP version|1\.\.\d|(not )?ok \d)/.test(e)?"TAP":"text"}}var bi="flakegate:file",wi=1e4,vi=2e6,Xp=64*1024,Qp={explicitRoot:!1,explicitChildren:!0,preserveChildrenOrder:!0,charsAsChildren:!0,includeWhiteChars:!0,charkey:"#text",attrValueProcessors:[e=>Buffer.from(K(e,Xp)).toString()]},Dn=e=>e["#name"]==="__text__";function Ek(e,t){let n=new t(Qp),s=n.saxParser,r=`<${bi}>${ti(e.xml)}`,o=[],a=!1,i=!0,l=h=>new it(h,e.lineInFile(s.line+1)),c=()=>s.tags.slice(1).at(-1)?.name,p=h=>l({code:"malformed-xml",error:h,element:c()});s.onerror=({message:h})=>{let[y=""]=h.
split(/\.?\n/);if(s.position>r.length)throw l({code:"xml-cut-off",element:c(),inTag:!c()});if(c()||!y.includes("doctype"))throw p(y.replace(/^\w/,g=>g.toLowerCase()));s.resume()},s.onopentagstart=()=>{if(s.tags.length!==0){if(i=!1,s.tags.length>wi)throw l({code:"too-deep",limit:wi});if(o.push(s.line+1)>vi)throw l({code:"too-many-elements",limit:vi})}},s.onprocessinginstruction=({name:h})=>{i||=h==="xml"&&!c()},s.ondoctype=()=>{a=i=!0},s.onsgmldeclaration=()=>{throw p('a "<!" starts no comment, C\
DATA or DOCTYPE')};let d=[],u=null;if(n.parseString(`${r}</${bi}>`,(h,y)=>{u=h,d=y?.$$??[]}),u)throw u;let f=d.find(h=>Dn(h)&&h["#text"]?.trim())?.["#text"]?.trim();if(f)throw new it({code:"stray-text"},e.lineInFile(Ri(r,r.lastIndexOf(f))));if(i)throw new it({code:"xml-cut-off",inTag:!1},e.lineInFile(Ri(r,r.length)));return{roots:d.filter(h=>!Dn(h)),lines:o,hasDoctype:a}}function Ri(e,t){return e.slice(0,t).split(`
`).length}var Tt=32*1024,Zp=16*1024*1024,ed=1024,Ei="WARNING: DATA RACE",td=[Ei,"race detected during execution","panic: ","fatal error: "],nd=new Map([["failure","failure"],["error","failure"],["flakyfailure","flaky"],["flakyerror","flaky"],["rerunfailure","rerun"],["rerunerror","rerun"],["skipped","skipped"]]),Ti=class{constructor(t,n,{roots:s,lines:r,hasDoctype:o}){this.file=t;this.report=n;let a=s.toReversed().map(c=>[c]),i=0;for(let c=a.pop();c;c=a.pop()){let[p,d]=c;if(Dn(p))this.#s(p["#text"]??"",d??
{},o);else{this.#t=r[i++]??0;let u=this.#n(p,d);for(let f of p.$$?.toReversed()??[])a.push([f,u])}}let l=0;for(let c of this.#e)c.race=de(c.attributes.message,c.text),this.mentionsRace||=c.race,l+=sd(c,l<Zp?Tt:ed)}file;report;suites=[];root="";isReport=!1;mentionsRace=!1;#e=[];#t=0;#s(t,{suite:n,result:s,inOutput:r},o){if(!r){if(s)s.text+=t;else if(o&&n&&t.includes("&"))throw this.#l({code:"entity"})}}#n(t,n){let{"#name":s,$:r={}}=t,o=s.slice(s.indexOf(":")+1),a=o.toLowerCase();n||this.#r(o,r);let i=n??
{},{suite:l,test:c,result:p,inOutput:d}=i;if(d)return i;if(a==="system-out"||a==="system-err")return this.#c(t,p??c);if(a==="testcase")return this.#a(r,l??this.#o("testsuites",{}));if(a==="testsuite"||a==="testsuites")return{suite:this.#o(a,r,l)};let u=nd.get(a);if(a==="error"&&l&&l.errors++,u&&l)return this.#i(u,r,i);if(p)return i;if(a==="property"&&l&&r.name!==void 0){c&&(c.properties??={});let f=c?.properties??l.properties;f[r.name]=r.value??""}else if(xi(this.root,o,r)){if(c)return this.#i("\
failure",r,i);throw this.#l({code:"unknown-format",element:o})}return i}#r(t,n){let s=ki(t,n);if(s)throw new it({code:"other-format",format:s});this.root=t,this.isReport||=/^testsuites?$/i.test(t)}#o(t,n,s){this.isReport||="tests"in n||"failures"in n;let r=this.#t,o={tag:t,name:t==="testsuite"&&n.name||(s?.name??""),attributes:n,properties:{},parent:s,previous:this.suites.at(-1),root:s?.root??n,file:n.file||n.filepath||s?.file,line:()=>this.report.lineInFile(r),cases:[],results:[],errors:0};return this.
suites.push(o),o}#a(t,n){this.isReport=!0;let s={attributes:t};return n.cases.push(s),{suite:n,test:s}}#i(t,n,{suite:s,test:r}){let o={kind:t,attributes:n,text:"",race:!1};return r&&(r.results??=[]),(r??s)?.results?.push(o),this.#e.push(o),{suite:s,test:r,result:o}}#c(t,n){let{start:s=0,end:r=0}=this.report.outputAt(t["#text"]??"")??{};this.mentionsRace||=this.file.find(Ei,s,r)!==void 0;let o=r-s<1e3&&/^(\s|<!\[CDATA\[|\]\]>)*$/.test(this.file.raw(s,r));return n&&!o&&(n.output??=[],n.output.push(
{start:s,end:r})),{inOutput:!0}}#l(t){return new it(t,this.report.lineInFile(this.#t))}};function sd(e,t){let{message:n=""}=e.attributes;n.length>t&&(e.attributes={...e.attributes,message:K(n,t)});let s=I(e.text),r=K(s,t);for(let o of td){let a=r.includes(o)?-1:s.lastIndexOf(o);a>=0&&(r=r.replace(`
[\u2026]
`,i=>`${i}${s.slice(a,a+1e3).split(`
`)[0]}${i}`))}return e.text=r.replace(/^\s*\n/,"").trimEnd(),Math.min(n.length,t)+r.length}var rd=/fail|error|panic|time[d_ -]*out|interrupt|abort|broken|crash|cancel/i,od=/skip|not[_ -]?(run|executed)|disable|pending|ignore|suppress|todo|untested|filtered|inconclusive/i,id=/^(Unable to find executable|Fixture dependency failed|Required Files Missing)/;function Pi(e){if(!e)return 0;let t=Number(e);if(Number.isNaN(t)){let n=e.replace(/[\s']|[.,](?=[^.,]*[.,])/g,"").replace(",",".");t=Number.parseFloat(n)/(e.endsWith("ms")?1e3:1)}return t>0&&Number.isFinite(t)?t:0}function ad({attributes:{
status:e,result:t}}){if(e===void 0&&t===void 0)return;let n=`${e??""} ${t??""}`.replace(/xfail|expected[_ -]?fail/i,"skip");return rd.test(n)?"failed":od.test(n)?"skipped":void 0}function vr(e,t,n){let s=t.map(l=>I(l.attributes.message??"").trim()),r=s.find(Boolean)??ze(t.find(l=>l.text)?.text??""),o={status:e,seconds:n,message:ge(r||(t[0]?.attributes.type??""))},i=t.flatMap(({text:l},c)=>{let p=s[c]??"";return p===o.message||l.includes(p)?[l]:[K(p,Tt/2),l]}).filter(Boolean).join(`

`);return i&&(o.detail=K(i,2*Tt)),e==="failed"&&t.some(l=>l.race)&&(o.race=!0),o}function on(e,t,n){if(!t?.length)return;let{width:s}=n.encoding;e.output=t.map(({start:r,end:o})=>({path:n.path,start:r*s,end:o*s,xml:!0})),e.status==="failed"&&t.some(({start:r,end:o})=>n.find(qo,r,o)!==void 0)&&(e.race=!0)}function Oi(e,t){let{attributes:n,results:s,output:r}=e,o=Pi(n.time),a=ad(e),i=g=>s?.filter(S=>S.kind===g)??[],l=g=>{let S=vr("failed",[g],Pi(g.attributes.time));return on(S,g.output,t),Ci(S,g.attributes.
timestamp)},c=i("flaky").map(l),p=i("rerun").map(l),d=i("failure"),u=i("skipped"),f=d.flatMap(g=>g.output??[]),h=a==="skipped"&&id.test(u[0]?.attributes.message??""),y;if(n.flaky==="true"&&!a&&p.length+u.length===0)c.push(...d.map(l)),c.length===0&&c.push({status:"failed",seconds:0,message:"The report marks it as flaky."}),y={status:"passed",seconds:o,message:""};else if(d.length>0||a==="failed"||h||n.failure)y=vr("failed",d.length>0?d:u,o),d.length===0&&(y.message||=ge(n.failure??n.status??n.result??
""));else{if(p.length>0)return[...c,...p];y=vr(u.length>0||a?"skipped":"passed",u,o)}return y.status==="skipped"&&/disabled|pending|todo/.test(n.status??"")&&(y.deliberate=!0),on(y,y.status==="failed"?[...f,...r??[]]:r,t),[...c,Ci(y,n.timestamp),...p]}function Ci(e,t){let n=t&&/(Z|[+-]\d\d:\d\d)$/.test(t)?Date.parse(t):0;return n>0&&(e.startedAt=n),e}var ld=1500,Fi=class{constructor(t,n,s){this.file=t;this.name=n;this.sources=new bt(s.cwd,s.root),this.runner=s.runner,this.dialects=s.dialects}file;name;problems=[];notices=[];sources;runner;dialects;draft(t,n){let{attributes:s}=t,{name:r="",classname:o=s.class??""}=s,a=o||n.name,i=Oi(t,this.file),l={id:this.id(a,r),suite:n.name,classname:o,name:r,attempts:i,group:a},c=t.results?.find(p=>p.attributes.file)?.attributes;return s.file?this.locate(l,s.file,s.line??s.lineno):c?this.locate(l,c.file,c.
line):this.locate(l,n.file,s.line),l}drafts(t){return t.cases.map(n=>this.draft(n,t))}id(t,n){return`${t}::${n}`}locate(t,n,s){if(!n)return;t.file=this.sources.place(n);let r=Number(s);Number.isInteger(r)&&r>0&&(t.line=r)}problem(t){let n=xt(I(t.quote??"").trim(),ld)||void 0;this.problems.push({...t,report:this.name,quote:n})}notLoaded(t,n){this.problem({kind:"build-error",code:"not-built",subject:t,quote:J(n)})}};function z(e){return e.attempts.findLast(t=>t.status==="failed")}function J(e){let t=z(
e);return t?.detail??t?.message??""}function re(e){for(let t of e.attempts)t.status==="skipped"&&(t.deliberate=!0)}function ue(e){return Object.keys(e.attributes).join(" ")}var Ai={runners:["ctest"],wrote:e=>ue(e)==="name tests failures disabled skipped hostname time timestamp"&&e.cases.every(({attributes:{name:t,classname:n,status:s}})=>t===n&&s!==void 0),read(e,t){let n=t.drafts(e);for(let o of n){re(o);let{message:a}=z(o)??{};a==="Fixture dependency failed"&&(o.attempts=[{status:"skipped",seconds:0,message:a,due:!0}]),o.group=o.name.split(".")[0]}let s=n.filter(o=>z(o)?.message==="Unable to find executable"),r=`The program of ${Ye(s.map(o=>o.name))}`;return s.length>
0&&t.problem({kind:"build-error",code:"not-built",subject:r}),n}};import{dirname as Ni,resolve as _i}from"node:path";function $i(e,t,n){let s={sourceDir:t,sourceParentDir:Ni(t),fileDir:t,presetName:e},r=c=>c.replace(/\$(\w{0,9})\{(\w+)\}/g,(p,d,u)=>(d?n:s)[u]??"*"),o=new Map,a=new Set(["CMakePresets.json","CMakeUserPresets.json"].map(c=>_i(t,c)));for(let c of a){let p=yt(W(c)??"");for(let d of p?.include??[])a.add(_i(Ni(c),r(d)));for(let d of p?.testPresets??[])o.set(d.name,d)}let i=(c,p)=>{let{output:d,inherits:u=[]}=!p.includes(c)&&o.get(c)||{};return d?.outputJUnitFile||[u].flat().map(f=>i(f,[...p,c])).find(
Boolean)},l=i(e,[]);return l&&r(l)}var pd=/^([RITO]|preset|tests-(regex|information|from-file)|test-(action|dir)|output-(junit|log))$/,dd=/^(-(N|h|H|help|version|D|M|S|SP)|--(show-only|help|version|print-labels|list-presets|dashboard|test-model|script|build-and-test)\b.*)$/,ud={name:"ctest",title:"CTest",patternOf:({name:e})=>`^${ce(e)}$`,limit:4e3,select:e=>["-R",e.join("|")],choosing:["R","tests-regex","I","tests-information","tests-from-file","rerun-failed","U","union"],reporting:["O","output-log","output-on-failure","V","VV",
"verbose","extra-verbose","progress","Q","quiet"],reportFlag:"output-junit",failFastFlag:"stop-on-failure",listing:{flags:["--show-only=json-v1"],read:e=>JSON.parse(e).tests.map(t=>t.name)},banner:/^Test project (.+)/,total:/^ *\d+\/(\d+) Test +#/m,watch:fd,logs:(e,t)=>[cd(e,"Testing/Temporary/*Test*"),...oe(t,"O","output-log")],testsFailedCode:8},Li={name:"ctest",oldest:"3.21",dialects:[Ai],catching:{programs:{ctest:["*"]}},allowsNoTests:e=>e.includes("--no-tests=ignore"),bareCommand:()=>["ctes\
t"],async parse({argv:e,env:t},n){let s=se(e,/^ctest3?$/);if(!s||s.args.some(l=>dd.test(l)))return;let r=M(s.args,{takesValue:l=>pd.test(l),style:"go"});if(oe(r,"T","test-action").some(l=>!/^(test|memcheck)$/i.test(l)))return;let[o,a]=[$(r,"test-dir"),$(r,"preset")],i=a&&$i(a,n.cwd,{...n.env,...t});return new jn(ud,{...s,flags:r,env:t,folder:o,report:i,hasHiddenFlags:!!a},n)}};function fd(e,t){let[,n,s]=/^ *Start +(\d+): (.*)/.exec(e)??[];n&&(t({event:"test",key:n,test:{suite:s,classname:s,name:s}}),
t({event:"began",key:n}));let[,r,o=""]=/^ *(?:\d+\/\d+ )?Test +#(\d+): (.*)/.exec(e)??[],a=/\*\*\*(Failed|Timeout|Exception)|Subprocess aborted/.test(o)?"failed":"passed";r&&t({event:"ended",key:r,status:a,message:"It failed, and --repeat ran it again."})}import{join as yf,resolve as ja}from"node:path";import{sep as Td}from"node:path";var an=["cover","covermode","coverpkg","coverprofile","gocoverdir"],Mn=["blockprofile","cpuprofile","memprofile","mutexprofile","outputdir","o"],Tr="asmflags blockprofile blockprofilerate buildmode compiler covermode coverpkg coverprofile cpuprofile gccgoflags gcflags installsuffix ldflags memprofile memprofilerate mod modfile mutexprofile mutexprofilefraction o outputdir pkgdir tags timeout toolexec vet skip".split(" "),Gi=[...Tr,..."C bench benchtime count cpu exec fuzz fuzzminimizetime fuzzti\
me gocoverdir list overlay p parallel".split(" "),..."pgo run shuffle trace".split(" ")],md="a artifacts asan benchmem buildvcs c cover failfast fullpath json linkshared modcacherw msan n race short trimpath v work x",Ii=new Set([...Gi,...md.split(" ")]);function ji(e,t){let n=[...e,"--"].findIndex(c=>/^(--|--?args)$/.test(c)),{items:s}=Rr(e.slice(0,n),c=>c.replace(/^test\./,""),t),r=Rr(e.slice(n),Di,t),o=[...s,...r.items],a=o.findIndex(({name:c=""})=>!Ii.has(c)),i=o.findIndex(({name:c},p)=>p>=a&&
c!==void 0);return{packages:(a<0?[]:o.splice(a,(i<0?o.length:i)-a)).flatMap(c=>c.words),flags:{items:o,rest:r.rest}}}function Di(e){return Ii.has(e)?`-${e}`:e.replace(/^test\./,"")}function Rr(e,t,n){let{items:s,rest:r}=M(e,{style:"go",takesValue:o=>Gi.includes(t(o))||!!n?.(o)});return{items:s.map(o=>({...o,name:o.name&&t(o.name)})),rest:r}}function at(e,t){let[n="",...s]=e,r=()=>s.splice(0,s[0]==="-C"?2:s[0]?.startsWith("-C=")?1:0),o=[n,...r()];if(!/^go(1\.[\w.]+|tip)?$/.test(Nn(n))||s.shift()!==
"test")return;let a={head:[...o,...r(),"test"],...ji(s,t)};return G(a.flags,"c","n","list","fuzz","h","help")?void 0:a}function Er(e,t){let n=Rr(t,Di);return G(n,"list","fuzz","h","help")?void 0:{head:e,compiled:!0,packages:[],flags:n}}async function De(e,t,n){let s=(i="")=>ji(i.split(/[\s'"]+/).filter(l=>l!=="--")).flags.items,r=e.compiled?"":await Pr(t,n),o=s(n.scriptLines).filter(({name:i=""})=>/^(v|bench|shuffle|coverprofile)$/.test(i)),a=[...s(r),...e.flags.items,...o];return{test:e,command:t,
context:n,goFlags:r,flags:{items:a,rest:[]}}}async function Pr({env:e},t){return(e.GOFLAGS??t.env?.GOFLAGS)||(await t.probe({argv:["go","env","GOFLAGS"],env:e})).stdout.trim()}import{isAbsolute as gd,relative as hd}from"node:path";var yd=/^(tags|mod|modfile|overlay|race|msan|asan)$/,Sd='{{if or .TestGoFiles .XTestGoFiles}}{{.ImportPath}}	{{.Dir}}	{{join .TestImports " "}} {{join .XTestImports " "}}	{{context.ReleaseTags}}	{{with .Module}}{{.GoMod}}{{end}}	{{.Name}}	{{index (or .XTestGoFiles .TestGoFiles) 0}}{{end}}',Ze="command-line-arguments",Mi=new WeakMap;function Me(e,t,n){let s=Mi.get(t)??kd(e,t,n);return Mi.set(t,s),s}async function Ui({test:e,command:t,context:n},s){return await Cr(e,t,n,["-deps","-test","-f","{{.D\
ir}}",s])??[]}async function Cr(e,{env:t},{probe:n},s){let r=[...e.head.slice(0,-1),"list","-e",...An(e.flags,yd),...s],{exit:o,stdout:a}=await n({argv:r,env:t});return D(o)?a.split(`
`).filter(Boolean):void 0}async function kd(e,t,n){if(e.compiled)return;let s=(await Cr(e,t,n,["-f",Sd,...e.packages]))?.flatMap(i=>{let[l="",c,p="",d="",u="",f="",h=""]=i.split("	"),y=/go(1\.\d+)\]/.exec(d)?.[1];return c?{path:l,name:f,dir:c,goMod:u,imports:p.split(" "),testFile:h,version:y}:[]}),r=s?.[0];if(r?.path!==Ze)return s;let[o=r.dir]=await Cr(e,t,n,["-find",r.dir])??[],a=gd(o)?Ie(hd(n.root,r.dir))||Ze:o;return[{...r,path:a,byFiles:!0}]}import{createReadStream as xd,readdirSync as bd}from"node:fs";import{join as wd,resolve as vd}from"node:path";function ln(e,t="_test.go"){return Le(()=>bd(e).filter(n=>n.endsWith(t)))??[]}function Ce(e,t){return ln(e,t).map(n=>W(wd(e,n))).join(`
`)}function Et(e){return[...e.matchAll(/^func ((?:Test|Example|Fuzz)[\p{L}\p{N}_]*)\(/gmu)].map(([,t=""])=>t).filter(t=>t!=="TestMain")}async function Or(e){let{paths:t}=await wt(["**/*_test.go"],e),n=t.flatMap(s=>Et(W(s)??""));return new Map([...T(n,s=>s)].map(([s,r])=>[s,r.length]))}function Wi(e){return/\.Fail(Now|ed)?\(\)|(!|= |if |&& |\|\| |return |, )[tb]\.Run\(/.test(e)}function Un(e){let t=e.indexOf(`
func TestMain(`),[n=""]=t<0?[]:e.slice(t+1).split(/^(?:\}|func (?!TestMain\())/m,1),s=n.indexOf(".Run()");return n.includes("VerifyTestMain")||s>=0&&/== ?0\b/.test(n.slice(s))}async function Rd(e,t){let n="";try{for await(let s of xd(e,{highWaterMark:1024*1024,encoding:"latin1"})){let r=t.exec(n+s);if(r)return r;n=s.slice(-1024)}}catch{}}async function et({argv:[e=""],env:t},n,s){let o=/[\\/]/.test(e)?vd(n.cwd,e):Jo(e,t.PATH??n.env.PATH);return o===void 0?void 0:Rd(o,s)}var Bi={2:"github.com/onsi/ginkgo/v2",1:"github.com/onsi/ginkgo"},Hi=new Set([...Tr,..."seed flake-attempts flakeAttempts sleep-on-failure poll-progress-after poll-progress-interval source-root grace-period output-interceptor-mode label-filter sem-ver-filter focus focus-file skip-file json-report gojson-report junit-report teamcity-report reportFile slow-spec-threshold slowSpecThreshold skip-package skipPackage compilers procs nodes after-run-hook afterSuiteHook output-dir repeat execution-trace".
split(" ")]),Ed=/^ginkgo([-_]v?\d[\w.]*)?$/,Pd=/^(watch|build|bootstrap|generate|labels|outline|unfocus|blur|version|help|nodot|convert|list-\w+)$/,Bn=["junit-report","json-report","gojson-report","teamcity-report","reportFile"],Jn=["repeat","until-it-fails","untilItFails"],Wn={items:[],rest:[]},Vi=e=>e==="report-dir"||e.startsWith("ginkgo.")&&Hi.has(e.slice(7)),Pt=e=>M(e,{style:"go",takesValue:Vi}),Hn=({items:e})=>e.some(({name:t})=>t?.startsWith("ginkgo.")),Ji=new WeakMap;function Vn(e,t){let n=async()=>Cd(
e,t)??await Fd(e,t)??await Ad(e,t)??Nd(e,t),s=Ji.get(e)??n();return Ji.set(e,s),s}function Cd({argv:e},{scriptLines:t,named:n}){if(t===void 0)return;let s=n==="ginkgo-v1"?1:2;return{form:Od(t),major:s,head:e,packages:[],flags:Wn,passed:Wn,script:t}}function Od(e){if(/\bgo\s+test\b/.test(e))return"go-test";let t=n=>!/^["']?-/.test(n)&&/ginkgo[\w.@}"'-]{0,50}$/i.test(n);return e.split(/\s+/).slice(0,-1).some(t)||!/\.test\b|\s--?ginkgo\./.test(e)?"cli":"binary"}async function Fd({argv:e,env:t},n){let{
head:s,program:r,args:o}=_n(e),a=[...o];if(!Ed.test(r)||Pd.test(a[0]??"")||a.some(d=>/^--?(h|help|version)$/.test(d)))return;let{stdout:i}=await n.probe({argv:[...s,"version"],env:t}),l=/^Ginkgo Version (\d[\d.]*)/m.exec(i)?.[1],c=a.splice(0,a[0]==="run"?1:0),p=M(a,{style:"go",takesValue:d=>Hi.has(d)});return{form:"cli",major:l?.startsWith("1.")?1:2,version:l,head:[...s,...c],packages:kt(p),flags:{...Ee(p),rest:[]},passed:Pt(p.rest.slice(1))}}function lt({imports:e},t){return e.some(n=>n===Bi[t]||
n===`${Bi[t]}/dsl/core`)}function Fr(e){return/github\.com\/onsi\/ginkgo\/v2 v(2[\d.]*)/.exec(W(e)??"")?.[1]}function cn(e,t){return e.localeCompare(t,"en",{numeric:!0})}async function Ad(e,t){let n=at(e.argv,Vi);if(!n)return;let s=await Me(n,e,t)??[],r=u=>s.length>0&&s.every(f=>lt(f,u)),o=s.some(u=>lt(u,2))&&!r(2),a=Hn(n.flags)||t.named?.startsWith("ginkgo")&&!o,i=Number($(n.flags,"count"))>1||H(n.flags,"json");if(!a&&(i||!(r(2)||r(1))))return;let l=r(1)||t.named==="ginkgo-v1"?1:2,c=s.map(({dir:u})=>u),
p=l===2&&s[0]?Fr(s[0].goMod):void 0,d=c.length!==1&&H((await De(n,e,t)).flags,"failfast");return{...n,form:"go-test",major:l,version:p,flags:Wn,passed:n.flags,dirs:c,stopsPackages:d}}async function Nd(e,t){let[n="",...s]=e.argv,r=Pt(s);if(!/\.test(\.exe)?$/.test(n)&&!Hn(r)&&!t.named?.startsWith("ginkgo")||G(r,"h","help","test.list"))return;let o=await et(e,t,/github\.com\/onsi\/ginkgo(\/v2)?\.RunSpecs/);return o&&{form:"binary",major:o[1]?2:1,head:[n],packages:[],flags:Wn,passed:r}}function pn({
form:e,head:t,packages:n,flags:s,passed:r},o){let a=ye(r);if(e!=="cli")return[...t,...n,...o.map(l=>`-ginkgo.${l}`),...a];let i=[...o.map(l=>`--${l}`),...ye(s)];return[...t,...i,...n,...a.length>0?["--",...a]:[]]}function Ue(e,...t){let n=t.flatMap(s=>[`ginkgo.${s}`,`test.${s}`]);return{...e,flags:ie(e.flags,...t),passed:ie(e.passed,...n,...e.form==="go-test"?t:[])}}function fe({flags:e,passed:t,script:n},...s){return new RegExp(`(?:[\\s"'=(]--?|-ginkgo\\.)(?:${s.join("|")})[= ]['"]?([^\\s'"]+)`).
exec(n??"")?.[1]??$(t,...s.map(a=>`ginkgo.${a}`))??$(e,...s)}function Kn(e){let t=Number(fe(e,"procs","nodes")??1),n=H(e.flags,"p")||/\s--?p\b/.test(e.script??"")||!(t<=1);return{seed:fe(e,"seed")?.match(/^-?\d+$/)?.[0],seedFlag:"--seed=N",parallel:n}}function Ar(e,t){let n=t?[]:["randomize-suites","randomizeSuites"];return{...e,flags:ie(e.flags,...Jn,...n,"p","procs","nodes")}}function zn(e,t){return e===t||e.startsWith(t+Td)?`.${e.slice(t.length)}`:e}function Ct(e,t){let n=T(e,r=>r.id);if(n.size===e.length)return e;let s=new Set;for(let r of n.values()){let o=r.length>1?t(r):void 0;if(!o)continue;let a=r.find(w)??r[0];for(let i of r)i===a?i.attempts=o:s.add(i)}return e.filter(r=>!s.has(r))}function ct(e){return e.flatMap(t=>t.attempts)}function Ki(e){return e.slice(0,-1).every(w)}function Ot(e,t,n){let s=e.filter(w);if(s.length===0)return;let r=new Set(s.map(a=>a.id)),o=e.filter(a=>q(a)==="passed"&&r.delete(a.id)).map(a=>`"${a.name}"`);o.length!==
0&&t.notices.push(`${t.name} lists ${Ye(o)} as both failed and passed. Two tests can share a name, so the failure stands. ${n}`)}var _d=/^.+\.go:\d+\n([\s\S]*?)\n(.+\.go):(\d+)(?:\n\nPanic: (.*)|$)/;function $d({results:e=[]}){return e.some(t=>/^(Failure|Panic|Timeout)$/.test(t.attributes.type??"")&&/^.+\.go:\d+\n/.test(t.text))}var Yn={runners:["ginkgo-v1"],byShape:!0,wrote:e=>e.cases.some($d),read(e,t){let n=t.drafts(e);for(let i of n)Ld(i,t);let s=[];for(let i of n){let l=s.at(-1);l?.id===i.id&&!i.hook&&w(l)?s[s.length-1]={...l,attempts:[...l.attempts,...i.attempts]}:s.push(i)}let r=s.filter(i=>!i.hook&&w(i)).length,a=Number(
e.attributes.failures??(t.runner?.startsWith("ginkgo")?r:void 0))===r?s:n;return Ot(a,t,"The suite's header does not count them as retries; give each spec a name of its own."),a}};function Ld(e,t){(e.name==="BeforeSuite"||e.name==="AfterSuite")&&(e.hook=!0);let[n]=e.attempts;n?.status==="skipped"&&n.message&&(n.deliberate=!0);let s=z(e),[,r,o,a,i]=_d.exec(s?.detail??"")??[];s&&r&&(s.message=ge(i??r)),t.locate(e,o,a)}var Xn="Suite skipped in BeforeSuite",Qn="Interrupted by hang-timeout",Gd=/^(skipped)?$|^(skipped - )?(Spec skipped because (an earlier spec|a BeforeAll node)|Interrupted by |A suite timeout)/,Id=1500,we=e=>e.attributes.package||e.name,me=({properties:e})=>e.SpecialSuiteFailureReason??"";function Zn(e,t){return me(t)===Xn&&t.properties.SuiteSucceeded==="true"||!Gd.test(e)}function zi({properties:e}){let{FocusStrings:t,SkipStrings:n,Focus:s=t?.replaceAll(",","|"),FailOnEmpty:r}=e;return{focus:s||
void 0,skip:n||void 0,nonEmpty:r==="true"||void 0}}function qn(e,t){let n=me(e),s=/timeout/i.test(n)?"time-out":n.startsWith("Suite did not run")?"earlier-suite":"interrupt";return{kind:"incomplete-run",code:"suite-unfinished",subject:Yi(e),by:s,report:t,quote:n}}function Yi({name:e,attributes:t}){return["The suite",e&&`"${e}"`,t.package&&`in ${t.package}`].filter(Boolean).join(" ")}function es(e,t,n){let{SuiteHasProgrammaticFocus:s,DryRun:r,SuiteSucceeded:o}=e.properties,a={subject:Yi(e),report:n},
i=[];if(s==="true"&&i.push({kind:"incomplete-run",code:"focus",...a}),r==="true"&&i.push({kind:"no-tests",code:"dry-run",...a}),o!=="false")return i;let l=me(e).split(",").filter(u=>u!==Xn),c=l.join(),p=xt(I(c).trim(),Id)||void 0,d=t.some(w);if(c.startsWith("Failed to compile"))i.push({kind:"build-error",code:"not-built",...a,quote:p});else if(c.startsWith("Suite did not run"))i.push(qn(e,n));else if(c!==""&&l.every(u=>/Interrupted by|Timeout Elapsed/.test(u))){let u=t.some(f=>q(f)==="skipped"&&
!f.attempts.at(-1)?.deliberate);(!d||u)&&i.push(qn(e,n))}else c.includes("--fail-on-empty")?i.push({kind:"no-tests",code:"nothing-selected",...a,quote:p}):(c||!d)&&i.push({kind:"unexplained-exit",code:"outside-tests",...a,quote:p});return i}var _r=/^In \[[^\]\n]{0,100}\] at: (.{1,1000}?):(\d+)(?: @ .{0,100})?$/m,dn="Failure recorded during attempt ",jd="There were additional failures detected after the initial failure. These are visible in the timeline",Dd="/",ns=({FileName:e,LineNumber:t,CustomMessage:n})=>n??`${e}:${t}`,qi=e=>e.replace(/^(?=.)/gm,"  "),$r=(...e)=>e.filter(Boolean).join(`

`),ts=({TimelineLocation:e})=>`@ ${e?.Time}`,Nr=e=>e.replace(/\{\{(?:\/|[a-z-]{3,12})\}\}/g,"");function Xi({State:e,AdditionalFailures:t},n){return n.TimelineLocation?$r(Lr(e,n),t&&jd):`${ns(n.Location)}
${n.Location.FullStackTrace??""}`}function Lr(e,t){let{Message:n,FailureNodeType:s,Location:r,ForwardedPanic:o,ProgressReport:a,AdditionalFailure:i}=t;return $r(`[${e.toUpperCase()}] ${n.replace(/\n$/,"")}
In [${s}] at: ${ns(r)} ${ts(t)}`,o,o&&`Full Stack Trace
${qi(r.FullStackTrace??"")}`,a&&Qi(a),i&&Lr(i.State,i.Failure))}function Qi({Message:e,CurrentStepText:t,AdditionalReports:n,Goroutines:s}){let r=(s??[]).map(({ID:a,State:i,Stack:l})=>{let c=(l??[]).map(p=>`  ${p.Function}
    ${p.Filename}:${p.Line}`);return[`goroutine ${a} [${i}]`,...c].join(`
`)}),o=t&&`At [By Step] ${t}`;return $r(Nr(e??""),o,...(n??[]).map(Nr),...r)}function Md(e){let{SpecEventType:t,NodeType:n,Message:s="",Duration:r=0,Attempt:o}=e,a=`${s} - ${ns(e.CodeLocation)} ${ts(e)}`,i=`(${Math.round(r/1e6)/1e3}s)`;return{By:`STEP: ${a}`,"By (End)":`END STEP: ${a} ${i}`,Node:`> Enter [${n}] ${a}`,"Node (End)":`< Exit [${n}] ${a} ${i}`,Repeat:`
Attempt #${o} Passed.  Repeating \u21BA ${ts(e)}
`,Retry:`
Attempt #${o} Failed.  Retrying \u21BA ${ts(e)}
`}[t]??a}function Zi(e){let{State:t,Failure:n,SpecEvents:s=[],ReportEntries:r=[],ProgressReports:o=[],AdditionalFailures:a=[]}=e,i=({TimelineLocation:f},h)=>({Offset:0,Order:0,...f,text:h}),l=[...a,...n?.TimelineLocation?[{State:t,Failure:n}]:[]],c=[...s.filter(f=>f.CodeLocation.FileName!==Dd).map(f=>i(f,Md(f))),...l.map(({State:f,Failure:h})=>i(h,`${Lr(f,h)}
`)),...o.map(f=>i(f,Qi(f))),...r.map(f=>{let h=qi(Nr(f.Value.Representation));return i(f,`${f.Name} - ${ns(f.Location)} @ ${f.Time}${h&&`
${h}`}`)})].sort((f,h)=>f.Order-h.Order),p=Buffer.from(e.CapturedGinkgoWriterOutput??""),d=[],u=0;for(let{Offset:f,text:h}of c)d.push(p.toString("utf8",u,f).replace(/(?<=[^\n])$/,`
`),`${h}
`),u=Math.max(u,f);return d.join("")+p.toString("utf8",u)}function ss(e,t){let n=I(e).replace(/^.*\n?/,""),s=_r.exec(n),r=n.slice(0,s?.index).trim(),[o,a]=s?n.slice(s.index+s[0].length).split(`
Full Stack Trace`,2):[],i=r==="Test Panicked"&&a!==void 0?o?.trim():void 0,l=[r,s?.[0],i].filter(Boolean).join(`
`);return{message:ge(i??r)||`Attempt #${t} failed.`,...l&&{detail:l}}}var Ud=/^\[((Synchronized|Report)?(Before|After)Suite|DeferCleanup( \(Suite\))?|CleanupAfterSuite)\]/,ea=".  Retrying",Wd=/^Attempt #(\d+) Failed\. {2}Retrying/,Bd=16*1024,Jd={status:"skipped",seconds:0,message:"dry run",due:!0},ta={runners:["ginkgo"],wrote:({properties:e,cases:t})=>"SuiteSucceeded"in e||t.slice(0,100).some(({attributes:{name:n,status:s}})=>s!==void 0&&n?.startsWith("[It] ")),read(e,t){let{cases:n,attributes:s,properties:r}=e;if(!n.some(i=>i.attributes.name?.startsWith("[It] "))&&
!("SuiteSucceeded"in r)&&!("package"in s))return Yn.read(e,t);let a=n.map(i=>Hd(i,e,t));return t.problems.push(...es(e,a,t.name)),a}};function Hd(e,t,n){let s=n.draft(e,t);s.id=n.id(s.classname||t.name,s.name.replace(/^\[It\] /,"")),s.group=t.attributes.package||s.group,(Ud.test(s.name)||s.name==="")&&(s.hook=!0,s.cause=L(s));let[r]=s.attempts;if(!r||s.attempts.length>1)return s;let{status:o}=e.attributes;if(r.status==="failed"?(r.message=r.message.replace(/^\[(FAILED|PANICKED|TIMEDOUT|INTERRUPTED|ABORTED)\] /,
""),o==="aborted"&&(s.selector={aborted:!0})):r.status==="skipped"?Zn(r.message,t)&&(r.deliberate=!0):t.properties.DryRun==="true"&&(s.attempts=[Jd]),Vd(s,r,e,n),z(s)){let[,a,i]=_r.exec(J(s))??[];n.locate(s,a,i)}return s}function Vd(e,t,{output:n=[]},{file:s}){let r=n.findLast(({start:p,end:d})=>s.find(ea,p,d)!==void 0);if(!r)return;let o=[],a=!/^\s*<!\[CDATA\[/.test(s.raw(r.start,r.start+100)),i=r.start,l=p=>a?{...r,start:i,end:p}:r;for(let p of[...s.findAll(ea,r.start,r.end)]){let d=Math.max(i,
p-100),u=d+s.raw(d,p).lastIndexOf("Attempt #");if(u<d)continue;let f=Wd.exec(I(s.text(u,u+100)))?.[1];if(Number(f)!==o.length+1)continue;let h=l(u),y=s.find(dn,i,u),g=y===void 0?"":s.text(y,Math.min(u,y+Bd)),S={status:"failed",seconds:0,...ss(g,o.length+1)};on(S,[h],s),o.push(S),i=u}if(o.length===0)return;let c=n.map(p=>p===r?l(r.end):p);on(t,c,s),e.attempts=[...o,t]}import{mkdir as Ju}from"node:fs/promises";import{basename as Hu,join as Vr}from"node:path";var rs={echo:!0,message:"A subtest failed."},Kd=/^[ \t]*(=== (RUN|PAUSE|CONT|NAME) .*|--- (FAIL|PASS|SKIP): .*|FAIL(\t.*)?|exit status \d+)$/gm,zd=/^(panic|fatal error): .*/m,Yd=/WARNING: DATA RACE|race detected (during|outside)/,qd=/^[ \t]+(\S+_test\.go):(\d+)/m,Xd=/^\W*(clean|tear(ing)? ?down|deleting|removing|stopping|shutting)(?!.*(err|fail))/i;function Ft(e,t){let n=zd.exec(e),s=Qo(e),r=s.find(({text:d})=>d.includes("Error Trace:"))??s.findLast(({file:d,text:u})=>d!=="testing.go"&&!Xd.test(
u))??s.at(-1),a=t&&(Yd.test(e)||!de(e))?"race detected during execution of test":n?.[0]??r?.text??At(e),i=ge((Qd(a)??a).replace(/\n[ \t]+/g,`
`)),l=n&&qd.exec(e.slice(n.index)),{file:c,line:p}=l?{file:l[1],line:l[2]}:r??{};return c&&c!=="testing.go"?{message:i,file:c,line:Number(p)}:{message:i}}function Qd(e){let t=e.includes("Error Trace:")?/\sError:[ \t]/.exec(e):null;return t?e.slice(t.index+t[0].length).split(/\n[ \t]*(?:Test|Messages):/,1)[0]:void 0}function At(e){return e.replace(Kd,"").trim()}function os(e,t,n){return/[\\/]/.test(e)?n.place(e):n.byTail(`${t}/${e}`,1)??e}function Q(e){return e.split("/",1)[0]??e}function Oe(e){return e.includes("/")?[...e.matchAll(/\//g)].map(({index:t})=>e.slice(0,t)):[]}function We({name:e,containers:t}){return t??Oe(e)}function is({attempts:e}){return e.some(({status:t,echo:n})=>t==="failed"&&!n)}function Nt(e,t){let n=[{status:"skipped",seconds:0,message:""}];return{id:t?`${t}::${e}`:e,suite:t??"",classname:t??"",name:e,group:t,attempts:n}}function ae({name:e}){return e.startsWith("Benchmark")}var Fe="WARNING: DATA RACE",Ir={pass:"passed",fail:"failed",skip:"skipped"},Zd=/^(start|run|pause|cont|pass|fail|skip|output)$/,na=1024*1024,eu=16*1024,sa=/^FAIL\t(\S+) \[(?:build|setup) failed\]/,ra=/^Running Suite: |^\[\d+\] .{0,300} - \d+\/\d+ specs/,_t=class{constructor(t,n){this.keepPassed=t;this.printer=n}keepPassed;printer;packages=[];#e=new Map;#t=new Map;read(t,n){let s=ru(t);if(s)return this.add(s,n)??(this.printer?void 0:t);let r=sa.exec(t)?.[1];return r&&this.packages.push({path:r,tests:[],
output:t,status:"failed",buildError:""}),t}add(t,n){let s=this.#e.get(t.Package??""),r=this.#s(t);return n&&r?tu(t,r,s?.run.tests.at(-2),n):n&&s?.run.status&&nu(s.run,n),this.printer?.print(t,r)}#s(t){if(t.ImportPath!==void 0){this.#t.set(t.ImportPath,as(this.#t.get(t.ImportPath)??"",t.Output));return}let n=t.Package??"",s=this.#e.get(n);(!s||t.Action==="start")&&(s={run:{path:n,tests:[],output:""},tests:new Map},this.#e.set(n,s),this.packages.push(s.run));let{run:r,tests:o}=s;t.Output?.trimEnd().
endsWith(Fe)&&(r.raced=!0);let a=o.get(t.Test??"");if(!t.Test||a&&su(t,a,n)){this.#r(t,r);return}if(!a||t.Action==="run"){let i=Oe(t.Test).filter(l=>o.get(l)?.paused===!1&&!o.get(l)?.status);a={name:t.Test,parents:i,seconds:0,output:"",paused:!1,startedAt:Gr(t)},o.set(a.name,a),r.tests.push(a)}return this.#n(t,a),a}#n(t,n){let{Action:s,Output:r=""}=t;n.output=as(n.output,r),s==="pause"&&(n.paused=!0),s==="cont"&&Object.assign(n,{paused:!1,startedAt:Gr(t)}),ra.test(r)&&(n.ranSuite=!0);let[,o,a]=/^( +)--- [A-Z]+: (\S+) /.
exec(r)??[];o&&a===n.name&&(n.parents=n.parents.slice(0,o.length/4));let i=Ir[s];i&&Object.assign(n,{status:i,seconds:t.Elapsed??0}),i==="passed"&&!this.keepPassed&&(n.output="")}#r(t,n){let{Action:s,Output:r="",FailedBuild:o}=t,a=Ir[s];a&&(Object.assign(n,{status:a,endedAt:Gr(t)}),o&&(n.buildError=this.#t.get(o)??""),this.#e.delete(n.path)),n.output=as(n.output,r),sa.test(r)&&(n.buildError=""),n.afterTests!==void 0?n.afterTests=as(n.afterTests,r):/^(PASS|FAIL)\r?\n$/.test(r)&&(n.afterTests="")}};
function tu(e,t,n,s){let{Action:r,Package:o="",Output:a=""}=e,{name:i,status:l,seconds:c,startedAt:p,parents:d}=t,[u,f]=[`${o} ${i}`,d.at(-1)];if(r==="run"&&(s({event:"test",key:u,test:{suite:o,classname:o,name:i,group:o,containers:d}}),f&&s({event:"began",key:`${o} ${f}`,holds:"reported"}),f&&n?.parents.at(-1)===f&&s({event:"paused",key:`${o} ${n.name}`})),(r==="run"||r==="cont")&&s({event:"began",key:u,at:p}),(ra.test(a)||r==="run"&&ae(t))&&s({event:"began",key:u,holds:"unreported"}),r==="paus\
e"&&s({event:"paused",key:u}),l&&Ir[r]){let h=l==="failed"?Ft(K(t.output,eu),void 0).message:void 0;s({event:"ended",key:u,status:l,seconds:c,message:h})}}function nu({path:e,tests:t,output:n},s){if(![n,...t.map(r=>r.output)].some(r=>/^signal: (interrupt|terminated)/m.test(r)))for(let{name:r,status:o}of t)o||s({event:"ended",key:`${e} ${r}`,status:"skipped",deliberate:!1})}function su({Action:e},{output:t,status:n},s){if(e!=="pass"&&e!=="fail")return!1;let r=t.startsWith("=== RUN")&&!t.includes(
`--- ${e.toUpperCase()}: `);return n===void 0&&(r||e==="pass"&&jr(t).startsWith(`ok  	${s}	`))}function ru(e){let t=e.startsWith("{")?yt(e):void 0;if(typeof t?.Action=="string")return typeof(t.Package??t.ImportPath)=="string"||Zd.test(t.Action)?t:void 0}function Gr({Time:e=""}){return Date.parse(e)+ +`0.${/\.\d{3}(\d+)/.exec(e)?.[1]??0}`||void 0}function jr(e){return e.slice(e.lastIndexOf(`
`,e.length-2)+1)}function as(e,t=""){return e.length>2*na?K(e,na)+t:e+t}var $t={code:"stopped",cause:"the run was stopped"},ke=/^(panic|fatal error): /m,aa=/^panic: test timed out.*\n(?:\trunning tests:\n((?:\t\t.*\n)+))?/m,ou=/in goroutine after (\S+) has completed|^created by \S*?\.(Test\w*)/m,iu=/^SIGQUIT: quit$/m,la=/^panic: .*\[recovered/m;function ca(e,t=[]){if(e.buildError!==void 0)return{...e,tests:[]};let n=e.tests.every(h=>h.status||ae(h));if(e.afterTests!==void 0||(e.status==="passed"||e.status==="skipped")&&n)return ia({...e,tests:e.tests.filter(h=>h.status||
ae(h))});let s=e.tests.map(h=>au(h,e,t)),r=s.filter(h=>h.hang),o=s.findLast(h=>h.status!=="passed"&&ke.test(h.output)),a=o?.output??e.output,i=r.length===0&&ke.test(a)?a.slice(a.search(ke)):"",l=r.length===0&&e.status?lu(s,o,i):[];o&&l.length>0&&(o.output=a.slice(0,-i.length));for(let h of l)h.output+=i||`The test process exited during this test.
`;let c=[...r,...l,...s.filter(h=>h.status==="failed")];for(let h of s.filter(({status:y})=>!y))c.some(y=>y===h||y.parents.includes(h.name))?(h.status="failed",h.seconds=e.endedAt&&h.startedAt?(e.endedAt-h.startedAt)/1e3:0):Object.assign(h,{status:"skipped",output:"",victim:!0});let[,p,d=p]=ou.exec(i.split(/\n\ngoroutine /,2).join(`
`))??[],u=e.tests.some(h=>h.status&&h.name===d)&&!la.test(i),f=r.length>0?vt:e.status?Dr(i):$t;return ia({...e,tests:s,lateCrash:u,cut:f})}function au(e,{path:t,suite:n=t},s){let r=s.filter(a=>a.test.group===n);if(r.length===0)return{...e};let o=e.status?void 0:r.find(a=>a.test.name===e.name);return{...e,hang:o,output:e.output.split(iu,1)[0]??""}}function lu(e,t,n){if(t&&la.test(n)){let r=e.filter(a=>a.status==="failed"&&a.parents.includes(t.name));return[!/^created by testing\.\(\*T\)\.Run in goroutine 1$/m.
test(n)&&oa(r).at(-1)||t]}let s=aa.exec(n)?.[1]?.match(/(?<=^\t\t)\S+/gm);return oa(e.filter(r=>!r.status&&(s?s.includes(r.name):!r.paused)))}function oa(e){let t=new Set(e.flatMap(n=>n.parents));return e.filter(n=>!t.has(n.name))}function Dr(e){return aa.test(e)?{code:"time-out",cause:"go test ran out of time"}:{code:"crash",cause:ke.test(e)?"a panic ended the test process":"the test process exited early"}}function ia(e){let t=e.tests.filter(o=>o.status==="failed"),n=e.raced&&!t.some(({output:o})=>de(
o));if(e.status!=="failed"||t.length>0&&!n&&!ke.test(e.afterTests??""))return e;if(e.tests.length===0&&ke.test(e.output)&&/\.init(\.\w{1,50}){0,9}\(\)$/m.test(e.output))return{...e,buildError:e.output};let s=n&&!e.output.includes(Fe)?`${Fe}
${e.output}`:e.output,r={name:"TestMain",parents:[],status:"failed",seconds:0,output:s,paused:!1};return{...e,tests:[...e.tests,r]}}var un={code:"fail-fast",cause:"-failfast stopped the run"};function pa(e){let t=e.filter(w).flatMap(s=>s.attempts.flatMap(r=>[r.message,r.detail])).join(`
`);return ke.test(t)&&/^goroutine \d/m.test(t)||/^No test result found$/m.test(t)?Dr(t):void 0}function da({group:e,cases:t,cut:n,byName:s,benchmarks:r,rerun:o,stepwise:a}){let i=t.filter(o?U:w),l=i.filter(y=>y.hook);if(l.length>0&&l.length===i.length)return!n&&t.some(g=>!g.hook)?[]:[{group:e,code:"set-up",cause:"TestMain failed first",waitsFor:l}];let c=[],p=t.filter(y=>!X(y));n&&p.length>0&&c.push({group:e,...n,tests:p}),n&&!s&&c.push({group:e,...n});let d=new Set(i.flatMap(We)),u=i.filter(y=>!y.
hook&&!d.has(y.name)),f=cu(t);for(let y of u){let g={group:e,code:"unseen",waitsFor:[y],suspected:!0},S=y.name.includes("/");S&&n?c.push({group:e,...n,waitsFor:[y]}):y.retryScope?c.push({...g,cause:"TestMain makes its own check only when every test has passed"}):S&&(o||a||f(y))&&c.push({...g,cause:`${Q(y.name)} may have ended when its subtest failed`})}let h=u.filter(y=>!ae(y));return r&&h.length>0&&c.push({group:e,code:"after-tests",cause:"go test starts no benchmark once a test has failed",waitsFor:h}),
c}function cu(e){let t=new Map(e.map(s=>[We(s).at(-1),s.name])),n=new Set(e.filter(is).map(s=>s.name));return s=>{let r=[...We(s),s.name];return We(s).some((o,a)=>n.has(o)||t.get(o)===r[a+1])}}function ua(e,t,n){let s={code:"fail-fast",cause:"-failfast may have stopped the run",suspected:!0},r=new Set(t.flatMap(a=>a.waitsFor??[])),o=e.filter(a=>w(a)&&a.name.includes("/")&&!a.attempts.at(-1)?.echo&&!r.has(a)).map(a=>({...s,group:a.group,waitsFor:[a]}));return n?o:[...o,s]}function fa(e,t,n,s){let r=new Set(
n.filter(_).map(({group:i,name:l})=>`${i} ${l}`)),o=new Set(n.filter(w).map(i=>i.group)),a=e.filter(i=>i.name.includes("/")&&U(i)&&!r.has(`${i.group} ${Q(i.name)}`)).filter(({group:i=""})=>o.has(i)||!s.has(i));return[...t.filter(i=>!s.has(i)).map(i=>({...$t,group:i})),...a.map(i=>({...$t,group:i.group,waitsFor:[i]}))]}import{mkdir as ya,writeFile as Mr}from"node:fs/promises";import{join as Lt}from"node:path";var ma=`// Gives a suite's process the arguments that Flakegate has for it. On the command line, other packages would refuse
// them, Go would cache no result, and all of a suite's processes would get the same.
package suite_test

import (
	flakegatejson "encoding/json"
	flakegateos "os"
	flakegatestrconv "strconv"
	flakegatestrings "strings"
)

var flakegateFolder = flakegateos.Getenv("FLAKEGATE_GINKGO_EVENTS")
var flakegatePid = flakegatestrconv.Itoa(flakegateos.Getpid())

func init() {
	flakegateos.Unsetenv("FLAKEGATE_GINKGO_EVENTS")
	// What the suite builds in its turn must not depend on our files.
	if flags, found := flakegateos.LookupEnv("FLAKEGATE_GINKGO_GOFLAGS"); found {
		flakegateos.Unsetenv("FLAKEGATE_GINKGO_GOFLAGS")
		flakegateos.Setenv("GOFLAGS", flags)
		if flags == "" {
			flakegateos.Unsetenv("GOFLAGS")
		}
	}
	var byPackage map[string]struct{ Before, After []string }
	if text, err := flakegateos.ReadFile(flakegateFolder + "/arguments"); err == nil && flakegateFolder != "" {
		flakegatejson.Unmarshal([]byte(flakegatestrings.ReplaceAll(string(text), "FLAKEGATE_PID", flakegatePid)), &byPackage)
	}
	ours, given := byPackage["IMPORT_PATH"], flakegateos.Args
	flakegateos.Args = append(append(append(given[:1:1], ours.Before...), given[1:]...), ours.After...)
}
`;var ga=`// Tells Flakegate when each spec begins and ends. It joins the build of a suite's tests through \`go build -overlay\`.
// A panic or a failure here would fail the spec, so errors are ignored.
package suite_test

import (
	flakegatecontext "context"
	flakegatejson "encoding/json"
	flakegateio "io"
	flakegateos "os"
	flakegatereflect "reflect"
	flakegateregexp "regexp"
	flakegatestrconv "strconv"
	flakegatestrings "strings"
	flakegatesync "sync"
	flakegatetime "time"
	flakegateunsafe "unsafe"

	flakegateginkgo "github.com/onsi/ginkgo/v2"
	flakegateformatter "github.com/onsi/ginkgo/v2/formatter"
	flakegatereporters "github.com/onsi/ginkgo/v2/reporters"
)

// The imports have names of their own, since the suite's tests share this package and may declare \`json\`.
// A file filter matches a spec by any of its nodes, so ours get a place that only a filter for every file matches.
//
//line /:100000
func init() {
	// With these flags Ginkgo would print our nodes, and without their place.
	showsNodes := flakegateregexp.MustCompile(\`-ginkgo\\.(show-node-events|progress)\\b\`)
	if flakegateFolder == "" || showsNodes.MatchString(flakegatestrings.Join(flakegateos.Args, " ")) {
		return
	}

	live := &flakegateLive{path: flakegateFolder + "/" + flakegatePid + ".jsonl"}
	live.folder, _ = flakegateos.Getwd()
	// A container's body runs as the suite starts, and one without specs shows nowhere.
	flakegateginkgo.Describe("", func() {
		live.began(flakegateginkgo.SpecReport{}, "[BeforeSuite]")
	})
	// Before 2.5 a spec has no timeline, so nodes leave no trace.
	if _, hasTimeline := flakegatereflect.TypeOf(flakegateginkgo.SpecReport{}).FieldByName("SpecEvents"); !hasTimeline {
		flakegateginkgo.ReportBeforeEach(live.willRun)
		flakegateginkgo.ReportAfterEach(live.didRun)
		return
	}
	flakegateginkgo.BeforeEach(live.join)
	flakegateformatter.ColorableStdOut = &flakegateConsole{out: flakegateformatter.ColorableStdOut}
}

// Leaves out the lines that -vv prints for our node. Ginkgo writes a line, and then its newline.
type flakegateConsole struct {
	out       flakegateio.Writer
	inOurLine bool
}

func (console *flakegateConsole) Write(bytes []byte) (int, error) {
	text := string(bytes)
	endsOurLine := console.inOurLine && text == "\\n"
	console.inOurLine = flakegatestrings.Contains(text, " TOP-LEVEL ") && flakegatestrings.Contains(text, "- /:100")
	if console.inOurLine || endsOurLine {
		return len(bytes), nil
	}
	return console.out.Write(bytes)
}

type flakegateObject = map[string]interface{}

type flakegateLive struct {
	path, folder, description string
	// A process runs one spec at a time. This is its key, or empty.
	running string
	count   int
}

func (live *flakegateLive) tell(event flakegateObject) {
	event["key"] = live.running
	if file, err := flakegateos.OpenFile(live.path, flakegateos.O_APPEND|flakegateos.O_CREATE|flakegateos.O_WRONLY, 0644); err == nil {
		flakegatejson.NewEncoder(file).Encode(event)
		file.Close()
	}
}

// Ends the suite's set-up, whose result only Ginkgo knows.
func (live *flakegateLive) pause() {
	if live.running != "" {
		live.tell(flakegateObject{"event": "paused"})
	}
	live.running = ""
}

func (live *flakegateLive) began(spec flakegateginkgo.SpecReport, name string) {
	live.pause()
	live.count++
	live.running = flakegatestrconv.Itoa(live.count)
	test := flakegateObject{"name": name, "suite": live.description, "classname": live.description, "group": live.folder}
	began := flakegateObject{"event": "began", "at": flakegatetime.Now().UnixNano() / 1e6, "pid": flakegateos.Getpid()}
	if flakegatestrings.HasPrefix(name, "[It] ") {
		test["idName"], test["selector"] = name[len("[It] "):], flakegateObject{"text": spec.FullText()}
	} else {
		// In a parallel run, a suite's hook may be waiting for the specs of other processes.
		test["hook"], began["holds"] = true, "reported"
	}
	live.tell(flakegateObject{"event": "test", "test": test})
	live.tell(began)
}

func (live *flakegateLive) willRun(spec flakegateginkgo.SpecReport) {
	// A spec that is not to run has its state already.
	if spec.State != 0 {
		return
	}
	name := flakegatestrings.TrimSpace("[" + spec.LeafNodeType.String() + "] " + spec.FullText())
	if labels := spec.Labels(); len(labels) > 0 {
		name += " [" + flakegatestrings.Join(labels, ", ") + "]"
	}
	live.began(spec, name)
}

func (live *flakegateLive) didRun(spec flakegateginkgo.SpecReport) {
	// A spec that a signal cut short is still to be named as running.
	if flakegatestrings.HasPrefix(spec.Failure.Message, "Interrupted by User") {
		live.running = ""
	}
	if live.running == "" || spec.NumAttempts == 0 {
		live.pause()
		return
	}
	status := spec.State.String()
	if spec.Failed() {
		status = "failed"
	}
	live.tell(flakegateObject{"event": "ended", "status": status, "seconds": spec.RunTime.Seconds(), "message": spec.Failure.Message})
	live.running = ""
}

// Every node adds lines to a spec's timeline, in the user's own reports too. Only the suite's reporter hears of a spec
// without being a node, and can take those lines out again. Ginkgo has no API to add one, but a context holds its suite.
func (live *flakegateLive) join(context flakegatecontext.Context) {
	defer func() {
		if recover() != nil {
			live.pause()
		}
	}()
	suite := flakegatereflect.ValueOf(context).Elem().FieldByName("suite").Elem()
	field := func(name string) interface{} {
		value := suite.FieldByName(name)
		return flakegatereflect.NewAt(value.Type(), flakegateunsafe.Pointer(value.UnsafeAddr())).Interface()
	}
	reporter := field("reporter").(*flakegatereporters.Reporter)
	if _, hasJoined := (*reporter).(flakegateReporter); hasJoined {
		return
	}
	ours := flakegateReporter{*reporter, live, field("currentSpecReport").(*flakegateginkgo.SpecReport), *field("selectiveLock").(**flakegatesync.Mutex)}
	report := field("report").(*flakegateginkgo.Report)
	live.description, live.folder = report.SuiteDescription, report.SuitePath
	live.willRun(flakegateginkgo.CurrentSpecReport())
	*reporter = ours
}

type flakegateReporter struct {
	flakegatereporters.Reporter
	live    *flakegateLive
	current *flakegateginkgo.SpecReport
	lock    *flakegatesync.Mutex
}

func (ours flakegateReporter) WillRun(spec flakegateginkgo.SpecReport) {
	ours.live.willRun(spec)
	ours.Reporter.WillRun(spec)
}

func (ours flakegateReporter) DidRun(flakegateginkgo.SpecReport) {
	ours.removeOurNode()
	ours.live.didRun(*ours.current)
	ours.Reporter.DidRun(*ours.current)
}

// By reflection, since this file must compile with versions that have no timeline.
func (ours flakegateReporter) removeOurNode() {
	ours.lock.Lock()
	defer ours.lock.Unlock()
	defer func() { _ = recover() }()
	events := flakegatereflect.ValueOf(ours.current).Elem().FieldByName("SpecEvents")
	kept := flakegatereflect.Zero(events.Type())
	for index := 0; index < events.Len(); index++ {
		if event := events.Index(index); event.FieldByName("CodeLocation").FieldByName("FileName").String() != "/" {
			kept = flakegatereflect.Append(kept, event)
		}
	}
	events.Set(kept)
}
`;var ls="FLAKEGATE_PID",uu=/\b(ShowNodeEvents|EmitSpecProgress)\b/,fu=/^\t\w+ ".*"$/gm;async function Wr(e,t,n){if(t.some(o=>/(^|[\s"'])--?overlay\b/.test(o)))return[];let s={};for(let[o,a]of e.filter(i=>ha(i,"1.20")&&!i.dir.includes("@v")).entries()){let i=lt(a,2)&&!uu.test(Ce(a.dir));if(!i&&!a.added)continue;let l=ha(a,"1.24")&&!a.byFiles,c=Lt(a.dir,l?"flakegate_live_test.go":a.testFile),p=l?`package ${a.name}_test
`:W(c),d=[ma.replace("IMPORT_PATH",a.path),...i?[ga]:[]];p!==void 0&&(s[c]=Lt(n,`${o}_test.go`),await Mr(s[c],mu(p,d)))}if(Object.keys(s).length===0)return[];await Mr(Lt(n,"overlay"),JSON.stringify({Replace:s})),await ya(Ur(n),{recursive:!0});let r=Object.fromEntries(e.map(o=>[o.path,o.added]));return await Mr(Lt(Ur(n),"arguments"),JSON.stringify(r)),[`-overlay=${Lt(n,"overlay")}`]}var ha=({version:e=""},t)=>cn(e,t)>=0,Ur=e=>Lt(e,"events");function mu(e,t){let n=[...e.matchAll(/\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|\b(package\s+[^\s;/]+)/g)],
{index:s=0,0:r=""}=n.find(([,i])=>i)??{},o=E(t.flatMap(i=>i.match(fu)??[])).join(";"),a=t.map(i=>i.slice(i.search(/^\)$/m)+1)).join("");return`${e.slice(0,s)}${r}; import (${o})${e.slice(s+r.length)}
${a}`}async function Sa({form:e,packages:t,flags:n,major:s},{command:r,context:o,dir:a},i){let l={...o.env,...r.env};if(l.GINKGO_GOBINARY)return;let c=(t.length>0?t:["."]).map(y=>/^[./]/.test(y)?y:`./${y}`).map(y=>H(n,"r")&&!y.endsWith("...")?`${y.replace(/\/$/,"")}/...`:y),d=(await Me({head:["go","test"],packages:c,flags:n},r,o)??[]).filter(y=>lt(y,s)).map(y=>({...y,added:i&&{before:i}})),u=await Pr(r,o),[f]=await Wr(d,[u,...r.argv],a);return!f||e!=="cli"?f?{args:[f]}:void 0:{env:{GOFLAGS:`${u}\
 ${/\s/.test(f)?`"${f}"`:f}`.trim(),FLAKEGATE_GINKGO_GOFLAGS:l.GOFLAGS??""}}}async function cs(e,t){let n=Ur(e);await ya(n,{recursive:!0});let s=t.GINKGO_TIME_FORMAT??"2006-01-02T15:04:05.000Z07:00";return{env:{FLAKEGATE_GINKGO_EVENTS:n,GINKGO_TIME_FORMAT:s},eventsFolder:n}}import{copyFile as Gu,mkdtemp as Iu,rm as ju,symlink as Du}from"node:fs/promises";import{basename as Mu,join as mn}from"node:path";import{randomBytes as Nu}from"node:crypto";import{readdir as Ca}from"node:fs/promises";import{basename as _u,dirname as ys,join as Mt,resolve as $u}from"node:path";import{readFile as gu}from"node:fs/promises";import{basename as hu,join as yu}from"node:path";async function ka(e){let t=await gu(e,"utf8").then(JSON.parse).catch(()=>[]);return Array.isArray(t)?t.filter(n=>n?.PreRunStats&&n.SuiteConfig):[]}var xa=e=>e.filter(Boolean).join(" ");function Br(e){return xa([...e.ContainerHierarchyTexts??[],e.LeafNodeText])}function ps(e){return(e.ContainerHierarchyTexts??[]).map((t,n,s)=>xa(s.slice(0,n+1)))}function ba(e){let t=e.SpecReports??[],n=new Set(t.filter(a=>a.IsInOrderedContainer===!1).flatMap(ps)),s=St(a=>(W(a)??W(yu(e.SuitePath,hu(a)))??"").split(
`
`)),r=({FileName:a="",LineNumber:i=1})=>Su(s(a).slice(i-1,i+20)),o=new Map;for(let a of t.filter(i=>i.IsInOrderedContainer!==!1)){let i=ps(a),l=a.IsInOrderedContainer?i.find(p=>!n.has(p))??i.at(-1):void 0,c=i[a.ContainerHierarchyLocations?.findIndex(r)??-1]??l;c!==void 0&&o.set(a,c)}return o}function Su(e){let t=e.join(`
`).replace(/"(?:\\.|[^"\\])*"|`[^`]*`|\/\/.*/g,""),[n=""]=t.split(/\bfunc\s*\(|\)\s*\n/);return/\bOrdered\b/.test(n)}var wa=/ \[(?:[^[\]]|\[[^[\]]*\])*\]$/;function Be(e){return e.replace(/[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]/g,"\uFFFD")}function Gt(e){return Be(e).replace(/\s+/g," ").trim()}function It(e){let t=[Gt(e.replace(/^\[It\]( |$)/,""))];for(let n=t[0]??"";wa.test(n);t.push(n))n=n.replace(wa,"");return t}function ds(e){return e.selector?.text??e.name.replace(/^\[It\] /,"")}function pt(e){return`${e.classname}\0${It(e.name).at(-1)}`}function fn(e){let t=e.selector?.text;if(t!==void 0)return`^${be(`${e.
classname} ${t}`)}$`;let[n="",...s]=It(e.name).reverse(),r=s.map(o=>va(o.slice(n.length)));return`^\\s*${va(Gt(`${e.classname} ${n}`))}${r.length>0?`(?:${r.join("|")})?`:""}\\s*$`}function va(e){return be(e).replaceAll(" ","[\\s\\pZ]+").replaceAll("\uFFFD",".")}function le(e){return!e.hook&&!X(e)}function jt(e){return le(e)&&/because (an earlier spec|a BeforeAll node)/.test(e.attempts.at(-1)?.message??"")}function us(e,t){let n=e.selector?.container;return n===void 0||t.hook||t.group!==e.group?!1:
t.selector?.container===n?!0:!(t.selector?.text!==void 0&&e.selector?.text!==void 0)&&Gt(ds(t)).startsWith(n&&`${Gt(n)} `)}function fs(e){let t=e.selector?.container;return t?`^${be(`${e.classname} ${t} `)}`:fn(e)}var Ta={output:Number.POSITIVE_INFINITY,detail:32*1024},Ea="Interrupted by User";async function Pa({path:e,copy:t},n,{cwd:s,root:r},o=[]){let a=(await ka(t)).map(u=>o.length>0?ku(u):u);if(a.length===0)return;let i=[];for(let u of a){let[f,h]=[Ra(u),ba(u)];for(let y of u.SpecReports??[]){let g=String(i.length),[S,m]=[bu(y,u,h.get(y)),vu(y,f)],k=y.Failure?.Message.startsWith(Ea)?xu(S,o):void 0;k&&m.push({...m.pop(),...k.attempt}),i.push({event:"test",key:g,test:{...S,...k?.at&&{...k.at,fromRoot:!0}}});
for(let x of m)i.push({event:"ended",key:g,worker:y.ParallelProcess,...x})}}let l=await qe(i,{runner:"ginkgo",cwd:s,root:r,outputFile:n,limits:Ta,describe:u=>u}),[c,p]=[a.map(Ra),T(l.cases,u=>u.group)],d=c.flatMap(u=>es(u,p.get(we(u))??[],$n(e,s)));return{...l,suites:c,problems:d}}function ku(e){let t=e.SpecialSuiteFailureReasons?.map(n=>n.replace(Ea,Qn));return{...e,SpecialSuiteFailureReasons:t??null}}function xu({name:e,group:t},n){let s=n.filter(({test:r})=>r.group===t||r.hook);return s.find(
({test:r})=>e===r.name)??s.find(({test:r})=>e.startsWith(r.name))??s.find(({test:r,at:o})=>r.hook&&o)??s[0]}function Ra(e){let{SuiteSucceeded:t,SuiteHasProgrammaticFocus:n,SuiteConfig:s,PreRunStats:r}=e,o=Object.entries({...s,...r,SuiteSucceeded:t,SuiteHasProgrammaticFocus:n,SpecialSuiteFailureReason:e.SpecialSuiteFailureReasons,Focus:s.FocusStrings?.join("|"),SkipStrings:s.SkipStrings?.join("|")});return{name:Be(e.SuiteDescription),attributes:{package:e.SuitePath,tests:String(e.SpecReports?.length??
0)},properties:Object.fromEntries(o.map(([a,i])=>[a,String(i??"")]))}}function bu(e,t,n){let[s,r]=[Be(wu(e,t)),Be(t.SuiteDescription)],o=t.SuitePath||r,{FileName:a,LineNumber:i}=e.State!=="skipped"&&e.Failure?.Location||{},l={suite:r,classname:r,name:s,idName:s.replace(/^\[It\] /,""),group:o,file:a,line:i},c=e.State==="aborted"&&{aborted:!0};if(e.LeafNodeType!=="It")return{...l,hook:!0,cause:`${o}\0${s}`,selector:{...c}};let p=n!==void 0&&{sequence:n||"Ordered"},d={text:Br(e),...c,...p&&{container:n}},
u=`[It] ${Be(d.text)}`,f=s.startsWith(u)?s.slice(u.length):void 0;return{...l,containers:ps(e),labels:f,selector:d,...p}}function wu(e,{SuiteConfig:t}){let n=(c,p)=>[...c??[],p].filter(d=>d!=null),s=n(e.ContainerHierarchyComponentSemVerConstraints,e.LeafNodeComponentSemVerConstraints),r=c=>s.flatMap(p=>p[c]??[]).filter((p,d,u)=>p!==u[d-1]),o=[E(n(e.ContainerHierarchyLabels,e.LeafNodeLabels).flat()),E(n(e.ContainerHierarchySemVerConstraints,e.LeafNodeSemVerConstraints).flat()),E(s.flatMap(Object.
keys)).sort().map(c=>`${c}: [${r(c).join(" ")}]`)],a=[...e.ContainerHierarchyTexts??[],...e.LeafNodeText?[e.LeafNodeText]:[]].join(" "),i="SemVerFilter"in t?Br(e):a,l=o.filter(c=>c.length>0).map(c=>`[${c.join(", ")}]`);return[`[${e.LeafNodeType}]`,...i?[i]:[],...l].join(" ").trim()}function vu(e,t){if(t.properties.DryRun==="true"&&e.State==="passed")return[];let n=e.MaxMustPassRepeatedly?0:Math.max(0,e.NumAttempts-1),s=Zi(e).split(/(?=Attempt #\d+ Failed\. {2}Retrying)/),r=Array.from({length:n},
(l,c)=>{let p=s[c]??"",d=p.includes(dn)?p.slice(p.indexOf(dn)):"";return{status:"failed",...ss(Be(d),c+1),output:p}}),o=[e.CapturedStdOutErr,s.slice(n).join("")].filter(Boolean).join(`
`),a={...Ru(e,t),seconds:e.RunTime/1e9,output:o},i=a.status==="skipped"?0:Date.parse(e.StartTime);return[...r,a].map((l,c)=>c===0&&i>0?{...l,startedAt:i}:l)}function Ru(e,t){let{State:n,Failure:s,CapturedStdOutErr:r=""}=e;if(n==="pending")return{status:"skipped",message:n};if(n==="skipped"){let l=s?.Message?`skipped - ${s.Message}`:n;return{status:"skipped",message:l,deliberate:Zn(l,t)}}if(n==="passed"&&r.includes(Fe))return{status:"failed",message:"A data race was detected.",detail:r.slice(r.indexOf(
Fe)).split(`
`,60).join(`
`),race:!0};if(n==="passed"||!s)return{status:n==="passed"?n:"failed"};if(n==="interrupted"&&!t.properties.GracePeriod)return{status:"failed",message:n,detail:s.Message};let o=I(Be((n==="panicked"?s.ForwardedPanic:s.Message)??"")).trim(),a=I(Be(Xi(e,s))),i=o===ge(o)||a.includes(o);return{status:"failed",message:o,detail:i?a:`${K(o,Ta.detail/2)}

${a}`}}var Tu=/^(--- FAIL: |FAIL\t|ok {2}\t|Ginkgo ran |Test Suite Failed|Could not open |Failed to compile |Ran \d+ of |composite coverage|Received interrupt|Tests failed on attempt)/,Eu=/Running Suite: |\[\d+\] .{0,300}? - ((\d+\/)?\d+ specs|node #\d)/g,Pu=/(SUCCESS|FAIL)! (--|\d)/g,Cu=/^Running Suite: .*? - ((?:\/|[A-Z]:\\).*)$/s,Ou="There were failures detected in the following suites:",Fu=256*1024,Au=1e5,Dt=class{constructor(t){this.onSuite=t}onSuite;suitesStarted=0;suitesEnded=0;sawRace=!1;lines=[];inList=!1;add=t=>{
let n=I(t.slice(0,Fu)).trimEnd();this.suitesStarted+=n.match(Eu)?.length??0,this.suitesEnded+=n.match(Pu)?.length??0,this.sawRace||=de(n);let s=Cu.exec(n)?.[1];s&&this.onSuite?.(s),this.inList=n===Ou||this.inList&&/^\s/.test(n),(this.inList||Tu.test(n))&&this.lines.length<Au&&this.lines.push(n.slice(0,1e3))};find(t){return this.lines.flatMap(n=>{let s=t.exec(n);return s?[s[1]??s[0]]:[]})}get starts(){let t=this.find(/^Ginkgo ran (\d+) suite/).map(Number);if(t.length>0)return{commands:t.length,packages:Ge(
t)};let n=Math.max(this.suitesStarted,this.find(/^(ok {2}|FAIL)\t/).length);return{commands:n,packages:n}}get lacksReport(){return this.find(/^Could not open /).length>0}},ms={kind:"incomplete-run",code:"died",subject:"A suite",hadLoaded:!0},gs={kind:"unexplained-exit",code:"race-outside-specs"};function hs(e,t){let n=e.find(/^FAIL\t(\S+) \[(?:build|setup) failed\]/);if(n.length>0)return[Jr(n)];let r=[/^\s+\S+ (.*[^\]])$/,/^FAIL\t(\S+)/,/^--- FAIL: (\S+)/,/^Test Suite Failed/].map(o=>e.find(o)).
find(o=>o.length>t);return r?[{kind:"unexplained-exit",code:"failures-beside-specs",failures:r}]:[]}function Jr(e){return{kind:"build-error",code:"not-built",subject:Ye(e)}}var Ss=process.platform==="win32"?1:6;function Ut(e){return`flakegate-${Nu(4).toString("hex")}.${e}`}async function ks(e,t){let{launch:n}=e;if(!n)return[];let s={};for(let a of n.files)s[a.format??a.name]=await Lu(a,n.dir,e);let r=Mt(n.dir,"output"),o=await Hr({...s,output:r,isLacking:n.transcript.lacksReport},e,t);for(let{attributes:a}of[...o,...e.reports].flatMap(i=>i.suites))n.script&&a.package&&await e.discard([Mt(a.package,n.dir)],a.package);return o}async function Hr({json:e=[],xml:t=[],output:n,
isLacking:s},{hangs:r},o){let i=(await Promise.all(e.map((p,d)=>Pa(p,`${n}-${d}`,o,r)))).filter(p=>p!==void 0);if(i.length>=t.length&&!s)return i;let l=await Promise.all(t.map(({copy:p})=>o.readReport(p))),c=p=>p.flatMap(d=>d.suites).length;return i.length===0||c(l)>c(i)?l:i}async function Lu(e,t,n){let{format:s,name:r,ours:o,bases:a,roots:i=[]}=e,l=(await Ca(t)).filter(d=>d.endsWith(`.${s}`)).map(d=>Mt(t,d));if(l.length>0&&(o||i.length===0))return l.map(d=>({path:d,copy:d}));let c=await n.collect(
a.flatMap(d=>[$u(d,r),Mt(d,r)])),p=c.length>0?c:await n.collect(i.map(d=>Mt(d,`**/*${_u(r)}`)));for(let{path:d}of o?p.filter(({path:u,copy:f})=>u!==f):[]){let u=ys(d).endsWith(t)?ys(d).slice(0,-t.length):ys(d),f=(await Ca(u)).filter(h=>h.endsWith("_")).map(h=>Mt(u,h,t));await n.discard([d,...u===ys(d)?[]:f],u)}return p}function xs({launch:e,console:t}){let n=e?.transcript??new Dt;for(let s of e?[]:t.split(`
`))n.add(s);return n}var Uu=/^(race|msan|asan|vet|tags|(asm|gc|gccgo|ld)flags|mod|modfile|trimpath|buildvcs|toolexec)$/,Oa=e=>/[\\/]flakegate-[\da-f]{8}\.test$/.test(e);function Fa({head:e,flags:t},{env:n},s){let r=An(t,Uu),o=e.at(-1)==="run"?e.slice(0,-1):e;async function a(l){let{exit:c}=await s.probe({argv:[...o,"build",...r,zn(l,s.cwd)],env:n});if(!D(c))return;let p=`${Mu(l)}.test`,d=mn(await Iu(mn(s.work,"suite-")),p);return await Gu(mn(l,p),d),await ju(mn(l,p)),d}let i=St(a);return async l=>{let c=await i(l),p=mn(
l,Ut("test"));return c&&await Du(c,p),c&&p}}var Wu="^$",bs=e=>`${e.classname}\0${ds(e)}`;function Aa(e,t){let{known:n,except:s}=e;return e.kind==="whole"?vs(s,n):e.afterTests?vs(Ts(s),n):t===void 0?ws(e,!1):ws(Bu(e),Rs(n)!==void 0||/focus[= ]/.test(t))}function ws({tests:e,groups:t,except:n,known:s},r){let o=Rs(s),a=m=>!le(m)||!o||Rt(o,`${m.classname} ${ds(m)}`),i=s.filter(m=>!m.hook&&a(m)),l=new Set(n),c=new Set(Ts(n)),p=m=>c.has(m),d=m=>{let k=new Set(m.map(L)),x=[...new Map(m.map(R=>[`${R.group}\0${R.selector?.container}`,R])).values()];
return i.filter(R=>k.has(L(R))||x.some(v=>us(v,R)))},u=new Set(d(i.filter(m=>_(m)&&p(m)))),f=m=>u.has(m)&&le(m)&&m.selector?.container!==void 0,y=i.filter(m=>t==="all"||t.includes(m.group??"")).filter(m=>!l.has(m)&&!f(m)),g=d([...e,...y]).filter(m=>!p(m)),S=Na(i,g).sort((m,k)=>Number(p(k))-Number(p(m)));return t.length>0?{skip:S}:{focus:g,skip:r?S:[]}}function Rs(e){return e.find(t=>t.selector?.focus)?.selector?.focus}function Ts(e){return e.filter(t=>!Se(t))}function vs(e,t){let n=new Set(e),s=t.
filter(r=>!n.has(r)&&X(r));return{skip:Na(e,s)}}function Na(e,t){let n=new Set(t.map(pt)),s=new Set(t.filter(o=>o.selector?.text===void 0).map(pt)),r=new Set(t.map(bs));return e.filter(o=>o.selector?.text===void 0?!n.has(pt(o)):!r.has(bs(o))&&!s.has(pt(o)))}function Es(e){let t=r=>{let o=new Set(r.map(a=>a.selector?.text===void 0?pt(a):bs(a)));return a=>o.has(bs(a))||o.has(pt(a))},n=e?.focus&&t(e.focus),s=t(e?.skip??[]);return r=>n?n(r):!s(r)}function Ps(e,t,{pattern:n,flagsEach:s}){let r=p=>d=>`${p}\
=${E(d.map(n)).join("|")}`,o=B(e.skip,n).slice(0,s),a={...e,skip:o.flat()},l=t.every(p=>p.group===t[0]?.group)&&t.find(p=>p.selector?.skip)?.selector?.skip,c=[...l?[`skip=${l}`]:[],...o.map(r("skip"))];return e.focus?e.focus.length===0?[{selection:a,flags:[`focus=${Wu}`,...c]}]:B(B(e.focus,n),()=>"",s).map(p=>({selection:{...a,focus:p.flat()},flags:[...p.map(r("focus")),...c]})):[{selection:a,flags:c}]}function Bu(e){if(!e.known.some(o=>o.selector?.nonEmpty))return e;let t=new Set(e.tests.map(o=>o.
group)),n=o=>o.attempts.at(-1)?.seconds??0,s=e.known.filter(o=>!o.hook&&Se(o)&&!t.has(o.group)),r=new Map(s.sort((o,a)=>n(a)-n(o)).map(o=>[o.group,o]));return{...e,tests:[...e.tests,...r.values()]}}var Kr="Ginkgo v1's parallel nodes would overwrite one another's report. Give the suite a JUnit reporter with a file for each node and set `reports`, or run without -p and -nodes.",Cs=[...Bn,...Mn,...an,"execution-trace","output-dir","keep-separate-reports"],_a=["fail-fast","failFast","failfast","keep-going","keepGoing","until-it-fails","untilItFails"],Vu=["focus","skip","focus-file","skip-file","label-filter","sem-ver-filter","r","skip-package"],Ku=["seed","timeout","v","vv","succinct","trace",
"no-color","show-node-events"];function Os(e,t,n,s){let{script:r,form:o}=e,{spelling:a}=s,i=Ue(e,...Cs,..._a,"seed","fail-on-empty"),l=e.major===2&&r===void 0&&o!=="binary"&&!e.packages.some(g=>/\.(test|exe|go)$/.test(g)),c=g=>Vr(g,`${Hu(g)}.test`),p=Fa(e,t,n),d=!1;function u(g,S){let m=e.head.some(R=>/^-C\b/.test(R)),k=S.map(R=>m?R:zn(R,n.cwd)),x=ie(g.flags,"r","skip-package");return{...g,flags:x,packages:k,dirs:g.dirs&&S}}async function f(g,S,m){let k=Ue(e,...g.seed?["seed"]:[],...m?_a:[]);if(g.
kind==="first")return k;if(g.kind==="list")return Ue(k,...Cs);if(g.kind==="whole")return Ue(k,...g.except.length>0?["fail-on-empty"]:[]);let x=Pt([`--report-dir=${Vr(S,"report-dir")}`]).items,R=i.passed.items.flatMap(b=>b.name==="report-dir"?x:b),v=[...g.afterTests?[]:Jn,...m?.focus?["focus"]:[]],F=Ue({...i,passed:{...i.passed,items:R}},...v);if(!l||g.groups==="all")return F;let C=E([...g.groups,...g.tests.map(b=>b.group??"")]);if(C.some(b=>ln(b).length===0))return F;let A=u(F,C),N=g.sideBySide&&
o==="cli"?await Promise.all(C.map(p)):[];return{...A,packages:A.packages.map((b,P)=>N[P]??b)}}function h({seed:g}){let S=(e.dirs?.length??0)>1&&fe(e,"seed")===void 0;return g??(S?String(Math.floor(Date.now()/1e3)):void 0)}async function y(g,S,m){let{selection:k,flags:x=[]}=m;await Ju(S);let[R,v]=[g.kind==="list",h(g)],F=await f(g,S,k),C=R||g.serial?Ar(F,R):F,{flags:A,files:N,perProcess:b}=await s.reporting(C,g,S),P=o==="cli"&&(k!==void 0||e.major===1),Z=[...A,...P?[a.keepGoing]:[],...k?[`${a.failFast}\
=false`]:[],...R?[a.dryRun]:[],...o==="cli"&&(R||g.serial)?["nodes=1"]:[],...v?[`seed=${v}`]:[],...x],ot=l||b?await Sa(e,{command:t,context:n,dir:S},b):void 0;if(b&&!ot)throw new On(Kr);let{eventsFolder:O,env:ee}=await cs(S,{...n.env,...t.env}),Ke=[...ot?.args??[],...k&&e.stopsPackages?["-failfast=false"]:[]],te=l&&o==="cli",gt=new Dt(te?ht=>n.keepBuild(c(ht)):void 0),Cn="known"in g?E(g.known.flatMap(ht=>ht.group??[])):[];return{dir:S,selection:k,files:N,transcript:gt,eventsFolder:O,args:pn({...C,
head:[...C.head,...Ke]},Z),env:{...ot?.env,...ee},watch:gt.add,reuses:te?Cn.map(c):[],script:r===void 0?void 0:d?"run":"other",keepsGoing:H(e.flags,"keep-going","keepGoing"),repeat:Number(fe(C,"repeat"))||0}}return{async plan(g,S){d||=!("known"in g);let m="known"in g?Ps(Aa(g,r),g.known,s):[{}];return Promise.all(m.map((k,x)=>y(g,Vr(S,`${x+1}`),k)))},async read(g){g.request.sideBySide&&await g.discard(g.launch?.args.filter(Oa)??[]);let S=await s.read(g),m=e.stopsPackages&&!g.launch?.selection&&S.
cases.some(w);return{...S,version:e.version??S.version,gaps:m?[...S.gaps,un]:S.gaps}},shares:o==="cli"&&!l&&!e.packages.some(g=>g.endsWith(".test"))?"the suite that it compiles":void 0,conditions:pn({...Ue(i,...Vu,...Ku),packages:[]},[]),finishesWhileRetrying:!0,order:Kn(e),reproduce(g,{seed:S,serial:m}){let k=Ue(l&&g.group?u(i,[g.group]):i,...Jn),x=m?Ar(k,!1):k,R=S?[`seed=${S}`]:[];return g.hook?pn(x,R):pn(Ue(x,"focus"),[...R,`focus=${s.reproducing(g)}`])}}}import{dirname as of,resolve as af}from"node:path";var zu=["FocusStrings","SkipStrings","FocusFiles","SkipFiles","LabelFilter","SemVerFilter"],Yu={code:"sequence",cause:"an earlier spec in their Ordered container failed"};function Fs(e,t,n){let{info:s,group:r,cases:o}=e;if(s.properties.SuiteSucceeded==="false"&&me(s).startsWith("Suite did not run"))return me(s).includes("timeout")?[{group:r,code:"time-out",cause:"--timeout elapsed first"}]:[{group:r,code:"fail-fast",cause:"an earlier suite failed without --keep-going"}];let a=o.filter(w),i=a.filter(
v=>v.hook&&v.name.includes("Before")),l=o.filter(v=>!v.hook&&(!le(v)||jt(v))&&!qu(v)),c=s.properties.SpecsThatWillRun,p=c===void 0?void 0:Number(c)-l.length;if(i.length>0&&p!==0)return[{group:r,code:"set-up",cause:`${i[0]?.name} failed`,waitsFor:i}];let d=Es(t),u=o.filter(v=>le(v)&&!jt(v)),f=$a(o.filter(jt),a,r,Yu),h=new Set(n.filter(v=>v.group===r).map(v=>v.id));t&&!t.focus&&u.some(v=>!d(v)&&!h.has(v.id))&&f.push({group:r,code:"stopped",cause:"they share their text with specs of another suite"});
let y=Xu(s,a),g=u.filter(d);if(!y||(p===void 0?g.length===0:p<=0))return f;let S=!t&&zu.every(v=>!s.properties[v]),m=new Set(o.filter(Se).map(v=>v.id)),k=n.filter(v=>v.group===r&&_(v)&&!Se(v)&&!m.has(v.id)),x=$a(g,[...a,...k],r,y);if(p===void 0?S:p===g.length)return[...f,...x];let R=x.filter(v=>v.waitsFor?.length).map(({waitsFor:v})=>({group:r,...y,waitsFor:v}));return[...f,...R,{group:r,...y}]}function qu(e){return q(e)==="skipped"&&e.attempts.at(-1)?.message==="pending"}function Xu(e,t){return me(
e).includes(Qn)?vt:me(e).includes("Timeout Elapsed")?{code:"time-out",cause:"the suite's --timeout elapsed"}:t.some(n=>n.selector?.aborted)?{code:"stopped",cause:"a spec aborted the suite"}:t.length>0&&e.properties.FailFast==="true"?{code:"fail-fast",cause:"--fail-fast stopped the run"}:me(e).includes("Interrupted")?{code:"stopped",cause:"the suite was interrupted"}:void 0}function $a(e,t,n,s){let r=o=>t.filter(a=>us(a,o));return[...T(e,o=>r(o)[0]).values()].map(o=>({group:n,...s,tests:o,waitsFor:o.
slice(0,1).flatMap(r)}))}var La=/^SynchronizedBeforeSuite failed on Ginkgo parallel process #1/,Qu=/^(\[INTERRUPTED\] )?Interrupted by Other Ginkgo Process/;function As(e,t,n){let s=tf((n?ef(e.cases):e.cases).map(Zu));if(!("known"in t)){let a=zi(e.info);return{...e,cases:s.map(i=>Ns(i,a))}}let r=sf(s,t.known),o=a=>zr(a,i=>({...i,deliberate:!1}));return{...e,cases:Ga(e,t.known)?r.map(o):r}}function Ns(e,t){let n=Object.entries(t).filter(([,r])=>r!==void 0);if(n.length===0)return e;let s={...e.selector,...Object.fromEntries(
n)};return{...e,selector:s,...s.container!==void 0&&{sequence:s.container||"Ordered"}}}function zr(e,t){return{...e,attempts:[...e.attempts.slice(0,-1),...e.attempts.slice(-1).map(t)]}}function Zu(e){return w(e)?zr(e,t=>!t.race&&Qu.test(t.message)?{status:"skipped",seconds:t.seconds,message:"It was interrupted by a failure in another process."}:t):e}function ef(e){let t=r=>r.attempts.at(-1)?.message??"",n=r=>!!r.hook&&w(r),s=T(e.filter(n),L);return e.map(r=>{let o=n(r)?s.get(L(r))??[]:[],a=La.test(
t(r)),i=o.find(l=>a?!La.test(t(l)):t(l)===t(r));return i&&i!==r?zr(r,l=>l.race?l:{...l,echo:!0}):r})}function tf(e){let t=new Map,n;for(let r of e)w(r)&&!r.hook?n=r:n&&n.selector?.container===void 0&&jt(r)&&t.set(n,[...t.get(n)??[n],r]);if(t.size===0)return e;let s=[...t.values()].map(nf);return e.map(r=>{if(r.hook||r.selector?.container!==void 0)return r;let[o=""]=It(r.name);return Ns(r,{container:s.find(a=>o.startsWith(a&&`${a} `))})})}function nf(e){let[t=[],...n]=e.map(r=>(It(r.name).at(-1)??
"").split(" ").slice(0,-1)),s=t.findIndex((r,o)=>n.some(a=>a[o]!==r));return t.slice(0,s<0?void 0:s).join(" ")}function sf(e,t){let n=new Set(t.map(L)),s=new Map(t.map(r=>[`${r.group}\0${It(r.name)[0]}`,r]));return e.map(r=>{let o=r.selector?.text,a=o!==void 0&&!n.has(L(r))&&s.get(`${r.group}\0${Gt(o)}`);return a?{...r,id:a.id,name:a.name}:r})}function Ga({info:e,group:t},n){return me(e)===Xn&&n.some(s=>s.group===t&&_(s))}function _s(e,t,{kind:n}){let s=n==="first"?[]:n==="list"?["dry-run","noth\
ing-selected"]:["nothing-selected"],r=new Set(["suite-unfinished",...s]),o=t.filter(rf).map(({info:a})=>qn(a));return[...e.filter(({code:a})=>!r.has(a)),...o]}function rf({info:e,cases:t}){let n=me(e);return n.includes("Interrupted by User")||/Interrupted by|Timeout Elapsed/.test(n)&&!t.some(w)}function $s({groups:e,known:t},n,s){return(e==="all"?E(t.filter(le).flatMap(o=>o.group??[])):e).flatMap(o=>{let a=n.find(l=>l.group===o);return(a?Ga(a,t):!s)?{group:o,code:"stopped",cause:"the rerun skipp\
ed their suite, or did not get to it"}:[]})}var lf={code:"fail-fast",cause:"Ginkgo stops at the first package that fails, and does not report those without specs",suspected:!0};async function Ia(e,t){let{launch:n,request:s,exit:r}=e,o="known"in s,a=o?s.known:[],i=xs(e),l=await ks(e,t),c=[...l,...e.reports],{suites:p,others:d}=pf(e,l),u=!o&&i.find(/^composite coverage/).length>0||void 0,f=[...p.flatMap(P=>P.cases).map(P=>Ns(P,{coverage:u})),...d],h=r!==void 0&&!D(r)||f.some(U),y=c.flatMap(P=>P.problems),g=_s(y,p,s);g.length===0&&h&&g.push(
...df(c,p,i));let S=i.lacksReport&&i.suitesStarted>p.filter(({info:P})=>P.name).length;g.length===0&&(S||cf(e,p))&&g.push(ms);let m=p.filter(P=>P.cases.some(U)),k=new Map(m.map(P=>[P,uf(P,t.root)])),x=hf(e,p),R=!n?.script||i.lacksReport,v=!n?.keepsGoing&&i.starts.packages>p.length,F=[...p.flatMap(P=>Fs(P,n?.selection,a)),...[...k].flatMap(([P,Z])=>mf(P,Z)),...!o&&f.some(w)&&v?[lf]:[],...gf(n,i,f),...s.kind==="select"?$s(s,p,R):[],...x.gaps],C=p.filter(({info:P})=>P.properties.SuiteSucceeded==="f\
alse"),{commands:A,packages:N}=i.starts,b=N>new Set([...a,...p,...d].flatMap(({group:P})=>P??[])).size;return{own:l,cases:f,problems:g,gaps:F,assumptions:x.assumptions,starts:n?.script==="run"&&(!o||b)?A:void 0,harmlessExit:o&&C.length>0&&C.every(({info:P})=>me(P).includes("--fail-on-empty")),statesCause:l.length>0&&d.length===0&&!n?.repeat&&[...k.values()].every(ff),seed:(p.find(P=>P.cases.some(w))??p[0])?.info.properties.RandomSeed}}function cf(e,t){let n=e.events(),s=n.flatMap((r,o)=>r.event===
"test"&&!r.test.hook&&!/ended|paused/.test(n[o+2]?.event??"")?r.test:[]);return t.length>0&&s.some(r=>!t.some(({group:o})=>o===r.group))}function pf({reports:e,launch:t,request:n},s){let r=new Set(s.flatMap(l=>l.suites.map(we))),o=s.flatMap(l=>l.cases),a=[],i=[];for(let l of[...s,...je(o,e)]){let c=T(l.cases,p=>p.group);for(let p of l.suites){if(l.producer!=="ginkgo"&&!("SuiteSucceeded"in p.properties))continue;let d=we(p),u=l.suites.findLast(y=>we(y)===d)===p,f=c.get(d)?.splice(0,u?1/0:Number(p.
attributes.tests))??[];f.length===0&&a.some(y=>y.group===d)||!s.includes(l)&&r.has(d)||a.push(As({info:p,group:d,cases:f},n,t!==void 0))}for(let p of[...c.values()].flat())i.push(p)}return{suites:a,others:i}}function df(e,t,n){if(!t.some(o=>o.cases.some(a=>a.attempts.some(i=>i.race)))&&(n.sawRace||e.some(o=>o.mentionsRace)))return[gs];let r=t.filter(({info:o,cases:a})=>a.some(w)||o.name&&o.properties.SuiteSucceeded==="false");return hs(n,r.length)}function uf({info:e,cases:t},n){let s=t.find(r=>r.
file?.endsWith("_test.go"))?.file;return Ce(we(e))||(s?Ce(of(af(n,s))):"")}function ff(e){let t=!e.includes("func TestMain(")||e.includes("os.Exit(m.Run())");return Et(e).length===1&&t}function mf({group:e,cases:t},n){let s=t.filter(o=>w(o)&&!o.hook);return s.length===0||Et(n).length<2&&!Un(n)?[]:[{group:e,code:"unseen",waitsFor:s,suspected:!0,cause:"a failed spec hides the result of the plain Go tests beside it"}]}function gf(e,t,n){let s=n.filter(w),[r="1"]=t.find(/^Tests failed on attempt #(\d+)/);
return s.length===0||Number(r)>(e?.repeat??0)?[]:[{code:"after-tests",cause:"--repeat stops at the first round that fails",waitsFor:s}]}function hf({launch:e,request:t},n){if(t.kind!=="select"||!e?.script||!e.selection?.focus)return{gaps:[]};let s=new Set(t.known.map(o=>o.group)),r=n.filter(({group:o,cases:a})=>!s.has(o)&&a.some(le));if(e.script==="run"){let o="the script stopped at an earlier command";return{gaps:r.map(({group:a,cases:i})=>({group:a,code:"stopped",cause:o,tests:i.filter(le)}))}}
return{gaps:[],assumptions:r.map(({info:o})=>({code:"suite-only-in-rerun",subject:we(o)}))}}var Da={name:"ginkgo",isolatesGroups:!0,oldest:"2.1.4",language:"go",dialects:[ta],catching:{programs:{ginkgo:["*"],go:["run *ginkgo*","tool *ginkgo*"]}},bareCommand:()=>["ginkgo"],async parse(e,t){let n=await Vn(e,t);return n?.major===2?Os(n,e,t,Sf(n,t)):void 0}};function Sf(e,t){let n;return{spelling:{keepGoing:"keep-going",dryRun:"dry-run",failFast:"fail-fast"},flagsEach:Ss,pattern:fn,reproducing:fs,async reporting(s,r,o){return n??=e.script===void 0?[]:await xf(t),kf(s,r,{dir:o,context:t,absolute:bf(
n)})},read:async s=>({...await Ia(s,t),version:n?.at(-1)})}}function kf(e,t,{dir:n,context:s,absolute:r}){let{form:o,script:a,dirs:i}=e,{cwd:l,env:c,hasReports:p}=s,d=t.kind==="select"&&t.known.some(A=>A.selector?.coverage),u=o==="cli"&&(a===void 0?!G(e.flags,...Cs):d),f=!u&&(o==="binary"||i?.length===1||o==="cli"&&r),h=ja(l,$(e.flags,"output-dir","outputdir")??""),y=i?.length?i:[h],g=u&&a?[]:[h,l,...c.ARTIFACTS?[ja(l,c.ARTIFACTS)]:[]],S=u?[`output-dir=${n}`]:[],m=(A,N,b)=>{let P=b||yf(f?n:"",Ut(
A));return b||S.push(`${N}=${P}`),{format:A,name:P,ours:!b,bases:y,roots:g}},[k,x]=[fe(e,"json-report"),fe(e,"junit-report","reportFile")],v=[m("xml","junit-report",a!==void 0&&k!==void 0&&!p?void 0:x),m("json","json-report",k)],C=[$(e.passed,"coverprofile","test.coverprofile")??fe(e,"coverprofile"),fe(e,"gojson-report"),fe(e,"teamcity-report")];return{flags:S,files:[...v,...C.flatMap(A=>A?{name:A,bases:[...y,l]}:[])]}}async function xf(e){let{paths:t}=await wt(["**/go.mod","!**/vendor","!**/nod\
e_modules"],e.cwd),{stdout:n}=await e.probe({argv:["ginkgo","version"],env:{}});return[...t.map(Fr),/Version (2[\d.]*)/.exec(n)?.[1]].filter(r=>r!==void 0).sort(cn)}function bf([e]){return process.platform!=="win32"&&e!==void 0&&cn(e,"2.9.5")>0}import{dirname as wf,join as vf}from"node:path";var Rf=/^[^/"\n]*\bF(It|Specify|Describe|DescribeTable|Context|When|Entry|Measure)\(/m,Tf={code:"fail-fast",cause:"without -keepGoing, Ginkgo stops at the first suite that fails",suspected:!0},Ua={name:"ginkgo-v1",isolatesGroups:!0,oldest:"1.16.5",dialects:[Yn],bareCommand:()=>["ginkgo"],async parse(e,t){let n=await Vn(e,t);return n?.major===1?Os(n,e,t,Ef(n,t)):void 0}};function Ma(e){return`^${be(`${e.classname} [Top Level] ${e.name}`).replaceAll("\uFFFD",".")}(?: (?:/|\\w:/).*\\.go)?$`}function Ef(e,t){
let{hasReports:n,cwd:s}=t,r=e.script!==void 0,o=H(e.flags,"failFast")||H(e.passed,"ginkgo.failFast");return{spelling:{keepGoing:"keepGoing",dryRun:"dryRun",failFast:"failFast"},flagsEach:1,pattern:Ma,reproducing:Ma,async reporting(a,{kind:i}){let{parallel:l}=Kn(a),c=fe(a,"reportFile"),p=l&&!n&&!r;if(p&&c)throw new On(Kr);let d=r?i==="select"&&!l&&!c:fe(e,"reportFile");if(n&&!d)return{flags:[],files:[]};let u=r||!c,f=u?Ut("xml"):c,h={format:"xml",name:f,ours:u,bases:f.startsWith("/")?["/"]:[],roots:[
s]};return p?{flags:[],perProcess:[`--ginkgo.reportFile=${ls}-${f}`],files:[h]}:{flags:u?[`reportFile=${f}`]:[],files:[h]}},read:a=>Pf(a,t,r?void 0:o&&!a.launch?.selection)}}async function Pf(e,t,n){let{launch:s,exit:r}=e,o=await ks(e,t),{cases:a,problems:i}=ne(o,e),l=xs(e),c=a.filter(w),p=[...i,...Of(l,a)];if(c.length>0||r&&!D(r)){let f=l.find(/^Failed to compile ([^:]+):/),h=[...o,...e.reports].filter(g=>g.cases.some(w)).length,y=c.some(g=>g.attempts.some(({race:S})=>S));f.length>0?p.push(Jr(f)):
l.sawRace&&!y?p.push(gs):p.push(...hs(l,h)),a.some(le)&&p.push(...Ff(c))}let d=Es(s?.selection),u=E(c.map(f=>f.group)).flatMap(f=>{let h=c.filter(y=>y.group===f&&y.name==="BeforeSuite");return h.length>0?[{group:f,code:"set-up",cause:"BeforeSuite failed",waitsFor:h}]:n===!1||!a.some(y=>y.group===f&&le(y)&&d(y))?[]:n?[{group:f,code:"fail-fast",cause:"-failFast stopped the run"}]:[{group:f,code:"fail-fast",cause:"-failFast may have stopped the run",suspected:!0}]});return{own:o,cases:e.request.kind===
"list"?a.map(Cf):a,problems:p,gaps:!s&&c.length>0?[...u,Tf]:u,seed:/^(?:Random Seed: |\[)(\d+)\b/m.exec(e.console)?.[1],starts:s?.script&&l.starts.commands}}function Cf(e){return Se(e)?{...e,attempts:[{status:"skipped",seconds:0,message:"dry run",due:!0}]}:e}function Of(e,t){let n="Ginkgo";if(e.find(/^Received interrupt/).length>0)return[{kind:"incomplete-run",code:"cut-short",subject:n}];if(e.suitesStarted>e.suitesEnded)return[ms];let s=Ge(e.find(/^Ran (\d+) of/).map(Number)),r=Ge(t.map(o=>o.attempts.
filter(({status:a})=>a!=="skipped").length));return s<=r||t.length===0||t.some(o=>o.hook)?[]:[{kind:"incomplete-run",code:"counts-differ",subject:n,of:"tests",counted:s,reported:r}]}function Ff(e){let t=e.flatMap(n=>/^(.+\.go):\d+$/m.exec(n.attempts.at(-1)?.detail??"")?.[1]??[]);return E(t.map(wf)).flatMap(n=>ln(n).filter(s=>Rf.test(W(vf(n,s))??"")).map(s=>({kind:"incomplete-run",code:"focus",subject:`${s} in ${n}`})))}import{join as Em,resolve as Pm}from"node:path";import{mkdir as Zf}from"node:fs/promises";import{join as em,resolve as Za}from"node:path";import{basename as Wa,join as Af}from"node:path";var Nf=/^[ \t]*(\S+\.go:\d+): (.*)/gm,_f=/\b(?:(\w+)\.)?(\w+)\((?=([^()]{0,200}))/g,Ba=/^([Ll]ogf?|(Debug|Info|Warn|Print)(f|w|ln|S|Context)?)$/,$f=/(?<!\bfmt\.)\bErrorf?\((?!\))|\b(Fatal|Fail(?!ed)|Expect|Eventually|Consistently|Assert|Require|NoErr|Equal)\w*\(|\b(assert|require)\./,Lf=/\b(t|tb|b|T) ?(,|$)/,Gf=/^(\S+: )?"msg"=".{0,500}" "error"=/,Ls=class{constructor(t,n){this.home=t;this.listFolders=n}home;listFolders;#e=St(t=>Ce(t,".go").split(/^func (?:\([^)\n]{0,200}\) ?)?/m).slice(1));#t;async onlyLogs(t){
if(ke.test(t)||de(t)||/^\[…\]$|Error Trace:/m.test(t))return!1;let n=[...t.matchAll(Nf)].filter(([,,s=""])=>!Gf.test(s));return n.length>0&&(this.#t??=this.home?await this.listFolders():[]),E(n.map(([,s=""])=>Wa(s))).every(s=>this.#s(s))}#s(t){let[n="",s]=t.split(":"),r=n.endsWith("_test.go")?[]:this.#t??[],o=!1;for(let a of E([this.home,...r]).filter(Boolean)){let i=W(Af(a,n))??"",l=this.#n(i.split(`
`)[Number(s)-1]??"",a,new Set);if(l==="may-fail"&&(a===this.home||i.includes('"testing"')))return!1;o||=l==="logs"}return o}#n(t,n,s){if($f.test(t))return"may-fail";let r=!1;for(let[,o,a="",i=""]of t.matchAll(_f)){let l=Lf.test(i),c=l?this.#t?.findLast(u=>Wa(u)===o):void 0,p=Ba.test(a)&&!c?[this.home]:E([c??n,this.home]),d=Ba.test(a);r||=d;for(let u of p)for(let f of this.#r(a,u)){d=!0;let h=s.has(f)?void 0:this.#n(f,u,s.add(f));if(h==="may-fail")return h;r||=h==="logs"}if(l&&!d)return"may-fail"}
return r?"logs":void 0}#r(t,n){return this.#e(n).filter(s=>s.startsWith(`${t}(`)||s.startsWith(`${t}[`)).map(s=>s.slice(s.indexOf("{")).split(/^\}/m,1)[0]??"")}};import{join as If,resolve as jf}from"node:path";var Df=16*1024,Mf=1500;function Ja(e,t){let{cwd:n,root:s,retried:r,benchmarks:o}=t,a=new bt(n,s),i=new Map(e.toReversed().map(c=>[c.path,c])),l=e.flatMap((c,p)=>{if(c.buildError!==void 0)return[Uf(c.path,c.buildError)];let d=r?i.get(c.path):void 0,u=d&&d!==c?Wf(d):new Set,f=c.tests.filter(({status:h,name:y})=>h?h!=="passed"||!u.has(y):o.has(`${c.path} ${y}`));return Bf({...c,tests:f},t,a,`${r?0:p} ${c.path}`)});return qe(l,{runner:"go",cwd:n,root:s,outputFile:If(t.dir,"output"),describe:c=>c})}function Uf(e,t){
let n=xt(I(t).trim(),Mf)||void 0;return{event:"problem",kind:"build-error",code:"not-built",subject:e,quote:n}}function Wf(e){let t=Gs(e);return new Set(e.tests.filter(n=>t.has(n.name)&&!n.quiet).map(n=>n.name))}function Bf(e,{count:t=1,cpus:n=1,root:s},r,o){let{path:a,suite:i=a}=e,l=Gs(e);return[...T(e.tests,p=>p.name)].flatMap(([p,d])=>{let u=Math.ceil(d.length/(t*n)),f=y=>`${p} ${Math.floor(y/(t*u))} ${y%u}`;return d.map((y,g)=>({copy:y,key:`${o} ${f(g)}`})).sort((y,g)=>+(y.copy.status==="fai\
led")-+(g.copy.status==="failed"))}).flatMap(({copy:p,key:d})=>{let{name:u,parents:f,status:h,quiet:y,ranSuite:g}=p,{file:S,line:m,...k}=Jf(p,e,l.has(u)),x={suite:i,classname:a,name:u,group:a,...f.length>0&&{containers:f},...u==="TestMain"&&{hook:!0},...S&&{file:jf(s,os(S,a,r)),line:m},...h==="failed"&&l.has(Q(u))&&{cause:`${a}::${Q(u)}`},...g&&{selector:{suite:h!=="failed"||y?"quiet":"complaining"}}};return[{event:"test",key:d,test:x},{...k,event:"ended",key:d}]})}function Gs({tests:e}){return new Set(
e.flatMap(t=>t.status==="failed"?t.parents:[]))}function Jf(e,{cut:t},n){let{status:s="passed",seconds:r,startedAt:o,output:a}=e,i={status:s,seconds:r,startedAt:o};if(e.victim)return{...i,deliberate:!1,message:`It did not finish, because ${t?.cause}.`};if(s==="passed")return{...i,output:ae(e)?void 0:a};let l=K(I(a),Df),c=s==="failed"&&de(a)||void 0;if(e.hang){let{attempt:f,at:h}=e.hang;return{...f,...h,output:a,race:c,detail:[f.detail,At(l)].filter(Boolean).join(`

`)}}let{message:p,file:d,line:u}=Ft(l,c);return s==="skipped"?{...i,message:At(l)?p:"Skipped"}:{...i,output:a,detail:l,race:c,file:d,line:u,message:p||"Failed",...n&&e.quiet&&rs}}function Ka({tests:e,groups:t,except:n,known:s}){let r=({group:c=""})=>c,[o,a,i]=[T(e,r),T(n,r),T(s,r)],l=new Set(t==="all"?i.keys():t);return E([...o.keys(),...l]).map(c=>{let p=d=>d.get(c)??[];return[c,{tests:p(o),groups:l.has(c)?[c]:[],except:p(a),known:p(i)}]})}function Ds({tests:e,groups:t,except:n,known:s},r){let o=t.length===0?E(e.map(m=>Q(m.name))):void 0,[a,i]=[Ha(e),Ha(n)],l=({group:m=""})=>t==="all"||t.includes(m),c=m=>l(m)||a(m),p=new Set(n.map(Is)),d=[...e.filter(m=>!p.has(Is(m))),...s.
filter(m=>c(m)&&!i(m))],u=new Set([...d.map(({name:m})=>m),...[...d,...e].flatMap(({name:m})=>Oe(m))]),f=T(s,m=>m.name),h=m=>(r?.get(m)??0)>(f.get(m)?.length??0),y=[...n,...s.filter(m=>!c(m)&&X(m))],g=o&&new Set(o),S=new Set([...n.filter(gn),...y.filter(m=>!h(Q(m.name)))].filter(({name:m,hook:k})=>!k&&!u.has(m)&&(g?.has(Q(m))??!0)).map(m=>m.name));return{run:o,skip:[...S].filter(m=>!Oe(m).some(k=>S.has(k)))}}function gn(e){return is(e)&&!Se(e)}var Is=({group:e,name:t})=>`${e} ${t}`;function Ha(e){
let t=new Set(e.map(Is));return n=>[...We(n),n.name].some(s=>t.has(Is({group:n.group,name:s})))}function za(e){let[t=[]]=B(e.skip,js);return e.run?B(e.run,js).map(n=>({run:n,skip:t})):[{skip:t}]}function Ya({run:e,skip:t},n){let s=e?e.flatMap(a=>Hf(a,n.run??"")).join("|"):n.run,o=[...[...T(t,a=>Oe(a).at(-1))].map(([a,i])=>{let l=i.map(c=>be(c.slice(c.lastIndexOf("/")+1)));return`${a===void 0?"":`${js(a)}/`}^${l.length>1?`(${l.join("|")})`:l[0]}$`}),...n.skip?[n.skip]:[]].join("|");return[...s?[`\
run=${s}`]:[],...o?[`skip=${o}`]:[]]}function js(e){return e.split("/").map(t=>`^${be(t)}$`).join("/")}function Hf(e,t){let n=Yr(t).filter(([s=""])=>Rt(s,e)).map(([,...s])=>s);return(n.length>0?n:[[]]).map(s=>[js(e),...s].join("/"))}function qa({run:e="",skip:t},n){return!(!!t&&Yr(t).some(([r="",o])=>o===void 0&&Rt(r,n)))&&Yr(e).some(([r=""])=>Rt(r,n))}function Yr(e){return Va(e,"|").map(t=>Va(t,"/"))}function Va(e,t){let n=[""],s=0;for(let[r]of e.matchAll(/\\.|\[(?:\\.|[^\]\\]){0,200}\]|./gs))s+=
+(r==="(")-+(r===")"),r===t&&s===0?n.push(""):n[n.length-1]+=r;return n}var qr=/#\d\d+$/,Vf={kind:"incomplete-run",code:"report-replaced",subject:"gotestsum"};function hn(e,t){let n=new _t(e.choice?.run!==void 0,t);return{...e,stream:n,translate:(s,r)=>n.read(s,r)}}function Ms(e,t){let n=new _t(e.choice?.run!==void 0),s={path:t,read:n.read.bind(n)};return{...e,env:{...e.env,GOTESTSUM_JSONFILE:t},saved:n,follow:s}}async function Xa(e,t){let{launch:n,request:s,reports:r}=e,{test:o,command:a,context:i}=t,{cwd:l,root:c}=i,p=i.scriptLines!==void 0,d="known"in s?s.known:[],
u=!!n?.saved?.packages.length,f=p&&n?zf(e,u):void 0,h=u&&(f??0)>1,y=p?void 0:await Me(o,a,i),g=Kf(e,h,d.find(O=>O.suite===Ze)?.group??y?.[0]?.path),S=E([...g.flatMap(O=>O.tests.some(ee=>ee.status==="failed")?O.path:[]),...(g.length>0?[]:r).flatMap(({cases:O})=>O.filter(w).flatMap(ee=>ee.group??[]))]),m=g.some(O=>!O.status),k=p&&e.exit&&(S.length>0||m)?await Qa(S,t):y,x=new Map(k?.filter(({path:O})=>S.includes(O)).map(({path:O,dir:ee})=>[O,ee])),R=new Set(d.filter(ae).map(({group:O,name:ee})=>`${O}\
 ${ee}`));for(let O of g)await Yf(O,x.get(O.path)??"",t);let v={cwd:l,root:c,retried:u,benchmarks:R},F=n&&g.length>0?[await Ja(g,{...n,...v})]:[],C=n?.choice?.run!==void 0,A=T(g,O=>O.path),N=[],b=[];for(let[O,ee]of T(qf(r,F,g,d),Ke=>Ke.group??"")){let Ke=A.get(O)??[],te=Ke.at(u?0:-1),gt=Ce(x.get(O)??""),Cn=Wi(gt),ht=Xf(ee,{stepwise:Cn,wholePackage:Un(gt)||!!te?.lateCrash}),Sp=(n?.failFast||gt.includes('Set("test.failfast"'))&&ee.some(u?U:w),kp=(te?te.cut:pa(ee))??(Sp?un:void 0),xp=u&&Ke.length>1;
for(let bp of ht)N.push(bp);b.push(...da({group:O,cases:ht,cut:kp,byName:C,rerun:xp,stepwise:Cn,benchmarks:!!n?.benchmarks}))}if(m||S.length>0&&n?.failFast){let O=m?$t:un,ee=new Set(g.filter(te=>te.status||te.tests.length>0).map(te=>te.path)),Ke=n?.packages??k?.map(({path:te})=>te);b.push(...Ke?.filter(te=>!ee.has(te)).map(te=>({...O,group:te}))??[O])}S.length>0&&n?.failFast===void 0&&b.push(...ua(N,b,C)),b.push(...await Qf(e,N,g,t));let P=[...F,...r].flatMap(O=>O.problems.filter(({kind:ee})=>!(ee===
"unreadable-report"&&F[0]&&!O.fromEvents&&Xr(O)))),Z=g.find(O=>O.status==="failed")??g[0],ot=u?g.length>A.size:r.some(O=>O.producer==="gotestsum");return{own:F,cases:N,gaps:b,problems:h&&N.some(w)?[...P,Vf]:P,seed:/^-test\.shuffle (\d+)$/m.exec(Z?.output??"")?.[1],version:y?.[0]?.version,starts:f,retriedAlone:ot}}var Xr=({producer:e})=>e==="go"||e==="gotestsum";async function Qa(e,{test:t,command:n,context:s}){return Me({...t,packages:e},{...n},s)}function Kf({launch:e,exit:t,hangs:n},s,r=Ze){let o=e?.
saved?.packages.length?e.saved:e?.stream;if(s&&e?.follow){o=new _t(!1);for(let{text:a}of Ho(e.follow.path))o.read(a)}return(o?.packages??[]).map(a=>(e?.compiled&&t?.kind==="exited"&&(a.status??="failed"),ca(a.path===Ze?{...a,path:r,suite:Ze}:a,n)))}function zf({launch:e,console:t},n){if(n)return t.match(/^DONE \d+ tests?\b/gm)?.length??0;let s=e?.stream?.packages.map(o=>o.path)??[],r=s.length>0?s:t.match(/(?<=^(?:ok {2}|FAIL)\t)\S+/gm)??[];return Math.max(0,...[...T(r,o=>o).values()].map(o=>o.length))}
async function Yf(e,t,n){let s=Gs(e),r=new Ls(t,()=>Ui(n,t));for(let o of e.tests)o.status==="failed"&&(o.ranSuite||s.has(o.name))&&(o.quiet=await r.onlyLogs(o.output))}function qf(e,t,n,s){let r=({hook:i,classname:l,suite:c,group:p})=>!i&&(l!==p||c!==p&&c!==Ze);if(!t[0]?.cases.length||s.some(r)&&e.some(Xr))return rn([],e);let o=i=>n.some(({path:l,suite:c=l,status:p})=>(i.group==="."||c.endsWith(i.group??""))&&(p!=="passed"||!w(i)||ae(i))),a=e.map(i=>Xr(i)?{cases:i.cases.filter(l=>!o(l))}:i);return rn(
t,a)}function Xf(e,{stepwise:t,wholePackage:n}){let s=new Set(e.filter(({name:r})=>qr.test(r)).map(({name:r})=>r.replace(qr,"")));return e.map(r=>{let[o,...a]=[...We(r),r.name].map(l=>l.replace(qr,"")),i=t&&a.length>0?o:a.find(l=>s.has(l));return{...r,...i&&{sequence:i},...n&&U(r)&&{retryScope:"group"}}})}async function Qf(e,t,n,s){let{launch:r,request:o,reports:a}=e;if(o.kind!=="select"||!r?.choice)return[];let{run:i,skip:l}=r.choice,c=(m="")=>r.packages?.includes(m)??!0,p=o.tests.filter(({group:m,
name:k})=>c(m)&&(i?.includes(Q(k))??!0)),d=o.groups==="all"?[]:o.groups.filter(c),u=n.map(({path:m})=>m),f=a.flatMap(m=>m.suites.map(({name:k})=>k)),h=new Set([...u,...f,...t.flatMap(({group:m})=>m??[])]),y=fa(p,d,t,h),g=o.except.filter(m=>gn(m)&&l.includes(m.name)).map(m=>Q(m.name));if(i||s.context.scriptLines===void 0||g.length===0)return y;let S="behind a script, -skip cannot tell it from the failed test of that name in another package";for(let{path:m,dir:k}of await Qa(u,s)??[]){let x=new Set(
o.known.filter(v=>v.group===m).map(v=>v.name)),R=Et(Ce(k));for(let v of R.filter(F=>g.includes(F)&&!x.has(F)))y.push({code:"stopped",cause:S,group:m,tests:[Nt(v,m)]})}return y}var tm=["run","skip","count","shuffle","json","failfast"],Qr=[...Mn,"coverprofile","gocoverdir","trace"],nm=["run","skip","count","bench","json","v","failfast",...Qr,...an],sm=/(?<=^|::|[ .])(?:Test|Example|Fuzz)[\p{L}\p{N}_]*/gu;function dt(e){let{test:t,context:n,flags:s}=e,{compiled:r}=t,o=n.scriptLines!==void 0,a={run:$(s,"run"),skip:$(s,"skip")},i=Math.max(1,Number($(s,"count"))||1),l=$(s,"shuffle"),c=!!$(s,"bench"),p={compiled:r,count:i,cpus:$(s,"cpu")?.split(",").length},d=r||o||t.packages.
some(x=>x.endsWith(".go")),u=x=>r?`-test.${x}`:`-${x}`,f=x=>x?[`shuffle=${x==="random"?"on":x}`]:[];function h({choice:x,packages:R,seed:v},F,C){let A=H({...s,items:s.items.filter(b=>!t.flags.items.includes(b))},"failfast");return[...[...[`count=${i}`,...A?["failfast=false"]:[],...C,...f(v)],...Ya(x,a)].map(u),...!d&&R||t.packages,...V(F,...tm)]}function y(x,R){let v=[...Qr,...x.benchmarks?[]:["bench"],...x.inFull?[]:an];return h(x,ie(t.flags,...v),[...x.inFull&&!r&&$(t.flags,"coverprofile")?["c\
over"]:[],...o&&R?[`outputdir=${R}`]:[]])}async function g(x,R){let v=x.kind==="whole",F=(C,A,N)=>{let b=!A.run&&C.except.every(U),P=v||x.afterTests||b||C.tests.some(ae);return{choice:A,packages:N?[N]:void 0,seed:x.seed,inFull:v||b,benchmarks:c&&P}};if(v){let C=Ds(R),A=R.except.every(({name:N})=>C.skip.includes(N)||C.skip.includes(Q(N)));if(d||A)return[F(R,C)]}else if(d||R.groups==="all"||R.tests.some(({group:C})=>C===void 0)){let C=!r&&R.groups.length>0;return[F(R,Ds(R,C?await Or(n.cwd):void 0))]}
return om(Ka(R).map(([C,A])=>F(A,Ds(A),C)))}async function S(x,R){if(x.kind==="list")return[];if(x.kind==="first"){let N=o?void 0:H(s,"failfast"),b=x.seed??(l==="on"&&!d?String(Date.now()):void 0);return[{...p,benchmarks:c,failFast:N,dir:R,seed:b,args:f(b).map(u)}]}let v=x.kind==="whole"?{...x,tests:[],groups:"all"}:x,C=(await g(x,v)).flatMap(N=>za(N.choice).map(b=>({...N,choice:b}))),A=x.kind==="whole"&&C.length===1;return Promise.all(C.map(async(N,b)=>{let P=em(R,`${b+1}`);await Zf(P);let Z=A?
h(N,t.flags,[]):y(N,P);return{...p,...N,writesFiles:A,failFast:o?void 0:!1,dir:P,args:Z}}))}let m=Za(n.cwd,rm(t),$(s,"outputdir")??"."),k=oe(s,...Qr.filter(x=>x.endsWith("profile")),"trace");return{plan:S,async read(x){return x.launch&&await x.collect(k.map(R=>Za(m,R))),Xa(x,e)},conditions:[...t.head,...V(t.flags,...nm)],finishesWhileRetrying:!0,reproduce(x,{seed:R}){let v={run:x.hook?void 0:[Q(x.name)],skip:[]},F=x.group?[x.group]:void 0;return[...t.head,...y({choice:v,packages:F,seed:R,benchmarks:ae(
x),inFull:!1})]},order:{seed:l==="on"?"random":/^\d+$/.test(l??"")?l:void 0,seedFlag:u("shuffle=N"),parallel:!1,subtests:!0,byName:x=>E(x.flatMap(R=>R.match(sm)??[])).filter(R=>!n.caught||qa(a,R)).map(R=>Nt(R)),declared:async()=>[...(await Or(n.cwd)).keys()]}}}function ut(e,t){return{...e,plan:async(n,s)=>(await e.plan(n,s)).map(r=>t(r))}}function tt(e,{args:t,choice:n,seed:s},...r){let o=n?[]:[...e.packages,...V(e.flags,"json",...s?["shuffle"]:[])];return[...e.head,...r,...t,...o]}function rm({
head:e,compiled:t}){return!t&&e.length>2&&e.at(-2)?.replace(/^-C=/,"")||"."}function om(e){return[...T(e,({packages:t,...n})=>JSON.stringify(n)).values()].flatMap(t=>B(t,({packages:n})=>String(n))).flatMap(t=>t[0]?{...t[0],packages:t.flatMap(({packages:n=[]})=>n)}:[])}var im=/^=== (RUN|PAUSE|CONT|NAME) /,am=/^--- (PASS|FAIL|SKIP): (\S+) \(/,lm=/^ {4}\S+\.go:\d+: /,Wt=class{constructor(t){this.options=t}options;#e=[];#t=new Map;print(t,n){if(t.ImportPath!==void 0)return t.Output?.replace(/\n$/,"");let s=this.#t.get(t.Package);return s||(s={text:"",partial:"",held:new Map,inLog:!1,failed:!1,over:!1},this.#t.set(t.Package,s),this.#e.push(s)),t.Output!==void 0?this.#n(s,t.Output,n):t.Action==="fail"&&(s.failed=!0),!n&&/^(pass|fail|skip)$/.test(t.Action)&&(this.#s(
s)||(s.text=jr(s.text)),s.over=!0,this.#t.delete(t.Package)),this.#r()}#s(t){return this.options.verbose||this.options.live||t.failed}#n(t,n,s){let{verbose:r}=this.options,{held:o}=t,a=(c,p)=>{c===void 0?t.text+=p:o.set(c,(o.get(c)??"")+p)},[,i,l]=am.exec(n)??[];if(s&&l===s.name){let c=n+(o.get(l)??""),p=s.parents.at(-1);o.delete(l),(r||i==="FAIL")&&a(p,p?c.replace(/^(?=.)/gm,"    "):c)}else if(!n.endsWith(`
`))t.partial+=n;else if(r||!im.test(n)){let c=t.partial+n;t.partial="",t.inLog=!r&&(lm.test(c)||t.inLog&&c.startsWith("        ")),!s&&c.startsWith("FAIL	")&&(t.text+=[...o.values()].join("")),a(t.inLog&&!s?.status?s?.name:void 0,c)}}#r(){let t="";for(let[n]=this.#e;n&&(n.over||this.#s(n))&&(t+=n.text,n.text="",!!n.over);[n]=this.#e)this.#e.shift();return t===""?void 0:t.slice(0,-1)}};var cm="-test.v=test2json",pm="",dm=/^(?:=== (RUN|PAUSE|CONT|NAME) +(\S*)|--- (PASS|FAIL|SKIP): (\S+)(?: \(([\d.]+)s\))?)/;function Zr(e){let{program:t,args:n}=_n(e);if(t!=="test2json")return;let{rest:s}=M(n,{style:"go",takesValue:o=>o==="p",stopAtPositional:!0}),r=s.length>0?Er(e.slice(0,e.length-s.length+1),s.slice(1)):void 0;return r&&H(r.flags,"v")?r:void 0}async function el(e,t){let n=Zr(e.argv);if(n){let d=dt(await De(n,e,t));return ut(d,u=>hn({...u,args:tt(n,u)}))}let[s="",...r]=e.argv,o=Er(
[s],r),a=/\.test(\.exe)?$/.test(s)||r.some(d=>/^--?test\./.test(d))||t.named==="go";if(!o||!a||!await et(e,t,/testing\.MainStart/)||!await et(e,t,/test2json/))return;let l=(await et(e,t,/path\t(\S{1,500})\.test\n/))?.[1]??Nn(s).replace(/\.test$/,""),c={...o,flags:ie(o.flags,"v")},p=ut(dt(await De(c,e,t)),d=>{let u=new Wt({verbose:H(o.flags,"v"),live:!0}),f=hn({...d,args:tt(c,d,cm)},u);return{...f,translate:um(f.stream,l)}});return{...p,read(d){for(let u of fm(d))d.launch?.stream?.add({...u,Package:l});
return p.read(d)}}}function um(e,t){let n;return(s,r)=>{let o=c=>{let p=e.add({Time:new Date().toISOString(),Package:t,Test:n,...c},r);return p===void 0?[]:[p]},[a="",i]=s.split(pm,2),l=a||i===void 0?o({Action:"output",Output:`${a}
`}):[];if(i!==void 0){let[c,p,d,u,f,h]=dm.exec(i)??[];(c||/^(PASS|FAIL)$/.test(i))&&(n=d||f),p&&p!=="NAME"&&o({Action:p.toLowerCase()}),p!=="NAME"&&l.push(...o({Action:"output",Output:`${i}
`})),u&&l.push(...o({Action:u.toLowerCase(),Elapsed:Number(h??0)}))}return l.length>0?l.join(`
`):void 0}}function fm({launch:e,exit:t,console:n}){let s=e?.stream?.packages.at(-1),r=[];n.includes(`${Fe}
`)&&r.push({Action:"output",Output:`${Fe}
`});let o=s?.afterTests===void 0?n:n.split(/^\W?(?:PASS|FAIL)$/m).at(-1)??"",a=o.search(ke);if(a>=0&&t&&!D(t)){let i=s?.afterTests===void 0?s?.tests.findLast(l=>l.parents.length===0):void 0;r.push({Action:"output",Test:i?.status==="passed"?void 0:i?.name,Output:o.slice(a)})}return t?.kind==="exited"&&r.push({Action:D(t)?"pass":"fail",Time:new Date().toISOString()}),r}var mm=/^((Test|Benchmark|Example|Fuzz)\S*|\[(build|setup) failed\])$/,gm=/^FAIL\s.*\[(build|setup) failed\]/m,tl=/^(Failed|Skipped|No test result found|Runtime error|)$/,nl={runners:["go"],wrote:({name:e,attributes:t,properties:n,cases:s})=>"go.version"in n||"id"in t&&s.length>0&&s.every(r=>r.attributes.classname===e&&mm.test(r.attributes.name??"")),read:(e,t)=>rl(e,t,!1)},sl={runners:["gotestsum"],wrote:({attributes:e,properties:t})=>"go.version"in t&&!("id"in e)&&"timestamp"in e,read:(e,t)=>rl(
e,t,!0)};function rl(e,t,n){let s=t.drafts(e).filter(i=>{i.group=i.classname.length>e.name.length?i.classname:e.name;let l=z(i),c=i.name==="TestMain"||i.name==="Failure"&&l!==void 0,p=/\[(build|setup) failed\]$/.test(i.name)||c&&gm.test(J(i));if(l&&(p||l.message==="Build error"))return t.notLoaded(i.group,i),!1;c&&(i.hook=!0),re(i);for(let d of i.attempts)d.status!=="passed"&&hm(d,i,t);return!0}),r=new Set(s.flatMap(i=>Oe(i.name))),{runner:o}=t,a=Ct(s,i=>{let l=ct(i);if(o==="go")return l.sort((d,u)=>+(d.
status==="failed")-+(u.status==="failed"));if(o==="gotestsum"||!i.some(w))return l;let c=i[0]?.name??"",p=i.filter(d=>q(d)==="passed").length;return p===0||n&&(p===1||c.includes("/")||r.has(c))?l:void 0});return ym(a),Ot(a,t,"If these are repeats from `-count`, set `runner: go`."),a}function hm(e,t,n){let s=e.message.startsWith("=== RUN"),r=e.detail??(s?e.message:""),{message:o,file:a,line:i}=Ft(r,e.race);(s||tl.test(e.message))&&(e.message=o||(s?"":e.message)),e.status==="failed"&&a&&Object.assign(
t,{file:os(a,t.group,n.sources),line:i})}function ym(e){let t=e.filter(z);if(t.length===0)return;let n=new Set(e.map(o=>o.name)),s=new Set(t.map(o=>o.name));for(let o of e){let a=z(o)?s:n,i=Oe(o.name).filter((l,c)=>c===0||a.has(l)||!n.has(l));i.length>0&&(o.containers=i)}let r=new Set(t.flatMap(o=>o.containers??[]));for(let o of t)if(r.has(Q(o.name))&&(o.cause=`${o.group}::${Q(o.name)}`),!!r.has(o.name))for(let a of o.attempts){let i=tl.test(a.message)&&At(a.detail??"")==="";a.status==="failed"&&
i&&!a.race&&Object.assign(a,rs)}}import{readdir as Sm,stat as km}from"node:fs/promises";import{join as eo,resolve as xm}from"node:path";var ol=["json","junit"];async function Us(e){let{test:t,command:n,context:s,goFlags:r}=e,o=dt(e),a=(await Me(t,n,s)??[]).filter(u=>lt(u,2));if(a.length===0)return o;let i=Pt(ye(t.flags).filter(u=>u!=="--")),l=(u,{choice:f,writesFiles:h=!f})=>h?$(i,`ginkgo.${u}`):void 0,c=u=>`suite-${a.indexOf(u)}-`;async function p(u,f){let h=Bn.filter(m=>G(i,`ginkgo.${m}`)&&!l(m,u)),y=a.map(m=>{let k=ol.filter(v=>!l(`${v}-report`,u)).map(v=>`${v}-report=${eo(u.dir,`${c(m)}${ls}.${v}`)}`),R=[...h.map(v=>`${v}=`),
...ll(f,m.path).flags,...k].map(v=>`--ginkgo.${v}`);return{...m,added:Hn(i)?{after:R}:{before:R}}}),g=await Wr(y,[r,...n.argv],u.dir),S=await cs(u.dir,{...s.env,...n.env});return{...u,...S,args:[...g,...u.args]}}async function d(u,f){let{request:h,launch:y}=f;if(!y)return[];let[g,S]=await Promise.all(ol.map(k=>{let x=l(`${k}-report`,y);return x?f.collect([xm(u.dir,x)]):bm(y.dir,c(u),`.${k}`)}));return(await Hr({json:g,xml:S,output:eo(y.dir,`${c(u)}output`)},f,s)).flatMap(k=>k.suites.slice(0,1).map(
x=>{let R=k.cases.map(F=>({...F,group:u.path})),v=As({info:x,group:u.path,cases:R},h,!0);return{report:k,outcome:v,problems:_s(k.problems,[v],h)}}))}return{...o,async plan(u,f){return Promise.all((await o.plan(il(u),f)).map(h=>p(h,u)))},async read(u){let f=await Promise.all(a.map(m=>d(m,u))),h=new Set(f.flat().map(({outcome:m})=>we(m.info))),y=({suites:m})=>m.length>0&&m.every(k=>h.has(we(k))),g=u.reports.filter(m=>!y(m)),S=await o.read({...u,request:il(u.request),reports:g});return a.reduce((m,{
path:k},x)=>wm(m,k,f[x]??[],u.request),S)},order:o.order&&{...o.order,byName(u){let f=o.order?.byName?.(u)??[],h=a.map(({path:y})=>({...Nt("TestMain",y),hook:!0}));return f.length>0?f:h}},reproduce(u,f){let h=o.reproduce?.(al(u),f)??[],y=u.selector?.suiteSeed,g=[...y?[`seed=${y}`]:[],...u.hook?[]:[`focus=${fs(u)}`]];return u.outer?[...h,...g.map(S=>`-ginkgo.${S}`)]:h}}}async function bm(e,t,n){let s=(await Sm(e)).filter(o=>o.startsWith(t)&&o.endsWith(n));return(await Promise.all(s.map(o=>eo(e,o)).
map(async o=>({path:o,...await km(o)})))).sort((o,a)=>o.mtimeMs-a.mtimeMs).map(({path:o})=>({path:o,copy:o}))}function al(e){let{outer:t,group:n,selector:s}=e;return t?{...t,group:n,selector:s,attempts:[{status:"skipped",seconds:0,message:""}]}:e}function il(e){if(!("known"in e))return e;let t=o=>{let a=new Map(o.flatMap(i=>i.outer?al(i):[]).map(i=>[L(i),i]));return[...o.filter(i=>!i.outer&&!a.has(L(i))),...a.values()]},n=t(e.known),s=o=>o.selector?.suite!==void 0,r=e.except.filter(o=>!o.outer&&
(!s(o)||gn(o)));return{...e,known:n,except:r,...e.kind==="select"&&{tests:t(e.tests)}}}function ll(e,t){if(!("known"in e))return{flags:[]};let n=f=>f.filter(h=>h.outer&&h.group===t),[s,r]=[n(e.known),n(e.except)],o=f=>Ps(f,s,{pattern:fn,flagsEach:Ss}),a=o(vs(e.kind==="whole"?r:Ts(r),s)),i=f=>f.id===s[0]?.outer?.id,l=e.kind==="select"&&s.length>0&&!e.tests.some(i)?o(ws({...cl(e,t),tests:n(e.tests),known:s},!!Rs(s))):a,[{selection:c,flags:p=[]}={}]=l.length>1?a:l,d=s.find(f=>f.selector?.suiteSeed)?.
selector?.suiteSeed,u=s.some(f=>f.selector?.nonEmpty)?["fail-on-empty=false"]:[];return{selection:c,flags:["fail-fast=false",...u,...d?[`seed=${d}`]:[],...p]}}function cl(e,t){return{...e,groups:e.groups==="all"||e.groups.includes(t)?[t]:[]}}function wm(e,t,n,s){let r=e.cases.find(b=>b.group===t&&b.selector?.suite),o=n.at(-1);if(!r||!o)return e;let{id:a,suite:i,classname:l,name:c,attempts:p,retryScope:d}=r,u=o.outcome.info.properties.RandomSeed,f=b=>({...b,outer:{id:a,suite:i,classname:l,name:c},
selector:{...b.selector,suiteSeed:u},...d&&{retryScope:d}}),h=n.reduce((b,{outcome:P})=>vm(b,P.cases),[]).map(f),y=b=>b!==void 0&&(b.outcome.cases.some(w)||b.problems.length>0),g=p.every(({status:b,race:P},Z)=>b!=="failed"||r.selector?.suite==="quiet"&&!P&&y(n[Z])),S="known"in s?s.known:[],m=[...S,...s.kind==="select"?s.tests:[]],k=!g||p.length!==n.length||m.some(b=>!b.outer&&b.name===c&&(b.group??t)===t),x=b=>b.status==="failed"?{...b,echo:!0,message:"A spec failed."}:b,R=g&&p.length===n.length?
{...r,attempts:p.map(x)}:r,v=b=>g&&b.waitsFor?.includes(r)?{...b,waitsFor:[...b.waitsFor.filter(P=>P!==r),...h.filter(w)]}:b,F=S.filter(b=>b.outer),C={...o.outcome,cases:o.outcome.cases.map(f)},A=s.kind==="select"&&{...cl(s,t),known:F},N=A?$s(A,[C],!1):[];return{...e,own:[...e.own??[],...n.map(({report:b})=>b)],cases:[...e.cases.filter(b=>b!==r),...k?[R]:[],...h],problems:[...e.problems,...E(n.flatMap(({problems:b})=>b))],gaps:[...e.gaps.map(v),...Fs(C,ll(s,t).selection,F),...N]}}function vm(e,t){
let n=T(t,L);return[...e.map(r=>{let o=n.get(L(r))?.shift(),a=r.attempts.filter(({status:i})=>i!=="skipped");return o?{...r,attempts:[...a,...o.attempts]}:r}),...[...n.values()].flat()]}import{join as Rm}from"node:path";var yn={name:"go",isolatesGroups:!0,oldest:"1.20",language:"go",dialects:[nl],catching:{programs:{go:["test *","-C* test *","tool test2json *"]}},bareCommand:()=>["go","test"],async parse(e,t){let n=at(e.argv);if(!n)return el(e,t);let s=await De(n,e,t),{flags:r,goFlags:o}=s,a=t.scriptLines!==void 0,i=n.packages.length===0&&!a||G(r,"bench"),l=Tm(t);return ut(a?dt(s):await Us(s),c=>{let p=a?Ms(c,Rm(c.dir,"events.json")):c;if(l==="gotestsum-flags")return{...p,args:n.head,env:{...p.env,GOFLAGS:[o,...p.
args].join(" ").trim()}};if(l)return{...p,args:tt(n,p,...l==="converter"?["-v"]:[])};let d=H(r,"json")?void 0:new Wt({verbose:H(r,"v"),live:i});return hn({...p,args:tt(n,p,"-json")},d)})}};function Tm({scriptLines:e,hasReports:t}){return e===void 0?void 0:e.split(`
`).map(s=>s.split("gotestsum")[1]?.split(" -- ")[0]??"").some(s=>/\$\{?@/.test(s))?"gotestsum-flags":e.includes("gotestsum")?"gotestsum":e.includes("junit-report")||t&&!/\bgo test\b/.test(e)?"converter":void 0}var Cm=/^(f|format(-icons)?|hide-summary|jsonfile.*|junitfile(-project-name|-test.*)?|max-fails|packages|post-run-command|rerun-fails-(max-failures|report))$/,Om=/^(jsonfile|junitfile|rerun-fails|max-fails|packages|post-run-command)/,Fm=/^(rerun-fails|max-fails|packages)/,Am={GOTESTSUM_JUNITFILE:"",GOTESTSUM_JSONFILE_TIMING_EVENTS:""},Nm=/mod\tgotest\.tools\/gotestsum\tv(\d[\d.]*)\t/,pl={name:"gotestsum",isolatesGroups:!0,oldest:"1.8.2",language:"go",dialects:[sl],catching:{programs:{gotestsum:[
"*"],go:["run *gotestsum*","tool *gotestsum*"]}},bareCommand:yn.bareCommand,async parse(e,t){if(t.scriptLines!==void 0)return yn.parse(e,t);let n=se(e.argv,/^gotestsum([-_]v?\d[\w.]*)?$/);if(!n||n.args[0]==="tool")return;let s=M(n.args,{takesValue:f=>Cm.test(f),stopAtPositional:!0}),r={...t.env,...e.env},o=s.rest[0]==="--"?s.rest.slice(1):s.rest,a=G(s,"raw-command"),i=a?_m(o):at(["go","test","-json",...o]);if(!i||G(s,"watch","version","help","h"))return;let l=a?i:$m(i,s,r.TEST_DIRECTORY||(o.length>
0?".":"./...")),c=f=>$(s,f)||r[`GOTESTSUM_${f.toUpperCase()}`],p=ut(await Us(await De(l,e,t)),f=>{let{choice:h,writesFiles:y=!h}=f,g=y&&c("jsonfile")||Em(f.dir,"events.json"),S=Ms(f,Pm(t.cwd,g)),m=tt(a?i:{...i,head:[]},S,...a&&!l.compiled?["-json"]:[]),k=y?Fm:Om,x=s.items.filter(({name:R=""})=>!h||!k.test(R)).flatMap(R=>R.words);if(h){let R={TEST_DIRECTORY:"",...!y&&Am};return{...S,env:{...S.env,...R},args:[...n.head,...x,"--",...m]}}return o.length===0&&!G(s,"packages")&&x.push(`--packages=${l.
packages.join(" ")}`),{...S,args:S.args.length===0?e.argv:[...n.head,...x,"--",...m],failFast:S.failFast||Number($(s,"max-fails"))>0}}),d=n.head.length===1?et(e,t,Nm):void 0;return{...p,read:async f=>(await f.collect(["junitfile","jsonfile"].flatMap(h=>c(h)||[])),{...await p.read(f),version:(await d)?.[1]})}}};function _m(e){let t=at(e);return t&&H(t.flags,"json")?t:Zr(e)}function $m(e,t,n){let s=[...e.packages,...oe(t,"packages").flatMap(r=>r.split(/\s+/))];return{...e,packages:s.length>0?s:[n]}}function Ae(e,t){return e.some(w)?[{code:"fail-fast",cause:t,suspected:!0}]:[]}function ft(e,t){let n=t.exec(e)?.[0];return n?[{kind:"unexplained-exit",code:"coverage-threshold",quote:n}]:[]}function nt(e,t){return e.map((n,s)=>e.slice(0,s+1).join(t))}function xe(e,t=""){return{takesValue:Ws(e),takesMany:Ws(t)}}var ve=class e{constructor(t){this.split=t}split;static of(t,n){return new e(M(t,n))}has(t){let[{items:n},s]=[this.split,Ws(t)];return n.some(({name:r,values:o},a)=>s(r)&&(o[0]??n[a+1]?.words[0])!=="false")}without(...t){let n=Ws(t.filter(Boolean).join(" "));return new e({...this.split,items:this.split.items.filter(({name:s})=>!n(s))})}withoutFiles(){return new e({items:this.split.items.filter(({name:t})=>t!==void 0),rest:[]})}words(...t){
return ye({...this.split,rest:[...t,...this.split.rest]})}conditions(){let{items:t}=this.split;return t.flatMap(({name:n,words:s},r)=>n!==void 0||t[r-1]?.values.length===0?s:[])}};function Ws(e){let t=s=>s.replace(/-(\w)/g,(r,o)=>o.toUpperCase()),n=new Set(e.split(/\s+/).map(t));return s=>!!s&&n.has(t(s))}import{isAbsolute as Lm}from"node:path";var Gm=/\.([cm]?[jt]sx?|coffee|vue|svelte)$/;function j({selector:e,group:t,file:n}){if(e?.path)return e.path;let s=t!==void 0&&Gm.test(t)?t:void 0,r=s&&!Lm(s)?s:n??s;return r===void 0?void 0:Ie(r).replace(/^(\.\.?\/)+/,"")}function Bs(e){let t=E(e.map(j));return t.every(n=>n!==void 0)?t:void 0}function dl(e){if(e.kind==="whole")return[to(e)];let t=new Set(e.known.filter(l=>l.hook&&w(l)).map(({group:l})=>l)),n={...e,except:e.except.filter(l=>!(w(l)&&t.has(l.group)))};if(n.groups==="all")return[to(
n)];let s=new Map(n.known.map(l=>[l.group,l])),r=Bs(n.groups.map(l=>s.get(l)??{group:l,file:l}));if(!r)return[to(n)];let[o,a]=[new Set(r),new Set(n.except)],i=n.tests.filter(l=>!o.has(j(l))&&!a.has(l));return[...r.length>0?[{request:n,files:r,except:n.except.filter(l=>o.has(j(l)))}]:[],...i.length>0?[Js(n,i)]:[]]}function Js(e,t){return{request:e,files:Bs(t),tests:t,except:[]}}function to(e){let t=ul(e.except,e.known),n=e.kind==="select"?e.known.filter(r=>r.selector?.cutShort):[],s=new Set([void 0,
...[...t,...n].map(j)]);return{request:e,files:e.kind==="whole"?Bs(t):void 0,skippedFiles:Bs(e.except.filter(r=>!s.has(j(r)))),except:e.except.filter(r=>s.has(j(r)))}}function ul(e,t){let n=new Set(e);return t.filter(s=>!s.hook&&!n.has(s))}function Ne({tests:e,files:t,request:n}){let s=new Set(t);return e??ul(n.except,n.known).filter(r=>!t||s.has(j(r)))}function Bt(e,t){if(!e.tests)return[e];let n=i=>`${j(i)}\0${t(i)}`,s=new Set(e.tests.map(j)),r=new Set(e.tests.map(t)),o=new Set(e.tests.map(n)),
a=new Set(e.request.known.filter(i=>s.has(j(i))&&r.has(t(i))&&!o.has(n(i))).map(j));return[...T(e.tests,i=>a.has(j(i))?j(i):"").values()].flatMap(i=>B(i,t)).map(i=>Js(e.request,i))}function Sn(e,t,n){let s=new Set(t.map(o=>n(o).toLowerCase())),r=e.map(n).filter(o=>!s.has(o.toLowerCase()));return r.length>0?`^(?!${Hs(r)}$)`:void 0}function Jt(e){return B([e,""],t=>t).length===1}function Je(e){return ce(e).replace(/[\p{Cc}\p{Cs}\u2028\u2029]/gu,Vo)}function Re(e,t=" "){let n=e.selector?.titles;if(n)
return n.map(Je).join(t);let s=o=>o.trim().split(/\s+/).map(Je).join("\\s+");return`\\s*${e.name.split(/ [>›] /).map(s).join(`(?:\\s+[>\u203A]\\s+|\\s*${t}\\s*)`)}\\s*`}function Hs(e){return`(?:${E(e).join("|")})`}function mt(e){return`^${Hs(e)}$`}import{realpathSync as lg}from"node:fs";import{mkdir as cg,mkdtemp as pg,readFile as dg,writeFile as ug}from"node:fs/promises";import{createRequire as fg}from"node:module";import{basename as mg,isAbsolute as gg,join as Ks,resolve as hg}from"node:path";import{isAbsolute as Mm,join as Um,relative as Wm}from"node:path";import{existsSync as Im}from"node:fs";import{delimiter as jm,join as Vs}from"node:path";async function fl(e,t){let n=pe(e[0]);if(!/^(npm|pnpm|yarn)$/.test(n))return;let s=S=>e.findIndex((m,k)=>k>=S&&!Yo(m)),r=s(1),o=/^run(-script)?$/.test(e[r]??""),a=o?s(r+1):r,i=e[a]??"",l=!o&&n!=="yarn"&&/^(t|tst)$/.test(i)?"test":i,c=e.slice(a+1),p=n==="npm"?zo(c):c.slice(n==="yarn"&&c[0]==="--"?1:0);if(!p||!l||n==="npm"&&!o&&l!=="test")return;let d={name:n,words:e.slice(0,a)},u=yt(W(Vs(t.cwd,"package.json"))??""),f=u?.scripts?.[l];if(!u)return;if(typeof f!="string")return n==="npm"?void 0:{...d,
inner:[l,...p]};let h=/\$\{?(npm_|INIT_CWD)|[$<>]\(|`/.test(f)?void 0:await t.expand(f);if(!h)return;let y=Dm(n,l,u,t),g=n==="npm"&&!c.includes("--");return{...d,inner:[...h.argv,...p],env:h.env,script:y,separator:g}}function Dm(e,t,n,{cwd:s,env:r}){let o=Ln(s),a=d=>o.some(u=>Im(Vs(u,d))),i=!(e==="yarn"&&a(".yarnrc.yml")),l=d=>i&&n.scripts?.[d]?[[e,"run",d]]:[],c=Object.keys(r).find(d=>d.toUpperCase()==="PATH")??"PATH",p=o.map(d=>Vs(d,"node_modules",".bin"));return{env:{[c]:[...p,r[c]].filter(Boolean).
join(jm),INIT_CWD:s,npm_lifecycle_event:t,npm_package_json:Vs(s,"package.json"),npm_package_name:n.name,npm_package_version:n.version},starter:e==="yarn"&&a(".pnp.cjs")?["yarn"]:[],pre:l(`pre${t}`),post:l(`post${t}`)}}var Bm=8,ml="t temp-dir temp-directory o report-dir reports-dir",no=new WeakMap;async function hl(e,t,n){no.has(e)||no.set(e,Jm(e,t));let s=await no.get(e)??[],[r="",...o]=s.at(-1)?.inner??e.argv,a=n(r,o);if(a===void 0)return;let i=[r,...o.slice(0,a)],l=o.slice(a),c=s.flatMap(f=>f.script??[]),p=c.length>0;if(p&&l.includes("--"))return;let d=s.filter(f=>f.separator).map(()=>"--"),u=s.filter(f=>!f.env);return{program:r,args:l,env:Object.assign({...e.env},...s.map(f=>({...f.script?.env,...f.env}))),
measured:s.some(gl),appendOnly:p,pre:c.flatMap(f=>f.pre),post:c.flatMap(f=>f.post).reverse(),first(f){if(p)return f.length>0?[...e.argv,...d,...f]:[...e.argv];let h=pe(r)==="node"?[...f,...l]:Y(l,f);return[...s.flatMap(y=>y.words),...i,...h]},rerun(f,h,y){let g=u.filter(S=>h!=="off"||S.name!=="c8");return[...c[0]?.starter??[],...Hm(g,s,r).flatMap(S=>gl(S)?Vm(S,h,y):S.words),...i,...f]},byHand(f){let h=[e,...s].flatMap(({env:m})=>Object.entries(m??{})),y=h.length>0?["env",...h.map(([m,k])=>`${m}=${k}`)]:
[];if(s.length>0&&yl(r))return[...y,"npx",...i,...f];let g=s.filter(({name:m})=>m==="node").flatMap(m=>["node",...m.words.slice(1)]),S=g.length>0&&Mm(r)?Wm(t.cwd,r):r;return[...y,...g,S,...i.slice(1),...f]}}}async function Jm(e,t){let n=[];for(;n.length<Bm;){let s=n.at(-1)?.inner??e.argv,r=Ko(s)??await fl(s,{...t,env:{...t.env,...e.env}});if(!r)break;n.push(r)}return n}function gl({name:e}){return e==="c8"||e==="nyc"}function yl(e){return/^@|^[^\\/]+$/.test(e)&&!/^(node|npx|npm|pnpm|yarn|env|xvfb-run)$/.
test(e)}function Hm(e,t,n){return e.filter((s,r)=>{let o=t[t.indexOf(s)+1]!==e[r+1];return!(/^(npx|npm|pnpm|yarn)$/.test(s.name)&&o&&!yl(e[r+1]?.words[0]??n))})}function Vm({words:e},t,n){if(t==="checked")return e;let s=[...e.filter(o=>o!=="--"&&o!=="--100"),"--check-coverage=false"];return t==="unchecked"?s:ve.of(s,xe(ml)).without(ml).words("--silent=true",`--temp-directory=${Um(n,"nyc")}`)}import{join as tg}from"node:path";var Te=/\.[cm]?[jt]sx?$/,Ht=/"(before|after) (all|each)" hook/;function _e(e,t,n){if(!e)return;t.group=e,n.locate(t,e);let s=J(t);if(!s)return;let r=ce(e.replaceAll("\\","/").replace(/^\.\//,"")).replaceAll("/","[\\\\/]"),o=new RegExp(`^[ \\t]*(?:at|\u276F) (?:[^(\\n]*\\(|\\S+ (?=\\S+$))?((?:.*[\\\\/])?${r}):(\\d+)`,"m"),[,a,i]=o.exec(s)??new RegExp(`(${r}):(\\d+)`).exec(s)??[],l=a!==void 0&&n.sources.existing(n.sources.place(a))!==void 0;n.locate(t,l?a:e,i)}import{isAbsolute as Km}from"node:path";function Sl(e,t){return`/${e.replaceAll("\\","/")}`.endsWith(`/${t}`)}function kn(e){return e.replace(/\{(title|classname)\}/g,"$$&")}function so(e){return kn(e).replace(/[\s\p{Cc}>›]+/gu," ").trim()}function zm({id:e,classname:t,name:n}){return E([n,`${t} ${n}`,e.slice(e.indexOf("::")+2)].map(so))}function kl({selector:e}){return e?.titles&&`${e.path}\0${e.project}\0${JSON.stringify(e.titles)}`}function Ym(e,t){let n=j(t);return n===void 0||Sl(j(e)??"",n)}function xl(e,t){let n=T(t,kl),s=new Set(e.map(i=>i.id)),r=(n.get(void 0)??[]).flatMap(i=>(s.has(i.id)?[`\0${i.
id}`]:zm(i)).map(l=>({name:l,test:i}))),o=T(r,({name:i})=>i),a=Xm(t);return e.map(i=>{let l=i.selector?.titles??[],[c]=n.get(kl(i))??[`\0${i.id}`,so(l.join(" ")),so(l.at(-1)??"")].flatMap(y=>qm(i,o.get(y)?.map(g=>g.test)??[])??[]);if(!c)return{...i,group:a(i)};let{id:p,suite:d,classname:u,name:f,group:h}=c;return{...i,id:p,suite:d,classname:u,name:f,group:h,selector:j(c)?i.selector:c.selector}})}function qm(e,t){let n=t.filter(o=>Ym(e,o)&&o.selector?.project===e.selector?.project),s=Math.max(0,...n.
map(o=>j(o)?.length??0)),r=n.filter(o=>(j(o)?.length??0)===s);return E(r.map(o=>o.id)).length===1?r[0]:void 0}function Xm(e){let t=e.filter(s=>Km(s.group??"")),n=new Map(t.map(s=>[Ie(s.group??""),s.group]));return s=>n.get(j(s)??"")??s.group}var bl=1500,Qm=/^(?:ERROR: (?:Coverage for|Uncovered) .*threshold|Jest: .*(?:threshold|Coverage data for)).*/m,Zm=/^Vitest caught \d+ unhandled errors?.*|^.*generated asynchronous activity after the test ended.*/m,eg=[/custom reporter\.\s+Module name: (\S+)/,/Could not load reporter "([^"]+)"/,/Failed to load custom Reporter from (\S+)/,/Cannot find (?:package|module) '([^']*(?:reporter|junit)[^']*)'/];function ro(e){return K(I(e).trim(),bl)}function wl(e,t){return e.code==="died"?{...e,quote:ro(
t.slice(-4*bl))}:"quote"in e&&e.quote?{...e,quote:ro(e.quote)}:e}function vl(e,t){let n=t?void 0:Zm.exec(e)?.[0],s=ft(e,Qm);return n&&s.push({kind:"unexplained-exit",code:"outside-tests",subject:"The suite",quote:ro(n)}),s}function Rl(e){let t=eg.map(s=>s.exec(e)?.[1]).find(Boolean),n=t&&/^(@[\w.-]+\/)?\w[\w.-]*(?=$|\/)/.exec(t)?.[0];return n?{kind:"build-error",code:"js-reporter-missing",reporter:t,package:n}:void 0}async function Tl(e,{cwd:t,root:n},s){let{launch:r,exit:o,console:a}=e,i=ng(e),l=tg(r?.eventsFolder??"","printed.txt"),c={runner:s.name,cwd:t,root:n,outputFile:l,describe:oo(s,t)},p=i.length>0?await qe(i,c):void 0,d=ne([],e),u=p?rg(e,p,t):{...d,...s.fromJunit(d.cases,{cwd:t,exit:o})},f=u.seed??s.seedLine?.exec(a)?.[1];if(!o||D(o))return{...u,seed:f};let h=u.cases.some(_)?void 0:Rl(a);if(h)return{...u,problems:[h]};let y=[...u.problems,...vl(a,p!==void 0)],g=(r?.coverage??"checked")==="checked",S=y.
filter(({code:m})=>g||m!=="coverage-threshold");return{...u,seed:f,problems:S,harmlessExit:S.length<y.length}}function ng({events:e,stopped:t}){let n=e();if(!t)return n.filter(o=>!("key"in o&&o.key.startsWith("live")));let s=new Set(n.flatMap(o=>o.event==="ended"&&o.key.startsWith("live")?o.key:[])),r=o=>({...o,selector:{cutShort:!0,...o.selector}});return n.filter(o=>!("key"in o)||s.has(o.key)).map(o=>o.event==="test"?{...o,test:r(o.test)}:o)}function oo({names:e},t){return(n,s)=>{let{path:r,titles:o,
label:a,line:i,selector:l,...c}=n,p=r?El(r,t):void 0;return{...c,...e(n,a??p??""),file:r,line:sg(r,s.find(({detail:d})=>d)?.detail)??i,group:p,containers:nt(o.slice(0,-1)," > "),selector:Object.assign({path:Ie(r),titles:o},l)}}}function El(e,t){return Zo(t,e)??Ie(e)}function sg(e,t){let n=e&&t&&new RegExp(`${ce(e.replace(/^.*[\\/]/s,""))}:(\\d+):\\d`).exec(t)?.[1];return n?Number(n):void 0}function rg({request:e,launch:t,reports:n,console:s},r,o){let a=r.cases.filter(m=>!m.selector?.parent),{copies:i,
others:l}=og(n,{...r,cases:a}),c="known"in e?e.known:void 0,p=xl(r.cases,c??i.flatMap(m=>m.cases)),d=({group:m,selector:k})=>c?{}:{group:m,selector:k},u=new Map(r.cases.map((m,k)=>[m,{...m,...p[k],...d(m)}])),f=m=>m.flatMap(k=>u.get(k)??[]),h=r.gaps.map(m=>{let k=m.tests&&f(m.tests),x=k?k[0]?.group:m.group&&El(m.group,o);return{...m,tests:k,group:x,waitsFor:f(m.waitsFor??[])}}),y=r.problems.length>0||a.some(m=>m.hook),g=new Set(y?i.filter(({producer:m})=>m).flatMap(m=>m.problems):[]),S=m=>m.kind===
"unreadable-report"||!g.has(m);return{...r,cases:[...ig([...u],t?.choice),...l],problems:[...r.problems.map(m=>wl(m,s)),...n.flatMap(m=>m.problems.filter(S))],gaps:[...h,...ag([...u],t?.choice)],own:[{...r,cases:a}]}}function og(e,t){let n=T(e,({producer:l=t.producer})=>l===t.producer),s=n.get(!0)??[],r=l=>{let c=l.hook||Te.test(l.name)||Ht.test(l.name);return{...l,name:kn(l.name),hook:c,read:l}},o=s.map(l=>({cases:l.cases.map(r)})),a=l=>l.selector?.titles?.at(-1)??l.name,i=je(t.cases,o,a).map(({
cases:l})=>l.map(({read:c})=>c));return{copies:s.filter((l,c)=>i[c]?.length===0),others:[...i.flat(),...(n.get(!1)??[]).flatMap(l=>l.cases)]}}function Pl(e){return!X(e)&&!e.attempts[0]?.due}function ig(e,t){let n=new Set(t?.request.known.map(L)),s=new Set(t?.request.kind==="select"?t.request.tests:[]),r=t&&Ne(t).filter(a=>s.has(a)&&!_(a)&&!a.selector?.titles),o=new Set(r?.map(L));return e.flatMap(([a,i])=>a.selector?.parent&&!n.has(L(i))?[]:!Pl(i)||!t?[i]:o.has(L(i))?[{...i,attempts:i.attempts.map(
l=>({...l,deliberate:!0}))}]:t.tests||n.has(L(i))?[]:[i])}function ag(e,t){if(t?.request.kind!=="select")return[];let n=l=>Re({...l,selector:void 0}).toLowerCase(),s=new Set(t.except.map(n)),r=T(t.request.known,L),o=e.filter(([,l])=>Pl(l)&&s.has(n(l))),a=[...T(o,([,l])=>L(l))].filter(([l,c])=>c.length>(r.get(l)?.length??0)).flatMap(([,l])=>l.map(([c])=>c.group)),i="the run stopped early, and its report does not tell them from tests of the same name in other files";return E(a).map(l=>({code:"unse\
en",cause:i,group:l}))}var yg=/^(--output-?file(\.\w+)?|--test-reporter-destination|output|mocha_?file|(jest_junit|playwright)\w*_(file|name))$/i;function $e(e){return{...e,language:"node",async parse(t,n){let s=await hl(t,n,e.recognise);if(!s)return;let r=ve.of(s.args,e.syntax);return r.has(e.idleFlags)?void 0:Sg(e,s,r,n)}}}async function he(e,t,n={}){let s=Ks(e,"node_modules",`flakegate-${mg(t)}`),r=await dg(ei(`plug-ins/${t}`),"utf8");return await cg(Ks(e,"node_modules"),{recursive:!0}),await ug(s,`const SETTINGS =\
 ${JSON.stringify({...n,dir:e})};
${r}`),s}function Sg(e,t,n,s){let{cwd:r,scriptLines:o}=s,a={...s.env,...t.env},i=()=>xg(t.program,e.packages,r),l=c=>({eventsFolder:c,describe:oo(e,r),readsStopped:!0});return{conditions:t.byHand(n.without(e.incidentalFlags).conditions()),shares:e.shares,async plan(c,p){if(c.kind==="list")return[];let d=c.kind==="whole"&&c.except.length>0,u=c.kind==="select"?"off":d?"unchecked":"checked",f={...t,args:n,env:a,scriptLines:o,dir:p,coverage:u,version:i()};if(c.kind==="first"){let y=await e.first(f);
return[{...y,...l(p),args:t.first(y.args)}]}let h=c.kind==="whole"?t.pre.map(y=>({args:y})):[];for(let y of dl(c).flatMap(g=>e.split?.(g,f)??g)){let g=await pg(Ks(p,"launch-")),S=await e.again(y,{...f,dir:g}),m=t.rerun(S.args,u,g);h.push({...l(g),args:m,env:{...t.env,...S.env},choice:y,coverage:u})}return h},async read(c){let{request:p,launch:d,exit:u}=c;if(d&&!d.eventsFolder)return ne([Xe(e.name,s.work)],c);let h=await Tl(c,s,e),y=h.cases.some(w),g=d&&(y||p.kind!=="first"),S=c.events().flatMap(
R=>R.event==="writes"?R.path:[]),m=[...e.reportPaths,"coverage",...S,...kg(t.args,a,o)],k=g?(await c.collect(m)).map(({path:R})=>R):[],x=u?.kind==="exited"&&u.code>0&&e.explainsExit?.(h,u.code);return{...h,harmlessExit:h.harmlessExit||x,needsWholeRun:e.mergedReport?.test([...t.args,o,...k].join(" ")),toPublish:y&&t.post.length>0?"the post script":void 0,version:h.version??(d&&i()),starts:o===void 0?void 0:h.starts}},publish:async()=>t.post.map(c=>({args:c})),reproduce(c,{seed:p}){let d=j(c);return t.
byHand(e.byHand(c,{args:n,seed:p,file:d&&gg(d)?$n(d,r):d}))}}}function kg(e,t,n=""){let r=[...[...e,...`${n} ${t.NODE_OPTIONS??""}`.split(/[\s"']+/)].flatMap(o=>o.split(/[=,]/)),...Object.entries(t).flat()];return r.flatMap((o,a)=>o&&!o.startsWith("/dev/")&&yg.test(r[a-1]??"")?o:[])}function xg(e,t,n){let s=Le(()=>lg(hg(n,e)));if(!s&&/^@?[\w/]+@/.test(e))return;let r=fg(s??Ks(n,"package.json"));return t.map(o=>Le(()=>r(`${o}/package.json`).version)).find(Boolean)}var Cl={runners:["jest"],wrote:e=>e.root.name==="jest tests"||/^name errors failures skipped timestamp time tests( file)?$/.test(ue(e)),read:(e,t)=>e.cases.flatMap(n=>{let s=t.draft(n,e),r=n.attributes.file??e.file??(Te.test(e.name)?e.name:void 0),o=`${s.classname}
${s.name}`;return w(s)&&/^ ?Test suite failed to run/m.test(o)?(t.notLoaded(r??s.name,s),[]):(_e(r,s,t),o.includes("Test execution failure: could be caused by test hooks")&&(s.hook=!0),/callCircusHook|for a hook\./.test(J(s))&&(s.cause=`${r??e.name}
${z(s)?.message}`),s)})};var bg=xe(`c config w maxWorkers t testNamePattern env testEnvironment testEnvironmentOptions cacheDirectory changedSince
  collectCoverageFrom coverageDirectory coverageProvider coverageThreshold filter globalSetup globalTeardown globals
  haste moduleNameMapper outputFile preset resolver rootDir runner shard testFailureExitCode testResultsProcessor
  testRunner testSequencer transform maxConcurrency openHandlesTimeout seed testTimeout workerIdleMemoryLimit`,`coveragePathIgnorePatterns coverageReporters ignoreProjects moduleDirectories moduleFileExtensions modulePaths
  modulePathIgnorePatterns projects reporters roots selectProjects setupFiles setupFilesAfterEnv snapshotSerializers
  testMatch testPathIgnorePatterns testPathPattern testPathPatterns testRegex transformIgnorePatterns`),io="reporters json outputFile testResultsProcessor coverageDirectory coverageThreshold",Ol="t testNamePattern shard runTestsByPath",Fl=$e({name:"jest",isolatesGroups:!0,oldest:"29.0",dialects:[Cl],catching:{programs:{node:["*/jest *","*/jest.js *"]}},allowsNoTests:()=>!0,bareCommand:()=>["jest"],recognise:e=>pe(e)==="jest"?0:void 0,packages:["jest","jest-cli"],syntax:bg,idleFlags:"v version h \
help init listTests collectTests showConfig clearCache watch watchAll",incidentalFlags:`${io} ${Ol} testPathPattern testPathPatterns f onlyFailures verbose silent`,reportPaths:["junit.xml"],seedLine:/^Seed: +(-?\d+)$/m,first:async({dir:e})=>({args:await Al(e)}),split:e=>Bt(e,Vt),again:wg,byHand:(e,{args:t,file:n,seed:s})=>[...t.withoutFiles().without(io,Ol,"coverage seed").words(),...s?[`--seed=${s}`]:[],...n?["--runTestsByPath",n]:[],...e.hook?[]:["-t",`^${Vt(e)}$`]],names({titles:e},t){let n=e.
length>0?`${e.slice(0,-1).join(" ")} ${e.at(-1)}`:`${t} outside its tests`;return{suite:e.length>1?e[0]??"":"",classname:n,name:n}},fromJunit:e=>({cases:e.map(t=>t.hook&&!j(t)?{...t,group:void 0}:t),gaps:Ae(e,"jest-junit leaves out the files that did not load, and those after --bail")})});async function Al(e){return[`--reporters=${await he(e,"jest/plug-in.cjs")}`,"--bail=0"]}async function wg(e,{args:t,dir:n,coverage:s}){let{files:r,skippedFiles:o,request:a}=e,i=vg(e),l=[...await Al(n),"--passWi\
thNoTests=true"],c=[i&&"t testNamePattern",a.seed&&"seed"];return(r??o?.length)&&(l.push(`--testSequencer=${await he(n,"jest/sequencer-plug-in.cjs",{files:r,skippedFiles:o})}`),c.push("testSequencer")),s==="off"?(l.push("--reporters=default","--testResultsProcessor=","--coverage=false","--collectCoverage=false"),c.push(io)):s==="unchecked"&&(l.push("--coverageThreshold={}"),c.push("coverageThreshold")),i&&l.push(`--testNamePattern=(?!)|${i}|(?!)`),a.seed&&l.push(`--seed=${a.seed}`),{args:t.without(
...c).words(...l)}}function vg(e){if(e.tests)return mt(e.tests.map(Vt));let t=e.except.filter(a=>a.selector?.titles||a.name===a.classname),n=Ne(e),s=n.filter(X);if(!Sn(t,s,Vt))return;let r=Sn([...t,...n.filter(a=>!X(a))],s,Vt),o=e.request.kind==="whole"?mt(s.map(Vt)):void 0;return[r,o].find(a=>a&&Jt(a))}function Vt(e){return(e.selector?.titles||e.name===e.classname?"":"(?:[^]* )?")+Re({...e,name:kn(e.name)})}var Rg=/(Uncaught error outside test suite|An uncaught error was detected outside of a test)$/,Nl=new WeakMap,_l={runners:["mocha"],wrote:e=>e.root.name==="Mocha Tests"||e.name==="Root Suite"||ue(e)==="name timestamp tests file time failures",read(e,t){return e.parent&&e.name==="Root Suite"&&Nl.set(e.parent,e.file),e.cases.flatMap(n=>{let s=t.draft(n,e),r=n.attributes.file||e.file||e.parent&&Nl.get(e.parent);return w(s)&&Rg.test(s.name)?(t.notLoaded(r&&r!=="undefined"?r:"A test file",s),[]):(_e(
r,s,t),re(s),w(s)&&Ht.test(s.name)&&(s.hook=!0),s)})}};var Tg=xe(`R reporter O reporter-option reporter-options g grep f fgrep j jobs config package r require
  file ignore exclude extension n node-option retries s slow t timeout u ui global globals spec`),zs="R reporter O reporter-option reporter-options",$l="g grep f fgrep i invert",Ll=$e({name:"mocha",oldest:"9.2",dialects:[_l],catching:{programs:{node:["*/mocha *","*/_mocha *","*/mocha.js *"]}},bareCommand:()=>["mocha"],recognise:(e,[t])=>/^_?mocha$/.test(pe(e))&&t!=="init"?0:void 0,packages:["mocha"],syntax:Tg,idleFlags:"V version h help w watch list-reporters list-interfaces",incidentalFlags:`${zs}\
 ${$l} spec`,reportPaths:["test-results.xml"],first:async({dir:e,measured:t})=>({args:[await Gl(e,{keepBail:!t})]}),again:Eg,byHand:(e,{args:t})=>e.hook?t.without(zs).words():t.without(zs,$l).words("--grep",Il(e)),names:({titles:e})=>({suite:e.at(-2)??"Root Suite",classname:e.at(-1)??"",name:e.join(" ")}),fromJunit:Pg,explainsExit:({cases:e},t)=>t===Math.min(e.filter(w).length,255)});async function Gl(e,t){return`--require=${await he(e,"mocha/plug-in.cjs",t)}`}async function Eg({files:e,tests:t,
request:n},{args:s,dir:r}){let o=c=>[j(c)??null,Il(c)],a=t?.map(o)??(n.kind==="whole"?void 0:e?.map(c=>[c,null])),i=t?[]:n.except.map(o),l=[await Gl(r,{only:a,except:i}),"--no-fail-zero","--no-bail"];return n.kind==="whole"?{args:s.words(...l)}:{args:s.without(zs,"j jobs").words(...l,"--reporter=spec","--jobs=1","--no-parallel")}}function Il(e){let{name:t,classname:n}=e;if(e.selector?.titles||n==="")return`^${Re(e)}$`;let s=r=>Re({...e,name:r});return t.endsWith(n)?`^${s(t)}$`:`^${s(n.endsWith(`\
 ${t}`)?n:`${n} ${t}`)}$`}function Pg(e){let t=r=>w(r)&&Ht.test(r.name),n=e.map(r=>t(r)?Cg(r):r),s=n.filter(r=>t(r)&&!r.name.includes('"after all" hook'));return s.length>0?{cases:n,gaps:[{code:"set-up",cause:"a hook failed",waitsFor:s}]}:{cases:n,gaps:Ae(n,"--bail may have stopped the run")}}function Cg(e){return j(e)!==void 0&&!/"after all" hook|^"before/.test(e.name)?{...e,hook:!0}:{...e,hook:!0,group:void 0,file:void 0}}import{pathToFileURL as Ng}from"node:url";var Og=/<!-- suites (\d+) -->\s*<!-- pass \d+ -->\s*<!-- fail (\d+) -->/,Fg=6e4,jl={runners:["node"],byShape:!0,wrote:e=>e.cases.length>0&&e.cases.every(({attributes:t})=>t.classname==="test")&&Object.keys(e.root).length===0&&(e.parent===void 0||"disabled"in e.attributes),read(e,t){let n=Dl(e);return e.cases.flatMap(s=>{let r=t.draft(s,e),{file:o}=s.attributes,a=s.results?.find(({kind:p})=>p==="failure")?.attributes.type,i=s.results?.find(({kind:p})=>p==="skipped")?.attributes,l=r.attempts[0]?.seconds??
0;if(i?.type==="todo"?r.attempts=[{status:"skipped",seconds:l,message:"todo",deliberate:!0}]:i&&!i.message?.includes("test name does not match")&&re(r),n.length===0&&Te.test(r.name)&&w(r)&&/exitCode|signal/.test(J(r)))return t.notLoaded(t.sources.place(r.name),r),[];r.id=t.id(r.classname,[...n,r.name].join(" > ")),_e(o,r,t);for(let p of r.attempts.filter(({status:d})=>d==="failed"))p.message=p.message.replaceAll("&quot;",'"');return(a==="hookFailed"||a==="cancelledByParent")&&(r.cause=[r.group,...n].
join(" > ")),r})},checkFile:Ag};function Dl(e){return e?.tag==="testsuite"?[...Dl(e.parent),e.name]:[]}function Ag(e,t){let{file:n}=t,[,s,r]=Og.exec(n.raw(Math.max(0,n.length-Fg/n.encoding.width),n.length))??[],o=e.filter(({tag:d})=>d==="testsuite"),a=o.filter(({attributes:d})=>Number(d.failures)>0),i=Math.min(o.length-Number(s),a.length),l=e.flatMap(({cases:d})=>d.filter(({results:u})=>u?.every(({kind:f})=>f==="failure"))),[c,p]=[Number(r),l.length+Math.max(0,i)];c>p&&t.problem({kind:"unexplain\
ed-exit",code:"node-parent-failed",failures:c-p})}var Ul="test-coverage-branches test-coverage-functions test-coverage-lines",_g=`experimental-test-coverage test-coverage-exclude test-coverage-include ${Ul}`,lo={...xe(`C conditions r require import loader experimental-loader env-file env-file-if-exists disable-warning
    disable-proto dns-result-order experimental-config-file experimental-default-type input-type inspect-port title
    unhandled-rejections redirect-warnings localstorage-file max-http-header-size allow-fs-read allow-fs-write
    icu-data-dir openssl-config diagnostic-dir report-dir cpu-prof-dir heap-prof-dir test-concurrency test-global-setup
    test-isolation experimental-test-isolation test-name-pattern test-random-seed test-reporter
    test-reporter-destination test-rerun-failures test-shard test-skip-pattern test-timeout test-coverage-branches
    test-coverage-exclude test-coverage-functions test-coverage-include test-coverage-lines`),stopAtPositional:!0},Wl=`test-reporter test-reporter-destination test-rerun-failures ${_g}`,Ml="--test-reporter-destination=stdout",Bl=$e({name:"node",isolatesGroups:!0,oldest:"20.0",dialects:[jl],catching:{programs:{node:["--test *","* --test *"]}},bareCommand:()=>["node","--test"],recognise:$g,packages:[],syntax:lo,idleFlags:"v version h help watch watch-path",incidentalFlags:"test-reporter test-repor\
ter-destination test-shard test-name-pattern test-skip-pattern",reportPaths:[],async first({args:e,env:t,dir:n,appendOnly:s}){let r=await Hl(e.words(),n,{},t.NODE_OPTIONS),o=[t.NODE_OPTIONS??"",...r].join(" ").trim();return s?{args:[],env:{NODE_OPTIONS:o}}:{args:r}},split:e=>Bt(e,ao),again:Lg,byHand(e,{args:t,file:n,seed:s}){let r=n&&Vl(e)?[n]:[],o=(r.length>0?t.withoutFiles():t).without(Wl,"test-shard test-name-pattern test-random-seed"),a=e.hook||e.selector?.whole?void 0:`^${ao(e)}$`;return o.
words(...Jl(a,s),...r)},names:({titles:e},t)=>({suite:e.at(-2)??t,classname:"test",name:e.at(-1)??t,idName:e.join(" > ")||t}),fromJunit:e=>({cases:e,gaps:[],assumptions:[{code:"node-junit-alone"}]}),explainsExit:({gaps:e},t)=>t===1&&e.some(n=>n.code==="unseen")});function $g(e,t){return pe(e)==="node"&&ve.of(t,lo).has("test")?+(t[0]==="--test"):void 0}async function Lg(e,{args:t,env:n,dir:s,coverage:r,scriptLines:o}){let{files:a,names:i}=Gg(e,o===void 0),l={off:Wl,unchecked:Ul,checked:""}[r],p=(a?
t.withoutFiles():t).without("test-rerun-failures",l,a&&"test-shard",i&&"test-name-pattern").words(...Jl(i,e.request.seed)),d=e.request.kind==="whole"?{}:{retries:!0,narrowed:i!==void 0};return{args:[...await Hl(p,s,d,n.NODE_OPTIONS),...p,...a??[]]}}function Jl(e,t){return[...e?[`--test-name-pattern=${e}`]:[],...t?[`--test-random-seed=${t}`]:[]]}async function Hl(e,t,n,s=""){let r=ve.of([...s.split(/\s+/),...e],{...lo,stopAtPositional:!1}),o=!r.has("test-reporter"),a=await he(t,"node/plug-in.mjs",
{...n,prints:o,filtered:r.has("test-name-pattern test-skip-pattern test-only"),nodeOptions:s,exitWatch:await he(t,"node/exit-plug-in.cjs")}),i=!o&&!r.has("test-reporter-destination");return[`--test-reporter=${Ng(a)}`,Ml,...i?[Ml]:[]]}function Gg(e,t){let{request:n,except:s}=e,r=n.kind==="whole";if(r?n.except.length===0:!(e.files??e.tests))return{};let o=new Set(e.files),a=e.tests??n.known.filter(p=>o.has(j(p))),i=t&&a.length>0&&a.every(Vl)?e.files:void 0,l=e.tests??Ne(e).filter(X),c=r?!i||s.length>
0:e.tests&&!l.some(p=>p.selector?.whole);return{files:i,names:c?[mt(l.map(ao))].find(Jt):void 0}}function ao({selector:e,id:t}){if(e?.match!==void 0)return Je(e.match);let[n=""]=t.slice(t.indexOf("::")+2).split(" > ");return`${n.split(/\s/).map(Je).join("\\s*")}(?: > .*)?`}function Vl(e){return!e.selector?.declaredElsewhere&&!/[*?[\]{}()!\\]/.test(e.selector?.path??"*")}import{join as Ig}from"node:path";var Kl={runners:["playwright"],byShape:!0,wrote:e=>Te.test(e.name)&&e.cases.every(({attributes:t})=>t.classname===e.name)&&("id"in e.root&&"hostname"in e.attributes||ue(e)==="name timestamp hostname tests failures skipped time errors"),read(e,t){let n=e.attributes.hostname??"",s={project:n},r=`[${n}] `;return e.cases.map(o=>{let a=t.draft(o,e),i=a.name.startsWith(r)?a.name.slice(r.length):a.name;return n&&Object.assign(a,{id:t.id(a.classname||e.name,`${i} [${n}]`),selector:s}),_e(a.group,a,t),o.
properties&&("skip"in o.properties||"fixme"in o.properties)&&re(a),a})}};var zl=xe(`add-reporter browser c config g grep G grep-invert global-timeout j workers last-failed-file max-failures output
  repeat-each reporter retries shard test-list test-list-invert timeout trace tsconfig update-source-method`,"project"),po="reporter add-reporter output x max-failures",uo="g grep shard project last-failed last-failed-file",co="(?: @\\S+)*",Yl=$e({name:"playwright",oldest:"1.40",dialects:[Kl],catching:{programs:{node:["*/playwright test *","*playwright*/cli.js test *"]}},allowsNoTests:()=>!0,bareCommand:()=>["playwright","test"],recognise:jg,packages:["@playwright/test","playwright"],syntax:zl,idleFlags:"\
h help list ui ui-host ui-port",incidentalFlags:`${po} ${uo} G grep-invert`,reportPaths:["playwright-report","blob-report","test-results/.last-run.json"],shares:"its output folder and its web server",seedLine:/^Running .*, shuffle seed (\S+)/m,first:async({dir:e})=>({args:["--forbid-only"],env:await ql(e)}),split:Dg,again:Mg,byHand:(e,{args:t,file:n,seed:s})=>[...t.withoutFiles().without(po,uo,"shuffle").words(),...s?[`--shuffle=${s}`]:[],...e.sequence&&n?[Je(n),...e.selector?.project?[`--projec\
t=${e.selector.project}`]:[]]:[`--grep=${xn([e])}`]],names({titles:e,selector:t},n){let s=e.join(" \u203A ");return{suite:n,classname:n,name:s,idName:t?.project?`${s} [${t.project}]`:s}},fromJunit:Wg});function jg(e,t){let n=e.replaceAll("\\","/");return(pe(n)==="playwright"||/^@playwright\/test(@|$)|playwright(\/test)?\/cli\.js$/.test(n))&&t[0]==="test"?1:void 0}async function ql(e){return{PW_TEST_REPORTER:await he(e,"playwright/plug-in.cjs")}}function Dg(e,{args:t,scriptLines:n=""}){let{request:s}=e,
{except:r}=s,o=ve.of(t.words(...n.split(/\s+/)),zl),a=s.kind==="whole"||!(e.files??e.tests),i=!o.has("G grep-invert shard")&&!r.some(Xl)&&Jt(xn(r));if(a&&!o.has("last-failed")&&(r.length===0||i))return[e];let l=[...T(Ne(e),c=>c.sequence??c).values()];return B(l,xn).map(c=>Js(s,c.flat()))}async function Mg({tests:e,request:t},{args:n,dir:s,scriptLines:r=""}){let{except:o,seed:a}=t,i=t.kind==="whole",l=[...i?["--forbid-only"]:["--reporter=list",`--output=${Ig(s,"output")}`],"--max-failures=0","--p\
ass-with-no-tests",...o.some(Xl)?["--no-deps"]:[],...a?[`--shuffle=${a}`]:[],...e?[`--grep=${xn(e)}`,.../--shard/.test(r)?["--shard=1/1"]:[]]:[],...!e&&o.length>0?[`--grep-invert=${xn(o)}`]:[]];return{args:n.without(i?"x max-failures":po,e&&uo).words(...l),env:await ql(s)}}function Xl(e){return e.selector?.setup===!0}function Ug(e){let t=e.selector?.project??"",n=e.selector?.titles?e.name:e.name.replace(`[${t}] `,""),s=e.classname.split(/[\\/]/).map(Je).join("[\\\\/]");return`${Je(t)} +${s}${co}\
 ${Re({...e,name:n},`${co} `)}${co}`}function xn(e){return`/^ *${Hs(e.map(Ug))}$/`}function Wg(e,{exit:t}){if(t&&D(t))return{cases:e,gaps:[]};let n=!e.some(w),s=i=>!X(i),r="the run, a serial group or a project stopped early",o=[];return{cases:[...T(e,i=>`${i.selector?.project}\0${i.group}`)].flatMap(([i,l])=>{if(!l.some(s))return l;let c=l.map(p=>({...p,sequence:i}));return o.push({code:"stopped",cause:r,suspected:n,tests:c.filter(s),waitsFor:c.filter(w)}),c}),gaps:o}}import{readdirSync as Jg,readFileSync as Hg}from"node:fs";import{join as Vg}from"node:path";import{pathToFileURL as Bg}from"node:url";function Ql(e,t){return`data:text/javascript,${encodeURIComponent(`export {${t}} from ${JSON.stringify(Bg(e))}`)}`}var Zl={runners:["vitest"],wrote:e=>e.root.name==="vitest tests"||Te.test(e.name)&&ue(e)==="name timestamp hostname tests failures errors skipped time",read(e,t){let n=t.drafts(e),[s]=n;if(e.name==="vitest unhandled errors"){for(let r of n)t.problem({kind:"unexplained-exit",code:"outside-tests",subject:"Vitest",quote:J(r)});return[]}if(s&&n.length===1&&s.name===e.name&&w(s))return t.notLoaded(e.name,s),[];for(let r of n)r.group=e.name||r.classname,_e(Te.test(r.group)?r.group:void 0,r,t);for(let r of n.
toReversed()){let o=` > ${r.name} > `;if(!w(r)||!(r.name===e.name||n.some(({name:a})=>` > ${a}`.includes(o))))break;r.hook=!0}return n}};var Kg=xe(`r root c config t testNamePattern dir reporter outputFile outputFile.junit outputFile.json
  outputFile.html outputFile.blob mode pool execArgv maxWorkers minWorkers environment shard sequence.seed
  sequence.hooks testTimeout hookTimeout teardownTimeout bail retry exclude project maxConcurrency configLoader
  tagsFilter browser.name coverage.provider coverage.include coverage.exclude coverage.reporter
  coverage.reportsDirectory coverage.thresholds.lines coverage.thresholds.functions coverage.thresholds.branches
  coverage.thresholds.statements`),tc="reporter coverage coverage.enabled no-coverage",ec="outputFile outputFile.junit t testNamePattern shard",nc=$e({name:"vitest",isolatesGroups:!0,oldest:"2.0",dialects:[Zl],catching:{programs:{node:["*/vitest *","*/vitest.mjs *"]}},allowsNoTests:()=>!0,bareCommand:()=>["vitest"],recognise:zg,packages:["vitest"],syntax:Kg,idleFlags:"v version h help w watch standalone mergeReports clearCache listTags",incidentalFlags:`${ec} reporter silent`,reportPaths:[".vite\
st-reports","junit.xml"],mergedReport:/--reporter[= ]blob\b|[\\/]blob(-\d+-\d+)?\.json/,first:async e=>({args:[await sc(e,{coverage:e.coverage})]}),split:e=>Bt(e,Ys),again:Yg,byHand:(e,{args:t,file:n,seed:s})=>[...t.withoutFiles().without(tc,ec).words(),...n?[n]:[],...e.hook?[]:["-t",`^${Ys(e)}$`],...s&&!t.has("sequence.seed")?[`--sequence.seed=${s}`]:[]],names:({titles:e},t)=>({suite:t,classname:t,name:e.join(" > ")||t}),fromJunit:Xg});function zg(e,[t=""]){return pe(e)==="vitest"&&!/^(bench|list|init|watch|dev|complete)$/.
test(t)?+(t==="run"):void 0}async function sc({dir:e,version:t=""},n){let s=await he(e,"vitest/worker-plug-in.mjs"),r=await he(e,"vitest/plug-in.mjs",{...n,worker:s});return`--reporter=${Number.parseInt(t,10)>=4?r:Ql(r,"default")}`}async function Yg(e,t){let{args:n,coverage:s}=t,{files:r,skippedFiles:o,tests:a,except:i,request:l}=e,c=a?mt(a.map(Ys)):Sn(i,Ne(e),Ys),p={files:r,skippedFiles:o,pattern:c,rerun:l.kind,coverage:s,seed:l.seed},d=await sc(t,p);return l.kind==="whole"?{args:n.words(d)}:{args:n.
without(tc).words(d,"--coverage.enabled=false")}}function Ys(e){return Re(e,"(?: > | )")}function qg(e){return Jg(e).filter(n=>/^vite(st)?\.config\.[cm]?[jt]s$/.test(n)).some(n=>/\bthresholds\b/.test(Hg(Vg(e,n),"utf8")))}function Xg(e,{cwd:t}){if(!e.some(w))return{cases:e,gaps:[]};let n=i=>q(i)==="passed"&&i.attempts[0]?.seconds===0,s=[{status:"skipped",seconds:0,message:"It never ran."}],r=new Map(e.filter(n).map(i=>[i,{...i,attempts:s}])),o=r.size>0?[{code:"fail-fast",cause:"the run stopped ea\
rly (--bail)",tests:[...r.values()]}]:[],a=T(e,i=>i.group);for(let i of e.filter(l=>l.hook&&w(l))){let l=(a.get(i.group)??[]).filter(c=>!c.hook&&(i.name===i.group||` > ${c.name}`.includes(` > ${i.name} > `)));l.length>0&&l.every(c=>q(c)==="skipped")&&o.push({code:"set-up",cause:"a hook failed",tests:l,group:i.group,waitsFor:[i]})}return{cases:e.map(i=>r.get(i)??i),gaps:[...o,...Ae(e,"--bail may have stopped the run")],assumptions:qg(t)?[{code:"threshold-unchecked",subject:"Vitest"}]:[]}}var fo=String.raw`[\p{L}_$][\p{L}\p{N}_$]*`,rc=new RegExp(String.raw`^${fo}(\.${fo})*$`,"u"),Qg=new RegExp(`^(${fo})(?:$|[([{])`,"u");function Kt(e){return[e.classname,e.suite].find(t=>rc.test(t))}function He(e){return e.hook||!rc.test(e.classname)?void 0:Qg.exec(e.name)?.[1]}function qs(e){return!e.selector?.testNg&&e.name.replace(/\(\)$/,"")===He(e)}function st(e){return(Kt(e)??e.classname).split("$")[0]??""}function Xs(e,t,n){let s=e.name.includes("[")?He(e):void 0,r=nt([...e.classname.split(
"$").slice(1),...s?[`${s}()`]:[]],".");return{...e,group:t+st(e),containers:r,selector:n}}function Qs(e){let t=new Set(e.except),n=new Set(Ve(e)?.map(({test:s})=>s));return e.known.some(s=>mo(s)&&(t.has(s)||s.hook&&!n.has(s)))}function mo(e){return _(e)&&!Se(e)}function Ve(e){if(e.kind!=="select"||e.groups==="all")return;let t=e.tests.filter(r=>r.selector?.testNg),n=new Set([...e.groups,...t.map(r=>r.group)]),s=E([...e.tests,...e.known.filter(r=>n.has(r.group))]);return s.every(Kt)?s.map(r=>({test:r,
wholeClass:n.has(r.group)})):void 0}function Zs(e){let t=e.filter(s=>s.hook&&w(s)),n=T(t.length>0?e.filter(s=>!s.hook&&_(s)):[],s=>s.group);return t.filter(s=>!n.get(s.group)?.some(r=>`${r.classname}$`.startsWith(`${s.classname}$`))).map(s=>({code:"set-up",cause:`the set-up of ${s.classname} failed`,group:s.group,waitsFor:[s]}))}function er(e,t){return[vt,zt(e,t.filter(w))]}function zt(e,t,n=!1){return{code:"after-tests",cause:n?`${e} may have stopped at the failure`:`${e} stopped at the failure`,
waitsFor:t,suspected:n}}import{randomInt as Zg}from"node:crypto";var Yt="junit.jupiter.execution.order.random.seed",tr={code:"junit-seed-unknown"},eh=["**/*.{java,kt,groovy,scala,gradle,kts,properties}",".mvn/*.config","!**/{target,build}"],oc=/Orderer\W{1,3}Random|Order\(\W{0,9}Random/;async function bn(e,t){let n=oc.test(t);if(!t.includes(Yt)){for(let s of await Pe(e,eh)){let r=(W(s)??"").replace(/^[ \t]*(#|\/\/).*/gm,"");if(r.includes(Yt))return;n||=oc.test(r)}return n?ac():void 0}}function ic(e){return/runOrder[=":[ ]{1,9}(random|\$)/i.test(e)&&!/runOrder\.?random\.?seed/i.
test(e)?ac():void 0}function ac(){return String(Zg(2**47))}var th=/^(initializationError|executionError|classMethod|(setUp|tearDown)(Class|Module)( \(.*\))?|(setup|teardown)_(file failed|suite))$/,nh=/^(Forked Java VM exited abnormally|Timeout occurred\. Please note the time)/,sh=/^(.*[\\/])(target|build)[\\/]/,rh=/^[ \t]*at (?:\S*\/)?([\w.$]+)\.[^.(\n]+\((\w+\.(java|kt|groovy|scala)):(\d+)\)/gm;function nr(e,t){return t.drafts(e).filter(n=>{let s=z(n);if(!s)return!0;let{name:r,classname:o}=n;if(/^unittest\.loader\.(_FailedTest|ModuleImportFailure)$/.test(
o))t.notLoaded(r,n);else if(r==="Error"&&o==="")t.notLoaded(e.name,n);else if(s.message==="Build error")t.notLoaded(o||e.name,n);else if(nh.test(s.message)||/^Gradle Test (Executor|Run)\b/.test(o)){let a=`The process that ran ${n.group}`;t.problem({kind:"unexplained-exit",code:"died",subject:a,hadLoaded:!0,quote:J(n)})}else return(r===""||th.test(r))&&(n.hook=!0),n.hook&&e.name==="setup_suite"&&(n.group=e.previous?.name||void 0),n.file===void 0&&oh(n,t),!0;return!1})}function oh(e,t){let[n=""]=e.
classname.split("$");for(let[,s="",r="",o,a]of J(e).matchAll(rh)){if(s.split("$")[0]!==n)continue;let i=n.slice(0,n.lastIndexOf(".")+1).replaceAll(".","/"),l=`src/test/${o==="kt"?"kotlin":o}/${i}${r}`,c=sh.exec(t.file.path)?.[1]??"",p=t.sources.existing(c+l);p&&Object.assign(e,{file:p,line:Number(a)});return}}var ih=/^[^[(]+\(\)$/,ah=/^(\[\d+\]|repetition \d+ of)/,lc={runners:["gradle"],byShape:!0,wrote:e=>ue(e)==="name tests skipped failures errors timestamp hostname time"&&e.cases.every(({attributes:t})=>t.classname!==void 0&&!t.file),read(e,t){let n=nr(e,t),s=t.runner==="gradle",r,o=Ct(n,i=>{r??=lh(n);let l=i[0]?.name??"",c=i.slice(1).every(d=>r?.has(d));return(ih.test(l)||s&&c&&!ah.test(l))&&(Ki(i)||!i.some(w))?ct(i):void 0});return Ot(o,t,s?"If these are Gradle's retries, set `reports.junitXml.m\
ergeReruns = true` on the test task.":"If these are Gradle's retries, set `runner: gradle`."),o}};function lh(e){let t=E(e.map(n=>n.id)).at(-1);return new Set(e.slice(e.findIndex(n=>n.id===t)+1))}var ch=/depends on not successfully finished/,ph=/org\.testng\.[\w.$]{1,100}\.invokeConfigurations\(/;function wn(e,t){let s=e.filter(w).flatMap(p=>p.attempts.slice(-1));if(!(t||e.some(({suite:p})=>p==="TestSuite")||s.some(({detail:p})=>p?.includes("org.testng."))))return{cases:[...e],gaps:[]};let o=new Set(s.flatMap(({message:p})=>["",p])),a=new Set(e.filter(_).map(p=>p.id)),i=({id:p,attempts:d})=>!a.has(p)&&d.some(({message:u})=>ch.test(u)||o.has(u)),l=e.map(p=>{let d={...p,selector:{...p.selector,
testNg:!0}};return _(d)?d.attempts.some(({detail:u})=>ph.test(u??""))?{...d,hook:!0}:d:{...d,attempts:d.attempts.map(u=>({...u,deliberate:!i(d)}))}}),c=[...T(l.filter(i),p=>p.group)].map(([p,d])=>({code:"sequence",cause:"a test or set-up method that they depend on failed",group:p,tests:d,waitsFor:l.filter(w)}));return{cases:l,gaps:c}}var pc="There were failing tests";async function dc(e,t,n){let{request:s,launch:r,exit:o,reports:a,console:i}=e,l=t.flatMap(b=>b.tasks),c=s.kind==="first",p=[Xe("gradle",n.work)];if(c&&n.caught&&t.length>0&&l.length===0)return{cases:[],problems:[],gaps:[],own:p,harmlessExit:!0};let d=l.some(b=>b.testNg),u=r?l.map(b=>`${b.binaryResults}/*`):["**/test-results/*/binary/*"];if(e.stopped){let b=await Qe(e,n,{runner:"gradle",describe:dh}),P=(b?.cases??[]).filter(_),{cases:Z}=wn(P.map(O=>cc(O,{path:O.selector?.
task??"",failFast:!0})),d),ot=er("Gradle",Z);return{cases:Z,gaps:ot,problems:[],own:b&&[b],carriesOver:u,retriedAlone:!0}}let f=c&&n.caught===!0&&o!==void 0&&D(o),h=await uh(e,l,n,f),y=h.map(({report:b})=>b),g=y.flatMap(b=>b.cases),S=[...h,...je(g,a).map(b=>({report:b,task:void 0}))],m=!("known"in s)||s.known.some(b=>b.selector?.task),k=S.flatMap(({report:b,task:P})=>b.cases.map(Z=>m&&P?cc(Z,P):{...Z,group:st(Z)})),{cases:x,gaps:R}=wn(k,d),v=S.filter(({report:b})=>b.cases.some(w)).map(({task:b})=>b);
R.push(...Zs(x));let F=b=>!b||b.failFast||b.followed&&!i.includes("BUILD SUCCESSFUL");!Ve(s)&&E(v).some(F)&&R.push(zt("Gradle",x.filter(w),v.includes(void 0)));let C=fh(i),A=e.events().flatMap(b=>b.event==="cut"?b.group:[]),N=l.filter(b=>A.includes(b.path)&&!(b.failFast&&v.includes(b))).map(({path:b})=>({kind:"incomplete-run",code:"jvm-ended",subject:b}));return{cases:x,gaps:R,own:r&&y.length===0&&(!c||f)?p:y,problems:[...S.flatMap(({report:b})=>b.problems),...C.length>0?C:N],carriesOver:u,retriedAlone:!0,
statesCause:i.includes(pc),starts:t.length,version:t[0]?.version}}function dh({classname:e,name:t,task:n}){let s=/^(initializationError|executionError|classMethod)$/.test(t)||void 0;return{suite:e,classname:e,name:t,hook:s,selector:{task:n}}}async function uh({collect:e},t,{readReport:n},s){let r=new Map;for(let o of t){let a=new Map((await e([`${o.reports}/**/*.xml`])).map(({path:i,copy:l})=>[i,l]));for(let i of s?(await wt(["**/*.xml"],o.reports)).paths:a.keys()){if(r.has(i))continue;let l=await n(
a.get(i)??i);(a.has(i)||!l.cases.some(w))&&r.set(i,{report:l,task:o})}}return[...r.values()]}function cc(e,{path:t,failFast:n}){return Xs(e,`${t} `,{task:t,...n&&{failFast:n}})}function go(e){return e.split("Execution failed for task '").slice(1).map(t=>({task:t.slice(0,t.indexOf("'")),why:t.split("* Try:")[0]??""}))}function fh(e){return go(e).filter(({why:t})=>!t.includes(pc)).map(({task:t,why:n})=>{let s=n.split(`
`).slice(1),r=ze(s.map(a=>a.replace(/^\s*>( Task .*)?/,"")).join(`
`)),o={subject:`Gradle's task ${t}`,quote:Fn(r,400)};return/compile/i.test(t)?{kind:"build-error",code:"not-built",...o}:n.includes("Rule violated for")?{kind:"unexplained-exit",code:"coverage-threshold",...o}:/Test Executor|Test process|Timeout has been exceeded/.test(n)?{kind:"incomplete-run",code:"jvm-ended",...o}:{kind:"unexplained-exit",code:"outside-tests",...o}})}import{readdir as gh,readFile as hh,writeFile as fc}from"node:fs/promises";import{join as vn}from"node:path";var uc=`// Flakegate's init script: chooses the tasks and tests of a round, tells of each test, and describes the build.
// script.ts describes plan.json, and the build-*.json that this writes.
import groovy.json.JsonOutput
import org.gradle.testing.jacoco.tasks.JacocoCoverageVerification
import org.gradle.testing.jacoco.tasks.JacocoReportBase

class Events implements TestListener {
  File file
  String task
  // The daemon's, whose children run the tests.
  long pid = java.lang.management.ManagementFactory.runtimeMXBean.name.takeWhile { it != '@' } as long
  synchronized void tell(Map event) { file.append(JsonOutput.toJson(event) + '\\n', 'UTF-8') }
  void beforeSuite(TestDescriptor suite) {}
  void beforeTest(TestDescriptor test) {
    tell(event: 'test', key: test.toString(), test: [classname: test.className, name: test.displayName, task: task])
    tell(event: 'began', key: test.toString(), at: System.currentTimeMillis(), pid: pid)
  }
  void afterTest(TestDescriptor test, TestResult result) {
    def status = [SUCCESS: 'passed', FAILURE: 'failed'][result.resultType.name()] ?: 'skipped'
    tell(event: 'ended', key: test.toString(), status: status, message: result.exception?.toString())
  }
  // A test that calls System.exit(0) fails no build. Gradle then closes its JVM's suite itself, as skipped unless a test
  // has failed. In that case the one trace is the method that closes it.
  void afterSuite(TestDescriptor suite, TestResult result) {
    if (!suite.name.startsWith('Gradle Test Executor')) return
    def closedByGradle = new Throwable().stackTrace*.methodName.contains('ensureChildrenCompleted')
    def exited = closedByGradle || result.resultType.name() == 'SKIPPED'
    if (exited) tell(event: 'cut', code: 'crash', cause: 'a test JVM ended early', group: task)
  }
}

// It is no input of the task, so a new seed leaves the task up to date.
class Seed implements CommandLineArgumentProvider {
  @Internal String argument
  Iterable<String> asArguments() { [argument] }
}

if (gradle.parent != null) return
// Reading the property this way keeps the configuration cache from reusing another launch's plan.
def dir = new File(System.getProperty('flakegate.dir'))
def plan = new groovy.json.JsonSlurper().parseText(new File(dir, 'plan.json').getText('UTF-8'))

def publishes = { Task task ->
  def byGroup = task.group?.toLowerCase() in ['publishing', 'upload', 'release'] && !task.name.startsWith('generate')
  byGroup || (task.group != 'verification' && task.name =~ /(?i)publish|push|deploy|upload|^release|^jib$/)
}
def buildsFiles = { Task task ->
  try { task.actions.empty || task instanceof Delete || task.outputs.hasOutput } catch (Exception unknown) { false }
}
// The test-retry plug-in and Develocity each have their own settings.
def retries = { Task task ->
  def all = [task.extensions.findByName('retry'), task.extensions.findByName('develocity')]
  all.collect { it?.hasProperty('testRetry') ? it.testRetry : it }.any {
    it?.hasProperty('maxRetries') && it.maxRetries instanceof Provider && it.maxRetries.getOrElse(0) > 0
  }
}

gradle.taskGraph.whenReady { graph ->
  def all = new LinkedHashSet(graph.allTasks)
  def tests = graph.allTasks.findAll { it instanceof Test && it.enabled }
  def closure = { Collection start, boolean finalizers ->
    def found = new LinkedHashSet(), queue = new ArrayDeque(start)
    while (!queue.empty) {
      def task = queue.poll()
      if (!all.contains(task) || !found.add(task)) continue
      queue.addAll(graph.getDependencies(task))
      if (finalizers) queue.addAll(task.finalizedBy.getDependencies(task))
    }
    found
  }

  // Late tasks wait for the verdict: those that publish, and those after the tests that neither check nor build.
  def needed = closure(tests, false)
  def checks = closure(tests + all.findAll { it.group == 'verification' }, true)
  def early = checks + graph.allTasks.takeWhile { !tests.contains(it) }
  def late = new LinkedHashSet()
  if (tests) all.findAll { it.enabled && !needed.contains(it) }.each { task ->
    def mayPublish = publishes(task) || !(early.contains(task) || buildsFiles(task))
    if (mayPublish || graph.getDependencies(task).any { late.contains(it) }) late << task
  }

  // A build's own retries would carry a failure as far as publishing. What a test may need, or a finalizer, cannot wait.
  def waiting = [] as Set
  if (plan.mayWait && tests.any(retries)) {
    def lastTests = tests.collectEntries { [it.project.path, it] }
    def ended = [] as Set
    def urgent = graph.allTasks.findAll { task ->
      def last = lastTests[task.project.path]
      if (task == last) ended << last
      late.contains(task) && (early.contains(task) || (last && !ended.contains(last)))
    }
    waiting = late - closure(urgent, false)
  }

  def wanted = tests.findAll { task ->
    def isChosen = plan.tests == null || plan.tests.any { !it.task || it.task == task.path }
    plan.round != 'publish' && isChosen && !plan.finishedTasks?.contains(task.path)
  }
  def kept = all.findAll { plan.round == 'first' ? !waiting.contains(it) : !(late.contains(it) || (it instanceof Test && !wanted.contains(it))) }
  if (plan.round == 'retry') {
    kept = closure(wanted, true).findAll { kept.contains(it) && !(it instanceof JacocoReportBase) }
  } else if (plan.round == 'publish') {
    def begun = plan.begun + graph.allTasks*.path.reverse().dropWhile { it != plan.stoppedAt }
    def owed = late.findAll { !it.actions.empty && !begun.contains(it.path) }
    def isDone = { it instanceof Test || it.group == 'verification' || publishes(it) }
    kept = closure(owed, true).findAll { owed.contains(it) || !isDone(it) }
  }
  all.each { task ->
    def cleans = task instanceof Delete && task.name.startsWith('clean')
    if (!kept.contains(task) || (cleans && !(plan.round in ['first', 'whole']))) task.enabled = false
    if (plan.skipsThreshold && task instanceof JacocoCoverageVerification) task.violationRules.failOnViolation = false
  }
  late.each { task ->
    def begun = new File(dir, 'begun.txt'), line = task.path + '\\n'
    task.onlyIf { begun.append(line, 'UTF-8'); true }
  }

  // An earlier step's reports name no task, so its result stands only for a class that just one task has.
  def owners = { String name ->
    tests.findAll { task -> task.testClassesDirs.any { new File(it, name.replace('.', '/') + '.class').exists() } }
  }.memoize()
  def working = all.findAll { it.enabled && !it.actions.empty && !(it instanceof Delete) }
  def described = wanted.collect { task ->
    if (!plan.trustCache) {
      // A result from an earlier build is no evidence for this one.
      task.outputs.upToDateWhen { false }
      task.outputs.cacheIf { false }
    }
    // With ignoreFailures, which reruns set too, a task whose tests have failed would be up to date.
    def reports = task.reports.junitXml.outputLocation.get().asFile
    task.outputs.upToDateWhen { !reports.listFiles()?.any { it.file && it.text.contains('<failure') } }
    def pattern = { it.method ? it.className + '.' + it.method : it.className }
    def chosen = (plan.tests ?: []).findAll { !it.task || it.task == task.path }
    def leftOut = (plan.except ?: []).findAll { it.task ? it.task == task.path : owners(it.className) == [task] }
    // Beside --tests, both filters must match at one level of nesting, so a nested class needs its outer one too.
    def outer = chosen && task.filter.commandLineIncludePatterns ? chosen*.className.findAll { it.contains('$') } : []
    if (chosen) task.filter.setIncludePatterns((chosen.collect(pattern) + outer*.takeWhile { it != '$' }) as String[])
    leftOut.each { task.filter.excludeTestsMatching(pattern(it)) }
    if (plan.round != 'first') {
      task.failFast = false
      task.filter.failOnNoMatchingTests = false
      if (plan.ignoreFailures) task.ignoreFailures = true
    }
    // A part of a task's tests must not replace the reports and coverage of all, which later tasks read.
    def isPart = plan.round == 'retry' || (plan.round == 'finish' && leftOut)
    def own = new File(dir, 'results/' + UUID.randomUUID())
    if (isPart || !task.reports.junitXml.required.get()) task.reports.junitXml.outputLocation.set(new File(own, 'xml'))
    task.reports.junitXml.required.set(true)
    if (isPart) {
      task.reports.html.required.set(false)
      task.binaryResultsDirectory.set(new File(own, 'binary'))
      task.extensions.findByName('jacoco')?.enabled = false
    }
    if (plan.seed && !"\${task.systemProperties.keySet()} $task.jvmArgs".contains(plan.seed.property)) {
      task.jvmArgumentProviders.add(new Seed(argument: "-D$plan.seed.property=$plan.seed.value"))
    }
    task.addTestListener(new Events(file: new File(dir, "\${UUID.randomUUID()}.jsonl"), task: task.path))
    def before = closure([task], false)
    [
      path: task.path,
      reports: task.reports.junitXml.outputLocation.get().asFile.path,
      binaryResults: task.binaryResultsDirectory.get().asFile.path,
      failFast: task.failFast,
      testNg: task.options instanceof org.gradle.api.tasks.testing.testng.TestNGOptions,
      followed: working.any { !before.contains(it) && !late.contains(it) }
    ]
  }
  def build = [version: gradle.gradleVersion, tasks: described, waits: !waiting.empty, late: late.findAll { !it.actions.empty }*.path]
  File.createTempFile('build-', '.json', dir).write(JsonOutput.toJson(build))
}
`;async function mc(e,t){return await fc(vn(e,"plan.json"),JSON.stringify(t)),await fc(vn(e,"flakegate.gradle"),uc),["--init-script",vn(e,"flakegate.gradle"),`-Dflakegate.dir=${e}`]}async function gc(e){let t=(await gh(e)).filter(n=>/^build-.*\.json$/.test(n)).sort();return Promise.all(t.map(async n=>JSON.parse(await hh(vn(e,n),"utf8"))))}function hc(e){return W(vn(e,"begun.txt"))?.split(`
`)??[]}var yh=`x exclude-task p project-dir g gradle-user-home I init-script D system-prop P project-prop console
  warning-mode max-workers project-cache-dir include-build configuration task tests`.split(/\s+/),Sh=["v","version","h","help","?","m","dry-run","stop","status","t","continuous"],yc=/^(assemble\w*|clean\w*|compile\w+|(test)?[cC]lasses|jar|war|javadoc|help|tasks|projects|properties|dependencies|dependencyInsight|wrapper|init)$/,kh=/test|check|verify|e2e|^build$/i,Sc={name:"gradle",oldest:"7.4.2",language:"jvm",dialects:[lc],catching:{programs:{gradle:["*"]}},async parse({argv:e},t){let n=se(e,/^gradlew?$/),
s=M(n?.args??[],{takesValue:r=>yh.includes(r)});return n&&xh(s)?new ho(t,n,s):void 0},bareCommand:()=>["gradle"]};function kc(e){return kt(e).map(t=>t.slice(t.lastIndexOf(":")+1))}function xh(e){let t=kc(e),n=oe(e,"x","exclude-task"),s=n.includes("check")||n.includes("test"),r=o=>yc.test(o)||o==="build"&&s;return!G(e,...Sh)&&(t.length===0||!t.every(r))}var ho=class{constructor(t,n,s){this.context=t;this.command=n;let r=V(s,"tests","rerun","rerun-tasks");this.conditions=[...n.head,...r.filter(o=>!o.
startsWith("clean"))],this.mayServe=kc(s).some(o=>!(yc.test(o)||kh.test(o)))}context;command;conditions;mayServe;shares="its build folder";seed;reached={begun:[]};async plan(t,n){if(t.kind==="list")return[];if(t.kind!=="first")return[await this.launch(n,bh(t,this.context))];this.seed=await this.drawSeed();let{caught:s,scriptLines:r}=this.context;return[await this.launch(n,{round:"first",trustCache:s,mayWait:r===void 0})]}async read(t){let{request:n,launch:s,exit:r}=t,o=s?.eventsFolder,a=o?await gc(
o):[],i={...await dc(t,a,this.context),seed:this.seed};if(n.kind!=="first"||!r)return i;let l=!D(r)&&i.cases.some(w);if(o){let d=hc(o);this.reached={begun:d};let u=a.flatMap(f=>l||f.waits?f.late:[]);return{...i,toPublish:Ye(u.filter(f=>!d.includes(f)))||void 0}}if(!l)return i;let c=t.console.match(/(?<=^> Task )\S+/gm)??[];this.reached={begun:c,stoppedAt:c.length===0?go(t.console)[0]?.task:void 0};let p=this.context.scriptLines?"the rest of the build":void 0;return{...i,toPublish:p,assumptions:await this.
drawSeed()?[tr]:[]}}async publish(t,n){return[await this.launch(n,{round:"publish",...this.reached})]}reproduce(t){let{task:n="test",className:s,method:r}=yo({test:t,wholeClass:!1});return[...this.command.head,n,"--tests",r?`${s}.${r}`:s,"--rerun"]}drawSeed(){let{cwd:t,env:n,scriptLines:s}=this.context;return bn(t,[...this.command.args,s,n.JAVA_TOOL_OPTIONS].join(" "))}async launch(t,n){let s=this.seed?{property:Yt,value:this.seed}:void 0,{head:r,args:o}=this.command,a=await mc(t,{...n,seed:s});
return{args:[...r,...Y(o,a)],eventsFolder:t,readsStopped:!0}}};function bh(e,{scriptLines:t}){let n=Qs(e),s=e.except.filter(l=>qs(l)&&_(l)).map(l=>({...yo({test:l,wholeClass:!1}),method:He(l)}));if(e.kind==="whole")return{round:"whole",except:s,ignoreFailures:n||t===void 0,skipsThreshold:e.except.length>0};if(!e.afterTests)return{round:"retry",tests:Ve(e)?.map(yo),except:s};let r=l=>E(l.flatMap(c=>c.selector?.task??[])),o=r(e.known.filter(l=>l.selector?.failFast||l.hook&&mo(l))),a=r(e.known).filter(
l=>!o.includes(l)),i=s.filter(({task:l=""})=>!a.includes(l));return{round:"finish",finishedTasks:a,except:i,ignoreFailures:n}}function yo({test:e,wholeClass:t}){let n=Kt(e)??e.classname,s=t||wh(e)?void 0:He(e);return{task:e.selector?.task,className:t?st(e):n,method:s}}function wh({classname:e,name:t,attempts:n}){return!t.endsWith("()")&&!n.some(({detail:s})=>s?.includes(`${e}.${t}(`))}import{homedir as iy}from"node:os";import{dirname as ay,join as _c,resolve as $c}from"node:path";var vh=/^(f|s|gs|t|gt|P|pl|rf|T|l|b|D|file|(global-)?(settings|toolchains)|activate-profiles|projects|resume-from|threads|log-file|builder|define|color)$/,xc=/^(test|prepare-package|package|(pre-|post-)?integration-test|verify|install|deploy)$|surefire(-plugin)?:|failsafe(-plugin)?:/,So=/^(clean|validate|compile|test-compile|test)$|(surefire|jacoco)(-maven)?(-plugin)?:/,bc=/deploy|publish|push|upload/,rr=["l","log-file"],ko=["pl","rf","am","amd","projects","resume-from","also-make","also-make-de\
pendents"],qt="-Dmaven.clean.skip=true",or="-Djacoco.skip=true",xo=["surefire","failsafe"].map(e=>`-D${e}.failIfNoSpecifiedTests=false`),ir=[...xo,...["it.failIfNoSpecifiedTests","failIfNoTests","maven.build.cache.enabled"].map(e=>`-D${e}=false`),...["surefire","failsafe"].map(e=>`-D${e}.skipAfterFailureCount=0`)],sr=class e{constructor(t,n){this.head=t;let s=M(n.filter(r=>r!=="--"),{style:"go",takesValue:r=>vh.test(r)});this.goals=kt(s),this.#e=Ee({...s,items:s.items.map(Rh)}),this.#t=this.goals.
findLastIndex(r=>xc.test(r))}head;goals;#e;#t;value(...t){return $(this.#e,...t)}without(...t){return new e(this.head,[...ye(ie(this.#e,...t)),...this.goals])}words(t,n=[]){let s=n.flatMap(r=>/^-(D[^=]+)/.exec(r)?.[1]??[]);return[...this.head,...ye(ie(this.#e,...s)),...t,...n]}runsTests(){let t=s=>G(this.#e,s)&&(this.value(s)??"true")==="true";return!(t("DskipTests")||t("Dmaven.test.skip")||G(this.#e,"v","version","h","help"))&&(this.goals.length===0||this.#t>=0)}testGoals(){return this.goals.map(
t=>t==="deploy"?"install":t).filter((t,n)=>n>this.#t?So.test(t):!bc.test(t))}retryGoals(){return this.testGoals().map(t=>t==="install"?"verify":t)}lateGoals(){return this.goals.filter(t=>!this.testGoals().includes(t))}mayServe(){let t=this.goals.at(-1)??"";return t.includes(":")&&!xc.test(t)&&!So.test(t)}publishesFirst(){return this.goals.some((t,n)=>n<this.#t&&bc.test(t))}};function Xt(e){return e.length>0&&e.every(t=>So.test(t))}function Rh(e){if(e.name!=="D"&&e.name!=="define")return e;let[,t,
n="true"]=/^([^=]*)(?:=(.*))?/s.exec(e.values[0]??"")??[];return{...e,name:`D${t}`,values:[n]}}var wc={runners:["maven"],wrote:({attributes:e,properties:t})=>/surefire|failsafe/.test(e["xsi:noNamespaceSchemaLocation"]??"")||"surefire.test.class.path"in t,read(e,t){let n=nr(e,t);for(let s of n)s.name===s.classname&&z(s)&&(s.hook=!0),s.attempts[0]?.message&&!/skipAfterFailureCount/i.test(s.attempts[0].message)&&re(s);return n}};import{dirname as Th,relative as Eh}from"node:path";var ar=/^\[INFO\] Running ([\w.$]+)$/,Ph=/\[(?:INFO|WARNING|WARN|ERROR)\] |Tests run: /,bo="[ERROR] Failed to execute goal ",Ch=/The forked VM terminated without properly saying goodbye|There was (a timeout|an error)\b.{0,40} fork/,Oh=/^(?:\[\w+\] )?Tests run: \d+, Failures: (\d+), Errors: (\d+), Skipped: \d+(?:, Flakes: \d+)?$/,Fh=/--- (?:maven-)?(?:surefire|failsafe)(?:-plugin)?:(\d[^\s:]{0,30}):/,Ah=/^[^\s([]+(\([^)]*\))?(\[\d+(\]|:.*\])){0,9}$/s;function vc(e,{cwd:t,own:n,failsFast:s}){let{console:r,
exit:o,request:a}=e,i=n.flatMap(v=>v.cases),l=[...n,...je(i,e.reports)],p=l.some(({suites:v})=>Number(v[0]?.properties["surefire.skipAfterFailureCount"])>0)||s&&(a.kind==="first"||l.some(({cases:v})=>v.some(wo))),d=l.flatMap(v=>$h(v,t,p)),{cases:u,gaps:f}=wn(o?d.map(Lh):d,!1);f.push(...Zs(u));let h=l.flatMap(v=>v.problems),y={cases:u,gaps:f,problems:h,own:n,retriedAlone:!0};if(e.stopped){let v=[...u,...(e.hangs??[]).map(Nh)];return{...y,cases:v,gaps:[...f,...er("Maven",v)]}}let g=u.filter(w),S=r.
split(`
`).map(vo),m=_h(S),k=S.filter(v=>/^\[INFO\] BUILD (SUCCESS|FAILURE)/.test(v)),x=Ch.test(r)?[Gh(S)]:Ih(S),R=x.length>0?x:m.filter(v=>!v.byTests).map(jh);if(h.push(...R,...Dh(S,u)),g.length>0&&!Ve(a)){let v=o&&D(o)||r.includes("BUILD SUCCESS");p&&f.push({code:"fail-fast",cause:"skipAfterFailureCount stopped the run"}),m.some(F=>F.byTests)?f.push(zt("Maven",g)):v||f.push(zt("Maven",g,!0))}return{...y,seed:/-Dsurefire\.runOrder\.random\.seed=(\d+)/.exec(r)?.[1],starts:k.length,statesCause:k.length+m.
length>0,version:Fh.exec(r)?.[1]}}function Nh({test:e,attempt:t,at:n}){let{suite:s,classname:r,name:o,hook:a,selector:i}=e;return{id:`${r}::${o}`,suite:s,classname:r,name:o,hook:a,...n,attempts:[t],selector:{...i,failFast:!0}}}function wo({attempts:e}){return e.every(({status:t,message:n})=>t==="skipped"&&/^\??$|cancel|skipAfter|StoppedByUser/i.test(n))}function vo(e){let t=Math.max(0,e.search(Ph)),n=e.slice(0,t).split(" ");return e.slice(n.every(s=>s===""||/\d/.test(s))?t:0).trimEnd()}function _h(e){
return e.flatMap((t,n)=>{if(!t.startsWith(bo))return[];let[,s=""]=e.slice(n,n+5).join(`
`).split(bo),r=/surefire|failsafe/.test(t)&&/individual test results|There are test failures/.test(s);return{first:t.slice(bo.length),byTests:r}})}function $h({path:e,suites:[t],cases:n},s,r){let o=t?.properties.basedir,a=o===void 0?void 0:Eh(s,o)||".",c={plugin:(t?.attributes["xsi:noNamespaceSchemaLocation"]??"").includes("failsafe")||Th(e).endsWith("failsafe-reports")?"failsafe":"surefire",...a&&{module:a},failFast:r};return n.map(p=>Xs(p,a&&a!=="."?`${a}/`:"",c))}function Lh(e){return e.attempts.
length===1||q(e)!=="passed"||Ah.test(e.name)?e:{...e,attempts:e.attempts.slice(0,-1)}}function Gh(e){let t=e.findIndex(s=>s.endsWith("Crashed tests:"));return{kind:"incomplete-run",code:"jvm-ended",subject:(t<0?void 0:e[t+1]?.split(" ").at(-1))??"Maven"}}function Ih(e){let t=e.findLast(s=>ar.test(s)||/Tests run: |BUILD (SUCCESS|FAILURE)/.test(s)),n=ar.exec(t??"")?.[1];return n?[{kind:"incomplete-run",code:"jvm-ended",subject:n}]:[]}function jh({first:e}){let t=Fn(e.trim(),400);return/Coverage checks have not been met/.
test(e)?{kind:"unexplained-exit",code:"coverage-threshold",quote:t}:/compile|^on project /i.test(e)?{kind:"build-error",code:"not-built",subject:"A module",quote:t}:{kind:"unexplained-exit",code:"outside-tests",subject:"Maven",quote:t}}function Dh(e,t){let n=Ge(e.flatMap(r=>Oh.exec(r)?.slice(1)??[]).map(Number)),s=t.flatMap(r=>r.attempts).filter(({status:r})=>r==="failed").length;return n<=s?[]:[{kind:"no-report",code:"counts-differ",subject:"Maven",of:"failures",counted:n,reported:s}]}import{stripVTControlCharacters as Mh}from"node:util";var Uh=/^\[(\w+)\] Tests run: .{1,200} in ([\w.$]+)$/,Wh=/^\[INFO\] --- ([\w.-]+):[^\s:]+:([\w-]+) \S+ @ (\S+) ---$/,Bh=/^\[INFO\] (Deferring deploy for |Deploying \S+ at end)/,Rn=class{#e=new Set;#t=!1;#s=!1;#n;#r;watch=(t,n)=>{let s=vo(Mh(t)),[,r]=ar.exec(s)??[];r&&n({event:"test",key:r,test:{suite:r,classname:r,name:r,selector:{plugin:this.#n}}}),r&&n({event:"began",key:r,holds:"unreported"});let[,o,a]=Uh.exec(s)??[];a&&n({event:"ended",key:a,status:o==="ERROR"?"failed":"passed"});let[,i="",l,
c]=Wh.exec(s)??[];c&&l==="deploy"&&/^(maven-)?deploy(-plugin)?$/.test(i)&&this.#e.add(c),c&&(this.#n=i.includes("failsafe")?"failsafe":"surefire"),this.#t||=c!==void 0,this.#s||=Bh.test(s),this.#r=/^\[ERROR\] +mvn <\w+> -rf (\S+)$/.exec(s)?.[1]??this.#r};withoutDeployed(t){if(!this.#t)return t?this.#r?["-rf",this.#r]:[]:void 0;let n=this.#s?[]:[...this.#e];return n.length>0?["-pl",n.map(s=>`!:${s}`).join(",")]:[]}};import{readFile as Jh}from"node:fs/promises";import{join as Hh}from"node:path";var Vh={"maven-surefire-plugin":"test","maven-failsafe-plugin":"integration-test"};async function Tc(e,t){let n=await Pe(e,["**/pom.xml","!**/target","!**/src"]),s=await Promise.all(n.map(Rc)),r=new Map(s.map(l=>[Qt(l,"artifactId"),l])),o=[];for(let l of s){let c=[l];for(let[p]=rt(l,"parent");p&&c.length<20;[p]=rt(c[0],"parent")){let[d,u,f]=[Qt(p,"groupId"),Qt(p,"artifactId"),Qt(p,"version")],h=Hh(t,...d.split("."),u,f,`${u}-${f}.pom`);r.has(u)||r.set(u,await Rc(h)),c.unshift(r.get(u))}o.push(c)}
let a=JSON.stringify(E(o.flat()));return{repeatsClasses:o.some(l=>l.includes(void 0)||Kh(l))||a.includes('dependenciesToScan"'),settings:a}}function Kh(e){return Object.entries(Vh).some(([t,n])=>{let s=new Set(n==="test"?["default-test"]:[]);for(let r of e.flatMap(zh).filter(o=>Qt(o,"artifactId")===t))for(let o of rt(r,"executions/execution"))rt(o,"goals/goal").map(i=>String(i).trim()).includes(n)&&s.add(Qt(o,"id")||"default");return s.size>1})}function zh(e){return[e,...rt(e,"profiles/profile")].
flatMap(t=>[...rt(t,"build/pluginManagement/plugins/plugin"),...rt(t,"build/plugins/plugin")])}function rt(e,t){let n=(s,r)=>s.flatMap(o=>typeof o=="string"?[]:o[r]??[]);return t.split("/").reduce(n,e?[e]:[])}function Qt(e,t){let[n]=rt(e,t);return typeof n=="string"?n.trim():""}async function Rc(e){let{default:t}=await import("./xml2js-3UO724Z6.js");try{return await t.parseStringPromise(await Jh(e,"utf8"),{explicitRoot:!1,ignoreAttrs:!0})}catch{return}}import{writeFile as Yh}from"node:fs/promises";import{join as qh,sep as Xh}from"node:path";var lr="FlakegateSelectsNone",Ec={surefire:"Dtest",failsafe:"Dit.test"};function Zt(e){return e.selector?.plugin==="failsafe"?"failsafe":"surefire"}function cr({test:e,wholeClass:t}){let n=He(e);return t||!n?st(e):`${e.classname}#${n}${e.name.startsWith(`${n}[`)?`+${n}[*]`:""}`}function Ro(e){let t=n=>E(e.filter(({test:s})=>Zt(s)===n).map(cr)).join(",");return[`-Dtest=${t("surefire")||lr}`,t("failsafe")?`-Dit.test=${t("failsafe")}`:"-DskipITs"]}async function Pc(e,t,{root:n,dir:s}){let r=e.kind===
"select"?await ey(n):void 0,o=[];for(let a of["surefire","failsafe"]){let i=r?Qh(e,a,r):Zh(e,a),l=t.value(Ec[a]);if(!(i.length===0||t.value(`D${a}.excludesFile`)))if(l){let[c=[]]=B(i,p=>`!${p}`);o.push(`-${Ec[a]}=${[l,...c].join(",!")}`)}else{let c=qh(s,`${a}-excludes.txt`);await Yh(c,`${i.join(`
`)}
`),o.push(`-D${a}.excludesFile=${c}`)}}return o}function Qh(e,t,n){let[s,r]=[new Set(e.except),new Set("tests"in e?e.tests:[])],o=i=>r.has(i)||!i.hook&&_(i)&&!s.has(i)||i.selector?.failFast===!0&&(wo(i)||U(i)),a=e.known.filter(i=>Zt(i)===t);return[...T(a,i=>Kt(i)?st(i):"")].filter(([i,l])=>i!==""&&l.some(c=>s.has(c)&&_(c))&&!l.some(o)).filter(([i,l])=>n(i)<=E(l.map(c=>c.group)).length).map(([i])=>`%regex[${ce(i.replaceAll(".","/"))}(\\$.*)?.class]`)}function Zh({known:e,except:t},n){let s=i=>i.map(
l=>cr({test:l,wholeClass:!1})),r=new Set(t),o=new Set(s(e.filter(i=>!r.has(i)))),a=t.filter(i=>Zt(i)===n&&qs(i));return E(s(a)).filter(i=>!o.has(i))}async function ey(e){let t=new Map;for(let n of await Pe(e,["**/*.{java,kt,groovy,scala}","!**/target"])){let s=n.replace(/\.\w+$/,"").split(Xh);for(let r of s.keys()){let o=s.slice(r).join(".");t.set(o,(t.get(o)??0)+1)}}return n=>t.get(n)??0}var ty=["maven.deploy.skip","maven.deploy.file.skip","skipNexusStagingDeployMojo","skipPublishing"],ny=["docker.skip.push","dockerfile.push.skip","jkube.skip.push"],sy=[`-Dtest=${lr}`,`-Dit.test=${lr}`,"-DskipTests","-DskipITs"],ry=/ -(T|fae|l |rf|-threads|-fail-at-end|-log-file|-resume)|mvnd|deployAtEnd|nexus-staging|central-pub/,oy=["","surefire.","failsafe."].map(e=>`${e}rerunFailingTestsCount`);function To(e,t){let n=t||Nc(e)?["jib.skip"]:[];return[...ty,...ny,...n].map(s=>`-D${s}=true`)}function Eo(e,t,n=""){
let{goals:s}=e,r=s.length>0?"":`${n} ${/"defaultGoal":\["[^"]*/.exec(t)}`,o=[...e.lateGoals(),...r.match(/\b(deploy|\w{1,20}:push)\b/g)??[],...!Xt(s)&&Ac(t+r)?["push"]:[]];return E(o).join(", ")||void 0}function Oc(e,t){let n=oy.flatMap(r=>Cc(r,t)).flatMap(r=>{let[,o]=/^\$\{(.+)\}$/.exec(r)??[],a=o?Cc(o,t):[];return a.length>0?a:r}),s=Ac(t)&&Po(t,"integration-test");return n.some(r=>r!=="0")&&!e.publishesFirst()&&!s}function Fc(e,t,n){let s=e.without(...rr),{goals:r}=s,o=t.includes('"modules"')&&
(r.length===0||r.join().includes("deploy")),a=n&&o?n.withoutDeployed(!ry.test(t)):[];if(!a)return[];let i=[...sy,qt,or,...ir],l=a.length>0?s.lateGoals().filter(d=>!d.includes("deploy")):[],c=r.filter(d=>!l.includes(d)),p=s.words(c,[...a,...i]);return l.length>0?[p,s.words([...s.testGoals(),...l],i)]:[p]}function Cc(e,t){let n=r=>t.match(new RegExp(`(?<=${ce(r)})[^\\s"]*`,"g"))??[],s=n(`${e}=`);return s.length>0?s:n(`"${e}":["`)}function Ac(e){return Nc(e)||Po(e,"push|deploy-file")}function Nc(e){
return/jib:build\b/.test(e)||e.includes("jib-maven-plugin")&&Po(e,"build")}function Po(e,t){return new RegExp(`"goal":\\[[^\\]]{0,200}"(${t})"`).test(e)}var Lc="-Dmaven.test.failure.ignore=true",ly=["**/TEST-*.xml","**/{surefire,failsafe}-reports/*.txt"],cy=["**/*.exec","**/.surefire-*"],py=["**/{src,junitreports,site-packages}","**/target/{classes,test-classes}"],Gc=/failIfNo(Specified)?Tests=false/,Ic={name:"maven",oldest:"2.22.2",language:"jvm",versionOf:"maven-surefire-plugin",dialects:[wc],catching:{programs:{mvn:["*"]}},async parse({argv:e,env:t},n){let s=se(e,/^mvn[wd]?$/),r=s&&new sr(s.head,s.args);return r?.runsTests()?new Co(n,{...n.env,
...t},r):void 0},allowsNoTests:e=>Gc.test(e),bareCommand:()=>["mvn"]},Co=class{constructor(t,n,s){this.context=t;this.env=n;this.command=s;let r=s.value("f","file")??".";this.mayServe=s.mayServe(),this.root=$c(t.cwd,r.endsWith(".xml")?ay(r):r);let o=s.goals.filter(a=>a!=="clean");this.conditions=s.without(...ko,"Dtest","Dit.test").words(o)}context;env;command;conditions;mayServe;shares="its build folder";root;firstRun=new Rn;version;seed;seedFlags=[];toPublish;waits=!1;async plan(t,n){if(t.kind===
"list")return[];let s=await this.project();if(t.kind==="first")return[await this.first(s)];let r=Ve(t),o=r?this.command.retryGoals():this.command.testGoals(),a=t.seed&&t.seed!==this.seed,i=[...dy(t,o,s)?[Lc]:[],...To(this.settings(s.settings),r!==void 0),...a?[`-Dsurefire.runOrder.random.seed=${t.seed}`]:[],...this.seedFlags,...ir];return(r?this.narrowed(r).map(([c,p])=>c.words(o,[...p,...i])):[this.command.words(o,[...await this.wide(t,s,n),...i])]).map(c=>({args:c,watch:new Rn().watch,readsStopped:!0}))}async read(t){
let{launch:n,request:s,exit:r}=t,{cwd:o,work:a,caught:i,readReport:l}=this.context,c=x=>[...x.map(R=>`${this.root}/${R}`),...py.map(R=>`!${this.root}/${R}`)],p=n?(await t.collect(c(ly))).map(({copy:x})=>x):[],d=[];for(let x of p.filter(R=>R.endsWith(".xml")))d.push(await l(x));let u=t.stopped||[...d,...t.reports].some(({cases:x})=>x.some(U)),f=u?(await this.project()).settings:"",h=vc(t,{cwd:o,own:d,failsFast:f.includes('skipAfterFailureCount"')});this.version??=h.version;let y=i||Gc.test(this.command.
words([]).join(" ")),g=s.kind!=="first"||y&&r&&D(r),S={...h,own:d.length===0&&g?[Xe("maven",a)]:d,carriesOver:u||s.kind!=="first"?c(cy):void 0};if(s.kind!=="first"||!u||!r)return{...S,toPublish:this.toPublish};if(!n)for(let x of t.console.split(`
`))this.firstRun.watch(x,()=>{});D(r)||(this.toPublish=Eo(this.command,f,this.context.scriptLines));let m=!n&&await bn(this.root,this.settings(f))?[tr]:[],k=/\s(-q|--quiet)\b/.test(this.context.scriptLines??"");return{...S,seed:h.seed??this.seed,toPublish:this.toPublish,assumptions:m,needsWholeRun:k}}async publish(){let t=this.settings((await this.project()).settings);return Fc(this.command,t,this.waits?void 0:this.firstRun).map(n=>({args:n}))}reproduce(t){let n=this.command.retryGoals(),s=n.length>
0?n:[Zt(t)==="failsafe"?"verify":"test"],r=Ro([{test:t,wholeClass:!1}]).filter(o=>o!=="-DskipITs"||!Xt(s));return this.command.words(s,[...r,...xo])}async first(t){let{command:n,context:s}=this,r=this.settings(t.settings),[o,a]=[await bn(this.root,r),ic(r)],i={[Yt]:o,"surefire.runOrder.random.seed":a,"failsafe.runOrder.random.seed":a};this.seed=a??o,this.seedFlags=Object.entries(i).flatMap(([d,u])=>u?`-D${d}=${u}`:[]),s.scriptLines===void 0&&Oc(n,r)&&(this.toPublish=Eo(n,t.settings)),this.waits=
this.toPublish!==void 0;let c=[...!s.caught&&!n.value(...rr)&&Xt(n.goals)&&!t.repeatsClasses?[Lc]:[],...this.waits?To(r,!1):[],...this.seedFlags];return{args:n.words(this.waits?n.testGoals():n.goals,c),watch:this.firstRun.watch,readsStopped:!0}}narrowed(t){let n=this.context.scriptLines===void 0&&!this.command.value("f","file");return[...T(t,({test:o,wholeClass:a})=>a||!He(o)).values()].flatMap(o=>B([...T(o,cr)],([a])=>a)).map(o=>{let a=o.flatMap(([,p])=>p),i=E(a.map(({test:p})=>p.selector?.module)),
l=n&&i.every(p=>p&&!/^\.\.|^[!?-]|[,:]/.test(p)),c=[...Ro(a),...l?["-pl",i.join(","),"-am"]:[],qt,or];return[l?this.command.without(...ko):this.command,c]})}async wide(t,{repeatsClasses:n},s){let{command:r,root:o}=this,i=(t.kind==="select"?!n:/^[3-9]\.(?!0\.0-)/.test(this.version??""))?await Pc(t,r,{root:o,dir:s}):[];if(t.kind==="select")return[qt,...i];let l=!this.toPublish&&r.lateGoals().some(p=>p!=="deploy"),c=t.except.length>0?["-Djacoco.haltOnFailure=false"]:[];return[...l?[qt]:[],...c,...i]}settings(t){
let n=W(_c(this.root,".mvn","maven.config")),{MAVEN_ARGS:s,MAVEN_OPTS:r,JAVA_TOOL_OPTIONS:o}=this.env;return[...this.command.words([]),this.context.scriptLines,n,s,r,o,t].join(" ")}project(){let t=`${this.env.MAVEN_ARGS??""} ${this.env.MAVEN_OPTS??""}`,n=this.command.value("Dmaven.repo.local")??/-Dmaven\.repo\.local=(\S+)/.exec(t)?.[1];return Tc(this.root,$c(this.context.cwd,n??_c(iy(),".m2","repository")))}};function dy(e,t,{repeatsClasses:n}){let s=e.known.some(o=>Zt(o)==="failsafe"&&U(o)),r=e.
kind==="whole"||Xt(t)||s;return Qs(e)||r&&t.length>0&&!n}import{writeFile as Sy}from"node:fs/promises";import{join as Wc}from"node:path";import{existsSync as uy}from"node:fs";import{readFile as fy}from"node:fs/promises";import{dirname as jc,join as my,resolve as Oo}from"node:path";async function Dc(e,t){let n=a=>(t?oe(t,a):[]).map(i=>Oo(e,i)),s=[e,...n("manifest-path").map(jc),...n("workspace-remap")].flatMap(Ln),r=t?[]:await Pe(e,["**/Cargo.lock","!**/target"]),o=[];for(let a of E([...s,...r.map(jc)]))for(let i of[my(a,".config","nextest.toml"),...n("config-file")].filter(uy))o.push(...await gy(await fy(i,"utf8"),a));return E(o)}async function gy(e,t){let{parse:n}=await import("./dist-WMIWWVGK.js"),{store:s,profile:r={}}=Le(()=>n(e))??{},o=E(["default",...Object.keys(
r)]).map(i=>Oo(t,String(s?.dir??"target/nextest"),i));return Object.values(r).flatMap(({junit:i})=>typeof i?.path=="string"?i.path:[]).flatMap(i=>o.map(l=>Oo(l,i)))}var Mc={runners:["nextest"],wrote:({root:e})=>e.name==="nextest-run"||e.uuid!==void 0&&e.tests!==void 0,read:(e,t)=>t.drafts(e).map(n=>{let[,s,r]=/panicked at (?:'.{0,1000}', )?(\S{1,500}\.rs):(\d+)/.exec(J(n))??[];return t.locate(n,s,r),e.name.startsWith("@setup-script:")&&(n.hook=!0),n})};var Tn=["E","filterset","filter-expr"];function pr(e){return[...T(e,t=>t.classname)].map(([,t])=>`(${Fo(t)} & (${t.map(n=>`test(=${dr(n.name)})`).join(" | ")}))`).join(" | ")}function Fo(e){return E(e.map(t=>`binary_id(=${dr(t.classname)})`)).join(" | ")}function Ao(e,t){let n=oe(e,...Tn).map(r=>`(${r})`),s=n.length>0?`(${n.join(" | ")}) & (${t})`:t;return Y(V(e,...Tn),["-E",s])}function No(e,t){let n=t.some(({name:s})=>s.startsWith("-"))?[]:E(t.map(s=>s.name));return Y(V(Ee(e),...Tn,"partition"),
["-E",pr(t),...n])}function dr(e){return e.replace(/[^\w:-]/gu,t=>`\\u{${t.codePointAt(0)?.toString(16)}}`)}import{stripVTControlCharacters as hy}from"node:util";var yy=/^ {0,12}(?:TRY \d+ )?([A-Z][A-Z+-]{1,15}) \[[^\]]{1,20}\] (?:\([^)]{1,30}\) )?(\S+) (.+)/;function Uc(){let e=!1;return(t,n)=>{let s=hy(t);e||=/^ *Cancell?ing due to (signal|interrupt)/.test(s);let[,r="",o,a]=yy.exec(s)??[];if(!o||!a||r==="SKIP")return;let i=`${o} ${a.trim()}`;n({event:"test",key:i,test:{suite:o,classname:o,name:a.trim()}});let l=r==="PASS"||r==="LEAK",c=/^(START|SLOW|TERMINATING|TRMNTG)$/.test(r)||e&&r.startsWith("SI\
G");n(c?{event:"began",key:i}:{event:"ended",key:i,status:l?"passed":"failed"})}}var ky=`p package exclude bin example test bench F features build-jobs cargo-profile target target-dir
  manifest-path cargo-message-format config Z R rerun run-ignored partition platform-filter E filterset filter-expr j
  jobs test-threads retries flaky-result max-fail debugger tracer no-tests stress-count stress-duration failure-output
  success-output status-level final-status-level show-progress max-progress-running message-format color P profile
  message-format-version archive-file archive-format extract-to cargo-metadata workspace-remap binaries-metadata
  target-dir-remap build-dir-remap config-file user-config-file tool-config-file`.split(/\s+/),fr={takesValue:e=>ky.includes(e)},Bc=["fail-fast","ff","no-fail-fast","nff","max-fail"],xy=/^ *Summary \[[^\]\n]*\] \d+(\/\d+)? tests? run:(.*)/gm,by={kind:"no-report",code:"report-replaced",subject:"nextest"},wy={kind:"build-error",code:"not-built",subject:"A test binary"},ur={noTests:4,testsFailed:100,buildFailed:101,listFailed:104},Jc={name:"nextest",oldest:"0.9.100",dialects:[Mc],catching:{programs:{
cargo:["*nextest *"]}},async parse({argv:e},t){let n=se(e,/^cargo(-nextest)?$/);if(!n)return;let s=l=>M(l,{...fr,stopAtPositional:!0}).rest,[r,...o]=s(n.args.slice(n.args[0]?.startsWith("+")?1:0)),[a,...i]=s(o);if(!(r!=="nextest"||a!=="run"&&a!=="r")&&!G(M(i,fr),"h","help","no-run"))return new _o(t,e.slice(0,e.length-i.length),i)},allowsNoTests:e=>/--no-tests[= ](pass|warn)/.test(e),bareCommand:()=>["cargo","nextest","run"]},_o=class{constructor(t,n,s){this.context=t;this.head=n;this.args=s;this.
flags=M(s,fr),this.inScript=t.scriptLines!==void 0;let r=V(Ee(this.flags),...Tn,...Bc,"R","rerun","retries");this.conditions=[...n,...r]}context;head;args;conditions;flags;inScript;async plan(t,n){if(t.kind==="list")return[];let[s,r]=[Wc(n,"nextest.toml"),Wc(n,"junit.xml")],o=t.kind==="first"?"":`fail-fast = false
`;return await Sy(s,`[profile.default]
${o}junit.path = ${JSON.stringify(r)}
`),(t.kind==="first"?[this.args]:this.reruns(t)).map(a=>({args:[...this.head,...Y(a,["--tool-config-file",`flakegate:${s}`])],report:r,watch:Uc()}))}async read(t){let{request:n,launch:s,console:r,exit:o}=t,{cwd:a,readReport:i}=this.context,l=s?[s.report,...await Dc(a,this.inScript?void 0:this.flags)]:[],c=await Promise.all((await t.collect(l)).map(({copy:k})=>i(k))),{cases:p,problems:d}=ne(c,t),u=[...r.matchAll(xy)].map(([,k,x=""])=>({cutShort:k,counts:x})),f=o?.kind==="exited"?o.code:void 0,h=u.
length>0?[]:Ae(p,"nextest may have stopped at the failure");u.some(({cutShort:k})=>k)&&h.push({code:"fail-fast",cause:"nextest stopped at the failure"});let y=[...d];(f===ur.buildFailed||f===ur.listFailed)&&/^error: (could not compile|command .* exited|creating test list)/m.test(r)&&y.push(wy),s&&u.slice(0,-1).some(({counts:k})=>/failed|timed out/.test(k))&&y.push(by);let S=n.kind==="first"&&u.length===1&&u[0]?.counts.includes(" 0 skipped"),m=n.kind==="first"?{unfiltered:S,stopped:h.length>0}:void 0;
return{cases:p.map(k=>({...k,...k.hook?{group:void 0}:s&&{containers:nt(k.name.split("::").slice(0,-1),"::")},selector:m})),own:c,problems:y,gaps:h,starts:u.length,harmlessExit:(this.context.caught||n.kind!=="first")&&f===ur.noTests,statesCause:f===ur.testsFailed,version:n.kind==="first"&&f!==0&&!this.inScript?await this.version():void 0}}reproduce(t){return[...this.head,...No(this.flags,[t])]}async version(){let t=[...this.head.slice(0,this.head.lastIndexOf("nextest")+1),"--version"];return/^cargo-nextest\S* (\d[\d.]*)/.
exec((await this.context.probe({argv:t,env:{}})).stdout)?.[1]}reruns(t){let{known:n}=t,s=/no-fail-fast|max-fail/.test(this.context.scriptLines??""),r=!this.inScript||!s&&n.some(p=>p.selector?.stopped),o=V(this.flags,...Bc),a=M(Y(o,r?["--no-fail-fast"]:[]),fr);if(t.kind==="whole"||t.groups==="all")return[this.without(a,t)];let i=new Set(t.groups),l=n.filter(p=>i.has(p.group)),c=t.tests.filter(p=>!i.has(p.group));return[...l.length>0?[Ao(ie(a,"partition"),Fo(l))]:[],...B(c,p=>pr([p])+p.name).map(p=>No(
a,p))]}without(t,{except:n,known:s}){let r=this.inScript?s.some(a=>a.selector?.unfiltered):oe(t,"partition").every(a=>a.startsWith("hash:")),[o]=B(r?n:[],a=>`test(=${dr(a.name)}) | `);return o?Ao(t,`not (${pr(o)})`):ye(t)}};import{existsSync as Zy}from"node:fs";import{delimiter as eS,join as kr,resolve as sp}from"node:path";var vy=/^[ \t]*(\S.{0,500}?\.py):(\d+):/gm;function En(e){let t=e.split("."),n=t.findLastIndex(s=>!new RegExp("^\\p{Lu}","u").test(s))+1;return t.slice(0,n||1).join(".")}function Hc({classname:e,name:t}){let n=e.slice(En(e).length).split(".").slice(1),s=t.includes("[")?[...n,t.slice(0,t.indexOf("["))]:n;return nt(s,"::")}function mr(e,t){for(let[,n="",s]of t.matchAll(vy)){let r=n.slice(Math.max(n.lastIndexOf("/"),n.lastIndexOf("\\"))+1,-3);if(`.${e}.`.includes(`.${r}.`))return{file:n,line:Number(
s)}}}function gr(e){return e?.startsWith("failed on setup with")?e:void 0}var Ry=/^(failed on teardown|test teardown failure)/,Ty="pytest ran it again; its report does not describe this failure.",Vc={runners:["pytest"],wrote:e=>e.name==="pytest"||e.root.name==="pytest tests"||e.parent!==void 0&&ue(e)==="name errors failures skipped tests time timestamp hostname",read(e,t){let n=[],s=new Map;for(let[o,a]of e.cases.entries()){let i=t.draft(a,e);if(Py(i,t))continue;t.locate(i,a.attributes.file,Number(a.attributes.line)+1),re(i);let l=n.at(-1);i.classname&&(i.group=l?.classname===
i.classname?l.group:En(i.classname)),a.results?.some(({attributes:d})=>d.type==="pytest.xfail")&&(i.selector={xfail:"unsure"});let c=z(i),p=s.get(i.id);if(c&&Ry.test(c.message)){let d=Ey(a,e.cases[o+1]),u=p&&w(p)?p:i;if(d&&(u.retryScope=d),p&&Cy(p,c))continue}if(c){let d=mr(i.classname,J(i));t.locate(i,d?.file,d?.line),i.cause=gr(c.message)}s.set(i.id,i),n.push(i)}let r=Number(e.attributes.tests)!==n.length;return Ct(n,o=>{let a=o.slice(0,-1);if(!a.every(d=>q(d)==="passed")||!(r||o.some(w)))return;
let i=ct(a).map(d=>({...d,status:"failed",message:Ty})),l=ct(o.slice(-1)),{message:c,detail:p}=l.find(d=>d.status==="failed")??{};return[...i.map(d=>c?{...d,message:c,...p&&{detail:p}}:d),...l]})}};function Ey({attributes:e},t){return t?t.attributes.classname===e.classname?void 0:"group":"all"}function Py(e,t){let n=z(e)?.message;if(n==="collection failure")t.notLoaded([e.classname,e.name].filter(Boolean).join("."),e);else if(n==="internal error"&&e.name==="internal")t.problem({kind:"unexplained\
-exit",code:"outside-tests",subject:"pytest",quote:J(e)});else if(e.name===""&&n===void 0)t.problem({kind:"incomplete-run",code:"cut-short",subject:"pytest"});else return!1;return!0}function Cy(e,t){let n=z(e);if(!n)return!1;let s=[n.detail,t.message,t.detail];return n.detail=K(s.filter(Boolean).join(`

`),Tt),n.seconds+=t.seconds,t.output&&(n.output=[...n.output??[],...t.output]),!0}import{randomInt as Oy}from"node:crypto";function zc(e){return"known"in e&&Fy(e)||`${Oy(1,2**32)}`}function Yc(e,t,n){return!("known"in t)||U(e)?{hashSeed:n}:t.kind==="select"?{passingSeed:n}:{}}function Fy(e){let{known:t,except:n}=e,s=e.kind==="select"?e.tests:[];if(e.serial)return $o([...s,...t]);if(e.kind==="select"){let c=[...s.filter(p=>!p.selector?.values),...e.groups.length>0?n:[]];return $o(c.filter(Kc))}let r=new Set(n),o=t.filter(c=>U(c)&&!r.has(c)),a=o.some(({attempts:c})=>c.filter(({status:p})=>p==="failed").length>1),i=new Set(
o.map(c=>c.selector?.hashSeed)),l=o.map(c=>c.selector?.passingSeed).findLast(c=>c&&!i.has(c));return(a?void 0:$o(n.filter(Kc)))??l}function $o(e){return e.find(t=>t.selector?.hashSeed)?.selector?.hashSeed}function Kc(e){return e.name.includes("[")}import{isAbsolute as Ay,relative as Ny,resolve as _y,sep as Lo}from"node:path";function qc({classname:e,name:t},n,s){let r=e.split(".");for(let o=0;o<r.length;o++)for(let a=r.length;a>o;a--){let i=r.slice(o,a).join("."),l=n.flatMap(c=>{let p=c.length-`${i}.py`.length;return c[p-1]===Lo&&c.slice(p).replaceAll(Lo,".")===`${i}.py`?[{id:[c,...r.slice(a),t].join("::"),root:_y(c.slice(0,p))}]:[]});if(l.length>0)return l.length===1?l[0]:l.find(({root:c})=>c===s)}}function en(e){return e.id.split("::")[0]??
""}function hr(e,t){let n=en(e),s=t===void 0?n:Ny(t,n),r=Ay(s)||!/^[-@]/.test(s)?s:`.${Lo}${s}`,o=e.id.indexOf("@",Math.max(n.length,e.id.lastIndexOf("]")));return r+e.id.slice(n.length,o<0?void 0:o)}function yr(e,t,n){let s="known"in t?t.known:[],r=new Map(s.filter(U).map(o=>[L(o),o]));return e.map(o=>{if(q(o)!=="skipped")return o;let a=U(o)?o:r.get(L(o)),i=o.attempts.at(-1);return!a||!i||!n(o,a)?o:{...o,attempts:o.attempts.with(-1,{...i,status:"passed",message:"",deliberate:void 0})}})}var $y=/\S depends on \S|previous test failed/,Ly=/^(\[XPASS\(strict\)\]|(Failed: )?Unexpected success)/,Gy=/\d (passed|failed|errors?)\b.{0,200} in \d[\d.]{0,12}s/,Iy=/^=* ?(no tests ran|\d{1,9} [a-z].{0,200}) in \d[\d.]{0,12}s/gm,jy=/^!+ [^!\n]* !+$/m,Dy=/^(FAIL Required test coverage of .*|ERROR: Coverage failure: .*)$/m,My=5;async function Xc(e,t,n){let{request:s,launch:r,exit:o,console:a}=e,i=await Qe(e,t,{runner:"pytest",describe:Go}),l=await e.collect(r?[!i&&r.usersReport||r.report]:[]),c=[
...i?[i]:[],...await Promise.all(l.map(({copy:m})=>t.readReport(m)))],p=ne(c,e),d="known"in s,u=d||p.cases.some(U)?await e.collect([n,`${n}.*`]):[],f=d?void 0:u.find(({path:m})=>m===n)?.copy,h=!i&&a.includes("coverage: platform"),y=p.cases.map(m=>{let k={...Yc(m,s,r?.hashSeed),...h&&{cov:h},...f&&{coverage:f}};return{...m,containers:Hc(m),selector:{...m.selector,...k}}});y=yr(y,s,Wy),s.kind==="select"&&(y=By(y,s.tests));let g=y.filter(w);(g.length>0||s.kind==="select")&&(y=Hy(y.map(Jy)));let S=i?.
gaps??(g.length>0?Ky(a):[]);return{cases:y,own:c,gaps:s.kind==="list"?[]:[...Vy(y,g),...S],problems:[...p.problems,...i?[]:zy(a)],harmlessExit:(t.caught||d)&&o?.kind==="exited"&&o.code===My,inOrder:c.length===1&&i?.starts===1&&!y.some(m=>m.selector?.inWorker),assumptions:i?.assumptions,starts:i?Uy(e,i.starts+l.length):0,version:i?.version,seed:i?.seed??/^Using --randomly-seed=(\d+)/m.exec(a)?.[1]}}function Go(e,t){let{suite:n,classname:s,name:r,sequence:o,retryScope:a,...i}=e,l=t.findLast(({status:d})=>d===
"failed"),c={file:en({id:e.node??""}),line:mr(s,l?.detail??"")?.line},p=En(s)||n;return{suite:n,classname:s,name:r,...c,group:p,sequence:o,retryScope:a,cause:gr(l?.message),selector:i}}function Uy({exit:e,console:t},n){return Math.max(n,e&&D(e)?t.match(Iy)?.length??0:0)}function Wy({selector:e},{attempts:t}){return e?.xfail!=="unsure"?e?.xfail==="marked":t.every(({status:n,message:s})=>n!=="failed"||Ly.test(s))}function By(e,t){let n=new Set(t.filter(r=>r.retryScope).map(r=>r.id)),s=e.filter(r=>w(
r)&&r.retryScope);return e.map(r=>{if(!n.has(r.id)||w(r))return r;let o=s.find(a=>a.retryScope==="all"||a.group===r.group);return o?{...r,attempts:o.attempts.slice(-1)}:r})}function Jy(e){let[t]=e.attempts;return t&&!_(e)&&$y.test(t.message)?{...e,attempts:[{...t,deliberate:!1}]}:e}function Qc(e){return q(e)==="skipped"&&e.attempts[0]?.deliberate===!1}function Hy(e){let t=new Set(e.filter(n=>Qc(n)&&!n.sequence).map(n=>n.group));return e.map(n=>t.has(n.group)?{...n,sequence:"file"}:n)}function Vy(e,t){
let n=e.filter(Qc),s=T(t,r=>r.group);return[...T(n,r=>r.group)].map(([r,o])=>({code:"sequence",cause:"a test that they depend on failed",tests:o,group:r,waitsFor:s.get(r)??t}))}function Ky(e){return jy.test(e)?[{code:"stopped",cause:"pytest stopped early"}]:Gy.test(e)?[]:[{code:"fail-fast",cause:"pytest may have stopped early (-x, --maxfail)",suspected:!0}]}function zy(e){let t=/^ImportError while loading conftest '?([^'\n]*)/m.exec(e)?.[1];return t?[{kind:"build-error",code:"not-built",subject:t}]:
ft(e,Dy)}import{mkdir as Xy,writeFile as Pn}from"node:fs/promises";import{join as tn}from"node:path";var Zc=`"""Flakegate's pytest plug-in. It selects tests exactly, and writes the events of src/results/events.ts.

It runs in the user's Python, which may be as old as 3.6. plugin.ts describes plan.json.
"""

import contextlib
import faulthandler
import hashlib
import inspect
import json
import os
import pprint
import signal
import sys
import threading
import time
from typing import Any, Dict, Generator, List, Optional, Sequence, Set, Tuple

import pytest
from _pytest.config import Config
from _pytest.junitxml import bin_xml_escape, mangle_test_address
from _pytest.main import Session
from _pytest.nodes import Item
from _pytest.reports import CollectReport, TestReport

Wrapper = Generator[None, Any, None]

HERE = os.path.dirname(os.path.abspath(__file__))
with open(os.path.join(HERE, "plan.json"), encoding="utf-8") as source:
    PLAN = json.load(source)
RERUN = PLAN.get("rerun")
NARROW = RERUN and not RERUN["whole"]
COVERAGE_PATHS = ["data_file", "xml_output", "json_output", "html_dir", "lcov_output"]
COVERAGE_REPORTS = {"xml": "coverage.xml", "json": "coverage.json", "html": "htmlcov", "lcov": "coverage.lcov"}
REPORT_OPTIONS = ("xmlpath", "htmlpath", "json_report_file", "report_log", "ctrf", "allure_report_dir")
NO_TESTS_COLLECTED = 5
LINGER_SECONDS = 5
# Taken before any test can change its parameters.
DIGESTS: Dict[Item, Optional[str]] = {}


def junit_name(config: Config, nodeid: str) -> Tuple[str, str]:
    *classes, name = mangle_test_address(nodeid)
    prefix = getattr(config.option, "junitprefix", None)
    return ".".join([prefix, *classes] if prefix else classes), str(bin_xml_escape(name))


def path_of(item: Any) -> str:
    return str(item.path if hasattr(item, "path") else item.fspath)


def digest_of(item: Any) -> Optional[str]:
    """Of a test's parameters, if they read the same in every process. At this width, pprint sorts every set."""
    try:
        text = pprint.pformat(item.callspec.params, width=1)
    except Exception:
        return None
    return None if " at 0x" in text else hashlib.sha256(ascii(text).encode()).hexdigest()


@pytest.hookimpl(hookwrapper=True)
def pytest_load_initial_conftests(early_config: Config, args: List[str]) -> Wrapper:
    # pytest's header would name this plug-in, and scripts read that output.
    listed = early_config.pluginmanager._plugin_distinfo
    listed[:] = [entry for entry in listed if entry[0] is not sys.modules[__name__]]
    if PLAN["flag"] in args:
        # That report is only for a pytest without this plug-in, and would replace the user's.
        args.remove(PLAN["flag"])
        early_config.pluginmanager.register(Launch(), "flakegate-launch")
        options = early_config.known_args_namespace
        added = ["-n0"] if PLAN.get("serial") and hasattr(options, "numprocesses") else []
        if NARROW and hasattr(options, "no_cov"):
            options.no_cov = True
            added.append("--no-cov")
        elif RERUN and RERUN["except"] and hasattr(options, "no_cov"):
            options.cov_fail_under = 0
        end = args.index("--") if "--" in args else len(args)
        args[end:end] = added
    yield


def awaits_of(task: Any) -> List[str]:
    """In the form of faulthandler's frames: the innermost first."""
    lines: List[str] = []
    awaited = task._coro
    while getattr(awaited, "cr_frame", None):
        code, line = awaited.cr_code, awaited.cr_frame.f_lineno
        lines.insert(0, '  File "{}", line {} in {}'.format(code.co_filename, line, code.co_name))
        awaited = awaited.cr_await
    return awaits_of(task._fut_waiter) + lines if hasattr(task._fut_waiter, "_coro") else lines


def give_stacks_on_signal() -> None:
    """faulthandler writes the threads even where Python is stuck in native code, and then calls our handler."""

    def write_tasks(*_: object) -> None:
        lines = [os.environ.get("PYTEST_CURRENT_TEST", "").rpartition(" ")[0]]
        with contextlib.suppress(Exception):
            # The oldest first: "Task-9" before "Task-10".
            for task in sorted(sys.modules["asyncio"].all_tasks(), key=lambda one: one.get_name().zfill(20)):
                lines += ["Task", *awaits_of(task)]
        os.write(file, "\\n".join([*lines, "End of stacks\\n"]).encode("utf-8", "replace"))

    # Windows has no such signal, and only the main thread may set a handler.
    with contextlib.suppress(AttributeError, ValueError, OSError):
        if signal.getsignal(signal.SIGWINCH) == signal.SIG_DFL:
            signal.signal(signal.SIGWINCH, write_tasks)
            path = os.path.join(os.path.dirname(HERE), "stacks-{}.txt".format(os.getpid()))
            file = os.open(path, os.O_WRONLY | os.O_CREAT | os.O_APPEND)
            faulthandler.register(signal.SIGWINCH, file, chain=True)


def end_if_lingering(status: int) -> None:
    """A failed test may leave a thread running, which Python then waits for without end."""

    def is_waiting_for_threads() -> bool:
        frame = sys._current_frames().get(threading.main_thread().ident or 0)
        while frame and frame.f_back:
            frame = frame.f_back
        return bool(frame and frame.f_code.co_name == "_shutdown")

    def watch() -> None:
        looks = 0
        while looks <= LINGER_SECONDS:
            threading.Event().wait(1)
            looks = looks + 1 if is_waiting_for_threads() else 0
        sys.stdout.flush()
        os.write(2, b"Flakegate ends pytest, which has reported a failed run and does not exit.\\n")
        os._exit(status)

    threading.Thread(target=watch, daemon=True).start()


class Launch:
    @pytest.hookimpl(hookwrapper=True)
    def pytest_cmdline_main(self, config: Config) -> Wrapper:
        if RERUN:
            option = config.option
            option.maxfail = 0
            # These choose tests by what earlier runs left.
            option.testmon_noselect, option.testmon_forceselect = True, False
            option.lf = option.stepwise = option.stepwise_skip = option.stepwise_reset = False
            for name in REPORT_OPTIONS:
                if NARROW and getattr(option, name, None):
                    setattr(option, name, os.path.join(HERE, name, os.path.basename(getattr(option, name))))
                    os.makedirs(os.path.join(HERE, name), exist_ok=True)
            # Selection does the work of our node ids: one of them that is gone would keep all from running.
            theirs = [arg for arg in config.args if arg not in RERUN["nodes"]]
            config.args = theirs or list(dict.fromkeys(arg.split("::")[0] for arg in config.args))
            config.pluginmanager.register(Selection(), "flakegate-selection")
        config.pluginmanager.register(Notes(), "flakegate-notes")
        give_stacks_on_signal()
        if not hasattr(config, "workerinput"):
            config.pluginmanager.register(Events(config), "flakegate-events")
        yield


class Selection:
    def __init__(self) -> None:
        self.files = set(map(os.path.realpath, RERUN.get("files", [])))

    def pytest_sessionfinish(self, session: Session) -> None:
        # A script may start pytest once more, for the tests that we want.
        if session.exitstatus == NO_TESTS_COLLECTED:
            session.exitstatus = 0
        # Under "coverage run", a script's closing "coverage report" must see the first run too.
        coverage = sys.modules.get("coverage")
        current = coverage and RERUN.get("coverage") and coverage.Coverage.current()
        if coverage and current:
            first = coverage.CoverageData(RERUN["coverage"])
            first.read()
            current.get_data().update(first)

    if int(pytest.__version__.split(".")[0]) >= 7:

        @pytest.hookimpl(tryfirst=True)
        def pytest_ignore_collect(self, collection_path: Any) -> Optional[bool]:
            if self.files and collection_path.is_file() and collection_path.name != "__init__.py":
                return os.path.realpath(collection_path) not in self.files
            return None

    @pytest.hookimpl(hookwrapper=True, tryfirst=True)
    def pytest_collection_modifyitems(self, config: Config, items: List[Item]) -> Wrapper:
        collected = list(items)
        yield
        filtered = set(items)
        # Plug-ins that split a suite by position choose differently from a smaller collection.
        candidates = items + [item for item in collected if item not in filtered]
        names = {item: junit_name(config, item.nodeid) for item in candidates}
        only, left_out = (set(map(tuple, RERUN[name])) for name in ("only", "except"))
        rest = None if RERUN["rest"] == "all" else set(map(os.path.realpath, RERUN["rest"]))
        values = {(classname, name): digest for classname, name, digest in RERUN["values"]}
        renamed = {(classname, name.split("[")[0]) for classname, name in only - set(names.values())}

        def wanted(item: Item) -> bool:
            classname, name = both = names[item]
            if both in only:
                DIGESTS[item] = digest = digest_of(item) if NARROW else None
                return bool(values.get(both, digest) == digest)
            if item not in filtered or both in left_out:
                return False
            if RERUN["listed"] and (classname, name.split("[")[0]) not in renamed:
                return False
            return rest is None or os.path.realpath(path_of(item)) in rest

        items[:] = filter(wanted, candidates)
        # Whatever shuffled the first run, its order comes back. A test that it lacked stays behind its neighbour.
        first = {tuple(name): position for position, name in enumerate(RERUN["order"])}
        positions, position = {}, 0
        for item in items:
            positions[item] = position = first.get(names[item], position)
        items.sort(key=positions.__getitem__)


class Notes:
    """Adds to each report what only the process that ran the test knows. xdist carries it to the controller."""

    def __init__(self) -> None:
        self.torn_down: Set[str] = set()

    def pytest_runtest_logstart(self) -> None:
        self.torn_down = set()

    def pytest_fixture_post_finalizer(self, fixturedef: Any) -> None:
        function = fixturedef.func
        built_in = fixturedef.scope == "session" and getattr(function, "__module__", "").startswith("_pytest")
        if not built_in and (inspect.isgeneratorfunction(function) or "request" in fixturedef.argnames):
            self.torn_down.add(fixturedef.scope)

    @pytest.hookimpl(hookwrapper=True, tryfirst=True)
    def pytest_runtest_makereport(self, item: Item, call: Any) -> Wrapper:
        report = (yield).get_result()
        notes = {}
        if report.failed and DIGESTS.get(item):
            notes["values"] = DIGESTS[item]
        # pytest lays the failed tear-down of a shared fixture on whichever test came last.
        if report.when == "teardown" and report.failed and self.torn_down - {"function"}:
            notes["retryScope"] = "all" if {"session", "package"} & self.torn_down else "group"
        for marker in ("dependency", "incremental"):
            if item.get_closest_marker(marker):
                notes["sequence"] = marker
        # A call of pytest.xfail() is a skip by another name.
        if hasattr(report, "wasxfail") and call.excinfo and not call.excinfo.errisinstance(pytest.xfail.Exception):
            notes["xfail"] = "marked"
        if notes:
            report.flakegate = notes


def failure_message(report: TestReport) -> str:
    """In the words of pytest's JUnit, so that history knows a failure whichever way it was read."""
    reason = str(getattr(getattr(report.longrepr, "reprcrash", None), "message", report.longrepr))
    if report.when == "call":
        return reason
    return 'failed on {} with "{}"'.format("teardown" if report.when == "teardown" else "setup", reason)


def skip_message(report: Any) -> str:
    said = report.longrepr[2] if isinstance(report.longrepr, tuple) else getattr(report, "wasxfail", "")
    return str(said).replace("Skipped: ", "", 1).replace("reason: ", "", 1)


def outcome_of(reports: Sequence[TestReport]) -> Dict[str, Any]:
    """One attempt, from the reports of its phases and subtests."""
    own = [report for report in reports if not hasattr(report, "context")]
    failed = [report for report in reports if not report.passed and not report.skipped]
    skipped = [report for report in own if report.skipped]
    outcome: Dict[str, Any] = {"status": "passed", "seconds": sum(report.duration for report in own)}
    if failed:
        detail = "\\n\\n".join(str(report.longrepr) for report in failed)
        outcome.update(status="failed", message=failure_message(failed[0]), detail=detail)
    elif skipped:
        outcome.update(status="skipped", message=skip_message(skipped[0]))
    return outcome


class Events:
    def __init__(self, config: Config) -> None:
        self.config = config
        self.clock = time.time  # Tests may freeze the module's.
        self.cwd, self.pid = os.getcwd(), os.getpid()
        name = "pytest-{}-{}.jsonl".format(round(self.clock() * 1000), self.pid)
        self.file = open(os.path.join(os.path.dirname(HERE), name), "w", encoding="ascii", buffering=1)  # noqa: SIM115
        self.announced = self.status = 0
        # One node id is several tests where it is collected twice, or is sent to each worker.
        self.waiting: Dict[str, List[str]] = {}
        # These two are by node id and xdist's worker. A test keeps its key through the runner's own retries.
        self.keys: Dict[Tuple[str, object], str] = {}
        self.running: Dict[Tuple[str, object], List[TestReport]] = {}
        self.write("start", version=pytest.__version__)
        paths = [getattr(config.option, name, None) for name in REPORT_OPTIONS]
        coverage = getattr(config.option, "cov_report", None) or {}
        paths += [coverage[kind] or COVERAGE_REPORTS.get(kind) for kind in coverage if not kind.startswith("term")]
        # Only coverage.py knows the paths that its own config file names.
        current = getattr(getattr(sys.modules.get("coverage"), "Coverage", None), "current", None)
        configured = current and getattr(current(), "config", None)
        paths += [getattr(configured, name, None) for name in COVERAGE_PATHS]
        for path in filter(None, paths):
            self.write("writes", path=os.path.abspath(path))

    def write(self, event: str, **fields: object) -> None:
        if os.getpid() == self.pid:
            self.file.write(json.dumps(dict(fields, event=event)) + "\\n")

    def announce(self, nodeid: str, path: Optional[str] = None) -> str:
        self.announced += 1
        classname, name = junit_name(self.config, nodeid)
        root = str(self.config.rootdir)  # type: ignore[attr-defined]
        file, separator, rest = nodeid.partition("::")
        test = {
            "suite": self.ini("junit_suite_name") or "pytest",
            "classname": classname,
            "name": name,
            "node": (path or os.path.join(root, file)) + separator + rest,
            "root": root,
            "cwd": self.cwd,
            "xdist": hasattr(self.config.option, "numprocesses"),
            "inWorker": self.config.pluginmanager.has_plugin("dsession"),
        }
        self.write("test", key=str(self.announced), test=test)
        return str(self.announced)

    def ini(self, name: str) -> Any:
        return self.config.getini(name) if self.config.pluginmanager.has_plugin("junitxml") else None

    def plan(self, tests: Sequence[Tuple[str, Optional[str]]]) -> None:
        for nodeid, path in tests:
            self.waiting.setdefault(nodeid, []).append(self.announce(nodeid, path))
        seed = getattr(self.config.option, "randomly_seed", None)
        if isinstance(seed, int):
            self.write("seed", seed=str(seed))

    def pytest_collection_finish(self, session: Session) -> None:
        self.plan([(item.nodeid, path_of(item)) for item in session.items])

    @pytest.hookimpl(optionalhook=True)
    def pytest_xdist_node_collection_finished(self, node: Any, ids: Sequence[str]) -> None:
        if not self.waiting:
            times = node.workerinput["workercount"] if self.config.option.dist == "each" else 1
            self.plan([(nodeid, None) for nodeid in ids] * times)

    def pytest_collectreport(self, report: CollectReport) -> None:
        if report.failed:
            error = "\\n".join(str(report.longrepr).splitlines()[-12:])[-1500:]
            self.write(
                "problem", kind="build-error", code="not-built", subject=report.nodeid or "A folder", quote=error
            )
        elif report.skipped:
            self.write("ended", key=self.announce(report.nodeid), status="skipped", message=skip_message(report))

    def pytest_internalerror(self, excrepr: object) -> None:
        self.write(
            "problem", kind="unexplained-exit", code="outside-tests", subject="pytest", quote=str(excrepr)[-1500:]
        )

    def begin(self, nodeid: str, worker: object, seconds_ago: float) -> None:
        if (nodeid, worker) not in self.keys:
            waiting = self.waiting.get(nodeid)
            self.keys[nodeid, worker] = waiting.pop(0) if waiting else self.announce(nodeid)
        self.running[nodeid, worker] = []
        self.write("began", key=self.keys[nodeid, worker], at=round((self.clock() - seconds_ago) * 1000), pid=self.pid)

    def pytest_runtest_logstart(self, nodeid: str) -> None:
        # Under xdist, only a report tells which worker has the test.
        if not self.config.pluginmanager.has_plugin("dsession"):
            self.begin(nodeid, None, 0)
        elif len(self.waiting.get(nodeid, [])) == 1:
            self.write("began", key=self.waiting[nodeid][0], at=round(self.clock() * 1000), pid=self.pid)

    @pytest.hookimpl(trylast=True)
    def pytest_runtest_logreport(self, report: TestReport) -> None:
        where = report.nodeid, getattr(report, "node", None)
        if where not in self.running:
            if report.when == "teardown" and not report.failed:
                return
            self.begin(*where, report.duration)
        reports = self.running[where]
        reports.append(report)
        # Plug-ins that retry give the failed attempt an outcome of their own, such as "rerun".
        retried = not (report.passed or report.failed or report.skipped)
        worker_died = report.when not in ("setup", "call", "teardown")
        if not (retried or worker_died or report.when == "teardown"):
            return
        outcome = outcome_of(reports)
        if outcome["status"] == "passed" and all(each.when != "call" for each in reports):
            # The "flaky" plug-in hides the call of an attempt that it retries.
            retried = True
            outcome.update(status="failed", message="pytest gave no result for this attempt.")
        if self.ini("junit_logging") not in (None, "no"):
            outcome["output"] = report.caplog + report.capstdout + report.capstderr
        key = self.keys[where] if retried and not worker_died else self.keys.pop(where)
        if retried and worker_died:
            self.waiting.setdefault(report.nodeid, []).insert(0, key)
        notes = {name: value for each in reports for name, value in getattr(each, "flakegate", {}).items()}
        if notes:
            self.write("test", key=key, test=notes)
        self.write("ended", key=key, **outcome)
        del self.running[where]

    def pytest_sessionfinish(self, session: Session) -> None:
        self.status = int(session.exitstatus) if session.testsfailed or self.running else 0
        if self.running:
            self.write("problem", kind="incomplete-run", code="cut-short", subject="pytest")
        elif session.testsfailed and self.config.option.maxfail:
            keys = [key for waiting in self.waiting.values() for key in waiting]
            self.write("cut", code="fail-fast", cause="-x or --maxfail stopped pytest", keys=keys)
        self.check_coverage()

    def check_coverage(self) -> None:
        """A missed threshold has the exit code of a failed test, so a flake would hide it."""
        plugin: Any = self.config.pluginmanager.getplugin("_cov")
        least = plugin and not plugin.options.no_cov and plugin.options.cov_fail_under
        if not least or self.config.option.collectonly:
            return
        if plugin.cov_total is None:
            self.write("assumption", reason={"code": "threshold-unchecked", "subject": "pytest --no-cov-on-fail"})
            return
        from coverage.results import should_fail_under

        if should_fail_under(plugin.cov_total, least, getattr(plugin.options, "cov_precision", None) or 0):
            quote = "Coverage is {:.2f}%, and the threshold is {:g}%.".format(plugin.cov_total, least)
            self.write("problem", kind="unexplained-exit", code="coverage-threshold", quote=quote)

    def pytest_unconfigure(self) -> None:
        self.write("end")
        self.file.close()
        if self.status:
            end_if_lingering(self.status)
`;var ep=`"""Loads the plug-in so that coverage.py counts neither it nor this file."""

import contextlib
import os
import sys

# Code with a name in angle brackets is never measured.
with open(os.path.join(os.path.dirname(__file__), "plugin.txt"), encoding="utf-8") as _source:
    exec(compile(_source.read(), "<flakegate>", "exec"))

# Under "coverage run", these very lines have been measured, and no public call takes that back.
with contextlib.suppress(KeyError, AttributeError):
    _collector = sys.modules["coverage"].Coverage.current()._collector
    del _collector.data[os.path.realpath(__file__)]
`;var nn="flakegate_pytest";async function tp(e,t){let n=tn(e,`${nn}-1.dist-info`);await Xy(n,{recursive:!0}),await Pn(tn(n,"METADATA"),`Metadata-Version: 2.1
Name: flakegate
Version: 1
`),await Pn(tn(n,"entry_points.txt"),`[pytest11]
${nn} = ${nn}
`),await Pn(tn(e,`${nn}.py`),ep),await Pn(tn(e,"plugin.txt"),Zc),await Pn(tn(e,"plan.json"),JSON.stringify(t))}function sn({classname:e,name:t}){return[e,t]}async function np(e,t,n){let{tests:s,groups:r}=e.kind==="select"?e:{tests:[],groups:"all"},o=n&&e.known.length>0&&e.known.every(Io),a=new Set(e.except),i=e.known.filter(({group:S=""})=>r==="all"?o:r.includes(S)),l=E([...s,...i]).filter(S=>!a.has(S)),c={only:l.map(sn),except:e.except.map(sn),values:s.flatMap(S=>S.selector?.values?[[...sn(S),S.selector.values]]:[]),listed:o,nodes:[]},p=r==="all"?void 0:await Qy(E([...l,...i]),t);if(!p)return[{...c,rest:r===
"all"?"all":[]}];let d=S=>p.get(S),u=S=>E(S.map(m=>en(d(m)))),f={...c,rest:u(i),files:u([...p.keys()])};if(!s.every(_)||n&&l.every(Io))return[f];let[h,y]=[new Set(l),new Set(f.rest)],g=S=>{let m=en(d(S));return hr(y.has(m)?{id:m}:d(S),(S.selector?.cwd??t)===t?t:void 0)};return B([...T(p.keys(),g)],([S])=>S).map(S=>{let m=S.flatMap(([,k])=>k);return{...f,only:m.filter(k=>h.has(k)).map(sn),rest:u(m).filter(k=>y.has(k)),nodes:S.map(([k])=>k),root:[...p.values()][0]?.root}})}function Io(e){return e.
selector?.node!==void 0}async function Qy(e,t){let n=e.every(Io)?[]:await Pe(t,["**/*.py"]),s=new Map;for(let r of e){let{node:o,root:a}=r.selector??{},i=o?{id:o,root:a}:qc(r,n,t);if(!i)return;s.set(r,i)}return s}var tS=/^(-h|-VV?|--(help|version|co|collect-?only|fixtures(-per-test)?|funcargs|markers|setup-?(only|plan)|cache-show(=.*)?))$/,ip=["lf","last-failed","sw","stepwise","sw-skip","stepwise-skip"],rp=`k m deselect ignore lfnf last-failed-no-failures maxfail r tb color durations junitxml
  junit-xml html cov-report`.split(/\s+/),jo=[..."v q x l verbose quiet exitfirst ff cache-clear no-header cov-append".split(" "),...ip],nS=[...jo,"s","strict-markers","cov-branch"],sS=/^(cov|rerun|only-rerun|retr|random|n(\d+|auto|logical)?$|numprocesses|dist|splits|group$|pyargs)/,rS=["pytest.ini","pytest.toml","pyproject.toml","tox.ini","setup.cfg"],oS=["","3","3.9","3.10","3.11","3.12","3.13","3.14","3.15"].map(e=>`python${e}`),Sr=(e,t)=>Object.fromEntries(e.map(n=>[n,t])),ap={name:"pytest",
oldest:"6.2.5",language:"python",dialects:[Vc],catching:{programs:{...Sr(["pytest","py.test"],["*"]),...Sr(oS,["*-m pytest *","*-m unittest *"]),...Sr(["uv","poetry","coverage","pipenv","pdm"],["*run *pytest *"]),...Sr(["tox","nox","uvx"],[])}},allowsNoTests:()=>!0,bareCommand:()=>["pytest"],async parse({argv:e,env:t},n){let s=se(e,/^(pytest(-3)?|py\.test)$/);if(!(!s||s.args.some(r=>tS.test(r))))return new Do(s,{...n.env,...t},n)}},Do=class{constructor(t,n,s){this.command=t;this.env=n;this.context=
s;this.flags=M(t.args,{takesValue:i=>!nS.includes(i)}),this.isDirect=s.scriptLines===void 0;let r=V(this.withoutPaths(),...rp,...jo);this.conditions=[...t.head,...r];let o=` ${s.scriptLines??t.args.join(" ")} ${n.PYTEST_ADDOPTS??""}`,a=`${o} ${iS(s.cwd)}`;this.usesRandomOrder=/\s--random-order\b/.test(a),this.order={seed:/--random(?:ly|-order)-seed[= ]['"]?(\d+)/.exec(a)?.[1]??(this.usesRandomOrder&&!a.includes("--random-order-seed")?"random":void 0),seedFlag:this.usesRandomOrder?"--random-order\
-seed=N":"--randomly-seed=N",parallel:/\s(-n ?|--numprocesses[= ])(?!0)\w/.test(o)}}command;env;context;finishesWhileRetrying=!0;order;conditions;flags;isDirect;usesRandomOrder;async plan(t,n){if(t.kind==="first"||t.kind==="list"){let r=t.kind==="list"?["--collect-only"]:[];return[await this.launch(t,n,Y(this.command.args,r))]}let s=await np(t,this.context.cwd,this.isDirect);return Promise.all(s.map((r,o)=>this.rerun(t,kr(n,`${o}`),r)))}read(t){let n=/--data-file[=\0]([^\0]+)/.exec(this.command.
head.join("\0"))?.[1];return Xc(t,this.context,sp(this.context.cwd,n??this.env.COVERAGE_FILE??".coverage"))}reproduce(t,{seed:n,serial:s}){let{node:r,xdist:o,hashSeed:a}=t.selector??{},i=this.withoutPaths().items.filter(({name:l})=>l&&!sS.test(l));return[...a?["env",`PYTHONHASHSEED=${a}`]:[],...this.command.head,...V({items:i,rest:[]},...rp,...jo),...this.usesRandomOrder&&s?["--random-order-bucket=none"]:op(n),...r?[hr({id:r},this.context.cwd)]:["-k",t.name.split("[")[0]??""],...s&&(o||this.order.
parallel)?["-n0"]:[]]}withoutPaths(){let t=(n="")=>Zy(sp(this.context.cwd,n.split("::")[0]??""));return{...this.flags,items:this.flags.items.filter(n=>n.name||!t(n.values[0]))}}rerun(t,n,s){let{known:r,except:o}=t,a=t.kind==="whole",i=G(this.flags,"cov")||r.some(f=>f.selector?.cov),l=V(s.nodes.length>0?this.withoutPaths():this.flags,...ip),c=Y(l,["--maxfail=0",...i&&!a?["--no-cov"]:[],...i&&a&&o.length>0?["--cov-fail-under=0"]:[],...s.root&&(s.root!==this.context.cwd||this.isDirect)?[`--rootdir=${s.
root}`]:[],...s.nodes]),d=(!a||o.length>0)&&!this.isDirect?r.find(f=>f.selector?.coverage):void 0,u=a||t.serial?r.map(sn):[];return this.launch(t,n,c,{...s,whole:a,order:u,coverage:d?.selector?.coverage})}async launch(t,n,s,r){let{head:o}=this.command,a=kr(n,"junit.xml"),i=`--junitxml=${a}`,l=kr(n,"plugin");await tp(l,{flag:i,serial:t.serial,rerun:r});let c=this.env.PYTEST_DISABLE_PLUGIN_AUTOLOAD||G(this.flags,"disable-plugin-autoload"),p=!this.isDirect||o.some(x=>/^(-[a-zA-Z]*[IEi]$|PYTHONPATH=)/.
test(x)),d=this.usesRandomOrder&&(t.serial||t.seed===this.order.seed),u=[...op(t.seed,d?"random-order":"randomly"),...t.serial&&this.order.parallel?["-n0"]:[],...c&&!p?["-p",nn]:[]],h=t.kind==="first"||t.kind==="whole"?$(this.flags,"junitxml","junit-xml"):void 0,y=h?[i,...Y(s,u)]:Y(s,[...u,i]),g=/^\d+$/.test(this.env.PYTHONHASHSEED??"")?void 0:zc(t),m={PYTHONPATH:[this.env.PYTHONPATH,l].filter(Boolean).join(eS),...g&&{PYTHONHASHSEED:g}};return{...{eventsFolder:n,describe:Go,readsStopped:!0,report:a,
usersReport:h},args:[...o,...y],env:m,hashSeed:g}}};function iS(e){return(rS.map(s=>W(kr(e,s))??"").join(`
`).replace(/#.*/g,"").match(/--random-order[\w-]{0,20}(?:[= ]\w{1,100})?/g)??[]).join(" ")}function op(e,t="randomly"){return e===void 0?[]:[`--${t}-seed=${e}`]}import{writeFile as pp}from"node:fs/promises";import{join as Uo}from"node:path";var lp={runners:["rspec"],wrote:e=>/^rspec\d*$/.test(e.name),read:(e,t)=>e.cases.map(n=>{let s=t.draft(n,e),{file:r}=n.attributes,o=J(s);if(re(s),!r)return s;s.group=r;let a=Mo(r,o);return a===void 0||(t.locate(s,r,a),s.cause=`${r}
${o}`),s})};function Mo(e,t){let n=t.indexOf(`${e}:`);return n<0?void 0:Number.parseInt(t.slice(n+e.length+1),10)||void 0}var cp=`# Flakegate's RSpec plug-in. It selects examples exactly, and writes the events of src/results/events.ts.
# rspec.ts describes plan.rb, which defines RERUN. No json gem is loaded: it could clash with Bundler's choice.
require_relative "plan"
require "rspec/core/formatters"

module Flakegate
  PID = Process.pid
  EVENTS = File.open(File.join(__dir__, "rspec-#{(RSpec::Core::Time.now.to_f * 1000).round}-#{PID}.jsonl"), "ab").tap { |file| file.sync = true }

  class << self
    attr_accessor :running, :group

    def write(event, fields = {})
      EVENTS.puts(json(fields.merge(event: event))) if Process.pid == PID
    end

    def json(value)
      case value
      when Hash then "{#{value.map { |key, each| "#{json(key)}:#{json(each)}" }.join(",")}}"
      when Array then "[#{value.map { |each| json(each) }.join(",")}]"
      when Numeric, true then value.to_s
      else "\\"#{text(value).gsub(/["\\\\\\x00-\\x1f]/) { |char| "\\\\u" + char.ord.to_s(16).rjust(4, "0") }}\\""
      end
    end

    def text(value)
      value.to_s.encode("UTF-8", invalid: :replace, undef: :replace).scrub
    end

    # The file of the outermost group, so that a shared example belongs to the file that uses it.
    def file(metadata)
      group = metadata[:example_group] || metadata
      group = group[:parent_example_group] while group[:parent_example_group]
      group[:file_path]
    end

    def place(example)
      "#{example.id} #{example.location}"
    end

    def announce(example)
      containers = example.example_group.parent_groups.reverse.map { |group| group.metadata[:full_description] }
      test = {name: example.full_description, file: file(example.metadata), place: place(example), containers: containers}
      write("test", key: example.id, test: test)
    end

    # "it { ... }" has no description until it has run, and then one that depends on how it went.
    def unnamed?(example)
      example.metadata[:description_args].empty?
    end

    def candidates(list, example)
      @lists ||= {}
      (@lists[list] ||= RERUN[list].group_by { |known| known[:file] }).fetch(file(example.metadata), [])
    end

    def retried(example)
      name = text(example.full_description)
      candidates(:only, example).find do |known|
        next known[:name] == name unless unnamed?(example)
        known[:place] ? known[:place] == place(example) : known[:name].start_with?(name.strip)
      end
    end

    def in_rest?(example)
      return false unless RERUN[:rest] == "all" || RERUN[:rest].include?(file(example.metadata))
      name = text(example.full_description)
      same = example.example_group.examples.count { |other| other.full_description == example.full_description }
      candidates(:except, example).none? do |known|
        next known[:place] == place(example) && (unnamed?(example) || known[:name] == name) if known[:place]
        known[:name] == name && same == 1
      end
    end

    def failure(error)
      frames = RSpec.configuration.backtrace_formatter.format_backtrace(error.backtrace || [])
      {status: "failed", message: text(error.message).strip[0, 1000],
       detail: text(["#{error.class}: #{error.message}", *frames].join("\\n"))[0, 8000]}
    end

    def started(example)
      self.running = example
      write("began", key: example.id, at: (RSpec::Core::Time.now.to_f * 1000).round)
    end

    def ended(example)
      self.running = nil
      result = example.execution_result
      known = RERUN && unnamed?(example) && retried(example)
      test = {name: known && known[:place] ? known[:name] : example.full_description}
      outcome = {status: "passed"}
      if result.status == :pending
        outcome = {status: "skipped", message: result.pending_message}
        test[:pending] = true if result.pending_exception
      elsif result.status == :failed
        outcome = failure(result.exception)
        # A before(:context) hook fails all its examples with one exception.
        test[:cause] = "#{PID}-#{result.exception.__id__}"
      end
      write("test", key: example.id, test: test)
      # rspec-retry reports only the last attempt, but keeps the errors of all.
      earlier = Array(example.metadata[:retry_exceptions]).first(example.metadata[:retry_attempts].to_i)
      earlier.each { |error| write("ended", failure(error).merge(key: example.id)) }
      write("ended", outcome.merge(key: example.id, seconds: result.run_time || 0))
    end

    def plan
      config, world = RSpec.configuration, RSpec.world
      examples = world.example_groups.flat_map(&:descendant_filtered_examples)
      examples.each { |example| announce(example) }
      write("seed", seed: config.seed.to_s) if config.seed_used?
      write("problem", kind: "no-tests", code: "dry-run", subject: "RSpec") if config.dry_run?
      focused = !RERUN && config.inclusion_filter.rules.key?(:focus) && ARGV.grep(/\\A(-t|--tag=)?focus/).empty?
      return unless focused && examples.any? && examples.size < world.all_examples.size
      write("problem", kind: "incomplete-run", code: "focus", subject: examples.first.location)
    end

    def outside_examples(error, context)
      hook = context[/(before|after)\\(:(suite|context)\\)/]
      quote = "#{text(context)} #{text(error.message).lines.first}".strip
      return write("problem", kind: "build-error", code: "not-built", subject: "A file", quote: quote) unless hook
      path = hook.include?("context") && group ? file(group.metadata) : nil
      name = [(text(group.metadata[:full_description]) if path), "#{hook} hook"].compact.join(" ")
      key = "hook #{path} #{name}"
      write("test", key: key, test: {name: name, file: path, hook: hook}.compact)
      write("ended", failure(error).merge(key: key, seconds: 0))
    end

    # SimpleCov writes its results, and checks its thresholds, as Ruby exits.
    def settle_coverage
      write("writes", path: SimpleCov.coverage_path)
      if !RERUN
        has_threshold = SimpleCov.minimum_coverage.any? || SimpleCov.minimum_coverage_by_file.any?
        write("assumption", reason: {code: "threshold-unchecked", subject: "SimpleCov"}) if has_threshold
      elsif !RERUN[:whole]
        SimpleCov.external_at_exit = true
      elsif RERUN[:except].any?
        [:minimum_coverage, :minimum_coverage_by_file, :maximum_coverage_drop].each { |check| SimpleCov.send(check).clear }
      end
    end

    def close
      settle_coverage if defined?(SimpleCov) && SimpleCov.respond_to?(:minimum_coverage)
      # An example that calls "exit" is still running here.
      write("end") unless running
    end
  end

  write("start", version: RSpec::Core::Version::STRING)

  module Reporter
    def notify(event, notification)
      case event
      when :start then Flakegate.plan
      when :example_group_started then (@flakegate_groups ||= []).push(Flakegate.group = notification.group)
      when :example_group_finished then Flakegate.group = @flakegate_groups.tap(&:pop).last
      when :example_started then Flakegate.started(notification.example)
      when :example_passed, :example_failed, :example_pending then Flakegate.ended(notification.example)
      when :close then Flakegate.close
      end
      super
    end

    def notify_non_example_exception(error, context)
      Flakegate.outside_examples(error, context)
      super
    end
  end
  RSpec::Core::Reporter.prepend(Reporter)

  module Filter
    def prune(examples)
      filtered = super
      examples.select { |example| Flakegate.retried(example) || (filtered.include?(example) && Flakegate.in_rest?(example)) }
    end
  end

  module Configuration
    def fail_fast; end
    def only_failures?; false; end

    def files_to_run
      files = RERUN[:rest] == "all" ? [nil] : RERUN[:rest] + RERUN[:only].map { |known| known[:file] }
      return super if files.include?(nil)
      files.uniq.select { |file| File.exist?(file) }.map { |file| File.expand_path(file) }
    end
  end

  # A later "--order random" would undo a "--seed".
  module Ordering
    def seed
      RERUN[:seed] ? RERUN[:seed].to_i : super
    end
  end

  # Only a run of the whole command writes the user's reports.
  module Formatters
    def add(formatter, *outputs)
      paths = outputs.select { |output| output.is_a?(String) || output.class.name == "Pathname" }
      return super(formatter, File::NULL) if paths.any? && RERUN && !RERUN[:whole]
      paths.each { |path| Flakegate.write("writes", path: File.expand_path(path)) }
      super
    end
  end
  RSpec::Core::Formatters::Loader.prepend(Formatters)

  if RERUN
    RSpec::Core::FilterManager.prepend(Filter)
    RSpec::Core::Configuration.prepend(Configuration)
    RSpec::Core::Ordering::ConfigurationManager.prepend(Ordering)
  end
end
`;var lS=/^(-[hv]|--(help|version|init|bisect(=.*)?))$/,dp="before(:suite) hook",up=["only-failures","next-failure","n"],mp="e example E example-matches t tag P pattern exclude-pattern f format o out".split(" "),cS="fail-fast color no-color force-color tty b backtrace p profile".split(" "),pS=[...mp,"r","require","I","O","options","order","seed","default-path"],gp=/^\w+ coverage .{0,80}(is below the expected minimum coverage|since the last time).*/m,hp={name:"rspec",oldest:"3.12",dialects:[lp],catching:{
programs:{rspec:["*"],bundle:["exec *rspec *"]}},bareCommand:()=>["rspec"],async parse({argv:e},t){let n=se(e,/^rspec$/),s=n?.args.some(r=>lS.test(r)||t.caught&&r==="--dry-run");return n&&!s?dS(n,t):void 0}};function dS({head:e,args:t},n){let s=M(t,{takesValue:o=>pS.includes(o)}),r=V(Ee(s),...mp,...cS,...up);return{finishesWhileRetrying:!0,conditions:[...e,...r],async plan(o,a){if(o.kind==="list")return[];let i=o.kind==="first"?void 0:fS(o,G(s,...up)),l=await uS(a,i);return[{args:[...e,...Y(t,l)],
eventsFolder:a,describe:yp,readsStopped:!0}]},read:o=>mS(o,n),reproduce(o,{seed:a}){let i=/^.*?\[[\d:]{1,100}\]/s.exec(o.selector?.example?.place??"")?.[0],l=[...[Wo(o)??[]].flat(),...o.hook?[]:["--example",o.name]];return[...e,...i?[i]:l,...a?["--seed",a]:[]]}}}async function uS(e,t){let n=t?JSON.stringify(t).replaceAll("#","\\#"):"nil";return await pp(Uo(e,"plan.rb"),`module Flakegate
RERUN = ${n}
end
`),await pp(Uo(e,"flakegate.rb"),cp),["--require",Uo(e,"flakegate.rb")]}function fS(e,t){let{tests:n,groups:s}=e.kind==="select"?e:{tests:[],groups:"all"},r=new Set(e.except),o=e.known.filter(({hook:a,group:i=""})=>!a&&(s==="all"||s.includes(i)));return{only:[...n,...t?o:[]].filter(a=>!r.has(a)).map(fp),rest:n.every(Wo)?s:"all",except:e.except.map(fp),seed:e.seed,whole:e.kind==="whole"}}async function mS(e,t){let n=await Qe(e,t,{runner:"rspec",describe:yp});if(!n)return yS(e);let s=ne([{...n,cases:n.
cases.filter(l=>!l.attempts[0]?.due)}],e),r=yr(s.cases,e.request,l=>l.selector?.pending===!0),o=r.filter(l=>l.hook&&l.name===dp),a=o.length>0?{code:"set-up",cause:`a ${dp} failed`,waitsFor:o}:{code:n.gaps[0]?.code??"stopped",cause:"RSpec stopped early"},i=[...s.problems,...ft(e.console,gp)];return{...n,own:s.own,cases:r,gaps:n.gaps.length>0?[a]:[],problems:i}}function yp(e,t){let{name:n,file:s,place:r,hook:o,pending:a,containers:i,cause:l}=e,c=t.findLast(({status:p})=>p==="failed")?.detail??"";return{
suite:"rspec",classname:s?gS(s):"rspec",name:n.replace(/(?![\t\n\r\x7f-\x9f])[\p{Cc}\ufffe\uffff]/gu,hS),file:s,line:s?Mo(s,c):void 0,group:s,containers:i,cause:l,hook:o?!0:void 0,selector:{example:{file:s,name:n,place:r},pending:a}}}function gS(e){return e.replace(/\.[^/.]*$/,"").replaceAll("/",".").replace(/^\.+/,"")}function hS(e){return`\\x${e.charCodeAt(0).toString(16).padStart(2,"0")}`}function yS(e){let{cases:t,problems:n}=ne([],e),s=e.console,r=/\b\d{1,9} errors? occurred outside of examples/.
exec(s)?.[0],o=r?[{kind:"unexplained-exit",code:"outside-tests",subject:"RSpec",quote:r}]:[];return{cases:t,gaps:Ae(t,"RSpec may have stopped early (--fail-fast)"),problems:[...n,...o,...ft(s,gp)],seed:/^Randomized with seed (\d+)/m.exec(s)?.[1]}}function Wo({file:e,group:t}){return e===void 0?void 0:t}function fp(e){return e.selector?.example??{file:Wo(e),name:e.name}}var aA=[Da,Ua,pl,yn,hi,ap,Ic,Jc,hp,Li,Yl,Fl,nc,Ll,Bl,Sc];export{B as a,IS as b,ri as c,je as d,Qe as e,xk as f,bk as g,Ek as h,Tt as i,Ti as j,ad as k,vr as l,Fi as m,z as n,J as o,ue as p,ji as q,Pr as r,Me as s,Rd as t,Ed as u,Ot as v,Wr as w,nr as x,aA as y};
