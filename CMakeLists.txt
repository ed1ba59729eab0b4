cmake_minimum_required(VERSION 3.25)
project(Tempera VERSION 0.1.0 LANGUAGES CXX)

option(TEMPERA_WINDOW "Build the window and the program, not only the core" ON)
option(TEMPERA_TESTS "Build the tests and benchmarks" ON)
set(TEMPERA_SANITIZE "" CACHE STRING "Value of -fsanitize, such as thread or address,undefined")

if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
# Compiling a few files as one halves the time of a first build.
option(CMAKE_UNITY_BUILD "Compile several files as one" ON)
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion
                    -Wno-missing-field-initializers -Werror)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # g++ 12 raises these inside std::string and std::variant when it optimises (GCC bug 105329).
    add_compile_options(-Wno-restrict -Wno-maybe-uninitialized)
endif()
if(TEMPERA_SANITIZE)
    add_compile_options(-fsanitize=${TEMPERA_SANITIZE} -fno-sanitize-recover=all -g1)
    add_link_options(-fsanitize=${TEMPERA_SANITIZE})
    add_compile_definitions(_GLIBCXX_ASSERTIONS)
    if(TEMPERA_SANITIZE STREQUAL "thread")
        add_compile_options(-Wno-tsan) # Eigen's thread pool uses fences.
    endif()
endif()

# Makes a library of one folder. Its headers are reached through a link of their own, so a layer
# cannot include a folder that it does not list: includes run one way.
function(tempera_layer name)
    cmake_parse_arguments(PARSE_ARGV 1 layer "" "" "PUBLIC;PRIVATE")
    set(folder ${CMAKE_CURRENT_SOURCE_DIR}/${name})
    set(headers ${PROJECT_BINARY_DIR}/layers/${name})
    file(MAKE_DIRECTORY ${headers})
    file(CREATE_LINK ${folder} ${headers}/${name} SYMBOLIC)
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*.h)
    add_library(${name} STATIC ${sources})
    target_include_directories(${name} PUBLIC ${headers})
    target_link_libraries(${name} PUBLIC ${layer_PUBLIC} PRIVATE ${layer_PRIVATE})
endfunction()

add_subdirectory(resources)
add_subdirectory(core)
if(TEMPERA_WINDOW)
    add_subdirectory(ui)
    add_subdirectory(app)
endif()
if(TEMPERA_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
