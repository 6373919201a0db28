import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{a as ie,b as ae,c as ce,d as I}from"./chunk-7VI5Q63S.js";import{a as de}from"./chunk-DNVZ6IIK.js";import{d as Q,o as ne,p as oe}from"./chunk-B3GNCIRO.js";import{a as re,b as se}from"./chunk-JAYBKB7S.js";import{c as X}from"./chunk-2MC57CGN.js";import{a as Z,b as ee,u as L}from"./chunk-F52FPVIQ.js";import{g as J,h as q,i as V}from"./chunk-AZBPA3MY.js";import"./chunk-LMYZDQVP.js";
import{a as le,b as C,c as ue}from"./chunk-H4PNEJZP.js";import{c as te}from"./chunk-2L6ZW7S3.js";import{a as E,b as z,e as A,h as Y}from"./chunk-V6O5LI3B.js";import{b as O,d as B,h as b}from"./chunk-QBZQCLGD.js";import{b as H,d as P}from"./chunk-U343JHOA.js";import{c as U}from"./chunk-TBERESSL.js";import{b as N,d as W}from"./chunk-YRK5N4S2.js";import{open as _t}from"node:fs/promises";import{relative as $t}from"node:path";var Fe="No test runner was caught and there is no `reports`, so the step's exit code is the verdict. Put `$FLAKEGATE_EXEC` before the runner, or name its JUnit files in `reports`.",fe=e=>e.kind==="no-tests";function v({verdict:e,problems:t,tests:n}){let o=t.length>0&&t.every(fe)&&!n.some(r=>r.blocks);return e==="fail"&&!o}function F({parts:e,exit:t,allowEmpty:n,run:o,...r}){let s=e.map(u=>u.result),i=[...e.flatMap(De),...r.problems],a=i.length>0||s.some(v),d=t&&je(t,s,a);d&&i.push(d);let c=e.some(
({ledger:u})=>u.some(l=>q(l)&&!l.hook));e.length>0&&!c&&!n&&!a&&!d&&i.push({kind:"no-tests",message:"No test ran. Check the runner's filters and any `reports`, or set allow-empty if this is expected."});let p=H([...e.length===0?[Fe]:[],...r.assumptions,...s.flatMap(u=>u.assumptions)]),f=se(s);return{version:re,verdict:a||i.length>0?"fail":"pass",completeness:p.length>0?"assumed":"verified",assumptions:p,counts:f,problems:pe(i,u=>u.message),tests:Ge(e),advice:pe(P(s.map(u=>u.advice)),u=>u.text),artifacts:[],
run:o}}function De({result:e,name:t}){return e.problems.filter(o=>!fe(o)).map(({kind:o,message:r})=>({kind:o,message:t&&o!=="cancelled"?`${t}: ${r}`:r}))}function je(e,t,n){if(e.kind==="cancelled")return ae;if(E(e)||n&&e.kind==="exited")return;let r=t.some(({counts:s})=>s.flaky+s.quarantined>0)?", though every failed test was excused. Either a later command in it failed, or it reads the runner's output or report, which still show the first failure. In that case go by the exit code instead, or se\
t `reports`, so that Flakegate can run all of the script again.":t.length>0?", but no caught test failed. See its output for the command that did.":". Flakegate caught no test runner in it, so see its output for the cause.";return{kind:"unexplained-exit",message:`The script ${z(e)}${r}`}}function Ge(e){let t=e.flatMap(({result:o,ledger:r})=>{let s=new Set(o.tests.length>0?r.map(i=>i.id):[]);return o.tests.map(i=>s.has(i.id)?i:{...i,id:i.id.replace(/ \(\d+\)$/,"")})}),n=Q(t.map(o=>o.id));return t.
map((o,r)=>({...o,id:n[r]??o.id}))}function pe(e,t){return[...new Map(e.map(n=>[t(n),n])).values()]}var Me={kind:"incomplete-run",code:ie,message:"A caught invocation blocks."},Ke=["build-error","no-report","unreadable-report","unexplained-exit","incomplete-run"];function me(e,t,n){let o=l=>l.rounds[0]?.cases??[],r=l=>Z(l,[e])[0]?.cases??[],s=t.filter(l=>r(o(l)).length<e.cases.length),i=({result:l})=>l.problems.some(({kind:g})=>Ke.includes(g)),a=t.filter(l=>s.includes(l)||i(l)||!n&&v(l.result)),d=t.filter(l=>v(l.result)&&!a.includes(l)).map(({name:l})=>`${l} failed, but \`reports\` holds none of\
 its tests, so Flakegate assumed that it does not matter. Add its report, or leave \`reports\` out.`),c=r(P(s.map(o)));if(a.some(l=>v(l.result))){let l={...e,cases:c,gaps:[],problems:[...e.problems,Me]};return{counted:a,left:l,mustSucceed:!1,assumptions:d}}let p=new Set(c.map(l=>l.group)),f=e.gaps.filter(l=>l.group===void 0?c.some(J):p.has(l.group)),u=c.some(V)||f.length>0;return n&&!u&&s.length>0?{counted:a,left:{...e,cases:c,gaps:f},mustSucceed:!0,assumptions:d}:{counted:[],left:e,mustSucceed:!u,
assumptions:d}}import{accessSync as Be,constants as Ue,mkdirSync as Je,mkdtempSync as qe,rmSync as Ve,symlinkSync as ve,writeFileSync as Xe}from"node:fs";import{basename as ze,dirname as we,join as x}from"node:path";import{fileURLToPath as Ye}from"node:url";var j=["1","2","3","4","5","6","7","8"],D=e=>b([e]),We=e=>e.split("*").map(t=>t&&D(t)).join("*"),G=e=>`[ "\${FLAKEGATE_INTERCEPT-}" != off ] && [ -S ${e}/socket ]`;function ge({home:e,shebang:t},n,o){return`${t}
[ $# -gt 0 ] || exit 0
${G(e)} || exec "$@"
# Node cannot tell the files that it inherits from its own.
_fg_open=
for _fg_file in /dev/fd/*; do
  case \${_fg_file##*/} in 0 | 1 | 2) continue ;; esac
  if [ -e "$_fg_file" ] && ! [ "$_fg_file" -ef "$0" ]; then _fg_open="$_fg_open \${_fg_file##*/}"; fi
done
if [ -n "\${NODE_OPTIONS+set}" ]; then export FLAKEGATE_NODE_OPTIONS="$NODE_OPTIONS"; unset NODE_OPTIONS; fi
exec ${b(o)} ${e}/socket ${n} "$_fg_open" "$@"
`}function he({home:e,shebang:t},{name:n,patterns:o,found:r="",nodeOption:s}){let i=s&&D(s),a=`case "\${1-} \${NODE_OPTIONS-}" in '-e '* | '-p '* | *${i}*) ;; *) export NODE_OPTIONS=${i}"\${NODE_OPTIONS:+ $NODE_OPTIONS}" ;; esac`;return`${t}
# The real program is the next on PATH. One that stands before this folder may be a wrapper that has called us.
_fg_real= _fg_rest=:$PATH:
case $_fg_rest in *":\${0%/*}:"*) _fg_rest=\${_fg_rest#*":\${0%/*}:"} ;; *) _fg_rest=${r?"":"$PATH:"} ;; esac
while [ -n "$_fg_rest" ]; do
  _fg_dir=\${_fg_rest%%:*} _fg_rest=\${_fg_rest#*:}
  case $_fg_dir in ${e}/*) continue ;; esac
  if [ -x "\${_fg_dir:-.}/${n}" ] && [ -f "\${_fg_dir:-.}/${n}" ] && ! [ "\${_fg_dir:-.}/${n}" -ef "$0" ]; then _fg_real=\${_fg_dir:-.}/${n}; break; fi
done
[ -n "$_fg_real" ] || _fg_real=${D(r)}
[ -n "$_fg_real" ] || { echo "${n}: command not found" >&2; exit 127; }
# Such a wrapper may drop the first folder of PATH, and must find its own there.
case $PATH in ${e}/[1-9]:*) PATH=\${PATH#*:}; export FLAKEGATE_PATH="$PATH" ;; esac
if ${G(e)}; then
  case "$* " in ${o.map(We).join(" | ")}) exec ${e}/shim "$_fg_real" "$@" ;; esac
  ${i?a:""}
fi
exec "$_fg_real" "$@"
`}function ye(e,t){return`_fg_front() {
  ${G(e)} || return 0
  _fg_rest=\${PATH-}: _fg_ahead=yes _fg_needed=
  while [ -n "$_fg_rest" ]; do
    _fg_dir=\${_fg_rest%%:*} _fg_rest=\${_fg_rest#*:}
    case $_fg_dir in ${e}/*) _fg_ahead=; continue ;; esac
    [ -z "$_fg_ahead" ] || _fg_needed=$_fg_needed\${1-}
    for _fg_name in ${t.join(" ")}; do
      [ -x "$_fg_dir/$_fg_name" ] && [ -f "$_fg_dir/$_fg_name" ] || continue
      _fg_needed=$_fg_needed$_fg_ahead
      # A program gets its shim only once it is there, or \`command -v NAME || install it\` would be misled.
      [ -e "${e}/bin/$_fg_name" ] || { command -p ln -s "../shims/$_fg_name" ${e}/bin/ 2>/dev/null; hash -r; } || :
    done
  done
  [ -n "$_fg_needed" ] || return 0
  for _fg_name in ${j.join(" ")}; do
    case :\${PATH-}: in *":${e}/$_fg_name:"*) ;; *) PATH=${e}/$_fg_name:\${PATH-}; return 0 ;; esac
  done
}`}function _e({home:e,shebang:t},n){return`${t}
${ye(e,n)}
PATH=$1
_fg_front always
printf '%s' "$PATH"
`}function $e(e){let t=`$$(or $$(shell ${e}/front '$$(subst ','\\'',$$(PATH))' 2>/dev/null),$$(PATH))`;return`$(if $(filter ${e}/%,$(firstword $(subst :, ,$(PATH)))),,$(eval override PATH := ${t})$(eval export PATH))`}function be({home:e},t,n){let o=t.map(s=>`*[\\ /]${s}\\ *`).join(" | "),r=`"${n?.replace(/["\\]/g,"\\$&")}"`;return`${n?`if [ -r ${r} ]; then . ${r}; fi`:""}
{
${ye(e,t)}
_fg_check() {
  if [ -n "$_fg_functions" ]; then eval "unset -f $_fg_functions"; _fg_functions=; fi
  case " $BASH_COMMAND " in
    # With -T, the script's own RETURN trap would fire in every function that it calls.
    ' trap '*RETURN*) set +T ;;
    # In \`PATH=\u2026 go test\`, only a function sees that PATH before the program is looked up.
    *' PATH='*' '?*)
      for _fg_name in ${t.join(" ")}; do
        case "$BASH_COMMAND " in *" $_fg_name "*) ;; *) continue ;; esac
        declare -F "$_fg_name" >/dev/null || { eval "$_fg_name() { command $_fg_name \\"\\$@\\"; }"; _fg_functions="$_fg_functions $_fg_name"; }
      done ;;
    # The program may have been installed since the last look.
    ${o}) [ "\${PATH-}" = "\${FLAKEGATE_PATH-}" ] || _fg_look ;;
  esac
  if [ "\${PATH-}" != "$_fg_seen" ]; then _fg_front; _fg_seen=\${PATH-}; fi
  return 0
}
_fg_look() {
  for _fg_name in ${t.join(" ")}; do
    case " $BASH_COMMAND " in *" $_fg_name "*) ;; *) continue ;; esac
    [[ \${PATH-} == ${e}/* && -e ${e}/bin/$_fg_name ]] || _fg_seen=
  done
}
_fg_functions= _fg_seen=\${FLAKEGATE_PATH-}
case \${PATH-} in ${e}/*) _fg_seen=$PATH ;; esac
} 2>/dev/null
# The argument keeps $_ as it was, and the redirection keeps this out of a \`set -x\` trace.
{ set -T; trap '{ _fg_check "$_"; } 2>/dev/null' DEBUG; } 2>/dev/null
`}var Qe=70;function Ee(e,t,n){let o=e.length<=Qe&&/^[\w/.-]+$/.test(e),r=qe(x(o?e:"/tmp","flakegate-hooks-")),s=`--require ${JSON.stringify(Te("node-hook.cjs"))}`,i=A("bash","/bin:/usr/bin"),a={home:r,shebang:i?`#!${i} -p`:"#!/bin/sh"};Ze(a,t,n,s);let d=[{name:"PATH",value:`${r}/bin`,separator:":"},...n.flatMap(f=>f.install?.(r,t)??[])],c={FLAKEGATE_EXEC:`${r}/word`,BASH_ENV:`${r}/bash-env`,GPATH:t.GPATH??$e(r)},p=d.map(({name:f,value:u,separator:l})=>[f,[u,t[f]].filter(Boolean).join(l)]);return{
home:r,socket:`${r}/socket`,variables:{...c,...Object.fromEntries(p)},without(f){let u={...f,FLAKEGATE_PATH:void 0,FLAKEGATE_INTERCEPT:"off"};for(let[g,$]of Object.entries(c))u[g]===$&&(u[g]=t[g]);for(let{name:g,value:$,separator:w}of d){let y=$.split(w),_=u[g]?.split(w).filter(T=>!y.includes(T)&&!T.startsWith(`${r}/`));u[g]=_?.join(w)||void 0}let l=u.NODE_OPTIONS;return l?.includes(s)&&(u.NODE_OPTIONS=l.replace(s,"").trim()||void 0),u},standIn:f=>`${a.shebang}
exec ${r}/hook ${b(f)} "$@"
`,remove:()=>o||Ve(r,{recursive:!0,force:!0})}}function Ze(e,t,n,o){let{home:r}=e,s=(d,c)=>Xe(x(r,d),c,{mode:493}),i=new Map;for(let[d,c]of n.flatMap(({programs:p={}})=>Object.entries(p)))i.set(d,[...i.get(d)??[],...c]);for(let d of["bin","shims"])Je(x(r,d));for(let d of j)ve("bin",x(r,d));for(let[d,c]of i){let p=A(d,t.PATH),f={name:d,patterns:c,found:p,nodeOption:d==="node"?o:void 0};s(`shims/${d}`,he(e,f)),p&&ve(`../shims/${d}`,x(r,"bin",d))}let a=[process.execPath,Te("catch.js")];for(let d of le)
s(d,ge(e,d,a));s("front",_e(e,[...i.keys()])),s("bash-env",be(e,[...i.keys()],t.BASH_ENV)),s("node-scripts",n.flatMap(({nodeScript:d})=>d?.source??[]).join("|")||"$^"),Be(x(r,"word"),Ue.X_OK)}function Te(e){let t=we(Ye(import.meta.url));return x(ze(t)==="chunks"?we(t):t,e)}import{once as et}from"node:events";import{createServer as tt}from"node:net";var nt=1e4;async function Pe(e,t){let n=new Map,o=tt(r=>{let s=new AbortController,i=ot(r,s,t).finally(()=>n.delete(r));n.set(r,{stop:s,answered:i})});return await et(o.listen(e),"listening"),{async close(r){o.close();let s=()=>{for(let[i,{stop:a}]of n)a.abort("SIGTERM"),C(i,{type:"stop"}),setTimeout(()=>i.destroy(),nt).unref()};r.aborted&&s(),r.addEventListener("abort",s),await Promise.all([...n.values()].map(({answered:i})=>i))}}}async function ot(e,t,n){e.on("error",()=>{});let o=ue(e),{value:r}=await o.
next();if(r?.type!=="wanted")return void e.destroy();let s;async function i(){for await(let a of o)a.type==="started"&&s&&(s.pid=a.pid),a.type==="output"&&await s?.onOutput(a.text,a.stream),a.type==="ended"&&s?.end(a.exit),a.type==="signalled"&&t.abort(a.signal);t.abort("SIGKILL"),s?.pid!==void 0&&r.pidSpace===te()&&Y(s.pid,"SIGKILL"),s?.end({kind:"killed",signal:"SIGKILL"})}i();try{await n({...r,stopped:t.signal,run:(a,d)=>new Promise(c=>{if(t.signal.aborted)return c({kind:"cancelled"});s={onOutput:d,
end:f=>{s=void 0,c(f)}},C(e,{type:"run",...a})}),print:a=>C(e,{type:"print",text:a}),pass:a=>{C(e,{type:"pass",env:a})},exit:a=>{C(e,{type:"exit",exit:a})}})}finally{e.end().unref()}}import{basename as Se,isAbsolute as dt,relative as Ae,sep as R}from"node:path";import{copyFile as rt,mkdtemp as st}from"node:fs/promises";import{basename as it,join as xe,sep as at}from"node:path";async function Ce(e,t){let n=new Map;for(let s of H(e.rounds.flatMap(i=>i.reports)))if(!s.startsWith(t+at))try{let i=xe(await st(xe(t,"report-")),it(s));await rt(s,i),n.set(s,i)}catch{}if(n.size===0)return e;let o=s=>n.get(s)??s,r=s=>({...s,attempts:s.attempts.map(i=>i.output?{...i,output:i.output.map(a=>({...a,path:o(a.path)}))}:i)});return{...e,ledger:e.ledger.map(r),rounds:e.rounds.map(s=>({...s,reports:s.reports.map(o),cases:s.cases.map(r)}))}}var ct={show:()=>{},mask(){},end(){}};async function ke(e,t,n){let o=n.without(t.env),r={...e.settings,cwd:t.cwd,run:void 0,reports:[],runner:t.way==="word"?e.settings.runner:void 0,allowEmpty:!0},s={...e.host,testEnv:o},i={...oe(r,s),caught:!0},a=await ne({argv:gt(t,o),env:{}},i);return a&&{call:t,step:{...e,settings:r,host:s},commands:{context:i,direct:a},hasStarted:!1}}async function Oe(e,t,n){let{call:o,step:r,commands:s}=e,{host:i,settings:a}=r,{runner:d,argv:c}=s.direct;i.secrets.learnCommand(
{argv:c,env:i.testEnv});let p=ht(o.cwd,a.root),f=`Invocation ${t} (${d.name}${p==="."?"":` in ${p}`})`,u,l={async run(m){e.hasStarted=!0;let k=await(m.attempt===1?ut:pt)(e,m);return m.attempt===1&&(!u||E(u))&&(u=k.exit),k}},g=await I({...r,host:{...i,log:{...i.log,info:m=>i.log.info(`${f}. ${m}`)}},console:{run:m=>r.console.run({...m,env:{...i.testEnv,PWD:void 0,...m.env}})}},s,l),$=await Ce(g,i.work),y=o.stopped.aborted&&!i.signal.aborted?mt($.result,ft(String(o.stopped.reason))):$.result,_=u&&
!E(u)?u:{kind:"exited",code:1};o.exit(lt(y,_,u));let T=m=>{let k=`${b(c.slice(0,1))} `;return n?m.replace(k,()=>`${b(n.program)} `):m},h=m=>`${p==="."?"":`cd ${b([p])} && `}${X(T(m))}`,S=y.tests.map(m=>({...m,invocation:t,reproduce:m.reproduce&&h(m.reproduce)})),Ne=n?.command.map(m=>m.replace(`${a.root}${R}`,""))??c,Le=O(i.secrets.redact(b(Ne)),1e3);return{name:f,result:{...y,tests:S},ledger:$.ledger,rounds:$.rounds.map(m=>({...m,invocation:t})),listed:{runner:d.name,command:Le,folder:p,verdict:v(
y)?"fail":"pass",counts:y.counts}}}function lt(e,t,n){if(v(e))return t;let{total:o,skipped:r}=e.counts;return o===r&&n?n:{kind:"exited",code:0}}function ut({call:e,step:t},n){let o="",r=()=>{let a=o===""?void 0:e.print(o);return o="",a},s=a=>{let d=n.translate?.(a);return d!==void 0&&(o+=d.endsWith(`
`)?d:`${d}
`),d},i=He(e,t,n.translate?["stderr"]:["stdout","stderr"],{...ct,show:r,end:r});return t.console.run({...n,translate:n.translate&&s},i)}function pt({call:e,step:t},n){return t.console.run(n,He(e,t,[],t.host.screen))}function He(e,{host:t},n,o){return{cwd:e.cwd,env:t.testEnv,screen:o,async start(r,s){let i=await e.run({...r,toScript:n},s);return t.signal.aborted?{kind:"cancelled"}:e.stopped.aborted?{kind:"killed",signal:String(e.stopped.reason)}:i}}}function ft(e){return{kind:"incomplete-run",message:`\
It was stopped by ${e} before it had a verdict. If a time limit in the script did that, raise it, since reruns count towards it. If the command is no test run, put FLAKEGATE_INTERCEPT=off before it.`}}function mt(e,t){let n=e.problems.filter(({kind:o})=>o!=="unexplained-exit"&&o!=="no-report");return{...e,verdict:"fail",problems:[t,...n]}}function gt({argv:e,cwd:t,way:n},o){let r=c=>{let p=c.startsWith(t+R)?Ae(t,c):c;return p===c||p.includes(R)?p:`./${p}`},[s="",...i]=e,a=dt(s)&&A(Se(s),o.PATH)===
s,d=n==="hook"?i.findIndex(c=>!c.startsWith("-")):-1;return[a?Se(s):r(s),...i.map((c,p)=>p===d?r(c):c)]}function ht(e,t){let n=Ae(t,e)||".";return n.split(R)[0]===".."?e:n}var Ie={variables:{},end:async()=>({caught:[],problems:[],assumptions:[]})};async function K(e){let{settings:t,host:n}=e;if(!t.intercept||n.testEnv.FLAKEGATE_INTERCEPT==="off"||process.platform==="win32")return Ie;try{let o=Ee(n.work,n.testEnv,L.flatMap(i=>i.catching??[])),r=new M(e,o),s=await Pe(o.socket,i=>r.answer(i));return{variables:o.variables,async end(i){let a=new AbortController,d=()=>a.abort(),c=setTimeout(d,E(i)?Math.min(t.rerunTimeoutMs,2**31-1):0);n.signal.addEventListener("abort",d),
await s.close(a.signal),clearTimeout(c);let p=await r.end();return o.remove(),p}}}catch(o){return n.log.warn(`Test runners inside the script cannot be caught (${N(o)}). Give Flakegate a temporary folder in which it may write and run programs.`),Ie}}var M=class{constructor(t,n){this.step=t;this.hooks=n;let o=(r,s)=>this.#s(r,s);this.#t=L.flatMap(r=>r.catching?.byChildren?.({hooks:n,judge:o})??[])}step;hooks;#o=[];#r=[];#e=new Set;#t;#n=0;async answer(t){try{if(yt(t))return t.pass(this.hooks.without(
t.env));for(let n of this.#t)if(await n.take(t))return;await this.#s(t)}catch(n){this.#r.push({kind:"incomplete-run",message:`${this.#a(t)}: ${W(n)}`}),t.exit({kind:"exited",code:1})}}async end(){let t=await Promise.all(this.#t.map(n=>n.end?.()??[]));return{caught:this.#o.filter(Boolean),problems:[...this.#r,...t.flat()],assumptions:[...this.#e]}}async#s(t,n){let o,r=0;try{if(o=await ke(this.step,t,this.hooks),o){r=++this.#n,this.#o[r-1]=await Oe(o,r,n);return}t.way==="word"&&this.#i(t,"It is no\
 test command of a runner that Flakegate knows.")}catch(s){if(o?.hasStarted)throw s;r>0&&r===this.#n&&this.#n--,this.#i(t,N(s))}t.pass(t.way==="hook"?this.hooks.without(t.env):t.env)}#i(t,n){let o=`${this.#a(t)} was not caught, so only the script saw how it ended. ${n}`;this.#e.has(o)||this.step.host.log.warn(o),this.#e.add(o)}#a(t){let{secrets:n}=this.step.host;return n.learnCommand(t),`"${O(n.redact(b(t.argv)),200)}"`}};function yt({ancestors:e}){let t=e.findIndex(({pid:n})=>n===process.pid);return e.
slice(0,t<0?void 0:t).some(({program:n})=>n.endsWith(".test"))}function In(e,t,n){let o=1,r={...e,numberRound:()=>++o};return r.settings.reports.length>0?vt(r,t):bt(r,n)}async function bt(e,t){let{settings:n,host:o,evidence:r}=e,s=await K(e),[i,a]=[Date.now(),ee()],{exit:d}=await e.console.run({argv:await t.argv([]),attempt:1,env:s.variables}),{caught:c,problems:p,assumptions:f}=await s.end(d),{allowEmpty:u}=n,l=F({parts:c,exit:d,problems:p,assumptions:f,allowEmpty:u,run:o.run}),g=l.verdict==="fail"&&!c.some(_=>v(_.result)),$=[t.describe([])],w=Date.now(),y={
number:1,purpose:"first",startedAt:i,endedAt:w,commands:$,reports:[],cases:[],failed:g};return g&&!o.signal.aborted&&await de(y,{settings:n,host:o,evidence:r,script:(_,T)=>ce(e,_,{...T,attempt:1})}),o.signal.aborted||await r.afterInvocation(w),c.length===0&&!o.signal.aborted&&o.log.warn(await wt(e,a)),{result:{...l,invocations:c.map(_=>_.listed)},ledger:P(c.map(_=>_.ledger)),rounds:Re([y],c)}}async function vt(e,t){let{settings:n,host:o}=e,r=await K(e),s=[],i,a,d={async run(h){let S=await e.console.
run(i?h:{...h,env:{...h.env,...r.variables}});return i??=await r.end(S.exit),s.push(S.exit),S}},c=h=>(a=me(h,i?.caught??[],s.every(E)),a.left),f=await I({...e,numberRound:h=>h===1?1:e.numberRound(h)},{...t,review:c},d),{caught:u=[],problems:l=[]}=i??{};if(u.length+l.length===0||!a)return f;let{counted:g,mustSucceed:$,assumptions:w}=a,y=[...g,f],_=$&&!v(f.result)?s.at(-1):void 0;return{result:{...F({parts:y,exit:_,problems:l,assumptions:w,allowEmpty:n.allowEmpty,run:o.run}),invocations:u.map(h=>({
...h.listed,counted:g.includes(h)?void 0:!1}))},ledger:P(y.map(h=>h.ledger)),rounds:Re(f.rounds,u)}}function Re(e,t){return[...e,...t.flatMap(n=>n.rounds)].sort((n,o)=>n.number-o.number)}async function wt({settings:e,host:t},n){let o=await Et(e.root,n).catch(()=>[]),r=B(o.map(i=>$t(e.cwd,i))),s=e.intercept?"put `$FLAKEGATE_EXEC` before the runner in the script":"turn `intercept` on";return t.secrets.redact(`Flakegate caught no test runner, so it reran nothing, and the step's exit code is the ver\
dict. If the script got as far as its tests, ${s}, or name their JUnit files in \`reports\`, to have flaky ones rerun.`+(o.length>0?` This step wrote JUnit to ${r}.`:""))}async function Et(e,t){let n=[];for(let o of(await U(e,["**/*.xml"])).filter(t)){let r=await _t(o),{buffer:s}=await r.read({buffer:Buffer.alloc(4096)}).finally(()=>r.close());s.includes("<testsuite")&&n.push(o)}return n}export{In as runScript};
