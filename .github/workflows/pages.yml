# Builds Roadcall for phones, and publishes it. In a fork, first set Settings > Pages > Source to "GitHub Actions".
name: Publish for phones

on: workflow_dispatch

permissions:
  contents: read

concurrency: pages

jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      # The models and the recorded voice, so that a later run records only what is new.
      - uses: actions/cache@v4
        with:
          path: ~/.cache/roadcall
          key: roadcall-${{ github.sha }}
          restore-keys: roadcall-
      - run: scripts/phone "$RUNNER_TEMP/site"
      - uses: actions/upload-pages-artifact@v3
        with:
          path: ${{ runner.temp }}/site

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v4
