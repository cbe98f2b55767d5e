extends: connectn
---
rules: { n: 4 }
