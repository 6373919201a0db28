import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{a as A,b as N,c as ft,d as pt,e as vt,f as I}from"./chunk-WVQ4IZMS.js";import{a as gt}from"./chunk-MOJYNMMP.js";import{G as ut,H as ht,I as yt,J as _t}from"./chunk-F5OPWJNJ.js";import{a as mt}from"./chunk-EJXTDCBT.js";import"./chunk-F3UKQLVC.js";import"./chunk-CI7WO2ZX.js";import"./chunk-AO43K67N.js";import{a as G,d as K}from"./chunk-CC4LV3IQ.js";import"./chunk-ZE5ZYOKF.js";import"./chunk-NTKZ3KB6.js";import"./chunk-ND3IH5GE.js";
import"./chunk-SBJYIKQR.js";import{a as tt,d as ot,q as st,r as it,s as at,t as ct,u as dt,x as lt}from"./chunk-XIC6TX3Z.js";import{b as et,d as j}from"./chunk-AXLQ5A4I.js";import"./chunk-EFO34DHD.js";import"./chunk-B6UCSF3K.js";import{c as rt}from"./chunk-EVDVZZ4Y.js";import{f as nt,g as W}from"./chunk-L4ERNK7P.js";import{b as F,c as wt,d as $t,e as P,f as St}from"./chunk-5AW4Q3ZC.js";import"./chunk-EEE7WOPW.js";import"./chunk-DIFUXI4U.js";
import"./chunk-3QEEQB3P.js";import{a as E,e as k,h as X}from"./chunk-NOUTKF2B.js";import"./chunk-RJYNGDMJ.js";import"./chunk-BXL6O3U2.js";import"./chunk-OYYNUFGG.js";import{b as H,d as Q,h as T}from"./chunk-LZTLZHPY.js";import"./chunk-LMYZDQVP.js";import"./chunk-PVKPOFII.js";import{b as D,d as J,f as C}from"./chunk-ZOG7E7NJ.js";import{c as Z}from"./chunk-2MC57CGN.js";import"./chunk-GUMEAWMT.js";import"./chunk-YZWGCH6E.js";import"./chunk-55CDFFVJ.js";import{open as ln}from"node:fs/promises";import{relative as fn}from"node:path";var ae=["build-error","no-report","unreadable-report","unexplained-exit","incomplete-run"];function bt(n,t,e,r){let o=p=>p.rounds[0]?.cases??[],s=p=>ot(p,[n])[0]?.cases??[],a=new Set(t.map(({writer:p})=>p)),i=ft(e).map(({joined:p,tries:y})=>{let{blocks:$,problems:b}=A(p),w=y.some(S=>a.has(S)||s(o(S)).length<n.cases.length),f=w||b.some(({kind:S})=>ae.includes(S))||!r&&$;return{tries:y,blocks:$,isHeld:w,counts:f,name:p.caught?N(p.caught):""}}),c=i.filter(({blocks:p,counts:y})=>p&&!y).map(({name:p})=>({
code:"not-in-reports",invocation:p})),d=i.flatMap(({counts:p,tries:y})=>p?[]:y),u=i.flatMap(({isHeld:p,tries:y})=>p?y:[]),l=s(u.flatMap(o)),h={uncounted:d,isDecided:!0,mustSucceed:!0,assumed:c};if(i.some(({blocks:p,counts:y})=>p&&y))return{...h,left:{...n,cases:l,gaps:[],harmlessExit:!0}};let g=new Set(l.map(p=>p.group)),_=n.gaps.filter(p=>p.group===void 0?l.some(et):g.has(p.group)),m=l.some(j)||_.length>0,v=t.some(({cases:p,writer:y})=>!y&&p.some(j));return!m&&u.length>0&&(r||!v)?{...h,left:{...n,
cases:l,gaps:_,harmlessExit:!0}}:{uncounted:e,left:n,isDecided:!1,mustSucceed:!m,assumed:c}}import{copyFile as ce,link as de,mkdtemp as le,rename as fe,rm as xt,stat as Et,writeFile as pe}from"node:fs/promises";import{basename as me,dirname as U,join as Tt,resolve as ue}from"node:path";var he=/github\.com\/onsi\/ginkgo\/v2\/ginkgo\/run\.|path\tgithub\.com\/onsi\/ginkgo\/ginkgo\n/,ge=/^(build|watch|--?(until-it-fails|untilItFails)(=true)?)$/,ye=/^--ginkgo\.parallel\./,At="--ginkgo.timeout=",_e=6e4,Pt=64*1024,R=class{constructor(t){this.tools=t}tools;#t=new Map;#e=new Map;#n=[];async take(t){let e=this.#e.get(t.argv[0]??""),r=e?void 0:await this.#s(t);return e&&await this.#a(e,t),r&&await this.#o(r,t),!!(e??r)}async end(){let t=[...this.#e.values()];await Promise.all(t.map(o=>this.#i(
o).catch(()=>{})));let e=t.filter(({hasRun:o,cli:s})=>!o&&!s.hasFailed),r=({path:o})=>({kind:"incomplete-run",code:"cut-short",subject:`The suite in ${U(o)}`});return[...this.#n,...e.map(r)]}async#s({argv:t,ancestors:[e]}){if(!e||tt(t[0])!=="go"||t[1]!=="test"||!t.includes("-c"))return;let r=async()=>{let o=F(e.pid);if(!(o.length===0||o.slice(1).some(s=>ge.test(s))))return await at(e.program,he)?{...e,heldMs:0,hasFailed:!1}:void 0};return this.#t.has(e.pid)||this.#t.set(e.pid,r()),this.#t.get(e.
pid)}async#o(t,e){let{argv:r,cwd:o}=e,s=this.tools.hooks.without(e.env),a=await le(Tt(this.tools.hooks.home,"suite-")),i=async v=>{let p={stdout:"",stderr:""};return{exit:await e.run({...v,env:s,toScript:[]},($,b)=>p[b]+=$),...p}},c={argv:r,env:s},d={head:r.slice(0,2),...st(r.slice(2))},u=await it(d,c,{probe:i,root:o})??[],l=await ct(u,[await dt(c,{probe:i}),...r],a),h=await e.run({argv:r.toSpliced(2,0,...l),env:s,toScript:["stdout","stderr"]},()=>{}),g=r.findIndex(v=>/^--?o(=|$)/.test(v)),_=r[g]?.
includes("="),m=ue(o,(_?r[g]?.replace(/^--?o=/,""):r[g+1])??"");if(!E(h))t.hasFailed=!0,this.#n.push({kind:"build-error",code:"not-built",subject:`The suite in ${o}`});else if(g>0&&(await Et(m).catch(()=>{}))?.isFile()){let p=["go","test",...r.toSpliced(g,_?1:2).slice(2).filter(b=>!/^(-c|-i|\.\/?|--?ldflags=.*)$/.test(b)),"."],y=Tt(a,"suite.test"),$={cli:t,path:m,kept:y,goTest:p,hasRun:!1};try{await B(m,y),await this.#r($),this.#e.set(y,$)}catch{}}e.exit(h)}async#r({path:t,kept:e}){await pe(`${t}\
.new`,this.tools.hooks.standIn([e]),{mode:493}),await fe(`${t}.new`,t)}async#i({path:t,kept:e}){(await Et(t).catch(()=>{}))?.size===Buffer.byteLength(this.tools.hooks.standIn([e]))&&await B(e,t),await xt(e,{force:!0})}#a(t,e){if(!t.waiting){let a=[],i=()=>{},c=new Promise(d=>{i=d,setTimeout(d,_e).unref()});t.waiting={calls:a,start:i,answered:c.then(()=>this.#c(t,a))}}let{calls:r,start:o,answered:s}=t.waiting;return r.push(e)>=Ot(e)&&o(),e.stopped.addEventListener("abort",o),s}async#c(t,e){let{cli:r,
path:o,kept:s}=t;t.waiting=void 0,t.hasRun=!0;let a=()=>{for(let m of e)m.pass(this.tools.hooks.without(m.env))},i=e.find(m=>Ct(m,"parallel.process")==="1")??e[0],c=e.filter(m=>m!==i),d=c.length===0||U(o)===i?.cwd;if(!i||e.length<Ot(i)||!d)return a();await B(s,o);let u=m=>m.argv.slice(1).map(v=>$e(v,r.heldMs)),l=[o,...u(i).filter(m=>!ye.test(m))],h,g,_=async(m,v)=>{let p=m.argv.slice(1),y=[r.program,`--procs=${e.length}`,...we(o,p)];if(h)return i.run({...m,argv:c.length>0?y:m.argv},v);let $=p.filter(
f=>!l.includes(f)),b=f=>({...m,argv:[o,...$,...u(f)]}),w=await(c.length===0?i.run(m,v):ve(i,c,b,v));return h=Date.now(),w};if(await this.tools.judge({...i,argv:l,run:_,pass:()=>{},exit:m=>g=m},{program:t.goTest,command:F(r.pid)}),r.heldMs+=Date.now()-(h??Date.now()),F(r.pid).some(m=>/^--?repeat\b/.test(m))&&await this.#r(t),!g)return a();r.hasFailed||=!E(g),i.exit(g)}};async function ve(n,t,e,r){let o=[],s={first:"",others:[]},a=t.map(async l=>{let h="";o.push(await l.run(e(l),g=>h=(h+g).slice(-Pt))),
s.others.push(h),l.exit({kind:"exited",code:0})}),i=await n.run(e(n),(l,h)=>(s.first=(s.first+l).slice(-Pt),r(l,h)));E(i)&&await Promise.all(a);let c=l=>l.match(/^--- FAIL: \S+/gm)??[],d=c(s.first);for(let l of new Set(s.others.flatMap(c)))d.includes(l)||await r(`${l} (0.00s)
`,"stdout");let u=[i,...o].filter(l=>!E(l));return u.find(l=>l.kind!=="exited")??u[0]??i}function we(n,t){let e=t.findLast(o=>o.startsWith("--test.coverprofile="))?.replace(/^[^=]*=/,"");return[...e?[`--output-dir=${U(e)}`,`--coverprofile=${me(e)}`]:[],n,"--",...t.filter(o=>!/^--test\.\w+profile=/.test(o))]}function Ct({argv:n},t){return n.find(e=>e.startsWith(`--ginkgo.${t}=`))?.split("=")[1]}function Ot(n){return Number(Ct(n,"parallel.total"))||1}function $e(n,t){return t>=1e3&&n.startsWith(At)&&
n!==`${At}0s`?`${n}${Math.round(t)}ms`:n}async function B(n,t){await xt(t,{force:!0}),await de(n,t).catch(()=>ce(n,t))}import{accessSync as He,constants as Ne,mkdirSync as Ie,mkdtempSync as Fe,rmSync as Re,symlinkSync as qt,writeFileSync as Me}from"node:fs";import{join as x}from"node:path";import{mkdirSync as be,writeFileSync as Ee}from"node:fs";import{join as Ht}from"node:path";var kt=`"""Python imports this as it starts. If it was started to run pytest, Flakegate's client takes its place."""

