extends: connectn
limits: { memory_mb: 0 }
