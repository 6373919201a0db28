# shellcheck shell=dash disable=SC1091,SC2086
# Starts a command that the shims would miss: one given by its path, just installed, or behind another folder on PATH.
@IS_ON@ || exec "$@"
# The shims get a folder for this command alone, since only a program that is on its PATH may have one.
_fg_rest=$PATH: _fg_shims=
while [ -n "$_fg_rest" ]; do
  _fg_dir=${_fg_rest%%:*} _fg_rest=${_fg_rest#*:}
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
