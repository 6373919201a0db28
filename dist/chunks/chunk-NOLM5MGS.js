import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{b as pi,c as nt}from"./chunk-DNUOKYCI.js";import{a as Y,b as M,c as L,d as b,e as me,g as q,k as j}from"./chunk-7RU2K4CC.js";import{b as oi,c as ae,d as ii,e as ai}from"./chunk-IC6EKVPY.js";import{a as gt,b as yt}from"./chunk-757IYSTR.js";import{a as I,c as V,d as mt,e as de}from"./chunk-P3IJZAXH.js";import{b as ht,c as Fe}from"./chunk-EVDVZZ4Y.js";import{b as Pe,c as li,d as Un,f as Wn,g as ci}from"./chunk-L4ERNK7P.js";import{b as di}from"./chunk-BDUZ34DW.js";
import{a as U}from"./chunk-5TWUURK5.js";import{a as T,b as C,c as Oe,d as si}from"./chunk-77XLS3WZ.js";import{b as Dn,c as Ye,d as qe,g as ie,i as Mn,j as ri}from"./chunk-U3FJI5XN.js";import{c as ze}from"./chunk-ST5UGDFX.js";import{a as ni,f as on}from"./chunk-ZOG7E7NJ.js";import{writeFile as Ep}from"node:fs/promises";import{join as Cp}from"node:path";var Op={output:256*1024,detail:16*1024};async function Xe(e,t){let n=new Or(t.outputFile),s=new gt(t.cwd,t.root),r=Pp(e).map(o=>Fp(o,t,s,n));return await n.save(),{path:t.outputFile,fromEvents:!0,producer:t.runner,suites:[],notices:[],cases:r.flatMap(({cases:o})=>o),gaps:r.flatMap(({gaps:o})=>o),problems:r.flatMap(({problems:o})=>o),assumptions:e.flatMap(o=>o.event==="assumption"?[o.reason]:[]),starts:e.filter(({event:o})=>o==="start").length,seed:e.find(o=>o.event==="seed")?.seed,version:e.find(
o=>o.event==="start")?.version}}function NS(e,t){return Array.from(ui(e,mi).values(),({test:n,attempts:s})=>fi(n,s,t))}function Ae(e,t){return{path:Cp(t,"output"),fromEvents:!0,producer:e,suites:[],cases:[],problems:[],notices:[]}}function Pp(e){let t=0;return[...T(e,({event:n})=>n==="start"?++t:Math.max(1,t)).values()]}function Fp(e,{runner:t,describe:n,limits:s=Op},r,o){let i=ui(e,S=>mi(Ap(S,s,o))),a=e.filter(S=>S.event==="problem").map(({event:S,...g})=>g),l=e.some(({event:S})=>S==="start")&&
!e.some(({event:S})=>S==="end"),c=l?[...i.values()].filter(({began:S})=>S):[],p=`${t} ended while this test was running: a crash, an exit or a time-out`;for(let{attempts:S,began:g}of c)S.push({status:"failed",seconds:0,message:p,startedAt:g?.at});l&&c.length===0&&a.length===0&&a.push(_p(t,i.size>0));let d=e.filter(S=>S.event==="cut"),u=new Map(d.flatMap(S=>S.keys?.map(g=>[g,S.cause])??[])),f=new Map;for(let[S,{test:g,attempts:y,excluded:k}]of i){let x=y.length>0?y:[$p(k&&!u.has(S),u.get(S))];f.set(
S,fi(n(g,y),x,r))}let m=[...f].flatMap(([S,{attempts:g}])=>g[0]?.due&&!u.has(S)?S:[]),h={event:"cut",code:l?"crash":"stopped",cause:`${t} stopped early`,keys:m};return{cases:[...f.values()],gaps:[...d,h].flatMap(S=>Np(S,f)),problems:a}}function ui(e,t){let n=new Map;for(let s of e){let r="key"in s?n.get(s.key):void 0;if(s.event==="test"){let o=s.excluded??r?.excluded??!1;r?Object.assign(r,{test:{...r.test,...s.test},excluded:o}):n.set(s.key,{test:s.test,excluded:o,attempts:[]})}else r&&s.event===
"began"?r.began={at:s.at}:r&&s.event==="ended"&&(r.attempts.push(t(r.began?{...s,startedAt:s.startedAt??r.began.at}:s)),r.began=void 0)}return n}function fi(e,t,n){let{suite:s,classname:r,name:o,group:i,idName:a=o,wholeId:l,fromRoot:c,file:p,...d}=e,u=n.portable(I(l??`${r||s}::${a}`)),f=p&&!c?n.place(p):p||void 0;return{suite:s,classname:r,name:o,group:i,file:f,...d,id:u,attempts:[...t]}}function mi(e){let{status:t,startedAt:n,spans:s,detail:r,echo:o,deliberate:i,due:a}=e,l=Math.max(0,e.seconds??
0);if(t==="passed")return{status:t,seconds:l,startedAt:n,output:s,message:""};let c=de(e.message??""),p={status:t,seconds:l,startedAt:n,output:s,message:c,detail:r};if(t==="skipped")return{...p,deliberate:i,due:a};let{location:d,race:u}=ii({...e,message:c},e.output);return{...p,location:d,race:e.race||u,echo:o}}function Ap(e,t,n){let{status:s,output:r,deliberate:o=!0}=e,i=I(e.detail??"").trim(),a=I(e.message??"").trim()||Ye(i);return{...e,deliberate:o,message:a||(s==="failed"?"It failed without \
a message.":""),detail:V(i,t.detail)||void 0,race:e.race||ae(a,i)||void 0,spans:r?n.add(V(I(r),t.output)):e.spans}}function $p(e,t){return e?{status:"skipped",seconds:0,message:""}:{status:"skipped",seconds:0,message:t?`It never ran, because ${t}.`:"It never ran.",due:!0}}function Np(e,t){let{code:n,cause:s,keys:r,behind:o=[]}=e,i=c=>c.flatMap(p=>t.get(p)??[]),a=i(o).filter(b);if(!r)return[{code:n,cause:s,group:e.group,waitsFor:a}];let l=i(r).filter(c=>!q(c));return[...T(l,c=>c.group)].map(([c,p])=>({
code:n,cause:s,group:c,tests:p,waitsFor:a}))}function _p(e,t){return{kind:t?"incomplete-run":"build-error",code:"died",subject:e,hadLoaded:t}}var Or=class{constructor(t){this.path=t}path;#e=[];#t=0;add(t){let n=this.#t;return this.#t+=Buffer.byteLength(t),this.#e.push(t),[{path:this.path,start:n,end:this.#t}]}async save(){this.#e.length>0&&await Ep(this.path,this.#e)}};function $e(e,t){let n=e.flatMap(s=>s.cases);return[...n,...Ne(n,t).flatMap(s=>s.cases)]}function Ne(e,t,n=s=>s.name){if(e.length===0||t.length===0)return[...t];let s=e.some(c=>c.hook&&b(c)),r=c=>M(c)||s&&!L(c),o=new Set(e.map(c=>c.id)),i=T(e.filter(r),c=>c.id),a=new Set(t.flatMap(c=>c.cases.map(p=>p.id))),l=e.filter(c=>!a.has(c.id));return t.map(c=>{let p=T(c.cases.filter(b),S=>S.id),d=({id:S})=>o.has(S)&&(p.get(S)?.length??0)<=(i.get(S)?.length??0),u=c.cases.filter(S=>!d(S)&&!(S.hook&&s&&l.length>
0)),f=u.filter(S=>S.hook?b(S):L(S));if(l.length===0||f.length>l.length)return{...c,cases:u};let m=new Set(f.some(b)?l.filter(r):[]),h=new Set;for(let S of f.filter(b)){let g=Lp(S,m,n);if(!g)return{...c,cases:u};m.delete(g),h.add(g)}return h.size>0&&(l=l.filter(S=>!h.has(S))),{...c,cases:[]}})}function Lp(e,t,n){let[s,r]=[Pr(`${e.classname} ${e.name}`),Pr(e.name)];for(let o of t){let i=Pr(n(o));if(s.includes(i)||i.includes(r))return o}}function Pr(e){return` ${e} `.replace(/[\s\p{P}\p{Cc}>]+/gu,"\
 ")}import{posix as Kp}from"node:path";function $(e,t){let n=[],s=[...e];for(let r=s[0];r!==void 0&&r!=="--"&&!(!Fr(r)&&t.stopAtPositional);r=s[0])s.shift(),Fr(r)?n.push(...gi(r,t).map(o=>jp(o,s,t))):n.push({values:[r],words:[r]});return{items:n,rest:s}}function A({items:e,rest:t}){return[...e.flatMap(n=>n.words),...t]}function Bn({items:e}){return e.filter(t=>t.name===void 0).flatMap(t=>t.values)}function _({items:e},...t){return e.some(n=>Ar(n,t))}function B({items:e},...t){return e.filter(n=>Ar(n,t)).flatMap(n=>n.values)}function N({
items:e,rest:t},...n){return{items:e.filter(s=>!Ar(s,n)),rest:t}}function st({items:e,rest:t}){return{items:e.filter(n=>n.name!==void 0),rest:t}}function X(e,t){return e.toSpliced(e.includes("--")?e.indexOf("--"):e.length,0,...t)}function St(e){return e.replace(/^.*[\\/]/s,"").replace(/\.(exe|cmd|bat)$/i,"")}function Fr(e){return e.startsWith("-")&&e!=="-"}function Ar({name:e},t){return e!==void 0&&t.includes(e)}function gi(e,t){if(e.startsWith("--")||t.style==="go"){let[r="",...o]=e.replace(/^--?/,
"").split("=");return[{name:r,values:o.length>0?[o.join("=")]:[],words:[e]}]}let n=e.charAt(1),s=e.slice(2);return s===""?[{name:n,values:[],words:[e]}]:t.takesValue(n)||!/^[a-z]/i.test(s)?[{name:n,values:[s.replace(/^=/,"")],words:[e]}]:[{name:n,values:[],words:[`-${n}`]},...gi(`-${s}`,t)]}function jp(e,t,n){let s=[];if(n.takesMany?.(e.name)){let r=t.findIndex(Fr);s.push(...t.splice(0,r<0?t.length:r))}else e.values.length===0&&n.takesValue(e.name)&&s.push(...t.splice(0,1));return{name:e.name,values:[
...e.values,...s],words:[...e.words,...s]}}var yi="s q silent quiet if-present loglevel",$r={values:"p package",switches:`${yi} y yes no no-install offline prefer-offline node-options`},Gp=`reporter r reports-dir report-dir o temp-directory temp-dir t include n exclude x extension e config c
  src branches functions lines statements resolve require i cwd nycrc-path cache-dir parser-plugins ignore-class-methods`,Ip=[{program:/^(env|cross-env)$/,values:"u unset",switches:"",assigns:!0},{program:/^exec$/,switches:"",assigns:!0},{program:/^xvfb-run$/,values:"s server-args n server-num e error-file f auth-file w wait p xauth-protocol"},{program:/^go(1\.[\w.]+|tip)?$/,verb:/^(run|tool)$/,values:`C asmflags buildmode compiler covermode coverpkg exec gccgoflags gcflags installsuffix ldflags\
 mod modfile
      overlay p pgo pkgdir tags toolexec`},{program:/^npx$/,...$r},{program:/^npm$/,verb:/^(exec|x)$/,...$r},{program:/^(pnpm|yarn)$/,verb:/^(exec|dlx)$/,...$r},{program:/^(c8|nyc)$/,values:Gp},{program:/^node$/,values:"r require import loader experimental-loader C conditions env-file env-file-if-exists disable-warning",unless:"test test-reporter e eval p print",starts:/node_modules|^\/.*\/bin\/[^./]+$/},{program:/^(python|pypy)[\d.]*t?$|^py$/,values:"W X",unless:"c"},{program:/^uv$/,verb:/^run$/,
values:`with w with-editable with-requirements extra no-extra group no-group only-group package python p project
      directory env-file index default-index index-url i extra-index-url find-links f index-strategy resolution
      prerelease exclude-newer config-file cache-dir color link-mode upgrade-package P reinstall-package refresh-package`},{program:/^(poetry|pipenv|pdm|hatch)$/,verb:/^run$/,values:"C directory P project p venv"},{program:/^coverage[\d.-]*$/,verb:/^run$/,values:"source include omit rcfile data-file concurrency context debug"},{program:/^bundler?$/,verb:/^exec$/,values:"gemfile"}];function kt(e){let t=_r(e);if(!t)return{head:e.slice(0,1),program:ne(e[0]),args:e.slice(1)};let n=kt(t.inner);return{
...n,head:[...t.words,...n.head]}}function te(e,t){let n=kt(e);return t.test(n.program)?n:void 0}function _r(e){let t=ne(e[0]),n=Ip.find(({program:p})=>p.test(t));if(!n)return;let s=hi(e.slice(1),n,t);n.verb&&(s=n.verb.test(s[0]??"")?hi(s.slice(1),n,t):[]);let r=n.assigns?s.findIndex(p=>!/^\w+=/.test(p)):0,o=s[r];if(o===void 0||n.starts?.test(o)===!1)return;let i=s.slice(r),a=e.slice(0,-i.length);if(t==="npm"&&!a.includes("--")){let p=Lr(i.slice(1));return p&&{name:t,words:[...a,"--"],inner:[o,...p]}}
let l=n.assigns&&a.length===r+1,c=a.slice(1).map(p=>[p.slice(0,p.indexOf("=")),p.slice(p.indexOf("=")+1)]);return{name:t,words:a,inner:i,env:l?Object.fromEntries(c):void 0}}function Lr(e){let t=[...e,"--"].indexOf("--"),n=e.slice(0,t).filter(s=>!jr(s));return n.some(s=>s.startsWith("-"))?void 0:[...n,...e.slice(t+1)]}function jr(e){return Nr(yi,/^--?([\w-]+)(?:=\w+)?$/.exec(e)?.[1])}function ne(e=""){let t=St(e.replace(/\/(?=(@[^/]*)?$)/,"")),n=t.indexOf("@",1);return(n<0?t:t.slice(0,n)).replace(
/\.[cm]?js$/,"")}function hi(e,{values:t,switches:n,unless:s},r){let o=$(e,{takesValue:a=>Nr(t,a),stopAtPositional:!0,style:r.startsWith("go")?"go":"getopt"});return n!==void 0&&o.items.some(a=>!Nr(`${t} ${n}`,a.name))||_(o,...s?.split(" ")??[])?[]:o.rest[0]==="--"?o.rest.slice(1):o.rest}function Nr(e="",t){return!!t&&e.split(/\s+/).some(n=>n===t)}var Dp=process.platform==="win32"?6e3:6e4;function J(e,t,n=Dp){return si(e,s=>Buffer.byteLength(t(s))+1,n)}async function Jn(e,t){if(e.kind==="list")return[];if(e.kind==="first")return[[]];let n=a=>J(C(a.map(l=>t.patternOf(l))),l=>l,t.limit),s=new Set(e.except),r=e.known.filter(a=>!s.has(a));if(e.kind==="whole"){let a=s.size>0?n(r):[];return a.length===1?a:[[]]}if(e.groups==="all"){let a=s.size>0?await t.list?.():void 0;return a?n(Mp(a,e)):[[]]}let[o,i]=[new Set(e.groups),e.tests.filter(a=>!s.has(a))];return n([...i,...r.filter(a=>o.has(a.group))])}function Mp(e,{except:t}){let n=T(t,s=>s.name);return e.
filter(s=>!n.get(s)?.pop()).map(s=>({name:s}))}function ke(e){return ie(e).replace(/[\p{Cc}\u2028\u2029]/gu,t=>`\\x{${t.charCodeAt(0).toString(16)}}`)}function xt(e,t){let n=e.startsWith("(?i)"),s=n?e.slice(4):e;if(/\\[AzQpPx]|\[:/.test(s))return!0;try{return new RegExp(s,n?"i":"").test(t)}catch{return!0}}import{mkdtemp as Up}from"node:fs/promises";import{join as Si}from"node:path";function _e(e,{reports:t}){let n=[...e,...t].flatMap(s=>s.problems);return{own:e,cases:$e(e,t),problems:n,gaps:[]}}async function Qe(e,{cwd:t,root:n,work:s},r){let o=e.events();if(o.length===0)return;let i=Si(await Up(Si(s,"printed-")),"output"),a=await Xe(o,{...r,cwd:t,root:n,outputFile:i});return("known"in e.request||a.gaps.length>0||a.cases.some(M))&&await e.collect(o.flatMap(l=>l.event==="writes"?l.path:[])),a}var ki=e=>e.root.name==="chainsaw-report",xi={runners:["chainsaw"],wrote:ki,read(e,t){let n=t.drafts(e),s=e.attributes.package;if(!ki(e)||s===void 0)return n;let r=n.find(b)??n[0],o=Oe(n.map(l=>l.attempts[0]?.seconds??0)),i=r?.attempts.map(l=>({...l,seconds:o})),{name:a}=e;return i?[{id:t.id(s,a),suite:s,classname:"",name:a,group:s,attempts:i}]:[]}};import{posix as Gr}from"node:path";var Wp={PASS:"passed",FAIL:"failed",SKIP:"skipped"},vi=256*1024,Bp=/^ {4}\S+\.go:\d+: (?=\|)/,Jp=/^ {4}\S+\.go:\d+: \|.*\| (?:TRY|CATCH|FINALLY|CLEANUP) +\| (BEGIN|END) +\|$/,Ri="in a block: ";function Ti(e){return"key"in e&&e.key.startsWith(Ri)}var Hn=class{endedWithFailures=!1;#e="";#t=".";#s;#n="outside";#r=new Map;#o=new Map;#a=[];#i="";add(t,n){let s=I(t).trimEnd();s.startsWith("Version: ")&&this.#n!=="running"?this.#s=/v(\d[\d.]*)/.exec(s)?.[1]:/^Loading (config \(|default configuration)/.
test(s)?(n({event:"start",version:this.#s}),this.#n="loading",this.#r=new Map,this.#a=[]):this.#n==="loading"?this.#c(s,n):this.#n==="listing"?this.#l(s):this.#n==="running"&&this.#d(s,n)}#c(t,n){if(this.#e=/^- ReportName '(.*)'$/.exec(t)?.[1]??this.#e,this.#t=/^- ReportPath '(.+)'$/.exec(t)?.[1]??this.#t,t!=="Loading tests...")return;let s=Gr.join(this.#t,this.#e);for(let r of this.#e?["",".xml",".json"]:[])n({event:"writes",path:s+r});this.#n="listing"}#l(t){let[,n,s=""]=/^- (\S+) \((.*)\)$/.exec(
t)??[];n&&!this.#r.get(n)?.push(s)&&this.#r.set(n,[s]),t==="Running tests..."&&(this.#n="running")}#d(t,n){let s=/^=== (?:RUN|CONT|NAME|PAUSE) +chainsaw(?:\/(\S+))?$/.exec(t),[,r="",o,i]=/^ {4}--- (PASS|FAIL|SKIP): chainsaw\/(\S+) \(([\d.]+)s\)$/.exec(t)??[],a=/^- Failed +tests (\d+)$/.exec(t)?.[1];if(s)this.#i=s[1]??"";else if(o){let l=this.#o.get(o)??"";this.#a.push({run:o,status:Wp[r]??"failed",seconds:Number(i),output:l}),this.#o.delete(o)}else if(a)this.#f(Number(a),n);else if(t==="Done."||
t==="Done with failures.")n({event:"end"}),this.endedWithFailures||=t!=="Done.",this.#n="outside";else if(t.startsWith("    ")){this.#u(Jp.exec(t)?.[1],n);let l=`${this.#o.get(this.#i)??""}${t.replace(Bp,"").replace(/^ {8}/,"")}
`;this.#o.set(this.#i,l.length>2*vi?Vp(l):l)}}#u(t,n){let s=Ri+this.#i;t==="END"&&n({event:"paused",key:s}),t==="BEGIN"&&(n({event:"test",key:s,test:this.#p(this.#i,new Map)}),n({event:"began",key:s}))}#f(t,n){let s=this.#a.filter(({status:i})=>i==="failed").length,r=new Map;for(let{base:i,index:a}of this.#a.map(({run:l})=>bi(l)))r.set(i,Math.max(a,r.get(i)??0));let o=[];for(let[i,{run:a,status:l,seconds:c,output:p}]of this.#a.entries()){let d=this.#p(a,r);n({event:"test",key:`${i}`,test:d}),l===
"skipped"&&s>0?o.push(`${i}`):n({event:"ended",key:`${i}`,status:l,seconds:c,output:p,...wi(p)})}if(n({event:"cut",code:"fail-fast",cause:"a test failed, and fail-fast may have skipped them",keys:o}),t>s){let{detail:i=""}=wi(this.#o.get("")??"");n({event:"problem",kind:"unexplained-exit",code:"outside-tests",subject:"Chainsaw",quote:i.slice(0,1500)})}this.#o=new Map}#p(t,n){let{base:s,index:r}=bi(t),o=s.endsWith("]")?s.lastIndexOf("["):-1,i=o<0?s:s.slice(o+1,-1),a=this.#r.get(i)??[],l=a.filter(p=>o>=
0&&Hp(p,s.slice(0,o))),c=o<0&&(n.get(s)??0)<a.length?a.slice(r,r+1):a;return{run:t,name:i,folders:[...new Set(l.length>0?l:c)]}}};function bi(e){let[t="",n=0]=/#(\d+)$/.exec(e)??[];return{base:e.slice(0,e.length-t.length),index:Number(n)}}function Hp(e,t){let n=Gr.normalize(`${e.replaceAll(/\s/g,"_")}/.`);return n===t||Gr.isAbsolute(n)&&n.endsWith(`/${t}`)}function Vp(e){return e.slice(e.indexOf(`
`,e.length-vi)+1)}function wi(e){let t=e.split(/^(?=\| )/m),n=t.findIndex(p=>/\| ERROR \|$/.test(Ye(p))),[s="",...r]=t[n]?.trim().split(`
`)??[];if(!s)return{};let[,,,o,i]=s.split("|").map(p=>p.trim()),a=r.filter(p=>p!=="=== ERROR"),l=a.find(p=>p.startsWith("* "))??a.find(p=>!/^-*$/.test(p))??"",c=t[n-1]?.includes(`
=== STD`)?t[n-1]?.split(`
`).slice(1)??[]:[];return{message:`${o}: ${i}: ${l.replace(/^\* /,"")}`,detail:[...a,...c].join(`
`)}}var zp=/^(-h|--(help|pause-on-failure|quiet)(=true)?)$/,Ei=["include-test-regex","exclude-test-regex","report-format","report-name","report-path"],Oi={name:"chainsaw",oldest:"0.2.12",dialects:[xi],catching:{programs:{chainsaw:["test *"]}},bareCommand:()=>["chainsaw","test"],async parse({argv:e},t){let n=te(e,/^chainsaw(-v?\d[\d.]*)?$/);return n?.args[0]==="test"&&!n.args.some(s=>zp.test(s))?Yp(t,n):void 0}};function Yp(e,{head:t,args:n}){let s=(o,i)=>{let a=i.length>0?[`--include-test-regex=${i.
join("|")}`]:[];return[...t,...X(n,[...o,...a])]},r=$(n,{takesValue:o=>Ei.includes(o)});return{conditions:[...t,...A(N(r,...Ei,"fail-fast","no-color"))],async plan(o,i){let a=[...o.kind==="first"?[]:["--fail-fast=false"],...o.kind==="select"?[`--report-path=${i}`,"--report-name=report"]:[]];return(await Jn(qp(o),{patternOf:Ci})).map(l=>{let c=new Hn;return{args:s(a,l),transcript:c,describe:Pi(o),watch:(p,d)=>c.add(p,d)}})},read:o=>Xp(o,e),reproduce:o=>s([],[Ci(o)])}}function qp(e){if(e.kind!=="s\
elect")return e;let t=new Set(e.tests.map(j)),n=C([...e.tests,...e.known.filter(s=>t.has(j(s)))]);return{...e,tests:n,except:e.except.filter(s=>!t.has(j(s)))}}function Ci({selector:e,name:t,suite:n}){let s=(r,o="")=>`^chainsaw$/^${r.split("/").map(ke).join("$/^")}${o}$`;return e?.run?s(e.run):[t,`${Kp.normalize(`${n}/.`)}[${t}]`].map(r=>s(r,"(#\\d+)?")).join("|")}function Pi(e){let t=T("known"in e?e.known:[],n=>n.selector?.run);return({run:n,name:s,folders:r})=>{let i=t.get(n)?.find(({suite:a})=>r.
some(l=>a.split(", ").includes(l)))?.suite??r.join(", ");return{suite:i,classname:"",name:s,group:i,selector:{run:n}}}}async function Xp(e,t){let{request:n,launch:s}=e,r=Pi(n),i=await Qe({...e,events:()=>e.events().filter(l=>!Ti(l))},t,{runner:"chainsaw",describe:r}),a=_e(i?[i]:[],e);return i?{...i,...a,gaps:i.gaps,statesCause:s?.transcript.endedWithFailures}:{...a,gaps:Qp(a.cases)}}function Qp(e){if(!e.some(b))return[];let t=e.filter(s=>!q(s)),n="a test failed, and Chainsaw's report does not sh\
ow what fail-fast skipped";return[t.length>0?{code:"fail-fast",cause:n,tests:t}:{code:"fail-fast",cause:n,suspected:!0}]}import{join as hd}from"node:path";import{join as Zp,resolve as Fi}from"node:path";var Vn=class{constructor(t,n,s){this.runner=t;this.command=n;this.context=s;this.conditions=this.#s([...t.choosing,...t.reporting,t.reportFlag,t.failFastFlag],[]),this.#e=s.scriptLines!==void 0,this.#t=Fi(s.cwd,n.folder??".")}runner;command;context;conditions;#e;#t;async plan(t,n){let{runner:s,command:r,context:o}=this,i=`--${s.reportFlag}`,a=B(r.flags,s.reportFlag).at(-1),l=a!==void 0||o.hasReports&&o.scriptLines?.includes(i),c=(p,d)=>{this.#t=s.banner.exec(p)?.[1]??this.#t,s.watch(p,d)};return(await Jn(
t,{...s,list:()=>this.#n()})).map((p,d)=>{let u=Zp(n,`${d}.xml`),f=t.kind==="first"?[]:[s.failFastFlag],m=l?[]:[i,u];return{args:p.length>0?this.#s([...f,...s.choosing],[...s.select(p),...m]):this.#s(f,m),watch:c,report:l?a:u}})}async read(t){let{runner:n,command:s,context:r}=this,{launch:o,exit:i}=t;await t.collect(n.logs(this.#t,s.flags));let a=await t.collect(o?.report?[Fi(this.#t,o.report)]:[]),l=await Promise.all(a.map(({copy:m})=>r.readReport(m)));l.length===0&&(r.caught||o&&!this.#e)&&i&&
U(i)&&l.push(Ae(n.name,r.work));let{cases:c,problems:p}=_e(l,t),d=t.console.split(`
`).filter(m=>n.banner.test(m)).length,u=this.#e&&l.length>0&&d>1,f={kind:"no-report",code:"report-replaced",subject:n.title};return{own:l,starts:d,cases:td(c,t),gaps:[...ed(c),...this.#r(c,t.console)],problems:u?[...p,f]:p,statesCause:!this.#e&&i?.kind==="exited"&&i.code===n.testsFailedCode}}reproduce(t){let{runner:n}=this;return this.#s([...n.choosing,n.reportFlag],n.select([n.patternOf(t)]))}#s(t,n){let{head:s,flags:r}=this.command;return[...s,...X(A(N(r,...t)),n)]}async#n(){let{listing:t}=this.
runner;if(!t||this.#e)return;let{stdout:n}=await this.context.probe({argv:this.#s([],t.flags),env:this.command.env});return on(()=>t.read(n))}#r(t,n){let{title:s,total:r,failFastFlag:o}=this.runner,i=r.exec(n)?.[1];if(i)return Number(i)>t.length?[{code:"fail-fast",cause:`${s} stopped early`}]:[];let a=this.#e||this.command.hasHiddenFlags||_(this.command.flags,o),l=`${s} may have stopped early (--${o})`;return a&&t.some(b)?[{code:"fail-fast",cause:l,suspected:!0}]:[]}};function ed(e){let t=e.filter(
s=>s.attempts[0]?.due);return t.length>0?[{code:"set-up",cause:"the set-up of their fixture failed",tests:t,waitsFor:e.filter(b)}]:[]}function td(e,t){let n=t.events(),s=new Map(n.flatMap(a=>a.event==="test"?[[a.key,a.test.name]]:[])),r=n.filter(a=>a.event==="ended"),o=[...T(r,({key:a})=>a).values()].flatMap(a=>a.slice(0,-1)),i=T(o,({key:a,status:l})=>l==="failed"?s.get(a):void 0);return e.map(a=>{let c=(Y(a)==="passed"?i.get(a.name)??[]:[]).map(({status:p,message:d=""})=>({status:p,seconds:0,message:d}));
return c.length>0?{...a,attempts:[...c,...a.attempts]}:a})}var bt=".  Retrying";var nd=new Map([["test-run","NUnit 3"],["test-results","NUnit 2"],["assemblies","xUnit.net"],["assembly","xUnit.net"],["TestRun","TRX"],["Site","CTest"],["testng-results","TestNG"],["Catch","Catch2"],["Catch2TestRun","Catch2"],["doctest","doctest"],["TestLog","Boost.Test"],["TestResult","Boost.Test"],["TestCase","Qt Test"],["robot","Robot Framework"],["testExecutions","SonarQube"],["test-suite","Allure 1"],["unittest-results","UnitTest++"]]),sd=new Set(["project","failsafe-summary","coverage","c\
heckstyle","phpunit","configuration"]);function Ai(e,t){return Object.values(t).some(n=>n.includes("schemas.opentest4j.org"))?"Open Test Reporting":e==="TestRun"&&Object.keys(t).length===0?"CppUnit":nd.get(e)}function $i(e,t,n){if(sd.has(e))return!1;let s=n.result??n.status??n.outcome??"";return/^fail(ure|ed)$/i.test(t)||/^(fail|error$)/i.test(s)||Number(n.failures)>0}function Fk(e){let n=/^.{0,4}\0<\0|^<\0\0\0/s.test(e)?"UTF-32":/^<\?xml\s[^>]{0,200}?encoding\s*=\s*["']([\w.:-]+)/.exec(e)?.[1];
try{n&&!/^(latin-1|utf-?(8|16))/i.test(n)&&new TextDecoder(n);return}catch{return{code:"other-encoding",encoding:n??""}}}function Ak(e){return/^(?:[\s\xef\xbb\xbf\ufeff])*$/.test(e)?void 0:/^(\x1f\x8b|PK\x03\x04)/.test(e)?{code:"archive"}:e.includes("<")&&!/^\s*[[{]/.test(e)?void 0:{code:"not-xml",format:/^\s*(\{|\[\s*[{\]"])/.test(e)?"JSON":/^(TAP version|1\.\.\d|(not )?ok \d)/.test(e)?"TAP":"text"}}var Ni="flakegate:file",_i=1e4,Li=2e6,rd=64*1024,od={explicitRoot:!1,explicitChildren:!0,preserveChildrenOrder:!0,charsAsChildren:!0,includeWhiteChars:!0,charkey:"#text",attrValueProcessors:[e=>Buffer.from(V(e,rd)).toString()]},Kn=e=>e["#name"]==="__text__";function jk(e,t){let n=new t(od),s=n.saxParser,r=`<${Ni}>${pi(e.xml)}`,o=[],i=!1,a=!0,l=m=>new nt(m,e.lineInFile(s.line+1)),c=()=>s.tags.slice(1).at(-1)?.name,p=m=>l({code:"malformed-xml",error:m,element:c()});s.onerror=({message:m})=>{let[h=""]=m.
split(/\.?\n/);if(s.position>r.length)throw l({code:"xml-cut-off",element:c(),inTag:!c()});if(c()||!h.includes("doctype"))throw p(h.replace(/^\w/,S=>S.toLowerCase()));s.resume()},s.onopentagstart=()=>{if(s.tags.length!==0){if(a=!1,s.tags.length>_i)throw l({code:"too-deep",limit:_i});if(o.push(s.line+1)>Li)throw l({code:"too-many-elements",limit:Li})}},s.onprocessinginstruction=({name:m})=>{a||=m==="xml"&&!c()},s.ondoctype=()=>{i=a=!0},s.onsgmldeclaration=()=>{throw p('a "<!" starts no comment, C\
DATA or DOCTYPE')};let d=[],u=null;if(n.parseString(`${r}</${Ni}>`,(m,h)=>{u=m,d=h?.$$??[]}),u)throw u;let f=d.find(m=>Kn(m)&&m["#text"]?.trim())?.["#text"]?.trim();if(f)throw new nt({code:"stray-text"},e.lineInFile(ji(r,r.lastIndexOf(f))));if(a)throw new nt({code:"xml-cut-off",inTag:!1},e.lineInFile(ji(r,r.length)));return{roots:d.filter(m=>!Kn(m)),lines:o,hasDoctype:i}}function ji(e,t){return e.slice(0,t).split(`
`).length}var wt=32*1024,id=16*1024*1024,ad=1024,Ii="WARNING: DATA RACE",ld=[Ii,"race detected during execution","panic: ","fatal error: "],cd=new Map([["failure","failure"],["error","failure"],["flakyfailure","flaky"],["flakyerror","flaky"],["rerunfailure","rerun"],["rerunerror","rerun"],["skipped","skipped"]]),Gi=class{constructor(t,n,{roots:s,lines:r,hasDoctype:o}){this.file=t;this.report=n;let i=s.toReversed().map(c=>[c]),a=0;for(let c=i.pop();c;c=i.pop()){let[p,d]=c;if(Kn(p))this.#s(p["#text"]??"",d??
{},o);else{this.#t=r[a++]??0;let u=this.#n(p,d);for(let f of p.$$?.toReversed()??[])i.push([f,u])}}let l=0;for(let c of this.#e)c.race=ae(c.attributes.message,c.text),this.mentionsRace||=c.race,l+=pd(c,l<id?wt:ad)}file;report;suites=[];root="";isReport=!1;mentionsRace=!1;#e=[];#t=0;#s(t,{suite:n,result:s,inOutput:r},o){if(!r){if(s)s.text+=t;else if(o&&n&&t.includes("&"))throw this.#l({code:"entity"})}}#n(t,n){let{"#name":s,$:r={}}=t,o=s.slice(s.indexOf(":")+1),i=o.toLowerCase();n||this.#r(o,r);let a=n??
{},{suite:l,test:c,result:p,inOutput:d}=a;if(d)return a;if(i==="system-out"||i==="system-err")return this.#c(t,p??c);if(i==="testcase")return this.#a(r,l??this.#o("testsuites",{}));if(i==="testsuite"||i==="testsuites")return{suite:this.#o(i,r,l)};let u=cd.get(i);if(i==="error"&&l&&l.errors++,u&&l)return this.#i(u,r,a);if(p)return a;if(i==="property"&&l&&r.name!==void 0){c&&(c.properties??={});let f=c?.properties??l.properties;f[r.name]=r.value??""}else if($i(this.root,o,r)){if(c)return this.#i("\
failure",r,a);throw this.#l({code:"unknown-format",element:o})}return a}#r(t,n){let s=Ai(t,n);if(s)throw new nt({code:"other-format",format:s});this.root=t,this.isReport||=/^testsuites?$/i.test(t)}#o(t,n,s){this.isReport||="tests"in n||"failures"in n;let r=this.#t,o={tag:t,name:t==="testsuite"&&n.name||(s?.name??""),attributes:n,properties:{},parent:s,previous:this.suites.at(-1),root:s?.root??n,file:n.file||n.filepath||s?.file,line:()=>this.report.lineInFile(r),cases:[],results:[],errors:0};return this.
suites.push(o),o}#a(t,n){this.isReport=!0;let s={attributes:t};return n.cases.push(s),{suite:n,test:s}}#i(t,n,{suite:s,test:r}){let o={kind:t,attributes:n,text:"",race:!1};return r&&(r.results??=[]),(r??s)?.results?.push(o),this.#e.push(o),{suite:s,test:r,result:o}}#c(t,n){let{start:s=0,end:r=0}=this.report.outputAt(t["#text"]??"")??{};this.mentionsRace||=this.file.find(Ii,s,r)!==void 0;let o=r-s<1e3&&/^(\s|<!\[CDATA\[|\]\]>)*$/.test(this.file.raw(s,r));if(n&&!o){let i=Array.from(this.file.findAll(
bt,s,r),a=>({phrase:bt,offset:a}));n.output??=[],n.output.push({start:s,end:r,landmarks:i})}return{inOutput:!0}}#l(t){return new nt(t,this.report.lineInFile(this.#t))}};function pd(e,t){let{message:n=""}=e.attributes;n.length>t&&(e.attributes={...e.attributes,message:V(n,t)});let s=I(e.text),r=V(s,t);for(let o of ld){let i=r.includes(o)?-1:s.lastIndexOf(o);i>=0&&(r=r.replace(`
[\u2026]
`,a=>`${a}${s.slice(i,i+1e3).split(`
`)[0]}${a}`))}return e.text=r.replace(/^\s*\n/,"").trimEnd(),Math.min(n.length,t)+r.length}var dd=/fail|error|panic|time[d_ -]*out|interrupt|abort|broken|crash|cancel/i,ud=/skip|not[_ -]?(run|executed)|disable|pending|ignore|suppress|todo|untested|filtered|inconclusive/i,fd=/^(Unable to find executable|Fixture dependency failed|Required Files Missing)/;function Di(e){if(!e)return 0;let t=Number(e);if(Number.isNaN(t)){let n=e.replace(/[\s']|[.,](?=[^.,]*[.,])/g,"").replace(",",".");t=Number.parseFloat(n)/(e.endsWith("ms")?1e3:1)}return t>0&&Number.isFinite(t)?t:0}function md({attributes:{
status:e,result:t}}){if(e===void 0&&t===void 0)return;let n=`${e??""} ${t??""}`.replace(/xfail|expected[_ -]?fail/i,"skip");return dd.test(n)?"failed":ud.test(n)?"skipped":void 0}function Ir(e,t,n){let s=t.map(l=>I(l.attributes.message??"").trim()),r=s.find(Boolean)??Ye(t.find(l=>l.text)?.text??""),o={status:e,seconds:n,message:de(r||(t[0]?.attributes.type??""))},a=t.flatMap(({text:l},c)=>{let p=s[c]??"";return p===o.message||l.includes(p)?[l]:[V(p,wt/2),l]}).filter(Boolean).join(`

`);return a&&(o.detail=V(a,2*wt)),e==="failed"&&t.some(l=>l.race)&&(o.race=!0),o}function an(e,t,n){if(!t?.length)return;let{width:s}=n.encoding;e.output=t.map(({start:r,end:o})=>({path:n.path,start:r*s,end:o*s,xml:!0})),e.status==="failed"&&t.some(({start:r,end:o})=>n.find(oi,r,o)!==void 0)&&(e.race=!0)}function Ui(e,t){let{attributes:n,results:s,output:r}=e,o=Di(n.time),i=md(e),a=S=>s?.filter(g=>g.kind===S)??[],l=S=>{let g=Ir("failed",[S],Di(S.attributes.time));return an(g,S.output,t),Mi(g,S.attributes.
timestamp)},c=a("flaky").map(l),p=a("rerun").map(l),d=a("failure"),u=a("skipped"),f=d.flatMap(S=>S.output??[]),m=i==="skipped"&&fd.test(u[0]?.attributes.message??""),h;if(n.flaky==="true"&&!i&&p.length+u.length===0)c.push(...d.map(l)),c.length===0&&c.push({status:"failed",seconds:0,message:"The report marks it as flaky."}),h={status:"passed",seconds:o,message:""};else if(d.length>0||i==="failed"||m||n.failure)h=Ir("failed",d.length>0?d:u,o),d.length===0&&(h.message||=de(n.failure??n.status??n.result??
""));else{if(p.length>0)return[...c,...p];h=Ir(u.length>0||i?"skipped":"passed",u,o)}return h.status==="skipped"&&/disabled|pending|todo/.test(n.status??"")&&(h.deliberate=!0),an(h,h.status==="failed"?[...f,...r??[]]:r,t),[...c,Mi(h,n.timestamp),...p]}function Mi(e,t){let n=t&&/(Z|[+-]\d\d:\d\d)$/.test(t)?Date.parse(t):0;return n>0&&(e.startedAt=n),e}var gd=1500,Wi=class{constructor(t,n,s){this.file=t;this.name=n;this.sources=new gt(s.cwd,s.root),this.runner=s.runner,this.dialects=s.dialects}file;name;problems=[];notices=[];sources;runner;dialects;draft(t,n){let{attributes:s}=t,{name:r="",classname:o=s.class??""}=s,i=o||n.name,a=Ui(t,this.file),l={id:this.id(i,r),suite:n.name,classname:o,name:r,attempts:a,group:i},c=t.results?.find(p=>p.attributes.file)?.attributes;return s.file?this.locate(l,s.file,s.line??s.lineno):c?this.locate(l,c.file,c.
line):this.locate(l,n.file,s.line),l}drafts(t){return t.cases.map(n=>this.draft(n,t))}id(t,n){return`${t}::${n}`}locate(t,n,s){if(!n)return;t.file=this.sources.place(n);let r=Number(s);Number.isInteger(r)&&r>0&&(t.line=r)}problem(t){let n=mt(I(t.quote??"").trim(),gd)||void 0;this.problems.push({...t,report:this.name,quote:n})}notLoaded(t,n){this.problem({kind:"build-error",code:"not-built",subject:t,quote:H(n)})}};function Zk(e){let t=[];for(let[n,{id:s,attempts:r,...o}]of e.entries()){let i=String(
n);t.push({event:"test",key:i,test:{wholeId:s,fromRoot:!0,...o}});for(let{output:a,...l}of r)t.push({event:"ended",key:i,spans:a,...l})}return t}function K(e){return e.attempts.findLast(t=>t.status==="failed")}function H(e){let t=K(e);return t?.detail??t?.message??""}function se(e){for(let t of e.attempts)t.status==="skipped"&&(t.deliberate=!0)}function le(e){return Object.keys(e.attributes).join(" ")}var Bi={runners:["ctest"],wrote:e=>le(e)==="name tests failures disabled skipped hostname time timestamp"&&e.cases.every(({attributes:{name:t,classname:n,status:s}})=>t===n&&s!==void 0),read(e,t){let n=t.drafts(e);for(let o of n){se(o);let{message:i}=K(o)??{};i==="Fixture dependency failed"&&(o.attempts=[{status:"skipped",seconds:0,message:i,due:!0}]),o.group=o.name.split(".")[0]}let s=n.filter(o=>K(o)?.message==="Unable to find executable"),r=`The program of ${qe(s.map(o=>o.name))}`;return s.length>
0&&t.problem({kind:"build-error",code:"not-built",subject:r}),n}};var yd=/^([RITO]|tests-(regex|information|from-file)|test-(action|dir)|output-(junit|log))$/,Sd=/^(-(N|h|H|help|version|D|M|S|SP)|--(show-only|help|version|print-labels|list-presets|dashboard|test-model|script|build-and-test)\b.*)$/,kd={name:"ctest",title:"CTest",patternOf:({name:e})=>`^${ie(e)}$`,limit:4e3,select:e=>["-R",e.join("|")],choosing:["R","tests-regex","I","tests-information","tests-from-file","rerun-failed","U","union"],reporting:["O","output-log","output-on-failure","V","VV","verbos\
e","extra-verbose","progress","Q","quiet"],reportFlag:"output-junit",failFastFlag:"stop-on-failure",listing:{flags:["--show-only=json-v1"],read:e=>JSON.parse(e).tests.map(t=>t.name)},banner:/^Test project (.+)/,total:/^ *\d+\/(\d+) Test +#/m,watch:xd,logs:(e,t)=>[hd(e,"Testing/Temporary/*Test*"),...B(t,"O","output-log")],testsFailedCode:8},Ji={name:"ctest",oldest:"3.21",dialects:[Bi],catching:{programs:{ctest:["*"]}},allowsNoTests:e=>e.includes("--no-tests=ignore"),bareCommand:()=>["ctest"],async parse({
argv:e,env:t},n){let s=te(e,/^ctest3?$/);if(!s||s.args.some(i=>Sd.test(i)))return;let r=$(s.args,{takesValue:i=>yd.test(i),style:"go"});if(B(r,"T","test-action").some(i=>!/^(test|memcheck)$/i.test(i)))return;let o=B(r,"test-dir").at(-1);return new Vn(kd,{...s,flags:r,env:t,folder:o,hasHiddenFlags:_(r,"preset")},n)}};function xd(e,t){let[,n,s]=/^ *Start +(\d+): (.*)/.exec(e)??[];n&&(t({event:"test",key:n,test:{suite:s,classname:s,name:s}}),t({event:"began",key:n}));let[,r,o=""]=/^ *(?:\d+\/\d+ )?Test +#(\d+): (.*)/.
exec(e)??[],i=/\*\*\*(Failed|Timeout|Exception)|Subprocess aborted/.test(o)?"failed":"passed";r&&t({event:"ended",key:r,status:i,message:"It failed, and --repeat ran it again."})}import{join as uf,resolve as ja}from"node:path";var Hi=["tags","mod","modfile","overlay","race","msan","asan"],ln=["cover","covermode","coverpkg","coverprofile","gocoverdir"],zn=["blockprofile","cpuprofile","memprofile","mutexprofile","outputdir","o"],Mr="asmflags blockprofile blockprofilerate buildmode compiler covermode coverpkg coverprofile cpuprofile gccgoflags gcflags installsuffix ldflags memprofile memprofilerate mod modfile mutexprofile mutexprofilefraction o outputdir pkgdir tags timeout toolexec vet skip".split(" "),Dr=new Set([...Mr,
..."C bench benchtime count cpu exec fuzz fuzzminimizetime fuzztime gocoverdir list overlay p parallel".split(" "),..."pgo run shuffle trace".split(" ")]),bd=new Set("a artifacts asan benchmem buildvcs c cover failfast fullpath json linkshared modcacherw msan n race short trimpath v work x".split(" "));function wd(e){let[t="",...n]=e;if(!/^go(1\.[\w.]+|tip)?$/.test(St(t)))return;let s=()=>n.splice(0,n[0]==="-C"?2:n[0]?.startsWith("-C=")?1:0),r=s(),o=n.shift();return{go:[t,...r,...s()],verb:o,args:n}}
function cn(e,t=()=>!1){let n=l=>l.replace(/^test\./,""),s=$(e,{style:"go",takesValue:l=>Dr.has(n(l))||t(l)}),r=s.items.map(l=>l.name===void 0?l:{...l,name:n(l.name)}),o=r.findIndex(({name:l})=>l===void 0||!(Dr.has(l)||bd.has(l))),i=r.findIndex(({name:l},c)=>c>=o&&l!==void 0);return{packages:(o<0?[]:r.splice(o,(i<0?r.length:i)-o)).flatMap(l=>l.words),flags:{items:r,rest:s.rest}}}function Le(e,t){let n=wd(e);if(n?.verb!=="test")return;let s=cn(n.args,t);return _(s.flags,"c","n","list","fuzz","h",
"help")?void 0:{head:[...n.go,"test"],...s}}function Ur(e,t){let n=i=>i.startsWith("test.")?i.slice(5):`-${i}`,{items:s,rest:r}=$(t,{style:"go",takesValue:i=>Dr.has(n(i))}),o={items:s.map(i=>i.name===void 0?i:{...i,name:n(i.name)}),rest:r};return _(o,"list","fuzz","-h","-help")?void 0:{head:e,compiled:!0,packages:[],flags:o}}function Yn(e,t,{env:n,scriptLines:s=""}){let r=a=>cn(a.split(/[\s'"]+/).filter(l=>l!=="--")).flags.items,o=e.compiled?[]:r(t.env.GOFLAGS??n.GOFLAGS??""),i=r(s).filter(({name:a=""})=>/^(v|bench|shuffle|coverprofile)$/.
test(a));return{items:[...o,...e.flags.items,...i],rest:[]}}function Q(e,...t){return B(e,...t).at(-1)}function z({items:e},...t){let n=e.findLast(({name:s})=>s!==void 0&&t.includes(s));return n!==void 0&&!/^(0|f|false)$/i.test(n.values[0]??"")}import{sep as Ld}from"node:path";import{isAbsolute as vd,relative as Rd}from"node:path";var Td='{{.ImportPath}}	{{.Dir}}	{{join .TestImports " "}} {{join .XTestImports " "}}	{{context.ReleaseTags}}	{{with .Module}}{{.GoMod}}{{end}}	{{.Name}}',Ze="command-line-arguments",Vi=new WeakMap;function je(e,t,n){let s=Vi.get(t)??Ed(e,t.env,n);return Vi.set(t,s),s}async function Ki(e,t,{env:n},s){let r=["list","-e","-deps","-test","-f","{{.Dir}}",...zi(e),t],{stdout:o}=await s.probe({argv:[...e.head.slice(0,-1),...r],env:n});return o.split(`
`).filter(Boolean)}function zi({flags:e}){return A({items:e.items.filter(({name:t})=>Hi.includes(t??"")),rest:[]})}async function Ed(e,t,n){if(e.compiled)return;let r=["list","-e","-f",`{{if or .TestGoFiles .XTestGoFiles}}${Td}{{end}}`,...zi(e),...e.packages],{exit:o,stdout:i}=await n.probe({argv:[...e.head.slice(0,-1),...r],env:t});if(!U(o))return;let a=i.split(`
`).flatMap(d=>{let[u="",f,m="",h="",S="",g=""]=d.split("	");return f?{path:u,name:g,dir:f,goMod:S,imports:m.split(" "),version:/go(1\.\d+)\]/.exec(h)?.[1]}:[]}),[l]=a;if(l?.path!==Ze)return a;let c=await n.probe({argv:[...e.head.slice(0,-1),"list","-e","-find",l.dir],env:t}),p=U(c.exit)&&!vd(c.stdout)&&c.stdout.trim();return[{...l,path:p||Pe(Rd(n.root,l.dir))||Ze}]}import{createReadStream as Cd,existsSync as Od}from"node:fs";import{readdir as Pd,readFile as Fd}from"node:fs/promises";import{delimiter as Ad,join as $d,resolve as Nd}from"node:path";function Ge(e){return Fd(e,"utf8").catch(()=>"")}async function ge(e,t="_test.go"){let n=new Map;for(let s of await Pd(e).catch(()=>[]))s.endsWith(t)&&n.set(s,await Ge($d(e,s)));return n}function vt(e){return[...e.matchAll(/^func ((?:Test|Example|Fuzz)[\p{L}\p{N}_]*)\(/gmu)].map(([,t=""])=>t).filter(t=>t!=="TestMain")}async function Wr(e){let t=new Map;for(let n of(await ht(["**/*_test.go"],e)).paths)for(let s of vt(await Ge(n)))t.set(s,(t.get(s)??0)+1);return t}function Yi(e){return/\.Fail(Now|ed)?\(\)|(!|= |if |&& |\|\| |return |, )[tb]\.Run\(/.
test(e)}function qn(e){let t=e.indexOf(`
func TestMain(`),[n=""]=t<0?[]:e.slice(t+1).split(/^(?:\}|func (?!TestMain\())/m,1),s=n.indexOf(".Run()");return n.includes("VerifyTestMain")||s>=0&&/== ?0\b/.test(n.slice(s))}async function _d(e,t){let n="";try{for await(let s of Cd(e,{highWaterMark:1024*1024,encoding:"latin1"})){let r=t.exec(n+s);if(r)return r;n=s.slice(-1024)}}catch{}}async function et({argv:[e=""],env:t},n,s){let o=(/[\\/]/.test(e)?["."]:(t.PATH??n.env.PATH??"").split(Ad)).map(i=>Nd(n.cwd,i,e)).find(Od);return o===void 0?void 0:
_d(o,s)}var qi={2:"github.com/onsi/ginkgo/v2",1:"github.com/onsi/ginkgo"},Qi=new Set([...Mr,..."seed flake-attempts flakeAttempts sleep-on-failure poll-progress-after poll-progress-interval source-root grace-period output-interceptor-mode label-filter sem-ver-filter focus focus-file skip-file json-report gojson-report junit-report teamcity-report reportFile slow-spec-threshold slowSpecThreshold skip-package skipPackage compilers procs nodes after-run-hook afterSuiteHook output-dir repeat execution-trace".
split(" ")]),jd=/^(watch|build|bootstrap|generate|labels|outline|unfocus|blur|version|help|nodot|convert|list-\w+)$/,Qn=["junit-report","json-report","gojson-report","teamcity-report","reportFile"],Zn=["repeat","until-it-fails","untilItFails"],Xn={items:[],rest:[]},Zi=e=>e==="report-dir"||e.startsWith("ginkgo.")&&Qi.has(e.slice(7)),Tt=e=>$(e,{style:"go",takesValue:Zi}),es=({items:e})=>e.some(({name:t})=>t?.startsWith("ginkgo.")),Xi=new WeakMap;function ts(e,t){let n=async()=>Gd(e,t)??await Dd(e,
t)??await Md(e,t)??Ud(e,t),s=Xi.get(e)??n();return Xi.set(e,s),s}function Gd({argv:e},{scriptLines:t,named:n}){if(t===void 0)return;let s=n==="ginkgo-v1"?1:2;return{form:Id(t),major:s,head:e,packages:[],flags:Xn,passed:Xn,script:t}}function Id(e){if(/\bgo\s+test\b/.test(e))return"go-test";let t=n=>!/^["']?-/.test(n)&&/ginkgo[\w.@}"'-]{0,50}$/i.test(n);return e.split(/\s+/).slice(0,-1).some(t)||!/\.test\b|\s--?ginkgo\./.test(e)?"cli":"binary"}async function Dd({argv:e,env:t},n){let{head:s,program:r,
args:o}=kt(e),i=[...o];if(!/^ginkgo([-_]v?\d[\w.]*)?$/.test(r)||jd.test(i[0]??"")||i.some(d=>/^--?(h|help|version)$/.test(d)))return;let{stdout:a}=await n.probe({argv:[...s,"version"],env:t}),l=/^Ginkgo Version (\d[\d.]*)/m.exec(a)?.[1],c=i.splice(0,i[0]==="run"?1:0),p=$(i,{style:"go",takesValue:d=>Qi.has(d)});return{form:"cli",major:l?.startsWith("1.")?1:2,version:l,head:[...s,...c],packages:Bn(p),flags:{...st(p),rest:[]},passed:Tt(p.rest.slice(1))}}function Rt({imports:e},t){return e.some(n=>n===
qi[t]||n===`${qi[t]}/dsl/core`)}async function Br(e){return/github\.com\/onsi\/ginkgo\/v2 v(2[\d.]*)/.exec(await Ge(e))?.[1]}function pn(e,t){return e.localeCompare(t,"en",{numeric:!0})}async function Md(e,t){let n=Le(e.argv,Zi);if(!n)return;let s=await je(n,e,t)??[],r=d=>s.length>0&&s.every(u=>Rt(u,d)),o=s.some(d=>Rt(d,2))&&!r(2),i=es(n.flags)||t.named?.startsWith("ginkgo")&&!o,a=Number(Q(n.flags,"count"))>1||z(n.flags,"json");if(!i&&(a||!(r(2)||r(1))))return;let l=r(1)||t.named==="ginkgo-v1"?1:
2,c=s.map(({dir:d})=>d),p=l===2&&s[0]?await Br(s[0].goMod):void 0;return{form:"go-test",major:l,version:p,head:n.head,packages:n.packages,flags:Xn,passed:n.flags,dirs:c}}async function Ud(e,t){let[n="",...s]=e.argv,r=Tt(s);if(!/\.test(\.exe)?$/.test(n)&&!es(r)&&!t.named?.startsWith("ginkgo")||_(r,"h","help","test.list"))return;let o=await et(e,t,/github\.com\/onsi\/ginkgo(\/v2)?\.RunSpecs/);return o&&{form:"binary",major:o[1]?2:1,head:[n],packages:[],flags:Xn,passed:r}}function dn({form:e,head:t,
packages:n,flags:s,passed:r},o){let i=A(r);if(e!=="cli")return[...t,...n,...o.map(l=>`-ginkgo.${l}`),...i];let a=[...o.map(l=>`--${l}`),...A(s)];return[...t,...a,...n,...i.length>0?["--",...i]:[]]}function Ie(e,...t){let n=t.flatMap(s=>[`ginkgo.${s}`,`test.${s}`]);return{...e,flags:N(e.flags,...t),passed:N(e.passed,...n,...e.form==="go-test"?t:[])}}function ce({flags:e,passed:t,script:n},...s){return new RegExp(`(?:[\\s"'=(]--?|-ginkgo\\.)(?:${s.join("|")})[= ]['"]?([^\\s'"]+)`).exec(n??"")?.[1]??
Q(t,...s.map(o=>`ginkgo.${o}`))??Q(e,...s)}function ns(e){let t=Number(ce(e,"procs","nodes")??1),n=z(e.flags,"p")||/\s--?p\b/.test(e.script??"")||!(t<=1);return{seed:ce(e,"seed")?.match(/^-?\d+$/)?.[0],seedFlag:"--seed=N",parallel:n}}function Jr(e,t){let n=t?[]:["randomize-suites","randomizeSuites"],s=N(e.flags,...Zn,...n,"p","procs","nodes");return{...e,flags:s}}function ss(e,t){return e===t||e.startsWith(t+Ld)?`.${e.slice(t.length)}`:e}import{mkdir as Ru,readdir as Tu}from"node:fs/promises";import{basename as Eu,join as Zr}from"node:path";import{randomBytes as cu}from"node:crypto";import{readdir as ga}from"node:fs/promises";import{basename as pu,dirname as ks,join as Ft,resolve as du}from"node:path";import{readFile as Wd}from"node:fs/promises";import{basename as Bd,join as Jd}from"node:path";async function ea(e){let t=await Wd(e,"utf8").then(JSON.parse).catch(()=>[]);return Array.isArray(t)?t.filter(n=>n?.PreRunStats&&n.SuiteConfig):[]}var ta=e=>e.filter(Boolean).join(" ");function Hr(e){return ta([...e.ContainerHierarchyTexts??[],e.LeafNodeText])}function rs(e){return(e.ContainerHierarchyTexts??[]).map((t,n,s)=>ta(s.slice(0,n+1)))}async function na(e){let t=e.SpecReports??[],n=new Set(t.filter(o=>o.IsInOrderedContainer===!1).flatMap(rs)),s=new Map,r=new Map;for(let o of t.filter(i=>i.
IsInOrderedContainer!==!1)){let i=[];for(let{FileName:p="",LineNumber:d=1}of o.ContainerHierarchyLocations??[]){let u=s.get(p)??(await Ge(p)||await Ge(Jd(e.SuitePath,Bd(p)))).split(`
`);s.set(p,u),i.push(Hd(u.slice(d-1,d+20).join(`
`)))}let a=rs(o),l=o.IsInOrderedContainer?a.find(p=>!n.has(p))??a.at(-1):void 0,c=a[i.indexOf(!0)]??l;c!==void 0&&r.set(o,c)}return r}function Hd(e){let[t=""]=e.replace(/"(?:\\.|[^"\\])*"|`[^`]*`|\/\/.*/g,"").split(/\bfunc\s*\(|\)\s*\n/);return/\bOrdered\b/.test(t)}var sa=/ \[(?:[^[\]]|\[[^[\]]*\])*\]$/;function De(e){return e.replace(/[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]/g,"\uFFFD")}function Et(e){return De(e).replace(/\s+/g," ").trim()}function Ct(e){let t=[Et(e.replace(/^\[It\]( |$)/,""))];for(let n=t[0]??"";sa.test(n);t.push(n))n=n.replace(sa,"");return t}function os(e){return e.selector?.text??e.name.replace(/^\[It\] /,"")}function rt(e){return`${e.classname}\0${Ct(e.name).at(-1)}`}function un(e){let t=e.selector?.text;if(t!==void 0)return`^${ke(`${e.
classname} ${t}`)}$`;let[n="",...s]=Ct(e.name).reverse(),r=s.map(o=>ra(o.slice(n.length)));return`^\\s*${ra(Et(`${e.classname} ${n}`))}${r.length>0?`(?:${r.join("|")})?`:""}\\s*$`}function ra(e){return ke(e).replaceAll(" ","[\\s\\pZ]+").replaceAll("\uFFFD",".")}function re(e){return!e.hook&&!q(e)}function Ot(e){return re(e)&&/because (an earlier spec|a BeforeAll node)/.test(e.attempts.at(-1)?.message??"")}function is(e,t){let n=e.selector?.container;return n===void 0||t.hook||t.group!==e.group?!1:
t.selector?.container===n?!0:!(t.selector?.text!==void 0&&e.selector?.text!==void 0)&&Et(os(t)).startsWith(n&&`${Et(n)} `)}function as(e){let t=e.selector?.container;return t?`^${ke(`${e.classname} ${t} `)}`:un(e)}var cs="Suite skipped in BeforeSuite",ps="Interrupted by hang-timeout",Vd=/^(skipped)?$|^(skipped - )?(Spec skipped because (an earlier spec|a BeforeAll node)|Interrupted by |A suite timeout)/,Kd=1500,be=e=>e.attributes.package||e.name,pe=({properties:e})=>e.SpecialSuiteFailureReason??"";function ds(e,t){return pe(t)===cs&&t.properties.SuiteSucceeded==="true"||!Vd.test(e)}function oa({properties:e}){let{FocusStrings:t,SkipStrings:n,Focus:s=t?.replaceAll(",","|"),FailOnEmpty:r}=e;return{focus:s||
void 0,skip:n||void 0,nonEmpty:r==="true"||void 0}}function ls(e,t){let n=pe(e),s=/timeout/i.test(n)?"time-out":n.startsWith("Suite did not run")?"earlier-suite":"interrupt";return{kind:"incomplete-run",code:"suite-unfinished",subject:ia(e),by:s,report:t,quote:n}}function ia({name:e,attributes:t}){return["The suite",e&&`"${e}"`,t.package&&`in ${t.package}`].filter(Boolean).join(" ")}function us(e,t,n){let{SuiteHasProgrammaticFocus:s,DryRun:r,SuiteSucceeded:o}=e.properties,i={subject:ia(e),report:n},
a=[];if(s==="true"&&a.push({kind:"incomplete-run",code:"focus",...i}),r==="true"&&a.push({kind:"no-tests",code:"dry-run",...i}),o!=="false")return a;let l=pe(e).split(",").filter(u=>u!==cs),c=l.join(),p=mt(I(c).trim(),Kd)||void 0,d=t.some(b);if(c.startsWith("Failed to compile"))a.push({kind:"build-error",code:"not-built",...i,quote:p});else if(c.startsWith("Suite did not run"))a.push(ls(e,n));else if(c!==""&&l.every(u=>/Interrupted by|Timeout Elapsed/.test(u))){let u=t.some(f=>Y(f)==="skipped"&&
!f.attempts.at(-1)?.deliberate);(!d||u)&&a.push(ls(e,n))}else c.includes("--fail-on-empty")?a.push({kind:"no-tests",code:"nothing-selected",...i,quote:p}):(c||!d)&&a.push({kind:"unexplained-exit",code:"outside-tests",...i,quote:p});return a}var Kr=/^In \[[^\]\n]{0,100}\] at: (.{1,1000}?):(\d+)(?: @ .{0,100})?$/m,fn="Failure recorded during attempt ",zd="There were additional failures detected after the initial failure. These are visible in the timeline",Yd="/flakegate",ms=({FileName:e,LineNumber:t,CustomMessage:n})=>n??`${e}:${t}`,aa=e=>e.replace(/^(?=.)/gm,"  "),zr=(...e)=>e.filter(Boolean).join(`

`),fs=({TimelineLocation:e})=>`@ ${e?.Time}`,Vr=e=>e.replace(/\{\{(?:\/|[a-z-]{3,12})\}\}/g,"");function la({State:e,AdditionalFailures:t},n){return n.TimelineLocation?zr(Yr(e,n),t&&zd):`${ms(n.Location)}
${n.Location.FullStackTrace??""}`}function Yr(e,t){let{Message:n,FailureNodeType:s,Location:r,ForwardedPanic:o,ProgressReport:i,AdditionalFailure:a}=t;return zr(`[${e.toUpperCase()}] ${n.replace(/\n$/,"")}
In [${s}] at: ${ms(r)} ${fs(t)}`,o,o&&`Full Stack Trace
${aa(r.FullStackTrace??"")}`,i&&ca(i),a&&Yr(a.State,a.Failure))}function ca({Message:e,CurrentStepText:t,AdditionalReports:n,Goroutines:s}){let r=(s??[]).map(({ID:i,State:a,Stack:l})=>{let c=(l??[]).map(p=>`  ${p.Function}
    ${p.Filename}:${p.Line}`);return[`goroutine ${i} [${a}]`,...c].join(`
`)}),o=t&&`At [By Step] ${t}`;return zr(Vr(e??""),o,...(n??[]).map(Vr),...r)}function qd(e){let{SpecEventType:t,NodeType:n,Message:s="",Duration:r=0,Attempt:o}=e,i=`${s} - ${ms(e.CodeLocation)} ${fs(e)}`,a=`(${Math.round(r/1e6)/1e3}s)`;return{By:`STEP: ${i}`,"By (End)":`END STEP: ${i} ${a}`,Node:`> Enter [${n}] ${i}`,"Node (End)":`< Exit [${n}] ${i} ${a}`,Repeat:`
Attempt #${o} Passed.  Repeating \u21BA ${fs(e)}
`,Retry:`
Attempt #${o} Failed.  Retrying \u21BA ${fs(e)}
`}[t]??i}function pa(e){let{State:t,Failure:n,SpecEvents:s=[],ReportEntries:r=[],ProgressReports:o=[],AdditionalFailures:i=[]}=e,a=({TimelineLocation:{Offset:f=0,Order:m=0}={Time:""}},h)=>({Offset:f,Order:m,text:h}),l=[...i,...n?.TimelineLocation?[{State:t,Failure:n}]:[]],c=[...s.filter(f=>f.CodeLocation.FileName!==Yd).map(f=>a(f,qd(f))),...l.map(({State:f,Failure:m})=>a(m,`${Yr(f,m)}
`)),...o.map(f=>a(f,ca(f))),...r.map(f=>{let m=aa(Vr(f.Value.Representation));return a(f,`${f.Name} - ${ms(f.Location)} @ ${f.Time}${m&&`
${m}`}`)})].sort((f,m)=>f.Order-m.Order),p=Buffer.from(e.CapturedGinkgoWriterOutput??""),d=[],u=0;for(let{Offset:f,text:m}of c)d.push(p.toString("utf8",u,f).replace(/(?<=[^\n])$/,`
`),`${m}
`),u=Math.max(u,f);return d.join("")+p.toString("utf8",u)}function gs(e,t){let n=I(e).replace(/^.*\n?/,""),s=Kr.exec(n),r=n.slice(0,s?.index).trim(),[o,i]=s?n.slice(s.index+s[0].length).split(`
Full Stack Trace`,2):[],a=r==="Test Panicked"&&i!==void 0?o?.trim():void 0,l=[r,s?.[0],a].filter(Boolean).join(`
`);return{message:de(a??r)||`Attempt #${t} failed.`,...l&&{detail:l}}}var fa={output:Number.POSITIVE_INFINITY,detail:32*1024},ma="Interrupted by User",da="WARNING: DATA RACE";async function hs({path:e,copy:t},n,{cwd:s,root:r},o=[]){let i=(await ea(t)).map(u=>o.length>0?Xd(u):u);if(i.length===0)return;let a=[];for(let u of i){let[f,m]=[ua(u),await na(u)];for(let h of u.SpecReports??[]){let S=String(a.length),[g,y]=[Zd(h,u,m.get(h)),tu(h,f)],k=h.Failure?.Message.startsWith(ma)?Qd(g,o):void 0;k&&y.push({...y.pop(),...k.attempt}),a.push({event:"test",key:S,test:{...g,
...k?.at&&{...k.at,fromRoot:!0}}});for(let x of y)a.push({event:"ended",key:S,...x})}}let l=await Xe(a,{runner:"ginkgo",cwd:s,root:r,outputFile:n,limits:fa,describe:u=>u}),[c,p]=[i.map(ua),T(l.cases,u=>u.group)],d=c.flatMap(u=>us(u,p.get(be(u))??[],Un(e,s)));return{...l,suites:c,problems:d}}function Xd(e){let t=e.SpecialSuiteFailureReasons?.map(n=>n.replace(ma,ps));return{...e,SpecialSuiteFailureReasons:t??null}}function Qd({name:e,group:t},n){let s=n.filter(({test:r})=>r.group===t||r.hook);return s.
find(({test:r})=>e===r.name)??s.find(({test:r})=>e.startsWith(r.name))??s.find(({test:r,at:o})=>r.hook&&o)??s[0]}function ua(e){let{SuiteSucceeded:t,SuiteHasProgrammaticFocus:n,SuiteConfig:s,PreRunStats:r}=e,o=Object.entries({...s,...r,SuiteSucceeded:t,SuiteHasProgrammaticFocus:n,SpecialSuiteFailureReason:e.SpecialSuiteFailureReasons,Focus:s.FocusStrings?.join("|"),SkipStrings:s.SkipStrings?.join("|")});return{name:De(e.SuiteDescription),attributes:{package:e.SuitePath},properties:Object.fromEntries(
o.map(([i,a])=>[i,String(a??"")]))}}function Zd(e,t,n){let[s,r]=[De(eu(e,t)),De(t.SuiteDescription)],o=t.SuitePath||r,{FileName:i,LineNumber:a}=e.State!=="skipped"&&e.Failure?.Location||{},l={suite:r,classname:r,name:s,idName:s.replace(/^\[It\] /,""),group:o,file:i,line:a},c=e.State==="aborted"&&{aborted:!0};if(e.LeafNodeType!=="It")return{...l,hook:!0,cause:`${o}\0${s}`,selector:{...c}};let p=n!==void 0&&{sequence:n||"Ordered"},d={text:Hr(e),...c,...p&&{container:n}},u=`[It] ${De(d.text)}`,f=s.
startsWith(u)?s.slice(u.length):void 0;return{...l,containers:rs(e),labels:f,selector:d,...p}}function eu(e,{SuiteConfig:t}){let n=(c,p)=>[...c??[],p].filter(d=>d!=null),s=n(e.ContainerHierarchyComponentSemVerConstraints,e.LeafNodeComponentSemVerConstraints),r=c=>s.flatMap(p=>p[c]??[]).filter((p,d,u)=>p!==u[d-1]),o=[C(n(e.ContainerHierarchyLabels,e.LeafNodeLabels).flat()),C(n(e.ContainerHierarchySemVerConstraints,e.LeafNodeSemVerConstraints).flat()),C(s.flatMap(Object.keys)).sort().map(c=>`${c}:\
 [${r(c).join(" ")}]`)],i=[...e.ContainerHierarchyTexts??[],...e.LeafNodeText?[e.LeafNodeText]:[]].join(" "),a="SemVerFilter"in t?Hr(e):i,l=o.filter(c=>c.length>0).map(c=>`[${c.join(", ")}]`);return[`[${e.LeafNodeType}]`,...a?[a]:[],...l].join(" ").trim()}function tu(e,t){if(t.properties.DryRun==="true"&&e.State==="passed")return[];let n=e.MaxMustPassRepeatedly?0:Math.max(0,e.NumAttempts-1),s=pa(e).split(/(?=Attempt #\d+ Failed\. {2}Retrying)/),r=Array.from({length:n},(l,c)=>{let p=s[c]??"",d=p.
includes(fn)?p.slice(p.indexOf(fn)):"";return{status:"failed",...gs(De(d),c+1),output:p}}),o=[e.CapturedStdOutErr,s.slice(n).join("")].filter(Boolean).join(`
`),i={...nu(e,t),seconds:e.RunTime/1e9,output:o},a=i.status==="skipped"?0:Date.parse(e.StartTime);return[...r,i].map((l,c)=>c===0&&a>0?{...l,startedAt:a}:l)}function nu(e,t){let{State:n,Failure:s,CapturedStdOutErr:r=""}=e;if(n==="pending")return{status:"skipped",message:n};if(n==="skipped"){let l=s?.Message?`skipped - ${s.Message}`:n;return{status:"skipped",message:l,deliberate:ds(l,t)}}if(n==="passed"&&r.includes(da))return{status:"failed",message:"A data race was detected.",detail:r.slice(r.indexOf(
da)).split(`
`,60).join(`
`),race:!0};if(n==="passed"||!s)return{status:n==="passed"?n:"failed"};if(n==="interrupted"&&!t.properties.GracePeriod)return{status:"failed",message:n,detail:s.Message};let o=I(De((n==="panicked"?s.ForwardedPanic:s.Message)??"")).trim(),i=I(De(la(e,s))),a=o===de(o)||i.includes(o);return{status:"failed",message:o,detail:a?i:`${V(o,fa.detail/2)}

${i}`}}var su=/^(--- FAIL: |FAIL\t|ok {2}\t|Ginkgo ran |Test Suite Failed|Could not open |Failed to compile |Ran \d+ of |composite coverage|Received interrupt|Tests failed on attempt)/,ru=/Running Suite: |\[\d+\] .{0,300}? - \d+\/\d+ specs/g,ou=/^Running Suite: .*? - ((?:\/|[A-Z]:\\).*)$/s,iu="There were failures detected in the following suites:",au=256*1024,lu=1e5,Pt=class{constructor(t){this.onSuite=t}onSuite;suitesStarted=0;sawRace=!1;lines=[];inList=!1;add=t=>{let n=I(t.slice(0,au)).trimEnd();this.
suitesStarted+=n.match(ru)?.length??0,this.sawRace||=ae(n);let s=ou.exec(n)?.[1];s&&this.onSuite?.(s),this.inList=n===iu||this.inList&&/^\s/.test(n),(this.inList||su.test(n))&&this.lines.length<lu&&this.lines.push(n.slice(0,1e3))};find(t){return this.lines.flatMap(n=>{let s=t.exec(n);return s?[s[1]??s[0]]:[]})}get starts(){let t=this.find(/^Ginkgo ran (\d+) suite/).map(Number);if(t.length>0)return{commands:t.length,packages:Oe(t)};let n=Math.max(this.suitesStarted,this.find(/^(ok {2}|FAIL)\t/).length);
return{commands:n,packages:n}}get lacksReport(){return this.find(/^Could not open /).length>0}},ys={kind:"unexplained-exit",code:"race-outside-specs"};function Ss(e,t){let n=e.find(/^FAIL\t(\S+) \[(?:build|setup) failed\]/);if(n.length>0)return[qr(n)];let r=[/^\s+\S+ (.*[^\]])$/,/^FAIL\t(\S+)/,/^--- FAIL: (\S+)/,/^Test Suite Failed/].map(o=>e.find(o)).find(o=>o.length>t);return r?[{kind:"unexplained-exit",code:"failures-beside-specs",failures:r}]:[]}function qr(e){return{kind:"build-error",code:"\
not-built",subject:qe(e)}}var xs=process.platform==="win32"?1:6;function bs(e){return{GINKGO_TIME_FORMAT:e.GINKGO_TIME_FORMAT??"2006-01-02T15:04:05.000Z07:00"}}function At(e){return`flakegate-${cu(4).toString("hex")}.${e}`}async function ws(e,t){let{launch:n}=e;if(!n)return[];let s={};for(let d of n.files)s[d.format??d.name]=await uu(d,n.dir,e);let{json:r=[],xml:o=[]}=s,i=[];for(let[d,u]of r.entries()){let f=await hs(u,Ft(n.dir,`output-${d+1}`),t,e.hangs);f&&i.push(f)}let l=i.length<o.length||n.transcript.lacksReport?await Promise.
all(o.map(({copy:d})=>t.readReport(d))):[],c=d=>d.flatMap(u=>u.suites).length,p=i.length===0||c(l)>c(i)?l:i;for(let{attributes:d}of[...p,...e.reports].flatMap(u=>u.suites))n.script&&d.package&&await e.discard([Ft(d.package,n.dir)],d.package);return p}async function uu(e,t,n){let{format:s,name:r,ours:o,bases:i,roots:a=[]}=e,l=(await ga(t)).filter(u=>u.endsWith(`.${s}`)).map(u=>Ft(t,u));if(l.length>0&&(o||a.length===0))return l.map(u=>({path:u,copy:u}));let p=await n.collect(i.flatMap(u=>[du(u,r),
Ft(u,r)])),d=p.length>0?p:await n.collect(a.map(u=>Ft(u,`**/*${pu(r)}`)));for(let{path:u}of o?d.filter(({path:f,copy:m})=>f!==m):[]){let f=ks(u).endsWith(t)?ks(u).slice(0,-t.length):ks(u),m=(await ga(f)).filter(h=>h.endsWith("_")).map(h=>Ft(f,h,t));await n.discard([u,...f===ks(u)?[]:m],f)}return d}function vs({launch:e,console:t}){let n=e?.transcript??new Pt;for(let s of e?[]:t.split(`
`))n.add(s);return n}import{mkdir as mu,writeFile as ya}from"node:fs/promises";import{join as mn}from"node:path";var ha=`// Tells Flakegate when each spec begins and ends. It joins the build of a suite's tests through \`go build -overlay\`.
// A panic or a failure here would fail the spec, so errors are ignored.
package suite_test

import (
	flakegatecontext "context"
	flakegatejson "encoding/json"
	flakegateos "os"
	flakegatereflect "reflect"
	flakegateregexp "regexp"
	flakegatestrconv "strconv"
	flakegatestrings "strings"
	flakegatesync "sync"
	flakegatetime "time"
	flakegateunsafe "unsafe"

	flakegateginkgo "github.com/onsi/ginkgo/v2"
	flakegatereporters "github.com/onsi/ginkgo/v2/reporters"
)

// The imports have names of their own, since the suite's external tests share this package and may declare \`json\`.
// A file filter matches a spec by any of its nodes, so the next line gives ours a location outside the project.
//
//line /flakegate:1
func init() {
	folder := flakegateos.Getenv("FLAKEGATE_GINKGO_EVENTS")
	flakegateos.Unsetenv("FLAKEGATE_GINKGO_EVENTS")
	// What the suite builds in its turn must not depend on our files.
	if flags, found := flakegateos.LookupEnv("FLAKEGATE_GINKGO_GOFLAGS"); found {
		flakegateos.Unsetenv("FLAKEGATE_GINKGO_GOFLAGS")
		flakegateos.Setenv("GOFLAGS", flags)
		if flags == "" {
			flakegateos.Unsetenv("GOFLAGS")
		}
	}
	// With these flags Ginkgo would print our nodes, or choose specs by them.
	showsNodes := flakegateregexp.MustCompile(\`-ginkgo\\.(vv|show-node-events|progress|focus-file|skip-file)\\b\`)
	if folder == "" || showsNodes.MatchString(flakegatestrings.Join(flakegateos.Args, " ")) {
		return
	}

	live := &flakegateLive{path: folder + "/" + flakegatestrconv.Itoa(flakegateos.Getpid()) + ".jsonl"}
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
		if event := events.Index(index); event.FieldByName("CodeLocation").FieldByName("FileName").String() != "/flakegate" {
			kept = flakegatereflect.Append(kept, event)
		}
	}
	events.Set(kept)
}
`;var gu="1.24",hu=/\b(VeryVerbose|ShowNodeEvents|EmitSpecProgress|FocusFiles|SkipFiles)\b/;async function Xr(e,t,n){let s={};for(let r of e){if(!(Rt(r,2)&&pn(r.version??"",gu)>=0&&!r.dir.includes("@v"))||[...(await ge(r.dir)).values()].some(a=>hu.test(a)))continue;let i=mn(n,`${r.name}.go`);await ya(i,ha.replace("package suite_test",`package ${r.name}_test`)),s[mn(r.dir,"flakegate_live_test.go")]=i}return Object.keys(s).length===0||t.some(r=>r.includes("-overlay"))||/\s/.test(n)?[]:(await ya(mn(n,
"overlay"),JSON.stringify({Replace:s})),[`-overlay=${mn(n,"overlay")}`])}async function Sa({form:e,packages:t,flags:n},s,r,o){let i={...r.env,...s.env};if(i.GINKGO_GOBINARY)return{};let a=(t.length>0?t:["."]).map(d=>/^[./]/.test(d)?d:`./${d}`).map(d=>z(n,"r")&&!d.endsWith("...")?`${d.replace(/\/$/,"")}/...`:d),l=await je({head:["go","test"],packages:a,flags:n},s,r),c=await Qr(s,r),p=await Xr(l??[],[c,...s.argv],o);return e!=="cli"||p.length===0?{args:p}:{env:{GOFLAGS:[c,...p].join(" ").trim(),FLAKEGATE_GINKGO_GOFLAGS:i.
GOFLAGS??""}}}async function Qr({env:e},{probe:t}){return(await t({argv:["go","env","GOFLAGS"],env:e})).stdout.trim()}async function Rs(e){let t=mn(e,"events");return await mu(t),{env:{FLAKEGATE_GINKGO_EVENTS:t},follow:{path:t}}}import{copyFile as yu,mkdtemp as Su,rm as ku,symlink as xu}from"node:fs/promises";import{basename as bu,join as gn}from"node:path";var wu=/^(race|msan|asan|vet|tags|(asm|gc|gccgo|ld)flags|mod|modfile|trimpath|buildvcs|toolexec)$/,ka=e=>/[\\/]flakegate-[\da-f]{8}\.test$/.test(e);function xa({head:e,flags:t},{env:n},s){let r=new Map,o=A({items:t.items.filter(({name:l=""})=>wu.test(l)),rest:[]}),i=e.at(-1)==="run"?e.slice(0,-1):e;async function a(l){let{exit:c}=await s.probe({argv:[...i,"build",...o,ss(l,s.cwd)],env:n});if(!U(c))return;let p=`${bu(l)}.test`,d=gn(await Su(gn(s.work,"suite-")),p);return await yu(gn(l,p),d),await ku(
gn(l,p)),d}return async l=>{r.has(l)||r.set(l,a(l));let c=await r.get(l),p=gn(l,At("test"));return c&&await xu(c,p),c&&p}}var vu="^$",Ts=e=>`${e.classname}\0${os(e)}`;function hn({tests:e,groups:t,except:n,known:s},r){let o=yn(s),i=y=>!re(y)||!o||xt(o,`${y.classname} ${os(y)}`),a=s.filter(y=>!y.hook&&i(y)),l=new Set(n),c=new Set(Sn(n)),p=y=>c.has(y),d=y=>{let k=new Set(y.map(j)),x=[...new Map(y.map(R=>[`${R.group}\0${R.selector?.container}`,R])).values()];return a.filter(R=>k.has(j(R))||x.some(v=>is(v,R)))},u=new Set(d(a.filter(y=>L(y)&&p(y)))),f=y=>u.has(y)&&re(y)&&y.selector?.container!==void 0,h=a.filter(y=>t===
"all"||t.includes(y.group??"")).filter(y=>!l.has(y)&&!f(y)),S=d([...e,...h]).filter(y=>!p(y)),g=ba(a,S).sort((y,k)=>Number(p(k))-Number(p(y)));return t.length>0?{skip:g}:{focus:S,skip:r?g:[]}}function yn(e){return e.find(t=>t.selector?.focus)?.selector?.focus}function Sn(e){return e.filter(t=>!me(t))}function kn(e,t){let n=new Set(e),s=t.filter(r=>!n.has(r)&&q(r));return{skip:ba(e,s)}}function ba(e,t){let n=new Set(t.map(rt)),s=new Set(t.filter(o=>o.selector?.text===void 0).map(rt)),r=new Set(t.
map(Ts));return e.filter(o=>o.selector?.text===void 0?!n.has(rt(o)):!r.has(Ts(o))&&!s.has(rt(o)))}function Es(e){let t=r=>{let o=new Set(r.map(i=>i.selector?.text===void 0?rt(i):Ts(i)));return i=>o.has(Ts(i))||o.has(rt(i))},n=e?.focus&&t(e.focus),s=t(e?.skip??[]);return r=>n?n(r):!s(r)}function Cs(e,t,{pattern:n,flagsEach:s}){let r=p=>d=>`${p}=${C(d.map(n)).join("|")}`,o=J(e.skip,n).slice(0,s),i={...e,skip:o.flat()},l=t.every(p=>p.group===t[0]?.group)&&t.find(p=>p.selector?.skip)?.selector?.skip,
c=[...l?[`skip=${l}`]:[],...o.map(r("skip"))];return e.focus?e.focus.length===0?[{selection:i,flags:[`focus=${vu}`,...c]}]:J(J(e.focus,n),()=>"",s).map(p=>({selection:{...i,focus:p.flat()},flags:[...p.map(r("focus")),...c]})):[{selection:i,flags:c}]}function wa(e){if(!e.known.some(o=>o.selector?.nonEmpty))return e;let t=new Set(e.tests.map(o=>o.group)),n=o=>o.attempts.at(-1)?.seconds??0,s=e.known.filter(o=>!o.hook&&me(o)&&!t.has(o.group)),r=T(s.sort((o,i)=>n(o)-n(i)),o=>o.group);return{...e,tests:[
...e.tests,...[...r.values()].flatMap(o=>o.slice(0,1))]}}var Os=[...Qn,...zn,...ln,"execution-trace","output-dir","keep-separate-reports"],va=["fail-fast","failFast","failfast","keep-going","keepGoing","until-it-fails","untilItFails"],Cu=["focus","skip","focus-file","skip-file","label-filter","sem-ver-filter","r","skip-package"],Ou=["seed","timeout","v","vv","succinct","trace","no-color","show-node-events"];function Ps(e,t,n,s){let{script:r,form:o}=e,{spelling:i}=s,a=Ie(e,...Os,...va,"seed","fail-on-empty"),l=e.major===2&&r===void 0&&o!=="binary"&&!e.
packages.some(g=>/\.(test|exe|go)$/.test(g)),c=g=>Zr(g,`${Eu(g)}.test`),p=xa(e,t,n),d=!1;function u(g,y){let k=e.head.some(v=>/^-C\b/.test(v)),x=y.map(v=>k?v:ss(v,n.cwd)),R=N(g.flags,"r","skip-package");return{...g,flags:R,packages:x,dirs:g.dirs&&y}}async function f(g,y,k){let x=Ie(e,...g.seed?["seed"]:[],...y?va:[]);if(g.kind==="first")return x;if(g.kind==="list")return Ie(x,...Os);if(g.kind==="whole")return Ie(x,...g.except.length>0?["fail-on-empty"]:[]);let R=Tt([`--report-dir=${Zr(k,"report-\
dir")}`]).items,v={...a.passed,items:a.passed.items.flatMap(O=>O.name==="report-dir"?R:O)},F=Ie({...a,passed:v},...g.afterTests?[]:Zn,...y?.focus?["focus"]:[]);if(!l||g.groups==="all")return F;let P=C([...g.groups,...g.tests.map(O=>O.group??"")]);if(!(await Promise.all(P.map(Pu))).every(Boolean))return F;let E=u(F,P),w=g.sideBySide&&o==="cli"?await Promise.all(P.map(p)):[];return{...E,packages:E.packages.map((O,G)=>w[G]??O)}}function m(g){let{known:y,except:k}=g;return g.kind==="whole"?kn(k,y):g.
afterTests?kn(Sn(k),y):r===void 0?hn(g,!1):hn(wa(g),yn(y)!==void 0||/focus[= ]/.test(r))}function h({seed:g}){let y=(e.dirs?.length??0)>1&&ce(e,"seed")===void 0;return g??(y?String(Math.floor(Date.now()/1e3)):void 0)}async function S(g,y,{selection:k,flags:x}){await Ru(y);let[R,v]=[g.kind==="list",h(g)],F=await f(g,k,y),P=R||g.serial?Jr(F,R):F,{flags:E,files:w}=await s.reporting(P,g,y),O=o==="cli"&&(k!==void 0||e.major===1),G=[...E,...O?[i.keepGoing]:[],...k?[`${i.failFast}=false`]:[],...R?[i.dryRun]:
[],...o==="cli"&&(R||g.serial)?["nodes=1"]:[],...v?[`seed=${v}`]:[],...x],Se=l?await Sa(e,t,n,y):{},{follow:W,env:Gn}=await Rs(y),nn=l&&o==="cli",sn=new Pt(nn?rn=>n.keepBuild(c(rn)):void 0),In="known"in g?C(g.known.flatMap(rn=>rn.group??[])):[],Cr=o==="go-test"&&z(e.passed,"failfast")&&e.dirs?.length!==1;return{dir:y,selection:k,files:w,transcript:sn,follow:W,args:dn({...P,head:[...P.head,...Se.args??[]]},G),env:{...bs({...n.env,...t.env}),...Se.env,...Gn},watch:sn.add,reuses:nn?In.map(c):[],script:r===
void 0?void 0:d?"run":"other",stops:Cr?"go-test":z(e.flags,"keep-going","keepGoing")?"never":void 0,repeat:Number(ce(P,"repeat"))||0}}return{async plan(g,y){d||=!("known"in g);let k="known"in g?Cs(m(g),g.known,s):[{flags:[]}];return Promise.all(k.map((x,R)=>S(g,Zr(y,`${R+1}`),x)))},async read(g){return g.request.sideBySide&&await g.discard(g.launch?.args.filter(ka)??[]),s.read(g)},shares:o==="cli"&&!l&&!e.packages.some(g=>g.endsWith(".test"))?"the suite that it compiles":void 0,conditions:dn({...Ie(
a,...Cu,...Ou),packages:[]},[]),finishesWhileRetrying:!0,order:ns(e),reproduce(g,{seed:y,serial:k}){let x=Ie(l&&g.group?u(a,[g.group]):a,...Zn),R=k?Jr(x,!1):x,v=y?[`seed=${y}`]:[];return g.hook?dn(R,v):dn(Ie(R,"focus"),[...v,`focus=${s.reproducing(g)}`])}}}async function Pu(e){return(await Tu(e).catch(()=>[])).some(t=>t.endsWith("_test.go"))}function $t(e,t){let n=T(e,r=>r.id);if(n.size===e.length)return e;let s=new Set;for(let r of n.values()){let o=r.length>1?t(r):void 0;if(!o)continue;let i=r.find(b)??r[0];for(let a of r)a===i?a.attempts=o:s.add(a)}return e.filter(r=>!s.has(r))}function ot(e){return e.flatMap(t=>t.attempts)}function Ra(e){return e.slice(0,-1).every(b)}function Nt(e,t,n){let s=e.filter(b);if(s.length===0)return;let r=new Set(s.map(a=>a.name)),o=new Set(s.map(a=>a.id)),i=e.filter(a=>r.has(a.name)&&Y(a)==="passed"&&
o.delete(a.id)).map(a=>`"${a.name}"`);i.length!==0&&t.notices.push(`${t.name} lists ${qe(i)} as both failed and passed. Two tests can share a name, so the failure stands. ${n}`)}var Fu=/^.+\.go:\d+\n([\s\S]*?)\n(.+\.go):(\d+)(?:\n\nPanic: (.*)|$)/;function Au({results:e}){return e?.some(({attributes:t,text:n})=>/^(Failure|Panic|Timeout)$/.test(t.type??"")&&/^.+\.go:\d+\n/.test(n))??!1}var Fs={runners:["ginkgo-v1"],byShape:!0,wrote:e=>e.cases.some(Au),read(e,t){let n=t.drafts(e);for(let a of n)$u(a,t);let s=[];for(let a of n){let l=s.at(-1);l?.id===a.id&&!a.hook&&b(l)?s[s.length-1]={...l,attempts:[...l.attempts,...a.attempts]}:s.push(a)}let r=s.filter(a=>!a.hook&&b(a)).length,
i=Number(e.attributes.failures??(t.runner?.startsWith("ginkgo")?r:void 0))===r?s:n;return Nt(i,t,"The suite's header does not count them as retries; give each spec a name of its own."),i}};function $u(e,t){(e.name==="BeforeSuite"||e.name==="AfterSuite")&&(e.hook=!0);let[n]=e.attempts;n?.status==="skipped"&&n.message&&(n.deliberate=!0);let s=K(e),[,r,o,i,a]=Fu.exec(s?.detail??"")??[];s&&r&&(s.message=de(a??r)),t.locate(e,o,i)}import{dirname as Nu}from"node:path";var _u=/^[^/"\n]*\bF(It|Specify|Describe|DescribeTable|Context|When|Entry|Measure)\(/m;async function Ta(e,t,n){let{launch:s,exit:r}=e,o=await ws(e,t),i=[...o,...e.reports],a=$e(o,e.reports),l=vs(e),c=a.filter(b),p=[...i.flatMap(f=>f.problems),...ju(l,a)];if(c.length>0||r&&!U(r)){let f=l.find(/^Failed to compile ([^:]+):/),m=i.filter(h=>h.cases.some(b)).length;f.length>0?p.push(qr(f)):l.sawRace&&!c.some(h=>h.attempts.some(({race:S})=>S))?p.push(ys):p.push(...Ss(l,m)),a.some(re)&&p.push(...await Gu(
c))}let d=Es(s?.selection),u=C(c.map(f=>f.group)).flatMap(f=>{let m=c.filter(h=>h.group===f&&h.name==="BeforeSuite");return m.length>0?[{group:f,code:"set-up",cause:"BeforeSuite failed",waitsFor:m}]:n===!1||!a.some(h=>h.group===f&&re(h)&&d(h))?[]:[n?{group:f,code:"fail-fast",cause:"-failFast stopped the run"}:{group:f,code:"fail-fast",cause:"-failFast may have stopped the run",suspected:!0}]});return!s&&c.length>0&&u.push({code:"fail-fast",cause:"without -keepGoing, Ginkgo stops at the first sui\
te that fails",suspected:!0}),{own:o,cases:e.request.kind==="list"?a.map(Lu):a,problems:p,gaps:u,seed:/^(?:Random Seed: |\[)(\d+)\b/m.exec(e.console)?.[1]}}function Lu(e){return me(e)?{...e,attempts:[{status:"skipped",seconds:0,message:"dry run",due:!0}]}:e}function ju(e,t){let n="Ginkgo";if(e.find(/^Received interrupt/).length>0)return[{kind:"incomplete-run",code:"cut-short",subject:n}];let s=Oe(e.find(/^Ran (\d+) of/).map(Number)),r=Oe(t.map(o=>o.attempts.filter(({status:i})=>i!=="skipped").length));
return s<=r||t.length===0||t.some(o=>o.hook)?[]:[{kind:"incomplete-run",code:"counts-differ",subject:n,of:"tests",counted:s,reported:r}]}async function Gu(e){let t=e.flatMap(s=>/^(.+\.go):\d+$/m.exec(s.attempts.at(-1)?.detail??"")?.[1]??[]),n=[];for(let s of C(t.map(Nu)))for(let[r,o]of await ge(s))_u.test(o)&&n.push({kind:"incomplete-run",code:"focus",subject:`${r} in ${s}`});return n}var Iu="Ginkgo v1's parallel nodes would overwrite one another's report. Give the suite a JUnit reporter with a file for each node and set `reports`, or run without -p and -nodes.",As={name:"ginkgo-v1",isolatesGroups:!0,oldest:"1.16.5",dialects:[Fs],bareCommand:()=>["ginkgo"],async parse(e,t){let n=await ts(e,t);return n?.major===1?Ps(n,e,t,Du(n,t)):void 0}};function Ea(e){return`^${ke(`${e.classname} [Top Level] ${e.name}`).replaceAll("\uFFFD",".")}(?: (?:/|\\w:/).*\\.go)?$`}function Du(e,t){let{
hasReports:n,cwd:s}=t,r=e.script!==void 0,o=z(e.flags,"failFast")||z(e.passed,"ginkgo.failFast");return{spelling:{keepGoing:"keepGoing",dryRun:"dryRun",failFast:"failFast"},flagsEach:1,pattern:Ea,reproducing:Ea,async reporting(i,{kind:a}){let{parallel:l}=ns(i);if(l&&!n&&!r)throw new ni(Iu);let c=ce(i,"reportFile"),p=r?a==="select"&&!l&&!c:ce(e,"reportFile");if(n&&!p)return{flags:[],files:[]};let d=r||!c,u=d?At("xml"):c,f={format:"xml",name:u,ours:d,bases:u.startsWith("/")?["/"]:[],roots:[s]};return{
flags:d?[`reportFile=${u}`]:[],files:[f]}},read:async i=>({...await Ta(i,t,r?void 0:o&&!i.launch?.selection),starts:r?i.launch?.transcript.starts.commands:void 0,version:e.version})}}var Mu=/^\[((Synchronized|Report)?(Before|After)Suite|DeferCleanup( \(Suite\))?|CleanupAfterSuite)\]/,Uu=/^Attempt #(\d+) Failed\. {2}Retrying/,Wu=16*1024,Bu={status:"skipped",seconds:0,message:"dry run",due:!0},eo={runners:["ginkgo"],wrote:({properties:e,cases:t})=>"SuiteSucceeded"in e||t.slice(0,100).some(({attributes:{name:n,status:s}})=>s!==void 0&&n?.startsWith("[It] ")),read(e,t){let{cases:n,attributes:s}=e;if(!(eo.wrote(e)||"package"in s||n.some(i=>/^\[It\] /.test(i.attributes.name??""))))
return Fs.read(e,t);let o=n.map(i=>Ju(i,e,t));return t.problems.push(...us(e,o,t.name)),o}};function Ju(e,t,n){let s=n.draft(e,t);s.id=n.id(s.classname||t.name,s.name.replace(/^\[It\] /,"")),s.group=t.attributes.package||s.group,(Mu.test(s.name)||s.name==="")&&(s.hook=!0,s.cause=j(s));let[r]=s.attempts;if(!r||s.attempts.length>1)return s;let{status:o}=e.attributes;if(r.status==="failed"?(r.message=r.message.replace(/^\[(FAILED|PANICKED|TIMEDOUT|INTERRUPTED|ABORTED)\] /,""),o==="aborted"&&(s.selector=
{aborted:!0})):r.status==="skipped"?ds(r.message,t)&&(r.deliberate=!0):t.properties.DryRun==="true"&&(s.attempts=[Bu]),Hu(s,r,e.output??[],n.file),K(s)){let[,i,a]=Kr.exec(H(s))??[];n.locate(s,i,a)}return s}function Hu(e,t,n,s){let r=n.findLast(({landmarks:p})=>p.some(({phrase:d})=>d===bt));if(!r)return;let o=[],i=!/^\s*<!\[CDATA\[/.test(s.raw(r.start,r.start+100)),a=r.start,l=p=>{let d=r.landmarks.filter(({offset:u})=>u>=a&&u<p);return i?{start:a,end:p,landmarks:d}:{...r,landmarks:d}};for(let{phrase:p,
offset:d}of r.landmarks){if(p!==bt)continue;let u=Math.max(a,d-100),f=u+s.raw(u,d).lastIndexOf("Attempt #");if(f<u)continue;let m=Uu.exec(I(s.text(f,f+100)))?.[1];if(Number(m)!==o.length+1)continue;let h=l(f),S=s.find(fn,a,f),g=S===void 0?"":s.text(S,Math.min(f,S+Wu)),y={status:"failed",seconds:0,...gs(g,o.length+1)};an(y,[h],s),o.push(y),a=f}if(o.length===0)return;let c=n.map(p=>p===r?l(r.end):p);an(t,c,s),e.attempts=[...o,t]}import{dirname as Zu,resolve as ef}from"node:path";var Ca=/^SynchronizedBeforeSuite failed on Ginkgo parallel process #1/,Vu=/^(\[INTERRUPTED\] )?Interrupted by Other Ginkgo Process/;function xn(e,t){let n=Object.entries(t).filter(([,r])=>r!==void 0);if(n.length===0)return e;let s={...e.selector,...Object.fromEntries(n)};return{...e,selector:s,...s.container!==void 0&&{sequence:s.container||"Ordered"}}}function Oa(e,t){return{...e,attempts:e.attempts.map((n,s,r)=>s===r.length-1?t(n):n)}}function Pa(e){return b(e)?Oa(e,t=>!t.race&&Vu.test(t.message)?
{status:"skipped",seconds:t.seconds,message:"It was interrupted by a failure in another process."}:t):e}function Fa(e){let t=s=>s.attempts.at(-1)?.message??"",n=T(e.filter(s=>s.hook&&b(s)),j);return e.map(s=>{let r=s.hook&&b(s)?n.get(j(s))??[]:[],o=Ca.test(t(s)),i=r.find(a=>o?!Ca.test(t(a)):t(a)===t(s));return i&&i!==s?Oa(s,a=>a.race?a:{...a,echo:!0}):s})}function Aa(e){let t=new Map,n;for(let r of e)b(r)&&!r.hook?n=r:n&&n.selector?.container===void 0&&Ot(r)&&t.set(n,[...t.get(n)??[n],r]);if(t.size===
0)return e;let s=[...t.values()].map(Ku);return e.map(r=>{if(r.hook||r.selector?.container!==void 0)return r;let[o=""]=Ct(r.name);return xn(r,{container:s.find(i=>o.startsWith(i&&`${i} `))})})}function Ku(e){let[t=[],...n]=e.map(r=>(Ct(r.name).at(-1)??"").split(" ").slice(0,-1)),s=t.findIndex((r,o)=>n.some(i=>i[o]!==r));return t.slice(0,s<0?void 0:s).join(" ")}function $a(e,t){let n=new Set(t.map(j)),s=new Map(t.map(r=>[`${r.group}\0${Ct(r.name)[0]}`,r]));return e.map(r=>{let o=r.selector?.text,
i=o!==void 0&&!n.has(j(r))&&s.get(`${r.group}\0${Et(o)}`);return i?{...r,id:i.id,name:i.name}:r})}var zu=["FocusStrings","SkipStrings","FocusFiles","SkipFiles","LabelFilter","SemVerFilter"],Yu={code:"sequence",cause:"an earlier spec in their Ordered container failed"};function $s(e,t,n){let{info:s,group:r,cases:o}=e;if(s.properties.SuiteSucceeded==="false"&&pe(s).startsWith("Suite did not run"))return pe(s).includes("timeout")?[{group:r,code:"time-out",cause:"--timeout elapsed first"}]:[{group:r,code:"fail-fast",cause:"an earlier suite failed without --keep-going"}];let i=o.filter(b),a=i.filter(
v=>v.hook&&v.name.includes("Before")),l=o.filter(v=>!v.hook&&(!re(v)||Ot(v))&&!qu(v)),c=s.properties.SpecsThatWillRun,p=c===void 0?void 0:Number(c)-l.length;if(a.length>0&&p!==0)return[{group:r,code:"set-up",cause:`${a[0]?.name} failed`,waitsFor:a}];let d=Es(t),u=o.filter(v=>re(v)&&!Ot(v)),f=Na(o.filter(Ot),i,r,Yu),m=new Set(n.filter(v=>v.group===r).map(v=>v.id));t&&!t.focus&&u.some(v=>!d(v)&&!m.has(v.id))&&f.push({group:r,code:"stopped",cause:"they share their text with specs of another suite"});
let h=Xu(s,i),S=u.filter(d);if(!h||(p===void 0?S.length===0:p<=0))return f;let g=!t&&zu.every(v=>!s.properties[v]),y=new Set(o.filter(me).map(v=>v.id)),k=n.filter(v=>v.group===r&&L(v)&&!me(v)&&!y.has(v.id)),x=Na(S,[...i,...k],r,h);if(p===void 0?g:p===S.length)return[...f,...x];let R=x.filter(v=>v.waitsFor?.length).map(({waitsFor:v})=>({group:r,...h,waitsFor:v}));return[...f,...R,{group:r,...h}]}function qu(e){return Y(e)==="skipped"&&e.attempts.at(-1)?.message==="pending"}function Xu(e,t){return pe(
e).includes(ps)?yt:pe(e).includes("Timeout Elapsed")?{code:"time-out",cause:"the suite's --timeout elapsed"}:t.some(n=>n.selector?.aborted)?{code:"stopped",cause:"a spec aborted the suite"}:t.length>0&&e.properties.FailFast==="true"?{code:"fail-fast",cause:"--fail-fast stopped the run"}:pe(e).includes("Interrupted")?{code:"stopped",cause:"the suite was interrupted"}:void 0}function Na(e,t,n,s){let r=o=>t.filter(i=>is(i,o));return[...T(e,o=>r(o)[0]).values()].map(o=>({group:n,...s,tests:o,waitsFor:o.
slice(0,1).flatMap(r)}))}function Ns(e,t,n){let s=Aa((n?Fa(e.cases):e.cases).map(Pa));if(!("known"in t)){let i=oa(e.info);return{...e,cases:s.map(a=>xn(a,i))}}let r=$a(s,t.known),o=i=>({...i,attempts:i.attempts.map(a=>({...a,deliberate:!1}))});return{...e,cases:_a(e,t.known)?r.map(o):r}}function _a({info:e,group:t},n){return pe(e)===cs&&n.some(s=>s.group===t&&L(s))}function _s(e,t,{kind:n}){let s=n==="first"?[]:n==="list"?["dry-run","nothing-selected"]:["nothing-selected"],r=new Set(["suite-unfinished",...s]),o=t.filter(
Qu).map(({info:i})=>ls(i));return[...e.filter(({code:i})=>!r.has(i)),...o]}function Qu({info:e,cases:t}){let n=pe(e);return n.includes("Interrupted by User")||/Interrupted by|Timeout Elapsed/.test(n)&&!t.some(b)}function Ls({groups:e,known:t},n,s){return(e==="all"?C(t.filter(re).flatMap(o=>o.group??[])):e).flatMap(o=>{let i=n.find(l=>l.group===o);return(i?_a(i,t):!s)?{group:o,code:"stopped",cause:"the rerun skipped their suite, or did not get to it"}:[]})}async function La(e,t){let{launch:n,request:s,exit:r}=e,o="known"in s,i=o?s.known:[],a=vs(e),l=await ws(e,t),c=[...l,...e.reports],{suites:p,others:d}=tf(e,l),u=!o&&a.find(/^composite coverage/).length>0||void 0,f=[...p.flatMap(E=>E.cases).map(E=>xn(E,{coverage:u})),...d],m=r!==void 0&&!U(r)||f.some(M),h=c.flatMap(E=>E.problems),S=_s(h,p,s);S.length===0&&m&&S.push(...nf(c,p,a)),S.length===0&&rf(a,p)&&S.push(sf);let g=await of(p.filter(E=>E.cases.some(M)),t.root),y=df(e,p),k=!n?.script||a.lacksReport,
x=[...p.flatMap(E=>$s(E,n?.selection,i)),...[...g].flatMap(([E,w])=>lf(E,w)),...!o&&f.some(b)?cf(n,a,p):[],...pf(n,a,f),...s.kind==="select"?Ls(s,p,k):[],...y.gaps],R=p.filter(({info:E})=>E.properties.SuiteSucceeded==="false"),{commands:v,packages:F}=a.starts,P=F>new Set([...i,...p,...d].flatMap(({group:E})=>E??[])).size;return{own:l,cases:f,problems:S,gaps:x,assumptions:y.assumptions,starts:n?.script==="run"&&(!o||P)?v:void 0,harmlessExit:o&&R.length>0&&R.every(({info:E})=>pe(E).includes("--fai\
l-on-empty")),statesCause:l.length>0&&d.length===0&&!n?.repeat&&[...g.values()].every(af),seed:(p.find(E=>E.cases.some(b))??p[0])?.info.properties.RandomSeed}}function tf({reports:e,launch:t,request:n},s){let r=new Set(s.flatMap(l=>l.suites.map(be))),o=s.flatMap(l=>l.cases),i=[],a=[];for(let l of[...s,...Ne(o,e)]){let c=T(l.cases,p=>p.group);for(let p of l.suites.filter(d=>l.producer==="ginkgo"||"SuiteSucceeded"in d.properties)){let d=be(p),u=c.get(d)??[];c.delete(d),!(u.length===0&&i.some(m=>m.
group===d)||!s.includes(l)&&r.has(d))&&i.push(Ns({info:p,group:d,cases:u},n,t!==void 0))}for(let p of[...c.values()].flat())a.push(p)}return{suites:i,others:a}}function nf(e,t,n){if(!t.some(o=>o.cases.some(i=>i.attempts.some(a=>a.race)))&&(n.sawRace||e.some(o=>o.mentionsRace)))return[ys];let r=t.filter(({info:o,cases:i})=>i.some(b)||o.name&&o.properties.SuiteSucceeded==="false");return Ss(n,r.length)}var sf={kind:"incomplete-run",code:"died",subject:"A suite",hadLoaded:!0};function rf(e,t){return e.
lacksReport&&e.suitesStarted>t.filter(({info:n})=>n.name).length}async function of(e,t){let n=new Map;for(let s of e){let r=s.cases.find(a=>a.file?.endsWith("_test.go"))?.file,o=await ge(be(s.info)),i=o.size===0&&r?await ge(Zu(ef(t,r))):o;n.set(s,[...i.values()].join(`
`))}return n}function af(e){let t=!e.includes("func TestMain(")||e.includes("os.Exit(m.Run())");return vt(e).length===1&&t}function lf({group:e,cases:t},n){let s=t.filter(o=>b(o)&&!o.hook);return s.length===0||vt(n).length<2&&!qn(n)?[]:[{group:e,code:"unseen",waitsFor:s,suspected:!0,cause:"a failed spec hides the result of the plain Go tests beside it"}]}function cf(e,t,n){return e?.stops==="go-test"?[{code:"fail-fast",cause:"-failfast stopped the run"}]:e?.stops==="never"||t.starts.packages<=n.
length?[]:[{code:"fail-fast",cause:"Ginkgo stops at the first package that fails, and does not report those without specs",suspected:!0}]}function pf(e,t,n){let s=n.filter(b),[r="1"]=t.find(/^Tests failed on attempt #(\d+)/);return s.length===0||Number(r)>(e?.repeat??0)?[]:[{code:"after-tests",cause:"--repeat stops at the first round that fails",waitsFor:s}]}function df({launch:e,request:t},n){if(t.kind!=="select"||!e?.script||!e.selection?.focus)return{gaps:[]};let s=new Set(t.known.map(o=>o.group)),
r=n.filter(({group:o,cases:i})=>!s.has(o)&&i.some(re));if(e.script==="run"){let o="the script stopped at an earlier command";return{gaps:r.map(({group:i,cases:a})=>({group:i,code:"stopped",cause:o,tests:a.filter(re)}))}}return{gaps:[],assumptions:r.map(({info:o})=>({code:"suite-only-in-rerun",subject:be(o)}))}}var Ga={name:"ginkgo",isolatesGroups:!0,oldest:"2.1.4",language:"go",dialects:[eo],catching:{programs:{ginkgo:["*"],go:["run *ginkgo*","tool *ginkgo*"]}},bareCommand:()=>["ginkgo"],async parse(e,t){let n=await ts(e,t);if(n?.major===2)return Ps(n,e,t,ff(n,t));let s=t.named==="ginkgo"?await As.parse(e,t):void 0;return s&&{...s,read:async r=>({...await s.read(r),version:void 0})}}};function ff(e,t){let n;return{spelling:{keepGoing:"keep-going",dryRun:"dry-run",failFast:"fail-fast"},flagsEach:xs,pattern:un,
reproducing:as,async reporting(s,r,o){return n??=e.script===void 0?[]:await gf(t),mf(s,r,{dir:o,context:t,absolute:hf(n)})},read:async s=>({...await La(s,t),version:e.version??n?.at(-1)})}}function mf(e,t,{dir:n,context:s,absolute:r}){let{form:o,script:i,dirs:a}=e,{cwd:l,env:c,hasReports:p}=s,d=t.kind==="select"&&t.known.some(E=>E.selector?.coverage),u=o==="cli"&&(i===void 0?!_(e.flags,...Os):d),f=!u&&(o==="binary"||a?.length===1||o==="cli"&&r),m=ja(l,Q(e.flags,"output-dir","outputdir")??""),h=a?.
length?a:[m],S=u&&i?[]:[m,l,...c.ARTIFACTS?[ja(l,c.ARTIFACTS)]:[]],g=u?[`output-dir=${n}`]:[],y=(E,w,O)=>{let G=O||uf(f?n:"",At(E));return O||g.push(`${w}=${G}`),{format:E,name:G,ours:!O,bases:h,roots:S}},[k,x]=[ce(e,"json-report"),ce(e,"junit-report","reportFile")],v=[y("xml","junit-report",i!==void 0&&k!==void 0&&!p?void 0:x),y("json","json-report",k)],P=[Q(e.passed,"coverprofile","test.coverprofile")??ce(e,"coverprofile"),ce(e,"gojson-report"),ce(e,"teamcity-report")];return{flags:g,files:[...v,
...P.flatMap(E=>E?{name:E,bases:[...h,l]}:[])]}}async function gf(e){let{paths:t}=await ht(["**/go.mod","!**/vendor","!**/node_modules"],e.cwd),{stdout:n}=await e.probe({argv:["ginkgo","version"],env:{}});return[...await Promise.all(t.map(Br)),/Version (2[\d.]*)/.exec(n)?.[1]].filter(r=>r!==void 0).sort(pn)}function hf([e]){return process.platform!=="win32"&&e!==void 0&&pn(e,"2.9.5")>0}import{join as _m,resolve as Lm}from"node:path";import{mkdir as rm}from"node:fs/promises";import{join as om,resolve as ol}from"node:path";var js={echo:!0,message:"A subtest failed."},yf=/^[ \t]*(=== (RUN|PAUSE|CONT|NAME) .*|--- (FAIL|PASS|SKIP): .*|FAIL(\t.*)?|exit status \d+)$/gm,Sf=/^(panic|fatal error): .*/m,kf=/WARNING: DATA RACE|race detected (during|outside)/,xf=/^[ \t]+(\S+_test\.go):(\d+)/m,bf=/^\W*(clean|tear(ing)? ?down|deleting|removing|stopping|shutting)(?!.*(err|fail))/i;function _t(e,t){let n=Sf.exec(e),s=ai(e),r=s.find(({text:d})=>d.includes("Error Trace:"))??s.findLast(({file:d,text:u})=>d!=="testing.go"&&!bf.test(
u))??s.at(-1),i=t&&(kf.test(e)||!ae(e))?"race detected during execution of test":n?.[0]??r?.text??Lt(e),a=de((wf(i)??i).replace(/\n[ \t]+/g,`
`)),l=n&&xf.exec(e.slice(n.index)),{file:c,line:p}=l?{file:l[1],line:l[2]}:r??{};return c&&c!=="testing.go"?{message:a,file:c,line:Number(p)}:{message:a}}function wf(e){let t=e.includes("Error Trace:")?/\sError:[ \t]/.exec(e):null;return t?e.slice(t.index+t[0].length).split(/\n[ \t]*(?:Test|Messages):/,1)[0]:void 0}function Lt(e){return e.replace(yf,"").trim()}function Gs(e,t,n){return/[\\/]/.test(e)?n.place(e):n.byTail(`${t}/${e}`,1)??e}function ee(e){return e.split("/",1)[0]??e}function we(e){return e.includes("/")?[...e.matchAll(/\//g)].map(({index:t})=>e.slice(0,t)):[]}function Me({name:e,containers:t}){return t??we(e)}function Is({attempts:e}){return e.some(({status:t,echo:n})=>t==="failed"&&!n)}function jt(e,t){let n=[{status:"skipped",seconds:0,message:""}];return{id:t?`${t}::${e}`:e,suite:t??"",classname:t??"",name:e,group:t,attempts:n}}function oe({name:e}){return e.startsWith("Benchmark")}var it="WARNING: DATA RACE",no={pass:"passed",fail:"failed",skip:"skipped"},vf=/^(start|run|pause|cont|pass|fail|skip|output)$/,Ia=1024*1024,Rf=16*1024,Da=/^FAIL\t(\S+) \[(?:build|setup) failed\]/,Ma=/^Running Suite: |^\[\d+\] .{0,300} - \d+\/\d+ specs/,Gt=class{constructor(t,n){this.keepPassed=t;this.printer=n}keepPassed;printer;packages=[];#e=new Map;#t=new Map;read(t,n){let s=Of(t);if(s)return this.add(s,n)??(this.printer?void 0:t);let r=Da.exec(t)?.[1];return r&&this.packages.push({path:r,tests:[],
output:t,status:"failed",buildError:""}),t}add(t,n){let s=this.#e.get(t.Package??""),r=this.#s(t);return n&&r?Tf(t,r,s?.run.tests.at(-2),n):n&&s?.run.status&&Ef(s.run,n),this.printer?.print(t,r)}#s(t){if(t.ImportPath!==void 0){this.#t.set(t.ImportPath,Ds(this.#t.get(t.ImportPath)??"",t.Output));return}let n=t.Package??"",s=this.#e.get(n);(!s||t.Action==="start")&&(s={run:{path:n,tests:[],output:""},tests:new Map},this.#e.set(n,s),this.packages.push(s.run));let{run:r,tests:o}=s;t.Output?.trimEnd().
endsWith(it)&&(r.raced=!0);let i=o.get(t.Test??"");if(!t.Test||i&&Cf(t,i,n)){this.#r(t,r);return}if(!i||t.Action==="run"){let a=we(t.Test).filter(l=>o.get(l)?.paused===!1&&!o.get(l)?.status);i={name:t.Test,parents:a,seconds:0,output:"",paused:!1,startedAt:to(t)},o.set(i.name,i),r.tests.push(i)}return this.#n(t,i),i}#n(t,n){let{Action:s,Output:r=""}=t;n.output=Ds(n.output,r),s==="pause"&&(n.paused=!0),s==="cont"&&Object.assign(n,{paused:!1,startedAt:to(t)}),Ma.test(r)&&(n.ranSuite=!0);let[,o,i]=/^( +)--- [A-Z]+: (\S+) /.
exec(r)??[];o&&i===n.name&&(n.parents=n.parents.slice(0,o.length/4));let a=no[s];a&&Object.assign(n,{status:a,seconds:t.Elapsed??0}),a==="passed"&&!this.keepPassed&&(n.output="")}#r(t,n){let{Action:s,Output:r="",FailedBuild:o}=t,i=no[s];i&&(Object.assign(n,{status:i,endedAt:to(t)}),o&&(n.buildError=this.#t.get(o)??""),this.#e.delete(n.path)),n.output=Ds(n.output,r),Da.test(r)&&(n.buildError=""),n.afterTests!==void 0?n.afterTests=Ds(n.afterTests,r):/^(PASS|FAIL)\r?\n$/.test(r)&&(n.afterTests="")}};
function Tf(e,t,n,s){let{Action:r,Package:o="",Output:i=""}=e,{name:a,status:l,seconds:c,startedAt:p,parents:d}=t,[u,f]=[`${o} ${a}`,d.at(-1)];if(r==="run"&&(s({event:"test",key:u,test:{suite:o,classname:o,name:a,group:o,containers:d}}),f&&s({event:"began",key:`${o} ${f}`,holds:"reported"}),f&&n?.parents.at(-1)===f&&s({event:"paused",key:`${o} ${n.name}`})),(r==="run"||r==="cont")&&s({event:"began",key:u,at:p}),(Ma.test(i)||r==="run"&&oe(t))&&s({event:"began",key:u,holds:"unreported"}),r==="paus\
e"&&s({event:"paused",key:u}),l&&no[r]){let m=l==="failed"?_t(V(t.output,Rf),void 0).message:void 0;s({event:"ended",key:u,status:l,seconds:c,message:m})}}function Ef({path:e,tests:t,output:n},s){if(![n,...t.map(r=>r.output)].some(r=>/^signal: (interrupt|terminated)/m.test(r)))for(let{name:r,status:o}of t)o||s({event:"ended",key:`${e} ${r}`,status:"skipped",deliberate:!1})}function Cf({Action:e},{output:t,status:n},s){if(e!=="pass"&&e!=="fail")return!1;let r=t.startsWith("=== RUN")&&!t.includes(
`--- ${e.toUpperCase()}: `);return n===void 0&&(r||e==="pass"&&Pf(t).startsWith(`ok  	${s}	`))}function Of(e){if(e.startsWith("{"))try{let t=JSON.parse(e),n=typeof(t.Package??t.ImportPath)=="string"||vf.test(t.Action??"");return typeof t.Action=="string"&&n?{...t,Action:t.Action}:void 0}catch{return}}function to({Time:e=""}){return Date.parse(e)+ +`0.${/\.\d{3}(\d+)/.exec(e)?.[1]??0}`||void 0}function Pf(e){return e.slice(e.lastIndexOf(`
`,e.length-2)+1)}function Ds(e,t=""){return e.length>2*Ia?V(e,Ia)+t:e+t}var It={code:"stopped",cause:"the run was stopped"},he=/^(panic|fatal error): /m,Ba=/^panic: test timed out.*\n(?:\trunning tests:\n((?:\t\t.*\n)+))?/m,Ff=/in goroutine after (\S+) has completed|^created by \S*?\.(Test\w*)/m,Af=/^SIGQUIT: quit$/m,Ja=/^panic: .*\[recovered/m;function Ha(e,t=[]){if(e.buildError!==void 0)return{...e,tests:[],victims:new Set};let n=e.tests.every(m=>m.status||oe(m));if(e.afterTests!==void 0||(e.status==="passed"||e.status==="skipped")&&n)return Wa({...e,tests:e.tests.
filter(m=>m.status||oe(m)),victims:new Set});let s=e.tests.map(m=>$f(m,e,t)),r=s.filter(m=>m.hang),o=s.findLast(m=>m.status!=="passed"&&he.test(m.output)),i=o?.output??e.output,a=r.length===0&&he.test(i)?i.slice(i.search(he)):"",l=r.length===0&&e.status?Nf(s,o,a):[];o&&l.length>0&&(o.output=i.slice(0,-a.length));for(let m of l)m.output+=a||`The test process exited during this test.
`;let c=[...r,...l,...s.filter(m=>m.status==="failed")],p=new Set;for(let m of s.filter(({status:h})=>!h))c.some(h=>h===m||h.parents.includes(m.name))?(m.status="failed",m.seconds=e.endedAt&&m.startedAt?(e.endedAt-m.startedAt)/1e3:0):(Object.assign(m,{status:"skipped",output:""}),p.add(m));let d=Ff.exec(a.split(/\n\ngoroutine /,2).join(`
`))?.slice(1).find(Boolean),u=e.tests.some(m=>m.status&&m.name===d)&&!Ja.test(a),f=r.length>0?yt:e.status?so(a):It;return Wa({...e,tests:s,victims:p,lateCrash:u,cut:f})}function $f(e,{path:t,suite:n=t},s){let r=s.filter(i=>i.test.group===n);if(r.length===0)return{...e};let o=e.status?void 0:r.find(i=>i.test.name===e.name);return{...e,hang:o,output:e.output.split(Af,1)[0]??""}}function Nf(e,t,n){if(t&&Ja.test(n)){let r=e.filter(i=>i.status==="failed"&&i.parents.includes(t.name));return[!/^created by testing\.\(\*T\)\.Run in goroutine 1$/m.
test(n)&&Ua(r).at(-1)||t]}let s=Ba.exec(n)?.[1]?.match(/(?<=^\t\t)\S+/gm);return Ua(e.filter(r=>!r.status&&(s?s.includes(r.name):!r.paused)))}function Ua(e){let t=new Set(e.flatMap(n=>n.parents));return e.filter(n=>!t.has(n.name))}function so(e){return Ba.test(e)?{code:"time-out",cause:"go test ran out of time"}:{code:"crash",cause:he.test(e)?"a panic ended the test process":"the test process exited early"}}function Wa(e){let t=e.tests.filter(o=>o.status==="failed"),n=e.raced&&!t.some(({output:o})=>ae(
o));if(e.status!=="failed"||t.length>0&&!n&&!he.test(e.afterTests??""))return e;if(e.tests.length===0&&he.test(e.output)&&/\.init(\.\w{1,50}){0,9}\(\)$/m.test(e.output))return{...e,buildError:e.output};let s=n&&!e.output.includes(it)?`${it}
${e.output}`:e.output,r={name:"TestMain",parents:[],status:"failed",seconds:0,output:s,paused:!1};return{...e,tests:[...e.tests,r]}}var ro={code:"fail-fast",cause:"-failfast stopped the run"};function Va(e){let t=e.filter(b).flatMap(s=>s.attempts.flatMap(r=>[r.message,r.detail])).join(`
`);return he.test(t)&&/^goroutine \d/m.test(t)||/^No test result found$/m.test(t)?so(t):void 0}function Ka({group:e,cases:t,cut:n,byName:s,benchmarks:r,rerun:o,stepwise:i}){let a=t.filter(o?M:b),l=a.filter(h=>h.hook);if(l.length>0&&l.length===a.length)return!n&&t.some(S=>!S.hook)?[]:[{group:e,code:"set-up",cause:"TestMain failed first",waitsFor:l}];let c=[],p=t.filter(h=>!q(h));n&&p.length>0&&c.push({group:e,...n,tests:p}),n&&!s&&c.push({group:e,...n});let d=new Set(a.flatMap(Me)),u=a.filter(h=>!h.
hook&&!d.has(h.name)),f=_f(t);for(let h of u){let S={group:e,code:"unseen",waitsFor:[h],suspected:!0},g=h.name.includes("/");g&&n?c.push({group:e,...n,waitsFor:[h]}):h.retryScope?c.push({...S,cause:"TestMain makes its own check only when every test has passed"}):g&&(o||i||f(h))&&c.push({...S,cause:`${ee(h.name)} may have ended when its subtest failed`})}let m=u.filter(h=>!oe(h));return r&&m.length>0&&c.push({group:e,code:"after-tests",cause:"go test starts no benchmark once a test has failed",waitsFor:m}),
c}function _f(e){let t=new Map(e.map(s=>[Me(s).at(-1),s.name])),n=new Set(e.filter(Is).map(s=>s.name));return s=>{let r=[...Me(s),s.name];return Me(s).some((o,i)=>n.has(o)||t.get(o)===r[i+1])}}function za(e,t,n){let s={code:"fail-fast",cause:"-failfast may have stopped the run",suspected:!0},r=new Set(t.flatMap(i=>i.waitsFor??[])),o=e.filter(i=>b(i)&&i.name.includes("/")&&!i.attempts.at(-1)?.echo&&!r.has(i)).map(i=>({...s,group:i.group,waitsFor:[i]}));return n?o:[...o,s]}function Ya({tests:e,groups:t},n,s){
let r=new Set(n.filter(L).map(({group:a,name:l})=>`${a} ${l}`)),o=new Set(n.filter(b).map(a=>a.group)),i=e.filter(a=>a.name.includes("/")&&M(a)&&!r.has(`${a.group} ${ee(a.name)}`)).filter(({group:a=""})=>o.has(a)||!s.has(a));return[...(t==="all"?[]:t).filter(a=>!s.has(a)).map(a=>({...It,group:a})),...i.map(a=>({...It,group:a.group,waitsFor:[a]}))]}import{basename as qa,join as Lf}from"node:path";var jf=/^[ \t]*(\S+\.go:\d+): (.*)/gm,Gf=/\b(?:(\w+)\.)?(\w+)\((?=([^()]{0,200}))/g,Xa=/^([Ll]ogf?|(Debug|Info|Warn|Print)(f|w|ln|S|Context)?)$/,If=/(?<!\bfmt\.)\bErrorf?\((?!\))|\b(Fatal|Fail(?!ed)|Expect|Eventually|Consistently|Assert|Require|NoErr|Equal)\w*\(|\b(assert|require)\./,Df=/\b(t|tb|b|T) ?(,|$)/,Mf=/^(\S+: )?"msg"=".{0,500}" "error"=/,Ms=class{constructor(t,n){this.home=t;this.listFolders=n}home;listFolders;#e=new Map;#t;async onlyLogs(t){if(he.test(t)||ae(t)||/^\[…\]$|Error Trace:/m.
test(t))return!1;let n=[...t.matchAll(jf)].filter(([,,s=""])=>!Mf.test(s));for(let s of C(n.map(([,r=""])=>qa(r))))if(!await this.#s(s))return!1;return!0}async#s(t){let[n="",s]=t.split(":");this.#t??=this.home?await this.listFolders():[];let r=!1;for(let o of C([this.home,...n.endsWith("_test.go")?[]:this.#t]).filter(Boolean)){let i=await Ge(Lf(o,n)),a=await this.#n(i.split(`
`)[Number(s)-1]??"",o,new Set);if(a==="may-fail"&&(o===this.home||i.includes('"testing"')))return!1;r||=a==="logs"}return r}async#n(t,n,s){if(If.test(t))return"may-fail";let r=!1;for(let[,o,i="",a=""]of t.matchAll(Gf)){let l=Df.test(a),c=l?this.#t?.findLast(u=>qa(u)===o):void 0,p=Xa.test(i)&&!c?[this.home]:C([c??n,this.home]),d=Xa.test(i);r||=d;for(let u of p)for(let f of await this.#r(i,u)){d=!0;let m=s.has(f)?void 0:await this.#n(f,u,s.add(f));if(m==="may-fail")return m;r||=m==="logs"}if(l&&!d)
return"may-fail"}return r?"logs":void 0}async#r(t,n){let s=this.#e.get(n)??[...(await ge(n,".go")).values()].flatMap(r=>r.split(/^func (?:\([^)\n]{0,200}\) ?)?/m).slice(1));return this.#e.set(n,s),s.filter(r=>r.startsWith(`${t}(`)||r.startsWith(`${t}[`)).map(r=>r.slice(r.indexOf("{")).split(/^\}/m,1)[0]??"")}};import{join as Uf,resolve as Wf}from"node:path";var Bf=16*1024,Jf=1500;function Qa(e,t){let{cwd:n,root:s,retried:r}=t,o=new gt(n,s),i=new Map(e.toReversed().map(l=>[l.path,l])),a=e.flatMap((l,c)=>{if(l.buildError!==void 0)return[Hf(l.path,l.buildError)];let p=r&&i.get(l.path)!==l;return Vf(l,t,o,`${r?0:c} ${l.path}`,p&&i.get(l.path))});return Xe(a,{runner:"go",cwd:n,root:s,outputFile:Uf(t.dir,"output"),describe:l=>l})}function Hf(e,t){let n=mt(I(t).trim(),Jf)||void 0;return{event:"problem",kind:"build-error",code:"not-built",subject:e,quote:n}}
function Vf(e,{count:t=1,cpus:n=1,quiet:s,benchmarks:r,root:o},i,a,l){let{path:c,suite:p=c}=e,d=Us(e),u=l?Us(l):void 0,f=new Set((l?l.tests:[]).filter(h=>u?.has(h.name)&&!s.has(h)).map(h=>h.name)),m=e.tests.filter(h=>h.status?h.status!=="passed"||!f.has(h.name):r.has(`${c} ${h.name}`));return[...T(m,h=>h.name)].flatMap(([h,S])=>{let g=Math.ceil(S.length/(t*n)),y=k=>`${Math.floor(k/(t*g))} ${k%g}`;return S.map((k,x)=>({copy:k,key:`${a} ${h} ${y(x)}`})).sort((k,x)=>+(k.copy.status==="failed")-+(x.
copy.status==="failed")).flatMap(({copy:k,key:x})=>{let{file:R,line:v,...F}=Kf(k,e,d.has(h)&&s.has(k)),P=R&&Gs(R,c,i),E={suite:p,classname:c,name:h,group:c,...k.parents.length>0&&{containers:k.parents},...h==="TestMain"&&{hook:!0},...P&&{file:Wf(o,P),line:v},...k.status==="failed"&&d.has(ee(h))&&{cause:`${c}::${ee(h)}`},...k.ranSuite&&{selector:{suite:k.status!=="failed"||s.has(k)?"quiet":"complaining"}}};return[{event:"test",key:x,test:E},{...F,event:"ended",key:x}]})})}function Us({tests:e}){return new Set(
e.flatMap(t=>t.status==="failed"?t.parents:[]))}function Kf(e,t,n){let{status:s="passed",seconds:r,startedAt:o,output:i}=e,a={status:s,seconds:r,startedAt:o};if(t.victims.has(e))return{...a,deliberate:!1,message:`It did not finish, because ${t.cut?.cause}.`};if(s==="passed")return{...a,output:oe(e)?void 0:i};let l=V(I(i),Bf),c=s==="failed"&&ae(i)||void 0;if(e.hang){let{attempt:f,at:m}=e.hang;return{...f,...m,output:i,race:c,detail:[f.detail,Lt(l)].filter(Boolean).join(`

`)}}let{message:p,file:d,line:u}=_t(l,c);return s==="skipped"?{...a,message:Lt(l)?p:"Skipped"}:{...a,output:i,detail:l,race:c,file:d,line:u,message:p||"Failed",...n&&js}}function el({tests:e,groups:t,except:n,known:s}){let r=({group:c=""})=>c,[o,i,a]=[T(e,r),T(n,r),T(s,r)],l=new Set(t==="all"?a.keys():t);return C([...o.keys(),...l]).map(c=>[c,{tests:o.get(c)??[],groups:l.has(c)?[c]:[],except:i.get(c)??[],known:a.get(c)??[]}])}function Hs({tests:e,groups:t,except:n,known:s},r){let o=t.length===0?C(e.map(y=>ee(y.name))):void 0,[i,a]=[Za(e),Za(n)],l=({group:y=""})=>t==="all"||t.includes(y),c=y=>l(y)||i(y),p=new Set(n.map(Ws)),d=[...e.filter(y=>!p.has(Ws(y))),...s.filter(
y=>c(y)&&!a(y))],u=new Set([...d.map(({name:y})=>y),...[...d,...e].flatMap(({name:y})=>we(y))]),f=T(s,y=>y.name),m=y=>(r?.get(y)??0)>(f.get(y)?.length??0),h=[...n,...s.filter(y=>!c(y)&&q(y))],S=o&&new Set(o),g=new Set([...n.filter(bn),...h.filter(y=>!m(ee(y.name)))].filter(({name:y,hook:k})=>!k&&!u.has(y)&&(S?.has(ee(y))??!0)).map(y=>y.name));return{run:o,skip:[...g].filter(y=>!we(y).some(k=>g.has(k)))}}function bn(e){return Is(e)&&!me(e)}var Ws=({group:e,name:t})=>`${e} ${t}`;function Za(e){let t=new Set(
e.map(Ws));return n=>[...Me(n),n.name].some(s=>t.has(Ws({group:n.group,name:s})))}function tl(e){let[t=[]]=J(e.skip,Bs);return e.run?J(e.run,Bs).map(n=>({run:n,skip:t})):[{skip:t}]}function nl({run:e,skip:t},n){let s=e?e.flatMap(i=>zf(i,n.run??"")).join("|"):n.run,o=[...[...T(t,i=>we(i).at(-1))].map(([i,a])=>{let l=a.map(c=>ke(c.slice(c.lastIndexOf("/")+1)));return`${i===void 0?"":`${Bs(i)}/`}^${l.length>1?`(${l.join("|")})`:l[0]}$`}),...n.skip?[n.skip]:[]].join("|");return[...s?[`run=${s}`]:[],
...o?[`skip=${o}`]:[]]}function Bs(e){return e.split("/").map(t=>`^${ke(t)}$`).join("/")}function zf(e,t){let n=Js(t,"|").map(s=>Js(s,"/")).filter(([s=""])=>xt(s,e)).map(([,...s])=>s);return(n.length>0?n:[[]]).map(s=>[Bs(e),...s].join("/"))}function sl({run:e="",skip:t},n){let s=o=>Js(o,"|").map(i=>Js(i,"/"));return!(!!t&&s(t).some(([o="",i])=>i===void 0&&xt(o,n)))&&s(e).some(([o=""])=>xt(o,n))}function Js(e,t){let n=[""],s=0;for(let[r]of e.matchAll(/\\.|\[(?:\\.|[^\]\\]){0,200}\]|./gs))s+=+(r===
"(")-+(r===")"),r===t&&s===0?n.push(""):n[n.length-1]+=r;return n}var oo=/#\d\d+$/,Yf={kind:"incomplete-run",code:"report-replaced",subject:"gotestsum"};function wn(e,t){let n=new Gt(e.choice?.run!==void 0,t);return{...e,stream:n,translate:(s,r)=>n.read(s,r)}}function Vs(e,t){let n=new Gt(e.choice?.run!==void 0),s={path:t,read:n.read.bind(n)};return{...e,env:{...e.env,GOTESTSUM_JSONFILE:t},saved:n,follow:s}}async function rl(e,t){let{launch:n,request:s,reports:r}=e,{cwd:o,root:i,scriptLines:a}=t.context,l="known"in s?s.known:[],c=!!n?.saved?.packages.length,p=a===
void 0||!n?void 0:Xf(e,c),d=c&&(p??0)>1,u=a===void 0?await ao([],e,t):void 0,f=qf(e,d,l.find(O=>O.suite===Ze)?.group??u?.[0]?.path),m=C([...f.flatMap(O=>O.tests.some(G=>G.status==="failed")?O.path:[]),...(f.length>0?[]:r).flatMap(({cases:O})=>O.filter(b).flatMap(G=>G.group??[]))]),h=f.some(O=>!O.status),S=u??(m.length>0||h?await ao(m,e,t):[]),g=new Map(S?.filter(({path:O})=>m.includes(O)).map(O=>[O.path,O])),y=new Set(l.filter(oe).map(({group:O,name:G})=>`${O} ${G}`)),k=await Qf(f,g,t),x={cwd:o,
root:i,retried:c,quiet:k,benchmarks:y},R=n&&f.length>0?[await Qa(f,{...n,...x})]:[],v=n?.choice?.run!==void 0,F=T(f,O=>O.path),P=[],E=[];for(let[O,G]of T(tm(r,R,f,l),Se=>Se.group??"")){let Se=F.get(O)??[],W=Se.at(c?0:-1),Gn=g.get(O)?.dir,nn=Gn?[...(await ge(Gn)).values()].join(`
`):"",sn=Yi(nn),In=nm(G,{stepwise:sn,wholePackage:qn(nn)||!!W?.lateCrash}),Cr=n?.failFast&&G.some(c?M:b),rn=(W?W.cut:Va(G))??(Cr?ro:void 0),Rp=c&&Se.length>1;for(let Tp of In)P.push(Tp);E.push(...Ka({group:O,cases:In,cut:rn,byName:v,rerun:Rp,stepwise:sn,benchmarks:!!n?.benchmarks}))}if(h||m.length>0&&n?.failFast){let O=h?It:ro,G=new Set(f.filter(W=>W.status||W.tests.length>0).map(W=>W.path)),Se=n?.packages??S?.map(({path:W})=>W);E.push(...Se?.filter(W=>!G.has(W)).map(W=>({...O,group:W}))??[O])}m.
length>0&&n?.failFast===void 0&&E.push(...za(P,E,v)),E.push(...await sm(e,P,f,t));let w=[...R,...r].flatMap(O=>Zf(O,R.length>0));return{own:R,cases:P,gaps:E,problems:d&&P.some(b)?[...w,Yf]:w,seed:em(f.find(O=>O.status==="failed")??f[0]),version:u?.[0]?.version,starts:p,retriedAlone:c?f.length>F.size:r.some(({producer:O})=>O==="gotestsum")}}var io=({producer:e})=>e==="go"||e==="gotestsum";async function ao(e,{exit:t},{test:n,command:s,context:r}){return r.scriptLines===void 0?je(n,s,r):t&&je({...n,
packages:e},{...s},r)}function qf({launch:e,exit:t,hangs:n},s,r=Ze){let o=e?.saved?.packages.length?e.saved:e?.stream;if(s&&e?.follow){o=new Gt(!1);for(let{text:i}of di(e.follow.path))o.read(i)}return(o?.packages??[]).map(i=>(e?.compiled&&t?.kind==="exited"&&(i.status??="failed"),Ha(i.path===Ze?{...i,path:r,suite:Ze}:i,n)))}function Xf({launch:e,console:t},n){if(n)return t.match(/^DONE \d+ tests?\b/gm)?.length??0;let s=e?.stream?.packages.map(o=>o.path)??[],r=s.length>0?s:t.match(/(?<=^(?:ok {2}|FAIL)\t)\S+/gm)??
[];return Math.max(0,...[...T(r,o=>o).values()].map(o=>o.length))}async function Qf(e,t,{test:n,command:s,context:r}){let o=new Set;for(let i of e){let[a,l=""]=[Us(i),t.get(i.path)?.dir],c=new Ms(l,()=>Ki(n,l,s,r));for(let p of i.tests)p.status==="failed"&&(p.ranSuite||a.has(p.name))&&await c.onlyLogs(p.output)&&o.add(p)}return o}function Zf(e,t){return t&&!e.fromEvents&&io(e)?e.problems.filter(({kind:s})=>s!=="unreadable-report"):e.problems}function em(e){return/^-test\.shuffle (\d+)$/m.exec(e?.
output??"")?.[1]}function tm(e,t,n,s){let r=({hook:i,classname:a,suite:l,group:c})=>!i&&(a!==c||l!==c&&l!==Ze);if(!t[0]?.cases.length||s.some(r)&&e.some(io))return $e([],e);let o=i=>n.some(({path:a,suite:l=a,status:c})=>(i.group==="."||l.endsWith(i.group??""))&&(c!=="passed"||!b(i)||oe(i)));return $e(t,e.map(i=>io(i)?{cases:i.cases.filter(a=>!o(a))}:i))}function nm(e,{stepwise:t,wholePackage:n}){let s=new Set(e.filter(({name:r})=>oo.test(r)).map(({name:r})=>r.replace(oo,"")));return e.map(r=>{let[
o,...i]=[...Me(r),r.name].map(l=>l.replace(oo,"")),a=t&&i.length>0?o:i.find(l=>s.has(l));return{...r,...a&&{sequence:a},...n&&M(r)&&{retryScope:"group"}}})}async function sm(e,t,n,s){let{launch:r,request:o,reports:i}=e;if(o.kind!=="select"||!r?.choice)return[];let{run:a,skip:l}=r.choice,c=(g="")=>r.packages?.includes(g)??!0,p=o.tests.filter(({group:g,name:y})=>c(g)&&(a?.includes(ee(y))??!0)),d=o.groups==="all"?[]:o.groups.filter(c),u=n.map(({path:g})=>g),f=i.flatMap(g=>g.suites.map(({name:y})=>y)),
m=Ya({tests:p,groups:d},t,new Set([...u,...f,...t.flatMap(({group:g})=>g??[])])),h=o.except.filter(g=>bn(g)&&l.includes(g.name)).map(g=>ee(g.name));if(a||s.context.scriptLines===void 0||h.length===0)return m;let S="behind a script, -skip cannot tell it from the failed test of that name in another package";for(let{path:g,dir:y}of await ao(u,e,s)??[]){let k=new Set(o.known.filter(R=>R.group===g).map(R=>R.name)),x=[...(await ge(y)).values()].flatMap(vt);for(let R of x.filter(v=>h.includes(v)&&!k.has(
v)))m.push({code:"stopped",cause:S,group:g,tests:[jt(R,g)]})}return m}var im=["run","skip","count","shuffle","json","failfast"],lo=[...zn,"coverprofile","gocoverdir","trace"],am=["run","skip","count","bench","json","v","failfast",...lo,...ln],lm=/(?<=^|::|[ .])(?:Test|Example|Fuzz)[\p{L}\p{N}_]*/gu;function at(e,t,n){let{compiled:s}=e,r=n.scriptLines!==void 0,o=Yn(e,t,n),i={run:Q(o,"run"),skip:Q(o,"skip")},a=Math.max(1,Number(Q(o,"count"))||1),l=Q(o,"shuffle"),c=!!Q(o,"bench"),p={compiled:s,count:a,cpus:Q(o,"cpu")?.split(",").length},d=s||r||e.packages.some(x=>x.endsWith(
".go")),u=x=>s?`-test.${x}`:`-${x}`,f=x=>x?[`shuffle=${x==="random"?"on":x}`]:[];function m({choice:x,packages:R,seed:v},F,P){let E=z({...o,items:o.items.filter(O=>!e.flags.items.includes(O))},"failfast");return[...[...[`count=${a}`,...E?["failfast=false"]:[],...P,...f(v)],...nl(x,i)].map(u),...!d&&R||e.packages,...A(N(F,...im))]}function h(x,R){let v=[...lo,...x.benchmarks?[]:["bench"],...x.inFull?[]:ln];return m(x,N(e.flags,...v),[...x.inFull&&!s&&Q(e.flags,"coverprofile")?["cover"]:[],...r&&R?
[`outputdir=${R}`]:[]])}async function S(x,R){let v=x.kind==="whole",F=(P,E,w)=>{let O=!E.run&&P.except.every(M),G=v||x.afterTests||O||P.tests.some(oe);return{choice:E,seed:x.seed,inFull:v||O,benchmarks:c&&G,...w&&{packages:[w]}}};if(v){let P=Hs(R),E=R.except.every(({name:w})=>P.skip.includes(w)||P.skip.includes(ee(w)));if(d||E)return[F(R,P)]}else if(d||R.groups==="all"||R.tests.some(({group:P})=>P===void 0)){let P=!s&&R.groups.length>0;return[F(R,Hs(R,P?await Wr(n.cwd):void 0))]}return pm(el(R).
map(([P,E])=>F(E,Hs(E),P)))}async function g(x,R){if(x.kind==="list")return[];if(x.kind==="first"){let E=r?void 0:z(o,"failfast"),w=x.seed??(l==="on"&&!d?String(Date.now()):void 0);return[{...p,benchmarks:c,failFast:E,dir:R,seed:w,args:f(w).map(u)}]}let v=x.kind==="whole"?{...x,tests:[],groups:"all"}:x,F=(await S(x,v)).flatMap(E=>tl(E.choice).map(w=>({...E,choice:w}))),P=x.kind==="whole"&&F.length===1;return Promise.all(F.map(async(E,w)=>{let O=om(R,`${w+1}`);await rm(O);let G=P?m(E,e.flags,[]):
h(E,O);return{...p,...E,writesFiles:P,failFast:r?void 0:!1,dir:O,args:G}}))}let y=ol(n.cwd,cm(e),Q(o,"outputdir")??"."),k=B(o,...lo.filter(x=>x.endsWith("profile")),"trace");return{plan:g,async read(x){return x.launch&&await x.collect(k.map(R=>ol(y,R))),rl(x,{test:e,command:t,context:n})},conditions:[...e.head,...A(N(e.flags,...am))],finishesWhileRetrying:!0,reproduce(x,{seed:R}){let v={run:x.hook?void 0:[ee(x.name)],skip:[]},F=x.group?[x.group]:void 0;return[...e.head,...h({choice:v,packages:F,
seed:R,benchmarks:oe(x),inFull:!1})]},order:{seed:l==="on"?"random":/^\d+$/.test(l??"")?l:void 0,seedFlag:u("shuffle=N"),parallel:!1,subtests:!0,byName:x=>C(x.flatMap(R=>R.match(lm)??[])).filter(R=>!n.caught||sl(i,R)).map(R=>jt(R)),declared:async()=>[...(await Wr(n.cwd)).keys()]}}}function lt(e,t){return{...e,plan:async(n,s)=>(await e.plan(n,s)).map(r=>t(r))}}function cm({head:e,compiled:t}){return!t&&e.length>2&&e.at(-2)?.replace(/^-C=/,"")||"."}function pm(e){return[...T(e,({packages:t,...n})=>JSON.
stringify(n)).values()].flatMap(t=>J(t,({packages:n})=>String(n))).flatMap(t=>t.slice(0,1).map(n=>({...n,packages:t.flatMap(({packages:s=[]})=>s)})))}var dm=/^=== (RUN|PAUSE|CONT|NAME) /,um=/^--- (PASS|FAIL|SKIP): (\S+) \(/,fm=/^ {4}\S+\.go:\d+: /,Dt=class{constructor(t){this.options=t}options;#e=[];#t=new Map;print(t,n){if(t.ImportPath!==void 0)return t.Output?.replace(/\n$/,"");let s=this.#t.get(t.Package);return s||(s={text:"",partial:"",held:new Map,inLog:!1,failed:!1,over:!1},this.#t.set(t.Package,s),this.#e.push(s)),t.Output!==void 0?this.#n(s,t.Output,n):t.Action==="fail"&&(s.failed=!0),!n&&/^(pass|fail|skip)$/.test(t.Action)&&(this.#s(
s)||(s.text=s.text.slice(s.text.lastIndexOf(`
`,s.text.length-2)+1)),s.over=!0,this.#t.delete(t.Package)),this.#r()}#s(t){return this.options.verbose||this.options.live||t.failed}#n(t,n,s){let{verbose:r}=this.options,{held:o}=t,i=(c,p)=>{c===void 0?t.text+=p:o.set(c,(o.get(c)??"")+p)},[,a,l]=um.exec(n)??[];if(s&&l===s.name){let c=n+(o.get(l)??""),p=s.parents.at(-1);o.delete(l),(r||a==="FAIL")&&i(p,p?c.replace(/^(?=.)/gm,"    "):c)}else if(!n.endsWith(`
`))t.partial+=n;else if(r||!dm.test(n)){let c=t.partial+n;t.partial="",t.inLog=!r&&(fm.test(c)||t.inLog&&c.startsWith("        ")),!s&&c.startsWith("FAIL	")&&(t.text+=[...o.values()].join("")),i(t.inLog&&!s?.status?s?.name:void 0,c)}}#r(){let t="";for(let[n]=this.#e;n&&(n.over||this.#s(n))&&(t+=n.text,n.text="",!!n.over);[n]=this.#e)this.#e.shift();return t===""?void 0:t.slice(0,-1)}};var mm="-test.v=test2json",gm="",hm=/^(?:=== (RUN|PAUSE|CONT|NAME) +(\S*)|--- (PASS|FAIL|SKIP): (\S+)(?: \(([\d.]+)s\))?)/;function co(e){let{program:t,args:n}=kt(e);if(t!=="test2json")return;let{rest:s}=$(n,{style:"go",takesValue:o=>o==="p",stopAtPositional:!0}),r=s.length>0?Ur(e.slice(0,e.length-s.length+1),s.slice(1)):void 0;return r&&z(r.flags,"v")?r:void 0}function ct(e,{args:t,choice:n,seed:s},...r){let o=N(e.flags,"json",...s?["shuffle"]:[]),i=n?[]:[...e.packages,...A(o)];return[...e.head,
...r,...t,...i]}async function il(e,t){let n=co(e.argv);if(n){let d=at(n,e,t);return lt(d,u=>wn({...u,args:ct(n,u)}))}let[s="",...r]=e.argv,o=Ur([s],r),i=/\.test(\.exe)?$/.test(s)||r.some(d=>/^--?test\./.test(d))||t.named==="go";if(!o||!i||!await et(e,t,/testing\.MainStart/)||!await et(e,t,/test2json/))return;let l=(await et(e,t,/path\t(\S{1,500})\.test\n/))?.[1]??St(s).replace(/\.test$/,""),c={...o,flags:N(o.flags,"v")},p=lt(at(c,e,t),d=>{let u=new Dt({verbose:z(o.flags,"v"),live:!0}),f=wn({...d,
args:ct(c,d,mm)},u);return{...f,translate:ym(f.stream,l)}});return{...p,read(d){for(let u of Sm(d))d.launch?.stream?.add({...u,Package:l});return p.read(d)}}}function ym(e,t){let n;return(s,r)=>{let o=c=>{let p=e.add({Time:new Date().toISOString(),Package:t,Test:n,...c},r);return p===void 0?[]:[p]},[i="",a]=s.split(gm,2),l=i||a===void 0?o({Action:"output",Output:`${i}
`}):[];if(a!==void 0){let[c,p,d,u,f,m]=hm.exec(a)??[];(c||/^(PASS|FAIL)$/.test(a))&&(n=d||f),p&&p!=="NAME"&&o({Action:p.toLowerCase()}),p!=="NAME"&&l.push(...o({Action:"output",Output:`${a}
`})),u&&l.push(...o({Action:u.toLowerCase(),Elapsed:Number(m??0)}))}return l.length>0?l.join(`
`):void 0}}function Sm({launch:e,exit:t,console:n}){let s=e?.stream?.packages.at(-1),r=n.includes(`${it}
`)?[{Action:"output",Output:`${it}
`}]:[],o=s?.afterTests===void 0?n:n.split(/^\W?(?:PASS|FAIL)$/m).at(-1)??"",i=o.search(he);if(i>=0&&t&&!U(t)){let a=s?.afterTests===void 0?s?.tests.findLast(l=>l.parents.length===0):void 0;r.push({Action:"output",Test:a?.status==="passed"?void 0:a?.name,Output:o.slice(i)})}return t?.kind==="exited"&&r.push({Action:U(t)?"pass":"fail",Time:new Date().toISOString()}),r}import{readdir as km,realpath as xm,stat as bm,writeFile as wm}from"node:fs/promises";import{join as Ks,resolve as vm}from"node:path";var al=["json","junit"];async function zs(e,t,n,s){let r={...s.env,...n.env};if(process.platform==="win32"||_(t.flags,"exec")||r.GOFLAGS?.includes("-exec"))return e;let o=(await je(t,n,s)??[]).filter(d=>Rt(d,2));if(o.length===0)return e;let i=Tt(A(t.flags).filter(d=>d!=="--")),a=new Map,l=(d,u,f)=>!("known"in u)||f?.writesFiles?Q(i,`ginkgo.${d}`):void 0;async function c(d,u){let f=[],m=[],h=Qn.filter(F=>_(i,`ginkgo.${F}`)&&!l(F,u,d));for(let[F,P]of o.entries()){let{selection:E,flags:w}=Tm(u,P.path),
O=`${F}-`,G=[Mn([...h.map(W=>`${W}=`),...w].map(W=>`--ginkgo.${W}`)),...al.filter(W=>!l(`${W}-report`,u,d)).map(W=>`${Mn([`--ginkgo.${W}-report=${Ks(d.dir,O)}`])}$$.${W}`)].join(" "),Se=es(i)?`"$@" ${G}`:`${G} "$@"`;m.push(`${Mn([await xm(P.dir)])}) exec "$binary" ${Se} ;;`),f.push({...P,selection:E,prefix:O})}let S=Ks(d.dir,"exec.sh"),g=["binary=$1","shift","case $(pwd -P) in",...m,"esac"];await wm(S,[...g,`exec "$binary" "$@"
`].join(`
`)),a.set(d.dir,f);let y=Le(n.argv)?o:[],k=await Xr(y,[await Qr(n,s),...n.argv],d.dir),{follow:x,env:R}=await Rs(d.dir),v=[`-exec=sh "${S}"`,...k,...d.args];return{...d,args:v,follow:x,env:{...d.env,...bs(r),...R}}}async function p(d,{request:u,launch:f,collect:m,hangs:h}){let S=f?.dir??"",[g=[],y=[]]=await Promise.all(al.map(v=>{let F=l(`${v}-report`,u,f);return F?m([vm(d.dir,F)]):Rm(S,d.prefix,`.${v}`)})),k=(v,F)=>hs(v,Ks(S,`${d.prefix}output-${F+1}`),s,h),x=(await Promise.all(g.map(k))).filter(
v=>v!==void 0);return(x.length<y.length?await Promise.all(y.map(({copy:v})=>s.readReport(v))):x).flatMap(v=>v.suites.slice(0,1).map(F=>{let P=v.cases.map(w=>({...w,group:d.path})),E=Ns({info:F,group:d.path,cases:P},u,!0);return{report:v,outcome:E,problems:_s(v.problems,[E],u)}}))}return{...e,async plan(d,u){return Promise.all((await e.plan(ll(d),u)).map(f=>c(f,d)))},async read(d){let u=a.get(d.launch?.dir??"")??[],f=await Promise.all(u.map(y=>p(y,d))),m=new Set(f.flat().map(({outcome:y})=>be(y.info))),
h=({suites:y})=>y.length>0&&y.every(k=>m.has(be(k))),S=d.reports.filter(y=>!h(y)),g=await e.read({...d,request:ll(d.request),reports:S});return u.reduce((y,k,x)=>Em(y,k,f[x]??[],d.request),g)},order:e.order&&{...e.order,byName(d){let u=e.order?.byName?.(d)??[];return u.length>0?u:o.map(({path:f})=>({...jt("TestMain",f),hook:!0}))}},reproduce(d,u){let f=e.reproduce?.(cl(d),u)??[],m=d.selector?.suiteSeed,h=[...m?[`seed=${m}`]:[],...d.hook?[]:[`focus=${as(d)}`]];return d.outer?[...f,...h.map(S=>`-g\
inkgo.${S}`)]:f}}}async function Rm(e,t,n){let s=(await km(e)).filter(o=>o.startsWith(t)&&o.endsWith(n));return(await Promise.all(s.map(o=>Ks(e,o)).map(async o=>({path:o,...await bm(o)})))).sort((o,i)=>o.mtimeMs-i.mtimeMs).map(({path:o})=>({path:o,copy:o}))}function cl(e){let{outer:t,group:n,selector:s}=e;return t?{...t,group:n,selector:s,attempts:[{status:"skipped",seconds:0,message:""}]}:e}function ll(e){if(!("known"in e))return e;let t=o=>{let i=new Map(o.flatMap(a=>a.outer?cl(a):[]).map(a=>[
j(a),a]));return[...o.filter(a=>!a.outer&&!i.has(j(a))),...i.values()]},n=t(e.known),s=o=>o.selector?.suite!==void 0,r=e.except.filter(o=>!o.outer&&(!s(o)||bn(o)));return{...e,known:n,except:r,...e.kind==="select"&&{tests:t(e.tests)}}}function Tm(e,t){if(!("known"in e))return{flags:[]};let n=f=>f.filter(m=>m.outer&&m.group===t),[s,r]=[n(e.known),n(e.except)],o=f=>Cs(f,s,{pattern:un,flagsEach:xs}),i=o(kn(e.kind==="whole"?r:Sn(r),s)),a=f=>f.id===s[0]?.outer?.id,l=e.kind==="select"&&s.length>0&&!e.
tests.some(a)?o(hn({...pl(e,t),tests:n(e.tests),known:s},!!yn(s))):i,[{selection:c,flags:p=[]}={}]=l.length>1?i:l,d=s.find(f=>f.selector?.suiteSeed)?.selector?.suiteSeed,u=s.some(f=>f.selector?.nonEmpty)?["fail-on-empty=false"]:[];return{selection:c,flags:["fail-fast=false",...u,...d?[`seed=${d}`]:[],...p]}}function pl(e,t){return{...e,groups:e.groups==="all"||e.groups.includes(t)?[t]:[]}}function Em(e,{path:t,selection:n},s,r){let o=e.cases.find(w=>w.group===t&&w.selector?.suite),i=s.at(-1);if(!o||
!i)return e;let{id:a,suite:l,classname:c,name:p,attempts:d,retryScope:u}=o,f=i.outcome.info.properties.RandomSeed,m=w=>({...w,outer:{id:a,suite:l,classname:c,name:p},selector:{...w.selector,suiteSeed:f},...u&&{retryScope:u}}),h=Cm(s.map(({outcome:w})=>w.cases)).map(m),S=w=>w!==void 0&&(w.outcome.cases.some(b)||w.problems.length>0),g=d.every(({status:w,race:O},G)=>w!=="failed"||o.selector?.suite==="quiet"&&!O&&S(s[G])),y="known"in r?r.known:[],k=[...y,...r.kind==="select"?r.tests:[]],x=!g||d.length!==
s.length||k.some(w=>!w.outer&&w.name===p&&(w.group??t)===t),R=w=>w.status==="failed"?{...w,echo:!0,message:"A spec failed."}:w,v=g&&d.length===s.length?{...o,attempts:d.map(R)}:o,F=w=>g&&w.waitsFor?.includes(o)?{...w,waitsFor:[...w.waitsFor.filter(O=>O!==o),...h.filter(b)]}:w,P=y.filter(w=>w.outer),E={...i.outcome,cases:i.outcome.cases.map(m)};return{...e,own:[...e.own??[],...s.map(({report:w})=>w)],cases:[...e.cases.filter(w=>w!==o),...x?[v]:[],...h],problems:[...e.problems,...C(s.flatMap(({problems:w})=>w))],
gaps:[...e.gaps.map(F),...$s(E,n,P),...r.kind==="select"?Ls({...pl(r,t),known:P},[E],!1):[]]}}function Cm([e=[],...t]){return t.reduce((n,s)=>{let r=T(s,j);return[...n.map(i=>{let a=r.get(j(i))?.shift(),l=i.attempts.filter(({status:c})=>c!=="skipped");return a?{...i,attempts:[...l,...a.attempts]}:i}),...[...r.values()].flat()]},[...e])}import{join as $m}from"node:path";var Om=/^((Test|Benchmark|Example|Fuzz)\S*|\[(build|setup) failed\])$/,Pm=/^FAIL\s.*\[(build|setup) failed\]/m,dl=/^(Failed|Skipped|No test result found|Runtime error|)$/,ul={runners:["go"],wrote:({name:e,attributes:t,properties:n,cases:s})=>"go.version"in n||"id"in t&&s.length>0&&s.every(r=>r.attributes.classname===e&&Om.test(r.attributes.name??"")),read:(e,t)=>po(e,t,!1)};function po(e,t,n){let s=t.drafts(e).filter(a=>{a.group=a.classname.length>e.name.length?a.classname:e.name;let l=K(a),c=a.
name==="TestMain"||a.name==="Failure"&&l!==void 0;if(l&&(l.message==="Build error"||/\[(build|setup) failed\]$/.test(a.name)||c&&Pm.test(H(a))))return t.notLoaded(a.group,a),!1;c&&(a.hook=!0),se(a);for(let p of a.attempts)p.status!=="passed"&&Fm(p,a,t);return!0}),r,{runner:o}=t,i=$t(s,a=>{let l=ot(a);if(o==="go")return l.sort((d,u)=>+(d.status==="failed")-+(u.status==="failed"));if(o==="gotestsum"||!a.some(b))return l;let c=a[0]?.name??"";r??=new Set(s.flatMap(d=>we(d.name)));let p=a.filter(d=>Y(
d)==="passed").length;return p===0||n&&(p===1||c.includes("/")||r.has(c))?l:void 0});return Am(i),Nt(i,t,"If these are repeats from `-count`, set `runner: go`."),i}function Fm(e,t,n){let s=e.message.startsWith("=== RUN"),r=e.detail??(s?e.message:""),{message:o,file:i,line:a}=_t(r,e.race);(s||dl.test(e.message))&&(e.message=o||(s?"":e.message)),e.status==="failed"&&i&&Object.assign(t,{file:Gs(i,t.group,n.sources),line:a})}function Am(e){let t=e.filter(K);if(t.length===0)return;let n=new Set(e.map(
o=>o.name)),s=new Set(t.map(o=>o.name));for(let o of e){let i=K(o)?s:n,a=we(o.name).filter((l,c)=>c===0||i.has(l)||!n.has(l));a.length>0&&(o.containers=a)}let r=new Set(t.flatMap(o=>o.containers??[]));for(let o of t)if(r.has(ee(o.name))&&(o.cause=`${o.group}::${ee(o.name)}`),!!r.has(o.name))for(let i of o.attempts){let a=dl.test(i.message)&&Lt(i.detail??"")==="";i.status==="failed"&&a&&!i.race&&Object.assign(i,js)}}var vn={name:"go",isolatesGroups:!0,oldest:"1.20",language:"go",dialects:[ul],catching:{programs:{go:["test *","-C* test *","tool test2json *"]}},bareCommand:()=>["go","test"],async parse(e,t){let n=Le(e.argv);if(!n)return il(e,t);let s=t.scriptLines!==void 0,r=Yn(n,e,t),o={verbose:z(r,"v"),live:n.packages.length===0&&!s||_(r,"bench")},i=Nm(t),a=i==="gotestsum-flags"&&await t.probe({argv:["go","env","GOFLAGS"],env:{}}),l=at(n,e,t);return lt(s?l:await zs(l,n,e,t),c=>{let p=s?Vs(c,$m(c.dir,"events\
.json")):c;if(a){let u=[a.stdout.trim(),...p.args].join(" ").trim();return{...p,args:n.head,env:{...p.env,GOFLAGS:u}}}if(i)return{...p,args:ct(n,p,...i==="converter"?["-v"]:[])};let d=z(r,"json")?void 0:new Dt(o);return wn({...p,args:ct(n,p,"-json")},d)})}};function Nm({scriptLines:e,hasReports:t}){return e===void 0?void 0:e.split(`
`).map(s=>s.split("gotestsum")[1]?.split(" -- ")[0]??"").some(s=>/\$\{?@/.test(s))?"gotestsum-flags":e.includes("gotestsum")?"gotestsum":e.includes("junit-report")||t&&!/\bgo test\b/.test(e)?"converter":void 0}var fl={runners:["gotestsum"],wrote:({attributes:e,properties:t})=>"go.version"in t&&!("id"in e)&&"timestamp"in e,read:(e,t)=>po(e,t,!0)};var jm=/^(f|format(-icons)?|hide-summary|jsonfile.*|junitfile(-project-name|-test.*)?|max-fails|packages|post-run-command|rerun-fails-(max-failures|report))$/,Gm=/^(jsonfile|junitfile|rerun-fails|max-fails|packages|post-run-command)/,Im=/^(rerun-fails|max-fails|packages)/,Dm=/mod\tgotest\.tools\/gotestsum\tv(\d[\d.]*)\t/,ml={name:"gotestsum",isolatesGroups:!0,oldest:"1.8.2",language:"go",dialects:[fl],catching:{programs:{gotestsum:["*"],go:["run *gotestsum*","tool *gotestsum*"]}},bareCommand:vn.
bareCommand,async parse(e,t){if(t.scriptLines!==void 0)return vn.parse(e,t);let n=te(e.argv,/^gotestsum([-_]v?\d[\w.]*)?$/);if(!n||n.args[0]==="tool")return;let s=$(n.args,{takesValue:m=>jm.test(m),stopAtPositional:!0}),r={...t.env,...e.env},o=s.rest[0]==="--"?s.rest.slice(1):s.rest,i=_(s,"raw-command"),a=i?Um(o):Wm(s,o,r.TEST_DIRECTORY);if(!a||_(s,"watch","version","help","h"))return;let l=(m,h)=>[...n.head,...A({...m,rest:["--",...h]})],c=m=>Q(s,m)||r[`GOTESTSUM_${m.toUpperCase()}`],p=await zs(
at(a,e,t),a,e,t),d=lt(p,m=>{let{choice:h,writesFiles:S=!h}=m,g=S&&c("jsonfile")||_m(m.dir,"events.json"),y=Vs(m,Lm(t.cwd,g)),k=i?ct(a,y,...a.compiled?[]:["-json"]):y.args;if(h){let v=s.items.filter(({name:P=""})=>!(S?Im:Gm).test(P)),F={TEST_DIRECTORY:"",...!S&&{GOTESTSUM_JUNITFILE:"",GOTESTSUM_JSONFILE_TIMING_EVENTS:""}};return{...y,env:{...y.env,...F},args:l({items:v,rest:[]},k)}}let x=o.length===0&&!_(s,"packages")?[`--packages=${a.packages.join(" ")}`]:[],R={...s,items:[...s.items,{values:[],
words:x}]};return{...y,args:y.args.length===0?e.argv:l(R,i?k:[...k,...y.seed?Mm(o):o]),failFast:y.failFast||Number(Q(s,"max-fails"))>0}}),u=n.head.length===1?et(e,t,Dm):void 0;return{...d,read:async m=>(await m.collect(["junitfile","jsonfile"].flatMap(h=>c(h)||[])),{...await d.read(m),version:(await u)?.[1]})}}};function Mm(e){let{packages:t,flags:n}=cn(e);return[...t,...A(N(n,"shuffle"))]}function Um(e){let t=Le(e);return t?z(t.flags,"json")?t:void 0:co(e)}function Wm(e,t,n){if(!Le(["go","test",
...t]))return;let{packages:s,flags:r}=cn(t),o=[...s,...B(e,"packages").flatMap(a=>a.split(/\s+/))],i=n||(t.length===0?"./...":".");return{head:["go","test"],packages:o.length>0?o:[i],flags:r}}function ye(e,t=""){let[n,s]=[e,t].map(r=>new Set(r.split(/\s+/).map(pt)));return{takesValue:r=>!!n?.has(pt(r)),takesMany:r=>!!s?.has(pt(r))}}function Z(e,t,n,s){let r=$(e,t),o=new Set(n.split(/\s+/).map(pt)),i=r.items.flatMap(({name:a})=>a&&o.has(pt(a))?a:[]);return[...A({...N(r,...i),rest:[]}),...s,...r.rest]}function ue(e,t,n){let s=new Set(n.split(/\s+/).map(pt)),{items:r}=$(e,t);return r.some(({name:o="",values:i},a)=>s.has(pt(o))&&(i[0]??r[a+1]?.words[0])!=="false")}function Ue(e,t){return $(
e,t).items.flatMap(n=>n.name===void 0?[]:n.words)}function gl(e,t,n){let{items:s}=$(Z(e,t,n,[]),t);return s.flatMap(({name:r,words:o},i)=>r!==void 0||s[i-1]?.values.length===0?o:[])}function pt(e){return e.replace(/-(\w)/g,(t,n)=>n.toUpperCase())}import{isAbsolute as Bm}from"node:path";var Jm=/\.([cm]?[jt]sx?|coffee|vue|svelte)$/;function D({selector:e,group:t,file:n}){if(e?.path)return e.path;let s=t!==void 0&&Jm.test(t)?t:void 0,r=s&&!Bm(s)?s:n??s;return r===void 0?void 0:Pe(r).replace(/^(\.\.?\/)+/,"")}function Ys(e){let t=C(e.map(D));return t.every(n=>n!==void 0)?t:void 0}function hl(e){if(e.kind==="whole")return[uo(e)];let t=new Set(e.known.filter(l=>l.hook&&b(l)).map(({group:l})=>l)),n={...e,except:e.except.filter(l=>!(b(l)&&t.has(l.group)))};if(n.groups==="all")return[uo(
n)];let s=new Map(n.known.map(l=>[l.group,l])),r=Ys(n.groups.map(l=>s.get(l)??{group:l,file:l}));if(!r)return[uo(n)];let[o,i]=[new Set(r),new Set(n.except)],a=n.tests.filter(l=>!o.has(D(l))&&!i.has(l));return[...r.length>0?[{request:n,files:r,except:n.except.filter(l=>o.has(D(l)))}]:[],...a.length>0?[qs(n,a)]:[]]}function qs(e,t){return{request:e,files:Ys(t),tests:t,except:[]}}function uo(e){let t=yl(e.except,e.known),n=e.kind==="select"?e.known.filter(r=>r.selector?.cutShort):[],s=new Set([void 0,
...[...t,...n].map(D)]);return{request:e,files:e.kind==="whole"?Ys(t):void 0,skippedFiles:Ys(e.except.filter(r=>!s.has(D(r)))),except:e.except.filter(r=>s.has(D(r)))}}function yl(e,t){let n=new Set(e);return t.filter(s=>!s.hook&&!n.has(s))}function ve({tests:e,files:t,request:n}){let s=new Set(t);return e??yl(n.except,n.known).filter(r=>!t||s.has(D(r)))}function Mt(e,t){if(!e.tests)return[e];let n=a=>`${D(a)}\0${t(a)}`,s=new Set(e.tests.map(D)),r=new Set(e.tests.map(t)),o=new Set(e.tests.map(n)),
i=new Set(e.request.known.filter(a=>s.has(D(a))&&r.has(t(a))&&!o.has(n(a))).map(D));return[...T(e.tests,a=>i.has(D(a))?D(a):"").values()].flatMap(a=>J(a,t)).map(a=>qs(e.request,a))}function Rn(e,t,n){let s=new Set(t.map(o=>n(o).toLowerCase())),r=e.map(n).filter(o=>!s.has(o.toLowerCase()));return r.length>0?`^(?!${Xs(r)}$)`:void 0}function Ut(e){return J([e,""],t=>t).length===1}function We(e){return ie(e).replace(/[\p{Cc}\p{Cs}\u2028\u2029]/gu,ri)}function xe(e,t=" "){let n=e.selector?.titles;if(n)
return n.map(We).join(t);let s=o=>o.trim().split(/\s+/).map(We).join("\\s+");return`\\s*${e.name.split(/ [>›] /).map(s).join(`(?:\\s+[>\u203A]\\s+|\\s*${t}\\s*)`)}\\s*`}function Xs(e){return`(?:${C(e).join("|")})`}function dt(e){return`^${Xs(e)}$`}function Wt(e,t){return e.some(b)?[{code:"fail-fast",cause:t,suspected:!0}]:[]}import{realpathSync as kg}from"node:fs";import{mkdir as xg,mkdtemp as bg,readFile as wg,writeFile as vg}from"node:fs/promises";import{createRequire as Rg}from"node:module";import{basename as Tg,isAbsolute as Eg,join as Qs,resolve as Cg}from"node:path";import{isAbsolute as Ym,join as qm,relative as Xm}from"node:path";import{existsSync as Hm}from"node:fs";import{readFile as Vm}from"node:fs/promises";import{delimiter as Km,join as fo}from"node:path";async function Sl(e,t,n){let s=ne(e[0]);if(!/^(npm|pnpm|yarn)$/.test(s))return;let r=h=>e.findIndex((S,g)=>g>=h&&!jr(S)),o=r(1),i=/^run(-script)?$/.test(e[o]??""),a=i?r(o+1):o,l=e[a]??"",c=!i&&s!=="yarn"&&/^(t|tst)$/.test(l)?"test":l,p=e.slice(a+1),d=s==="npm"?Lr(p):p.slice(s==="yarn"&&p[0]==="--"?1:0);if(!d||!c||s==="npm"&&!i&&c!=="test")return;let u={name:s,words:e.slice(0,a)},f=await zm(s,c,t,n);if(f==="absent")return s==="npm"?void 0:{...u,inner:[c,...d]};let m=s==="npm"&&!p.includes("--");return f&&
{...u,inner:[...f.argv,...d],env:f.variables,script:f,separator:m}}async function zm(e,t,{cwd:n,expand:s},r){let o=fo(n,"package.json"),i=await Vm(o,"utf8").then(JSON.parse).catch(()=>{});if(!i)return;let a=i.scripts?.[t];if(typeof a!="string")return"absent";let l=/\$\{?(npm_|INIT_CWD)|[$<>]\(|`/.test(a)?void 0:await s(a);if(!l)return;let c=Wn(n),p=h=>c.some(S=>Hm(fo(S,h))),d=!(e==="yarn"&&p(".yarnrc.yml")),u=h=>d&&i.scripts?.[h]?[e,"run",h]:void 0,f=Object.keys(r).find(h=>h.toUpperCase()==="PAT\
H")??"PATH",m=c.map(h=>fo(h,"node_modules",".bin"));return{argv:l.argv,variables:l.env,env:{[f]:[...m,r[f]].filter(Boolean).join(Km),INIT_CWD:n,npm_lifecycle_event:t,npm_package_json:o,npm_package_name:i.name,npm_package_version:i.version},starter:e==="yarn"&&p(".pnp.cjs")?["yarn"]:[],pre:u(`pre${t}`),post:u(`post${t}`)}}var Qm=8,xl="t temp-dir temp-directory o report-dir reports-dir",Zm=ye(xl),mo=new WeakMap;async function bl(e,t,n){mo.has(e)||mo.set(e,eg(e,t));let s=await mo.get(e)??[],[r="",...o]=s.at(-1)?.inner??e.argv,i=n(r,o);if(i===void 0)return;let a=[r,...o.slice(0,i)],l=o.slice(i),c=s.flatMap(f=>f.script??[]),p=c.length>0;if(p&&l.includes("--"))return;let d=s.filter(f=>f.separator).map(()=>"--"),u=s.filter(f=>!f.env);return{program:r,args:l,env:Object.assign({...e.env},...s.map(f=>({...f.script?.env,...f.
env}))),measured:s.some(kl),appendOnly:p,scriptLines:t.scriptLines,pre:c.map(f=>f.pre).filter(f=>f!==void 0),post:c.map(f=>f.post).filter(f=>f!==void 0).reverse(),first(f){if(p)return f.length>0?[...e.argv,...d,...f]:[...e.argv];let m=ne(r)==="node"?[...f,...l]:X(l,f);return[...s.flatMap(h=>h.words),...a,...m]},rerun(f,m,h){let S=u.filter(g=>m!=="off"||g.name!=="c8");return[...c[0]?.starter??[],...tg(S,s,r).flatMap(g=>kl(g)?ng(g,m,h):g.words),...a,...f]},byHand(f){let m=[e,...s].flatMap(({env:y})=>Object.
entries(y??{})),h=m.length>0?["env",...m.map(([y,k])=>`${y}=${k}`)]:[];if(s.length>0&&wl(r))return[...h,"npx",...a,...f];let S=s.filter(({name:y})=>y==="node").flatMap(y=>["node",...y.words.slice(1)]),g=S.length>0&&Ym(r)?Xm(t.cwd,r):r;return[...h,...S,g,...a.slice(1),...f]}}}async function eg(e,t){let n=[];for(;n.length<Qm;){let s=n.at(-1)?.inner??e.argv,r=_r(s)??await Sl(s,t,{...t.env,...e.env});if(!r)break;n.push(r)}return n}function kl({name:e}){return e==="c8"||e==="nyc"}function wl(e){return/^@|^[^\\/]+$/.
test(e)&&!/^(node|npx|npm|pnpm|yarn|env|xvfb-run)$/.test(e)}function tg(e,t,n){return e.filter((s,r)=>{let o=t[t.indexOf(s)+1]!==e[r+1];return!(/^(npx|npm|pnpm|yarn)$/.test(s.name)&&o&&!wl(e[r+1]?.words[0]??n))})}function ng({words:e},t,n){if(t==="checked")return e;let s=[...e.filter(r=>r!=="--"&&r!=="--100"),"--check-coverage=false"];return t==="unchecked"?s:Z(s,Zm,xl,["--silent=true",`--temp-directory=${qm(n,"nyc")}`])}import{join as dg}from"node:path";import{isAbsolute as sg}from"node:path";function vl(e,t){return`/${e.replaceAll("\\","/")}`.endsWith(`/${t}`)}function Tn(e){return e.replace(/\{(title|classname)\}/g,"$$&")}function go(e){return Tn(e).replace(/[\s\p{Cc}>›]+/gu," ").trim()}function rg({id:e,classname:t,name:n}){return C([n,`${t} ${n}`,e.slice(e.indexOf("::")+2)].map(go))}function Rl({selector:e}){return e?.titles&&`${e.path}\0${e.project}\0${JSON.stringify(e.titles)}`}function og(e,t){let n=D(t);return n===void 0||vl(D(e)??"",n)}function Tl(e,t){let n=T(t,Rl),s=new Set(e.map(a=>a.id)),r=(n.get(void 0)??[]).flatMap(a=>(s.has(a.id)?[`\0${a.
id}`]:rg(a)).map(l=>({name:l,test:a}))),o=T(r,({name:a})=>a),i=ag(t);return e.map(a=>{let l=a.selector?.titles??[],[c]=n.get(Rl(a))??[`\0${a.id}`,go(l.join(" ")),go(l.at(-1)??"")].flatMap(h=>ig(a,o.get(h)?.map(S=>S.test)??[])??[]);if(!c)return{...a,group:i(a)};let{id:p,suite:d,classname:u,name:f,group:m}=c;return{...a,id:p,suite:d,classname:u,name:f,group:m,selector:D(c)?a.selector:c.selector}})}function ig(e,t){let n=t.filter(o=>og(e,o)&&o.selector?.project===e.selector?.project),s=Math.max(0,...n.
map(o=>D(o)?.length??0)),r=n.filter(o=>(D(o)?.length??0)===s);return C(r.map(o=>o.id)).length===1?r[0]:void 0}function ag(e){let t=e.filter(s=>sg(s.group??"")),n=new Map(t.map(s=>[Pe(s.group??""),s.group]));return s=>n.get(D(s)??"")??s.group}var El=1500,lg=/^(?:ERROR: (?:Coverage for|Uncovered) .*threshold|Jest: .*(?:threshold|Coverage data for)).*/m,cg=/^Vitest caught \d+ unhandled errors?.*|^.*generated asynchronous activity after the test ended.*/m,pg=[/custom reporter\.\s+Module name: (\S+)/,/Could not load reporter "([^"]+)"/,/Failed to load custom Reporter from (\S+)/,/Cannot find (?:package|module) '([^']*(?:reporter|junit)[^']*)'/];function ho(e){return V(I(e).trim(),El)}function Cl(e,t){return e.code==="died"?{...e,quote:ho(
t.slice(-4*El))}:"quote"in e&&e.quote?{...e,quote:ho(e.quote)}:e}function Ol(e){let t=lg.exec(e)?.[0];return t?{kind:"unexplained-exit",code:"coverage-threshold",quote:t}:void 0}function Pl(e){let t=cg.exec(e)?.[0];return t?{kind:"unexplained-exit",code:"outside-tests",subject:"The suite",quote:ho(t)}:void 0}function Fl(e){let t=pg.map(s=>s.exec(e)?.[1]).find(Boolean),n=t&&/^(@[\w.-]+\/)?\w[\w.-]*(?=$|\/)/.exec(t)?.[0];return n?{kind:"build-error",code:"js-reporter-missing",reporter:t,package:n}:
void 0}async function Al(e,{cwd:t,root:n},s){let{launch:r,exit:o,console:i,reports:a}=e,l=(e.stopped?fg:ug)(e.events()),c=dg(r?.dir??"","printed.txt"),p={runner:s.name,cwd:t,root:n,outputFile:c,describe:So(s,t)},d=l.length>0?await Xe(l,p):void 0,u=yo(a),f=d?gg(e,d,t):{...u,...s.fromJunit(u.cases,{cwd:t,exit:o})},m=f.seed??s.seedLine?.exec(i)?.[1];if(!o||U(o))return{...f,seed:m};let h=f.cases.some(L)?void 0:Fl(i);if(h)return{...f,problems:[h]};let S=[Ol(i),d?void 0:Pl(i)],g=[...f.problems,...S.filter(x=>x!==
void 0)],y=(r?.coverage??"checked")==="checked",k=g.filter(({code:x})=>y||x!=="coverage-threshold");return{...f,seed:m,problems:k,harmlessExit:k.length<g.length}}function yo(e){return{cases:e.flatMap(t=>t.cases),problems:e.flatMap(t=>t.problems)}}function ug(e){return e.filter(t=>!("key"in t&&t.key.startsWith("live")))}function fg(e){let t=new Set(e.flatMap(n=>n.event==="ended"?n.key:[]));return e.filter(n=>!("key"in n)||n.key.startsWith("live")&&t.has(n.key)).map(n=>n.event==="test"?{...n,test:{
...n.test,selector:Object.assign({cutShort:!0},n.test.selector)}}:n)}function So({names:e},t){return(n,s)=>{let{path:r,titles:o,label:i,line:a,selector:l,...c}=n,p=r?$l(r,t):void 0;return{...c,...e(n,i??p??""),file:r,line:mg(r,s.find(({detail:d})=>d)?.detail)??a,group:p,containers:o.slice(0,-1).map((d,u)=>o.slice(0,u+1).join(" > ")),selector:Object.assign({path:Pe(r),titles:o},l)}}}function $l(e,t){return li(t,e)??Pe(e)}function mg(e,t){let n=e&&t&&new RegExp(`${ie(e.replace(/^.*[\\/]/s,""))}:(\\\
d+):\\d`).exec(t)?.[1];return n?Number(n):void 0}function gg({request:e,launch:t,reports:n,console:s},r,o){let i=r.cases.filter(x=>!x.selector?.parent),{copies:a,others:l}=hg(n,{...r,cases:i}),c="known"in e?e.known:void 0,p=Tl(r.cases,c??a.flatMap(x=>x.cases)),d=new Map(r.cases.map((x,R)=>[x,{...x,...p[R],...c?{}:{group:x.group,selector:x.selector}}])),u=x=>x.flatMap(R=>d.get(R)??[]),f=r.gaps.map(x=>{let R=x.tests&&u(x.tests),v=R?R[0]?.group:x.group&&$l(x.group,o);return{...x,tests:R,group:v,waitsFor:u(
x.waitsFor??[])}}),m=r.problems.length>0||i.some(x=>x.hook),h=new Set(m?a.filter(({producer:x})=>x).flatMap(x=>x.problems):[]),S=x=>x.kind==="unreadable-report"||!h.has(x),{seed:g,version:y,starts:k}=r;return{cases:[...yg([...d],t?.choice),...l],problems:[...r.problems.map(x=>Cl(x,s)),...n.flatMap(x=>x.problems.filter(S))],gaps:[...f,...Sg([...d],t?.choice)],own:[{...r,cases:i}],seed:g,version:y,starts:k}}function hg(e,t){let n=T(e,({producer:i=t.producer})=>i===t.producer),s=n.get(!0)??[],r=i=>({
...i,name:Tn(i.name),hook:i.hook||/\.[cm]?[jt]sx?$|"(before|after) (all|each)" hook/.test(i.name)}),o=Ne(t.cases,s.map(i=>({cases:i.cases.map(a=>({...r(a),read:a}))})),i=>i.selector?.titles?.at(-1)??i.name).map(({cases:i})=>i.map(({read:a})=>a));return{copies:s.filter((i,a)=>o[a]?.length===0),others:[...o.flat(),...(n.get(!1)??[]).flatMap(i=>i.cases)]}}function Nl(e){return!q(e)&&!e.attempts[0]?.due}function yg(e,t){let n=new Set(t?.request.known.map(j)),s=new Set(t?.request.kind==="select"?t.request.
tests:[]),r=t&&ve(t).filter(i=>s.has(i)&&!L(i)&&!i.selector?.titles),o=new Set(r?.map(j));return e.flatMap(([i,a])=>i.selector?.parent&&!n.has(j(a))?[]:!Nl(a)||!t?[a]:o.has(j(a))?[{...a,attempts:a.attempts.map(l=>({...l,deliberate:!0}))}]:t.tests||n.has(j(a))?[]:[a])}function Sg(e,t){if(t?.request.kind!=="select")return[];let n=l=>xe({...l,selector:void 0}).toLowerCase(),s=new Set(t.except.map(n)),r=T(t.request.known,j),o=e.filter(([,l])=>Nl(l)&&s.has(n(l))),i=[...T(o,([,l])=>j(l))].filter(([l,c])=>c.
length>(r.get(l)?.length??0)).flatMap(([,l])=>l.map(([c])=>c.group)),a="the run stopped early, and its report does not tell them from tests of the same name in other files";return C(i).map(l=>({code:"unseen",cause:a,group:l}))}var Og=/^(--output-?file(\.\w+)?|--test-reporter-destination|output|mocha_?file|(jest_junit|playwright)\w*_(file|name))$/i;function Re(e){return{...e,language:"node",async parse(t,n){let s=await bl(t,n,e.recognise);return s&&Pg(e,s,n)}}}async function fe(e,t,n={}){let s=Qs(e,"node_modules",`flakegate-${Tg(t)}`),r=await wg(ci(`plug-ins/${t}`),"utf8");return await xg(Qs(e,"node_modules"),{recursive:!0}),await vg(s,`const SETTINGS = ${JSON.stringify({...n,dir:e})};
${r}`),s}function Pg(e,t,n){let{cwd:s}=n,{args:r,scriptLines:o}=t,i={...n.env,...t.env},a=l=>({dir:l,follow:{path:l},describe:So(e,s),readsStopped:!0});return{conditions:t.byHand(gl(r,e.syntax,e.incidentalFlags)),shares:e.shares,async plan(l,c){if(l.kind==="list")return[];if(l.kind==="first"){let u=await e.first({...t,env:i,dir:c,coverage:"checked"});return[{...u,...a(c),args:t.first(u.args)}]}let p=l.kind==="select"?"off":l.except.length>0?"unchecked":"checked",d=l.kind==="whole"?t.pre.map(u=>({
args:u})):[];for(let u of hl(l).flatMap(f=>e.split?.(f,t)??f)){let f=await bg(Qs(c,"launch-")),m=await e.again(u,{...t,env:i,dir:f,coverage:p}),h=t.rerun(m.args,p,f);d.push({...a(f),args:h,env:{...t.env,...m.env},choice:u,coverage:p})}return d},async read(l){let{request:c,launch:p,exit:d}=l;if(p&&!p.dir)return{...yo(l.reports),gaps:[],own:[Ae(e.name,n.work)]};let u=await Al(l,n,e),f=u.cases.some(b),m=p&&(f||c.kind!=="first"),h=l.events().flatMap(g=>g.event==="writes"?g.path:[]),S=m?await l.collect(
[...e.reportPaths,"coverage",...h,...Fg(t,i)]):[];return{...u,harmlessExit:u.harmlessExit||d?.kind==="exited"&&d.code>0&&e.explainsExit?.(u,d.code),needsWholeRun:e.mergedReport?.test([...r,o,...S.map(({path:g})=>g)].join(" ")),toPublish:f&&t.post.length>0?"the post script":void 0,version:u.version??(p&&Ag(t.program,e.packages,s)),starts:o===void 0?void 0:u.starts}},publish:async()=>t.post.map(l=>({args:l})),reproduce(l,{seed:c}){let p=D(l);return t.byHand(e.byHand(l,{args:r,seed:c,file:p&&Eg(p)?
Un(p,s):p}))}}}function Fg({args:e,scriptLines:t},n){let r=[...[...e,...`${t??""} ${n.NODE_OPTIONS??""}`.split(/[\s"']+/)].flatMap(o=>o.split(/[=,]/)),...Object.entries(n).flat()];return r.flatMap((o,i)=>o&&!o.startsWith("/dev/")&&Og.test(r[i-1]??"")?o:[])}function Ag(e,t,n){let s=on(()=>kg(Cg(n,e)));if(!s&&/^@?[\w/]+@/.test(e))return;let r=Rg(s??Qs(n,"package.json"));return t.map(o=>on(()=>r(`${o}/package.json`).version)).find(Boolean)}var Be=/\.[cm]?[jt]sx?$/;function Te(e,t,n){if(!e)return;n.locate(t,e);let s=H(t);if(!s)return;let r=ie(e.replaceAll("\\","/").replace(/^\.\//,"")).replaceAll("/","[\\\\/]"),o=new RegExp(`^[ \\t]*(?:at|\u276F) (?:[^(\\n]*\\(|\\S+ (?=\\S+$))?((?:.*[\\\\/])?${r}):(\\d+)`,"m"),[,i,a]=o.exec(s)??new RegExp(`(${r}):(\\d+)`).exec(s)??[],l=i!==void 0&&n.sources.existing(n.sources.place(i))!==void 0;n.locate(t,l?i:e,a)}var _l={runners:["jest"],wrote:e=>e.root.name==="jest tests"||/^name errors failures skipped timestamp time tests( file)?$/.test(le(e)),read:(e,t)=>e.cases.flatMap(n=>{let s=t.draft(n,e),r=n.attributes.file??e.file??(Be.test(e.name)?e.name:void 0),o=`${s.classname}
${s.name}`;return b(s)&&/^ ?Test suite failed to run/m.test(o)?(t.notLoaded(r??s.name,s),[]):(r&&(s.group=r),Te(r,s,t),o.includes("Test execution failure: could be caused by test hooks")&&(s.hook=!0),/callCircusHook|for a hook\./.test(H(s))&&(s.cause=`${r??e.name}
${K(s)?.message}`),s)})};var En=ye(`c config w maxWorkers t testNamePattern env testEnvironment testEnvironmentOptions cacheDirectory changedSince
  collectCoverageFrom coverageDirectory coverageProvider coverageThreshold filter globalSetup globalTeardown globals
  haste moduleNameMapper outputFile preset resolver rootDir runner shard testFailureExitCode testResultsProcessor
  testRunner testSequencer transform maxConcurrency openHandlesTimeout seed testTimeout workerIdleMemoryLimit`,`coveragePathIgnorePatterns coverageReporters ignoreProjects moduleDirectories moduleFileExtensions modulePaths
  modulePathIgnorePatterns projects reporters roots selectProjects setupFiles setupFilesAfterEnv snapshotSerializers
  testMatch testPathIgnorePatterns testPathPattern testPathPatterns testRegex transformIgnorePatterns`),ko="reporters json outputFile testResultsProcessor coverageDirectory coverageThreshold",Ll="t testNamePattern shard runTestsByPath",$g="v version h help init listTests collectTests showConfig clearCache watch watchAll",jl=Re({name:"jest",isolatesGroups:!0,oldest:"29.0",dialects:[_l],catching:{programs:{node:["*/jest *","*/jest.js *"]}},allowsNoTests:()=>!0,bareCommand:()=>["jest"],recognise:(e,t)=>ne(
e)==="jest"&&!ue(t,En,$g)?0:void 0,packages:["jest","jest-cli"],syntax:En,incidentalFlags:`${ko} ${Ll} testPathPattern testPathPatterns f onlyFailures verbose silent`,reportPaths:["junit.xml"],seedLine:/^Seed: +(-?\d+)$/m,first:async({dir:e})=>({args:await Gl(e)}),split:e=>Mt(e,Bt),again:Ng,byHand:(e,{args:t,file:n,seed:s})=>[...Z(Ue(t,En),En,`${ko} ${Ll} coverage seed`,[]),...s?[`--seed=${s}`]:[],...n?["--runTestsByPath",n]:[],...e.hook?[]:["-t",`^${Bt(e)}$`]],names({titles:e},t){let n=e.length>
0?`${e.slice(0,-1).join(" ")} ${e.at(-1)}`:`${t} outside its tests`;return{suite:e.length>1?e[0]??"":"",classname:n,name:n}},fromJunit:e=>({cases:e.map(t=>t.hook&&!D(t)?{...t,group:void 0}:t),gaps:Wt(e,"jest-junit leaves out the files that did not load, and those after --bail")})});async function Gl(e){return[`--reporters=${await fe(e,"jest/plug-in.cjs")}`,"--bail=0"]}async function Ng(e,{args:t,dir:n,coverage:s}){let{files:r,skippedFiles:o,request:i}=e,a=_g(e),l=[...await Gl(n),"--passWithNoTes\
ts=true"],c=[a&&"t testNamePattern",i.seed&&"seed"];if((r??o?.length)&&(l.push(`--testSequencer=${await fe(n,"jest/sequencer-plug-in.cjs",{files:r,skippedFiles:o})}`),c.push("testSequencer")),s==="off"){let p=`--testResultsProcessor=${await fe(n,"jest/processor-plug-in.cjs")}`;l.push("--reporters=default",p,"--coverage=false","--collectCoverage=false"),c.push(ko)}else s==="unchecked"&&(l.push("--coverageThreshold={}"),c.push("coverageThreshold"));return a&&l.push(`--testNamePattern=(?!)|${a}|(?!\
)`),i.seed&&l.push(`--seed=${i.seed}`),{args:Z(t,En,c.filter(Boolean).join(" "),l)}}function _g(e){if(e.tests)return dt(e.tests.map(Bt));let t=e.except.filter(i=>i.selector?.titles||i.name===i.classname),n=ve(e),s=n.filter(q);if(!Rn(t,s,Bt))return;let r=Rn([...t,...n.filter(i=>!q(i))],s,Bt),o=e.request.kind==="whole"?dt(s.map(Bt)):void 0;return[r,o].find(i=>i&&Ut(i))}function Bt(e){return(e.selector?.titles||e.name===e.classname?"":"(?:[^]* )?")+xe({...e,name:Tn(e.name)})}var Il=new WeakMap,Dl={runners:["mocha"],wrote:e=>e.root.name==="Mocha Tests"||e.name==="Root Suite"||le(e)==="name timestamp tests file time failures",read(e,t){return e.parent&&e.name==="Root Suite"&&Il.set(e.parent,e.file),e.cases.flatMap(n=>{let s=t.draft(n,e),r=n.attributes.file||e.file||e.parent&&Il.get(e.parent);return b(s)&&/(Uncaught error outside test suite|An uncaught error was detected outside of a test)$/.test(s.name)?(t.notLoaded(r??"a test file",s),[]):(r&&(s.group=r),Te(r,s,t),se(
s),b(s)&&/"(before|after) (all|each)" hook/.test(s.name)&&(s.hook=!0),s)})}};var Jt=ye(`R reporter O reporter-option reporter-options g grep f fgrep j jobs config package r require
  file ignore exclude extension n node-option retries s slow t timeout u ui global globals spec`),Zs="R reporter O reporter-option reporter-options",Ml="g grep f fgrep i invert",Lg="V version h help w watch list-reporters list-interfaces",Ul=Re({name:"mocha",oldest:"9.2",dialects:[Dl],catching:{programs:{node:["*/mocha *","*/_mocha *","*/mocha.js *"]}},bareCommand:()=>["mocha"],recognise:jg,packages:["mocha"],syntax:Jt,incidentalFlags:`${Zs} ${Ml} spec`,reportPaths:["test-results.xml"],first:async({
dir:e,measured:t})=>({args:[await Wl(e,{keepBail:!t})]}),again:Gg,byHand:(e,{args:t})=>e.hook?Z(t,Jt,Zs,[]):Z(t,Jt,`${Zs} ${Ml}`,["--grep",Bl(e)]),names:({titles:e})=>({suite:e.at(-2)??"Root Suite",classname:e.at(-1)??"",name:e.join(" ")}),fromJunit:Ig,explainsExit:({cases:e},t)=>t===Math.min(e.filter(b).length,255)});function jg(e,t){return/^_?mocha$/.test(ne(e))&&t[0]!=="init"&&!ue(t,Jt,Lg)?0:void 0}async function Wl(e,t){return`--require=${await fe(e,"mocha/plug-in.cjs",t)}`}async function Gg({
files:e,tests:t,request:n},{args:s,dir:r}){let o=l=>[D(l)??null,Bl(l)],i=t?.map(o)??(n.kind==="whole"?void 0:e?.map(l=>[l,null])),a=[await Wl(r,{only:i,except:t?[]:n.except.map(o)}),"--no-fail-zero","--no-bail"];return n.kind==="whole"?{args:Z(s,Jt,"",a)}:{args:Z(s,Jt,`${Zs} j jobs`,[...a,"--reporter=spec","--jobs=1","--no-parallel"])}}function Bl(e){let{name:t,classname:n}=e;if(e.selector?.titles||n==="")return`^${xe(e)}$`;let s=r=>xe({...e,name:r});return t.endsWith(n)?`^${s(t)}$`:`^${s(n.endsWith(
` ${t}`)?n:`${n} ${t}`)}$`}function Ig(e){let t=o=>/"(before|after) (all|each)" hook/.test(o.name),n=new Map(e.filter(o=>b(o)&&t(o)).map(o=>[o,Dg(o)])),s=e.map(o=>n.get(o)??o),r=[...n.values()].filter(o=>!/"after all" hook/.test(o.name));return r.length>0?{cases:s,gaps:[{code:"set-up",cause:"a hook failed",waitsFor:r}]}:{cases:s,gaps:Wt(s,"--bail may have stopped the run")}}function Dg(e){return D(e)!==void 0&&!/"after all" hook|^"before/.test(e.name)?{...e,hook:!0}:{...e,hook:!0,group:void 0,file:void 0}}import{pathToFileURL as Bg}from"node:url";var Mg=/<!-- suites (\d+) -->\s*<!-- pass \d+ -->\s*<!-- fail (\d+) -->/,Ug=6e4,Jl={runners:["node"],byShape:!0,wrote:e=>e.cases.length>0&&e.cases.every(({attributes:t})=>t.classname==="test")&&Object.keys(e.root).length===0&&(e.parent===void 0||"disabled"in e.attributes),read(e,t){let n=[];for(let s=e;s?.tag==="testsuite";s=s.parent)n.push(s.name);return n.reverse(),e.cases.flatMap(s=>{let r=t.draft(s,e),{file:o}=s.attributes,i=s.results?.find(({kind:l})=>l==="failure")?.attributes.type,a=s.results?.
find(({kind:l})=>l==="skipped")?.attributes;if(a?.type==="todo"?r.attempts=[{status:"skipped",seconds:r.attempts[0]?.seconds??0,message:"todo",deliberate:!0}]:a&&!a.message?.includes("test name does not match")&&se(r),b(r)&&n.length===0&&Be.test(r.name)&&/exitCode|signal/.test(H(r)))return t.notLoaded(t.sources.place(r.name),r),[];r.id=t.id(r.classname,[...n,r.name].join(" > ")),o&&(r.group=o),Te(o,r,t);for(let l of r.attempts.filter(({status:c})=>c==="failed"))l.message=l.message.replaceAll("&q\
uot;",'"');return(i==="hookFailed"||i==="cancelledByParent")&&(r.cause=[r.group,...n].join(" > ")),r})},checkFile:Wg};function Wg(e,t){let{file:n}=t,[,s,r]=Mg.exec(n.raw(Math.max(0,n.length-Ug/n.encoding.width),n.length))??[],o=e.filter(({tag:p})=>p==="testsuite"),i=Math.min(o.length-Number(s),o.filter(({attributes:p})=>Number(p.failures)>0).length),a=e.flatMap(({cases:p})=>p).filter(({results:p})=>p?.every(({kind:d})=>d==="failure")),[l,c]=[Number(r),a.length+Math.max(0,i)];l>c&&t.problem({kind:"\
unexplained-exit",code:"node-parent-failed",failures:l-c})}var Vl="test-coverage-branches test-coverage-functions test-coverage-lines",Jg=`experimental-test-coverage test-coverage-exclude test-coverage-include ${Vl}`,Je={...ye(`C conditions r require import loader experimental-loader env-file env-file-if-exists disable-warning
    disable-proto dns-result-order experimental-config-file experimental-default-type input-type inspect-port title
    unhandled-rejections redirect-warnings localstorage-file max-http-header-size allow-fs-read allow-fs-write
    icu-data-dir openssl-config diagnostic-dir report-dir cpu-prof-dir heap-prof-dir test-concurrency test-global-setup
    test-isolation experimental-test-isolation test-name-pattern test-random-seed test-reporter
    test-reporter-destination test-rerun-failures test-shard test-skip-pattern test-timeout test-coverage-branches
    test-coverage-exclude test-coverage-functions test-coverage-include test-coverage-lines`),stopAtPositional:!0},Kl=`test-reporter test-reporter-destination test-rerun-failures ${Jg}`,Hl="--test-reporter-destination=stdout",zl=Re({name:"node",isolatesGroups:!0,oldest:"20.0",dialects:[Jl],catching:{programs:{node:["--test *","* --test *"]}},bareCommand:()=>["node","--test"],recognise:Hg,packages:[],syntax:Je,incidentalFlags:"test-reporter test-reporter-destination test-shard test-name-pattern t\
est-skip-pattern",reportPaths:[],async first({args:e,env:t,dir:n,appendOnly:s}){let r=await Yl(e,t.NODE_OPTIONS,n,{}),o=[t.NODE_OPTIONS??"",...r].join(" ").trim();return s?{args:[],env:{NODE_OPTIONS:o}}:{args:r}},split:e=>Mt(e,xo),again:Vg,byHand:(e,{args:t,file:n,seed:s})=>[...Z(Ue(t,Je),Je,`${Kl} test-shard test-name-pattern test-random-seed`,[]),...e.hook||e.selector?.whole?[]:[`--test-name-pattern=^${xo(e)}$`],...s?[`--test-random-seed=${s}`]:[],...n&&ql(e)?[n]:$(t,Je).rest],names:({titles:e},t)=>({
suite:e.at(-2)??t,classname:"test",name:e.at(-1)??t,idName:e.join(" > ")||t}),fromJunit:e=>({cases:e,gaps:[],assumptions:[{code:"node-junit-alone"}]}),explainsExit:({gaps:e},t)=>t===1&&e.some(n=>n.code==="unseen")});function Hg(e,t){let n=ue(t,Je,"test")&&!ue(t,Je,"v version h help watch watch-path");return ne(e)==="node"&&n?+(t[0]==="--test"):void 0}async function Vg(e,{args:t,env:n,dir:s,coverage:r,scriptLines:o}){let{files:i,names:a}=Kg(e,o===void 0),{seed:l}=e.request,p=`test-rerun-failures ${{
off:Kl,unchecked:Vl,checked:""}[r]} ${i?"test-shard":""} ${a?"test-name-pattern":""}`,d=Z(i?Ue(t,Je):t,Je,p,[...a?[`--test-name-pattern=${a}`]:[],...l?[`--test-random-seed=${l}`]:[]]),u=e.request.kind==="whole"?{}:{retries:!0,narrowed:a!==void 0};return{args:[...await Yl(d,n.NODE_OPTIONS,s,u),...d,...i??[]]}}async function Yl(e,t,n,s){let r=t??"",o=$([...r.split(/\s+/).filter(Boolean),...e],{...Je,stopAtPositional:!1}),i=!_(o,"test-reporter"),a=await fe(n,"node/plug-in.mjs",{...s,prints:i,filtered:_(
o,"test-name-pattern","test-skip-pattern","test-only"),nodeOptions:r,exitWatch:await fe(n,"node/exit-plug-in.cjs")}),l=!i&&B(o,"test-reporter-destination").length===0;return[`--test-reporter=${Bg(a)}`,Hl,...l?[Hl]:[]]}function Kg(e,t){let{request:n,except:s}=e,r=n.kind==="whole";if(r?n.except.length===0:!(e.files??e.tests))return{};let o=new Set(e.files),i=e.tests??n.known.filter(p=>o.has(D(p))),a=t&&i.length>0&&i.every(ql)?e.files:void 0,l=e.tests??ve(e).filter(q),c=r?!a||s.length>0:e.tests&&!l.
some(p=>p.selector?.whole);return{files:a,names:c?[dt(l.map(xo))].find(Ut):void 0}}function xo({selector:e,id:t}){if(e?.match!==void 0)return We(e.match);let[n=""]=t.slice(t.indexOf("::")+2).split(" > ");return`${n.split(/\s/).map(We).join("\\s*")}(?: > .*)?`}function ql(e){return!e.selector?.declaredElsewhere&&!/[*?[\]{}()!\\]/.test(e.selector?.path??"*")}import{join as zg}from"node:path";var Xl={runners:["playwright"],byShape:!0,wrote:e=>Be.test(e.name)&&e.cases.every(({attributes:t})=>t.classname===e.name)&&("id"in e.root&&"hostname"in e.attributes||le(e)==="name timestamp hostname tests failures skipped time errors"),read(e,t){let n=e.attributes.hostname??"",s={project:n},r=`[${n}] `;return e.cases.map(o=>{let i=t.draft(o,e),a=i.name.startsWith(r)?i.name.slice(r.length):i.name;return n&&Object.assign(i,{id:t.id(i.classname||e.name,`${a} [${n}]`),selector:s}),Te(i.group,i,t),o.
properties&&("skip"in o.properties||"fixme"in o.properties)&&se(i),i})}};var Ht=ye(`add-reporter browser c config g grep G grep-invert global-timeout j workers last-failed-file max-failures output
  repeat-each reporter retries shard test-list test-list-invert timeout trace tsconfig update-source-method`,"project"),wo="reporter add-reporter output x max-failures",vo="g grep shard project last-failed last-failed-file",bo="(?: @\\S+)*",Yg="h help list ui ui-host ui-port",Ql=Re({name:"playwright",oldest:"1.40",dialects:[Xl],catching:{programs:{node:["*/playwright test *","*playwright*/cli.js test *"]}},allowsNoTests:()=>!0,bareCommand:()=>["playwright","test"],recognise:qg,packages:["@playwr\
ight/test","playwright"],syntax:Ht,incidentalFlags:`${wo} ${vo} G grep-invert`,reportPaths:["playwright-report","blob-report","test-results/.last-run.json"],shares:"its output folder and its web server",seedLine:/^Running .*, shuffle seed (\S+)/m,first:async({dir:e})=>({args:["--forbid-only"],env:await Zl(e)}),split:Xg,again:Qg,byHand:(e,{args:t,file:n,seed:s})=>[...Z(Ue(t,Ht),Ht,`${wo} ${vo} shuffle`,[]),...s?[`--shuffle=${s}`]:[],...e.sequence&&n?[We(n),...e.selector?.project?[`--project=${e.selector.
project}`]:[]]:[`--grep=${Cn([e])}`]],names({titles:e,selector:t},n){let s=e.join(" \u203A ");return{suite:n,classname:n,name:s,idName:t?.project?`${s} [${t.project}]`:s}},fromJunit:eh});function qg(e,t){let n=e.replaceAll("\\","/");return(ne(n)==="playwright"||/^@playwright\/test(@|$)|playwright(\/test)?\/cli\.js$/.test(n))&&t[0]==="test"&&!ue(t,Ht,Yg)?1:void 0}async function Zl(e){return{PW_TEST_REPORTER:await fe(e,"playwright/plug-in.cjs")}}function Xg(e,{args:t,scriptLines:n=""}){let{request:s}=e,
{except:r}=s,o=c=>ue([...t,...n.split(/\s+/)],Ht,c),i=s.kind==="whole"||!(e.files??e.tests),a=!o("G grep-invert shard")&&!r.some(ec)&&Ut(Cn(r));if(i&&!o("last-failed")&&(r.length===0||a))return[e];let l=[...T(ve(e),c=>c.sequence??c).values()];return J(l,Cn).map(c=>qs(s,c.flat()))}async function Qg({tests:e,request:t},{args:n,dir:s,scriptLines:r=""}){let{except:o,seed:i}=t,a=t.kind==="whole",l=[...a?["--forbid-only"]:["--reporter=list",`--output=${zg(s,"output")}`],"--max-failures=0","--pass-with\
-no-tests",...o.some(ec)?["--no-deps"]:[],...i?[`--shuffle=${i}`]:[],...e?[`--grep=${Cn(e)}`,.../--shard/.test(r)?["--shard=1/1"]:[]]:[],...!e&&o.length>0?[`--grep-invert=${Cn(o)}`]:[]],c=`${a?"x max-failures":wo} ${e?vo:""}`;return{args:Z(n,Ht,c,l),env:await Zl(s)}}function ec(e){return e.selector?.setup===!0}function Zg(e){let t=e.selector?.project??"",n=e.selector?.titles?e.name:e.name.replace(`[${t}] `,""),s=e.classname.split(/[\\/]/).map(We).join("[\\\\/]");return`${We(t)} +${s}${bo} ${xe({
...e,name:n},`${bo} `)}${bo}`}function Cn(e){return`/^ *${Xs(e.map(Zg))}$/`}function eh(e,{exit:t}){if(t&&U(t))return{cases:e,gaps:[]};let n=!e.some(b),s=a=>!q(a),r="the run, a serial group or a project stopped early",o=[];return{cases:[...T(e,a=>`${a.selector?.project}\0${a.group}`)].flatMap(([a,l])=>{if(!l.some(s))return l;let c=l.map(p=>({...p,sequence:a}));return o.push({code:"stopped",cause:r,suspected:n,tests:c.filter(s),waitsFor:c.filter(b)}),c}),gaps:o}}import{readdirSync as th,readFileSync as nh}from"node:fs";import{join as sh}from"node:path";var tc={runners:["vitest"],wrote:e=>e.root.name==="vitest tests"||Be.test(e.name)&&le(e)==="name timestamp hostname tests failures errors skipped time",read(e,t){let n=t.drafts(e),[s]=n;if(e.name==="vitest unhandled errors"){for(let r of n)t.problem({kind:"unexplained-exit",code:"outside-tests",subject:"Vitest",quote:H(r)});return[]}if(s&&n.length===1&&s.name===e.name&&b(s))return t.notLoaded(e.name,s),[];for(let r of n)r.group=e.name||r.classname,Te(Be.test(r.group)?r.group:void 0,r,t);for(let r of n.
toReversed()){let o=` > ${r.name} > `;if(!b(r)||!(r.name===e.name||n.some(({name:i})=>` > ${i}`.includes(o))))break;r.hook=!0}return n}};var ut=ye(`r root c config t testNamePattern dir reporter outputFile outputFile.junit outputFile.json
  outputFile.html outputFile.blob mode pool execArgv maxWorkers minWorkers environment shard sequence.seed
  sequence.hooks testTimeout hookTimeout teardownTimeout bail retry exclude project maxConcurrency configLoader
  tagsFilter browser.name coverage.provider coverage.include coverage.exclude coverage.reporter
  coverage.reportsDirectory coverage.thresholds.lines coverage.thresholds.functions coverage.thresholds.branches
  coverage.thresholds.statements`),sc="reporter coverage coverage.enabled no-coverage",nc="outputFile outputFile.junit t testNamePattern shard",rh="v version h help w watch standalone mergeReports clearCache listTags",rc=Re({name:"vitest",isolatesGroups:!0,oldest:"2.0",dialects:[tc],catching:{programs:{node:["*/vitest *","*/vitest.mjs *"]}},allowsNoTests:()=>!0,bareCommand:()=>["vitest"],recognise:oh,packages:["vitest"],syntax:ut,incidentalFlags:`${nc} reporter silent`,reportPaths:[".vitest-repo\
rts","junit.xml"],mergedReport:/--reporter[= ]blob\b|[\\/]blob(-\d+-\d+)?\.json/,first:async({dir:e,coverage:t})=>({args:[await oc(e,{coverage:t})]}),split:e=>Mt(e,er),again:ih,byHand:(e,{args:t,file:n,seed:s})=>[...Z(Ue(t,ut),ut,`${sc} ${nc}`,[]),...n?[n]:[],...e.hook?[]:["-t",`^${er(e)}$`],...s&&!ue(t,ut,"sequence.seed")?[`--sequence.seed=${s}`]:[]],names:({titles:e},t)=>({suite:t,classname:t,name:e.join(" > ")||t}),fromJunit:lh});function oh(e,t){let n=/^(bench|list|init|watch|dev|complete)$/.
test(t[0]??"")||ue(t,ut,rh);return ne(e)!=="vitest"||n?void 0:t[0]==="run"?1:0}async function oc(e,t){return`--reporter=${await fe(e,"vitest/plug-in.mjs",t)}`}async function ih(e,{args:t,dir:n,coverage:s}){let{files:r,skippedFiles:o,tests:i,except:a,request:l}=e,c=i?dt(i.map(er)):Rn(a,ve(e),er),p={files:r,skippedFiles:o,pattern:c,rerun:l.kind,coverage:s,seed:l.seed},d=await oc(n,p);return l.kind==="whole"?{args:Z(t,ut,"",[d])}:{args:Z(t,ut,sc,[d,"--coverage.enabled=false"])}}function er(e){return xe(
e,"(?: > | )")}function ah(e){return th(e).filter(n=>/^vite(st)?\.config\.[cm]?[jt]s$/.test(n)).some(n=>/\bthresholds\b/.test(nh(sh(e,n),"utf8")))}function lh(e,{cwd:t}){if(!e.some(b))return{cases:e,gaps:[]};let n=a=>Y(a)==="passed"&&a.attempts[0]?.seconds===0,s=[{status:"skipped",seconds:0,message:"It never ran."}],r=new Map(e.filter(n).map(a=>[a,{...a,attempts:s}])),o=r.size>0?[{code:"fail-fast",cause:"the run stopped early (--bail)",tests:[...r.values()]}]:[],i=T(e,a=>a.group);for(let a of e.
filter(l=>l.hook&&b(l))){let l=(i.get(a.group)??[]).filter(p=>!p.hook&&(a.name===a.group||` > ${p.name}`.includes(` > ${a.name} > `))),c=l.every(p=>Y(p)==="skipped")?l:[];c.length>0&&o.push({code:"set-up",cause:"a hook failed",tests:c,group:a.group,waitsFor:[a]})}return{cases:e.map(a=>r.get(a)??a),gaps:[...o,...Wt(e,"--bail may have stopped the run")],assumptions:ah(t)?[{code:"threshold-unchecked",subject:"Vitest"}]:[]}}var Ro=String.raw`[\p{L}_$][\p{L}\p{N}_$]*`,ic=new RegExp(String.raw`^${Ro}(\.${Ro})*$`,"u"),ch=new RegExp(`^(${Ro})(?:$|[([{])`,"u");function Ee(e){return[e.classname,e.suite].find(t=>ic.test(t))}function He(e){return e.hook||!ic.test(e.classname)?void 0:ch.exec(e.name)?.[1]}function tr(e){return!e.selector?.testNg&&e.name.replace(/\(\)$/,"")===He(e)}function Ve(e){return e.split("$")[0]??""}function nr(e){let t=e.name.includes("[")?He(e):void 0,n=[...e.classname.split("$").slice(1),...t?[`${t}\
()`]:[]];return n.map((s,r)=>n.slice(0,r+1).join("."))}function sr(e){let t=new Set(e.except),n=new Set(Ke(e)?.map(({test:s})=>s));return e.known.some(s=>To(s)&&(t.has(s)||s.hook&&!n.has(s)))}function To(e){return L(e)&&!me(e)}function Ke(e){if(e.kind!=="select"||e.groups==="all")return;let t=new Set([...e.groups,...e.tests.filter(s=>s.selector?.testNg).map(s=>s.group)]),n=C([...e.tests,...e.known.filter(s=>t.has(s.group))]);return n.every(Ee)?n.map(s=>({test:s,wholeClass:t.has(s.group)})):void 0}
function On(e){let t=e.filter(s=>s.hook&&b(s)),n=T(t.length>0?e.filter(s=>!s.hook&&L(s)):[],s=>s.group);return t.filter(s=>!n.get(s.group)?.some(r=>`${r.classname}$`.startsWith(`${s.classname}$`))).map(s=>({code:"set-up",cause:`the set-up of ${s.classname} failed`,group:s.group,waitsFor:[s]}))}function rr(e,t){return[yt,Vt(e,t.filter(b))]}function Vt(e,t,n=!1){return{code:"after-tests",cause:n?`${e} may have stopped at the failure`:`${e} stopped at the failure`,waitsFor:t,suspected:n}}import{randomInt as ph}from"node:crypto";var Kt="junit.jupiter.execution.order.random.seed",or={code:"junit-seed-unknown"},dh=["**/*.{java,kt,groovy,scala,gradle,kts,properties}",".mvn/*.config","!**/{target,build}"],ac=/Orderer\W{1,3}Random|Order\(\W{0,9}Random/;async function Pn(e,t){let n=ac.test(t);if(!t.includes(Kt)){for(let s of await Fe(e,dh)){let r=(ze(s)??"").replace(/^[ \t]*(#|\/\/).*/gm,"");if(r.includes(Kt))return;n||=ac.test(r)}return n?cc():void 0}}function lc(e){return/runOrder[=":[ ]{1,9}(random|\$)/i.test(e)&&!/runOrder\.?random\.?seed/i.
test(e)?cc():void 0}function cc(){return String(ph(2**47))}var uh=/^(initializationError|executionError|classMethod|(setUp|tearDown)(Class|Module)( \(.*\))?|(setup|teardown)_(file failed|suite))$/,fh=/^(Forked Java VM exited abnormally|Timeout occurred\. Please note the time)/,mh=/^(.*[\\/])(target|build)[\\/]/,gh=/^[ \t]*at (?:\S*\/)?([\w.$]+)\.[^.(\n]+\((\w+\.(java|kt|groovy|scala)):(\d+)\)/gm;function ir(e,t){return t.drafts(e).filter(n=>{let s=K(n);if(!s)return!0;let{name:r,classname:o}=n;if(/^unittest\.loader\.(_FailedTest|ModuleImportFailure)$/.test(
o))t.notLoaded(r,n);else if(r==="Error"&&o==="")t.notLoaded(e.name,n);else if(s.message==="Build error")t.notLoaded(o||e.name,n);else if(fh.test(s.message)||/^Gradle Test (Executor|Run)\b/.test(o)){let i=`The process that ran ${n.group}`;t.problem({kind:"unexplained-exit",code:"died",subject:i,hadLoaded:!0,quote:H(n)})}else return(r===""||uh.test(r))&&(n.hook=!0),n.hook&&e.name==="setup_suite"&&(n.group=e.previous?.name||void 0),n.file===void 0&&hh(n,t),!0;return!1})}function hh(e,t){let[n=""]=e.
classname.split("$");for(let[,s="",r="",o,i]of H(e).matchAll(gh)){if(s.split("$")[0]!==n)continue;let a=n.slice(0,n.lastIndexOf(".")+1).replaceAll(".","/"),l=`src/test/${o==="kt"?"kotlin":o}/${a}${r}`,c=mh.exec(t.file.path)?.[1]??"",p=t.sources.existing(c+l);p&&Object.assign(e,{file:p,line:Number(i)});return}}var yh=/^[^[(]+\(\)$/,Sh=/^(\[\d+\]|repetition \d+ of)/;function kh(e){return le(e)==="name tests skipped failures errors timestamp hostname time"}var pc={runners:["gradle"],byShape:!0,wrote:e=>kh(e)&&e.cases.every(({attributes:t})=>t.classname!==void 0&&!t.file),read(e,t){let n=ir(e,t),s=t.runner==="gradle",r,o=$t(n,a=>{r??=xh(n);let l=a[0]?.name??"",c=a.slice(1).every(d=>r?.has(d));return(yh.test(l)||s&&c&&!Sh.test(l))&&(Ra(a)||!a.some(b))?ot(a):void 0});return Nt(o,t,s?"If these are Gradle's \
retries, set `reports.junitXml.mergeReruns = true` on the test task.":"If these are Gradle's retries, set `runner: gradle`."),o}};function xh(e){let t=new Set,n=e.map(s=>t.size<t.add(s.id).size);return new Set(e.slice(n.lastIndexOf(!0)+1))}var bh=/depends on not successfully finished/,wh=/org\.testng\.[\w.$]{1,100}\.invokeConfigurations\(/;function Fn(e,t){let s=e.filter(b).flatMap(p=>p.attempts.slice(-1));if(!(t||e.some(({suite:p})=>p==="TestSuite")||s.some(({detail:p})=>p?.includes("org.testng."))))return{cases:[...e],gaps:[]};let o=new Set(s.flatMap(({message:p})=>["",p])),i=new Set(e.filter(L).map(p=>p.id)),a=({id:p,attempts:d})=>!i.has(p)&&d.some(({message:u})=>bh.test(u)||o.has(u)),l=e.map(p=>{let d={...p,selector:{...p.selector,
testNg:!0}};return L(d)?d.attempts.some(({detail:u})=>wh.test(u??""))?{...d,hook:!0}:d:{...d,attempts:d.attempts.map(u=>({...u,deliberate:!a(d)}))}}),c=[...T(l.filter(a),p=>p.group)].map(([p,d])=>({code:"sequence",cause:"a test or set-up method that they depend on failed",group:p,tests:d,waitsFor:l.filter(b)}));return{cases:l,gaps:c}}import{readdir as Rh,readFile as Th,writeFile as uc}from"node:fs/promises";import{join as An}from"node:path";var dc=`// Flakegate's init script: chooses the tasks and tests of a round, tells of each test, and describes the build.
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
`;async function fc(e,t){return await uc(An(e,"plan.json"),JSON.stringify(t)),await uc(An(e,"flakegate.gradle"),dc),["--init-script",An(e,"flakegate.gradle"),`-Dflakegate.dir=${e}`]}async function ar(e){let t=(await Rh(e)).filter(n=>/^build-.*\.json$/.test(n)).sort();return Promise.all(t.map(async n=>JSON.parse(await Th(An(e,n),"utf8"))))}function mc(e){return ze(An(e,"begun.txt"))?.split(`
`)??[]}var gc="There were failing tests";async function hc(e,t){let{request:n,launch:s,exit:r,reports:o,console:i}=e,a=s?await ar(s.dir):[],l=a.flatMap(w=>w.tasks);if(s&&t.caught&&a.length>0&&l.length===0&&n.kind==="first")return{cases:[],problems:[],gaps:[],own:[Ae("gradle",s.dir)],harmlessExit:!0};if(e.stopped)return Eh(e,l,t);let c=n.kind==="first",p=c&&t.caught===!0&&r!==void 0&&U(r),d=await Ch(e,l,t,p),u=d.map(({report:w})=>w),f=u.flatMap(w=>w.cases),m=[...d,...Ne(f,o).map(w=>({report:w,task:void 0}))],
h=!("known"in n)||n.known.some(w=>w.selector?.task),S=m.flatMap(({report:w,task:O})=>w.cases.map(G=>yc(G,h?O:void 0))),g=l.some(w=>w.testNg),{cases:y,gaps:k}=Fn(S,g),x=y.filter(b),R=C(m.filter(({report:w})=>w.cases.some(b)).map(({task:w})=>w));k.push(...On(y));let v=w=>!w||w.failFast||w.followed&&!i.includes("BUILD SUCCESSFUL");!Ke(n)&&R.some(v)&&k.push(Vt("Gradle",x,R.includes(void 0)));let F=Oh(i),P=e.events().flatMap(w=>w.event==="cut"?w.group:[]),E=l.filter(w=>P.includes(w.path)&&!(w.failFast&&
R.includes(w))).map(({path:w})=>({kind:"incomplete-run",code:"jvm-ended",subject:w}));return{cases:y,gaps:k,own:s&&u.length===0&&(!c||p)?[Ae("gradle",s.dir)]:u,problems:[...m.flatMap(({report:w})=>w.problems),...F.length>0?F:E],carriesOver:s?l.map(w=>`${w.binaryResults}/*`):["**/test-results/*/binary/*"],retriedAlone:!0,statesCause:i.includes(gc),starts:a.length,version:a[0]?.version}}async function Eh(e,t,n){let s=await Qe(e,n,{runner:"gradle",describe:({classname:a,name:l,task:c})=>({suite:a,classname:a,
name:l,selector:{task:c},.../^(initializationError|executionError|classMethod)$/.test(l)&&{hook:!0}})}),r=(s?.cases??[]).filter(L).map(a=>{let l=t.find(({path:c})=>c===a.selector?.task);return yc(a,l&&{...l,failFast:!0})}),{cases:o}=Fn(r,t.some(a=>a.testNg)),i=t.map(a=>`${a.binaryResults}/*`);return{cases:o,gaps:rr("Gradle",o),problems:[],own:s&&[s],carriesOver:i,retriedAlone:!0}}async function Ch({collect:e},t,{readReport:n},s){let r=new Map;for(let o of t){let i=new Map((await e([`${o.reports}\
/**/*.xml`])).map(({path:a,copy:l})=>[a,l]));for(let a of s?(await ht(["**/*.xml"],o.reports)).paths:i.keys()){if(r.has(a))continue;let l=await n(i.get(a)??a);(i.has(a)||!l.cases.some(b))&&r.set(a,{report:l,task:o})}}return[...r.values()]}function yc(e,t){let n=Ve(Ee(e)??e.classname);if(!t)return{...e,group:n};let s={task:t.path,...t.failFast&&{failFast:!0}};return{...e,group:`${t.path} ${n}`,containers:nr(e),selector:s}}function Oh(e){return e.split("Execution failed for task '").slice(1).map(t=>({
task:t.slice(0,t.indexOf("'")),why:t.split("* Try:")[0]??""})).filter(({why:t})=>!t.includes(gc)).map(({task:t,why:n})=>{let s=n.split(`
`).slice(1),r=Ye(s.map(i=>i.replace(/^\s*>( Task .*)?/,"")).join(`
`)),o={subject:`Gradle's task ${t}`,quote:Dn(r,400)};return/compile/i.test(t)?{kind:"build-error",code:"not-built",...o}:n.includes("Rule violated for")?{kind:"unexplained-exit",code:"coverage-threshold",...o}:/Test Executor|Test process|Timeout has been exceeded/.test(n)?{kind:"incomplete-run",code:"jvm-ended",...o}:{kind:"unexplained-exit",code:"outside-tests",...o}})}var Ph=`x exclude-task p project-dir g gradle-user-home I init-script D system-prop P project-prop console
  warning-mode max-workers project-cache-dir include-build configuration task tests`.split(/\s+/),Fh=["v","version","h","help","?","m","dry-run","stop","status","t","continuous"],Sc=/^(assemble\w*|clean\w*|compile\w+|(test)?[cC]lasses|jar|war|javadoc|help|tasks|projects|properties|dependencies|dependencyInsight|wrapper|init)$/,Ah=/test|check|verify|e2e|^build$/i,kc={name:"gradle",oldest:"7.4.2",language:"jvm",dialects:[pc],catching:{programs:{gradle:["*"]}},async parse({argv:e},t){let n=te(e,/^gradlew?$/),
s=$(n?.args??[],{takesValue:r=>Ph.includes(r)});return n&&$h(s)?new Eo(t,n,s):void 0},bareCommand:()=>["gradle"]};function xc(e){return Bn(e).map(t=>t.slice(t.lastIndexOf(":")+1))}function $h(e){let t=xc(e),n=B(e,"x","exclude-task"),s=n.includes("check")||n.includes("test"),r=o=>Sc.test(o)||o==="build"&&s;return!_(e,...Fh)&&(t.length===0||!t.every(r))}var Eo=class{constructor(t,n,s){this.context=t;this.command=n;let r=A(N(s,"tests","rerun","rerun-tasks"));this.conditions=[...n.head,...r.filter(o=>!o.
startsWith("clean"))],this.mayServe=xc(s).some(o=>!(Sc.test(o)||Ah.test(o)))}context;command;conditions;mayServe;shares="its build folder";seed;begun=[];async plan(t,n){if(t.kind==="list")return[];if(t.kind!=="first")return[await this.launch(n,Nh(t,this.context))];this.seed=await this.drawSeed();let{caught:s,scriptLines:r}=this.context;return[await this.launch(n,{round:"first",trustCache:s,mayWait:r===void 0})]}async read(t){let{request:n,launch:s,exit:r}=t,o={...await hc(t,this.context),seed:this.
seed};if(n.kind!=="first"||!r)return o;let i=!U(r)&&o.cases.some(b);if(s){this.begun=mc(s.dir);let l=(await ar(s.dir)).flatMap(c=>i||c.waits?c.late:[]);return{...o,toPublish:qe(l.filter(c=>!this.begun.includes(c)))||void 0}}if(!i)return o;this.begun=t.console.match(/(?<=^> Task )\S+/gm)??[];let a=this.context.scriptLines?"the rest of the build":void 0;return{...o,toPublish:a,assumptions:await this.drawSeed()?[or]:[]}}async publish(t,n){return[await this.launch(n,{round:"publish",begun:this.begun})]}reproduce(t){
let{task:n="test",className:s,method:r}=Co({test:t,wholeClass:!1});return[...this.command.head,n,"--tests",r?`${s}.${r}`:s,"--rerun"]}drawSeed(){let{cwd:t,env:n,scriptLines:s}=this.context;return Pn(t,[...this.command.args,s,n.JAVA_TOOL_OPTIONS].join(" "))}async launch(t,n){let s=this.seed?{property:Kt,value:this.seed}:void 0,{head:r,args:o}=this.command;return{dir:t,args:[...r,...X(o,await fc(t,{...n,seed:s}))],follow:{path:t},readsStopped:!0}}};function Nh(e,{scriptLines:t}){let n=sr(e),s=e.except.
filter(a=>tr(a)&&L(a)).map(a=>({...Co({test:a,wholeClass:!1}),method:He(a)}));if(e.kind==="whole")return{round:"whole",except:s,ignoreFailures:n||t===void 0,skipsThreshold:e.except.length>0};if(!e.afterTests)return{round:"retry",tests:Ke(e)?.map(Co),except:s};let r=a=>C(a.flatMap(l=>l.selector?.task??[])),o=r(e.known.filter(a=>a.selector?.failFast||a.hook&&To(a))),i=r(e.known).filter(a=>!o.includes(a));return{round:"finish",finishedTasks:i,except:s.filter(({task:a=""})=>!i.includes(a)),ignoreFailures:n}}
function Co({test:e,wholeClass:t}){let n=Ee(e)??e.classname,s=t||_h(e)?void 0:He(e);return{task:e.selector?.task,className:t?Ve(n):n,method:s}}function _h({classname:e,name:t,attempts:n}){return!t.endsWith("()")&&!n.some(({detail:s})=>s?.includes(`${e}.${t}(`))}import{writeFile as uy}from"node:fs/promises";import{homedir as fy}from"node:os";import{dirname as my,join as Uo,resolve as Ic}from"node:path";var Lh=/^(-(f|s|gs|t|gt|P|pl|rf|T|l|b|D)|--(file|settings|global-settings|toolchains|global-toolchains|activate-profiles|projects|resume-from|threads|log-file|builder|define|color))$/,lr=/^(test|prepare-package|package|(pre-|post-)?integration-test|verify|install|deploy)$|surefire(-plugin)?:|failsafe(-plugin)?:/,Oo=/^(clean|validate|compile|test-compile|test)$|(surefire|jacoco)(-maven)?(-plugin)?:/,bc=/deploy|publish|push|upload/,zt="-Dmaven.clean.skip=true",cr="-Djacoco.skip=true",Po=["surefire",
"failsafe"].map(e=>`-D${e}.failIfNoSpecifiedTests=false`),pr=[...Po,...["it.failIfNoSpecifiedTests","failIfNoTests","maven.build.cache.enabled"].map(e=>`-D${e}=false`),...["surefire","failsafe"].map(e=>`-D${e}.skipAfterFailureCount=0`)];function wc({head:e,args:t}){let n=[],s=[],r=[...t];for(let o=r.shift();o!==void 0;o=r.shift())o.startsWith("-")?n.push([o,...r.splice(0,Lh.test(o)?1:0)]):s.push(o);return{head:e,flags:n,goals:s}}function $n({flags:e},...t){let n=e.findLast(([s=""])=>t.includes(s.
replace(/=.*/s,"")));return n&&(n[1]??/=(.*)/s.exec(n[0]??"")?.[1]??"")}function dr([e="",t]){return/^(-D|--define)$/.test(e)?t:/^(?:-D|--define=)(.*)/s.exec(e)?.[1]}function ur({flags:e},t){return e.map(dr).findLast(n=>n?.startsWith(`${t}=`))?.slice(t.length+1)}function Ce(e,t,n){let s=n.flatMap(r=>dr([r])?.split("=")[0]??[]);return[...e.head,...Fo(e,s).flags.flat(),...t,...n]}function Fo(e,t){return{...e,flags:e.flags.filter(n=>!t.includes(dr(n)?.split("=")[0]??""))}}function Ao(e){return $o(e,
/^(-(pl|rf|am|amd)|--(projects|resume-from|also-make|also-make-dependents))(=|$)/)}function $o(e,t){return{...e,flags:e.flags.filter(([n=""])=>!t.test(n))}}function vc(e){return e.flags.some(n=>/^(skipTests|maven\.test\.skip)(=true)?$/.test(dr(n)??""))||$n(e,"-v","--version","-h","--help")!==void 0?!1:e.goals.length===0||e.goals.some(n=>lr.test(n))}function ft(e){let t=e.findLastIndex(n=>lr.test(n));return e.map(n=>n==="deploy"?"install":n).filter((n,s)=>s>t?Oo.test(n):!bc.test(n))}function Rc(e){
let t=e.at(-1)??"";return t.includes(":")&&!lr.test(t)&&!Oo.test(t)}function Tc(e){let t=e.findLastIndex(n=>lr.test(n));return e.slice(0,Math.max(0,t)).some(n=>bc.test(n))}function No(e){return ft(e).map(t=>t==="install"?"verify":t)}function Yt(e){return e.length>0&&e.every(t=>Oo.test(t))}var Ec={runners:["maven"],wrote:({attributes:e,properties:t})=>/surefire|failsafe/.test(e["xsi:noNamespaceSchemaLocation"]??"")||"surefire.test.class.path"in t,read(e,t){let n=ir(e,t);for(let s of n)s.name===s.classname&&K(s)&&(s.hook=!0),s.attempts[0]?.message&&!/skipAfterFailureCount/i.test(s.attempts[0].message)&&se(s);return n}};import{dirname as jh,relative as Gh}from"node:path";var Ih=/\[(?:INFO|WARNING|WARN|ERROR)\] |Tests run: /,_o="[ERROR] Failed to execute goal ",Dh=/The forked VM terminated without properly saying goodbye|There was (a timeout|an error)\b.{0,40} fork/,Mh=/^(?:\[\w+\] )?Tests run: \d+, Failures: (\d+), Errors: (\d+), Skipped: \d+(?:, Flakes: \d+)?$/,Uh=/--- (?:maven-)?(?:surefire|failsafe)(?:-plugin)?:(\d[^\s:]{0,30}):/,Wh=/^[^\s([]+(\([^)]*\))?(\[\d+(\]|:.*\])){0,9}$/s;function Cc(e,{cwd:t,own:n,failsFast:s}){let{console:r,exit:o,request:i}=e,a=n.flatMap(
k=>k.cases),l=[...n,...Ne(a,e.reports)],p=l.some(({suites:k})=>Number(k[0]?.properties["surefire.skipAfterFailureCount"])>0)||s&&(i.kind==="first"||l.some(({cases:k})=>k.some(Lo))),d=l.flatMap(k=>Hh(k,t,p)),{cases:u,gaps:f}=Fn(o?d.map(Vh):d,!1);if(e.stopped){let k=[...u,...(e.hangs??[]).map(Bh)],x=l.flatMap(R=>R.problems);return{cases:k,problems:x,gaps:[...f,...On(u),...rr("Maven",k)],own:n,retriedAlone:!0}}let m=u.filter(b),h=r.split(`
`).map(jo),S=Jh(h),g=h.filter(k=>/^\[INFO\] BUILD (SUCCESS|FAILURE)/.test(k)),y=[...l.flatMap(k=>k.problems),...Dh.test(r)?[Kh(h)]:S.filter(k=>!k.byTests).map(zh),...Yh(h,u)];return f.push(...On(u)),m.length>0&&!Ke(i)&&(p&&f.push({code:"fail-fast",cause:"skipAfterFailureCount stopped the run"}),S.some(k=>k.byTests)?f.push(Vt("Maven",m)):!(o&&U(o))&&!r.includes("BUILD SUCCESS")&&f.push(Vt("Maven",m,!0))),{cases:u,problems:y,gaps:f,own:n,retriedAlone:!0,seed:/-Dsurefire\.runOrder\.random\.seed=(\d+)/.
exec(r)?.[1],starts:g.length,statesCause:g.length+S.length>0,version:Uh.exec(r)?.[1]}}function Bh({test:e,attempt:t,at:n}){let{suite:s,classname:r,name:o,hook:i,selector:a}=e;return{id:`${r}::${o}`,suite:s,classname:r,name:o,hook:i,...n,attempts:[t],selector:{...a,failFast:!0}}}function Lo({attempts:e}){return e.every(({status:t,message:n})=>t==="skipped"&&/^\??$|cancel|skipAfter/i.test(n))}function jo(e){let t=Math.max(0,e.search(Ih)),n=e.slice(0,t).split(" ");return e.slice(n.every(s=>s===""||
/\d/.test(s))?t:0).trimEnd()}function Jh(e){return e.flatMap((t,n)=>{if(!t.startsWith(_o))return[];let[,s=""]=e.slice(n,n+5).join(`
`).split(_o),r=/surefire|failsafe/.test(t)&&/individual test results|There are test failures/.test(s);return{first:t.slice(_o.length),byTests:r}})}function Hh({path:e,suites:[t],cases:n},s,r){let o=t?.properties.basedir,i=o===void 0?void 0:Gh(s,o)||".",c={plugin:(t?.attributes["xsi:noNamespaceSchemaLocation"]??"").includes("failsafe")||jh(e).endsWith("failsafe-reports")?"failsafe":"surefire",...i&&{module:i},failFast:r};return n.map(p=>{let d=Ve(Ee(p)??p.classname),u=i===void 0||i==="."?d:`${i}/${d}`;
return{...p,group:u,containers:nr(p),selector:c}})}function Vh(e){return e.attempts.length===1||Y(e)!=="passed"||Wh.test(e.name)?e:{...e,attempts:e.attempts.slice(0,-1)}}function Kh(e){let t=e.findIndex(s=>s.endsWith("Crashed tests:"));return{kind:"incomplete-run",code:"jvm-ended",subject:(t<0?void 0:e[t+1]?.split(" ").at(-1))??"Maven"}}function zh({first:e}){let t=Dn(e.trim(),400);return/Coverage checks have not been met/.test(e)?{kind:"unexplained-exit",code:"coverage-threshold",quote:t}:/compile|^on project /i.
test(e)?{kind:"build-error",code:"not-built",subject:"A module",quote:t}:{kind:"unexplained-exit",code:"outside-tests",subject:"Maven",quote:t}}function Yh(e,t){let n=Oe(e.flatMap(r=>Mh.exec(r)?.slice(1)??[]).map(Number)),s=t.flatMap(r=>r.attempts).filter(({status:r})=>r==="failed").length;return n<=s?[]:[{kind:"no-report",code:"counts-differ",subject:"Maven",of:"failures",counted:n,reported:s}]}import{stripVTControlCharacters as qh}from"node:util";var Xh=/^\[INFO\] Running ([\w.$]+)$/,Qh=/^\[(\w+)\] Tests run: .{1,200} in ([\w.$]+)$/,Zh=/^\[INFO\] --- ([\w.-]+):[^\s:]+:([\w-]+) \S+ @ (\S+) ---$/,ey=/^\[INFO\] (Deferring deploy for |Deploying \S+ at end)/,Nn=class{#e=new Set;#t=!1;#s=!1;#n;#r;watch=(t,n)=>{let s=jo(qh(t)),[,r]=Xh.exec(s)??[];r&&n({event:"test",key:r,test:{suite:r,classname:r,name:r,selector:{plugin:this.#n}}}),r&&n({event:"began",key:r,holds:"unreported"});let[,o,i]=Qh.exec(s)??[];i&&n({event:"ended",key:i,status:o==="ERRO\
R"?"failed":"passed"});let[,a="",l,c]=Zh.exec(s)??[];c&&l==="deploy"&&/^(maven-)?deploy(-plugin)?$/.test(a)&&this.#e.add(c),c&&(this.#n=a.includes("failsafe")?"failsafe":"surefire"),this.#t||=c!==void 0,this.#s||=ey.test(s),this.#r=/^\[ERROR\] +mvn <\w+> -rf (\S+)$/.exec(s)?.[1]??this.#r};withoutDeployed(t){if(!this.#t)return t?this.#r?["-rf",this.#r]:[]:void 0;let n=this.#s?[]:[...this.#e];return n.length>0?["-pl",n.map(s=>`!:${s}`).join(",")]:[]}};import{readFile as ty}from"node:fs/promises";import{join as ny,sep as sy}from"node:path";var ry={"maven-surefire-plugin":"test","maven-failsafe-plugin":"integration-test"};async function Pc(e,t){let n=await Fe(e,["**/pom.xml","!**/target","!**/src"]),s=await Promise.all(n.map(Oc)),r=new Map(s.map(l=>[qt(l,"artifactId"),l])),o=[];for(let l of s){let c=[l];for(let[p]=tt(l,"parent");p&&c.length<20;[p]=tt(c[0],"parent")){let[d,u,f]=[qt(p,"groupId"),qt(p,"artifactId"),qt(p,"version")],m=ny(t,...d.split("."),u,f,`${u}-${f}.pom`);r.has(u)||r.set(u,await Oc(m)),c.unshift(r.get(u))}o.push(c)}
let i=JSON.stringify(C(o.flat()));return{repeatsClasses:o.some(l=>l.includes(void 0)||oy(l))||i.includes('dependenciesToScan"'),settings:i}}function oy(e){return Object.entries(ry).some(([t,n])=>{let s=new Set(n==="test"?["default-test"]:[]);for(let r of e.flatMap(iy).filter(o=>qt(o,"artifactId")===t))for(let o of tt(r,"executions/execution"))tt(o,"goals/goal").map(a=>String(a).trim()).includes(n)&&s.add(qt(o,"id")||"default");return s.size>1})}function iy(e){return[e,...tt(e,"profiles/profile")].
flatMap(t=>[...tt(t,"build/pluginManagement/plugins/plugin"),...tt(t,"build/plugins/plugin")])}function tt(e,t){let n=(s,r)=>s.flatMap(o=>typeof o=="string"?[]:o[r]??[]);return t.split("/").reduce(n,e?[e]:[])}function qt(e,t){let[n]=tt(e,t);return typeof n=="string"?n.trim():""}async function Oc(e){let{default:t}=await import("./xml2js-3UO724Z6.js");try{return await t.parseStringPromise(await ty(e,"utf8"),{explicitRoot:!1,ignoreAttrs:!0})}catch{return}}async function Fc(e){let t=new Map;for(let n of await Fe(
e,["**/*.{java,kt,groovy,scala}","!**/target"])){let s=n.replace(/\.\w+$/,"").split(sy);for(let r of s.keys()){let o=s.slice(r).join(".");t.set(o,(t.get(o)??0)+1)}}return n=>t.get(n)??0}var fr="FlakegateSelectsNone",mr={surefire:"test",failsafe:"it.test"};function Xt(e){return e.selector?.plugin==="failsafe"?"failsafe":"surefire"}function gr({test:e,wholeClass:t}){let n=He(e);return t||!n?Ve(Ee(e)??""):`${e.classname}#${n}${e.name.startsWith(`${n}[`)?`+${n}[*]`:""}`}function Go(e){let t=n=>C(e.filter(({test:s})=>Xt(s)===n).map(gr)).join(",");return[`-Dtest=${t("surefire")||fr}`,t("failsafe")?`-Dit.test=${t("failsafe")}`:"-DskipITs"]}function Ac({known:e,except:t,tests:n},s,r){let[
o,i]=[new Set(t),new Set(n)],a=c=>i.has(c)||!c.hook&&L(c)&&!o.has(c)||c.selector?.failFast===!0&&(Lo(c)||M(c)),l=e.filter(c=>Xt(c)===s);return[...T(l,c=>Ve(Ee(c)??""))].filter(([c,p])=>c!==""&&p.some(d=>o.has(d)&&L(d))&&!p.some(a)).filter(([c,p])=>r(c)<=C(p.map(d=>d.group)).length).map(([c])=>`%regex[${ie(c.replaceAll(".","/"))}(\\$.*)?.class]`)}function $c({known:e,except:t},n){let s=a=>a.map(l=>gr({test:l,wholeClass:!1})),r=new Set(t),o=new Set(s(e.filter(a=>!r.has(a)))),i=t.filter(a=>Xt(a)===
n&&tr(a));return C(s(i)).filter(a=>!o.has(a))}var ay=["maven.deploy.skip","maven.deploy.file.skip","skipNexusStagingDeployMojo","skipPublishing"],ly=["docker.skip.push","dockerfile.push.skip","jkube.skip.push"],cy=[`-Dtest=${fr}`,`-Dit.test=${fr}`,"-DskipTests","-DskipITs"],py=/ -(T|fae|l |rf|-threads|-fail-at-end|-log-file|-resume)|mvnd|deployAtEnd|nexus-staging|central-pub/,dy=["","surefire.","failsafe."].map(e=>`${e}rerunFailingTestsCount`);function Io(e,t){let n=t||Gc(e)?["jib.skip"]:[];return[...ay,...ly,...n].map(s=>`-D${s}=true`)}function hr(e){
return e.filter(t=>!ft(e).includes(t))}function Do(e,t,n=""){let s=e.length>0?"":`${n} ${/"defaultGoal":\["[^"]*/.exec(t)}`,r=[...hr(e),...s.match(/\b(deploy|\w{1,20}:push)\b/g)??[],...!Yt(e)&&jc(t+s)?["push"]:[]];return C(r).join(", ")||void 0}function _c(e,t){let n=dy.flatMap(r=>Nc(r,t)).flatMap(r=>{let[,o]=/^\$\{(.+)\}$/.exec(r)??[],i=o?Nc(o,t):[];return i.length>0?i:r}),s=jc(t)&&Mo(t,"integration-test");return n.some(r=>r!=="0")&&!Tc(e)&&!s}function Lc(e,t,n){let s=$o(e,/^(-l|--log-file)(=|$)/),
{goals:r}=s,o=t.includes('"modules"')&&(r.length===0||r.join().includes("deploy")),i=n&&o?n.withoutDeployed(!py.test(t)):[];if(!i)return[];let a=[...cy,zt,cr,...pr],l=i.length>0?hr(r).filter(d=>!d.includes("deploy")):[],c=r.filter(d=>!l.includes(d)),p=Ce(s,c,[...i,...a]);return l.length>0?[p,Ce(s,[...ft(r),...l],a)]:[p]}function Nc(e,t){let n=r=>t.match(new RegExp(`(?<=${ie(r)})[^\\s"]*`,"g"))??[],s=n(`${e}=`);return s.length>0?s:n(`"${e}":["`)}function jc(e){return Gc(e)||Mo(e,"push|deploy-file")}
function Gc(e){return/jib:build\b/.test(e)||e.includes("jib-maven-plugin")&&Mo(e,"build")}function Mo(e,t){return new RegExp(`"goal":\\[[^\\]]{0,200}"(${t})"`).test(e)}var Dc="-Dmaven.test.failure.ignore=true",gy=["**/TEST-*.xml","**/{surefire,failsafe}-reports/*.txt"],hy=["**/*.exec","**/.surefire-*"],yy=["**/{src,junitreports,site-packages}","**/target/{classes,test-classes}"],Mc=/failIfNo(Specified)?Tests=false/,Uc={name:"maven",oldest:"2.22.2",language:"jvm",versionOf:"maven-surefire-plugin",dialects:[Ec],catching:{programs:{mvn:["*"]}},async parse({argv:e,env:t},n){let s=te(e,/^mvn[wd]?$/),r=s&&wc(s);return r&&vc(r)?new Wo(n,{...n.env,...t},r):void 0},allowsNoTests:e=>Mc.
test(e),bareCommand:()=>["mvn"]},Wo=class{constructor(t,n,s){this.context=t;this.env=n;this.command=s;let r=$n(s,"-f","--file")??".";this.mayServe=Rc(s.goals),this.root=Ic(t.cwd,r.endsWith(".xml")?my(r):r);let o=Fo(Ao(s),Object.values(mr));this.conditions=Ce(o,s.goals,[]).filter(i=>i!=="clean")}context;env;command;conditions;mayServe;shares="its build folder";root;firstRun=new Nn;version;junitSeed;runOrderSeed;toPublish;waits=!1;async plan(t,n){if(t.kind==="list")return[];let s=await this.project();
if(t.kind==="first")return[await this.first(s)];let r=Ke(t),o=r?No(this.command.goals):ft(this.command.goals),i=t.seed&&t.seed!==this.junitSeed&&!this.runOrderSeed,a=[...Sy(t,o,s)?[Dc]:[],...Io(this.settings(s.settings),r!==void 0),...i?[`-Dsurefire.runOrder.random.seed=${t.seed}`]:[],...this.seeded(),...pr];return(r?this.narrowed(r).map(([c,p])=>Ce(c,o,[...p,...a])):[Ce(this.command,o,[...await this.wide(t,s,n),...a])]).map(c=>({args:c,watch:new Nn().watch,readsStopped:!0}))}async read(t){let{launch:n,
request:s,exit:r}=t,{cwd:o,work:i,caught:a,readReport:l}=this.context,c=k=>[...k.map(x=>`${this.root}/${x}`),...yy.map(x=>`!${this.root}/${x}`)],p=n?(await t.collect(c(gy))).map(({copy:k})=>k):[],d=[];for(let k of p.filter(x=>x.endsWith(".xml")))d.push(await l(k));let u=t.stopped||[...d,...t.reports].some(({cases:k})=>k.some(M)),f=u?(await this.project()).settings:"",m=Cc(t,{cwd:o,own:d,failsFast:f.includes('skipAfterFailureCount"')});this.version??=m.version;let h=a||Mc.test(this.command.flags.
flat().join(" ")),S=s.kind!=="first"||h&&r&&U(r),g={...m,own:d.length===0&&S?[Ae("maven",i)]:d,carriesOver:u||s.kind!=="first"?c(hy):void 0};if(s.kind!=="first"||!u||!r)return{...g,toPublish:this.toPublish};if(!n)for(let k of t.console.split(`
`))this.firstRun.watch(k,()=>{});U(r)||(this.toPublish=Do(this.command.goals,f,this.context.scriptLines));let y=!n&&await Pn(this.root,this.settings(f))?[or]:[];return{...g,seed:m.seed??this.runOrderSeed??this.junitSeed,toPublish:this.toPublish,assumptions:y}}async publish(){let t=this.settings((await this.project()).settings);return Lc(this.command,t,this.waits?void 0:this.firstRun).map(n=>({args:n}))}reproduce(t){let n=No(this.command.goals),s=n.length>0?n:[Xt(t)==="failsafe"?"verify":"test"],
r=Go([{test:t,wholeClass:!1}]).filter(o=>o!=="-DskipITs"||!Yt(s));return Ce(this.command,s,[...r,...Po])}async first(t){let{goals:n}=this.command,s=this.settings(t.settings);this.junitSeed=await Pn(this.root,s),this.runOrderSeed=lc(s),this.context.scriptLines===void 0&&_c(n,s)&&(this.toPublish=Do(n,t.settings)),this.waits=this.toPublish!==void 0;let i=[...!this.context.caught&&!$n(this.command,"-l","--log-file")&&Yt(n)&&!t.repeatsClasses?[Dc]:[],...this.waits?Io(s,!1):[],...this.seeded()];return{
args:Ce(this.command,this.waits?ft(n):n,i),watch:this.firstRun.watch,readsStopped:!0}}narrowed(t){let n=this.context.scriptLines===void 0&&$n(this.command,"-f","--file")===void 0;return[...T(t,({test:o,wholeClass:i})=>i||!He(o)).values()].flatMap(o=>J([...T(o,gr)],([i])=>i)).map(o=>{let i=o.flatMap(([,p])=>p),a=C(i.map(({test:p})=>p.selector?.module)),l=n&&a.every(p=>p&&!/^\.\.|^[!?-]|[,:]/.test(p)),c=[...Go(i),...l?["-pl",a.join(","),"-am"]:[],zt,cr];return[l?Ao(this.command):this.command,c]})}async wide(t,{
repeatsClasses:n},s){if(t.kind==="select"){let i=await Fc(this.root),a=l=>n?[]:Ac(t,l,i);return[zt,...await this.excluding(a,s)]}let r=!this.toPublish&&hr(this.command.goals).some(i=>i!=="deploy"),o=/^[3-9]\.(?!0\.0-)/.test(this.version??"");return[...r?[zt]:[],...t.except.length>0?["-Djacoco.haltOnFailure=false"]:[],...o?await this.excluding(i=>$c(t,i),s):[]]}async excluding(t,n){let s=[];for(let r of["surefire","failsafe"]){let o=t(r),i=ur(this.command,mr[r]);if(!(o.length===0||ur(this.command,
`${r}.excludesFile`)))if(i){let[a=[]]=J(o,l=>`!${l}`);s.push(`-D${mr[r]}=${[i,...a.map(l=>`!${l}`)].join(",")}`)}else{let a=Uo(n,`${r}-excludes.txt`);await uy(a,`${o.join(`
`)}
`),s.push(`-D${r}.excludesFile=${a}`)}}return s}seeded(){let t={[Kt]:this.junitSeed,"surefire.runOrder.random.seed":this.runOrderSeed,"failsafe.runOrder.random.seed":this.runOrderSeed};return Object.entries(t).flatMap(([n,s])=>s?`-D${n}=${s}`:[])}settings(t){let n=ze(Uo(this.root,".mvn","maven.config")),{MAVEN_ARGS:s,MAVEN_OPTS:r,JAVA_TOOL_OPTIONS:o}=this.env;return[...Ce(this.command,[],[]),this.context.scriptLines,n,s,r,o,t].join(" ")}project(){let t=`${this.env.MAVEN_ARGS??""} ${this.env.MAVEN_OPTS??
""}`,n=ur(this.command,"maven.repo.local")??/-Dmaven\.repo\.local=(\S+)/.exec(t)?.[1];return Pc(this.root,Ic(this.context.cwd,n??Uo(fy(),".m2","repository")))}};function Sy(e,t,{repeatsClasses:n}){let s=e.known.some(o=>Xt(o)==="failsafe"&&M(o)),r=e.kind==="whole"||Yt(t)||s;return sr(e)||r&&t.length>0&&!n}import{writeFile as Ty}from"node:fs/promises";import{join as Vc}from"node:path";import{existsSync as ky}from"node:fs";import{readFile as xy}from"node:fs/promises";import{dirname as Wc,join as by,resolve as Bo}from"node:path";async function Bc(e,t){let n=i=>(t?B(t,i):[]).map(a=>Bo(e,a)),s=[e,...n("manifest-path").map(Wc),...n("workspace-remap")].flatMap(Wn),r=t?[]:await Fe(e,["**/Cargo.lock","!**/target"]),o=[];for(let i of C([...s,...r.map(Wc)]))for(let a of[by(i,".config","nextest.toml"),...n("config-file")].filter(ky))o.push(...await wy(await xy(a,"utf8"),i));return C(o)}async function wy(e,t){let{parse:n}=await import("./dist-WMIWWVGK.js"),s;try{s=n(e)}catch{return[]}let{store:r,profile:o={}}=s,i=C(["defau\
lt",...Object.keys(o)]).map(l=>Bo(t,String(r?.dir??"target/nextest"),l));return Object.values(o).flatMap(({junit:l})=>typeof l?.path=="string"?l.path:[]).flatMap(l=>i.map(c=>Bo(c,l)))}var Jc={runners:["nextest"],wrote:({root:e})=>e.name==="nextest-run"||e.uuid!==void 0&&e.tests!==void 0,read:(e,t)=>t.drafts(e).map(n=>{let[,s,r]=/panicked at (?:'.{0,1000}', )?(\S{1,500}\.rs):(\d+)/.exec(H(n))??[];return t.locate(n,s,r),e.name.startsWith("@setup-script:")&&(n.hook=!0),n})};var _n=["E","filterset","filter-expr"];function yr(e){return[...T(e,t=>t.classname)].map(([,t])=>`(${Jo(t)} & (${t.map(n=>`test(=${Sr(n.name)})`).join(" | ")}))`).join(" | ")}function Jo(e){return C(e.map(t=>`binary_id(=${Sr(t.classname)})`)).join(" | ")}function Ho(e,t){let n=B(e,..._n).map(r=>`(${r})`),s=n.length>0?`(${n.join(" | ")}) & (${t})`:t;return X(A(N(e,..._n)),["-E",s])}function Sr(e){return e.replace(/[^\w:-]/gu,t=>`\\u{${t.codePointAt(0)?.toString(16)}}`)}import{stripVTControlCharacters as vy}from"node:util";var Ry=/^ {0,12}(?:TRY \d+ )?([A-Z][A-Z+-]{1,15}) \[[^\]]{1,20}\] (?:\([^)]{1,30}\) )?(\S+) (.+)/;function Hc(){let e=!1;return(t,n)=>{let s=vy(t);e||=/^ *Cancell?ing due to (signal|interrupt)/.test(s);let[,r="",o,i]=Ry.exec(s)??[];if(!o||!i||r==="SKIP")return;let a=`${o} ${i.trim()}`;n({event:"test",key:a,test:{suite:o,classname:o,name:i.trim()}});let l=r==="PASS"||r==="LEAK",c=/^(START|SLOW|TERMINATING|TRMNTG)$/.test(r)||e&&r.startsWith("SI\
G");n(c?{event:"began",key:a}:{event:"ended",key:a,status:l?"passed":"failed"})}}var Ey=`p package exclude bin example test bench F features build-jobs cargo-profile target target-dir
  manifest-path cargo-message-format config Z R rerun run-ignored partition platform-filter E filterset filter-expr j
  jobs test-threads retries flaky-result max-fail debugger tracer no-tests stress-count stress-duration failure-output
  success-output status-level final-status-level show-progress max-progress-running message-format color P profile
  message-format-version archive-file archive-format extract-to cargo-metadata workspace-remap binaries-metadata
  target-dir-remap build-dir-remap config-file user-config-file tool-config-file`.split(/\s+/),xr={takesValue:e=>Ey.includes(e)},Kc=["fail-fast","ff","no-fail-fast","nff","max-fail"],Cy=/^ *Summary \[[^\]\n]*\] \d+(\/\d+)? tests? run:(.*)/gm,Oy={kind:"no-report",code:"report-replaced",subject:"nextest"},Py={kind:"build-error",code:"not-built",subject:"A test binary"},kr={noTests:4,testsFailed:100,buildFailed:101,listFailed:104},Yc={name:"nextest",oldest:"0.9.100",dialects:[Jc],catching:{programs:{
cargo:["*nextest *"]}},async parse({argv:e},t){let n=te(e,/^cargo(-nextest)?$/);if(!n)return;let s=l=>$(l,{...xr,stopAtPositional:!0}).rest,[r,...o]=s(n.args.slice(n.args[0]?.startsWith("+")?1:0)),[i,...a]=s(o);if(!(r!=="nextest"||i!=="run"&&i!=="r")&&!_($(a,xr),"h","help","no-run"))return new Vo(t,e.slice(0,e.length-a.length),a)},allowsNoTests:e=>/--no-tests[= ](pass|warn)/.test(e),bareCommand:()=>["cargo","nextest","run"]},Vo=class{constructor(t,n,s){this.context=t;this.head=n;this.args=s;this.
flags=$(s,xr),this.inScript=t.scriptLines!==void 0;let r=st(N(this.flags,..._n,...Kc,"R","rerun","retries"));this.conditions=[...n,...A(r)]}context;head;args;conditions;flags;inScript;async plan(t,n){if(t.kind==="list")return[];let[s,r]=[Vc(n,"nextest.toml"),Vc(n,"junit.xml")],o=t.kind==="first"?"":`fail-fast = false
`;return await Ty(s,`[profile.default]
${o}junit.path = ${JSON.stringify(r)}
`),(t.kind==="first"?[this.args]:this.reruns(t)).map(i=>({args:[...this.head,...X(i,["--tool-config-file",`flakegate:${s}`])],report:r,watch:Hc()}))}async read(t){let{request:n,launch:s,reports:r,console:o,exit:i}=t,{cwd:a,readReport:l}=this.context,c=s?[s.report,...await Bc(a,this.inScript?void 0:this.flags)]:[],p=await Promise.all((await t.collect(c)).map(({copy:k})=>l(k))),d=$e(p,r),u=[...o.matchAll(Cy)].map(([,k,x=""])=>({cutShort:k,counts:x})),f=i?.kind==="exited"?i.code:void 0,m=[];u.some(
({cutShort:k})=>k)?m.push({code:"fail-fast",cause:"nextest stopped at the failure"}):u.length===0&&d.some(b)&&m.push({code:"fail-fast",cause:"nextest may have stopped at the failure",suspected:!0});let h=[...p,...r].flatMap(k=>k.problems);(f===kr.buildFailed||f===kr.listFailed)&&/^error: (could not compile|command .* exited|creating test list)/m.test(o)&&h.push(Py),s&&u.slice(0,-1).some(({counts:k})=>/failed|timed out/.test(k))&&h.push(Oy);let g=n.kind==="first"&&u.length===1&&u[0]?.counts.includes(
" 0 skipped"),y=n.kind==="first"?{unfiltered:g,stopped:m.length>0}:void 0;return{cases:d.map(k=>({...k,...k.hook?{group:void 0}:s&&{containers:Fy(k)},selector:y})),own:p,problems:h,gaps:m,starts:u.length,harmlessExit:(this.context.caught||n.kind!=="first")&&f===kr.noTests,statesCause:f===kr.testsFailed,version:n.kind==="first"&&f!==0&&!this.inScript?await this.version():void 0}}reproduce(t){return[...this.head,...zc(this.flags,[t])]}async version(){let t=[...this.head.slice(0,this.head.lastIndexOf(
"nextest")+1),"--version"];return/^cargo-nextest\S* (\d[\d.]*)/.exec((await this.context.probe({argv:t,env:{}})).stdout)?.[1]}reruns(t){let{known:n}=t,s=/no-fail-fast|max-fail/.test(this.context.scriptLines??""),r=!this.inScript||!s&&n.some(p=>p.selector?.stopped),o=A(N(this.flags,...Kc)),i=$(X(o,r?["--no-fail-fast"]:[]),xr);if(t.kind==="whole"||t.groups==="all")return[this.without(i,t)];let a=new Set(t.groups),[l,c]=[n.filter(p=>a.has(p.group)),t.tests.filter(p=>!a.has(p.group))];return[...l.length>
0?[Ho(N(i,"partition"),Jo(l))]:[],...J(c,p=>yr([p])+p.name).map(p=>zc(i,p))]}without(t,{except:n,known:s}){let r=this.inScript?s.some(i=>i.selector?.unfiltered):B(t,"partition").every(i=>i.startsWith("hash:")),[o]=J(r?n:[],i=>`test(=${Sr(i.name)}) | `);return o?Ho(t,`not (${yr(o)})`):A(t)}};function zc(e,t){let n=A(st(N(e,..._n,"partition"))),s=t.some(({name:r})=>r.startsWith("-"))?[]:C(t.map(r=>r.name));return X(n,["-E",yr(t),...s])}function Fy({name:e}){let t=e.split("::").slice(0,-1);return t.
map((n,s)=>t.slice(0,s+1).join("::"))}import{existsSync as iS}from"node:fs";import{delimiter as aS,join as Er,resolve as lp}from"node:path";var Ay=/^[ \t]*(\S.{0,500}?\.py):(\d+):/gm;function Ln(e){let t=e.split("."),n=t.findLastIndex(s=>!new RegExp("^\\p{Lu}","u").test(s))+1;return t.slice(0,n||1).join(".")}function qc({classname:e,name:t}){let n=e.slice(Ln(e).length).split(".").slice(1),s=t.includes("[")?[...n,t.slice(0,t.indexOf("["))]:n;return s.map((r,o)=>s.slice(0,o+1).join("::"))}function br(e,t){for(let[,n="",s]of t.matchAll(Ay)){let r=n.slice(Math.max(n.lastIndexOf("/"),n.lastIndexOf("\\"))+1,-3);if(`.${e}.`.includes(`.${r}\
.`))return{file:n,line:Number(s)}}}function wr(e){return e?.startsWith("failed on setup with")?e:void 0}var $y=/^(failed on teardown|test teardown failure)/,Ny="pytest ran it again; its report does not describe this failure.",Xc={runners:["pytest"],wrote:e=>e.name==="pytest"||e.root.name==="pytest tests"||e.parent!==void 0&&le(e)==="name errors failures skipped tests time timestamp hostname",read(e,t){let n=[],s=new Map;for(let[o,i]of e.cases.entries()){let a=t.draft(i,e);if(Ly(a,t))continue;t.locate(a,i.attributes.file,Number(i.attributes.line)+1),se(a);let l=n.at(-1);a.classname&&(a.group=l?.classname===
a.classname?l.group:Ln(a.classname)),i.results?.some(({attributes:d})=>d.type==="pytest.xfail")&&(a.selector={xfail:"unsure"});let c=K(a),p=s.get(a.id);if(c&&$y.test(c.message)){let d=_y(i,e.cases[o+1]),u=p&&b(p)?p:a;if(d&&(u.retryScope=d),p&&jy(p,c))continue}if(c){let d=br(a.classname,H(a));t.locate(a,d?.file,d?.line),a.cause=wr(c.message)}s.set(a.id,a),n.push(a)}let r=Number(e.attributes.tests)!==n.length;return $t(n,o=>{let i=o.slice(0,-1);if(!i.every(d=>Y(d)==="passed")||!(r||o.some(b)))return;
let a=ot(i).map(d=>({...d,status:"failed",message:Ny})),l=ot(o.slice(-1)),{message:c,detail:p}=l.find(d=>d.status==="failed")??{};return[...a.map(d=>c?{...d,message:c,...p&&{detail:p}}:d),...l]})}};function _y({attributes:e},t){return t?t.attributes.classname===e.classname?void 0:"group":"all"}function Ly(e,t){let n=K(e)?.message;if(n==="collection failure")t.notLoaded([e.classname,e.name].filter(Boolean).join("."),e);else if(n==="internal error"&&e.name==="internal")t.problem({kind:"unexplained\
-exit",code:"outside-tests",subject:"pytest",quote:H(e)});else if(e.name===""&&n===void 0)t.problem({kind:"incomplete-run",code:"cut-short",subject:"pytest"});else return!1;return!0}function jy(e,t){let n=K(e);if(!n)return!1;let s=[n.detail,t.message,t.detail];return n.detail=V(s.filter(Boolean).join(`

`),wt),n.seconds+=t.seconds,t.output&&(n.output=[...n.output??[],...t.output]),!0}import{randomInt as Gy}from"node:crypto";function Zc(e){return"known"in e&&Iy(e)||`${Gy(1,2**32)}`}function ep(e,t,n){return!("known"in t)||M(e)?{hashSeed:n}:t.kind==="select"?{passingSeed:n}:{}}function Iy(e){let{known:t,except:n}=e,s=e.kind==="select"?e.tests:[];if(e.serial)return Ko([...s,...t]);if(e.kind==="select"){let c=[...s.filter(p=>!p.selector?.values),...e.groups.length>0?n:[]];return Ko(c.filter(Qc))}let r=new Set(n),o=t.filter(c=>M(c)&&!r.has(c)),i=o.some(({attempts:c})=>c.filter(({status:p})=>p==="failed").length>1),a=new Set(
o.map(c=>c.selector?.hashSeed)),l=o.map(c=>c.selector?.passingSeed).findLast(c=>c&&!a.has(c));return(i?void 0:Ko(n.filter(Qc)))??l}function Ko(e){return e.find(t=>t.selector?.hashSeed)?.selector?.hashSeed}function Qc(e){return e.name.includes("[")}import{isAbsolute as Dy,relative as My,resolve as Uy,sep as zo}from"node:path";function tp({classname:e,name:t},n,s){let r=e.split(".");for(let o=0;o<r.length;o++)for(let i=r.length;i>o;i--){let a=r.slice(o,i).join("."),l=n.flatMap(c=>{let p=c.length-`${a}.py`.length;return c[p-1]===zo&&c.slice(p).replaceAll(zo,".")===`${a}.py`?[{id:[c,...r.slice(i),t].join("::"),root:Uy(c.slice(0,p))}]:[]});if(l.length>0)return l.length===1?l[0]:l.find(({root:c})=>c===s)}}function Qt(e){return e.id.split("::")[0]??
""}function vr(e,t){let n=Qt(e),s=t===void 0?n:My(t,n),r=Dy(s)||!/^[-@]/.test(s)?s:`.${zo}${s}`,o=e.id.indexOf("@",Math.max(n.length,e.id.lastIndexOf("]")));return r+e.id.slice(n.length,o<0?void 0:o)}function Rr(e,t,n){let s="known"in t?t.known:[],r=new Map(s.filter(M).map(o=>[j(o),o]));return e.map(o=>{if(Y(o)!=="skipped")return o;let i=M(o)?o:r.get(j(o)),a=o.attempts.at(-1);return!i||!a||!n(o,i)?o:{...o,attempts:o.attempts.with(-1,{...a,status:"passed",message:"",deliberate:void 0})}})}var Wy=/\S depends on \S|previous test failed/,By=/^(\[XPASS\(strict\)\]|(Failed: )?Unexpected success)/,Jy=/\d (passed|failed|errors?)\b.{0,200} in \d[\d.]{0,12}s/,Hy=/^!+ [^!\n]* !+$/m,Vy=/^(FAIL Required test coverage of .*|ERROR: Coverage failure: .*)$/m,Ky=5;async function np(e,t,n){let{request:s,launch:r,exit:o,console:i}=e,a=await Qe(e,t,{runner:"pytest",describe:Yo}),l=await e.collect(r?[!a&&r.usersReport||r.report]:[]),c=[...a?[a]:[],...await Promise.all(l.map(({copy:y})=>t.readReport(y)))],
p=_e(c,e),d="known"in s,u=d||p.cases.some(M)?await e.collect([n,`${n}.*`]):[],f=d?void 0:u.find(({path:y})=>y===n)?.copy,m=!a&&i.includes("coverage: platform"),h=p.cases.map(y=>{let k={...ep(y,s,r?.hashSeed),...m&&{cov:m},...f&&{coverage:f}};return{...y,containers:qc(y),selector:{...y.selector,...k}}});h=Rr(h,s,Yy),s.kind==="select"&&(h=qy(h,s.tests));let S=h.filter(b);(S.length>0||s.kind==="select")&&(h=Qy(h.map(Xy)));let g=a?.gaps??(S.length>0?eS(i):[]);return{cases:h,own:c,gaps:s.kind==="list"?
[]:[...Zy(h,S),...g],problems:[...p.problems,...a?[]:tS(i)],harmlessExit:(t.caught||d)&&o?.kind==="exited"&&o.code===Ky,inOrder:c.length===1&&a?.starts===1&&!e.events().some(zy),assumptions:a?.assumptions,starts:a?.starts,version:a?.version,seed:a?.seed??/^Using --randomly-seed=(\d+)/m.exec(i)?.[1]}}function Yo(e,t){let{suite:n,classname:s,name:r,sequence:o,retryScope:i,inWorker:a,...l}=e,c=t.findLast(({status:p})=>p==="failed");return{suite:n,classname:s,name:r,file:Qt({id:e.node}),line:br(s,c?.
detail??"")?.line,group:Ln(s)||n,sequence:o,retryScope:i,cause:wr(c?.message),selector:l}}function zy(e){return e.event==="test"&&e.test.inWorker===!0}function Yy({selector:e},{attempts:t}){return e?.xfail!=="unsure"?e?.xfail==="marked":t.every(({status:n,message:s})=>n!=="failed"||By.test(s))}function qy(e,t){let n=new Set(t.filter(r=>r.retryScope).map(r=>r.id)),s=e.filter(r=>b(r)&&r.retryScope);return e.map(r=>{if(!n.has(r.id)||b(r))return r;let o=s.find(i=>i.retryScope==="all"||i.group===r.group);
return o?{...r,attempts:o.attempts.slice(-1)}:r})}function Xy(e){let[t]=e.attempts;return t&&!L(e)&&Wy.test(t.message)?{...e,attempts:[{...t,deliberate:!1}]}:e}function sp(e){return Y(e)==="skipped"&&e.attempts[0]?.deliberate===!1}function Qy(e){let t=new Set(e.filter(n=>sp(n)&&!n.sequence).map(n=>n.group));return e.map(n=>t.has(n.group)?{...n,sequence:"file"}:n)}function Zy(e,t){let n=e.filter(sp),s=T(t,r=>r.group);return[...T(n,r=>r.group)].map(([r,o])=>({code:"sequence",cause:"a test that the\
y depend on failed",tests:o,group:r,waitsFor:s.get(r)??t}))}function eS(e){return Hy.test(e)?[{code:"stopped",cause:"pytest stopped early"}]:Jy.test(e)?[]:[{code:"fail-fast",cause:"pytest may have stopped early (-x, --maxfail)",suspected:!0}]}function tS(e){let t=/^ImportError while loading conftest '?([^'\n]*)/m.exec(e)?.[1];if(t)return[{kind:"build-error",code:"not-built",subject:t}];let n=Vy.exec(e)?.[0];return n?[{kind:"unexplained-exit",code:"coverage-threshold",quote:n}]:[]}import{mkdir as rS,writeFile as jn}from"node:fs/promises";import{join as Zt}from"node:path";var rp=`"""Flakegate's pytest plug-in. It selects tests exactly, and writes the events of src/results/events.ts.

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
`;var op=`"""Loads the plug-in so that coverage.py counts neither it nor this file."""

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
`;var en="flakegate_pytest";async function ip(e,t){let n=Zt(e,`${en}-1.dist-info`);await rS(n,{recursive:!0}),await jn(Zt(n,"METADATA"),`Metadata-Version: 2.1
Name: flakegate
Version: 1
`),await jn(Zt(n,"entry_points.txt"),`[pytest11]
${en} = ${en}
`),await jn(Zt(e,`${en}.py`),op),await jn(Zt(e,"plugin.txt"),rp),await jn(Zt(e,"plan.json"),JSON.stringify(t))}function tn({classname:e,name:t}){return[e,t]}async function ap(e,t,n){let{tests:s,groups:r}=e.kind==="select"?e:{tests:[],groups:"all"},o=n&&e.known.length>0&&e.known.every(qo),i=new Set(e.except),a=e.known.filter(({group:g=""})=>r==="all"?o:r.includes(g)),l=C([...s,...a]).filter(g=>!i.has(g)),c={only:l.map(tn),except:e.except.map(tn),values:s.flatMap(g=>g.selector?.values?[[...tn(g),g.selector.values]]:[]),listed:o,nodes:[]},p=r==="all"?void 0:await oS(C([...l,...a]),t);if(!p)return[{...c,rest:r===
"all"?"all":[]}];let d=g=>p.get(g),u=g=>C(g.map(y=>Qt(d(y)))),f={...c,rest:u(a),files:u([...p.keys()])};if(!s.every(L)||n&&l.every(qo))return[f];let[m,h]=[new Set(l),new Set(f.rest)],S=g=>{let y=Qt(d(g));return vr(h.has(y)?{id:y}:d(g),(g.selector?.cwd??t)===t?t:void 0)};return J([...T(p.keys(),S)],([g])=>g).map(g=>{let y=g.flatMap(([,k])=>k);return{...f,only:y.filter(k=>m.has(k)).map(tn),rest:u(y).filter(k=>h.has(k)),nodes:g.map(([k])=>k),root:[...p.values()][0]?.root}})}function qo(e){return e.
selector?.node!==void 0}async function oS(e,t){let n=e.every(qo)?[]:await Fe(t,["**/*.py"]),s=new Map;for(let r of e){let{node:o,root:i}=r.selector??{},a=o?{id:o,root:i}:tp(r,n,t);if(!a)return;s.set(r,a)}return s}var lS=/^(-h|-VV?|--(help|version|co|collect-?only|fixtures(-per-test)?|funcargs|markers|setup-?(only|plan)|cache-show(=.*)?))$/,pp=["lf","last-failed","sw","stepwise","sw-skip","stepwise-skip"],cS="k m deselect ignore lfnf last-failed-no-failures maxfail r tb color durations junitxml junit-xml html cov-report".split(" "),dp=[..."vqxl",...pp,"verbose","quiet","exitfirst","ff","cache-clear","no-header","cov-append"],pS=[...dp,"s","strict-markers","cov-branch"],dS=["pytest.ini","pytest.toml","pypr\
oject.toml","tox.ini","setup.cfg"],uS=["","3","3.9","3.10","3.11","3.12","3.13","3.14","3.15"].map(e=>`python${e}`),Tr=(e,t)=>Object.fromEntries(e.map(n=>[n,t])),up={name:"pytest",oldest:"6.2.5",language:"python",dialects:[Xc],catching:{programs:{...Tr(["pytest","py.test"],["*"]),...Tr(uS,["*-m pytest *","*-m unittest *"]),...Tr(["uv","poetry","coverage","pipenv","pdm"],["*run *pytest *"]),...Tr(["tox","nox","uvx"],[])}},allowsNoTests:()=>!0,bareCommand:()=>["pytest"],async parse({argv:e,env:t},n){
let s=te(e,/^(pytest(-3)?|py\.test)$/);if(!(!s||s.args.some(r=>lS.test(r))))return new Xo(s,{...n.env,...t},n)}},Xo=class{constructor(t,n,s){this.command=t;this.env=n;this.context=s;this.flags=$(t.args,{takesValue:a=>!pS.includes(a)}),this.isDirect=s.scriptLines===void 0;let r=N(this.withoutPaths(),...cS,...dp);this.conditions=[...t.head,...A(r)];let o=` ${s.scriptLines??t.args.join(" ")} ${n.PYTEST_ADDOPTS??""}`,i=`${o} ${fS(s.cwd)}`;this.usesRandomOrder=/\s--random-order\b/.test(i),this.order=
{seed:/--random(?:ly|-order)-seed[= ]['"]?(\d+)/.exec(i)?.[1]??(this.usesRandomOrder&&!i.includes("--random-order-seed")?"random":void 0),seedFlag:this.usesRandomOrder?"--random-order-seed=N":"--randomly-seed=N",parallel:/\s(-n ?|--numprocesses[= ])(?!0)\w/.test(o)}}command;env;context;finishesWhileRetrying=!0;order;conditions;flags;isDirect;usesRandomOrder;async plan(t,n){if(t.kind==="first"||t.kind==="list"){let r=t.kind==="list"?["--collect-only"]:[];return[await this.launch(t,n,X(this.command.
args,r))]}let s=await ap(t,this.context.cwd,this.isDirect);return Promise.all(s.map((r,o)=>this.rerun(t,Er(n,`${o}`),r)))}read(t){let n=/--data-file[=\0]([^\0]+)/.exec(this.command.head.join("\0"))?.[1];return np(t,this.context,lp(this.context.cwd,n??this.env.COVERAGE_FILE??".coverage"))}reproduce(t,{seed:n,serial:s}){let{node:r,xdist:o,hashSeed:i}=t.selector??{};return[...i?["env",`PYTHONHASHSEED=${i}`]:[],...this.command.head,...this.usesRandomOrder&&s?["--random-order-bucket=none"]:cp(n),...r?
[vr({id:r},this.context.cwd)]:["-k",t.name.split("[")[0]??""],...s&&(o||this.order.parallel)?["-n0"]:[]]}withoutPaths(){let t=(n="")=>iS(lp(this.context.cwd,n.split("::")[0]??""));return{...this.flags,items:this.flags.items.filter(n=>n.name||!t(n.values[0]))}}rerun(t,n,s){let{known:r,except:o}=t,i=t.kind==="whole",a=_(this.flags,"cov")||r.some(f=>f.selector?.cov),l=N(s.nodes.length>0?this.withoutPaths():this.flags,...pp),c=X(A(l),["--maxfail=0",...a&&!i?["--no-cov"]:[],...a&&i&&o.length>0?["--co\
v-fail-under=0"]:[],...s.root&&(s.root!==this.context.cwd||this.isDirect)?[`--rootdir=${s.root}`]:[],...s.nodes]),d=(!i||o.length>0)&&!this.isDirect?r.find(f=>f.selector?.coverage):void 0,u=i||t.serial?r.map(tn):[];return this.launch(t,n,c,{...s,whole:i,order:u,coverage:d?.selector?.coverage})}async launch(t,n,s,r){let{head:o}=this.command,i=Er(n,"junit.xml"),a=`--junitxml=${i}`,l=Er(n,"plugin");await ip(l,{flag:a,serial:t.serial,rerun:r});let c=this.env.PYTEST_DISABLE_PLUGIN_AUTOLOAD||_(this.flags,
"disable-plugin-autoload"),p=!this.isDirect||o.some(k=>/^(-[a-zA-Z]*[IEi]$|PYTHONPATH=)/.test(k)),d=this.usesRandomOrder&&(t.serial||t.seed===this.order.seed),u=[...cp(t.seed,d?"random-order":"randomly"),...t.serial&&this.order.parallel?["-n0"]:[],...c&&!p?["-p",en]:[]],m=t.kind==="first"||t.kind==="whole"?B(this.flags,"junitxml","junit-xml").at(-1):void 0,h=m?[a,...X(s,u)]:X(s,[...u,a]),S=/^\d+$/.test(this.env.PYTHONHASHSEED??"")?void 0:Zc(t),y={PYTHONPATH:[this.env.PYTHONPATH,l].filter(Boolean).
join(aS),...S&&{PYTHONHASHSEED:S}};return{args:[...o,...h],env:y,follow:{path:n},describe:Yo,readsStopped:!0,report:i,usersReport:m,hashSeed:S}}};function fS(e){return(dS.map(s=>ze(Er(e,s))??"").join(`
`).replace(/#.*/g,"").match(/--random-order[\w-]{0,20}(?:[= ]\w{1,100})?/g)??[]).join(" ")}function cp(e,t="randomly"){return e===void 0?[]:[`--${t}-seed=${e}`]}var fp={runners:["rspec"],wrote:e=>/^rspec\d*$/.test(e.name),read:(e,t)=>e.cases.map(n=>{let s=t.draft(n,e),{file:r}=n.attributes,o=H(s);if(se(s),!r)return s;s.group=r;let i=Qo(r,o);return i===void 0||(t.locate(s,r,i),s.cause=`${r}
${o}`),s})};function Qo(e,t){let n=t.indexOf(`${e}:`);return n<0?void 0:Number.parseInt(t.slice(n+e.length+1),10)||void 0}import{writeFile as gp}from"node:fs/promises";import{join as Zo}from"node:path";var mp=`# Flakegate's RSpec plug-in. It selects examples exactly, and writes the events of src/results/events.ts.
# plugin.ts describes plan.rb, which defines RERUN. No json gem is loaded: it could clash with Bundler's choice.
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
      (@lists[list] ||= RERUN[list].group_by { |known| known["file"] }).fetch(file(example.metadata), [])
    end

    def retried(example)
      name = text(example.full_description)
      candidates("only", example).find do |known|
        next known["name"] == name unless unnamed?(example)
        known["place"] ? known["place"] == place(example) : known["name"].start_with?(name.strip)
      end
    end

    def in_rest?(example)
      return false unless RERUN["rest"] == "all" || RERUN["rest"].include?(file(example.metadata))
      name = text(example.full_description)
      same = example.example_group.examples.count { |other| other.full_description == example.full_description }
      candidates("except", example).none? do |known|
        next known["place"] == place(example) && (unnamed?(example) || known["name"] == name) if known["place"]
        known["name"] == name && same == 1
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
      test = {name: known && known["place"] ? known["name"] : example.full_description}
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
      elsif !RERUN["whole"]
        SimpleCov.external_at_exit = true
      elsif RERUN["except"].any?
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
      files = RERUN["rest"] == "all" ? [nil] : RERUN["rest"] + RERUN["only"].map { |known| known["file"] }
      return super if files.include?(nil)
      files.uniq.select { |file| File.exist?(file) }.map { |file| File.expand_path(file) }
    end
  end

  # A later "--order random" would undo a "--seed".
  module Ordering
    def seed
      RERUN["seed"] ? RERUN["seed"].to_i : super
    end
  end

  # Only a run of the whole command writes the user's reports.
  module Formatters
    def add(formatter, *outputs)
      paths = outputs.select { |output| output.is_a?(String) || output.class.name == "Pathname" }
      return super(formatter, File::NULL) if paths.any? && RERUN && !RERUN["whole"]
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
`;async function hp(e,t){return await gp(Zo(e,"flakegate.rb"),mp),await gp(Zo(e,"plan.rb"),`module Flakegate
RERUN = ${ei(t)}
end
`),["--require",Zo(e,"flakegate.rb")]}function ei(e){return typeof e=="string"?`'${e.replace(/['\\]/g,"\\$&").replaceAll("\r",`' "\\r" '`)}'`:Array.isArray(e)?`[${e.map(ei).join(`,
`)}]`:e===!0?"true":e?`{${Object.entries(e).map(([t,n])=>`'${t}' => ${ei(n)}`).join(", ")}}`:"nil"}var gS=/^(-[hv]|--(help|version|init|bisect(=.*)?))$/,yp="before(:suite) hook",kp=["only-failures","next-failure","n"],xp="e example E example-matches t tag P pattern exclude-pattern f format o out".split(" "),hS=[...kp,..."fail-fast color no-color force-color tty b backtrace p profile".split(" ")],yS=[...xp,"r","require","I","O","options","order","seed","default-path"],SS=/^\w+ coverage .{0,80}(is below the expected minimum coverage|since the last time).*/m,bp={name:"rspec",oldest:"3.12",dialects:[
fp],catching:{programs:{rspec:["*"],bundle:["exec *rspec *"]}},bareCommand:()=>["rspec"],async parse({argv:e},t){let n=te(e,/^rspec$/),s=n?.args.some(r=>gS.test(r)||t.caught&&r==="--dry-run");return n&&!s?kS(n,t):void 0}};function kS({head:e,args:t},n){let s=$(t,{takesValue:o=>yS.includes(o)}),r=N(st(s),...xp,...hS);return{finishesWhileRetrying:!0,conditions:[...e,...A(r)],async plan(o,i){if(o.kind==="list")return[];let a=o.kind==="first"?void 0:xS(o,_(s,...kp));return[{args:[...e,...X(t,await hp(
i,a))],follow:{path:i},describe:vp,readsStopped:!0}]},read:o=>bS(o,n),reproduce(o,{seed:i}){let a=/^.*?\[[\d:]{1,100}\]/s.exec(o.selector?.example?.place??"")?.[0],l=[...[ti(o)??[]].flat(),...o.hook?[]:["--example",o.name]];return[...e,...a?[a]:l,...i?["--seed",i]:[]]}}}function xS(e,t){let{tests:n,groups:s}=e.kind==="select"?e:{tests:[],groups:"all"},r=new Set(e.except),o=e.known.filter(({hook:i,group:a=""})=>!i&&(s==="all"||s.includes(a)));return{only:[...n,...t?o:[]].filter(i=>!r.has(i)).map(
Sp),rest:n.every(ti)?s:"all",except:e.except.map(Sp),seed:e.seed,whole:e.kind==="whole"}}async function bS(e,t){let n=await Qe(e,t,{runner:"rspec",describe:vp});if(!n)return RS(e);let s=_e([{...n,cases:n.cases.filter(l=>!l.attempts[0]?.due)}],e),r=Rr(s.cases,e.request,l=>l.selector?.pending===!0),o=r.filter(l=>l.hook&&l.name===yp),i=o.length>0?{code:"set-up",cause:`a ${yp} failed`,waitsFor:o}:{code:n.gaps[0]?.code??"stopped",cause:"RSpec stopped early"},a=[...s.problems,...wp(e.console)];return{
...n,own:s.own,cases:r,gaps:n.gaps.length>0?[i]:[],problems:a}}function wp(e){let t=SS.exec(e)?.[0];return t?[{kind:"unexplained-exit",code:"coverage-threshold",quote:t}]:[]}function vp(e,t){let{name:n,file:s,place:r,hook:o,pending:i,containers:a,cause:l}=e,c=t.findLast(({status:p})=>p==="failed")?.detail??"";return{suite:"rspec",classname:s?wS(s):"rspec",name:n.replace(/(?![\t\n\r\x7f-\x9f])[\p{Cc}\ufffe\uffff]/gu,vS),file:s,line:s?Qo(s,c):void 0,group:s,containers:a,cause:l,hook:o?!0:void 0,selector:{
example:{file:s,name:n,place:r},pending:i}}}function wS(e){return e.replace(/\.[^/.]*$/,"").replaceAll("/",".").replace(/^\.+/,"")}function vS(e){return`\\x${e.charCodeAt(0).toString(16).padStart(2,"0")}`}function RS(e){let{cases:t,problems:n}=_e([],e),s=e.console,r=/\b\d{1,9} errors? occurred outside of examples/.exec(s)?.[0],o=r?[{kind:"unexplained-exit",code:"outside-tests",subject:"RSpec",quote:r}]:[];return{cases:t,gaps:t.some(b)?[{code:"fail-fast",cause:"RSpec may have stopped early (--fai\
l-fast)",suspected:!0}]:[],problems:[...n,...o,...wp(s)],seed:/^Randomized with seed (\d+)/m.exec(s)?.[1]}}function ti({file:e,group:t}){return e===void 0?void 0:t}function Sp(e){return e.selector?.example??{file:ti(e),name:e.name}}var H0=[Ga,As,ml,vn,Oi,up,Uc,Yc,bp,Ji,Ql,jl,rc,Ul,zl,kc];export{kt as a,ne as b,J as c,NS as d,fi as e,Ne as f,Qe as g,Fk as h,Ak as i,jk as j,wt as k,Gi as l,md as m,Ir as n,Wi as o,Zk as p,K as q,H as r,le as s,cn as t,je as u,_d as v,Xr as w,Qr as x,Nt as y,ir as z,H0 as A};
