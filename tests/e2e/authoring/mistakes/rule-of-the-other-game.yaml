extends: connectn
rules: { size: 6 }
