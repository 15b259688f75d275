# Types a line and a tab into an interactive zsh, and prints what it became.
zmodload zsh/zpty
zpty shell zsh -f
zpty -w shell "fpath=(${(q)1} \$fpath); autoload compinit; compinit -uD; echo ready\$((1 + 1))"
zpty -r shell seen '*ready2*'
zpty -w shell "$2"$'\t\C-aprint -r -- got$((1 + 1)) \C-e end$((1 + 1))'
zpty -r shell seen '*got2*end2*'
zpty -d shell
print -r -- ${${seen##*got2 }%% end2*}
