extends: conectn
