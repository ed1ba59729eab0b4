# What ./dev builds and tests with where apt cannot be used. Versions are the newest that fit.
name: tempera
channels:
  - conda-forge
  - nodefaults
dependencies:
  - cxx-compiler
  - cmake >=3.25
  - ninja
  - pkgconf
  - qt6-main >=6.4
  - qt6-charts
  - libgl-devel # Linux only
  - eigen >=3.4
  - libhwy
  - fast_float
  - tomlplusplus
  - cli11
  - nlohmann_json
  - fmt
  - zlib
  - libzip
  - libmatio
  - hdf5
  - cmark-gfm
  - muparser
  - openmpi
  - fonts-conda-ecosystem
  - font-inter
  - font-ttf-dejavu
  - ffmpeg
  # For the tests.
  - rapidcheck
  - poppler
  - jq
  - unzip
  - numpy
  - scipy
  - h5py
  - matplotlib-base
