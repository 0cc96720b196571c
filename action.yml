name: cuda-tidy
description: Finds faults in CUDA programs and annotates them in the pull request.

inputs:
  args:
    description: Options, files and folders for cuda-tidy. Quotes group words, and nothing is expanded.
    default: .
  sarif-file:
    description: Where to write a SARIF report as well.
    default: ''
  wheel:
    description: The path or URL of a wheel to install. By default the action builds one and caches it.
    default: ''

runs:
  using: composite
  steps:
    - id: source
      if: inputs.wheel == ''
      shell: bash
      run: '"$GITHUB_ACTION_PATH/scripts/action" key >> "$GITHUB_OUTPUT"'
    - id: cache
      if: inputs.wheel == ''
      uses: actions/cache/restore@v4
      with:
        path: ${{ runner.temp }}/cuda-tidy-wheel
        key: ${{ steps.source.outputs.key }}
    - shell: bash
      run: '"$GITHUB_ACTION_PATH/scripts/action" install'
      env:
        INPUT_WHEEL: ${{ inputs.wheel }}
    # Saved now, because findings fail the job.
    - if: inputs.wheel == '' && steps.cache.outputs.cache-hit != 'true'
      uses: actions/cache/save@v4
      with:
        path: ${{ runner.temp }}/cuda-tidy-wheel
        key: ${{ steps.source.outputs.key }}
    - shell: bash
      run: '"$GITHUB_ACTION_PATH/scripts/action" analyse'
      env:
        INPUT_ARGS: ${{ inputs.args }}
        INPUT_SARIF_FILE: ${{ inputs.sarif-file }}
