extends: cycle.yaml
