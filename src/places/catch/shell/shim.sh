# shellcheck shell=dash disable=SC1091
# Stands on PATH for one program. A build may start it thousands of times, so passing a call on starts no other process.
_fg_real='' _fg_rest=:$PATH: _fg_found=@FOUND@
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
# valgrind would lose the program at our exec, and report no error. Unless it follows children, start it anew.
case ${LD_PRELOAD-} in *vgpreload*)
  if ! printenv LD_PRELOAD | grep -q vgpreload; then
    eval "set -- $(sed -z "s/'/'\\\\''/g; s/.*/'&' /; s|^'\(@HOME@/.*/\)\?@NAME@' |\"\$_fg_real\" |" /proc/$$/cmdline | tr -d '\0')"
    exec "$@"
  fi ;;
esac
set -- "$_fg_real" "$@"
. @HOME@/route
