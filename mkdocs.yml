site_name: tictacspec
site_description: The rules of Tic Tac Turn and tictactactic, illustrated, executable and machine-checked
copyright: An unofficial project. The games and their marks belong to their makers.

# Plain .html links work from file:// and under any base path.
use_directory_urls: false

exclude_docs: |
  /tictacspec_site/
  /pictures/

watch: [spec, CHANGELOG.md]

validation:
  anchors: warn
  absolute_links: warn
  unrecognized_links: warn

theme:
  name: material
  custom_dir: docs/tictacspec_site/theme
  font: false # web fonts would come from another host
  favicon: assets/logo.svg
  logo: assets/logo.svg
  features:
    - content.code.copy
    - navigation.footer
    - navigation.sections
    - navigation.tabs
    - navigation.top
    - toc.follow
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
      primary: custom
      accent: custom
      toggle:
        icon: material/weather-night
        name: Switch to dark
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      primary: custom
      accent: custom
      toggle:
        icon: material/weather-sunny
        name: Switch to light

extra:
  generator: false
  # Lets MkDocs import the site's Markdown extension, which is no part of the installed package.
  import_path: !!python/object/apply:site.addsitedir [docs]

extra_css:
  - assets/figures.css
  - assets/trace.css
  - assets/site.css
  - assets/search/box.css
  - assets/print.css

extra_javascript:
  - assets/copy.js
  - assets/search/terms.js
  - assets/search/pages.js
  - assets/search/ranking.js
  - assets/search/box.js

plugins:
  - search # builds the index that assets/search/ reads
  - offline # writes it as a script, which loads from file:// too

markdown_extensions:
  - admonition
  - attr_list
  - def_list
  - md_in_html
  - tables
  - toc:
      permalink: true
      toc_depth: 3
  - pymdownx.details
  - pymdownx.highlight:
      pygments_lang_class: true # for assets/copy.js
  - pymdownx.snippets:
      check_paths: true
  - pymdownx.superfences
  - pymdownx.tabbed:
      alternate_style: true
  - tictacspec_site

nav:
  - Home: index.md
  - Learn:
      - learn/tic-tac-turn.md
      - Tic Tac Turn questions: learn/tic-tac-turn-questions.md
      - learn/tic-tac-turn-sheet.md
      - learn/tictactactic.md
      - tictactactic questions: learn/tictactactic-questions.md
      - learn/tictactactic-sheet.md
      - learn/lines.md
      - Qubic and tic-tac-toe: learn/classics-questions.md
  - Play: play.md
  - Specification:
      - Overview: spec/README.md
      - spec/tic-tac-turn.md
      - spec/tictactactic.md
      - spec/classics.md
      - spec/positions.md
      - spec/notation.md
      - spec/rare-positions.md
      - spec/schemas.md
      - spec/vectors.md
  - Engines:
      - engines/install.md
      - engines/tutorial.md
      - spec/protocol.md
      - engines/conform.md
      - engines/findings.md
      - engines/ci.md
      - engines/cli.md
      - engines/api.md
      - engines/testing.md
      - engines/claims.md
      - engines/real-engines.md
      - engines/systems.md
      - engines/changelog.md
  - Evidence:
      - proofs.md
      - theorems.md
      - matrix.md
      - figures.md
      - architecture.md
      - source.md
