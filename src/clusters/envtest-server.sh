# shellcheck shell=sh disable=SC2015,SC2154
# envtest-wrapper.ts sets `real`, the program that the variable named before, if any, and `private`, our folder.
port='' address=127.0.0.1 etcd='' tokens='' audited='' last=''
for word; do
  case $last in --*=*) flag=$word ;; --*) case $word in -*) flag=$word ;; *) flag=$last=$word ;; esac ;; *) flag=$word ;; esac
  value=${flag#*=}
  case $flag in
    --secure-port=*) port=$value ;;
    --bind-address=*) address=$value ;;
    --etcd-servers=*) etcd=$value ;;
    --token-auth-file=*) tokens=$value ;;
    --audit-*) audited=yes ;;
  esac
  last=$word
done
if [ -z "$real" ] && [ -n "$KUBEBUILDER_ASSETS" ]; then real=$KUBEBUILDER_ASSETS/kube-apiserver; fi
# A suite may name the folder of its programs in code. It has just started its etcd from there.
[ -n "$real" ] || for process in /proc/[0-9]*; do
  { read -r _ name _ parent _ <"$process/stat"; } 2>/dev/null || continue
  [ "$name $parent" = "(etcd) $PPID" ] && grep -qaF -- "$etcd" "$process/cmdline" 2>/dev/null || continue
  beside=$(dirname -- "$(tr '\0' '\n' <"$process/cmdline" | head -n 1)")/kube-apiserver
  if [ -x "$beside" ]; then real=$beside; fi
done
[ -n "$real" ] || real=/usr/local/kubebuilder/bin/kube-apiserver
# delays/proxies.ts puts a proxy on the port, and answers with the flags that move the server: the last of a flag wins.
if [ -n "$port" ] && [ -w "$FLAKEGATE_PROXIES" ]; then
  ask=$FLAKEGATE_PROXIES/$$-$port
  rm -f "$ask.answer" && printf '%s\0' "$PWD" "$@" >"$ask.draft" && mv "$ask.draft" "$ask.ask"
  while [ -e "$ask.ask" ]; do sleep 0.05; done
  if [ -s "$ask.answer" ] && { read -r port && read -r authorities; } <"$ask.answer"; then
    set -- "$@" "--secure-port=$port" "--client-ca-file=$authorities"
  fi
  # `real` may be another of our wrappers.
  unset FLAKEGATE_PROXIES
fi
announce() {
  [ -e "$private/token.csv" ] || return
  { [ -z "$tokens" ] || { cat -- "$tokens" && echo; }; } >"$private/$$.csv" &&
    cat "$private/token.csv" >>"$private/$$.csv" &&
    printf '%s\0' "$address" "$port" "$real" "$PWD" "$PPID" >"$private/$$.draft" &&
    mv "$private/$$.draft" "$private/$$-$port.server"
}
if [ -n "$port" ] && announce 2>/dev/null; then
  # A suite's own audit settings stay as they are.
  [ -n "$audited" ] || set -- "$@" "--audit-policy-file=$private/audit.json" "--audit-log-path=$private/$$-$port.audit" \
    --audit-log-maxsize=50 --audit-log-maxbackup=1
  exec "$real" "$@" "--token-auth-file=$private/$$.csv"
fi
exec "$real" "$@"
