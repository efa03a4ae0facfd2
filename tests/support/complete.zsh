# Usage: zsh -f tests/support/complete.zsh bash|zsh DIRECTORY-OF-COMPLETIONS <LINES
# Types each line and a tab into a real shell on a terminal, and prints what the line became.
zmodload zsh/zpty
if [[ $1 == bash ]]; then
    zpty shell env PS1= INPUTRC=/dev/null bash --norc -i
    zpty -w shell ". /usr/share/bash-completion/bash_completion; . ${(q)2}/completion.bash"
    zpty -w shell 'show() { echo "<""<$READLINE_LINE>"">"; READLINE_LINE=; }; bind -x \"\\C-t\":show'
else
    mkdir -p functions && cp $2/completion.zsh functions/_redactfs
    zpty shell env PS1= zsh -f -i
    zpty -w shell 'fpath=($PWD/functions $fpath); autoload compinit; compinit -u -D; unsetopt autolist'
    zpty -w shell 'show() { echo "<""<$BUFFER>"">"; BUFFER=; }; zle -N show; bindkey -e; bindkey "^T" show'
fi
zpty -w shell 'stty -icanon; echo "sta""rted"'
zpty -r shell screen '*started*'
while IFS= read -r line; do
    zpty -wn shell "$line"$'\t\C-t'
    zpty -r shell screen '*<<*>>*'
    print -r -- "${${${screen##*<<}%%>>*}% }"
done
zpty -d shell
