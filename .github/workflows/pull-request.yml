name: Pull request

on:
  pull_request:
  # A run on main leaves the compiler cache that pull requests start from.
  push:
    branches: [main]

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  check:
    name: ${{ matrix.check }}
    runs-on: ubuntu-24.04
    container: debian:12
    timeout-minutes: 120
    strategy:
      fail-fast: false
      matrix:
        check: [tests, web, lint, sanitizers, platforms, gate]
    defaults:
      run:
        shell: bash
    env:
      CCACHE_DIR: /ccache
      CCACHE_MAXSIZE: 2G
      # Lint and the package checks remember their clean results here.
      XDG_CACHE_HOME: /ccache/results
    steps:
      # The scripts install the rest. Without git, the checkout would be a mere archive.
      - name: Install git and Python
        run: |
          apt-get update -qq
          apt-get install -y -qq --no-install-recommends ca-certificates git python3
          git config --global --add safe.directory '*'

      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
          persist-credentials: false

      # Debian 12's Node is too old for the linters and the package.
      - uses: actions/setup-node@v4
        if: matrix.check == 'web' || matrix.check == 'lint'
        with:
          node-version: 20

      # scripts/web installs Emscripten with it.
      - uses: mamba-org/setup-micromamba@v2
        if: matrix.check == 'web'
        with:
          init-shell: none

      - uses: actions/cache@v4
        with:
          path: /ccache
          key: ccache-${{ matrix.check }}-${{ github.sha }}
          restore-keys: ccache-${{ matrix.check }}-

      - name: Tests
        if: matrix.check == 'tests'
        run: .ci/run tests samples package manual reference bindings scripts

      # Emscripten takes 2 GB, so it is kept out of the cache.
      - name: WebAssembly, the npm package and the web testbed
        if: matrix.check == 'web'
        run: XDG_CACHE_HOME=/tmp/cache .ci/run web

      - name: Lint
        if: matrix.check == 'lint'
        run: .ci/run lint

      - name: ASan, UBSan and ThreadSanitizer
        if: matrix.check == 'sanitizers'
        run: .ci/run sanitizers races

      - name: The same bits on every platform
        if: matrix.check == 'platforms'
        run: scripts/check-platforms

      - name: Work against the baseline
        if: matrix.check == 'gate'
        run: .ci/run benchmarks

      # HEAD is the pull request merged into its base, which is HEAD's first parent. A change of work that is meant
      # comes with a new baseline, so only times are judged here.
      - name: Times against the base
        if: ${{ !cancelled() && matrix.check == 'gate' && github.event_name == 'pull_request' }}
        run: scripts/gate revisions HEAD^1 --judge times --allow-new | tee -a "$GITHUB_STEP_SUMMARY"
