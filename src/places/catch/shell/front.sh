# shellcheck shell=dash
# Puts the shims first on PATH again if a runner stands before them, or with an argument, if any folder does.
_fg_front() {
  @IS_ON@ || return 0
  _fg_rest=${PATH-}: _fg_ahead=yes _fg_needed=
  while [ -n "$_fg_rest" ]; do
    _fg_dir=${_fg_rest%%:*} _fg_rest=${_fg_rest#*:}
    case $_fg_dir in @HOME@/*) _fg_ahead=; continue ;; esac
    [ -z "$_fg_ahead" ] || _fg_needed=$_fg_needed${1-}
    for _fg_name in @NAMES@; do
      [ -x "$_fg_dir/$_fg_name" ] && [ -f "$_fg_dir/$_fg_name" ] || continue
      _fg_needed=$_fg_needed$_fg_ahead
      # A program gets its shim only once it is there, or `command -v NAME || install it` would be misled.
      [ -e "@HOME@/bin/$_fg_name" ] || { command -p ln -s "../shims/$_fg_name" @HOME@/bin/ 2>/dev/null; hash -r; } || :
    done
  done
  [ -n "$_fg_needed" ] || return 0
  for _fg_name in @ALIASES@; do
    case :${PATH-}: in *":@HOME@/$_fg_name:"*) ;; *) PATH=@HOME@/$_fg_name:${PATH-}; return 0 ;; esac
  done
}