import os
import sys

FOLDER = os.path.dirname(os.path.abspath(__file__))
HOOKS = os.path.dirname(FOLDER)


def arguments():  # type: () -> list[str]
    """The interpreter's own. Any Python may load this file, so it uses no newer syntax."""
    words = getattr(sys, "orig_argv", None)  # type: list[str] | None
    if words is None:
        with open("/proc/self/cmdline", "rb") as file:
            words = [os.fsdecode(word) for word in file.read().split(b"\\0")[:-1]]
    return words[1:]


def hand_over():  # type: () -> None
    words = arguments()
    is_script = os.path.basename(sys.argv[0]) in ("pytest", "py.test")
    is_module = any(words[at : at + 2] == ["-m", "pytest"] for at in range(len(words)))
    if (is_script or is_module) and os.path.exists(os.path.join(HOOKS, "socket")):
        client = os.path.join(HOOKS, "hook")
        os.execv(client, [client, sys.executable] + words)


def import_hidden():  # type: () -> None
    """Loads the sitecustomize that this one stands before, and leaves sys.path as it would have been."""
    sys.path[:] = [path for path in sys.path if path != FOLDER]
    ours = sys.modules.pop("sitecustomize")
    try:
        import sitecustomize  # noqa: F401
    except ImportError:
        sys.modules["sitecustomize"] = ours


