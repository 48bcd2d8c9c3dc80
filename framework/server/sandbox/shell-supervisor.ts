// The program that lives in a shell's sandbox. Each command gets a Bash of its own, with the state that the last one
// left, so an `exit`, a `set -e` or a timeout costs that command alone.
import { SAY_READY } from "./sandbox.ts";

/** Ends the output of a command that was killed, in place of its three-digit exit code. */
export const KILLED_STATUS = "end";

/** It reads a command, and the state. That lies apart from /tmp, which may be emptied or full. */
const PRELUDE = `
__save() {
  set +eux -- $?
  {
    compgen -v | while IFS= read -r __name; do
      case $__name in
        __name|__command|_|BASH*|COMP_*|DIRSTACK|EPOCH*|EUID|FUNCNAME|GROUPS|HISTCMD|LINENO|PIPESTATUS|PPID|PWD) ;;
        RANDOM|SRANDOM|SECONDS|SHELLOPTS|SHLVL|UID) ;;
        *) declare -p "$__name" ;;
      esac
    done
    shopt -p; declare -f; alias -p; umask -p; printf 'cd -- %q\\n' "$PWD"
  } >/dev/shm/.state
  return $1
} 2>/dev/null
IFS= read -r -d '' __command; exec </dev/null
shopt -s expand_aliases; . /dev/shm/.state 2>/dev/null
trap __save EXIT
set --`;

/** On one line, so that Bash numbers a command's lines from 1. */
const COMMAND = 'eval "$1"; eval "$__command"; __save';

/** It reads a mark and a command, each ending in a null byte. An empty command kills all else in the sandbox. */
const SUPERVISOR = `
exec 3>&2 2>/dev/null
finish() { printf %s "$mark$1"; printf %s "$mark$1" >&3; }
${SAY_READY}
while IFS= read -r -d '' mark && IFS= read -r -d '' command; do
  if [ -z "$command" ]; then
    # Until none is left, since one that is dying may still write.
    while kill -KILL -1; do wait; done
    finish ${KILLED_STATUS}
    continue
  fi
  {
    printf %s "$command" | setsid bash --norc -c "$1" bash "$2" 2>&3 3>&-
    printf -v status %03d $?
    finish $status
  } &
done
`;

export const SUPERVISOR_COMMAND = ["bash", "--norc", "-c", SUPERVISOR, "shell", COMMAND, PRELUDE];
