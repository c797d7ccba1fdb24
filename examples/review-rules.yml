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
      # Every workflow comments as the same bot, so a mark tells this one's comment from the others.
      - name: Comment
        if: github.event.pull_request.head.repo.full_name == github.repository
        shell: bash
        env:
          GH_TOKEN: ${{ github.token }}
          ISSUES: repos/${{ github.repository }}/issues
          NUMBER: ${{ github.event.pull_request.number }}
          MARK: <!-- tilerules review -->
        run: |
          { echo "$MARK"; cat "$RUNNER_TEMP/review.md"; } > "$RUNNER_TEMP/comment.md"
          own='.[] | select(.user.login == "github-actions[bot]" and (.body | startswith(env.MARK))) | .id'
          id=$(gh api --paginate "$ISSUES/$NUMBER/comments" --jq "$own" | tail -n 1)
          if [[ $id ]]; then
            gh api --silent --method PATCH "$ISSUES/comments/$id" --field "body=@$RUNNER_TEMP/comment.md"
          else
            gh api --silent --method POST "$ISSUES/$NUMBER/comments" --field "body=@$RUNNER_TEMP/comment.md"
          fi
