extends: connectn
name: “Week 5”
