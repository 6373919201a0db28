// The shell text of the hooks. Their variables begin with `_fg_`, so that none changes one that the script exports.
import {quoteWords} from '../../system/text.ts'

export interface Layout {
  /** The hooks' folder. Its path needs no quotes. */
  readonly home: string
  /** The `#!` line. */
  readonly shebang: string
}

/** How often a script can put a folder before the shims. Each time, they go first under another name: `1`, `2`, … */
export const ALIASES = ['1', '2', '3', '4', '5', '6', '7', '8']

const quote = (word: string): string => quoteWords([word])
/** Only `*` is special. */
const pattern = (wildcard: string): string =>
  wildcard
    .split('*')
    .map(part => part && quote(part))
    .join('*')
const isOn = (home: string): string => `[ "\${FLAKEGATE_INTERCEPT-}" != off ] && [ -S ${home}/socket ]`

/** Hands its arguments to the client. */
export function execScript({home, shebang}: Layout, way: string, client: readonly string[]): string {
  return `${shebang}
[ $# -gt 0 ] || exit 0
${isOn(home)} || exec "$@"
# Node cannot tell the files that it inherits from its own.
_fg_open=
for _fg_file in /dev/fd/*; do
  case \${_fg_file##*/} in 0 | 1 | 2) continue ;; esac
  if [ -e "$_fg_file" ] && ! [ "$_fg_file" -ef "$0" ]; then _fg_open="$_fg_open \${_fg_file##*/}"; fi
done
if [ -n "\${NODE_OPTIONS+set}" ]; then export FLAKEGATE_NODE_OPTIONS="$NODE_OPTIONS"; unset NODE_OPTIONS; fi
exec ${quoteWords(client)} ${home}/socket ${way} "$_fg_open" "$@"
`
}

export interface Shim {
  readonly name: string
  /** Arguments with which it may run tests. */
  readonly patterns: readonly string[]
  /** Where it was on PATH when the step began. */
  readonly found?: string
  /** An option to add to NODE_OPTIONS. */
  readonly nodeOption?: string
}

/** A build may start the program thousands of times, so the way through starts no other process. */
export function shimScript({home, shebang}: Layout, {name, patterns, found = '', nodeOption}: Shim): string {
  const option = nodeOption && quote(nodeOption)
  // With no script, Node is no runner.
  const addOption = `case "\${1-} \${NODE_OPTIONS-}" in '-e '* | '-p '* | *${option}*) ;; *) export NODE_OPTIONS=${option}"\${NODE_OPTIONS:+ $NODE_OPTIONS}" ;; esac`
  return `${shebang}
# The real program is the next on PATH. One that stands before this folder may be a wrapper that has called us.
_fg_real= _fg_rest=:$PATH:
case $_fg_rest in *":\${0%/*}:"*) _fg_rest=\${_fg_rest#*":\${0%/*}:"} ;; *) _fg_rest=${found ? '' : '$PATH:'} ;; esac
while [ -n "$_fg_rest" ]; do
  _fg_dir=\${_fg_rest%%:*} _fg_rest=\${_fg_rest#*:}
  case $_fg_dir in ${home}/*) continue ;; esac
  if [ -x "\${_fg_dir:-.}/${name}" ] && [ -f "\${_fg_dir:-.}/${name}" ] && ! [ "\${_fg_dir:-.}/${name}" -ef "$0" ]; then _fg_real=\${_fg_dir:-.}/${name}; break; fi
done
[ -n "$_fg_real" ] || _fg_real=${quote(found)}
[ -n "$_fg_real" ] || { echo "${name}: command not found" >&2; exit 127; }
# Such a wrapper may drop the first folder of PATH, and must find its own there.
case $PATH in ${home}/[1-9]:*) PATH=\${PATH#*:}; export FLAKEGATE_PATH="$PATH" ;; esac
if ${isOn(home)}; then
  case "$* " in ${patterns.map(pattern).join(' | ')}) exec ${home}/shim "$_fg_real" "$@" ;; esac
  ${option ? addOption : ''}
fi
exec "$_fg_real" "$@"
`
}

