# shellcheck shell=dash
# Prints the PATH that it is given, with the shims first.
@FRONT@
PATH=$1
_fg_front always
printf '%s' "$PATH"
