name: schemacheck
description: Finds the faults in a Terraform or OpenTofu provider that its users would meet.
inputs:
  working-directory:
    description: A folder of the provider's module.
    default: .
  args:
    description: More flags, parted by spaces, such as "-against latest".
    default: ""
  sarif-file:
    description: If set, the report goes to this file as SARIF, in place of annotations.
    default: ""
  go-version:
    description: The Go that builds schemacheck and the provider. It must be 1.25 or later.
    default: stable
runs:
  using: composite
  steps:
    - id: go
      uses: actions/setup-go@v6
      with:
        go-version: ${{ inputs.go-version }}
        cache: false
    - id: folders
      shell: bash
      run: |
        {
          echo "build=$(go env GOCACHE)"
          echo "modules=$(go env GOMODCACHE)"
        } >> "$GITHUB_OUTPUT"
    # The two halves are apart so that a run with findings saves its cache too.
    - id: cache
      uses: actions/cache/restore@v4
      with:
        path: |
          ${{ steps.folders.outputs.build }}
          ${{ steps.folders.outputs.modules }}
        key: schemacheck-${{ runner.os }}-${{ runner.arch }}-${{ steps.go.outputs.go-version }}-${{ hashFiles('**/go.sum') }}
        restore-keys: schemacheck-${{ runner.os }}-${{ runner.arch }}-${{ steps.go.outputs.go-version }}-
    - name: Check the provider
      shell: bash
      env:
        FOLDER: ${{ inputs.working-directory }}
        ARGS: ${{ inputs.args }}
        SARIF_FILE: ${{ inputs.sarif-file }}
      run: |
        GOWORK=off GOFLAGS=-buildvcs=false go -C "$GITHUB_ACTION_PATH" build -o "$RUNNER_TEMP/schemacheck" ./cmd/schemacheck
        read -r -d '' -a flags <<< "$ARGS" || true
        if [ -n "$SARIF_FILE" ]; then
          "$RUNNER_TEMP/schemacheck" -format sarif "${flags[@]}" "$FOLDER" > "$SARIF_FILE"
        else
          "$RUNNER_TEMP/schemacheck" -format github "${flags[@]}" "$FOLDER"
        fi
    - if: ${{ !cancelled() && steps.cache.outputs.cache-primary-key && steps.cache.outputs.cache-hit != 'true' }}
      uses: actions/cache/save@v4
      with:
        path: |
          ${{ steps.folders.outputs.build }}
          ${{ steps.folders.outputs.modules }}
        key: ${{ steps.cache.outputs.cache-primary-key }}
