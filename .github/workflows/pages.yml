# Publishes the course with GitHub Pages. In a fork, enable Actions, and under Settings > Pages choose
# GitHub Actions as the source. The repository variable SITE_TITLE names the course.
name: Publish the course

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read
  pages: write
  id-token: write

concurrency:
  group: pages
  cancel-in-progress: false

jobs:
  publish:
    runs-on: ubuntu-latest
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.13"
      - uses: actions/setup-node@v4
        with:
          node-version: "22"
      - run: pip install .
      # For a table of your own, commit it and add: --table week-3.csv 2
      - run: ufpm site -o _site --title "${SITE_TITLE:-UFPM Lab}"
        env:
          SITE_TITLE: ${{ vars.SITE_TITLE }}
      - uses: actions/upload-pages-artifact@v3
      - id: deployment
        uses: actions/deploy-pages@v4
