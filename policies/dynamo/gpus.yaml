# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: dynamo
description: The GPUs of a v1alpha1 service, which the operator turns into the resources of its main container.
source: ai-dynamo/dynamo, deploy/operator/internal/controller_common/resource.go
match: {apiVersion: nvidia.com/v1alpha1, part: DynamoComponent}

functions:
  isWholeNumber:
    params: [text]
    body: cel.bind(amount, quantity(text).asApproximateFloat(), amount == math.round(amount))

rules:
  - id: gpu-count
    description: Kubernetes gives a pod whole GPUs, and as many as its limit says.
    # The main container's own resources are laid over these, and the memory service turns GPUs into a claim.
    when: >-
      isQuantity(self) && !root.?extraPodSpec.?mainContainer.?resources.hasValue() && !has(root.gpuMemoryService)
    cases:
      - at: resources.limits.gpu
        assert: isWholeNumber(self)
        message: the limit of ${self} GPUs is not a whole number, so no pod can be created
        help: Ask for whole GPUs. To share one, use time-slicing, MPS or MIG.
      - at: resources.requests.gpu
        let:
          limit: root.resources.?limits.?gpu.orValue('')
        assert: "!isQuantity(limit) || quantity(limit).compareTo(quantity(self)) == 0"
        message: the request of ${self} GPUs differs from the limit of ${limit}, so no pod can be created
        help: Remove the request. A limit alone is enough.
