extends: connectn
"\e[2J": 1
