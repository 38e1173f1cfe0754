lanescope_test(lecture
    SOURCES damage_test.cpp file_test.cpp slides_test.cpp
    PRIVATE lanescope_slides lanescope_test_support)
