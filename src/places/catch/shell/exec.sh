# shellcheck shell=dash disable=SC2016,SC2195
# Hands its arguments to the client.
[ $# -gt 0 ] || exit 0
@IS_ON@ || exec "$@"
# These are no runners, but start one.
case "@WAY@ ${1##*/} ${2-} ${3-} " in word' '[tn]'ox '* | word*' -m '[tn]'ox ') exec @HOME@/front "$@" ;; esac
if [ -n "${NODE_OPTIONS+set}" ]; then export FLAKEGATE_NODE_OPTIONS="$NODE_OPTIONS"; unset NODE_OPTIONS; fi
# Node cannot tell the files that it inherits from its own, so a shell lists them. Not this one, which has its script open.
exec @SHELL@ -c '
_fg_open=
for _fg_file in /dev/fd/*; do
  case ${_fg_file##*/} in 0 | 1 | 2) continue ;; esac
  if [ -e "$_fg_file" ]; then _fg_open="$_fg_open ${_fg_file##*/}"; fi
done
_fg_node=$1 _fg_client=$2
shift 2
exec "$_fg_node" "$_fg_client" @HOME@/socket @WAY@ "$_fg_open" "$@"' sh @CLIENT@ "$@"
