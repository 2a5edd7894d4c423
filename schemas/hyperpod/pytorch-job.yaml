# HyperPodPyTorchJob, sagemaker.amazonaws.com/v1, as the HyperPod CLI 3.9 knows it.
$defs:
  HyperPodPyTorchJob:
    type: object
    properties:
      status: {$ref: "builtin:embedded/common.yaml#/$defs/Status"}
      spec:
        type: object
        properties:
          nprocPerNode: {type: string}
          runPolicy: {$ref: "#/$defs/RunPolicy"}
          elasticPolicy: {$ref: "#/$defs/ElasticPolicy"}
          replicaSpecs:
            type: array
            x-kubernetes-patch-merge-key: name
            items:
              type: object
              required: [name]
              properties:
                name: {type: string}
                template: {$ref: "kubernetes:core.v1.PodTemplateSpec"}
                replicas: {type: integer}
                maxReplicas: {type: integer}
                spares: {type: integer}

  RunPolicy:
    type: object
    properties:
      suspend: {type: boolean}
      workloadMode: {type: string}
      cleanPodPolicy: {type: string}
      jobMaxRetryCount: {type: integer}
      startupDeadlineSeconds: {type: integer}
      activeDeadlineSeconds: {type: integer}
      faultDeadlineSeconds: {type: integer}
      ttlSecondsAfterFinished: {type: integer}
      logMonitoringConfiguration: {type: array, items: {$ref: "#/$defs/LogRule"}}
      restartPolicy:
        type: object
        required: [evalPeriodSeconds]
        properties:
          evalPeriodSeconds: {type: integer}
          numRestartBeforeFullJobRestart: {type: integer}
          maxFullJobRestarts: {type: integer}
          maxNumRepeatOffendersToAvoid: {type: integer}
          scaleUpSnoozeTimeInSeconds: {type: integer}

  LogRule:
    type: object
    required: [name, logPattern]
    properties:
      name: {type: string}
      logPattern: {type: string}
      stopPattern: {type: string}
      expectedStartCutOffInSeconds: {type: integer}
      expectedRecurringFrequencyInSeconds: {type: integer}
      operator: {type: string}
      metricThreshold: {type: number}
      metricEvaluationDataPoints: {type: integer}

  ElasticPolicy:
    type: object
    properties:
      minReplicas: {type: integer}
      maxReplicas: {type: integer}
      replicaIncrementStep: {type: integer}
      replicaDiscreteValues: {type: array, items: {type: integer}}
      scalingTimeoutInSeconds: {type: integer}
      gracefulShutdownTimeoutInSeconds: {type: integer}
      faultyScaleDownTimeoutInSeconds: {type: integer}
