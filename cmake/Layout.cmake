# The build tree mirrors the installed one, so the programs find their files the same way in both.
set(LANESCOPE_HELPER_DIR libexec/lanescope)
set(LANESCOPE_DATA_DIR share/lanescope)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/${LANESCOPE_DATA_DIR})
foreach(folder kernels resources/lectures resources/measurements)
    cmake_path(GET folder FILENAME name)
    file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${folder} ${PROJECT_BINARY_DIR}/${LANESCOPE_DATA_DIR}/${name} SYMBOLIC)
    install(DIRECTORY ${folder} DESTINATION ${LANESCOPE_DATA_DIR})
endforeach()
