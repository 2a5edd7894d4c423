# The generators of an ApplicationSet that ask a git host, as of Argo CD 3.6.
$defs:
  Repositories:
    $ref: "application-set.yaml#/$defs/Polling"
    properties:
      cloneProtocol: {type: string}
      filters:
        type: array
        items:
          type: object
          properties:
            repositoryMatch: {type: string}
            branchMatch: {type: string}
            labelMatch: {type: string}
            pathsExist: {$ref: "common.yaml#/$defs/Strings"}
            pathsDoNotExist: {$ref: "common.yaml#/$defs/Strings"}
      github:
        $ref: "#/$defs/TokenHost"
        required: [organization]
        properties:
          organization: {type: string}
          appSecretName: {type: string}
          allBranches: {type: boolean}
          excludeArchivedRepos: {type: boolean}
      gitlab:
        $ref: "#/$defs/TokenHost"
        required: [group]
        properties:
          group: {type: string}
          topic: {type: string}
          allBranches: {type: boolean}
          includeSubgroups: {type: boolean}
          includeSharedProjects: {type: boolean}
          includeArchivedRepos: {type: boolean}
          insecure: {type: boolean}
          caRef: {$ref: "#/$defs/ConfigMapKey"}
      gitea:
        $ref: "#/$defs/TokenHost"
        required: [api, owner]
        properties:
          owner: {type: string}
          allBranches: {type: boolean}
          excludeArchivedRepos: {type: boolean}
          insecure: {type: boolean}
      bitbucket:
        type: object
        required: [owner, user, appPasswordRef]
        properties:
          owner: {type: string}
          user: {type: string}
          appPasswordRef: {$ref: "#/$defs/SecretKey"}
          allBranches: {type: boolean}
      bitbucketServer:
        $ref: "#/$defs/BitbucketServer"
        required: [api, project]
        properties:
          allBranches: {type: boolean}
      azureDevOps:
        type: object
        required: [organization, teamProject, accessTokenRef]
        properties:
          api: {type: string}
          organization: {type: string}
          teamProject: {type: string}
          accessTokenRef: {$ref: "#/$defs/SecretKey"}
          allBranches: {type: boolean}
      awsCodeCommit:
        type: object
        properties:
          region: {type: string}
          role: {type: string}
          allBranches: {type: boolean}
          tagFilters:
            type: array
            items:
              type: object
              required: [key]
              properties:
                key: {type: string}
                value: {type: string}

  PullRequests:
    $ref: "application-set.yaml#/$defs/Polling"
    properties:
      continueOnRepoNotFoundError: {type: boolean}
      filters:
        type: array
        items:
          type: object
          properties:
            branchMatch: {type: string}
            targetBranchMatch: {type: string}
            titleMatch: {type: string}
      github:
        $ref: "#/$defs/TokenHost"
        required: [owner, repo]
        properties:
          owner: {type: string}
          repo: {type: string}
          labels: {$ref: "common.yaml#/$defs/Strings"}
          appSecretName: {type: string}
      gitlab:
        $ref: "#/$defs/TokenHost"
        required: [project]
        properties:
          project: {type: string}
          labels: {$ref: "common.yaml#/$defs/Strings"}
          pullRequestState: {type: string}
          insecure: {type: boolean}
          caRef: {$ref: "#/$defs/ConfigMapKey"}
      gitea:
        $ref: "#/$defs/TokenHost"
        required: [api, owner, repo]
        properties:
          owner: {type: string}
          repo: {type: string}
          labels: {$ref: "common.yaml#/$defs/Strings"}
          insecure: {type: boolean}
      bitbucket:
        $ref: "#/$defs/Bitbucket"
        required: [owner, repo]
        properties:
          owner: {type: string}
          repo: {type: string}
      bitbucketServer:
        $ref: "#/$defs/BitbucketServer"
        required: [api, project, repo]
        properties:
          repo: {type: string}
      # Unlike its twin above, this key is all in lower case.
      azuredevops:
        $ref: "#/$defs/TokenHost"
        required: [organization, project, repo]
        properties:
          organization: {type: string}
          project: {type: string}
          repo: {type: string}
          labels: {$ref: "common.yaml#/$defs/Strings"}

  TokenHost:
    type: object
    properties:
      api: {type: string}
      tokenRef: {$ref: "#/$defs/SecretKey"}

  Bitbucket:
    type: object
    properties:
      api: {type: string}
      bearerToken: {type: object, required: [tokenRef], properties: {tokenRef: {$ref: "#/$defs/SecretKey"}}}
      basicAuth:
        type: object
        required: [username, passwordRef]
        properties:
          username: {type: string}
          passwordRef: {$ref: "#/$defs/SecretKey"}

  BitbucketServer:
    $ref: "#/$defs/Bitbucket"
    properties:
      project: {type: string}
      insecure: {type: boolean}
      caRef: {$ref: "#/$defs/ConfigMapKey"}

  SecretKey:
    type: object
    required: [secretName, key]
    properties:
      secretName: {type: string}
      key: {type: string}

  ConfigMapKey:
    type: object
    required: [configMapName, key]
    properties:
      configMapName: {type: string}
      key: {type: string}
