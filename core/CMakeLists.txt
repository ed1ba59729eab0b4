tempera_layer(system PUBLIC ${fmt_library} PRIVATE Qt6::Core ZLIB::ZLIB)
tempera_layer(numeric PUBLIC Threads::Threads PRIVATE hwy::hwy Eigen3::Eigen)
tempera_layer(settings PUBLIC system ${toml_library})
tempera_layer(formats PUBLIC numeric settings FastFloat::fast_float PRIVATE PkgConfig::libzip)
tempera_layer(data PUBLIC formats)
tempera_layer(record PUBLIC data)
tempera_layer(cluster PUBLIC system)
tempera_layer(mcmc PUBLIC record PRIVATE Eigen3::Eigen)
tempera_layer(engine PUBLIC record cluster)
tempera_layer(kinds/gibbs PUBLIC engine mcmc PRIVATE Eigen3::Eigen)
tempera_layer(kinds/rbm PUBLIC gibbs PRIVATE Eigen3::Eigen)
tempera_layer(kinds/topics PUBLIC gibbs)
tempera_layer(kinds/density PUBLIC engine mcmc PRIVATE PkgConfig::muparser)
tempera_layer(kinds/markov PUBLIC engine mcmc)
tempera_layer(kinds/imported PUBLIC engine mcmc)
tempera_layer(kinds FLAT PUBLIC rbm topics density markov imported)
tempera_layer(lessons PUBLIC imported PRIVATE PkgConfig::libcmark-gfm)

# The engine is linked with the list of kinds, but cannot include one.
target_link_libraries(engine INTERFACE $<LINK_ONLY:kinds>)
set_target_properties(engine PROPERTIES LINK_INTERFACE_MULTIPLICITY 3)

if(matio_FOUND)
    target_include_directories(formats SYSTEM PRIVATE ${MATIO_INCLUDE_DIR})
    target_link_libraries(formats PRIVATE ${MATIO_LIBRARY})
    target_compile_definitions(formats PRIVATE TEMPERA_WITH_MATIO)
endif()
if(HDF5_INCLUDE_DIR AND HDF5_LIBRARY)
    target_include_directories(formats SYSTEM PRIVATE ${HDF5_INCLUDE_DIR})
    target_link_libraries(formats PRIVATE ${HDF5_LIBRARY})
    target_compile_definitions(formats PRIVATE TEMPERA_WITH_HDF5)
endif()
if(TEMPERA_MPI AND ompi-c_FOUND)
    target_link_libraries(cluster PRIVATE PkgConfig::ompi-c)
    target_compile_definitions(cluster PRIVATE TEMPERA_WITH_MPI OMPI_SKIP_MPICXX)
endif()

target_compile_definitions(engine PRIVATE TEMPERA_VERSION="${PROJECT_VERSION}")
# Highway compiles these files once for each instruction set by including them again. SVE vectors
# have no size at compile time, so they cannot be kept in arrays.
set(disabled_targets "HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128")
if(TEMPERA_SANITIZE)
    string(APPEND disabled_targets "|HWY_SSSE3|HWY_SSE4|HWY_AVX3") # Each would take a minute to compile.
endif()
set_source_files_properties(numeric/draws.cpp numeric/kernels.cpp numeric/rounding.cpp
    numeric/row_sums.cpp numeric/whole_sums.cpp PROPERTIES
    SKIP_UNITY_BUILD_INCLUSION ON
    COMPILE_OPTIONS -O2
    INCLUDE_DIRECTORIES ${CMAKE_CURRENT_SOURCE_DIR}
    COMPILE_DEFINITIONS "HWY_DISABLED_TARGETS=(${disabled_targets})")
