cmake_minimum_required(VERSION 3.25)
project(lanescope VERSION 0.1.0 DESCRIPTION "Watch parallel algorithms run on OpenCL" LANGUAGES C CXX)
set(LANESCOPE_NAME Lanescope)
# AppStream wants a reversed domain name. The project has no domain, and nobody can own one under "local".
set(LANESCOPE_ID local.${PROJECT_NAME}.${PROJECT_NAME})
set(LANESCOPE_RELEASE_DATE 2027-01-02)
set(LANESCOPE_ABOUT "\
Pick a kernel, an input and a device, and step forwards and backwards through
every value that moves between global memory, local memory and work-items.
Everything shown was recorded on that device, for a built-in lesson or for any
kernel of your own.")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
# Most of a file's compile time goes to Qt's and the standard library's headers, so a unity build makes one unit of a target.
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)

option(BUILD_TESTING "Build the tests" ON)
include(cmake/Layout.cmake)
include(cmake/Targets.cmake)

find_package(fmt REQUIRED)
find_package(Threads REQUIRED)
find_package(Qt6 6.4 REQUIRED COMPONENTS Core Gui Widgets Svg Concurrent PrintSupport)

add_subdirectory(core)
add_subdirectory(ui)
add_subdirectory(app)
if(BUILD_TESTING)
    enable_testing()
    add_subdirectory(tests)
endif()

include(cmake/Desktop.cmake)
include(cmake/Package.cmake)
