# The OpenCL loader loads this into the user's program, so it brings no libraries and exports only what that asks for.
add_library(lanescope-layer MODULE
    device_calls.cpp driver.cpp image_calls.cpp journal_writer.cpp launch_calls.cpp launches.cpp layer.cpp memory.cpp
    memory_calls.cpp program_calls.cpp programs.cpp read_backs.cpp)
target_link_libraries(lanescope-layer PRIVATE lanescope_options)
target_compile_definitions(lanescope-layer PRIVATE CL_TARGET_OPENCL_VERSION=300
    CL_USE_DEPRECATED_OPENCL_1_1_APIS CL_USE_DEPRECATED_OPENCL_1_2_APIS)
# A sanitizer's runtime cannot join a program that has already started.
target_compile_options(lanescope-layer PRIVATE -fno-sanitize=all)
target_link_options(lanescope-layer PRIVATE -fno-sanitize=all -static-libstdc++
    LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
set_target_properties(lanescope-layer PROPERTIES PREFIX "" UNITY_BUILD ON
    LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${LANESCOPE_HELPER_DIR})
install(TARGETS lanescope-layer LIBRARY DESTINATION ${LANESCOPE_HELPER_DIR})
