import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{g as E}from"./chunk-L4ERNK7P.js";import{a as A}from"./chunk-DHTRRHNZ.js";import{e as g}from"./chunk-5TWUURK5.js";import{i as d}from"./chunk-U3FJI5XN.js";import{f as u}from"./chunk-ZOG7E7NJ.js";import{accessSync as G,constants as j,mkdirSync as x,mkdtempSync as K,rmSync as N,symlinkSync as Y,watch as z,writeFileSync as W}from"node:fs";import{dirname as X,join as a}from"node:path";var T=`# shellcheck shell=dash disable=SC2016,SC2195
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
`;var O=`# shellcheck shell=dash disable=SC1091,SC2086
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
`;var H=`# shellcheck shell=dash disable=SC2195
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
esac
exec "$_fg_real" "$@"
`;var y=`# shellcheck shell=dash disable=SC1091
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
`;var P=`"""Python imports this as tox or nox starts. They find their commands in environments of their own, past any shim."""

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
`;var q=70,S=["which","valgrind","gdb","lldb"],w=s=>d([s]);function de(s,n,i){let _=s.length<=q&&/^[\w/.-]+$/.test(s),t=K(a(_?s:"/tmp","flakegate-hooks-"));_||process.once("exit",()=>N(t,{recursive:!0,force:!0}));let f=i.flatMap(({programs:e})=>Object.entries(e)),o=f.length>0?[...new Set([...f.map(([e])=>e),...S])]:[],r=f.flatMap(([e,h])=>h.map(p=>`${e} ${p}`)),c=g("bash","/bin:/usr/bin"),m=c?`${c} -p`:"/bin/sh",v={HOME:t,SHELL:c?`${c} --norc -p`:m,IS_ON:`[ "\${FLAKEGATE_INTERCEPT-}" != off ] && [ \
-S ${t}/socket ]`,CLIENT:d([process.execPath,E("catch.js")]),NAMES:o.join(" "),INSPECTORS:S.join(" | "),PATTERNS:r.map(e=>e.replace(/[^*]+/g,w)).join(" | ")||"''"},$=(e,h)=>{x(X(a(t,e)),{recursive:!0}),W(a(t,e),h,{mode:493})},l=(e,h,p={})=>{let k={...v,...p};$(e,`#!${m}
${h.replace(/@([A-Z_]+)@/g,(M,L)=>k[L]??M)}`)};for(let e of o)l(`shims/${e}`,y,{NAME:e,FOUND:w(g(e,n.PATH)??"")});for(let e of A)l(e,T,{WAY:e});l("route",H),l("front",O),$("python/sitecustomize.py",P),$("node_modules/yarn.cjs",U(t)),G(a(t,"word"),j.X_OK);let b=B(t,o,n.PATH??"");return{home:t,names:o,socket:`${t}/socket`,variables:{FLAKEGATE_EXEC:`${t}/word`,...o.length>0&&n.PATH&&{PATH:`${t}/bin:${n.PATH}`}},without:e=>({...Z(e),FLAKEGATE_EXEC:n.FLAKEGATE_EXEC,FLAKEGATE_INTERCEPT:"off"}),standIn:e=>`\
#!${m}
exec ${t}/shim ${d(e)} "$@"
`,stop:b}}function U(s){return`process.execArgv.splice(0, 2)
const verb = process.argv.slice(2).find(word => /^[a-z]/i.test(word)) || 'install'
const shims = process.env.PATH.split(':').find(folder => folder.startsWith('${s}/'))
if (shims && !/^(install|add|upgrade|global|rebuild|dlx)$/.test(verb)) process.execPath = shims + '/node'
`}function Z(s){let n=s.PATH?.split(":").filter(i=>!/\/flakegate-hooks-\w+\/\w+$/.test(i));return{...s,...n&&{PATH:n.join(":")},FLAKEGATE_PASSED:void 0,FLAKEGATE_EXEC:s.FLAKEGATE_EXEC&&""}}function B(s,n,i){x(a(s,"bin"));let _=o=>{let r=a(s,"bin",o);u(()=>g(o,i)?Y(`../shims/${o}`,r):N(r))};n.forEach(_);let t=(o,r)=>r&&n.includes(r)&&_(r),f=(n.length>0?i.split(":"):[]).map(o=>u(()=>z(o,{persistent:!1},t).on("error",()=>{})));return()=>{for(let o of f)o?.close()}}export{de as a,Z as b};
