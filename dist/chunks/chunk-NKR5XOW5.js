import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{g as T,h as A}from"./chunk-FDRWQLHU.js";import{a as S}from"./chunk-6DUYZMWE.js";import{g as m}from"./chunk-QKL3UWST.js";import{i as g}from"./chunk-U3FJI5XN.js";import{f}from"./chunk-ZOG7E7NJ.js";import{accessSync as se,constants as oe,mkdirSync as C,mkdtempSync as ne,rmSync as M,symlinkSync as re,watch as ie,writeFileSync as ae}from"node:fs";import{dirname as fe,join as _}from"node:path";import{randomUUID as D}from"node:crypto";import{existsSync as K,lstatSync as G,readdirSync as X,renameSync as H,rmSync as W,symlinkSync as y,writeFileSync as Y}from"node:fs";import{tmpdir as q}from"node:os";import{basename as U,join as u}from"node:path";var z=/(^|\/)turbo-[^/]*\.log$|\/[\da-f]{64}\.log$/,O=`process.execArgv.splice(0, 2)
const [fs, path, {prototype}] = [require('node:fs'), require('node:path'), require('node:module')]
const uncached = __dirname + '/uncached/'
const shims = process.env.PATH.split(':').find(folder => folder.includes('/flakegate-hooks-'))

function skipMarkedTasks(orchestrator) {
  const shouldCache = orchestrator?.shouldCacheTaskResult
  if (!shouldCache) return
  fs.mkdirSync(uncached, {recursive: true})
  orchestrator.shouldCacheTaskResult = function (task, code) {
    if (!task.hash || !fs.existsSync(uncached + task.hash)) return shouldCache.call(this, task, code)
    if (process.env.NX_TASK_HASH) fs.writeFileSync(uncached + process.env.NX_TASK_HASH, '')
    return false
  }
}

function withShims(env) {
  return {...env, PATH: env.PATH?.replace(':' + path.dirname(process.execPath) + ':', found => ':' + shims + found)}
}

const {load} = prototype
prototype.load = function (file) {
  load.call(this, file)
  if (file.endsWith('/task-orchestrator.js')) skipMarkedTasks(this.exports.TaskOrchestrator?.prototype)
  const envFor = shims && file.endsWith('/npm-run-path/index.js') && this.exports.env
  if (envFor) this.exports.env = options => withShims(envFor(options))
}
`;function Ee(e,s){let{TURBO_HASH:r,NX_TASK_HASH:i,NX_SKIP_NX_CACHE:o}=e.env;if(r&&B(e),!i||i===process.env.NX_TASK_HASH||o==="true")return!0;let a=u(s,"node_modules","uncached",U(i));return f(()=>Y(a,"")),K(a)}function B({cwd:e,env:s}){let r=[e,s.INIT_CWD??e].flatMap(T).map(i=>u(i,".turbo"));for(let i of new Set(r)){let o=f(()=>X(i,{recursive:!0,encoding:"utf8"}))??[];for(let a of o.filter(n=>z.test(n)))f(()=>Z(u(i,a)))}}function Z(e){if(!G(e).isFile())return;let s=`${e}.flakegate`,r=Buffer.concat(
[Buffer.from(u(q(),`flakegate-${D()}`)),Buffer.of(255)]);H(e,s),process.once("exit",()=>{f(()=>H(s,e)),f(()=>W(r))}),y(r,e),y(s,r)}var P=`# shellcheck shell=dash disable=SC2016,SC2195
# Hands its arguments to the client.
[ $# -gt 0 ] || exit 0
@IS_ON@ || exec "$@"
# These are no runners, but start one.
case "@WAY@ \${1##*/} \${2-} \${3-} " in word' '[tn]'ox '* | word*' -m '[tn]'ox ') exec @HOME@/front "$@" ;; esac
if [ -n "\${NODE_OPTIONS+set}" ]; then export FLAKEGATE_NODE_OPTIONS="$NODE_OPTIONS"; unset NODE_OPTIONS; fi
# Node cannot tell the files that it inherits from its own, so a shell lists them. Not this one, which has its script open.
exec @SHELL@ -c '
_fg_open=
for _fg_file in /dev/fd/*; do
  case \${_fg_file##*/} in 0 | 1 | 2) continue ;; esac
  if [ -e "$_fg_file" ]; then _fg_open="$_fg_open \${_fg_file##*/}"; fi
done
_fg_node=$1 _fg_client=$2
shift 2
exec "$_fg_node" "$_fg_client" @HOME@/socket @WAY@ "$_fg_open" "$@"' sh @CLIENT@ "$@"
`;var x=`# shellcheck shell=dash disable=SC1091,SC2086
# Starts a command that the shims would miss: one given by its path, just installed, or behind another folder on PATH.
@IS_ON@ || exec "$@"
# The shims get a folder for this command alone, since only a program that is on its PATH may have one.
_fg_rest=$PATH: _fg_shims=
while [ -n "$_fg_rest" ]; do
  _fg_dir=\${_fg_rest%%:*} _fg_rest=\${_fg_rest#*:}
  case $_fg_dir in @HOME@/*) continue ;; esac
  for _fg_name in @NAMES@; do
    case "$_fg_shims " in *"/$_fg_name "*) continue ;; esac
    if [ -x "$_fg_dir/$_fg_name" ] && [ -f "$_fg_dir/$_fg_name" ]; then _fg_shims="$_fg_shims @HOME@/shims/$_fg_name"; fi
  done
done
if [ -n "$_fg_shims" ] && { command -p mkdir @HOME@/$$ && command -p ln -s $_fg_shims @HOME@/$$; } 2>/dev/null; then
  PATH=@HOME@/$$:$PATH
fi
case $1 in @HOME@/*) ;; */*) . @HOME@/route ;; esac
exec "$@"
`;var v=`# shellcheck shell=dash disable=SC2195
# Sourced with a program's path and its arguments. Starts it: through the client, if it may run tests.
_fg_start_without_shims() {
  _fg_rest=$PATH: _fg_kept=
  while [ -n "$_fg_rest" ]; do
    _fg_dir=\${_fg_rest%%:*} _fg_rest=\${_fg_rest#*:}
    case $_fg_dir in @HOME@/*) ;; *) _fg_kept=$_fg_kept:$_fg_dir ;; esac
  done
  PATH=\${_fg_kept#:} exec "$@"
}
@IS_ON@ || _fg_start_without_shims "$@"
case \${1##*/} in @INSPECTORS@) _fg_start_without_shims "$@" ;; esac

# A version manager may take a shim for the system's program, and the two would start each other for ever.
_fg_passed=\${FLAKEGATE_PASSED-}
case $_fg_passed in *":$$=$1") _fg_start_without_shims "$@" ;; esac
[ \${#_fg_passed} -lt 1000 ] || _fg_start_without_shims "$@"
export FLAKEGATE_PASSED="$_fg_passed:$$=$1"

_fg_real=$1
shift
case "\${_fg_real##*/} $* " in
  @PATTERNS@)
    # The client has let this very call pass, and it has come back.
    case $_fg_passed in *":$PPID=$_fg_real") _fg_start_without_shims "$_fg_real" "$@" ;; esac
    exec @HOME@/shim "$_fg_real" "$@" ;;
  # The rest put a folder of their own first on PATH for what they start. Go can start that through us, unless the user
  # has an -exec of their own, or one for another system. -C must stay the first flag.
  'go run '*)
    case " $* \${GOFLAGS-}" in
      *' -exec'* | *' --exec'* | ' run -C'*) ;;
      *) command -v "go_\${GOOS-linux}_\${GOARCH-amd64}_exec" >/dev/null || { shift; set -- run -exec @HOME@/front "$@"; } ;;
    esac ;;
  [tn]ox' '* | python*' -m '[tn]'ox '* | uv*' run'*' '[tn]'ox '* | uvx*' '[tn]'ox '*)
    export PYTHONPATH="@HOME@/python\${PYTHONPATH:+:$PYTHONPATH}" ;;
  node' '*/yarn' '?* | node' '*/yarn.js' '?*) set -- --require @HOME@/node_modules/yarn.cjs "$@" ;;
  node' '*/nx' '?* | node' '*/nx.js' '?* | node' '*/nxw.js' '?* | node' '*/lerna' '?* | node' '*/lerna/*)
    set -- --require @HOME@/node_modules/nx.cjs "$@" ;;
esac
exec "$_fg_real" "$@"
`;var k=`# shellcheck shell=dash disable=SC1091
# Stands on PATH for one program. A build may start it thousands of times, so passing a call on starts no other process.
_fg_real='' _fg_rest=:$PATH: _fg_found=@FOUND@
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
# valgrind would lose the program at our exec, and report no error. Unless it follows children, start it anew.
case \${LD_PRELOAD-} in *vgpreload*)
  if ! printenv LD_PRELOAD | grep -q vgpreload; then
    eval "set -- $(sed -z "s/'/'\\\\\\\\''/g; s/.*/'&' /; s|^'\\(@HOME@/.*/\\)\\?@NAME@' |\\"\\$_fg_real\\" |" /proc/$$/cmdline | tr -d '\\0')"
    exec "$@"
  fi ;;
esac
set -- "$_fg_real" "$@"
. @HOME@/route
`;var w=`"""Python imports this as tox or nox starts. They find their commands in environments of their own, past any shim."""

import os
import re
import subprocess
import sys

FOLDER = os.path.dirname(os.path.abspath(__file__))
FRONT = os.path.join(os.path.dirname(FOLDER), "front")
# tox may start itself again, in an environment that has its plug-ins.
MAY_RUN_TESTS = re.compile(r"[ /](py\\.?test|tox|make|(ba)?sh) ")


def start_through_front():  # type: () -> None
    start = subprocess.Popen.__init__

    def routed(self, args, *rest, **named):  # type: ignore[no-untyped-def]
        words = [str(word) for word in args] if isinstance(args, (list, tuple)) else [""]
        if os.path.isabs(words[0]) and os.path.isfile(words[0]) and MAY_RUN_TESTS.search(" ".join(words) + " "):
            args = [FRONT, *args]
        start(self, args, *rest, **named)

    subprocess.Popen.__init__ = routed  # type: ignore[method-assign]


def leave_no_trace():  # type: () -> None
    """Puts PYTHONPATH and sys.path back as they were, and loads the sitecustomize that this one stands before."""
    theirs = [path for path in os.environ.pop("PYTHONPATH").split(":") if path != FOLDER]
    if theirs:
        os.environ["PYTHONPATH"] = ":".join(theirs)
    sys.path[:] = [path for path in sys.path if path != FOLDER]
    ours = sys.modules.pop("sitecustomize")
    try:
        import sitecustomize  # noqa: F401
    except ImportError:
        sys.modules["sitecustomize"] = ours


start_through_front()
leave_no_trace()
`;var ce=70,N=["which","valgrind","gdb","lldb"],b=e=>g([e]);function je(e,s,r){let i=e.length<=ce&&/^[\w/.-]+$/.test(e),o=ne(_(i?e:"/tmp","flakegate-hooks-"));i||process.once("exit",()=>M(o,{recursive:!0,force:!0}));let a=r.flatMap(({programs:t})=>Object.entries(t)),n=a.length>0?[...new Set([...a.map(([t])=>t),...N])]:[],c=a.flatMap(([t,h])=>h.map(E=>`${t} ${E}`)),d=m("bash","/bin:/usr/bin"),$=d?`${d} -p`:"/bin/sh",L={HOME:o,SHELL:d?`${d} --norc -p`:$,IS_ON:`[ "\${FLAKEGATE_INTERCEPT-}" != off ] &&\
 [ -S ${o}/socket ]`,CLIENT:g([process.execPath,A("catch.js")]),NAMES:n.join(" "),INSPECTORS:N.join(" | "),PATTERNS:c.map(t=>t.replace(/[^*]+/g,b)).join(" | ")||"''"},l=(t,h)=>{C(fe(_(o,t)),{recursive:!0}),ae(_(o,t),h,{mode:493})},p=(t,h,E={})=>{let R={...L,...E};l(t,`#!${$}
${h.replace(/@([A-Z_]+)@/g,(I,j)=>R[j]??I)}`)};for(let t of n)p(`shims/${t}`,k,{NAME:t,FOUND:b(m(t,s.PATH)??"")});for(let t of S)p(t,P,{WAY:t});p("route",v),p("front",x),l("python/sitecustomize.py",w),l("node_modules/yarn.cjs",_e(o)),l("node_modules/nx.cjs",O),se(_(o,"word"),oe.X_OK);let F=de(o,n,s.PATH??"");return{home:o,names:n,socket:`${o}/socket`,variables:{FLAKEGATE_EXEC:`${o}/word`,...n.length>0&&s.PATH&&{PATH:`${o}/bin:${s.PATH}`}},without:t=>({...he(t),FLAKEGATE_EXEC:s.FLAKEGATE_EXEC,FLAKEGATE_INTERCEPT:"\
off"}),standIn:t=>`#!${$}
exec ${o}/shim ${g(t)} "$@"
`,stop:F}}function _e(e){return`process.execArgv.splice(0, 2)
const verb = process.argv.slice(2).find(word => /^[a-z]/i.test(word)) || 'install'
const shims = process.env.PATH.split(':').find(folder => folder.startsWith('${e}/'))
if (shims && !/^(install|add|upgrade|global|rebuild|dlx)$/.test(verb)) process.execPath = shims + '/node'
`}function he(e){let s=e.PATH?.split(":").filter(r=>!/\/flakegate-hooks-\w+\/\w+$/.test(r));return{...e,...s&&{PATH:s.join(":")},FLAKEGATE_PASSED:void 0,FLAKEGATE_EXEC:e.FLAKEGATE_EXEC&&""}}function de(e,s,r){C(_(e,"bin"));let i=n=>{let c=_(e,"bin",n);f(()=>m(n,r)?re(`../shims/${n}`,c):M(c))};s.forEach(i);let o=(n,c)=>c&&s.includes(c)&&i(c),a=(s.length>0?r.split(":"):[]).map(n=>f(()=>ie(n,{persistent:!1},o).on("error",()=>{})));return()=>{for(let n of a)n?.close()}}export{Ee as a,je as b,he as c};