if os.environ.get("FLAKEGATE_INTERCEPT") != "off":
    try:  # noqa: SIM105 (importing contextlib would slow every start of Python)
        hand_over()
    except (OSError, AttributeError, IndexError):
        pass
import_hidden()
`;var Te=["testenv","env_run_base","tool.tox.env_run_base"];function Nt(n,t){let e=Ht(n,"python");be(e),Ee(Ht(e,"sitecustomize.py"),kt);let r={name:"PYTHONPATH",value:e,separator:":"},s={name:"TOX_OVERRIDE",value:Te.map(a=>`${a}.pass_env+=PYTHONPATH,FLAKEGATE_INTERCEPT`).join(";"),separator:";"};return t.PYTHONPATH?[r]:[r,s]}var It=`# shellcheck disable=SC2195
# For BASH_ENV: looks at PATH before each command of a bash script.
@USERS_BASH_ENV@
{
@FRONT@
_fg_check() {
  if [ -n "$_fg_functions" ]; then eval "unset -f $_fg_functions"; _fg_functions=; fi
  case " $BASH_COMMAND " in
    # With -T, the script's own RETURN trap would fire in every function that it calls.
    ' trap '*RETURN*) set +T ;;
    # In \`PATH=\u2026 go test\`, only a function sees that PATH before the program is looked up.
    *' PATH='*' '?*)
      for _fg_name in @NAMES@; do
        case "$BASH_COMMAND " in *" $_fg_name "*) ;; *) continue ;; esac
        declare -F "$_fg_name" >/dev/null || { eval "$_fg_name() { command $_fg_name \\"\\$@\\"; }"; _fg_functions="$_fg_functions $_fg_name"; }
      done ;;
    # The program may have been installed since the last look.
    @PATTERNS@) [ "\${PATH-}" = "\${FLAKEGATE_PATH-}" ] || _fg_look ;;
  esac
  if [ "\${PATH-}" != "$_fg_seen" ]; then _fg_front; _fg_seen=\${PATH-}; fi
  return 0
}
_fg_look() {
  for _fg_name in @NAMES@; do
    case " $BASH_COMMAND " in *" $_fg_name "*) ;; *) continue ;; esac
    [[ \${PATH-} == @HOME@/* && -e @HOME@/bin/$_fg_name ]] || _fg_seen=
  done
}
_fg_functions='' _fg_seen=\${FLAKEGATE_PATH-}
case \${PATH-} in @HOME@/*) _fg_seen=$PATH ;; esac
} 2>/dev/null
# The argument keeps $_ as it was, and the redirection keeps this out of a \`set -x\` trace.
{ set -T; trap '{ _fg_check "$_"; } 2>/dev/null' DEBUG; } 2>/dev/null
`;var Ft=`# shellcheck shell=dash
# Hands its arguments to the client.
[ $# -gt 0 ] || exit 0
@IS_ON@ || exec "$@"
# Node cannot tell the files that it inherits from its own.
_fg_open=
for _fg_file in /dev/fd/*; do
  case \${_fg_file##*/} in 0 | 1 | 2) continue ;; esac
  if [ -e "$_fg_file" ] && ! [ "$_fg_file" -ef "$0" ]; then _fg_open="$_fg_open \${_fg_file##*/}"; fi
