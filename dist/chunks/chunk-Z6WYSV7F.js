import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{a as _n,b as se,c as Bo,d as Jo,e as Ho,f as pe}from"./chunk-VQ3RM2GN.js";import{a as M,b as he,c as St,d as G,e as oe,f as $,g as H,h as An,i as z,j as ie,k as Te,l as Y,m as Nn}from"./chunk-7STBFXCT.js";import{b as Xo,c as it}from"./chunk-IW4QLIHC.js";import{a as xt,b as wt}from"./chunk-DHILBTPV.js";import{a as q,b as U,c as _,d as w,e as ye,g as X,j as L}from"./chunk-MFYHRWHW.js";import{b as Vo,c as de,d as Ko,e as zo}from"./chunk-UMZF2ODB.js";import{
a as I,c as V,d as kt,e as ge}from"./chunk-P3IJZAXH.js";import{b as bt,c as Ee}from"./chunk-AGVSDP6A.js";import{b as Ie,c as Yo,e as $n,g as Ln,h as qo}from"./chunk-FDRWQLHU.js";import{b as D,g as Mo}from"./chunk-QKL3UWST.js";import{a as T,b as E,c as Ge,d as Do,e as yt}from"./chunk-77XLS3WZ.js";import{b as Uo}from"./chunk-LTIIKL5C.js";import{b as Fn,c as ze,d as Ye,g as ce,j as Wo}from"./chunk-U3FJI5XN.js";import{c as W}from"./chunk-OD2UEJRM.js";import{
a as On,e as ht,f as Le}from"./chunk-ZOG7E7NJ.js";function rn(e,t){let n=e.flatMap(s=>s.cases);return[...n,...je(n,t).flatMap(s=>s.cases)]}function je(e,t,n=s=>s.name){if(e.length===0||t.length===0)return[...t];let s=e.some(c=>c.hook&&w(c)),r=c=>U(c)||s&&!_(c),o=new Set(e.map(c=>c.id)),a=T(e.filter(r),c=>c.id),i=new Set(t.flatMap(c=>c.cases.map(p=>p.id))),l=e.filter(c=>!i.has(c.id));return t.map(c=>{let p=T(c.cases.filter(w),g=>g.id),d=({id:g})=>o.has(g)&&(p.get(g)?.length??0)<=(a.get(g)?.length??0),u=c.cases.filter(g=>!d(g)&&!(g.hook&&s&&l.length>
0)),f=u.filter(g=>g.hook?w(g):_(g));if(l.length===0||f.length>l.length)return{...c,cases:u};let h=new Set(f.some(w)?l.filter(r):[]),y=new Set;for(let g of f.filter(w)){let S=yp(g,h,n);if(!S)return{...c,cases:u};h.delete(S),y.add(S)}return y.size>0&&(l=l.filter(g=>!y.has(g))),{...c,cases:[]}})}function yp(e,t,n){let[s,r]=[Sr(`${e.classname} ${e.name}`),Sr(e.name)];for(let o of t){let a=Sr(n(o));if(s.includes(a)||a.includes(r))return o}}function Sr(e){return` ${e} `.replace(/[\s\p{P}\p{Cc}>]+/gu,"\
 ")}import{posix as Lp}from"node:path";var Sp=process.platform==="win32"?6e3:6e4;function B(e,t,n=Sp){return Do(e,s=>Buffer.byteLength(t(s))+1,n)}async function Gn(e,t){if(e.kind==="list")return[];if(e.kind==="first")return[[]];let n=i=>B(E(i.map(l=>t.patternOf(l))),l=>l,t.limit),s=new Set(e.except),r=e.known.filter(i=>!s.has(i));if(e.kind==="whole"){let i=s.size>0?n(r):[];return i.length===1?i:[[]]}if(e.groups==="all"){let i=s.size>0?await t.list?.():void 0;return i?n(kp(i,e)):[[]]}let[o,a]=[new Set(e.groups),e.tests.filter(i=>!s.has(i))];return n([...a,...r.filter(i=>o.has(i.group))])}function kp(e,{except:t}){let n=T(t,s=>s.name);return e.
filter(s=>!n.get(s)?.pop()).map(s=>({name:s}))}function be(e){return ce(e).replace(/[\p{Cc}\u2028\u2029]/gu,t=>`\\x{${t.charCodeAt(0).toString(16)}}`)}function vt(e,t){let n=e.startsWith("(?i)"),s=n?e.slice(4):e;if(/\\[AzQpPx]|\[:/.test(s))return!0;try{return new RegExp(s,n?"i":"").test(t)}catch{return!0}}import{mkdtemp as Op}from"node:fs/promises";import{join as ni}from"node:path";import{writeFile as xp}from"node:fs/promises";import{join as bp}from"node:path";var wp={output:256*1024,detail:16*1024};async function qe(e,t){let n=new kr(t.outputFile),s=new xt(t.cwd,t.root),r=vp(e).map(o=>Rp(o,t,s,n));return await n.save(),{...Qo(t.runner,t.outputFile),cases:r.flatMap(({cases:o})=>o),gaps:r.flatMap(({gaps:o})=>o),problems:r.flatMap(({problems:o})=>o),assumptions:e.flatMap(o=>o.event==="assumption"?[o.reason]:[]),starts:e.filter(({event:o})=>o==="start").length,seed:e.find(o=>o.event==="seed")?.seed,version:e.find(o=>o.event==="start")?.version}}function OS(e,t){
return Array.from(Zo(e,ti).values(),({test:n,attempts:s})=>ei(n,s,t))}function Xe(e,t){return Qo(e,bp(t,"output"))}function Qo(e,t){return{path:t,fromEvents:!0,producer:e,suites:[],cases:[],problems:[],notices:[]}}function vp(e){let t=0;return[...T(e,({event:n})=>n==="start"?++t:Math.max(1,t)).values()]}function Rp(e,{runner:t,describe:n,limits:s=wp},r,o){let a=Zo(e,g=>ti(Tp(g,s,o))),i=e.filter(g=>g.event==="problem").map(({event:g,...S})=>S),l=e.some(({event:g})=>g==="start")&&!e.some(({event:g})=>g===
"end"),c=l?[...a.values()].filter(({began:g})=>g):[],p=`${t} ended while this test was running: a crash, an exit or a time-out`;for(let{attempts:g,began:S}of c)g.push({status:"failed",seconds:0,message:p,startedAt:S?.at});l&&c.length===0&&i.length===0&&i.push(Cp(t,a.size>0));let d=e.filter(g=>g.event==="cut"),u=new Map(d.flatMap(g=>g.keys?.map(S=>[S,g.cause])??[])),f=new Map;for(let[g,{test:S,attempts:m,excluded:k}]of a){let x=m.length>0?m:[Ep(k&&!u.has(g),u.get(g))];f.set(g,ei(n(S,m),x,r))}let h=[
...f].flatMap(([g,{attempts:S}])=>S[0]?.due&&!u.has(g)?g:[]),y={event:"cut",code:l?"crash":"stopped",cause:`${t} stopped early`,keys:h};return{cases:[...f.values()],gaps:[...d,y].flatMap(g=>Pp(g,f)),problems:i}}function Zo(e,t){let n=new Map;for(let s of e){let r="key"in s?n.get(s.key):void 0;if(s.event==="test"){let o=s.excluded??r?.excluded??!1;r?Object.assign(r,{test:{...r.test,...s.test},excluded:o}):n.set(s.key,{test:s.test,excluded:o,attempts:[]})}else r&&s.event==="began"?r.began={at:s.at}:
r&&s.event==="ended"&&(r.attempts.push(t(r.began?{...s,startedAt:s.startedAt??r.began.at}:s)),r.began=void 0)}return n}function ei(e,t,n){let{suite:s,classname:r,name:o,group:a,idName:i=o,wholeId:l,fromRoot:c,file:p,...d}=e,u=n.portable(I(l??`${r||s}::${i}`)),f=p&&!c?n.place(p):p||void 0;return{suite:s,classname:r,name:o,group:a,file:f,...d,id:u,attempts:[...t]}}function ti(e){let{status:t,startedAt:n,worker:s,spans:r,detail:o,echo:a,deliberate:i,due:l}=e,c=Math.max(0,e.seconds??0);if(t==="passe\
d")return{status:t,seconds:c,startedAt:n,worker:s,output:r,message:""};let p=ge(e.message??""),d={status:t,seconds:c,startedAt:n,worker:s,output:r,message:p,detail:o};if(t==="skipped")return{...d,deliberate:i,due:l};let{location:u,race:f}=Ko({...e,message:p},e.output);return{...d,location:u,race:e.race||f,echo:a}}function Tp(e,t,n){let{status:s,output:r,deliberate:o=!0}=e,a=I(e.detail??"").trim(),i=I(e.message??"").trim()||ze(a);return{...e,deliberate:o,message:i||(s==="failed"?"It failed withou\
t a message.":""),detail:V(a,t.detail)||void 0,race:e.race||de(i,a)||void 0,spans:r?n.add(V(I(r),t.output)):e.spans}}function Ep(e,t){return e?{status:"skipped",seconds:0,message:""}:{status:"skipped",seconds:0,message:t?`It never ran, because ${t}.`:"It never ran.",due:!0}}function Pp(e,t){let{code:n,cause:s,keys:r,behind:o=[]}=e,a=c=>c.flatMap(p=>t.get(p)??[]),i=a(o).filter(w);if(!r)return[{code:n,cause:s,group:e.group,waitsFor:i}];let l=a(r).filter(c=>!X(c));return[...T(l,c=>c.group)].map(([c,
p])=>({code:n,cause:s,group:c,tests:p,waitsFor:i}))}function Cp(e,t){return{kind:t?"incomplete-run":"build-error",code:"died",subject:e,hadLoaded:t}}var kr=class{constructor(t){this.path=t}path;#e=[];#t=0;add(t){let n=this.#t;return this.#t+=Buffer.byteLength(t),this.#e.push(t),[{path:this.path,start:n,end:this.#t}]}async save(){this.#e.length>0&&await xp(this.path,this.#e)}};function ne(e,{reports:t}){let n=[...e,...t].flatMap(s=>s.problems);return{own:e,cases:rn(e,t),problems:n,gaps:[]}}async function Qe(e,{cwd:t,root:n,work:s},r){let o=e.events();if(o.length===0)return;let a=ni(await Op(ni(s,"printed-")),"output"),i=await qe(o,{...r,cwd:t,root:n,outputFile:a});return("known"in e.request||i.gaps.length>0||i.cases.some(U))&&await e.collect(o.flatMap(l=>l.event==="writes"?l.path:[])),i}var si=e=>e.root.name==="chainsaw-report",ri={runners:["chainsaw"],wrote:si,read(e,t){let n=t.drafts(e),s=e.attributes.package;if(!si(e)||s===void 0)return n;let r=n.find(w)??n[0],o=Ge(n.map(l=>l.attempts[0]?.seconds??0)),a=r?.attempts.map(l=>({...l,seconds:o})),{name:i}=e;return a?[{id:t.id(s,i),suite:s,classname:"",name:i,group:s,attempts:a}]:[]}};import{posix as xr}from"node:path";var Fp={PASS:"passed",FAIL:"failed",SKIP:"skipped"},ai=256*1024,Ap=/^ {4}\S+\.go:\d+: (?=\|)/,Np=/^ {4}\S+\.go:\d+: \|.*\| (?:TRY|CATCH|FINALLY|CLEANUP) +\| (BEGIN|END) +\|$/,li="in a block: ";function ci(e){return"key"in e&&e.key.startsWith(li)}var In=class{endedWithFailures=!1;#e="";#t=".";#s;#n="outside";#r=new Map;#o=new Map;#a=[];#i="";add(t,n){let s=I(t).trimEnd();s.startsWith("Version: ")&&this.#n!=="running"?this.#s=/v(\d[\d.]*)/.exec(s)?.[1]:/^Loading (config \(|default configuration)/.
test(s)?(n({event:"start",version:this.#s}),this.#n="loading",this.#r=new Map,this.#a=[]):this.#n==="loading"?this.#c(s,n):this.#n==="listing"?this.#l(s):this.#n==="running"&&this.#d(s,n)}#c(t,n){if(this.#e=/^- ReportName '(.*)'$/.exec(t)?.[1]??this.#e,this.#t=/^- ReportPath '(.+)'$/.exec(t)?.[1]??this.#t,t!=="Loading tests...")return;let s=xr.join(this.#t,this.#e);for(let r of this.#e?["",".xml",".json"]:[])n({event:"writes",path:s+r});this.#n="listing"}#l(t){let[,n,s=""]=/^- (\S+) \((.*)\)$/.exec(
t)??[];n&&!this.#r.get(n)?.push(s)&&this.#r.set(n,[s]),t==="Running tests..."&&(this.#n="running")}#d(t,n){let s=/^=== (?:RUN|CONT|NAME|PAUSE) +chainsaw(?:\/(\S+))?$/.exec(t),[,r="",o,a]=/^ {4}--- (PASS|FAIL|SKIP): chainsaw\/(\S+) \(([\d.]+)s\)$/.exec(t)??[],i=/^- Failed +tests (\d+)$/.exec(t)?.[1];if(s)this.#i=s[1]??"";else if(o){let l=this.#o.get(o)??"";this.#a.push({run:o,status:Fp[r]??"failed",seconds:Number(a),output:l}),this.#o.delete(o)}else if(i)this.#f(Number(i),n);else if(t==="Done."||
t==="Done with failures.")n({event:"end"}),this.endedWithFailures||=t!=="Done.",this.#n="outside";else if(t.startsWith("    ")){this.#u(Np.exec(t)?.[1],n);let l=`${this.#o.get(this.#i)??""}${t.replace(Ap,"").replace(/^ {8}/,"")}
`;this.#o.set(this.#i,l.length>2*ai?$p(l):l)}}#u(t,n){let s=li+this.#i;t==="END"&&n({event:"paused",key:s}),t==="BEGIN"&&(n({event:"test",key:s,test:this.#p(this.#i,new Map)}),n({event:"began",key:s}))}#f(t,n){let s=this.#a.filter(({status:a})=>a==="failed").length,r=new Map;for(let{base:a,index:i}of this.#a.map(({run:l})=>oi(l)))r.set(a,Math.max(i,r.get(a)??0));let o=[];for(let[a,{run:i,status:l,seconds:c,output:p}]of this.#a.entries()){let d=this.#p(i,r);n({event:"test",key:`${a}`,test:d}),l===
"skipped"&&s>0?o.push(`${a}`):n({event:"ended",key:`${a}`,status:l,seconds:c,output:p,...ii(p)})}if(n({event:"cut",code:"fail-fast",cause:"a test failed, and fail-fast may have skipped them",keys:o}),t>s){let a=ii(this.#o.get("")??"").detail?.slice(0,1500)??"";n({event:"problem",kind:"unexplained-exit",code:"outside-tests",subject:"Chainsaw",quote:a})}this.#o=new Map}#p(t,n){let{base:s,index:r}=oi(t),o=s.endsWith("]")?s.lastIndexOf("["):-1,a=o<0?s:s.slice(o+1,-1),i=this.#r.get(a)??[],l=i.filter(
p=>o>=0&&_p(p,s.slice(0,o))),c=o<0&&(n.get(s)??0)<i.length?i.slice(r,r+1):i;return{run:t,name:a,folders:[...new Set(l.length>0?l:c)]}}};function oi(e){let[t="",n=0]=/#(\d+)$/.exec(e)??[];return{base:e.slice(0,e.length-t.length),index:Number(n)}}function _p(e,t){let n=xr.normalize(`${e.replaceAll(/\s/g,"_")}/.`);return n===t||xr.isAbsolute(n)&&n.endsWith(`/${t}`)}function $p(e){return e.slice(e.indexOf(`
`,e.length-ai)+1)}function ii(e){let t=e.split(/^(?=\| )/m),n=t.findIndex(p=>/\| ERROR \|$/.test(ze(p))),[s="",...r]=t[n]?.trim().split(`
`)??[];if(!s)return{};let[,,,o,a]=s.split("|").map(p=>p.trim()),i=r.filter(p=>p!=="=== ERROR"),l=i.find(p=>p.startsWith("* "))??i.find(p=>!/^-*$/.test(p))??"",c=t[n-1]?.includes(`
=== STD`)?t[n-1]?.split(`
`).slice(1)??[]:[];return{message:`${o}: ${a}: ${l.replace(/^\* /,"")}`,detail:[...i,...c].join(`
`)}}var Gp=/^(-h|--(help|pause-on-failure|quiet)(=true)?)$/,pi=["include-test-regex","exclude-test-regex","report-format","report-name","report-path"],ui={name:"chainsaw",oldest:"0.2.12",dialects:[ri],catching:{programs:{chainsaw:["test *"]}},bareCommand:()=>["chainsaw","test"],async parse({argv:e},t){let n=se(e,/^chainsaw(-v?\d[\d.]*)?$/);if(!(n?.args[0]!=="test"||n.args.some(s=>Gp.test(s))))return Ip(t,n)}};function Ip(e,{head:t,args:n}){let s=(o,a)=>{let i=a.length>0?[`--include-test-regex=${a.join(
"|")}`]:[];return[...t,...Y(n,[...o,...i])]},r=M(n,{takesValue:o=>pi.includes(o)});return{conditions:[...t,...z(r,...pi,"fail-fast","no-color")],async plan(o,a){let i=[...o.kind==="first"?[]:["--fail-fast=false"],...o.kind==="select"?[`--report-path=${a}`,"--report-name=report"]:[]],l=fi(o);return(await Gn(jp(o),{patternOf:di})).map(c=>{let p=new In;return{args:s(i,c),transcript:p,describe:l,watch:p.add.bind(p)}})},read:o=>Dp(o,e),reproduce:o=>s([],[di(o)])}}function jp(e){if(e.kind!=="select")return e;
let t=new Set(e.tests.map(L)),n=E([...e.tests,...e.known.filter(s=>t.has(L(s)))]);return{...e,tests:n,except:e.except.filter(s=>!t.has(L(s)))}}function di({selector:e,name:t,suite:n}){let s=(r,o="")=>`^chainsaw$/^${r.split("/").map(be).join("$/^")}${o}$`;return e?.run?s(e.run):[t,`${Lp.normalize(`${n}/.`)}[${t}]`].map(r=>s(r,"(#\\d+)?")).join("|")}function fi(e){let t=T("known"in e?e.known:[],n=>n.selector?.run);return({run:n,name:s,folders:r})=>{let a=t.get(n)?.find(({suite:i})=>r.some(l=>i.split(
", ").includes(l)))?.suite??r.join(", ");return{suite:a,classname:"",name:s,group:a,selector:{run:n}}}}async function Dp(e,t){let{request:n,launch:s}=e,r=fi(n),a=await Qe({...e,events:()=>e.events().filter(l=>!ci(l))},t,{runner:"chainsaw",describe:r}),i=ne(a?[a]:[],e);return a?{...a,...i,gaps:a.gaps,statesCause:s?.transcript.endedWithFailures}:{...i,gaps:Mp(i.cases)}}function Mp(e){if(!e.some(w))return[];let t=e.filter(s=>!X(s)),n="a test failed, and Chainsaw's report does not show what fail-fas\
t skipped";return[t.length>0?{code:"fail-fast",cause:n,tests:t}:{code:"fail-fast",cause:n,suspected:!0}]}import{join as rd}from"node:path";import{join as Up,resolve as mi}from"node:path";var jn=class{constructor(t,n,s){this.runner=t;this.command=n;this.context=s;this.conditions=this.#s([...t.choosing,...t.reporting,t.reportFlag,t.failFastFlag],[]),this.#e=s.scriptLines!==void 0,this.#t=mi(s.cwd,n.folder??".")}runner;command;context;conditions;#e;#t;async plan(t,n){let{runner:s,command:r,context:o}=this,a=`--${s.reportFlag}`,i=$(r.flags,s.reportFlag)??r.report,l=i!==void 0||o.hasReports&&o.scriptLines?.includes(a),c=(p,d)=>{this.#t=s.banner.exec(p)?.[1]??this.#t,s.watch(p,d)};return(await Gn(
t,{...s,list:()=>this.#n()})).map((p,d)=>{let u=Up(n,`${d}.xml`),f=p.length>0,h=[...t.kind==="first"?[]:[s.failFastFlag],...f?s.choosing:[]];return{args:this.#s(h,[...f?s.select(p):[],...l?[]:[a,u]]),watch:c,report:l?i:u}})}async read(t){let{runner:n,command:s,context:r}=this,{launch:o,exit:a}=t;await t.collect(n.logs(this.#t,s.flags));let i=await t.collect(o?.report?[mi(this.#t,o.report)]:[]),l=await Promise.all(i.map(({copy:h})=>r.readReport(h)));l.length===0&&(r.caught||o&&!this.#e)&&a&&D(a)&&
l.push(Xe(n.name,r.work));let{cases:c,problems:p}=ne(l,t),d=t.console.split(`
`).filter(h=>n.banner.test(h)).length,u=this.#e&&l.length>0&&d>1,f={kind:"no-report",code:"report-replaced",subject:n.title};return{own:l,starts:d,cases:Bp(c,t),gaps:[...Wp(c),...this.#r(c,t.console)],problems:u?[...p,f]:p,statesCause:!this.#e&&a?.kind==="exited"&&a.code===n.testsFailedCode}}reproduce(t){let{runner:n}=this;return this.#s([...n.choosing,n.reportFlag],n.select([n.patternOf(t)]))}#s(t,n){let{head:s,flags:r}=this.command;return[...s,...Y(z(r,...t),n)]}async#n(){let{listing:t}=this.runner;
if(!t||this.#e)return;let{stdout:n}=await this.context.probe({argv:this.#s([],t.flags),env:this.command.env});return Le(()=>t.read(n))}#r(t,n){let{title:s,total:r,failFastFlag:o}=this.runner,a=r.exec(n)?.[1];if(a)return Number(a)>t.length?[{code:"fail-fast",cause:`${s} stopped early`}]:[];let i=this.#e||this.command.hasHiddenFlags||G(this.command.flags,o),l=`${s} may have stopped early (--${o})`;return i&&t.some(w)?[{code:"fail-fast",cause:l,suspected:!0}]:[]}};function Wp(e){let t=e.filter(s=>s.
attempts[0]?.due);return t.length>0?[{code:"set-up",cause:"the set-up of their fixture failed",tests:t,waitsFor:e.filter(w)}]:[]}function Bp(e,t){let n=t.events(),s=new Map(n.flatMap(i=>i.event==="test"?[[i.key,i.test.name]]:[])),r=n.filter(i=>i.event==="ended"),o=[...T(r,({key:i})=>i).values()].flatMap(i=>i.slice(0,-1)),a=T(o,({key:i,status:l})=>l==="failed"?s.get(i):void 0);return e.map(i=>{let c=(q(i)==="passed"?a.get(i.name)??[]:[]).map(({status:p,message:d=""})=>({status:p,seconds:0,message:d}));
return c.length>0?{...i,attempts:[...c,...i.attempts]}:i})}var Jp=new Map([["test-run","NUnit 3"],["test-results","NUnit 2"],["assemblies","xUnit.net"],["assembly","xUnit.net"],["TestRun","TRX"],["Site","CTest"],["testng-results","TestNG"],["Catch","Catch2"],["Catch2TestRun","Catch2"],["doctest","doctest"],["TestLog","Boost.Test"],["TestResult","Boost.Test"],["TestCase","Qt Test"],["robot","Robot Framework"],["testExecutions","SonarQube"],["test-suite","Allure 1"],["unittest-results","UnitTest++"]]),Hp=new Set(["project","failsafe-summary","coverage","c\
heckstyle","phpunit","configuration"]);function gi(e,t){return Object.values(t).some(n=>n.includes("schemas.opentest4j.org"))?"Open Test Reporting":e==="TestRun"&&Object.keys(t).length===0?"CppUnit":Jp.get(e)}function hi(e,t,n){if(Hp.has(e))return!1;let s=n.result??n.status??n.outcome??"";return/^fail(ure|ed)$/i.test(t)||/^(fail|error$)/i.test(s)||Number(n.failures)>0}function uk(e){let n=/^.{0,4}\0<\0|^<\0\0\0/s.test(e)?"UTF-32":/^<\?xml\s[^>]{0,200}?encoding\s*=\s*["']([\w.:-]+)/.exec(e)?.[1];
try{n&&!/^(latin-1|utf-?(8|16))/i.test(n)&&new TextDecoder(n);return}catch{return{code:"other-encoding",encoding:n??""}}}function fk(e){return/^(?:[\s\xef\xbb\xbf\ufeff])*$/.test(e)?void 0:/^(\x1f\x8b|PK\x03\x04)/.test(e)?{code:"archive"}:e.includes("<")&&!/^\s*[[{]/.test(e)?void 0:{code:"not-xml",format:/^\s*(\{|\[\s*[{\]"])/.test(e)?"JSON":/^(TAP version|1\.\.\d|(not )?ok \d)/.test(e)?"TAP":"text"}}var yi="flakegate:file",Si=1e4,ki=2e6,Vp=64*1024,Kp={explicitRoot:!1,explicitChildren:!0,preserveChildrenOrder:!0,charsAsChildren:!0,includeWhiteChars:!0,charkey:"#text",attrValueProcessors:[e=>Buffer.from(V(e,Vp)).toString()]},Dn=e=>e["#name"]==="__text__";function Sk(e,t){let n=new t(Kp),s=n.saxParser,r=`<${yi}>${Xo(e.xml)}`,o=[],a=!1,i=!0,l=h=>new it(h,e.lineInFile(s.line+1)),c=()=>s.tags.slice(1).at(-1)?.name,p=h=>l({code:"malformed-xml",error:h,element:c()});s.onerror=({message:h})=>{let[y=""]=h.
split(/\.?\n/);if(s.position>r.length)throw l({code:"xml-cut-off",element:c(),inTag:!c()});if(c()||!y.includes("doctype"))throw p(y.replace(/^\w/,g=>g.toLowerCase()));s.resume()},s.onopentagstart=()=>{if(s.tags.length!==0){if(i=!1,s.tags.length>Si)throw l({code:"too-deep",limit:Si});if(o.push(s.line+1)>ki)throw l({code:"too-many-elements",limit:ki})}},s.onprocessinginstruction=({name:h})=>{i||=h==="xml"&&!c()},s.ondoctype=()=>{a=i=!0},s.onsgmldeclaration=()=>{throw p('a "<!" starts no comment, C\
DATA or DOCTYPE')};let d=[],u=null;if(n.parseString(`${r}</${yi}>`,(h,y)=>{u=h,d=y?.$$??[]}),u)throw u;let f=d.find(h=>Dn(h)&&h["#text"]?.trim())?.["#text"]?.trim();if(f)throw new it({code:"stray-text"},e.lineInFile(xi(r,r.lastIndexOf(f))));if(i)throw new it({code:"xml-cut-off",inTag:!1},e.lineInFile(xi(r,r.length)));return{roots:d.filter(h=>!Dn(h)),lines:o,hasDoctype:a}}function xi(e,t){return e.slice(0,t).split(`
`).length}var Rt=32*1024,zp=16*1024*1024,Yp=1024,wi="WARNING: DATA RACE",qp=[wi,"race detected during execution","panic: ","fatal error: "],Xp=new Map([["failure","failure"],["error","failure"],["flakyfailure","flaky"],["flakyerror","flaky"],["rerunfailure","rerun"],["rerunerror","rerun"],["skipped","skipped"]]),bi=class{constructor(t,n,{roots:s,lines:r,hasDoctype:o}){this.file=t;this.report=n;let a=s.toReversed().map(c=>[c]),i=0;for(let c=a.pop();c;c=a.pop()){let[p,d]=c;if(Dn(p))this.#s(p["#text"]??"",d??
{},o);else{this.#t=r[i++]??0;let u=this.#n(p,d);for(let f of p.$$?.toReversed()??[])a.push([f,u])}}let l=0;for(let c of this.#e)c.race=de(c.attributes.message,c.text),this.mentionsRace||=c.race,l+=Qp(c,l<zp?Rt:Yp)}file;report;suites=[];root="";isReport=!1;mentionsRace=!1;#e=[];#t=0;#s(t,{suite:n,result:s,inOutput:r},o){if(!r){if(s)s.text+=t;else if(o&&n&&t.includes("&"))throw this.#l({code:"entity"})}}#n(t,n){let{"#name":s,$:r={}}=t,o=s.slice(s.indexOf(":")+1),a=o.toLowerCase();n||this.#r(o,r);let i=n??
{},{suite:l,test:c,result:p,inOutput:d}=i;if(d)return i;if(a==="system-out"||a==="system-err")return this.#c(t,p??c);if(a==="testcase")return this.#a(r,l??this.#o("testsuites",{}));if(a==="testsuite"||a==="testsuites")return{suite:this.#o(a,r,l)};let u=Xp.get(a);if(a==="error"&&l&&l.errors++,u&&l)return this.#i(u,r,i);if(p)return i;if(a==="property"&&l&&r.name!==void 0){c&&(c.properties??={});let f=c?.properties??l.properties;f[r.name]=r.value??""}else if(hi(this.root,o,r)){if(c)return this.#i("\
failure",r,i);throw this.#l({code:"unknown-format",element:o})}return i}#r(t,n){let s=gi(t,n);if(s)throw new it({code:"other-format",format:s});this.root=t,this.isReport||=/^testsuites?$/i.test(t)}#o(t,n,s){this.isReport||="tests"in n||"failures"in n;let r=this.#t,o={tag:t,name:t==="testsuite"&&n.name||(s?.name??""),attributes:n,properties:{},parent:s,previous:this.suites.at(-1),root:s?.root??n,file:n.file||n.filepath||s?.file,line:()=>this.report.lineInFile(r),cases:[],results:[],errors:0};return this.
suites.push(o),o}#a(t,n){this.isReport=!0;let s={attributes:t};return n.cases.push(s),{suite:n,test:s}}#i(t,n,{suite:s,test:r}){let o={kind:t,attributes:n,text:"",race:!1};return r&&(r.results??=[]),(r??s)?.results?.push(o),this.#e.push(o),{suite:s,test:r,result:o}}#c(t,n){let{start:s=0,end:r=0}=this.report.outputAt(t["#text"]??"")??{};this.mentionsRace||=this.file.find(wi,s,r)!==void 0;let o=r-s<1e3&&/^(\s|<!\[CDATA\[|\]\]>)*$/.test(this.file.raw(s,r));return n&&!o&&(n.output??=[],n.output.push(
{start:s,end:r})),{inOutput:!0}}#l(t){return new it(t,this.report.lineInFile(this.#t))}};function Qp(e,t){let{message:n=""}=e.attributes;n.length>t&&(e.attributes={...e.attributes,message:V(n,t)});let s=I(e.text),r=V(s,t);for(let o of qp){let a=r.includes(o)?-1:s.lastIndexOf(o);a>=0&&(r=r.replace(`
[\u2026]
`,i=>`${i}${s.slice(a,a+1e3).split(`
`)[0]}${i}`))}return e.text=r.replace(/^\s*\n/,"").trimEnd(),Math.min(n.length,t)+r.length}var Zp=/fail|error|panic|time[d_ -]*out|interrupt|abort|broken|crash|cancel/i,ed=/skip|not[_ -]?(run|executed)|disable|pending|ignore|suppress|todo|untested|filtered|inconclusive/i,td=/^(Unable to find executable|Fixture dependency failed|Required Files Missing)/;function vi(e){if(!e)return 0;let t=Number(e);if(Number.isNaN(t)){let n=e.replace(/[\s']|[.,](?=[^.,]*[.,])/g,"").replace(",",".");t=Number.parseFloat(n)/(e.endsWith("ms")?1e3:1)}return t>0&&Number.isFinite(t)?t:0}function nd({attributes:{
status:e,result:t}}){if(e===void 0&&t===void 0)return;let n=`${e??""} ${t??""}`.replace(/xfail|expected[_ -]?fail/i,"skip");return Zp.test(n)?"failed":ed.test(n)?"skipped":void 0}function br(e,t,n){let s=t.map(l=>I(l.attributes.message??"").trim()),r=s.find(Boolean)??ze(t.find(l=>l.text)?.text??""),o={status:e,seconds:n,message:ge(r||(t[0]?.attributes.type??""))},i=t.flatMap(({text:l},c)=>{let p=s[c]??"";return p===o.message||l.includes(p)?[l]:[V(p,Rt/2),l]}).filter(Boolean).join(`

`);return i&&(o.detail=V(i,2*Rt)),e==="failed"&&t.some(l=>l.race)&&(o.race=!0),o}function on(e,t,n){if(!t?.length)return;let{width:s}=n.encoding;e.output=t.map(({start:r,end:o})=>({path:n.path,start:r*s,end:o*s,xml:!0})),e.status==="failed"&&t.some(({start:r,end:o})=>n.find(Vo,r,o)!==void 0)&&(e.race=!0)}function Ti(e,t){let{attributes:n,results:s,output:r}=e,o=vi(n.time),a=nd(e),i=g=>s?.filter(S=>S.kind===g)??[],l=g=>{let S=br("failed",[g],vi(g.attributes.time));return on(S,g.output,t),Ri(S,g.attributes.
timestamp)},c=i("flaky").map(l),p=i("rerun").map(l),d=i("failure"),u=i("skipped"),f=d.flatMap(g=>g.output??[]),h=a==="skipped"&&td.test(u[0]?.attributes.message??""),y;if(n.flaky==="true"&&!a&&p.length+u.length===0)c.push(...d.map(l)),c.length===0&&c.push({status:"failed",seconds:0,message:"The report marks it as flaky."}),y={status:"passed",seconds:o,message:""};else if(d.length>0||a==="failed"||h||n.failure)y=br("failed",d.length>0?d:u,o),d.length===0&&(y.message||=ge(n.failure??n.status??n.result??
""));else{if(p.length>0)return[...c,...p];y=br(u.length>0||a?"skipped":"passed",u,o)}return y.status==="skipped"&&/disabled|pending|todo/.test(n.status??"")&&(y.deliberate=!0),on(y,y.status==="failed"?[...f,...r??[]]:r,t),[...c,Ri(y,n.timestamp),...p]}function Ri(e,t){let n=t&&/(Z|[+-]\d\d:\d\d)$/.test(t)?Date.parse(t):0;return n>0&&(e.startedAt=n),e}var sd=1500,Ei=class{constructor(t,n,s){this.file=t;this.name=n;this.sources=new xt(s.cwd,s.root),this.runner=s.runner,this.dialects=s.dialects}file;name;problems=[];notices=[];sources;runner;dialects;draft(t,n){let{attributes:s}=t,{name:r="",classname:o=s.class??""}=s,a=o||n.name,i=Ti(t,this.file),l={id:this.id(a,r),suite:n.name,classname:o,name:r,attempts:i,group:a},c=t.results?.find(p=>p.attributes.file)?.attributes;return s.file?this.locate(l,s.file,s.line??s.lineno):c?this.locate(l,c.file,c.
line):this.locate(l,n.file,s.line),l}drafts(t){return t.cases.map(n=>this.draft(n,t))}id(t,n){return`${t}::${n}`}locate(t,n,s){if(!n)return;t.file=this.sources.place(n);let r=Number(s);Number.isInteger(r)&&r>0&&(t.line=r)}problem(t){let n=kt(I(t.quote??"").trim(),sd)||void 0;this.problems.push({...t,report:this.name,quote:n})}notLoaded(t,n){this.problem({kind:"build-error",code:"not-built",subject:t,quote:J(n)})}};function K(e){return e.attempts.findLast(t=>t.status==="failed")}function J(e){let t=K(
e);return t?.detail??t?.message??""}function re(e){for(let t of e.attempts)t.status==="skipped"&&(t.deliberate=!0)}function ue(e){return Object.keys(e.attributes).join(" ")}var Pi={runners:["ctest"],wrote:e=>ue(e)==="name tests failures disabled skipped hostname time timestamp"&&e.cases.every(({attributes:{name:t,classname:n,status:s}})=>t===n&&s!==void 0),read(e,t){let n=t.drafts(e);for(let o of n){re(o);let{message:a}=K(o)??{};a==="Fixture dependency failed"&&(o.attempts=[{status:"skipped",seconds:0,message:a,due:!0}]),o.group=o.name.split(".")[0]}let s=n.filter(o=>K(o)?.message==="Unable to find executable"),r=`The program of ${Ye(s.map(o=>o.name))}`;return s.length>
0&&t.problem({kind:"build-error",code:"not-built",subject:r}),n}};import{dirname as Ci,resolve as Oi}from"node:path";function Fi(e,t,n){let s={sourceDir:t,sourceParentDir:Ci(t),fileDir:t,presetName:e},r=c=>c.replace(/\$(\w{0,9})\{(\w+)\}/g,(p,d,u)=>(d?n:s)[u]??"*"),o=new Map,a=new Set(["CMakePresets.json","CMakeUserPresets.json"].map(c=>Oi(t,c)));for(let c of a){let p=ht(W(c)??"");for(let d of p?.include??[])a.add(Oi(Ci(c),r(d)));for(let d of p?.testPresets??[])o.set(d.name,d)}let i=(c,p)=>{let{output:d,inherits:u=[]}=!p.includes(c)&&o.get(c)||{};return d?.outputJUnitFile||[u].flat().map(f=>i(f,[...p,c])).find(
Boolean)},l=i(e,[]);return l&&r(l)}var od=/^([RITO]|preset|tests-(regex|information|from-file)|test-(action|dir)|output-(junit|log))$/,id=/^(-(N|h|H|help|version|D|M|S|SP)|--(show-only|help|version|print-labels|list-presets|dashboard|test-model|script|build-and-test)\b.*)$/,ad={name:"ctest",title:"CTest",patternOf:({name:e})=>`^${ce(e)}$`,limit:4e3,select:e=>["-R",e.join("|")],choosing:["R","tests-regex","I","tests-information","tests-from-file","rerun-failed","U","union"],reporting:["O","output-log","output-on-failure","V","VV",
"verbose","extra-verbose","progress","Q","quiet"],reportFlag:"output-junit",failFastFlag:"stop-on-failure",listing:{flags:["--show-only=json-v1"],read:e=>JSON.parse(e).tests.map(t=>t.name)},banner:/^Test project (.+)/,total:/^ *\d+\/(\d+) Test +#/m,watch:ld,logs:(e,t)=>[rd(e,"Testing/Temporary/*Test*"),...oe(t,"O","output-log")],testsFailedCode:8},Ai={name:"ctest",oldest:"3.21",dialects:[Pi],catching:{programs:{ctest:["*"]}},allowsNoTests:e=>e.includes("--no-tests=ignore"),bareCommand:()=>["ctes\
t"],async parse({argv:e,env:t},n){let s=se(e,/^ctest3?$/);if(!s||s.args.some(l=>id.test(l)))return;let r=M(s.args,{takesValue:l=>od.test(l),style:"go"});if(oe(r,"T","test-action").some(l=>!/^(test|memcheck)$/i.test(l)))return;let[o,a]=[$(r,"test-dir"),$(r,"preset")],i=a&&Fi(a,n.cwd,{...n.env,...t});return new jn(ad,{...s,flags:r,env:t,folder:o,report:i,hasHiddenFlags:!!a},n)}};function ld(e,t){let[,n,s]=/^ *Start +(\d+): (.*)/.exec(e)??[];n&&(t({event:"test",key:n,test:{suite:s,classname:s,name:s}}),
t({event:"began",key:n}));let[,r,o=""]=/^ *(?:\d+\/\d+ )?Test +#(\d+): (.*)/.exec(e)??[],a=/\*\*\*(Failed|Timeout|Exception)|Subprocess aborted/.test(o)?"failed":"passed";r&&t({event:"ended",key:r,status:a,message:"It failed, and --repeat ran it again."})}import{join as pf,resolve as $a}from"node:path";import{sep as xd}from"node:path";var an=["cover","covermode","coverpkg","coverprofile","gocoverdir"],Mn=["blockprofile","cpuprofile","memprofile","mutexprofile","outputdir","o"],vr="asmflags blockprofile blockprofilerate buildmode compiler covermode coverpkg coverprofile cpuprofile gccgoflags gcflags installsuffix ldflags memprofile memprofilerate mod modfile mutexprofile mutexprofilefraction o outputdir pkgdir tags timeout toolexec vet skip".split(" "),Ni=[...vr,..."C bench benchtime count cpu exec fuzz fuzzminimizetime fuzzti\
me gocoverdir list overlay p parallel".split(" "),..."pgo run shuffle trace".split(" ")],cd="a artifacts asan benchmem buildvcs c cover failfast fullpath json linkshared modcacherw msan n race short trimpath v work x",_i=new Set([...Ni,...cd.split(" ")]);function $i(e,t){let n=[...e,"--"].findIndex(c=>/^(--|--?args)$/.test(c)),{items:s}=wr(e.slice(0,n),c=>c.replace(/^test\./,""),t),r=wr(e.slice(n),Li,t),o=[...s,...r.items],a=o.findIndex(({name:c=""})=>!_i.has(c)),i=o.findIndex(({name:c},p)=>p>=a&&
c!==void 0);return{packages:(a<0?[]:o.splice(a,(i<0?o.length:i)-a)).flatMap(c=>c.words),flags:{items:o,rest:r.rest}}}function Li(e){return _i.has(e)?`-${e}`:e.replace(/^test\./,"")}function wr(e,t,n){let{items:s,rest:r}=M(e,{style:"go",takesValue:o=>Ni.includes(t(o))||!!n?.(o)});return{items:s.map(o=>({...o,name:o.name&&t(o.name)})),rest:r}}function at(e,t){let[n="",...s]=e,r=()=>s.splice(0,s[0]==="-C"?2:s[0]?.startsWith("-C=")?1:0),o=[n,...r()];if(!/^go(1\.[\w.]+|tip)?$/.test(Nn(n))||s.shift()!==
"test")return;let a={head:[...o,...r(),"test"],...$i(s,t)};return G(a.flags,"c","n","list","fuzz","h","help")?void 0:a}function Rr(e,t){let n=wr(t,Li);return G(n,"list","fuzz","h","help")?void 0:{head:e,compiled:!0,packages:[],flags:n}}async function De(e,t,n){let s=(i="")=>$i(i.split(/[\s'"]+/).filter(l=>l!=="--")).flags.items,r=e.compiled?"":await Tr(t,n),o=s(n.scriptLines).filter(({name:i=""})=>/^(v|bench|shuffle|coverprofile)$/.test(i)),a=[...s(r),...e.flags.items,...o];return{test:e,command:t,
context:n,goFlags:r,flags:{items:a,rest:[]}}}async function Tr({env:e},t){return(e.GOFLAGS??t.env?.GOFLAGS)||(await t.probe({argv:["go","env","GOFLAGS"],env:e})).stdout.trim()}import{isAbsolute as pd,relative as dd}from"node:path";var ud=/^(tags|mod|modfile|overlay|race|msan|asan)$/,fd='{{if or .TestGoFiles .XTestGoFiles}}{{.ImportPath}}	{{.Dir}}	{{join .TestImports " "}} {{join .XTestImports " "}}	{{context.ReleaseTags}}	{{with .Module}}{{.GoMod}}{{end}}	{{.Name}}	{{index (or .XTestGoFiles .TestGoFiles) 0}}{{end}}',Ze="command-line-arguments",Gi=new WeakMap;function Me(e,t,n){let s=Gi.get(t)??md(e,t,n);return Gi.set(t,s),s}async function Ii({test:e,command:t,context:n},s){return await Er(e,t,n,["-deps","-test","-f","{{.D\
ir}}",s])??[]}async function Er(e,{env:t},{probe:n},s){let r=[...e.head.slice(0,-1),"list","-e",...An(e.flags,ud),...s],{exit:o,stdout:a}=await n({argv:r,env:t});return D(o)?a.split(`
`).filter(Boolean):void 0}async function md(e,t,n){if(e.compiled)return;let s=(await Er(e,t,n,["-f",fd,...e.packages]))?.flatMap(i=>{let[l="",c,p="",d="",u="",f="",h=""]=i.split("	"),y=/go(1\.\d+)\]/.exec(d)?.[1];return c?{path:l,name:f,dir:c,goMod:u,imports:p.split(" "),testFile:h,version:y}:[]}),r=s?.[0];if(r?.path!==Ze)return s;let[o=r.dir]=await Er(e,t,n,["-find",r.dir])??[],a=pd(o)?Ie(dd(n.root,r.dir))||Ze:o;return[{...r,path:a,byFiles:!0}]}import{createReadStream as gd,readdirSync as hd}from"node:fs";import{join as yd,resolve as Sd}from"node:path";function ln(e,t="_test.go"){return Le(()=>hd(e).filter(n=>n.endsWith(t)))??[]}function Pe(e,t){return ln(e,t).map(n=>W(yd(e,n))).join(`
`)}function Tt(e){return[...e.matchAll(/^func ((?:Test|Example|Fuzz)[\p{L}\p{N}_]*)\(/gmu)].map(([,t=""])=>t).filter(t=>t!=="TestMain")}async function Pr(e){let{paths:t}=await bt(["**/*_test.go"],e),n=t.flatMap(s=>Tt(W(s)??""));return new Map([...T(n,s=>s)].map(([s,r])=>[s,r.length]))}function ji(e){return/\.Fail(Now|ed)?\(\)|(!|= |if |&& |\|\| |return |, )[tb]\.Run\(/.test(e)}function Un(e){let t=e.indexOf(`
func TestMain(`),[n=""]=t<0?[]:e.slice(t+1).split(/^(?:\}|func (?!TestMain\())/m,1),s=n.indexOf(".Run()");return n.includes("VerifyTestMain")||s>=0&&/== ?0\b/.test(n.slice(s))}async function kd(e,t){let n="";try{for await(let s of gd(e,{highWaterMark:1024*1024,encoding:"latin1"})){let r=t.exec(n+s);if(r)return r;n=s.slice(-1024)}}catch{}}async function et({argv:[e=""],env:t},n,s){let o=/[\\/]/.test(e)?Sd(n.cwd,e):Mo(e,t.PATH??n.env.PATH);return o===void 0?void 0:kd(o,s)}var Di={2:"github.com/onsi/ginkgo/v2",1:"github.com/onsi/ginkgo"},Ui=new Set([...vr,..."seed flake-attempts flakeAttempts sleep-on-failure poll-progress-after poll-progress-interval source-root grace-period output-interceptor-mode label-filter sem-ver-filter focus focus-file skip-file json-report gojson-report junit-report teamcity-report reportFile slow-spec-threshold slowSpecThreshold skip-package skipPackage compilers procs nodes after-run-hook afterSuiteHook output-dir repeat execution-trace".
split(" ")]),bd=/^(watch|build|bootstrap|generate|labels|outline|unfocus|blur|version|help|nodot|convert|list-\w+)$/,Bn=["junit-report","json-report","gojson-report","teamcity-report","reportFile"],Jn=["repeat","until-it-fails","untilItFails"],Wn={items:[],rest:[]},Wi=e=>e==="report-dir"||e.startsWith("ginkgo.")&&Ui.has(e.slice(7)),Et=e=>M(e,{style:"go",takesValue:Wi}),Hn=({items:e})=>e.some(({name:t})=>t?.startsWith("ginkgo.")),Mi=new WeakMap;function Vn(e,t){let n=async()=>wd(e,t)??await Rd(e,
t)??await Td(e,t)??Ed(e,t),s=Mi.get(e)??n();return Mi.set(e,s),s}function wd({argv:e},{scriptLines:t,named:n}){if(t===void 0)return;let s=n==="ginkgo-v1"?1:2;return{form:vd(t),major:s,head:e,packages:[],flags:Wn,passed:Wn,script:t}}function vd(e){if(/\bgo\s+test\b/.test(e))return"go-test";let t=n=>!/^["']?-/.test(n)&&/ginkgo[\w.@}"'-]{0,50}$/i.test(n);return e.split(/\s+/).slice(0,-1).some(t)||!/\.test\b|\s--?ginkgo\./.test(e)?"cli":"binary"}async function Rd({argv:e,env:t},n){let{head:s,program:r,
args:o}=_n(e),a=[...o];if(!/^ginkgo([-_]v?\d[\w.]*)?$/.test(r)||bd.test(a[0]??"")||a.some(d=>/^--?(h|help|version)$/.test(d)))return;let{stdout:i}=await n.probe({argv:[...s,"version"],env:t}),l=/^Ginkgo Version (\d[\d.]*)/m.exec(i)?.[1],c=a.splice(0,a[0]==="run"?1:0),p=M(a,{style:"go",takesValue:d=>Ui.has(d)});return{form:"cli",major:l?.startsWith("1.")?1:2,version:l,head:[...s,...c],packages:St(p),flags:{...Te(p),rest:[]},passed:Et(p.rest.slice(1))}}function lt({imports:e},t){return e.some(n=>n===
Di[t]||n===`${Di[t]}/dsl/core`)}function Cr(e){return/github\.com\/onsi\/ginkgo\/v2 v(2[\d.]*)/.exec(W(e)??"")?.[1]}function cn(e,t){return e.localeCompare(t,"en",{numeric:!0})}async function Td(e,t){let n=at(e.argv,Wi);if(!n)return;let s=await Me(n,e,t)??[],r=u=>s.length>0&&s.every(f=>lt(f,u)),o=s.some(u=>lt(u,2))&&!r(2),a=Hn(n.flags)||t.named?.startsWith("ginkgo")&&!o,i=Number($(n.flags,"count"))>1||H(n.flags,"json");if(!a&&(i||!(r(2)||r(1))))return;let l=r(1)||t.named==="ginkgo-v1"?1:2,c=s.map(
({dir:u})=>u),p=l===2&&s[0]?Cr(s[0].goMod):void 0,d=c.length!==1&&H((await De(n,e,t)).flags,"failfast");return{...n,form:"go-test",major:l,version:p,flags:Wn,passed:n.flags,dirs:c,stopsPackages:d}}async function Ed(e,t){let[n="",...s]=e.argv,r=Et(s);if(!/\.test(\.exe)?$/.test(n)&&!Hn(r)&&!t.named?.startsWith("ginkgo")||G(r,"h","help","test.list"))return;let o=await et(e,t,/github\.com\/onsi\/ginkgo(\/v2)?\.RunSpecs/);return o&&{form:"binary",major:o[1]?2:1,head:[n],packages:[],flags:Wn,passed:r}}
function pn({form:e,head:t,packages:n,flags:s,passed:r},o){let a=he(r);if(e!=="cli")return[...t,...n,...o.map(l=>`-ginkgo.${l}`),...a];let i=[...o.map(l=>`--${l}`),...he(s)];return[...t,...i,...n,...a.length>0?["--",...a]:[]]}function Ue(e,...t){let n=t.flatMap(s=>[`ginkgo.${s}`,`test.${s}`]);return{...e,flags:ie(e.flags,...t),passed:ie(e.passed,...n,...e.form==="go-test"?t:[])}}function fe({flags:e,passed:t,script:n},...s){return new RegExp(`(?:[\\s"'=(]--?|-ginkgo\\.)(?:${s.join("|")})[= ]['"]\
?([^\\s'"]+)`).exec(n??"")?.[1]??$(t,...s.map(a=>`ginkgo.${a}`))??$(e,...s)}function Kn(e){let t=Number(fe(e,"procs","nodes")??1),n=H(e.flags,"p")||/\s--?p\b/.test(e.script??"")||!(t<=1);return{seed:fe(e,"seed")?.match(/^-?\d+$/)?.[0],seedFlag:"--seed=N",parallel:n}}function Or(e,t){let n=t?[]:["randomize-suites","randomizeSuites"];return{...e,flags:ie(e.flags,...Jn,...n,"p","procs","nodes")}}function zn(e,t){return e===t||e.startsWith(t+xd)?`.${e.slice(t.length)}`:e}function Pt(e,t){let n=T(e,r=>r.id);if(n.size===e.length)return e;let s=new Set;for(let r of n.values()){let o=r.length>1?t(r):void 0;if(!o)continue;let a=r.find(w)??r[0];for(let i of r)i===a?i.attempts=o:s.add(i)}return e.filter(r=>!s.has(r))}function ct(e){return e.flatMap(t=>t.attempts)}function Bi(e){return e.slice(0,-1).every(w)}function Ct(e,t,n){let s=e.filter(w);if(s.length===0)return;let r=new Set(s.map(a=>a.id)),o=e.filter(a=>q(a)==="passed"&&r.delete(a.id)).map(a=>`"${a.name}"`);o.length!==
0&&t.notices.push(`${t.name} lists ${Ye(o)} as both failed and passed. Two tests can share a name, so the failure stands. ${n}`)}var Pd=/^.+\.go:\d+\n([\s\S]*?)\n(.+\.go):(\d+)(?:\n\nPanic: (.*)|$)/;function Cd({results:e=[]}){return e.some(t=>/^(Failure|Panic|Timeout)$/.test(t.attributes.type??"")&&/^.+\.go:\d+\n/.test(t.text))}var Yn={runners:["ginkgo-v1"],byShape:!0,wrote:e=>e.cases.some(Cd),read(e,t){let n=t.drafts(e);for(let i of n)Od(i,t);let s=[];for(let i of n){let l=s.at(-1);l?.id===i.id&&!i.hook&&w(l)?s[s.length-1]={...l,attempts:[...l.attempts,...i.attempts]}:s.push(i)}let r=s.filter(i=>!i.hook&&w(i)).length,a=Number(
e.attributes.failures??(t.runner?.startsWith("ginkgo")?r:void 0))===r?s:n;return Ct(a,t,"The suite's header does not count them as retries; give each spec a name of its own."),a}};function Od(e,t){(e.name==="BeforeSuite"||e.name==="AfterSuite")&&(e.hook=!0);let[n]=e.attempts;n?.status==="skipped"&&n.message&&(n.deliberate=!0);let s=K(e),[,r,o,a,i]=Pd.exec(s?.detail??"")??[];s&&r&&(s.message=ge(i??r)),t.locate(e,o,a)}var Xn="Suite skipped in BeforeSuite",Qn="Interrupted by hang-timeout",Fd=/^(skipped)?$|^(skipped - )?(Spec skipped because (an earlier spec|a BeforeAll node)|Interrupted by |A suite timeout)/,Ad=1500,Ce=e=>e.attributes.package||e.name,me=({properties:e})=>e.SpecialSuiteFailureReason??"";function Zn(e,t){return me(t)===Xn&&t.properties.SuiteSucceeded==="true"||!Fd.test(e)}function Ji({properties:e}){let{FocusStrings:t,SkipStrings:n,Focus:s=t?.replaceAll(",","|"),FailOnEmpty:r}=e;return{focus:s||
void 0,skip:n||void 0,nonEmpty:r==="true"||void 0}}function qn(e,t){let n=me(e),s=/timeout/i.test(n)?"time-out":n.startsWith("Suite did not run")?"earlier-suite":"interrupt";return{kind:"incomplete-run",code:"suite-unfinished",subject:Hi(e),by:s,report:t,quote:n}}function Hi({name:e,attributes:t}){return["The suite",e&&`"${e}"`,t.package&&`in ${t.package}`].filter(Boolean).join(" ")}function es(e,t,n){let{SuiteHasProgrammaticFocus:s,DryRun:r,SuiteSucceeded:o}=e.properties,a={subject:Hi(e),report:n},
i=[];if(s==="true"&&i.push({kind:"incomplete-run",code:"focus",...a}),r==="true"&&i.push({kind:"no-tests",code:"dry-run",...a}),o!=="false")return i;let l=me(e).split(",").filter(u=>u!==Xn),c=l.join(),p=kt(I(c).trim(),Ad)||void 0,d=t.some(w);if(c.startsWith("Failed to compile"))i.push({kind:"build-error",code:"not-built",...a,quote:p});else if(c.startsWith("Suite did not run"))i.push(qn(e,n));else if(c!==""&&l.every(u=>/Interrupted by|Timeout Elapsed/.test(u))){let u=t.some(f=>q(f)==="skipped"&&
!f.attempts.at(-1)?.deliberate);(!d||u)&&i.push(qn(e,n))}else c.includes("--fail-on-empty")?i.push({kind:"no-tests",code:"nothing-selected",...a,quote:p}):(c||!d)&&i.push({kind:"unexplained-exit",code:"outside-tests",...a,quote:p});return i}var Ar=/^In \[[^\]\n]{0,100}\] at: (.{1,1000}?):(\d+)(?: @ .{0,100})?$/m,dn="Failure recorded during attempt ",Nd="There were additional failures detected after the initial failure. These are visible in the timeline",_d="/",ns=({FileName:e,LineNumber:t,CustomMessage:n})=>n??`${e}:${t}`,Vi=e=>e.replace(/^(?=.)/gm,"  "),Nr=(...e)=>e.filter(Boolean).join(`

`),ts=({TimelineLocation:e})=>`@ ${e?.Time}`,Fr=e=>e.replace(/\{\{(?:\/|[a-z-]{3,12})\}\}/g,"");function Ki({State:e,AdditionalFailures:t},n){return n.TimelineLocation?Nr(_r(e,n),t&&Nd):`${ns(n.Location)}
${n.Location.FullStackTrace??""}`}function _r(e,t){let{Message:n,FailureNodeType:s,Location:r,ForwardedPanic:o,ProgressReport:a,AdditionalFailure:i}=t;return Nr(`[${e.toUpperCase()}] ${n.replace(/\n$/,"")}
In [${s}] at: ${ns(r)} ${ts(t)}`,o,o&&`Full Stack Trace
${Vi(r.FullStackTrace??"")}`,a&&zi(a),i&&_r(i.State,i.Failure))}function zi({Message:e,CurrentStepText:t,AdditionalReports:n,Goroutines:s}){let r=(s??[]).map(({ID:a,State:i,Stack:l})=>{let c=(l??[]).map(p=>`  ${p.Function}
    ${p.Filename}:${p.Line}`);return[`goroutine ${a} [${i}]`,...c].join(`
`)}),o=t&&`At [By Step] ${t}`;return Nr(Fr(e??""),o,...(n??[]).map(Fr),...r)}function $d(e){let{SpecEventType:t,NodeType:n,Message:s="",Duration:r=0,Attempt:o}=e,a=`${s} - ${ns(e.CodeLocation)} ${ts(e)}`,i=`(${Math.round(r/1e6)/1e3}s)`;return{By:`STEP: ${a}`,"By (End)":`END STEP: ${a} ${i}`,Node:`> Enter [${n}] ${a}`,"Node (End)":`< Exit [${n}] ${a} ${i}`,Repeat:`
Attempt #${o} Passed.  Repeating \u21BA ${ts(e)}
`,Retry:`
Attempt #${o} Failed.  Retrying \u21BA ${ts(e)}
`}[t]??a}function Yi(e){let{State:t,Failure:n,SpecEvents:s=[],ReportEntries:r=[],ProgressReports:o=[],AdditionalFailures:a=[]}=e,i=({TimelineLocation:f},h)=>({Offset:0,Order:0,...f,text:h}),l=[...a,...n?.TimelineLocation?[{State:t,Failure:n}]:[]],c=[...s.filter(f=>f.CodeLocation.FileName!==_d).map(f=>i(f,$d(f))),...l.map(({State:f,Failure:h})=>i(h,`${_r(f,h)}
`)),...o.map(f=>i(f,zi(f))),...r.map(f=>{let h=Vi(Fr(f.Value.Representation));return i(f,`${f.Name} - ${ns(f.Location)} @ ${f.Time}${h&&`
${h}`}`)})].sort((f,h)=>f.Order-h.Order),p=Buffer.from(e.CapturedGinkgoWriterOutput??""),d=[],u=0;for(let{Offset:f,text:h}of c)d.push(p.toString("utf8",u,f).replace(/(?<=[^\n])$/,`
`),`${h}
`),u=Math.max(u,f);return d.join("")+p.toString("utf8",u)}function ss(e,t){let n=I(e).replace(/^.*\n?/,""),s=Ar.exec(n),r=n.slice(0,s?.index).trim(),[o,a]=s?n.slice(s.index+s[0].length).split(`
Full Stack Trace`,2):[],i=r==="Test Panicked"&&a!==void 0?o?.trim():void 0,l=[r,s?.[0],i].filter(Boolean).join(`
`);return{message:ge(i??r)||`Attempt #${t} failed.`,...l&&{detail:l}}}var Ld=/^\[((Synchronized|Report)?(Before|After)Suite|DeferCleanup( \(Suite\))?|CleanupAfterSuite)\]/,qi=".  Retrying",Gd=/^Attempt #(\d+) Failed\. {2}Retrying/,Id=16*1024,jd={status:"skipped",seconds:0,message:"dry run",due:!0},Xi={runners:["ginkgo"],wrote:({properties:e,cases:t})=>"SuiteSucceeded"in e||t.slice(0,100).some(({attributes:{name:n,status:s}})=>s!==void 0&&n?.startsWith("[It] ")),read(e,t){let{cases:n,attributes:s,properties:r}=e;if(!n.some(i=>i.attributes.name?.startsWith("[It] "))&&
!("SuiteSucceeded"in r)&&!("package"in s))return Yn.read(e,t);let a=n.map(i=>Dd(i,e,t));return t.problems.push(...es(e,a,t.name)),a}};function Dd(e,t,n){let s=n.draft(e,t);s.id=n.id(s.classname||t.name,s.name.replace(/^\[It\] /,"")),s.group=t.attributes.package||s.group,(Ld.test(s.name)||s.name==="")&&(s.hook=!0,s.cause=L(s));let[r]=s.attempts;if(!r||s.attempts.length>1)return s;let{status:o}=e.attributes;if(r.status==="failed"?(r.message=r.message.replace(/^\[(FAILED|PANICKED|TIMEDOUT|INTERRUPTED|ABORTED)\] /,
""),o==="aborted"&&(s.selector={aborted:!0})):r.status==="skipped"?Zn(r.message,t)&&(r.deliberate=!0):t.properties.DryRun==="true"&&(s.attempts=[jd]),Md(s,r,e,n),K(s)){let[,a,i]=Ar.exec(J(s))??[];n.locate(s,a,i)}return s}function Md(e,t,{output:n=[]},{file:s}){let r=n.findLast(({start:p,end:d})=>s.find(qi,p,d)!==void 0);if(!r)return;let o=[],a=!/^\s*<!\[CDATA\[/.test(s.raw(r.start,r.start+100)),i=r.start,l=p=>a?{...r,start:i,end:p}:r;for(let p of[...s.findAll(qi,r.start,r.end)]){let d=Math.max(i,
p-100),u=d+s.raw(d,p).lastIndexOf("Attempt #");if(u<d)continue;let f=Gd.exec(I(s.text(u,u+100)))?.[1];if(Number(f)!==o.length+1)continue;let h=l(u),y=s.find(dn,i,u),g=y===void 0?"":s.text(y,Math.min(u,y+Id)),S={status:"failed",seconds:0,...ss(g,o.length+1)};on(S,[h],s),o.push(S),i=u}if(o.length===0)return;let c=n.map(p=>p===r?l(r.end):p);on(t,c,s),e.attempts=[...o,t]}import{mkdir as Iu}from"node:fs/promises";import{basename as ju,join as Jr}from"node:path";var rs={echo:!0,message:"A subtest failed."},Ud=/^[ \t]*(=== (RUN|PAUSE|CONT|NAME) .*|--- (FAIL|PASS|SKIP): .*|FAIL(\t.*)?|exit status \d+)$/gm,Wd=/^(panic|fatal error): .*/m,Bd=/WARNING: DATA RACE|race detected (during|outside)/,Jd=/^[ \t]+(\S+_test\.go):(\d+)/m,Hd=/^\W*(clean|tear(ing)? ?down|deleting|removing|stopping|shutting)(?!.*(err|fail))/i;function Ot(e,t){let n=Wd.exec(e),s=zo(e),r=s.find(({text:d})=>d.includes("Error Trace:"))??s.findLast(({file:d,text:u})=>d!=="testing.go"&&!Hd.test(
u))??s.at(-1),a=t&&(Bd.test(e)||!de(e))?"race detected during execution of test":n?.[0]??r?.text??Ft(e),i=ge((Vd(a)??a).replace(/\n[ \t]+/g,`
`)),l=n&&Jd.exec(e.slice(n.index)),{file:c,line:p}=l?{file:l[1],line:l[2]}:r??{};return c&&c!=="testing.go"?{message:i,file:c,line:Number(p)}:{message:i}}function Vd(e){let t=e.includes("Error Trace:")?/\sError:[ \t]/.exec(e):null;return t?e.slice(t.index+t[0].length).split(/\n[ \t]*(?:Test|Messages):/,1)[0]:void 0}function Ft(e){return e.replace(Ud,"").trim()}function os(e,t,n){return/[\\/]/.test(e)?n.place(e):n.byTail(`${t}/${e}`,1)??e}function Q(e){return e.split("/",1)[0]??e}function Oe(e){return e.includes("/")?[...e.matchAll(/\//g)].map(({index:t})=>e.slice(0,t)):[]}function We({name:e,containers:t}){return t??Oe(e)}function is({attempts:e}){return e.some(({status:t,echo:n})=>t==="failed"&&!n)}function At(e,t){let n=[{status:"skipped",seconds:0,message:""}];return{id:t?`${t}::${e}`:e,suite:t??"",classname:t??"",name:e,group:t,attempts:n}}function ae({name:e}){return e.startsWith("Benchmark")}var Fe="WARNING: DATA RACE",Lr={pass:"passed",fail:"failed",skip:"skipped"},Kd=/^(start|run|pause|cont|pass|fail|skip|output)$/,Qi=1024*1024,zd=16*1024,Zi=/^FAIL\t(\S+) \[(?:build|setup) failed\]/,ea=/^Running Suite: |^\[\d+\] .{0,300} - \d+\/\d+ specs/,Nt=class{constructor(t,n){this.keepPassed=t;this.printer=n}keepPassed;printer;packages=[];#e=new Map;#t=new Map;read(t,n){let s=Qd(t);if(s)return this.add(s,n)??(this.printer?void 0:t);let r=Zi.exec(t)?.[1];return r&&this.packages.push({path:r,tests:[],
output:t,status:"failed",buildError:""}),t}add(t,n){let s=this.#e.get(t.Package??""),r=this.#s(t);return n&&r?Yd(t,r,s?.run.tests.at(-2),n):n&&s?.run.status&&qd(s.run,n),this.printer?.print(t,r)}#s(t){if(t.ImportPath!==void 0){this.#t.set(t.ImportPath,as(this.#t.get(t.ImportPath)??"",t.Output));return}let n=t.Package??"",s=this.#e.get(n);(!s||t.Action==="start")&&(s={run:{path:n,tests:[],output:""},tests:new Map},this.#e.set(n,s),this.packages.push(s.run));let{run:r,tests:o}=s;t.Output?.trimEnd().
endsWith(Fe)&&(r.raced=!0);let a=o.get(t.Test??"");if(!t.Test||a&&Xd(t,a,n)){this.#r(t,r);return}if(!a||t.Action==="run"){let i=Oe(t.Test).filter(l=>o.get(l)?.paused===!1&&!o.get(l)?.status);a={name:t.Test,parents:i,seconds:0,output:"",paused:!1,startedAt:$r(t)},o.set(a.name,a),r.tests.push(a)}return this.#n(t,a),a}#n(t,n){let{Action:s,Output:r=""}=t;n.output=as(n.output,r),s==="pause"&&(n.paused=!0),s==="cont"&&Object.assign(n,{paused:!1,startedAt:$r(t)}),ea.test(r)&&(n.ranSuite=!0);let[,o,a]=/^( +)--- [A-Z]+: (\S+) /.
exec(r)??[];o&&a===n.name&&(n.parents=n.parents.slice(0,o.length/4));let i=Lr[s];i&&Object.assign(n,{status:i,seconds:t.Elapsed??0}),i==="passed"&&!this.keepPassed&&(n.output="")}#r(t,n){let{Action:s,Output:r="",FailedBuild:o}=t,a=Lr[s];a&&(Object.assign(n,{status:a,endedAt:$r(t)}),o&&(n.buildError=this.#t.get(o)??""),this.#e.delete(n.path)),n.output=as(n.output,r),Zi.test(r)&&(n.buildError=""),n.afterTests!==void 0?n.afterTests=as(n.afterTests,r):/^(PASS|FAIL)\r?\n$/.test(r)&&(n.afterTests="")}};
function Yd(e,t,n,s){let{Action:r,Package:o="",Output:a=""}=e,{name:i,status:l,seconds:c,startedAt:p,parents:d}=t,[u,f]=[`${o} ${i}`,d.at(-1)];if(r==="run"&&(s({event:"test",key:u,test:{suite:o,classname:o,name:i,group:o,containers:d}}),f&&s({event:"began",key:`${o} ${f}`,holds:"reported"}),f&&n?.parents.at(-1)===f&&s({event:"paused",key:`${o} ${n.name}`})),(r==="run"||r==="cont")&&s({event:"began",key:u,at:p}),(ea.test(a)||r==="run"&&ae(t))&&s({event:"began",key:u,holds:"unreported"}),r==="paus\
e"&&s({event:"paused",key:u}),l&&Lr[r]){let h=l==="failed"?Ot(V(t.output,zd),void 0).message:void 0;s({event:"ended",key:u,status:l,seconds:c,message:h})}}function qd({path:e,tests:t,output:n},s){if(![n,...t.map(r=>r.output)].some(r=>/^signal: (interrupt|terminated)/m.test(r)))for(let{name:r,status:o}of t)o||s({event:"ended",key:`${e} ${r}`,status:"skipped",deliberate:!1})}function Xd({Action:e},{output:t,status:n},s){if(e!=="pass"&&e!=="fail")return!1;let r=t.startsWith("=== RUN")&&!t.includes(
`--- ${e.toUpperCase()}: `);return n===void 0&&(r||e==="pass"&&Gr(t).startsWith(`ok  	${s}	`))}function Qd(e){let t=e.startsWith("{")?ht(e):void 0;if(typeof t?.Action=="string")return typeof(t.Package??t.ImportPath)=="string"||Kd.test(t.Action)?t:void 0}function $r({Time:e=""}){return Date.parse(e)+ +`0.${/\.\d{3}(\d+)/.exec(e)?.[1]??0}`||void 0}function Gr(e){return e.slice(e.lastIndexOf(`
`,e.length-2)+1)}function as(e,t=""){return e.length>2*Qi?V(e,Qi)+t:e+t}var _t={code:"stopped",cause:"the run was stopped"},Se=/^(panic|fatal error): /m,sa=/^panic: test timed out.*\n(?:\trunning tests:\n((?:\t\t.*\n)+))?/m,Zd=/in goroutine after (\S+) has completed|^created by \S*?\.(Test\w*)/m,eu=/^SIGQUIT: quit$/m,ra=/^panic: .*\[recovered/m;function oa(e,t=[]){if(e.buildError!==void 0)return{...e,tests:[]};let n=e.tests.every(h=>h.status||ae(h));if(e.afterTests!==void 0||(e.status==="passed"||e.status==="skipped")&&n)return na({...e,tests:e.tests.filter(h=>h.status||
ae(h))});let s=e.tests.map(h=>tu(h,e,t)),r=s.filter(h=>h.hang),o=s.findLast(h=>h.status!=="passed"&&Se.test(h.output)),a=o?.output??e.output,i=r.length===0&&Se.test(a)?a.slice(a.search(Se)):"",l=r.length===0&&e.status?nu(s,o,i):[];o&&l.length>0&&(o.output=a.slice(0,-i.length));for(let h of l)h.output+=i||`The test process exited during this test.
`;let c=[...r,...l,...s.filter(h=>h.status==="failed")];for(let h of s.filter(({status:y})=>!y))c.some(y=>y===h||y.parents.includes(h.name))?(h.status="failed",h.seconds=e.endedAt&&h.startedAt?(e.endedAt-h.startedAt)/1e3:0):Object.assign(h,{status:"skipped",output:"",victim:!0});let[,p,d=p]=Zd.exec(i.split(/\n\ngoroutine /,2).join(`
`))??[],u=e.tests.some(h=>h.status&&h.name===d)&&!ra.test(i),f=r.length>0?wt:e.status?Ir(i):_t;return na({...e,tests:s,lateCrash:u,cut:f})}function tu(e,{path:t,suite:n=t},s){let r=s.filter(a=>a.test.group===n);if(r.length===0)return{...e};let o=e.status?void 0:r.find(a=>a.test.name===e.name);return{...e,hang:o,output:e.output.split(eu,1)[0]??""}}function nu(e,t,n){if(t&&ra.test(n)){let r=e.filter(a=>a.status==="failed"&&a.parents.includes(t.name));return[!/^created by testing\.\(\*T\)\.Run in goroutine 1$/m.
test(n)&&ta(r).at(-1)||t]}let s=sa.exec(n)?.[1]?.match(/(?<=^\t\t)\S+/gm);return ta(e.filter(r=>!r.status&&(s?s.includes(r.name):!r.paused)))}function ta(e){let t=new Set(e.flatMap(n=>n.parents));return e.filter(n=>!t.has(n.name))}function Ir(e){return sa.test(e)?{code:"time-out",cause:"go test ran out of time"}:{code:"crash",cause:Se.test(e)?"a panic ended the test process":"the test process exited early"}}function na(e){let t=e.tests.filter(o=>o.status==="failed"),n=e.raced&&!t.some(({output:o})=>de(
o));if(e.status!=="failed"||t.length>0&&!n&&!Se.test(e.afterTests??""))return e;if(e.tests.length===0&&Se.test(e.output)&&/\.init(\.\w{1,50}){0,9}\(\)$/m.test(e.output))return{...e,buildError:e.output};let s=n&&!e.output.includes(Fe)?`${Fe}
${e.output}`:e.output,r={name:"TestMain",parents:[],status:"failed",seconds:0,output:s,paused:!1};return{...e,tests:[...e.tests,r]}}var un={code:"fail-fast",cause:"-failfast stopped the run"};function ia(e){let t=e.filter(w).flatMap(s=>s.attempts.flatMap(r=>[r.message,r.detail])).join(`
`);return Se.test(t)&&/^goroutine \d/m.test(t)||/^No test result found$/m.test(t)?Ir(t):void 0}function aa({group:e,cases:t,cut:n,byName:s,benchmarks:r,rerun:o,stepwise:a}){let i=t.filter(o?U:w),l=i.filter(y=>y.hook);if(l.length>0&&l.length===i.length)return!n&&t.some(g=>!g.hook)?[]:[{group:e,code:"set-up",cause:"TestMain failed first",waitsFor:l}];let c=[],p=t.filter(y=>!X(y));n&&p.length>0&&c.push({group:e,...n,tests:p}),n&&!s&&c.push({group:e,...n});let d=new Set(i.flatMap(We)),u=i.filter(y=>!y.
hook&&!d.has(y.name)),f=su(t);for(let y of u){let g={group:e,code:"unseen",waitsFor:[y],suspected:!0},S=y.name.includes("/");S&&n?c.push({group:e,...n,waitsFor:[y]}):y.retryScope?c.push({...g,cause:"TestMain makes its own check only when every test has passed"}):S&&(o||a||f(y))&&c.push({...g,cause:`${Q(y.name)} may have ended when its subtest failed`})}let h=u.filter(y=>!ae(y));return r&&h.length>0&&c.push({group:e,code:"after-tests",cause:"go test starts no benchmark once a test has failed",waitsFor:h}),
c}function su(e){let t=new Map(e.map(s=>[We(s).at(-1),s.name])),n=new Set(e.filter(is).map(s=>s.name));return s=>{let r=[...We(s),s.name];return We(s).some((o,a)=>n.has(o)||t.get(o)===r[a+1])}}function la(e,t,n){let s={code:"fail-fast",cause:"-failfast may have stopped the run",suspected:!0},r=new Set(t.flatMap(a=>a.waitsFor??[])),o=e.filter(a=>w(a)&&a.name.includes("/")&&!a.attempts.at(-1)?.echo&&!r.has(a)).map(a=>({...s,group:a.group,waitsFor:[a]}));return n?o:[...o,s]}function ca(e,t,n,s){let r=new Set(
n.filter(_).map(({group:i,name:l})=>`${i} ${l}`)),o=new Set(n.filter(w).map(i=>i.group)),a=e.filter(i=>i.name.includes("/")&&U(i)&&!r.has(`${i.group} ${Q(i.name)}`)).filter(({group:i=""})=>o.has(i)||!s.has(i));return[...t.filter(i=>!s.has(i)).map(i=>({..._t,group:i})),...a.map(i=>({..._t,group:i.group,waitsFor:[i]}))]}import{mkdir as fa,writeFile as jr}from"node:fs/promises";import{join as $t}from"node:path";var pa=`// Gives a suite's process the arguments that Flakegate has for it. On the command line, other packages would refuse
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
`;var da=`// Tells Flakegate when each spec begins and ends. It joins the build of a suite's tests through \`go build -overlay\`.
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
`;var ls="FLAKEGATE_PID",iu=/\b(ShowNodeEvents|EmitSpecProgress)\b/,au=/^\t\w+ ".*"$/gm;async function Mr(e,t,n){if(t.some(o=>/(^|[\s"'])--?overlay\b/.test(o)))return[];let s={};for(let[o,a]of e.filter(i=>ua(i,"1.20")&&!i.dir.includes("@v")).entries()){let i=lt(a,2)&&!iu.test(Pe(a.dir));if(!i&&!a.added)continue;let l=ua(a,"1.24")&&!a.byFiles,c=$t(a.dir,l?"flakegate_live_test.go":a.testFile),p=l?`package ${a.name}_test
`:W(c),d=[pa.replace("IMPORT_PATH",a.path),...i?[da]:[]];p!==void 0&&(s[c]=$t(n,`${o}_test.go`),await jr(s[c],lu(p,d)))}if(Object.keys(s).length===0)return[];await jr($t(n,"overlay"),JSON.stringify({Replace:s})),await fa(Dr(n),{recursive:!0});let r=Object.fromEntries(e.map(o=>[o.path,o.added]));return await jr($t(Dr(n),"arguments"),JSON.stringify(r)),[`-overlay=${$t(n,"overlay")}`]}var ua=({version:e=""},t)=>cn(e,t)>=0,Dr=e=>$t(e,"events");function lu(e,t){let n=[...e.matchAll(/\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|\b(package\s+[^\s;/]+)/g)],
{index:s=0,0:r=""}=n.find(([,i])=>i)??{},o=E(t.flatMap(i=>i.match(au)??[])).join(";"),a=t.map(i=>i.slice(i.search(/^\)$/m)+1)).join("");return`${e.slice(0,s)}${r}; import (${o})${e.slice(s+r.length)}
${a}`}async function ma({form:e,packages:t,flags:n,major:s},{command:r,context:o,dir:a},i){let l={...o.env,...r.env};if(l.GINKGO_GOBINARY)return;let c=(t.length>0?t:["."]).map(y=>/^[./]/.test(y)?y:`./${y}`).map(y=>H(n,"r")&&!y.endsWith("...")?`${y.replace(/\/$/,"")}/...`:y),d=(await Me({head:["go","test"],packages:c,flags:n},r,o)??[]).filter(y=>lt(y,s)).map(y=>({...y,added:i&&{before:i}})),u=await Tr(r,o),[f]=await Mr(d,[u,...r.argv],a);return!f||e!=="cli"?f?{args:[f]}:void 0:{env:{GOFLAGS:`${u}\
 ${/\s/.test(f)?`"${f}"`:f}`.trim(),FLAKEGATE_GINKGO_GOFLAGS:l.GOFLAGS??""}}}async function cs(e,t){let n=Dr(e);await fa(n,{recursive:!0});let s=t.GINKGO_TIME_FORMAT??"2006-01-02T15:04:05.000Z07:00";return{env:{FLAKEGATE_GINKGO_EVENTS:n,GINKGO_TIME_FORMAT:s},follow:{path:n}}}import{copyFile as Ou,mkdtemp as Fu,rm as Au,symlink as Nu}from"node:fs/promises";import{basename as _u,join as mn}from"node:path";import{randomBytes as Tu}from"node:crypto";import{readdir as Ra}from"node:fs/promises";import{basename as Eu,dirname as hs,join as Dt,resolve as Pu}from"node:path";import{readFile as cu}from"node:fs/promises";import{basename as pu,join as du}from"node:path";async function ga(e){let t=await cu(e,"utf8").then(JSON.parse).catch(()=>[]);return Array.isArray(t)?t.filter(n=>n?.PreRunStats&&n.SuiteConfig):[]}var ha=e=>e.filter(Boolean).join(" ");function Ur(e){return ha([...e.ContainerHierarchyTexts??[],e.LeafNodeText])}function ps(e){return(e.ContainerHierarchyTexts??[]).map((t,n,s)=>ha(s.slice(0,n+1)))}function ya(e){let t=e.SpecReports??[],n=new Set(t.filter(a=>a.IsInOrderedContainer===!1).flatMap(ps)),s=yt(a=>(W(a)??W(du(e.SuitePath,pu(a)))??"").split(
`
`)),r=({FileName:a="",LineNumber:i=1})=>uu(s(a).slice(i-1,i+20)),o=new Map;for(let a of t.filter(i=>i.IsInOrderedContainer!==!1)){let i=ps(a),l=a.IsInOrderedContainer?i.find(p=>!n.has(p))??i.at(-1):void 0,c=i[a.ContainerHierarchyLocations?.findIndex(r)??-1]??l;c!==void 0&&o.set(a,c)}return o}function uu(e){let t=e.join(`
`).replace(/"(?:\\.|[^"\\])*"|`[^`]*`|\/\/.*/g,""),[n=""]=t.split(/\bfunc\s*\(|\)\s*\n/);return/\bOrdered\b/.test(n)}var Sa=/ \[(?:[^[\]]|\[[^[\]]*\])*\]$/;function Be(e){return e.replace(/[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]/g,"\uFFFD")}function Lt(e){return Be(e).replace(/\s+/g," ").trim()}function Gt(e){let t=[Lt(e.replace(/^\[It\]( |$)/,""))];for(let n=t[0]??"";Sa.test(n);t.push(n))n=n.replace(Sa,"");return t}function ds(e){return e.selector?.text??e.name.replace(/^\[It\] /,"")}function pt(e){return`${e.classname}\0${Gt(e.name).at(-1)}`}function fn(e){let t=e.selector?.text;if(t!==void 0)return`^${be(`${e.
classname} ${t}`)}$`;let[n="",...s]=Gt(e.name).reverse(),r=s.map(o=>ka(o.slice(n.length)));return`^\\s*${ka(Lt(`${e.classname} ${n}`))}${r.length>0?`(?:${r.join("|")})?`:""}\\s*$`}function ka(e){return be(e).replaceAll(" ","[\\s\\pZ]+").replaceAll("\uFFFD",".")}function le(e){return!e.hook&&!X(e)}function It(e){return le(e)&&/because (an earlier spec|a BeforeAll node)/.test(e.attempts.at(-1)?.message??"")}function us(e,t){let n=e.selector?.container;return n===void 0||t.hook||t.group!==e.group?!1:
t.selector?.container===n?!0:!(t.selector?.text!==void 0&&e.selector?.text!==void 0)&&Lt(ds(t)).startsWith(n&&`${Lt(n)} `)}function fs(e){let t=e.selector?.container;return t?`^${be(`${e.classname} ${t} `)}`:fn(e)}var ba={output:Number.POSITIVE_INFINITY,detail:32*1024},wa="Interrupted by User";async function va({path:e,copy:t},n,{cwd:s,root:r},o=[]){let a=(await ga(t)).map(u=>o.length>0?fu(u):u);if(a.length===0)return;let i=[];for(let u of a){let[f,h]=[xa(u),ya(u)];for(let y of u.SpecReports??[]){let g=String(i.length),[S,m]=[gu(y,u,h.get(y)),yu(y,f)],k=y.Failure?.Message.startsWith(wa)?mu(S,o):void 0;k&&m.push({...m.pop(),...k.attempt}),i.push({event:"test",key:g,test:{...S,...k?.at&&{...k.at,fromRoot:!0}}});
for(let x of m)i.push({event:"ended",key:g,worker:y.ParallelProcess,...x})}}let l=await qe(i,{runner:"ginkgo",cwd:s,root:r,outputFile:n,limits:ba,describe:u=>u}),[c,p]=[a.map(xa),T(l.cases,u=>u.group)],d=c.flatMap(u=>es(u,p.get(Ce(u))??[],$n(e,s)));return{...l,suites:c,problems:d}}function fu(e){let t=e.SpecialSuiteFailureReasons?.map(n=>n.replace(wa,Qn));return{...e,SpecialSuiteFailureReasons:t??null}}function mu({name:e,group:t},n){let s=n.filter(({test:r})=>r.group===t||r.hook);return s.find(
({test:r})=>e===r.name)??s.find(({test:r})=>e.startsWith(r.name))??s.find(({test:r,at:o})=>r.hook&&o)??s[0]}function xa(e){let{SuiteSucceeded:t,SuiteHasProgrammaticFocus:n,SuiteConfig:s,PreRunStats:r}=e,o=Object.entries({...s,...r,SuiteSucceeded:t,SuiteHasProgrammaticFocus:n,SpecialSuiteFailureReason:e.SpecialSuiteFailureReasons,Focus:s.FocusStrings?.join("|"),SkipStrings:s.SkipStrings?.join("|")});return{name:Be(e.SuiteDescription),attributes:{package:e.SuitePath},properties:Object.fromEntries(
o.map(([a,i])=>[a,String(i??"")]))}}function gu(e,t,n){let[s,r]=[Be(hu(e,t)),Be(t.SuiteDescription)],o=t.SuitePath||r,{FileName:a,LineNumber:i}=e.State!=="skipped"&&e.Failure?.Location||{},l={suite:r,classname:r,name:s,idName:s.replace(/^\[It\] /,""),group:o,file:a,line:i},c=e.State==="aborted"&&{aborted:!0};if(e.LeafNodeType!=="It")return{...l,hook:!0,cause:`${o}\0${s}`,selector:{...c}};let p=n!==void 0&&{sequence:n||"Ordered"},d={text:Ur(e),...c,...p&&{container:n}},u=`[It] ${Be(d.text)}`,f=s.
startsWith(u)?s.slice(u.length):void 0;return{...l,containers:ps(e),labels:f,selector:d,...p}}function hu(e,{SuiteConfig:t}){let n=(c,p)=>[...c??[],p].filter(d=>d!=null),s=n(e.ContainerHierarchyComponentSemVerConstraints,e.LeafNodeComponentSemVerConstraints),r=c=>s.flatMap(p=>p[c]??[]).filter((p,d,u)=>p!==u[d-1]),o=[E(n(e.ContainerHierarchyLabels,e.LeafNodeLabels).flat()),E(n(e.ContainerHierarchySemVerConstraints,e.LeafNodeSemVerConstraints).flat()),E(s.flatMap(Object.keys)).sort().map(c=>`${c}:\
 [${r(c).join(" ")}]`)],a=[...e.ContainerHierarchyTexts??[],...e.LeafNodeText?[e.LeafNodeText]:[]].join(" "),i="SemVerFilter"in t?Ur(e):a,l=o.filter(c=>c.length>0).map(c=>`[${c.join(", ")}]`);return[`[${e.LeafNodeType}]`,...i?[i]:[],...l].join(" ").trim()}function yu(e,t){if(t.properties.DryRun==="true"&&e.State==="passed")return[];let n=e.MaxMustPassRepeatedly?0:Math.max(0,e.NumAttempts-1),s=Yi(e).split(/(?=Attempt #\d+ Failed\. {2}Retrying)/),r=Array.from({length:n},(l,c)=>{let p=s[c]??"",d=p.
includes(dn)?p.slice(p.indexOf(dn)):"";return{status:"failed",...ss(Be(d),c+1),output:p}}),o=[e.CapturedStdOutErr,s.slice(n).join("")].filter(Boolean).join(`
`),a={...Su(e,t),seconds:e.RunTime/1e9,output:o},i=a.status==="skipped"?0:Date.parse(e.StartTime);return[...r,a].map((l,c)=>c===0&&i>0?{...l,startedAt:i}:l)}function Su(e,t){let{State:n,Failure:s,CapturedStdOutErr:r=""}=e;if(n==="pending")return{status:"skipped",message:n};if(n==="skipped"){let l=s?.Message?`skipped - ${s.Message}`:n;return{status:"skipped",message:l,deliberate:Zn(l,t)}}if(n==="passed"&&r.includes(Fe))return{status:"failed",message:"A data race was detected.",detail:r.slice(r.indexOf(
Fe)).split(`
`,60).join(`
`),race:!0};if(n==="passed"||!s)return{status:n==="passed"?n:"failed"};if(n==="interrupted"&&!t.properties.GracePeriod)return{status:"failed",message:n,detail:s.Message};let o=I(Be((n==="panicked"?s.ForwardedPanic:s.Message)??"")).trim(),a=I(Be(Ki(e,s))),i=o===ge(o)||a.includes(o);return{status:"failed",message:o,detail:i?a:`${V(o,ba.detail/2)}

${a}`}}var ku=/^(--- FAIL: |FAIL\t|ok {2}\t|Ginkgo ran |Test Suite Failed|Could not open |Failed to compile |Ran \d+ of |composite coverage|Received interrupt|Tests failed on attempt)/,xu=/Running Suite: |\[\d+\] .{0,300}? - \d+\/\d+ specs/g,bu=/^Running Suite: .*? - ((?:\/|[A-Z]:\\).*)$/s,wu="There were failures detected in the following suites:",vu=256*1024,Ru=1e5,jt=class{constructor(t){this.onSuite=t}onSuite;suitesStarted=0;sawRace=!1;lines=[];inList=!1;add=t=>{let n=I(t.slice(0,vu)).trimEnd();this.
suitesStarted+=n.match(xu)?.length??0,this.sawRace||=de(n);let s=bu.exec(n)?.[1];s&&this.onSuite?.(s),this.inList=n===wu||this.inList&&/^\s/.test(n),(this.inList||ku.test(n))&&this.lines.length<Ru&&this.lines.push(n.slice(0,1e3))};find(t){return this.lines.flatMap(n=>{let s=t.exec(n);return s?[s[1]??s[0]]:[]})}get starts(){let t=this.find(/^Ginkgo ran (\d+) suite/).map(Number);if(t.length>0)return{commands:t.length,packages:Ge(t)};let n=Math.max(this.suitesStarted,this.find(/^(ok {2}|FAIL)\t/).length);
return{commands:n,packages:n}}get lacksReport(){return this.find(/^Could not open /).length>0}},ms={kind:"unexplained-exit",code:"race-outside-specs"};function gs(e,t){let n=e.find(/^FAIL\t(\S+) \[(?:build|setup) failed\]/);if(n.length>0)return[Wr(n)];let r=[/^\s+\S+ (.*[^\]])$/,/^FAIL\t(\S+)/,/^--- FAIL: (\S+)/,/^Test Suite Failed/].map(o=>e.find(o)).find(o=>o.length>t);return r?[{kind:"unexplained-exit",code:"failures-beside-specs",failures:r}]:[]}function Wr(e){return{kind:"build-error",code:"\
not-built",subject:Ye(e)}}var ys=process.platform==="win32"?1:6;function Mt(e){return`flakegate-${Tu(4).toString("hex")}.${e}`}async function Ss(e,t){let{launch:n}=e;if(!n)return[];let s={};for(let a of n.files)s[a.format??a.name]=await Cu(a,n.dir,e);let r=Dt(n.dir,"output"),o=await Br({...s,output:r,isLacking:n.transcript.lacksReport},e,t);for(let{attributes:a}of[...o,...e.reports].flatMap(i=>i.suites))n.script&&a.package&&await e.discard([Dt(a.package,n.dir)],a.package);return o}async function Br({json:e=[],xml:t=[],output:n,
isLacking:s},{hangs:r},o){let i=(await Promise.all(e.map((p,d)=>va(p,`${n}-${d}`,o,r)))).filter(p=>p!==void 0);if(i.length>=t.length&&!s)return i;let l=await Promise.all(t.map(({copy:p})=>o.readReport(p))),c=p=>p.flatMap(d=>d.suites).length;return i.length===0||c(l)>c(i)?l:i}async function Cu(e,t,n){let{format:s,name:r,ours:o,bases:a,roots:i=[]}=e,l=(await Ra(t)).filter(d=>d.endsWith(`.${s}`)).map(d=>Dt(t,d));if(l.length>0&&(o||i.length===0))return l.map(d=>({path:d,copy:d}));let c=await n.collect(
a.flatMap(d=>[Pu(d,r),Dt(d,r)])),p=c.length>0?c:await n.collect(i.map(d=>Dt(d,`**/*${Eu(r)}`)));for(let{path:d}of o?p.filter(({path:u,copy:f})=>u!==f):[]){let u=hs(d).endsWith(t)?hs(d).slice(0,-t.length):hs(d),f=(await Ra(u)).filter(h=>h.endsWith("_")).map(h=>Dt(u,h,t));await n.discard([d,...u===hs(d)?[]:f],u)}return p}function ks({launch:e,console:t}){let n=e?.transcript??new jt;for(let s of e?[]:t.split(`
`))n.add(s);return n}var $u=/^(race|msan|asan|vet|tags|(asm|gc|gccgo|ld)flags|mod|modfile|trimpath|buildvcs|toolexec)$/,Ta=e=>/[\\/]flakegate-[\da-f]{8}\.test$/.test(e);function Ea({head:e,flags:t},{env:n},s){let r=An(t,$u),o=e.at(-1)==="run"?e.slice(0,-1):e;async function a(l){let{exit:c}=await s.probe({argv:[...o,"build",...r,zn(l,s.cwd)],env:n});if(!D(c))return;let p=`${_u(l)}.test`,d=mn(await Fu(mn(s.work,"suite-")),p);return await Ou(mn(l,p),d),await Au(mn(l,p)),d}let i=yt(a);return async l=>{let c=await i(l),p=mn(
l,Mt("test"));return c&&await Nu(c,p),c&&p}}var Lu="^$",xs=e=>`${e.classname}\0${ds(e)}`;function Pa(e,t){let{known:n,except:s}=e;return e.kind==="whole"?ws(s,n):e.afterTests?ws(Rs(s),n):t===void 0?bs(e,!1):bs(Gu(e),vs(n)!==void 0||/focus[= ]/.test(t))}function bs({tests:e,groups:t,except:n,known:s},r){let o=vs(s),a=m=>!le(m)||!o||vt(o,`${m.classname} ${ds(m)}`),i=s.filter(m=>!m.hook&&a(m)),l=new Set(n),c=new Set(Rs(n)),p=m=>c.has(m),d=m=>{let k=new Set(m.map(L)),x=[...new Map(m.map(v=>[`${v.group}\0${v.selector?.container}`,v])).values()];
return i.filter(v=>k.has(L(v))||x.some(R=>us(R,v)))},u=new Set(d(i.filter(m=>_(m)&&p(m)))),f=m=>u.has(m)&&le(m)&&m.selector?.container!==void 0,y=i.filter(m=>t==="all"||t.includes(m.group??"")).filter(m=>!l.has(m)&&!f(m)),g=d([...e,...y]).filter(m=>!p(m)),S=Ca(i,g).sort((m,k)=>Number(p(k))-Number(p(m)));return t.length>0?{skip:S}:{focus:g,skip:r?S:[]}}function vs(e){return e.find(t=>t.selector?.focus)?.selector?.focus}function Rs(e){return e.filter(t=>!ye(t))}function ws(e,t){let n=new Set(e),s=t.
filter(r=>!n.has(r)&&X(r));return{skip:Ca(e,s)}}function Ca(e,t){let n=new Set(t.map(pt)),s=new Set(t.filter(o=>o.selector?.text===void 0).map(pt)),r=new Set(t.map(xs));return e.filter(o=>o.selector?.text===void 0?!n.has(pt(o)):!r.has(xs(o))&&!s.has(pt(o)))}function Ts(e){let t=r=>{let o=new Set(r.map(a=>a.selector?.text===void 0?pt(a):xs(a)));return a=>o.has(xs(a))||o.has(pt(a))},n=e?.focus&&t(e.focus),s=t(e?.skip??[]);return r=>n?n(r):!s(r)}function Es(e,t,{pattern:n,flagsEach:s}){let r=p=>d=>`${p}\
=${E(d.map(n)).join("|")}`,o=B(e.skip,n).slice(0,s),a={...e,skip:o.flat()},l=t.every(p=>p.group===t[0]?.group)&&t.find(p=>p.selector?.skip)?.selector?.skip,c=[...l?[`skip=${l}`]:[],...o.map(r("skip"))];return e.focus?e.focus.length===0?[{selection:a,flags:[`focus=${Lu}`,...c]}]:B(B(e.focus,n),()=>"",s).map(p=>({selection:{...a,focus:p.flat()},flags:[...p.map(r("focus")),...c]})):[{selection:a,flags:c}]}function Gu(e){if(!e.known.some(o=>o.selector?.nonEmpty))return e;let t=new Set(e.tests.map(o=>o.
group)),n=o=>o.attempts.at(-1)?.seconds??0,s=e.known.filter(o=>!o.hook&&ye(o)&&!t.has(o.group)),r=new Map(s.sort((o,a)=>n(a)-n(o)).map(o=>[o.group,o]));return{...e,tests:[...e.tests,...r.values()]}}var Hr="Ginkgo v1's parallel nodes would overwrite one another's report. Give the suite a JUnit reporter with a file for each node and set `reports`, or run without -p and -nodes.",Ps=[...Bn,...Mn,...an,"execution-trace","output-dir","keep-separate-reports"],Oa=["fail-fast","failFast","failfast","keep-going","keepGoing","until-it-fails","untilItFails"],Du=["focus","skip","focus-file","skip-file","label-filter","sem-ver-filter","r","skip-package"],Mu=["seed","timeout","v","vv","succinct","trace",
"no-color","show-node-events"];function Cs(e,t,n,s){let{script:r,form:o}=e,{spelling:a}=s,i=Ue(e,...Ps,...Oa,"seed","fail-on-empty"),l=e.major===2&&r===void 0&&o!=="binary"&&!e.packages.some(g=>/\.(test|exe|go)$/.test(g)),c=g=>Jr(g,`${ju(g)}.test`),p=Ea(e,t,n),d=!1;function u(g,S){let m=e.head.some(v=>/^-C\b/.test(v)),k=S.map(v=>m?v:zn(v,n.cwd)),x=ie(g.flags,"r","skip-package");return{...g,flags:x,packages:k,dirs:g.dirs&&S}}async function f(g,S,m){let k=Ue(e,...g.seed?["seed"]:[],...m?Oa:[]);if(g.
kind==="first")return k;if(g.kind==="list")return Ue(k,...Ps);if(g.kind==="whole")return Ue(k,...g.except.length>0?["fail-on-empty"]:[]);let x=Et([`--report-dir=${Jr(S,"report-dir")}`]).items,v=i.passed.items.flatMap(b=>b.name==="report-dir"?x:b),R=[...g.afterTests?[]:Jn,...m?.focus?["focus"]:[]],A=Ue({...i,passed:{...i.passed,items:v}},...R);if(!l||g.groups==="all")return A;let C=E([...g.groups,...g.tests.map(b=>b.group??"")]);if(C.some(b=>ln(b).length===0))return A;let F=u(A,C),N=g.sideBySide&&
o==="cli"?await Promise.all(C.map(p)):[];return{...F,packages:F.packages.map((b,P)=>N[P]??b)}}function h({seed:g}){let S=(e.dirs?.length??0)>1&&fe(e,"seed")===void 0;return g??(S?String(Math.floor(Date.now()/1e3)):void 0)}async function y(g,S,m){let{selection:k,flags:x=[]}=m;await Iu(S);let[v,R]=[g.kind==="list",h(g)],A=await f(g,S,k),C=v||g.serial?Or(A,v):A,{flags:F,files:N,perProcess:b}=await s.reporting(C,g,S),P=o==="cli"&&(k!==void 0||e.major===1),Z=[...F,...P?[a.keepGoing]:[],...k?[`${a.failFast}\
=false`]:[],...v?[a.dryRun]:[],...o==="cli"&&(v||g.serial)?["nodes=1"]:[],...R?[`seed=${R}`]:[],...x],ot=l||b?await ma(e,{command:t,context:n,dir:S},b):void 0;if(b&&!ot)throw new On(Hr);let{follow:O,env:ee}=await cs(S,{...n.env,...t.env}),Ke=[...ot?.args??[],...k&&e.stopsPackages?["-failfast=false"]:[]],te=l&&o==="cli",sn=new jt(te?gt=>n.keepBuild(c(gt)):void 0),Cn="known"in g?E(g.known.flatMap(gt=>gt.group??[])):[];return{dir:S,selection:k,files:N,transcript:sn,follow:O,args:pn({...C,head:[...C.
head,...Ke]},Z),env:{...ot?.env,...ee},watch:sn.add,reuses:te?Cn.map(c):[],script:r===void 0?void 0:d?"run":"other",keepsGoing:H(e.flags,"keep-going","keepGoing"),repeat:Number(fe(C,"repeat"))||0}}return{async plan(g,S){d||=!("known"in g);let m="known"in g?Es(Pa(g,r),g.known,s):[{}];return Promise.all(m.map((k,x)=>y(g,Jr(S,`${x+1}`),k)))},async read(g){g.request.sideBySide&&await g.discard(g.launch?.args.filter(Ta)??[]);let S=await s.read(g),m=e.stopsPackages&&!g.launch?.selection&&S.cases.some(
w);return{...S,version:e.version??S.version,gaps:m?[...S.gaps,un]:S.gaps}},shares:o==="cli"&&!l&&!e.packages.some(g=>g.endsWith(".test"))?"the suite that it compiles":void 0,conditions:pn({...Ue(i,...Du,...Mu),packages:[]},[]),finishesWhileRetrying:!0,order:Kn(e),reproduce(g,{seed:S,serial:m}){let k=Ue(l&&g.group?u(i,[g.group]):i,...Jn),x=m?Or(k,!1):k,v=S?[`seed=${S}`]:[];return g.hook?pn(x,v):pn(Ue(x,"focus"),[...v,`focus=${s.reproducing(g)}`])}}}import{dirname as Qu,resolve as Zu}from"node:path";var Uu=["FocusStrings","SkipStrings","FocusFiles","SkipFiles","LabelFilter","SemVerFilter"],Wu={code:"sequence",cause:"an earlier spec in their Ordered container failed"};function Os(e,t,n){let{info:s,group:r,cases:o}=e;if(s.properties.SuiteSucceeded==="false"&&me(s).startsWith("Suite did not run"))return me(s).includes("timeout")?[{group:r,code:"time-out",cause:"--timeout elapsed first"}]:[{group:r,code:"fail-fast",cause:"an earlier suite failed without --keep-going"}];let a=o.filter(w),i=a.filter(
R=>R.hook&&R.name.includes("Before")),l=o.filter(R=>!R.hook&&(!le(R)||It(R))&&!Bu(R)),c=s.properties.SpecsThatWillRun,p=c===void 0?void 0:Number(c)-l.length;if(i.length>0&&p!==0)return[{group:r,code:"set-up",cause:`${i[0]?.name} failed`,waitsFor:i}];let d=Ts(t),u=o.filter(R=>le(R)&&!It(R)),f=Fa(o.filter(It),a,r,Wu),h=new Set(n.filter(R=>R.group===r).map(R=>R.id));t&&!t.focus&&u.some(R=>!d(R)&&!h.has(R.id))&&f.push({group:r,code:"stopped",cause:"they share their text with specs of another suite"});
let y=Ju(s,a),g=u.filter(d);if(!y||(p===void 0?g.length===0:p<=0))return f;let S=!t&&Uu.every(R=>!s.properties[R]),m=new Set(o.filter(ye).map(R=>R.id)),k=n.filter(R=>R.group===r&&_(R)&&!ye(R)&&!m.has(R.id)),x=Fa(g,[...a,...k],r,y);if(p===void 0?S:p===g.length)return[...f,...x];let v=x.filter(R=>R.waitsFor?.length).map(({waitsFor:R})=>({group:r,...y,waitsFor:R}));return[...f,...v,{group:r,...y}]}function Bu(e){return q(e)==="skipped"&&e.attempts.at(-1)?.message==="pending"}function Ju(e,t){return me(
e).includes(Qn)?wt:me(e).includes("Timeout Elapsed")?{code:"time-out",cause:"the suite's --timeout elapsed"}:t.some(n=>n.selector?.aborted)?{code:"stopped",cause:"a spec aborted the suite"}:t.length>0&&e.properties.FailFast==="true"?{code:"fail-fast",cause:"--fail-fast stopped the run"}:me(e).includes("Interrupted")?{code:"stopped",cause:"the suite was interrupted"}:void 0}function Fa(e,t,n,s){let r=o=>t.filter(a=>us(a,o));return[...T(e,o=>r(o)[0]).values()].map(o=>({group:n,...s,tests:o,waitsFor:o.
slice(0,1).flatMap(r)}))}var Aa=/^SynchronizedBeforeSuite failed on Ginkgo parallel process #1/,Hu=/^(\[INTERRUPTED\] )?Interrupted by Other Ginkgo Process/;function Fs(e,t,n){let s=zu((n?Ku(e.cases):e.cases).map(Vu));if(!("known"in t)){let a=Ji(e.info);return{...e,cases:s.map(i=>As(i,a))}}let r=qu(s,t.known),o=a=>Vr(a,i=>({...i,deliberate:!1}));return{...e,cases:Na(e,t.known)?r.map(o):r}}function As(e,t){let n=Object.entries(t).filter(([,r])=>r!==void 0);if(n.length===0)return e;let s={...e.selector,...Object.fromEntries(
n)};return{...e,selector:s,...s.container!==void 0&&{sequence:s.container||"Ordered"}}}function Vr(e,t){return{...e,attempts:[...e.attempts.slice(0,-1),...e.attempts.slice(-1).map(t)]}}function Vu(e){return w(e)?Vr(e,t=>!t.race&&Hu.test(t.message)?{status:"skipped",seconds:t.seconds,message:"It was interrupted by a failure in another process."}:t):e}function Ku(e){let t=r=>r.attempts.at(-1)?.message??"",n=r=>!!r.hook&&w(r),s=T(e.filter(n),L);return e.map(r=>{let o=n(r)?s.get(L(r))??[]:[],a=Aa.test(
t(r)),i=o.find(l=>a?!Aa.test(t(l)):t(l)===t(r));return i&&i!==r?Vr(r,l=>l.race?l:{...l,echo:!0}):r})}function zu(e){let t=new Map,n;for(let r of e)w(r)&&!r.hook?n=r:n&&n.selector?.container===void 0&&It(r)&&t.set(n,[...t.get(n)??[n],r]);if(t.size===0)return e;let s=[...t.values()].map(Yu);return e.map(r=>{if(r.hook||r.selector?.container!==void 0)return r;let[o=""]=Gt(r.name);return As(r,{container:s.find(a=>o.startsWith(a&&`${a} `))})})}function Yu(e){let[t=[],...n]=e.map(r=>(Gt(r.name).at(-1)??
"").split(" ").slice(0,-1)),s=t.findIndex((r,o)=>n.some(a=>a[o]!==r));return t.slice(0,s<0?void 0:s).join(" ")}function qu(e,t){let n=new Set(t.map(L)),s=new Map(t.map(r=>[`${r.group}\0${Gt(r.name)[0]}`,r]));return e.map(r=>{let o=r.selector?.text,a=o!==void 0&&!n.has(L(r))&&s.get(`${r.group}\0${Lt(o)}`);return a?{...r,id:a.id,name:a.name}:r})}function Na({info:e,group:t},n){return me(e)===Xn&&n.some(s=>s.group===t&&_(s))}function Ns(e,t,{kind:n}){let s=n==="first"?[]:n==="list"?["dry-run","noth\
ing-selected"]:["nothing-selected"],r=new Set(["suite-unfinished",...s]),o=t.filter(Xu).map(({info:a})=>qn(a));return[...e.filter(({code:a})=>!r.has(a)),...o]}function Xu({info:e,cases:t}){let n=me(e);return n.includes("Interrupted by User")||/Interrupted by|Timeout Elapsed/.test(n)&&!t.some(w)}function _s({groups:e,known:t},n,s){return(e==="all"?E(t.filter(le).flatMap(o=>o.group??[])):e).flatMap(o=>{let a=n.find(l=>l.group===o);return(a?Na(a,t):!s)?{group:o,code:"stopped",cause:"the rerun skipp\
ed their suite, or did not get to it"}:[]})}var ef={kind:"incomplete-run",code:"died",subject:"A suite",hadLoaded:!0},tf={code:"fail-fast",cause:"Ginkgo stops at the first package that fails, and does not report those without specs",suspected:!0};async function _a(e,t){let{launch:n,request:s,exit:r}=e,o="known"in s,a=o?s.known:[],i=ks(e),l=await Ss(e,t),c=[...l,...e.reports],{suites:p,others:d}=nf(e,l),u=!o&&i.find(/^composite coverage/).length>0||void 0,f=[...p.flatMap(P=>P.cases).map(P=>As(P,{coverage:u})),...d],h=r!==void 0&&!D(r)||f.some(
U),y=c.flatMap(P=>P.problems),g=Ns(y,p,s);g.length===0&&h&&g.push(...sf(c,p,i));let S=i.lacksReport&&i.suitesStarted>p.filter(({info:P})=>P.name).length;g.length===0&&S&&g.push(ef);let m=p.filter(P=>P.cases.some(U)),k=new Map(m.map(P=>[P,rf(P,t.root)])),x=cf(e,p),v=!n?.script||i.lacksReport,R=!n?.keepsGoing&&i.starts.packages>p.length,A=[...p.flatMap(P=>Os(P,n?.selection,a)),...[...k].flatMap(([P,Z])=>af(P,Z)),...!o&&f.some(w)&&R?[tf]:[],...lf(n,i,f),...s.kind==="select"?_s(s,p,v):[],...x.gaps],
C=p.filter(({info:P})=>P.properties.SuiteSucceeded==="false"),{commands:F,packages:N}=i.starts,b=N>new Set([...a,...p,...d].flatMap(({group:P})=>P??[])).size;return{own:l,cases:f,problems:g,gaps:A,assumptions:x.assumptions,starts:n?.script==="run"&&(!o||b)?F:void 0,harmlessExit:o&&C.length>0&&C.every(({info:P})=>me(P).includes("--fail-on-empty")),statesCause:l.length>0&&d.length===0&&!n?.repeat&&[...k.values()].every(of),seed:(p.find(P=>P.cases.some(w))??p[0])?.info.properties.RandomSeed}}function nf({
reports:e,launch:t,request:n},s){let r=new Set(s.flatMap(l=>l.suites.map(Ce))),o=s.flatMap(l=>l.cases),a=[],i=[];for(let l of[...s,...je(o,e)]){let c=T(l.cases,p=>p.group);for(let p of l.suites){if(l.producer!=="ginkgo"&&!("SuiteSucceeded"in p.properties))continue;let d=Ce(p),u=c.get(d)??[];c.delete(d),!(u.length===0&&a.some(h=>h.group===d)||!s.includes(l)&&r.has(d))&&a.push(Fs({info:p,group:d,cases:u},n,t!==void 0))}for(let p of[...c.values()].flat())i.push(p)}return{suites:a,others:i}}function sf(e,t,n){
if(!t.some(o=>o.cases.some(a=>a.attempts.some(i=>i.race)))&&(n.sawRace||e.some(o=>o.mentionsRace)))return[ms];let r=t.filter(({info:o,cases:a})=>a.some(w)||o.name&&o.properties.SuiteSucceeded==="false");return gs(n,r.length)}function rf({info:e,cases:t},n){let s=t.find(r=>r.file?.endsWith("_test.go"))?.file;return Pe(Ce(e))||(s?Pe(Qu(Zu(n,s))):"")}function of(e){let t=!e.includes("func TestMain(")||e.includes("os.Exit(m.Run())");return Tt(e).length===1&&t}function af({group:e,cases:t},n){let s=t.
filter(o=>w(o)&&!o.hook);return s.length===0||Tt(n).length<2&&!Un(n)?[]:[{group:e,code:"unseen",waitsFor:s,suspected:!0,cause:"a failed spec hides the result of the plain Go tests beside it"}]}function lf(e,t,n){let s=n.filter(w),[r="1"]=t.find(/^Tests failed on attempt #(\d+)/);return s.length===0||Number(r)>(e?.repeat??0)?[]:[{code:"after-tests",cause:"--repeat stops at the first round that fails",waitsFor:s}]}function cf({launch:e,request:t},n){if(t.kind!=="select"||!e?.script||!e.selection?.
focus)return{gaps:[]};let s=new Set(t.known.map(o=>o.group)),r=n.filter(({group:o,cases:a})=>!s.has(o)&&a.some(le));if(e.script==="run"){let o="the script stopped at an earlier command";return{gaps:r.map(({group:a,cases:i})=>({group:a,code:"stopped",cause:o,tests:i.filter(le)}))}}return{gaps:[],assumptions:r.map(({info:o})=>({code:"suite-only-in-rerun",subject:Ce(o)}))}}var La={name:"ginkgo",isolatesGroups:!0,oldest:"2.1.4",language:"go",dialects:[Xi],catching:{programs:{ginkgo:["*"],go:["run *ginkgo*","tool *ginkgo*"]}},bareCommand:()=>["ginkgo"],async parse(e,t){let n=await Vn(e,t);return n?.major===2?Cs(n,e,t,df(n,t)):void 0}};function df(e,t){let n;return{spelling:{keepGoing:"keep-going",dryRun:"dry-run",failFast:"fail-fast"},flagsEach:ys,pattern:fn,reproducing:fs,async reporting(s,r,o){return n??=e.script===void 0?[]:await ff(t),uf(s,r,{dir:o,context:t,absolute:mf(
n)})},read:async s=>({...await _a(s,t),version:n?.at(-1)})}}function uf(e,t,{dir:n,context:s,absolute:r}){let{form:o,script:a,dirs:i}=e,{cwd:l,env:c,hasReports:p}=s,d=t.kind==="select"&&t.known.some(F=>F.selector?.coverage),u=o==="cli"&&(a===void 0?!G(e.flags,...Ps):d),f=!u&&(o==="binary"||i?.length===1||o==="cli"&&r),h=$a(l,$(e.flags,"output-dir","outputdir")??""),y=i?.length?i:[h],g=u&&a?[]:[h,l,...c.ARTIFACTS?[$a(l,c.ARTIFACTS)]:[]],S=u?[`output-dir=${n}`]:[],m=(F,N,b)=>{let P=b||pf(f?n:"",Mt(
F));return b||S.push(`${N}=${P}`),{format:F,name:P,ours:!b,bases:y,roots:g}},[k,x]=[fe(e,"json-report"),fe(e,"junit-report","reportFile")],R=[m("xml","junit-report",a!==void 0&&k!==void 0&&!p?void 0:x),m("json","json-report",k)],C=[$(e.passed,"coverprofile","test.coverprofile")??fe(e,"coverprofile"),fe(e,"gojson-report"),fe(e,"teamcity-report")];return{flags:S,files:[...R,...C.flatMap(F=>F?{name:F,bases:[...y,l]}:[])]}}async function ff(e){let{paths:t}=await bt(["**/go.mod","!**/vendor","!**/nod\
e_modules"],e.cwd),{stdout:n}=await e.probe({argv:["ginkgo","version"],env:{}});return[...t.map(Cr),/Version (2[\d.]*)/.exec(n)?.[1]].filter(r=>r!==void 0).sort(cn)}function mf([e]){return process.platform!=="win32"&&e!==void 0&&cn(e,"2.9.5")>0}import{dirname as gf,join as hf}from"node:path";var yf=/^[^/"\n]*\bF(It|Specify|Describe|DescribeTable|Context|When|Entry|Measure)\(/m,Sf={code:"fail-fast",cause:"without -keepGoing, Ginkgo stops at the first suite that fails",suspected:!0},Ia={name:"ginkgo-v1",isolatesGroups:!0,oldest:"1.16.5",dialects:[Yn],bareCommand:()=>["ginkgo"],async parse(e,t){let n=await Vn(e,t);return n?.major===1?Cs(n,e,t,kf(n,t)):void 0}};function Ga(e){return`^${be(`${e.classname} [Top Level] ${e.name}`).replaceAll("\uFFFD",".")}(?: (?:/|\\w:/).*\\.go)?$`}function kf(e,t){
let{hasReports:n,cwd:s}=t,r=e.script!==void 0,o=H(e.flags,"failFast")||H(e.passed,"ginkgo.failFast");return{spelling:{keepGoing:"keepGoing",dryRun:"dryRun",failFast:"failFast"},flagsEach:1,pattern:Ga,reproducing:Ga,async reporting(a,{kind:i}){let{parallel:l}=Kn(a),c=fe(a,"reportFile"),p=l&&!n&&!r;if(p&&c)throw new On(Hr);let d=r?i==="select"&&!l&&!c:fe(e,"reportFile");if(n&&!d)return{flags:[],files:[]};let u=r||!c,f=u?Mt("xml"):c,h={format:"xml",name:f,ours:u,bases:f.startsWith("/")?["/"]:[],roots:[
s]};return p?{flags:[],perProcess:[`--ginkgo.reportFile=${ls}-${f}`],files:[h]}:{flags:u?[`reportFile=${f}`]:[],files:[h]}},read:a=>xf(a,t,r?void 0:o&&!a.launch?.selection)}}async function xf(e,t,n){let{launch:s,exit:r}=e,o=await Ss(e,t),{cases:a,problems:i}=ne(o,e),l=ks(e),c=a.filter(w),p=[...i,...wf(l,a)];if(c.length>0||r&&!D(r)){let f=l.find(/^Failed to compile ([^:]+):/),h=[...o,...e.reports].filter(g=>g.cases.some(w)).length,y=c.some(g=>g.attempts.some(({race:S})=>S));f.length>0?p.push(Wr(f)):
l.sawRace&&!y?p.push(ms):p.push(...gs(l,h)),a.some(le)&&p.push(...vf(c))}let d=Ts(s?.selection),u=E(c.map(f=>f.group)).flatMap(f=>{let h=c.filter(y=>y.group===f&&y.name==="BeforeSuite");return h.length>0?[{group:f,code:"set-up",cause:"BeforeSuite failed",waitsFor:h}]:n===!1||!a.some(y=>y.group===f&&le(y)&&d(y))?[]:n?[{group:f,code:"fail-fast",cause:"-failFast stopped the run"}]:[{group:f,code:"fail-fast",cause:"-failFast may have stopped the run",suspected:!0}]});return{own:o,cases:e.request.kind===
"list"?a.map(bf):a,problems:p,gaps:!s&&c.length>0?[...u,Sf]:u,seed:/^(?:Random Seed: |\[)(\d+)\b/m.exec(e.console)?.[1],starts:s?.script&&l.starts.commands}}function bf(e){return ye(e)?{...e,attempts:[{status:"skipped",seconds:0,message:"dry run",due:!0}]}:e}function wf(e,t){let n="Ginkgo";if(e.find(/^Received interrupt/).length>0)return[{kind:"incomplete-run",code:"cut-short",subject:n}];let s=Ge(e.find(/^Ran (\d+) of/).map(Number)),r=Ge(t.map(o=>o.attempts.filter(({status:a})=>a!=="skipped").length));
return s<=r||t.length===0||t.some(o=>o.hook)?[]:[{kind:"incomplete-run",code:"counts-differ",subject:n,of:"tests",counted:s,reported:r}]}function vf(e){let t=e.flatMap(n=>/^(.+\.go):\d+$/m.exec(n.attempts.at(-1)?.detail??"")?.[1]??[]);return E(t.map(gf)).flatMap(n=>ln(n).filter(s=>yf.test(W(hf(n,s))??"")).map(s=>({kind:"incomplete-run",code:"focus",subject:`${s} in ${n}`})))}import{join as km,resolve as xm}from"node:path";import{mkdir as Vf}from"node:fs/promises";import{join as Kf,resolve as Ya}from"node:path";import{basename as ja,join as Rf}from"node:path";var Tf=/^[ \t]*(\S+\.go:\d+): (.*)/gm,Ef=/\b(?:(\w+)\.)?(\w+)\((?=([^()]{0,200}))/g,Da=/^([Ll]ogf?|(Debug|Info|Warn|Print)(f|w|ln|S|Context)?)$/,Pf=/(?<!\bfmt\.)\bErrorf?\((?!\))|\b(Fatal|Fail(?!ed)|Expect|Eventually|Consistently|Assert|Require|NoErr|Equal)\w*\(|\b(assert|require)\./,Cf=/\b(t|tb|b|T) ?(,|$)/,Of=/^(\S+: )?"msg"=".{0,500}" "error"=/,$s=class{constructor(t,n){this.home=t;this.listFolders=n}home;listFolders;#e=yt(t=>Pe(t,".go").split(/^func (?:\([^)\n]{0,200}\) ?)?/m).slice(1));#t;async onlyLogs(t){
if(Se.test(t)||de(t)||/^\[…\]$|Error Trace:/m.test(t))return!1;let n=[...t.matchAll(Tf)].filter(([,,s=""])=>!Of.test(s));return n.length>0&&(this.#t??=this.home?await this.listFolders():[]),E(n.map(([,s=""])=>ja(s))).every(s=>this.#s(s))}#s(t){let[n="",s]=t.split(":"),r=n.endsWith("_test.go")?[]:this.#t??[],o=!1;for(let a of E([this.home,...r]).filter(Boolean)){let i=W(Rf(a,n))??"",l=this.#n(i.split(`
`)[Number(s)-1]??"",a,new Set);if(l==="may-fail"&&(a===this.home||i.includes('"testing"')))return!1;o||=l==="logs"}return o}#n(t,n,s){if(Pf.test(t))return"may-fail";let r=!1;for(let[,o,a="",i=""]of t.matchAll(Ef)){let l=Cf.test(i),c=l?this.#t?.findLast(u=>ja(u)===o):void 0,p=Da.test(a)&&!c?[this.home]:E([c??n,this.home]),d=Da.test(a);r||=d;for(let u of p)for(let f of this.#r(a,u)){d=!0;let h=s.has(f)?void 0:this.#n(f,u,s.add(f));if(h==="may-fail")return h;r||=h==="logs"}if(l&&!d)return"may-fail"}
return r?"logs":void 0}#r(t,n){return this.#e(n).filter(s=>s.startsWith(`${t}(`)||s.startsWith(`${t}[`)).map(s=>s.slice(s.indexOf("{")).split(/^\}/m,1)[0]??"")}};import{join as Ff,resolve as Af}from"node:path";var Nf=16*1024,_f=1500;function Ma(e,t){let{cwd:n,root:s,retried:r,benchmarks:o}=t,a=new xt(n,s),i=new Map(e.toReversed().map(c=>[c.path,c])),l=e.flatMap((c,p)=>{if(c.buildError!==void 0)return[$f(c.path,c.buildError)];let d=r?i.get(c.path):void 0,u=d&&d!==c?Lf(d):new Set,f=c.tests.filter(({status:h,name:y})=>h?h!=="passed"||!u.has(y):o.has(`${c.path} ${y}`));return Gf({...c,tests:f},t,a,`${r?0:p} ${c.path}`)});return qe(l,{runner:"go",cwd:n,root:s,outputFile:Ff(t.dir,"output"),describe:c=>c})}function $f(e,t){
let n=kt(I(t).trim(),_f)||void 0;return{event:"problem",kind:"build-error",code:"not-built",subject:e,quote:n}}function Lf(e){let t=Ls(e);return new Set(e.tests.filter(n=>t.has(n.name)&&!n.quiet).map(n=>n.name))}function Gf(e,{count:t=1,cpus:n=1,root:s},r,o){let{path:a,suite:i=a}=e,l=Ls(e);return[...T(e.tests,p=>p.name)].flatMap(([p,d])=>{let u=Math.ceil(d.length/(t*n)),f=y=>`${p} ${Math.floor(y/(t*u))} ${y%u}`;return d.map((y,g)=>({copy:y,key:`${o} ${f(g)}`})).sort((y,g)=>+(y.copy.status==="fai\
led")-+(g.copy.status==="failed"))}).flatMap(({copy:p,key:d})=>{let{name:u,parents:f,status:h,quiet:y,ranSuite:g}=p,{file:S,line:m,...k}=If(p,e,l.has(u)),x={suite:i,classname:a,name:u,group:a,...f.length>0&&{containers:f},...u==="TestMain"&&{hook:!0},...S&&{file:Af(s,os(S,a,r)),line:m},...h==="failed"&&l.has(Q(u))&&{cause:`${a}::${Q(u)}`},...g&&{selector:{suite:h!=="failed"||y?"quiet":"complaining"}}};return[{event:"test",key:d,test:x},{...k,event:"ended",key:d}]})}function Ls({tests:e}){return new Set(
e.flatMap(t=>t.status==="failed"?t.parents:[]))}function If(e,{cut:t},n){let{status:s="passed",seconds:r,startedAt:o,output:a}=e,i={status:s,seconds:r,startedAt:o};if(e.victim)return{...i,deliberate:!1,message:`It did not finish, because ${t?.cause}.`};if(s==="passed")return{...i,output:ae(e)?void 0:a};let l=V(I(a),Nf),c=s==="failed"&&de(a)||void 0;if(e.hang){let{attempt:f,at:h}=e.hang;return{...f,...h,output:a,race:c,detail:[f.detail,Ft(l)].filter(Boolean).join(`

`)}}let{message:p,file:d,line:u}=Ot(l,c);return s==="skipped"?{...i,message:Ft(l)?p:"Skipped"}:{...i,output:a,detail:l,race:c,file:d,line:u,message:p||"Failed",...n&&e.quiet&&rs}}function Ba({tests:e,groups:t,except:n,known:s}){let r=({group:c=""})=>c,[o,a,i]=[T(e,r),T(n,r),T(s,r)],l=new Set(t==="all"?i.keys():t);return E([...o.keys(),...l]).map(c=>{let p=d=>d.get(c)??[];return[c,{tests:p(o),groups:l.has(c)?[c]:[],except:p(a),known:p(i)}]})}function js({tests:e,groups:t,except:n,known:s},r){let o=t.length===0?E(e.map(m=>Q(m.name))):void 0,[a,i]=[Ua(e),Ua(n)],l=({group:m=""})=>t==="all"||t.includes(m),c=m=>l(m)||a(m),p=new Set(n.map(Gs)),d=[...e.filter(m=>!p.has(Gs(m))),...s.
filter(m=>c(m)&&!i(m))],u=new Set([...d.map(({name:m})=>m),...[...d,...e].flatMap(({name:m})=>Oe(m))]),f=T(s,m=>m.name),h=m=>(r?.get(m)??0)>(f.get(m)?.length??0),y=[...n,...s.filter(m=>!c(m)&&X(m))],g=o&&new Set(o),S=new Set([...n.filter(gn),...y.filter(m=>!h(Q(m.name)))].filter(({name:m,hook:k})=>!k&&!u.has(m)&&(g?.has(Q(m))??!0)).map(m=>m.name));return{run:o,skip:[...S].filter(m=>!Oe(m).some(k=>S.has(k)))}}function gn(e){return is(e)&&!ye(e)}var Gs=({group:e,name:t})=>`${e} ${t}`;function Ua(e){
let t=new Set(e.map(Gs));return n=>[...We(n),n.name].some(s=>t.has(Gs({group:n.group,name:s})))}function Ja(e){let[t=[]]=B(e.skip,Is);return e.run?B(e.run,Is).map(n=>({run:n,skip:t})):[{skip:t}]}function Ha({run:e,skip:t},n){let s=e?e.flatMap(a=>jf(a,n.run??"")).join("|"):n.run,o=[...[...T(t,a=>Oe(a).at(-1))].map(([a,i])=>{let l=i.map(c=>be(c.slice(c.lastIndexOf("/")+1)));return`${a===void 0?"":`${Is(a)}/`}^${l.length>1?`(${l.join("|")})`:l[0]}$`}),...n.skip?[n.skip]:[]].join("|");return[...s?[`\
run=${s}`]:[],...o?[`skip=${o}`]:[]]}function Is(e){return e.split("/").map(t=>`^${be(t)}$`).join("/")}function jf(e,t){let n=Kr(t).filter(([s=""])=>vt(s,e)).map(([,...s])=>s);return(n.length>0?n:[[]]).map(s=>[Is(e),...s].join("/"))}function Va({run:e="",skip:t},n){return!(!!t&&Kr(t).some(([r="",o])=>o===void 0&&vt(r,n)))&&Kr(e).some(([r=""])=>vt(r,n))}function Kr(e){return Wa(e,"|").map(t=>Wa(t,"/"))}function Wa(e,t){let n=[""],s=0;for(let[r]of e.matchAll(/\\.|\[(?:\\.|[^\]\\]){0,200}\]|./gs))s+=
+(r==="(")-+(r===")"),r===t&&s===0?n.push(""):n[n.length-1]+=r;return n}var zr=/#\d\d+$/,Df={kind:"incomplete-run",code:"report-replaced",subject:"gotestsum"};function hn(e,t){let n=new Nt(e.choice?.run!==void 0,t);return{...e,stream:n,translate:(s,r)=>n.read(s,r)}}function Ds(e,t){let n=new Nt(e.choice?.run!==void 0),s={path:t,read:n.read.bind(n)};return{...e,env:{...e.env,GOTESTSUM_JSONFILE:t},saved:n,follow:s}}async function Ka(e,t){let{launch:n,request:s,reports:r}=e,{test:o,command:a,context:i}=t,{cwd:l,root:c}=i,p=i.scriptLines!==void 0,d="known"in s?s.known:[],
u=!!n?.saved?.packages.length,f=p&&n?Uf(e,u):void 0,h=u&&(f??0)>1,y=p?void 0:await Me(o,a,i),g=Mf(e,h,d.find(O=>O.suite===Ze)?.group??y?.[0]?.path),S=E([...g.flatMap(O=>O.tests.some(ee=>ee.status==="failed")?O.path:[]),...(g.length>0?[]:r).flatMap(({cases:O})=>O.filter(w).flatMap(ee=>ee.group??[]))]),m=g.some(O=>!O.status),k=p&&e.exit&&(S.length>0||m)?await za(S,t):y,x=new Map(k?.filter(({path:O})=>S.includes(O)).map(({path:O,dir:ee})=>[O,ee])),v=new Set(d.filter(ae).map(({group:O,name:ee})=>`${O}\
 ${ee}`));for(let O of g)await Wf(O,x.get(O.path)??"",t);let R={cwd:l,root:c,retried:u,benchmarks:v},A=n&&g.length>0?[await Ma(g,{...n,...R})]:[],C=n?.choice?.run!==void 0,F=T(g,O=>O.path),N=[],b=[];for(let[O,ee]of T(Bf(r,A,g,d),Ke=>Ke.group??"")){let Ke=F.get(O)??[],te=Ke.at(u?0:-1),sn=Pe(x.get(O)??""),Cn=ji(sn),gt=Jf(ee,{stepwise:Cn,wholePackage:Un(sn)||!!te?.lateCrash}),fp=n?.failFast&&ee.some(u?U:w),mp=(te?te.cut:ia(ee))??(fp?un:void 0),gp=u&&Ke.length>1;for(let hp of gt)N.push(hp);b.push(...aa(
{group:O,cases:gt,cut:mp,byName:C,rerun:gp,stepwise:Cn,benchmarks:!!n?.benchmarks}))}if(m||S.length>0&&n?.failFast){let O=m?_t:un,ee=new Set(g.filter(te=>te.status||te.tests.length>0).map(te=>te.path)),Ke=n?.packages??k?.map(({path:te})=>te);b.push(...Ke?.filter(te=>!ee.has(te)).map(te=>({...O,group:te}))??[O])}S.length>0&&n?.failFast===void 0&&b.push(...la(N,b,C)),b.push(...await Hf(e,N,g,t));let P=[...A,...r].flatMap(O=>O.problems.filter(({kind:ee})=>!(ee==="unreadable-report"&&A[0]&&!O.fromEvents&&
Yr(O)))),Z=g.find(O=>O.status==="failed")??g[0],ot=u?g.length>F.size:r.some(O=>O.producer==="gotestsum");return{own:A,cases:N,gaps:b,problems:h&&N.some(w)?[...P,Df]:P,seed:/^-test\.shuffle (\d+)$/m.exec(Z?.output??"")?.[1],version:y?.[0]?.version,starts:f,retriedAlone:ot}}var Yr=({producer:e})=>e==="go"||e==="gotestsum";async function za(e,{test:t,command:n,context:s}){return Me({...t,packages:e},{...n},s)}function Mf({launch:e,exit:t,hangs:n},s,r=Ze){let o=e?.saved?.packages.length?e.saved:e?.stream;
if(s&&e?.follow){o=new Nt(!1);for(let{text:a}of Uo(e.follow.path))o.read(a)}return(o?.packages??[]).map(a=>(e?.compiled&&t?.kind==="exited"&&(a.status??="failed"),oa(a.path===Ze?{...a,path:r,suite:Ze}:a,n)))}function Uf({launch:e,console:t},n){if(n)return t.match(/^DONE \d+ tests?\b/gm)?.length??0;let s=e?.stream?.packages.map(o=>o.path)??[],r=s.length>0?s:t.match(/(?<=^(?:ok {2}|FAIL)\t)\S+/gm)??[];return Math.max(0,...[...T(r,o=>o).values()].map(o=>o.length))}async function Wf(e,t,n){let s=Ls(
e),r=new $s(t,()=>Ii(n,t));for(let o of e.tests)o.status==="failed"&&(o.ranSuite||s.has(o.name))&&(o.quiet=await r.onlyLogs(o.output))}function Bf(e,t,n,s){let r=({hook:i,classname:l,suite:c,group:p})=>!i&&(l!==p||c!==p&&c!==Ze);if(!t[0]?.cases.length||s.some(r)&&e.some(Yr))return rn([],e);let o=i=>n.some(({path:l,suite:c=l,status:p})=>(i.group==="."||c.endsWith(i.group??""))&&(p!=="passed"||!w(i)||ae(i))),a=e.map(i=>Yr(i)?{cases:i.cases.filter(l=>!o(l))}:i);return rn(t,a)}function Jf(e,{stepwise:t,
wholePackage:n}){let s=new Set(e.filter(({name:r})=>zr.test(r)).map(({name:r})=>r.replace(zr,"")));return e.map(r=>{let[o,...a]=[...We(r),r.name].map(l=>l.replace(zr,"")),i=t&&a.length>0?o:a.find(l=>s.has(l));return{...r,...i&&{sequence:i},...n&&U(r)&&{retryScope:"group"}}})}async function Hf(e,t,n,s){let{launch:r,request:o,reports:a}=e;if(o.kind!=="select"||!r?.choice)return[];let{run:i,skip:l}=r.choice,c=(m="")=>r.packages?.includes(m)??!0,p=o.tests.filter(({group:m,name:k})=>c(m)&&(i?.includes(
Q(k))??!0)),d=o.groups==="all"?[]:o.groups.filter(c),u=n.map(({path:m})=>m),f=a.flatMap(m=>m.suites.map(({name:k})=>k)),h=new Set([...u,...f,...t.flatMap(({group:m})=>m??[])]),y=ca(p,d,t,h),g=o.except.filter(m=>gn(m)&&l.includes(m.name)).map(m=>Q(m.name));if(i||s.context.scriptLines===void 0||g.length===0)return y;let S="behind a script, -skip cannot tell it from the failed test of that name in another package";for(let{path:m,dir:k}of await za(u,s)??[]){let x=new Set(o.known.filter(R=>R.group===
m).map(R=>R.name)),v=Tt(Pe(k));for(let R of v.filter(A=>g.includes(A)&&!x.has(A)))y.push({code:"stopped",cause:S,group:m,tests:[At(R,m)]})}return y}var zf=["run","skip","count","shuffle","json","failfast"],qr=[...Mn,"coverprofile","gocoverdir","trace"],Yf=["run","skip","count","bench","json","v","failfast",...qr,...an],qf=/(?<=^|::|[ .])(?:Test|Example|Fuzz)[\p{L}\p{N}_]*/gu;function dt(e){let{test:t,context:n,flags:s}=e,{compiled:r}=t,o=n.scriptLines!==void 0,a={run:$(s,"run"),skip:$(s,"skip")},i=Math.max(1,Number($(s,"count"))||1),l=$(s,"shuffle"),c=!!$(s,"bench"),p={compiled:r,count:i,cpus:$(s,"cpu")?.split(",").length},d=r||o||t.packages.
some(x=>x.endsWith(".go")),u=x=>r?`-test.${x}`:`-${x}`,f=x=>x?[`shuffle=${x==="random"?"on":x}`]:[];function h({choice:x,packages:v,seed:R},A,C){let F=H({...s,items:s.items.filter(b=>!t.flags.items.includes(b))},"failfast");return[...[...[`count=${i}`,...F?["failfast=false"]:[],...C,...f(R)],...Ha(x,a)].map(u),...!d&&v||t.packages,...z(A,...zf)]}function y(x,v){let R=[...qr,...x.benchmarks?[]:["bench"],...x.inFull?[]:an];return h(x,ie(t.flags,...R),[...x.inFull&&!r&&$(t.flags,"coverprofile")?["c\
over"]:[],...o&&v?[`outputdir=${v}`]:[]])}async function g(x,v){let R=x.kind==="whole",A=(C,F,N)=>{let b=!F.run&&C.except.every(U),P=R||x.afterTests||b||C.tests.some(ae);return{choice:F,packages:N?[N]:void 0,seed:x.seed,inFull:R||b,benchmarks:c&&P}};if(R){let C=js(v),F=v.except.every(({name:N})=>C.skip.includes(N)||C.skip.includes(Q(N)));if(d||F)return[A(v,C)]}else if(d||v.groups==="all"||v.tests.some(({group:C})=>C===void 0)){let C=!r&&v.groups.length>0;return[A(v,js(v,C?await Pr(n.cwd):void 0))]}
return Qf(Ba(v).map(([C,F])=>A(F,js(F),C)))}async function S(x,v){if(x.kind==="list")return[];if(x.kind==="first"){let N=o?void 0:H(s,"failfast"),b=x.seed??(l==="on"&&!d?String(Date.now()):void 0);return[{...p,benchmarks:c,failFast:N,dir:v,seed:b,args:f(b).map(u)}]}let R=x.kind==="whole"?{...x,tests:[],groups:"all"}:x,C=(await g(x,R)).flatMap(N=>Ja(N.choice).map(b=>({...N,choice:b}))),F=x.kind==="whole"&&C.length===1;return Promise.all(C.map(async(N,b)=>{let P=Kf(v,`${b+1}`);await Vf(P);let Z=F?
h(N,t.flags,[]):y(N,P);return{...p,...N,writesFiles:F,failFast:o?void 0:!1,dir:P,args:Z}}))}let m=Ya(n.cwd,Xf(t),$(s,"outputdir")??"."),k=oe(s,...qr.filter(x=>x.endsWith("profile")),"trace");return{plan:S,async read(x){return x.launch&&await x.collect(k.map(v=>Ya(m,v))),Ka(x,e)},conditions:[...t.head,...z(t.flags,...Yf)],finishesWhileRetrying:!0,reproduce(x,{seed:v}){let R={run:x.hook?void 0:[Q(x.name)],skip:[]},A=x.group?[x.group]:void 0;return[...t.head,...y({choice:R,packages:A,seed:v,benchmarks:ae(
x),inFull:!1})]},order:{seed:l==="on"?"random":/^\d+$/.test(l??"")?l:void 0,seedFlag:u("shuffle=N"),parallel:!1,subtests:!0,byName:x=>E(x.flatMap(v=>v.match(qf)??[])).filter(v=>!n.caught||Va(a,v)).map(v=>At(v)),declared:async()=>[...(await Pr(n.cwd)).keys()]}}}function ut(e,t){return{...e,plan:async(n,s)=>(await e.plan(n,s)).map(r=>t(r))}}function tt(e,{args:t,choice:n,seed:s},...r){let o=n?[]:[...e.packages,...z(e.flags,"json",...s?["shuffle"]:[])];return[...e.head,...r,...t,...o]}function Xf({
head:e,compiled:t}){return!t&&e.length>2&&e.at(-2)?.replace(/^-C=/,"")||"."}function Qf(e){return[...T(e,({packages:t,...n})=>JSON.stringify(n)).values()].flatMap(t=>B(t,({packages:n})=>String(n))).flatMap(t=>t[0]?{...t[0],packages:t.flatMap(({packages:n=[]})=>n)}:[])}var Zf=/^=== (RUN|PAUSE|CONT|NAME) /,em=/^--- (PASS|FAIL|SKIP): (\S+) \(/,tm=/^ {4}\S+\.go:\d+: /,Ut=class{constructor(t){this.options=t}options;#e=[];#t=new Map;print(t,n){if(t.ImportPath!==void 0)return t.Output?.replace(/\n$/,"");let s=this.#t.get(t.Package);return s||(s={text:"",partial:"",held:new Map,inLog:!1,failed:!1,over:!1},this.#t.set(t.Package,s),this.#e.push(s)),t.Output!==void 0?this.#n(s,t.Output,n):t.Action==="fail"&&(s.failed=!0),!n&&/^(pass|fail|skip)$/.test(t.Action)&&(this.#s(
s)||(s.text=Gr(s.text)),s.over=!0,this.#t.delete(t.Package)),this.#r()}#s(t){return this.options.verbose||this.options.live||t.failed}#n(t,n,s){let{verbose:r}=this.options,{held:o}=t,a=(c,p)=>{c===void 0?t.text+=p:o.set(c,(o.get(c)??"")+p)},[,i,l]=em.exec(n)??[];if(s&&l===s.name){let c=n+(o.get(l)??""),p=s.parents.at(-1);o.delete(l),(r||i==="FAIL")&&a(p,p?c.replace(/^(?=.)/gm,"    "):c)}else if(!n.endsWith(`
`))t.partial+=n;else if(r||!Zf.test(n)){let c=t.partial+n;t.partial="",t.inLog=!r&&(tm.test(c)||t.inLog&&c.startsWith("        ")),!s&&c.startsWith("FAIL	")&&(t.text+=[...o.values()].join("")),a(t.inLog&&!s?.status?s?.name:void 0,c)}}#r(){let t="";for(let[n]=this.#e;n&&(n.over||this.#s(n))&&(t+=n.text,n.text="",!!n.over);[n]=this.#e)this.#e.shift();return t===""?void 0:t.slice(0,-1)}};var nm="-test.v=test2json",sm="",rm=/^(?:=== (RUN|PAUSE|CONT|NAME) +(\S*)|--- (PASS|FAIL|SKIP): (\S+)(?: \(([\d.]+)s\))?)/;function Xr(e){let{program:t,args:n}=_n(e);if(t!=="test2json")return;let{rest:s}=M(n,{style:"go",takesValue:o=>o==="p",stopAtPositional:!0}),r=s.length>0?Rr(e.slice(0,e.length-s.length+1),s.slice(1)):void 0;return r&&H(r.flags,"v")?r:void 0}async function qa(e,t){let n=Xr(e.argv);if(n){let d=dt(await De(n,e,t));return ut(d,u=>hn({...u,args:tt(n,u)}))}let[s="",...r]=e.argv,o=Rr(
[s],r),a=/\.test(\.exe)?$/.test(s)||r.some(d=>/^--?test\./.test(d))||t.named==="go";if(!o||!a||!await et(e,t,/testing\.MainStart/)||!await et(e,t,/test2json/))return;let l=(await et(e,t,/path\t(\S{1,500})\.test\n/))?.[1]??Nn(s).replace(/\.test$/,""),c={...o,flags:ie(o.flags,"v")},p=ut(dt(await De(c,e,t)),d=>{let u=new Ut({verbose:H(o.flags,"v"),live:!0}),f=hn({...d,args:tt(c,d,nm)},u);return{...f,translate:om(f.stream,l)}});return{...p,read(d){for(let u of im(d))d.launch?.stream?.add({...u,Package:l});
return p.read(d)}}}function om(e,t){let n;return(s,r)=>{let o=c=>{let p=e.add({Time:new Date().toISOString(),Package:t,Test:n,...c},r);return p===void 0?[]:[p]},[a="",i]=s.split(sm,2),l=a||i===void 0?o({Action:"output",Output:`${a}
`}):[];if(i!==void 0){let[c,p,d,u,f,h]=rm.exec(i)??[];(c||/^(PASS|FAIL)$/.test(i))&&(n=d||f),p&&p!=="NAME"&&o({Action:p.toLowerCase()}),p!=="NAME"&&l.push(...o({Action:"output",Output:`${i}
`})),u&&l.push(...o({Action:u.toLowerCase(),Elapsed:Number(h??0)}))}return l.length>0?l.join(`
`):void 0}}function im({launch:e,exit:t,console:n}){let s=e?.stream?.packages.at(-1),r=[];n.includes(`${Fe}
`)&&r.push({Action:"output",Output:`${Fe}
`});let o=s?.afterTests===void 0?n:n.split(/^\W?(?:PASS|FAIL)$/m).at(-1)??"",a=o.search(Se);if(a>=0&&t&&!D(t)){let i=s?.afterTests===void 0?s?.tests.findLast(l=>l.parents.length===0):void 0;r.push({Action:"output",Test:i?.status==="passed"?void 0:i?.name,Output:o.slice(a)})}return t?.kind==="exited"&&r.push({Action:D(t)?"pass":"fail",Time:new Date().toISOString()}),r}var am=/^((Test|Benchmark|Example|Fuzz)\S*|\[(build|setup) failed\])$/,lm=/^FAIL\s.*\[(build|setup) failed\]/m,Xa=/^(Failed|Skipped|No test result found|Runtime error|)$/,Qa={runners:["go"],wrote:({name:e,attributes:t,properties:n,cases:s})=>"go.version"in n||"id"in t&&s.length>0&&s.every(r=>r.attributes.classname===e&&am.test(r.attributes.name??"")),read:(e,t)=>el(e,t,!1)},Za={runners:["gotestsum"],wrote:({attributes:e,properties:t})=>"go.version"in t&&!("id"in e)&&"timestamp"in e,read:(e,t)=>el(
e,t,!0)};function el(e,t,n){let s=t.drafts(e).filter(i=>{i.group=i.classname.length>e.name.length?i.classname:e.name;let l=K(i),c=i.name==="TestMain"||i.name==="Failure"&&l!==void 0,p=/\[(build|setup) failed\]$/.test(i.name)||c&&lm.test(J(i));if(l&&(p||l.message==="Build error"))return t.notLoaded(i.group,i),!1;c&&(i.hook=!0),re(i);for(let d of i.attempts)d.status!=="passed"&&cm(d,i,t);return!0}),r=new Set(s.flatMap(i=>Oe(i.name))),{runner:o}=t,a=Pt(s,i=>{let l=ct(i);if(o==="go")return l.sort((d,u)=>+(d.
status==="failed")-+(u.status==="failed"));if(o==="gotestsum"||!i.some(w))return l;let c=i[0]?.name??"",p=i.filter(d=>q(d)==="passed").length;return p===0||n&&(p===1||c.includes("/")||r.has(c))?l:void 0});return pm(a),Ct(a,t,"If these are repeats from `-count`, set `runner: go`."),a}function cm(e,t,n){let s=e.message.startsWith("=== RUN"),r=e.detail??(s?e.message:""),{message:o,file:a,line:i}=Ot(r,e.race);(s||Xa.test(e.message))&&(e.message=o||(s?"":e.message)),e.status==="failed"&&a&&Object.assign(
t,{file:os(a,t.group,n.sources),line:i})}function pm(e){let t=e.filter(K);if(t.length===0)return;let n=new Set(e.map(o=>o.name)),s=new Set(t.map(o=>o.name));for(let o of e){let a=K(o)?s:n,i=Oe(o.name).filter((l,c)=>c===0||a.has(l)||!n.has(l));i.length>0&&(o.containers=i)}let r=new Set(t.flatMap(o=>o.containers??[]));for(let o of t)if(r.has(Q(o.name))&&(o.cause=`${o.group}::${Q(o.name)}`),!!r.has(o.name))for(let a of o.attempts){let i=Xa.test(a.message)&&Ft(a.detail??"")==="";a.status==="failed"&&
i&&!a.race&&Object.assign(a,rs)}}import{readdir as dm,stat as um}from"node:fs/promises";import{join as Qr,resolve as fm}from"node:path";var tl=["json","junit"];async function Ms(e){let{test:t,command:n,context:s,goFlags:r}=e,o=dt(e),a=(await Me(t,n,s)??[]).filter(u=>lt(u,2));if(a.length===0)return o;let i=Et(he(t.flags).filter(u=>u!=="--")),l=(u,{choice:f,writesFiles:h=!f})=>h?$(i,`ginkgo.${u}`):void 0,c=u=>`suite-${a.indexOf(u)}-`;async function p(u,f){let h=Bn.filter(m=>G(i,`ginkgo.${m}`)&&!l(m,u)),y=a.map(m=>{let k=tl.filter(R=>!l(`${R}-report`,u)).map(R=>`${R}-report=${Qr(u.dir,`${c(m)}${ls}.${R}`)}`),v=[...h.map(R=>`${R}=`),
...rl(f,m.path).flags,...k].map(R=>`--ginkgo.${R}`);return{...m,added:Hn(i)?{after:v}:{before:v}}}),g=await Mr(y,[r,...n.argv],u.dir),S=await cs(u.dir,{...s.env,...n.env});return{...u,...S,args:[...g,...u.args]}}async function d(u,f){let{request:h,launch:y}=f;if(!y)return[];let[g,S]=await Promise.all(tl.map(k=>{let x=l(`${k}-report`,y);return x?f.collect([fm(u.dir,x)]):mm(y.dir,c(u),`.${k}`)}));return(await Br({json:g,xml:S,output:Qr(y.dir,`${c(u)}output`)},f,s)).flatMap(k=>k.suites.slice(0,1).map(
x=>{let v=k.cases.map(A=>({...A,group:u.path})),R=Fs({info:x,group:u.path,cases:v},h,!0);return{report:k,outcome:R,problems:Ns(k.problems,[R],h)}}))}return{...o,async plan(u,f){return Promise.all((await o.plan(nl(u),f)).map(h=>p(h,u)))},async read(u){let f=await Promise.all(a.map(m=>d(m,u))),h=new Set(f.flat().map(({outcome:m})=>Ce(m.info))),y=({suites:m})=>m.length>0&&m.every(k=>h.has(Ce(k))),g=u.reports.filter(m=>!y(m)),S=await o.read({...u,request:nl(u.request),reports:g});return a.reduce((m,{
path:k},x)=>gm(m,k,f[x]??[],u.request),S)},order:o.order&&{...o.order,byName(u){let f=o.order?.byName?.(u)??[],h=a.map(({path:y})=>({...At("TestMain",y),hook:!0}));return f.length>0?f:h}},reproduce(u,f){let h=o.reproduce?.(sl(u),f)??[],y=u.selector?.suiteSeed,g=[...y?[`seed=${y}`]:[],...u.hook?[]:[`focus=${fs(u)}`]];return u.outer?[...h,...g.map(S=>`-ginkgo.${S}`)]:h}}}async function mm(e,t,n){let s=(await dm(e)).filter(o=>o.startsWith(t)&&o.endsWith(n));return(await Promise.all(s.map(o=>Qr(e,o)).
map(async o=>({path:o,...await um(o)})))).sort((o,a)=>o.mtimeMs-a.mtimeMs).map(({path:o})=>({path:o,copy:o}))}function sl(e){let{outer:t,group:n,selector:s}=e;return t?{...t,group:n,selector:s,attempts:[{status:"skipped",seconds:0,message:""}]}:e}function nl(e){if(!("known"in e))return e;let t=o=>{let a=new Map(o.flatMap(i=>i.outer?sl(i):[]).map(i=>[L(i),i]));return[...o.filter(i=>!i.outer&&!a.has(L(i))),...a.values()]},n=t(e.known),s=o=>o.selector?.suite!==void 0,r=e.except.filter(o=>!o.outer&&
(!s(o)||gn(o)));return{...e,known:n,except:r,...e.kind==="select"&&{tests:t(e.tests)}}}function rl(e,t){if(!("known"in e))return{flags:[]};let n=f=>f.filter(h=>h.outer&&h.group===t),[s,r]=[n(e.known),n(e.except)],o=f=>Es(f,s,{pattern:fn,flagsEach:ys}),a=o(ws(e.kind==="whole"?r:Rs(r),s)),i=f=>f.id===s[0]?.outer?.id,l=e.kind==="select"&&s.length>0&&!e.tests.some(i)?o(bs({...ol(e,t),tests:n(e.tests),known:s},!!vs(s))):a,[{selection:c,flags:p=[]}={}]=l.length>1?a:l,d=s.find(f=>f.selector?.suiteSeed)?.
selector?.suiteSeed,u=s.some(f=>f.selector?.nonEmpty)?["fail-on-empty=false"]:[];return{selection:c,flags:["fail-fast=false",...u,...d?[`seed=${d}`]:[],...p]}}function ol(e,t){return{...e,groups:e.groups==="all"||e.groups.includes(t)?[t]:[]}}function gm(e,t,n,s){let r=e.cases.find(b=>b.group===t&&b.selector?.suite),o=n.at(-1);if(!r||!o)return e;let{id:a,suite:i,classname:l,name:c,attempts:p,retryScope:d}=r,u=o.outcome.info.properties.RandomSeed,f=b=>({...b,outer:{id:a,suite:i,classname:l,name:c},
selector:{...b.selector,suiteSeed:u},...d&&{retryScope:d}}),h=n.reduce((b,{outcome:P})=>hm(b,P.cases),[]).map(f),y=b=>b!==void 0&&(b.outcome.cases.some(w)||b.problems.length>0),g=p.every(({status:b,race:P},Z)=>b!=="failed"||r.selector?.suite==="quiet"&&!P&&y(n[Z])),S="known"in s?s.known:[],m=[...S,...s.kind==="select"?s.tests:[]],k=!g||p.length!==n.length||m.some(b=>!b.outer&&b.name===c&&(b.group??t)===t),x=b=>b.status==="failed"?{...b,echo:!0,message:"A spec failed."}:b,v=g&&p.length===n.length?
{...r,attempts:p.map(x)}:r,R=b=>g&&b.waitsFor?.includes(r)?{...b,waitsFor:[...b.waitsFor.filter(P=>P!==r),...h.filter(w)]}:b,A=S.filter(b=>b.outer),C={...o.outcome,cases:o.outcome.cases.map(f)},F=s.kind==="select"&&{...ol(s,t),known:A},N=F?_s(F,[C],!1):[];return{...e,own:[...e.own??[],...n.map(({report:b})=>b)],cases:[...e.cases.filter(b=>b!==r),...k?[v]:[],...h],problems:[...e.problems,...E(n.flatMap(({problems:b})=>b))],gaps:[...e.gaps.map(R),...Os(C,rl(s,t).selection,A),...N]}}function hm(e,t){
let n=T(t,L);return[...e.map(r=>{let o=n.get(L(r))?.shift(),a=r.attempts.filter(({status:i})=>i!=="skipped");return o?{...r,attempts:[...a,...o.attempts]}:r}),...[...n.values()].flat()]}import{join as ym}from"node:path";var yn={name:"go",isolatesGroups:!0,oldest:"1.20",language:"go",dialects:[Qa],catching:{programs:{go:["test *","-C* test *","tool test2json *"]}},bareCommand:()=>["go","test"],async parse(e,t){let n=at(e.argv);if(!n)return qa(e,t);let s=await De(n,e,t),{flags:r,goFlags:o}=s,a=t.scriptLines!==void 0,i=n.packages.length===0&&!a||G(r,"bench"),l=Sm(t);return ut(a?dt(s):await Ms(s),c=>{let p=a?Ds(c,ym(c.dir,"events.json")):c;if(l==="gotestsum-flags")return{...p,args:n.head,env:{...p.env,GOFLAGS:[o,...p.
args].join(" ").trim()}};if(l)return{...p,args:tt(n,p,...l==="converter"?["-v"]:[])};let d=H(r,"json")?void 0:new Ut({verbose:H(r,"v"),live:i});return hn({...p,args:tt(n,p,"-json")},d)})}};function Sm({scriptLines:e,hasReports:t}){return e===void 0?void 0:e.split(`
`).map(s=>s.split("gotestsum")[1]?.split(" -- ")[0]??"").some(s=>/\$\{?@/.test(s))?"gotestsum-flags":e.includes("gotestsum")?"gotestsum":e.includes("junit-report")||t&&!/\bgo test\b/.test(e)?"converter":void 0}var bm=/^(f|format(-icons)?|hide-summary|jsonfile.*|junitfile(-project-name|-test.*)?|max-fails|packages|post-run-command|rerun-fails-(max-failures|report))$/,wm=/^(jsonfile|junitfile|rerun-fails|max-fails|packages|post-run-command)/,vm=/^(rerun-fails|max-fails|packages)/,Rm={GOTESTSUM_JUNITFILE:"",GOTESTSUM_JSONFILE_TIMING_EVENTS:""},Tm=/mod\tgotest\.tools\/gotestsum\tv(\d[\d.]*)\t/,il={name:"gotestsum",isolatesGroups:!0,oldest:"1.8.2",language:"go",dialects:[Za],catching:{programs:{gotestsum:[
"*"],go:["run *gotestsum*","tool *gotestsum*"]}},bareCommand:yn.bareCommand,async parse(e,t){if(t.scriptLines!==void 0)return yn.parse(e,t);let n=se(e.argv,/^gotestsum([-_]v?\d[\w.]*)?$/);if(!n||n.args[0]==="tool")return;let s=M(n.args,{takesValue:f=>bm.test(f),stopAtPositional:!0}),r={...t.env,...e.env},o=s.rest[0]==="--"?s.rest.slice(1):s.rest,a=G(s,"raw-command"),i=a?Em(o):at(["go","test","-json",...o]);if(!i||G(s,"watch","version","help","h"))return;let l=a?i:Pm(i,s,r.TEST_DIRECTORY||(o.length>
0?".":"./...")),c=f=>$(s,f)||r[`GOTESTSUM_${f.toUpperCase()}`],p=ut(await Ms(await De(l,e,t)),f=>{let{choice:h,writesFiles:y=!h}=f,g=y&&c("jsonfile")||km(f.dir,"events.json"),S=Ds(f,xm(t.cwd,g)),m=tt(a?i:{...i,head:[]},S,...a&&!l.compiled?["-json"]:[]),k=y?vm:wm,x=s.items.filter(({name:v=""})=>!h||!k.test(v)).flatMap(v=>v.words);if(h){let v={TEST_DIRECTORY:"",...!y&&Rm};return{...S,env:{...S.env,...v},args:[...n.head,...x,"--",...m]}}return o.length===0&&!G(s,"packages")&&x.push(`--packages=${l.
packages.join(" ")}`),{...S,args:S.args.length===0?e.argv:[...n.head,...x,"--",...m],failFast:S.failFast||Number($(s,"max-fails"))>0}}),d=n.head.length===1?et(e,t,Tm):void 0;return{...p,read:async f=>(await f.collect(["junitfile","jsonfile"].flatMap(h=>c(h)||[])),{...await p.read(f),version:(await d)?.[1]})}}};function Em(e){let t=at(e);return t&&H(t.flags,"json")?t:Xr(e)}function Pm(e,t,n){let s=[...e.packages,...oe(t,"packages").flatMap(r=>r.split(/\s+/))];return{...e,packages:s.length>0?s:[n]}}function Ae(e,t){return e.some(w)?[{code:"fail-fast",cause:t,suspected:!0}]:[]}function ft(e,t){let n=t.exec(e)?.[0];return n?[{kind:"unexplained-exit",code:"coverage-threshold",quote:n}]:[]}function nt(e,t){return e.map((n,s)=>e.slice(0,s+1).join(t))}function ke(e,t=""){return{takesValue:Us(e),takesMany:Us(t)}}var we=class e{constructor(t){this.split=t}split;static of(t,n){return new e(M(t,n))}has(t){let[{items:n},s]=[this.split,Us(t)];return n.some(({name:r,values:o},a)=>s(r)&&(o[0]??n[a+1]?.words[0])!=="false")}without(...t){let n=Us(t.filter(Boolean).join(" "));return new e({...this.split,items:this.split.items.filter(({name:s})=>!n(s))})}withoutFiles(){return new e({items:this.split.items.filter(({name:t})=>t!==void 0),rest:[]})}words(...t){
return he({...this.split,rest:[...t,...this.split.rest]})}conditions(){let{items:t}=this.split;return t.flatMap(({name:n,words:s},r)=>n!==void 0||t[r-1]?.values.length===0?s:[])}};function Us(e){let t=s=>s.replace(/-(\w)/g,(r,o)=>o.toUpperCase()),n=new Set(e.split(/\s+/).map(t));return s=>!!s&&n.has(t(s))}import{isAbsolute as Cm}from"node:path";var Om=/\.([cm]?[jt]sx?|coffee|vue|svelte)$/;function j({selector:e,group:t,file:n}){if(e?.path)return e.path;let s=t!==void 0&&Om.test(t)?t:void 0,r=s&&!Cm(s)?s:n??s;return r===void 0?void 0:Ie(r).replace(/^(\.\.?\/)+/,"")}function Ws(e){let t=E(e.map(j));return t.every(n=>n!==void 0)?t:void 0}function al(e){if(e.kind==="whole")return[Zr(e)];let t=new Set(e.known.filter(l=>l.hook&&w(l)).map(({group:l})=>l)),n={...e,except:e.except.filter(l=>!(w(l)&&t.has(l.group)))};if(n.groups==="all")return[Zr(
n)];let s=new Map(n.known.map(l=>[l.group,l])),r=Ws(n.groups.map(l=>s.get(l)??{group:l,file:l}));if(!r)return[Zr(n)];let[o,a]=[new Set(r),new Set(n.except)],i=n.tests.filter(l=>!o.has(j(l))&&!a.has(l));return[...r.length>0?[{request:n,files:r,except:n.except.filter(l=>o.has(j(l)))}]:[],...i.length>0?[Bs(n,i)]:[]]}function Bs(e,t){return{request:e,files:Ws(t),tests:t,except:[]}}function Zr(e){let t=ll(e.except,e.known),n=e.kind==="select"?e.known.filter(r=>r.selector?.cutShort):[],s=new Set([void 0,
...[...t,...n].map(j)]);return{request:e,files:e.kind==="whole"?Ws(t):void 0,skippedFiles:Ws(e.except.filter(r=>!s.has(j(r)))),except:e.except.filter(r=>s.has(j(r)))}}function ll(e,t){let n=new Set(e);return t.filter(s=>!s.hook&&!n.has(s))}function Ne({tests:e,files:t,request:n}){let s=new Set(t);return e??ll(n.except,n.known).filter(r=>!t||s.has(j(r)))}function Wt(e,t){if(!e.tests)return[e];let n=i=>`${j(i)}\0${t(i)}`,s=new Set(e.tests.map(j)),r=new Set(e.tests.map(t)),o=new Set(e.tests.map(n)),
a=new Set(e.request.known.filter(i=>s.has(j(i))&&r.has(t(i))&&!o.has(n(i))).map(j));return[...T(e.tests,i=>a.has(j(i))?j(i):"").values()].flatMap(i=>B(i,t)).map(i=>Bs(e.request,i))}function Sn(e,t,n){let s=new Set(t.map(o=>n(o).toLowerCase())),r=e.map(n).filter(o=>!s.has(o.toLowerCase()));return r.length>0?`^(?!${Js(r)}$)`:void 0}function Bt(e){return B([e,""],t=>t).length===1}function Je(e){return ce(e).replace(/[\p{Cc}\p{Cs}\u2028\u2029]/gu,Wo)}function ve(e,t=" "){let n=e.selector?.titles;if(n)
return n.map(Je).join(t);let s=o=>o.trim().split(/\s+/).map(Je).join("\\s+");return`\\s*${e.name.split(/ [>›] /).map(s).join(`(?:\\s+[>\u203A]\\s+|\\s*${t}\\s*)`)}\\s*`}function Js(e){return`(?:${E(e).join("|")})`}function mt(e){return`^${Js(e)}$`}import{realpathSync as tg}from"node:fs";import{mkdir as ng,mkdtemp as sg,readFile as rg,writeFile as og}from"node:fs/promises";import{createRequire as ig}from"node:module";import{basename as ag,isAbsolute as lg,join as Vs,resolve as cg}from"node:path";import{isAbsolute as _m,join as $m,relative as Lm}from"node:path";import{existsSync as Fm}from"node:fs";import{delimiter as Am,join as Hs}from"node:path";async function cl(e,t){let n=pe(e[0]);if(!/^(npm|pnpm|yarn)$/.test(n))return;let s=S=>e.findIndex((m,k)=>k>=S&&!Ho(m)),r=s(1),o=/^run(-script)?$/.test(e[r]??""),a=o?s(r+1):r,i=e[a]??"",l=!o&&n!=="yarn"&&/^(t|tst)$/.test(i)?"test":i,c=e.slice(a+1),p=n==="npm"?Jo(c):c.slice(n==="yarn"&&c[0]==="--"?1:0);if(!p||!l||n==="npm"&&!o&&l!=="test")return;let d={name:n,words:e.slice(0,a)},u=ht(W(Hs(t.cwd,"package.json"))??""),f=u?.scripts?.[l];if(!u)return;if(typeof f!="string")return n==="npm"?void 0:{...d,
inner:[l,...p]};let h=/\$\{?(npm_|INIT_CWD)|[$<>]\(|`/.test(f)?void 0:await t.expand(f);if(!h)return;let y=Nm(n,l,u,t),g=n==="npm"&&!c.includes("--");return{...d,inner:[...h.argv,...p],env:h.env,script:y,separator:g}}function Nm(e,t,n,{cwd:s,env:r}){let o=Ln(s),a=d=>o.some(u=>Fm(Hs(u,d))),i=!(e==="yarn"&&a(".yarnrc.yml")),l=d=>i&&n.scripts?.[d]?[[e,"run",d]]:[],c=Object.keys(r).find(d=>d.toUpperCase()==="PATH")??"PATH",p=o.map(d=>Hs(d,"node_modules",".bin"));return{env:{[c]:[...p,r[c]].filter(Boolean).
join(Am),INIT_CWD:s,npm_lifecycle_event:t,npm_package_json:Hs(s,"package.json"),npm_package_name:n.name,npm_package_version:n.version},starter:e==="yarn"&&a(".pnp.cjs")?["yarn"]:[],pre:l(`pre${t}`),post:l(`post${t}`)}}var Gm=8,pl="t temp-dir temp-directory o report-dir reports-dir",eo=new WeakMap;async function ul(e,t,n){eo.has(e)||eo.set(e,Im(e,t));let s=await eo.get(e)??[],[r="",...o]=s.at(-1)?.inner??e.argv,a=n(r,o);if(a===void 0)return;let i=[r,...o.slice(0,a)],l=o.slice(a),c=s.flatMap(f=>f.script??[]),p=c.length>0;if(p&&l.includes("--"))return;let d=s.filter(f=>f.separator).map(()=>"--"),u=s.filter(f=>!f.env);return{program:r,args:l,env:Object.assign({...e.env},...s.map(f=>({...f.script?.env,...f.env}))),
measured:s.some(dl),appendOnly:p,pre:c.flatMap(f=>f.pre),post:c.flatMap(f=>f.post).reverse(),first(f){if(p)return f.length>0?[...e.argv,...d,...f]:[...e.argv];let h=pe(r)==="node"?[...f,...l]:Y(l,f);return[...s.flatMap(y=>y.words),...i,...h]},rerun(f,h,y){let g=u.filter(S=>h!=="off"||S.name!=="c8");return[...c[0]?.starter??[],...jm(g,s,r).flatMap(S=>dl(S)?Dm(S,h,y):S.words),...i,...f]},byHand(f){let h=[e,...s].flatMap(({env:m})=>Object.entries(m??{})),y=h.length>0?["env",...h.map(([m,k])=>`${m}=${k}`)]:
[];if(s.length>0&&fl(r))return[...y,"npx",...i,...f];let g=s.filter(({name:m})=>m==="node").flatMap(m=>["node",...m.words.slice(1)]),S=g.length>0&&_m(r)?Lm(t.cwd,r):r;return[...y,...g,S,...i.slice(1),...f]}}}async function Im(e,t){let n=[];for(;n.length<Gm;){let s=n.at(-1)?.inner??e.argv,r=Bo(s)??await cl(s,{...t,env:{...t.env,...e.env}});if(!r)break;n.push(r)}return n}function dl({name:e}){return e==="c8"||e==="nyc"}function fl(e){return/^@|^[^\\/]+$/.test(e)&&!/^(node|npx|npm|pnpm|yarn|env|xvfb-run)$/.
test(e)}function jm(e,t,n){return e.filter((s,r)=>{let o=t[t.indexOf(s)+1]!==e[r+1];return!(/^(npx|npm|pnpm|yarn)$/.test(s.name)&&o&&!fl(e[r+1]?.words[0]??n))})}function Dm({words:e},t,n){if(t==="checked")return e;let s=[...e.filter(o=>o!=="--"&&o!=="--100"),"--check-coverage=false"];return t==="unchecked"?s:we.of(s,ke(pl)).without(pl).words("--silent=true",`--temp-directory=${$m(n,"nyc")}`)}import{join as zm}from"node:path";var Re=/\.[cm]?[jt]sx?$/,Jt=/"(before|after) (all|each)" hook/;function _e(e,t,n){if(!e)return;t.group=e,n.locate(t,e);let s=J(t);if(!s)return;let r=ce(e.replaceAll("\\","/").replace(/^\.\//,"")).replaceAll("/","[\\\\/]"),o=new RegExp(`^[ \\t]*(?:at|\u276F) (?:[^(\\n]*\\(|\\S+ (?=\\S+$))?((?:.*[\\\\/])?${r}):(\\d+)`,"m"),[,a,i]=o.exec(s)??new RegExp(`(${r}):(\\d+)`).exec(s)??[],l=a!==void 0&&n.sources.existing(n.sources.place(a))!==void 0;n.locate(t,l?a:e,i)}import{isAbsolute as Mm}from"node:path";function ml(e,t){return`/${e.replaceAll("\\","/")}`.endsWith(`/${t}`)}function kn(e){return e.replace(/\{(title|classname)\}/g,"$$&")}function to(e){return kn(e).replace(/[\s\p{Cc}>›]+/gu," ").trim()}function Um({id:e,classname:t,name:n}){return E([n,`${t} ${n}`,e.slice(e.indexOf("::")+2)].map(to))}function gl({selector:e}){return e?.titles&&`${e.path}\0${e.project}\0${JSON.stringify(e.titles)}`}function Wm(e,t){let n=j(t);return n===void 0||ml(j(e)??"",n)}function hl(e,t){let n=T(t,gl),s=new Set(e.map(i=>i.id)),r=(n.get(void 0)??[]).flatMap(i=>(s.has(i.id)?[`\0${i.
id}`]:Um(i)).map(l=>({name:l,test:i}))),o=T(r,({name:i})=>i),a=Jm(t);return e.map(i=>{let l=i.selector?.titles??[],[c]=n.get(gl(i))??[`\0${i.id}`,to(l.join(" ")),to(l.at(-1)??"")].flatMap(y=>Bm(i,o.get(y)?.map(g=>g.test)??[])??[]);if(!c)return{...i,group:a(i)};let{id:p,suite:d,classname:u,name:f,group:h}=c;return{...i,id:p,suite:d,classname:u,name:f,group:h,selector:j(c)?i.selector:c.selector}})}function Bm(e,t){let n=t.filter(o=>Wm(e,o)&&o.selector?.project===e.selector?.project),s=Math.max(0,...n.
map(o=>j(o)?.length??0)),r=n.filter(o=>(j(o)?.length??0)===s);return E(r.map(o=>o.id)).length===1?r[0]:void 0}function Jm(e){let t=e.filter(s=>Mm(s.group??"")),n=new Map(t.map(s=>[Ie(s.group??""),s.group]));return s=>n.get(j(s)??"")??s.group}var yl=1500,Hm=/^(?:ERROR: (?:Coverage for|Uncovered) .*threshold|Jest: .*(?:threshold|Coverage data for)).*/m,Vm=/^Vitest caught \d+ unhandled errors?.*|^.*generated asynchronous activity after the test ended.*/m,Km=[/custom reporter\.\s+Module name: (\S+)/,/Could not load reporter "([^"]+)"/,/Failed to load custom Reporter from (\S+)/,/Cannot find (?:package|module) '([^']*(?:reporter|junit)[^']*)'/];function no(e){return V(I(e).trim(),yl)}function Sl(e,t){return e.code==="died"?{...e,quote:no(
t.slice(-4*yl))}:"quote"in e&&e.quote?{...e,quote:no(e.quote)}:e}function kl(e,t){let n=t?void 0:Vm.exec(e)?.[0],s=ft(e,Hm);return n&&s.push({kind:"unexplained-exit",code:"outside-tests",subject:"The suite",quote:no(n)}),s}function xl(e){let t=Km.map(s=>s.exec(e)?.[1]).find(Boolean),n=t&&/^(@[\w.-]+\/)?\w[\w.-]*(?=$|\/)/.exec(t)?.[0];return n?{kind:"build-error",code:"js-reporter-missing",reporter:t,package:n}:void 0}async function bl(e,{cwd:t,root:n},s){let{launch:r,exit:o,console:a}=e,i=Ym(e),l=zm(r?.follow?.path??"","printed.txt"),c={runner:s.name,cwd:t,root:n,outputFile:l,describe:so(s,t)},p=i.length>0?await qe(i,c):void 0,d=ne([],e),u=p?Xm(e,p,t):{...d,...s.fromJunit(d.cases,{cwd:t,exit:o})},f=u.seed??s.seedLine?.exec(a)?.[1];if(!o||D(o))return{...u,seed:f};let h=u.cases.some(_)?void 0:xl(a);if(h)return{...u,problems:[h]};let y=[...u.problems,...kl(a,p!==void 0)],g=(r?.coverage??"checked")==="checked",S=y.
filter(({code:m})=>g||m!=="coverage-threshold");return{...u,seed:f,problems:S,harmlessExit:S.length<y.length}}function Ym({events:e,stopped:t}){let n=e();if(!t)return n.filter(o=>!("key"in o&&o.key.startsWith("live")));let s=new Set(n.flatMap(o=>o.event==="ended"&&o.key.startsWith("live")?o.key:[])),r=o=>({...o,selector:{cutShort:!0,...o.selector}});return n.filter(o=>!("key"in o)||s.has(o.key)).map(o=>o.event==="test"?{...o,test:r(o.test)}:o)}function so({names:e},t){return(n,s)=>{let{path:r,titles:o,
label:a,line:i,selector:l,...c}=n,p=r?wl(r,t):void 0;return{...c,...e(n,a??p??""),file:r,line:qm(r,s.find(({detail:d})=>d)?.detail)??i,group:p,containers:nt(o.slice(0,-1)," > "),selector:Object.assign({path:Ie(r),titles:o},l)}}}function wl(e,t){return Yo(t,e)??Ie(e)}function qm(e,t){let n=e&&t&&new RegExp(`${ce(e.replace(/^.*[\\/]/s,""))}:(\\d+):\\d`).exec(t)?.[1];return n?Number(n):void 0}function Xm({request:e,launch:t,reports:n,console:s},r,o){let a=r.cases.filter(m=>!m.selector?.parent),{copies:i,
others:l}=Qm(n,{...r,cases:a}),c="known"in e?e.known:void 0,p=hl(r.cases,c??i.flatMap(m=>m.cases)),d=({group:m,selector:k})=>c?{}:{group:m,selector:k},u=new Map(r.cases.map((m,k)=>[m,{...m,...p[k],...d(m)}])),f=m=>m.flatMap(k=>u.get(k)??[]),h=r.gaps.map(m=>{let k=m.tests&&f(m.tests),x=k?k[0]?.group:m.group&&wl(m.group,o);return{...m,tests:k,group:x,waitsFor:f(m.waitsFor??[])}}),y=r.problems.length>0||a.some(m=>m.hook),g=new Set(y?i.filter(({producer:m})=>m).flatMap(m=>m.problems):[]),S=m=>m.kind===
"unreadable-report"||!g.has(m);return{...r,cases:[...Zm([...u],t?.choice),...l],problems:[...r.problems.map(m=>Sl(m,s)),...n.flatMap(m=>m.problems.filter(S))],gaps:[...h,...eg([...u],t?.choice)],own:[{...r,cases:a}]}}function Qm(e,t){let n=T(e,({producer:l=t.producer})=>l===t.producer),s=n.get(!0)??[],r=l=>{let c=l.hook||Re.test(l.name)||Jt.test(l.name);return{...l,name:kn(l.name),hook:c,read:l}},o=s.map(l=>({cases:l.cases.map(r)})),a=l=>l.selector?.titles?.at(-1)??l.name,i=je(t.cases,o,a).map(({
cases:l})=>l.map(({read:c})=>c));return{copies:s.filter((l,c)=>i[c]?.length===0),others:[...i.flat(),...(n.get(!1)??[]).flatMap(l=>l.cases)]}}function vl(e){return!X(e)&&!e.attempts[0]?.due}function Zm(e,t){let n=new Set(t?.request.known.map(L)),s=new Set(t?.request.kind==="select"?t.request.tests:[]),r=t&&Ne(t).filter(a=>s.has(a)&&!_(a)&&!a.selector?.titles),o=new Set(r?.map(L));return e.flatMap(([a,i])=>a.selector?.parent&&!n.has(L(i))?[]:!vl(i)||!t?[i]:o.has(L(i))?[{...i,attempts:i.attempts.map(
l=>({...l,deliberate:!0}))}]:t.tests||n.has(L(i))?[]:[i])}function eg(e,t){if(t?.request.kind!=="select")return[];let n=l=>ve({...l,selector:void 0}).toLowerCase(),s=new Set(t.except.map(n)),r=T(t.request.known,L),o=e.filter(([,l])=>vl(l)&&s.has(n(l))),a=[...T(o,([,l])=>L(l))].filter(([l,c])=>c.length>(r.get(l)?.length??0)).flatMap(([,l])=>l.map(([c])=>c.group)),i="the run stopped early, and its report does not tell them from tests of the same name in other files";return E(a).map(l=>({code:"unse\
en",cause:i,group:l}))}var pg=/^(--output-?file(\.\w+)?|--test-reporter-destination|output|mocha_?file|(jest_junit|playwright)\w*_(file|name))$/i;function $e(e){return{...e,language:"node",async parse(t,n){let s=await ul(t,n,e.recognise);if(!s)return;let r=we.of(s.args,e.syntax);return r.has(e.idleFlags)?void 0:dg(e,s,r,n)}}}async function xe(e,t,n={}){let s=Vs(e,"node_modules",`flakegate-${ag(t)}`),r=await rg(qo(`plug-ins/${t}`),"utf8");return await ng(Vs(e,"node_modules"),{recursive:!0}),await og(s,`const SETTINGS =\
 ${JSON.stringify({...n,dir:e})};
${r}`),s}function dg(e,t,n,s){let{cwd:r,scriptLines:o}=s,a={...s.env,...t.env},i=l=>({follow:{path:l},describe:so(e,r),readsStopped:!0});return{conditions:t.byHand(n.without(e.incidentalFlags).conditions()),shares:e.shares,async plan(l,c){if(l.kind==="list")return[];let p=l.kind==="whole"&&l.except.length>0,d=l.kind==="select"?"off":p?"unchecked":"checked",u={...t,args:n,env:a,scriptLines:o,dir:c,coverage:d};if(l.kind==="first"){let h=await e.first(u);return[{...h,...i(c),args:t.first(h.args)}]}
let f=l.kind==="whole"?t.pre.map(h=>({args:h})):[];for(let h of al(l).flatMap(y=>e.split?.(y,u)??y)){let y=await sg(Vs(c,"launch-")),g=await e.again(h,{...u,dir:y}),S=t.rerun(g.args,d,y);f.push({...i(y),args:S,env:{...t.env,...g.env},choice:h,coverage:d})}return f},async read(l){let{request:c,launch:p,exit:d}=l;if(p&&!p.follow)return ne([Xe(e.name,s.work)],l);let f=await bl(l,s,e),h=f.cases.some(w),y=p&&(h||c.kind!=="first"),g=l.events().flatMap(x=>x.event==="writes"?x.path:[]),S=[...e.reportPaths,
"coverage",...g,...ug(t.args,a,o)],m=y?(await l.collect(S)).map(({path:x})=>x):[],k=d?.kind==="exited"&&d.code>0&&e.explainsExit?.(f,d.code);return{...f,harmlessExit:f.harmlessExit||k,needsWholeRun:e.mergedReport?.test([...t.args,o,...m].join(" ")),toPublish:h&&t.post.length>0?"the post script":void 0,version:f.version??(p&&fg(t.program,e.packages,r)),starts:o===void 0?void 0:f.starts}},publish:async()=>t.post.map(l=>({args:l})),reproduce(l,{seed:c}){let p=j(l);return t.byHand(e.byHand(l,{args:n,
seed:c,file:p&&lg(p)?$n(p,r):p}))}}}function ug(e,t,n=""){let r=[...[...e,...`${n} ${t.NODE_OPTIONS??""}`.split(/[\s"']+/)].flatMap(o=>o.split(/[=,]/)),...Object.entries(t).flat()];return r.flatMap((o,a)=>o&&!o.startsWith("/dev/")&&pg.test(r[a-1]??"")?o:[])}function fg(e,t,n){let s=Le(()=>tg(cg(n,e)));if(!s&&/^@?[\w/]+@/.test(e))return;let r=ig(s??Vs(n,"package.json"));return t.map(o=>Le(()=>r(`${o}/package.json`).version)).find(Boolean)}var Rl={runners:["jest"],wrote:e=>e.root.name==="jest tests"||/^name errors failures skipped timestamp time tests( file)?$/.test(ue(e)),read:(e,t)=>e.cases.flatMap(n=>{let s=t.draft(n,e),r=n.attributes.file??e.file??(Re.test(e.name)?e.name:void 0),o=`${s.classname}
${s.name}`;return w(s)&&/^ ?Test suite failed to run/m.test(o)?(t.notLoaded(r??s.name,s),[]):(_e(r,s,t),o.includes("Test execution failure: could be caused by test hooks")&&(s.hook=!0),/callCircusHook|for a hook\./.test(J(s))&&(s.cause=`${r??e.name}
${K(s)?.message}`),s)})};var mg=ke(`c config w maxWorkers t testNamePattern env testEnvironment testEnvironmentOptions cacheDirectory changedSince
  collectCoverageFrom coverageDirectory coverageProvider coverageThreshold filter globalSetup globalTeardown globals
  haste moduleNameMapper outputFile preset resolver rootDir runner shard testFailureExitCode testResultsProcessor
  testRunner testSequencer transform maxConcurrency openHandlesTimeout seed testTimeout workerIdleMemoryLimit`,`coveragePathIgnorePatterns coverageReporters ignoreProjects moduleDirectories moduleFileExtensions modulePaths
  modulePathIgnorePatterns projects reporters roots selectProjects setupFiles setupFilesAfterEnv snapshotSerializers
  testMatch testPathIgnorePatterns testPathPattern testPathPatterns testRegex transformIgnorePatterns`),ro="reporters json outputFile testResultsProcessor coverageDirectory coverageThreshold",Tl="t testNamePattern shard runTestsByPath",El=$e({name:"jest",isolatesGroups:!0,oldest:"29.0",dialects:[Rl],catching:{programs:{node:["*/jest *","*/jest.js *"]}},allowsNoTests:()=>!0,bareCommand:()=>["jest"],recognise:e=>pe(e)==="jest"?0:void 0,packages:["jest","jest-cli"],syntax:mg,idleFlags:"v version h \
help init listTests collectTests showConfig clearCache watch watchAll",incidentalFlags:`${ro} ${Tl} testPathPattern testPathPatterns f onlyFailures verbose silent`,reportPaths:["junit.xml"],seedLine:/^Seed: +(-?\d+)$/m,first:async({dir:e})=>({args:await Pl(e)}),split:e=>Wt(e,Ht),again:gg,byHand:(e,{args:t,file:n,seed:s})=>[...t.withoutFiles().without(ro,Tl,"coverage seed").words(),...s?[`--seed=${s}`]:[],...n?["--runTestsByPath",n]:[],...e.hook?[]:["-t",`^${Ht(e)}$`]],names({titles:e},t){let n=e.
length>0?`${e.slice(0,-1).join(" ")} ${e.at(-1)}`:`${t} outside its tests`;return{suite:e.length>1?e[0]??"":"",classname:n,name:n}},fromJunit:e=>({cases:e.map(t=>t.hook&&!j(t)?{...t,group:void 0}:t),gaps:Ae(e,"jest-junit leaves out the files that did not load, and those after --bail")})});async function Pl(e){return[`--reporters=${await xe(e,"jest/plug-in.cjs")}`,"--bail=0"]}async function gg(e,{args:t,dir:n,coverage:s}){let{files:r,skippedFiles:o,request:a}=e,i=hg(e),l=[...await Pl(n),"--passWi\
thNoTests=true"],c=[i&&"t testNamePattern",a.seed&&"seed"];return(r??o?.length)&&(l.push(`--testSequencer=${await xe(n,"jest/sequencer-plug-in.cjs",{files:r,skippedFiles:o})}`),c.push("testSequencer")),s==="off"?(l.push("--reporters=default","--testResultsProcessor=","--coverage=false","--collectCoverage=false"),c.push(ro)):s==="unchecked"&&(l.push("--coverageThreshold={}"),c.push("coverageThreshold")),i&&l.push(`--testNamePattern=(?!)|${i}|(?!)`),a.seed&&l.push(`--seed=${a.seed}`),{args:t.without(
...c).words(...l)}}function hg(e){if(e.tests)return mt(e.tests.map(Ht));let t=e.except.filter(a=>a.selector?.titles||a.name===a.classname),n=Ne(e),s=n.filter(X);if(!Sn(t,s,Ht))return;let r=Sn([...t,...n.filter(a=>!X(a))],s,Ht),o=e.request.kind==="whole"?mt(s.map(Ht)):void 0;return[r,o].find(a=>a&&Bt(a))}function Ht(e){return(e.selector?.titles||e.name===e.classname?"":"(?:[^]* )?")+ve({...e,name:kn(e.name)})}var yg=/(Uncaught error outside test suite|An uncaught error was detected outside of a test)$/,Cl=new WeakMap,Ol={runners:["mocha"],wrote:e=>e.root.name==="Mocha Tests"||e.name==="Root Suite"||ue(e)==="name timestamp tests file time failures",read(e,t){return e.parent&&e.name==="Root Suite"&&Cl.set(e.parent,e.file),e.cases.flatMap(n=>{let s=t.draft(n,e),r=n.attributes.file||e.file||e.parent&&Cl.get(e.parent);return w(s)&&yg.test(s.name)?(t.notLoaded(r??"a test file",s),[]):(_e(r,s,t),re(s),w(s)&&
Jt.test(s.name)&&(s.hook=!0),s)})}};var Sg=ke(`R reporter O reporter-option reporter-options g grep f fgrep j jobs config package r require
  file ignore exclude extension n node-option retries s slow t timeout u ui global globals spec`),Ks="R reporter O reporter-option reporter-options",Fl="g grep f fgrep i invert",Al=$e({name:"mocha",oldest:"9.2",dialects:[Ol],catching:{programs:{node:["*/mocha *","*/_mocha *","*/mocha.js *"]}},bareCommand:()=>["mocha"],recognise:(e,[t])=>/^_?mocha$/.test(pe(e))&&t!=="init"?0:void 0,packages:["mocha"],syntax:Sg,idleFlags:"V version h help w watch list-reporters list-interfaces",incidentalFlags:`${Ks}\
 ${Fl} spec`,reportPaths:["test-results.xml"],first:async({dir:e,measured:t})=>({args:[await Nl(e,{keepBail:!t})]}),again:kg,byHand:(e,{args:t})=>e.hook?t.without(Ks).words():t.without(Ks,Fl).words("--grep",_l(e)),names:({titles:e})=>({suite:e.at(-2)??"Root Suite",classname:e.at(-1)??"",name:e.join(" ")}),fromJunit:xg,explainsExit:({cases:e},t)=>t===Math.min(e.filter(w).length,255)});async function Nl(e,t){return`--require=${await xe(e,"mocha/plug-in.cjs",t)}`}async function kg({files:e,tests:t,
request:n},{args:s,dir:r}){let o=c=>[j(c)??null,_l(c)],a=t?.map(o)??(n.kind==="whole"?void 0:e?.map(c=>[c,null])),i=t?[]:n.except.map(o),l=[await Nl(r,{only:a,except:i}),"--no-fail-zero","--no-bail"];return n.kind==="whole"?{args:s.words(...l)}:{args:s.without(Ks,"j jobs").words(...l,"--reporter=spec","--jobs=1","--no-parallel")}}function _l(e){let{name:t,classname:n}=e;if(e.selector?.titles||n==="")return`^${ve(e)}$`;let s=r=>ve({...e,name:r});return t.endsWith(n)?`^${s(t)}$`:`^${s(n.endsWith(`\
 ${t}`)?n:`${n} ${t}`)}$`}function xg(e){let t=r=>w(r)&&Jt.test(r.name),n=e.map(r=>t(r)?bg(r):r),s=n.filter(r=>t(r)&&!r.name.includes('"after all" hook'));return s.length>0?{cases:n,gaps:[{code:"set-up",cause:"a hook failed",waitsFor:s}]}:{cases:n,gaps:Ae(n,"--bail may have stopped the run")}}function bg(e){return j(e)!==void 0&&!/"after all" hook|^"before/.test(e.name)?{...e,hook:!0}:{...e,hook:!0,group:void 0,file:void 0}}import{pathToFileURL as Tg}from"node:url";var wg=/<!-- suites (\d+) -->\s*<!-- pass \d+ -->\s*<!-- fail (\d+) -->/,vg=6e4,$l={runners:["node"],byShape:!0,wrote:e=>e.cases.length>0&&e.cases.every(({attributes:t})=>t.classname==="test")&&Object.keys(e.root).length===0&&(e.parent===void 0||"disabled"in e.attributes),read(e,t){let n=Ll(e);return e.cases.flatMap(s=>{let r=t.draft(s,e),{file:o}=s.attributes,a=s.results?.find(({kind:p})=>p==="failure")?.attributes.type,i=s.results?.find(({kind:p})=>p==="skipped")?.attributes,l=r.attempts[0]?.seconds??
0;if(i?.type==="todo"?r.attempts=[{status:"skipped",seconds:l,message:"todo",deliberate:!0}]:i&&!i.message?.includes("test name does not match")&&re(r),n.length===0&&Re.test(r.name)&&w(r)&&/exitCode|signal/.test(J(r)))return t.notLoaded(t.sources.place(r.name),r),[];r.id=t.id(r.classname,[...n,r.name].join(" > ")),_e(o,r,t);for(let p of r.attempts.filter(({status:d})=>d==="failed"))p.message=p.message.replaceAll("&quot;",'"');return(a==="hookFailed"||a==="cancelledByParent")&&(r.cause=[r.group,...n].
join(" > ")),r})},checkFile:Rg};function Ll(e){return e?.tag==="testsuite"?[...Ll(e.parent),e.name]:[]}function Rg(e,t){let{file:n}=t,[,s,r]=wg.exec(n.raw(Math.max(0,n.length-vg/n.encoding.width),n.length))??[],o=e.filter(({tag:d})=>d==="testsuite"),a=o.filter(({attributes:d})=>Number(d.failures)>0),i=Math.min(o.length-Number(s),a.length),l=e.flatMap(({cases:d})=>d.filter(({results:u})=>u?.every(({kind:f})=>f==="failure"))),[c,p]=[Number(r),l.length+Math.max(0,i)];c>p&&t.problem({kind:"unexplain\
ed-exit",code:"node-parent-failed",failures:c-p})}var Il="test-coverage-branches test-coverage-functions test-coverage-lines",Eg=`experimental-test-coverage test-coverage-exclude test-coverage-include ${Il}`,io={...ke(`C conditions r require import loader experimental-loader env-file env-file-if-exists disable-warning
    disable-proto dns-result-order experimental-config-file experimental-default-type input-type inspect-port title
    unhandled-rejections redirect-warnings localstorage-file max-http-header-size allow-fs-read allow-fs-write
    icu-data-dir openssl-config diagnostic-dir report-dir cpu-prof-dir heap-prof-dir test-concurrency test-global-setup
    test-isolation experimental-test-isolation test-name-pattern test-random-seed test-reporter
    test-reporter-destination test-rerun-failures test-shard test-skip-pattern test-timeout test-coverage-branches
    test-coverage-exclude test-coverage-functions test-coverage-include test-coverage-lines`),stopAtPositional:!0},jl=`test-reporter test-reporter-destination test-rerun-failures ${Eg}`,Gl="--test-reporter-destination=stdout",Dl=$e({name:"node",isolatesGroups:!0,oldest:"20.0",dialects:[$l],catching:{programs:{node:["--test *","* --test *"]}},bareCommand:()=>["node","--test"],recognise:Pg,packages:[],syntax:io,idleFlags:"v version h help watch watch-path",incidentalFlags:"test-reporter test-repor\
ter-destination test-shard test-name-pattern test-skip-pattern",reportPaths:[],async first({args:e,env:t,dir:n,appendOnly:s}){let r=await Ul(e.words(),n,{},t.NODE_OPTIONS),o=[t.NODE_OPTIONS??"",...r].join(" ").trim();return s?{args:[],env:{NODE_OPTIONS:o}}:{args:r}},split:e=>Wt(e,oo),again:Cg,byHand(e,{args:t,file:n,seed:s}){let r=n&&Wl(e)?[n]:[],o=(r.length>0?t.withoutFiles():t).without(jl,"test-shard test-name-pattern test-random-seed"),a=e.hook||e.selector?.whole?void 0:`^${oo(e)}$`;return o.
words(...Ml(a,s),...r)},names:({titles:e},t)=>({suite:e.at(-2)??t,classname:"test",name:e.at(-1)??t,idName:e.join(" > ")||t}),fromJunit:e=>({cases:e,gaps:[],assumptions:[{code:"node-junit-alone"}]}),explainsExit:({gaps:e},t)=>t===1&&e.some(n=>n.code==="unseen")});function Pg(e,t){return pe(e)==="node"&&we.of(t,io).has("test")?+(t[0]==="--test"):void 0}async function Cg(e,{args:t,env:n,dir:s,coverage:r,scriptLines:o}){let{files:a,names:i}=Og(e,o===void 0),l={off:jl,unchecked:Il,checked:""}[r],p=(a?
t.withoutFiles():t).without("test-rerun-failures",l,a&&"test-shard",i&&"test-name-pattern").words(...Ml(i,e.request.seed)),d=e.request.kind==="whole"?{}:{retries:!0,narrowed:i!==void 0};return{args:[...await Ul(p,s,d,n.NODE_OPTIONS),...p,...a??[]]}}function Ml(e,t){return[...e?[`--test-name-pattern=${e}`]:[],...t?[`--test-random-seed=${t}`]:[]]}async function Ul(e,t,n,s=""){let r=we.of([...s.split(/\s+/),...e],{...io,stopAtPositional:!1}),o=!r.has("test-reporter"),a=await xe(t,"node/plug-in.mjs",
{...n,prints:o,filtered:r.has("test-name-pattern test-skip-pattern test-only"),nodeOptions:s,exitWatch:await xe(t,"node/exit-plug-in.cjs")}),i=!o&&!r.has("test-reporter-destination");return[`--test-reporter=${Tg(a)}`,Gl,...i?[Gl]:[]]}function Og(e,t){let{request:n,except:s}=e,r=n.kind==="whole";if(r?n.except.length===0:!(e.files??e.tests))return{};let o=new Set(e.files),a=e.tests??n.known.filter(p=>o.has(j(p))),i=t&&a.length>0&&a.every(Wl)?e.files:void 0,l=e.tests??Ne(e).filter(X),c=r?!i||s.length>
0:e.tests&&!l.some(p=>p.selector?.whole);return{files:i,names:c?[mt(l.map(oo))].find(Bt):void 0}}function oo({selector:e,id:t}){if(e?.match!==void 0)return Je(e.match);let[n=""]=t.slice(t.indexOf("::")+2).split(" > ");return`${n.split(/\s/).map(Je).join("\\s*")}(?: > .*)?`}function Wl(e){return!e.selector?.declaredElsewhere&&!/[*?[\]{}()!\\]/.test(e.selector?.path??"*")}import{join as Fg}from"node:path";var Bl={runners:["playwright"],byShape:!0,wrote:e=>Re.test(e.name)&&e.cases.every(({attributes:t})=>t.classname===e.name)&&("id"in e.root&&"hostname"in e.attributes||ue(e)==="name timestamp hostname tests failures skipped time errors"),read(e,t){let n=e.attributes.hostname??"",s={project:n},r=`[${n}] `;return e.cases.map(o=>{let a=t.draft(o,e),i=a.name.startsWith(r)?a.name.slice(r.length):a.name;return n&&Object.assign(a,{id:t.id(a.classname||e.name,`${i} [${n}]`),selector:s}),_e(a.group,a,t),o.
properties&&("skip"in o.properties||"fixme"in o.properties)&&re(a),a})}};var Jl=ke(`add-reporter browser c config g grep G grep-invert global-timeout j workers last-failed-file max-failures output
  repeat-each reporter retries shard test-list test-list-invert timeout trace tsconfig update-source-method`,"project"),lo="reporter add-reporter output x max-failures",co="g grep shard project last-failed last-failed-file",ao="(?: @\\S+)*",Hl=$e({name:"playwright",oldest:"1.40",dialects:[Bl],catching:{programs:{node:["*/playwright test *","*playwright*/cli.js test *"]}},allowsNoTests:()=>!0,bareCommand:()=>["playwright","test"],recognise:Ag,packages:["@playwright/test","playwright"],syntax:Jl,idleFlags:"\
h help list ui ui-host ui-port",incidentalFlags:`${lo} ${co} G grep-invert`,reportPaths:["playwright-report","blob-report","test-results/.last-run.json"],shares:"its output folder and its web server",seedLine:/^Running .*, shuffle seed (\S+)/m,first:async({dir:e})=>({args:["--forbid-only"],env:await Vl(e)}),split:Ng,again:_g,byHand:(e,{args:t,file:n,seed:s})=>[...t.withoutFiles().without(lo,co,"shuffle").words(),...s?[`--shuffle=${s}`]:[],...e.sequence&&n?[Je(n),...e.selector?.project?[`--projec\
t=${e.selector.project}`]:[]]:[`--grep=${xn([e])}`]],names({titles:e,selector:t},n){let s=e.join(" \u203A ");return{suite:n,classname:n,name:s,idName:t?.project?`${s} [${t.project}]`:s}},fromJunit:Lg});function Ag(e,t){let n=e.replaceAll("\\","/");return(pe(n)==="playwright"||/^@playwright\/test(@|$)|playwright(\/test)?\/cli\.js$/.test(n))&&t[0]==="test"?1:void 0}async function Vl(e){return{PW_TEST_REPORTER:await xe(e,"playwright/plug-in.cjs")}}function Ng(e,{args:t,scriptLines:n=""}){let{request:s}=e,
{except:r}=s,o=we.of(t.words(...n.split(/\s+/)),Jl),a=s.kind==="whole"||!(e.files??e.tests),i=!o.has("G grep-invert shard")&&!r.some(Kl)&&Bt(xn(r));if(a&&!o.has("last-failed")&&(r.length===0||i))return[e];let l=[...T(Ne(e),c=>c.sequence??c).values()];return B(l,xn).map(c=>Bs(s,c.flat()))}async function _g({tests:e,request:t},{args:n,dir:s,scriptLines:r=""}){let{except:o,seed:a}=t,i=t.kind==="whole",l=[...i?["--forbid-only"]:["--reporter=list",`--output=${Fg(s,"output")}`],"--max-failures=0","--p\
ass-with-no-tests",...o.some(Kl)?["--no-deps"]:[],...a?[`--shuffle=${a}`]:[],...e?[`--grep=${xn(e)}`,.../--shard/.test(r)?["--shard=1/1"]:[]]:[],...!e&&o.length>0?[`--grep-invert=${xn(o)}`]:[]];return{args:n.without(i?"x max-failures":lo,e&&co).words(...l),env:await Vl(s)}}function Kl(e){return e.selector?.setup===!0}function $g(e){let t=e.selector?.project??"",n=e.selector?.titles?e.name:e.name.replace(`[${t}] `,""),s=e.classname.split(/[\\/]/).map(Je).join("[\\\\/]");return`${Je(t)} +${s}${ao}\
 ${ve({...e,name:n},`${ao} `)}${ao}`}function xn(e){return`/^ *${Js(e.map($g))}$/`}function Lg(e,{exit:t}){if(t&&D(t))return{cases:e,gaps:[]};let n=!e.some(w),s=i=>!X(i),r="the run, a serial group or a project stopped early",o=[];return{cases:[...T(e,i=>`${i.selector?.project}\0${i.group}`)].flatMap(([i,l])=>{if(!l.some(s))return l;let c=l.map(p=>({...p,sequence:i}));return o.push({code:"stopped",cause:r,suspected:n,tests:c.filter(s),waitsFor:c.filter(w)}),c}),gaps:o}}import{readdirSync as Gg,readFileSync as Ig}from"node:fs";import{join as jg}from"node:path";import{pathToFileURL as Dg}from"node:url";var zl={runners:["vitest"],wrote:e=>e.root.name==="vitest tests"||Re.test(e.name)&&ue(e)==="name timestamp hostname tests failures errors skipped time",read(e,t){let n=t.drafts(e),[s]=n;if(e.name==="vitest unhandled errors"){for(let r of n)t.problem({kind:"unexplained-exit",code:"outside-tests",subject:"Vitest",quote:J(r)});return[]}if(s&&n.length===1&&s.name===e.name&&w(s))return t.notLoaded(e.name,s),[];for(let r of n)r.group=e.name||r.classname,_e(Re.test(r.group)?r.group:void 0,r,t);for(let r of n.
toReversed()){let o=` > ${r.name} > `;if(!w(r)||!(r.name===e.name||n.some(({name:a})=>` > ${a}`.includes(o))))break;r.hook=!0}return n}};var Mg=ke(`r root c config t testNamePattern dir reporter outputFile outputFile.junit outputFile.json
  outputFile.html outputFile.blob mode pool execArgv maxWorkers minWorkers environment shard sequence.seed
  sequence.hooks testTimeout hookTimeout teardownTimeout bail retry exclude project maxConcurrency configLoader
  tagsFilter browser.name coverage.provider coverage.include coverage.exclude coverage.reporter
  coverage.reportsDirectory coverage.thresholds.lines coverage.thresholds.functions coverage.thresholds.branches
  coverage.thresholds.statements`),ql="reporter coverage coverage.enabled no-coverage",Yl="outputFile outputFile.junit t testNamePattern shard",Xl=$e({name:"vitest",isolatesGroups:!0,oldest:"2.0",dialects:[zl],catching:{programs:{node:["*/vitest *","*/vitest.mjs *"]}},allowsNoTests:()=>!0,bareCommand:()=>["vitest"],recognise:Ug,packages:["vitest"],syntax:Mg,idleFlags:"v version h help w watch standalone mergeReports clearCache listTags",incidentalFlags:`${Yl} reporter silent`,reportPaths:[".vite\
st-reports","junit.xml"],mergedReport:/--reporter[= ]blob\b|[\\/]blob(-\d+-\d+)?\.json/,first:async({dir:e,coverage:t})=>({args:[await Ql(e,{coverage:t})]}),split:e=>Wt(e,zs),again:Wg,byHand:(e,{args:t,file:n,seed:s})=>[...t.withoutFiles().without(ql,Yl).words(),...n?[n]:[],...e.hook?[]:["-t",`^${zs(e)}$`],...s&&!t.has("sequence.seed")?[`--sequence.seed=${s}`]:[]],names:({titles:e},t)=>({suite:t,classname:t,name:e.join(" > ")||t}),fromJunit:Jg});function Ug(e,[t=""]){return pe(e)==="vitest"&&!/^(bench|list|init|watch|dev|complete)$/.
test(t)?+(t==="run"):void 0}async function Ql(e,t){let n=Dg(await xe(e,"vitest/plug-in.mjs",t));return`--reporter=data:text/javascript,${encodeURIComponent(`export {default} from ${JSON.stringify(n)}`)}`}async function Wg(e,{args:t,dir:n,coverage:s}){let{files:r,skippedFiles:o,tests:a,except:i,request:l}=e,c=a?mt(a.map(zs)):Sn(i,Ne(e),zs),p={files:r,skippedFiles:o,pattern:c,rerun:l.kind,coverage:s,seed:l.seed},d=await Ql(n,p);return l.kind==="whole"?{args:t.words(d)}:{args:t.without(ql).words(d,
"--coverage.enabled=false")}}function zs(e){return ve(e,"(?: > | )")}function Bg(e){return Gg(e).filter(n=>/^vite(st)?\.config\.[cm]?[jt]s$/.test(n)).some(n=>/\bthresholds\b/.test(Ig(jg(e,n),"utf8")))}function Jg(e,{cwd:t}){if(!e.some(w))return{cases:e,gaps:[]};let n=i=>q(i)==="passed"&&i.attempts[0]?.seconds===0,s=[{status:"skipped",seconds:0,message:"It never ran."}],r=new Map(e.filter(n).map(i=>[i,{...i,attempts:s}])),o=r.size>0?[{code:"fail-fast",cause:"the run stopped early (--bail)",tests:[
...r.values()]}]:[],a=T(e,i=>i.group);for(let i of e.filter(l=>l.hook&&w(l))){let l=(a.get(i.group)??[]).filter(c=>!c.hook&&(i.name===i.group||` > ${c.name}`.includes(` > ${i.name} > `)));l.length>0&&l.every(c=>q(c)==="skipped")&&o.push({code:"set-up",cause:"a hook failed",tests:l,group:i.group,waitsFor:[i]})}return{cases:e.map(i=>r.get(i)??i),gaps:[...o,...Ae(e,"--bail may have stopped the run")],assumptions:Bg(t)?[{code:"threshold-unchecked",subject:"Vitest"}]:[]}}var po=String.raw`[\p{L}_$][\p{L}\p{N}_$]*`,Zl=new RegExp(String.raw`^${po}(\.${po})*$`,"u"),Hg=new RegExp(`^(${po})(?:$|[([{])`,"u");function Vt(e){return[e.classname,e.suite].find(t=>Zl.test(t))}function He(e){return e.hook||!Zl.test(e.classname)?void 0:Hg.exec(e.name)?.[1]}function Ys(e){return!e.selector?.testNg&&e.name.replace(/\(\)$/,"")===He(e)}function st(e){return(Vt(e)??e.classname).split("$")[0]??""}function qs(e,t,n){let s=e.name.includes("[")?He(e):void 0,r=nt([...e.classname.split(
"$").slice(1),...s?[`${s}()`]:[]],".");return{...e,group:t+st(e),containers:r,selector:n}}function Xs(e){let t=new Set(e.except),n=new Set(Ve(e)?.map(({test:s})=>s));return e.known.some(s=>uo(s)&&(t.has(s)||s.hook&&!n.has(s)))}function uo(e){return _(e)&&!ye(e)}function Ve(e){if(e.kind!=="select"||e.groups==="all")return;let t=e.tests.filter(r=>r.selector?.testNg),n=new Set([...e.groups,...t.map(r=>r.group)]),s=E([...e.tests,...e.known.filter(r=>n.has(r.group))]);return s.every(Vt)?s.map(r=>({test:r,
wholeClass:n.has(r.group)})):void 0}function Qs(e){let t=e.filter(s=>s.hook&&w(s)),n=T(t.length>0?e.filter(s=>!s.hook&&_(s)):[],s=>s.group);return t.filter(s=>!n.get(s.group)?.some(r=>`${r.classname}$`.startsWith(`${s.classname}$`))).map(s=>({code:"set-up",cause:`the set-up of ${s.classname} failed`,group:s.group,waitsFor:[s]}))}function Zs(e,t){return[wt,Kt(e,t.filter(w))]}function Kt(e,t,n=!1){return{code:"after-tests",cause:n?`${e} may have stopped at the failure`:`${e} stopped at the failure`,
waitsFor:t,suspected:n}}import{randomInt as Vg}from"node:crypto";var zt="junit.jupiter.execution.order.random.seed",er={code:"junit-seed-unknown"},Kg=["**/*.{java,kt,groovy,scala,gradle,kts,properties}",".mvn/*.config","!**/{target,build}"],ec=/Orderer\W{1,3}Random|Order\(\W{0,9}Random/;async function bn(e,t){let n=ec.test(t);if(!t.includes(zt)){for(let s of await Ee(e,Kg)){let r=(W(s)??"").replace(/^[ \t]*(#|\/\/).*/gm,"");if(r.includes(zt))return;n||=ec.test(r)}return n?nc():void 0}}function tc(e){return/runOrder[=":[ ]{1,9}(random|\$)/i.test(e)&&!/runOrder\.?random\.?seed/i.
test(e)?nc():void 0}function nc(){return String(Vg(2**47))}var zg=/^(initializationError|executionError|classMethod|(setUp|tearDown)(Class|Module)( \(.*\))?|(setup|teardown)_(file failed|suite))$/,Yg=/^(Forked Java VM exited abnormally|Timeout occurred\. Please note the time)/,qg=/^(.*[\\/])(target|build)[\\/]/,Xg=/^[ \t]*at (?:\S*\/)?([\w.$]+)\.[^.(\n]+\((\w+\.(java|kt|groovy|scala)):(\d+)\)/gm;function tr(e,t){return t.drafts(e).filter(n=>{let s=K(n);if(!s)return!0;let{name:r,classname:o}=n;if(/^unittest\.loader\.(_FailedTest|ModuleImportFailure)$/.test(
o))t.notLoaded(r,n);else if(r==="Error"&&o==="")t.notLoaded(e.name,n);else if(s.message==="Build error")t.notLoaded(o||e.name,n);else if(Yg.test(s.message)||/^Gradle Test (Executor|Run)\b/.test(o)){let a=`The process that ran ${n.group}`;t.problem({kind:"unexplained-exit",code:"died",subject:a,hadLoaded:!0,quote:J(n)})}else return(r===""||zg.test(r))&&(n.hook=!0),n.hook&&e.name==="setup_suite"&&(n.group=e.previous?.name||void 0),n.file===void 0&&Qg(n,t),!0;return!1})}function Qg(e,t){let[n=""]=e.
classname.split("$");for(let[,s="",r="",o,a]of J(e).matchAll(Xg)){if(s.split("$")[0]!==n)continue;let i=n.slice(0,n.lastIndexOf(".")+1).replaceAll(".","/"),l=`src/test/${o==="kt"?"kotlin":o}/${i}${r}`,c=qg.exec(t.file.path)?.[1]??"",p=t.sources.existing(c+l);p&&Object.assign(e,{file:p,line:Number(a)});return}}var Zg=/^[^[(]+\(\)$/,eh=/^(\[\d+\]|repetition \d+ of)/,sc={runners:["gradle"],byShape:!0,wrote:e=>ue(e)==="name tests skipped failures errors timestamp hostname time"&&e.cases.every(({attributes:t})=>t.classname!==void 0&&!t.file),read(e,t){let n=tr(e,t),s=t.runner==="gradle",r,o=Pt(n,i=>{r??=th(n);let l=i[0]?.name??"",c=i.slice(1).every(d=>r?.has(d));return(Zg.test(l)||s&&c&&!eh.test(l))&&(Bi(i)||!i.some(w))?ct(i):void 0});return Ct(o,t,s?"If these are Gradle's retries, set `reports.junitXml.m\
ergeReruns = true` on the test task.":"If these are Gradle's retries, set `runner: gradle`."),o}};function th(e){let t=E(e.map(n=>n.id)).at(-1);return new Set(e.slice(e.findIndex(n=>n.id===t)+1))}var nh=/depends on not successfully finished/,sh=/org\.testng\.[\w.$]{1,100}\.invokeConfigurations\(/;function wn(e,t){let s=e.filter(w).flatMap(p=>p.attempts.slice(-1));if(!(t||e.some(({suite:p})=>p==="TestSuite")||s.some(({detail:p})=>p?.includes("org.testng."))))return{cases:[...e],gaps:[]};let o=new Set(s.flatMap(({message:p})=>["",p])),a=new Set(e.filter(_).map(p=>p.id)),i=({id:p,attempts:d})=>!a.has(p)&&d.some(({message:u})=>nh.test(u)||o.has(u)),l=e.map(p=>{let d={...p,selector:{...p.selector,
testNg:!0}};return _(d)?d.attempts.some(({detail:u})=>sh.test(u??""))?{...d,hook:!0}:d:{...d,attempts:d.attempts.map(u=>({...u,deliberate:!i(d)}))}}),c=[...T(l.filter(i),p=>p.group)].map(([p,d])=>({code:"sequence",cause:"a test or set-up method that they depend on failed",group:p,tests:d,waitsFor:l.filter(w)}));return{cases:l,gaps:c}}var oc="There were failing tests";async function ic(e,t,n){let{request:s,launch:r,exit:o,reports:a,console:i}=e,l=t.flatMap(b=>b.tasks),c=s.kind==="first",p=[Xe("gradle",n.work)];if(c&&n.caught&&t.length>0&&l.length===0)return{cases:[],problems:[],gaps:[],own:p,harmlessExit:!0};let d=l.some(b=>b.testNg),u=r?l.map(b=>`${b.binaryResults}/*`):["**/test-results/*/binary/*"];if(e.stopped){let b=await Qe(e,n,{runner:"gradle",describe:rh}),P=(b?.cases??[]).filter(_),{cases:Z}=wn(P.map(O=>rc(O,{path:O.selector?.
task??"",failFast:!0})),d),ot=Zs("Gradle",Z);return{cases:Z,gaps:ot,problems:[],own:b&&[b],carriesOver:u,retriedAlone:!0}}let f=c&&n.caught===!0&&o!==void 0&&D(o),h=await oh(e,l,n,f),y=h.map(({report:b})=>b),g=y.flatMap(b=>b.cases),S=[...h,...je(g,a).map(b=>({report:b,task:void 0}))],m=!("known"in s)||s.known.some(b=>b.selector?.task),k=S.flatMap(({report:b,task:P})=>b.cases.map(Z=>m&&P?rc(Z,P):{...Z,group:st(Z)})),{cases:x,gaps:v}=wn(k,d),R=S.filter(({report:b})=>b.cases.some(w)).map(({task:b})=>b);
v.push(...Qs(x));let A=b=>!b||b.failFast||b.followed&&!i.includes("BUILD SUCCESSFUL");!Ve(s)&&E(R).some(A)&&v.push(Kt("Gradle",x.filter(w),R.includes(void 0)));let C=ih(i),F=e.events().flatMap(b=>b.event==="cut"?b.group:[]),N=l.filter(b=>F.includes(b.path)&&!(b.failFast&&R.includes(b))).map(({path:b})=>({kind:"incomplete-run",code:"jvm-ended",subject:b}));return{cases:x,gaps:v,own:r&&y.length===0&&(!c||f)?p:y,problems:[...S.flatMap(({report:b})=>b.problems),...C.length>0?C:N],carriesOver:u,retriedAlone:!0,
statesCause:i.includes(oc),starts:t.length,version:t[0]?.version}}function rh({classname:e,name:t,task:n}){let s=/^(initializationError|executionError|classMethod)$/.test(t)||void 0;return{suite:e,classname:e,name:t,hook:s,selector:{task:n}}}async function oh({collect:e},t,{readReport:n},s){let r=new Map;for(let o of t){let a=new Map((await e([`${o.reports}/**/*.xml`])).map(({path:i,copy:l})=>[i,l]));for(let i of s?(await bt(["**/*.xml"],o.reports)).paths:a.keys()){if(r.has(i))continue;let l=await n(
a.get(i)??i);(a.has(i)||!l.cases.some(w))&&r.set(i,{report:l,task:o})}}return[...r.values()]}function rc(e,{path:t,failFast:n}){return qs(e,`${t} `,{task:t,...n&&{failFast:n}})}function ih(e){return e.split("Execution failed for task '").slice(1).map(t=>({task:t.slice(0,t.indexOf("'")),why:t.split("* Try:")[0]??""})).filter(({why:t})=>!t.includes(oc)).map(({task:t,why:n})=>{let s=n.split(`
`).slice(1),r=ze(s.map(a=>a.replace(/^\s*>( Task .*)?/,"")).join(`
`)),o={subject:`Gradle's task ${t}`,quote:Fn(r,400)};return/compile/i.test(t)?{kind:"build-error",code:"not-built",...o}:n.includes("Rule violated for")?{kind:"unexplained-exit",code:"coverage-threshold",...o}:/Test Executor|Test process|Timeout has been exceeded/.test(n)?{kind:"incomplete-run",code:"jvm-ended",...o}:{kind:"unexplained-exit",code:"outside-tests",...o}})}import{readdir as lh,readFile as ch,writeFile as lc}from"node:fs/promises";import{join as vn}from"node:path";var ac=`// Flakegate's init script: chooses the tasks and tests of a round, tells of each test, and describes the build.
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
  // A test that calls System.exit(0) leaves the build green. The one trace is that its JVM counts as skipped.
  void afterSuite(TestDescriptor suite, TestResult result) {
    def exited = suite.name.startsWith('Gradle Test Executor') && result.resultType.name() == 'SKIPPED'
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
    def owed = late.findAll { !it.actions.empty && !plan.begun.contains(it.path) }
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
`;async function cc(e,t){return await lc(vn(e,"plan.json"),JSON.stringify(t)),await lc(vn(e,"flakegate.gradle"),ac),["--init-script",vn(e,"flakegate.gradle"),`-Dflakegate.dir=${e}`]}async function pc(e){let t=(await lh(e)).filter(n=>/^build-.*\.json$/.test(n)).sort();return Promise.all(t.map(async n=>JSON.parse(await ch(vn(e,n),"utf8"))))}function dc(e){return W(vn(e,"begun.txt"))?.split(`
`)??[]}var ph=`x exclude-task p project-dir g gradle-user-home I init-script D system-prop P project-prop console
  warning-mode max-workers project-cache-dir include-build configuration task tests`.split(/\s+/),dh=["v","version","h","help","?","m","dry-run","stop","status","t","continuous"],uc=/^(assemble\w*|clean\w*|compile\w+|(test)?[cC]lasses|jar|war|javadoc|help|tasks|projects|properties|dependencies|dependencyInsight|wrapper|init)$/,uh=/test|check|verify|e2e|^build$/i,fc={name:"gradle",oldest:"7.4.2",language:"jvm",dialects:[sc],catching:{programs:{gradle:["*"]}},async parse({argv:e},t){let n=se(e,/^gradlew?$/),
s=M(n?.args??[],{takesValue:r=>ph.includes(r)});return n&&fh(s)?new fo(t,n,s):void 0},bareCommand:()=>["gradle"]};function mc(e){return St(e).map(t=>t.slice(t.lastIndexOf(":")+1))}function fh(e){let t=mc(e),n=oe(e,"x","exclude-task"),s=n.includes("check")||n.includes("test"),r=o=>uc.test(o)||o==="build"&&s;return!G(e,...dh)&&(t.length===0||!t.every(r))}var fo=class{constructor(t,n,s){this.context=t;this.command=n;let r=z(s,"tests","rerun","rerun-tasks");this.conditions=[...n.head,...r.filter(o=>!o.
startsWith("clean"))],this.mayServe=mc(s).some(o=>!(uc.test(o)||uh.test(o)))}context;command;conditions;mayServe;shares="its build folder";seed;begun=[];async plan(t,n){if(t.kind==="list")return[];if(t.kind!=="first")return[await this.launch(n,mh(t,this.context))];this.seed=await this.drawSeed();let{caught:s,scriptLines:r}=this.context;return[await this.launch(n,{round:"first",trustCache:s,mayWait:r===void 0})]}async read(t){let{request:n,launch:s,exit:r}=t,o=s?.follow?.path,a=o?await pc(o):[],i={
...await ic(t,a,this.context),seed:this.seed};if(n.kind!=="first"||!r)return i;let l=!D(r)&&i.cases.some(w);if(o){this.begun=dc(o);let p=a.flatMap(d=>l||d.waits?d.late:[]);return{...i,toPublish:Ye(p.filter(d=>!this.begun.includes(d)))||void 0}}if(!l)return i;this.begun=t.console.match(/(?<=^> Task )\S+/gm)??[];let c=this.context.scriptLines?"the rest of the build":void 0;return{...i,toPublish:c,assumptions:await this.drawSeed()?[er]:[]}}async publish(t,n){return[await this.launch(n,{round:"publi\
sh",begun:this.begun})]}reproduce(t){let{task:n="test",className:s,method:r}=mo({test:t,wholeClass:!1});return[...this.command.head,n,"--tests",r?`${s}.${r}`:s,"--rerun"]}drawSeed(){let{cwd:t,env:n,scriptLines:s}=this.context;return bn(t,[...this.command.args,s,n.JAVA_TOOL_OPTIONS].join(" "))}async launch(t,n){let s=this.seed?{property:zt,value:this.seed}:void 0,{head:r,args:o}=this.command,a=await cc(t,{...n,seed:s});return{args:[...r,...Y(o,a)],follow:{path:t},readsStopped:!0}}};function mh(e,{
scriptLines:t}){let n=Xs(e),s=e.except.filter(l=>Ys(l)&&_(l)).map(l=>({...mo({test:l,wholeClass:!1}),method:He(l)}));if(e.kind==="whole")return{round:"whole",except:s,ignoreFailures:n||t===void 0,skipsThreshold:e.except.length>0};if(!e.afterTests)return{round:"retry",tests:Ve(e)?.map(mo),except:s};let r=l=>E(l.flatMap(c=>c.selector?.task??[])),o=r(e.known.filter(l=>l.selector?.failFast||l.hook&&uo(l))),a=r(e.known).filter(l=>!o.includes(l)),i=s.filter(({task:l=""})=>!a.includes(l));return{round:"\
finish",finishedTasks:a,except:i,ignoreFailures:n}}function mo({test:e,wholeClass:t}){let n=Vt(e)??e.classname,s=t||gh(e)?void 0:He(e);return{task:e.selector?.task,className:t?st(e):n,method:s}}function gh({classname:e,name:t,attempts:n}){return!t.endsWith("()")&&!n.some(({detail:s})=>s?.includes(`${e}.${t}(`))}import{homedir as Zh}from"node:os";import{dirname as ey,join as Cc,resolve as Oc}from"node:path";var hh=/^(f|s|gs|t|gt|P|pl|rf|T|l|b|D|file|(global-)?(settings|toolchains)|activate-profiles|projects|resume-from|threads|log-file|builder|define|color)$/,gc=/^(test|prepare-package|package|(pre-|post-)?integration-test|verify|install|deploy)$|surefire(-plugin)?:|failsafe(-plugin)?:/,go=/^(clean|validate|compile|test-compile|test)$|(surefire|jacoco)(-maven)?(-plugin)?:/,hc=/deploy|publish|push|upload/,sr=["l","log-file"],ho=["pl","rf","am","amd","projects","resume-from","also-make","also-make-de\
pendents"],Yt="-Dmaven.clean.skip=true",rr="-Djacoco.skip=true",yo=["surefire","failsafe"].map(e=>`-D${e}.failIfNoSpecifiedTests=false`),or=[...yo,...["it.failIfNoSpecifiedTests","failIfNoTests","maven.build.cache.enabled"].map(e=>`-D${e}=false`),...["surefire","failsafe"].map(e=>`-D${e}.skipAfterFailureCount=0`)],nr=class e{constructor(t,n){this.head=t;let s=M(n.filter(r=>r!=="--"),{style:"go",takesValue:r=>hh.test(r)});this.goals=St(s),this.#e=Te({...s,items:s.items.map(yh)}),this.#t=this.goals.
findLastIndex(r=>gc.test(r))}head;goals;#e;#t;value(...t){return $(this.#e,...t)}without(...t){return new e(this.head,[...he(ie(this.#e,...t)),...this.goals])}words(t,n=[]){let s=n.flatMap(r=>/^-(D[^=]+)/.exec(r)?.[1]??[]);return[...this.head,...he(ie(this.#e,...s)),...t,...n]}runsTests(){let t=s=>G(this.#e,s)&&(this.value(s)??"true")==="true";return!(t("DskipTests")||t("Dmaven.test.skip")||G(this.#e,"v","version","h","help"))&&(this.goals.length===0||this.#t>=0)}testGoals(){return this.goals.map(
t=>t==="deploy"?"install":t).filter((t,n)=>n>this.#t?go.test(t):!hc.test(t))}retryGoals(){return this.testGoals().map(t=>t==="install"?"verify":t)}lateGoals(){return this.goals.filter(t=>!this.testGoals().includes(t))}mayServe(){let t=this.goals.at(-1)??"";return t.includes(":")&&!gc.test(t)&&!go.test(t)}publishesFirst(){return this.goals.some((t,n)=>n<this.#t&&hc.test(t))}};function qt(e){return e.length>0&&e.every(t=>go.test(t))}function yh(e){if(e.name!=="D"&&e.name!=="define")return e;let[,t,
n="true"]=/^([^=]*)(?:=(.*))?/s.exec(e.values[0]??"")??[];return{...e,name:`D${t}`,values:[n]}}var yc={runners:["maven"],wrote:({attributes:e,properties:t})=>/surefire|failsafe/.test(e["xsi:noNamespaceSchemaLocation"]??"")||"surefire.test.class.path"in t,read(e,t){let n=tr(e,t);for(let s of n)s.name===s.classname&&K(s)&&(s.hook=!0),s.attempts[0]?.message&&!/skipAfterFailureCount/i.test(s.attempts[0].message)&&re(s);return n}};import{dirname as Sh,relative as kh}from"node:path";var xh=/\[(?:INFO|WARNING|WARN|ERROR)\] |Tests run: /,So="[ERROR] Failed to execute goal ",bh=/The forked VM terminated without properly saying goodbye|There was (a timeout|an error)\b.{0,40} fork/,wh=/^(?:\[\w+\] )?Tests run: \d+, Failures: (\d+), Errors: (\d+), Skipped: \d+(?:, Flakes: \d+)?$/,vh=/--- (?:maven-)?(?:surefire|failsafe)(?:-plugin)?:(\d[^\s:]{0,30}):/,Rh=/^[^\s([]+(\([^)]*\))?(\[\d+(\]|:.*\])){0,9}$/s;function Sc(e,{cwd:t,own:n,failsFast:s}){let{console:r,exit:o,request:a}=e,i=n.flatMap(
v=>v.cases),l=[...n,...je(i,e.reports)],p=l.some(({suites:v})=>Number(v[0]?.properties["surefire.skipAfterFailureCount"])>0)||s&&(a.kind==="first"||l.some(({cases:v})=>v.some(ko))),d=l.flatMap(v=>Ph(v,t,p)),{cases:u,gaps:f}=wn(o?d.map(Ch):d,!1);f.push(...Qs(u));let h=l.flatMap(v=>v.problems),y={cases:u,gaps:f,problems:h,own:n,retriedAlone:!0};if(e.stopped){let v=[...u,...(e.hangs??[]).map(Th)];return{...y,cases:v,gaps:[...f,...Zs("Maven",v)]}}let g=u.filter(w),S=r.split(`
`).map(xo),m=Eh(S),k=S.filter(v=>/^\[INFO\] BUILD (SUCCESS|FAILURE)/.test(v)),x=bh.test(r)?[Oh(S)]:m.filter(v=>!v.byTests).map(Fh);if(h.push(...x,...Ah(S,u)),g.length>0&&!Ve(a)){let v=o&&D(o)||r.includes("BUILD SUCCESS");p&&f.push({code:"fail-fast",cause:"skipAfterFailureCount stopped the run"}),m.some(R=>R.byTests)?f.push(Kt("Maven",g)):v||f.push(Kt("Maven",g,!0))}return{...y,seed:/-Dsurefire\.runOrder\.random\.seed=(\d+)/.exec(r)?.[1],starts:k.length,statesCause:k.length+m.length>0,version:vh.
exec(r)?.[1]}}function Th({test:e,attempt:t,at:n}){let{suite:s,classname:r,name:o,hook:a,selector:i}=e;return{id:`${r}::${o}`,suite:s,classname:r,name:o,hook:a,...n,attempts:[t],selector:{...i,failFast:!0}}}function ko({attempts:e}){return e.every(({status:t,message:n})=>t==="skipped"&&/^\??$|cancel|skipAfter/i.test(n))}function xo(e){let t=Math.max(0,e.search(xh)),n=e.slice(0,t).split(" ");return e.slice(n.every(s=>s===""||/\d/.test(s))?t:0).trimEnd()}function Eh(e){return e.flatMap((t,n)=>{if(!t.
startsWith(So))return[];let[,s=""]=e.slice(n,n+5).join(`
`).split(So),r=/surefire|failsafe/.test(t)&&/individual test results|There are test failures/.test(s);return{first:t.slice(So.length),byTests:r}})}function Ph({path:e,suites:[t],cases:n},s,r){let o=t?.properties.basedir,a=o===void 0?void 0:kh(s,o)||".",c={plugin:(t?.attributes["xsi:noNamespaceSchemaLocation"]??"").includes("failsafe")||Sh(e).endsWith("failsafe-reports")?"failsafe":"surefire",...a&&{module:a},failFast:r};return n.map(p=>qs(p,a&&a!=="."?`${a}/`:"",c))}function Ch(e){return e.attempts.
length===1||q(e)!=="passed"||Rh.test(e.name)?e:{...e,attempts:e.attempts.slice(0,-1)}}function Oh(e){let t=e.findIndex(s=>s.endsWith("Crashed tests:"));return{kind:"incomplete-run",code:"jvm-ended",subject:(t<0?void 0:e[t+1]?.split(" ").at(-1))??"Maven"}}function Fh({first:e}){let t=Fn(e.trim(),400);return/Coverage checks have not been met/.test(e)?{kind:"unexplained-exit",code:"coverage-threshold",quote:t}:/compile|^on project /i.test(e)?{kind:"build-error",code:"not-built",subject:"A module",quote:t}:
{kind:"unexplained-exit",code:"outside-tests",subject:"Maven",quote:t}}function Ah(e,t){let n=Ge(e.flatMap(r=>wh.exec(r)?.slice(1)??[]).map(Number)),s=t.flatMap(r=>r.attempts).filter(({status:r})=>r==="failed").length;return n<=s?[]:[{kind:"no-report",code:"counts-differ",subject:"Maven",of:"failures",counted:n,reported:s}]}import{stripVTControlCharacters as Nh}from"node:util";var _h=/^\[INFO\] Running ([\w.$]+)$/,$h=/^\[(\w+)\] Tests run: .{1,200} in ([\w.$]+)$/,Lh=/^\[INFO\] --- ([\w.-]+):[^\s:]+:([\w-]+) \S+ @ (\S+) ---$/,Gh=/^\[INFO\] (Deferring deploy for |Deploying \S+ at end)/,Rn=class{#e=new Set;#t=!1;#s=!1;#n;#r;watch=(t,n)=>{let s=xo(Nh(t)),[,r]=_h.exec(s)??[];r&&n({event:"test",key:r,test:{suite:r,classname:r,name:r,selector:{plugin:this.#n}}}),r&&n({event:"began",key:r,holds:"unreported"});let[,o,a]=$h.exec(s)??[];a&&n({event:"ended",key:a,status:o==="ERRO\
R"?"failed":"passed"});let[,i="",l,c]=Lh.exec(s)??[];c&&l==="deploy"&&/^(maven-)?deploy(-plugin)?$/.test(i)&&this.#e.add(c),c&&(this.#n=i.includes("failsafe")?"failsafe":"surefire"),this.#t||=c!==void 0,this.#s||=Gh.test(s),this.#r=/^\[ERROR\] +mvn <\w+> -rf (\S+)$/.exec(s)?.[1]??this.#r};withoutDeployed(t){if(!this.#t)return t?this.#r?["-rf",this.#r]:[]:void 0;let n=this.#s?[]:[...this.#e];return n.length>0?["-pl",n.map(s=>`!:${s}`).join(",")]:[]}};import{readFile as Ih}from"node:fs/promises";import{join as jh}from"node:path";var Dh={"maven-surefire-plugin":"test","maven-failsafe-plugin":"integration-test"};async function xc(e,t){let n=await Ee(e,["**/pom.xml","!**/target","!**/src"]),s=await Promise.all(n.map(kc)),r=new Map(s.map(l=>[Xt(l,"artifactId"),l])),o=[];for(let l of s){let c=[l];for(let[p]=rt(l,"parent");p&&c.length<20;[p]=rt(c[0],"parent")){let[d,u,f]=[Xt(p,"groupId"),Xt(p,"artifactId"),Xt(p,"version")],h=jh(t,...d.split("."),u,f,`${u}-${f}.pom`);r.has(u)||r.set(u,await kc(h)),c.unshift(r.get(u))}o.push(c)}
let a=JSON.stringify(E(o.flat()));return{repeatsClasses:o.some(l=>l.includes(void 0)||Mh(l))||a.includes('dependenciesToScan"'),settings:a}}function Mh(e){return Object.entries(Dh).some(([t,n])=>{let s=new Set(n==="test"?["default-test"]:[]);for(let r of e.flatMap(Uh).filter(o=>Xt(o,"artifactId")===t))for(let o of rt(r,"executions/execution"))rt(o,"goals/goal").map(i=>String(i).trim()).includes(n)&&s.add(Xt(o,"id")||"default");return s.size>1})}function Uh(e){return[e,...rt(e,"profiles/profile")].
flatMap(t=>[...rt(t,"build/pluginManagement/plugins/plugin"),...rt(t,"build/plugins/plugin")])}function rt(e,t){let n=(s,r)=>s.flatMap(o=>typeof o=="string"?[]:o[r]??[]);return t.split("/").reduce(n,e?[e]:[])}function Xt(e,t){let[n]=rt(e,t);return typeof n=="string"?n.trim():""}async function kc(e){let{default:t}=await import("./xml2js-3UO724Z6.js");try{return await t.parseStringPromise(await Ih(e,"utf8"),{explicitRoot:!1,ignoreAttrs:!0})}catch{return}}import{writeFile as Wh}from"node:fs/promises";import{join as Bh,sep as Jh}from"node:path";var ir="FlakegateSelectsNone",bc={surefire:"Dtest",failsafe:"Dit.test"};function Qt(e){return e.selector?.plugin==="failsafe"?"failsafe":"surefire"}function ar({test:e,wholeClass:t}){let n=He(e);return t||!n?st(e):`${e.classname}#${n}${e.name.startsWith(`${n}[`)?`+${n}[*]`:""}`}function bo(e){let t=n=>E(e.filter(({test:s})=>Qt(s)===n).map(ar)).join(",");return[`-Dtest=${t("surefire")||ir}`,t("failsafe")?`-Dit.test=${t("failsafe")}`:"-DskipITs"]}async function wc(e,t,{root:n,dir:s}){let r=e.kind===
"select"?await Kh(n):void 0,o=[];for(let a of["surefire","failsafe"]){let i=r?Hh(e,a,r):Vh(e,a),l=t.value(bc[a]);if(!(i.length===0||t.value(`D${a}.excludesFile`)))if(l){let[c=[]]=B(i,p=>`!${p}`);o.push(`-${bc[a]}=${[l,...c].join(",!")}`)}else{let c=Bh(s,`${a}-excludes.txt`);await Wh(c,`${i.join(`
`)}
`),o.push(`-D${a}.excludesFile=${c}`)}}return o}function Hh(e,t,n){let[s,r]=[new Set(e.except),new Set("tests"in e?e.tests:[])],o=i=>r.has(i)||!i.hook&&_(i)&&!s.has(i)||i.selector?.failFast===!0&&(ko(i)||U(i)),a=e.known.filter(i=>Qt(i)===t);return[...T(a,i=>Vt(i)?st(i):"")].filter(([i,l])=>i!==""&&l.some(c=>s.has(c)&&_(c))&&!l.some(o)).filter(([i,l])=>n(i)<=E(l.map(c=>c.group)).length).map(([i])=>`%regex[${ce(i.replaceAll(".","/"))}(\\$.*)?.class]`)}function Vh({known:e,except:t},n){let s=i=>i.map(
l=>ar({test:l,wholeClass:!1})),r=new Set(t),o=new Set(s(e.filter(i=>!r.has(i)))),a=t.filter(i=>Qt(i)===n&&Ys(i));return E(s(a)).filter(i=>!o.has(i))}async function Kh(e){let t=new Map;for(let n of await Ee(e,["**/*.{java,kt,groovy,scala}","!**/target"])){let s=n.replace(/\.\w+$/,"").split(Jh);for(let r of s.keys()){let o=s.slice(r).join(".");t.set(o,(t.get(o)??0)+1)}}return n=>t.get(n)??0}var zh=["maven.deploy.skip","maven.deploy.file.skip","skipNexusStagingDeployMojo","skipPublishing"],Yh=["docker.skip.push","dockerfile.push.skip","jkube.skip.push"],qh=[`-Dtest=${ir}`,`-Dit.test=${ir}`,"-DskipTests","-DskipITs"],Xh=/ -(T|fae|l |rf|-threads|-fail-at-end|-log-file|-resume)|mvnd|deployAtEnd|nexus-staging|central-pub/,Qh=["","surefire.","failsafe."].map(e=>`${e}rerunFailingTestsCount`);function wo(e,t){let n=t||Pc(e)?["jib.skip"]:[];return[...zh,...Yh,...n].map(s=>`-D${s}=true`)}function vo(e,t,n=""){
let{goals:s}=e,r=s.length>0?"":`${n} ${/"defaultGoal":\["[^"]*/.exec(t)}`,o=[...e.lateGoals(),...r.match(/\b(deploy|\w{1,20}:push)\b/g)??[],...!qt(s)&&Ec(t+r)?["push"]:[]];return E(o).join(", ")||void 0}function Rc(e,t){let n=Qh.flatMap(r=>vc(r,t)).flatMap(r=>{let[,o]=/^\$\{(.+)\}$/.exec(r)??[],a=o?vc(o,t):[];return a.length>0?a:r}),s=Ec(t)&&Ro(t,"integration-test");return n.some(r=>r!=="0")&&!e.publishesFirst()&&!s}function Tc(e,t,n){let s=e.without(...sr),{goals:r}=s,o=t.includes('"modules"')&&
(r.length===0||r.join().includes("deploy")),a=n&&o?n.withoutDeployed(!Xh.test(t)):[];if(!a)return[];let i=[...qh,Yt,rr,...or],l=a.length>0?s.lateGoals().filter(d=>!d.includes("deploy")):[],c=r.filter(d=>!l.includes(d)),p=s.words(c,[...a,...i]);return l.length>0?[p,s.words([...s.testGoals(),...l],i)]:[p]}function vc(e,t){let n=r=>t.match(new RegExp(`(?<=${ce(r)})[^\\s"]*`,"g"))??[],s=n(`${e}=`);return s.length>0?s:n(`"${e}":["`)}function Ec(e){return Pc(e)||Ro(e,"push|deploy-file")}function Pc(e){
return/jib:build\b/.test(e)||e.includes("jib-maven-plugin")&&Ro(e,"build")}function Ro(e,t){return new RegExp(`"goal":\\[[^\\]]{0,200}"(${t})"`).test(e)}var Fc="-Dmaven.test.failure.ignore=true",ty=["**/TEST-*.xml","**/{surefire,failsafe}-reports/*.txt"],ny=["**/*.exec","**/.surefire-*"],sy=["**/{src,junitreports,site-packages}","**/target/{classes,test-classes}"],Ac=/failIfNo(Specified)?Tests=false/,Nc={name:"maven",oldest:"2.22.2",language:"jvm",versionOf:"maven-surefire-plugin",dialects:[yc],catching:{programs:{mvn:["*"]}},async parse({argv:e,env:t},n){let s=se(e,/^mvn[wd]?$/),r=s&&new nr(s.head,s.args);return r?.runsTests()?new To(n,{...n.env,
...t},r):void 0},allowsNoTests:e=>Ac.test(e),bareCommand:()=>["mvn"]},To=class{constructor(t,n,s){this.context=t;this.env=n;this.command=s;let r=s.value("f","file")??".";this.mayServe=s.mayServe(),this.root=Oc(t.cwd,r.endsWith(".xml")?ey(r):r);let o=s.goals.filter(a=>a!=="clean");this.conditions=s.without(...ho,"Dtest","Dit.test").words(o)}context;env;command;conditions;mayServe;shares="its build folder";root;firstRun=new Rn;version;seed;seedFlags=[];toPublish;waits=!1;async plan(t,n){if(t.kind===
"list")return[];let s=await this.project();if(t.kind==="first")return[await this.first(s)];let r=Ve(t),o=r?this.command.retryGoals():this.command.testGoals(),a=t.seed&&t.seed!==this.seed,i=[...ry(t,o,s)?[Fc]:[],...wo(this.settings(s.settings),r!==void 0),...a?[`-Dsurefire.runOrder.random.seed=${t.seed}`]:[],...this.seedFlags,...or];return(r?this.narrowed(r).map(([c,p])=>c.words(o,[...p,...i])):[this.command.words(o,[...await this.wide(t,s,n),...i])]).map(c=>({args:c,watch:new Rn().watch,readsStopped:!0}))}async read(t){
let{launch:n,request:s,exit:r}=t,{cwd:o,work:a,caught:i,readReport:l}=this.context,c=x=>[...x.map(v=>`${this.root}/${v}`),...sy.map(v=>`!${this.root}/${v}`)],p=n?(await t.collect(c(ty))).map(({copy:x})=>x):[],d=[];for(let x of p.filter(v=>v.endsWith(".xml")))d.push(await l(x));let u=t.stopped||[...d,...t.reports].some(({cases:x})=>x.some(U)),f=u?(await this.project()).settings:"",h=Sc(t,{cwd:o,own:d,failsFast:f.includes('skipAfterFailureCount"')});this.version??=h.version;let y=i||Ac.test(this.command.
words([]).join(" ")),g=s.kind!=="first"||y&&r&&D(r),S={...h,own:d.length===0&&g?[Xe("maven",a)]:d,carriesOver:u||s.kind!=="first"?c(ny):void 0};if(s.kind!=="first"||!u||!r)return{...S,toPublish:this.toPublish};if(!n)for(let x of t.console.split(`
`))this.firstRun.watch(x,()=>{});D(r)||(this.toPublish=vo(this.command,f,this.context.scriptLines));let m=!n&&await bn(this.root,this.settings(f))?[er]:[],k=/\s(-q|--quiet)\b/.test(this.context.scriptLines??"");return{...S,seed:h.seed??this.seed,toPublish:this.toPublish,assumptions:m,needsWholeRun:k}}async publish(){let t=this.settings((await this.project()).settings);return Tc(this.command,t,this.waits?void 0:this.firstRun).map(n=>({args:n}))}reproduce(t){let n=this.command.retryGoals(),s=n.length>
0?n:[Qt(t)==="failsafe"?"verify":"test"],r=bo([{test:t,wholeClass:!1}]).filter(o=>o!=="-DskipITs"||!qt(s));return this.command.words(s,[...r,...yo])}async first(t){let{command:n,context:s}=this,r=this.settings(t.settings),[o,a]=[await bn(this.root,r),tc(r)],i={[zt]:o,"surefire.runOrder.random.seed":a,"failsafe.runOrder.random.seed":a};this.seed=a??o,this.seedFlags=Object.entries(i).flatMap(([d,u])=>u?`-D${d}=${u}`:[]),s.scriptLines===void 0&&Rc(n,r)&&(this.toPublish=vo(n,t.settings)),this.waits=
this.toPublish!==void 0;let c=[...!s.caught&&!n.value(...sr)&&qt(n.goals)&&!t.repeatsClasses?[Fc]:[],...this.waits?wo(r,!1):[],...this.seedFlags];return{args:n.words(this.waits?n.testGoals():n.goals,c),watch:this.firstRun.watch,readsStopped:!0}}narrowed(t){let n=this.context.scriptLines===void 0&&!this.command.value("f","file");return[...T(t,({test:o,wholeClass:a})=>a||!He(o)).values()].flatMap(o=>B([...T(o,ar)],([a])=>a)).map(o=>{let a=o.flatMap(([,p])=>p),i=E(a.map(({test:p})=>p.selector?.module)),
l=n&&i.every(p=>p&&!/^\.\.|^[!?-]|[,:]/.test(p)),c=[...bo(a),...l?["-pl",i.join(","),"-am"]:[],Yt,rr];return[l?this.command.without(...ho):this.command,c]})}async wide(t,{repeatsClasses:n},s){let{command:r,root:o}=this,i=(t.kind==="select"?!n:/^[3-9]\.(?!0\.0-)/.test(this.version??""))?await wc(t,r,{root:o,dir:s}):[];if(t.kind==="select")return[Yt,...i];let l=!this.toPublish&&r.lateGoals().some(p=>p!=="deploy"),c=t.except.length>0?["-Djacoco.haltOnFailure=false"]:[];return[...l?[Yt]:[],...c,...i]}settings(t){
let n=W(Cc(this.root,".mvn","maven.config")),{MAVEN_ARGS:s,MAVEN_OPTS:r,JAVA_TOOL_OPTIONS:o}=this.env;return[...this.command.words([]),this.context.scriptLines,n,s,r,o,t].join(" ")}project(){let t=`${this.env.MAVEN_ARGS??""} ${this.env.MAVEN_OPTS??""}`,n=this.command.value("Dmaven.repo.local")??/-Dmaven\.repo\.local=(\S+)/.exec(t)?.[1];return xc(this.root,Oc(this.context.cwd,n??Cc(Zh(),".m2","repository")))}};function ry(e,t,{repeatsClasses:n}){let s=e.known.some(o=>Qt(o)==="failsafe"&&U(o)),r=e.
kind==="whole"||qt(t)||s;return Xs(e)||r&&t.length>0&&!n}import{writeFile as dy}from"node:fs/promises";import{join as Ic}from"node:path";import{existsSync as oy}from"node:fs";import{readFile as iy}from"node:fs/promises";import{dirname as _c,join as ay,resolve as Eo}from"node:path";async function $c(e,t){let n=a=>(t?oe(t,a):[]).map(i=>Eo(e,i)),s=[e,...n("manifest-path").map(_c),...n("workspace-remap")].flatMap(Ln),r=t?[]:await Ee(e,["**/Cargo.lock","!**/target"]),o=[];for(let a of E([...s,...r.map(_c)]))for(let i of[ay(a,".config","nextest.toml"),...n("config-file")].filter(oy))o.push(...await ly(await iy(i,"utf8"),a));return E(o)}async function ly(e,t){let{parse:n}=await import("./dist-WMIWWVGK.js"),{store:s,profile:r={}}=Le(()=>n(e))??{},o=E(["default",...Object.keys(
r)]).map(i=>Eo(t,String(s?.dir??"target/nextest"),i));return Object.values(r).flatMap(({junit:i})=>typeof i?.path=="string"?i.path:[]).flatMap(i=>o.map(l=>Eo(l,i)))}var Lc={runners:["nextest"],wrote:({root:e})=>e.name==="nextest-run"||e.uuid!==void 0&&e.tests!==void 0,read:(e,t)=>t.drafts(e).map(n=>{let[,s,r]=/panicked at (?:'.{0,1000}', )?(\S{1,500}\.rs):(\d+)/.exec(J(n))??[];return t.locate(n,s,r),e.name.startsWith("@setup-script:")&&(n.hook=!0),n})};var Tn=["E","filterset","filter-expr"];function lr(e){return[...T(e,t=>t.classname)].map(([,t])=>`(${Po(t)} & (${t.map(n=>`test(=${cr(n.name)})`).join(" | ")}))`).join(" | ")}function Po(e){return E(e.map(t=>`binary_id(=${cr(t.classname)})`)).join(" | ")}function Co(e,t){let n=oe(e,...Tn).map(r=>`(${r})`),s=n.length>0?`(${n.join(" | ")}) & (${t})`:t;return Y(z(e,...Tn),["-E",s])}function Oo(e,t){let n=t.some(({name:s})=>s.startsWith("-"))?[]:E(t.map(s=>s.name));return Y(z(Te(e),...Tn,"partition"),
["-E",lr(t),...n])}function cr(e){return e.replace(/[^\w:-]/gu,t=>`\\u{${t.codePointAt(0)?.toString(16)}}`)}import{stripVTControlCharacters as cy}from"node:util";var py=/^ {0,12}(?:TRY \d+ )?([A-Z][A-Z+-]{1,15}) \[[^\]]{1,20}\] (?:\([^)]{1,30}\) )?(\S+) (.+)/;function Gc(){let e=!1;return(t,n)=>{let s=cy(t);e||=/^ *Cancell?ing due to (signal|interrupt)/.test(s);let[,r="",o,a]=py.exec(s)??[];if(!o||!a||r==="SKIP")return;let i=`${o} ${a.trim()}`;n({event:"test",key:i,test:{suite:o,classname:o,name:a.trim()}});let l=r==="PASS"||r==="LEAK",c=/^(START|SLOW|TERMINATING|TRMNTG)$/.test(r)||e&&r.startsWith("SI\
G");n(c?{event:"began",key:i}:{event:"ended",key:i,status:l?"passed":"failed"})}}var uy=`p package exclude bin example test bench F features build-jobs cargo-profile target target-dir
  manifest-path cargo-message-format config Z R rerun run-ignored partition platform-filter E filterset filter-expr j
  jobs test-threads retries flaky-result max-fail debugger tracer no-tests stress-count stress-duration failure-output
  success-output status-level final-status-level show-progress max-progress-running message-format color P profile
  message-format-version archive-file archive-format extract-to cargo-metadata workspace-remap binaries-metadata
  target-dir-remap build-dir-remap config-file user-config-file tool-config-file`.split(/\s+/),dr={takesValue:e=>uy.includes(e)},jc=["fail-fast","ff","no-fail-fast","nff","max-fail"],fy=/^ *Summary \[[^\]\n]*\] \d+(\/\d+)? tests? run:(.*)/gm,my={kind:"no-report",code:"report-replaced",subject:"nextest"},gy={kind:"build-error",code:"not-built",subject:"A test binary"},pr={noTests:4,testsFailed:100,buildFailed:101,listFailed:104},Dc={name:"nextest",oldest:"0.9.100",dialects:[Lc],catching:{programs:{
cargo:["*nextest *"]}},async parse({argv:e},t){let n=se(e,/^cargo(-nextest)?$/);if(!n)return;let s=l=>M(l,{...dr,stopAtPositional:!0}).rest,[r,...o]=s(n.args.slice(n.args[0]?.startsWith("+")?1:0)),[a,...i]=s(o);if(!(r!=="nextest"||a!=="run"&&a!=="r")&&!G(M(i,dr),"h","help","no-run"))return new Fo(t,e.slice(0,e.length-i.length),i)},allowsNoTests:e=>/--no-tests[= ](pass|warn)/.test(e),bareCommand:()=>["cargo","nextest","run"]},Fo=class{constructor(t,n,s){this.context=t;this.head=n;this.args=s;this.
flags=M(s,dr),this.inScript=t.scriptLines!==void 0;let r=z(Te(this.flags),...Tn,...jc,"R","rerun","retries");this.conditions=[...n,...r]}context;head;args;conditions;flags;inScript;async plan(t,n){if(t.kind==="list")return[];let[s,r]=[Ic(n,"nextest.toml"),Ic(n,"junit.xml")],o=t.kind==="first"?"":`fail-fast = false
`;return await dy(s,`[profile.default]
${o}junit.path = ${JSON.stringify(r)}
`),(t.kind==="first"?[this.args]:this.reruns(t)).map(a=>({args:[...this.head,...Y(a,["--tool-config-file",`flakegate:${s}`])],report:r,watch:Gc()}))}async read(t){let{request:n,launch:s,console:r,exit:o}=t,{cwd:a,readReport:i}=this.context,l=s?[s.report,...await $c(a,this.inScript?void 0:this.flags)]:[],c=await Promise.all((await t.collect(l)).map(({copy:k})=>i(k))),{cases:p,problems:d}=ne(c,t),u=[...r.matchAll(fy)].map(([,k,x=""])=>({cutShort:k,counts:x})),f=o?.kind==="exited"?o.code:void 0,h=u.
length>0?[]:Ae(p,"nextest may have stopped at the failure");u.some(({cutShort:k})=>k)&&h.push({code:"fail-fast",cause:"nextest stopped at the failure"});let y=[...d];(f===pr.buildFailed||f===pr.listFailed)&&/^error: (could not compile|command .* exited|creating test list)/m.test(r)&&y.push(gy),s&&u.slice(0,-1).some(({counts:k})=>/failed|timed out/.test(k))&&y.push(my);let S=n.kind==="first"&&u.length===1&&u[0]?.counts.includes(" 0 skipped"),m=n.kind==="first"?{unfiltered:S,stopped:h.length>0}:void 0;
return{cases:p.map(k=>({...k,...k.hook?{group:void 0}:s&&{containers:nt(k.name.split("::").slice(0,-1),"::")},selector:m})),own:c,problems:y,gaps:h,starts:u.length,harmlessExit:(this.context.caught||n.kind!=="first")&&f===pr.noTests,statesCause:f===pr.testsFailed,version:n.kind==="first"&&f!==0&&!this.inScript?await this.version():void 0}}reproduce(t){return[...this.head,...Oo(this.flags,[t])]}async version(){let t=[...this.head.slice(0,this.head.lastIndexOf("nextest")+1),"--version"];return/^cargo-nextest\S* (\d[\d.]*)/.
exec((await this.context.probe({argv:t,env:{}})).stdout)?.[1]}reruns(t){let{known:n}=t,s=/no-fail-fast|max-fail/.test(this.context.scriptLines??""),r=!this.inScript||!s&&n.some(p=>p.selector?.stopped),o=z(this.flags,...jc),a=M(Y(o,r?["--no-fail-fast"]:[]),dr);if(t.kind==="whole"||t.groups==="all")return[this.without(a,t)];let i=new Set(t.groups),l=n.filter(p=>i.has(p.group)),c=t.tests.filter(p=>!i.has(p.group));return[...l.length>0?[Co(ie(a,"partition"),Po(l))]:[],...B(c,p=>lr([p])+p.name).map(p=>Oo(
a,p))]}without(t,{except:n,known:s}){let r=this.inScript?s.some(a=>a.selector?.unfiltered):oe(t,"partition").every(a=>a.startsWith("hash:")),[o]=B(r?n:[],a=>`test(=${cr(a.name)}) | `);return o?Co(t,`not (${lr(o)})`):he(t)}};import{existsSync as Vy}from"node:fs";import{delimiter as Ky,join as yr,resolve as Qc}from"node:path";var hy=/^[ \t]*(\S.{0,500}?\.py):(\d+):/gm;function En(e){let t=e.split("."),n=t.findLastIndex(s=>!new RegExp("^\\p{Lu}","u").test(s))+1;return t.slice(0,n||1).join(".")}function Mc({classname:e,name:t}){let n=e.slice(En(e).length).split(".").slice(1),s=t.includes("[")?[...n,t.slice(0,t.indexOf("["))]:n;return nt(s,"::")}function ur(e,t){for(let[,n="",s]of t.matchAll(hy)){let r=n.slice(Math.max(n.lastIndexOf("/"),n.lastIndexOf("\\"))+1,-3);if(`.${e}.`.includes(`.${r}.`))return{file:n,line:Number(
s)}}}function fr(e){return e?.startsWith("failed on setup with")?e:void 0}var yy=/^(failed on teardown|test teardown failure)/,Sy="pytest ran it again; its report does not describe this failure.",Uc={runners:["pytest"],wrote:e=>e.name==="pytest"||e.root.name==="pytest tests"||e.parent!==void 0&&ue(e)==="name errors failures skipped tests time timestamp hostname",read(e,t){let n=[],s=new Map;for(let[o,a]of e.cases.entries()){let i=t.draft(a,e);if(xy(i,t))continue;t.locate(i,a.attributes.file,Number(a.attributes.line)+1),re(i);let l=n.at(-1);i.classname&&(i.group=l?.classname===
i.classname?l.group:En(i.classname)),a.results?.some(({attributes:d})=>d.type==="pytest.xfail")&&(i.selector={xfail:"unsure"});let c=K(i),p=s.get(i.id);if(c&&yy.test(c.message)){let d=ky(a,e.cases[o+1]),u=p&&w(p)?p:i;if(d&&(u.retryScope=d),p&&by(p,c))continue}if(c){let d=ur(i.classname,J(i));t.locate(i,d?.file,d?.line),i.cause=fr(c.message)}s.set(i.id,i),n.push(i)}let r=Number(e.attributes.tests)!==n.length;return Pt(n,o=>{let a=o.slice(0,-1);if(!a.every(d=>q(d)==="passed")||!(r||o.some(w)))return;
let i=ct(a).map(d=>({...d,status:"failed",message:Sy})),l=ct(o.slice(-1)),{message:c,detail:p}=l.find(d=>d.status==="failed")??{};return[...i.map(d=>c?{...d,message:c,...p&&{detail:p}}:d),...l]})}};function ky({attributes:e},t){return t?t.attributes.classname===e.classname?void 0:"group":"all"}function xy(e,t){let n=K(e)?.message;if(n==="collection failure")t.notLoaded([e.classname,e.name].filter(Boolean).join("."),e);else if(n==="internal error"&&e.name==="internal")t.problem({kind:"unexplained\
-exit",code:"outside-tests",subject:"pytest",quote:J(e)});else if(e.name===""&&n===void 0)t.problem({kind:"incomplete-run",code:"cut-short",subject:"pytest"});else return!1;return!0}function by(e,t){let n=K(e);if(!n)return!1;let s=[n.detail,t.message,t.detail];return n.detail=V(s.filter(Boolean).join(`

`),Rt),n.seconds+=t.seconds,t.output&&(n.output=[...n.output??[],...t.output]),!0}import{randomInt as wy}from"node:crypto";function Bc(e){return"known"in e&&vy(e)||`${wy(1,2**32)}`}function Jc(e,t,n){return!("known"in t)||U(e)?{hashSeed:n}:t.kind==="select"?{passingSeed:n}:{}}function vy(e){let{known:t,except:n}=e,s=e.kind==="select"?e.tests:[];if(e.serial)return Ao([...s,...t]);if(e.kind==="select"){let c=[...s.filter(p=>!p.selector?.values),...e.groups.length>0?n:[]];return Ao(c.filter(Wc))}let r=new Set(n),o=t.filter(c=>U(c)&&!r.has(c)),a=o.some(({attempts:c})=>c.filter(({status:p})=>p==="failed").length>1),i=new Set(
o.map(c=>c.selector?.hashSeed)),l=o.map(c=>c.selector?.passingSeed).findLast(c=>c&&!i.has(c));return(a?void 0:Ao(n.filter(Wc)))??l}function Ao(e){return e.find(t=>t.selector?.hashSeed)?.selector?.hashSeed}function Wc(e){return e.name.includes("[")}import{isAbsolute as Ry,relative as Ty,resolve as Ey,sep as No}from"node:path";function Hc({classname:e,name:t},n,s){let r=e.split(".");for(let o=0;o<r.length;o++)for(let a=r.length;a>o;a--){let i=r.slice(o,a).join("."),l=n.flatMap(c=>{let p=c.length-`${i}.py`.length;return c[p-1]===No&&c.slice(p).replaceAll(No,".")===`${i}.py`?[{id:[c,...r.slice(a),t].join("::"),root:Ey(c.slice(0,p))}]:[]});if(l.length>0)return l.length===1?l[0]:l.find(({root:c})=>c===s)}}function Zt(e){return e.id.split("::")[0]??
""}function mr(e,t){let n=Zt(e),s=t===void 0?n:Ty(t,n),r=Ry(s)||!/^[-@]/.test(s)?s:`.${No}${s}`,o=e.id.indexOf("@",Math.max(n.length,e.id.lastIndexOf("]")));return r+e.id.slice(n.length,o<0?void 0:o)}function gr(e,t,n){let s="known"in t?t.known:[],r=new Map(s.filter(U).map(o=>[L(o),o]));return e.map(o=>{if(q(o)!=="skipped")return o;let a=U(o)?o:r.get(L(o)),i=o.attempts.at(-1);return!a||!i||!n(o,a)?o:{...o,attempts:o.attempts.with(-1,{...i,status:"passed",message:"",deliberate:void 0})}})}var Py=/\S depends on \S|previous test failed/,Cy=/^(\[XPASS\(strict\)\]|(Failed: )?Unexpected success)/,Oy=/\d (passed|failed|errors?)\b.{0,200} in \d[\d.]{0,12}s/,Fy=/^=* ?(no tests ran|\d{1,9} [a-z].{0,200}) in \d[\d.]{0,12}s/gm,Ay=/^!+ [^!\n]* !+$/m,Ny=/^(FAIL Required test coverage of .*|ERROR: Coverage failure: .*)$/m,_y=5;async function Vc(e,t,n){let{request:s,launch:r,exit:o,console:a}=e,i=await Qe(e,t,{runner:"pytest",describe:_o}),l=await e.collect(r?[!i&&r.usersReport||r.report]:[]),c=[
...i?[i]:[],...await Promise.all(l.map(({copy:m})=>t.readReport(m)))],p=ne(c,e),d="known"in s,u=d||p.cases.some(U)?await e.collect([n,`${n}.*`]):[],f=d?void 0:u.find(({path:m})=>m===n)?.copy,h=!i&&a.includes("coverage: platform"),y=p.cases.map(m=>{let k={...Jc(m,s,r?.hashSeed),...h&&{cov:h},...f&&{coverage:f}};return{...m,containers:Mc(m),selector:{...m.selector,...k}}});y=gr(y,s,Ly),s.kind==="select"&&(y=Gy(y,s.tests));let g=y.filter(w);(g.length>0||s.kind==="select")&&(y=jy(y.map(Iy)));let S=i?.
gaps??(g.length>0?My(a):[]);return{cases:y,own:c,gaps:s.kind==="list"?[]:[...Dy(y,g),...S],problems:[...p.problems,...i?[]:Uy(a)],harmlessExit:(t.caught||d)&&o?.kind==="exited"&&o.code===_y,inOrder:c.length===1&&i?.starts===1&&!y.some(m=>m.selector?.inWorker),assumptions:i?.assumptions,starts:i?$y(e,i.starts+l.length):0,version:i?.version,seed:i?.seed??/^Using --randomly-seed=(\d+)/m.exec(a)?.[1]}}function _o(e,t){let{suite:n,classname:s,name:r,sequence:o,retryScope:a,...i}=e,l=t.findLast(({status:d})=>d===
"failed"),c={file:Zt({id:e.node??""}),line:ur(s,l?.detail??"")?.line},p=En(s)||n;return{suite:n,classname:s,name:r,...c,group:p,sequence:o,retryScope:a,cause:fr(l?.message),selector:i}}function $y({exit:e,console:t},n){return Math.max(n,e&&D(e)?t.match(Fy)?.length??0:0)}function Ly({selector:e},{attempts:t}){return e?.xfail!=="unsure"?e?.xfail==="marked":t.every(({status:n,message:s})=>n!=="failed"||Cy.test(s))}function Gy(e,t){let n=new Set(t.filter(r=>r.retryScope).map(r=>r.id)),s=e.filter(r=>w(
r)&&r.retryScope);return e.map(r=>{if(!n.has(r.id)||w(r))return r;let o=s.find(a=>a.retryScope==="all"||a.group===r.group);return o?{...r,attempts:o.attempts.slice(-1)}:r})}function Iy(e){let[t]=e.attempts;return t&&!_(e)&&Py.test(t.message)?{...e,attempts:[{...t,deliberate:!1}]}:e}function Kc(e){return q(e)==="skipped"&&e.attempts[0]?.deliberate===!1}function jy(e){let t=new Set(e.filter(n=>Kc(n)&&!n.sequence).map(n=>n.group));return e.map(n=>t.has(n.group)?{...n,sequence:"file"}:n)}function Dy(e,t){
let n=e.filter(Kc),s=T(t,r=>r.group);return[...T(n,r=>r.group)].map(([r,o])=>({code:"sequence",cause:"a test that they depend on failed",tests:o,group:r,waitsFor:s.get(r)??t}))}function My(e){return Ay.test(e)?[{code:"stopped",cause:"pytest stopped early"}]:Oy.test(e)?[]:[{code:"fail-fast",cause:"pytest may have stopped early (-x, --maxfail)",suspected:!0}]}function Uy(e){let t=/^ImportError while loading conftest '?([^'\n]*)/m.exec(e)?.[1];return t?[{kind:"build-error",code:"not-built",subject:t}]:
ft(e,Ny)}import{mkdir as Jy,writeFile as Pn}from"node:fs/promises";import{join as en}from"node:path";var zc=`"""Flakegate's pytest plug-in. It selects tests exactly, and writes the events of src/results/events.ts.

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
`;var Yc=`"""Loads the plug-in so that coverage.py counts neither it nor this file."""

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
`;var tn="flakegate_pytest";async function qc(e,t){let n=en(e,`${tn}-1.dist-info`);await Jy(n,{recursive:!0}),await Pn(en(n,"METADATA"),`Metadata-Version: 2.1
Name: flakegate
Version: 1
`),await Pn(en(n,"entry_points.txt"),`[pytest11]
${tn} = ${tn}
`),await Pn(en(e,`${tn}.py`),Yc),await Pn(en(e,"plugin.txt"),zc),await Pn(en(e,"plan.json"),JSON.stringify(t))}function nn({classname:e,name:t}){return[e,t]}async function Xc(e,t,n){let{tests:s,groups:r}=e.kind==="select"?e:{tests:[],groups:"all"},o=n&&e.known.length>0&&e.known.every($o),a=new Set(e.except),i=e.known.filter(({group:S=""})=>r==="all"?o:r.includes(S)),l=E([...s,...i]).filter(S=>!a.has(S)),c={only:l.map(nn),except:e.except.map(nn),values:s.flatMap(S=>S.selector?.values?[[...nn(S),S.selector.values]]:[]),listed:o,nodes:[]},p=r==="all"?void 0:await Hy(E([...l,...i]),t);if(!p)return[{...c,rest:r===
"all"?"all":[]}];let d=S=>p.get(S),u=S=>E(S.map(m=>Zt(d(m)))),f={...c,rest:u(i),files:u([...p.keys()])};if(!s.every(_)||n&&l.every($o))return[f];let[h,y]=[new Set(l),new Set(f.rest)],g=S=>{let m=Zt(d(S));return mr(y.has(m)?{id:m}:d(S),(S.selector?.cwd??t)===t?t:void 0)};return B([...T(p.keys(),g)],([S])=>S).map(S=>{let m=S.flatMap(([,k])=>k);return{...f,only:m.filter(k=>h.has(k)).map(nn),rest:u(m).filter(k=>y.has(k)),nodes:S.map(([k])=>k),root:[...p.values()][0]?.root}})}function $o(e){return e.
selector?.node!==void 0}async function Hy(e,t){let n=e.every($o)?[]:await Ee(t,["**/*.py"]),s=new Map;for(let r of e){let{node:o,root:a}=r.selector??{},i=o?{id:o,root:a}:Hc(r,n,t);if(!i)return;s.set(r,i)}return s}var zy=/^(-h|-VV?|--(help|version|co|collect-?only|fixtures(-per-test)?|funcargs|markers|setup-?(only|plan)|cache-show(=.*)?))$/,ep=["lf","last-failed","sw","stepwise","sw-skip","stepwise-skip"],Yy=`k m deselect ignore lfnf last-failed-no-failures maxfail r tb color durations junitxml
  junit-xml html cov-report`.split(/\s+/),tp=[..."v q x l verbose quiet exitfirst ff cache-clear no-header cov-append".split(" "),...ep],qy=[...tp,"s","strict-markers","cov-branch"],Xy=["pytest.ini","pytest.toml","pyproject.toml","tox.ini","setup.cfg"],Qy=["","3","3.9","3.10","3.11","3.12","3.13","3.14","3.15"].map(e=>`python${e}`),hr=(e,t)=>Object.fromEntries(e.map(n=>[n,t])),np={name:"pytest",oldest:"6.2.5",language:"python",dialects:[Uc],catching:{programs:{...hr(["pytest","py.test"],["*"]),...hr(
Qy,["*-m pytest *","*-m unittest *"]),...hr(["uv","poetry","coverage","pipenv","pdm"],["*run *pytest *"]),...hr(["tox","nox","uvx"],[])}},allowsNoTests:()=>!0,bareCommand:()=>["pytest"],async parse({argv:e,env:t},n){let s=se(e,/^(pytest(-3)?|py\.test)$/);if(!(!s||s.args.some(r=>zy.test(r))))return new Lo(s,{...n.env,...t},n)}},Lo=class{constructor(t,n,s){this.command=t;this.env=n;this.context=s;this.flags=M(t.args,{takesValue:i=>!qy.includes(i)}),this.isDirect=s.scriptLines===void 0;let r=z(this.
withoutPaths(),...Yy,...tp);this.conditions=[...t.head,...r];let o=` ${s.scriptLines??t.args.join(" ")} ${n.PYTEST_ADDOPTS??""}`,a=`${o} ${Zy(s.cwd)}`;this.usesRandomOrder=/\s--random-order\b/.test(a),this.order={seed:/--random(?:ly|-order)-seed[= ]['"]?(\d+)/.exec(a)?.[1]??(this.usesRandomOrder&&!a.includes("--random-order-seed")?"random":void 0),seedFlag:this.usesRandomOrder?"--random-order-seed=N":"--randomly-seed=N",parallel:/\s(-n ?|--numprocesses[= ])(?!0)\w/.test(o)}}command;env;context;finishesWhileRetrying=!0;order;conditions;flags;isDirect;usesRandomOrder;async plan(t,n){
if(t.kind==="first"||t.kind==="list"){let r=t.kind==="list"?["--collect-only"]:[];return[await this.launch(t,n,Y(this.command.args,r))]}let s=await Xc(t,this.context.cwd,this.isDirect);return Promise.all(s.map((r,o)=>this.rerun(t,yr(n,`${o}`),r)))}read(t){let n=/--data-file[=\0]([^\0]+)/.exec(this.command.head.join("\0"))?.[1];return Vc(t,this.context,Qc(this.context.cwd,n??this.env.COVERAGE_FILE??".coverage"))}reproduce(t,{seed:n,serial:s}){let{node:r,xdist:o,hashSeed:a}=t.selector??{};return[...a?
["env",`PYTHONHASHSEED=${a}`]:[],...this.command.head,...this.usesRandomOrder&&s?["--random-order-bucket=none"]:Zc(n),...r?[mr({id:r},this.context.cwd)]:["-k",t.name.split("[")[0]??""],...s&&(o||this.order.parallel)?["-n0"]:[]]}withoutPaths(){let t=(n="")=>Vy(Qc(this.context.cwd,n.split("::")[0]??""));return{...this.flags,items:this.flags.items.filter(n=>n.name||!t(n.values[0]))}}rerun(t,n,s){let{known:r,except:o}=t,a=t.kind==="whole",i=G(this.flags,"cov")||r.some(f=>f.selector?.cov),l=z(s.nodes.
length>0?this.withoutPaths():this.flags,...ep),c=Y(l,["--maxfail=0",...i&&!a?["--no-cov"]:[],...i&&a&&o.length>0?["--cov-fail-under=0"]:[],...s.root&&(s.root!==this.context.cwd||this.isDirect)?[`--rootdir=${s.root}`]:[],...s.nodes]),d=(!a||o.length>0)&&!this.isDirect?r.find(f=>f.selector?.coverage):void 0,u=a||t.serial?r.map(nn):[];return this.launch(t,n,c,{...s,whole:a,order:u,coverage:d?.selector?.coverage})}async launch(t,n,s,r){let{head:o}=this.command,a=yr(n,"junit.xml"),i=`--junitxml=${a}`,
l=yr(n,"plugin");await qc(l,{flag:i,serial:t.serial,rerun:r});let c=this.env.PYTEST_DISABLE_PLUGIN_AUTOLOAD||G(this.flags,"disable-plugin-autoload"),p=!this.isDirect||o.some(x=>/^(-[a-zA-Z]*[IEi]$|PYTHONPATH=)/.test(x)),d=this.usesRandomOrder&&(t.serial||t.seed===this.order.seed),u=[...Zc(t.seed,d?"random-order":"randomly"),...t.serial&&this.order.parallel?["-n0"]:[],...c&&!p?["-p",tn]:[]],h=t.kind==="first"||t.kind==="whole"?$(this.flags,"junitxml","junit-xml"):void 0,y=h?[i,...Y(s,u)]:Y(s,[...u,
i]),g=/^\d+$/.test(this.env.PYTHONHASHSEED??"")?void 0:Bc(t),m={PYTHONPATH:[this.env.PYTHONPATH,l].filter(Boolean).join(Ky),...g&&{PYTHONHASHSEED:g}};return{...{follow:{path:n},describe:_o,readsStopped:!0,report:a,usersReport:h},args:[...o,...y],env:m,hashSeed:g}}};function Zy(e){return(Xy.map(s=>W(yr(e,s))??"").join(`
`).replace(/#.*/g,"").match(/--random-order[\w-]{0,20}(?:[= ]\w{1,100})?/g)??[]).join(" ")}function Zc(e,t="randomly"){return e===void 0?[]:[`--${t}-seed=${e}`]}import{writeFile as op}from"node:fs/promises";import{join as Io}from"node:path";var sp={runners:["rspec"],wrote:e=>/^rspec\d*$/.test(e.name),read:(e,t)=>e.cases.map(n=>{let s=t.draft(n,e),{file:r}=n.attributes,o=J(s);if(re(s),!r)return s;s.group=r;let a=Go(r,o);return a===void 0||(t.locate(s,r,a),s.cause=`${r}
${o}`),s})};function Go(e,t){let n=t.indexOf(`${e}:`);return n<0?void 0:Number.parseInt(t.slice(n+e.length+1),10)||void 0}var rp=`# Flakegate's RSpec plug-in. It selects examples exactly, and writes the events of src/results/events.ts.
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
`;var tS=/^(-[hv]|--(help|version|init|bisect(=.*)?))$/,ip="before(:suite) hook",ap=["only-failures","next-failure","n"],cp="e example E example-matches t tag P pattern exclude-pattern f format o out".split(" "),nS="fail-fast color no-color force-color tty b backtrace p profile".split(" "),sS=[...cp,"r","require","I","O","options","order","seed","default-path"],pp=/^\w+ coverage .{0,80}(is below the expected minimum coverage|since the last time).*/m,dp={name:"rspec",oldest:"3.12",dialects:[sp],catching:{
programs:{rspec:["*"],bundle:["exec *rspec *"]}},bareCommand:()=>["rspec"],async parse({argv:e},t){let n=se(e,/^rspec$/),s=n?.args.some(r=>tS.test(r)||t.caught&&r==="--dry-run");return n&&!s?rS(n,t):void 0}};function rS({head:e,args:t},n){let s=M(t,{takesValue:o=>sS.includes(o)}),r=z(Te(s),...cp,...nS,...ap);return{finishesWhileRetrying:!0,conditions:[...e,...r],async plan(o,a){if(o.kind==="list")return[];let i=o.kind==="first"?void 0:iS(o,G(s,...ap)),l=await oS(a,i);return[{args:[...e,...Y(t,l)],
follow:{path:a},describe:up,readsStopped:!0}]},read:o=>aS(o,n),reproduce(o,{seed:a}){let i=/^.*?\[[\d:]{1,100}\]/s.exec(o.selector?.example?.place??"")?.[0],l=[...[jo(o)??[]].flat(),...o.hook?[]:["--example",o.name]];return[...e,...i?[i]:l,...a?["--seed",a]:[]]}}}async function oS(e,t){let n=t?JSON.stringify(t).replaceAll("#","\\#"):"nil";return await op(Io(e,"plan.rb"),`module Flakegate
RERUN = ${n}
end
`),await op(Io(e,"flakegate.rb"),rp),["--require",Io(e,"flakegate.rb")]}function iS(e,t){let{tests:n,groups:s}=e.kind==="select"?e:{tests:[],groups:"all"},r=new Set(e.except),o=e.known.filter(({hook:a,group:i=""})=>!a&&(s==="all"||s.includes(i)));return{only:[...n,...t?o:[]].filter(a=>!r.has(a)).map(lp),rest:n.every(jo)?s:"all",except:e.except.map(lp),seed:e.seed,whole:e.kind==="whole"}}async function aS(e,t){let n=await Qe(e,t,{runner:"rspec",describe:up});if(!n)return pS(e);let s=ne([{...n,cases:n.
cases.filter(l=>!l.attempts[0]?.due)}],e),r=gr(s.cases,e.request,l=>l.selector?.pending===!0),o=r.filter(l=>l.hook&&l.name===ip),a=o.length>0?{code:"set-up",cause:`a ${ip} failed`,waitsFor:o}:{code:n.gaps[0]?.code??"stopped",cause:"RSpec stopped early"},i=[...s.problems,...ft(e.console,pp)];return{...n,own:s.own,cases:r,gaps:n.gaps.length>0?[a]:[],problems:i}}function up(e,t){let{name:n,file:s,place:r,hook:o,pending:a,containers:i,cause:l}=e,c=t.findLast(({status:p})=>p==="failed")?.detail??"";return{
suite:"rspec",classname:s?lS(s):"rspec",name:n.replace(/(?![\t\n\r\x7f-\x9f])[\p{Cc}\ufffe\uffff]/gu,cS),file:s,line:s?Go(s,c):void 0,group:s,containers:i,cause:l,hook:o?!0:void 0,selector:{example:{file:s,name:n,place:r},pending:a}}}function lS(e){return e.replace(/\.[^/.]*$/,"").replaceAll("/",".").replace(/^\.+/,"")}function cS(e){return`\\x${e.charCodeAt(0).toString(16).padStart(2,"0")}`}function pS(e){let{cases:t,problems:n}=ne([],e),s=e.console,r=/\b\d{1,9} errors? occurred outside of examples/.
exec(s)?.[0],o=r?[{kind:"unexplained-exit",code:"outside-tests",subject:"RSpec",quote:r}]:[];return{cases:t,gaps:Ae(t,"RSpec may have stopped early (--fail-fast)"),problems:[...n,...o,...ft(s,pp)],seed:/^Randomized with seed (\d+)/m.exec(s)?.[1]}}function jo({file:e,group:t}){return e===void 0?void 0:t}function lp(e){return e.selector?.example??{file:jo(e),name:e.name}}var X0=[La,Ia,il,yn,ui,np,Nc,Dc,dp,Ai,Hl,El,Xl,Al,Dl,fc];export{B as a,OS as b,ei as c,je as d,Qe as e,uk as f,fk as g,Sk as h,Rt as i,bi as j,nd as k,br as l,Ei as m,K as n,J as o,ue as p,$i as q,Tr as r,Me as s,kd as t,Ct as u,Mr as v,tr as w,X0 as x};
