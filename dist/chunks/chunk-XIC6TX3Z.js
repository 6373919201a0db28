import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{a as q,b as M,c as j,d as b,e as fe,g as z,k as L,l as G,n as Y,o as mt,p as le,r as ti,s as tt}from"./chunk-AXLQ5A4I.js";import{b as Xo,c as me,d as Qo,e as Zo}from"./chunk-EFO34DHD.js";import{a as T,b as E,c as Oe,d as Yo}from"./chunk-B6UCSF3K.js";import{b as gt,c as Fe}from"./chunk-EVDVZZ4Y.js";import{b as Se,c as Zt,d as _n,f as Ln,g as ei}from"./chunk-L4ERNK7P.js";import{b as ni}from"./chunk-DIFUXI4U.js";import{a as W}from"./chunk-NOUTKF2B.js";
import{b as $n,c as Ke,d as qe,f as oe,h as Nn,i as zo}from"./chunk-LZTLZHPY.js";import{c as ft}from"./chunk-PVKPOFII.js";import{a as qo,f as Qt}from"./chunk-ZOG7E7NJ.js";function Ae(e,t){let n=e.flatMap(s=>s.cases);return[...n,...$e(n,t).flatMap(s=>s.cases)]}function $e(e,t,n=s=>s.name){if(e.length===0||t.length===0)return[...t];let s=e.some(c=>c.hook&&b(c)),r=c=>M(c)||s&&!j(c),o=new Set(e.map(c=>c.id)),i=T(e.filter(r),c=>c.id),a=new Set(t.flatMap(c=>c.cases.map(p=>p.id))),l=e.filter(c=>!a.has(c.id));return t.map(c=>{let p=T(c.cases.filter(b),m=>m.id),d=({id:m})=>o.has(m)&&(p.get(m)?.length??0)<=(i.get(m)?.length??0),f=c.cases.filter(m=>!d(m)&&!(m.hook&&s&&l.length>
0)),u=f.filter(m=>m.hook?b(m):j(m));if(l.length===0||u.length>l.length)return{...c,cases:f};let y=new Set(u.some(b)?l.filter(r):[]),g=new Set;for(let m of u.filter(b)){let S=up(m,y,n);if(!S)return{...c,cases:f};y.delete(S),g.add(S)}return g.size>0&&(l=l.filter(m=>!g.has(m))),{...c,cases:[]}})}function up(e,t,n){let[s,r]=[xr(`${e.classname} ${e.name}`),xr(e.name)];for(let o of t){let i=xr(n(o));if(s.includes(i)||i.includes(r))return o}}function xr(e){return` ${e} `.replace(/[\s\p{P}\p{Cc}>]+/gu,"\
 ")}import{posix as Gp}from"node:path";function A(e,t){let n=[],s=[...e];for(let r=s[0];r!==void 0&&r!=="--"&&!(!kr(r)&&t.stopAtPositional);r=s[0])s.shift(),kr(r)?n.push(...si(r,t).map(o=>fp(o,s,t))):n.push({values:[r],words:[r]});return{items:n,rest:s}}function $({items:e,rest:t}){return[...e.flatMap(n=>n.words),...t]}function jn({items:e}){return e.filter(t=>t.name===void 0).flatMap(t=>t.values)}function _({items:e},...t){return e.some(n=>br(n,t))}function B({items:e},...t){return e.filter(n=>br(n,t)).flatMap(n=>n.values)}function N({
items:e,rest:t},...n){return{items:e.filter(s=>!br(s,n)),rest:t}}function nt({items:e,rest:t}){return{items:e.filter(n=>n.name!==void 0),rest:t}}function X(e,t){return e.toSpliced(e.includes("--")?e.indexOf("--"):e.length,0,...t)}function ht(e){return e.replace(/^.*[\\/]/s,"").replace(/\.(exe|cmd|bat)$/i,"")}function kr(e){return e.startsWith("-")&&e!=="-"}function br({name:e},t){return e!==void 0&&t.includes(e)}function si(e,t){if(e.startsWith("--")||t.style==="go"){let[r="",...o]=e.replace(/^--?/,
"").split("=");return[{name:r,values:o.length>0?[o.join("=")]:[],words:[e]}]}let n=e.charAt(1),s=e.slice(2);return s===""?[{name:n,values:[],words:[e]}]:t.takesValue(n)||!/^[a-z]/i.test(s)?[{name:n,values:[s.replace(/^=/,"")],words:[e]}]:[{name:n,values:[],words:[`-${n}`]},...si(`-${s}`,t)]}function fp(e,t,n){let s=[];if(n.takesMany?.(e.name)){let r=t.findIndex(kr);s.push(...t.splice(0,r<0?t.length:r))}else e.values.length===0&&n.takesValue(e.name)&&s.push(...t.splice(0,1));return{name:e.name,values:[
...e.values,...s],words:[...e.words,...s]}}var oi="s q silent quiet if-present loglevel",wr={values:"p package",switches:`${oi} y yes no no-install offline prefer-offline node-options`},mp=`reporter r reports-dir report-dir o temp-directory temp-dir t include n exclude x extension e config c
  src branches functions lines statements resolve require i cwd nycrc-path cache-dir parser-plugins ignore-class-methods`,gp=[{program:/^(env|cross-env)$/,values:"u unset",switches:"",assigns:!0},{program:/^exec$/,switches:"",assigns:!0},{program:/^xvfb-run$/,values:"s server-args n server-num e error-file f auth-file w wait p xauth-protocol"},{program:/^go(1\.[\w.]+|tip)?$/,verb:/^(run|tool)$/,values:`C asmflags buildmode compiler covermode coverpkg exec gccgoflags gcflags installsuffix ldflags\
 mod modfile
      overlay p pgo pkgdir tags toolexec`},{program:/^npx$/,...wr},{program:/^npm$/,verb:/^(exec|x)$/,...wr},{program:/^(pnpm|yarn)$/,verb:/^(exec|dlx)$/,...wr},{program:/^(c8|nyc)$/,values:mp},{program:/^node$/,values:"r require import loader experimental-loader C conditions env-file env-file-if-exists disable-warning",unless:"test test-reporter e eval p print",starts:/node_modules|^\/.*\/bin\/[^./]+$/},{program:/^(python|pypy)[\d.]*t?$|^py$/,values:"W X",unless:"c"},{program:/^uv$/,verb:/^run$/,
values:`with w with-editable with-requirements extra no-extra group no-group only-group package python p project
      directory env-file index default-index index-url i extra-index-url find-links f index-strategy resolution
      prerelease exclude-newer config-file cache-dir color link-mode upgrade-package P reinstall-package refresh-package`},{program:/^(poetry|pipenv|pdm|hatch)$/,verb:/^run$/,values:"C directory P project p venv"},{program:/^coverage[\d.-]*$/,verb:/^run$/,values:"source include omit rcfile data-file concurrency context debug"},{program:/^bundler?$/,verb:/^exec$/,values:"gemfile"}];function yt(e){let t=Rr(e);if(!t)return{head:e.slice(0,1),program:ne(e[0]),args:e.slice(1)};let n=yt(t.inner);return{
...n,head:[...t.words,...n.head]}}function te(e,t){let n=yt(e);return t.test(n.program)?n:void 0}function Rr(e){let t=ne(e[0]),n=gp.find(({program:p})=>p.test(t));if(!n)return;let s=ri(e.slice(1),n,t);n.verb&&(s=n.verb.test(s[0]??"")?ri(s.slice(1),n,t):[]);let r=n.assigns?s.findIndex(p=>!/^\w+=/.test(p)):0,o=s[r];if(o===void 0||n.starts?.test(o)===!1)return;let i=s.slice(r),a=e.slice(0,-i.length);if(t==="npm"&&!a.includes("--")){let p=Tr(i.slice(1));return p&&{name:t,words:[...a,"--"],inner:[o,...p]}}
let l=n.assigns&&a.length===r+1,c=a.slice(1).map(p=>[p.slice(0,p.indexOf("=")),p.slice(p.indexOf("=")+1)]);return{name:t,words:a,inner:i,env:l?Object.fromEntries(c):void 0}}function Tr(e){let t=[...e,"--"].indexOf("--"),n=e.slice(0,t).filter(s=>!Er(s));return n.some(s=>s.startsWith("-"))?void 0:[...n,...e.slice(t+1)]}function Er(e){return vr(oi,/^--?([\w-]+)(?:=\w+)?$/.exec(e)?.[1])}function ne(e=""){let t=ht(e.replace(/\/(?=(@[^/]*)?$)/,"")),n=t.indexOf("@",1);return(n<0?t:t.slice(0,n)).replace(
/\.[cm]?js$/,"")}function ri(e,{values:t,switches:n,unless:s},r){let o=A(e,{takesValue:a=>vr(t,a),stopAtPositional:!0,style:r.startsWith("go")?"go":"getopt"});return n!==void 0&&o.items.some(a=>!vr(`${t} ${n}`,a.name))||_(o,...s?.split(" ")??[])?[]:o.rest[0]==="--"?o.rest.slice(1):o.rest}function vr(e="",t){return!!t&&e.split(/\s+/).some(n=>n===t)}var hp=process.platform==="win32"?6e3:6e4;function J(e,t,n=hp){return Yo(e,s=>Buffer.byteLength(t(s))+1,n)}async function Gn(e,t){if(e.kind==="list")return[];if(e.kind==="first")return[[]];let n=a=>J(E(a.map(l=>t.patternOf(l))),l=>l,t.limit),s=new Set(e.except),r=e.known.filter(a=>!s.has(a));if(e.kind==="whole"){let a=s.size>0?n(r):[];return a.length===1?a:[[]]}if(e.groups==="all"){let a=s.size>0?await t.list?.():void 0;return a?n(yp(a,e)):[[]]}let[o,i]=[new Set(e.groups),e.tests.filter(a=>!s.has(a))];return n([...i,...r.filter(a=>o.has(a.group))])}function yp(e,{except:t}){let n=T(t,s=>s.name);return e.
filter(s=>!n.get(s)?.pop()).map(s=>({name:s}))}function xe(e){return oe(e).replace(/[\p{Cc}\u2028\u2029]/gu,t=>`\\x{${t.charCodeAt(0).toString(16)}}`)}function In(e,t){let n=e.startsWith("(?i)"),s=n?e.slice(4):e;if(/\\[AzQpPx]|\[:/.test(s))return!0;try{return new RegExp(s,n?"i":"").test(t)}catch{return!0}}import{mkdtemp as Ap}from"node:fs/promises";import{join as pi}from"node:path";import{writeFile as wp}from"node:fs/promises";import{join as vp}from"node:path";import{existsSync as Sp}from"node:fs";import{isAbsolute as xp,join as kp,resolve as ii,sep as bp}from"node:path";var ze=class{constructor(t,n){this.cwd=t;this.root=n;let s=kp(n,bp);this.prefixes=n.length>1?[...new Set([s,Se(s)])]:[],this.folders=t===n?[t]:[t,n]}cwd;root;placed=new Map;prefixes;folders;place(t){let n=this.placed.get(t);if(n===void 0){let s=t.replace(/^file:\/\/(\/(?=\w:))?/,"").replaceAll("\\","/"),r=/^(\w:)?\//.test(s),o=r&&!xp(s)?void 0:Zt(this.root,ii(this.cwd,s));n=r?o??this.byTail(s,2)??t:this.existing(s)??o??t,this.placed.set(t,n)}return n}byTail(t,n){let s=t.split("/").filter(Boolean).
slice(-32);for(let r=0;r<=s.length-n;r++){let o=this.existing(s.slice(r).join("/"));if(o)return o}}existing(t){let n=this.folders.map(s=>ii(s,t)).find(Sp);return n&&Zt(this.root,n)}portable(t){let n=t;for(let s of this.prefixes)n.includes(s)&&(n=n.split(s).reduce((r,o)=>(/[\w.]$/.test(r)?r+s:r)+o));return n}};var Rp={output:256*1024,detail:16*1024};async function Ye(e,t){let n=new Cr(t.outputFile),s=new ze(t.cwd,t.root),r=Tp(e).map(o=>Ep(o,t,s,n));return await n.save(),{path:t.outputFile,fromEvents:!0,producer:t.runner,suites:[],notices:[],cases:r.flatMap(({cases:o})=>o),gaps:r.flatMap(({gaps:o})=>o),problems:r.flatMap(({problems:o})=>o),assumptions:e.flatMap(o=>o.event==="assumption"?[o.reason]:[]),starts:e.filter(({event:o})=>o==="start").length,seed:e.find(o=>o.event==="seed")?.seed,version:e.find(
o=>o.event==="start")?.version}}function RS(e,t){return Array.from(ai(e,ci).values(),({test:n,attempts:s})=>li(n,s,t))}function Ne(e,t){return{path:vp(t,"output"),fromEvents:!0,producer:e,suites:[],cases:[],problems:[],notices:[]}}function Tp(e){let t=0;return[...T(e,({event:n})=>n==="start"?++t:Math.max(1,t)).values()]}function Ep(e,{runner:t,describe:n,limits:s=Rp},r,o){let i=ai(e,m=>ci(Cp(m,s,o))),a=e.filter(m=>m.event==="problem").map(({event:m,...S})=>S),l=e.some(({event:m})=>m==="start")&&
!e.some(({event:m})=>m==="end"),c=l?[...i.values()].filter(({began:m})=>m):[],p=`${t} ended while this test was running: a crash, an exit or a time-out`;for(let{attempts:m,began:S}of c)m.push({status:"failed",seconds:0,message:p,startedAt:S?.at});l&&c.length===0&&a.length===0&&a.push(Fp(t,i.size>0));let d=e.filter(m=>m.event==="cut"),f=new Map(d.flatMap(m=>m.keys?.map(S=>[S,m.cause])??[])),u=new Map;for(let[m,{test:S,attempts:h,excluded:k}]of i){let x=h.length>0?h:[Pp(k&&!f.has(m),f.get(m))];u.set(
m,li(n(S,h),x,r))}let y=[...u].flatMap(([m,{attempts:S}])=>S[0]?.due&&!f.has(m)?m:[]),g={event:"cut",code:l?"crash":"stopped",cause:`${t} stopped early`,keys:y};return{cases:[...u.values()],gaps:[...d,g].flatMap(m=>Op(m,u)),problems:a}}function ai(e,t){let n=new Map;for(let s of e){let r="key"in s?n.get(s.key):void 0;if(s.event==="test"){let o=s.excluded??r?.excluded??!1;r?Object.assign(r,{test:{...r.test,...s.test},excluded:o}):n.set(s.key,{test:s.test,excluded:o,attempts:[]})}else r&&s.event===
"began"?r.began={at:s.at}:r&&s.event==="ended"&&(r.attempts.push(t(r.began?{...s,startedAt:s.startedAt??r.began.at}:s)),r.began=void 0)}return n}function li(e,t,n){let{suite:s,classname:r,name:o,group:i,idName:a=o,wholeId:l,fromRoot:c,file:p,...d}=e,f=n.portable(G(l??`${r||s}::${a}`)),u=p&&!c?n.place(p):p||void 0;return{suite:s,classname:r,name:o,group:i,file:u,...d,id:f,attempts:[...t]}}function ci(e){let{status:t,startedAt:n,spans:s,detail:r,echo:o,deliberate:i,due:a}=e,l=Math.max(0,e.seconds??
0);if(t==="passed")return{status:t,seconds:l,startedAt:n,output:s,message:""};let c=le(e.message??""),p={status:t,seconds:l,startedAt:n,output:s,message:c,detail:r};if(t==="skipped")return{...p,deliberate:i,due:a};let{location:d,race:f}=Qo({...e,message:c},e.output);return{...p,location:d,race:e.race||f,echo:o}}function Cp(e,t,n){let{status:s,output:r,deliberate:o=!0}=e,i=G(e.detail??"").trim(),a=G(e.message??"").trim()||Ke(i);return{...e,deliberate:o,message:a||(s==="failed"?"It failed without \
a message.":""),detail:Y(i,t.detail)||void 0,race:e.race||me(a,i)||void 0,spans:r?n.add(Y(G(r),t.output)):e.spans}}function Pp(e,t){return e?{status:"skipped",seconds:0,message:""}:{status:"skipped",seconds:0,message:t?`It never ran, because ${t}.`:"It never ran.",due:!0}}function Op(e,t){let{code:n,cause:s,keys:r,behind:o=[]}=e,i=c=>c.flatMap(p=>t.get(p)??[]),a=i(o).filter(b);if(!r)return[{code:n,cause:s,group:e.group,waitsFor:a}];let l=i(r).filter(c=>!z(c));return[...T(l,c=>c.group)].map(([c,p])=>({
code:n,cause:s,group:c,tests:p,waitsFor:a}))}function Fp(e,t){return{kind:t?"incomplete-run":"build-error",code:"died",subject:e,hadLoaded:t}}var Cr=class{constructor(t){this.path=t}path;#e=[];#t=0;add(t){let n=this.#t;return this.#t+=Buffer.byteLength(t),this.#e.push(t),[{path:this.path,start:n,end:this.#t}]}async save(){this.#e.length>0&&await wp(this.path,this.#e)}};function _e(e,{reports:t}){let n=[...e,...t].flatMap(s=>s.problems);return{own:e,cases:Ae(e,t),problems:n,gaps:[]}}async function St(e,{cwd:t,root:n,work:s},r){let o=e.events();if(o.length===0)return;let i=pi(await Ap(pi(s,"printed-")),"output"),a=await Ye(o,{...r,cwd:t,root:n,outputFile:i});return("known"in e.request||a.gaps.length>0||a.cases.some(M))&&await e.collect(o.flatMap(l=>l.event==="writes"?l.path:[])),a}var di=e=>e.root.name==="chainsaw-report",ui={runners:["chainsaw"],wrote:di,read(e,t){let n=t.drafts(e),s=e.attributes.package;if(!di(e)||s===void 0)return n;let r=n.find(b)??n[0],o=Oe(n.map(l=>l.attempts[0]?.seconds??0)),i=r?.attempts.map(l=>({...l,seconds:o})),{name:a}=e;return i?[{id:t.id(s,a),suite:s,classname:"",name:a,group:s,attempts:i}]:[]}};import{posix as Pr}from"node:path";var $p={PASS:"passed",FAIL:"failed",SKIP:"skipped"},gi=256*1024,Np=/^ {4}\S+\.go:\d+: (?=\|)/,_p=/^ {4}\S+\.go:\d+: \|.*\| (?:TRY|CATCH|FINALLY|CLEANUP) +\| (BEGIN|END) +\|$/,hi="in a block: ";function yi(e){return"key"in e&&e.key.startsWith(hi)}var Dn=class{endedWithFailures=!1;#e="";#t=".";#s;#n="outside";#r=new Map;#o=new Map;#a=[];#i="";add(t,n){let s=G(t).trimEnd();s.startsWith("Version: ")&&this.#n!=="running"?this.#s=/v(\d[\d.]*)/.exec(s)?.[1]:/^Loading (config \(|default configuration)/.
test(s)?(n({event:"start",version:this.#s}),this.#n="loading",this.#r=new Map,this.#a=[]):this.#n==="loading"?this.#c(s,n):this.#n==="listing"?this.#l(s):this.#n==="running"&&this.#d(s,n)}#c(t,n){if(this.#e=/^- ReportName '(.*)'$/.exec(t)?.[1]??this.#e,this.#t=/^- ReportPath '(.+)'$/.exec(t)?.[1]??this.#t,t!=="Loading tests...")return;let s=Pr.join(this.#t,this.#e);for(let r of this.#e?["",".xml",".json"]:[])n({event:"writes",path:s+r});this.#n="listing"}#l(t){let[,n,s=""]=/^- (\S+) \((.*)\)$/.exec(
t)??[];n&&!this.#r.get(n)?.push(s)&&this.#r.set(n,[s]),t==="Running tests..."&&(this.#n="running")}#d(t,n){let s=/^=== (?:RUN|CONT|NAME|PAUSE) +chainsaw(?:\/(\S+))?$/.exec(t),[,r="",o,i]=/^ {4}--- (PASS|FAIL|SKIP): chainsaw\/(\S+) \(([\d.]+)s\)$/.exec(t)??[],a=/^- Failed +tests (\d+)$/.exec(t)?.[1];if(s)this.#i=s[1]??"";else if(o){let l=this.#o.get(o)??"";this.#a.push({run:o,status:$p[r]??"failed",seconds:Number(i),output:l}),this.#o.delete(o)}else if(a)this.#f(Number(a),n);else if(t==="Done."||
t==="Done with failures.")n({event:"end"}),this.endedWithFailures||=t!=="Done.",this.#n="outside";else if(t.startsWith("    ")){this.#u(_p.exec(t)?.[1],n);let l=`${this.#o.get(this.#i)??""}${t.replace(Np,"").replace(/^ {8}/,"")}
`;this.#o.set(this.#i,l.length>2*gi?jp(l):l)}}#u(t,n){let s=hi+this.#i;t==="END"&&n({event:"paused",key:s}),t==="BEGIN"&&(n({event:"test",key:s,test:this.#p(this.#i,new Map)}),n({event:"began",key:s}))}#f(t,n){let s=this.#a.filter(({status:i})=>i==="failed").length,r=new Map;for(let{base:i,index:a}of this.#a.map(({run:l})=>fi(l)))r.set(i,Math.max(a,r.get(i)??0));let o=[];for(let[i,{run:a,status:l,seconds:c,output:p}]of this.#a.entries()){let d=this.#p(a,r);n({event:"test",key:`${i}`,test:d}),l===
"skipped"&&s>0?o.push(`${i}`):n({event:"ended",key:`${i}`,status:l,seconds:c,output:p,...mi(p)})}if(n({event:"cut",code:"fail-fast",cause:"a test failed, and fail-fast may have skipped them",keys:o}),t>s){let{detail:i=""}=mi(this.#o.get("")??"");n({event:"problem",kind:"unexplained-exit",code:"outside-tests",subject:"Chainsaw",quote:i.slice(0,1500)})}this.#o=new Map}#p(t,n){let{base:s,index:r}=fi(t),o=s.endsWith("]")?s.lastIndexOf("["):-1,i=o<0?s:s.slice(o+1,-1),a=this.#r.get(i)??[],l=a.filter(p=>o>=
0&&Lp(p,s.slice(0,o))),c=o<0&&(n.get(s)??0)<a.length?a.slice(r,r+1):a;return{run:t,name:i,folders:[...new Set(l.length>0?l:c)]}}};function fi(e){let[t="",n=0]=/#(\d+)$/.exec(e)??[];return{base:e.slice(0,e.length-t.length),index:Number(n)}}function Lp(e,t){let n=Pr.normalize(`${e.replaceAll(/\s/g,"_")}/.`);return n===t||Pr.isAbsolute(n)&&n.endsWith(`/${t}`)}function jp(e){return e.slice(e.indexOf(`
`,e.length-gi)+1)}function mi(e){let t=e.split(/^(?=\| )/m),n=t.findIndex(p=>/\| ERROR \|$/.test(Ke(p))),[s="",...r]=t[n]?.trim().split(`
`)??[];if(!s)return{};let[,,,o,i]=s.split("|").map(p=>p.trim()),a=r.filter(p=>p!=="=== ERROR"),l=a.find(p=>p.startsWith("* "))??a.find(p=>!/^-*$/.test(p))??"",c=t[n-1]?.includes(`
=== STD`)?t[n-1]?.split(`
`).slice(1)??[]:[];return{message:`${o}: ${i}: ${l.replace(/^\* /,"")}`,detail:[...a,...c].join(`
`)}}var Ip=/^(-h|--(help|pause-on-failure|quiet)(=true)?)$/,Si=["include-test-regex","exclude-test-regex","report-format","report-name","report-path"],ki={name:"chainsaw",oldest:"0.2.12",dialects:[ui],catching:{programs:{chainsaw:["test *"]}},bareCommand:()=>["chainsaw","test"],async parse({argv:e},t){let n=te(e,/^chainsaw(-v?\d[\d.]*)?$/);return n?.args[0]==="test"&&!n.args.some(s=>Ip.test(s))?Dp(t,n):void 0}};function Dp(e,{head:t,args:n}){let s=(o,i)=>{let a=i.length>0?[`--include-test-regex=${i.
join("|")}`]:[];return[...t,...X(n,[...o,...a])]},r=A(n,{takesValue:o=>Si.includes(o)});return{conditions:[...t,...$(N(r,...Si,"fail-fast","no-color"))],async plan(o,i){let a=[...o.kind==="first"?[]:["--fail-fast=false"],...o.kind==="select"?[`--report-path=${i}`,"--report-name=report"]:[]];return(await Gn(Mp(o),{patternOf:xi})).map(l=>{let c=new Dn;return{args:s(a,l),transcript:c,watch:(p,d)=>c.add(p,d)}})},read:o=>Up(o,e),reproduce:o=>s([],[xi(o)])}}function Mp(e){if(e.kind!=="select")return e;
let t=new Set(e.tests.map(L)),n=E([...e.tests,...e.known.filter(s=>t.has(L(s)))]);return{...e,tests:n,except:e.except.filter(s=>!t.has(L(s)))}}function xi({selector:e,name:t,suite:n}){let s=(r,o="")=>`^chainsaw$/^${r.split("/").map(xe).join("$/^")}${o}$`;return e?.run?s(e.run):[t,`${Gp.normalize(`${n}/.`)}[${t}]`].map(r=>s(r,"(#\\d+)?")).join("|")}async function Up(e,t){let{request:n,launch:s}=e,r=T("known"in n?n.known:[],c=>c.selector?.run),o=({run:c,name:p,folders:d})=>{let u=r.get(c)?.find(({
suite:y})=>d.some(g=>y.split(", ").includes(g)))?.suite??d.join(", ");return{suite:u,classname:"",name:p,group:u,selector:{run:c}}},a=await St({...e,events:()=>e.events().filter(c=>!yi(c))},t,{runner:"chainsaw",describe:o}),l=_e(a?[a]:[],e);return a?{...a,...l,gaps:a.gaps,statesCause:s?.transcript.endedWithFailures}:{...l,gaps:Wp(l.cases)}}function Wp(e){if(!e.some(b))return[];let t=e.filter(s=>!z(s)),n="a test failed, and Chainsaw's report does not show what fail-fast skipped";return[t.length>0?
{code:"fail-fast",cause:n,tests:t}:{code:"fail-fast",cause:n,suspected:!0}]}import{join as id}from"node:path";import{join as Bp,resolve as bi}from"node:path";var Mn=class{constructor(t,n,s){this.runner=t;this.command=n;this.context=s;this.conditions=this.#s([...t.choosing,...t.reporting,t.reportFlag,t.failFastFlag],[]),this.#e=s.scriptLines!==void 0,this.#t=bi(s.cwd,n.folder??".")}runner;command;context;conditions;#e;#t;async plan(t,n){let{runner:s,command:r,context:o}=this,i=`--${s.reportFlag}`,a=B(r.flags,s.reportFlag).at(-1),l=a!==void 0||o.hasReports&&o.scriptLines?.includes(i),c=(p,d)=>{this.#t=s.banner.exec(p)?.[1]??this.#t,s.watch(p,d)};return(await Gn(
t,{...s,list:()=>this.#n()})).map((p,d)=>{let f=Bp(n,`${d}.xml`),u=t.kind==="first"?[]:[s.failFastFlag],y=l?[]:[i,f];return{args:p.length>0?this.#s([...u,...s.choosing],[...s.select(p),...y]):this.#s(u,y),watch:c,report:l?a:f}})}async read(t){let{runner:n,command:s,context:r}=this,{launch:o,exit:i}=t;await t.collect(n.logs(this.#t,s.flags));let a=await t.collect(o?.report?[bi(this.#t,o.report)]:[]),l=await Promise.all(a.map(({copy:y})=>r.readReport(y)));l.length===0&&r.caught&&i&&W(i)&&l.push(Ne(
n.name,r.work));let{cases:c,problems:p}=_e(l,t),d=t.console.split(`
`).filter(y=>n.banner.test(y)).length,f=this.#e&&l.length>0&&d>1,u={kind:"no-report",code:"report-replaced",subject:n.title};return{own:l,starts:d,cases:Vp(c,t),gaps:[...Jp(c),...this.#r(c,t.console)],problems:f?[...p,u]:p,statesCause:!this.#e&&i?.kind==="exited"&&i.code===n.testsFailedCode}}reproduce(t){let{runner:n}=this;return this.#s([...n.choosing,n.reportFlag],n.select([n.patternOf(t)]))}#s(t,n){let{head:s,flags:r}=this.command;return[...s,...X($(N(r,...t)),n)]}async#n(){let{listing:t}=this.
runner;if(!t||this.#e)return;let{stdout:n}=await this.context.probe({argv:this.#s([],t.flags),env:this.command.env});return Qt(()=>t.read(n))}#r(t,n){let{title:s,total:r,failFastFlag:o}=this.runner,i=r.exec(n)?.[1];if(i)return Number(i)>t.length?[{code:"fail-fast",cause:`${s} stopped early`}]:[];let a=this.#e||this.command.hasHiddenFlags||_(this.command.flags,o),l=`${s} may have stopped early (--${o})`;return a&&t.some(b)?[{code:"fail-fast",cause:l,suspected:!0}]:[]}};function Jp(e){let t=e.filter(
s=>s.attempts[0]?.due);return t.length>0?[{code:"set-up",cause:"the set-up of their fixture failed",tests:t,waitsFor:e.filter(b)}]:[]}function Vp(e,t){let n=t.events(),s=new Map(n.flatMap(a=>a.event==="test"?[[a.key,a.test.name]]:[])),r=n.filter(a=>a.event==="ended"),o=[...T(r,({key:a})=>a).values()].flatMap(a=>a.slice(0,-1)),i=T(o,({key:a,status:l})=>l==="failed"?s.get(a):void 0);return e.map(a=>{let c=(q(a)==="passed"?i.get(a.name)??[]:[]).map(({status:p,message:d=""})=>({status:p,seconds:0,message:d}));
return c.length>0?{...a,attempts:[...c,...a.attempts]}:a})}var xt=".  Retrying";var Hp=new Map([["test-run","NUnit 3"],["test-results","NUnit 2"],["assemblies","xUnit.net"],["assembly","xUnit.net"],["TestRun","TRX"],["Site","CTest"],["testng-results","TestNG"],["Catch","Catch2"],["Catch2TestRun","Catch2"],["doctest","doctest"],["TestLog","Boost.Test"],["TestResult","Boost.Test"],["TestCase","Qt Test"],["robot","Robot Framework"],["testExecutions","SonarQube"],["test-suite","Allure 1"],["unittest-results","UnitTest++"]]),Kp=new Set(["project","failsafe-summary","coverage","c\
heckstyle","phpunit","configuration"]);function wi(e,t){return Object.values(t).some(n=>n.includes("schemas.opentest4j.org"))?"Open Test Reporting":e==="TestRun"&&Object.keys(t).length===0?"CppUnit":Hp.get(e)}function vi(e,t,n){if(Kp.has(e))return!1;let s=n.result??n.status??n.outcome??"";return/^fail(ure|ed)$/i.test(t)||/^(fail|error$)/i.test(s)||Number(n.failures)>0}function lx(e){let n=/^.{0,4}\0<\0|^<\0\0\0/s.test(e)?"UTF-32":/^<\?xml\s[^>]{0,200}?encoding\s*=\s*["']([\w.:-]+)/.exec(e)?.[1];
try{n&&!/^(latin-1|utf-?(8|16))/i.test(n)&&new TextDecoder(n);return}catch{return{code:"other-encoding",encoding:n??""}}}function cx(e){return/^(?:[\s\xef\xbb\xbf\ufeff])*$/.test(e)?void 0:/^(\x1f\x8b|PK\x03\x04)/.test(e)?{code:"archive"}:e.includes("<")&&!/^\s*[[{]/.test(e)?void 0:{code:"not-xml",format:/^\s*(\{|\[\s*[{\]"])/.test(e)?"JSON":/^(TAP version|1\.\.\d|(not )?ok \d)/.test(e)?"TAP":"text"}}var Ri="flakegate:file",Ti=1e4,Ei=2e6,qp=64*1024,zp={explicitRoot:!1,explicitChildren:!0,preserveChildrenOrder:!0,charsAsChildren:!0,includeWhiteChars:!0,charkey:"#text",attrValueProcessors:[e=>Buffer.from(Y(e,qp)).toString()]},Un=e=>e["#name"]==="__text__";function mx(e,t){let n=new t(zp),s=n.saxParser,r=`<${Ri}>${ti(e.xml)}`,o=[],i=!1,a=!0,l=y=>new tt(y,e.lineInFile(s.line+1)),c=()=>s.tags.slice(1).at(-1)?.name,p=y=>l({code:"malformed-xml",error:y,element:c()});s.onerror=({message:y})=>{let[g=""]=y.
split(/\.?\n/);if(s.position>r.length)throw l({code:"xml-cut-off",element:c(),inTag:!c()});if(c()||!g.includes("doctype"))throw p(g.replace(/^\w/,m=>m.toLowerCase()));s.resume()},s.onopentagstart=()=>{if(s.tags.length!==0){if(a=!1,s.tags.length>Ti)throw l({code:"too-deep",limit:Ti});if(o.push(s.line+1)>Ei)throw l({code:"too-many-elements",limit:Ei})}},s.onprocessinginstruction=({name:y})=>{a||=y==="xml"&&!c()},s.ondoctype=()=>{i=a=!0},s.onsgmldeclaration=()=>{throw p('a "<!" starts no comment, C\
DATA or DOCTYPE')};let d=[],f=null;if(n.parseString(`${r}</${Ri}>`,(y,g)=>{f=y,d=g?.$$??[]}),f)throw f;let u=d.find(y=>Un(y)&&y["#text"]?.trim())?.["#text"]?.trim();if(u)throw new tt({code:"stray-text"},e.lineInFile(Ci(r,r.lastIndexOf(u))));if(a)throw new tt({code:"xml-cut-off",inTag:!1},e.lineInFile(Ci(r,r.length)));return{roots:d.filter(y=>!Un(y)),lines:o,hasDoctype:i}}function Ci(e,t){return e.slice(0,t).split(`
`).length}var kt=32*1024,Yp=16*1024*1024,Xp=1024,Oi="WARNING: DATA RACE",Qp=[Oi,"race detected during execution","panic: ","fatal error: "],Zp=new Map([["failure","failure"],["error","failure"],["flakyfailure","flaky"],["flakyerror","flaky"],["rerunfailure","rerun"],["rerunerror","rerun"],["skipped","skipped"]]),Pi=class{constructor(t,n,{roots:s,lines:r,hasDoctype:o}){this.file=t;this.report=n;let i=s.toReversed().map(c=>[c]),a=0;for(let c=i.pop();c;c=i.pop()){let[p,d]=c;if(Un(p))this.#s(p["#text"]??"",d??
{},o);else{this.#t=r[a++]??0;let f=this.#n(p,d);for(let u of p.$$?.toReversed()??[])i.push([u,f])}}let l=0;for(let c of this.#e)c.race=me(c.attributes.message,c.text),this.mentionsRace||=c.race,l+=ed(c,l<Yp?kt:Xp)}file;report;suites=[];root="";isReport=!1;mentionsRace=!1;#e=[];#t=0;#s(t,{suite:n,result:s,inOutput:r},o){if(!r){if(s)s.text+=t;else if(o&&n&&t.includes("&"))throw this.#l({code:"entity"})}}#n(t,n){let{"#name":s,$:r={}}=t,o=s.slice(s.indexOf(":")+1),i=o.toLowerCase();n||this.#r(o,r);let a=n??
{},{suite:l,test:c,result:p,inOutput:d}=a;if(d)return a;if(i==="system-out"||i==="system-err")return this.#c(t,p??c);if(i==="testcase")return this.#a(r,l??this.#o("testsuites",{}));if(i==="testsuite"||i==="testsuites")return{suite:this.#o(i,r,l)};let f=Zp.get(i);if(i==="error"&&l&&l.errors++,f&&l)return this.#i(f,r,a);if(p)return a;if(i==="property"&&l&&r.name!==void 0){c&&(c.properties??={});let u=c?.properties??l.properties;u[r.name]=r.value??""}else if(vi(this.root,o,r)){if(c)return this.#i("\
failure",r,a);throw this.#l({code:"unknown-format",element:o})}return a}#r(t,n){let s=wi(t,n);if(s)throw new tt({code:"other-format",format:s});this.root=t,this.isReport||=/^testsuites?$/i.test(t)}#o(t,n,s){this.isReport||="tests"in n||"failures"in n;let r=this.#t,o={tag:t,name:t==="testsuite"&&n.name||(s?.name??""),attributes:n,properties:{},parent:s,previous:this.suites.at(-1),root:s?.root??n,file:n.file||n.filepath||s?.file,line:()=>this.report.lineInFile(r),cases:[],results:[],errors:0};return this.
suites.push(o),o}#a(t,n){this.isReport=!0;let s={attributes:t};return n.cases.push(s),{suite:n,test:s}}#i(t,n,{suite:s,test:r}){let o={kind:t,attributes:n,text:"",race:!1};return r&&(r.results??=[]),(r??s)?.results?.push(o),this.#e.push(o),{suite:s,test:r,result:o}}#c(t,n){let{start:s=0,end:r=0}=this.report.outputAt(t["#text"]??"")??{};this.mentionsRace||=this.file.find(Oi,s,r)!==void 0;let o=r-s<1e3&&/^(\s|<!\[CDATA\[|\]\]>)*$/.test(this.file.raw(s,r));if(n&&!o){let i=Array.from(this.file.findAll(
xt,s,r),a=>({phrase:xt,offset:a}));n.output??=[],n.output.push({start:s,end:r,landmarks:i})}return{inOutput:!0}}#l(t){return new tt(t,this.report.lineInFile(this.#t))}};function ed(e,t){let{message:n=""}=e.attributes;n.length>t&&(e.attributes={...e.attributes,message:Y(n,t)});let s=G(e.text),r=Y(s,t);for(let o of Qp){let i=r.includes(o)?-1:s.lastIndexOf(o);i>=0&&(r=r.replace(`
[\u2026]
`,a=>`${a}${s.slice(i,i+1e3).split(`
`)[0]}${a}`))}return e.text=r.replace(/^\s*\n/,"").trimEnd(),Math.min(n.length,t)+r.length}var td=/fail|error|panic|time[d_ -]*out|interrupt|abort|broken|crash|cancel/i,nd=/skip|not[_ -]?(run|executed)|disable|pending|ignore|suppress|todo|untested|filtered|inconclusive/i,sd=/^(Unable to find executable|Fixture dependency failed|Required Files Missing)/;function Fi(e){if(!e)return 0;let t=Number(e);if(Number.isNaN(t)){let n=e.replace(/[\s']|[.,](?=[^.,]*[.,])/g,"").replace(",",".");t=Number.parseFloat(n)/(e.endsWith("ms")?1e3:1)}return t>0&&Number.isFinite(t)?t:0}function rd({attributes:{
status:e,result:t}}){if(e===void 0&&t===void 0)return;let n=`${e??""} ${t??""}`.replace(/xfail|expected[_ -]?fail/i,"skip");return td.test(n)?"failed":nd.test(n)?"skipped":void 0}function Or(e,t,n){let s=t.map(l=>G(l.attributes.message??"").trim()),r=s.find(Boolean)??Ke(t.find(l=>l.text)?.text??""),o={status:e,seconds:n,message:le(r||(t[0]?.attributes.type??""))},a=t.flatMap(({text:l},c)=>{let p=s[c]??"";return p===o.message||l.includes(p)?[l]:[Y(p,kt/2),l]}).filter(Boolean).join(`

`);return a&&(o.detail=Y(a,2*kt)),e==="failed"&&t.some(l=>l.race)&&(o.race=!0),o}function en(e,t,n){if(!t?.length)return;let{width:s}=n.encoding;e.output=t.map(({start:r,end:o})=>({path:n.path,start:r*s,end:o*s,xml:!0})),e.status==="failed"&&t.some(({start:r,end:o})=>n.find(Xo,r,o)!==void 0)&&(e.race=!0)}function $i(e,t){let{attributes:n,results:s,output:r}=e,o=Fi(n.time),i=rd(e),a=m=>s?.filter(S=>S.kind===m)??[],l=m=>{let S=Or("failed",[m],Fi(m.attributes.time));return en(S,m.output,t),Ai(S,m.attributes.
timestamp)},c=a("flaky").map(l),p=a("rerun").map(l),d=a("failure"),f=a("skipped"),u=d.flatMap(m=>m.output??[]),y=i==="skipped"&&sd.test(f[0]?.attributes.message??""),g;if(n.flaky==="true"&&!i&&p.length+f.length===0)c.push(...d.map(l)),c.length===0&&c.push({status:"failed",seconds:0,message:"The report marks it as flaky."}),g={status:"passed",seconds:o,message:""};else if(d.length>0||i==="failed"||y||n.failure)g=Or("failed",d.length>0?d:f,o),d.length===0&&(g.message||=le(n.failure??n.status??n.result??
""));else{if(p.length>0)return[...c,...p];g=Or(f.length>0||i?"skipped":"passed",f,o)}return g.status==="skipped"&&/disabled|pending|todo/.test(n.status??"")&&(g.deliberate=!0),en(g,g.status==="failed"?[...u,...r??[]]:r,t),[...c,Ai(g,n.timestamp),...p]}function Ai(e,t){let n=t&&/(Z|[+-]\d\d:\d\d)$/.test(t)?Date.parse(t):0;return n>0&&(e.startedAt=n),e}var od=1500,Ni=class{constructor(t,n,s){this.file=t;this.name=n;this.sources=new ze(s.cwd,s.root),this.runner=s.runner,this.dialects=s.dialects}file;name;problems=[];notices=[];sources;runner;dialects;draft(t,n){let{attributes:s}=t,{name:r="",classname:o=s.class??""}=s,i=o||n.name,a=$i(t,this.file),l={id:this.id(i,r),suite:n.name,classname:o,name:r,attempts:a,group:i},c=t.results?.find(p=>p.attributes.file)?.attributes;return s.file?this.locate(l,s.file,s.line??s.lineno):c?this.locate(l,c.file,c.
line):this.locate(l,n.file,s.line),l}drafts(t){return t.cases.map(n=>this.draft(n,t))}id(t,n){return`${t}::${n}`}locate(t,n,s){if(!n)return;t.file=this.sources.place(n);let r=Number(s);Number.isInteger(r)&&r>0&&(t.line=r)}problem(t){let n=mt(G(t.quote??"").trim(),od)||void 0;this.problems.push({...t,report:this.name,quote:n})}notLoaded(t,n){this.problem({kind:"build-error",code:"not-built",subject:t,quote:V(n)})}};function Ax(e){let t=[];for(let[n,{id:s,attempts:r,...o}]of e.entries()){let i=String(
n);t.push({event:"test",key:i,test:{wholeId:s,fromRoot:!0,...o}});for(let{output:a,...l}of r)t.push({event:"ended",key:i,spans:a,...l})}return t}function H(e){return e.attempts.findLast(t=>t.status==="failed")}function V(e){let t=H(e);return t?.detail??t?.message??""}function se(e){for(let t of e.attempts)t.status==="skipped"&&(t.deliberate=!0)}function ie(e){return Object.keys(e.attributes).join(" ")}var _i={runners:["ctest"],wrote:e=>ie(e)==="name tests failures disabled skipped hostname time timestamp"&&e.cases.every(({attributes:{name:t,classname:n,status:s}})=>t===n&&s!==void 0),read(e,t){let n=t.drafts(e);for(let o of n){se(o);let{message:i}=H(o)??{};i==="Fixture dependency failed"&&(o.attempts=[{status:"skipped",seconds:0,message:i,due:!0}]),o.group=o.name.split(".")[0]}let s=n.filter(o=>H(o)?.message==="Unable to find executable"),r=`The program of ${qe(s.map(o=>o.name))}`;return s.length>
0&&t.problem({kind:"build-error",code:"not-built",subject:r}),n}};var ad=/^([RITO]|tests-(regex|information|from-file)|test-(action|dir)|output-(junit|log))$/,ld=/^(-(N|h|H|help|version|D|M|S|SP)|--(show-only|help|version|print-labels|list-presets|dashboard|test-model|script|build-and-test)\b.*)$/,cd={name:"ctest",title:"CTest",patternOf:({name:e})=>`^${oe(e)}$`,limit:4e3,select:e=>["-R",e.join("|")],choosing:["R","tests-regex","I","tests-information","tests-from-file","rerun-failed","U","union"],reporting:["O","output-log","output-on-failure","V","VV","verbos\
e","extra-verbose","progress","Q","quiet"],reportFlag:"output-junit",failFastFlag:"stop-on-failure",listing:{flags:["--show-only=json-v1"],read:e=>JSON.parse(e).tests.map(t=>t.name)},banner:/^Test project (.+)/,total:/^ *\d+\/(\d+) Test +#/m,watch:pd,logs:(e,t)=>[id(e,"Testing/Temporary/*Test*"),...B(t,"O","output-log")],testsFailedCode:8},Li={name:"ctest",oldest:"3.21",dialects:[_i],catching:{programs:{ctest:["*"]}},bareCommand:()=>["ctest"],async parse({argv:e,env:t},n){let s=te(e,/^ctest3?$/);
if(!s||s.args.some(i=>ld.test(i)))return;let r=A(s.args,{takesValue:i=>ad.test(i),style:"go"});if(B(r,"T","test-action").some(i=>!/^(test|memcheck)$/i.test(i)))return;let o=B(r,"test-dir").at(-1);return new Mn(cd,{...s,flags:r,env:t,folder:o,hasHiddenFlags:_(r,"preset")},n)}};function pd(e,t){let[,n,s]=/^ *Start +(\d+): (.*)/.exec(e)??[];n&&(t({event:"test",key:n,test:{name:s}}),t({event:"began",key:n}));let[,r,o=""]=/^ *(?:\d+\/\d+ )?Test +#(\d+): (.*)/.exec(e)??[],i=/\*\*\*(Failed|Timeout|Exception)|Subprocess aborted/.
test(o)?"failed":"passed";r&&t({event:"ended",key:r,status:i,message:"It failed, and --repeat ran it again."})}import{join as Ku,resolve as Ta}from"node:path";var ji=["tags","mod","modfile","overlay","race","msan","asan"],tn=["cover","covermode","coverpkg","coverprofile","gocoverdir"],Wn=["blockprofile","cpuprofile","memprofile","mutexprofile","outputdir","o"],Ar="asmflags blockprofile blockprofilerate buildmode compiler covermode coverpkg coverprofile cpuprofile gccgoflags gcflags installsuffix ldflags memprofile memprofilerate mod modfile mutexprofile mutexprofilefraction o outputdir pkgdir tags timeout toolexec vet skip".split(" "),Fr=new Set([...Ar,
..."C bench benchtime count cpu exec fuzz fuzzminimizetime fuzztime gocoverdir list overlay p parallel".split(" "),..."pgo run shuffle trace".split(" ")]),dd=new Set("a artifacts asan benchmem buildvcs c cover failfast fullpath json linkshared modcacherw msan n race short trimpath v work x".split(" "));function ud(e){let[t="",...n]=e;if(!/^go(1\.[\w.]+|tip)?$/.test(ht(t)))return;let s=()=>n.splice(0,n[0]==="-C"?2:n[0]?.startsWith("-C=")?1:0),r=s(),o=n.shift();return{go:[t,...r,...s()],verb:o,args:n}}
function nn(e,t=()=>!1){let n=l=>l.replace(/^test\./,""),s=A(e,{style:"go",takesValue:l=>Fr.has(n(l))||t(l)}),r=s.items.map(l=>l.name===void 0?l:{...l,name:n(l.name)}),o=r.findIndex(({name:l})=>l===void 0||!(Fr.has(l)||dd.has(l))),i=r.findIndex(({name:l},c)=>c>=o&&l!==void 0);return{packages:(o<0?[]:r.splice(o,(i<0?r.length:i)-o)).flatMap(l=>l.words),flags:{items:r,rest:s.rest}}}function Le(e,t){let n=ud(e);if(n?.verb!=="test")return;let s=nn(n.args,t);return _(s.flags,"c","n","list","fuzz","h",
"help")?void 0:{head:[...n.go,"test"],...s}}function $r(e,t){let n=i=>i.startsWith("test.")?i.slice(5):`-${i}`,{items:s,rest:r}=A(t,{style:"go",takesValue:i=>Fr.has(n(i))}),o={items:s.map(i=>i.name===void 0?i:{...i,name:n(i.name)}),rest:r};return _(o,"list","fuzz","-h","-help")?void 0:{head:e,compiled:!0,packages:[],flags:o}}function Bn(e,t,{env:n,scriptLines:s=""}){let r=a=>nn(a.split(/[\s'"]+/).filter(l=>l!=="--")).flags.items,o=e.compiled?[]:r(t.env.GOFLAGS??n.GOFLAGS??""),i=r(s).filter(({name:a=""})=>/^(v|bench|shuffle|coverprofile)$/.
test(a));return{items:[...o,...e.flags.items,...i],rest:[]}}function Q(e,...t){return B(e,...t).at(-1)}function K({items:e},...t){let n=e.findLast(({name:s})=>s!==void 0&&t.includes(s));return n!==void 0&&!/^(0|f|false)$/i.test(n.values[0]??"")}import{sep as Td}from"node:path";import{isAbsolute as fd,relative as md}from"node:path";var gd='{{.ImportPath}}	{{.Dir}}	{{join .TestImports " "}} {{join .XTestImports " "}}	{{context.ReleaseTags}}	{{with .Module}}{{.GoMod}}{{end}}	{{.Name}}',Xe="command-line-arguments",Gi=new WeakMap;function je(e,t,n){let s=Gi.get(t)??hd(e,t.env,n);return Gi.set(t,s),s}async function Ii(e,t,{env:n},s){let r=["list","-e","-deps","-test","-f","{{.Dir}}",...Di(e),t],{stdout:o}=await s.probe({argv:[...e.head.slice(0,-1),...r],env:n});return o.split(`
`).filter(Boolean)}function Di({flags:e}){return $({items:e.items.filter(({name:t})=>ji.includes(t??"")),rest:[]})}async function hd(e,t,n){if(e.compiled)return;let r=["list","-e","-f",`{{if or .TestGoFiles .XTestGoFiles}}${gd}{{end}}`,...Di(e),...e.packages],{exit:o,stdout:i}=await n.probe({argv:[...e.head.slice(0,-1),...r],env:t});if(!W(o))return;let a=i.split(`
`).flatMap(d=>{let[f="",u,y="",g="",m="",S=""]=d.split("	");return u?{path:f,name:S,dir:u,goMod:m,imports:y.split(" "),version:/go(1\.\d+)\]/.exec(g)?.[1]}:[]}),[l]=a;if(l?.path!==Xe)return a;let c=await n.probe({argv:[...e.head.slice(0,-1),"list","-e","-find",l.dir],env:t}),p=W(c.exit)&&!fd(c.stdout)&&c.stdout.trim();return[{...l,path:p||Se(md(n.root,l.dir))||Xe}]}import{createReadStream as yd,existsSync as Sd}from"node:fs";import{readdir as xd,readFile as kd}from"node:fs/promises";import{delimiter as bd,join as wd,resolve as vd}from"node:path";function Ge(e){return kd(e,"utf8").catch(()=>"")}async function ge(e,t="_test.go"){let n=new Map;for(let s of await xd(e).catch(()=>[]))s.endsWith(t)&&n.set(s,await Ge(wd(e,s)));return n}function bt(e){return[...e.matchAll(/^func ((?:Test|Example|Fuzz)[\p{L}\p{N}_]*)\(/gmu)].map(([,t=""])=>t).filter(t=>t!=="TestMain")}async function Nr(e){let t=new Map;for(let n of(await gt(["**/*_test.go"],e)).paths)for(let s of bt(await Ge(n)))t.set(s,(t.get(s)??0)+1);return t}function Mi(e){return/\.Fail(Now|ed)?\(\)|(!|= |if |&& |\|\| |return |, )[tb]\.Run\(/.
test(e)}function Jn(e){let t=e.indexOf(`
func TestMain(`),[n=""]=t<0?[]:e.slice(t+1).split(/^(?:\}|func (?!TestMain\())/m,1),s=n.indexOf(".Run()");return n.includes("VerifyTestMain")||s>=0&&/== ?0\b/.test(n.slice(s))}async function Rd(e,t){let n="";try{for await(let s of yd(e,{highWaterMark:1024*1024,encoding:"latin1"})){let r=t.exec(n+s);if(r)return r;n=s.slice(-1024)}}catch{}}async function Qe({argv:[e=""],env:t},n,s){let o=(/[\\/]/.test(e)?["."]:(t.PATH??n.env.PATH??"").split(bd)).map(i=>vd(n.cwd,i,e)).find(Sd);return o===void 0?void 0:
Rd(o,s)}var Ui={2:"github.com/onsi/ginkgo/v2",1:"github.com/onsi/ginkgo"},Bi=new Set([...Ar,..."seed flake-attempts flakeAttempts sleep-on-failure poll-progress-after poll-progress-interval source-root grace-period output-interceptor-mode label-filter sem-ver-filter focus focus-file skip-file json-report gojson-report junit-report teamcity-report reportFile slow-spec-threshold slowSpecThreshold skip-package skipPackage compilers procs nodes after-run-hook afterSuiteHook output-dir repeat execution-trace".
split(" ")]),Ed=/^(watch|build|bootstrap|generate|labels|outline|unfocus|blur|version|help|nodot|convert|list-\w+)$/,Hn=["junit-report","json-report","gojson-report","teamcity-report","reportFile"],Kn=["repeat","until-it-fails","untilItFails"],Vn={items:[],rest:[]},Ji=e=>e==="report-dir"||e.startsWith("ginkgo.")&&Bi.has(e.slice(7)),vt=e=>A(e,{style:"go",takesValue:Ji}),qn=({items:e})=>e.some(({name:t})=>t?.startsWith("ginkgo.")),Wi=new WeakMap;function zn(e,t){let n=async()=>Cd(e,t)??await Od(e,
t)??await Fd(e,t)??Ad(e,t),s=Wi.get(e)??n();return Wi.set(e,s),s}function Cd({argv:e},{scriptLines:t,named:n}){if(t===void 0)return;let s=n==="ginkgo-v1"?1:2;return{form:Pd(t),major:s,head:e,packages:[],flags:Vn,passed:Vn,script:t}}function Pd(e){if(/\bgo\s+test\b/.test(e))return"go-test";let t=n=>!/^["']?-/.test(n)&&/ginkgo[\w.@}"'-]{0,50}$/i.test(n);return e.split(/\s+/).slice(0,-1).some(t)||!/\.test\b|\s--?ginkgo\./.test(e)?"cli":"binary"}async function Od({argv:e,env:t},n){let{head:s,program:r,
args:o}=yt(e),i=[...o];if(!/^ginkgo([-_]v?\d[\w.]*)?$/.test(r)||Ed.test(i[0]??"")||i.some(d=>/^--?(h|help|version)$/.test(d)))return;let{stdout:a}=await n.probe({argv:[...s,"version"],env:t}),l=/^Ginkgo Version (\d[\d.]*)/m.exec(a)?.[1],c=i.splice(0,i[0]==="run"?1:0),p=A(i,{style:"go",takesValue:d=>Bi.has(d)});return{form:"cli",major:l?.startsWith("1.")?1:2,version:l,head:[...s,...c],packages:jn(p),flags:{...nt(p),rest:[]},passed:vt(p.rest.slice(1))}}function wt({imports:e},t){return e.some(n=>n===
Ui[t]||n===`${Ui[t]}/dsl/core`)}async function _r(e){return/github\.com\/onsi\/ginkgo\/v2 v(2[\d.]*)/.exec(await Ge(e))?.[1]}function sn(e,t){return e.localeCompare(t,"en",{numeric:!0})}async function Fd(e,t){let n=Le(e.argv,Ji);if(!n)return;let s=await je(n,e,t)??[],r=d=>s.length>0&&s.every(f=>wt(f,d)),o=s.some(d=>wt(d,2))&&!r(2),i=qn(n.flags)||t.named?.startsWith("ginkgo")&&!o,a=Number(Q(n.flags,"count"))>1||K(n.flags,"json");if(!i&&(a||!(r(2)||r(1))))return;let l=r(1)||t.named==="ginkgo-v1"?1:
2,c=s.map(({dir:d})=>d),p=l===2&&s[0]?await _r(s[0].goMod):void 0;return{form:"go-test",major:l,version:p,head:n.head,packages:n.packages,flags:Vn,passed:n.flags,dirs:c}}async function Ad(e,t){let[n="",...s]=e.argv,r=vt(s);if(!/\.test(\.exe)?$/.test(n)&&!qn(r)&&!t.named?.startsWith("ginkgo")||_(r,"h","help","test.list"))return;let o=await Qe(e,t,/github\.com\/onsi\/ginkgo(\/v2)?\.RunSpecs/);return o&&{form:"binary",major:o[1]?2:1,head:[n],packages:[],flags:Vn,passed:r}}function rn({form:e,head:t,
packages:n,flags:s,passed:r},o){let i=$(r);if(e!=="cli")return[...t,...n,...o.map(l=>`-ginkgo.${l}`),...i];let a=[...o.map(l=>`--${l}`),...$(s)];return[...t,...a,...n,...i.length>0?["--",...i]:[]]}function Ie(e,...t){let n=t.flatMap(s=>[`ginkgo.${s}`,`test.${s}`]);return{...e,flags:N(e.flags,...t),passed:N(e.passed,...n,...e.form==="go-test"?t:[])}}function ae({flags:e,passed:t,script:n},...s){return new RegExp(`(?:[\\s"'=(]--?|-ginkgo\\.)(?:${s.join("|")})[= ]['"]?([^\\s'"]+)`).exec(n??"")?.[1]??
Q(t,...s.map(o=>`ginkgo.${o}`))??Q(e,...s)}function Yn(e){let t=Number(ae(e,"procs","nodes")??1),n=K(e.flags,"p")||/\s--?p\b/.test(e.script??"")||!(t<=1);return{seed:ae(e,"seed")?.match(/^-?\d+$/)?.[0],seedFlag:"--seed=N",parallel:n}}function Lr(e,t){let n=t?[]:["randomize-suites","randomizeSuites"],s=N(e.flags,...Kn,...n,"p","procs","nodes");return{...e,flags:s}}function Vi(e,t){return e===t||e.startsWith(t+Td)?`.${e.slice(t.length)}`:e}import{mkdir as iu,readdir as au}from"node:fs/promises";import{basename as lu,join as Jr}from"node:path";import{randomBytes as Xd}from"node:crypto";import{readdir as ia}from"node:fs/promises";import{basename as Qd,dirname as ds,join as Pt,resolve as Zd}from"node:path";import{readFile as $d}from"node:fs/promises";import{basename as Nd,join as _d}from"node:path";async function Hi(e){let t=await $d(e,"utf8").then(JSON.parse).catch(()=>[]);return Array.isArray(t)?t.filter(n=>n?.PreRunStats&&n.SuiteConfig):[]}var Ki=e=>e.filter(Boolean).join(" ");function jr(e){return Ki([...e.ContainerHierarchyTexts??[],e.LeafNodeText])}function Xn(e){return(e.ContainerHierarchyTexts??[]).map((t,n,s)=>Ki(s.slice(0,n+1)))}async function qi(e){let t=e.SpecReports??[],n=new Set(t.filter(o=>o.IsInOrderedContainer===!1).flatMap(Xn)),s=new Map,r=new Map;for(let o of t.filter(i=>i.
IsInOrderedContainer!==!1)){let i=[];for(let{FileName:p="",LineNumber:d=1}of o.ContainerHierarchyLocations??[]){let f=s.get(p)??(await Ge(p)||await Ge(_d(e.SuitePath,Nd(p)))).split(`
`);s.set(p,f),i.push(Ld(f.slice(d-1,d+20).join(`
`)))}let a=Xn(o),l=o.IsInOrderedContainer?a.find(p=>!n.has(p))??a.at(-1):void 0,c=a[i.indexOf(!0)]??l;c!==void 0&&r.set(o,c)}return r}function Ld(e){let[t=""]=e.replace(/"(?:\\.|[^"\\])*"|`[^`]*`|\/\/.*/g,"").split(/\bfunc\s*\(|\)\s*\n/);return/\bOrdered\b/.test(t)}var zi=/ \[(?:[^[\]]|\[[^[\]]*\])*\]$/;function Ze(e){return e.replace(/[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]/g,"\uFFFD")}function Rt(e){return Ze(e).replace(/\s+/g," ").trim()}function Tt(e){let t=[Rt(e.replace(/^\[It\]( |$)/,""))];for(let n=t[0]??"";zi.test(n);t.push(n))n=n.replace(zi,"");return t}function Qn(e){return e.selector?.text??e.name.replace(/^\[It\] /,"")}function st(e){return`${e.classname}\0${Tt(e.name).at(-1)}`}function on(e){let t=e.selector?.text;if(t!==void 0)return`^${xe(`${e.
classname} ${t}`)}$`;let[n="",...s]=Tt(e.name).reverse(),r=s.map(o=>Yi(o.slice(n.length)));return`^\\s*${Yi(Rt(`${e.classname} ${n}`))}${r.length>0?`(?:${r.join("|")})?`:""}\\s*$`}function Yi(e){return xe(e).replaceAll(" ","[\\s\\pZ]+").replaceAll("\uFFFD",".")}function re(e){return!e.hook&&!z(e)}function Et(e){return re(e)&&/because (an earlier spec|a BeforeAll node)/.test(e.attempts.at(-1)?.message??"")}function Zn(e,t){let n=e.selector?.container;return n===void 0||t.hook||t.group!==e.group?!1:
t.selector?.container===n?!0:!(t.selector?.text!==void 0&&e.selector?.text!==void 0)&&Rt(Qn(t)).startsWith(n&&`${Rt(n)} `)}function es(e){let t=e.selector?.container;return t?`^${xe(`${e.classname} ${t} `)}`:on(e)}var ns="Suite skipped in BeforeSuite",jd=/^(skipped)?$|^(skipped - )?(Spec skipped because (an earlier spec|a BeforeAll node)|Interrupted by |A suite timeout)/,Gd=1500,we=e=>e.attributes.package||e.name,ce=({properties:e})=>e.SpecialSuiteFailureReason??"";function ss(e,t){return ce(t)===ns&&t.properties.SuiteSucceeded==="true"||!jd.test(e)}function Xi({properties:e}){let{FocusStrings:t,SkipStrings:n,Focus:s=t?.replaceAll(",","|"),FailOnEmpty:r}=e;return{focus:s||void 0,skip:n||void 0,nonEmpty:r===
"true"||void 0}}function ts(e,t){let n=ce(e),s=/timeout/i.test(n)?"time-out":n.startsWith("Suite did not run")?"earlier-suite":"interrupt";return{kind:"incomplete-run",code:"suite-unfinished",subject:Qi(e),by:s,report:t,quote:n}}function Qi({name:e,attributes:t}){return["The suite",e&&`"${e}"`,t.package&&`in ${t.package}`].filter(Boolean).join(" ")}function rs(e,t,n){let{SuiteHasProgrammaticFocus:s,DryRun:r,SuiteSucceeded:o}=e.properties,i={subject:Qi(e),report:n},a=[];if(s==="true"&&a.push({kind:"\
incomplete-run",code:"focus",...i}),r==="true"&&a.push({kind:"no-tests",code:"dry-run",...i}),o!=="false")return a;let l=ce(e).split(",").filter(f=>f!==ns),c=l.join(),p=mt(G(c).trim(),Gd)||void 0,d=t.some(b);if(c.startsWith("Failed to compile"))a.push({kind:"build-error",code:"not-built",...i,quote:p});else if(c.startsWith("Suite did not run"))a.push(ts(e,n));else if(c!==""&&l.every(f=>/Interrupted by|Timeout Elapsed/.test(f))){let f=t.some(u=>q(u)==="skipped"&&!u.attempts.at(-1)?.deliberate);(!d||
f)&&a.push(ts(e,n))}else c.includes("--fail-on-empty")?a.push({kind:"no-tests",code:"nothing-selected",...i,quote:p}):(c||!d)&&a.push({kind:"unexplained-exit",code:"outside-tests",...i,quote:p});return a}var Ir=/^In \[[^\]\n]{0,100}\] at: (.{1,1000}?):(\d+)(?: @ .{0,100})?$/m,an="Failure recorded during attempt ",Id="There were additional failures detected after the initial failure. These are visible in the timeline",Dd="/flakegate",is=({FileName:e,LineNumber:t,CustomMessage:n})=>n??`${e}:${t}`,Zi=e=>e.replace(/^(?=.)/gm,"  "),Dr=(...e)=>e.filter(Boolean).join(`

`),os=({TimelineLocation:e})=>`@ ${e?.Time}`,Gr=e=>e.replace(/\{\{(?:\/|[a-z-]{3,12})\}\}/g,"");function ea({State:e,AdditionalFailures:t},n){return n.TimelineLocation?Dr(Mr(e,n),t&&Id):`${is(n.Location)}
${n.Location.FullStackTrace??""}`}function Mr(e,t){let{Message:n,FailureNodeType:s,Location:r,ForwardedPanic:o,ProgressReport:i,AdditionalFailure:a}=t;return Dr(`[${e.toUpperCase()}] ${n.replace(/\n$/,"")}
In [${s}] at: ${is(r)} ${os(t)}`,o,o&&`Full Stack Trace
${Zi(r.FullStackTrace??"")}`,i&&ta(i),a&&Mr(a.State,a.Failure))}function ta({Message:e,CurrentStepText:t,AdditionalReports:n=[],Goroutines:s=[]}){let r=s.map(({ID:i,State:a,Stack:l})=>{let c=(l??[]).map(p=>`  ${p.Function}
    ${p.Filename}:${p.Line}`);return[`goroutine ${i} [${a}]`,...c].join(`
`)}),o=t&&`At [By Step] ${t}`;return Dr(Gr(e??""),o,...n.map(Gr),...r)}function Md(e){let{SpecEventType:t,NodeType:n,Message:s="",Duration:r=0,Attempt:o}=e,i=`${s} - ${is(e.CodeLocation)} ${os(e)}`,a=`(${Math.round(r/1e6)/1e3}s)`;return{By:`STEP: ${i}`,"By (End)":`END STEP: ${i} ${a}`,Node:`> Enter [${n}] ${i}`,"Node (End)":`< Exit [${n}] ${i} ${a}`,Repeat:`
Attempt #${o} Passed.  Repeating \u21BA ${os(e)}
`,Retry:`
Attempt #${o} Failed.  Retrying \u21BA ${os(e)}
`}[t]??i}function na(e){let{State:t,Failure:n,SpecEvents:s=[],ReportEntries:r=[],ProgressReports:o=[],AdditionalFailures:i=[]}=e,a=({TimelineLocation:{Offset:u=0,Order:y=0}={Time:""}},g)=>({Offset:u,Order:y,text:g}),l=[...i,...n?.TimelineLocation?[{State:t,Failure:n}]:[]],c=[...s.filter(u=>u.CodeLocation.FileName!==Dd).map(u=>a(u,Md(u))),...l.map(({State:u,Failure:y})=>a(y,`${Mr(u,y)}
`)),...o.map(u=>a(u,ta(u))),...r.map(u=>{let y=Zi(Gr(u.Value.Representation));return a(u,`${u.Name} - ${is(u.Location)} @ ${u.Time}${y&&`
${y}`}`)})].sort((u,y)=>u.Order-y.Order),p=Buffer.from(e.CapturedGinkgoWriterOutput??""),d=[],f=0;for(let{Offset:u,text:y}of c)d.push(p.toString("utf8",f,u).replace(/(?<=[^\n])$/,`
`),`${y}
`),f=Math.max(f,u);return d.join("")+p.toString("utf8",f)}function as(e,t){let n=G(e).replace(/^.*\n?/,""),s=Ir.exec(n),r=n.slice(0,s?.index).trim(),[o,i]=s?n.slice(s.index+s[0].length).split(`
Full Stack Trace`,2):[],a=r==="Test Panicked"&&i!==void 0?o?.trim():void 0,l=[r,s?.[0],a].filter(Boolean).join(`
`);return{message:le(a??r)||`Attempt #${t} failed.`,...l&&{detail:l}}}var oa={output:Number.POSITIVE_INFINITY,detail:32*1024},sa="WARNING: DATA RACE";async function ls({path:e,copy:t},n,{cwd:s,root:r}){let o=await Hi(t);if(o.length===0)return;let i=[];for(let d of o){let[f,u]=[ra(d),await qi(d)];for(let y of d.SpecReports??[]){let g=String(i.length);i.push({event:"test",key:g,test:Ud(y,d,u.get(y))});for(let m of Bd(y,f))i.push({event:"ended",key:g,...m})}}let a=await Ye(i,{runner:"ginkgo",cwd:s,root:r,outputFile:n,limits:oa,describe:d=>d}),[l,c]=[o.map(ra),T(a.cases,
d=>d.group)],p=l.flatMap(d=>rs(d,c.get(we(d))??[],_n(e,s)));return{...a,suites:l,problems:p}}function ra(e){let{SuiteSucceeded:t,SuiteHasProgrammaticFocus:n,SuiteConfig:s,PreRunStats:r}=e,o=Object.entries({...s,...r,SuiteSucceeded:t,SuiteHasProgrammaticFocus:n,SpecialSuiteFailureReason:e.SpecialSuiteFailureReasons,Focus:s.FocusStrings?.join("|"),SkipStrings:s.SkipStrings?.join("|")});return{name:Ze(e.SuiteDescription),attributes:{package:e.SuitePath},properties:Object.fromEntries(o.map(([i,a])=>[
i,String(a??"")]))}}function Ud(e,t,n){let[s,r]=[Ze(Wd(e,t)),Ze(t.SuiteDescription)],o=t.SuitePath||r,{FileName:i,LineNumber:a}=e.State!=="skipped"&&e.Failure?.Location||{},l={suite:r,classname:r,name:s,idName:s.replace(/^\[It\] /,""),group:o,file:i,line:a},c=e.State==="aborted"&&{aborted:!0};if(e.LeafNodeType!=="It")return{...l,hook:!0,cause:`${o}\0${s}`,selector:{...c}};let p=n!==void 0&&{sequence:n||"Ordered"},d={text:jr(e),...c,...p&&{container:n}};return{...l,containers:Xn(e),selector:d,...p}}
function Wd(e,{SuiteConfig:t}){let n=(c,p)=>[...c??[],p].filter(d=>d!=null),s=n(e.ContainerHierarchyComponentSemVerConstraints,e.LeafNodeComponentSemVerConstraints),r=c=>s.flatMap(p=>p[c]??[]).filter((p,d,f)=>p!==f[d-1]),o=[E(n(e.ContainerHierarchyLabels,e.LeafNodeLabels).flat()),E(n(e.ContainerHierarchySemVerConstraints,e.LeafNodeSemVerConstraints).flat()),E(s.flatMap(Object.keys)).sort().map(c=>`${c}: [${r(c).join(" ")}]`)],i=[...e.ContainerHierarchyTexts??[],...e.LeafNodeText?[e.LeafNodeText]:
[]].join(" "),a="SemVerFilter"in t?jr(e):i,l=o.filter(c=>c.length>0).map(c=>`[${c.join(", ")}]`);return[`[${e.LeafNodeType}]`,...a?[a]:[],...l].join(" ").trim()}function Bd(e,t){if(t.properties.DryRun==="true"&&e.State==="passed")return[];let n=e.MaxMustPassRepeatedly?0:Math.max(0,e.NumAttempts-1),s=na(e).split(/(?=Attempt #\d+ Failed\. {2}Retrying)/),r=Array.from({length:n},(l,c)=>{let p=s[c]??"",d=p.includes(an)?p.slice(p.indexOf(an)):"";return{status:"failed",...as(Ze(d),c+1),output:p}}),o=[e.
CapturedStdOutErr,s.slice(n).join("")].filter(Boolean).join(`
`),i={...Jd(e,t),seconds:e.RunTime/1e9,output:o},a=i.status==="skipped"?0:Date.parse(e.StartTime);return[...r,i].map((l,c)=>c===0&&a>0?{...l,startedAt:a}:l)}function Jd(e,t){let{State:n,Failure:s,CapturedStdOutErr:r=""}=e;if(n==="pending")return{status:"skipped",message:n};if(n==="skipped"){let l=s?.Message?`skipped - ${s.Message}`:n;return{status:"skipped",message:l,deliberate:ss(l,t)}}if(n==="passed"&&r.includes(sa))return{status:"failed",message:"A data race was detected.",detail:r.slice(r.indexOf(
sa)).split(`
`,60).join(`
`),race:!0};if(n==="passed"||!s)return{status:n==="passed"?n:"failed"};if(n==="interrupted"&&!t.properties.GracePeriod)return{status:"failed",message:n,detail:s.Message};let o=G(Ze((n==="panicked"?s.ForwardedPanic:s.Message)??"")).trim(),i=G(Ze(ea(e,s))),a=o===le(o)||i.includes(o);return{status:"failed",message:o,detail:a?i:`${Y(o,oa.detail/2)}

${i}`}}var Vd=/^(--- FAIL: |FAIL\t|ok {2}\t|Ginkgo ran |Test Suite Failed|Could not open |Failed to compile |Ran \d+ of |composite coverage|WARNING: DATA RACE|Received interrupt|Tests failed on attempt)/,Hd=/Running Suite: |\[\d+\] .{0,300}? - \d+\/\d+ specs/g,Kd=/^Running Suite: .*? - ((?:\/|[A-Z]:\\).*)$/s,qd="There were failures detected in the following suites:",zd=256*1024,Yd=1e5,Ct=class{constructor(t){this.onSuite=t}onSuite;suitesStarted=0;lines=[];inList=!1;add=t=>{let n=G(t.slice(0,zd)).trimEnd();
this.suitesStarted+=n.match(Hd)?.length??0;let s=Kd.exec(n)?.[1];s&&this.onSuite?.(s),this.inList=n===qd||this.inList&&/^\s/.test(n),(this.inList||Vd.test(n))&&this.lines.length<Yd&&this.lines.push(n.slice(0,1e3))};find(t){return this.lines.flatMap(n=>{let s=t.exec(n);return s?[s[1]??s[0]]:[]})}get starts(){let t=this.find(/^Ginkgo ran (\d+) suite/).map(Number);if(t.length>0)return{commands:t.length,packages:Oe(t)};let n=Math.max(this.suitesStarted,this.find(/^(ok {2}|FAIL)\t/).length);return{commands:n,
packages:n}}get lacksReport(){return this.find(/^Could not open /).length>0}get sawRace(){return this.lines.includes("WARNING: DATA RACE")}},cs={kind:"unexplained-exit",code:"race-outside-specs"};function ps(e,t){let n=e.find(/^FAIL\t(\S+) \[(?:build|setup) failed\]/);if(n.length>0)return[Ur(n)];let r=[/^\s+\S+ (.*[^\]])$/,/^FAIL\t(\S+)/,/^--- FAIL: (\S+)/,/^Test Suite Failed/].map(o=>e.find(o)).find(o=>o.length>t);return r?[{kind:"unexplained-exit",code:"failures-beside-specs",failures:r}]:[]}function Ur(e){
return{kind:"build-error",code:"not-built",subject:qe(e)}}var us=process.platform==="win32"?1:6;function fs(e){return{GINKGO_TIME_FORMAT:e.GINKGO_TIME_FORMAT??"2006-01-02T15:04:05.000Z07:00"}}function ms(e){return`flakegate-${Xd(4).toString("hex")}.${e}`}async function gs(e,t){let{launch:n}=e;if(!n)return[];let s={};for(let d of n.files)s[d.format??d.name]=await eu(d,n.dir,e);let{json:r=[],xml:o=[]}=s,i=[];for(let[d,f]of r.entries()){let u=await ls(f,Pt(n.dir,`output-${d+1}`),t);u&&i.push(u)}let l=i.length<o.length||n.transcript.lacksReport?await Promise.
all(o.map(({copy:d})=>t.readReport(d))):[],c=d=>d.flatMap(f=>f.suites).length,p=i.length===0||c(l)>c(i)?l:i;for(let{attributes:d}of[...p,...e.reports].flatMap(f=>f.suites))n.script&&d.package&&await e.discard([Pt(d.package,n.dir)],d.package);return p}async function eu(e,t,n){let{format:s,name:r,ours:o,bases:i,roots:a=[]}=e,l=(await ia(t)).filter(f=>f.endsWith(`.${s}`)).map(f=>Pt(t,f));if(l.length>0&&(o||a.length===0))return l.map(f=>({path:f,copy:f}));let p=await n.collect(i.flatMap(f=>[Zd(f,r),
Pt(f,r)])),d=p.length>0?p:await n.collect(a.map(f=>Pt(f,`**/*${Qd(r)}`)));for(let{path:f}of o?d.filter(({path:u,copy:y})=>u!==y):[]){let u=ds(f).endsWith(t)?ds(f).slice(0,-t.length):ds(f),y=(await ia(u)).filter(g=>g.endsWith("_")).map(g=>Pt(u,g,t));await n.discard([f,...u===ds(f)?[]:y],u)}return d}function hs({launch:e,console:t}){let n=e?.transcript??new Ct;for(let s of e?[]:t.split(`
`))n.add(s);return n}import{mkdir as nu,writeFile as la}from"node:fs/promises";import{join as ln}from"node:path";var aa=`// Tells Flakegate when each spec begins and ends. It joins the build of a suite's tests through \`go build -overlay\`.
// A panic or a failure here would fail the spec, so errors are ignored.
package suite_test

import (
	flakegatejson "encoding/json"
	flakegateos "os"
	flakegateregexp "regexp"
	flakegatestrconv "strconv"
	flakegatestrings "strings"
	flakegatetime "time"

	flakegateginkgo "github.com/onsi/ginkgo/v2"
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

	type object = map[string]interface{}
	path := folder + "/" + flakegatestrconv.Itoa(flakegateos.Getpid()) + ".jsonl"
	tell := func(event object) {
		// A process runs one spec at a time, so one key serves them all.
		event["key"] = "ginkgo"
		if file, err := flakegateos.OpenFile(path, flakegateos.O_APPEND|flakegateos.O_CREATE|flakegateos.O_WRONLY, 0644); err == nil {
			flakegatejson.NewEncoder(file).Encode(event)
			file.Close()
		}
	}

	flakegateginkgo.ReportBeforeEach(func(spec flakegateginkgo.SpecReport) {
		// A spec that is not to run has its state already.
		if spec.State != 0 {
			return
		}
		name := "[It] " + spec.FullText()
		if labels := spec.Labels(); len(labels) > 0 {
			name += " [" + flakegatestrings.Join(labels, ", ") + "]"
		}
		tell(object{"event": "test", "test": object{"name": name, "suite": "", "classname": ""}})
		tell(object{"event": "began", "at": flakegatetime.Now().UnixNano() / 1e6})
	})

	flakegateginkgo.ReportAfterEach(func(spec flakegateginkgo.SpecReport) {
		// A spec that a signal cut short is still to be named as running.
		if spec.NumAttempts == 0 || flakegatestrings.HasPrefix(spec.Failure.Message, "Interrupted by User") {
			return
		}
		status := spec.State.String()
		if spec.Failed() {
			status = "failed"
		}
		tell(object{"event": "ended", "status": status, "seconds": spec.RunTime.Seconds()})
	})
}
`;var su="1.24",ru=/\b(VeryVerbose|ShowNodeEvents|EmitSpecProgress|FocusFiles|SkipFiles)\b/;async function Wr(e,t,n){let s={};for(let r of e){if(!(wt(r,2)&&sn(r.version??"",su)>=0&&!r.dir.includes("@v"))||[...(await ge(r.dir)).values()].some(a=>ru.test(a)))continue;let i=ln(n,`${r.name}.go`);await la(i,aa.replace("package suite_test",`package ${r.name}_test`)),s[ln(r.dir,"flakegate_live_test.go")]=i}return Object.keys(s).length===0||t.some(r=>r.includes("-overlay"))||/\s/.test(n)?[]:(await la(ln(n,
"overlay"),JSON.stringify({Replace:s})),[`-overlay=${ln(n,"overlay")}`])}async function ca({form:e,packages:t,flags:n},s,r,o){let i={...r.env,...s.env};if(i.GINKGO_GOBINARY)return{};let a=(t.length>0?t:["."]).map(d=>/^[./]/.test(d)?d:`./${d}`).map(d=>K(n,"r")&&!d.endsWith("...")?`${d.replace(/\/$/,"")}/...`:d),l=await je({head:["go","test"],packages:a,flags:n},s,r),c=await Br(s,r),p=await Wr(l??[],[c,...s.argv],o);return e!=="cli"||p.length===0?{args:p}:{env:{GOFLAGS:[c,...p].join(" ").trim(),FLAKEGATE_GINKGO_GOFLAGS:i.
GOFLAGS??""}}}async function Br({env:e},{probe:t}){return(await t({argv:["go","env","GOFLAGS"],env:e})).stdout.trim()}async function ys(e){let t=ln(e,"events");return await nu(t),{env:{FLAKEGATE_GINKGO_EVENTS:t},follow:{path:t}}}var ou="^$",Ss=e=>`${e.classname}\0${Qn(e)}`;function cn({tests:e,groups:t,except:n,known:s},r){let o=pn(s),i=h=>!re(h)||!o||In(o,`${h.classname} ${Qn(h)}`),a=s.filter(h=>!h.hook&&i(h)),l=new Set(n),c=new Set(dn(n)),p=h=>c.has(h),d=h=>{let k=new Set(h.map(L)),x=[...new Map(h.map(w=>[`${w.group}\0${w.selector?.container}`,w])).values()];return a.filter(w=>k.has(L(w))||x.some(R=>Zn(R,w)))},f=new Set(d(a.filter(h=>j(h)&&p(h)))),u=h=>f.has(h)&&re(h)&&h.selector?.container!==void 0,g=a.filter(h=>t===
"all"||t.includes(h.group??"")).filter(h=>!l.has(h)&&!u(h)),m=d([...e,...g]).filter(h=>!p(h)),S=pa(a,m).sort((h,k)=>Number(p(k))-Number(p(h)));return t.length>0?{skip:S}:{focus:m,skip:r?S:[]}}function pn(e){return e.find(t=>t.selector?.focus)?.selector?.focus}function dn(e){return e.filter(t=>!fe(t))}function un(e,t){let n=new Set(e),s=t.filter(r=>!n.has(r)&&z(r));return{skip:pa(e,s)}}function pa(e,t){let n=new Set(t.map(st)),s=new Set(t.filter(o=>o.selector?.text===void 0).map(st)),r=new Set(t.
map(Ss));return e.filter(o=>o.selector?.text===void 0?!n.has(st(o)):!r.has(Ss(o))&&!s.has(st(o)))}function xs(e){let t=r=>{let o=new Set(r.map(i=>i.selector?.text===void 0?st(i):Ss(i)));return i=>o.has(Ss(i))||o.has(st(i))},n=e?.focus&&t(e.focus),s=t(e?.skip??[]);return r=>n?n(r):!s(r)}function ks(e,t,{pattern:n,flagsEach:s}){let r=p=>d=>`${p}=${E(d.map(n)).join("|")}`,o=J(e.skip,n).slice(0,s),i={...e,skip:o.flat()},l=t.every(p=>p.group===t[0]?.group)&&t.find(p=>p.selector?.skip)?.selector?.skip,
c=[...l?[`skip=${l}`]:[],...o.map(r("skip"))];return e.focus?e.focus.length===0?[{selection:i,flags:[`focus=${ou}`,...c]}]:J(J(e.focus,n),()=>"",s).map(p=>({selection:{...i,focus:p.flat()},flags:[...p.map(r("focus")),...c]})):[{selection:i,flags:c}]}function da(e){if(!e.known.some(o=>o.selector?.nonEmpty))return e;let t=new Set(e.tests.map(o=>o.group)),n=o=>o.attempts.at(-1)?.seconds??0,s=e.known.filter(o=>!o.hook&&fe(o)&&!t.has(o.group)),r=T(s.sort((o,i)=>n(o)-n(i)),o=>o.group);return{...e,tests:[
...e.tests,...[...r.values()].flatMap(o=>o.slice(0,1))]}}var bs=[...Hn,...Wn,...tn,"execution-trace","output-dir","keep-separate-reports"],ua=["fail-fast","failFast","failfast","keep-going","keepGoing","until-it-fails","untilItFails"],cu=["focus","skip","focus-file","skip-file","label-filter","sem-ver-filter","r","skip-package"],pu=["seed","timeout","v","vv","succinct","trace","no-color","show-node-events"];function ws(e,t,n,s){let{script:r,form:o}=e,{spelling:i}=s,a=Ie(e,...bs,...ua,"seed","fail-on-empty"),l=e.major===2&&r===void 0&&o!=="binary"&&!e.
packages.some(m=>/\.(test|exe|go)$/.test(m)),c=m=>Jr(m,`${lu(m)}.test`),p=!1;function d(m,S){let h=e.head.some(w=>/^-C\b/.test(w)),k=S.map(w=>h?w:Vi(w,n.cwd)),x=N(m.flags,"r","skip-package");return{...m,flags:x,packages:k,dirs:m.dirs&&S}}async function f(m,S,h){let k=Ie(e,...m.seed?["seed"]:[],...S?ua:[]);if(m.kind==="first")return k;if(m.kind==="list")return Ie(k,...bs);if(m.kind==="whole")return Ie(k,...m.except.length>0?["fail-on-empty"]:[]);let x=vt([`--report-dir=${Jr(h,"report-dir")}`]).items,
w={...a.passed,items:a.passed.items.flatMap(O=>O.name==="report-dir"?x:O)},R=Ie({...a,passed:w},...m.afterTests?[]:Kn,...S?.focus?["focus"]:[]);if(!l||m.groups==="all")return R;let F=E([...m.groups,...m.tests.map(O=>O.group??"")]);return(await Promise.all(F.map(du))).every(Boolean)?d(R,F):R}function u(m){let{known:S,except:h}=m;return m.kind==="whole"?un(h,S):m.afterTests?un(dn(h),S):r===void 0?cn(m,!1):cn(da(m),pn(S)!==void 0||/focus[= ]/.test(r))}function y({seed:m}){let S=(e.dirs?.length??0)>
1&&ae(e,"seed")===void 0;return m??(S?String(Math.floor(Date.now()/1e3)):void 0)}async function g(m,S,{selection:h,flags:k}){await iu(S);let[x,w]=[m.kind==="list",y(m)],R=await f(m,h,S),F=x||m.serial?Lr(R,x):R,{flags:O,files:C}=await s.reporting(F,m,S),v=o==="cli"&&(h!==void 0||e.major===1),P=[...O,...v?[i.keepGoing]:[],...h?[`${i.failFast}=false`]:[],...x?[i.dryRun]:[],...o==="cli"&&(x||m.serial)?["nodes=1"]:[],...w?[`seed=${w}`]:[],...k],D=l?await ca(e,t,n,S):{},{follow:be,env:U}=await ys(S),zt=l&&
o==="cli",Yt=new Ct(zt?Xt=>n.keepBuild(c(Xt)):void 0),Fn="known"in m?E(m.known.flatMap(Xt=>Xt.group??[])):[],An=o==="go-test"&&K(e.passed,"failfast")&&e.dirs?.length!==1;return{dir:S,selection:h,files:C,transcript:Yt,follow:be,args:rn({...F,head:[...F.head,...D.args??[]]},P),env:{...fs({...n.env,...t.env}),...D.env,...U},watch:Yt.add,reuses:zt?Fn.map(c):[],script:r===void 0?void 0:p?"run":"other",stops:An?"go-test":K(e.flags,"keep-going","keepGoing")?"never":void 0,repeat:Number(ae(F,"repeat"))||
0}}return{async plan(m,S){p||=!("known"in m);let h="known"in m?ks(u(m),m.known,s):[{flags:[]}];return Promise.all(h.map((k,x)=>g(m,Jr(S,`${x+1}`),k)))},read:s.read,conditions:rn({...Ie(a,...cu,...pu),packages:[]},[]),finishesWhileRetrying:!0,order:Yn(e),reproduce(m,{seed:S,serial:h}){let k=Ie(l&&m.group?d(a,[m.group]):a,...Kn),x=h?Lr(k,!1):k,w=S?[`seed=${S}`]:[];return m.hook?rn(x,w):rn(Ie(x,"focus"),[...w,`focus=${s.reproducing(m)}`])}}}async function du(e){return(await au(e).catch(()=>[])).some(
t=>t.endsWith("_test.go"))}function Ot(e,t){let n=T(e,r=>r.id);if(n.size===e.length)return e;let s=new Set;for(let r of n.values()){let o=r.length>1?t(r):void 0;if(!o)continue;let i=r.find(b)??r[0];for(let a of r)a===i?a.attempts=o:s.add(a)}return e.filter(r=>!s.has(r))}function rt(e){return e.flatMap(t=>t.attempts)}function fa(e){return e.slice(0,-1).every(b)}function Ft(e,t,n){let s=e.filter(b);if(s.length===0)return;let r=new Set(s.map(a=>a.name)),o=new Set(s.map(a=>a.id)),i=e.filter(a=>r.has(a.name)&&q(a)==="passed"&&
o.delete(a.id)).map(a=>`"${a.name}"`);i.length!==0&&t.notices.push(`${t.name} lists ${qe(i)} as both failed and passed. Two tests can share a name, so the failure stands. ${n}`)}var uu=/^.+\.go:\d+\n([\s\S]*?)\n(.+\.go):(\d+)(?:\n\nPanic: (.*)|$)/;function fu({results:e}){return e?.some(({attributes:t,text:n})=>/^(Failure|Panic|Timeout)$/.test(t.type??"")&&/^.+\.go:\d+\n/.test(n))??!1}var vs={runners:["ginkgo-v1"],byShape:!0,wrote:e=>e.cases.some(fu),read(e,t){let n=t.drafts(e);for(let a of n)mu(a,t);let s=[];for(let a of n){let l=s.at(-1);l?.id===a.id&&!a.hook&&b(l)?s[s.length-1]={...l,attempts:[...l.attempts,...a.attempts]}:s.push(a)}let r=s.filter(a=>!a.hook&&b(a)).length,
i=Number(e.attributes.failures??(t.runner?.startsWith("ginkgo")?r:void 0))===r?s:n;return Ft(i,t,"The suite's header does not count them as retries; give each spec a name of its own."),i}};function mu(e,t){(e.name==="BeforeSuite"||e.name==="AfterSuite")&&(e.hook=!0);let[n]=e.attempts;n?.status==="skipped"&&n.message&&(n.deliberate=!0);let s=H(e),[,r,o,i,a]=uu.exec(s?.detail??"")??[];s&&r&&(s.message=le(a??r)),t.locate(e,o,i)}import{dirname as gu}from"node:path";var hu=/^[^/"\n]*\bF(It|Specify|Describe|DescribeTable|Context|When|Entry|Measure)\(/m;async function ma(e,t,n){let{launch:s,exit:r}=e,o=await gs(e,t),i=[...o,...e.reports],a=Ae(o,e.reports),l=hs(e),c=a.filter(b),p=[...i.flatMap(u=>u.problems),...Su(l,a)];if(c.length>0||r&&!W(r)){let u=l.find(/^Failed to compile ([^:]+):/),y=i.filter(g=>g.cases.some(b)).length;u.length>0?p.push(Ur(u)):l.sawRace&&!c.some(g=>g.attempts.some(({race:m})=>m))?p.push(cs):p.push(...ps(l,y)),a.some(re)&&p.push(...await xu(
c))}let d=xs(s?.selection),f=E(c.map(u=>u.group)).flatMap(u=>{let y=c.filter(g=>g.group===u&&g.name==="BeforeSuite");return y.length>0?[{group:u,code:"set-up",cause:"BeforeSuite failed",waitsFor:y}]:n===!1||!a.some(g=>g.group===u&&re(g)&&d(g))?[]:[n?{group:u,code:"fail-fast",cause:"-failFast stopped the run"}:{group:u,code:"fail-fast",cause:"-failFast may have stopped the run",suspected:!0}]});return!s&&c.length>0&&f.push({code:"fail-fast",cause:"without -keepGoing, Ginkgo stops at the first sui\
te that fails",suspected:!0}),{own:o,cases:e.request.kind==="list"?a.map(yu):a,problems:p,gaps:f,seed:/^(?:Random Seed: |\[)(\d+)\b/m.exec(e.console)?.[1]}}function yu(e){return fe(e)?{...e,attempts:[{status:"skipped",seconds:0,message:"dry run",due:!0}]}:e}function Su(e,t){let n="Ginkgo";if(e.find(/^Received interrupt/).length>0)return[{kind:"incomplete-run",code:"cut-short",subject:n}];let s=Oe(e.find(/^Ran (\d+) of/).map(Number)),r=Oe(t.map(o=>o.attempts.filter(({status:i})=>i!=="skipped").length));
return s<=r||t.length===0||t.some(o=>o.hook)?[]:[{kind:"incomplete-run",code:"counts-differ",subject:n,of:"tests",counted:s,reported:r}]}async function xu(e){let t=e.flatMap(s=>/^(.+\.go):\d+$/m.exec(s.attempts.at(-1)?.detail??"")?.[1]??[]),n=[];for(let s of E(t.map(gu)))for(let[r,o]of await ge(s))hu.test(o)&&n.push({kind:"incomplete-run",code:"focus",subject:`${r} in ${s}`});return n}var ku="Ginkgo v1's parallel nodes would overwrite one another's report. Give the suite a JUnit reporter with a file for each node and set `reports`, or run without -p and -nodes.",Rs={name:"ginkgo-v1",oldest:"1.16.5",dialects:[vs],bareCommand:()=>["ginkgo"],async parse(e,t){let n=await zn(e,t);return n?.major===1?ws(n,e,t,bu(n,t)):void 0}};function ga(e){return`^${xe(`${e.classname} [Top Level] ${e.name}`).replaceAll("\uFFFD",".")}(?: (?:/|\\w:/).*\\.go)?$`}function bu(e,t){let{hasReports:n,cwd:s}=t,
r=e.script!==void 0,o=K(e.flags,"failFast")||K(e.passed,"ginkgo.failFast");return{spelling:{keepGoing:"keepGoing",dryRun:"dryRun",failFast:"failFast"},flagsEach:1,pattern:ga,reproducing:ga,async reporting(i,{kind:a}){let{parallel:l}=Yn(i);if(l&&!n&&!r)throw new qo(ku);let c=ae(i,"reportFile"),p=r?a==="select"&&!l&&!c:ae(e,"reportFile");if(n&&!p)return{flags:[],files:[]};let d=r||!c,f=d?ms("xml"):c,u={format:"xml",name:f,ours:d,bases:f.startsWith("/")?["/"]:[],roots:[s]};return{flags:d?[`reportFi\
le=${f}`]:[],files:[u]}},read:async i=>({...await ma(i,t,r?void 0:o&&!i.launch?.selection),starts:r?i.launch?.transcript.starts.commands:void 0,version:e.version})}}var wu=/^\[((Synchronized|Report)?(Before|After)Suite|DeferCleanup( \(Suite\))?|CleanupAfterSuite)\]/,vu=/^Attempt #(\d+) Failed\. {2}Retrying/,Ru=16*1024,Tu={status:"skipped",seconds:0,message:"dry run",due:!0},Vr={runners:["ginkgo"],wrote:({properties:e,cases:t})=>"SuiteSucceeded"in e||t.slice(0,100).some(({attributes:{name:n,status:s}})=>s!==void 0&&n?.startsWith("[It] ")),read(e,t){let{cases:n,attributes:s}=e;if(!(Vr.wrote(e)||"package"in s||n.some(i=>/^\[It\] /.test(i.attributes.name??""))))
return vs.read(e,t);let o=n.map(i=>Eu(i,e,t));return t.problems.push(...rs(e,o,t.name)),o}};function Eu(e,t,n){let s=n.draft(e,t);s.id=n.id(s.classname||t.name,s.name.replace(/^\[It\] /,"")),s.group=t.attributes.package||s.group,(wu.test(s.name)||s.name==="")&&(s.hook=!0,s.cause=L(s));let[r]=s.attempts;if(!r||s.attempts.length>1)return s;let{status:o}=e.attributes;if(r.status==="failed"?(r.message=r.message.replace(/^\[(FAILED|PANICKED|TIMEDOUT|INTERRUPTED|ABORTED)\] /,""),o==="aborted"&&(s.selector=
{aborted:!0})):r.status==="skipped"?ss(r.message,t)&&(r.deliberate=!0):t.properties.DryRun==="true"&&(s.attempts=[Tu]),Cu(s,r,e.output??[],n.file),H(s)){let[,i,a]=Ir.exec(V(s))??[];n.locate(s,i,a)}return s}function Cu(e,t,n,s){let r=n.findLast(({landmarks:p})=>p.some(({phrase:d})=>d===xt));if(!r)return;let o=[],i=!/^\s*<!\[CDATA\[/.test(s.raw(r.start,r.start+100)),a=r.start,l=p=>{let d=r.landmarks.filter(({offset:f})=>f>=a&&f<p);return i?{start:a,end:p,landmarks:d}:{...r,landmarks:d}};for(let{phrase:p,
offset:d}of r.landmarks){if(p!==xt)continue;let f=Math.max(a,d-100),u=f+s.raw(f,d).lastIndexOf("Attempt #");if(u<f)continue;let y=vu.exec(G(s.text(u,u+100)))?.[1];if(Number(y)!==o.length+1)continue;let g=l(u),m=s.find(an,a,u),S=m===void 0?"":s.text(m,Math.min(u,m+Ru)),h={status:"failed",seconds:0,...as(S,o.length+1)};en(h,[g],s),o.push(h),a=u}if(o.length===0)return;let c=n.map(p=>p===r?l(r.end):p);en(t,c,s),e.attempts=[...o,t]}import{dirname as Lu,resolve as ju}from"node:path";var ha=/^SynchronizedBeforeSuite failed on Ginkgo parallel process #1/,Pu=/^(\[INTERRUPTED\] )?Interrupted by Other Ginkgo Process/;function fn(e,t){let n=Object.entries(t).filter(([,r])=>r!==void 0);if(n.length===0)return e;let s={...e.selector,...Object.fromEntries(n)};return{...e,selector:s,...s.container!==void 0&&{sequence:s.container||"Ordered"}}}function ya(e,t){return{...e,attempts:e.attempts.map((n,s,r)=>s===r.length-1?t(n):n)}}function Sa(e){return b(e)?ya(e,t=>!t.race&&Pu.test(t.message)?
{status:"skipped",seconds:t.seconds,message:"It was interrupted by a failure in another process."}:t):e}function xa(e){let t=s=>s.attempts.at(-1)?.message??"",n=T(e.filter(s=>s.hook&&b(s)),L);return e.map(s=>{let r=s.hook&&b(s)?n.get(L(s))??[]:[],o=ha.test(t(s)),i=r.find(a=>o?!ha.test(t(a)):t(a)===t(s));return i&&i!==s?ya(s,a=>a.race?a:{...a,echo:!0}):s})}function ka(e){let t=new Map,n;for(let r of e)b(r)&&!r.hook?n=r:n&&n.selector?.container===void 0&&Et(r)&&t.set(n,[...t.get(n)??[n],r]);if(t.size===
0)return e;let s=[...t.values()].map(Ou);return e.map(r=>{if(r.hook||r.selector?.container!==void 0)return r;let[o=""]=Tt(r.name);return fn(r,{container:s.find(i=>o.startsWith(i&&`${i} `))})})}function Ou(e){let[t=[],...n]=e.map(r=>(Tt(r.name).at(-1)??"").split(" ").slice(0,-1)),s=t.findIndex((r,o)=>n.some(i=>i[o]!==r));return t.slice(0,s<0?void 0:s).join(" ")}function ba(e,t){let n=new Set(t.map(L)),s=new Map(t.map(r=>[`${r.group}\0${Tt(r.name)[0]}`,r]));return e.map(r=>{let o=r.selector?.text,
i=o!==void 0&&!n.has(L(r))&&s.get(`${r.group}\0${Rt(o)}`);return i?{...r,id:i.id,name:i.name}:r})}var Fu=["FocusStrings","SkipStrings","FocusFiles","SkipFiles","LabelFilter","SemVerFilter"],Au={code:"sequence",cause:"an earlier spec in their Ordered container failed"};function Ts(e,t,n){let{info:s,group:r,cases:o}=e;if(s.properties.SuiteSucceeded==="false"&&ce(s).startsWith("Suite did not run"))return ce(s).includes("timeout")?[{group:r,code:"time-out",cause:"--timeout elapsed first"}]:[{group:r,code:"fail-fast",cause:"an earlier suite failed without --keep-going"}];let i=o.filter(b),a=i.filter(
R=>R.hook&&R.name.includes("Before")),l=o.filter(R=>!R.hook&&(!re(R)||Et(R))&&!$u(R)),c=s.properties.SpecsThatWillRun,p=c===void 0?void 0:Number(c)-l.length;if(a.length>0&&p!==0)return[{group:r,code:"set-up",cause:`${a[0]?.name} failed`,waitsFor:a}];let d=xs(t),f=o.filter(R=>re(R)&&!Et(R)),u=wa(o.filter(Et),i,r,Au),y=new Set(n.filter(R=>R.group===r).map(R=>R.id));t&&!t.focus&&f.some(R=>!d(R)&&!y.has(R.id))&&u.push({group:r,code:"stopped",cause:"they share their text with specs of another suite"});
let g=Nu(s,i),m=f.filter(d);if(!g||(p===void 0?m.length===0:p<=0))return u;let S=!t&&Fu.every(R=>!s.properties[R]),h=new Set(o.filter(fe).map(R=>R.id)),k=n.filter(R=>R.group===r&&j(R)&&!fe(R)&&!h.has(R.id)),x=wa(m,[...i,...k],r,g);if(p===void 0?S:p===m.length)return[...u,...x];let w=x.filter(R=>R.waitsFor?.length).map(({waitsFor:R})=>({group:r,...g,waitsFor:R}));return[...u,...w,{group:r,...g}]}function $u(e){return q(e)==="skipped"&&e.attempts.at(-1)?.message==="pending"}function Nu(e,t){return ce(
e).includes("Timeout Elapsed")?{code:"time-out",cause:"the suite's --timeout elapsed"}:t.some(n=>n.selector?.aborted)?{code:"stopped",cause:"a spec aborted the suite"}:t.length>0&&e.properties.FailFast==="true"?{code:"fail-fast",cause:"--fail-fast stopped the run"}:ce(e).includes("Interrupted")?{code:"stopped",cause:"the suite was interrupted"}:void 0}function wa(e,t,n,s){let r=o=>t.filter(i=>Zn(i,o));return[...T(e,o=>r(o)[0]).values()].map(o=>({group:n,...s,tests:o,waitsFor:o.slice(0,1).flatMap(
r)}))}function Es(e,t,n){let s=ka((n?xa(e.cases):e.cases).map(Sa));if(!("known"in t)){let i=Xi(e.info);return{...e,cases:s.map(a=>fn(a,i))}}let r=ba(s,t.known),o=i=>({...i,attempts:i.attempts.map(a=>({...a,deliberate:!1}))});return{...e,cases:va(e,t.known)?r.map(o):r}}function va({info:e,group:t},n){return ce(e)===ns&&n.some(s=>s.group===t&&j(s))}function Cs(e,t,{kind:n}){let s=n==="first"?[]:n==="list"?["dry-run","nothing-selected"]:["nothing-selected"],r=new Set(["suite-unfinished",...s]),o=t.filter(
_u).map(({info:i})=>ts(i));return[...e.filter(({code:i})=>!r.has(i)),...o]}function _u({info:e,cases:t}){let n=ce(e);return n.includes("Interrupted by User")||/Interrupted by|Timeout Elapsed/.test(n)&&!t.some(b)}function Ps({groups:e,known:t},n,s){return(e==="all"?E(t.filter(re).flatMap(o=>o.group??[])):e).flatMap(o=>{let i=n.find(l=>l.group===o);return(i?va(i,t):!s)?{group:o,code:"stopped",cause:"the rerun skipped their suite, or did not get to it"}:[]})}async function Ra(e,t){let{launch:n,request:s,exit:r}=e,o="known"in s,i=o?s.known:[],a=hs(e),l=await gs(e,t),c=[...l,...e.reports],{suites:p,others:d}=Gu(e,l),f=!o&&a.find(/^composite coverage/).length>0||void 0,u=[...p.flatMap(C=>C.cases).map(C=>fn(C,{coverage:f})),...d],y=r!==void 0&&!W(r)||u.some(M),g=c.flatMap(C=>C.problems),m=Cs(g,p,s);m.length===0&&y&&m.push(...Iu(c,p,a)),m.length===0&&Mu(a,p)&&m.push(Du);let S=await Uu(p.filter(C=>C.cases.some(M)),t.root),h=Hu(e,p),k=!n?.script||a.lacksReport,
x=[...p.flatMap(C=>Ts(C,n?.selection,i)),...[...S].flatMap(([C,v])=>Bu(C,v)),...!o&&u.some(b)?Ju(n,a,p):[],...Vu(n,a,u),...s.kind==="select"?Ps(s,p,k):[],...h.gaps],w=p.filter(({info:C})=>C.properties.SuiteSucceeded==="false"),{commands:R,packages:F}=a.starts,O=F>new Set([...i,...p,...d].flatMap(({group:C})=>C??[])).size;return{own:l,cases:u,problems:m,gaps:x,assumptions:h.assumptions,starts:n?.script==="run"&&(!o||O)?R:void 0,harmlessExit:o&&w.length>0&&w.every(({info:C})=>ce(C).includes("--fai\
l-on-empty")),statesCause:l.length>0&&d.length===0&&!n?.repeat&&[...S.values()].every(Wu),seed:(p.find(C=>C.cases.some(b))??p[0])?.info.properties.RandomSeed}}function Gu({reports:e,launch:t,request:n},s){let r=new Set(s.flatMap(l=>l.suites.map(we))),o=s.flatMap(l=>l.cases),i=[],a=[];for(let l of[...s,...$e(o,e)]){let c=T(l.cases,p=>p.group);for(let p of l.suites.filter(d=>l.producer==="ginkgo"||"SuiteSucceeded"in d.properties)){let d=we(p),f=c.get(d)??[];c.delete(d),!(f.length===0&&i.some(y=>y.
group===d)||!s.includes(l)&&r.has(d))&&i.push(Es({info:p,group:d,cases:f},n,t!==void 0))}for(let p of[...c.values()].flat())a.push(p)}return{suites:i,others:a}}function Iu(e,t,n){if(!t.some(o=>o.cases.some(i=>i.attempts.some(a=>a.race)))&&(n.sawRace||e.some(o=>o.mentionsRace)))return[cs];let r=t.filter(({info:o,cases:i})=>i.some(b)||o.name&&o.properties.SuiteSucceeded==="false");return ps(n,r.length)}var Du={kind:"incomplete-run",code:"died",subject:"A suite",hadLoaded:!0};function Mu(e,t){return e.
lacksReport&&e.suitesStarted>t.filter(({info:n})=>n.name).length}async function Uu(e,t){let n=new Map;for(let s of e){let r=s.cases.find(a=>a.file?.endsWith("_test.go"))?.file,o=await ge(we(s.info)),i=o.size===0&&r?await ge(Lu(ju(t,r))):o;n.set(s,[...i.values()].join(`
`))}return n}function Wu(e){let t=!e.includes("func TestMain(")||e.includes("os.Exit(m.Run())");return bt(e).length===1&&t}function Bu({group:e,cases:t},n){let s=t.filter(o=>b(o)&&!o.hook);return s.length===0||bt(n).length<2&&!Jn(n)?[]:[{group:e,code:"unseen",waitsFor:s,suspected:!0,cause:"a failed spec hides the result of the plain Go tests beside it"}]}function Ju(e,t,n){return e?.stops==="go-test"?[{code:"fail-fast",cause:"-failfast stopped the run"}]:e?.stops==="never"||t.starts.packages<=n.
length?[]:[{code:"fail-fast",cause:"Ginkgo stops at the first package that fails, and does not report those without specs",suspected:!0}]}function Vu(e,t,n){let s=n.filter(b),[r="1"]=t.find(/^Tests failed on attempt #(\d+)/);return s.length===0||Number(r)>(e?.repeat??0)?[]:[{code:"after-tests",cause:"--repeat stops at the first round that fails",waitsFor:s}]}function Hu({launch:e,request:t},n){if(t.kind!=="select"||!e?.script||!e.selection?.focus)return{gaps:[]};let s=new Set(t.known.map(o=>o.group)),
r=n.filter(({group:o,cases:i})=>!s.has(o)&&i.some(re));if(e.script==="run"){let o="the script stopped at an earlier command";return{gaps:r.map(({group:i,cases:a})=>({group:i,code:"stopped",cause:o,tests:a.filter(re)}))}}return{gaps:[],assumptions:r.map(({info:o})=>({code:"suite-only-in-rerun",subject:we(o)}))}}var Ea={name:"ginkgo",oldest:"2.1.4",dialects:[Vr],catching:{programs:{ginkgo:["*"],go:["run *ginkgo*","tool *ginkgo*"]}},bareCommand:()=>["ginkgo"],async parse(e,t){let n=await zn(e,t);if(n?.major===2)return ws(n,e,t,qu(n,t));let s=t.named==="ginkgo"?await Rs.parse(e,t):void 0;return s&&{...s,read:async r=>({...await s.read(r),version:void 0})}}};function qu(e,t){let n;return{spelling:{keepGoing:"keep-going",dryRun:"dry-run",failFast:"fail-fast"},flagsEach:us,pattern:on,reproducing:es,async reporting(s,r,o){
return n??=e.script===void 0?[]:await Yu(t),zu(s,r,{dir:o,context:t,absolute:Xu(n)})},read:async s=>({...await Ra(s,t),version:e.version??n?.at(-1)})}}function zu(e,t,{dir:n,context:s,absolute:r}){let{form:o,script:i,dirs:a}=e,{cwd:l,env:c,hasReports:p}=s,d=t.kind==="select"&&t.known.some(C=>C.selector?.coverage),f=o==="cli"&&(i===void 0?!_(e.flags,...bs):d),u=!f&&(o==="binary"||a?.length===1||o==="cli"&&r),y=Ta(l,Q(e.flags,"output-dir","outputdir")??""),g=a?.length?a:[y],m=f&&i?[]:[y,l,...c.ARTIFACTS?
[Ta(l,c.ARTIFACTS)]:[]],S=f?[`output-dir=${n}`]:[],h=(C,v,P)=>{let D=P||Ku(u?n:"",ms(C));return P||S.push(`${v}=${D}`),{format:C,name:D,ours:!P,bases:g,roots:m}},[k,x]=[ae(e,"json-report"),ae(e,"junit-report","reportFile")],R=[h("xml","junit-report",i!==void 0&&k!==void 0&&!p?void 0:x),h("json","json-report",k)],O=[Q(e.passed,"coverprofile","test.coverprofile")??ae(e,"coverprofile"),ae(e,"gojson-report"),ae(e,"teamcity-report")];return{flags:S,files:[...R,...O.flatMap(C=>C?{name:C,bases:[...g,l]}:
[])]}}async function Yu(e){let{paths:t}=await gt(["**/go.mod","!**/vendor","!**/node_modules"],e.cwd),{stdout:n}=await e.probe({argv:["ginkgo","version"],env:{}});return[...await Promise.all(t.map(_r)),/Version (2[\d.]*)/.exec(n)?.[1]].filter(r=>r!==void 0).sort(sn)}function Xu([e]){return process.platform!=="win32"&&e!==void 0&&sn(e,"2.9.5")>0}import{join as mm,resolve as gm}from"node:path";import{mkdir as If}from"node:fs/promises";import{join as Df,resolve as Ka}from"node:path";function ee(e){return e.split("/",1)[0]??e}function ve(e){return e.includes("/")?[...e.matchAll(/\//g)].map(({index:t})=>e.slice(0,t)):[]}function De({name:e,containers:t}){return t??ve(e)}function Os({attempts:e}){return e.some(({status:t,echo:n})=>t==="failed"&&!n)}function At(e,t){let n=[{status:"skipped",seconds:0,message:""}];return{id:t?`${t}::${e}`:e,suite:t??"",classname:t??"",name:e,group:t,attempts:n}}function pe({name:e}){return e.startsWith("Benchmark")}var ot="WARNING: DATA RACE",Kr={pass:"passed",fail:"failed",skip:"skipped"},Qu=/^(start|run|pause|cont|pass|fail|skip|output)$/,Ca=1024*1024,Pa=/^FAIL\t(\S+) \[(?:build|setup) failed\]/,Zu=/^Running Suite: |^\[\d+\] .{0,300} - \d+\/\d+ specs/,$t=class{constructor(t,n){this.keepPassed=t;this.printer=n}keepPassed;printer;packages=[];#e=new Map;#t=new Map;read(t,n){let s=sf(t);if(s)return this.add(s,n)??(this.printer?void 0:t);let r=Pa.exec(t)?.[1];return r&&this.packages.push({path:r,tests:[],output:t,
status:"failed",buildError:""}),t}add(t,n){let s=this.#e.get(t.Package??""),r=this.#s(t);return n&&r?ef(t,r,n):n&&s?.run.status&&tf(s.run,n),this.printer?.print(t,r)}#s(t){if(t.ImportPath!==void 0){this.#t.set(t.ImportPath,Fs(this.#t.get(t.ImportPath)??"",t.Output));return}let n=t.Package??"",s=this.#e.get(n);(!s||t.Action==="start")&&(s={run:{path:n,tests:[],output:""},tests:new Map},this.#e.set(n,s),this.packages.push(s.run));let{run:r,tests:o}=s;t.Output?.trimEnd()===ot&&(r.raced=!0);let i=o.
get(t.Test??"");if(!t.Test||i&&nf(t,i,n)){this.#r(t,r);return}if(!i||t.Action==="run"){let a=ve(t.Test).filter(l=>o.get(l)?.paused===!1&&!o.get(l)?.status);i={name:t.Test,parents:a,seconds:0,output:"",paused:!1,startedAt:Hr(t)},o.set(i.name,i),r.tests.push(i)}return this.#n(t,i),i}#n(t,n){let{Action:s,Output:r=""}=t;n.output=Fs(n.output,r),s==="pause"&&(n.paused=!0),s==="cont"&&Object.assign(n,{paused:!1,startedAt:Hr(t)}),Zu.test(r)&&(n.ranSuite=!0);let[,o,i]=/^( +)--- [A-Z]+: (\S+) /.exec(r)??[];
o&&i===n.name&&(n.parents=n.parents.slice(0,o.length/4));let a=Kr[s];a&&Object.assign(n,{status:a,seconds:t.Elapsed??0}),a==="passed"&&!this.keepPassed&&(n.output="")}#r(t,n){let{Action:s,Output:r="",FailedBuild:o}=t,i=Kr[s];i&&(Object.assign(n,{status:i,endedAt:Hr(t)}),o&&(n.buildError=this.#t.get(o)??""),this.#e.delete(n.path)),n.output=Fs(n.output,r),Pa.test(r)&&(n.buildError=""),n.afterTests!==void 0?n.afterTests=Fs(n.afterTests,r):/^(PASS|FAIL)\r?\n$/.test(r)&&(n.afterTests="")}};function ef({
Action:e,Package:t=""},n,s){let{name:r,status:o,seconds:i,startedAt:a}=n,l=`${t} ${r}`;e==="run"&&s({event:"test",key:l,test:{suite:t,classname:t,name:r,group:t}}),(e==="run"||e==="cont")&&s({event:"began",key:l,at:a}),e==="pause"&&s({event:"paused",key:l}),o&&Kr[e]&&s({event:"ended",key:l,status:o,seconds:i})}function tf({path:e,tests:t,output:n},s){if(![n,...t.map(r=>r.output)].some(r=>/^signal: (interrupt|terminated)/m.test(r)))for(let{name:r,status:o}of t)o||s({event:"ended",key:`${e} ${r}`,
status:"skipped",deliberate:!1})}function nf({Action:e},{output:t,status:n},s){if(e!=="pass"&&e!=="fail")return!1;let r=t.startsWith("=== RUN")&&!t.includes(`--- ${e.toUpperCase()}: `);return n===void 0&&(r||e==="pass"&&rf(t).startsWith(`ok  	${s}	`))}function sf(e){if(e.startsWith("{"))try{let t=JSON.parse(e),n=typeof(t.Package??t.ImportPath)=="string"||Qu.test(t.Action??"");return typeof t.Action=="string"&&n?{...t,Action:t.Action}:void 0}catch{return}}function Hr({Time:e=""}){return Date.parse(
e)+ +`0.${/\.\d{3}(\d+)/.exec(e)?.[1]??0}`||void 0}function rf(e){return e.slice(e.lastIndexOf(`
`,e.length-2)+1)}function Fs(e,t=""){return e.length>2*Ca?Y(e,Ca)+t:e+t}var Nt={code:"stopped",cause:"the run was stopped"},he=/^(panic|fatal error): /m,Aa=/^panic: test timed out.*\n(?:\trunning tests:\n((?:\t\t.*\n)+))?/m,of=/in goroutine after (\S+) has completed|^created by \S*?\.(Test\w*)/m,$a=/^panic: .*\[recovered/m;function Na(e){if(e.buildError!==void 0)return{...e,tests:[],victims:new Set};let t=e.tests.every(d=>d.status||pe(d));if(e.afterTests!==void 0||(e.status==="passed"||e.status==="skipped")&&t)return Fa({...e,tests:e.tests.filter(d=>d.status||pe(d)),
victims:new Set});let n=e.tests.map(d=>({...d})),s=n.findLast(d=>d.status!=="passed"&&he.test(d.output)),r=s?.output??e.output,o=he.test(r)?r.slice(r.search(he)):"",i=e.status?af(n,s,o):[];s&&i.length>0&&(s.output=r.slice(0,-o.length));for(let d of i)d.output+=o||`The test process exited during this test.
`;let a=[...i,...n.filter(d=>d.status==="failed")],l=new Set;for(let d of n.filter(({status:f})=>!f))a.some(f=>f===d||f.parents.includes(d.name))?(d.status="failed",d.seconds=e.endedAt&&d.startedAt?(e.endedAt-d.startedAt)/1e3:0):(Object.assign(d,{status:"skipped",output:""}),l.add(d));let c=of.exec(o.split(/\n\ngoroutine /,2).join(`
`))?.slice(1).find(Boolean),p=e.tests.some(d=>d.status&&d.name===c)&&!$a.test(o);return Fa({...e,tests:n,victims:l,lateCrash:p,cut:e.status?qr(o):Nt})}function af(e,t,n){if(t&&$a.test(n)){let r=e.filter(i=>i.status==="failed"&&i.parents.includes(t.name));return[!/^created by testing\.\(\*T\)\.Run in goroutine 1$/m.test(n)&&Oa(r).at(-1)||t]}let s=Aa.exec(n)?.[1]?.match(/(?<=^\t\t)\S+/gm);return Oa(e.filter(r=>!r.status&&(s?s.includes(r.name):!r.paused)))}function Oa(e){let t=new Set(e.flatMap(n=>n.
parents));return e.filter(n=>!t.has(n.name))}function qr(e){return Aa.test(e)?{code:"time-out",cause:"go test ran out of time"}:{code:"crash",cause:he.test(e)?"a panic ended the test process":"the test process exited early"}}function Fa(e){let t=e.tests.filter(o=>o.status==="failed"),n=e.raced&&!t.some(({output:o})=>me(o));if(e.status!=="failed"||t.length>0&&!n&&!he.test(e.afterTests??""))return e;if(e.tests.length===0&&he.test(e.output)&&/\.init(\.\w{1,50}){0,9}\(\)$/m.test(e.output))return{...e,
buildError:e.output};let s=n&&!e.output.includes(ot)?`${ot}
${e.output}`:e.output,r={name:"TestMain",parents:[],status:"failed",seconds:0,output:s,paused:!1};return{...e,tests:[...e.tests,r]}}var zr={code:"fail-fast",cause:"-failfast stopped the run"};function _a(e){let t=e.filter(b).flatMap(s=>s.attempts.flatMap(r=>[r.message,r.detail])).join(`
`);return he.test(t)&&/^goroutine \d/m.test(t)||/^No test result found$/m.test(t)?qr(t):void 0}function La({group:e,cases:t,cut:n,byName:s,benchmarks:r,rerun:o,stepwise:i}){let a=t.filter(o?M:b),l=a.filter(g=>g.hook);if(l.length>0&&l.length===a.length)return!n&&t.some(m=>!m.hook)?[]:[{group:e,code:"set-up",cause:"TestMain failed first",waitsFor:l}];let c=[],p=t.filter(g=>!z(g));n&&p.length>0&&c.push({group:e,...n,tests:p}),n&&!s&&c.push({group:e,...n});let d=new Set(a.flatMap(De)),f=a.filter(g=>!g.
hook&&!d.has(g.name)),u=lf(t);for(let g of f){let m={group:e,code:"unseen",waitsFor:[g],suspected:!0},S=g.name.includes("/");S&&n?c.push({group:e,...n,waitsFor:[g]}):g.retryScope?c.push({...m,cause:"TestMain makes its own check only when every test has passed"}):S&&(o||i||u(g))&&c.push({...m,cause:`${ee(g.name)} may have ended when its subtest failed`})}let y=f.filter(g=>!pe(g));return r&&y.length>0&&c.push({group:e,code:"after-tests",cause:"go test starts no benchmark once a test has failed",waitsFor:y}),
c}function lf(e){let t=new Map(e.map(s=>[De(s).at(-1),s.name])),n=new Set(e.filter(Os).map(s=>s.name));return s=>{let r=[...De(s),s.name];return De(s).some((o,i)=>n.has(o)||t.get(o)===r[i+1])}}function ja(e,t,n){let s={code:"fail-fast",cause:"-failfast may have stopped the run",suspected:!0},r=new Set(t.flatMap(i=>i.waitsFor??[])),o=e.filter(i=>b(i)&&i.name.includes("/")&&!i.attempts.at(-1)?.echo&&!r.has(i)).map(i=>({...s,group:i.group,waitsFor:[i]}));return n?o:[...o,s]}function Ga({tests:e,groups:t},n,s){
let r=new Set(n.filter(j).map(({group:a,name:l})=>`${a} ${l}`)),o=new Set(n.filter(b).map(a=>a.group)),i=e.filter(a=>a.name.includes("/")&&M(a)&&!r.has(`${a.group} ${ee(a.name)}`)).filter(({group:a=""})=>o.has(a)||!s.has(a));return[...(t==="all"?[]:t).filter(a=>!s.has(a)).map(a=>({...Nt,group:a})),...i.map(a=>({...Nt,group:a.group,waitsFor:[a]}))]}import{basename as Ia,join as cf}from"node:path";var pf=/^[ \t]*(\S+\.go:\d+): (.*)/gm,df=/\b(?:(\w+)\.)?(\w+)\((?=([^()]{0,200}))/g,Da=/^([Ll]ogf?|(Debug|Info|Warn|Print)(f|w|ln|S|Context)?)$/,uf=/(?<!\bfmt\.)\bErrorf?\((?!\))|\b(Fatal|Fail(?!ed)|Expect|Eventually|Consistently|Assert|Require|NoErr|Equal)\w*\(|\b(assert|require)\./,ff=/\b(t|tb|b|T) ?(,|$)/,mf=/^(\S+: )?"msg"=".{0,500}" "error"=/,As=class{constructor(t,n){this.home=t;this.listFolders=n}home;listFolders;#e=new Map;#t;async onlyLogs(t){if(he.test(t)||me(t)||/^\[…\]$|Error Trace:/m.
test(t))return!1;let n=[...t.matchAll(pf)].filter(([,,s=""])=>!mf.test(s));for(let s of E(n.map(([,r=""])=>Ia(r))))if(!await this.#s(s))return!1;return!0}async#s(t){let[n="",s]=t.split(":");this.#t??=this.home?await this.listFolders():[];let r=!1;for(let o of E([this.home,...n.endsWith("_test.go")?[]:this.#t]).filter(Boolean)){let i=await Ge(cf(o,n)),a=await this.#n(i.split(`
`)[Number(s)-1]??"",o,new Set);if(a==="may-fail"&&(o===this.home||i.includes('"testing"')))return!1;r||=a==="logs"}return r}async#n(t,n,s){if(uf.test(t))return"may-fail";let r=!1;for(let[,o,i="",a=""]of t.matchAll(df)){let l=ff.test(a),c=l?this.#t?.findLast(f=>Ia(f)===o):void 0,p=Da.test(i)&&!c?[this.home]:E([c??n,this.home]),d=Da.test(i);r||=d;for(let f of p)for(let u of await this.#r(i,f)){d=!0;let y=s.has(u)?void 0:await this.#n(u,f,s.add(u));if(y==="may-fail")return y;r||=y==="logs"}if(l&&!d)
return"may-fail"}return r?"logs":void 0}async#r(t,n){let s=this.#e.get(n)??[...(await ge(n,".go")).values()].flatMap(r=>r.split(/^func (?:\([^)\n]{0,200}\) ?)?/m).slice(1));return this.#e.set(n,s),s.filter(r=>r.startsWith(`${t}(`)||r.startsWith(`${t}[`)).map(r=>r.slice(r.indexOf("{")).split(/^\}/m,1)[0]??"")}};import{join as bf,resolve as wf}from"node:path";var $s={echo:!0,message:"A subtest failed."},gf=/^[ \t]*(=== (RUN|PAUSE|CONT|NAME) .*|--- (FAIL|PASS|SKIP): .*|FAIL(\t.*)?|exit status \d+)$/gm,hf=/^(panic|fatal error): .*/m,yf=/WARNING: DATA RACE|race detected (during|outside)/,Sf=/^[ \t]+(\S+_test\.go):(\d+)/m,xf=/^\W*(clean|tear(ing)? ?down|deleting|removing|stopping|shutting)(?!.*(err|fail))/i;function Ns(e,t){let n=hf.exec(e),s=Zo(e),r=s.find(({text:d})=>d.includes("Error Trace:"))??s.findLast(({file:d,text:f})=>d!=="testing.go"&&!xf.test(
f))??s.at(-1),i=t&&(yf.test(e)||!me(e))?"race detected during execution of test":n?.[0]??r?.text??mn(e),a=le((kf(i)??i).replace(/\n[ \t]+/g,`
`)),l=n&&Sf.exec(e.slice(n.index)),{file:c,line:p}=l?{file:l[1],line:l[2]}:r??{};return c&&c!=="testing.go"?{message:a,file:c,line:Number(p)}:{message:a}}function kf(e){let t=e.includes("Error Trace:")?/\sError:[ \t]/.exec(e):null;return t?e.slice(t.index+t[0].length).split(/\n[ \t]*(?:Test|Messages):/,1)[0]:void 0}function mn(e){return e.replace(gf,"").trim()}function _s(e,t,n){return/[\\/]/.test(e)?n.place(e):n.byTail(`${t}/${e}`,1)??e}var vf=16*1024,Rf=1500;function Ma(e,t){let{cwd:n,root:s,retried:r}=t,o=new ze(n,s),i=new Map(e.toReversed().map(l=>[l.path,l])),a=e.flatMap((l,c)=>{if(l.buildError!==void 0)return[Tf(l.path,l.buildError)];let p=r&&i.get(l.path)!==l;return Ef(l,t,o,`${r?0:c} ${l.path}`,p&&i.get(l.path))});return Ye(a,{runner:"go",cwd:n,root:s,outputFile:bf(t.dir,"output"),describe:l=>l})}function Tf(e,t){let n=mt(G(t).trim(),Rf)||void 0;return{event:"problem",kind:"build-error",code:"not-built",subject:e,quote:n}}
function Ef(e,{count:t=1,cpus:n=1,quiet:s,benchmarks:r,root:o},i,a,l){let{path:c,suite:p=c}=e,d=Ls(e),f=l?Ls(l):void 0,u=new Set((l?l.tests:[]).filter(g=>f?.has(g.name)&&!s.has(g)).map(g=>g.name)),y=e.tests.filter(g=>g.status?g.status!=="passed"||!u.has(g.name):r.has(`${c} ${g.name}`));return[...T(y,g=>g.name)].flatMap(([g,m])=>{let S=Math.ceil(m.length/(t*n)),h=k=>`${Math.floor(k/(t*S))} ${k%S}`;return m.map((k,x)=>({copy:k,key:`${a} ${g} ${h(x)}`})).sort((k,x)=>+(k.copy.status==="failed")-+(x.
copy.status==="failed")).flatMap(({copy:k,key:x})=>{let{file:w,line:R,...F}=Cf(k,e,d.has(g)&&s.has(k)),O=w&&_s(w,c,i),C={suite:p,classname:c,name:g,group:c,...k.parents.length>0&&{containers:k.parents},...g==="TestMain"&&{hook:!0},...O&&{file:wf(o,O),line:R},...k.status==="failed"&&d.has(ee(g))&&{cause:`${c}::${ee(g)}`},...k.ranSuite&&{selector:{suite:k.status!=="failed"||s.has(k)?"quiet":"complaining"}}};return[{event:"test",key:x,test:C},{...F,event:"ended",key:x}]})})}function Ls({tests:e}){return new Set(
e.flatMap(t=>t.status==="failed"?t.parents:[]))}function Cf(e,t,n){let{status:s="passed",seconds:r,startedAt:o,output:i}=e,a={status:s,seconds:r,startedAt:o};if(t.victims.has(e))return{...a,deliberate:!1,message:`It did not finish, because ${t.cut?.cause}.`};if(s==="passed")return{...a,output:pe(e)?void 0:i};let l=Y(G(i),vf),c=s==="failed"&&me(i)||void 0,{message:p,file:d,line:f}=Ns(l,c);return s==="skipped"?{...a,message:mn(l)?p:"Skipped"}:{...a,output:i,detail:l,race:c,file:d,line:f,message:p||
"Failed",...n&&$s}}function Ba({tests:e,groups:t,except:n,known:s}){let r=({group:c=""})=>c,[o,i,a]=[T(e,r),T(n,r),T(s,r)],l=new Set(t==="all"?a.keys():t);return E([...o.keys(),...l]).map(c=>[c,{tests:o.get(c)??[],groups:l.has(c)?[c]:[],except:i.get(c)??[],known:a.get(c)??[]}])}function Is({tests:e,groups:t,except:n,known:s},r){let o=t.length===0?E(e.map(h=>ee(h.name))):void 0,[i,a]=[Ua(e),Ua(n)],l=({group:h=""})=>t==="all"||t.includes(h),c=h=>l(h)||i(h),p=new Set(n.map(js)),d=[...e.filter(h=>!p.has(js(h))),...s.filter(
h=>c(h)&&!a(h))],f=new Set([...d.map(({name:h})=>h),...[...d,...e].flatMap(({name:h})=>ve(h))]),u=T(s,h=>h.name),y=h=>(r?.get(h)??0)>(u.get(h)?.length??0),g=[...n,...s.filter(h=>!c(h)&&z(h))],m=o&&new Set(o),S=new Set([...n.filter(gn),...g.filter(h=>!y(ee(h.name)))].filter(({name:h,hook:k})=>!k&&!f.has(h)&&(m?.has(ee(h))??!0)).map(h=>h.name));return{run:o,skip:[...S].filter(h=>!ve(h).some(k=>S.has(k)))}}function gn(e){return Os(e)&&!fe(e)}var js=({group:e,name:t})=>`${e} ${t}`;function Ua(e){let t=new Set(
e.map(js));return n=>[...De(n),n.name].some(s=>t.has(js({group:n.group,name:s})))}function Ja(e){let[t=[]]=J(e.skip,Gs);return e.run?J(e.run,Gs).map(n=>({run:n,skip:t})):[{skip:t}]}function Va({run:e,skip:t},n){let s=e?e.flatMap(i=>Pf(i,n.run??"")).join("|"):n.run,o=[...[...T(t,i=>ve(i).at(-1))].map(([i,a])=>{let l=a.map(c=>xe(c.slice(c.lastIndexOf("/")+1)));return`${i===void 0?"":`${Gs(i)}/`}^${l.length>1?`(${l.join("|")})`:l[0]}$`}),...n.skip?[n.skip]:[]].join("|");return[...s?[`run=${s}`]:[],
...o?[`skip=${o}`]:[]]}function Gs(e){return e.split("/").map(t=>`^${xe(t)}$`).join("/")}function Pf(e,t){let n=Wa(t,"|").map(s=>Wa(s,"/")).filter(([s=""])=>In(s,e)).map(([,...s])=>s);return(n.length>0?n:[[]]).map(s=>[Gs(e),...s].join("/"))}function Wa(e,t){let n=[""],s=0;for(let[r]of e.matchAll(/\\.|\[(?:\\.|[^\]\\]){0,200}\]|./gs))s+=+(r==="(")-+(r===")"),r===t&&s===0?n.push(""):n[n.length-1]+=r;return n}var Yr=/#\d\d+$/,Of={kind:"incomplete-run",code:"report-replaced",subject:"gotestsum"};function hn(e,t){let n=new $t(e.choice?.run!==void 0,t);return{...e,stream:n,translate:(s,r)=>n.read(s,r)}}function Ds(e,t){let n=new $t(e.choice?.run!==void 0),s={path:t,read:n.read.bind(n)};return{...e,env:{...e.env,GOTESTSUM_JSONFILE:t},saved:n,follow:s}}async function Ha(e,t){let{launch:n,request:s,reports:r}=e,{cwd:o,root:i,scriptLines:a}=t.context,l="known"in s?s.known:[],c=!!n?.saved?.packages.length,p=a===
void 0||!n?void 0:Af(e,c),d=c&&(p??0)>1,f=a===void 0?await Qr([],e,t):void 0,u=Ff(e,d,l.find(P=>P.suite===Xe)?.group??f?.[0]?.path),y=E([...u.flatMap(P=>P.tests.some(D=>D.status==="failed")?P.path:[]),...(u.length>0?[]:r).flatMap(({cases:P})=>P.filter(b).flatMap(D=>D.group??[]))]),g=u.some(P=>!P.status),m=f??(y.length>0||g?await Qr(y,e,t):[]),S=new Map(m?.filter(({path:P})=>y.includes(P)).map(P=>[P.path,P])),h=new Set(l.filter(pe).map(({group:P,name:D})=>`${P} ${D}`)),k=await $f(u,S,t),x={cwd:o,
root:i,retried:c,quiet:k,benchmarks:h},w=n&&u.length>0?[await Ma(u,{...n,...x})]:[],R=n?.choice?.run!==void 0,F=T(u,P=>P.path),O=[],C=[];for(let[P,D]of T(Lf(r,w,u,l),be=>be.group??"")){let be=F.get(P)??[],U=be.at(c?0:-1),zt=S.get(P)?.dir,Yt=zt?[...(await ge(zt)).values()].join(`
`):"",Fn=Mi(Yt),An=jf(D,{stepwise:Fn,wholePackage:Jn(Yt)||!!U?.lateCrash}),Xt=n?.failFast&&D.some(c?M:b),cp=(U?U.cut:_a(D))??(Xt?zr:void 0),pp=c&&be.length>1;for(let dp of An)O.push(dp);C.push(...La({group:P,cases:An,cut:cp,byName:R,rerun:pp,stepwise:Fn,benchmarks:!!n?.benchmarks}))}if(g||y.length>0&&n?.failFast){let P=g?Nt:zr,D=new Set(u.filter(U=>U.status||U.tests.length>0).map(U=>U.path)),be=n?.packages??m?.map(({path:U})=>U);C.push(...be?.filter(U=>!D.has(U)).map(U=>({...P,group:U}))??[P])}y.
length>0&&n?.failFast===void 0&&C.push(...ja(O,C,R)),C.push(...await Gf(e,O,u,t));let v=[...w,...r].flatMap(P=>Nf(P,w.length>0));return{own:w,cases:O,gaps:C,problems:d&&O.some(b)?[...v,Of]:v,seed:_f(u.find(P=>P.status==="failed")??u[0]),version:f?.[0]?.version,starts:p,retriedAlone:c?u.length>F.size:r.some(({producer:P})=>P==="gotestsum")}}var Xr=({producer:e})=>e==="go"||e==="gotestsum";async function Qr(e,{exit:t},{test:n,command:s,context:r}){return r.scriptLines===void 0?je(n,s,r):t&&je({...n,
packages:e},{...s},r)}function Ff({launch:e,exit:t},n,s=Xe){let r=e?.saved?.packages.length?e.saved:e?.stream;if(n&&e?.follow){r=new $t(!1);for(let{text:o}of ni(e.follow.path))r.read(o)}return(r?.packages??[]).map(o=>(e?.compiled&&t?.kind==="exited"&&(o.status??="failed"),Na(o.path===Xe?{...o,path:s,suite:Xe}:o)))}function Af({launch:e,console:t},n){if(n)return t.match(/^DONE \d+ tests?\b/gm)?.length??0;let s=e?.stream?.packages.map(o=>o.path)??[],r=s.length>0?s:t.match(/(?<=^(?:ok {2}|FAIL)\t)\S+/gm)??
[];return Math.max(0,...[...T(r,o=>o).values()].map(o=>o.length))}async function $f(e,t,{test:n,command:s,context:r}){let o=new Set;for(let i of e){let[a,l=""]=[Ls(i),t.get(i.path)?.dir],c=new As(l,()=>Ii(n,l,s,r));for(let p of i.tests)p.status==="failed"&&(p.ranSuite||a.has(p.name))&&await c.onlyLogs(p.output)&&o.add(p)}return o}function Nf(e,t){return t&&!e.fromEvents&&Xr(e)?e.problems.filter(({kind:s})=>s!=="unreadable-report"):e.problems}function _f(e){return/^-test\.shuffle (\d+)$/m.exec(e?.
output??"")?.[1]}function Lf(e,t,n,s){let r=({hook:i,classname:a,suite:l,group:c})=>!i&&(a!==c||l!==c&&l!==Xe);if(!t[0]?.cases.length||s.some(r)&&e.some(Xr))return Ae([],e);let o=i=>n.some(({path:a,suite:l=a,status:c})=>(i.group==="."||l.endsWith(i.group??""))&&(c!=="passed"||!b(i)||pe(i)));return Ae(t,e.map(i=>Xr(i)?{cases:i.cases.filter(a=>!o(a))}:i))}function jf(e,{stepwise:t,wholePackage:n}){let s=new Set(e.filter(({name:r})=>Yr.test(r)).map(({name:r})=>r.replace(Yr,"")));return e.map(r=>{let[
o,...i]=[...De(r),r.name].map(l=>l.replace(Yr,"")),a=t&&i.length>0?o:i.find(l=>s.has(l));return{...r,...a&&{sequence:a},...n&&M(r)&&{retryScope:"group"}}})}async function Gf(e,t,n,s){let{launch:r,request:o,reports:i}=e;if(o.kind!=="select"||!r?.choice)return[];let{run:a,skip:l}=r.choice,c=(S="")=>r.packages?.includes(S)??!0,p=o.tests.filter(({group:S,name:h})=>c(S)&&(a?.includes(ee(h))??!0)),d=o.groups==="all"?[]:o.groups.filter(c),f=n.map(({path:S})=>S),u=i.flatMap(S=>S.suites.map(({name:h})=>h)),
y=Ga({tests:p,groups:d},t,new Set([...f,...u,...t.flatMap(({group:S})=>S??[])])),g=o.except.filter(S=>gn(S)&&l.includes(S.name)).map(S=>ee(S.name));if(a||s.context.scriptLines===void 0||g.length===0)return y;let m="behind a script, -skip cannot tell it from the failed test of that name in another package";for(let{path:S,dir:h}of await Qr(f,e,s)??[]){let k=new Set(o.known.filter(w=>w.group===S).map(w=>w.name)),x=[...(await ge(h)).values()].flatMap(bt);for(let w of x.filter(R=>g.includes(R)&&!k.has(
R)))y.push({code:"stopped",cause:m,group:S,tests:[At(w,S)]})}return y}var Mf=["run","skip","count","shuffle","json","failfast"],Zr=[...Wn,"coverprofile","gocoverdir","trace"],Uf=["run","skip","count","bench","json","v","failfast",...Zr,...tn],Wf=/(?<=^|::|[ .])(?:Test|Example|Fuzz)[\p{L}\p{N}_]*/gu;function it(e,t,n){let{compiled:s}=e,r=n.scriptLines!==void 0,o=Bn(e,t,n),i={run:Q(o,"run"),skip:Q(o,"skip")},a=Math.max(1,Number(Q(o,"count"))||1),l=Q(o,"shuffle"),c=!!Q(o,"bench"),p={compiled:s,count:a,cpus:Q(o,"cpu")?.split(",").length},d=s||r||e.packages.some(x=>x.endsWith(
".go")),f=x=>s?`-test.${x}`:`-${x}`,u=x=>x?[`shuffle=${x==="random"?"on":x}`]:[];function y({choice:x,packages:w,seed:R},F,O){let C=K({...o,items:o.items.filter(P=>!e.flags.items.includes(P))},"failfast");return[...[...[`count=${a}`,...C?["failfast=false"]:[],...O,...u(R)],...Va(x,i)].map(f),...!d&&w||e.packages,...$(N(F,...Mf))]}function g(x,w){let R=[...Zr,...x.benchmarks?[]:["bench"],...x.inFull?[]:tn];return y(x,N(e.flags,...R),[...x.inFull&&!s&&Q(e.flags,"coverprofile")?["cover"]:[],...r&&w?
[`outputdir=${w}`]:[]])}async function m(x,w){let R=x.kind==="whole",F=(O,C,v)=>{let P=!C.run&&O.except.every(M),D=R||x.afterTests||P||O.tests.some(pe);return{choice:C,seed:x.seed,inFull:R||P,benchmarks:c&&D,...v&&{packages:[v]}}};if(R){let O=Is(w),C=w.except.every(({name:v})=>O.skip.includes(v)||O.skip.includes(ee(v)));if(d||C)return[F(w,O)]}else if(d||w.groups==="all"||w.tests.some(({group:O})=>O===void 0)){let O=!s&&w.groups.length>0;return[F(w,Is(w,O?await Nr(n.cwd):void 0))]}return Jf(Ba(w).
map(([O,C])=>F(C,Is(C),O)))}async function S(x,w){if(x.kind==="list")return[];if(x.kind==="first"){let C=r?void 0:K(o,"failfast"),v=x.seed??(l==="on"&&!d?String(Date.now()):void 0);return[{...p,benchmarks:c,failFast:C,dir:w,seed:v,args:u(v).map(f)}]}let R=x.kind==="whole"?{...x,tests:[],groups:"all"}:x,F=(await m(x,R)).flatMap(C=>Ja(C.choice).map(v=>({...C,choice:v}))),O=x.kind==="whole"&&F.length===1;return Promise.all(F.map(async(C,v)=>{let P=Df(w,`${v+1}`);await If(P);let D=O?y(C,e.flags,[]):
g(C,P);return{...p,...C,writesFiles:O,failFast:r?void 0:!1,dir:P,args:D}}))}let h=Ka(n.cwd,Bf(e),Q(o,"outputdir")??"."),k=B(o,...Zr.filter(x=>x.endsWith("profile")),"trace");return{plan:S,async read(x){return x.launch&&await x.collect(k.map(w=>Ka(h,w))),Ha(x,{test:e,command:t,context:n})},conditions:[...e.head,...$(N(e.flags,...Uf))],finishesWhileRetrying:!0,reproduce(x,{seed:w}){let R={run:x.hook?void 0:[ee(x.name)],skip:[]},F=x.group?[x.group]:void 0;return[...e.head,...g({choice:R,packages:F,
seed:w,benchmarks:pe(x),inFull:!1})]},order:{seed:l==="on"?"random":/^\d+$/.test(l??"")?l:void 0,seedFlag:f("shuffle=N"),parallel:!1,subtests:!0,byName:x=>E(x.flatMap(w=>w.match(Wf)??[])).map(w=>At(w)),declared:async()=>[...(await Nr(n.cwd)).keys()]}}}function at(e,t){return{...e,plan:async(n,s)=>(await e.plan(n,s)).map(r=>t(r))}}function Bf({head:e,compiled:t}){return!t&&e.length>2&&e.at(-2)?.replace(/^-C=/,"")||"."}function Jf(e){return[...T(e,({packages:t,...n})=>JSON.stringify(n)).values()].
flatMap(t=>J(t,({packages:n})=>String(n))).flatMap(t=>t.slice(0,1).map(n=>({...n,packages:t.flatMap(({packages:s=[]})=>s)})))}var Vf=/^=== (RUN|PAUSE|CONT|NAME) /,Hf=/^--- (PASS|FAIL|SKIP): (\S+) \(/,Kf=/^ {4}\S+\.go:\d+: /,_t=class{constructor(t){this.options=t}options;#e=[];#t=new Map;print(t,n){if(t.ImportPath!==void 0)return t.Output?.replace(/\n$/,"");let s=this.#t.get(t.Package);return s||(s={text:"",partial:"",held:new Map,inLog:!1,failed:!1,over:!1},this.#t.set(t.Package,s),this.#e.push(s)),t.Output!==void 0?this.#n(s,t.Output,n):t.Action==="fail"&&(s.failed=!0),!n&&/^(pass|fail|skip)$/.test(t.Action)&&(this.#s(
s)||(s.text=s.text.slice(s.text.lastIndexOf(`
`,s.text.length-2)+1)),s.over=!0,this.#t.delete(t.Package)),this.#r()}#s(t){return this.options.verbose||this.options.live||t.failed}#n(t,n,s){let{verbose:r}=this.options,{held:o}=t,i=(c,p)=>{c===void 0?t.text+=p:o.set(c,(o.get(c)??"")+p)},[,a,l]=Hf.exec(n)??[];if(s&&l===s.name){let c=n+(o.get(l)??""),p=s.parents.at(-1);o.delete(l),(r||a==="FAIL")&&i(p,p?c.replace(/^(?=.)/gm,"    "):c)}else if(!n.endsWith(`
`))t.partial+=n;else if(r||!Vf.test(n)){let c=t.partial+n;t.partial="",t.inLog=!r&&(Kf.test(c)||t.inLog&&c.startsWith("        ")),!s&&c.startsWith("FAIL	")&&(t.text+=[...o.values()].join("")),i(t.inLog&&!s?.status?s?.name:void 0,c)}}#r(){let t="";for(let[n]=this.#e;n&&(n.over||this.#s(n))&&(t+=n.text,n.text="",!!n.over);[n]=this.#e)this.#e.shift();return t===""?void 0:t.slice(0,-1)}};var qf="-test.v=test2json",zf="",Yf=/^(?:=== (RUN|PAUSE|CONT|NAME) +(\S*)|--- (PASS|FAIL|SKIP): (\S+)(?: \(([\d.]+)s\))?)/;function eo(e){let{program:t,args:n}=yt(e);if(t!=="test2json")return;let{rest:s}=A(n,{style:"go",takesValue:o=>o==="p",stopAtPositional:!0}),r=s.length>0?$r(e.slice(0,e.length-s.length+1),s.slice(1)):void 0;return r&&K(r.flags,"v")?r:void 0}function lt(e,{args:t,choice:n,seed:s},...r){let o=N(e.flags,"json",...s?["shuffle"]:[]),i=n?[]:[...e.packages,...$(o)];return[...e.head,
...r,...t,...i]}async function qa(e,t){let n=eo(e.argv);if(n){let d=it(n,e,t);return at(d,f=>hn({...f,args:lt(n,f)}))}let[s="",...r]=e.argv,o=$r([s],r),i=/\.test(\.exe)?$/.test(s)||r.some(d=>/^--?test\./.test(d))||t.named==="go";if(!o||!i||!await Qe(e,t,/testing\.MainStart/)||!await Qe(e,t,/test2json/))return;let l=(await Qe(e,t,/path\t(\S{1,500})\.test\n/))?.[1]??ht(s).replace(/\.test$/,""),c={...o,flags:N(o.flags,"v")},p=at(it(c,e,t),d=>{let f=new _t({verbose:K(o.flags,"v"),live:!0}),u=hn({...d,
args:lt(c,d,qf)},f);return{...u,translate:Xf(u.stream,l)}});return{...p,read(d){for(let f of Qf(d))d.launch?.stream?.add({...f,Package:l});return p.read(d)}}}function Xf(e,t){let n;return(s,r)=>{let o=c=>{let p=e.add({Time:new Date().toISOString(),Package:t,Test:n,...c},r);return p===void 0?[]:[p]},[i="",a]=s.split(zf,2),l=i||a===void 0?o({Action:"output",Output:`${i}
`}):[];if(a!==void 0){let[c,p,d,f,u,y]=Yf.exec(a)??[];(c||/^(PASS|FAIL)$/.test(a))&&(n=d||u),p&&p!=="NAME"&&o({Action:p.toLowerCase()}),p!=="NAME"&&l.push(...o({Action:"output",Output:`${a}
`})),f&&l.push(...o({Action:f.toLowerCase(),Elapsed:Number(y??0)}))}return l.length>0?l.join(`
`):void 0}}function Qf({launch:e,exit:t,console:n}){let s=e?.stream?.packages.at(-1),r=n.includes(`
${ot}
`)?[{Action:"output",Output:`${ot}
`}]:[],o=s?.afterTests===void 0?n:n.split(/^\W?(?:PASS|FAIL)$/m).at(-1)??"",i=o.search(he);if(i>=0&&t&&!W(t)){let a=s?.afterTests===void 0?s?.tests.findLast(l=>l.parents.length===0):void 0;r.push({Action:"output",Test:a?.status==="passed"?void 0:a?.name,Output:o.slice(i)})}return t?.kind==="exited"&&r.push({Action:W(t)?"pass":"fail",Time:new Date().toISOString()}),r}import{readdir as Zf,realpath as em,stat as tm,writeFile as nm}from"node:fs/promises";import{join as Ms,resolve as sm}from"node:path";var za=["json","junit"];async function Us(e,t,n,s){let r={...s.env,...n.env};if(process.platform==="win32"||_(t.flags,"exec")||r.GOFLAGS?.includes("-exec"))return e;let o=(await je(t,n,s)??[]).filter(d=>wt(d,2));if(o.length===0)return e;let i=vt($(t.flags).filter(d=>d!=="--")),a=new Map,l=(d,f,u)=>!("known"in f)||u?.writesFiles?Q(i,`ginkgo.${d}`):void 0;async function c(d,f){let u=[],y=[],g=Hn.filter(F=>_(i,`ginkgo.${F}`)&&!l(F,f,d));for(let[F,O]of o.entries()){let{selection:C,flags:v}=om(f,O.path),
P=`${F}-`,D=[Nn([...g.map(U=>`${U}=`),...v].map(U=>`--ginkgo.${U}`)),...za.filter(U=>!l(`${U}-report`,f,d)).map(U=>`${Nn([`--ginkgo.${U}-report=${Ms(d.dir,P)}`])}$$.${U}`)].join(" "),be=qn(i)?`"$@" ${D}`:`${D} "$@"`;y.push(`${Nn([await em(O.dir)])}) exec "$binary" ${be} ;;`),u.push({...O,selection:C,prefix:P})}let m=Ms(d.dir,"exec.sh"),S=["binary=$1","shift","case $(pwd -P) in",...y,"esac"];await nm(m,[...S,`exec "$binary" "$@"
`].join(`
`)),a.set(d.dir,u);let h=Le(n.argv)?o:[],k=await Wr(h,[await Br(n,s),...n.argv],d.dir),{follow:x,env:w}=await ys(d.dir),R=[`-exec=sh "${m}"`,...k,...d.args];return{...d,args:R,follow:x,env:{...d.env,...fs(r),...w}}}async function p(d,{request:f,launch:u,collect:y}){let g=u?.dir??"",[m=[],S=[]]=await Promise.all(za.map(w=>{let R=l(`${w}-report`,f,u);return R?y([sm(d.dir,R)]):rm(g,d.prefix,`.${w}`)})),h=(w,R)=>ls(w,Ms(g,`${d.prefix}output-${R+1}`),s),k=(await Promise.all(m.map(h))).filter(w=>w!==void 0);
return(k.length<S.length?await Promise.all(S.map(({copy:w})=>s.readReport(w))):k).flatMap(w=>w.suites.slice(0,1).map(R=>{let F=w.cases.map(C=>({...C,group:d.path})),O=Es({info:R,group:d.path,cases:F},f,!0);return{report:w,outcome:O,problems:Cs(w.problems,[O],f)}}))}return{...e,async plan(d,f){return Promise.all((await e.plan(Ya(d),f)).map(u=>c(u,d)))},async read(d){let f=a.get(d.launch?.dir??"")??[],u=await Promise.all(f.map(h=>p(h,d))),y=new Set(u.flat().map(({outcome:h})=>we(h.info))),g=({suites:h})=>h.
length>0&&h.every(k=>y.has(we(k))),m=d.reports.filter(h=>!g(h)),S=await e.read({...d,request:Ya(d.request),reports:m});return f.reduce((h,k,x)=>im(h,k,u[x]??[],d.request),S)},order:e.order&&{...e.order,byName(d){let f=e.order?.byName?.(d)??[];return f.length>0?f:o.map(({path:u})=>({...At("TestMain",u),hook:!0}))}},reproduce(d,f){let u=e.reproduce?.(Xa(d),f)??[],y=d.selector?.suiteSeed,g=[...y?[`seed=${y}`]:[],...d.hook?[]:[`focus=${es(d)}`]];return d.outer?[...u,...g.map(m=>`-ginkgo.${m}`)]:u}}}
async function rm(e,t,n){let s=(await Zf(e)).filter(o=>o.startsWith(t)&&o.endsWith(n));return(await Promise.all(s.map(o=>Ms(e,o)).map(async o=>({path:o,...await tm(o)})))).sort((o,i)=>o.mtimeMs-i.mtimeMs).map(({path:o})=>({path:o,copy:o}))}function Xa(e){let{outer:t,group:n,selector:s}=e;return t?{...t,group:n,selector:s,attempts:[{status:"skipped",seconds:0,message:""}]}:e}function Ya(e){if(!("known"in e))return e;let t=o=>{let i=new Map(o.flatMap(a=>a.outer?Xa(a):[]).map(a=>[L(a),a]));return[...o.
filter(a=>!a.outer&&!i.has(L(a))),...i.values()]},n=t(e.known),s=o=>o.selector?.suite!==void 0,r=e.except.filter(o=>!o.outer&&(!s(o)||gn(o)));return{...e,known:n,except:r,...e.kind==="select"&&{tests:t(e.tests)}}}function om(e,t){if(!("known"in e))return{flags:[]};let n=u=>u.filter(y=>y.outer&&y.group===t),[s,r]=[n(e.known),n(e.except)],o=u=>ks(u,s,{pattern:on,flagsEach:us}),i=o(un(e.kind==="whole"?r:dn(r),s)),a=u=>u.id===s[0]?.outer?.id,l=e.kind==="select"&&s.length>0&&!e.tests.some(a)?o(cn({...Qa(
e,t),tests:n(e.tests),known:s},!!pn(s))):i,[{selection:c,flags:p=[]}={}]=l.length>1?i:l,d=s.find(u=>u.selector?.suiteSeed)?.selector?.suiteSeed,f=s.some(u=>u.selector?.nonEmpty)?["fail-on-empty=false"]:[];return{selection:c,flags:["fail-fast=false",...f,...d?[`seed=${d}`]:[],...p]}}function Qa(e,t){return{...e,groups:e.groups==="all"||e.groups.includes(t)?[t]:[]}}function im(e,{path:t,selection:n},s,r){let o=e.cases.find(v=>v.group===t&&v.selector?.suite),i=s.at(-1);if(!o||!i)return e;let{id:a,suite:l,
classname:c,name:p,attempts:d,retryScope:f}=o,u=i.outcome.info.properties.RandomSeed,y=v=>({...v,outer:{id:a,suite:l,classname:c,name:p},selector:{...v.selector,suiteSeed:u},...f&&{retryScope:f}}),g=am(s.map(({outcome:v})=>v.cases)).map(y),m=v=>v!==void 0&&(v.outcome.cases.some(b)||v.problems.length>0),S=d.every(({status:v,race:P},D)=>v!=="failed"||o.selector?.suite==="quiet"&&!P&&m(s[D])),h="known"in r?r.known:[],k=[...h,...r.kind==="select"?r.tests:[]],x=!S||d.length!==s.length||k.some(v=>!v.outer&&
v.name===p&&(v.group??t)===t),w=v=>v.status==="failed"?{...v,echo:!0,message:"A spec failed."}:v,R=S&&d.length===s.length?{...o,attempts:d.map(w)}:o,F=v=>S&&v.waitsFor?.includes(o)?{...v,waitsFor:[...v.waitsFor.filter(P=>P!==o),...g.filter(b)]}:v,O=h.filter(v=>v.outer),C={...i.outcome,cases:i.outcome.cases.map(y)};return{...e,own:[...e.own??[],...s.map(({report:v})=>v)],cases:[...e.cases.filter(v=>v!==o),...x?[R]:[],...g],problems:[...e.problems,...E(s.flatMap(({problems:v})=>v))],gaps:[...e.gaps.
map(F),...Ts(C,n,O),...r.kind==="select"?Ps({...Qa(r,t),known:O},[C],!1):[]]}}function am([e=[],...t]){return t.reduce((n,s)=>{let r=T(s,L);return[...n.map(i=>{let a=r.get(L(i))?.shift(),l=i.attempts.filter(({status:c})=>c!=="skipped");return a?{...i,attempts:[...l,...a.attempts]}:i}),...[...r.values()].flat()]},[...e])}import{join as um}from"node:path";var lm=/^((Test|Benchmark|Example|Fuzz)\S*|\[(build|setup) failed\])$/,cm=/^FAIL\s.*\[(build|setup) failed\]/m,Za=/^(Failed|Skipped|No test result found|Runtime error|)$/,el={runners:["go"],wrote:({name:e,attributes:t,properties:n,cases:s})=>"go.version"in n||"id"in t&&s.length>0&&s.every(r=>r.attributes.classname===e&&lm.test(r.attributes.name??"")),read:(e,t)=>to(e,t,!1)};function to(e,t,n){let s=t.drafts(e).filter(a=>{a.group=a.classname.length>e.name.length?a.classname:e.name;let l=H(a),c=a.
name==="TestMain"||a.name==="Failure"&&l!==void 0;if(l&&(l.message==="Build error"||/\[(build|setup) failed\]$/.test(a.name)||c&&cm.test(V(a))))return t.notLoaded(a.group,a),!1;c&&(a.hook=!0),se(a);for(let p of a.attempts)p.status!=="passed"&&pm(p,a,t);return!0}),r,{runner:o}=t,i=Ot(s,a=>{let l=rt(a);if(o==="go")return l.sort((d,f)=>+(d.status==="failed")-+(f.status==="failed"));if(o==="gotestsum"||!a.some(b))return l;let c=a[0]?.name??"";r??=new Set(s.flatMap(d=>ve(d.name)));let p=a.filter(d=>q(
d)==="passed").length;return p===0||n&&(p===1||c.includes("/")||r.has(c))?l:void 0});return dm(i),Ft(i,t,"If these are repeats from `-count`, set `runner: go`."),i}function pm(e,t,n){let s=e.message.startsWith("=== RUN"),r=e.detail??(s?e.message:""),{message:o,file:i,line:a}=Ns(r,e.race);(s||Za.test(e.message))&&(e.message=o||(s?"":e.message)),e.status==="failed"&&i&&Object.assign(t,{file:_s(i,t.group,n.sources),line:a})}function dm(e){let t=e.filter(H);if(t.length===0)return;let n=new Set(e.map(
o=>o.name)),s=new Set(t.map(o=>o.name));for(let o of e){let i=H(o)?s:n,a=ve(o.name).filter((l,c)=>c===0||i.has(l)||!n.has(l));a.length>0&&(o.containers=a)}let r=new Set(t.flatMap(o=>o.containers??[]));for(let o of t)if(r.has(ee(o.name))&&(o.cause=`${o.group}::${ee(o.name)}`),!!r.has(o.name))for(let i of o.attempts){let a=Za.test(i.message)&&mn(i.detail??"")==="";i.status==="failed"&&a&&!i.race&&Object.assign(i,$s)}}var yn={name:"go",oldest:"1.20",dialects:[el],catching:{programs:{go:["test *","-C* test *","tool test2json *"]}},bareCommand:()=>["go","test"],async parse(e,t){let n=Le(e.argv);if(!n)return qa(e,t);let s=t.scriptLines!==void 0,r=Bn(n,e,t),o={verbose:K(r,"v"),live:n.packages.length===0&&!s||_(r,"bench")},i=fm(t),a=i==="gotestsum-flags"&&await t.probe({argv:["go","env","GOFLAGS"],env:{}}),l=it(n,e,t);return at(s?l:await Us(l,n,e,t),c=>{let p=s?Ds(c,um(c.dir,"events.json")):c;if(a){let f=[a.stdout.
trim(),...p.args].join(" ").trim();return{...p,args:n.head,env:{...p.env,GOFLAGS:f}}}if(i)return{...p,args:lt(n,p,...i==="converter"?["-v"]:[])};let d=K(r,"json")?void 0:new _t(o);return hn({...p,args:lt(n,p,"-json")},d)})}};function fm({scriptLines:e,hasReports:t}){return e===void 0?void 0:e.split(`
`).map(s=>s.split("gotestsum")[1]?.split(" -- ")[0]??"").some(s=>/\$\{?@/.test(s))?"gotestsum-flags":e.includes("gotestsum")?"gotestsum":e.includes("junit-report")||t&&!/\bgo test\b/.test(e)?"converter":void 0}var tl={runners:["gotestsum"],wrote:({attributes:e,properties:t})=>"go.version"in t&&!("id"in e)&&"timestamp"in e,read:(e,t)=>to(e,t,!0)};var hm=/^(f|format(-icons)?|hide-summary|jsonfile.*|junitfile(-project-name|-test.*)?|max-fails|packages|post-run-command|rerun-fails-(max-failures|report))$/,ym=/^(jsonfile|junitfile|rerun-fails|max-fails|packages|post-run-command)/,Sm=/^(rerun-fails|max-fails|packages)/,xm=/mod\tgotest\.tools\/gotestsum\tv(\d[\d.]*)\t/,nl={name:"gotestsum",oldest:"1.8.2",dialects:[tl],catching:{programs:{gotestsum:["*"],go:["run *gotestsum*","tool *gotestsum*"]}},bareCommand:yn.bareCommand,async parse(e,t){if(t.
scriptLines!==void 0)return yn.parse(e,t);let n=te(e.argv,/^gotestsum([-_]v?\d[\w.]*)?$/);if(!n||n.args[0]==="tool")return;let s=A(n.args,{takesValue:y=>hm.test(y),stopAtPositional:!0}),r={...t.env,...e.env},o=s.rest[0]==="--"?s.rest.slice(1):s.rest,i=_(s,"raw-command"),a=i?bm(o):wm(s,o,r.TEST_DIRECTORY);if(!a||_(s,"watch","version","help","h"))return;let l=(y,g)=>[...n.head,...$({...y,rest:["--",...g]})],c=y=>Q(s,y)||r[`GOTESTSUM_${y.toUpperCase()}`],p=await Us(it(a,e,t),a,e,t),d=at(p,y=>{let{choice:g,
writesFiles:m=!g}=y,S=m&&c("jsonfile")||mm(y.dir,"events.json"),h=Ds(y,gm(t.cwd,S)),k=i?lt(a,h,...a.compiled?[]:["-json"]):h.args;if(g){let R=s.items.filter(({name:O=""})=>!(m?Sm:ym).test(O)),F={TEST_DIRECTORY:"",...!m&&{GOTESTSUM_JUNITFILE:"",GOTESTSUM_JSONFILE_TIMING_EVENTS:""}};return{...h,env:{...h.env,...F},args:l({items:R,rest:[]},k)}}let x=o.length===0&&!_(s,"packages")?[`--packages=${a.packages.join(" ")}`]:[],w={...s,items:[...s.items,{values:[],words:x}]};return{...h,args:h.args.length===
0?e.argv:l(w,i?k:[...k,...h.seed?km(o):o]),failFast:h.failFast||Number(Q(s,"max-fails"))>0}}),f=n.head.length===1?Qe(e,t,xm):void 0;return{...d,read:async y=>(await y.collect(["junitfile","jsonfile"].flatMap(g=>c(g)||[])),{...await d.read(y),version:(await f)?.[1]})}}};function km(e){let{packages:t,flags:n}=nn(e);return[...t,...$(N(n,"shuffle"))]}function bm(e){let t=Le(e);return t?K(t.flags,"json")?t:void 0:eo(e)}function wm(e,t,n){if(!Le(["go","test",...t]))return;let{packages:s,flags:r}=nn(t),
o=[...s,...B(e,"packages").flatMap(a=>a.split(/\s+/))],i=n||(t.length===0?"./...":".");return{head:["go","test"],packages:o.length>0?o:[i],flags:r}}function ye(e,t=""){let[n,s]=[e,t].map(r=>new Set(r.split(/\s+/).map(ct)));return{takesValue:r=>!!n?.has(ct(r)),takesMany:r=>!!s?.has(ct(r))}}function Z(e,t,n,s){let r=A(e,t),o=new Set(n.split(/\s+/).map(ct)),i=r.items.flatMap(({name:a})=>a&&o.has(ct(a))?a:[]);return[...$({...N(r,...i),rest:[]}),...s,...r.rest]}function de(e,t,n){let s=new Set(n.split(/\s+/).map(ct)),{items:r}=A(e,t);return r.some(({name:o="",values:i},a)=>s.has(ct(o))&&(i[0]??r[a+1]?.words[0])!=="false")}function Me(e,t){return A(
e,t).items.flatMap(n=>n.name===void 0?[]:n.words)}function sl(e,t,n){let{items:s}=A(Z(e,t,n,[]),t);return s.flatMap(({name:r,words:o},i)=>r!==void 0||s[i-1]?.values.length===0?o:[])}function ct(e){return e.replace(/-(\w)/g,(t,n)=>n.toUpperCase())}import{isAbsolute as vm}from"node:path";var Rm=/\.([cm]?[jt]sx?|coffee|vue|svelte)$/;function I({selector:e,group:t,file:n}){if(e?.path)return e.path;let s=t!==void 0&&Rm.test(t)?t:void 0,r=s&&!vm(s)?s:n??s;return r===void 0?void 0:Se(r).replace(/^(\.\.?\/)+/,"")}function Ws(e){let t=E(e.map(I));return t.every(n=>n!==void 0)?t:void 0}function rl(e){if(e.kind==="whole")return[no(e)];let t=new Set(e.known.filter(l=>l.hook&&b(l)).map(({group:l})=>l)),n={...e,except:e.except.filter(l=>!(b(l)&&t.has(l.group)))};if(n.groups==="all")return[no(
n)];let s=new Map(n.known.map(l=>[l.group,l])),r=Ws(n.groups.map(l=>s.get(l)??{group:l,file:l}));if(!r)return[no(n)];let[o,i]=[new Set(r),new Set(n.except)],a=n.tests.filter(l=>!o.has(I(l))&&!i.has(l));return[...r.length>0?[{request:n,files:r,except:n.except.filter(l=>o.has(I(l)))}]:[],...a.length>0?[Bs(n,a)]:[]]}function Bs(e,t){return{request:e,files:Ws(t),tests:t,except:[]}}function no(e){let t=ol(e.except,e.known),n=new Set([void 0,...t.map(I)]);return{request:e,files:e.kind==="whole"?Ws(t):
void 0,skippedFiles:Ws(e.except.filter(s=>!n.has(I(s)))),except:e.except.filter(s=>n.has(I(s)))}}function ol(e,t){let n=new Set(e);return t.filter(s=>!s.hook&&!n.has(s))}function Re({tests:e,files:t,request:n}){let s=new Set(t);return e??ol(n.except,n.known).filter(r=>!t||s.has(I(r)))}function Lt(e,t){if(!e.tests)return[e];let n=a=>`${I(a)}\0${t(a)}`,s=new Set(e.tests.map(I)),r=new Set(e.tests.map(t)),o=new Set(e.tests.map(n)),i=new Set(e.request.known.filter(a=>s.has(I(a))&&r.has(t(a))&&!o.has(
n(a))).map(I));return[...T(e.tests,a=>i.has(I(a))?I(a):"").values()].flatMap(a=>J(a,t)).map(a=>Bs(e.request,a))}function Sn(e,t,n){let s=new Set(t.map(o=>n(o).toLowerCase())),r=e.map(n).filter(o=>!s.has(o.toLowerCase()));return r.length>0?`^(?!${Js(r)}$)`:void 0}function jt(e){return J([e,""],t=>t).length===1}function Ue(e){return oe(e).replace(/[\p{Cc}\p{Cs}\u2028\u2029]/gu,zo)}function ke(e,t=" "){let n=e.selector?.titles;if(n)return n.map(Ue).join(t);let s=o=>o.trim().split(/\s+/).map(Ue).join(
"\\s+");return`\\s*${e.name.split(/ [>›] /).map(s).join(`(?:\\s+[>\u203A]\\s+|\\s*${t}\\s*)`)}\\s*`}function Js(e){return`(?:${E(e).join("|")})`}function pt(e){return`^${Js(e)}$`}function Gt(e,t){return e.some(b)?[{code:"fail-fast",cause:t,suspected:!0}]:[]}import{realpathSync as Qm}from"node:fs";import{mkdir as Zm,mkdtemp as eg,readFile as tg,writeFile as ng}from"node:fs/promises";import{createRequire as sg}from"node:module";import{basename as rg,isAbsolute as og,join as Vs,resolve as ig}from"node:path";import{isAbsolute as Om,join as Fm,relative as Am}from"node:path";import{existsSync as Tm}from"node:fs";import{readFile as Em}from"node:fs/promises";import{delimiter as Cm,join as so}from"node:path";async function il(e,t,n){let s=ne(e[0]);if(!/^(npm|pnpm|yarn)$/.test(s))return;let r=g=>e.findIndex((m,S)=>S>=g&&!Er(m)),o=r(1),i=/^run(-script)?$/.test(e[o]??""),a=i?r(o+1):o,l=e[a]??"",c=!i&&s!=="yarn"&&/^(t|tst)$/.test(l)?"test":l,p=e.slice(a+1),d=s==="npm"?Tr(p):p.slice(s==="yarn"&&p[0]==="--"?1:0);if(!d||!c||s==="npm"&&!i&&c!=="test")return;let f={name:s,words:e.slice(0,a)},u=await Pm(s,c,t,n);if(u==="absent")return s==="npm"?void 0:{...f,inner:[c,...d]};let y=s==="npm"&&!p.includes("--");return u&&
{...f,inner:[...u.argv,...d],env:u.variables,script:u,separator:y}}async function Pm(e,t,{cwd:n,expand:s},r){let o=so(n,"package.json"),i=await Em(o,"utf8").then(JSON.parse).catch(()=>{});if(!i)return;let a=i.scripts?.[t];if(typeof a!="string")return"absent";let l=/\$\{?(npm_|INIT_CWD)|[$<>]\(|`/.test(a)?void 0:await s(a);if(!l)return;let c=Ln(n),p=g=>c.some(m=>Tm(so(m,g))),d=!(e==="yarn"&&p(".yarnrc.yml")),f=g=>d&&i.scripts?.[g]?[e,"run",g]:void 0,u=Object.keys(r).find(g=>g.toUpperCase()==="PAT\
H")??"PATH",y=c.map(g=>so(g,"node_modules",".bin"));return{argv:l.argv,variables:l.env,env:{[u]:[...y,r[u]].filter(Boolean).join(Cm),INIT_CWD:n,npm_lifecycle_event:t,npm_package_json:o,npm_package_name:i.name,npm_package_version:i.version},starter:e==="yarn"&&p(".pnp.cjs")?["yarn"]:[],pre:f(`pre${t}`),post:f(`post${t}`)}}var $m=8,ll="t temp-dir temp-directory o report-dir reports-dir",Nm=ye(ll),ro=new WeakMap;async function cl(e,t,n){ro.has(e)||ro.set(e,_m(e,t));let s=await ro.get(e)??[],[r="",...o]=s.at(-1)?.inner??e.argv,i=n(r,o);if(i===void 0)return;let a=[r,...o.slice(0,i)],l=o.slice(i),c=s.flatMap(u=>u.script??[]),p=c.length>0;if(p&&l.includes("--"))return;let d=s.filter(u=>u.separator).map(()=>"--"),f=s.filter(u=>!u.env);return{program:r,args:l,env:Object.assign({...e.env},...s.map(u=>({...u.script?.env,...u.
env}))),measured:s.some(al),appendOnly:p,scriptLines:t.scriptLines,pre:c.map(u=>u.pre).filter(u=>u!==void 0),post:c.map(u=>u.post).filter(u=>u!==void 0).reverse(),first(u){if(p)return u.length>0?[...e.argv,...d,...u]:[...e.argv];let y=ne(r)==="node"?[...u,...l]:X(l,u);return[...s.flatMap(g=>g.words),...a,...y]},rerun(u,y,g){let m=f.filter(S=>y!=="off"||S.name!=="c8");return[...c[0]?.starter??[],...Lm(m,s,r).flatMap(S=>al(S)?jm(S,y,g):S.words),...a,...u]},byHand(u){let y=[e,...s].flatMap(({env:h})=>Object.
entries(h??{})),g=y.length>0?["env",...y.map(([h,k])=>`${h}=${k}`)]:[];if(s.length>0&&pl(r))return[...g,"npx",...a,...u];let m=s.filter(({name:h})=>h==="node").flatMap(h=>["node",...h.words.slice(1)]),S=m.length>0&&Om(r)?Am(t.cwd,r):r;return[...g,...m,S,...a.slice(1),...u]}}}async function _m(e,t){let n=[];for(;n.length<$m;){let s=n.at(-1)?.inner??e.argv,r=Rr(s)??await il(s,t,{...t.env,...e.env});if(!r)break;n.push(r)}return n}function al({name:e}){return e==="c8"||e==="nyc"}function pl(e){return/^@|^[^\\/]+$/.
test(e)&&!/^(node|npx|npm|pnpm|yarn|env|xvfb-run)$/.test(e)}function Lm(e,t,n){return e.filter((s,r)=>{let o=t[t.indexOf(s)+1]!==e[r+1];return!(/^(npx|npm|pnpm|yarn)$/.test(s.name)&&o&&!pl(e[r+1]?.words[0]??n))})}function jm({words:e},t,n){if(t==="checked")return e;let s=[...e.filter(r=>r!=="--"&&r!=="--100"),"--check-coverage=false"];return t==="unchecked"?s:Z(s,Nm,ll,["--silent=true",`--temp-directory=${Fm(n,"nyc")}`])}import{join as Vm}from"node:path";import{isAbsolute as Gm}from"node:path";function dl(e,t){return`/${e.replaceAll("\\","/")}`.endsWith(`/${t}`)}function xn(e){return e.replace(/\{(title|classname)\}/g,"$$&")}function oo(e){return xn(e).replace(/[\s\p{Cc}>›]+/gu," ").trim()}function Im({id:e,classname:t,name:n}){return E([n,`${t} ${n}`,e.slice(e.indexOf("::")+2)].map(oo))}function ul({selector:e}){return e?.titles&&`${e.path}\0${e.project}\0${JSON.stringify(e.titles)}`}function Dm(e,t){let n=I(t);return n===void 0||dl(I(e)??"",n)}function fl(e,t){let n=T(t,ul),s=new Set(e.map(a=>a.id)),r=(n.get(void 0)??[]).flatMap(a=>(s.has(a.id)?[`\0${a.
id}`]:Im(a)).map(l=>({name:l,test:a}))),o=T(r,({name:a})=>a),i=Um(t);return e.map(a=>{let l=a.selector?.titles??[],[c]=n.get(ul(a))??[`\0${a.id}`,oo(l.join(" ")),oo(l.at(-1)??"")].flatMap(g=>Mm(a,o.get(g)?.map(m=>m.test)??[])??[]);if(!c)return{...a,group:i(a)};let{id:p,suite:d,classname:f,name:u,group:y}=c;return{...a,id:p,suite:d,classname:f,name:u,group:y,selector:I(c)?a.selector:c.selector}})}function Mm(e,t){let n=t.filter(o=>Dm(e,o)&&o.selector?.project===e.selector?.project),s=Math.max(0,...n.
map(o=>I(o)?.length??0)),r=n.filter(o=>(I(o)?.length??0)===s);return E(r.map(o=>o.id)).length===1?r[0]:void 0}function Um(e){let t=e.filter(s=>Gm(s.group??"")),n=new Map(t.map(s=>[Se(s.group??""),s.group]));return s=>n.get(I(s)??"")??s.group}var ml=1500,Wm=/^(?:ERROR: (?:Coverage for|Uncovered) .*threshold|Jest: .*(?:threshold|Coverage data for)).*/m,Bm=/^Vitest caught \d+ unhandled errors?.*|^.*generated asynchronous activity after the test ended.*/m,Jm=[/custom reporter\.\s+Module name: (\S+)/,/Could not load reporter "([^"]+)"/,/Failed to load custom Reporter from (\S+)/,/Cannot find (?:package|module) '([^']*(?:reporter|junit)[^']*)'/];function io(e){return Y(G(e).trim(),ml)}function gl(e,t){return e.code==="died"?{...e,quote:io(
t.slice(-4*ml))}:"quote"in e&&e.quote?{...e,quote:io(e.quote)}:e}function hl(e){let t=Wm.exec(e)?.[0];return t?{kind:"unexplained-exit",code:"coverage-threshold",quote:t}:void 0}function yl(e){let t=Bm.exec(e)?.[0];return t?{kind:"unexplained-exit",code:"outside-tests",subject:"The suite",quote:io(t)}:void 0}function Sl(e){let t=Jm.map(s=>s.exec(e)?.[1]).find(Boolean),n=t&&/^(@[\w.-]+\/)?\w[\w.-]*(?=$|\/)/.exec(t)?.[0];return n?{kind:"build-error",code:"js-reporter-missing",reporter:t,package:n}:
void 0}async function xl(e,{cwd:t,root:n},s){let{launch:r,exit:o,console:i,reports:a}=e,l=Hm(e.events()),c=Vm(r?.dir??"","printed.txt"),p={runner:s.name,cwd:t,root:n,outputFile:c,describe:lo(s,t)},d=l.length>0?await Ye(l,p):void 0,f=ao(a),u=d?qm(e,d,t):{...f,...s.fromJunit(f.cases,{cwd:t,exit:o})},y=u.seed??s.seedLine?.exec(i)?.[1];if(!o||W(o))return{...u,seed:y};let g=u.cases.some(j)?void 0:Sl(i);if(g)return{...u,problems:[g]};let m=[hl(i),d?void 0:yl(i)],S=[...u.problems,...m.filter(x=>x!==void 0)],h=(r?.
coverage??"checked")==="checked",k=S.filter(({code:x})=>h||x!=="coverage-threshold");return{...u,seed:y,problems:k,harmlessExit:k.length<S.length}}function ao(e){return{cases:e.flatMap(t=>t.cases),problems:e.flatMap(t=>t.problems)}}function Hm(e){return e.filter(t=>!("key"in t&&t.key.startsWith("live")))}function lo({names:e},t){return(n,s)=>{let{path:r,titles:o,label:i,line:a,selector:l,...c}=n,p=r?kl(r,t):void 0;return{...c,...e(n,i??p??""),file:r,line:Km(r,s.find(({detail:d})=>d)?.detail)??a,
group:p,containers:o.slice(0,-1).map((d,f)=>o.slice(0,f+1).join(" > ")),selector:Object.assign({path:Se(r),titles:o},l)}}}function kl(e,t){return Zt(t,e)??Se(e)}function Km(e,t){let n=e&&t&&new RegExp(`${oe(e.replace(/^.*[\\/]/s,""))}:(\\d+):\\d`).exec(t)?.[1];return n?Number(n):void 0}function qm({request:e,launch:t,reports:n,console:s},r,o){let i=r.cases.filter(x=>!x.selector?.parent),{copies:a,others:l}=zm(n,{...r,cases:i}),c="known"in e?e.known:void 0,p=fl(r.cases,c??a.flatMap(x=>x.cases)),d=new Map(
r.cases.map((x,w)=>[x,{...x,...p[w],...c?{}:{group:x.group,selector:x.selector}}])),f=x=>x.flatMap(w=>d.get(w)??[]),u=r.gaps.map(x=>{let w=x.tests&&f(x.tests),R=w?w[0]?.group:x.group&&kl(x.group,o);return{...x,tests:w,group:R,waitsFor:f(x.waitsFor??[])}}),y=r.problems.length>0||i.some(x=>x.hook),g=new Set(y?a.filter(({producer:x})=>x).flatMap(x=>x.problems):[]),m=x=>x.kind==="unreadable-report"||!g.has(x),{seed:S,version:h,starts:k}=r;return{cases:[...Ym([...d],t?.choice),...l],problems:[...r.problems.
map(x=>gl(x,s)),...n.flatMap(x=>x.problems.filter(m))],gaps:[...u,...Xm([...d],t?.choice)],own:[{...r,cases:i}],seed:S,version:h,starts:k}}function zm(e,t){let n=T(e,({producer:i=t.producer})=>i===t.producer),s=n.get(!0)??[],r=i=>({...i,name:xn(i.name),hook:i.hook||/\.[cm]?[jt]sx?$|"(before|after) (all|each)" hook/.test(i.name)}),o=$e(t.cases,s.map(i=>({cases:i.cases.map(a=>({...r(a),read:a}))})),i=>i.selector?.titles?.at(-1)??i.name).map(({cases:i})=>i.map(({read:a})=>a));return{copies:s.filter(
(i,a)=>o[a]?.length===0),others:[...o.flat(),...(n.get(!1)??[]).flatMap(i=>i.cases)]}}function bl(e){return!z(e)&&!e.attempts[0]?.due}function Ym(e,t){let n=new Set(t?.request.known.map(L)),s=new Set(t?.request.kind==="select"?t.request.tests:[]),r=t&&Re(t).filter(i=>s.has(i)&&!j(i)&&!i.selector?.titles),o=new Set(r?.map(L));return e.flatMap(([i,a])=>i.selector?.parent&&!n.has(L(a))?[]:!bl(a)||!t?[a]:o.has(L(a))?[{...a,attempts:a.attempts.map(l=>({...l,deliberate:!0}))}]:t.tests||n.has(L(a))?[]:
[a])}function Xm(e,t){if(t?.request.kind!=="select")return[];let n=l=>ke({...l,selector:void 0}).toLowerCase(),s=new Set(t.except.map(n)),r=T(t.request.known,L),o=e.filter(([,l])=>bl(l)&&s.has(n(l))),i=[...T(o,([,l])=>L(l))].filter(([l,c])=>c.length>(r.get(l)?.length??0)).flatMap(([,l])=>l.map(([c])=>c.group)),a="the run stopped early, and its report does not tell them from tests of the same name in other files";return E(i).map(l=>({code:"unseen",cause:a,group:l}))}var ag=/^(--output-?file(\.\w+)?|--test-reporter-destination|output|mocha_?file|(jest_junit|playwright)\w*_(file|name))$/i;function Te(e){return{...e,async parse(t,n){let s=await cl(t,n,e.recognise);return s&&lg(e,s,n)}}}async function ue(e,t,n={}){let s=Vs(e,"node_modules",`flakegate-${rg(t)}`),r=await tg(ei(`plug-ins/${t}`),"utf8");return await Zm(Vs(e,"node_modules"),{recursive:!0}),await ng(s,`const SETTINGS = ${JSON.stringify({...n,dir:e})};
${r}`),s}function lg(e,t,n){let{cwd:s}=n,{args:r,scriptLines:o}=t,i={...n.env,...t.env},a=l=>({dir:l,follow:{path:l},describe:lo(e,s)});return{conditions:t.byHand(sl(r,e.syntax,e.incidentalFlags)),async plan(l,c){if(l.kind==="list")return[];if(l.kind==="first"){let f=await e.first({...t,env:i,dir:c,coverage:"checked"});return[{...f,...a(c),args:t.first(f.args)}]}let p=l.kind==="select"?"off":l.except.length>0?"unchecked":"checked",d=l.kind==="whole"?t.pre.map(f=>({args:f})):[];for(let f of rl(l).
flatMap(u=>e.split?.(u,t)??u)){let u=await eg(Vs(c,"launch-")),y=await e.again(f,{...t,env:i,dir:u,coverage:p}),g=t.rerun(y.args,p,u);d.push({...a(u),args:g,env:{...t.env,...y.env},choice:f,coverage:p})}return d},async read(l){let{request:c,launch:p,exit:d}=l;if(p&&!p.dir)return{...ao(l.reports),gaps:[],own:[Ne(e.name,n.work)]};let f=await xl(l,n,e),u=f.cases.some(b),y=p&&(u||c.kind!=="first"),g=l.events().flatMap(S=>S.event==="writes"?S.path:[]),m=y?await l.collect([...e.reportPaths,"coverage",
...g,...cg(t,i)]):[];return{...f,harmlessExit:f.harmlessExit||d?.kind==="exited"&&d.code>0&&e.explainsExit?.(f,d.code),needsWholeRun:e.mergedReport?.test([...r,o,...m.map(({path:S})=>S)].join(" ")),toPublish:u&&t.post.length>0?"the post script":void 0,version:f.version??(p&&pg(t.program,e.packages,s)),starts:o===void 0?void 0:f.starts}},publish:async()=>t.post.map(l=>({args:l})),reproduce(l,{seed:c}){let p=I(l);return t.byHand(e.byHand(l,{args:r,seed:c,file:p&&og(p)?_n(p,s):p}))}}}function cg({args:e,
scriptLines:t},n){let r=[...[...e,...`${t??""} ${n.NODE_OPTIONS??""}`.split(/[\s"']+/)].flatMap(o=>o.split(/[=,]/)),...Object.entries(n).flat()];return r.flatMap((o,i)=>o&&!o.startsWith("/dev/")&&ag.test(r[i-1]??"")?o:[])}function pg(e,t,n){let s=Qt(()=>Qm(ig(n,e)));if(!s&&/^@?[\w/]+@/.test(e))return;let r=sg(s??Vs(n,"package.json"));return t.map(o=>Qt(()=>r(`${o}/package.json`).version)).find(Boolean)}var We=/\.[cm]?[jt]sx?$/;function Ee(e,t,n){if(!e)return;n.locate(t,e);let s=V(t);if(!s)return;let r=oe(e.replaceAll("\\","/").replace(/^\.\//,"")).replaceAll("/","[\\\\/]"),o=new RegExp(`^[ \\t]*(?:at|\u276F) (?:[^(\\n]*\\(|\\S+ (?=\\S+$))?((?:.*[\\\\/])?${r}):(\\d+)`,"m"),[,i,a]=o.exec(s)??new RegExp(`(${r}):(\\d+)`).exec(s)??[],l=i!==void 0&&n.sources.existing(n.sources.place(i))!==void 0;n.locate(t,l?i:e,a)}var wl={runners:["jest"],wrote:e=>e.root.name==="jest tests"||/^name errors failures skipped timestamp time tests( file)?$/.test(ie(e)),read:(e,t)=>e.cases.flatMap(n=>{let s=t.draft(n,e),r=n.attributes.file??e.file??(We.test(e.name)?e.name:void 0),o=`${s.classname}
${s.name}`;return b(s)&&/^ ?Test suite failed to run/m.test(o)?(t.notLoaded(r??s.name,s),[]):(r&&(s.group=r),Ee(r,s,t),o.includes("Test execution failure: could be caused by test hooks")&&(s.hook=!0),/callCircusHook|for a hook\./.test(V(s))&&(s.cause=`${r??e.name}
${H(s)?.message}`),s)})};var kn=ye(`c config w maxWorkers t testNamePattern env testEnvironment testEnvironmentOptions cacheDirectory changedSince
  collectCoverageFrom coverageDirectory coverageProvider coverageThreshold filter globalSetup globalTeardown globals
  haste moduleNameMapper outputFile preset resolver rootDir runner shard testFailureExitCode testResultsProcessor
  testRunner testSequencer transform maxConcurrency openHandlesTimeout seed testTimeout workerIdleMemoryLimit`,`coveragePathIgnorePatterns coverageReporters ignoreProjects moduleDirectories moduleFileExtensions modulePaths
  modulePathIgnorePatterns projects reporters roots selectProjects setupFiles setupFilesAfterEnv snapshotSerializers
  testMatch testPathIgnorePatterns testPathPattern testPathPatterns testRegex transformIgnorePatterns`),co="reporters json outputFile testResultsProcessor coverageDirectory coverageThreshold",vl="t testNamePattern shard runTestsByPath",dg="v version h help init listTests collectTests showConfig clearCache watch watchAll",Rl=Te({name:"jest",oldest:"29.0",dialects:[wl],catching:{nodeScript:/\/jest(\.js)?$/},bareCommand:()=>["jest"],recognise:(e,t)=>ne(e)==="jest"&&!de(t,kn,dg)?0:void 0,packages:["\
jest","jest-cli"],syntax:kn,incidentalFlags:`${co} ${vl} testPathPattern testPathPatterns f onlyFailures verbose silent`,reportPaths:["junit.xml"],seedLine:/^Seed: +(-?\d+)$/m,first:async({dir:e})=>({args:await Tl(e)}),split:e=>Lt(e,It),again:ug,byHand:(e,{args:t,file:n,seed:s})=>[...Z(Me(t,kn),kn,`${co} ${vl} coverage seed`,[]),...s?[`--seed=${s}`]:[],...n?["--runTestsByPath",n]:[],...e.hook?[]:["-t",`^${It(e)}$`]],names({titles:e},t){let n=e.length>0?`${e.slice(0,-1).join(" ")} ${e.at(-1)}`:`${t}\
 outside its tests`;return{suite:e.length>1?e[0]??"":"",classname:n,name:n}},fromJunit:e=>({cases:e.map(t=>t.hook&&!I(t)?{...t,group:void 0}:t),gaps:Gt(e,"jest-junit leaves out the files that did not load, and those after --bail")})});async function Tl(e){return[`--reporters=${await ue(e,"jest/plug-in.cjs")}`,"--bail=0"]}async function ug(e,{args:t,dir:n,coverage:s}){let{files:r,skippedFiles:o,request:i}=e,a=fg(e),l=[...await Tl(n),"--passWithNoTests=true"],c=[a&&"t testNamePattern",i.seed&&"see\
d"];if((r??o?.length)&&(l.push(`--testSequencer=${await ue(n,"jest/sequencer-plug-in.cjs",{files:r,skippedFiles:o})}`),c.push("testSequencer")),s==="off"){let p=`--testResultsProcessor=${await ue(n,"jest/processor-plug-in.cjs")}`;l.push("--reporters=default",p,"--coverage=false","--collectCoverage=false"),c.push(co)}else s==="unchecked"&&(l.push("--coverageThreshold={}"),c.push("coverageThreshold"));return a&&l.push(`--testNamePattern=(?!)|${a}|(?!)`),i.seed&&l.push(`--seed=${i.seed}`),{args:Z(t,
kn,c.filter(Boolean).join(" "),l)}}function fg(e){if(e.tests)return pt(e.tests.map(It));let t=e.except.filter(i=>i.selector?.titles||i.name===i.classname),n=Re(e),s=n.filter(z);if(!Sn(t,s,It))return;let r=Sn([...t,...n.filter(i=>!z(i))],s,It),o=e.request.kind==="whole"?pt(s.map(It)):void 0;return[r,o].find(i=>i&&jt(i))}function It(e){return(e.selector?.titles||e.name===e.classname?"":"(?:[^]* )?")+ke({...e,name:xn(e.name)})}var El=new WeakMap,Cl={runners:["mocha"],wrote:e=>e.root.name==="Mocha Tests"||e.name==="Root Suite"||ie(e)==="name timestamp tests file time failures",read(e,t){return e.parent&&e.name==="Root Suite"&&El.set(e.parent,e.file),e.cases.flatMap(n=>{let s=t.draft(n,e),r=n.attributes.file||e.file||e.parent&&El.get(e.parent);return b(s)&&/(Uncaught error outside test suite|An uncaught error was detected outside of a test)$/.test(s.name)?(t.notLoaded(r??"a test file",s),[]):(r&&(s.group=r),Ee(r,s,t),se(
s),b(s)&&/"(before|after) (all|each)" hook/.test(s.name)&&(s.hook=!0),s)})}};var Dt=ye(`R reporter O reporter-option reporter-options g grep f fgrep j jobs config package r require
  file ignore exclude extension n node-option retries s slow t timeout u ui global globals spec`),Hs="R reporter O reporter-option reporter-options",Pl="g grep f fgrep i invert",mg="V version h help w watch list-reporters list-interfaces",Ol=Te({name:"mocha",oldest:"9.2",dialects:[Cl],catching:{nodeScript:/\/_?mocha(\.js)?$/},bareCommand:()=>["mocha"],recognise:gg,packages:["mocha"],syntax:Dt,incidentalFlags:`${Hs} ${Pl} spec`,reportPaths:["test-results.xml"],first:async({dir:e,measured:t})=>({args:[
await Fl(e,{keepBail:!t})]}),again:hg,byHand:(e,{args:t})=>e.hook?Z(t,Dt,Hs,[]):Z(t,Dt,`${Hs} ${Pl}`,["--grep",Al(e)]),names:({titles:e})=>({suite:e.at(-2)??"Root Suite",classname:e.at(-1)??"",name:e.join(" ")}),fromJunit:yg,explainsExit:({cases:e},t)=>t===Math.min(e.filter(b).length,255)});function gg(e,t){return/^_?mocha$/.test(ne(e))&&t[0]!=="init"&&!de(t,Dt,mg)?0:void 0}async function Fl(e,t){return`--require=${await ue(e,"mocha/plug-in.cjs",t)}`}async function hg({files:e,tests:t,request:n},{
args:s,dir:r}){let o=l=>[I(l)??null,Al(l)],i=t?.map(o)??(n.kind==="whole"?void 0:e?.map(l=>[l,null])),a=[await Fl(r,{only:i,except:t?[]:n.except.map(o)}),"--no-fail-zero","--no-bail"];return n.kind==="whole"?{args:Z(s,Dt,"",a)}:{args:Z(s,Dt,`${Hs} j jobs`,[...a,"--reporter=spec","--jobs=1","--no-parallel"])}}function Al(e){let{name:t,classname:n}=e;if(e.selector?.titles||n==="")return`^${ke(e)}$`;let s=r=>ke({...e,name:r});return t.endsWith(n)?`^${s(t)}$`:`^${s(n.endsWith(` ${t}`)?n:`${n} ${t}`)}\
$`}function yg(e){let t=o=>/"(before|after) (all|each)" hook/.test(o.name),n=new Map(e.filter(o=>b(o)&&t(o)).map(o=>[o,Sg(o)])),s=e.map(o=>n.get(o)??o),r=[...n.values()].filter(o=>!/"after all" hook/.test(o.name));return r.length>0?{cases:s,gaps:[{code:"set-up",cause:"a hook failed",waitsFor:r}]}:{cases:s,gaps:Gt(s,"--bail may have stopped the run")}}function Sg(e){return I(e)!==void 0&&!/"after all" hook|^"before/.test(e.name)?{...e,hook:!0}:{...e,hook:!0,group:void 0,file:void 0}}import{pathToFileURL as wg}from"node:url";var xg=/<!-- suites (\d+) -->\s*<!-- pass \d+ -->\s*<!-- fail (\d+) -->/,kg=6e4,$l={runners:["node"],byShape:!0,wrote:e=>e.cases.length>0&&e.cases.every(({attributes:t})=>t.classname==="test")&&Object.keys(e.root).length===0&&(e.parent===void 0||"disabled"in e.attributes),read(e,t){let n=[];for(let s=e;s?.tag==="testsuite";s=s.parent)n.push(s.name);return n.reverse(),e.cases.flatMap(s=>{let r=t.draft(s,e),{file:o}=s.attributes,i=s.results?.find(({kind:l})=>l==="failure")?.attributes.type,a=s.results?.
find(({kind:l})=>l==="skipped")?.attributes;if(a?.type==="todo"?r.attempts=[{status:"skipped",seconds:r.attempts[0]?.seconds??0,message:"todo",deliberate:!0}]:a&&!a.message?.includes("test name does not match")&&se(r),b(r)&&n.length===0&&We.test(r.name)&&/exitCode|signal/.test(V(r)))return t.notLoaded(t.sources.place(r.name),r),[];r.id=t.id(r.classname,[...n,r.name].join(" > ")),o&&(r.group=o),Ee(o,r,t);for(let l of r.attempts.filter(({status:c})=>c==="failed"))l.message=l.message.replaceAll("&q\
uot;",'"');return(i==="hookFailed"||i==="cancelledByParent")&&(r.cause=[r.group,...n].join(" > ")),r})},checkFile:bg};function bg(e,t){let{file:n}=t,[,s,r]=xg.exec(n.raw(Math.max(0,n.length-kg/n.encoding.width),n.length))??[],o=e.filter(({tag:p})=>p==="testsuite"),i=Math.min(o.length-Number(s),o.filter(({attributes:p})=>Number(p.failures)>0).length),a=e.flatMap(({cases:p})=>p).filter(({results:p})=>p?.every(({kind:d})=>d==="failure")),[l,c]=[Number(r),a.length+Math.max(0,i)];l>c&&t.problem({kind:"\
unexplained-exit",code:"node-parent-failed",failures:l-c})}var _l="test-coverage-branches test-coverage-functions test-coverage-lines",vg=`experimental-test-coverage test-coverage-exclude test-coverage-include ${_l}`,Be={...ye(`C conditions r require import loader experimental-loader env-file env-file-if-exists disable-warning
    disable-proto dns-result-order experimental-config-file experimental-default-type input-type inspect-port title
    unhandled-rejections redirect-warnings localstorage-file max-http-header-size allow-fs-read allow-fs-write
    icu-data-dir openssl-config diagnostic-dir report-dir cpu-prof-dir heap-prof-dir test-concurrency test-global-setup
    test-isolation experimental-test-isolation test-name-pattern test-random-seed test-reporter
    test-reporter-destination test-rerun-failures test-shard test-skip-pattern test-timeout test-coverage-branches
    test-coverage-exclude test-coverage-functions test-coverage-include test-coverage-lines`),stopAtPositional:!0},Ll=`test-reporter test-reporter-destination test-rerun-failures ${vg}`,Nl="--test-reporter-destination=stdout",jl=Te({name:"node",oldest:"20.0",dialects:[$l],catching:{programs:{node:["--test *","* --test *"]}},bareCommand:()=>["node","--test"],recognise:Rg,packages:[],syntax:Be,incidentalFlags:"test-reporter test-reporter-destination test-shard test-name-pattern test-skip-pattern",
reportPaths:[],async first({args:e,env:t,dir:n,appendOnly:s}){let r=await Gl(e,t.NODE_OPTIONS,n,{}),o=[t.NODE_OPTIONS??"",...r].join(" ").trim();return s?{args:[],env:{NODE_OPTIONS:o}}:{args:r}},split:e=>Lt(e,po),again:Tg,byHand:(e,{args:t,file:n,seed:s})=>[...Z(Me(t,Be),Be,`${Ll} test-shard test-name-pattern test-random-seed`,[]),...e.hook||e.selector?.whole?[]:[`--test-name-pattern=^${po(e)}$`],...s?[`--test-random-seed=${s}`]:[],...n&&Il(e)?[n]:A(t,Be).rest],names:({titles:e},t)=>({suite:e.at(
-2)??t,classname:"test",name:e.at(-1)??t,idName:e.join(" > ")||t}),fromJunit:e=>({cases:e,gaps:[],assumptions:[{code:"node-junit-alone"}]}),explainsExit:({gaps:e},t)=>t===1&&e.some(n=>n.code==="unseen")});function Rg(e,t){let n=de(t,Be,"test")&&!de(t,Be,"v version h help watch watch-path");return ne(e)==="node"&&n?+(t[0]==="--test"):void 0}async function Tg(e,{args:t,env:n,dir:s,coverage:r,scriptLines:o}){let{files:i,names:a}=Eg(e,o===void 0),{seed:l}=e.request,p=`test-rerun-failures ${{off:Ll,unchecked:_l,
checked:""}[r]} ${i?"test-shard":""} ${a?"test-name-pattern":""}`,d=Z(i?Me(t,Be):t,Be,p,[...a?[`--test-name-pattern=${a}`]:[],...l?[`--test-random-seed=${l}`]:[]]),f=e.request.kind==="whole"?{}:{retries:!0,narrowed:a!==void 0};return{args:[...await Gl(d,n.NODE_OPTIONS,s,f),...d,...i??[]]}}async function Gl(e,t,n,s){let r=t??"",o=A([...r.split(/\s+/).filter(Boolean),...e],{...Be,stopAtPositional:!1}),i=!_(o,"test-reporter"),a=await ue(n,"node/plug-in.mjs",{...s,prints:i,filtered:_(o,"test-name-pa\
ttern","test-skip-pattern","test-only"),nodeOptions:r,exitWatch:await ue(n,"node/exit-plug-in.cjs")}),l=!i&&B(o,"test-reporter-destination").length===0;return[`--test-reporter=${wg(a)}`,Nl,...l?[Nl]:[]]}function Eg(e,t){let{request:n,except:s}=e,r=n.kind==="whole";if(r?n.except.length===0:!(e.files??e.tests))return{};let o=new Set(e.files),i=e.tests??n.known.filter(p=>o.has(I(p))),a=t&&i.length>0&&i.every(Il)?e.files:void 0,l=e.tests??Re(e).filter(z),c=r?!a||s.length>0:e.tests&&!l.some(p=>p.selector?.
whole);return{files:a,names:c?[pt(l.map(po))].find(jt):void 0}}function po({selector:e,id:t}){if(e?.match!==void 0)return Ue(e.match);let[n=""]=t.slice(t.indexOf("::")+2).split(" > ");return`${n.split(/\s/).map(Ue).join("\\s*")}(?: > .*)?`}function Il(e){return!e.selector?.declaredElsewhere&&!/[*?[\]{}()!\\]/.test(e.selector?.path??"*")}import{join as Cg}from"node:path";var Dl={runners:["playwright"],byShape:!0,wrote:e=>We.test(e.name)&&e.cases.every(({attributes:t})=>t.classname===e.name)&&("id"in e.root&&"hostname"in e.attributes||ie(e)==="name timestamp hostname tests failures skipped time errors"),read(e,t){let n=e.attributes.hostname??"",s={project:n},r=`[${n}] `;return e.cases.map(o=>{let i=t.draft(o,e),a=i.name.startsWith(r)?i.name.slice(r.length):i.name;return n&&Object.assign(i,{id:t.id(i.classname||e.name,`${a} [${n}]`),selector:s}),Ee(i.group,i,t),o.
properties&&("skip"in o.properties||"fixme"in o.properties)&&se(i),i})}};var Mt=ye(`add-reporter browser c config g grep G grep-invert global-timeout j workers last-failed-file max-failures output
  repeat-each reporter retries shard test-list test-list-invert timeout trace tsconfig update-source-method`,"project"),fo="reporter add-reporter output x max-failures",mo="g grep shard project last-failed last-failed-file",uo="(?: @\\S+)*",Pg="h help list ui ui-host ui-port",Ml=Te({name:"playwright",oldest:"1.40",dialects:[Dl],catching:{nodeScript:/\/playwright$|\/(@playwright\/test|playwright)\/cli\.js$/},bareCommand:()=>["playwright","test"],recognise:Og,packages:["@playwright/test","playwrig\
ht"],syntax:Mt,incidentalFlags:`${fo} ${mo} G grep-invert`,reportPaths:["playwright-report","blob-report","test-results/.last-run.json"],seedLine:/^Running .*, shuffle seed (\S+)/m,first:async({dir:e})=>({args:["--forbid-only"],env:await Ul(e)}),split:Fg,again:Ag,byHand:(e,{args:t,file:n,seed:s})=>[...Z(Me(t,Mt),Mt,`${fo} ${mo} shuffle`,[]),...s?[`--shuffle=${s}`]:[],...e.sequence&&n?[Ue(n),...e.selector?.project?[`--project=${e.selector.project}`]:[]]:[`--grep=${bn([e])}`]],names({titles:e,selector:t},n){
let s=e.join(" \u203A ");return{suite:n,classname:n,name:s,idName:t?.project?`${s} [${t.project}]`:s}},fromJunit:Ng});function Og(e,t){let n=e.replaceAll("\\","/");return(ne(n)==="playwright"||/^@playwright\/test(@|$)|playwright(\/test)?\/cli\.js$/.test(n))&&t[0]==="test"&&!de(t,Mt,Pg)?1:void 0}async function Ul(e){return{PW_TEST_REPORTER:await ue(e,"playwright/plug-in.cjs")}}function Fg(e,{args:t,scriptLines:n=""}){let{request:s}=e,{except:r}=s,o=c=>de([...t,...n.split(/\s+/)],Mt,c),i=s.kind===
"whole"||!(e.files??e.tests),a=!o("G grep-invert shard")&&!r.some(Wl)&&jt(bn(r));if(i&&!o("last-failed")&&(r.length===0||a))return[e];let l=[...T(Re(e),c=>c.sequence??c).values()];return J(l,bn).map(c=>Bs(s,c.flat()))}async function Ag({tests:e,request:t},{args:n,dir:s,scriptLines:r=""}){let{except:o,seed:i}=t,a=t.kind==="whole",l=[...a?["--forbid-only"]:["--reporter=list",`--output=${Cg(s,"output")}`],"--max-failures=0","--pass-with-no-tests",...o.some(Wl)?["--no-deps"]:[],...i?[`--shuffle=${i}`]:
[],...e?[`--grep=${bn(e)}`,.../--shard/.test(r)?["--shard=1/1"]:[]]:[],...!e&&o.length>0?[`--grep-invert=${bn(o)}`]:[]],c=`${a?"x max-failures":fo} ${e?mo:""}`;return{args:Z(n,Mt,c,l),env:await Ul(s)}}function Wl(e){return e.selector?.setup===!0}function $g(e){let t=e.selector?.project??"",n=e.selector?.titles?e.name:e.name.replace(`[${t}] `,""),s=e.classname.split(/[\\/]/).map(Ue).join("[\\\\/]");return`${Ue(t)} +${s}${uo} ${ke({...e,name:n},`${uo} `)}${uo}`}function bn(e){return`/^ *${Js(e.map(
$g))}$/`}function Ng(e,{exit:t}){if(t&&W(t))return{cases:e,gaps:[]};let n=!e.some(b),s=a=>!z(a),r="the run, a serial group or a project stopped early",o=[];return{cases:[...T(e,a=>`${a.selector?.project}\0${a.group}`)].flatMap(([a,l])=>{if(!l.some(s))return l;let c=l.map(p=>({...p,sequence:a}));return o.push({code:"stopped",cause:r,suspected:n,tests:c.filter(s),waitsFor:c.filter(b)}),c}),gaps:o}}import{readdirSync as _g,readFileSync as Lg}from"node:fs";import{join as jg}from"node:path";var Bl={runners:["vitest"],wrote:e=>e.root.name==="vitest tests"||We.test(e.name)&&ie(e)==="name timestamp hostname tests failures errors skipped time",read(e,t){let n=t.drafts(e),[s]=n;if(e.name==="vitest unhandled errors"){for(let r of n)t.problem({kind:"unexplained-exit",code:"outside-tests",subject:"Vitest",quote:V(r)});return[]}if(s&&n.length===1&&s.name===e.name&&b(s))return t.notLoaded(e.name,s),[];for(let r of n)r.group=e.name||r.classname,Ee(We.test(r.group)?r.group:void 0,r,t);for(let r of n.
toReversed()){let o=` > ${r.name} > `;if(!b(r)||!(r.name===e.name||n.some(({name:i})=>` > ${i}`.includes(o))))break;r.hook=!0}return n}};var dt=ye(`r root c config t testNamePattern dir reporter outputFile outputFile.junit outputFile.json
  outputFile.html outputFile.blob mode pool execArgv maxWorkers minWorkers environment shard sequence.seed
  sequence.hooks testTimeout hookTimeout teardownTimeout bail retry exclude project maxConcurrency configLoader
  tagsFilter browser.name coverage.provider coverage.include coverage.exclude coverage.reporter
  coverage.reportsDirectory coverage.thresholds.lines coverage.thresholds.functions coverage.thresholds.branches
  coverage.thresholds.statements`),Vl="reporter coverage coverage.enabled no-coverage",Jl="outputFile outputFile.junit t testNamePattern shard",Gg="v version h help w watch standalone mergeReports clearCache listTags",Hl=Te({name:"vitest",oldest:"2.0",dialects:[Bl],catching:{nodeScript:/\/vitest(\.mjs)?$/},bareCommand:()=>["vitest"],recognise:Ig,packages:["vitest"],syntax:dt,incidentalFlags:`${Jl} reporter silent`,reportPaths:[".vitest-reports","junit.xml"],mergedReport:/--reporter[= ]blob\b|[\\/]blob(-\d+-\d+)?\.json/,
first:async({dir:e,coverage:t})=>({args:[await Kl(e,{coverage:t})]}),split:e=>Lt(e,Ks),again:Dg,byHand:(e,{args:t,file:n,seed:s})=>[...Z(Me(t,dt),dt,`${Vl} ${Jl}`,[]),...n?[n]:[],...e.hook?[]:["-t",`^${Ks(e)}$`],...s&&!de(t,dt,"sequence.seed")?[`--sequence.seed=${s}`]:[]],names:({titles:e},t)=>({suite:t,classname:t,name:e.join(" > ")||t}),fromJunit:Ug});function Ig(e,t){let n=/^(bench|list|init|watch|dev|complete)$/.test(t[0]??"")||de(t,dt,Gg);return ne(e)!=="vitest"||n?void 0:t[0]==="run"?1:0}async function Kl(e,t){
return`--reporter=${await ue(e,"vitest/plug-in.mjs",t)}`}async function Dg(e,{args:t,dir:n,coverage:s}){let{files:r,skippedFiles:o,tests:i,except:a,request:l}=e,c=i?pt(i.map(Ks)):Sn(a,Re(e),Ks),p={files:r,skippedFiles:o,pattern:c,rerun:l.kind,coverage:s,seed:l.seed},d=await Kl(n,p);return l.kind==="whole"?{args:Z(t,dt,"",[d])}:{args:Z(t,dt,Vl,[d,"--coverage.enabled=false"])}}function Ks(e){return ke(e,"(?: > | )")}function Mg(e){return _g(e).filter(n=>/^vite(st)?\.config\.[cm]?[jt]s$/.test(n)).some(
n=>/\bthresholds\b/.test(Lg(jg(e,n),"utf8")))}function Ug(e,{cwd:t}){if(!e.some(b))return{cases:e,gaps:[]};let n=a=>q(a)==="passed"&&a.attempts[0]?.seconds===0,s=[{status:"skipped",seconds:0,message:"It never ran."}],r=new Map(e.filter(n).map(a=>[a,{...a,attempts:s}])),o=r.size>0?[{code:"fail-fast",cause:"the run stopped early (--bail)",tests:[...r.values()]}]:[],i=T(e,a=>a.group);for(let a of e.filter(l=>l.hook&&b(l))){let l=(i.get(a.group)??[]).filter(p=>!p.hook&&(a.name===a.group||` > ${p.name}`.
includes(` > ${a.name} > `))),c=l.every(p=>q(p)==="skipped")?l:[];c.length>0&&o.push({code:"set-up",cause:"a hook failed",tests:c,group:a.group,waitsFor:[a]})}return{cases:e.map(a=>r.get(a)??a),gaps:[...o,...Gt(e,"--bail may have stopped the run")],assumptions:Mg(t)?[{code:"threshold-unchecked",subject:"Vitest"}]:[]}}var go=String.raw`[\p{L}_$][\p{L}\p{N}_$]*`,ql=new RegExp(String.raw`^${go}(\.${go})*$`,"u"),Wg=new RegExp(`^(${go})(?:$|[([{])`,"u");function Ce(e){return[e.classname,e.suite].find(t=>ql.test(t))}function Je(e){return e.hook||!ql.test(e.classname)?void 0:Wg.exec(e.name)?.[1]}function qs(e){return!e.selector?.testNg&&e.name.replace(/\(\)$/,"")===Je(e)}function Ve(e){return e.split("$")[0]??""}function zs(e){let t=e.name.includes("[")?Je(e):void 0,n=[...e.classname.split("$").slice(1),...t?[`${t}\
()`]:[]];return n.map((s,r)=>n.slice(0,r+1).join("."))}function Ys(e){let t=new Set(e.except),n=new Set(He(e)?.map(({test:s})=>s));return e.known.some(s=>ho(s)&&(t.has(s)||s.hook&&!n.has(s)))}function ho(e){return j(e)&&!fe(e)}function He(e){if(e.kind!=="select"||e.groups==="all")return;let t=new Set([...e.groups,...e.tests.filter(s=>s.selector?.testNg).map(s=>s.group)]),n=E([...e.tests,...e.known.filter(s=>t.has(s.group))]);return n.every(Ce)?n.map(s=>({test:s,wholeClass:t.has(s.group)})):void 0}
function Xs(e){let t=e.filter(s=>s.hook&&b(s)),n=T(t.length>0?e.filter(s=>!s.hook&&j(s)):[],s=>s.group);return t.filter(s=>!n.get(s.group)?.some(r=>`${r.classname}$`.startsWith(`${s.classname}$`))).map(s=>({code:"set-up",cause:`the set-up of ${s.classname} failed`,group:s.group,waitsFor:[s]}))}function wn(e,t,n=!1){return{code:"after-tests",cause:n?`${e} may have stopped at the failure`:`${e} stopped at the failure`,waitsFor:t,suspected:n}}import{randomInt as Bg}from"node:crypto";var Ut="junit.jupiter.execution.order.random.seed",Qs={code:"junit-seed-unknown"},Jg=["**/*.{java,kt,groovy,scala,gradle,kts,properties}",".mvn/*.config","!**/{target,build}"],zl=/Orderer\W{1,3}Random|Order\(\W{0,9}Random/;async function vn(e,t){let n=zl.test(t);if(!t.includes(Ut)){for(let s of await Fe(e,Jg)){let r=(ft(s)??"").replace(/^[ \t]*(#|\/\/).*/gm,"");if(r.includes(Ut))return;n||=zl.test(r)}return n?Xl():void 0}}function Yl(e){return/runOrder[=":[ ]{1,9}(random|\$)/i.test(e)&&!/runOrder\.?random\.?seed/i.
test(e)?Xl():void 0}function Xl(){return String(Bg(2**47))}var Vg=/^(initializationError|executionError|classMethod|(setUp|tearDown)(Class|Module)( \(.*\))?|(setup|teardown)_(file failed|suite))$/,Hg=/^(Forked Java VM exited abnormally|Timeout occurred\. Please note the time)/,Kg=/^(.*[\\/])(target|build)[\\/]/,qg=/^[ \t]*at (?:\S*\/)?([\w.$]+)\.[^.(\n]+\((\w+\.(java|kt|groovy|scala)):(\d+)\)/gm;function Zs(e,t){return t.drafts(e).filter(n=>{let s=H(n);if(!s)return!0;let{name:r,classname:o}=n;if(/^unittest\.loader\.(_FailedTest|ModuleImportFailure)$/.test(
o))t.notLoaded(r,n);else if(r==="Error"&&o==="")t.notLoaded(e.name,n);else if(s.message==="Build error")t.notLoaded(o||e.name,n);else if(Hg.test(s.message)||/^Gradle Test (Executor|Run)\b/.test(o)){let i=`The process that ran ${n.group}`;t.problem({kind:"unexplained-exit",code:"died",subject:i,hadLoaded:!0,quote:V(n)})}else return(r===""||Vg.test(r))&&(n.hook=!0),n.hook&&e.name==="setup_suite"&&(n.group=e.previous?.name||void 0),n.file===void 0&&zg(n,t),!0;return!1})}function zg(e,t){let[n=""]=e.
classname.split("$");for(let[,s="",r="",o,i]of V(e).matchAll(qg)){if(s.split("$")[0]!==n)continue;let a=n.slice(0,n.lastIndexOf(".")+1).replaceAll(".","/"),l=`src/test/${o==="kt"?"kotlin":o}/${a}${r}`,c=Kg.exec(t.file.path)?.[1]??"",p=t.sources.existing(c+l);p&&Object.assign(e,{file:p,line:Number(i)});return}}var Yg=/^[^[(]+\(\)$/,Xg=/^(\[\d+\]|repetition \d+ of)/;function Qg(e){return ie(e)==="name tests skipped failures errors timestamp hostname time"}var Ql={runners:["gradle"],byShape:!0,wrote:e=>Qg(e)&&e.cases.every(({attributes:t})=>t.classname!==void 0&&!t.file),read(e,t){let n=Zs(e,t),s=t.runner==="gradle",r,o=Ot(n,a=>{r??=Zg(n);let l=a[0]?.name??"",c=a.slice(1).every(d=>r?.has(d));return(Yg.test(l)||s&&c&&!Xg.test(l))&&(fa(a)||!a.some(b))?rt(a):void 0});return Ft(o,t,s?"If these are Gradle's \
retries, set `reports.junitXml.mergeReruns = true` on the test task.":"If these are Gradle's retries, set `runner: gradle`."),o}};function Zg(e){let t=new Set,n=e.map(s=>t.size<t.add(s.id).size);return new Set(e.slice(n.lastIndexOf(!0)+1))}var eh=/depends on not successfully finished/,th=/org\.testng\.[\w.$]{1,100}\.invokeConfigurations\(/;function er(e,t){let s=e.filter(b).flatMap(p=>p.attempts.slice(-1));if(!(t||e.some(({suite:p})=>p==="TestSuite")||s.some(({detail:p})=>p?.includes("org.testng."))))return{cases:[...e],gaps:[]};let o=new Set(s.flatMap(({message:p})=>["",p])),i=new Set(e.filter(j).map(p=>p.id)),a=({id:p,attempts:d})=>!i.has(p)&&d.some(({message:f})=>eh.test(f)||o.has(f)),l=e.map(p=>{let d={...p,selector:{...p.selector,
testNg:!0}};return j(d)?d.attempts.some(({detail:f})=>th.test(f??""))?{...d,hook:!0}:d:{...d,attempts:d.attempts.map(f=>({...f,deliberate:!a(d)}))}}),c=[...T(l.filter(a),p=>p.group)].map(([p,d])=>({code:"sequence",cause:"a test or set-up method that they depend on failed",group:p,tests:d,waitsFor:l.filter(b)}));return{cases:l,gaps:c}}import{readdir as sh,readFile as rh,writeFile as ec}from"node:fs/promises";import{join as Rn}from"node:path";var Zl=`// Flakegate's init script: chooses the tasks and tests of a round, tells of each test, and describes the build.
// script.ts describes plan.json, and the build-*.json that this writes.
import groovy.json.JsonOutput
import org.gradle.testing.jacoco.tasks.JacocoCoverageVerification
import org.gradle.testing.jacoco.tasks.JacocoReportBase

class Events implements TestListener {
  File file
  String task
  synchronized void tell(Map event) { file.append(JsonOutput.toJson(event) + '\\n', 'UTF-8') }
  void beforeSuite(TestDescriptor suite) {}
  void beforeTest(TestDescriptor test) {
    tell(event: 'test', key: test.toString(), test: [classname: test.className, name: test.displayName])
    tell(event: 'began', key: test.toString(), at: System.currentTimeMillis())
  }
  void afterTest(TestDescriptor test, TestResult result) {
    def status = [SUCCESS: 'passed', FAILURE: 'failed'][result.resultType.name()] ?: 'skipped'
    tell(event: 'ended', key: test.toString(), status: status)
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
`;async function tc(e,t){return await ec(Rn(e,"plan.json"),JSON.stringify(t)),await ec(Rn(e,"flakegate.gradle"),Zl),["--init-script",Rn(e,"flakegate.gradle"),`-Dflakegate.dir=${e}`]}async function tr(e){let t=(await sh(e)).filter(n=>/^build-.*\.json$/.test(n)).sort();return Promise.all(t.map(async n=>JSON.parse(await rh(Rn(e,n),"utf8"))))}function nc(e){return ft(Rn(e,"begun.txt"))?.split(`
`)??[]}var sc="There were failing tests";async function rc(e,t){let{request:n,launch:s,exit:r,reports:o,console:i}=e,a=s?await tr(s.dir):[],l=a.flatMap(v=>v.tasks);if(s&&t.caught&&a.length>0&&l.length===0&&n.kind==="first")return{cases:[],problems:[],gaps:[],own:[Ne("gradle",s.dir)],harmlessExit:!0};let c=n.kind==="first",p=c&&t.caught===!0&&r!==void 0&&W(r),d=await oh(e,l,t,p),f=d.map(({report:v})=>v),u=f.flatMap(v=>v.cases),y=[...d,...$e(u,o).map(v=>({report:v,task:void 0}))],g=!("known"in n)||n.known.
some(v=>v.selector?.task),m=y.flatMap(({report:v,task:P})=>v.cases.map(D=>ih(D,g?P:void 0))),S=l.some(v=>v.testNg),{cases:h,gaps:k}=er(m,S),x=h.filter(b),w=E(y.filter(({report:v})=>v.cases.some(b)).map(({task:v})=>v));k.push(...Xs(h));let R=v=>!v||v.failFast||v.followed&&!i.includes("BUILD SUCCESSFUL");!He(n)&&w.some(R)&&k.push(wn("Gradle",x,w.includes(void 0)));let F=ah(i),O=e.events().flatMap(v=>v.event==="cut"?v.group:[]),C=l.filter(v=>O.includes(v.path)&&!(v.failFast&&w.includes(v))).map(({path:v})=>({
kind:"incomplete-run",code:"jvm-ended",subject:v}));return{cases:h,gaps:k,own:s&&f.length===0&&(!c||p)?[Ne("gradle",s.dir)]:f,problems:[...y.flatMap(({report:v})=>v.problems),...F.length>0?F:C],carriesOver:s?l.map(v=>`${v.binaryResults}/*`):["**/test-results/*/binary/*"],retriedAlone:!0,statesCause:i.includes(sc),starts:a.length,version:a[0]?.version}}async function oh({collect:e},t,{readReport:n},s){let r=new Map;for(let o of t){let i=new Map((await e([`${o.reports}/**/*.xml`])).map(({path:a,copy:l})=>[
a,l]));for(let a of s?(await gt(["**/*.xml"],o.reports)).paths:i.keys()){if(r.has(a))continue;let l=await n(i.get(a)??a);(i.has(a)||!l.cases.some(b))&&r.set(a,{report:l,task:o})}}return[...r.values()]}function ih(e,t){let n=Ve(Ce(e)??e.classname);if(!t)return{...e,group:n};let s={task:t.path,...t.failFast&&{failFast:!0}};return{...e,group:`${t.path} ${n}`,containers:zs(e),selector:s}}function ah(e){return e.split("Execution failed for task '").slice(1).map(t=>({task:t.slice(0,t.indexOf("'")),why:t.
split("* Try:")[0]??""})).filter(({why:t})=>!t.includes(sc)).map(({task:t,why:n})=>{let s=n.split(`
`).slice(1),r=Ke(s.map(i=>i.replace(/^\s*>( Task .*)?/,"")).join(`
`)),o={subject:`Gradle's task ${t}`,quote:$n(r,400)};return/compile/i.test(t)?{kind:"build-error",code:"not-built",...o}:n.includes("Rule violated for")?{kind:"unexplained-exit",code:"coverage-threshold",...o}:/Test Executor|Test process|Timeout has been exceeded/.test(n)?{kind:"incomplete-run",code:"jvm-ended",...o}:{kind:"unexplained-exit",code:"outside-tests",...o}})}var lh=`x exclude-task p project-dir g gradle-user-home I init-script D system-prop P project-prop console
  warning-mode max-workers project-cache-dir include-build configuration task tests`.split(/\s+/),ch=["v","version","h","help","?","m","dry-run","stop","status","t","continuous"],ph=/^(assemble\w*|clean\w*|compile\w+|(test)?[cC]lasses|jar|war|javadoc|help|tasks|projects|properties|dependencies|dependencyInsight|wrapper|init)$/,oc={name:"gradle",oldest:"7.4.2",dialects:[Ql],catching:{programs:{gradle:["*"]}},async parse({argv:e},t){let n=te(e,/^gradlew?$/),s=A(n?.args??[],{takesValue:r=>lh.includes(
r)});return n&&dh(s)?new yo(t,n,s):void 0},bareCommand:()=>["gradle"]};function dh(e){let t=jn(e).map(o=>o.slice(o.lastIndexOf(":")+1)),n=B(e,"x","exclude-task"),s=n.includes("check")||n.includes("test"),r=o=>ph.test(o)||o==="build"&&s;return!_(e,...ch)&&(t.length===0||!t.every(r))}var yo=class{constructor(t,n,s){this.context=t;this.command=n;let r=$(N(s,"tests","rerun","rerun-tasks"));this.conditions=[...n.head,...r.filter(o=>!o.startsWith("clean"))]}context;command;conditions;seed;begun=[];async plan(t,n){
if(t.kind==="list")return[];if(t.kind!=="first")return[await this.launch(n,uh(t,this.context))];this.seed=await this.drawSeed();let{caught:s,scriptLines:r}=this.context;return[await this.launch(n,{round:"first",trustCache:s,mayWait:r===void 0})]}async read(t){let{request:n,launch:s,exit:r}=t,o={...await rc(t,this.context),seed:this.seed};if(n.kind!=="first"||!r)return o;let i=!W(r)&&o.cases.some(b);if(s){this.begun=nc(s.dir);let l=(await tr(s.dir)).flatMap(c=>i||c.waits?c.late:[]);return{...o,toPublish:qe(
l.filter(c=>!this.begun.includes(c)))||void 0}}if(!i)return o;this.begun=t.console.match(/(?<=^> Task )\S+/gm)??[];let a=this.context.scriptLines?"the rest of the build":void 0;return{...o,toPublish:a,assumptions:await this.drawSeed()?[Qs]:[]}}async publish(t,n){return[await this.launch(n,{round:"publish",begun:this.begun})]}reproduce(t){let{task:n="test",className:s,method:r}=So({test:t,wholeClass:!1});return[...this.command.head,n,"--tests",r?`${s}.${r}`:s,"--rerun"]}drawSeed(){let{cwd:t,env:n,
scriptLines:s}=this.context;return vn(t,[...this.command.args,s,n.JAVA_TOOL_OPTIONS].join(" "))}async launch(t,n){let s=this.seed?{property:Ut,value:this.seed}:void 0,{head:r,args:o}=this.command;return{dir:t,args:[...r,...X(o,await tc(t,{...n,seed:s}))],follow:{path:t}}}};function uh(e,{scriptLines:t}){let n=Ys(e),s=e.except.filter(a=>qs(a)&&j(a)).map(a=>({...So({test:a,wholeClass:!1}),method:Je(a)}));if(e.kind==="whole")return{round:"whole",except:s,ignoreFailures:n||t===void 0,skipsThreshold:e.
except.length>0};if(!e.afterTests)return{round:"retry",tests:He(e)?.map(So),except:s};let r=a=>E(a.flatMap(l=>l.selector?.task??[])),o=r(e.known.filter(a=>a.selector?.failFast||a.hook&&ho(a))),i=r(e.known).filter(a=>!o.includes(a));return{round:"finish",finishedTasks:i,except:s.filter(({task:a=""})=>!i.includes(a)),ignoreFailures:n}}function So({test:e,wholeClass:t}){let n=Ce(e)??e.classname,s=t||fh(e)?void 0:Je(e);return{task:e.selector?.task,className:t?Ve(n):n,method:s}}function fh({classname:e,
name:t,attempts:n}){return!t.endsWith("()")&&!n.some(({detail:s})=>s?.includes(`${e}.${t}(`))}import{writeFile as Jh}from"node:fs/promises";import{homedir as Vh}from"node:os";import{dirname as Hh,join as $o,resolve as vc}from"node:path";var mh=/^(-(f|s|gs|t|gt|P|pl|rf|T|l|b|D)|--(file|settings|global-settings|toolchains|global-toolchains|activate-profiles|projects|resume-from|threads|log-file|builder|define|color))$/,xo=/^(test|prepare-package|package|(pre-|post-)?integration-test|verify|install|deploy)$|surefire(-plugin)?:|failsafe(-plugin)?:/,ic=/^(clean|validate|compile|test-compile|test)$|(surefire|jacoco)(-maven)?(-plugin)?:/,ac=/deploy|publish|push|upload/,Wt="-Dmaven.clean.skip=true",nr="-Djacoco.skip=true",ko=["surefire",
"failsafe"].map(e=>`-D${e}.failIfNoSpecifiedTests=false`),sr=[...ko,...["it.failIfNoSpecifiedTests","failIfNoTests","maven.build.cache.enabled"].map(e=>`-D${e}=false`),...["surefire","failsafe"].map(e=>`-D${e}.skipAfterFailureCount=0`)];function lc({head:e,args:t}){let n=[],s=[],r=[...t];for(let o=r.shift();o!==void 0;o=r.shift())o.startsWith("-")?n.push([o,...r.splice(0,mh.test(o)?1:0)]):s.push(o);return{head:e,flags:n,goals:s}}function Tn({flags:e},...t){let n=e.findLast(([s=""])=>t.includes(s.
replace(/=.*/s,"")));return n&&(n[1]??/=(.*)/s.exec(n[0]??"")?.[1]??"")}function rr([e="",t]){return/^(-D|--define)$/.test(e)?t:/^(?:-D|--define=)(.*)/s.exec(e)?.[1]}function or({flags:e},t){return e.map(rr).findLast(n=>n?.startsWith(`${t}=`))?.slice(t.length+1)}function Pe(e,t,n){let s=n.flatMap(r=>rr([r])?.split("=")[0]??[]);return[...e.head,...bo(e,s).flags.flat(),...t,...n]}function bo(e,t){return{...e,flags:e.flags.filter(n=>!t.includes(rr(n)?.split("=")[0]??""))}}function wo(e){return vo(e,
/^(-(pl|rf|am|amd)|--(projects|resume-from|also-make|also-make-dependents))(=|$)/)}function vo(e,t){return{...e,flags:e.flags.filter(([n=""])=>!t.test(n))}}function cc(e){return e.flags.some(n=>/^(skipTests|maven\.test\.skip)(=true)?$/.test(rr(n)??""))||Tn(e,"-v","--version","-h","--help")!==void 0?!1:e.goals.length===0||e.goals.some(n=>xo.test(n))}function ut(e){let t=e.findLastIndex(n=>xo.test(n));return e.map(n=>n==="deploy"?"install":n).filter((n,s)=>s>t?ic.test(n):!ac.test(n))}function pc(e){
let t=e.findLastIndex(n=>xo.test(n));return e.slice(0,Math.max(0,t)).some(n=>ac.test(n))}function Ro(e){return ut(e).map(t=>t==="install"?"verify":t)}function Bt(e){return e.length>0&&e.every(t=>ic.test(t))}var dc={runners:["maven"],wrote:({attributes:e,properties:t})=>/surefire|failsafe/.test(e["xsi:noNamespaceSchemaLocation"]??"")||"surefire.test.class.path"in t,read(e,t){let n=Zs(e,t);for(let s of n)s.name===s.classname&&H(s)&&(s.hook=!0),s.attempts[0]?.message&&!/skipAfterFailureCount/i.test(s.attempts[0].message)&&se(s);return n}};import{dirname as gh,relative as hh}from"node:path";var yh=/\[(?:INFO|WARNING|WARN|ERROR)\] |Tests run: /,To="[ERROR] Failed to execute goal ",Sh=/The forked VM terminated without properly saying goodbye|There was (a timeout|an error)\b.{0,40} fork/,xh=/^(?:\[\w+\] )?Tests run: \d+, Failures: (\d+), Errors: (\d+), Skipped: \d+(?:, Flakes: \d+)?$/,kh=/--- (?:maven-)?(?:surefire|failsafe)(?:-plugin)?:(\d[^\s:]{0,30}):/,bh=/^[^\s([]+(\([^)]*\))?(\[\d+(\]|:.*\])){0,9}$/s;function uc(e,{cwd:t,own:n,failsFast:s}){let{console:r,exit:o,request:i}=e,a=n.flatMap(
k=>k.cases),l=[...n,...$e(a,e.reports)],p=l.some(({suites:k})=>Number(k[0]?.properties["surefire.skipAfterFailureCount"])>0)||s&&(i.kind==="first"||l.some(({cases:k})=>k.some(Eo))),d=l.flatMap(k=>vh(k,t,p)),{cases:f,gaps:u}=er(o?d.map(Rh):d,!1),y=f.filter(b),g=r.split(`
`).map(Co),m=wh(g),S=g.filter(k=>/^\[INFO\] BUILD (SUCCESS|FAILURE)/.test(k)),h=[...l.flatMap(k=>k.problems),...Sh.test(r)?[Th(g)]:m.filter(k=>!k.byTests).map(Eh),...Ch(g,f)];return u.push(...Xs(f)),y.length>0&&!He(i)&&(p&&u.push({code:"fail-fast",cause:"skipAfterFailureCount stopped the run"}),m.some(k=>k.byTests)?u.push(wn("Maven",y)):!(o&&W(o))&&!r.includes("BUILD SUCCESS")&&u.push(wn("Maven",y,!0))),{cases:f,problems:h,gaps:u,own:n,retriedAlone:!0,seed:/-Dsurefire\.runOrder\.random\.seed=(\d+)/.
exec(r)?.[1],starts:S.length,statesCause:S.length+m.length>0,version:kh.exec(r)?.[1]}}function Eo({attempts:e}){return e.every(({status:t,message:n})=>t==="skipped"&&/^\??$|cancel|skipAfter/i.test(n))}function Co(e){let t=Math.max(0,e.search(yh)),n=e.slice(0,t).split(" ");return e.slice(n.every(s=>s===""||/\d/.test(s))?t:0).trimEnd()}function wh(e){return e.flatMap((t,n)=>{if(!t.startsWith(To))return[];let[,s=""]=e.slice(n,n+5).join(`
`).split(To),r=/surefire|failsafe/.test(t)&&/individual test results|There are test failures/.test(s);return{first:t.slice(To.length),byTests:r}})}function vh({path:e,suites:[t],cases:n},s,r){let o=t?.properties.basedir,i=o===void 0?void 0:hh(s,o)||".",c={plugin:(t?.attributes["xsi:noNamespaceSchemaLocation"]??"").includes("failsafe")||gh(e).endsWith("failsafe-reports")?"failsafe":"surefire",...i&&{module:i},failFast:r};return n.map(p=>{let d=Ve(Ce(p)??p.classname),f=i===void 0||i==="."?d:`${i}/${d}`;
return{...p,group:f,containers:zs(p),selector:c}})}function Rh(e){return e.attempts.length===1||q(e)!=="passed"||bh.test(e.name)?e:{...e,attempts:e.attempts.slice(0,-1)}}function Th(e){let t=e.findIndex(s=>s.endsWith("Crashed tests:"));return{kind:"incomplete-run",code:"jvm-ended",subject:(t<0?void 0:e[t+1]?.split(" ").at(-1))??"Maven"}}function Eh({first:e}){let t=$n(e.trim(),400);return/Coverage checks have not been met/.test(e)?{kind:"unexplained-exit",code:"coverage-threshold",quote:t}:/compile|^on project /i.
test(e)?{kind:"build-error",code:"not-built",subject:"A module",quote:t}:{kind:"unexplained-exit",code:"outside-tests",subject:"Maven",quote:t}}function Ch(e,t){let n=Oe(e.flatMap(r=>xh.exec(r)?.slice(1)??[]).map(Number)),s=t.flatMap(r=>r.attempts).filter(({status:r})=>r==="failed").length;return n<=s?[]:[{kind:"no-report",code:"counts-differ",subject:"Maven",of:"failures",counted:n,reported:s}]}import{stripVTControlCharacters as Ph}from"node:util";var Oh=/^\[INFO\] Running ([\w.$]+)$/,Fh=/^\[(\w+)\] Tests run: .{1,200} in ([\w.$]+)$/,Ah=/^\[INFO\] --- ([\w.-]+):[^\s:]+:([\w-]+) \S+ @ (\S+) ---$/,$h=/^\[INFO\] (Deferring deploy for |Deploying \S+ at end)/,En=class{#e=new Set;#t=!1;#s=!1;#n;watch=(t,n)=>{let s=Co(Ph(t)),[,r]=Oh.exec(s)??[];r&&n({event:"test",key:r,test:{suite:r,classname:r,name:r}}),r&&n({event:"began",key:r});let[,o,i]=Fh.exec(s)??[];i&&n({event:"ended",key:i,status:o==="ERROR"?"failed":"passed"});let[,a="",l,c]=Ah.exec(s)??
[];c&&l==="deploy"&&/^(maven-)?deploy(-plugin)?$/.test(a)&&this.#e.add(c),this.#t||=c!==void 0,this.#s||=$h.test(s),this.#n=/^\[ERROR\] +mvn <\w+> -rf (\S+)$/.exec(s)?.[1]??this.#n};withoutDeployed(t){if(!this.#t)return t?this.#n?["-rf",this.#n]:[]:void 0;let n=this.#s?[]:[...this.#e];return n.length>0?["-pl",n.map(s=>`!:${s}`).join(",")]:[]}};import{readFile as Nh}from"node:fs/promises";import{join as _h,sep as Lh}from"node:path";var jh={"maven-surefire-plugin":"test","maven-failsafe-plugin":"integration-test"};async function mc(e,t){let n=await Fe(e,["**/pom.xml","!**/target","!**/src"]),s=await Promise.all(n.map(fc)),r=new Map(s.map(l=>[Jt(l,"artifactId"),l])),o=[];for(let l of s){let c=[l];for(let[p]=et(l,"parent");p&&c.length<20;[p]=et(c[0],"parent")){let[d,f,u]=[Jt(p,"groupId"),Jt(p,"artifactId"),Jt(p,"version")],y=_h(t,...d.split("."),f,u,`${f}-${u}.pom`);r.has(f)||r.set(f,await fc(y)),c.unshift(r.get(f))}o.push(c)}
let i=JSON.stringify(E(o.flat()));return{repeatsClasses:o.some(l=>l.includes(void 0)||Gh(l))||i.includes('dependenciesToScan"'),settings:i}}function Gh(e){return Object.entries(jh).some(([t,n])=>{let s=new Set(n==="test"?["default-test"]:[]);for(let r of e.flatMap(Ih).filter(o=>Jt(o,"artifactId")===t))for(let o of et(r,"executions/execution"))et(o,"goals/goal").map(a=>String(a).trim()).includes(n)&&s.add(Jt(o,"id")||"default");return s.size>1})}function Ih(e){return[e,...et(e,"profiles/profile")].
flatMap(t=>[...et(t,"build/pluginManagement/plugins/plugin"),...et(t,"build/plugins/plugin")])}function et(e,t){let n=(s,r)=>s.flatMap(o=>typeof o=="string"?[]:o[r]??[]);return t.split("/").reduce(n,e?[e]:[])}function Jt(e,t){let[n]=et(e,t);return typeof n=="string"?n.trim():""}async function fc(e){let{default:t}=await import("./xml2js-3UO724Z6.js");try{return await t.parseStringPromise(await Nh(e,"utf8"),{explicitRoot:!1,ignoreAttrs:!0})}catch{return}}async function gc(e){let t=new Map;for(let n of await Fe(
e,["**/*.{java,kt,groovy,scala}","!**/target"])){let s=n.replace(/\.\w+$/,"").split(Lh);for(let r of s.keys()){let o=s.slice(r).join(".");t.set(o,(t.get(o)??0)+1)}}return n=>t.get(n)??0}var ir="FlakegateSelectsNone",ar={surefire:"test",failsafe:"it.test"};function Vt(e){return e.selector?.plugin==="failsafe"?"failsafe":"surefire"}function lr({test:e,wholeClass:t}){let n=Je(e);return t||!n?Ve(Ce(e)??""):`${e.classname}#${n}${e.name.startsWith(`${n}[`)?`+${n}[*]`:""}`}function Po(e){let t=n=>E(e.filter(({test:s})=>Vt(s)===n).map(lr)).join(",");return[`-Dtest=${t("surefire")||ir}`,t("failsafe")?`-Dit.test=${t("failsafe")}`:"-DskipITs"]}function hc({known:e,except:t,tests:n},s,r){let[
o,i]=[new Set(t),new Set(n)],a=c=>i.has(c)||!c.hook&&j(c)&&!o.has(c)||c.selector?.failFast===!0&&(Eo(c)||M(c)),l=e.filter(c=>Vt(c)===s);return[...T(l,c=>Ve(Ce(c)??""))].filter(([c,p])=>c!==""&&p.some(d=>o.has(d)&&j(d))&&!p.some(a)).filter(([c,p])=>r(c)<=E(p.map(d=>d.group)).length).map(([c])=>`%regex[${oe(c.replaceAll(".","/"))}(\\$.*)?.class]`)}function yc({known:e,except:t},n){let s=a=>a.map(l=>lr({test:l,wholeClass:!1})),r=new Set(t),o=new Set(s(e.filter(a=>!r.has(a)))),i=t.filter(a=>Vt(a)===
n&&qs(a));return E(s(i)).filter(a=>!o.has(a))}var Dh=["maven.deploy.skip","maven.deploy.file.skip","skipNexusStagingDeployMojo","skipPublishing"],Mh=["docker.skip.push","dockerfile.push.skip","jkube.skip.push"],Uh=[`-Dtest=${ir}`,`-Dit.test=${ir}`,"-DskipTests","-DskipITs"],Wh=/ -(T|fae|l |rf|-threads|-fail-at-end|-log-file|-resume)|mvnd|deployAtEnd|nexus-staging|central-pub/,Bh=["","surefire.","failsafe."].map(e=>`${e}rerunFailingTestsCount`);function Oo(e,t){let n=t||wc(e)?["jib.skip"]:[];return[...Dh,...Mh,...n].map(s=>`-D${s}=true`)}function cr(e){
return e.filter(t=>!ut(e).includes(t))}function Fo(e,t,n=""){let s=e.length>0?"":`${n} ${/"defaultGoal":\["[^"]*/.exec(t)}`,r=[...cr(e),...s.match(/\b(deploy|\w{1,20}:push)\b/g)??[],...!Bt(e)&&bc(t+s)?["push"]:[]];return E(r).join(", ")||void 0}function xc(e,t){let n=Bh.flatMap(r=>Sc(r,t)).flatMap(r=>{let[,o]=/^\$\{(.+)\}$/.exec(r)??[],i=o?Sc(o,t):[];return i.length>0?i:r}),s=bc(t)&&Ao(t,"integration-test");return n.some(r=>r!=="0")&&!pc(e)&&!s}function kc(e,t,n){let s=vo(e,/^(-l|--log-file)(=|$)/),
{goals:r}=s,o=t.includes('"modules"')&&(r.length===0||r.join().includes("deploy")),i=n&&o?n.withoutDeployed(!Wh.test(t)):[];if(!i)return[];let a=[...Uh,Wt,nr,...sr],l=i.length>0?cr(r).filter(d=>!d.includes("deploy")):[],c=r.filter(d=>!l.includes(d)),p=Pe(s,c,[...i,...a]);return l.length>0?[p,Pe(s,[...ut(r),...l],a)]:[p]}function Sc(e,t){let n=r=>t.match(new RegExp(`(?<=${oe(r)})[^\\s"]*`,"g"))??[],s=n(`${e}=`);return s.length>0?s:n(`"${e}":["`)}function bc(e){return wc(e)||Ao(e,"push|deploy-file")}
function wc(e){return/jib:build\b/.test(e)||e.includes("jib-maven-plugin")&&Ao(e,"build")}function Ao(e,t){return new RegExp(`"goal":\\[[^\\]]{0,200}"(${t})"`).test(e)}var Rc="-Dmaven.test.failure.ignore=true",Kh=["**/TEST-*.xml","**/{surefire,failsafe}-reports/*.txt"],qh=["**/*.exec","**/.surefire-*"],zh=["**/{src,junitreports,site-packages}","**/target/{classes,test-classes}"],Tc={name:"maven",oldest:"2.22.2",versionOf:"maven-surefire-plugin",dialects:[dc],catching:{programs:{mvn:["*"]}},async parse({argv:e,env:t},n){let s=te(e,/^mvn[wd]?$/),r=s&&lc(s);return r&&cc(r)?new No(n,{...n.env,...t},r):void 0},bareCommand:()=>["mvn"]},No=class{constructor(t,n,s){this.
context=t;this.env=n;this.command=s;let r=Tn(s,"-f","--file")??".";this.root=vc(t.cwd,r.endsWith(".xml")?Hh(r):r);let o=bo(wo(s),Object.values(ar));this.conditions=Pe(o,s.goals,[]).filter(i=>i!=="clean")}context;env;command;conditions;root;firstRun=new En;version;junitSeed;runOrderSeed;toPublish;waits=!1;async plan(t,n){if(t.kind==="list")return[];let s=await this.project();if(t.kind==="first")return[await this.first(s)];let r=He(t),o=r?Ro(this.command.goals):ut(this.command.goals),i=t.seed&&t.seed!==
this.junitSeed&&!this.runOrderSeed,a=[...Yh(t,o,s)?[Rc]:[],...Oo(this.settings(s.settings),r!==void 0),...i?[`-Dsurefire.runOrder.random.seed=${t.seed}`]:[],...this.seeded(),...sr];return(r?this.narrowed(r).map(([c,p])=>Pe(c,o,[...p,...a])):[Pe(this.command,o,[...await this.wide(t,s,n),...a])]).map(c=>({args:c,watch:new En().watch}))}async read(t){let{launch:n,request:s,exit:r}=t,{cwd:o,work:i,caught:a,readReport:l}=this.context,c=h=>[...h.map(k=>`${this.root}/${k}`),...zh.map(k=>`!${this.root}/${k}`)],
p=n?(await t.collect(c(Kh))).map(({copy:h})=>h):[],d=[];for(let h of p.filter(k=>k.endsWith(".xml")))d.push(await l(h));let f=[...d,...t.reports].some(({cases:h})=>h.some(M)),u=f?(await this.project()).settings:"",y=uc(t,{cwd:o,own:d,failsFast:u.includes('skipAfterFailureCount"')});this.version??=y.version;let g=s.kind!=="first"||a&&r&&W(r),m={...y,own:d.length===0&&g?[Ne("maven",i)]:d,carriesOver:f||s.kind!=="first"?c(qh):void 0};if(s.kind!=="first"||!f||!r)return{...m,toPublish:this.toPublish};
if(!n)for(let h of t.console.split(`
`))this.firstRun.watch(h,()=>{});W(r)||(this.toPublish=Fo(this.command.goals,u,this.context.scriptLines));let S=!n&&await vn(this.root,this.settings(u))?[Qs]:[];return{...m,seed:y.seed??this.runOrderSeed??this.junitSeed,toPublish:this.toPublish,assumptions:S}}async publish(){let t=this.settings((await this.project()).settings);return kc(this.command,t,this.waits?void 0:this.firstRun).map(n=>({args:n}))}reproduce(t){let n=Ro(this.command.goals),s=n.length>0?n:[Vt(t)==="failsafe"?"verify":"test"],
r=Po([{test:t,wholeClass:!1}]).filter(o=>o!=="-DskipITs"||!Bt(s));return Pe(this.command,s,[...r,...ko])}async first(t){let{goals:n}=this.command,s=this.settings(t.settings);this.junitSeed=await vn(this.root,s),this.runOrderSeed=Yl(s),this.context.scriptLines===void 0&&xc(n,s)&&(this.toPublish=Fo(n,t.settings)),this.waits=this.toPublish!==void 0;let i=[...!this.context.caught&&!Tn(this.command,"-l","--log-file")&&Bt(n)&&!t.repeatsClasses?[Rc]:[],...this.waits?Oo(s,!1):[],...this.seeded()];return{
args:Pe(this.command,this.waits?ut(n):n,i),watch:this.firstRun.watch}}narrowed(t){let n=this.context.scriptLines===void 0&&Tn(this.command,"-f","--file")===void 0;return[...T(t,({test:o,wholeClass:i})=>i||!Je(o)).values()].flatMap(o=>J([...T(o,lr)],([i])=>i)).map(o=>{let i=o.flatMap(([,p])=>p),a=E(i.map(({test:p})=>p.selector?.module)),l=n&&a.every(p=>p&&!/^\.\.|^[!?-]|[,:]/.test(p)),c=[...Po(i),...l?["-pl",a.join(","),"-am"]:[],Wt,nr];return[l?wo(this.command):this.command,c]})}async wide(t,{repeatsClasses:n},s){
if(t.kind==="select"){let i=await gc(this.root),a=l=>n?[]:hc(t,l,i);return[Wt,...await this.excluding(a,s)]}let r=!this.toPublish&&cr(this.command.goals).some(i=>i!=="deploy"),o=/^[3-9]\.(?!0\.0-)/.test(this.version??"");return[...r?[Wt]:[],...t.except.length>0?["-Djacoco.haltOnFailure=false"]:[],...o?await this.excluding(i=>yc(t,i),s):[]]}async excluding(t,n){let s=[];for(let r of["surefire","failsafe"]){let o=t(r),i=or(this.command,ar[r]);if(!(o.length===0||or(this.command,`${r}.excludesFile`)))
if(i){let[a=[]]=J(o,l=>`!${l}`);s.push(`-D${ar[r]}=${[i,...a.map(l=>`!${l}`)].join(",")}`)}else{let a=$o(n,`${r}-excludes.txt`);await Jh(a,`${o.join(`
`)}
`),s.push(`-D${r}.excludesFile=${a}`)}}return s}seeded(){let t={[Ut]:this.junitSeed,"surefire.runOrder.random.seed":this.runOrderSeed,"failsafe.runOrder.random.seed":this.runOrderSeed};return Object.entries(t).flatMap(([n,s])=>s?`-D${n}=${s}`:[])}settings(t){let n=ft($o(this.root,".mvn","maven.config")),{MAVEN_ARGS:s,MAVEN_OPTS:r,JAVA_TOOL_OPTIONS:o}=this.env;return[...Pe(this.command,[],[]),this.context.scriptLines,n,s,r,o,t].join(" ")}project(){let t=`${this.env.MAVEN_ARGS??""} ${this.env.MAVEN_OPTS??
""}`,n=or(this.command,"maven.repo.local")??/-Dmaven\.repo\.local=(\S+)/.exec(t)?.[1];return mc(this.root,vc(this.context.cwd,n??$o(Vh(),".m2","repository")))}};function Yh(e,t,{repeatsClasses:n}){let s=e.known.some(o=>Vt(o)==="failsafe"&&M(o)),r=e.kind==="whole"||Bt(t)||s;return Ys(e)||r&&t.length>0&&!n}import{writeFile as sy}from"node:fs/promises";import{join as Fc}from"node:path";import{existsSync as Xh}from"node:fs";import{readFile as Qh}from"node:fs/promises";import{dirname as Ec,join as Zh,resolve as _o}from"node:path";async function Cc(e,t){let n=i=>(t?B(t,i):[]).map(a=>_o(e,a)),s=[e,...n("manifest-path").map(Ec),...n("workspace-remap")].flatMap(Ln),r=t?[]:await Fe(e,["**/Cargo.lock","!**/target"]),o=[];for(let i of E([...s,...r.map(Ec)]))for(let a of[Zh(i,".config","nextest.toml"),...n("config-file")].filter(Xh))o.push(...await ey(await Qh(a,"utf8"),i));return E(o)}async function ey(e,t){let{parse:n}=await import("./dist-WMIWWVGK.js"),s;try{s=n(e)}catch{return[]}let{store:r,profile:o={}}=s,i=E(["defau\
lt",...Object.keys(o)]).map(l=>_o(t,String(r?.dir??"target/nextest"),l));return Object.values(o).flatMap(({junit:l})=>typeof l?.path=="string"?l.path:[]).flatMap(l=>i.map(c=>_o(c,l)))}var Pc={runners:["nextest"],wrote:({root:e})=>e.name==="nextest-run"||e.uuid!==void 0&&e.tests!==void 0,read:(e,t)=>t.drafts(e).map(n=>{let[,s,r]=/panicked at (?:'.{0,1000}', )?(\S{1,500}\.rs):(\d+)/.exec(V(n))??[];return t.locate(n,s,r),e.name.startsWith("@setup-script:")&&(n.hook=!0),n})};var Cn=["E","filterset","filter-expr"];function pr(e){return[...T(e,t=>t.classname)].map(([,t])=>`(${Lo(t)} & (${t.map(n=>`test(=${dr(n.name)})`).join(" | ")}))`).join(" | ")}function Lo(e){return E(e.map(t=>`binary_id(=${dr(t.classname)})`)).join(" | ")}function jo(e,t){let n=B(e,...Cn).map(r=>`(${r})`),s=n.length>0?`(${n.join(" | ")}) & (${t})`:t;return X($(N(e,...Cn)),["-E",s])}function dr(e){return e.replace(/[^\w:-]/gu,t=>`\\u{${t.codePointAt(0)?.toString(16)}}`)}import{stripVTControlCharacters as ty}from"node:util";var ny=/^ {0,12}(?:TRY \d+ )?([A-Z][A-Z+-]{1,15}) \[[^\]]{1,20}\] (?:\([^)]{1,30}\) )?(\S+) (.+)/;function Oc(){let e=!1;return(t,n)=>{let s=ty(t);e||=/^ *Cancell?ing due to (signal|interrupt)/.test(s);let[,r="",o,i]=ny.exec(s)??[];if(!o||!i||r==="SKIP")return;let a=`${o} ${i.trim()}`;n({event:"test",key:a,test:{suite:o,classname:o,name:i.trim()}});let l=r==="PASS"||r==="LEAK",c=/^(START|SLOW|TERMINATING|TRMNTG)$/.test(r)||e&&r.startsWith("SI\
G");n(c?{event:"began",key:a}:{event:"ended",key:a,status:l?"passed":"failed"})}}var ry=`p package exclude bin example test bench F features build-jobs cargo-profile target target-dir
  manifest-path cargo-message-format config Z R rerun run-ignored partition platform-filter E filterset filter-expr j
  jobs test-threads retries flaky-result max-fail debugger tracer no-tests stress-count stress-duration failure-output
  success-output status-level final-status-level show-progress max-progress-running message-format color P profile
  message-format-version archive-file archive-format extract-to cargo-metadata workspace-remap binaries-metadata
  target-dir-remap build-dir-remap config-file user-config-file tool-config-file`.split(/\s+/),fr={takesValue:e=>ry.includes(e)},Ac=["fail-fast","ff","no-fail-fast","nff","max-fail"],oy=/^ *Summary \[[^\]\n]*\] \d+(\/\d+)? tests? run:(.*)/gm,iy={kind:"no-report",code:"report-replaced",subject:"nextest"},ay={kind:"build-error",code:"not-built",subject:"A test binary"},ur={noTests:4,testsFailed:100,buildFailed:101,listFailed:104},Nc={name:"nextest",oldest:"0.9.100",dialects:[Pc],catching:{programs:{
cargo:["*nextest *"]}},async parse({argv:e},t){let n=te(e,/^cargo(-nextest)?$/);if(!n)return;let s=l=>A(l,{...fr,stopAtPositional:!0}).rest,[r,...o]=s(n.args.slice(n.args[0]?.startsWith("+")?1:0)),[i,...a]=s(o);if(!(r!=="nextest"||i!=="run"&&i!=="r")&&!_(A(a,fr),"h","help","no-run"))return new Go(t,e.slice(0,e.length-a.length),a)},bareCommand:()=>["cargo","nextest","run"]},Go=class{constructor(t,n,s){this.context=t;this.head=n;this.args=s;this.flags=A(s,fr),this.inScript=t.scriptLines!==void 0;let r=nt(
N(this.flags,...Cn,...Ac,"R","rerun","retries"));this.conditions=[...n,...$(r)]}context;head;args;conditions;flags;inScript;async plan(t,n){if(t.kind==="list")return[];let[s,r]=[Fc(n,"nextest.toml"),Fc(n,"junit.xml")],o=t.kind==="first"?"":`fail-fast = false
`;return await sy(s,`[profile.default]
${o}junit.path = ${JSON.stringify(r)}
`),(t.kind==="first"?[this.args]:this.reruns(t)).map(i=>({args:[...this.head,...X(i,["--tool-config-file",`flakegate:${s}`])],report:r,watch:Oc()}))}async read(t){let{request:n,launch:s,reports:r,console:o,exit:i}=t,{cwd:a,readReport:l}=this.context,c=s?[s.report,...await Cc(a,this.inScript?void 0:this.flags)]:[],p=await Promise.all((await t.collect(c)).map(({copy:k})=>l(k))),d=Ae(p,r),f=[...o.matchAll(oy)].map(([,k,x=""])=>({cutShort:k,counts:x})),u=i?.kind==="exited"?i.code:void 0,y=[];f.some(
({cutShort:k})=>k)?y.push({code:"fail-fast",cause:"nextest stopped at the failure"}):f.length===0&&d.some(b)&&y.push({code:"fail-fast",cause:"nextest may have stopped at the failure",suspected:!0});let g=[...p,...r].flatMap(k=>k.problems);(u===ur.buildFailed||u===ur.listFailed)&&/^error: (could not compile|command .* exited|creating test list)/m.test(o)&&g.push(ay),s&&f.slice(0,-1).some(({counts:k})=>/failed|timed out/.test(k))&&g.push(iy);let S=n.kind==="first"&&f.length===1&&f[0]?.counts.includes(
" 0 skipped"),h=n.kind==="first"?{unfiltered:S,stopped:y.length>0}:void 0;return{cases:d.map(k=>({...k,...k.hook?{group:void 0}:s&&{containers:ly(k)},selector:h})),own:p,problems:g,gaps:y,starts:f.length,harmlessExit:(this.context.caught||n.kind!=="first")&&u===ur.noTests,statesCause:u===ur.testsFailed,version:n.kind==="first"&&u!==0&&!this.inScript?await this.version():void 0}}reproduce(t){return[...this.head,...$c(this.flags,[t])]}async version(){let t=[...this.head.slice(0,this.head.lastIndexOf(
"nextest")+1),"--version"];return/^cargo-nextest\S* (\d[\d.]*)/.exec((await this.context.probe({argv:t,env:{}})).stdout)?.[1]}reruns(t){let{known:n}=t,s=/no-fail-fast|max-fail/.test(this.context.scriptLines??""),r=!this.inScript||!s&&n.some(p=>p.selector?.stopped),o=$(N(this.flags,...Ac)),i=A(X(o,r?["--no-fail-fast"]:[]),fr);if(t.kind==="whole"||t.groups==="all")return[this.without(i,t)];let a=new Set(t.groups),[l,c]=[n.filter(p=>a.has(p.group)),t.tests.filter(p=>!a.has(p.group))];return[...l.length>
0?[jo(N(i,"partition"),Lo(l))]:[],...J(c,p=>pr([p])+p.name).map(p=>$c(i,p))]}without(t,{except:n,known:s}){let r=this.inScript?s.some(i=>i.selector?.unfiltered):B(t,"partition").every(i=>i.startsWith("hash:")),[o]=J(r?n:[],i=>`test(=${dr(i.name)}) | `);return o?jo(t,`not (${pr(o)})`):$(t)}};function $c(e,t){let n=$(nt(N(e,...Cn,"partition"))),s=t.some(({name:r})=>r.startsWith("-"))?[]:E(t.map(r=>r.name));return X(n,["-E",pr(t),...s])}function ly({name:e}){let t=e.split("::").slice(0,-1);return t.
map((n,s)=>t.slice(0,s+1).join("::"))}import{existsSync as Gy}from"node:fs";import{delimiter as Iy,join as Wo,resolve as Vc}from"node:path";var cy=/^[ \t]*(\S.{0,500}?\.py):(\d+):/gm;function Pn(e){let t=e.split("."),n=t.findLastIndex(s=>!new RegExp("^\\p{Lu}","u").test(s))+1;return t.slice(0,n||1).join(".")}function _c({classname:e,name:t}){let n=e.slice(Pn(e).length).split(".").slice(1),s=t.includes("[")?[...n,t.slice(0,t.indexOf("["))]:n;return s.map((r,o)=>s.slice(0,o+1).join("::"))}function mr(e,t){for(let[,n="",s]of t.matchAll(cy)){let r=n.slice(Math.max(n.lastIndexOf("/"),n.lastIndexOf("\\"))+1,-3);if(`.${e}.`.includes(`.${r}\
.`))return{file:n,line:Number(s)}}}function gr(e){return e?.startsWith("failed on setup with")?e:void 0}var py=/^(failed on teardown|test teardown failure)/,dy="pytest ran it again; its report keeps no account of this failure.",Lc={runners:["pytest"],wrote:e=>e.name==="pytest"||e.root.name==="pytest tests"||e.parent!==void 0&&ie(e)==="name errors failures skipped tests time timestamp hostname",read(e,t){let n=[],s=new Map;for(let[o,i]of e.cases.entries()){let a=t.draft(i,e);if(fy(a,t))continue;t.locate(a,i.attributes.file,Number(i.attributes.line)+1),se(a);let l=n.at(-1);a.classname&&(a.group=l?.classname===
a.classname?l.group:Pn(a.classname)),i.results?.some(({attributes:d})=>d.type==="pytest.xfail")&&(a.selector={xfail:"unsure"});let c=H(a),p=s.get(a.id);if(c&&py.test(c.message)){let d=uy(i,e.cases[o+1]),f=p&&b(p)?p:a;if(d&&(f.retryScope=d),p&&my(p,c))continue}if(c){let d=mr(a.classname,V(a));t.locate(a,d?.file,d?.line),a.cause=gr(c.message)}s.set(a.id,a),n.push(a)}let r=Number(e.attributes.tests)!==n.length;return Ot(n,o=>{let i=o.slice(0,-1);if(!i.every(d=>q(d)==="passed")||!(r||o.some(b)))return;
let a=rt(i).map(d=>({...d,status:"failed",message:dy})),l=rt(o.slice(-1)),{message:c,detail:p}=l.find(d=>d.status==="failed")??{};return[...a.map(d=>c?{...d,message:c,...p&&{detail:p}}:d),...l]})}};function uy({attributes:e},t){return t?t.attributes.classname===e.classname?void 0:"group":"all"}function fy(e,t){let n=H(e)?.message;if(n==="collection failure")t.notLoaded([e.classname,e.name].filter(Boolean).join("."),e);else if(n==="internal error"&&e.name==="internal")t.problem({kind:"unexplained\
-exit",code:"outside-tests",subject:"pytest",quote:V(e)});else if(e.name===""&&n===void 0)t.problem({kind:"incomplete-run",code:"cut-short",subject:"pytest"});else return!1;return!0}function my(e,t){let n=H(e);if(!n)return!1;let s=[n.detail,t.message,t.detail];return n.detail=Y(s.filter(Boolean).join(`

`),kt),n.seconds+=t.seconds,t.output&&(n.output=[...n.output??[],...t.output]),!0}import{randomInt as gy}from"node:crypto";function Gc(e){return"known"in e&&hy(e)||`${gy(1,2**32)}`}function Ic(e,t,n){return!("known"in t)||M(e)?{hashSeed:n}:t.kind==="select"?{passingSeed:n}:{}}function hy(e){let{known:t,except:n}=e,s=e.kind==="select"?e.tests:[];if(e.serial)return Io([...s,...t]);if(e.kind==="select"){let c=[...s.filter(p=>!p.selector?.values),...e.groups.length>0?n:[]];return Io(c.filter(jc))}let r=new Set(n),o=t.filter(c=>M(c)&&!r.has(c)),i=o.some(({attempts:c})=>c.filter(({status:p})=>p==="failed").length>1),a=new Set(
o.map(c=>c.selector?.hashSeed)),l=o.map(c=>c.selector?.passingSeed).findLast(c=>c&&!a.has(c));return(i?void 0:Io(n.filter(jc)))??l}function Io(e){return e.find(t=>t.selector?.hashSeed)?.selector?.hashSeed}function jc(e){return e.name.includes("[")}import{isAbsolute as yy,relative as Sy,resolve as xy,sep as Do}from"node:path";function Dc({classname:e,name:t},n,s){let r=e.split(".");for(let o=0;o<r.length;o++)for(let i=r.length;i>o;i--){let a=r.slice(o,i).join("."),l=n.flatMap(c=>{let p=c.length-`${a}.py`.length;return c[p-1]===Do&&c.slice(p).replaceAll(Do,".")===`${a}.py`?[{id:[c,...r.slice(i),t].join("::"),root:xy(c.slice(0,p))}]:[]});if(l.length>0)return l.length===1?l[0]:l.find(({root:c})=>c===s)}}function Ht(e){return e.id.split("::")[0]??
""}function hr(e,t){let n=Ht(e),s=t===void 0?n:Sy(t,n),r=yy(s)||!/^[-@]/.test(s)?s:`.${Do}${s}`,o=e.id.indexOf("@",Math.max(n.length,e.id.lastIndexOf("]")));return r+e.id.slice(n.length,o<0?void 0:o)}function yr(e,t,n){let s="known"in t?t.known:[],r=new Map(s.filter(M).map(o=>[L(o),o]));return e.map(o=>{if(q(o)!=="skipped")return o;let i=M(o)?o:r.get(L(o)),a=o.attempts.at(-1);return!i||!a||!n(o,i)?o:{...o,attempts:o.attempts.with(-1,{...a,status:"passed",message:"",deliberate:void 0})}})}var ky=/\S depends on \S|previous test failed/,by=/^(\[XPASS\(strict\)\]|(Failed: )?Unexpected success)/,wy=/\d (passed|failed|errors?)\b.{0,200} in \d[\d.]{0,12}s/,vy=/^!+ [^!\n]* !+$/m,Ry=/^(FAIL Required test coverage of .*|ERROR: Coverage failure: .*)$/m,Ty=5;async function Mc(e,t,n){let{request:s,launch:r,exit:o,console:i}=e,a=await St(e,t,{runner:"pytest",describe:Mo}),l=await e.collect(r?[!a&&r.usersReport||r.report]:[]),c=[...a?[a]:[],...await Promise.all(l.map(({copy:h})=>t.readReport(h)))],
p=_e(c,e),d="known"in s,f=d||p.cases.some(M)?await e.collect([n,`${n}.*`]):[],u=d?void 0:f.find(({path:h})=>h===n)?.copy,y=!a&&i.includes("coverage: platform"),g=p.cases.map(h=>{let k={...Ic(h,s,r?.hashSeed),...y&&{cov:y},...u&&{coverage:u}};return{...h,containers:_c(h),selector:{...h.selector,...k}}});g=yr(g,s,Cy),s.kind==="select"&&(g=Py(g,s.tests));let m=g.filter(b);(m.length>0||s.kind==="select")&&(g=Fy(g.map(Oy)));let S=a?.gaps??(m.length>0?$y(i):[]);return{cases:g,own:c,gaps:s.kind==="list"?
[]:[...Ay(g,m),...S],problems:[...p.problems,...a?[]:Ny(i)],harmlessExit:(t.caught||d)&&o?.kind==="exited"&&o.code===Ty,inOrder:c.length===1&&a?.starts===1&&!e.events().some(Ey),assumptions:a?.assumptions,starts:a?.starts,version:a?.version,seed:a?.seed??/^Using --randomly-seed=(\d+)/m.exec(i)?.[1]}}function Mo(e,t){let{suite:n,classname:s,name:r,sequence:o,retryScope:i,inWorker:a,...l}=e,c=t.findLast(({status:p})=>p==="failed");return{suite:n,classname:s,name:r,file:Ht({id:e.node}),line:mr(s,c?.
detail??"")?.line,group:Pn(s)||n,sequence:o,retryScope:i,cause:gr(c?.message),selector:l}}function Ey(e){return e.event==="test"&&e.test.inWorker===!0}function Cy({selector:e},{attempts:t}){return e?.xfail!=="unsure"?e?.xfail==="marked":t.every(({status:n,message:s})=>n!=="failed"||by.test(s))}function Py(e,t){let n=new Set(t.filter(r=>r.retryScope).map(r=>r.id)),s=e.filter(r=>b(r)&&r.retryScope);return e.map(r=>{if(!n.has(r.id)||b(r))return r;let o=s.find(i=>i.retryScope==="all"||i.group===r.group);
return o?{...r,attempts:o.attempts.slice(-1)}:r})}function Oy(e){let[t]=e.attempts;return t&&!j(e)&&ky.test(t.message)?{...e,attempts:[{...t,deliberate:!1}]}:e}function Uc(e){return q(e)==="skipped"&&e.attempts[0]?.deliberate===!1}function Fy(e){let t=new Set(e.filter(n=>Uc(n)&&!n.sequence).map(n=>n.group));return e.map(n=>t.has(n.group)?{...n,sequence:"file"}:n)}function Ay(e,t){let n=e.filter(Uc),s=T(t,r=>r.group);return[...T(n,r=>r.group)].map(([r,o])=>({code:"sequence",cause:"a test that the\
y depend on failed",tests:o,group:r,waitsFor:s.get(r)??t}))}function $y(e){return vy.test(e)?[{code:"stopped",cause:"pytest stopped early"}]:wy.test(e)?[]:[{code:"fail-fast",cause:"pytest may have stopped early (-x, --maxfail)",suspected:!0}]}function Ny(e){let t=/^ImportError while loading conftest '?([^'\n]*)/m.exec(e)?.[1];if(t)return[{kind:"build-error",code:"not-built",subject:t}];let n=Ry.exec(e)?.[0];return n?[{kind:"unexplained-exit",code:"coverage-threshold",quote:n}]:[]}import{mkdir as Ly,writeFile as Sr}from"node:fs/promises";import{join as On}from"node:path";var Wc=`"""Flakegate's pytest plug-in. It selects tests exactly, and writes the events of src/results/events.ts.

It runs in the user's Python, which may be as old as 3.6. plugin.ts describes plan.json.
"""

import hashlib
import inspect
import json
import os
import pprint
import sys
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
        self.announced = 0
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
        self.write("began", key=self.keys[nodeid, worker], at=round((self.clock() - seconds_ago) * 1000))

    def pytest_runtest_logstart(self, nodeid: str) -> None:
        # Under xdist, only a report tells which worker has the test.
        if not self.config.pluginmanager.has_plugin("dsession"):
            self.begin(nodeid, None, 0)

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
`;var Kt="flakegate_pytest";async function Bc(e,t){let n=On(e,`${Kt}-1.dist-info`);await Ly(n,{recursive:!0}),await Sr(On(n,"METADATA"),`Metadata-Version: 2.1
Name: flakegate
Version: 1
`),await Sr(On(n,"entry_points.txt"),`[pytest11]
${Kt} = ${Kt}
`),await Sr(On(e,`${Kt}.py`),Wc),await Sr(On(e,"plan.json"),JSON.stringify(t))}function qt({classname:e,name:t}){return[e,t]}async function Jc(e,t,n){let{tests:s,groups:r}=e.kind==="select"?e:{tests:[],groups:"all"},o=n&&e.known.length>0&&e.known.every(Uo),i=new Set(e.except),a=e.known.filter(({group:S=""})=>r==="all"?o:r.includes(S)),l=E([...s,...a]).filter(S=>!i.has(S)),c={only:l.map(qt),except:e.except.map(qt),values:s.flatMap(S=>S.selector?.values?[[...qt(S),S.selector.values]]:[]),listed:o,nodes:[]},p=r==="all"?void 0:await jy(E([...l,...a]),t);if(!p)return[{...c,rest:r===
"all"?"all":[]}];let d=S=>p.get(S),f=S=>E(S.map(h=>Ht(d(h)))),u={...c,rest:f(a),files:f([...p.keys()])};if(!s.every(j)||n&&l.every(Uo))return[u];let[y,g]=[new Set(l),new Set(u.rest)],m=S=>{let h=Ht(d(S));return hr(g.has(h)?{id:h}:d(S),(S.selector?.cwd??t)===t?t:void 0)};return J([...T(p.keys(),m)],([S])=>S).map(S=>{let h=S.flatMap(([,k])=>k);return{...u,only:h.filter(k=>y.has(k)).map(qt),rest:f(h).filter(k=>g.has(k)),nodes:S.map(([k])=>k),root:[...p.values()][0]?.root}})}function Uo(e){return e.
selector?.node!==void 0}async function jy(e,t){let n=e.every(Uo)?[]:await Fe(t,["**/*.py"]),s=new Map;for(let r of e){let{node:o,root:i}=r.selector??{},a=o?{id:o,root:i}:Dc(r,n,t);if(!a)return;s.set(r,a)}return s}var Dy=/^(-h|-VV?|--(help|version|co|collect-?only|fixtures(-per-test)?|funcargs|markers|setup-?(only|plan)|cache-show(=.*)?))$/,zc=["lf","last-failed","sw","stepwise","sw-skip","stepwise-skip"],My="k m deselect ignore lfnf last-failed-no-failures maxfail r tb color durations junitxml junit-xml html cov-report".split(" "),Yc=[..."vqxl",...zc,"verbose","quiet","exitfirst","ff","cache-clear","no-header","cov-append"],Uy=[...Yc,"s","strict-markers","cov-branch"],Hc=["*-m pytest *"],Kc=["*run *pytes\
t *"],Xc={name:"pytest",oldest:"6.2.5",dialects:[Lc],catching:{programs:{pytest:["*"],python:Hc,python3:Hc,uv:Kc,poetry:Kc}},bareCommand:()=>["pytest"],async parse({argv:e,env:t},n){let s=te(e,/^(pytest(-3)?|py\.test)$/);if(!(!s||s.args.some(r=>Dy.test(r))))return new Bo(s,{...n.env,...t},n)}},Bo=class{constructor(t,n,s){this.command=t;this.env=n;this.context=s;this.flags=A(t.args,{takesValue:i=>!Uy.includes(i)}),this.isDirect=s.scriptLines===void 0;let r=N(this.withoutPaths(),...My,...Yc);this.
conditions=[...t.head,...$(r)];let o=` ${s.scriptLines??t.args.join(" ")} ${n.PYTEST_ADDOPTS??""}`;this.order={seed:/--randomly-seed[= ]['"]?(\d+)/.exec(o)?.[1],seedFlag:"--randomly-seed=N",parallel:/\s(-n ?|--numprocesses[= ])(?!0)\w/.test(o)}}command;env;context;finishesWhileRetrying=!0;order;conditions;flags;isDirect;async plan(t,n){if(t.kind==="first"||t.kind==="list"){let r=t.kind==="list"?["--collect-only"]:[];return[await this.launch(t,n,X(this.command.args,r))]}let s=await Jc(t,this.context.
cwd,this.isDirect);return Promise.all(s.map((r,o)=>this.rerun(t,Wo(n,`${o}`),r)))}read(t){let n=/--data-file[=\0]([^\0]+)/.exec(this.command.head.join("\0"))?.[1];return Mc(t,this.context,Vc(this.context.cwd,n??this.env.COVERAGE_FILE??".coverage"))}reproduce(t,{seed:n,serial:s}){let{node:r,xdist:o,hashSeed:i}=t.selector??{};return[...i?["env",`PYTHONHASHSEED=${i}`]:[],...this.command.head,...qc(n),...r?[hr({id:r},this.context.cwd)]:["-k",t.name.split("[")[0]??""],...s&&(o||this.order.parallel)?[
"-n0"]:[]]}withoutPaths(){let t=(n="")=>Gy(Vc(this.context.cwd,n.split("::")[0]??""));return{...this.flags,items:this.flags.items.filter(n=>n.name||!t(n.values[0]))}}rerun(t,n,s){let{known:r,except:o}=t,i=t.kind==="whole",a=_(this.flags,"cov")||r.some(u=>u.selector?.cov),l=N(s.nodes.length>0?this.withoutPaths():this.flags,...zc),c=X($(l),["--maxfail=0",...a&&!i?["--no-cov"]:[],...a&&i&&o.length>0?["--cov-fail-under=0"]:[],...s.root&&(s.root!==this.context.cwd||this.isDirect)?[`--rootdir=${s.root}`]:
[],...s.nodes]),d=(!i||o.length>0)&&!this.isDirect?r.find(u=>u.selector?.coverage):void 0,f=i?r.map(qt):[];return this.launch(t,n,c,{...s,whole:i,order:f,coverage:d?.selector?.coverage})}async launch(t,n,s,r){let{head:o}=this.command,i=Wo(n,"junit.xml"),a=`--junitxml=${i}`,l=Wo(n,"plugin");await Bc(l,{flag:a,serial:t.serial,rerun:r});let c=this.env.PYTEST_DISABLE_PLUGIN_AUTOLOAD||_(this.flags,"disable-plugin-autoload"),p=!this.isDirect||o.some(h=>/^(-[a-zA-Z]*[IEi]$|PYTHONPATH=)/.test(h)),d=[...qc(
t.seed),...t.serial&&this.order.parallel?["-n0"]:[],...c&&!p?["-p",Kt]:[]],u=t.kind==="first"||t.kind==="whole"?B(this.flags,"junitxml","junit-xml").at(-1):void 0,y=u?[a,...X(s,d)]:X(s,[...d,a]),g=/^\d+$/.test(this.env.PYTHONHASHSEED??"")?void 0:Gc(t),S={PYTHONPATH:[this.env.PYTHONPATH,l].filter(Boolean).join(Iy),...g&&{PYTHONHASHSEED:g}};return{args:[...o,...y],env:S,follow:{path:n},describe:Mo,report:i,usersReport:u,hashSeed:g}}};function qc(e){return e===void 0?[]:[`--randomly-seed=${e}`]}var Qc={runners:["rspec"],wrote:e=>/^rspec\d*$/.test(e.name),read:(e,t)=>e.cases.map(n=>{let s=t.draft(n,e),{file:r}=n.attributes,o=V(s);if(se(s),!r)return s;s.group=r;let i=Jo(r,o);return i===void 0||(t.locate(s,r,i),s.cause=`${r}
${o}`),s})};function Jo(e,t){let n=t.indexOf(`${e}:`);return n<0?void 0:Number.parseInt(t.slice(n+e.length+1),10)||void 0}import{writeFile as ep}from"node:fs/promises";import{join as Vo}from"node:path";var Zc=`# Flakegate's RSpec plug-in. It selects examples exactly, and writes the events of src/results/events.ts.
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
`;async function tp(e,t){return await ep(Vo(e,"flakegate.rb"),Zc),await ep(Vo(e,"plan.rb"),`module Flakegate
RERUN = ${Ho(t)}
end
`),["--require",Vo(e,"flakegate.rb")]}function Ho(e){return typeof e=="string"?`'${e.replace(/['\\]/g,"\\$&").replaceAll("\r",`' "\\r" '`)}'`:Array.isArray(e)?`[${e.map(Ho).join(`,
`)}]`:e===!0?"true":e?`{${Object.entries(e).map(([t,n])=>`'${t}' => ${Ho(n)}`).join(", ")}}`:"nil"}var By=/^(-[hv]|--(help|version|init|bisect(=.*)?))$/,np="before(:suite) hook",rp=["only-failures","next-failure","n"],op="e example E example-matches t tag P pattern exclude-pattern f format o out".split(" "),Jy=[...rp,..."fail-fast color no-color force-color tty b backtrace p profile".split(" ")],Vy=[...op,"r","require","I","O","options","order","seed","default-path"],Hy=/^\w+ coverage .{0,80}(is below the expected minimum coverage|since the last time).*/m,ip={name:"rspec",oldest:"3.12",dialects:[
Qc],catching:{programs:{rspec:["*"],bundle:["exec *rspec *"]}},bareCommand:()=>["rspec"],async parse({argv:e},t){let n=te(e,/^rspec$/),s=n?.args.some(r=>By.test(r)||t.caught&&r==="--dry-run");return n&&!s?Ky(n,t):void 0}};function Ky({head:e,args:t},n){let s=A(t,{takesValue:o=>Vy.includes(o)}),r=N(nt(s),...op,...Jy);return{finishesWhileRetrying:!0,conditions:[...e,...$(r)],async plan(o,i){if(o.kind==="list")return[];let a=o.kind==="first"?void 0:qy(o,_(s,...rp));return[{args:[...e,...X(t,await tp(
i,a))],follow:{path:i},describe:lp}]},read:o=>zy(o,n),reproduce(o,{seed:i}){let a=/^.*?\[[\d:]{1,100}\]/s.exec(o.selector?.example?.place??"")?.[0],l=[...[Ko(o)??[]].flat(),...o.hook?[]:["--example",o.name]];return[...e,...a?[a]:l,...i?["--seed",i]:[]]}}}function qy(e,t){let{tests:n,groups:s}=e.kind==="select"?e:{tests:[],groups:"all"},r=new Set(e.except),o=e.known.filter(({hook:i,group:a=""})=>!i&&(s==="all"||s.includes(a)));return{only:[...n,...t?o:[]].filter(i=>!r.has(i)).map(sp),rest:n.every(
Ko)?s:"all",except:e.except.map(sp),seed:e.seed,whole:e.kind==="whole"}}async function zy(e,t){let n=await St(e,t,{runner:"rspec",describe:lp});if(!n)return Qy(e);let s=_e([{...n,cases:n.cases.filter(l=>!l.attempts[0]?.due)}],e),r=yr(s.cases,e.request,l=>l.selector?.pending===!0),o=r.filter(l=>l.hook&&l.name===np),i=o.length>0?{code:"set-up",cause:`a ${np} failed`,waitsFor:o}:{code:n.gaps[0]?.code??"stopped",cause:"RSpec stopped early"},a=[...s.problems,...ap(e.console)];return{...n,own:s.own,cases:r,
gaps:n.gaps.length>0?[i]:[],problems:a}}function ap(e){let t=Hy.exec(e)?.[0];return t?[{kind:"unexplained-exit",code:"coverage-threshold",quote:t}]:[]}function lp(e,t){let{name:n,file:s,place:r,hook:o,pending:i,containers:a,cause:l}=e,c=t.findLast(({status:p})=>p==="failed")?.detail??"";return{suite:"rspec",classname:s?Yy(s):"rspec",name:n.replace(/(?![\t\n\r\x7f-\x9f])[\p{Cc}\ufffe\uffff]/gu,Xy),file:s,line:s?Jo(s,c):void 0,group:s,containers:a,cause:l,hook:o?!0:void 0,selector:{example:{file:s,
name:n,place:r},pending:i}}}function Yy(e){return e.replace(/\.[^/.]*$/,"").replaceAll("/",".").replace(/^\.+/,"")}function Xy(e){return`\\x${e.charCodeAt(0).toString(16).padStart(2,"0")}`}function Qy(e){let{cases:t,problems:n}=_e([],e),s=e.console,r=/\b\d{1,9} errors? occurred outside of examples/.exec(s)?.[0],o=r?[{kind:"unexplained-exit",code:"outside-tests",subject:"RSpec",quote:r}]:[];return{cases:t,gaps:t.some(b)?[{code:"fail-fast",cause:"RSpec may have stopped early (--fail-fast)",suspected:!0}]:
[],problems:[...n,...o,...ap(s)],seed:/^Randomized with seed (\d+)/m.exec(s)?.[1]}}function Ko({file:e,group:t}){return e===void 0?void 0:t}function sp(e){return e.selector?.example??{file:Ko(e),name:e.name}}var i0=[Ea,Rs,nl,yn,ki,Xc,Tc,Nc,ip,Li,Ml,Rl,Hl,Ol,jl,oc];export{ne as a,J as b,RS as c,$e as d,lx as e,cx as f,mx as g,kt as h,Pi as i,rd as j,Or as k,Ni as l,Ax as m,H as n,V as o,ie as p,nn as q,je as r,Rd as s,Wr as t,Br as u,Ft as v,Zs as w,i0 as x};
