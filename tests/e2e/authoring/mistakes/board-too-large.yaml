extends: connectn
rules: { n: [4, 10] }
