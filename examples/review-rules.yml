# Copy to .github/workflows/. It checks a pull request's rules and comments with their effect.
name: Review rules
on:
  pull_request:
    paths: ["rules/**"]
permissions:
  contents: read
  pull-requests: write
jobs:
  review:
    runs-on: ubuntu-latest
    env:
      BASE: ${{ github.event.pull_request.base.sha }}
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
          persist-credentials: false
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      # From the base commit, so that the pull request supplies rules but no code.
      # In a repository of overlays, install from your tilerules git URL instead.
      - name: Install tilerules
        run: |
          git worktree add "$RUNNER_TEMP/base" "$BASE"
          pip install "$RUNNER_TEMP/base[prove]"
      - name: Check
        run: tilerules check rules --format github
      # Changed (1) and unknown (3) are for the reviewer to judge; any other status is an error.
      - name: Compare
        run: |
          tilerules diff "$BASE" --format markdown > "$RUNNER_TEMP/review.md" || [[ $? == [13] ]]
          cat "$RUNNER_TEMP/review.md" >> "$GITHUB_STEP_SUMMARY"
      # A fork's token cannot comment; its review is in the job summary.
      - name: Comment
        if: github.event.pull_request.head.repo.full_name == github.repository
        env:
          GH_TOKEN: ${{ github.token }}
          NUMBER: ${{ github.event.pull_request.number }}
        run: gh pr comment "$NUMBER" --body-file "$RUNNER_TEMP/review.md" --edit-last --create-if-none
