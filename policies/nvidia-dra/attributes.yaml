# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: nvidia-dra
description: What selectors and constraints can read of NVIDIA's GPUs. These are warnings, as a newer driver may publish more.
source: kubernetes-sigs/dra-driver-nvidia-gpu from v25.3.2 to 9593204 (after v0.4.1), cmd/gpu-kubelet-plugin/{deviceinfo,mig}.go
match: {part: DeviceSelector}

let:
  # What any release has published, for whole GPUs, MIG devices or VFIO devices.
  published: >-
    {
      'attributes': ['type', 'uuid', 'productName', 'brand', 'architecture', 'cudaComputeCapability', 'driverVersion',
        'cudaDriverVersion', 'addressingMode', 'profile', 'parentUUID', 'deviceID', 'vendorID', 'iommuFDEnabled', 'numa',
        'gpuModuleID', 'index', 'minor', 'parentIndex', 'pcieBusID'],
      'capacity': ['memory', 'addressableMemory', 'multiprocessors', 'copyEngines', 'decoders', 'encoders', 'jpegEngines',
        'ofaEngines']
    }

functions:
  isPublished:
    params: [table, name]
    body: "name in published[table] || name.matches(table == 'attributes' ? '^partition[0-9]+$' : '^memorySlice[0-9]+$')"
  isTestedFor:
    params: [expression, name]
    body: expression.matches(r'has\([^()]*\.' + name + r'''\)|['"]''' + name + r'''['"]\s+in\s''')

rules:
  - id: unknown-attribute
    description: To read what a device lacks is an error, and the claim is then never allocated.
    severity: warning
    message: >-
      NVIDIA's GPUs have no ${table == 'attributes' ? 'attribute' : 'capacity'} "${name}"${suggestion(name, published[table])}
    help: >-
      ${isPublished(table == 'attributes' ? 'capacity' : 'attributes', name)
      ? 'Read it from device.' + (table == 'attributes' ? 'capacity.' : 'attributes.')
      : 'See what yours have with kubectl get resourceslices -o yaml.'}
    cases:
      # Only plain reads are found: device.attributes['gpu.nvidia.com'].name, or with ['name']. One that is tested for is meant.
      - at: cel.expression
        when: self.contains('gpu.nvidia.com')
        each: >-
          self.findAll(r'''(attributes|capacity)\[['"]gpu\.nvidia\.com['"]\](\.\w+\(?|\[['"]\w+)''')
            .filter(read, !read.endsWith('(')).distinct()
        let:
          table: item.find('^[a-z]+')
          name: item.find(r'\w+$')
        assert: isPublished(table, name) || isTestedFor(self, name)
        offset: self.indexOf(item) + size(item) - size(name)
      # Or through a name that cel.bind gives to all attributes.
      - at: cel.expression
        let:
          alias: self.find(r'''cel\.bind\(\s*\w+,\s*device\.attributes\[['"]gpu\.nvidia\.com['"]\]\s*,''').find(r'\w+,').replace(',', '')
          table: "'attributes'"
          name: item.find(r'\w+$')
        when: alias != ''
        each: self.findAll(r'[\s(,!&|]' + alias + r'\.\w+\(?').filter(read, !read.endsWith('(')).distinct()
        assert: isPublished(table, name) || isTestedFor(self, name)
        offset: self.indexOf(item) + size(item) - size(name)
      - match: {part: ResourceClaimSpec}
        at: devices.constraints.*.matchAttribute|distinctAttribute
        when: self.startsWith('gpu.nvidia.com/')
        let:
          table: "'attributes'"
          name: self.substring(15)
        assert: isPublished(table, name)

  - id: attribute-value
    description: A comparison that no GPU can meet selects none.
    severity: warning
    at: cel.expression
    each: self.findAll(r'''attributes\[['"]gpu\.nvidia\.com['"]\]\.''' + comparison)
    offset: self.indexOf(item) + size(item) - size(literal)
    let:
      literal: item.find(r'''['"][^'"]*['"]$''')
    cases:
      - let:
          comparison: >-
            r'''(cudaComputeCapability|cudaDriverVersion|driverVersion)\s*(==|<=?|>=?)\s*['"][^'"]*['"]'''
        assert: "false"
        message: this attribute is a version, and cannot be compared with the text ${literal}
        help: Write it as in cudaComputeCapability.compareTo(semver('8.0.0')) >= 0.
      - let:
          comparison: >-
            r'''type\s*==\s*['"][^'"]*['"]'''
        assert: literal == literal.lowerAscii()
        message: no device has the type ${literal}
        help: The types are in lower case, such as gpu, mig and vfio.

  - id: resource-name-as-domain
    description: nvidia.com/gpu is the device plugin's resource. The DRA driver, its class and its attributes go by gpu.nvidia.com.
    severity: warning
    at: cel.expression
    let:
      slip: self.find(r'''(attributes\[|capacity\[|driver *== *)['"]nvidia\.com(/gpu)?['"]''')
    assert: slip == ''
    offset: self.indexOf(slip)
    message: no device of NVIDIA's driver has the domain ${slip.find('nvidia[./a-z]*')}
    help: Use gpu.nvidia.com.
