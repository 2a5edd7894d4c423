# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: kubernetes
description: The schemas of CustomResourceDefinitions, which must be structural.
source: kubernetes/apiextensions-apiserver, pkg/apis/apiextensions/validation and pkg/apiserver/schema
match: {part: CrdSchema}

parts:
  CrdRootSchema:
    - apiVersion: apiextensions.k8s.io/v1
      kind: CustomResourceDefinition
      at: spec.versions.*.schema.openAPIV3Schema

  # A schema that gives a value its shape.
  CrdSchema:
    - {part: CrdRootSchema}
    - {part: CrdSchema, at: properties.*}
    - {part: CrdSchema, at: items|additionalProperties, when: type(self) == map}

  # A schema under allOf, anyOf, oneOf or not, which can only test a value.
  CrdConstraint:
    - {part: [CrdSchema, CrdConstraint], at: [allOf|oneOf.*, not]}
    - {part: CrdSchema, at: anyOf.*, when: "!spellsOutIntOrString(parent.anyOf)"}
    - part: CrdConstraint
      at: anyOf.*
      when: "!(spellsOutIntOrString(parent.anyOf) && path.matches(r'allOf\\[0]\\.anyOf\\[.]$'))"
    - {part: CrdConstraint, at: properties.*}
    - {part: CrdConstraint, at: items, when: type(self) == map}

  # A constraint that starts at the root. `declared` is the schema of the value that it tests, or null.
  CrdRootConstraint:
    - {part: CrdConstraintHolder, at: [allOf|anyOf|oneOf.*, not], let: {declared: around}}
    - {part: CrdConstraintHolder, at: properties.*, when: isTesting, let: {declared: "around.?properties[?key].orValue(null)"}}
    - {part: CrdConstraintHolder, at: items, when: isTesting && type(self) == map, let: {declared: "around.?items.orValue(null)"}}
  CrdConstraintHolder:
    - {part: CrdRootSchema, let: {around: self, isTesting: "false"}}
    - {part: CrdRootConstraint, when: type(declared) == map, let: {around: declared, isTesting: "true"}}

  CrdSchemaUnderRules:
    - {part: CrdRootSchema, when: "'x-kubernetes-validations' in self"}
    - {part: CrdSchemaUnderRules, at: properties.*}
    - {part: CrdSchemaUnderRules, at: items|additionalProperties, when: type(self) == map}

  CrdEmbeddedResource:
    - {part: CrdSchema, when: "schemaFlag(self, 'embedded-resource')"}

  # A schema at or under the metadata of an embedded resource.
  CrdMetadataSchema:
    - {part: CrdEmbeddedResource, at: properties.metadata, let: {isInMapEntry: "false"}}
    - {part: CrdMetadataSchema, at: properties.*}
    - {part: CrdMetadataSchema, at: items, when: type(self) == map}
    - {part: CrdMetadataSchema, at: additionalProperties, when: type(self) == map, let: {isInMapEntry: "true"}}

functions:
  spellsOutIntOrString:
    params: [alternatives]
    body: >-
      alternatives.map(one, one.?type.orValue('')) == ['integer', 'string']
      && alternatives.all(one, keywordsOf(one).all(word, word == 'type' || one[word] == false))
  keywordsOf:
    params: [schema]
    body: schema.filter(word, !(word in ['example', 'externalDocs']) && schema[word] != [])
  schemaFlag:
    params: [schema, name]
    body: "schema[?'x-kubernetes-' + name].orValue(false) == true"
  fitsMetadata:
    params: [name, value]
    body: >-
      value == null ? true
      : name in ['name', 'generateName']
        ? type(value) == string && !value.matches('[/%]') && !(name == 'name' && value in ['.', '..'])
      : name == 'namespace' ? type(value) == string && (value == '' || isLabel(value))
      : name == 'labels'
        ? type(value) == map && value.all(label, text,
          isQualifiedName(label) && (text == null || type(text) == string && isLabelValue(text)))
      : name == 'annotations'
        ? type(value) == map && value.all(label, text, isQualifiedName(label.lowerAscii()) && (text == null || type(text) == string))
      : name != 'finalizers' || type(value) == list && value.all(text, type(text) == string && isQualifiedName(text))
  itemSchemaOf:
    params: [schema]
    body: "has(schema.items) && type(schema.items) == map ? schema.items : {}"

