name: conflictlint
description: Fail a pull request that makes Kubernetes controllers fight, spin or lose writes
branding: {icon: git-merge, color: orange}

inputs:
  args:
    description: Flags and packages, separated by blanks and taken as they are, with no quoting
    default: ./...
  working-directory:
    description: The directory to run in
    default: .
  only-new:
    description: With false, report all findings and not only those that the change brings
    default: "true"
  base:
    description: The branch, tag or commit whose merge base to compare with. By default it is the event's
    default: ""
  go-version:
    description: The Go to install. If it is empty, the one on the PATH is used
    default: stable

runs:
  using: composite
  steps:
    - if: inputs.go-version != ''
      uses: actions/setup-go@v7
      with:
        go-version: ${{ inputs.go-version }}
        # Both names, so that the key differs from that of the project's builds, which cache more.
        cache-dependency-path: |
          **/go.mod
          **/go.sum

    - id: build
      name: Name this build
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/action/build.sh" name >> "$GITHUB_OUTPUT"

    # A push to the default branch saves an entry under its commit, which is the base of later pull requests.
    - id: restore
      uses: actions/cache/restore@v6
      with:
        path: ${{ runner.temp }}/${{ steps.build.outputs.name }}
        key: ${{ steps.build.outputs.name }}-${{ github.job }}-${{ github.event.pull_request.base.sha || github.event.merge_group.base_sha || github.sha }}
        restore-keys: |
          ${{ steps.build.outputs.name }}-${{ github.job }}-
          ${{ steps.build.outputs.name }}-

    - name: Build conflictlint
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/action/build.sh" into "$CACHE_DIRECTORY"
      env:
        CACHE_DIRECTORY: ${{ runner.temp }}/${{ steps.build.outputs.name }}

    - id: check
      name: Run conflictlint
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      run: bash "$GITHUB_ACTION_PATH/action/check.sh"
      env:
        CACHE_DIRECTORY: ${{ runner.temp }}/${{ steps.build.outputs.name }}
        ARGS: ${{ inputs.args }}
        ONLY_NEW: ${{ inputs.only-new }}
        BASE: ${{ inputs.base }}
        PULL_HEAD: ${{ github.event.pull_request.head.sha }}
        PULL_BASE: ${{ github.event.pull_request.base.sha }}
        PULL_TARGET: ${{ github.event.pull_request.base.ref }}
        PULL_MERGED_AS: ${{ github.event.pull_request.merged_at && github.event.pull_request.merge_commit_sha }}
        COMMENTED_PULL: ${{ github.event.issue.pull_request && github.event.issue.number }}
        # After a pull_request_target run, workflow_run.head_sha is not the pull request's commit.
        TRIGGER_COMMIT: ${{ github.event.workflow_run.head_commit.id || github.event.check_run.head_sha || github.event.check_suite.head_sha || github.event.sha }}
        PREVIOUS_COMMIT: ${{ github.event.merge_group.base_sha || github.event.before }}
        DEFAULT_BRANCH: ${{ github.event.repository.default_branch }}

    # A run that fails is saved too, since the next one brings the fix.
    - if: ${{ !cancelled() && steps.check.outcome != 'skipped' && steps.restore.outputs.cache-hit != 'true' }}
      uses: actions/cache/save@v6
      with:
        path: ${{ runner.temp }}/${{ steps.build.outputs.name }}
        key: ${{ steps.restore.outputs.cache-primary-key }}
