extends: connectn
x-loop: &loop [*loop]
