# Programs look for presets and data in ../share/tempera, as they would when installed.
file(GLOB_RECURSE shipped CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}
     data/* lessons/* playlists/* presets/* thumbnails/* web/* gallery.toml glossary.md new-lesson.md)
foreach(file IN LISTS shipped)
    configure_file(${file} ${PROJECT_BINARY_DIR}/share/tempera/${file} COPYONLY)
endforeach()
file(GLOB manual CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/*.md)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/doc/tempera/docs)
foreach(file IN LISTS manual)
    configure_file(${file} ${PROJECT_BINARY_DIR}/share/doc/tempera/docs/ COPYONLY)
endforeach()
