# shellcheck shell=dash disable=SC2195
# Sourced with a program's path and its arguments. Starts it: through the client, if it may run tests.
_fg_start_without_shims() {
  _fg_rest=$PATH: _fg_kept=
  while [ -n "$_fg_rest" ]; do
    _fg_dir=${_fg_rest%%:*} _fg_rest=${_fg_rest#*:}
    case $_fg_dir in @HOME@/*) ;; *) _fg_kept=$_fg_kept:$_fg_dir ;; esac
  done
  PATH=${_fg_kept#:} exec "$@"
}
@IS_ON@ || _fg_start_without_shims "$@"
case ${1##*/} in @INSPECTORS@) _fg_start_without_shims "$@" ;; esac

# A version manager may take a shim for the system's program, and the two would start each other for ever.
_fg_passed=${FLAKEGATE_PASSED-}
case $_fg_passed in *":$$=$1") _fg_start_without_shims "$@" ;; esac
[ ${#_fg_passed} -lt 1000 ] || _fg_start_without_shims "$@"
export FLAKEGATE_PASSED="$_fg_passed:$$=$1"

_fg_real=$1
shift
case "${_fg_real##*/} $* " in
  @PATTERNS@)
    # The client has let this very call pass, and it has come back.
    case $_fg_passed in *":$PPID=$_fg_real") _fg_start_without_shims "$_fg_real" "$@" ;; esac
    exec @HOME@/shim "$_fg_real" "$@" ;;
  # The rest put a folder of their own first on PATH for what they start. Go can start that through us, unless the user
  # has an -exec of their own, or one for another system. -C must stay the first flag.
  'go run '*)
    case " $* ${GOFLAGS-}" in
      *' -exec'* | *' --exec'* | ' run -C'*) ;;
      *) command -v "go_${GOOS-linux}_${GOARCH-amd64}_exec" >/dev/null || { shift; set -- run -exec @HOME@/front "$@"; } ;;
    esac ;;
  [tn]ox' '* | python*' -m '[tn]'ox '* | uv*' run'*' '[tn]'ox '* | uvx*' '[tn]'ox '*)
    export PYTHONPATH="@HOME@/python${PYTHONPATH:+:$PYTHONPATH}" ;;
  node' '*/yarn' '?* | node' '*/yarn.js' '?*) set -- --require @HOME@/node_modules/yarn.cjs "$@" ;;
  node' '*/nx' '?* | node' '*/nx.js' '?* | node' '*/nxw.js' '?* | node' '*/lerna' '?* | node' '*/lerna/*)
    set -- --require @HOME@/node_modules/nx.cjs "$@" ;;
esac
exec "$_fg_real" "$@"
