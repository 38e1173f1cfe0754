lanescope_test(data
    SOURCES binary_test.cpp damage_test.cpp files_test.cpp limits_test.cpp patterns_test.cpp scalar_test.cpp
        shape_test.cpp text_test.cpp
    PRIVATE lanescope_input Qt6::Gui GTest::gtest_main)
