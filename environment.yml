# For conda, mamba, micromamba and Binder. The libraries are listed once, in pyproject.toml.
name: hcteach
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.15
  - pip
  - pip:
      - .
