site_name: tictacspec
site_description: The rules of Tic Tac Turn and tictactactic, illustrated, executable and machine-checked
copyright: An unofficial project. The games and their marks belong to their makers.

# Plain .html links work from file:// and under any base path.
use_directory_urls: false

validation:
  anchors: warn
  absolute_links: warn
  unrecognized_links: warn

theme:
  name: material
  font: false # web fonts would come from another host
  favicon: assets/logo.svg
  logo: assets/logo.svg
  features:
    - content.code.copy
    - navigation.footer
    - navigation.sections
    - navigation.top
    - search.highlight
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

extra_css:
  - assets/site.css

plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          paths: [reference]
          options:
            docstring_style: google
            show_root_heading: true
            show_source: false
            separate_signature: false
            show_signature_annotations: true

markdown_extensions:
  - admonition
  - attr_list
  - def_list
  - md_in_html
  - tables
  - toc:
      permalink: true
  - pymdownx.details
  - pymdownx.highlight
  - pymdownx.snippets:
      check_paths: true
  - pymdownx.superfences
  - pymdownx.tabbed:
      alternate_style: true
