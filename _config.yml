title: Ludometry
author: ""
copyright: ""
only_build_toc_files: true
exclude_patterns: [".*", "**/.*", _build, config, dist, lib, node_modules, out, tests]

execute:
  execute_notebooks: inline  # the only mode in which {eval} works
  timeout: -1  # none, since a busy machine may take many times as long

parse:
  myst_enable_extensions: [colon_fence, deflist, dollarmath]

sphinx:
  recursive_update: true
  extra_extensions: [sphinx-mathjax-offline]
  local_extensions:
    ludometry_book: book/_ext
  config:
    language: en
    nb_eval_name_regex: ".+"
    nb_execution_raise_on_error: true
    nb_execution_show_tb: true
    nb_merge_streams: true
    nb_output_stderr: warn
    nb_code_prompt_show: "Show code"
    nb_code_prompt_hide: "Hide code"
    myst_heading_anchors: 3
    myst_heading_slug_func: ludometry_book.headings.anchor
    add_module_names: false
    toc_object_entries: false
    html_static_path: [book/_static]
    html_css_files: [book.css]
    html_favicon: book/_static/mark.svg
    html_show_copyright: false
    html_context: {default_mode: auto}
    html_theme_options:
      navbar_persistent: []  # the sidebar already has a search field
      use_fullscreen_button: false
      footer_content_items: []
      logo: {text: Ludometry}
      pygments_light_style: a11y-light
      pygments_dark_style: github-dark
