name: policycheck
description: Tells you whether a Kubernetes cluster will take a change, at the line that causes it.
branding: {icon: check-circle, color: green}

inputs:
  paths:
    description: Files and folders to check, one on a line.
    default: .
  base:
    description: >-
      The git revision that holds the old state. By default it is the target of the pull request or
      merge queue, or what a branch was before a push. With `none`, every file is checked as new.
    default: ""
  sync:
    description: >-
      Whether `policycheck sync` downloads charts, bases, rules and schemas first. With `true`, a
      failed download fails the step. With `try`, it is a warning. With `false`, nothing is asked.
    default: "true"
  fail-on:
    description: The severity from which the step fails (note, warning, error or never).
    default: ""
  args:
    description: Further arguments, one on a line, such as `--component=kubernetes=1.34`.
    default: ""
  sarif-file:
    description: Also write a SARIF report to this file.
    default: ""
  working-directory:
    description: The folder from which paths count.
    default: .

runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v6
      with: {python-version: "3.13", update-environment: false}

    # -I keeps modules in the checked repository from standing in for venv and pip.
    - name: Install policycheck
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
      run: |
        "$PYTHON" -I -m venv "$RUNNER_TEMP/policycheck"
        "$RUNNER_TEMP/policycheck/bin/python" -I -m pip install --quiet "$GITHUB_ACTION_PATH"

    - name: Find the base
      id: base
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        BASE: ${{ inputs.base }}
        TARGET: ${{ github.base_ref || github.event.merge_group.base_ref }}
        BEFORE: ${{ github.event_name == 'push' && github.ref_type == 'branch' && github.event.before || '' }}
        BRANCH: ${{ github.ref_name }}
        DEFAULT_BRANCH: ${{ github.event.repository.default_branch }}
      run: |
        has() { git rev-parse --verify --quiet "$1^{commit}" > /dev/null; }

        # Before a new branch there is only a row of zeros.
        if [[ -z $TARGET && $BEFORE =~ ^0+$ && $BRANCH != "$DEFAULT_BRANCH" ]]; then
          TARGET=$DEFAULT_BRANCH
        fi
        wanted=()
        if [[ -z $BASE && -n $TARGET ]]; then
          branch=${TARGET#refs/heads/}
          BASE=origin/$branch
          has "refs/remotes/$BASE" || wanted=("+refs/heads/$branch:refs/remotes/$BASE")
        elif [[ -z $BASE && $BEFORE =~ ^[0-9a-f]+$ && ! $BEFORE =~ ^0+$ ]]; then
          BASE=$BEFORE
        fi
        if [[ -z $BASE || $BASE == none ]]; then exit 0; fi

        # The default checkout has one commit, and so no merge base.
        if [[ $(git rev-parse --is-shallow-repository) == true ]]; then
          wanted=(--unshallow "$(git rev-parse HEAD)" "+refs/heads/*:refs/remotes/origin/*")
        fi
        if (( ${#wanted[@]} )); then
          git fetch --quiet --no-tags origin "${wanted[@]}" ||
            echo "::warning::The base cannot be fetched. Check out with fetch-depth: 0."
        fi
        # After a forced push, no branch leads to the old commit.
        if [[ $BASE == "$BEFORE" ]]; then
          has "$BASE" || git fetch --quiet --no-tags origin "$BASE" || true
          if ! git merge-base "$BASE" HEAD > /dev/null; then
            echo "::warning::The commit before this push is not at hand. Every file is checked as new."
            exit 0
          fi
        fi
        echo "ref=${BASE//$'\n'/ }" >> "$GITHUB_OUTPUT"

    - id: restore
      if: inputs.sync != 'false'
      uses: actions/cache/restore@v4
      with:
        path: ${{ runner.temp }}/policycheck-cache/store
        key: policycheck-store-${{ hashFiles('**/policycheck.lock') }}
        restore-keys: policycheck-store-

    - name: Sync
      id: sync
      if: inputs.sync != 'false'
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        POLICYCHECK_CACHE_DIR: ${{ runner.temp }}/policycheck-cache
        REF: ${{ steps.base.outputs.ref }}
        SYNC: ${{ inputs.sync }}
        ARGS: ${{ inputs.args }}
      run: |
        command=("$RUNNER_TEMP/policycheck/bin/policycheck" sync)
        if [[ -n $REF ]]; then command+=("--base=$REF"); fi
        while read -r line; do
          if [[ $line =~ ^--(no-config$|config$|config=) || ${previous-} == --config ]]; then
            command+=("$line")
          fi
          previous=$line
        done <<< "$ARGS"

        if ! "${command[@]}"; then
          if [[ $SYNC == try ]]; then
            echo "::warning::Not everything was downloaded. The check lists what that leaves out."
          else
            echo "failed=true" >> "$GITHUB_OUTPUT"
          fi
        fi

    # Before the check, so that the downloads are kept when that fails.
    - if: inputs.sync != 'false' && steps.restore.outputs.cache-hit != 'true' && hashFiles('**/policycheck.lock') != ''
      uses: actions/cache/save@v4
      with:
        path: ${{ runner.temp }}/policycheck-cache/store
        key: ${{ steps.restore.outputs.cache-primary-key }}

    - name: Check
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        POLICYCHECK_CACHE_DIR: ${{ runner.temp }}/policycheck-cache
        PATHS: ${{ inputs.paths }}
        REF: ${{ steps.base.outputs.ref }}
        SYNC_FAILED: ${{ steps.sync.outputs.failed }}
        FAIL_ON: ${{ inputs.fail-on }}
        ARGS: ${{ inputs.args }}
        SARIF_FILE: ${{ inputs.sarif-file }}
      run: |
        command=("$RUNNER_TEMP/policycheck/bin/policycheck" check)
        if [[ -n $REF ]]; then command+=("--base=$REF"); fi
        if [[ -n $FAIL_ON ]]; then command+=("--fail-on=$FAIL_ON"); fi
        while read -r line; do
          if [[ -n $line ]]; then command+=("$line"); fi
        done <<< "$ARGS"
        paths=()
        while read -r line; do
          if [[ -n $line ]]; then paths+=("$line"); fi
        done <<< "${PATHS:-.}"

        if [[ -n $SARIF_FILE ]]; then
          "${command[@]}" --format=sarif "--output=$SARIF_FILE" --fail-on=never -- "${paths[@]}"
        fi
        "${command[@]}" --format=github -- "${paths[@]}"
        if [[ -n $SYNC_FAILED ]]; then
          echo "::error::A download failed, as the log of the sync says. With 'sync: try' that is a warning."
          exit 2
        fi