/** A function that puts the shims first on PATH again if a runner stands before them, or with `always`, any folder. */
function frontFunction(home: string, names: readonly string[]): string {
  return `_fg_front() {
  ${isOn(home)} || return 0
  _fg_rest=\${PATH-}: _fg_ahead=yes _fg_needed=
  while [ -n "$_fg_rest" ]; do
    _fg_dir=\${_fg_rest%%:*} _fg_rest=\${_fg_rest#*:}
    case $_fg_dir in ${home}/*) _fg_ahead=; continue ;; esac
    [ -z "$_fg_ahead" ] || _fg_needed=$_fg_needed\${1-}
    for _fg_name in ${names.join(' ')}; do
      [ -x "$_fg_dir/$_fg_name" ] && [ -f "$_fg_dir/$_fg_name" ] || continue
      _fg_needed=$_fg_needed$_fg_ahead
      # A program gets its shim only once it is there, or \`command -v NAME || install it\` would be misled.
      [ -e "${home}/bin/$_fg_name" ] || { command -p ln -s "../shims/$_fg_name" ${home}/bin/ 2>/dev/null; hash -r; } || :
    done
  done
  [ -n "$_fg_needed" ] || return 0
  for _fg_name in ${ALIASES.join(' ')}; do
    case :\${PATH-}: in *":${home}/$_fg_name:"*) ;; *) PATH=${home}/$_fg_name:\${PATH-}; return 0 ;; esac
  done
}`
}

/** Prints the PATH that it is given, with the shims first. */
export function frontScript({home, shebang}: Layout, names: readonly string[]): string {
  return `${shebang}\n${frontFunction(home, names)}\nPATH=$1\n_fg_front always\nprintf '%s' "$PATH"\n`
}

/** make expands GPATH once it has read the makefiles, and so after they have changed PATH. The value is empty. */
export function makeHook(home: string): string {
  const fronted = `$$(or $$(shell ${home}/front '$$(subst ','\\'',$$(PATH))' 2>/dev/null),$$(PATH))`
  return `$(if $(filter ${home}/%,$(firstword $(subst :, ,$(PATH)))),,$(eval override PATH := ${fronted})$(eval export PATH))`
}

/** For BASH_ENV: looks at PATH before each command of a bash script. `earlier` is the user's own BASH_ENV. */
export function bashHook({home}: Layout, names: readonly string[], earlier: string | undefined): string {
  const named = names.map(name => `*[\\ /]${name}\\ *`).join(' | ')
  // bash expands the variables in BASH_ENV.
  const theirs = `"${earlier?.replace(/["\\]/g, '\\$&')}"`
  return `${earlier ? `if [ -r ${theirs} ]; then . ${theirs}; fi` : ''}
{
${frontFunction(home, names)}
_fg_check() {
  if [ -n "$_fg_functions" ]; then eval "unset -f $_fg_functions"; _fg_functions=; fi
  case " $BASH_COMMAND " in
    # With -T, the script's own RETURN trap would fire in every function that it calls.
    ' trap '*RETURN*) set +T ;;
    # In \`PATH=… go test\`, only a function sees that PATH before the program is looked up.
    *' PATH='*' '?*)
      for _fg_name in ${names.join(' ')}; do
        case "$BASH_COMMAND " in *" $_fg_name "*) ;; *) continue ;; esac
        declare -F "$_fg_name" >/dev/null || { eval "$_fg_name() { command $_fg_name \\"\\$@\\"; }"; _fg_functions="$_fg_functions $_fg_name"; }
      done ;;
    # The program may have been installed since the last look.
    ${named}) [ "\${PATH-}" = "\${FLAKEGATE_PATH-}" ] || _fg_look ;;
  esac
  if [ "\${PATH-}" != "$_fg_seen" ]; then _fg_front; _fg_seen=\${PATH-}; fi
  return 0
}
_fg_look() {
  for _fg_name in ${names.join(' ')}; do
    case " $BASH_COMMAND " in *" $_fg_name "*) ;; *) continue ;; esac
    [[ \${PATH-} == ${home}/* && -e ${home}/bin/$_fg_name ]] || _fg_seen=
  done
}
_fg_functions= _fg_seen=\${FLAKEGATE_PATH-}
case \${PATH-} in ${home}/*) _fg_seen=$PATH ;; esac
} 2>/dev/null
# The argument keeps $_ as it was, and the redirection keeps this out of a \`set -x\` trace.
{ set -T; trap '{ _fg_check "$_"; } 2>/dev/null' DEBUG; } 2>/dev/null
`
}
