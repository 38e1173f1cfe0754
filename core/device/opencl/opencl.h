#pragma once

// Devices need OpenCL 1.2, but the CLHPP of Debian 12 does not compile with that as its minimum.
// Newer queries are made only of devices that report a newer version.
#define CL_HPP_MINIMUM_OPENCL_VERSION 110
#define CL_HPP_TARGET_OPENCL_VERSION 300
#define CL_HPP_ENABLE_EXCEPTIONS
#include <CL/opencl.hpp>
