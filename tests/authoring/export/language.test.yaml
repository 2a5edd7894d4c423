# case: all is well
apiVersion: example.com/v1
kind: Mouse
metadata: {name: m}
spec: {colour: grey, age: 0, born: 1, wanted: [a], listed: [a], stock: {a: 3}, limits: {ok: 1}, left: left, queue: [1, 2], mixed: two, happy: true, owner: {name: me}, trap: {armed: true}}
---
# case: parts are well
apiVersion: example.com/v1
kind: Mouse
metadata: {name: m}
spec: {legs: [{name: a, rings: [1, 2], paw: {toes: 5}}, {name: b, rings: [1]}, {spare: true, paw: {toes: 9}}], arms: [{}, {}], draftLeg: {}, hand: {allowed: 7, toes: 7}}
---
# case: defaults and schema are well
apiVersion: example.com/v1
kind: Mouse
metadata: {name: m}
spec: {ears: {tag: 1}, tail: {length: 9}, whiskers: [{length: 4}, {length: 9, size: {width: 1}}], cage: {size: 4, toys: [7, balls]}, mixed: cpu}
---
# case: values of other types have no places
apiVersion: example.com/v1
kind: Mouse
metadata: {name: m}
spec: {legs: 4, limits: text, queue: {a: 1}, tail: {length: 1}, arms: [null], hand: {}}
---
# case: an allowed update
# old
apiVersion: example.com/v1
kind: Mouse
metadata: {name: m}
spec: {colour: grey, age: 0, scores: {a: 1}, legs: [{name: a, length: 1}, {name: b, length: 4}]}
---
apiVersion: example.com/v1
kind: Mouse
metadata: {name: m}
spec: {colour: grey, age: 1, adopted: true, scores: {a: 2, b: 0}, legs: [{name: b, length: 5}, {name: a, length: 1}, {name: c, length: 0}]}
---
# case: a field that is new may have any value
# old
apiVersion: example.com/v1
kind: Mouse
metadata: {name: m}
spec: {}
---
apiVersion: example.com/v1
kind: Mouse
metadata: {name: m}
spec: {colour: grey}
---
# case: a changed field
# old
apiVersion: example.com/v1
kind: Mouse
metadata: {name: m}
spec: {colour: grey}
---
apiVersion: example.com/v1
kind: Mouse
metadata: {name: m}
spec: {colour: white}  # expect: immutable "spec.colour was grey, and cannot become white"
---
# case: items pair by name
# old
apiVersion: example.com/v1
kind: Mouse
metadata: {name: m}
spec: {legs: [{name: a, length: 1}, {name: b, length: 4}]}
---
apiVersion: example.com/v1
kind: Mouse
metadata: {name: m}
spec: {legs: [{name: b, length: 3}, {name: a, length: 4}]}  # expect: paired
---
# case: entries pair by key
# old
apiVersion: example.com/v1
kind: Mouse
metadata: {name: m}
spec: {scores: {a: 1}}
---
apiVersion: example.com/v1
kind: Mouse
metadata: {name: m}
spec: {scores: {a: 0}}  # expect: paired-by-key
---
# case: an optional oldSelf on update
# old
apiVersion: example.com/v1
kind: Mouse
metadata: {name: m}
spec: {age: 0}
---
apiVersion: example.com/v1
kind: Mouse
metadata: {name: m}
spec: {age: 2, born: 1}  # expect: optional-old, operations
---
# case: an optional oldSelf on create
apiVersion: example.com/v1
kind: Mouse
metadata: {name: m}
spec: {age: 1, adopted: true}  # expect: optional-old, operations
---
# case: functions, each and choices
apiVersion: example.com/v1
kind: Mouse
metadata: {name: m}
spec: {wanted: [a, b], listed: [a], stock: {a: 1, b: 4}, requests: {ok: 1, x: 10}, right: left}  # expect: capture, each "100% of \"b\" is 4, in [1, \"a\"]", choice "x is 10", choice-key
---
# case: types
apiVersion: example.com/v1
kind: Mouse
metadata: {name: m}
spec: {queue: [1, 1], mixed: 2, happy: false, owner: {name: cat}}  # expect: index, mixed-types, untyped, optional-let
---
# case: a condition that cannot be evaluated
apiVersion: example.com/v1
kind: Mouse
metadata: {name: m}
spec: {trap: {}}  # expect: failing-when "armed"
---
# case: repeats
apiVersion: example.com/v1
kind: Mouse
metadata: {name: m}
spec: {legs: [{name: a, rings: [1, 2, 1]}], arms: [{name: a}]}  # expect: unique "spec.arms[0].name repeats spec.legs[0].name", unique-in-part "the ring 1 is"
---
# case: a part
apiVersion: example.com/v1
kind: Mouse
metadata: {name: m}
spec: {legs: [{paw: {toes: 6}}]}  # expect: toes, finished
---
# case: a place's let
apiVersion: example.com/v1
kind: Mouse
metadata: {name: m}
spec: {hand: {allowed: 2, toes: 3}}  # expect: toes
---
# case: a place that is named twice
apiVersion: example.com/v1
kind: Mouse
metadata: {name: m}
spec: {foot: {toes: 6}}  # expect: toes
---
# case: an incomplete place
apiVersion: example.com/v1
kind: Mouse
metadata: {name: m}
spec: {draftLeg: {paw: {toes: 6}}}  # expect: toes (warning)
---
# case: a constant default
apiVersion: example.com/v1
kind: Mouse
metadata: {name: m}
spec: {tail: {}}  # expect: defaulted
---
# case: a computed default
apiVersion: example.com/v1
kind: Mouse
metadata: {name: m}
spec: {whiskers: [{length: 5}]}  # expect: defaulted
---
# case: schema: a missing field
apiVersion: example.com/v1
kind: Mouse
metadata: {name: m}
spec: {cage: {}}  # expect: schema
---
# case: schema: a bound
apiVersion: example.com/v1
kind: Mouse
metadata: {name: m}
spec: {cage: {size: 5}}  # expect: schema
---
# case: schema: a type
apiVersion: example.com/v1
kind: Mouse
metadata: {name: m}
spec: {cage: {size: 1.5}}  # expect: schema
---
# case: schema: another field
apiVersion: example.com/v1
kind: Mouse
metadata: {name: m}
spec: {cage: {size: 1, door: 1}}  # expect: schema
---
# case: schema: an item
apiVersion: example.com/v1
kind: Mouse
metadata: {name: m}
spec: {cage: {size: 1, toys: [bell]}}  # expect: schema
---
# case: schema: a size
apiVersion: example.com/v1
kind: Mouse
metadata: {name: m}
spec: {cage: {size: 1, toys: [7, 7, 7]}}  # expect: schema
---
# case: a message of many lines and bytes
apiVersion: example.com/v1
kind: Mouse
metadata: {name: m}
spec: {story: "€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€\n€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€\n€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€\n"}  # expect: long-message "€€€"
---
# case: labels and an annotation
apiVersion: example.com/v1  # expect: selected "no"
kind: Mouse
metadata: {name: m, labels: {example.com/lab: "yes"}, annotations: {example.com/mood: Sad}}  # expect: dotted (warning)
---
# case: other labels
apiVersion: example.com/v1
kind: Mouse
metadata: {name: m, labels: {example.com/lab: "no"}, annotations: {example.com/mood: Calm}}
---
# case: globs
apiVersion: v1  # expect: selected
kind: ConfigMap
metadata: {name: lab-b1}
---
# case: another name
apiVersion: v1
kind: ConfigMap
metadata: {name: lab-a1}
---
# case: another namespace
apiVersion: v1
kind: ConfigMap
metadata: {name: lab-b1, namespace: kube-public}
---
# case: another kind
apiVersion: v1
kind: Secret
metadata: {name: lab-b1}
---
# case: a Deployment keeps its team and its ports' names
# old
apiVersion: apps/v1
kind: Deployment
metadata: {name: web, labels: {team: speech}}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      containers: [{name: a, image: a, ports: [{containerPort: 80, name: web}, {containerPort: 81, name: admin}]}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web, labels: {team: speech, tier: front}}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      containers: [{name: b, image: b, ports: [{containerPort: 80, name: other}]}, {name: a, image: a, ports: [{containerPort: 81, name: admin}, {containerPort: 80, name: web}]}]
---
# case: it changes its team
# old
apiVersion: apps/v1
kind: Deployment
metadata: {name: web, labels: {team: speech}}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      containers: [{name: a, image: a, ports: [{containerPort: 80, name: web}, {containerPort: 81, name: admin}]}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web, labels: {team: vision}}  # expect: team-immutable
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      containers: [{name: a, image: a, ports: [{containerPort: 80, name: web}]}]
---
# case: it drops its team
# old
apiVersion: apps/v1
kind: Deployment
metadata: {name: web, labels: {team: speech}}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      containers: [{name: a, image: a, ports: [{containerPort: 80, name: web}, {containerPort: 81, name: admin}]}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web, labels: {tier: front}}  # expect: team-immutable
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      containers: [{name: a, image: a, ports: [{containerPort: 80, name: web}]}]
---
# case: it renames a port
# old
apiVersion: apps/v1
kind: Deployment
metadata: {name: web, labels: {team: speech}}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      containers: [{name: a, image: a, ports: [{containerPort: 80, name: web}, {containerPort: 81, name: admin}]}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web, labels: {team: speech}}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      containers: [{name: a, image: a, ports: [{containerPort: 81, name: web}]}]  # expect: port-name-immutable
---
# case: the keys of a map that may be absent
apiVersion: example.com/v1
kind: Mouse
metadata: {name: m}
spec: {names: {short: {abc: 1}}}  # expect: keys
