find_library(LANESCOPE_OCLGRIND_ICD oclgrind-rt-icd PATH_SUFFIXES oclgrind)

lanescope_layer(test_support
    SOURCES devices.cpp running.cpp screening.cpp
    PUBLIC lanescope_engine
    PRIVATE lanescope_device GTest::gtest)
target_compile_definitions(lanescope_test_support PRIVATE
    LANESCOPE_OCLGRIND_ICD="$<$<BOOL:${LANESCOPE_OCLGRIND_ICD}>:${LANESCOPE_OCLGRIND_ICD}>")

lanescope_layer(test_playing SOURCES playing.cpp PUBLIC lanescope_test_support PRIVATE lanescope_figure)

lanescope_layer(test_process SOURCES process.cpp PRIVATE Qt6::Core GTest::gtest)

lanescope_layer(test_ssh SOURCES relay.cpp ssh_server.cpp PUBLIC lanescope_test_support PRIVATE lanescope_test_process)
add_dependencies(lanescope_test_ssh lanescope)
