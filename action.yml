name: cardnim
description: Check Card Nim scenario files, or judge a solver. It builds cardnim once for each revision, and caches it.
branding:
  icon: check-circle
  color: green

inputs:
  command:
    description: check or judge
    default: check
  args:
    description: The command's paths and flags, in which quotes group words. No shell runs them
    default: ""
  solver:
    description: For judge, the command that starts your solver, such as python3 solver.py
    default: ""
  working-directory:
    description: The folder to run in
    default: .

runs:
  using: composite
  steps:
    - id: source
      shell: bash
      run: |
        cd "$GITHUB_ACTION_PATH"
        digest=$(find Cargo.toml Cargo.lock build.rs spec/lean/wasm src -type f | sort | xargs cat | git hash-object --stdin)
        echo "key=cardnim-$ImageOS-$RUNNER_ARCH-$digest" >>"$GITHUB_OUTPUT"
    - id: cache
      uses: actions/cache/restore@27d5ce7f107fe9357f9df03efb73ab90386fccae # v5.0.5
      with:
        path: ${{ runner.temp }}/cardnim
        key: ${{ steps.source.outputs.key }}
    - if: steps.cache.outputs.cache-hit != 'true'
      shell: bash
      run: |
        cd "$GITHUB_ACTION_PATH"
        cargo install --locked --path . --root "$RUNNER_TEMP/cardnim"
    # Now, since a job that fails saves nothing at its end.
    - if: steps.cache.outputs.cache-hit != 'true'
      uses: actions/cache/save@27d5ce7f107fe9357f9df03efb73ab90386fccae # v5.0.5
      with:
        path: ${{ runner.temp }}/cardnim
        key: ${{ steps.source.outputs.key }}
    - shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        CARDNIM: ${{ runner.temp }}/cardnim/bin/cardnim
        INPUT_COMMAND: ${{ inputs.command }}
        INPUT_ARGS: ${{ inputs.args }}
        INPUT_SOLVER: ${{ inputs.solver }}
      run: python "$GITHUB_ACTION_PATH/.github/action.py"
