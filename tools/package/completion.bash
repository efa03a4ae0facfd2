# Completion of redactfs for bash. Commands, flags and operands are read from its help.
# shellcheck shell=bash

# _redactfs_offer WORD...
_redactfs_offer() {
    mapfile -t COMPREPLY < <(compgen -W "$*" -- "$cur")
}

# _redactfs_value PROGRAM FLAG PLACEHOLDER
_redactfs_value() {
    case $2:$3 in
    --style:*) _redactfs_offer mask label pseudonym ;;
    --format:*) _redactfs_offer text log keyvalue jsonl json csv tsv xml html mail sql ;;
    --device:*) _redactfs_offer auto cpu cuda opencl ;;
    --kernel:*) _redactfs_offer "$("$1" cpu --json | sed 's/.*"usable": *\[\([^]]*\).*/\1/; s/[",]/ /g')" ;;
    *:DIR | *:*SRC* | *:*MNT*) _filedir -d ;;
    *FILE* | *PATH*) _filedir ;;
    *:COMMAND) mapfile -t COMPREPLY < <(compgen -c -- "$cur") ;;
    esac
}

# _redactfs_mount_option HELP: completes the list's last item.
_redactfs_mount_option() {
    local before=${cur%"${cur##*,}"} names
    names=$(sed -En '/--(options|help) /d; s/^ {6}--([a-z-]+) [A-Z].*/\1=/p; s/^ {6}--([a-z-]+).*/\1/p' <<<"$1")
    mapfile -t COMPREPLY < <(compgen -P "$before" -W "allow_other allow_root $names" -- "${cur##*,}")
    compopt -o nospace
}

_redactfs() {
    local cur prev words cword split
    _init_completion -s || return
    local program=${words[0]/#\~\//$HOME/} help
    if ((cword == 1)); then
        _redactfs_offer --help --version "$("$program" --help | sed -n 's/^  \([a-z]\+\) .*/\1/p')"
        return
    fi
    help=$("$program" "${words[1]}" --help 2>/dev/null) || return

    local usage=${help%%$'\n'*} takes_value=" ${prev//[^a-z-]/.}(, --[a-z-]+)? ([A-Z/]+) "
    local operands=${usage#*'[FLAG...]'}
    if [[ $prev == -* && $help =~ $takes_value ]]; then
        if [[ ${BASH_REMATCH[2]} == LIST ]]; then
            _redactfs_mount_option "$help"
        else
            _redactfs_value "$program" "$prev" "${BASH_REMATCH[2]}"
        fi
    elif [[ $split == true ]]; then
        return
    elif [[ $cur == -* ]]; then
        _redactfs_offer "$(sed -En 's/^  (-.,|   ) (--[a-z-]+).*/\2/p' <<<"$help")"
    elif [[ $operands =~ [a-z]+(\|[a-z]+)+ ]] && local actions=${BASH_REMATCH[0]} &&
        [[ ! " ${words[*]:2:cword-2} " =~ \ ($actions)\  ]]; then
        _redactfs_offer "${actions//|/ }"
    else
        _redactfs_value "$program" '' "$operands"
    fi
}

complete -F _redactfs redactfs