done
if [ -n "\${NODE_OPTIONS+set}" ]; then export FLAKEGATE_NODE_OPTIONS="$NODE_OPTIONS"; unset NODE_OPTIONS; fi
exec @CLIENT@ @HOME@/socket @WAY@ "$_fg_open" "$@"
`;var Rt=`# shellcheck shell=dash
# Puts the shims first on PATH again if a runner stands before them, or with an argument, if any folder does.
_fg_front() {
  @IS_ON@ || return 0
  _fg_rest=\${PATH-}: _fg_ahead=yes _fg_needed=
  while [ -n "$_fg_rest" ]; do
    _fg_dir=\${_fg_rest%%:*} _fg_rest=\${_fg_rest#*:}
    case $_fg_dir in @HOME@/*) _fg_ahead=; continue ;; esac
    [ -z "$_fg_ahead" ] || _fg_needed=$_fg_needed\${1-}
    for _fg_name in @NAMES@; do
      [ -x "$_fg_dir/$_fg_name" ] && [ -f "$_fg_dir/$_fg_name" ] || continue
      _fg_needed=$_fg_needed$_fg_ahead
      # A program gets its shim only once it is there, or \`command -v NAME || install it\` would be misled.
      [ -e "@HOME@/bin/$_fg_name" ] || { command -p ln -s "../shims/$_fg_name" @HOME@/bin/ 2>/dev/null; hash -r; } || :
    done
  done
  [ -n "$_fg_needed" ] || return 0
  for _fg_name in @ALIASES@; do
    case :\${PATH-}: in *":@HOME@/$_fg_name:"*) ;; *) PATH=@HOME@/$_fg_name:\${PATH-}; return 0 ;; esac
  done
}
`;var Mt=`# For GPATH, which make expands once it has read the makefiles, and so after they have changed PATH. Its value is empty.
$(if $(filter @HOME@/%,$(firstword $(subst :, ,$(PATH)))),,$(eval override PATH := $$(or $$(shell @HOME@/front '$$(subst ','\\'',$$(PATH))' 2>/dev/null),$$(PATH)))$(eval export PATH))
`;var Lt=`# shellcheck shell=dash
# Prints the PATH that it is given, with the shims first.
@FRONT@
PATH=$1
_fg_front always
printf '%s' "$PATH"
`;var Dt=`# shellcheck shell=dash disable=SC2195
# Stands on PATH for one program. A build may start it thousands of times, so passing a call on starts no other process.
_fg_real='' _fg_rest=:$PATH: _fg_found=@FOUND@ _fg_option=@NODE_OPTION@
# The real program is the next on PATH. One that stands before this folder may be a wrapper that has called us.
case $_fg_rest in
  *":\${0%/*}:"*) _fg_rest=\${_fg_rest#*":\${0%/*}:"} ;;
  *) if [ -n "$_fg_found" ]; then _fg_rest=; else _fg_rest=$PATH:; fi ;;
esac
while [ -n "$_fg_rest" ]; do
  _fg_dir=\${_fg_rest%%:*} _fg_rest=\${_fg_rest#*:}
  case $_fg_dir in @HOME@/*) continue ;; esac
  _fg_file=\${_fg_dir:-.}/@NAME@
  if [ -x "$_fg_file" ] && [ -f "$_fg_file" ] && ! [ "$_fg_file" -ef "$0" ]; then _fg_real=$_fg_file; break; fi
done
[ -n "$_fg_real" ] || _fg_real=$_fg_found
[ -n "$_fg_real" ] || { echo "@NAME@: command not found" >&2; exit 127; }
# Such a wrapper may drop the first folder of PATH, and must find its own there.
case $PATH in @HOME@/[1-9]:*) PATH=\${PATH#*:}; export FLAKEGATE_PATH="$PATH" ;; esac
if @IS_ON@; then
  case "$* " in @PATTERNS@) exec @HOME@/shim "$_fg_real" "$@" ;; esac
  # With no script, Node is no runner.
  [ -z "$_fg_option" ] || case "\${1-} \${NODE_OPTIONS-}" in
    '-e '* | '-p '* | *"$_fg_option"*) ;;
    *) export NODE_OPTIONS="$_fg_option\${NODE_OPTIONS:+ $NODE_OPTIONS}" ;;
  esac
fi
exec "$_fg_real" "$@"
`;var z=["1","2","3","4","5","6","7","8"],q=n=>T([n]);function O(n,t,e={}){let r=`[ "\${FLAKEGATE_INTERCEPT-}" != off ] && [ -S ${t}/socket ]`,o={HOME:t,IS_ON:r,...e};return n.replace(/@([A-Z_]+)@/g,(s,a)=>o[a]??s)}function jt(n,t){return O(Rt,n,{NAMES:t.join(" "),ALIASES:z.join(" ")})}function Wt({home:n,shebang:t},e,r){return`${t}
${O(Ft,n,{CLIENT:T(r),WAY:e})}`}function Gt({home:n,shebang:t},{name:e,patterns:r,found:o="",nodeOption:s=""}){let a=r.map(i=>i.replace(/[^*]+/g,q)).join(" | ");return`${t}
${O(Dt,n,{NAME:e,FOUND:q(o),NODE_OPTION:q(s),PATTERNS:a})}`}function Kt({home:n,shebang:t},e){return`${t}
${O(Lt,n,{FRONT:jt(n,e)})}`}function Bt(n){return O(Mt.replace(/^#.*/,""),n).trim()}function Ut({home:n},t,e){let r=`"${e?.replace(/["\\]/g,"\\$&")}"`;return O(It,n,{USERS_BASH_ENV:e?`if [ -r ${r} ]; then . ${r}; fi`:"",FRONT:jt(n,t),NAMES:t.join(" "),PATTERNS:t.map(o=>`*[\\ /]${o}\\ *`).join(" | ")})}var Le=70;function zt(n,t,e){let r=n.length<=Le&&/^[\w/.-]+$/.test(n),o=Fe(x(r?n:"/tmp","flakegate-hooks-")),s=`--require ${JSON.stringify(W("node-hook.cjs"))}`,a=k("bash","/bin:/usr/bin"),i={home:o,shebang:a?`#!${a} -p`:"#!/bin/sh"};De(i,t,e,s);let c=[{name:"PATH",value:`${o}/bin`,separator:":"},...Nt(o,t)],d={FLAKEGATE_EXEC:`${o}/word`,BASH_ENV:`${o}/bash-env`,GPATH:t.GPATH??Bt(o)},u=c.map(({name:l,value:h,separator:g})=>[l,[h,t[l]].filter(Boolean).join(g)]);return{home:o,socket:`${o}/socket`,
variables:{...d,...Object.fromEntries(u)},without(l){let h={...l,FLAKEGATE_PATH:void 0,FLAKEGATE_INTERCEPT:"off"};for(let[_,m]of Object.entries(d))h[_]===m&&(h[_]=t[_]);for(let{name:_,value:m,separator:v}of c){let p=m.split(v),y=h[_]?.split(v).filter($=>!p.includes($)&&!$.startsWith(`${o}/`));h[_]=y?.join(v)||void 0}let g=h.NODE_OPTIONS;return g?.includes(s)&&(h.NODE_OPTIONS=g.replace(s,"").trim()||void 0),h},standIn:l=>`${i.shebang}
exec ${o}/hook ${T(l)} "$@"
`,remove:()=>r||Re(o,{recursive:!0,force:!0})}}function De(n,t,e,r){let{home:o}=n,s=(c,d)=>Me(x(o,c),d,{mode:493}),a=new Map;for(let[c,d]of e.flatMap(({programs:u={}})=>Object.entries(u)))a.set(c,[...a.get(c)??[],...d]);for(let c of["bin","shims"])Ie(x(o,c));for(let c of z)qt("bin",x(o,c));for(let[c,d]of a){let u=k(c,t.PATH),l={name:c,patterns:d,found:u,nodeOption:c==="node"?r:void 0};s(`shims/${c}`,Gt(n,l)),u&&qt(`../shims/${c}`,x(o,"bin",c))}let i=[process.execPath,W("catch.js")];for(let c of $t)
s(c,Wt(n,c,i));s("front",Kt(n,[...a.keys()])),s("bash-env",Ut(n,[...a.keys()],t.BASH_ENV)),s("node-scripts",e.flatMap(({nodeScript:c})=>c?.source??[]).join("|")||"$^"),He(x(o,"word"),Ne.X_OK)}import{once as je}from"node:events";import{createServer as We}from"node:net";var Ge=1e4;async function Vt(n,t){let e=new Map,r=We(o=>{let s=new AbortController,a=Ke(o,s,t).finally(()=>e.delete(o));e.set(o,{stop:s,answered:a})});return await je(r.listen(n),"listening"),{async close(o){r.close();let s=()=>{for(let[a,{stop:i}]of e)i.abort("SIGTERM"),P(a,{type:"stop"}),setTimeout(()=>a.destroy(),Ge).unref()};o.aborted&&s(),o.addEventListener("abort",s),await Promise.all([...e.values()].map(({answered:a})=>a))}}}async function Ke(n,t,e){n.on("error",()=>{});let r=St(n),{value:o}=await r.
next();if(o?.type!=="wanted")return void n.destroy();let s;async function a(){for await(let i of r)i.type==="started"&&s&&(s.pid=i.pid),i.type==="output"&&await s?.onOutput(i.text,i.stream),i.type==="ended"&&s?.end(i.exit),i.type==="signalled"&&t.abort(i.signal);t.abort("SIGKILL"),s?.pid!==void 0&&o.pidSpace===wt()&&X(s.pid,"SIGKILL"),s?.end({kind:"killed",signal:"SIGKILL"})}a();try{await e({...o,stopped:t.signal,run:(i,c)=>new Promise(d=>{if(t.signal.aborted)return d({kind:"cancelled"});s={onOutput:c,
end:l=>{s=void 0,d(l)}},P(n,{type:"run",...i})}),print:i=>P(n,{type:"print",text:i}),pass:i=>{P(n,{type:"pass",env:i})},exit:i=>{P(n,{type:"exit",exit:i})}})}finally{n.end().unref()}}import{basename as Zt,isAbsolute as Ze,relative as Qt,sep as L}from"node:path";import{randomUUID as Be}from"node:crypto";import{existsSync as Ue,lstatSync as qe,readdirSync as ze,renameSync as Yt,rmSync as Ve,symlinkSync as Jt}from"node:fs";import{tmpdir as Ye}from"node:os";import{join as M}from"node:path";var Je=/^turbo-.*\.log$|\/[\da-f]{64}\.log$/;function Xt({cwd:n,env:t}){if(!t.TURBO_HASH)return;let e=[n,t.INIT_CWD??n].map(r=>nt(r).find(o=>Ue(M(o,".turbo"))));for(let r of new Set(e.flatMap(o=>o?M(o,".turbo"):[]))){let o=C(()=>ze(r,{recursive:!0,encoding:"utf8"}))??[];for(let s of o.filter(a=>Je.test(a)))C(()=>Xe(M(r,s)))}}function Xe(n){if(!qe(n).isFile())return;let t=`${n}.flakegate`,e=Buffer.concat([Buffer.from(M(Ye(),`flakegate-${Be()}`)),Buffer.of(255)]);Yt(n,t),process.once("exit",()=>{C(
()=>Yt(t,n)),C(()=>Ve(e))}),Jt(e,n),Jt(t,e)}var Qe=["_","SHLVL","OLDPWD","PWD"],tn=/^(-v+|-q+|--verbose|--quiet|-count=1)$/,en={show:()=>{},mask(){},end(){}};async function te(n,t,e,r){let o=e.without(t.env),s={...n.settings,cwd:t.cwd,run:void 0,reports:[],runner:t.way==="word"?n.settings.runner:void 0},a={...n.host,testEnv:o},i={...ht(s,a),caught:!0},c=await ut({argv:an(t,o),env:{}},i),d=()=>r()||_t(t)||t.stopped.aborted&&!a.signal.aborted;return c&&{call:t,step:{...n,settings:s,host:a},commands:{context:i,direct:c,hasCompany:d},hasStarted:!1}}
async function ee(n,t,e){let{call:r,step:o,commands:s}=n,{host:a,settings:i}=o,{runner:c,argv:d,driver:u}=s.direct;a.secrets.learnCommand({argv:d,env:a.testEnv});let l=cn(r.cwd,i.root),h=N({number:t,runner:c.name,folder:l}),g,_={async run(f){n.hasStarted=!0;let S=await(f.attempt===1||f.publishes?on:rn)(n,f);return f.attempt===1&&(!g||E(g))&&(g=S.exit),S}},m=await I({...o,numberRound:f=>o.evidence.numberRound({attempt:f,invocation:t}),host:{...a,log:{...a.log,info:f=>a.log.info(`${h}. ${f}`)}},console:{
run:f=>o.console.run({...f,env:{...a.testEnv,PWD:void 0,...f.env}})}},s,_),v=f=>e?f.replace(`${T(d.slice(0,1))} `,()=>`${T(e.program)} `):f,p=f=>f&&`${l==="."?"":`cd ${T([l])} && `}${Z(v(f))}`,y=e?.command.map(f=>f.replace(`${i.root}${L}`,""))??d,$=Object.entries(a.testEnv).filter(([f])=>!Qe.includes(f)),b=f=>JSON.stringify([c.name,l,$.sort(),f]),w={...m,state:r.stopped.aborted&&!a.signal.aborted?sn(String(r.stopped.reason),m):m.state,rounds:m.rounds.map(f=>({...f,invocation:t})),byHand:{reproduce:(f,S)=>p(
m.byHand.reproduce?.(f,S)),bisect:(f,S)=>p(m.byHand.bisect?.(f,S))},caught:{number:t,runner:c.name,folder:l,command:H(a.secrets.redact(T(y)),1e3),conditions:b(e?.command??u.conditions??d),words:b(y.filter(f=>!tn.test(f)))}};return A(w).counts.quarantined>0&&Xt(r),{invocation:w,exit:nn(w,g)}}function nn(n,t){let{blocks:e,counts:r}=A(n);return e?t&&!E(t)?t:{kind:"exited",code:1}:r.total===r.skipped&&t?t:{kind:"exited",code:0}}function on({call:n,step:t},e){let r="",o=()=>{let i=r===""?void 0:n.print(
r);return r="",i},s=i=>{let c=e.translate?.(i);return c!==void 0&&(r+=c.endsWith(`
`)?c:`${c}
`),c},a=ne(n,t,e.translate?["stderr"]:["stdout","stderr"],{...en,show:o,end:o});return t.console.run({...e,translate:e.translate&&s},a)}function rn({call:n,step:t},e){return t.console.run(e,ne(n,t,[],t.host.screen))}function ne(n,{host:t},e,r){return{cwd:n.cwd,env:t.testEnv,screen:r,async start(o,s){let a=await n.run({...o,toScript:e},s);return t.signal.aborted?{kind:"cancelled"}:n.stopped.aborted?{kind:"killed",signal:String(n.stopped.reason)}:a}}}function sn(n,{state:t}){let e=t.problems.filter(
({kind:r})=>r!=="unexplained-exit"&&r!=="no-report");return{...t,problems:[{kind:"incomplete-run",code:"stopped-by-script",signal:n},...e]}}function an({argv:n,cwd:t,way:e},r){let o=d=>{let u=d.startsWith(t+L)?Qt(t,d):d;return u===d||u.includes(L)?u:`./${u}`},[s="",...a]=n,i=Ze(s)&&k(Zt(s),r.PATH)===s,c=e==="hook"?a.findIndex(d=>!d.startsWith("-")):-1;return[i?Zt(s):o(s),...a.map((d,u)=>u===c?o(d):d)]}function cn(n,t){let e=Qt(t,n)||".";return e.split(L)[0]===".."?n:e}var oe={variables:{},end:async()=>({caught:[],problems:[],assumed:[]})};async function Y(n,t){let{settings:e,host:r}=n;if(!e.intercept||r.testEnv.FLAKEGATE_INTERCEPT==="off"||process.platform==="win32")return oe;try{let o=zt(r.work,r.testEnv,lt.flatMap(i=>i.catching??[])),s=new V(n,o,t),a=await Vt(o.socket,i=>s.answer(i));return{variables:o.variables,async end(i){let c=new AbortController,d=()=>c.abort(),u=setTimeout(d,E(i)?Math.min(e.rerunTimeoutMs,2**31-1):0);r.signal.addEventListener("abort",
d),await a.close(c.signal),clearTimeout(u);let l=await s.end();return o.remove(),l}}}catch(o){return r.log.warn(`Test runners inside the script cannot be caught (${D(o)}). Give Flakegate a temporary folder in which it may write and run programs.`),oe}}var V=class{constructor(t,e,r){this.step=t;this.hooks=e;this.onCaught=r;let o=(s,a)=>this.#i(s,a);this.#s=[new R({hooks:e,judge:o})]}step;hooks;onCaught;#t=[];#e=[];#n=new Map;#s;#o=0;#r=0;async answer(t){try{if(dn(t))return t.pass(this.hooks.without(
t.env));for(let e of this.#s)if(await e.take(t))return;await this.#i(t)}catch(e){this.#e.push({kind:"incomplete-run",code:"own-error",command:this.#c(t),error:J(e)}),t.exit({kind:"exited",code:1})}}async end(){let t=await Promise.all(this.#s.map(e=>e.end?.()??[]));return{caught:this.#t.filter(Boolean),problems:[...this.#e,...t.flat()],assumed:[...this.#n.values()]}}async#i(t,e){let r,o=0,s=()=>this.#r>1||this.#o>o;try{if(r=await te(this.step,t,this.hooks,s),r){o=++this.#o;let a=this.onCaught?.();
this.#r++;let{invocation:i,exit:c}=await ee(r,o,e).finally(()=>this.#r--);return this.#t[o-1]=i,await a?.(i),t.exit(c)}t.way==="word"&&this.#a(t)}catch(a){if(r?.hasStarted)throw a;o>0&&o===this.#o&&this.#o--,this.#a(t,D(a))}t.pass(t.way==="hook"?this.hooks.without(t.env):t.env)}#a(t,e){let r={code:"not-caught",command:this.#c(t),error:e},o=mt(r);this.#n.has(o)||this.step.host.log.warn(o),this.#n.set(o,r)}#c(t){let{secrets:e}=this.step.host;return e.learnCommand(t),H(e.redact(T(t.argv)),200)}};function dn({
ancestors:n}){let t=n.findIndex(({pid:e})=>e===process.pid);return n.slice(0,t<0?void 0:t).some(({program:e})=>e.endsWith(".test"))}function Zo(n,t,e){return n.settings.reports.length>0?mn(n,t):pn(n,e)}async function pn(n,t){let{settings:e,host:r,evidence:o}=n,s=await Y(n),[a,i]=[Date.now(),G()],{exit:c}=await n.console.run({argv:await t.argv([]),attempt:1,env:s.variables}),{caught:d,...u}=await s.end(c),l={invocations:d,script:{...u,exit:c}},{blocks:h,invocations:g=[]}=pt({...l,allowEmpty:e.allowEmpty}),_=h&&g.every(({verdict:y})=>y==="pass"),m=[t.describe([])],v=Date.now(),p={number:1,purpose:"first",startedAt:a,endedAt:v,
commands:m,reports:[],cases:[],failed:_};return _&&!r.signal.aborted&&await gt(p,{settings:e,host:r,evidence:o,script:(y,$)=>vt(n,y,{...$,attempt:1})}),r.signal.aborted||await o.afterInvocation(v),d.length===0&&!r.signal.aborted&&r.log.warn(await un(n,i)),{...l,rounds:re([p],d)}}async function mn(n,t){let{reports:e,cwd:r}=n.settings,o=new Map,s=w=>`${K(w)?.mtimeNs} ${K(w)?.size} ${w}`,a=await Y(n,()=>{let w=G();return async f=>{for(let S of(await yt(e,r)).paths.filter(w))o.set(s(S),f)}}),i=[],c,
d,u={async run(w){let f=await n.console.run(c?w:{...w,env:{...w.env,...a.variables}});return c??=await a.end(f.exit),i.push(f.exit),f}},g=await I(n,{...t,review:(w,f)=>{if(!c?.caught.length)return w;let S=f.map(({cases:se,origin:ie})=>({cases:se,writer:o.get(s(ie))}));return d=bt(w,S,c.caught,i.every(E)),d.left},isDecided:()=>d?.isDecided??!1},u),{caught:_=[],problems:m=[]}=c??{},{uncounted:v,mustSucceed:p,assumed:y=[]}=d??{},$=p&&!A(g).blocks?i.at(-1):void 0,b=_.length+m.length>0?{exit:$,uncounted:v,
problems:m,assumed:y}:void 0;return{invocations:[..._,g],script:b,rounds:re(g.rounds,_)}}function re(n,t){return[...n,...t.flatMap(e=>e.rounds)].sort((e,r)=>e.number-r.number)}async function un({settings:n},t){let e=await hn(n.root,t).catch(()=>[]),r=Q(e.map(s=>fn(n.cwd,s)));return`Flakegate caught no test runner, so it reran nothing, and the step's exit code is the verdict. If the script got as far as its tests, ${n.intercept?"put `$FLAKEGATE_EXEC` before the runner in the script":"turn `interc\
ept` on"}, or name their JUnit files in \`reports\`, to have flaky ones rerun.`+(e.length>0?` This step wrote JUnit to ${r}.`:"")}async function hn(n,t){let e=[];for(let r of(await rt(n,["**/*.xml"])).filter(t)){let o=await ln(r),{buffer:s}=await o.read({buffer:Buffer.alloc(4096)}).finally(()=>o.close());s.includes("<testsuite")&&e.push(r)}return e}export{Zo as runScript};
