# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: gpu-operator
description: The grammar of a file of MIG layouts, inside the ConfigMap that holds it.
source: NVIDIA/mig-parted v0.15.0, api/spec/v1/spec.go

functions:
  isMigFile:
    params: [content]
    body: type(content) == map && 'mig-configs' in content
  isListOf:
    params: [kind, value]
    body: type(value) == list && value.all(each, type(each) == kind)
  isMigProfile:
    params: [name]
    body: >-
      name.matches('^([0-9]+c[.])?[0-9]+g[.][0-9]+gb([+-][^+-]+)?$')
      && (name.find('[+-].*') == '' || areMigAttributes(name.find('[+-].*').substring(1).split(',')))
  areMigAttributes:
    params: [names]
    body: names.distinct() == names && names.all(name, name.matches('^[a-zA-Z]([a-zA-Z0-9.]*[a-zA-Z0-9])?$'))

parts:
  # The text of the file. Searching it first spares parsing every other config.yaml.
  MigFile:
    - apiVersion: v1
      kind: ConfigMap
      at: data[config.yaml]
      when: self.contains('mig-configs') && isMigFile(parseYaml(self).orValue(null))
    - part: GpuOperatorValues
      at: migManager.config.data[config.yaml]
      when: type(self) == string && isMigFile(parseYaml(self).orValue(null))
  MigEntry:
    - part: MigFile
      at: $yaml.mig-configs.*.*
      when: type(self) == map && type(key) == int
      let:
        migDevices: self[?'mig-devices'].orValue(null)

rules:
  - id: mig-config
    description: The MIG manager refuses a whole file of layouts for one fault in it.
    match: {part: MigEntry}
    cases:
      # A file that cannot be read as one.
      - match: &config-map {apiVersion: v1, kind: ConfigMap}
        at: data[config.yaml]
        when: size(migMapNames) > 0 && isNamedMigMap(object)
        assert: isMigFile(parseYaml(self).orValue(null))
        message: >-
          a ClusterPolicy takes its MIG layouts from this file, but it
          ${parseYaml(self).hasValue() ? 'has no mig-configs' : 'is not valid YAML'}
        help: "Write a mapping with version: v1, and the layouts under mig-configs."
      - match: *config-map
        at: data[config.yaml]
        severity: warning
        when: ('\n' + self).contains('\nmig-configs:') && !isNamedMigMap(object)
        assert: parseYaml(self).hasValue()
        message: this looks like a file of MIG layouts, but it is not valid YAML
        help: Check its indentation and quotes.

      # The top of the file.
      - match: &file {part: MigFile}
        at: $yaml
        assert: self.?version.orValue(null) == 'v1'
        field: version
        message: "a file of MIG layouts must have version: v1"
        help: Set it, beside mig-configs.
      - match: *file
        at: $yaml
        each: self.map(name, name)
        assert: item in ['version', 'mig-configs']
        field: "[${item}]"
        pointAt: key
        message: a file of MIG layouts cannot have the key "${item}"
        help: Only version and mig-configs belong at the top. A layout goes under mig-configs.
      - match: *file
        at: $yaml
        assert: type(self['mig-configs']) == map && size(self['mig-configs']) > 0
        field: mig-configs
        message: mig-configs must be a mapping with at least one layout
        help: Give each layout's name as a key, with a list of entries under it.
      - match: *file
        at: $yaml.mig-configs
        when: type(self) == map
        each: self.map(name, name)
        assert: isListOf(map, self[item]) && size(self[item]) > 0
        field: "[${item}]"
        message: the MIG layout "${item}" must be a list of entries, with at least one
        help: "Start each entry with a dash, as in - {devices: all, mig-enabled: false}."

      # An entry.
      - each: self.map(name, name)
        assert: item in ['devices', 'device-filter', 'mig-enabled', 'mig-devices']
        field: "[${item}]"
        pointAt: key
        message: an entry of a MIG layout cannot have the key "${item}"
        help: Its keys are devices, device-filter, mig-enabled and mig-devices.
      - assert: has(self.devices) && (self.devices == 'all' || isListOf(int, self.devices))
        field: devices
        message: an entry of a MIG layout needs devices, as "all" or a list of GPU indexes
        help: "Write devices: all, or a list even for one GPU, as in devices: [0]."
      - at: device-filter
        assert: self == null || type(self) == string || isListOf(string, self)
        message: device-filter must be a string or a list of strings
        help: Quote each PCI id, as in "0x233010DE". Without quotes it is a number.
      - assert: type(self[?'mig-enabled'].orValue(null)) == bool
        field: mig-enabled
        message: an entry of a MIG layout needs mig-enabled, as true or false
        help: Set it, without quotes.
      - when: self[?'mig-enabled'].orValue(null) == true
        assert: migDevices != null
        field: mig-devices
        message: mig-devices is required where mig-enabled is true
        help: "Give a count for each profile, or mig-devices: {} to create none."
      - when: self[?'mig-enabled'].orValue(null) == false && type(migDevices) == map
        assert: size(migDevices) == 0
        field: mig-devices
        message: mig-devices must be empty where mig-enabled is false
        help: Set mig-enabled to true, or remove the devices.

      # An entry's mig-devices.
      - at: mig-devices
        assert: self == null || type(self) == map
        message: mig-devices must be a mapping from profile to count
        help: "Write it as in mig-devices: {1g.10gb: 7}."
      - at: mig-devices
        when: type(self) == map
        each: self.map(profile, profile)
        assert: isMigProfile(item)
        field: "[${item}]"
        pointAt: key
        message: '"${item}" is not the name of a MIG profile'
        help: Write it in lower case, as in 1g.10gb, 1c.2g.20gb or 1g.10gb+me.
      - at: mig-devices
        when: type(self) == map
        each: self.map(profile, profile)
        assert: self[item] == null || (type(self[item]) == int && self[item] >= 0)
        field: "[${item}]"
        message: the count of ${item} must be an integer, 0 or more
        help: Write a number without quotes.
      - at: mig-devices
        when: type(self) == map && size(self) > 0 && parent[?'mig-enabled'].orValue(null) != false
        assert: self.exists(profile, !(self[profile] in [0, null]))
        message: every count in mig-devices is 0
        help: "Raise one, or write mig-devices: {} to create none."
