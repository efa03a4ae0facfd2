#compdef redactfs
# Completion of redactfs for zsh. Commands, flags and operands are read from its help.

local program=${~words[1]} line letter flag value text action
local MATCH MBEGIN MEND
local -a lines specs mount_options match mbegin mend

if ((CURRENT == 2)); then
    for line in ${(f)"$($program --help)"}; do
        [[ $line == (#b)'  '([a-z]##)' '##([^ ]*) ]] && specs+=("$match[1]:$match[2]")
    done
    specs+=('--help:list the commands' '--version:show the version')
    _describe command specs
    return
fi

shift words
((CURRENT--))
lines=(${(f)"$($program $words[1] --help 2>/dev/null)"})

for line in $lines; do
    [[ $line == (#b)' '##(-?', '|)--([a-z-]##)(' '[A-Z/]##|)' '##([^ ]*) ]] || continue
    letter=${match[1]%, } flag=$match[2] value=${match[3]# } text=${match[4]//(#m)[][:\\]/\\$MATCH}
    case $flag:$value in
    style:*) action='(mask label pseudonym)' ;;
    format:*) action='(text log keyvalue jsonl json csv tsv xml html mail sql)' ;;
    device:*) action='(auto cpu cuda opencl)' ;;
    kernel:*) action="(${${${"$($program cpu --json)"#*usable*\[}%%\]*}//[\",]/ })" ;;
    *:LIST) action='{_values -s , option allow_other allow_root $mount_options}' ;;
    *:DIR) action='_files -/' ;;
    *:FILE) action=_files ;;
    *:COMMAND) action=_cmdstring ;;
    *) action=' ' ;;
    esac
    specs+=("--$flag${value:+=}[$text]${value:+:$value:$action}")
    if [[ -n $letter ]]; then
        specs+=("$letter${value:++}[$text]${value:+:$value:$action}")
    else
        mount_options+=("${flag}[$text]${value:+:$value:$action}")
    fi
done

line=${lines[1]#*FLAG...\]}
[[ $line == (#b)*[\ \[]([a-z]##\|[a-z\|]##)* ]] && specs+=("1:action:(${match[1]//|/ })")
case $line in
*(SRC|MNT)*) specs+=('*:directory:_files -/') ;;
*(FILE|PATH)*) specs+=('*:file:_files') ;;
esac
_arguments -s -S $specs
