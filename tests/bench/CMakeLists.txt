find_package(Qt6 REQUIRED COMPONENTS Test)
add_executable(window_bench EXCLUDE_FROM_ALL
    window/actions.cpp window/frames.cpp window/main.cpp window/memory_watch.cpp window/timed_window.cpp)
target_link_libraries(window_bench PRIVATE lanescope_options lanescope_window fmt::fmt Qt6::Test)

find_package(OpenCL REQUIRED)
add_executable(bare_host EXCLUDE_FROM_ALL check/bare_host.cpp)
target_link_libraries(bare_host PRIVATE lanescope_options OpenCL::OpenCL)

add_executable(remote_bench EXCLUDE_FROM_ALL remote.cpp)
target_link_libraries(remote_bench PRIVATE lanescope_options lanescope_test_ssh fmt::fmt)
