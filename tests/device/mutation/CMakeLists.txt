lanescope_layer(test_mutants
    SOURCES edits.cpp mutants.cpp probes.cpp samples.cpp
    PUBLIC lanescope_test_oracle GTest::gtest
    PRIVATE PkgConfig::tomlplusplus)
target_compile_definitions(lanescope_test_mutants PRIVATE LANESCOPE_MUTATION_DIR="${CMAKE_CURRENT_SOURCE_DIR}")

lanescope_test(mutation SOURCES mutation_test.cpp PRIVATE lanescope_exercise lanescope_test_mutants GTest::gtest_main)

# It calls Oclgrind's runtime itself, so that neither the worker nor its padded buffers have a part in the judgement.
find_library(LANESCOPE_OCLGRIND_RUNTIME oclgrind-rt PATH_SUFFIXES oclgrind)
if(LANESCOPE_OCLGRIND_RUNTIME)
    lanescope_test(survivors
        SOURCES simulator.cpp survivors_test.cpp
        PRIVATE lanescope_test_mutants ${LANESCOPE_OCLGRIND_RUNTIME} GTest::gtest_main)
endif()
