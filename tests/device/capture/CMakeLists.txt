find_package(CLBlast REQUIRED)
find_package(OpenCL REQUIRED)

# Programs to capture, as a student might write them. They are not the product, so they are built the quickest way.
foreach(source plain.c images.c replays.c wrapped.cpp compute.cpp asum.c)
    cmake_path(GET source STEM host)
    add_executable(host_${host} hosts/${source})
    target_compile_options(host_${host} PRIVATE -O0 -g0 -fno-sanitize=all)
    target_link_options(host_${host} PRIVATE -fno-sanitize=all)
    target_compile_definitions(host_${host} PRIVATE CL_TARGET_OPENCL_VERSION=120)
    target_link_libraries(host_${host} PRIVATE OpenCL::OpenCL Threads::Threads)
    set_target_properties(host_${host} PROPERTIES EXPORT_COMPILE_COMMANDS OFF
        RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/hosts)
    list(APPEND hosts host_${host})
endforeach()
target_link_libraries(host_asum PRIVATE clblast)
find_package(Boost 1.74 CONFIG REQUIRED COMPONENTS filesystem)
target_link_libraries(host_compute PRIVATE Boost::filesystem)

lanescope_test(capture
    SOURCES capture_test.cpp cuda_test.cpp read_back_test.cpp transfers_test.cpp
    PRIVATE lanescope_analysis lanescope_test_process lanescope_test_support GTest::gtest_main)
target_compile_definitions(capture_test PRIVATE LANESCOPE_PROGRAM="$<TARGET_FILE:lanescope>"
    LANESCOPE_HOSTS="${PROJECT_BINARY_DIR}/hosts" LANESCOPE_PYTHON="${LANESCOPE_PYTHON}"
    LANESCOPE_CUDA_HOSTS="${CMAKE_CURRENT_SOURCE_DIR}/cuda"
    LANESCOPE_PYTHON_HOST="${CMAKE_CURRENT_SOURCE_DIR}/hosts/arrays.py")
add_dependencies(capture_test lanescope ${hosts})
