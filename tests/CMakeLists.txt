find_package(GTest REQUIRED)

# A test program NAME_test. Device and window tests share one process, and with it one warm worker.
function(lanescope_test name)
    cmake_parse_arguments(PARSE_ARGV 1 test "" "" "SOURCES;PRIVATE")
    add_executable(${name}_test ${test_SOURCES})
    target_link_libraries(${name}_test PRIVATE lanescope_options GTest::gmock ${test_PRIVATE})
    add_test(NAME ${name} COMMAND ${name}_test)
endfunction()
add_subdirectory(unit/data)
add_subdirectory(support)
add_subdirectory(device/instrument)
add_subdirectory(device/engine)
