# The build tree mirrors the installed one, so the programs find their files the same way in both.
set(LANESCOPE_HELPER_DIR libexec/lanescope)
set(LANESCOPE_DATA_DIR share/lanescope)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/${LANESCOPE_DATA_DIR})
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/kernels ${PROJECT_BINARY_DIR}/${LANESCOPE_DATA_DIR}/kernels SYMBOLIC)
install(DIRECTORY kernels DESTINATION ${LANESCOPE_DATA_DIR})