rules:
  - id: crd-schema-type
    description: Every schema has one of six types, unless it says that any will do.
    cases:
      - assert: >-
          has(self.type) || schemaFlag(self, 'int-or-string') || schemaFlag(self, 'preserve-unknown-fields')
        field: type
        message: ${path} is required
        help: "Give the type, or set x-kubernetes-preserve-unknown-fields: true to take any value."
      - at: type
        assert: self in ['object', 'array', 'string', 'integer', 'number', 'boolean']
        message: ${path} must be object, array, string, integer, number or boolean, not "${self}"
        help: "Correct it. For null, write nullable: true."
      - at: type
        when: self == 'array'
        assert: has(parent.items)
        message: a schema of the type array needs items
        help: Add the schema of the items.
      - match: {part: [CrdSchema, CrdConstraint]}
        at: items
        assert: type(self) != list || size(self) == 0
        message: ${path} must be one schema, not a list
        help: Remove the dash.

  - id: crd-schema-keyword
    description: A CRD takes only a part of JSON Schema.
    match: {part: [CrdSchema, CrdConstraint]}
    pointAt: key
    cases:
      - at: id|additionalItems|patternProperties|definitions|dependencies|$ref|$schema
        assert: "false"
        message: a CRD cannot use ${key}
        help: Remove it, and write out in place what it stands for.
      - at: uniqueItems
        assert: "!self"
        message: a CRD cannot use uniqueItems
        help: "Write x-kubernetes-list-type: set instead."
      - at: x-kubernetes-preserve-unknown-fields
        assert: self
        message: x-kubernetes-preserve-unknown-fields must be true or absent
        help: Remove it.

  - id: crd-schema-map-or-object
    description: A schema describes fields or the entries of a map, not both.
    match: {part: [CrdSchema, CrdConstraint]}
    at: additionalProperties
    assert: self == true || !has(parent.properties)
    pointAt: key
    message: additionalProperties cannot stand beside properties
    help: Remove one of them. Fields that the schema does not list are refused anyway.

  - id: crd-schema-pattern
    description: A pattern is a regular expression of Go.
    match: {part: [CrdSchema, CrdConstraint]}
    at: pattern
    assert: isRegex(self)
    message: ${path} is not a regular expression that Go takes
    help: Go's syntax is RE2, which has no look-ahead and no back-references.

  - id: crd-schema-root
    description: The root of a schema is an object, and leaves most of its metadata to the server.
    match: {part: CrdRootSchema}
    cases:
      - at: type
        assert: self == 'object'
        message: the type at the root must be object
        help: Correct it.
      - at: nullable|additionalProperties
        assert: "false"
        pointAt: key
        message: ${key} cannot be used at the root
        help: Remove it.
      - at: properties.metadata
        each: keywordsOf(self).filter(word, !(word in ['type', 'properties']))
        assert: "false"
        field: ${item}
        message: the schema of metadata cannot have ${item}
        help: Keep only its type, and the properties name and generateName.
      - at: properties.metadata.properties.*
        assert: key in ['name', 'generateName']
        pointAt: key
        message: the schema of metadata cannot have the property ${key}
        help: Keep only name and generateName. An admission policy can check the rest.
      - at: [properties.apiVersion|kind.default, properties.metadata.properties.*.default]
        assert: "false"
        message: apiVersion, kind and metadata cannot have defaults
        help: Remove it.
      - match: {apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition}
        at: spec.versions.*
        when: self.?subresources.?status.hasValue()
        each: >-
          ['allOf', 'anyOf', 'oneOf', 'not', 'default', 'enum', 'minProperties', 'maxProperties',
           'x-kubernetes-embedded-resource', 'x-kubernetes-int-or-string', 'x-kubernetes-map-type']
        assert: "!(item in self.?schema.?openAPIV3Schema.orValue({}))"
        field: schema.openAPIV3Schema.${item}
        message: ${item} cannot be used at the root of a version with the status subresource
        help: Move it down to spec, or write a rule under x-kubernetes-validations.

  - id: crd-schema-resource
    description: The schema of a whole or embedded resource is an object with the usual three fields.
    help: Correct the schema.
    cases:
      - at: x-kubernetes-embedded-resource
        assert: >-
          parent.?type.orValue('') == 'object' && !has(parent.additionalProperties)
          && (has(parent.properties) || schemaFlag(parent, 'preserve-unknown-fields'))
        message: an embedded resource is an object that has properties or preserves unknown fields
      - at: properties.apiVersion|kind|metadata
        when: schemaFlag(root, 'embedded-resource') || path.endsWith('.openAPIV3Schema.properties.' + key)
        let:
          wanted: "key == 'metadata' ? 'object' : 'string'"
        assert: self.?type.orValue('') == wanted
        field: type
        message: the type of ${key} must be ${wanted}

  - id: crd-schema-resource-metadata
    description: The defaults in an embedded resource give it a valid apiVersion, kind and metadata.
    match: {part: CrdEmbeddedResource}
    help: Correct the default, or remove it.
    cases:
      - match: {part: CrdMetadataSchema}
        at: x-kubernetes-embedded-resource
        assert: "!self"
        message: a resource cannot be embedded in another's metadata
        help: Remove it.
      - match: {part: CrdMetadataSchema}
        at: default
        assert: "!isInMapEntry"
        message: the entries of a map in metadata cannot have a default
      - at: properties.apiVersion.default
        assert: type(self) == string && self != '' && size(self.split('/')) <= 2
        message: ${toJson(self)} cannot be an apiVersion
      - at: properties.kind.default
        assert: type(self) == string && is1035Label(self.lowerAscii())
        message: ${toJson(self)} cannot be a kind
      - at: properties.metadata.default.*
        assert: fitsMetadata(key, self)
        message: this is not a valid metadata.${key}
      - at: properties.metadata.properties.*
        assert: "!has(self.default) || fitsMetadata(key, self.default)"
        field: default
        message: this is not a valid metadata.${key}

  - id: crd-schema-int-or-string
    description: An integer or string is no object.
    at: x-kubernetes-int-or-string
    assert: "!schemaFlag(parent, 'preserve-unknown-fields') && !schemaFlag(parent, 'embedded-resource')"
    message: an integer or string cannot preserve unknown fields or be a resource
    help: Keep one of the two extensions.

  - id: crd-schema-constraint
    description: Under allOf, anyOf, oneOf and not, a schema only tests what is declared outside them.
    match: {part: CrdConstraint}
    pointAt: key
    cases:
      - at:
          - type|description|title|default|nullable|additionalProperties
          - x-kubernetes-preserve-unknown-fields|x-kubernetes-embedded-resource|x-kubernetes-int-or-string
          - x-kubernetes-list-type|x-kubernetes-list-map-keys|x-kubernetes-map-type|x-kubernetes-validations
        assert: key == 'additionalProperties' && self == false && inRange(versions.kubernetes, '>=1.31.0-0')
        message: ${key} cannot be used under allOf, anyOf, oneOf or not
        help: Move it to the schema outside them.
      - at: properties.metadata
        assert: "false"
        message: metadata cannot be tested under allOf, anyOf, oneOf or not
        help: Write a rule under x-kubernetes-validations instead.
      - match: {part: CrdRootConstraint}
        assert: toJson(declared) != 'null'
        message: this is tested here, but not declared outside allOf, anyOf, oneOf and not
        help: Declare it at the same place outside them too.

  - id: crd-schema-merge-type
    description: A list is atomic, a set or a map, and an object is atomic or granular.
    help: Correct the value, or remove it.
    cases:
      - at: x-kubernetes-list-type
        assert: self in ['atomic', 'set', 'map'] && parent.?type.orValue('') == 'array'
        message: x-kubernetes-list-type must be atomic, set or map, and is only for the type array
      - at: x-kubernetes-map-type
        assert: self in ['atomic', 'granular'] && parent.?type.orValue('') == 'object'
        message: x-kubernetes-map-type must be atomic or granular, and is only for the type object

  - id: crd-schema-set
    description: The items of a set are atomic, and like those of a map list never null.
    let:
      listType: root[?'x-kubernetes-list-type'].orValue('atomic')
    cases:
      - at: items.nullable
        assert: "!(listType in ['set', 'map'])"
        message: the items of a ${listType} cannot be nullable
        help: Remove it.
      - at: items.type
        when: listType == 'set'
        assert: >-
          self == 'object' ? parent[?'x-kubernetes-map-type'].orValue('') == 'atomic'
          : parent[?'x-kubernetes-list-type'].orValue('atomic') == 'atomic'
        message: the items of a set must be atomic
        help: "Give an object x-kubernetes-map-type: atomic, or make the list a map with keys."

  - id: crd-schema-list-keys
    description: A map list has keys, which are scalar fields that every item has.
    let:
      fields: itemSchemaOf(parent).?properties.orValue({})
    cases:
      - at: x-kubernetes-list-type
        when: self == 'map'
        assert: "'x-kubernetes-list-map-keys' in parent && itemSchemaOf(parent).?type.orValue('') == 'object'"
        message: a map list needs x-kubernetes-list-map-keys, and items of the type object
        help: Name the fields that identify an item, or choose the list type set or atomic.
      - at: x-kubernetes-list-map-keys
        assert: parent[?'x-kubernetes-list-type'].orValue('') == 'map'
        message: x-kubernetes-list-map-keys is only for a map list
        help: "Add x-kubernetes-list-type: map."
      - at: x-kubernetes-list-map-keys.*
        assert: >-
          self in fields && !(fields[self].?type.orValue('') in ['object', 'array'])
          && parent['x-kubernetes-list-map-keys'].indexOf(self) == key
        message: the key ${self} is repeated, or is not a scalar property of the items
        help: Name a string, number or boolean under items.properties.
      - at: x-kubernetes-list-map-keys.*
        when: self in fields
        assert: >-
          (self in parent.items.?required.orValue([]) || has(fields[self].default))
          && !has(fields[self].nullable)
        message: the key ${self} must be required or have a default, and cannot be nullable
        help: List it under items.required.

  - id: crd-schema-default
    description: A default satisfies its own schema, without help from the defaults inside it.
    match: {part: CrdRootSchema}
    each: checkCrdDefaults(self)
    assert: "false"
    field: ${item.field}
    message: ${item.message}
    help: Change the default, or its schema.

  - id: crd-rule-expression
    description: A validation rule type-checks against its schema, at a bounded cost.
    match: {part: CrdRootSchema}
    each: checkCrdRules(self)
    assert: "false"
    field: ${item.field}
    offset: item.offset
    message: ${item.message}
    help: "${item.help != '' ? item.help : 'Correct the expression.'}"

  - id: crd-rule-place
    description: Where the root has rules, only the items of a list and the entries of an object can have their own.
    at: items|additionalProperties.x-kubernetes-validations
    match: {part: CrdSchemaUnderRules}
    when: has(root.type)
    assert: "root.type == (path.endsWith('.items.x-kubernetes-validations') ? 'array' : 'object')"
    pointAt: key
    message: these rules can never run, as the value around them is of the type ${root.type}
    help: Correct that type, or remove the rules.

  - id: crd-rule-form
    description: A validation rule has a message of one line, and points at a field of its schema.
    cases:
      - at: x-kubernetes-validations.*.rule|message|messageExpression
        assert: self.trim() != ''
        message: ${path} cannot be blank
        help: Fill it in, or remove it.
      - at: x-kubernetes-validations.*.message
        assert: "!self.trim().matches('[\\r\\n]')"
        message: ${path} cannot have line breaks
        help: Write it on one line, or fold it with >-.
      - at: x-kubernetes-validations.*.rule
        assert: has(parent.message) || !self.trim().matches('[\r\n]')
        message: a rule with line breaks needs a message
        help: Add a message, also beside a messageExpression.
      - at: x-kubernetes-validations.*.fieldPath
        assert: schemaAt(root, self).hasValue()
        message: ${self} is not a field of this schema
        help: Write a path from the rule's own place, such as .limits.cpu or .labels['a.b'], without list indexes.
