# shellcheck shell=dash disable=SC2195
# Stands on PATH for one program. A build may start it thousands of times, so passing a call on starts no other process.
_fg_real='' _fg_rest=:$PATH: _fg_found=@FOUND@ _fg_option=@NODE_OPTION@
# The real program is the next on PATH. One that stands before this folder may be a wrapper that has called us.
case $_fg_rest in
  *":${0%/*}:"*) _fg_rest=${_fg_rest#*":${0%/*}:"} ;;
  *) if [ -n "$_fg_found" ]; then _fg_rest=; else _fg_rest=$PATH:; fi ;;
esac
while [ -n "$_fg_rest" ]; do
  _fg_dir=${_fg_rest%%:*} _fg_rest=${_fg_rest#*:}
  case $_fg_dir in @HOME@/*) continue ;; esac
  _fg_file=${_fg_dir:-.}/@NAME@
  if [ -x "$_fg_file" ] && [ -f "$_fg_file" ] && ! [ "$_fg_file" -ef "$0" ]; then _fg_real=$_fg_file; break; fi
done
[ -n "$_fg_real" ] || _fg_real=$_fg_found
[ -n "$_fg_real" ] || { echo "@NAME@: command not found" >&2; exit 127; }
# Such a wrapper may drop the first folder of PATH, and must find its own there.
case $PATH in @HOME@/[1-9]:*) PATH=${PATH#*:}; export FLAKEGATE_PATH="$PATH" ;; esac
if @IS_ON@; then
  case "$* " in @PATTERNS@) exec @HOME@/shim "$_fg_real" "$@" ;; esac
  # With no script, Node is no runner.
  [ -z "$_fg_option" ] || case "${1-} ${NODE_OPTIONS-}" in
    '-e '* | '-p '* | *"$_fg_option"*) ;;
    *) export NODE_OPTIONS="$_fg_option${NODE_OPTIONS:+ $NODE_OPTIONS}" ;;
  esac
fi
exec "$_fg_real" "$@"
