# shellcheck shell=sh
# Takes a folder, and the command that removes the webhook. Standard input is a pipe from Flakegate, so it closes
# however that ends, SIGKILL included.
trap '' HUP INT TERM PIPE
dir=$1; shift
read -r _
said=$("$@" 2>&1); code=$?
rm -rf "$dir"
printf '%s' "$said"
exit $code
