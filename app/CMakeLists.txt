file(GLOB sources CONFIGURE_DEPENDS *.cpp *.h)
add_executable(tempera ${sources})
target_compile_definitions(tempera PRIVATE TEMPERA_VERSION="${PROJECT_VERSION}")
target_link_libraries(tempera PRIVATE window CLI11::CLI11 nlohmann_json::nlohmann_json)
