# shellcheck shell=dash
# Hands its arguments to the client.
[ $# -gt 0 ] || exit 0
@IS_ON@ || exec "$@"
# Node cannot tell the files that it inherits from its own.
_fg_open=
for _fg_file in /dev/fd/*; do
  case ${_fg_file##*/} in 0 | 1 | 2) continue ;; esac
  if [ -e "$_fg_file" ] && ! [ "$_fg_file" -ef "$0" ]; then _fg_open="$_fg_open ${_fg_file##*/}"; fi
done
if [ -n "${NODE_OPTIONS+set}" ]; then export FLAKEGATE_NODE_OPTIONS="$NODE_OPTIONS"; unset NODE_OPTIONS; fi
exec @CLIENT@ @HOME@/socket @WAY@ "$_fg_open" "$@"
