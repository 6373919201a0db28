# shellcheck shell=sh
# Takes a folder and a command. Standard input is a pipe from Flakegate, so it closes however that ends, SIGKILL included.
# The subshell then removes the folder and ends the process group: the command and any credential plugin.
dir=$1; shift; exec 3<&0
(read -r _ <&3; rm -rf "$dir"; kill -s KILL 0) >/dev/null 2>&1 &
exec "$@" </dev/null 3<&-
