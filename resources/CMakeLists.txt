# Programs look for presets and data in ../share/tempera, as they would when installed.
file(GLOB_RECURSE shipped CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}
     data/* lessons/* presets/* thumbnails/* glossary.md)
foreach(file IN LISTS shipped)
    configure_file(${file} ${PROJECT_BINARY_DIR}/share/tempera/${file} COPYONLY)
endforeach()
