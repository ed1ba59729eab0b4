# The program finds ../share/tempera by its own path, so these folders are not a choice.
install(TARGETS tempera DESTINATION bin)
# Libraries from outside the system, as conda-forge's are, must still be found after installing.
set_target_properties(tempera PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(DIRECTORY ../data ../lessons ../playlists ../presets ../thumbnails ../web
        DESTINATION share/tempera)
install(FILES ../gallery.toml ../glossary.md ../new-lesson.md DESTINATION share/tempera)
install(FILES tempera.desktop DESTINATION share/applications)
install(FILES tempera.xml DESTINATION share/mime/packages)
install(FILES ../icons/tempera.svg DESTINATION share/icons/hicolor/scalable/apps)
install(FILES tempera.1 DESTINATION share/man/man1)
install(FILES ../../README.md ../../LICENSE DESTINATION share/doc/tempera)
install(DIRECTORY ../../docs DESTINATION share/doc/tempera)

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The Tempera project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "laboratory for watching Markov chains mix, or fail to")
set(CPACK_PACKAGE_DESCRIPTION
    "Tempera trains Restricted Boltzmann Machines with CD, PCD and parallel\ntempering, runs asynchronous Gibbs samplers, and draws them live.")
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# What is loaded at run time, and so cannot be found from the program.
set(CPACK_DEBIAN_PACKAGE_DEPENDS
    "qt6-qpa-plugins, qt6-image-formats-plugins, fonts-inter, fonts-stix, fonts-dejavu-core")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS ffmpeg)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS openmpi-bin)
set(CPACK_OUTPUT_CONFIG_FILE ${PROJECT_BINARY_DIR}/CPackConfig.cmake)
include(CPack)
