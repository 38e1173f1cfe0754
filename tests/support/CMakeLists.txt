find_library(LANESCOPE_OCLGRIND_ICD oclgrind-rt-icd PATH_SUFFIXES oclgrind REQUIRED)

lanescope_layer(test_support SOURCES devices.cpp running.cpp PUBLIC lanescope_engine PRIVATE lanescope_device)
target_compile_definitions(lanescope_test_support PRIVATE LANESCOPE_OCLGRIND_ICD="${LANESCOPE_OCLGRIND_ICD}")
