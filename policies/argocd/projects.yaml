# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: argocd
description: Whether an application's project exists, and allows its destination and repositories.
source: argoproj/argo-cd 3.6, pkg/apis/application/v1alpha1/app_project_types.go and util/git/git.go
match: {part: ApplicationSpec}

let:
  projects: objects('argoproj.io', 'AppProject')
  # A global project adds its destinations and repositories to others.
  hasGlobalProjects: >-
    objects('', 'ConfigMap').exists(settings,
      nameOf(settings) == 'argocd-cm' && 'globalProjects' in settings.?data.orValue({}))
  # A cluster or repository whose Secret names a project is allowed in it without being listed.
  widenedProjects: >-
    objects('', 'Secret').filter(secret, 'argocd.argoproj.io/secret-type' in secret.?metadata.?labels.orValue({}))
    .map(secret, [?secret.?data.?project, ?secret.?stringData.?project.optMap(name, base64.encode(bytes(name)))]).flatten()

functions:
  nameOf:
    params: [resource]
    body: resource.?metadata.?name.orValue('')
  stemOf:
    description: A name without the digits and single letters that tell siblings apart, as in team-1 or team-b.
    params: [name]
    body: name.findAll('[^-0-9]{2,}').join('-')
  # What the set lacks is often made elsewhere, so absence alone is no fault. Projects stand in
  # Argo CD's namespace, which need not be the application's, so all namespaces count.
  danglingReference:
    description: The name that was probably meant, if the project seems not to exist.
    params: [name]
    body: >-
      name in ['', 'default'] || !isLiteral(name) || projects.exists(project, nameOf(project) == name) ? optional.none()
      : nearest(name, projects.map(project, nameOf(project)).filter(other, stemOf(other) != stemOf(name)))
  projectSpecs:
    description: The specs that the name may stand for. There are none where more is allowed than they say.
    params: [written]
    body: >-
      cel.bind(name, written == '' ? 'default' : written,
      cel.bind(named, projects.filter(project, nameOf(project) == name),
        size(named) == 0 || hasGlobalProjects || base64.encode(bytes(name)) in widenedProjects
        ? [] : named.map(project, project.?spec.orValue({}))))

  isPlainGlob:
    description: Whether `fits` can read the pattern. Classes, alternatives, escapes and templates are not judged.
    params: [pattern]
    body: "!pattern.matches(r'[\\[{\\\\]')"
  fits:
    description: Whether the glob takes the text; with a leading "!", whether it does not. `letter` is what * repeats.
    params: [pattern, text, letter]
    body: >-
      pattern == '*' || pattern.startsWith('!') != text.matches('^' +
        pattern.substring(pattern.startsWith('!') ? 1 : 0).findAll(r'\*\*|[*?]|[^*?]+').map(piece,
          piece == '**' ? '.*' : piece == '*' ? letter + '*' : piece == '?' ? letter : r'\Q' + piece + r'\E').join() + '$')
  shutsOut:
    params: [pattern, text, letter]
    body: pattern.startsWith('!') && !fits(pattern, text, letter)

  # Argo CD knows both the name and the server of a cluster, and a manifest gives only one: `way`.
  # An entry that uses the other may therefore allow the destination, and never denies it.
  refusesDestination:
    params: [entries, way, cluster, space]
    body: >-
      cel.bind(otherWay, way == 'server' ? 'name' : 'server',
        entries.all(entry, entry.all(name, pattern, isPlainGlob(pattern))) && (
          !entries.exists(entry, fits(entry.?namespace.orValue(''), space, '.')
            && (isSet(entry, otherWay) || fits(entry[?way].orValue(''), cluster, '.')))
          || entries.exists(entry, !isSet(entry, otherWay) && shutsOut(entry[?way].orValue(''), cluster, '.')
            && fits(entry.?namespace.orValue(''), space, '.'))
          || entries.exists(entry, shutsOut(entry.?namespace.orValue(''), space, '.')
            && (entry.?server.orValue('') == '*' || way == 'server' && fits(entry.?server.orValue(''), cluster, '.')))))

  plainAddress:
    description: The address in lower case, without ".git", and with both ways of writing SSH made one.
    params: [address]
    body: >-
      cel.bind(lower, address.trim().lowerAscii(),
      cel.bind(plain, lower.matches('^[^/:]*@[^@]+$') ? lower.replace(':', '/', 1) : lower.replace('ssh://', '', 1),
        plain.endsWith('.git') ? plain.substring(0, size(plain) - 4) : plain))
  refusesRepository:
    params: [written, address]
    body: >-
      cel.bind(patterns, written.map(pattern, plainAddress(pattern)),
        patterns.all(pattern, isPlainGlob(pattern)) && (
          !patterns.exists(pattern, fits(pattern, address, '[^/]'))
          || patterns.exists(pattern, shutsOut(pattern, address, '[^/]'))))

rules:
  - id: dangling-project
    description: An application whose project does not exist is not synced.
    severity: warning
    at: project
    let:
      meant: danglingReference(self)
    assert: "!meant.hasValue()"
    message: there is no AppProject "${self}" here; did you mean "${meant.orValue('')}"?
    help: Correct the name, unless that project is made elsewhere.

  - id: removed-project
    description: An application is no longer synced when its project is removed.
    severity: warning
    at: project
    yieldsTo: [argocd/dangling-project]
    when: self != 'default' && !projects.exists(project, nameOf(project) == self)
    assert: "!wasRemoved('argoproj.io', 'AppProject', object.metadata.?namespace.orValue(''), self)"
    message: this change removes the AppProject "${self}"
    help: Move the application to another project, or keep that one.

  - id: destination-not-allowed
    description: An application is synced only to a destination that its project allows.
    severity: warning
    at: destination
    let:
      specs: projectSpecs(root.project)
      way: "isSet(self, 'server') ? 'server' : 'name'"
      cluster: self[?way].orValue('').find('.*[^/]')
      space: self.?namespace.orValue('')
    when: size(specs) > 0 && isSet(self, 'server') != isSet(self, 'name') && isLiteral(cluster + space)
    assert: specs.exists(spec, !refusesDestination(spec.?destinations.orValue([]), way, cluster, space))
    field: namespace
    message: the project "${root.project}" does not allow the namespace "${space}" on ${cluster}
    help: Add it to the project's destinations, unless a global project or a cluster scoped to this one allows it.

  - id: repository-not-allowed
    description: An application is synced only from repositories that its project allows.
    severity: warning
    let:
      specs: projectSpecs(application.project)
    when: size(specs) > 0 && self != '' && isLiteral(self)
    assert: specs.exists(spec, !refusesRepository(spec.?sourceRepos.orValue([]), plainAddress(self)))
    message: the project "${application.project}" does not allow the repository ${self}
    help: >-
      Add it to the project's sourceRepos, where * stops at a slash and ** does not,
      unless a global project or a repository scoped to this one allows it.
    cases:
      - match: {part: ApplicationSource}
        at: repoURL
        let: {application: "object.kind == 'Application' ? object.spec : object.spec.template.spec"}
      - at: sourceHydrator.drySource|syncSource.repoURL
        let: {application: root}
