# For conda, mamba, micromamba and Binder. pyproject.toml is the list of record; a test compares them.
name: hcteach
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - anywidget>=0.11
  - beautifulsoup4>=4.13
  - contourpy>=1.2
  - cyclopts>=4.0
  - ipykernel>=6.29
  - ipython>=8.20
  - ipywidgets>=8.1
  - jinja2>=3.1
  - jupyterlab>=4.4
  - lazy-loader>=0.4
  - markdown-it-py>=3.0
  - matplotlib-base>=3.10
  - mdit-py-plugins>=0.4
  - nbclient>=0.10
  - nbconvert-core>=7.16
  - nbformat>=5.10
  - numba>=0.61
  - numpy>=2.0
  - pandas>=2.2
  - pillow>=10
  - pygments>=2.17
  - pylatexenc>=2.10
  - rich>=13.7
  - scikit-learn>=1.5
  - scipy>=1.14
  - pip
  - pip:
      - .  # hcteach, and the few small libraries that are not listed above
