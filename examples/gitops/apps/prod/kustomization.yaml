resources: [../base]
patches: [{path: memory.yaml}]
