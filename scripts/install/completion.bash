# Bash completion for everyply. It reads the program's own help, so it cannot fall out of date.
# shellcheck shell=bash

_everyply() {
    local program=${1/#\~/$HOME} current=$2 previous=$3 command=${COMP_WORDS[1]} words='' help
    if ((COMP_CWORD == 1)); then
        words="$("$program" --help 2>/dev/null | sed -n 's/^  \([a-z]\+\) .*/\1/p') --help --version"
    else
        help=$("$program" "$command" --help 2>/dev/null)
        case $previous in
        --game) words='tictactoe connect4 coins 3x4k3 4x4k4 4x5k4 5x5k4' ;;
        --strategy) words=$("$program" list | sed -n 's/^  \([a-z]\+\) .*/\1/p') ;;
        --base) words='0 1' ;;
        --turn) words='X O' ;;
        *)
            # Any choices end the option's help, as in "what to print: text, json or csv".
            [[ $previous =~ ^--[a-z-]+$ ]] &&
                words=$(sed -n "/^  $previous /,/^\(  -\|$\)/p" <<<"$help" | sed '$d' | tr -s ' \n' ' ' |
                    sed -En 's/.*: ([[:alnum:]-]+(, [[:alnum:]-]+)* or [[:alnum:]-]+) $/\1/; T; s/,| or / /gp')
            [[ $current == -* ]] && words="$(sed -n 's/^  \(--[a-z-]\+\).*/\1/p' <<<"$help") --help"
            ;;
        esac
    fi
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
}

complete -o default -F _everyply everyply
