lanescope_test(instrument
    SOURCES agreement_test.cpp cuda_agreement_test.cpp cuda_source_test.cpp kernel_generator.cpp limits_test.cpp
        source_test.cpp
    PRIVATE lanescope_test_process lanescope_test_support GTest::gtest_main)

file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/constructs ${PROJECT_BINARY_DIR}/${LANESCOPE_DATA_DIR}/constructs SYMBOLIC)
