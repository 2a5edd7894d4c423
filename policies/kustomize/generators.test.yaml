# case: sound generators
# file: kustomization.yaml
configMapGenerator:
  - {name: settings, behavior: merge, literals: [MODE=live, EMPTY=]}
secretGenerator:
  - {Name: keys, envs: [keys.env]}
---
# case: faulty generators
# file: kustomization.yaml
configMapGenerator:
  - literals: [MODE=live]  # expect: generator-name
  - name: settings
    behavior: Merge  # expect: generator-behavior (warning)
    literals:
      - MODE  # expect: literal-form
      - =live  # expect: literal-form
