find_package(Qt6 REQUIRED COMPONENTS Test)

lanescope_test(diagram
    SOURCES catalogue_test.cpp drawing_test.cpp figure_test.cpp figures.cpp grid_test.cpp lanes_test.cpp view_test.cpp
    PRIVATE lanescope_panels lanescope_test_support Qt6::Test)
