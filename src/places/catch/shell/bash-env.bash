# shellcheck disable=SC2195
# For BASH_ENV: looks at PATH before each command of a bash script.
@USERS_BASH_ENV@
{
@FRONT@
_fg_check() {
  if [ -n "$_fg_functions" ]; then eval "unset -f $_fg_functions"; _fg_functions=; fi
  case " $BASH_COMMAND " in
    # With -T, the script's own RETURN trap would fire in every function that it calls.
    ' trap '*RETURN*) set +T ;;
    # In `PATH=… go test`, only a function sees that PATH before the program is looked up.
    *' PATH='*' '?*)
      for _fg_name in @NAMES@; do
        case "$BASH_COMMAND " in *" $_fg_name "*) ;; *) continue ;; esac
        declare -F "$_fg_name" >/dev/null || { eval "$_fg_name() { command $_fg_name \"\$@\"; }"; _fg_functions="$_fg_functions $_fg_name"; }
      done ;;
    # The program may have been installed since the last look.
    @PATTERNS@) [ "${PATH-}" = "${FLAKEGATE_PATH-}" ] || _fg_look ;;
  esac
  if [ "${PATH-}" != "$_fg_seen" ]; then _fg_front; _fg_seen=${PATH-}; fi
  return 0
}
_fg_look() {
  for _fg_name in @NAMES@; do
    case " $BASH_COMMAND " in *" $_fg_name "*) ;; *) continue ;; esac
    [[ ${PATH-} == @HOME@/* && -e @HOME@/bin/$_fg_name ]] || _fg_seen=
  done
}
_fg_functions='' _fg_seen=${FLAKEGATE_PATH-}
case ${PATH-} in @HOME@/*) _fg_seen=$PATH ;; esac
} 2>/dev/null
# The argument keeps $_ as it was, and the redirection keeps this out of a `set -x` trace.
{ set -T; trap '{ _fg_check "$_"; } 2>/dev/null' DEBUG; } 2>/dev/null
