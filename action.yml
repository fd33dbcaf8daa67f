name: groundrules check
description: Finds what is out of date in the files that coding agents load, and marks it on the pull request.

inputs:
  changes:
    description: Also note the files that usually change with those of a pull request. That needs the whole history.
    default: "true"
  sarif-file:
    description: Also write the findings to this file, for code scanning.
    default: ""
  working-directory:
    description: The folder of the repository.
    default: .

runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v5
      with:
        python-version: "3.12"
        update-environment: false
    - name: Install groundrules
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
      run: |
        "$PYTHON" -m venv "$RUNNER_TEMP/groundrules"
        "$RUNNER_TEMP/groundrules/bin/pip" install --quiet "$GITHUB_ACTION_PATH"
    - name: Check
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        CHANGES: ${{ inputs.changes }}
        SARIF_FILE: ${{ inputs.sarif-file }}
      run: |
        check=("$RUNNER_TEMP/groundrules/bin/groundrules" check)
        if [ "$CHANGES" = true ] && [ -n "${GITHUB_BASE_REF:-}" ]; then check+=(--changes); fi
        if [ -n "$SARIF_FILE" ]; then "${check[@]}" --format sarif > "$SARIF_FILE" || [ $? -eq 1 ]; fi
        "${check[@]}" --format github
